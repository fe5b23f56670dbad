//! Descents against the definition.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::player::{Fate, Player};
use crate::base::testing::config;
use crate::kernel::game::{Game, Point, Sum};
use crate::machine::testing::both_ways;
use crate::play::{ListGame, Play, Position};
use crate::table::{GrundyTable, Search};

/// The winner by the tree walker, which follows every move.
fn walked(
    play: &ListGame<'_>,
    turn: (Position, Player),
    memo: &mut HashMap<(Position, Player), bool>,
) -> bool {
    if let Some(&wins) = memo.get(&turn) {
        return wins;
    }
    let (mut targets, budget) = (Vec::new(), Budget::default());
    let mut add = |target| {
        targets.push(target);
        std::ops::ControlFlow::Continue(())
    };
    play.each_move(&turn.0, turn.1, &budget, &mut add).unwrap();
    let mut wins =
        targets.is_empty() && play.last_fate(&turn.0, turn.1, &budget).unwrap() == Fate::Wins;
    for target in targets {
        wins |= !walked(play, (target, turn.1.opponent()), memo);
    }
    memo.insert(turn, wins);
    wins
}

/// The value by the tree walker.
fn value(sum: &Sum, pile: &Point, memo: &mut HashMap<Point, u32>) -> u32 {
    if let Some(&value) = memo.get(pile) {
        return value;
    }
    let mut options = Vec::new();
    for family in sum.families() {
        let _ = sum.each_option(family, pile, &Budget::default(), &mut |parts| {
            let odd = parts.iter().filter(|part| part.1.bit(0));
            options.push(odd.fold(0, |xor, part| xor ^ value(sum, &part.0, memo)));
            Ok(std::ops::ControlFlow::Continue(()))
        });
    }
    let mex = (0..).find(|own| !options.contains(own)).unwrap();
    memo.insert(pile.clone(), mex);
    mex
}

fn solve(descent: &mut Descent, cell: &[i64]) -> Option<u32> {
    descent
        .solve(cell, &mut 0, &Budget::default())
        .unwrap()
        .ok()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn outcomes_are_the_walkers(
        moves in [0; 3].map(|_| select(&[
            "x -= 3, y += 1",
            "x += 1, y -= 2 if y > 1 and (x + y) % 5 != 0",
            "x -= i, v += i for i in 1..k",
            "x -= 1, v -= y % 4",
            "y //= 2 if y > 0",
            "y -= d for d in 1..y if y % d == 0",
        ][..])),
        side in select(&["both", "left"][..]),
        rest in select(&["", "play: misere", "play: left wins if v > 0", "end: right wins if abs(v) == k", "where: v != 3"][..]),
        roots in [0; 4].map(|_| [0..14_i64, 0..9, -2..3]),
    ) {
        let text = format!(
            "piles: x, y, v; signed: v; input: x y v k; both: x -= k; both: {}; both: {}; {side}: {}; {rest}",
            moves[0], moves[1], moves[2]
        );
        let game: Game = text.parse().unwrap();
        let mut case = game.problem.blank_case();
        case.values[3] = 5.into();
        let (play, mut memo) = (ListGame::new(&game, game.list.as_ref().unwrap(), &case), HashMap::new());
        both_ways(|| {
            let mut descent = Descent::of_outcomes(play.setting(), game.is_impartial());
            for (root, mover) in roots.iter().zip(Player::BOTH.repeat(2)) {
                let wins = walked(&play, (Position::flat(root.map(Into::into).into()), mover), &mut memo);
                let cell = [&[if game.is_impartial() { 0 } else { mover as i64 }], &root[..]].concat();
                assert_eq!(solve(&mut descent, &cell), Some(if wins { WON } else { LOST }), "{text}");
            }
        });
    }

    #[test]
    fn one_descent_serves_all_values_of_the_parameters(
        moves in [0; 2].map(|_| select(&[
            "x -= i, y += 1 for i in 2..k",
            "x //= k if x > 0 and k > 1",
            "y -= k % 3 + 1 if x % (abs(m) + 1) == 0",
            "x -= 1 if y > m",
        ][..])),
        side in select(&["both", "left"][..]),
        rest in select(&["", "play: misere", "end: right wins if x + y == k", "where: x != k + 20"][..]),
        cases in proptest::collection::vec(([0..14_i64, 0..9], [1..5_i64, -2..1], 0..2_usize), 40),
    ) {
        let text = format!(
            "piles: x, y; input: x y k m; limits: 1 <= k <= 9, -9 <= m; both: x -= k; both: {}; {side}: {}; {rest}",
            moves[0], moves[1]
        );
        let game: Game = text.parse().unwrap();
        let (general, mut case) = (game.in_general_form(), game.problem.blank_case());
        both_ways(|| {
            let (mut descent, mut answered) = (CaseDescent::default(), 0);
            for &(piles, parameters, mover) in &cases {
                case.values = piles.into_iter().chain(parameters).map(Into::into).collect();
                let (mover, start) = (Player::BOTH[mover], Position::flat(piles.map(Into::into).into()));
                if descent.takes(&game, &case) {
                    let wins = descent.wins(&game, &case, mover, &Budget::default()).unwrap().unwrap();
                    let play = ListGame::new(&general, general.list.as_ref().unwrap(), &case);
                    assert_eq!(wins, walked(&play, (start, mover), &mut HashMap::new()), "{text} {case:?}");
                    answered += 1;
                }
            }
            assert!(answered > 20, "{text}");
        });
    }

    #[test]
    fn one_descent_serves_a_sum_with_any_parameters(
        moves in [0; 2].map(|_| select(&[
            "any -= s",
            "any = [i, any - k - i] for i in 0..any - k",
            "any = [any // (k + 1)] * len(s) if any > 0",
            "any -= v + k for v in s if v not in [1, k]",
        ][..])),
        legal in select(&["", "where: all(x != k + 8 for x in a)"][..]),
        cases in proptest::collection::vec((1..4_i64, proptest::collection::vec(1..5_i64, 0..3), proptest::collection::vec(0..7_i64, 0..3)), 30),
    ) {
        let text = format!(
            "piles: a[n]; input: k m n, s[m], a[n]; limits: 1 <= k, 1 <= s; both: any -= s; both: any -= k; both: {}; both: {}; {legal}",
            moves[0], moves[1]
        );
        let game: Game = text.parse().unwrap();
        let [piles, takes] = [game.lists()[0].id, game.list_parameter().unwrap()];
        both_ways(|| {
            let (mut descent, mut case, mut answered) = (CaseDescent::default(), game.problem.blank_case(), 0);
            for (k, s, a) in &cases {
                case.values[1] = (*k).into();
                for (list, members) in [(takes, s), (piles, a)] {
                    case.values[game.problem.lists[list].length] = members.len().into();
                    case.lists[list] = members.iter().map(|&member| member.into()).collect();
                }
                if descent.takes(&game, &case) {
                    let (sum, mut memo) = (Sum::of(&game.played_in(&case, &Budget::default()).unwrap()).unwrap(), HashMap::new());
                    let xor = a.iter().fold(0, |xor, &pile| xor ^ value(&sum, &Point::of(&[pile as usize]), &mut memo));
                    let wins = descent.wins(&game, &case, Player::Left, &Budget::default()).unwrap();
                    assert_eq!(wins, Some(xor != 0), "{text} {case:?}");
                    answered += 1;
                }
            }
            assert!(answered > 10, "{text}");
        });
    }

    #[test]
    fn values_are_the_walkers(
        moves in [0; 2].map(|_| select(&[
            "any.x -= r, any.c = r for r in 1..any.c",
            "any = [(i, any.c), (any.x - i, any.c + 1)] for i in 1..any.x - 1",
            "any = [(any.x // 2, 3)] * any.c if any.x > 0",
            "any.x -= 2, any.c += 3",
        ][..])),
        roots in [0; 3].map(|_| [0..14_usize, 0..6]),
    ) {
        let text = format!("piles: (x, c)[n]; both: {}; both: {}", moves[0], moves[1]);
        let (sum, mut memo) = (Sum::of(&text.parse().unwrap()).unwrap(), HashMap::new());
        both_ways(|| {
            let (mut descent, mut table) = (Descent::of_values(&sum), GrundyTable::new(&sum));
            table.limits = vec![None, (roots[0][0] % 2 == 0).then_some(4)];
            for root in roots {
                let expected = value(&sum, &Point::of(&root), &mut memo);
                assert_eq!(table.value(&Point::of(&root), &Budget::default()).unwrap(), expected, "{text}");
                assert_eq!(solve(&mut descent, &root.map(|own| own as i64)), Some(expected + 1), "{text}");
            }
        });
    }
}

#[test]
fn a_cycle_or_an_error_far_down_is_left_to_the_search_by_keys() {
    for (trouble, message) in [
        ("n += 1 if n == 7", "play can repeat"),
        ("n -= 1 + 0 // (n - 7)", "division by zero"),
    ] {
        let game: Game = format!("piles: n; both: n -= 1 if n != 7; both: {trouble}")
            .parse()
            .unwrap();
        assert_eq!(
            solve(&mut Descent::of_outcomes(game.setting(), true), &[0, 9000]),
            None
        );
        let error =
            Search::new(true).wins(&game, &Point::of(&[9000]), Player::Left, &Budget::default());
        assert!(error.unwrap_err().to_string().contains(message));
    }
}
