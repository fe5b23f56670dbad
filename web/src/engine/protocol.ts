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
  /** The line of the cases that is to blame. */
  line: number | null;
}

export interface Report {
  /** As in a terminal, with its code for bold. */
  words: string;
  json: string;
  notes: string[];
  drawings?: Drawing[];
}

/** One player's rule. */
export interface RuleTable {
  heading: string;
  /** Tried in order. There are none if the rule is no formula. */
  cases: [when: string, verdict: string][];
  /** Lines of exceptions, definitions and advice. */
  rest: string[];
}

export interface Derived extends Report {
  tables: RuleTable[];
  /** How sure it is, and why. */
  grounds: string;
}

/** Where a claim is wrong: the piles with the parameters, and the case that starts there. */
export type Mistake = Record<"position" | "input", Named[]>;

export type Fate = "won" | "lost" | "drawn";

export interface SmallCase {
  /** One for each name. */
  values: string[];
  /** That of the starter, unless the case has only an output. */
  fate?: Fate;
  output?: string;
}

export interface SmallCases {
  names: string[];
  /** A list whose order does not matter, and which is only taken rising. */
  rising: string | null;
  groups: { extent: string; cases: SmallCase[] }[];
  /** In a sum, the values of one pile. */
  values: string;
  words: string;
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
  /** The moves and the aim. */
  words: string;
}

export interface Catalogue {
  games: BundledGame[];
  formats: { name: string; summary: string }[];
}

export type Named = [name: string, value: string];

/** Its value is written from `from` to `to` in the game's text. */
export interface Constant {
  name: string;
  value: string;
  from: number;
  to: number;
}

export interface Outline {
  /** The moves and the aim. */
  words: string;
  /** A list's name comes last. */
  piles: string[];
  /** How a case is typed, in a game with `start`. */
  case: string | null;
  hasList: boolean;
  /** Whether a move can make several piles of one. */
  splits: boolean;
  /** Whether a case's answer is more than the winner's name. */
  hasOutput: boolean;
  hasDraws: boolean;
  players: Record<Side, string>;
  layout: string | null;
  constants: Constant[];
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
  | { kind: "moved"; isYours: boolean; words: string }
  | { kind: "remark"; words: string };

/** A move of the menu by its letter, one that was typed, or a request. */
export type Action = { choose: string } | { try: string } | "hint" | "undo";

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

type Tests = Source & Record<"count" | "max" | "given" | "seed" | "files", string>;

interface About {
  game: GameOptions;
}

/** Each command's question and value. */
interface Commands {
  catalogue: [object, Catalogue];
  decode: [object, string];
  outline: [{ text: string }, Outline];
  derive: [About, Derived];
  check: [About & { claim: string; given: string }, Report & { mistake?: Mistake }];
  grundy: [About, Report];
  values: [About & { count: string }, (number | null)[][]];
  explain: [About & { position: string }, Report];
  locate: [About & { position: string }, { piles: string[]; parameters: Named[] }];
  size: [About & { text: string }, string];
  window: [About & { corner: string; extent: number[] }, Cells];
  play: [About & { position: string; you: Side; actions: Action[] }, Match];
  map: [About & { size: string; format: string }, Report];
  small: [About, SmallCases];
  solve: [Source, Written & { failure?: Failure | null }];
  export: [Source & { format: string }, Written];
  cases: [Tests, Written];
  package: [Tests, Written];
}

export type Command = keyof Commands;
export type Question<C extends Command> = Commands[C][0];
export type Value<C extends Command> = Commands[C][1];

export type Reply<T> = ({ value: T } | { failure: Failure }) & { files: File[] };

/** A file is read as one string, and browsers limit those. */
export const MAX_FILE_MIB = 256;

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
  return { failure: { isUndecided: true, words, mark: null, line: null }, files: [] };
}
