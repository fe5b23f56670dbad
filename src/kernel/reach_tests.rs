//! Invariants and weights by the room that is left: mostly false ones, and random games against a brute force.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::expr::Expr;
use super::game::Game;
use super::{Prover, Solution};
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::testing::config;
use crate::find;

/// The piles x and y, and the parameter n.
type Place = [i64; 3];
type Targets = fn(Place) -> Vec<[i64; 2]>;
type Test = fn(Place) -> bool;

/// Each move as a game file has it, and what it leaves.
const MOVES: [(&str, Targets); 12] = [
    ("x = i for i in x + 1..n", |[x, y, n]| {
        (x + 1..=n).map(|i| [i, y]).collect()
    }),
    ("x += i for i in 1..min(2, n - x)", |[x, y, n]| {
        (x + 1..=n.min(x + 2)).map(|i| [i, y]).collect()
    }),
    ("x += 2 if x < n", |[x, y, n]| {
        Vec::from_iter((x < n).then_some([x + 2, y]))
    }),
    ("x += 1 if x != n", |[x, y, n]| {
        Vec::from_iter((x != n).then_some([x + 1, y]))
    }),
    ("x *= 2 if x < 5", |[x, y, _]| {
        Vec::from_iter((x < 5).then_some([2 * x, y]))
    }),
    ("y = j for j in y + 1..4", |[x, y, _]| {
        (y + 1..=4).map(|j| [x, j]).collect()
    }),
    ("y += 1 if y < x", |[x, y, _]| {
        Vec::from_iter((y < x).then_some([x, y + 1]))
    }),
    ("y -= 1", |[x, y, _]| vec![[x, y - 1]]),
    ("y = j for j in n..y - 1", |[x, y, n]| {
        (n..y).map(|j| [x, j]).collect()
    }),
    ("x += 1, y -= 2", |[x, y, _]| vec![[x + 1, y - 2]]),
    ("x = i, y = x - i for i in 1..x - 1", |[x, ..]| {
        (1..x).map(|i| [i, x - i]).collect()
    }),
    ("x = i, y = y - i for i in 1..y - 1", |[_, y, _]| {
        (1..y).map(|i| [i, y - i]).collect()
    }),
];

const CONDITIONS: [(&str, Test); 9] = [
    ("x >= 0", |_| true),
    ("x >= 1", |[x, ..]| x >= 1),
    ("y >= 1", |[_, y, _]| y >= 1),
    ("y >= 2", |[_, y, _]| y >= 2),
    ("x <= n", |[x, _, n]| x <= n),
    ("x < n", |[x, _, n]| x < n),
    ("y >= n", |[_, y, n]| y >= n),
    ("y <= x", |[x, y, _]| y <= x),
    ("x <= 5", |[x, ..]| x <= 5),
];

#[derive(Clone, Debug)]
struct Board {
    moves: [Vec<usize>; 2],
    limits: Vec<usize>,
    is_misere: bool,
}

impl Board {
    fn game(&self) -> Game {
        let mut text = format!(
            "piles: x, y; input: x y n; limits: {}",
            joined(&self.limits)
        );
        for (side, moves) in ["left", "right"].iter().zip(&self.moves) {
            // The first never applies, and makes n a parameter of every game.
            text += &format!("; {side}: y -= 1 if y < 0 and n > 0");
            moves
                .iter()
                .for_each(|&one| text += &format!("; {side}: {}", MOVES[one].0));
        }
        let play = if self.is_misere { "misere" } else { "normal" };
        format!("{text}; play: {play}").parse().unwrap()
    }

    fn targets(&self, place: Place, mover: Player) -> Vec<Place> {
        let targets = self.moves[mover]
            .iter()
            .flat_map(|&one| MOVES[one].1(place));
        targets
            .filter(|&[x, y]| x >= 0 && y >= 0)
            .map(|[x, y]| [x, y, place[2]])
            .collect()
    }

    fn wins(
        &self,
        place: Place,
        mover: Player,
        depth: usize,
        known: &mut HashMap<(Place, usize), bool>,
    ) -> bool {
        assert!(depth < 300, "play does not end");
        if let Some(&wins) = known.get(&(place, mover as usize)) {
            return wins;
        }
        let targets = self.targets(place, mover);
        let mut wins = targets.is_empty() && self.is_misere;
        for target in targets {
            wins |= !self.wins(target, mover.opponent(), depth + 1, known);
        }
        known.insert((place, mover as usize), wins);
        wins
    }
}

fn joined(conditions: &[usize]) -> String {
    let texts: Vec<&str> = conditions.iter().map(|&own| CONDITIONS[own].0).collect();
    texts.join(" and ")
}

fn meets(conditions: &[usize], place: Place) -> bool {
    conditions.iter().all(|&own| CONDITIONS[own].1(place))
}

fn conditions() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..CONDITIONS.len(), 1..4)
}

fn boards() -> impl Strategy<Value = Board> {
    let side = || prop::collection::vec(0..MOVES.len(), 1..3);
    let sides = (side(), prop::option::weighted(0.2, side()));
    (sides, conditions(), prop::bool::weighted(0.3)).prop_map(
        |((left, right), limits, is_misere)| Board {
            moves: [left.clone(), right.unwrap_or(left)],
            limits,
            is_misere,
        },
    )
}

fn places() -> impl Iterator<Item = Place> {
    (0..8 * 8 * 8).map(|code| [code % 8, code / 8 % 8, code / 64])
}

fn budget() -> Budget {
    Budget::of_steps(30_000_000)
}

fn value(expr: &Expr, place: Place) -> Int {
    expr.eval(&place.map(Int::from), &budget()).unwrap()
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn no_move_breaks_an_accepted_invariant_or_fails_to_lower_the_weight(board in boards(), invariant in conditions()) {
        let game = board.game();
        let assumes = game.expression("claim", &joined(&invariant)).unwrap();
        if let Ok(prover) = Prover::assuming(&game, assumes, &budget()) {
            let (weight, floor) = (prover.ending().weight(), &prover.ending().floor);
            for place in places().filter(|&place| meets(&invariant, place)) {
                prop_assert!(value(&weight, place) >= *floor);
                for target in Player::BOTH.into_iter().flat_map(|mover| board.targets(place, mover)) {
                    prop_assert!(meets(&invariant, target), "{place:?} -> {target:?}");
                    prop_assert!(value(&weight, target) < value(&weight, place), "{place:?} -> {target:?}");
                }
            }
        }
    }

    #[test]
    fn every_case_starts_within_the_invariant(board in boards(), with_upper_ends: bool) {
        let invariant = board.game().invariant(with_upper_ends);
        for place in places().filter(|&place| meets(&board.limits, place)) {
            prop_assert!(!value(&invariant, place).is_zero(), "{place:?}");
        }
    }
}

proptest! {
    #![proptest_config(config(25))]

    #[test]
    fn a_proved_rule_is_right_where_it_says_and_no_longer_proved_once_it_is_damaged(
        board in boards(),
        damage in select(Vec::from_iter(places())),
    ) {
        let Ok(solved) = find::solve_for_answers(&board.game(), &Budget::of_steps(8_000_000)) else {
            return Ok(());
        };
        let is_covered = |place: Place| !value(solved.theorem.assumes(), place).is_zero();
        let mut known = HashMap::new();
        for place in places().filter(|&place| is_covered(place)) {
            for mover in Player::BOTH {
                let claimed = solved.solution().claim(mover).holds(&place.map(Int::from), &budget());
                prop_assert_eq!(claimed.unwrap(), board.wins(place, mover, 0, &mut known), "{:?}", place);
            }
        }
        if let Some([left, right]) = solved.solution().rules() {
            let flipped = Expr::equal_to(&damage.map(Int::from)).choose(!left.formula(), left.formula());
            let damaged = Solution::of_rules([flipped.into(), right.clone()]);
            let is_proved = matches!(solved.prover.prove(damaged, &budget()), Ok(Ok(_)));
            prop_assert!(!is_proved || !is_covered(damage));
        }
    }
}

#[test]
fn games_that_can_go_on_for_ever_from_a_case_get_no_prover() {
    for text in [
        "piles: x; both: x = i for i in x..9",
        "piles: x; both: x = i for i in x + 1..9; both: x = 0 if x == 9",
        "piles: x; limits: 1 <= x <= 1001; both: x += 1 if x != 1000",
        "piles: x; limits: 1 <= x <= 1000; both: x += 2 if x != 1000",
        "piles: x; limits: 0 <= x <= 9; both: x *= 2 if x < 100",
        "piles: x; limits: 1 <= x; both: x *= 2 if x < 100; both: x = 0 if x == 10**12",
        "piles: x, y; limits: x <= y; both: x += 1 if x < y; both: y += 1 if y == x",
        "piles: x; input: x n; limits: 1 <= x <= n + 1; both: x += 1 if x != n",
    ] {
        assert!(
            Prover::new(&text.parse().unwrap(), &budget()).is_err(),
            "{text}"
        );
    }
}

#[test]
fn a_weight_with_a_room_finds_the_first_mistake_also_beyond_the_edge() {
    let game: Game = "piles: x; both: x += i for i in 1..min(2, 10 - x)"
        .parse()
        .unwrap();
    let prover = Prover::new(&game, &budget()).unwrap();
    assert_eq!(
        prover.ending().weight().show(game.variables()),
        "max(10 - x, 0)"
    );
    let wrong_at = |claim: &str| {
        let claim = game.expression("claim", claim).unwrap();
        let settled = prover.prove_claim(Player::Left, &claim, &budget()).unwrap();
        settled
            .err()
            .map(|refuted| refuted.values[0].small().unwrap())
    };
    assert_eq!(wrong_at("x < 10 and x % 3 != 1"), None);
    assert_eq!(wrong_at("x % 3 != 1"), Some(11));
    assert_eq!(wrong_at("x < 10 and x % 3 != 1 and x != 5"), Some(5));
}

#[test]
fn a_case_starts_within_the_invariant_however_its_pile_is_worked_out() {
    type Start = fn(i64, i64) -> i64;
    let starts: [(&str, Start); 7] = [
        ("m + 1", |m, _| m + 1),
        ("m // 2", |m, _| m / 2),
        ("m % 3 + n", |m, n| m % 3 + n),
        ("min(m, n)", |m, n| m.min(n)),
        ("abs(n - m)", |m, n| (n - m).abs()),
        ("m * n", |m, n| m * n),
        ("m ^ 1", |m, _| m ^ 1),
    ];
    let limits: [(&str, Test); 4] = [
        ("1 <= m <= n <= 7", |[_, m, n]| 1 <= m && m <= n),
        ("m >= 2 or n >= 2", |[_, m, n]| m >= 2 || n >= 2),
        ("m * n >= 2", |[_, m, n]| m * n >= 2),
        ("x != n and m <= 7", |[x, _, n]| x != n),
    ];
    let mut narrowed = 0;
    for ((start, pile), (limit, is_a_case)) in starts
        .iter()
        .flat_map(|own| limits.map(|limit| (own, limit)))
    {
        for (moves, with_upper_ends) in [("x += 1 if x < n", true), ("x -= 1 if x > n", false)] {
            let text =
                format!("piles: x; input: m n; limits: {limit}; start: x = {start}; both: {moves}");
            let invariant = text.parse::<Game>().unwrap().invariant(with_upper_ends);
            narrowed += usize::from(invariant != Expr::TRUE);
            for [m, n] in (0..64).map(|code| [code % 8, code / 8]) {
                let x = pile(m, n);
                let is_within = !value(&invariant, [x, n, m]).is_zero();
                assert!(is_within || !is_a_case([x, m, n]), "{text}: {m} {n}");
            }
        }
    }
    assert!(narrowed >= 15, "only {narrowed} have an invariant");
}
