// What the views about one position share.

import type { VNode } from "preact";
import type { Report as Data, GameOptions, Outline } from "../engine/protocol.ts";
import type { Answer } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Report } from "../parts/report.tsx";

/** How a position is written, as in "x y, such as 7 4". */
export function positionHint({ piles, hasList }: Outline): string {
  if (hasList) return "the piles, such as 3 4 5";
  return `${piles.join(" ")}, such as ${[7, 4, 3, 2].slice(0, piles.length).join(" ")}`;
}

/** The same where play begins, which in a game with `start` is at a case. */
export function startHint(outline: Outline): string {
  if (outline.case === null) return positionHint(outline);
  return `a case (${outline.case}), or each pile by name`;
}

/** A case brings its own parameters. */
export function gameToStart({ outline, general, fixed }: Game): GameOptions {
  return outline.case === null ? fixed : general;
}

export function Explanation({ answer }: { answer: Answer<Data> }): VNode {
  return (
    <Answered answer={answer} work="Working out the position">
      {(report) => <Report report={report} />}
    </Answered>
  );
}
