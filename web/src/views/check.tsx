import type { VNode } from "preact";
import { useAnswer } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { Field } from "../parts/fields.tsx";
import { Report } from "../parts/report.tsx";
import { useForm } from "../parts/use-form.ts";

export function Check({ game: { chosen, outline } }: { game: Game }): VNode {
  const form = useForm("check", { claim: "", given: "" });
  const answer = useAnswer("check", form.sent && { game: chosen, ...form.sent });
  const pile = outline.piles.at(-1);
  const example = outline.hasList ? `sum(${pile}) % 2 == 1` : `${pile} % 3 != 0`;
  const hint = `Write a condition that should hold just where ${outline.players[chosen.first]}, moving first, wins. You get a proof, or a position where it is wrong.`;
  return (
    <Card title="Check a rule of your own" game={chosen} hint={hint}>
      <form class="fields" onSubmit={form.onSubmit}>
        <Field label="Claim" placeholder={`such as ${example}`} isWide {...form.field("claim")} />
        <Field label="Only where" placeholder="everywhere" {...form.field("given")} />
        <button type="submit" class="primary">
          Check
        </button>
      </form>
      <Answered answer={answer} work="Checking the claim">
        {(report) => <Report report={report} />}
      </Answered>
    </Card>
  );
}
