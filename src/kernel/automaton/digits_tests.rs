//! Each number system against direct evaluation, on words with signs and digits that are not greedy.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::testing::config;
use crate::find::digits_for;
use crate::find::listing::Query;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::kernel::set_in;
use crate::kernel::translate::set_at;
use crate::notation::testing::expression;

const SYSTEMS: &[Digits] = &[
    Digits::BINARY,
    Digits::Base(3),
    Digits::Base(10),
    Digits::FIBONACCI,
    Digits::Metallic(2),
    Digits::Metallic(3),
];

fn parse(text: &str) -> Expr {
    let game: Game = "piles: x, y; both: x -= 1".parse().unwrap();
    game.expression("claim", text).unwrap()
}

fn set(digits: Digits, text: &str) -> Automaton {
    set_in(digits, &parse(text), &Budget::default())
        .unwrap_or_else(|error| panic!("{text} in {digits}: {error}"))
}

/// What a sign and some digits are worth, place by place.
fn worth(digits: Digits, word: &[usize]) -> Int {
    let (a, b) = digits.recurrence();
    let mut places: Vec<Int> = vec![Int::ZERO, Int::ONE];
    for k in 1..word.len() {
        places.push(&(&places[k] * &a.into()) + &(&places[k - 1] * &b.into()));
    }
    places.reverse();
    let sign = &places[0] + &(&places[1] * &b.into());
    let start = if word[0] > 0 { -&sign } else { Int::ZERO };
    (1..word.len()).fold(start, |total, at| {
        &total + &(&places[at] * &word[at].into())
    })
}

/// Two random words of one length. Half of the pairs differ only near the end, so that close values occur.
fn words(digits: Digits, rng: &mut fastrand::Rng) -> [Vec<usize>; 2] {
    let length = rng.u32(1..9);
    let shared = if rng.bool() {
        length.saturating_sub(3) as usize
    } else {
        0
    };
    let mut word = || -> Vec<usize> {
        (0..length)
            .map(|_| rng.u32(..digits.radix() as u32) as usize)
            .collect()
    };
    let [first, mut second] = [word(), word()];
    second[..shared].copy_from_slice(&first[..shared]);
    [first, second]
}

fn assert_agrees(digits: Digits, set: &Automaton, condition: &Expr) {
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..600 {
        let words = words(digits, &mut rng);
        let values = words.each_ref().map(|word| worth(digits, word));
        let letter = |at: usize| digits.letter(set.tracks().iter().map(|&track| words[track][at]));
        let end = (0..words[0].len()).fold(0, |state, at| set.step(state, letter(at)));
        let holds = condition.holds(&values, &Budget::default()).unwrap();
        assert_eq!(
            set.accepts(end),
            holds,
            "{condition:?} in {digits} at {words:?}"
        );
        assert_eq!(
            set.contains(&values),
            holds,
            "{condition:?} in {digits} at {values:?}"
        );
    }
}

#[test]
fn arithmetic_agrees_with_evaluation_in_every_spelling() {
    for text in [
        "x == y",
        "x + 1 < y",
        "2*x - 3*y >= 7",
        "x - y in {-40, -39, 0, 2, 33, 100, 101}",
        "x + y > 57 or x < -45",
        "(x - 2*y) % 7 < 3",
        "x // 3 == y",
        "y < (x + 1) // 2",
        "x // -2 + y % 3 > 0",
        "abs(x - y) <= min(x, 5)",
    ] {
        for &digits in SYSTEMS {
            assert_agrees(digits, &set(digits, text), &parse(text));
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn random_conditions_agree_with_evaluation(condition in expression(2, 3), digits in select(SYSTEMS)) {
        match set_in(digits, &condition, &Budget::of_steps(5_000_000)) {
            Ok(set) => assert_agrees(digits, &set, &condition),
            Err(error) => prop_assert!(error.is_undecided()),
        }
    }

    #[test]
    fn peoples_digits_are_greedy_and_spell_their_number(decimal in vec(b'0'..=b'9', 1..40), digits in select(SYSTEMS)) {
        let value = Int::from_digits(&decimal);
        let spelling = digits.of(&value);
        let mut total = Int::ZERO;
        for (&digit, place) in spelling.iter().zip(digits.places()) {
            prop_assert!(total < place);
            total = &total + &(&place * &usize::from(digit).into());
        }
        prop_assert_eq!(&total, &value);
        prop_assert_eq!(digits.value(spelling.iter().rev().map(|&digit| digit.into())), value);
    }
}

/// A negative track is padded with the top digit, whatever its sign digit is.
#[test]
fn a_hidden_value_may_be_longer_than_a_negative_one() {
    for &digits in SYSTEMS {
        let hidden = set(digits, "y == x + 5000 and y % 3 == 0 and y < 4996")
            .exists(|track| track == 1, &Budget::default());
        assert_agrees(
            digits,
            &hidden.unwrap(),
            &parse("(x + 5000) % 3 == 0 and x < -4"),
        );
    }
}

#[test]
fn a_large_constant_takes_few_states() {
    let far = Int::from(10).pow(30);
    for &digits in SYSTEMS {
        let set = set(digits, "x - y >= 10**30");
        assert!(set.states() < 5000, "{digits}: {}", set.states());
        for (y, step) in [0, -7, 12345]
            .into_iter()
            .flat_map(|y| [-1, 0, 1].map(|step| (y, step)))
        {
            assert_eq!(
                set.contains(&[&far + &(y + step).into(), y.into()]),
                step >= 0
            );
        }
    }
}

#[test]
fn what_metallic_digits_cannot_afford_or_express_is_refused() {
    for text in [
        "1000*x < 1618*y",
        "(x ^ y) == 0",
        "(x & 5) == 1",
        "isqrt(2*x*x) == y",
        "isqrt(5*x*y) == y",
        "isqrt(5*x*x + 1) == y",
        "isqrt(-5*x*x) == y",
        "isqrt(5*(x + 0*(1 // y))**2) == y",
    ] {
        let refusal = set_in(Digits::FIBONACCI, &parse(text), &Budget::default()).unwrap_err();
        assert!(refusal.is_undecided(), "{text}");
    }
    assert_agrees(
        Digits::FIBONACCI,
        &set(Digits::FIBONACCI, "(x & 3) == y"),
        &parse("(x & 3) == y"),
    );
}

#[test]
fn sets_in_different_digits_do_not_combine() {
    let budget = Budget::default();
    let [binary, fibonacci] =
        [Digits::BINARY, Digits::FIBONACCI].map(|digits| set(digits, "x < y"));
    assert!(
        binary.and(&fibonacci, &budget).is_err() && fibonacci.differs(&binary, &budget).is_err()
    );
    assert_eq!(
        Automaton::constant(true).and(&fibonacci, &budget).unwrap(),
        fibonacci
    );
}

#[test]
fn square_roots_agree_with_evaluation() {
    for (root, digits) in [
        ("isqrt(5*x*x)", Digits::FIBONACCI),
        ("isqrt(x*x*20)", Digits::FIBONACCI),
        ("isqrt(5*x*x + 10*x + 5)", Digits::FIBONACCI),
        ("(x + isqrt(5*abs(x)**2)) // 2", Digits::FIBONACCI),
        ("isqrt(2*x**2)", Digits::Metallic(2)),
        ("isqrt(8*(1 - x)*(1 - x))", Digits::Metallic(2)),
        ("isqrt(13*x*x)", Digits::Metallic(3)),
        ("isqrt(9*x*x)", Digits::BINARY),
    ] {
        let graph = format!("y == {root}");
        assert_eq!(digits_for(&parse(&graph)), digits);
        let set = set(digits, &graph);
        assert_agrees(digits, &set, &parse(&graph));
        // The root is nearest to a whole number at the place values.
        let places = digits
            .places()
            .take(70)
            .flat_map(|place| [-&place, &place - &Int::ONE, &place + &place, place]);
        for x in places.chain((-60..60).map(Int::from)) {
            let y = parse(root)
                .eval(std::slice::from_ref(&x), &Budget::default())
                .unwrap();
            for step in -1..=1 {
                assert_eq!(
                    set.contains(&[x.clone(), &y + &step.into()]),
                    step == 0,
                    "{root} at {x}"
                );
            }
        }
    }
}

#[test]
fn members_come_back_out_once_each() {
    let budget = Budget::default();
    for &digits in SYSTEMS {
        let line = set(digits, "x + 2*y == 101 and y >= 3 and x % 3 == 2");
        assert_eq!(
            [line.least(0), line.least(1)],
            [Some(5.into()), Some(3.into())]
        );
        assert!(line.contains(&line.example(2).unwrap()));
        let list = |fixed: &[Int], free: &[Track], max: Option<&Int>| {
            let query = Query {
                fixed,
                free,
                max,
                limit: 999,
            };
            let mut members = line.members(&query, &mut |_| (), &budget).unwrap();
            members.sort();
            members
        };
        let naive = |max: i64| -> Vec<Vec<Int>> {
            let pairs = (0..=max).flat_map(|x| (0..=max).map(move |y| (x, y)));
            pairs
                .filter(|(x, y)| x + 2 * y == 101 && *y >= 3 && x % 3 == 2)
                .map(|(x, y)| vec![x.into(), y.into()])
                .collect()
        };
        assert_eq!(list(&[], &[0, 1], None), naive(101));
        assert_eq!(list(&[], &[0, 1], Some(&47.into())), naive(47));
        assert_eq!(list(&[5.into()], &[1], None), [[Int::from(48)]]);
        for least in 0..60 {
            assert_eq!(
                set(digits, &format!("x >= {least}")).least(0),
                Some(least.into())
            );
        }
    }
}

#[test]
fn a_machine_stands_for_every_spelling_of_what_it_accepts() {
    let budget = Budget::default();
    for &digits in SYSTEMS {
        // The first number ends in 0, and the second has an odd digit sum.
        let step = |&(_, is_odd): &(bool, bool), letter: Letter| {
            (
                digits.digit(letter, 0) == 0,
                is_odd != (digits.digit(letter, 1) % 2 == 1),
            )
        };
        let machine = Machine::new(
            digits,
            2,
            (true, false),
            step,
            |state| state.0 && state.1,
            &budget,
        )
        .unwrap();
        let set = machine.set(&budget).unwrap();
        let swapped = set_at(&set, &[Expr::Var(1), Expr::Var(0)], &budget).unwrap();
        let doubled = set_at(&set, &[Expr::Var(1), Expr::Var(1)], &budget).unwrap();
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 0..600 {
            let words = words(digits, &mut rng);
            let [x, y] = words.each_ref().map(|word| worth(digits, word));
            let holds = !x.is_negative()
                && !y.is_negative()
                && digits.of(&x).first().is_none_or(|&digit| digit == 0)
                && digits.of(&y).iter().sum::<u8>() % 2 == 1;
            let letters =
                (0..words[0].len()).map(|at| digits.letter(words.iter().map(|word| word[at])));
            assert_eq!(
                set.accepts(letters.fold(0, |state, letter| set.step(state, letter))),
                holds
            );
            assert_eq!(machine.contains(&[x.clone(), y.clone()]), holds);
            assert_eq!(swapped.contains(&[y.clone(), x.clone()]), holds);
            assert_eq!(
                doubled.contains(&[x, y.clone()]),
                machine.contains(&[y.clone(), y])
            );
        }
    }
}
