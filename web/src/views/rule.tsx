import type { VNode } from "preact";
import { useAnswer, valueIn } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { Report } from "../parts/report.tsx";
import { Automata } from "./automaton/automata.tsx";
import { OutcomeMap } from "./map/map.tsx";
import { SmallCases } from "./map/small.tsx";

export function Rule({ game }: { game: Game }): VNode {
  // The report covers both players, so who starts must not begin the search again.
  const answer = useAnswer("derive", { game: { ...game.chosen, first: "left" } });
  return (
    <>
      <div class="stack">
        <Card title="Who wins" game={game.chosen}>
          <Answered answer={answer} work="Seeking the rule">
            {(report) => <Report report={report} />}
          </Answered>
        </Card>
        <Automata game={game.chosen} drawings={valueIn(answer)?.drawings} />
      </div>
      {game.outline.hasList ? (
        <SmallCases game={game.chosen} />
      ) : (
        <OutcomeMap key={JSON.stringify(game.fixed)} game={game} />
      )}
    </>
  );
}
