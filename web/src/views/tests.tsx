import type { VNode } from "preact";
import { useAnswer } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { useForm } from "../parts/use-form.ts";
import { framingFor, Layout, Output, OwnRule, SOURCE, TESTS, TestFields } from "./judge.tsx";

const HINT =
  "Inputs that wrong solutions fail, with their answers. The same seed gives the same files. Of several files, the first are small.";

export function Tests({ game: { chosen, outline } }: { game: Game }): VNode {
  const { sent, ...form } = useForm("tests", { ...SOURCE, ...TESTS }, "sent");
  const answer = useAnswer(
    "cases",
    sent && { game: chosen, ...sent, framing: framingFor(outline, sent.framing) },
    form,
  );
  return (
    <Card title="Write tests" game={chosen} hint={HINT}>
      <form class="stack" onSubmit={form.onSubmit}>
        <TestFields field={form.field} files="1">
          <Layout outline={outline} {...form.choice("framing")} />
        </TestFields>
        <OwnRule
          rule={form.field("rule")}
          acceptsUnproved={form.choice("acceptsUnproved")}
          action="Write"
        />
      </form>
      <Answered answer={answer} work="Writing the tests">
        {(written, files) => <Output written={written} files={files} archive="tests.zip" />}
      </Answered>
    </Card>
  );
}
