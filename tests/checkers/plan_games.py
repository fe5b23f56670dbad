"""plan_games.py KIND COUNT: random games that one plan is meant for, one JSON object a line.

Each has a game file with wide limits, an input and the output that a brute force gives. The brute force never reads
the game file: each move is written twice, once as text and once as Python.
"""

import json
import random
import sys
from functools import cache, reduce
from math import isqrt
from operator import xor

CASES = 30


def upto(first, last):
    return range(first, last + 1)


def row(*numbers):
    return " ".join(map(str, numbers)) + "\n"


def values(options):
    """The Grundy value of a pile, where each option is a list of the piles that are left."""

    @cache
    def value(pile):
        seen = {reduce(xor, map(value, parts), 0) for parts in options(pile)}
        return min(set(range(len(seen) + 1)) - seen)

    return value


def problem(lines, layout, limits, cases, draw=""):
    """Each case is its input and its output."""
    head = [f"input: t, t times ({layout})", f"limits: 1 <= t <= {CASES}, {limits}", f"players: 1, 0{draw}"]
    inputs, outputs = zip(*cases)
    return {"game": "\n".join(lines + head), "input": row(len(cases)) + "".join(inputs), "output": "".join(outputs)}


def verdict(value, piles):
    return row(int(reduce(xor, map(value, piles), 0) != 0))


def bounded(rng, number):
    """The last take bounds the next, from above or from below: in a sum, and in one heap."""
    is_a_sum, is_upper = number % 8 < 4, number % 3 < 2
    x, c = ("any.x", "any.c") if is_a_sum else ("x", "c")
    factor, more, skipped = rng.randint(1, 3), rng.randint(0, 2), rng.randint(3, 7)
    takes = f"1..{factor}*{c} + {more}" if is_upper else f"{c} + {more + 1}.."
    lines = [
        "piles: (x, c)[n]" if is_a_sum else "piles: x, c",
        f"both: {x} -= r, {c} = r for r in {takes} if r*r % {skipped} != {x} % 2",
        f"both: {x} //= 3, {c} = 2 if {x} > 0",
    ]

    def options(pile):
        x, c = pile
        takes = upto(1, min(x, factor * c + more)) if is_upper else upto(c + more + 1, x)
        return [[(x - r, r)] for r in takes if r * r % skipped != x % 2] + [[(x // 3, 2)]] * (x > 0)

    value, cases = values(options), []
    for _ in range(CASES):
        bounds = [1, 1, 2, 3, rng.randint(1, 90), 10**9]
        piles = [(rng.randint(0, rng.choice([9, 80])), rng.choice(bounds)) for _ in range(1 + is_a_sum)]
        cases.append((row(2) * is_a_sum + "".join(row(*pile) for pile in piles), verdict(value, piles)))
    limits = "1 <= n <= 1000, " * is_a_sum + "0 <= x <= 300, 1 <= c <= 1e9"
    return problem(lines, "n, (x c)[n]" if is_a_sum else "x c", limits, cases)


def stretches(rng, _):
    """A move cuts a piece out of a stretch."""
    width, skipped = rng.randint(1, 3), rng.randint(2, 5)
    lines = [
        "piles: (lo, hi)[n]",
        f"both: any = [(any.lo, i), (i + {width}, any.hi)] for i in any.lo..any.hi - {width} if i % {skipped} > 0",
        "both: any.hi -= k if any.lo < any.hi",
    ]

    @cache
    def value(k):
        def options(pile):
            lo, hi = pile
            cuts = [[(lo, i), (i + width, hi)] for i in upto(lo, hi - width) if i % skipped > 0]
            return cuts + [[(lo, hi - k)]] * (lo < hi and k <= hi)

        return values(options)

    cases = []
    for _ in range(CASES):
        k, piles = rng.randint(1, 3), [(rng.randint(0, 12), rng.randint(0, 40)) for _ in range(rng.randint(1, 2))]
        cases.append((row(len(piles), k) + "".join(row(*pile) for pile in piles), verdict(value(k), piles)))
    return problem(lines, "n k, (lo hi)[n]", "1 <= n <= 9, 1 <= k <= 3, 0 <= lo <= 40, 0 <= hi <= 40", cases)


def runs(rng, number):
    """A move leaves far less than it found. Where the moves are few, the brute force reaches huge piles too."""
    d, e = rng.sample(upto(2, 7), 2)
    few = [
        (f"any //= {{{d}, {e}, {d * e}}} if any > 0", lambda x: [[x // by] for by in (d, e, d * e) if x > 0]),
        (f"any = [any // {d * e}, isqrt(any)] if any > {e}", lambda x: [[x // (d * e), isqrt(x)]] * (x > e)),
    ]
    many = [
        (
            f"any = y for y in 0..isqrt(any) if y < any and y**{d + 1} >= any",
            lambda x: [[y] for y in upto(0, isqrt(x)) if y < x <= y ** (d + 1)],
        ),
        (
            f"any -= y for y in any - any // {5 * d}..any - any // {5 * d * e} if y > 0",
            lambda x: [[y] for y in upto(x // (5 * d * e), x // (5 * d)) if y < x],
        ),
    ]
    moves, most = [(few[:1], 10**12), (many[:1], 10**5), (few[1:], 10**12), (many[1:], 10**4), (many, 10**4)][
        number % 5
    ]
    value = values(lambda pile: [parts for _, options in moves for parts in options(pile)])
    lines = [
        "piles: a[n]",
        *(f"both: {text}" for text, _ in moves),
        "output: [wins(a=a[:i]) for i in 1..n]" * (number % 2),
    ]

    def near_a_change():
        low, high = sorted(int(most ** rng.random()) for _ in range(2))
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if value(middle) == value(low) else (low, middle)
        return rng.choice([low, high])

    cases = []
    for _ in range(CASES):
        piles = [near_a_change() for _ in range(rng.randint(1, 3))]
        verdicts = [verdict(value, piles[:i]).strip() for i in upto(1, len(piles))]
        cases.append((row(len(piles)) + row(*piles), row(*verdicts[0 if number % 2 else -1 :])))
    return problem(lines, "n, a[n]", "1 <= n <= 1e4, 0 <= a <= 1e12", cases)


def tokens(rng, number):
    """Tokens move towards one end, or coins are turned. The brute force plays the whole list."""
    are_coins, step, skipped = number % 8 >= 4, rng.choice([-1, 1]), rng.randint(2, 4)
    ahead = (lambda cell: f"{cell} + 1..n - 1") if step > 0 else (lambda cell: f"0..{cell} - 1")
    take, put = ("p[i] = 0", "p[{0}] = 1 - p[{0}]") if are_coins else ("p[i] -= 1", "p[{0}] += 1")
    heads = " and p[i] == 1" * are_coins
    pairs = f"i in 0..n - 1, j in {ahead('i')}"
    lines = [
        "piles: p[n]",
        f"both: {take}, {put.format('j')} for {pairs} if j % {skipped} == 0{heads}",
        f"both: {take}, {put.format('j')}, {put.format('k')} for {pairs}, k in {ahead('j')} if j + k != s{heads}",
        "output: wins, len(winning), [i for w in winning for i in range(n) for v in range(abs(w.p[i] - p[i]))]",
    ]

    def targets(p, s):
        def further(cell):
            return range(cell + 1, len(p)) if step > 0 else range(cell)

        for i in (i for i, count in enumerate(p) if count):
            singles = [{j} for j in further(i) if j % skipped == 0]
            for cells in singles + [{j, k} for j in further(i) for k in further(j) if j + k != s]:
                after = [count - (cell == i) + (cell in cells) for cell, count in enumerate(p)]
                yield tuple(count % 2 if are_coins else count for count in after)

    @cache
    def wins(p, s):
        return any(not wins(target, s) for target in targets(p, s))

    cases = []
    for _ in range(CASES):
        s = rng.randint(0, 9)
        p = tuple(rng.choice([0, 1, 2 - are_coins]) for _ in range(rng.randint(1, 9 if are_coins else 5)))
        winning = {target for target in targets(p, s) if not wins(target, s)}
        changed = [i for target in sorted(winning) for i, count in enumerate(target) if count != p[i]]
        cases.append((row(len(p), s) + row(*p), row(int(wins(p, s)), len(winning), *changed)))
    return problem(lines, "n s, p[n]", f"1 <= n <= 20, 0 <= s <= 9, 0 <= p <= {1 if are_coins else 10**6}", cases)


def flags(rng, number):
    """Each move uses up cards. The score is shared, or else it is the first player's lead, which the cards do not fix."""
    unused, is_shared, has_pairs = rng.randint(0, 1), number % 3 > 0, rng.random() < 0.5
    play, stuck = rng.choice([("normal", -1), ("misere", 1), ("draw", 0)])
    use, free = ("f[{0}] -= 1", "f[{0}] < 2") if unused else ("f[{0}] = 1", "f[{0}] == 0")
    single = f"{use.format('i - 1')} for i in 1..n if {free.format('i - 1')} and i != last + 1"
    pair = f"for i in 0..n - 1, j in 0..n - 1 if {free.format('i')} and {free.format('j')} and a[i] == a[j]"
    lines = [
        "piles: score, f[n], last\nsigned: score",
        f"start: score = 0, f = [{unused}] * n, last = n",
        f"play: {play}\nend: last mover wins if abs(score) >= goal\nwhere: sum(f) != 4 or last > 1",
        f"left: score += a[i - 1], last = i, {single}",
        f"right: score {'+' if is_shared else '-'}= a[i - 1], last = i, {single}",
        f"both: {use.format('i')}, {use.format('j')} {pair}" * has_pairs,
        "output: winner, winner(first=right), [w.last for w in winning]",
    ]

    def case():
        a, goal = [rng.randint(0, 2) for _ in range(rng.randint(1, 6))], rng.randint(1, 8)
        n = len(a)

        def targets(score, f, last, mover):
            cells, sign = [i for i in range(n) if f[i] == unused], 1 if is_shared or mover == 0 else -1
            moves = [(score + sign * a[i], {i}, i + 1) for i in cells if i != last]
            moves += [(score, {i, j}, last) for i in cells for j in cells if has_pairs and i != j and a[i] == a[j]]
            after = {(score, tuple(x ^ (i in used) for i, x in enumerate(f)), last) for score, used, last in moves}
            return sorted(target for target in after if sum(target[1]) != 4 or target[2] > 1)

        @cache
        def fate(score, f, last, mover):
            if abs(score) >= goal:
                return -1
            return max((-fate(*target, 1 - mover) for target in targets(score, f, last, mover)), default=stuck)

        start = (0, (unused,) * n, n)
        winning = [target[2] for target in targets(*start, 0) if fate(*target, 1) < 0]
        return row(n, goal) + row(*a), row("=10"[fate(*start, 0)], "=01"[fate(*start, 1)], *winning)

    limits = "1 <= n <= 6, 1 <= goal <= 8, 0 <= a <= 2"
    return problem(lines, "n goal, a[n]", limits, [case() for _ in range(CASES)], ', "="')


def main():
    draw = {kind.__name__: kind for kind in (bounded, stretches, runs, tokens, flags)}[sys.argv[1]]
    for number in range(int(sys.argv[2])):
        print(json.dumps(draw(random.Random(number), number)))


if __name__ == "__main__":
    main()
