import type { VNode } from "preact";
import type { GameOptions } from "../../engine/protocol.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import { Answered } from "../../parts/answered.tsx";
import { Card } from "../../parts/card.tsx";
import { Report } from "../../parts/report.tsx";

/** The map of a game that has no picture. */
export function SmallCases({ game }: { game: GameOptions }): VNode {
  const answer = useAnswer("small", { game });
  return (
    <Card title="Map" game={game}>
      <Answered answer={answer} work="Listing the small cases">
        {(report) => <Report report={report} />}
      </Answered>
    </Card>
  );
}
