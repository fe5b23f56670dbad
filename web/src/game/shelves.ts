// How the gallery presents the bundled games.

import type { BundledGame } from "../engine/protocol.ts";

/** What a game gives, by the status of its rule. */
export const GIVES = {
  proved: "Gives a proved rule",
  verified: "Gives a rule, verified within the limits",
  checked: "Gives a guessed rule",
  unknown: "Gives exact answers, but no rule",
};

type Status = keyof typeof GIVES;

/** Finding these out would take minutes, so they are listed. A test holds them to the library. */
const UNPROVED: [Status, string[]][] = [
  ["verified", ["lc1025"]],
  [
    "checked",
    [
      "abc368f",
      "cf1382b",
      "cf1396b",
      "deleting-divisors",
      "euclid",
      "hr-tower-again",
      "hr-tower",
      "multiplication",
    ],
  ],
  [
    "unknown",
    [
      "atcoder-dp-k",
      "cc-mixga",
      "cc-takeaway",
      "cf1033c",
      "cf1190b",
      "cf1921e",
      "cf36d",
      "cf603c",
      "cf786a",
      "cses1729",
      "diagonal-wythoff",
      "hdu1536",
      "poj2505",
      "subtract-a-square",
      "three-pile-wythoff",
    ],
  ],
];

/** The games that have a name of their own, as they stand on the first shelf. */
const CLASSICS = new Map([
  ["oneortwo", "One or two"],
  ["cses1730", "Nim on any number of piles"],
  ["nim", "Nim on three piles"],
  ["hdu1907", "Misère Nim on any number of piles"],
  ["misere-nim", "Misère Nim on three piles"],
  ["bachet", "Bachet's game"],
  ["wythoff", "Wythoff's game"],
  ["kayles", "Kayles"],
  ["fibonacci-nim", "Fibonacci nim"],
  ["cses1099", "Staircase Nim"],
  ["laskers-nim", "Lasker's Nim"],
  ["moore-nim", "Moore's Nim"],
  ["euclid", "Euclid's game"],
  ["subtract-a-square", "Subtract a square"],
]);

export function givenBy(name: string): Status {
  return UNPROVED.find(([, names]) => names.includes(name))?.[0] ?? "proved";
}

export function titleOf({ name }: BundledGame): string {
  return CLASSICS.get(name) ?? name;
}

/** A bundled game's first line names its source. */
export function sourceOf({ text }: BundledGame): string {
  return /^# (.*)/.exec(text)?.[1] ?? "";
}

/** The shelves that have any of `games`, each with its title. */
export function shelved(games: BundledGame[]): [string, BundledGame[]][] {
  const others = games.filter(({ name }) => !CLASSICS.has(name));
  const shelves: [string, BundledGame[]][] = [
    [
      "Classics",
      [...CLASSICS.keys()].flatMap((name) => games.filter((game) => game.name === name)),
    ],
    ["More games", others.filter((game) => !game.isProblem)],
    ["Contest problems", others.filter((game) => game.isProblem)],
  ];
  return shelves.filter(([, own]) => own.length > 0);
}
