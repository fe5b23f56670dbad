//! The machine against the tree walker, interpreted and compiled.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;

use super::builder::ANY;
use super::testing::both_ways;
use super::*;
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::testing::config;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, State};
use crate::notation::{bundled, python_tests, testing};
use crate::play::{ListGame, Play, Position};

/// The value of `expr` in each state, unless that is a fault. With `are_constant`, the code knows their rough sizes.
fn by_machine(expr: &Expr, state: &State, are_constant: bool) -> Option<Int> {
    let mut builder = Builder::new();
    let variables: Vec<Number> = (state.values.iter())
        .map(|value| match are_constant {
            true => builder.constant(value.small().unwrap()),
            false => builder.input(value.small().unwrap(), ANY),
        })
        .collect();
    let mut scene = Scene::of(&variables);
    scene.lists = state
        .lists
        .iter()
        .map(|list| builder.constants(list))
        .collect();
    let (value, truth) = (builder.kept(ANY), builder.kept([0, 1]));
    let number = scene.number(&mut builder, expr);
    builder.set(value, number);
    builder.block(|builder, end| {
        scene.branch(builder, expr, false, end);
        builder.set_to(truth, 1);
    });
    let mut routine = builder.finish();
    let ending = routine.run(&Budget::of_steps(1 << 24)).ok()?;
    let value = (ending == Ending::Done).then(|| routine.get(value))?;
    assert!((number.low..=number.high).contains(&value));
    assert_eq!(routine.get(truth), i64::from(value != 0));
    Some(value.into())
}

/// Whether the machine had a value, which is then the walker's.
fn check(expr: &Expr, state: &State) -> bool {
    let expected = state.eval(expr, &Budget::of_steps(1 << 24)).ok();
    let found = by_machine(expr, state, true);
    both_ways(|| {
        assert_eq!(
            by_machine(expr, state, false).or(found.clone()),
            found,
            "{expr:?}"
        )
    });
    assert!(
        found.is_none() || found == expected,
        "{expr:?} at {state:?}: {found:?}"
    );
    found.is_some()
}

#[test]
fn random_typed_expressions_have_the_walkers_values_and_lose_no_error() {
    let (mut rng, mut values, mut missed) = (Rng::with_seed(3), 0, 0);
    for expr in python_tests::random_expressions(500) {
        for _ in 0..3 {
            let list: Vec<Int> = (0..rng.usize(..=4))
                .map(|_| rng.i64(-2..=4).into())
                .collect();
            let state = State {
                values: vec![
                    rng.i64(0..=4).into(),
                    rng.i64(0..=4).into(),
                    list.len().into(),
                ],
                lists: vec![list.into()],
            };
            match check(&expr, &state) {
                true => values += 1,
                false => missed += usize::from(state.eval(&expr, &Budget::default()).is_ok()),
            }
        }
    }
    assert!(values > 1000 && missed < values / 20, "{values}, {missed}");
}

#[test]
fn each_operator_is_right_or_a_fault_at_the_edges_of_a_word() {
    use Op::*;
    let edges = [
        i64::MIN,
        i64::MIN + 1,
        -(1 << 31),
        -5,
        -1,
        0,
        1,
        2,
        3,
        16,
        17,
        62,
        63,
        64,
        1 << 31,
        1 << 32,
        1 << 62,
        i64::MAX,
    ];
    for op in [
        Add, Sub, Mul, Div, Mod, Pow, BitAnd, BitOr, BitXor, Shl, Shr, Min, Max, Eq, Le, Gt,
    ] {
        for (a, b) in edges.iter().flat_map(|a| edges.map(|b| (*a, b))) {
            let state = State {
                values: vec![a.into(), b.into()],
                lists: Vec::new(),
            };
            let is_small = (0..=3).contains(&a) && (1..=17).contains(&b);
            assert!(check(&Expr::Var(0).op(op, Expr::Var(1)), &state) || !is_small);
            let found = by_machine(&Expr::Var(0).with(op, b), &state, false);
            assert!(found.is_none() || found == op.apply(&a.into(), &b.into()).ok());
        }
    }
}

/// Plays on from `start`, and holds the machine to the walker at each position. Returns at how many it had no fault.
fn check_play(game: &Game, case: &State, start: &Position, rng: &mut Rng) -> usize {
    let (general, budget) = (game.in_general_form(), Budget::default());
    let rules = general.list.as_ref().unwrap();
    let play = ListGame {
        is_unordered: general.ignores_order(rules),
        ..ListGame::new(&general, rules, case)
    };
    let mut movers = Player::BOTH.map(|mover| Mover::new(play.setting(), mover));
    let (mut position, mut mover, mut count) = (start.clone(), Player::Left, 0);
    for _ in 0..12 {
        position = play.canonical(position);
        let mut expected: BTreeSet<Position> = BTreeSet::new();
        let walked = play.each_move(&position, mover, &budget.at_most(1 << 20), &mut |target| {
            expected.insert(target);
            ControlFlow::Continue(())
        });
        let words = general
            .words_of(&position)
            .into_iter()
            .map(|word| word.small());
        let Some(words) = words.collect::<Option<Vec<i64>>>() else {
            break;
        };
        if walked.as_ref().is_err_and(|error| error.is_undecided()) {
            break;
        }
        let mut found: BTreeSet<Position> = BTreeSet::new();
        let listed = movers[mover as usize].each_move(&words, &budget, |target| {
            let words: Vec<Int> = target.iter().map(|&word| word.into()).collect();
            found.insert(general.position_from(&words));
            ControlFlow::Continue(())
        });
        if let Some(listed) = listed.unwrap() {
            assert!(walked.is_ok(), "{position} loses {walked:?}");
            assert_eq!(found, expected, "{position}");
            let stuck = || Listed::Stuck(play.last_fate(&position, mover, &budget).unwrap());
            assert_eq!(
                listed,
                if found.is_empty() {
                    stuck()
                } else {
                    Listed::All
                }
            );
            count += 1;
        }
        position = rng.choice(expected).unwrap_or_else(|| start.clone());
        mover = mover.opponent();
    }
    count
}

/// The same from a random case of small numbers, whatever its limits.
fn check_game(game: &Game, most: i64, rng: &mut Rng) -> usize {
    let (mut case, length) = (game.problem.blank_case(), rng.usize(1..=5));
    case.values.fill_with(|| rng.i64(1..=most).into());
    for (list, declared) in case.lists.iter_mut().zip(&game.problem.lists) {
        *list = (0..length)
            .map(|_| rng.i64(0..=most.min(6)).into())
            .collect();
        case.values[declared.length] = length.into();
    }
    let Ok(start) = game.start_of(&case, &Budget::default()) else {
        return 0;
    };
    let mut count = 0;
    both_ways(|| count += check_play(game, &case, &start, rng));
    count
}

#[test]
fn each_bundled_game_has_the_walkers_moves() {
    let mut rng = Rng::with_seed(1);
    for bundled in bundled::GAMES {
        let game: Game = bundled.text.parse().unwrap();
        let checked = [4, 9, 90, 5].map(|most| check_game(&game, most, &mut rng));
        assert!(checked.iter().sum::<usize>() >= 24, "{}", bundled.name);
    }
}

const LIST_MOVES: &[&str] = &[
    "any -= 1..",
    "any -= i for i in 1..any if any % i == 0 and i != p",
    "any = [i, any - i] for i in 0..any if i != 2",
    "any = q for q in partitions(any) if len(q) == 2",
    "any = [any // 2] * p if any > 1",
    "any = []",
    "any = v for v in 0..any - 1 if v not in a",
    "any -= 6 // p, p -= 1",
    "some -= 1..",
    "some -= k, p = k for k in 1..2 if some != p",
    "some //= 2 if some > 0",
    "every -= 1..",
    "every -= p",
    "a[i] -= 1, a[j] += 1 for i in 0..len(a) - 1, j in 0..len(a) - 1",
    "a[i] -= k, a[i + 1] -= k for i in 0..len(a) - 2, k in 1..",
    "a[p] -= 1",
    "a = a[1:] if a[0] != p",
    "a = [x - 1 for x in a[::-1]]",
    "a = sorted(a[:i] + [a[i] + a[-1]] + a[i + 1:-1]) for i in 0..len(a) - 2",
    "a = c for c in combinations(a, 2) if len(a) > 2",
    "p -= x for x in a",
    "p += 1..40 if p < 9",
];

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn numbers_have_the_walkers_values(expr in testing::expression(3, 4), values in [-20..=20_i64, 0..=20, 0..=1 << 62]) {
        check(&expr, &State { values: values.map(Int::from).into(), lists: Vec::new() });
    }

    #[test]
    fn single_piles_have_the_walkers_moves(text in (1..=4_usize).prop_flat_map(|piles| testing::game(piles, true)), seed: u64) {
        prop_assert!(check_game(&text.parse().unwrap(), 300, &mut Rng::with_seed(seed)) > 0);
    }

    #[test]
    fn lists_have_the_walkers_moves_and_lose_no_error(
        moves in [select(LIST_MOVES), select(LIST_MOVES)],
        rest in select(&[
            "",
            "play: misere",
            "where: sum(a) % 4 != 1",
            "where: 12 % (p + len(a) - 4) < 9",
            "signed: p; where: p > -3",
            "end: last mover wins if 0 in a; end: left wins if p == 2",
            "players: A, B, C; play: draw; end: draw if len(a) == 1",
            "play: left wins if max(a) > p",
        ][..]),
        seed: u64,
    ) {
        let text = format!("piles: a[n], p; both: {}; left: {}; {rest}", moves[0], moves[1]);
        check_game(&text.parse().unwrap(), 6, &mut Rng::with_seed(seed));
    }

    #[test]
    fn several_lists_and_fields_have_the_walkers_moves(
        text in select(&[
            "piles: (x, c)[n]; where: c <= x + 3; both: any.x -= r, any.c = r for r in 1..any.c",
            "piles: (x, c)[n]; both: any = [(i, any.c), (any.x - i, any.c - 1)] for i in 1..any.x",
            "piles: a[n], q, b[m]; left: any -= v, q += 1 for v in b; right: b = b[1:] + [q], a = a[:-1] if len(a) > 0",
            "piles: a[n], b[m]; both: a[i] -= 1, b[j] -= 1, b[0] += 1 for i in 0..n - 1, j in 0..m - 1",
        ][..]),
        seed: u64,
    ) {
        prop_assert!(check_game(&text.parse().unwrap(), 5, &mut Rng::with_seed(seed)) > 0);
    }
}

#[test]
fn an_endless_loop_ends_with_its_budget() {
    both_ways(|| {
        let mut builder = Builder::new();
        builder.repeat(|_, _| {});
        let budget = Budget::of_steps(100_000);
        assert!(
            builder
                .finish()
                .run(&budget)
                .is_err_and(|error| error.is_undecided())
        );
        assert!(budget.spent() < 120_000);
    });
}

#[test]
fn a_place_outside_its_bank_is_a_fault() {
    both_ways(|| {
        for bank in [
            Bank::Heap,
            Bank::Stack,
            Bank::Cells,
            Bank::Values,
            Bank::Marks,
        ] {
            for (place, stores) in [
                (-1, false),
                (-1, true),
                (3, false),
                (3, true),
                (1 << 61, true),
            ] {
                let mut builder = Builder::new();
                let place = builder.input(place, ANY);
                match stores {
                    true => builder.store(bank, place, place),
                    false => _ = builder.load(bank, place),
                }
                let mut routine = builder.finish();
                (routine.memory.cells, routine.memory.values) = (vec![0; 3], vec![0; 3]);
                assert_eq!(
                    routine.run(&Budget::default()).unwrap() == Ending::Fault,
                    stores || bank != Bank::Cells
                );
            }
        }
    });
}

#[test]
fn a_small_number_is_divided_exactly_by_a_constants_reciprocal() {
    let (mut rng, top) = (Rng::with_seed(2), 1_i64 << 30);
    for round in 0..3000 {
        let divisor =
            (1 << (2 + round % 30)) + [-1, 0, 1, rng.i64(0..1 << (1 + round % 30))][round / 30 % 4];
        let multiple = top / divisor * divisor;
        for number in [
            top,
            multiple,
            (multiple - 1).max(0),
            divisor.min(top) - 1,
            rng.i64(0..top),
        ] {
            let mut builder = Builder::new();
            let (a, b, quotient) = (
                builder.input(number, [0, top]),
                builder.constant(divisor),
                builder.kept(ANY),
            );
            let value = builder.apply(a, Op::Div, b);
            builder.set(quotient, value);
            let mut routine = builder.finish();
            routine.run(&Budget::default()).unwrap();
            assert_eq!(
                routine.get(quotient),
                number / divisor,
                "{number} // {divisor}"
            );
        }
    }
}
