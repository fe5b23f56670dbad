use fastrand::Rng;

use super::atoms;
use super::operators::{Action, OPERATORS};
use super::rows::ROWS;
use super::spell::Speller;
use super::terms::{Make, TermId, Terms};
use super::{Examples, Guesser, Sought};
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::kernel::game::{Field, Game, State};
use crate::play::cases::SmallCases;

const PILES: &str = "piles: x, y; both: x -= 1";
const THREE: &str = "piles: x, y, z; both: any -= 1";
const LIST: &str = "piles: a[n]; input: n k, a[n]; both: any -= 1..k";

fn drawn(game: &Game, rng: &mut Rng) -> State {
    let side = [4, 12, 60][rng.usize(..3)];
    let mut case = State {
        values: vec![Int::ZERO; game.problem.variables.len()],
        lists: vec![Default::default(); game.problem.lists.len()],
    };
    case.values.fill_with(|| rng.i64(1..side).into());
    for (list, members) in game.problem.lists.iter().zip(&mut case.lists) {
        let length = rng.i64(2..7);
        case.values[list.length] = length.into();
        *members = (0..length).map(|_| rng.i64(1..side).into()).collect();
    }
    case
}

/// A guesser that has seen 600 cases with these answers.
fn taught(game: &Game, mut answer: impl FnMut(&State) -> bool) -> Guesser {
    let mut guesser = Guesser::new(game, Sought::Wins, game.telling_fields());
    let mut rng = Rng::with_seed(1);
    for _ in 0..600 {
        let case = drawn(game, &mut rng);
        let wins = answer(&case);
        guesser.examples.add(case, wins.into());
    }
    guesser
}

#[test]
fn a_term_as_it_is_shown_has_the_values_that_it_was_fitted_with() {
    let mut used = vec![false; OPERATORS.len()];
    for (text, ignores_order) in [(PILES, false), (THREE, false), (LIST, false), (LIST, true)] {
        let game: Game = text.parse().unwrap();
        let mut rng = Rng::with_seed(2);
        let rows: Vec<State> = (0..ROWS).map(|_| drawn(&game, &mut rng)).collect();
        let fields: Vec<Field> = game.telling_fields();
        let mut atoms = atoms::of(&game, &fields, |_| ignores_order);
        atoms.retain(|atom| !atom.is_constant());
        // A few operators at a time, so that the dear ones get their turn, and meet the others.
        for chosen in OPERATORS {
            let mut operators = rng.choose_multiple(OPERATORS, 5);
            let totals = OPERATORS
                .iter()
                .filter(|own| matches!(own.action, Action::Total(..)));
            operators.extend(rng.choose_multiple(totals, 2));
            operators.push(chosen);
            let mut columns: Vec<(TermId, Vec<i32>)> = Vec::new();
            let mut keep = |id, _: &_, column: &[i32]| columns.push((id, column.to_vec()));
            let steps = Budget::of_steps(60_000);
            let terms = Terms::new(&atoms, &rows, &operators, &steps, &mut keep);
            let speller = Speller::new(&game, &terms);
            for (id, column) in rng.choose_multiple(columns, 40) {
                let shown = speller.number(id).show(&game.problem.variables);
                let read = game.claim("a term", &shown).unwrap();
                for row in (0..ROWS).step_by(23) {
                    let value = rows[row].eval(&read, &Budget::default());
                    assert_eq!(
                        value.ok(),
                        Some(i64::from(column[row]).into()),
                        "{shown} at {:?}",
                        rows[row]
                    );
                }
                let mut parts = vec![id];
                while let Some(part) = parts.pop() {
                    if let Make::Apply(operator, operands) = terms[part].make {
                        let place = OPERATORS.iter().position(|own| std::ptr::eq(own, operator));
                        used[place.unwrap()] = true;
                        parts.extend(operands);
                    }
                }
            }
        }
    }
    assert_eq!(used.iter().position(|&is_used| !is_used), None);
}

#[test]
fn a_short_rule_is_recovered_from_its_answers() {
    for (text, rule) in [
        (PILES, "(x + y) % 3 != 0"),
        (PILES, "x*x > 2*y"),
        (PILES, "gcd(x, y) % 2 == 1 or x == y"),
        (THREE, "xor(len(factors(v)) for v in [x, y, z]) != 0"),
        (LIST, "2*max(a) > sum(a) or sum(a) % 2 == 1"),
        (LIST, "xor(x // k for x in a) != 0"),
        (
            LIST,
            "sum(a[j] > a[i] for i in range(n) for j in range(i)) % 2 == 1",
        ),
    ] {
        let game: Game = text.parse().unwrap();
        let planted = game.claim("a rule", rule).unwrap();
        let holds = |case: &State, rule| case.holds(rule, &Budget::default()).unwrap();
        let mut guesser = taught(&game, |case| holds(case, &planted));
        let fit = guesser.fit(8_000_000, u8::MAX, &Budget::of_steps(40_000_000));
        let found = fit.expect(rule).formula();
        let mut rng = Rng::with_seed(3);
        for case in std::iter::repeat_with(|| drawn(&game, &mut rng)).take(500) {
            assert_eq!(holds(&case, &found), holds(&case, &planted), "{rule}");
        }
    }
}

#[test]
fn nothing_fits_random_answers() {
    for text in [PILES, LIST] {
        let game: Game = text.parse().unwrap();
        for one_in in [2, 20] {
            let mut rng = Rng::with_seed(one_in);
            let mut guesser = taught(&game, |_| rng.u64(..one_in) != 0);
            let fit = guesser.fit(600_000, u8::MAX, &Budget::of_steps(4_000_000));
            assert!(fit.is_none(), "{fit:?}");
        }
    }
}

#[test]
fn an_order_is_ignored_only_if_the_answers_do() {
    let game: Game =
        "piles: (x, y)[n]; input: n, (x y)[n]; limits: 1 <= n, 1 <= x, 1 <= y; both: any.x -= 1"
            .parse()
            .unwrap();
    for (rule, expected) in [
        ("sum(x) > sum(y)", [true, true]),
        ("any(x[i] == y[i] for i in range(n))", [false, true]),
        ("x[0] > 1", [false, false]),
    ] {
        let (claim, budget) = (game.claim("a rule", rule).unwrap(), Budget::default());
        let mut examples = Examples::new(game.telling_fields());
        let mut add = |case: &State| {
            case.holds(&claim, &budget)
                .map(|wins| examples.add(case.clone(), wins.into()))
        };
        SmallCases::new(&game, &[&claim])
            .each(3, &budget, &mut add)
            .unwrap();
        let ignored = [&[0][..], &[0, 1]].map(|lists| examples.ignore_the_order_of(lists));
        assert_eq!(ignored, expected, "{rule}");
    }
}
