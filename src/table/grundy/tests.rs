use proptest::prelude::*;

use super::*;
use crate::base::testing::config;
use crate::machine::testing::both_ways;

pub(super) fn table(game: &str) -> GrundyTable {
    GrundyTable::new(&Sum::of(&game.parse().unwrap()).unwrap())
}

/// The values from the walker's options, in a game whose parts are smaller than their pile.
pub(super) fn naive(game: &str, count: usize) -> Vec<Option<u32>> {
    let (table, budget) = (table(game), Budget::of_steps(u64::MAX));
    let mut values: Vec<Option<u32>> = Vec::new();
    for pile in (0..count).map(|pile| Point::of(&[pile])) {
        let is_legal = table.sum.heap().is_legal(pile.values(), &budget).unwrap();
        let mut options = std::collections::BTreeSet::new();
        for family in table.sum.families().filter(|_| is_legal) {
            let _ = table.sum.each_option(family, &pile, &budget, &mut |parts| {
                let odd = parts.iter().filter(|part| part.1.bit(0));
                let value = |pile: &Point| values[pile.values()[0].index().unwrap()].unwrap();
                options.insert(odd.fold(0, |xor, part| xor ^ value(&part.0)));
                Ok(std::ops::ControlFlow::Continue(()))
            });
        }
        values.push(
            (0..)
                .find(|value| !options.contains(value))
                .filter(|_| is_legal),
        );
    }
    values
}

/// An octal game's values by the definition.
fn octal(digits: &[u8], count: usize) -> Vec<Option<u32>> {
    let mut values = vec![0_u32; count];
    for heap in 1..count {
        let mut seen = vec![false; 1 << 12];
        for (take, digit) in (1..=heap).zip(digits) {
            let rest = heap - take;
            seen[0] |= digit & 1 != 0 && rest == 0;
            seen[values[rest] as usize] |= digit & 2 != 0 && rest > 0;
            for part in (1..=rest / 2).filter(|_| digit & 4 != 0) {
                seen[(values[part] ^ values[rest - part]) as usize] = true;
            }
        }
        values[heap] = seen.iter().position(|seen| !seen).unwrap() as u32;
    }
    values.into_iter().map(Some).collect()
}

#[test]
fn long_octal_tables_have_the_values_of_the_definition() {
    for digits in [
        &[1, 6][..],
        &[5, 6],
        &[1, 2, 7],
        &[6],
        &[0, 0, 7],
        &[7, 6],
        &[0, 7],
    ] {
        let code: String = digits.iter().map(u8::to_string).collect();
        let fast = table(&format!("piles: a[n]; octal: 0.{code}"))
            .below(12_000, &Budget::of_steps(u64::MAX));
        assert!(fast.unwrap() == octal(digits, 12_000), "0.{code}");
    }
}

#[test]
fn a_split_that_comes_back_to_its_pile_is_no_value() {
    let error = table("piles: a[n]; both: any = [any, 0] if any == 3").below(9, &Budget::default());
    assert!(error.unwrap_err().is_undecided());
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn octal_tables_match_the_definition(digits in prop::collection::vec(0..8_u8, 1..5)) {
        prop_assume!(digits.iter().any(|&digit| digit > 0));
        let code: String = digits.iter().map(u8::to_string).collect();
        let game = format!("piles: a[n]; octal: 0.{code}");
        prop_assert_eq!(table(&game).below(1500, &Budget::of_steps(u64::MAX)).unwrap(), octal(&digits, 1500));
        prop_assert_eq!(naive(&game, 60), octal(&digits, 60));
    }

    #[test]
    fn the_sweep_and_the_search_match_a_walk(
        [from, step, gap] in [1..4_u32, 1..4, 0..4],
        end in prop::sample::select(vec!["", "5", "any // 2", "any - 2"]),
        condition in prop::sample::select(vec!["True", "2*i != any", "i < any - i", "any % 3 != 1", "i != 4 and 3*i >= any"]),
        legal in prop::sample::select(vec!["True", "all(x != 4 for x in a)"]),
        other in prop::sample::select(vec![
            "any = [any // d] * d for d in divisors(any) if d > 1",
            "any = [any - 5, 1, 2] * (any % 4 - 1)",
            "any = p for p in partitions(any % 7) if len(p) > 1",
            "any = factors(any)[1:] + [any - 9]",
            "any -= p for p in 2..any if prime(p)",
            "any -= 1 if 10**30 % (any + 1) > 2",
        ]),
    ) {
        let game = format!(
            "piles: a[n]; where: {legal}; both: {other}; both: any -= {step}*i for i in {from}..{end} if {condition};\
             both: any = [i, any - {step}*i - {gap}] for i in {from}..any - 1 if {condition}"
        );
        let (expected, budget) = (naive(&game, 70), Budget::default());
        both_ways(|| {
            assert_eq!(table(&game).below(70, &budget).unwrap(), expected);
            let (mut table, mut search) = (table(&game), SearchedValues::default());
            for pile in [69, 30, 50] {
                let position = Point::of(&[pile]);
                assert_eq!(search.value(&table.sum, &position, &[], &budget).ok(), expected[pile]);
                assert_eq!(table.value(&position, &budget).ok(), expected[pile]);
            }
        });
    }
}

#[test]
fn the_sweep_goes_on_from_values_that_it_is_given() {
    let game = "piles: a[n]; both: any = [i, any - 2*i] for i in 1..any // 2";
    let (expected, mut swept) = (naive(game, 90), SweptValues::default());
    swept.adopt(&Vec::from_iter(
        expected[..40].iter().map(|value| value.unwrap() as u16),
    ));
    swept
        .extend(&table(game).sum, 90, &Budget::default())
        .unwrap();
    assert_eq!(
        Vec::from_iter(swept.values().iter().copied().map(Some)),
        expected
    );
}

#[test]
fn a_sweep_of_fields_has_the_values_of_the_search() {
    for (moves, gets_stuck) in [
        ("any.x -= r, any.c = r for r in 1..any.c", false),
        (
            "any = [(i, any.c), (any.x - i, any.c // 2)] for i in 1..any.x - 1",
            false,
        ),
        (
            "any.x -= p for p in 2..any.x if prime(p); both: any.c -= 3; where: c != 4",
            false,
        ),
        ("any.x -= 2, any.c += 3", true),
    ] {
        let (sum, budget) = (
            table(&format!("piles: (x, c)[n]; both: {moves}")).sum,
            Budget::default(),
        );
        both_ways(|| {
            let (mut swept, mut search) = (SweptValues::default(), SearchedValues::default());
            for pile in [[9, 2], [50, 1], [7, 6], [45, 13], [3, 9]].map(|fields| Point::of(&fields))
            {
                let number = swept.make_room(&pile, &[None, Some(9)]).unwrap();
                swept.extend(&sum, number + 1, &budget).unwrap();
                assert_eq!(swept.is_stuck, gets_stuck, "{moves}");
                let expected = search.value(&sum, &pile, &[], &budget).unwrap();
                assert!(
                    gets_stuck || swept.values()[number] == expected,
                    "{moves}: {pile}"
                );
            }
        });
    }
}
