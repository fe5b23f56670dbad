use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::sentence::FactColumn;
use super::*;
use crate::base::testing::config;
use crate::find::solve;
use crate::kernel::automaton::{Digits, Letter};
use crate::kernel::digits::description::Pattern;
use crate::kernel::expr::Op;

fn described(text: &str, given: &str) -> Option<Description> {
    let budget = Budget::new(Duration::MAX);
    let solved = solve(&text.parse().unwrap(), &budget).unwrap();
    let given = solved.game().expression("given", given).unwrap();
    describe(&solved, Player::Left, &given, &budget).map(|theorem| theorem.statement().clone())
}

fn having(property: Property, term: Expr) -> Vec<Vec<Fact>> {
    vec![vec![Fact::Digits {
        property,
        terms: vec![term],
        holds: true,
    }]]
}

#[test]
fn a_sentence_may_be_about_a_shifted_pile() {
    let game = "piles: n; where: n >= 2; both: n -= 1..n // 2";
    let description = described(game, "True").unwrap();
    let successor = Expr::sum(&Expr::Var(0).with(Op::Add, 1).linear());
    assert_eq!(
        description.alternatives,
        having(Property::Round(3), successor)
    );
    assert!(!description.wins && description.exceptions.concat().is_empty());
}

#[test]
fn a_position_that_the_words_leave_open_is_an_exception() {
    let game = "piles: n; both: n -= 1..2; both: n //= 3 if n > 0";
    let description = described(game, "True").unwrap();
    assert_eq!(
        description.alternatives,
        having(Property::OddEnding(0), Expr::Var(0))
    );
    assert_eq!(description.exceptions, [vec![vec![Int::ZERO]], Vec::new()]);
}

#[test]
fn a_condition_can_make_the_sentence_simpler() {
    let game = "piles: n, q; both: n -= i, q = 2*i for i in 1..q";
    let description = described(game, "n >= 2 and q == n - 1").unwrap();
    assert_eq!(description.digits, Digits::FIBONACCI);
    assert_eq!(
        description.alternatives,
        having(Property::Round(1), Expr::Var(0))
    );
}

#[test]
fn where_no_words_fit_there_are_none() {
    let game = "piles: n; both: n -= {1, 3}; both: n //= 5 if n > 0";
    assert!(described(game, "True").is_none());
    // A formula needs none.
    assert!(described("piles: n; both: n -= 1..3", "True").is_none());
}

/// The machine whose state `s` goes to `next[3*s + digit]`.
fn machine(digits: Digits, next: &[usize], accepting: &[bool]) -> Machine {
    let step = |&state: &usize, digit: Letter| next[3 * state + digit];
    let accepts = |&state: &usize| accepting[state];
    Machine::new(digits, 1, 0, step, accepts, &Budget::default()).unwrap()
}

#[test]
fn a_small_machine_gets_a_short_pattern() {
    let powers = machine(
        Digits::BINARY,
        &[0, 1, 0, 1, 2, 0, 2, 2, 0],
        &[false, true, false],
    );
    let [zero, one] = [0, 1].map(|digit| Pattern::Digit([digit].into()));
    let expected = Pattern::Row(vec![one, Pattern::Repeated(Box::new(zero))]);
    assert_eq!(pattern::of(&powers, true), Some(expected));
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_pattern_matches_what_its_machine_accepts(
        digits in select(vec![Digits::BINARY, Digits::Base(3), Digits::FIBONACCI, Digits::Metallic(2)]),
        next in vec(0..3_usize, 9),
        accepting in vec(any::<bool>(), 3),
        accepts in any::<bool>(),
    ) {
        let machine = machine(digits, &next, &accepting);
        let found = pattern::of(&machine, accepts);
        prop_assume!(found.is_some());
        let matcher = Property::Matches(found.unwrap()).machine(digits, &Budget::default()).unwrap();
        for value in (1..300).map(|value: i64| [Int::from(value)]) {
            prop_assert_eq!(matcher.contains(&value), machine.contains(&value) == accepts);
        }
    }

    /// The labels come from two facts that are true together, so some sentence fits.
    #[test]
    fn a_fitted_sentence_has_the_labels_of_its_samples(
        truths in vec(vec(any::<bool>(), 100), 2..8),
        unlabelled in 0..20_usize,
    ) {
        let column = |(fact, truths): (usize, &Vec<bool>)| {
            let mut column = FactColumn::new(Fact::Plain(Expr::Var(fact)));
            for (sample, &truth) in truths.iter().enumerate() {
                column.note(sample, Some(truth));
            }
            column
        };
        let columns: Vec<FactColumn> = truths.iter().enumerate().map(column).collect();
        let label = |sample: usize| (sample >= unlabelled).then(|| truths[0][sample] && truths[1][sample]);
        let labels: Vec<Option<bool>> = (0..100).map(label).collect();
        prop_assume!(labels.contains(&Some(true)) && labels.contains(&Some(false)));
        let alternatives = sentence::fit(&columns, &labels, &Budget::default()).unwrap().unwrap();
        for sample in unlabelled..100 {
            let holds = |fact: &Fact| matches!(fact, Fact::Plain(Expr::Var(fact)) if truths[*fact][sample]);
            let said = alternatives.iter().any(|facts| facts.iter().all(holds));
            prop_assert_eq!(Some(said), labels[sample]);
        }
    }
}
