import oneortwo from "../../../games/oneortwo.game?raw";
import type { GameOptions, Named, Outline, Side } from "../engine/protocol.ts";

/** What a form's fields hold, by their names. */
export type Entries = Record<string, string | boolean>;

/** The game as the user has it, which is what a link holds. */
export interface Draft {
  text: string;
  /** What was typed for parameters. A constant's value is in the text alone. */
  values: Named[];
  /** The parameters whose values narrow the rules and the tests. It is all of them or none. */
  narrowed: string[];
  first: Side;
  seconds: number;
  view: string;
  /** What was typed in the views, by form. */
  forms: Record<string, Entries>;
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

export const TIME_LIMITS: Named[] = [
  ["1", "1 second"],
  ["10", "10 seconds"],
  ["60", "1 minute"],
  ["600", "10 minutes"],
];

export function draftOf(text: string): Draft {
  return {
    // The editor has one kind of line end.
    text: text.replace(/\r\n?/g, "\n"),
    values: [],
    narrowed: [],
    first: "left",
    seconds: 10,
    view: "rule",
    forms: {},
  };
}

export const DEFAULT_DRAFT: Draft = draftOf(oneortwo);

export function withValues({ values }: Draft, changed: Named[]): Partial<Draft> {
  return { values: [...new Map([...values, ...changed])] };
}

/** The same options, with these parameters set. */
export function setting(game: GameOptions, values: Named[]): GameOptions {
  return { ...game, set: values.map((named) => named.join("=")) };
}

export function parametersOf({ parameters }: Outline): string[] {
  return parameters.map(([name]) => name);
}

/** A game with other parameters is another game, which nobody asked to narrow. */
export function isNarrowed({ narrowed }: Draft, outline: Outline): boolean {
  return narrowed.length > 0 && String(narrowed) === String(parametersOf(outline));
}

export function gameOf(draft: Draft, outline: Outline): Game {
  const { text, first, seconds } = draft;
  const typed = new Map(draft.values);
  const values = outline.parameters.map(
    ([name, example]): Named => [name, typed.get(name)?.trim() || example],
  );
  const general = { text, set: [], first, seconds };
  const fixed = setting(general, values);
  return { outline, general, fixed, chosen: isNarrowed(draft, outline) ? fixed : general };
}
