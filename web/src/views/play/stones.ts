// The stones that the user has pointed at, and the piles that taking them would leave.

import type { Named } from "../../engine/protocol.ts";

/** For each pile that was touched, by its place, whether each of its stones is taken. */
export type Taken = ReadonlyMap<number, boolean[]>;

interface Stone {
  pile: number;
  size: number;
  stone: number;
}

/** Where rows do not split, a stone goes with those after it, and comes back with those before it. */
export function toggled(taken: Taken, { pile, size, stone }: Stone, splits: boolean): Taken {
  const row = taken.get(pile) ?? Array<boolean>(size).fill(false);
  const kept = row[stone] ? stone + 1 : stone;
  const next = splits ? row.with(stone, !row[stone]) : row.map((_, index) => index >= kept);
  return new Map(taken).set(pile, next);
}

/** The piles that are left, as they would be typed. A row with gaps leaves a pile for each run of stones. */
export function leaving(piles: Named[], taken: Taken): string {
  const left = piles.map(([, size], pile) => {
    const drawn = taken.get(pile)?.map((isTaken) => (isTaken ? " " : "o"));
    const runs = drawn?.join("").match(/o+/g) ?? [""];
    return drawn ? runs.map((run) => run.length).join(" ") : size;
  });
  return left.join(" ");
}
