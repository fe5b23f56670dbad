"""Small random files for the contest problems, answered by a search that shares nothing with oneortwo.

`brute_force.py PROBLEM CASES` prints files with that many cases in all, each as a line of JSON:
{"input": the file, "first_wins": a truth value for each case}.
"""

import json
import random
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product

State = tuple[int, ...]
Lines = list[list[int]]
# From a state and whether the first player is to move, to the states that a move leaves.
Moves = Callable[[State, bool], Iterable[State]]
# From the same, where there is no move, to whether the mover wins.
End = Callable[[State, bool], bool]


@dataclass
class Case:
    lines: Lines
    first_wins: bool


def normal(state: State, is_first: bool) -> bool:
    return False


def misere(state: State, is_first: bool) -> bool:
    return True


def case(lines: Lines, start: Iterable[int], moves: Moves, end: End = normal) -> Case:
    @cache
    def wins(state: State, is_first: bool) -> bool:
        options = [after for after in moves(state, is_first) if min(after, default=0) >= 0]
        if not options:
            return end(state, is_first)
        return any(not wins(after, not is_first) for after in options)

    return Case(lines, wins(tuple(start), True))


def between(low: int, high: int) -> int:
    return random.randint(low, high)


def several(most: int, low: int, high: int) -> list[int]:
    return [between(low, high) for _ in range(between(1, most))]


def takes(amounts: Iterable[int]) -> Moves:
    listed = list(amounts)
    return lambda state, _: [(state[0] - amount,) for amount in listed]


def proper_divisors(n: int) -> list[int]:
    return [d for d in range(1, n) if n % d == 0]


def replacing(options: Callable[[int], Iterable[list[int]]]) -> Moves:
    """Moves that replace one pile by some parts."""

    def moves(state: State, is_first: bool) -> Iterable[State]:
        for index, pile in enumerate(state):
            for parts in options(pile):
                yield tuple(sorted([*state[:index], *parts, *state[index + 1 :]]))

    return moves


def changed(state: State, changes: dict[int, int]) -> State:
    return tuple(value + changes.get(index, 0) for index, value in enumerate(state))


def on_a_list(piles: list[int], moves: Moves, end: End = normal) -> Case:
    return case([[len(piles)], piles], piles, moves, end)


def on_a_number(n: int, moves: Moves) -> Case:
    return case([[n]], [n], moves)


NIM = replacing(lambda pile: [[left] for left in range(pile)])
TO_A_DIVISOR = replacing(lambda pile: [[d] for d in proper_divisors(pile)])


def abc297g() -> Case:
    piles, low = several(3, 1, 14), between(1, 4)
    high = between(low, 6)
    moves = replacing(lambda pile: [[pile - take] for take in range(low, high + 1)])
    return case([[len(piles), low, high], piles], piles, moves)


def atcoder_dp_k() -> Case:
    k = between(1, 80)
    amounts = several(4, 1, min(k, 12))
    return case([[len(amounts), k], amounts], [k], takes(amounts))


def cf1194d() -> Case:
    n, k = between(0, 90), between(3, 20)
    return case([[n, k]], [n], takes([1, 2, k]))


def cf1382b() -> Case:
    def moves(state: State, is_first: bool) -> Iterable[State]:
        rest = tuple(pile for pile in state if pile > 0)
        return [(left, *rest[1:]) for left in range(rest[0])] if rest else []

    return on_a_list(several(6, 1, 3), moves)


def cf1396b() -> Case:
    def moves(state: State, is_first: bool) -> Iterable[State]:
        piles, last = state[:-1], state[-1]
        return [(*changed(piles, {i: -1}), i) for i in range(len(piles)) if i != last]

    piles = several(4, 1, 6)
    return case([[len(piles)], piles], [*piles, len(piles)], moves)


def cf1738c() -> Case:
    # The state is the sum that the first player has taken, and the numbers left, all made natural.
    def moves(state: State, is_first: bool) -> Iterable[State]:
        total, left = state[0], state[1:]
        for index, number in enumerate(left):
            yield (total + number * is_first, *left[:index], *left[index + 1 :])

    numbers = several(8, -4, 4)
    start = [0, *(number + 4 for number in numbers)]
    return case([[len(numbers)], numbers], start, moves, lambda state, is_first: (state[0] % 2 == 0) == is_first)


def cf1899a() -> Case:
    # The first player wins at once by reaching a multiple of three, and loses after ten moves without.
    def moves(state: State, is_first: bool) -> Iterable[State]:
        n, played = state
        is_over = played == 10 or (not is_first and n % 3 == 0)
        return [] if is_over else [(n - 1, played + 1), (n + 1, played + 1)]

    n = between(1, 1000)
    return case([[n]], [n + 12, 0], moves)


def cf36d(k: int) -> Case:
    n, m = between(1, 25), between(1, 25)
    steps = [(1, 0), (0, 1), (k, k)]
    return case([[n, m]], [n - 1, m - 1], lambda state, _: [(state[0] - a, state[1] - b) for a, b in steps])


def cf603c() -> Case:
    piles, k = several(2, 1, 5), between(1, 3)
    moves = replacing(lambda pile: [[pile - 1]] + [[pile // 2] * k] * (pile > 0 and pile % 2 == 0))
    return case([[len(piles), k], piles], piles, moves)


def codechef_incgame() -> Case:
    x, y, k = between(1, 16), between(1, 16), between(1, 10)

    def moves(state: State, is_first: bool) -> Iterable[State]:
        a, b, last = state
        for take in range(last + 1, 17 if last else k + 1):
            yield from [(a - take, b, take), (a, b - take, take)]

    return case([[x, y, k]], [x, y, 0], moves)


def cses1099() -> Case:
    def moves(state: State, is_first: bool) -> Iterable[State]:
        return [changed(state, {i: -k, i - 1: k}) for i in range(1, len(state)) for k in range(1, state[i] + 1)]

    return on_a_list(several(5, 0, 2), moves)


def cses2208() -> Case:
    def moves(state: State, is_first: bool) -> Iterable[State]:
        return [after for after in product(*[(pile, pile - 1) for pile in state]) if after != state]

    return on_a_list(several(3, 1, 6), moves)


def hdu1846() -> Case:
    n, m = between(1, 40), between(1, 6)
    return case([[n, m]], [n], takes(range(1, m + 1)))


def hdu2516() -> Case:
    n = between(2, 36)
    return case([[n]], [n, n - 1], lambda state, _: [(state[0] - i, 2 * i) for i in range(1, state[1] + 1)])


def hr_tower() -> Case:
    n, m = between(1, 4), between(1, 12)
    return case([[n, m]], [m] * n, TO_A_DIVISOR)


def hr_tower_again() -> Case:
    # Towers of height one never move again, so they are left out.
    moves = replacing(lambda pile: [[d] * (pile // d) * (d > 1) for d in proper_divisors(pile)])
    return on_a_list(several(3, 1, 20), moves)


def hr_zero_move() -> Case:
    # The piles, and then for each whether its pass is unused.
    def moves(state: State, is_first: bool) -> Iterable[State]:
        for i, pile in enumerate(state[: len(piles)]):
            yield from (changed(state, {i: -take}) for take in range(1, pile + 1))
            if pile > 0:
                yield changed(state, {len(piles) + i: -1})

    piles = several(3, 1, 5)
    return case([[len(piles)], piles], piles + [1] * len(piles), moves)


def one_or_all() -> Case:
    def moves(state: State, is_first: bool) -> Iterable[State]:
        return [changed(state, {i: -1}) for i in range(len(state))] + [tuple(pile - 1 for pile in state)]

    return on_a_list(several(4, 1, 5), moves)


def poj1067() -> Case:
    def moves(state: State, is_first: bool) -> Iterable[State]:
        for i in range(1, max(state) + 1):
            yield from (changed(state, change) for change in [{0: -i}, {1: -i}, {0: -i, 1: -i}])

    x = between(0, 14)
    piles = random.sample([x, x * 8 // 5 + between(0, 1)], 2)
    return case([piles], piles, moves)


def four_piles() -> Case:
    piles = [between(0, 6) for _ in range(4)]
    return case([piles[:2], piles[2:]], piles, lambda state, _: [changed(state, {i: -1, i + 1: -1}) for i in range(3)])


def own_takes() -> Case:
    n, p = between(1, 30), between(1, 9)
    return case([[n, p]], [n], lambda state, is_first: takes([2, p] if is_first else [1, 4, 6])(state, is_first))


def threshold() -> Case:
    n, k = between(1, 80), between(1, 50)
    return case(
        [[n, k]], [n], lambda state, _: [(state[0] - 1,), (state[0] - 3,)] + [(state[0] // 2,)] * (state[0] > k)
    )


def growing() -> Case:
    n = between(1, 90)
    return case([[n]], [1], lambda state, _: [(x,) for x in (state[0] + 1, 2 * state[0]) if x <= n])


def misere_takes(amounts: list[int]) -> Case:
    n = between(0, 80)
    return case([[n]], [n], takes(amounts), misere)


def transfer() -> Case:
    def moves(state: State, is_first: bool) -> Iterable[State]:
        yield changed(state, {0: -3, 1: -3})
        for i in range(1, max(state)):
            yield from [changed(state, {0: -2 * i, 1: i}), changed(state, {0: i, 1: -2 * i})]

    x = between(0, 14)
    piles = [x, x + between(0, 3)]
    return case([piles], piles, moves)


COUNT = 20
ALONE: dict[str, Callable[[], Case]] = {
    "abc297g": abc297g,
    "abc368f": lambda: on_a_list(several(4, 2, 24), TO_A_DIVISOR),
    "atcoder-dp-k": atcoder_dp_k,
    "boj9657": lambda: on_a_number(between(1, 90), takes([1, 3, 4])),
    "boj9661": lambda: on_a_number(between(1, 200), takes([1, 4, 16, 64])),
    "cf603c": cf603c,
    "lc1025": lambda: on_a_number(
        between(1, 90), lambda state, _: [(state[0] - d,) for d in proper_divisors(state[0])]
    ),
    "transfer": transfer,
}
COUNTED: dict[str, Callable[[], Case]] = {
    "cf1194d": cf1194d,
    "cf1382b": cf1382b,
    "cf1396b": cf1396b,
    "cf1672a": lambda: on_a_list(several(3, 1, 5), replacing(lambda pile: [[i, pile - i] for i in range(1, pile)])),
    "cf1738c": cf1738c,
    "cf1899a": cf1899a,
    "codechef-incgame": codechef_incgame,
    "cses1099": cses1099,
    "cses1730": lambda: on_a_list(several(4, 1, 4), NIM),
    "cses2208": cses2208,
    "four-piles": four_piles,
    "growing": growing,
    "hdu1846": hdu1846,
    "hdu1907": lambda: on_a_list(several(4, 1, 3), NIM, misere),
    "hr-tower": hr_tower,
    "hr-tower-again": hr_tower_again,
    "hr-zero-move": hr_zero_move,
    "one-or-all": one_or_all,
    "own-takes": own_takes,
}
TO_THE_END: dict[str, Callable[[], Case]] = {"poj1067": poj1067, "threshold": threshold}
TO_A_ZERO: dict[str, Callable[[], Case]] = {
    "hdu2516": hdu2516,
    "square-takes": lambda: on_a_number(between(1, 120), takes(i * i for i in range(1, 11))),
}


def file_for(problem: str) -> tuple[Lines, list[Case], Lines]:
    """The lines before the cases, the cases, and the lines after them."""
    if problem in ALONE:
        return [], [ALONE[problem]()], []
    if problem in TO_THE_END:
        return [], [TO_THE_END[problem]() for _ in range(COUNT)], []
    if problem in TO_A_ZERO:
        return [], [TO_A_ZERO[problem]() for _ in range(COUNT)], [[0]]
    if problem == "cf36d":
        k = between(1, 6)
        return [[COUNT, k]], [cf36d(k) for _ in range(COUNT)], []
    if problem == "misere-takes":
        amounts = several(4, 1, 12)
        return [[len(amounts)], amounts, [COUNT]], [misere_takes(amounts) for _ in range(COUNT)], []
    return [[COUNT]], [COUNTED[problem]() for _ in range(COUNT)], []


def main() -> None:
    random.seed(0)
    answered = 0
    while answered < int(sys.argv[2]):
        before, cases, after = file_for(sys.argv[1])
        lines = before + [line for one in cases for line in one.lines] + after
        text = "".join(" ".join(map(str, line)) + "\n" for line in lines)
        print(json.dumps({"input": text, "first_wins": [one.first_wins for one in cases]}))
        answered += len(cases)


if __name__ == "__main__":
    main()
