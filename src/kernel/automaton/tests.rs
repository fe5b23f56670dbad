use super::*;
use crate::base::linear::Linear;
use crate::find::listing::Query;

fn sum(coefficients: &[i64], constant: i64) -> Linear<Track> {
    let add = |sum: Linear<Track>, (track, &factor): (Track, &i64)| {
        sum.plus_times(&factor.into(), &Linear::unknown(track))
    };
    coefficients
        .iter()
        .enumerate()
        .fold(Linear::constant(constant.into()), add)
}

#[test]
fn a_hidden_value_may_be_longer_than_the_rest() {
    let budget = Budget::default();
    for far in [1000, -1000] {
        let everything = Automaton::zero(Digits::BINARY, &sum(&[1, -1], far), &budget)
            .unwrap()
            .exists(|track| track == 1, &budget)
            .unwrap();
        assert!(everything.complement().is_empty());
    }
}

#[test]
fn a_large_constant_takes_few_states_and_few_steps() {
    let budget = Budget::default().at_most(100_000);
    let constant = 10_i64.pow(15);
    let set = Automaton::natural(Digits::BINARY, &sum(&[-1, 1], constant), &budget).unwrap();
    assert!(set.states() < 200);
    assert!(
        set.contains(&[constant + 7, 7].map(Int::from))
            && !set.contains(&[constant + 8, 7].map(Int::from))
    );
}

#[test]
fn a_residue_takes_a_state_for_each_value() {
    let set = Automaton::residue(
        Digits::BINARY,
        &sum(&[1], 0),
        &1067.into(),
        &|value| *value == Int::from(5),
        &Budget::default(),
    )
    .unwrap();
    assert_eq!(set.states(), 1067 + 1);
}

#[test]
fn members_come_back_out() {
    let budget = Budget::default();
    // 3x + 5y == 1000 and y >= 0
    let line = Automaton::zero(Digits::BINARY, &sum(&[3, 5], -1000), &budget)
        .unwrap()
        .and(
            &Automaton::natural(Digits::BINARY, &sum(&[0, 1], 0), &budget).unwrap(),
            &budget,
        )
        .unwrap();
    assert_eq!(
        (line.least(0), line.least(1)),
        (Some(0.into()), Some(2.into()))
    );
    assert!(line.contains(&line.example(2).unwrap()));
    let list = |fixed: &[Int], free: &[Track], max: Option<&Int>| {
        let mut members = line
            .members(
                &Query {
                    fixed,
                    free,
                    max,
                    limit: 999,
                },
                &mut |_| (),
                &budget,
            )
            .unwrap();
        members.sort();
        members
    };
    let naive = |max: i64| -> Vec<Vec<Int>> {
        (0..=max)
            .flat_map(|x| {
                (0..=max)
                    .filter(move |y| 3 * x + 5 * y == 1000)
                    .map(move |y| vec![x.into(), y.into()])
            })
            .collect()
    };
    assert_eq!(list(&[], &[0, 1], None), naive(400));
    assert_eq!(list(&[], &[0, 1], Some(&170.into())), naive(170));
    assert_eq!(list(&[0.into()], &[1], None), [[Int::from(200)]]);
    assert!(list(&[1.into()], &[1], None).is_empty());
}

#[test]
fn a_machine_that_counts_leading_zeros_still_gives_a_set() {
    let even_length = Machine::new(
        Digits::BINARY,
        1,
        0,
        |state, _| 1 - state,
        |&state| state == 0,
        &Budget::default(),
    )
    .unwrap()
    .set(&Budget::default())
    .unwrap();
    let members: Vec<i64> = (-3..9)
        .filter(|&value| even_length.contains(&[value.into()]))
        .collect();
    assert_eq!(members, [0, 2, 3, 8]);
    assert_eq!(
        even_length.step(0, 0),
        even_length.step(even_length.step(0, 0), 0)
    );
}
