import type { VNode } from "preact";
import type { Mistake } from "../engine/protocol.ts";
import { useAnswer, valueIn } from "../engine/use-answer.ts";
import { type Game, parametersOf, setting } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { Field } from "../parts/fields.tsx";
import { Report } from "../parts/report.tsx";
import { useForm } from "../parts/use-form.ts";
import { OutcomeMap } from "./map/map.tsx";
import { SmallCasesMap } from "./map/small.tsx";

export function Check({ game }: { game: Game }): VNode {
  const { chosen, outline } = game;
  const form = useForm("check", { claim: "", given: "" });
  const answer = useAnswer("check", form.sent && { game: chosen, ...form.sent }, form);
  const mistake = valueIn(answer)?.mistake;
  const pile = outline.piles.at(-1);
  const example = outline.hasList ? `sum(${pile}) % 2 == 1` : `${pile} % 3 != 0`;
  const hint = `Write a condition that should hold just where ${outline.players[chosen.first]}, moving first, wins. You get a proof, or a position where it is wrong.`;
  return (
    <div class="beside-map">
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
      {mistake && <Counterexample game={game} mistake={mistake} />}
    </div>
  );
}

/** The map on which the claim is wrong, which is that of the mistake's own parameters. */
function Counterexample({ game, mistake }: { game: Game; mistake: Mistake }): VNode {
  const { outline } = game;
  const name = `mistake ${JSON.stringify(mistake)}`;
  if (outline.hasList) return <SmallCasesMap {...{ name, game, mistake }} />;
  const named = new Map([...mistake.input, ...mistake.position]);
  const parameters = [...named].filter(([own]) => parametersOf(outline).includes(own));
  const fixed = parameters.length > 0 ? setting(game.general, parameters) : game.fixed;
  const piles = outline.piles.map((pile) => named.get(pile) ?? "");
  return <OutcomeMap name={name} game={{ ...game, fixed }} mistake={piles} />;
}
