use proptest::prelude::*;

use super::*;
use crate::base::testing::config;

pub(super) fn table(game: &str) -> GrundyTable {
    GrundyTable::new(&Sum::of(&game.parse().unwrap()).unwrap())
}

/// The values from each option in turn, with no runs and no quick table.
pub(super) fn naive(game: &str, count: usize) -> Vec<Option<u32>> {
    let mut table = table(game);
    table.quick = QuickTable::None;
    table.runs.fill_with(|| None);
    table.below(count, &Budget::of_steps(u64::MAX)).unwrap()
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
    fn runs_match_a_walk(
        [from, step, gap] in [1..4_u32, 1..4, 0..4],
        end in prop::sample::select(vec!["", "5", "any // 2", "any - 2"]),
        condition in prop::sample::select(vec!["True", "2*i != any", "i < any - i", "any % 3 != 1", "i != 4 and 3*i >= any"]),
        legal in prop::sample::select(vec!["True", "all(x != 4 for x in a)"]),
    ) {
        let game = format!(
            "piles: a[n]; where: {legal}; both: any -= {step}*i for i in {from}..{end} if {condition};\
             both: any = [i, any - {step}*i - {gap}] for i in {from}..any - 1 if {condition}"
        );
        prop_assert_eq!(table(&game).below(70, &Budget::default()).unwrap(), naive(&game, 70));
    }
}
