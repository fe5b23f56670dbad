// The short reference to the notation. A test has the library read every example.

import type { Named } from "../engine/protocol.ts";

export const EXAMPLES: [title: string, examples: Named[]][] = [
  [
    "Piles and players",
    [
      ["piles: x, y", "Up to eight piles"],
      ["piles: a[n]", "A list of any number of piles"],
      ["piles: (x, c)[n]", "Piles with fields"],
      ["signed: x", "A pile that may be negative"],
      ["players: Ann, Bob", "Left's name, then Right's"],
      ["players: Ann, Bob, Draw", "Play that neither can win is a draw"],
      ["def: half(k) = k // 2", "A function of your own"],
      ["const: k = 3", "A constant, which gets a control"],
      ["where: x >= y", "What every position must meet"],
      ["play: misere", "Who cannot move wins. Normally they lose"],
      ["end: last mover wins if x == y", "Whoever does this wins"],
    ],
  ],
  [
    "Moves, one a line",
    [
      ["both: x -= 1, y -= 1", "Either player takes one from each pile"],
      ["left: x -= {2, 3, 5}", "Left takes 2, 3 or 5"],
      ["right: x -= 1..x // 2", "Right takes up to half"],
      ["both: any -= 1..", "Take any amount from any one pile"],
      ["both: x //= 2 if x > 0", "A move with a condition"],
      ["both: x -= 2*i, y += i for i in 1..", "One move for each i"],
      ["both: x -= d for d in divisors(x)", "Take a divisor"],
    ],
  ],
  [
    "Moves on a list",
    [
      ["both: any = [i, any - i] for i in 1..any - 1", "Split a pile in two"],
      ["both: some -= 1", "Take one from each of some piles; every is for all"],
      ["both: a[i] -= 1, a[i - 1] += 1 for i in 1..n - 1", "Move one to the pile before"],
      ["both: a = a[1:] if len(a) > 0", "Rewrite the whole list"],
      ["octal: 0.77", "A whole game by its octal code"],
    ],
  ],
  [
    "A judge's problem",
    [
      ["input: t, t times (x y k)", "The layout. If a move uses k, it is a parameter"],
      ["limits: 1 <= x <= 1e9", "What the statement promises"],
      ["start: y = 0", "A pile that the input does not hold"],
      ["output: len(winning)", "What to print, if not the winner's name"],
    ],
  ],
];
