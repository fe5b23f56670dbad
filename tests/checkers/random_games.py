"""random_games.py FIRST COUNT: random games that mix the forms of the notation, one JSON object a line.

Each has a game file, an input and the output that a brute force gives. The brute force never reads the game
file: each form is written twice, once as text and once as Python.
"""

import json
import random
import sys
from itertools import accumulate, combinations, product
from math import gcd
from types import SimpleNamespace

NAMES = ["Ann", "Bo; b", "Tie"]
MAX_TURNS = 3000


class TooLarge(Exception):
    """The brute force would be slow."""


def partitions(whole, least=1):
    if whole == 0:
        yield ()
    for first in range(least, whole + 1):
        for rest in partitions(whole - first, first):
            yield (first, *rest)


def put(members, index, *parts):
    return members[:index] + parts + members[index + 1 :]


def halvings(x):
    return 0 if x <= 0 else 1 + halvings(x // 2)


def subsets(length):
    return (chosen for size in range(1, length + 1) for chosen in combinations(range(length), size))


def upto(first, last):
    return range(first, last + 1)


# A move gives the piles that it changes. Those under "loops" can make play repeat.
SINGLES = {
    "piles": "x, y",
    "input": "x y k",
    "limits": "0 <= x, y <= 7, 1 <= k <= 3",
    "case": lambda rng: {"x": rng.randint(0, 7), "y": rng.randint(0, 7), "k": rng.randint(1, 3)},
    "moves": [
        ("x -= 1..k", lambda s: ({"x": s.x - i} for i in upto(1, s.k))),
        ("y -= {1, 3}", lambda s: ({"y": s.y - i} for i in (1, 3))),
        ("y -= i*i for i in 1..", lambda s: ({"y": s.y - i * i} for i in upto(1, 9))),
        ("any -= 2", lambda s: [{"x": s.x - 2}, {"y": s.y - 2}]),
        ("x -= 2, y += 1", lambda s: [{"x": s.x - 2, "y": s.y + 1}]),
        ("x -= halvings(y) if y > 0", lambda s: [{"x": s.x - halvings(s.y)}] * (s.y > 0)),
        ("y -= gcd(x, y) if y > 0", lambda s: [{"y": s.y - gcd(s.x, s.y)}] * (s.y > 0)),
        (
            "x -= c[0], y -= c[1] for c in combinations(0..k, 2)",
            lambda s: ({"x": s.x - i, "y": s.y - j} for i, j in combinations(upto(0, s.k), 2)),
        ),
    ],
    "loops": [
        ("x = y, y = x", lambda s: [{"x": s.y, "y": s.x}]),
        ("x = (x + k) % 5", lambda s: [{"x": (s.x + s.k) % 5}]),
    ],
    "conditions": [
        ("x == 0", lambda s: s.x == 0),
        ("x + y == 0", lambda s: s.x + s.y == 0),
        ("x == y", lambda s: s.x == s.y),
        ("y == k", lambda s: s.y == s.k),
    ],
    "outputs": [
        (
            '"".join(str(wins(x=i)) for i in 0..x + 1)',
            lambda s, ask, _: "".join(str(int(ask(x=i) == 0)) for i in upto(0, s.x + 1)),
        ),
        (
            "[v for w in winning for v in [w.x, w.y]] if wins",
            lambda s, ask, won: [v for w in won for v in w] if ask() == 0 else None,
        ),
        (
            "sum(wins(y=i, first=right) for i in 0..y)",
            lambda s, ask, _: sum(ask(y=i, first=1) == 1 for i in upto(0, s.y)),
        ),
    ],
}
SIGNED = {
    "piles": "x, v",
    "signed": "v",
    "input": "x v k",
    "limits": "0 <= x <= 6, -4 <= v <= 4, -2 <= k <= 2",
    "case": lambda rng: {"x": rng.randint(0, 6), "v": rng.randint(-4, 4), "k": rng.randint(-2, 2)},
    "moves": [
        ("x -= 1, v += {k, -1}", lambda s: ({"x": s.x - 1, "v": s.v + i} for i in (s.k, -1))),
        ("x -= i, v -= i for i in 1..", lambda s: ({"x": s.x - i, "v": s.v - i} for i in upto(1, 9))),
        ("x -= 2, v = 0 - v // 2", lambda s: [{"x": s.x - 2, "v": -(s.v // 2)}]),
    ],
    "loops": [("v = v % 3 - 1", lambda s: [{"v": s.v % 3 - 1}])],
    "conditions": [("v <= -3", lambda s: s.v <= -3), ("v % 4 == 1", lambda s: s.v % 4 == 1)],
    "outputs": [("[w.v for w in winning]", lambda s, ask, won: [w[1] for w in won])],
}
LIST = {
    "piles": "a[n]",
    "input": "n k, a[n]",
    "limits": "1 <= n <= 3, 1 <= k <= 2, 0 <= a <= 4",
    "case": lambda rng: {
        "n": (n := rng.randint(1, 3)),
        "k": rng.randint(1, 2),
        "a": tuple(rng.randint(0, 4) for _ in range(n)),
    },
    "moves": [
        ("any -= 1..", lambda s: ({"a": put(s.a, i, y)} for i, x in enumerate(s.a) for y in range(x))),
        ("any -= k", lambda s: ({"a": put(s.a, i, x - s.k)} for i, x in enumerate(s.a))),
        (
            "any = p for p in partitions(any) if len(p) >= 2",
            lambda s: ({"a": put(s.a, i, *p)} for i, x in enumerate(s.a) for p in partitions(x) if len(p) >= 2),
        ),
        ("some -= 1", lambda s: ({"a": tuple(x - (i in c) for i, x in enumerate(s.a))} for c in subsets(len(s.a)))),
        ("every -= 1..", lambda s: ({"a": tuple(x - i for x in s.a)} for i in upto(1, 9) if s.a)),
        ("a = a[1:] if len(a) > 0", lambda s: [{"a": s.a[1:]}] * (len(s.a) > 0)),
        (
            "a = sorted(a[:i] + [abs(a[i] - a[i + 1])] + a[i + 2:]) for i in 0..len(a) - 2",
            lambda s: (
                {"a": tuple(sorted((*s.a[:i], abs(s.a[i] - s.a[i + 1]), *s.a[i + 2 :])))} for i in range(len(s.a) - 1)
            ),
        ),
        ("a = set(a) if len(set(a)) < len(a)", lambda s: [{"a": tuple(sorted(set(s.a)))}] * (len(set(s.a)) < len(s.a))),
        (
            "a = b for b in product(x // 2..x for x in a) if b < a",
            lambda s: ({"a": b} for b in product(*(upto(x // 2, x) for x in s.a)) if b < s.a),
        ),
        (
            "a[i] -= 2, a[j] += 1 for i in 0..len(a) - 1, j in 0..len(a) - 1",
            lambda s: (
                {"a": put(put(s.a, i, x - 2), j, y + 1)} for i, x in enumerate(s.a) for j, y in enumerate(s.a) if i != j
            ),
        ),
    ],
    "loops": [("a = a[::-1]", lambda s: [{"a": s.a[::-1]}])],
    "conditions": [
        ("sum(a) == 0", lambda s: sum(s.a) == 0),
        ("len(a) == 0", lambda s: not s.a),
        ("0 in a", lambda s: 0 in s.a),
        ("3 in accumulate(a)", lambda s: 3 in accumulate(s.a)),
    ],
    "outputs": [
        (
            '",".join(winner(a=a[:i]) for i in 1..n)',
            lambda s, ask, _: ",".join(NAMES[ask(a=s.a[:i])] for i in upto(1, s.n)),
        ),
        (
            "min(w.a for w in winning) if len(winning) > 0 else -1",
            lambda s, ask, won: list(min(w[0] for w in won)) if won else -1,
        ),
        ("[w.a for w in winning]", lambda s, ask, won: [x for w in won for x in w[0]]),
    ],
}
FIELDS = {
    "piles": "(x, c)[n]",
    "input": "n, (x c)[n]",
    "limits": "1 <= n <= 2, 0 <= x <= 5, 0 <= c <= 3",
    "case": lambda rng: {
        "n": (n := rng.randint(1, 2)),
        **{f: tuple(rng.randint(0, top) for _ in range(n)) for f, top in (("x", 5), ("c", 3))},
    },
    "moves": [
        (
            "any.x -= r, any.c = r for r in 1..any.c",
            lambda s: (
                {"x": put(s.x, i, s.x[i] - r), "c": put(s.c, i, r)} for i, c in enumerate(s.c) for r in upto(1, c)
            ),
        ),
        (
            "any = [(r, any.c), (any.x - r - 1, 1)] for r in 1..any.x // 2 if any.x > 2",
            lambda s: (
                {"x": put(s.x, i, r, x - r - 1), "c": put(s.c, i, s.c[i], 1)}
                for i, x in enumerate(s.x)
                for r in upto(1, x // 2)
                if x > 2
            ),
        ),
        (
            "any = [] if any.x == any.c",
            lambda s: ({"x": put(s.x, i), "c": put(s.c, i)} for i, x in enumerate(s.x) if x == s.c[i]),
        ),
        ("every.c -= 1", lambda s: [{"c": tuple(c - 1 for c in s.c)}] * (len(s.c) > 0)),
    ],
    "loops": [
        ("any = (any.c, any.x)", lambda s: ({"x": put(s.x, i, c), "c": put(s.c, i, s.x[i])} for i, c in enumerate(s.c)))
    ],
    "conditions": [("x == c", lambda s: s.x == s.c), ("sum(x) == 1", lambda s: sum(s.x) == 1)],
    "outputs": [("[w.x + w.c for w in winning]", lambda s, ask, won: [v for w in won for v in w[0] + w[1]])],
}
TWO_LISTS = {
    "piles": "a[2], p, b[m]",
    "input": "m p, a[2], b[m]",
    "limits": "0 <= m <= 2, 0 <= p <= 2, 0 <= a <= 3, 0 <= b <= 3",
    "case": lambda rng: {
        "m": (m := rng.randint(0, 2)),
        "p": rng.randint(0, 2),
        **{name: tuple(rng.randint(0, 3) for _ in range(length)) for name, length in (("a", 2), ("b", m))},
    },
    "moves": [
        (
            "any -= v for v in set(b) if v > 0",
            lambda s: ({"a": put(s.a, i, x - v)} for i, x in enumerate(s.a) for v in s.b if v > 0),
        ),
        ("b[i] -= 1 for i in range(len(b))", lambda s: ({"b": put(s.b, i, x - 1)} for i, x in enumerate(s.b))),
        ("p -= 1, b = b + [a[0]]", lambda s: [{"p": s.p - 1, "b": (*s.b, s.a[0])}]),
        ("b = b[:-1], a[1] = b[-1] if len(b) > 0", lambda s: ({"b": s.b[:-1], "a": (s.a[0], x)} for x in s.b[-1:])),
    ],
    "loops": [("a = [a[1], a[0]]", lambda s: [{"a": s.a[::-1]}])],
    "conditions": [("a[0] in b", lambda s: s.a[0] in s.b), ("max(a) == p", lambda s: max(s.a) == s.p)],
    "outputs": [
        ("[[w.p, len(w.b)] for w in winning]", lambda s, ask, won: [v for w in won for v in (w[1], len(w[2]))])
    ],
}
FAMILIES = [
    (SINGLES, "xy"),
    (LIST, "a"),
    (FIELDS, "xc"),
    (SINGLES, "xy"),
    (TWO_LISTS, "apb"),
    (LIST, "a"),
    (SIGNED, "xv"),
]

# A result gives the winner, from the player who would move: 0, 1, or 2 for a draw.
RESULTS = {
    "last mover wins": lambda mover: 1 - mover,
    "last mover loses": lambda mover: mover,
    "left wins": lambda mover: 0,
    "right wins": lambda mover: 1,
    "draw": lambda mover: 2,
}
PLAYS = {"normal": RESULTS["last mover wins"], "misere": RESULTS["last mover loses"], "draw": RESULTS["draw"]}
OUTPUTS = [
    ("winner", lambda s, ask, won: NAMES[ask()]),
    ('"YES #1" if wins else "NO\\n%d"', lambda s, ask, won: "YES #1" if ask() == 0 else "NO\n%d"),
    (
        "wins, winner(first=right), len(winning)",
        lambda s, ask, won: f"{int(ask() == 0)} {NAMES[ask(first=1)]} {len(won)}",
    ),
]


class Game:
    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        self.family, self.piles = family, _ = FAMILIES[seed % len(FAMILIES)]
        self.has_draws = rng.random() < 0.35
        sides = ["both", "both", "left", "right"] if rng.random() < 0.3 else ["both"]
        moves = rng.sample(family["moves"], rng.randint(1, 3))
        moves += rng.sample(family["loops"], int(self.has_draws and rng.random() < 0.7))
        self.moves = [(rng.choice(sides), *move) for move in moves]
        results = list(RESULTS)[: 5 if self.has_draws else rng.choice([2, 4])]
        self.ends = [
            (rng.choice(results), *end) for end in rng.sample(family["conditions"], rng.choice([0, 0, 1, 1, 2]))
        ]
        self.play = rng.choice(["normal", "normal", *list(PLAYS)[: 2 + self.has_draws]])
        self.outputs = rng.sample(OUTPUTS + family["outputs"], rng.choice([0, 1, 2]))

    def text(self):
        lines = [f"{key}: {self.family[key]}" for key in ("piles", "signed", "limits") if key in self.family]
        lines += [f"input: t, t times ({self.family['input']})", "limits: 1 <= t <= 30", f"play: {self.play}"]
        lines += ["players: " + ", ".join(f'"{name}"' for name in NAMES[: 2 + self.has_draws])]
        lines += ["def: halvings(z) = 0 if z <= 0 else 1 + halvings(z // 2)"]
        lines += [f"{side}: {text}" for side, text, _ in self.moves]
        lines += [f"end: {result} if {text}" for result, text, _ in self.ends]
        return "\n".join(lines + [f"output: {text}" for text, _ in self.outputs]) + "\n"

    def options(self, case, position, mover):
        """The winner if the game is over, and else the positions that a move leaves."""
        here = SimpleNamespace(**{**case, **dict(zip(self.piles, position))})
        for result, _, holds in self.ends:
            if holds(here):
                return RESULTS[result](mover)
        targets = set()
        for side, _, changes in self.moves:
            for change in changes(here) if side in ("both", ["left", "right"][mover]) else ():
                piles = {name: change.get(name, getattr(here, name)) for name in self.piles}
                natural = (pile for name, pile in piles.items() if name != self.family.get("signed"))
                if all(min(pile, default=0) >= 0 if isinstance(pile, tuple) else pile >= 0 for pile in natural):
                    targets.add(tuple(piles.values()))
        return targets or PLAYS[self.play](mover)

    def winner(self, case, position, mover):
        graph, waiting = {}, [(position, mover)]
        while waiting:
            turn = waiting.pop()
            if len(graph) > MAX_TURNS:
                raise TooLarge
            if turn not in graph:
                graph[turn] = options = self.options(case, *turn)
                waiting += [(target, 1 - turn[1]) for target in options] if isinstance(options, set) else []
        known = {turn: options for turn, options in graph.items() if isinstance(options, int)}
        size = None
        while size != len(known):
            size = len(known)
            for turn in graph.keys() - known.keys():
                winners = {known.get((target, 1 - turn[1])) for target in graph[turn]}
                if turn[1] in winners or winners == {1 - turn[1]}:
                    known[turn] = turn[1] if turn[1] in winners else 1 - turn[1]
        return known.get((position, mover), 2)

    def answer(self, case):
        def ask(first=0, **piles):
            return self.winner(case, tuple(piles.get(name, case[name]) for name in self.piles), first)

        options = self.options(case, tuple(case[name] for name in self.piles), 0)
        won = (
            sorted(target for target in options if self.winner(case, target, 1) == 0)
            if isinstance(options, set)
            else []
        )
        lines = (line(SimpleNamespace(**case), ask, won) for _, line in self.outputs or OUTPUTS[:1])
        return "".join(
            f"{' '.join(map(str, line)) if isinstance(line, list) else line}\n" for line in lines if line is not None
        )

    def spelt(self, case):
        if self.family is FIELDS:
            numbers = [case["n"], *(v for record in zip(case["x"], case["c"]) for v in record)]
        else:
            numbers = [v for value in case.values() for v in (value if isinstance(value, tuple) else [value])]
        return " ".join(map(str, numbers)) + "\n"


def draw(seed):
    game = Game(seed)
    cases = [game.family["case"](game.rng) for _ in range(12)]
    try:
        output = "".join(map(game.answer, cases))
    except TooLarge:
        return draw(seed + 10**6 * len(FAMILIES))
    return {"game": game.text(), "input": "12\n" + "".join(map(game.spelt, cases)), "output": output}


def main():
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        print(json.dumps(draw(seed)))


if __name__ == "__main__":
    main()
