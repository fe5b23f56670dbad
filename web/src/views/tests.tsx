import type { VNode } from "preact";
import { useAnswer } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { Field } from "../parts/fields.tsx";
import { useForm } from "../parts/use-form.ts";
import { framingFor, Layout, Output, OwnRule, SOURCE } from "./judge.tsx";

const HINT =
  "Inputs that wrong solutions fail, with their answers. The same seed gives the same files.";

export function Tests({ game: { chosen, outline } }: { game: Game }): VNode {
  const blank = { ...SOURCE, files: "", count: "", max: "", seed: "", given: "" };
  const { sent, ...form } = useForm("tests", blank, true);
  const answer = useAnswer(
    "cases",
    sent && { game: chosen, ...sent, framing: framingFor(outline, sent.framing) },
  );
  return (
    <Card title="Write tests" game={chosen} hint={HINT}>
      <form class="stack" onSubmit={form.onSubmit}>
        <div class="fields">
          <Field label="Files" placeholder="1" {...form.field("files")} />
          <Field label="Cases in a file" placeholder="100" {...form.field("count")} />
          <Field label="Largest number" placeholder="limits, or 1e9" {...form.field("max")} />
          <Field label="Seed" placeholder="0" {...form.field("seed")} />
        </div>
        <OwnRule rule={form.field("rule")} acceptsUnproved={form.choice("acceptsUnproved")} />
        <div class="fields">
          <Field label="Only where" placeholder="everywhere" isWide {...form.field("given")} />
          <Layout outline={outline} {...form.choice("framing")} />
          <button type="submit" class="primary">
            Write
          </button>
        </div>
      </form>
      <Answered answer={answer} work="Writing the tests">
        {(written, files) => <Output written={written} files={files} archive="tests.zip" />}
      </Answered>
    </Card>
  );
}
