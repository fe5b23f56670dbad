use std::collections::HashMap;

use proptest::prelude::*;

use super::period::Repetition;
use std::time::Duration;

use super::rule::Rule;
use super::*;
use crate::base::player::Player;
use crate::base::testing::config;
use crate::kernel::Period;
use crate::kernel::expr::Expr;
use crate::kernel::game::Point;
use crate::notation::testing::game;
use crate::table::tests::{Naive, positions};

fn found(text: &str) -> Solved {
    solve(&text.parse().unwrap(), &Budget::new(Duration::MAX))
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn rule(text: &str, player: Player) -> Rule {
    found(text).solution().rules().unwrap()[player].clone()
}

fn formula(text: &str, player: Player) -> String {
    let solved = found(text);
    solved.solution().rules().unwrap()[player]
        .formula()
        .show_condition(solved.game().variables())
}

fn period(text: &str) -> Option<Period> {
    found(text)
        .period(&Budget::new(Duration::MAX))
        .map(|theorem| *theorem.statement())
}

#[test]
fn a_period_must_repeat_several_times() {
    assert_eq!(
        Repetition::of(b"xyabcabcabcabc"),
        Some(Repetition {
            start: 2,
            length: 3
        })
    );
    assert_eq!(Repetition::of(b"abcdeabcde"), None);
    assert_eq!(Repetition::of(b"abcdefgzzz"), None);
}

/// Up to 499 this game looks like "take one", through three doublings of the table.
#[test]
fn a_period_that_survives_doubling_is_not_believed() {
    assert_eq!(
        period("piles: n; both: n -= i for i in {1, 500}"),
        Some(Period {
            start: 0,
            length: 501
        })
    );
}

#[test]
fn a_long_period_is_the_least_and_starts_where_it_should() {
    let Period { start, length } =
        period("piles: n; both: n -= i for i in {53, 121, 174}").unwrap();
    let mut wins: Vec<bool> = Vec::new();
    for n in 0..start + 3 * length {
        wins.push(
            [53, 121, 174]
                .iter()
                .any(|&take| n >= take && !wins[n - take]),
        );
    }
    let repeats = |start: usize, length: usize| {
        wins[start..]
            .iter()
            .zip(&wins[start + length..])
            .all(|(a, b)| a == b)
    };
    assert!(length > 10_000 && repeats(start, length));
    assert!(
        (1..length).all(|shorter| !repeats(start, shorter))
            && (start == 0 || !repeats(start - 1, length))
    );
    assert_eq!(
        period("piles: n; both: n -= i for i in {2, 4, 7}"),
        Some(Period {
            start: 4,
            length: 3
        })
    );
}

/// The first tables see only the stretch below the gap.
#[test]
fn a_period_is_not_read_off_the_table() {
    let text = "piles: n; where: n <= 1000 or n >= 270000; both: n -= i for i in {100, 170}";
    assert_eq!(
        period(text),
        Some(Period {
            start: 270_000,
            length: 270
        })
    );
}

proptest! {
    #![proptest_config(config(50))]

    #[test]
    fn derived_rules_agree_with_the_naive_solver(text in prop_oneof![game(1, true), game(2, false)]) {
        let solved = found(&text);
        let mut naive = Naive(solved.game(), HashMap::new());
        for position in positions(solved.game(), &vec![45; solved.game().piles.len()]) {
            for player in Player::BOTH {
                let claimed = solved.solution().claim(player).holds(position.values(), &Budget::default());
                prop_assert_eq!(claimed.unwrap(), naive.wins(&position, player));
            }
        }
    }

    #[test]
    fn a_period_is_the_least_that_the_naive_solver_sees(text in game(1, true)) {
        let Some(Period { start, length }) = period(&text) else { return Ok(()) };
        let game: Game = text.parse().unwrap();
        let mut naive = Naive(&game, HashMap::new());
        let mut outcomes = vec![None; start + 3 * length + 20];
        for position in positions(&game, &[outcomes.len()]) {
            outcomes[position.values()[0].index().unwrap()] = Some(Player::BOTH.map(|player| naive.wins(&position, player)));
        }
        let repeats = |start: usize, length: usize| outcomes[start..].iter().zip(&outcomes[start + length..]).all(|(a, b)| a == b);
        prop_assert!(repeats(start, length) && (start == 0 || !repeats(start - 1, length)));
        prop_assert!((1..length).all(|shorter| !repeats(start, shorter)));
    }
}

#[test]
fn a_game_that_changes_at_a_threshold_gets_a_clause_for_each_side() {
    let rule = rule(
        "piles: x; both: x -= 1; both: x -= 2 if x > 5000",
        Player::Left,
    );
    assert!(
        rule.clauses.len() == 1 && rule.reach().is_none(),
        "{rule:?}"
    );
    assert_eq!(
        formula(
            "piles: n; where: n <= 1000; both: n += i for i in 1..10",
            Player::Left
        ),
        "n % 11 != 10"
    );
}

#[test]
fn bounded_piles_give_formulas() {
    let wythoff = "piles: x, y; where: y <= 3; both: any -= i for i in 1..; both: x -= i, y -= i for i in 1..";
    let losing = rule(wythoff, Player::Left);
    let lost = |x: usize, y: usize| {
        !losing
            .formula()
            .holds(Point::of(&[x, y]).values(), &Budget::default())
            .unwrap()
    };
    let all: Vec<_> = (0..99)
        .flat_map(|x| (0..4).map(move |y| (x, y)))
        .filter(|&(x, y)| lost(x, y))
        .collect();
    assert_eq!(all, [(0, 0), (1, 2), (2, 1), (5, 3)]);
    assert_eq!(
        formula(
            "piles: n; where: n <= 100; both: n += i for i in 1..10",
            Player::Left
        ),
        "n % 11 != 1"
    );
}

#[test]
fn a_linear_rule_gains_no_xor_and_keeps_its_exceptions_apart() {
    let rule = rule(
        "piles: x, y; play: misere; both: any -= i for i in 1..",
        Player::Left,
    );
    assert_eq!(rule.body().show(&["x".into(), "y".into()]), "x != y");
    assert_eq!(
        rule.exceptions,
        [vec![vec![0, 1], vec![1, 0]], vec![vec![0, 0], vec![1, 1]]]
    );
}

/// Listed one by one, its exceptions take 600 characters.
#[test]
fn a_long_start_is_put_into_a_few_clauses() {
    let text =
        "piles: x, y; left: x -= 4; left: x -= 3, y -= 1; right: x -= 1, y -= 2; right: x -= 4";
    let rule = rule(text, Player::Left);
    assert!(rule.exceptions.concat().len() < 12, "{rule:?}");
    assert!(formula(text, Player::Left).replace(' ', "").len() < 450);
    let game: Game = text.parse().unwrap();
    let mut naive = Naive(&game, HashMap::new());
    let formula = rule.formula();
    for position in positions(&game, &[120, 40]) {
        let claimed = formula.holds(position.values(), &Budget::default());
        assert_eq!(claimed.unwrap(), naive.wins(&position, Player::Left));
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn exceptions_are_just_the_positions_listed(
        piles in 1..4_usize,
        cells in proptest::collection::btree_set(0..343_usize, 0..60),
    ) {
        let position = |cell: usize| Vec::from_iter((0..piles as u32).map(|pile| cell / 7_usize.pow(pile) % 7));
        let mut listed: Vec<Vec<usize>> = cells.into_iter().map(position).collect();
        listed.sort();
        listed.dedup();
        let rule = Rule { exceptions: [Vec::new(), listed.clone()], ..Expr::FALSE.into() };
        let formula = rule.formula();
        for piles in (0..343).map(position) {
            let holds = formula.holds(Point::of(&piles).values(), &Budget::default());
            prop_assert_eq!(holds.unwrap(), listed.contains(&piles));
        }
    }
}

#[test]
fn a_last_clause_that_decides_nothing_is_dropped() {
    let game = Game::bundled("oneortwo").unwrap();
    let joined = |texts: [&str; 3]| {
        let [when, wins, otherwise] = texts.map(|text| game.expression("rule", text).unwrap());
        let rule = Rule::new(vec![rule::Clause { when, wins }], otherwise);
        rule.formula().show_condition(game.variables())
    };
    let line = "x == y + 3 and y % 4 == 0";
    assert_eq!(joined(["x >= y + 4", "0", line]), line);
    assert_eq!(joined(["x >= y + 3", line, "0"]), line);
    assert_ne!(joined(["x >= y + 3", "0", line]), line);
    assert_ne!(joined(["x >= y + 4", line, "0"]), line);
}

#[test]
fn three_piles_get_formulas_with_steep_boundaries() {
    let text = "piles: x, y, z; left: x -= 1, y -= 1; left: x -= 1, y -= 1, z -= 1; right: x -= 1; right: z -= 1";
    assert_eq!(
        formula(text, Player::Right),
        "z != 0 or x % 2 == 1 or x > 2*y"
    );
}
