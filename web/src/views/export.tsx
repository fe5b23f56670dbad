import type { VNode } from "preact";
import { useAnswer, valueIn } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { Select } from "../parts/fields.tsx";
import { useForm } from "../parts/use-form.ts";
import { framingFor, Layout, Output, OwnRule, SOURCE } from "./judge.tsx";

const HINT = "A program to submit, a proof for another tool to confirm, or an editorial.";

export function Export({ game: { general, outline } }: { game: Game }): VNode {
  const formats = valueIn(useAnswer("catalogue", {}))?.formats ?? [];
  const { sent, ...form } = useForm("export", { ...SOURCE, format: "cpp" }, true);
  const answer = useAnswer(
    "export",
    sent && { game: general, ...sent, framing: framingFor(outline, sent.framing) },
  );
  return (
    <Card title="Export" game={general} hint={HINT}>
      <form class="stack" onSubmit={form.onSubmit}>
        <OwnRule rule={form.field("rule")} acceptsUnproved={form.choice("acceptsUnproved")} />
        <div class="fields">
          <Select
            label="What to write"
            options={formats.map(({ name, summary }) => [name, summary])}
            {...form.choice("format")}
          />
          <Layout outline={outline} {...form.choice("framing")} />
          <button type="submit" class="primary">
            Write
          </button>
        </div>
      </form>
      <Answered answer={answer} work="Writing">
        {(written, files) => <Output written={written} files={files} />}
      </Answered>
    </Card>
  );
}
