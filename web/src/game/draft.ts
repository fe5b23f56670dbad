import oneortwo from "../../../games/oneortwo.game?raw";
import type { GameOptions, Named, Outline, Side } from "../engine/protocol.ts";

/** The game as the user has it, which is what a link holds. */
export interface Draft {
  text: string;
  /** What was typed for constants and parameters. */
  values: Named[];
  first: Side;
  view: string;
}

/** A draft that the library has read. */
export interface Game {
  outline: Outline;
  /** With the parameters left open. */
  general: GameOptions;
  /** With a value for each parameter. */
  fixed: GameOptions;
  /** Whichever of the two the user wants rules for. */
  chosen: GameOptions;
}

export function draftOf(text: string): Draft {
  // The editor has one kind of line end.
  return { text: text.replace(/\r\n?/g, "\n"), values: [], first: "left", view: "rule" };
}

export const DEFAULT_DRAFT: Draft = draftOf(oneortwo);

/** The values that are not blank, as `NAME=VALUE`. */
export function overrides(values: Named[]): string[] {
  return values.filter(([, value]) => value.trim()).map((named) => named.join("="));
}

export function gameOf(draft: Draft, outline: Outline, seconds: number, isFixed: boolean): Game {
  const typed = new Map(draft.values);
  const typedFor = (name: string): string => typed.get(name)?.trim() ?? "";
  const constants = outline.constants.map(([name]): Named => [name, typedFor(name)]);
  const parameters = outline.parameters.map(
    ([name, example]): Named => [name, typedFor(name) || example],
  );
  const general = { text: draft.text, set: overrides(constants), first: draft.first, seconds };
  const fixed = { ...general, set: overrides([...constants, ...parameters]) };
  return { outline, general, fixed, chosen: isFixed ? fixed : general };
}
