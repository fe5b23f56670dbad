// What the views about one position share.

import type { VNode } from "preact";
import type { Report as Data, Outline } from "../engine/protocol.ts";
import type { Answer } from "../engine/use-answer.ts";
import { Answered } from "../parts/answered.tsx";
import { Report } from "../parts/report.tsx";

/** How a position is written, as in "x y, such as 7 4". */
export function positionHint({ piles, hasList }: Outline): string {
  if (hasList) return "the piles, such as 3 4 5";
  return `${piles.join(" ")}, such as ${[7, 4, 3, 2].slice(0, piles.length).join(" ")}`;
}

export function Explanation({ answer }: { answer: Answer<Data> }): VNode {
  return (
    <Answered answer={answer} work="Working out the position">
      {(report) => <Report report={report} />}
    </Answered>
  );
}
