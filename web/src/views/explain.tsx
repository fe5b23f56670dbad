import type { VNode } from "preact";
import { useAnswer } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Card } from "../parts/card.tsx";
import { Field } from "../parts/fields.tsx";
import { useForm } from "../parts/use-form.ts";
import { Explanation, startHint, startIn } from "./position.tsx";

export function Explain({ game }: { game: Game }): VNode {
  const form = useForm("explain", { position: "" });
  const question = startIn(game, form.values.position);
  const answer = useAnswer("explain", form.sent && question, form);
  const hint =
    "Who wins it, why, and with which moves. A pile may be as large as 10^18 or 2**200 + 1.";
  return (
    <Card title="Explain a position" game={question.game} hint={hint}>
      <form class="fields" onSubmit={form.onSubmit}>
        <Field
          label="Position"
          placeholder={startHint(game.outline)}
          isWide
          {...form.field("position")}
        />
        <button type="submit" class="primary">
          Explain
        </button>
      </form>
      <Explanation answer={answer} />
    </Card>
  );
}
