// What the views about one position share.

import type { VNode } from "preact";
import type { Report as Data, GameOptions, Named, Outline } from "../engine/protocol.ts";
import type { Answer } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Report } from "../parts/report.tsx";

export interface PositionQuestion {
  game: GameOptions;
  position: string;
}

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

export function byName(values: Named[]): string {
  return values.map((named) => named.join(" = ")).join(", ");
}

/** A typed position with the parameters that go with it: those of Values, but for any that it names. */
export function placeIn({ fixed }: Game, typed: string): PositionQuestion {
  // One that was copied from a sentence ends with its full stop.
  const position = typed.trim().replace(/\.$/, "");
  const names = Array.from(position.matchAll(/\b(\w+)\s*=/g), ([, name]) => name);
  const set = fixed.set.filter((value) => !names.includes(value.split("=", 1)[0]));
  return { game: { ...fixed, set }, position };
}

/** The same where play begins. In a game with `start`, bare numbers are a case, which brings its own parameters. */
export function startIn(game: Game, typed: string): PositionQuestion {
  const { outline, general } = game;
  const question = placeIn(game, typed);
  if (outline.case === null || question.position.includes("=")) return question;
  // The page writes a position, and never a case, as `(8, 7)`.
  const sizes = /^\((.*)\)$/.exec(question.position)?.[1]?.split(",");
  if (outline.hasList || sizes?.length !== outline.piles.length)
    return { ...question, game: general };
  return placeIn(game, byName(outline.piles.map((pile, index) => [pile, sizes[index] ?? ""])));
}

export function Explanation({ answer }: { answer: Answer<Data> }): VNode {
  return (
    <Answered answer={answer} work="Working out the position">
      {(report) => <Report report={report} />}
    </Answered>
  );
}
