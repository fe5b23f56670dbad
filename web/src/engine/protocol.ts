// What the page asks and the library answers. `bridge/src` and the library's `render/view.rs` are
// the other side. Numbers of a game are decimal text, since they may be of any size.

export type Side = "left" | "right";
export type Framing = "detect" | "count" | "lines" | "zeros";

export interface GameOptions {
  text: string;
  /** Each is `NAME=VALUE`. */
  set: string[];
  first: Side;
  seconds: number;
}

export interface Failure {
  /** Otherwise the input is at fault. */
  isUndecided: boolean;
  words: string;
  mark: { line: number; column: number; length: number; words: string } | null;
}

export interface Report {
  /** As in a terminal, with its code for bold. */
  words: string;
  json: string;
  notes: string[];
  drawings?: Drawing[];
}

export interface Drawing {
  title: string;
  /** What the automaton reads, and what it means to accept. */
  caption: string;
  /** Reading starts in the first. */
  states: { name: string; accepts: boolean; edges: { to: number; labels: string[] }[] }[];
  /** A state that is never left, and is better not drawn. */
  sink: number | null;
}

export interface BundledGame {
  name: string;
  summary: string;
  text: string;
  isProblem: boolean;
}

export interface Catalogue {
  games: BundledGame[];
  formats: { name: string; summary: string }[];
}

export type Named = [name: string, value: string];

export interface Outline {
  /** The moves and the aim. */
  words: string;
  /** A list's name comes last. */
  piles: string[];
  /** How a case is typed, in a game with `start`. */
  case: string | null;
  hasList: boolean;
  players: Record<Side, string>;
  layout: string | null;
  constants: Named[];
  /** Each with a value to begin with. */
  parameters: Named[];
}

export interface Cells {
  /** A letter of the legend for each position, or a blank; the last pile runs fastest. */
  cells: string;
  legend: Named[];
}

export type MatchEvent =
  | { kind: "turn"; piles: Named[]; moves: { line: string; words: string }[]; hasMore: boolean }
  | { kind: "over"; piles: Named[]; words: string }
  | { kind: "moved" | "remark"; words: string };

export interface Match {
  introduction: string;
  events: MatchEvent[];
  isOver: boolean;
}

/** What comes with answers, a program or tests. */
export interface Written {
  notes: string[];
  caution: string | null;
  /** The user's own rule, as it was settled. */
  claim?: Report;
}

interface Source {
  game: GameOptions;
  framing: Framing;
  rule: string;
  acceptsUnproved: boolean;
}

interface About {
  game: GameOptions;
}

/** Each command's question and value. */
interface Commands {
  catalogue: [object, Catalogue];
  decode: [object, string];
  outline: [{ text: string; set: string[] }, Outline];
  derive: [About, Report];
  check: [About & { claim: string; given: string }, Report];
  grundy: [About, Report];
  values: [About & { count: string }, null];
  explain: [About & { position: string }, Report];
  locate: [About & { position: string }, string[]];
  window: [About & { corner: string; extent: number[] }, Cells];
  play: [About & { position: string; you: Side; lines: string[] }, Match];
  map: [About & { size: string; format: string }, Report];
  small: [About, Report];
  solve: [Source, Written];
  export: [Source & { format: string }, Written];
  cases: [Source & Record<"count" | "max" | "given" | "seed" | "files", string>, Written];
}

export type Command = keyof Commands;
export type Question<C extends Command> = Commands[C][0];
export type Value<C extends Command> = Commands[C][1];

export type Reply<T> = ({ value: T } | { failure: Failure }) & { files: File[] };

/** A message to a worker. */
export interface Job {
  library: WebAssembly.Module;
  /** The command and its question, as one line of JSON. */
  request: string;
  file: Blob | undefined;
}

/** A message from a worker: the share of a table that is filled, or the end of the job. */
export type News = { progress: number } | { reply: Reply<unknown> };

/** The reply when the work broke off before the library could say anything. */
export function undecided(words: string): Reply<never> {
  return { failure: { isUndecided: true, words, mark: null }, files: [] };
}
