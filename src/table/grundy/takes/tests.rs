use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::Config;

use super::*;
use crate::base::testing::config;
use crate::kernel::game::Point;
use crate::table::grundy::quick::QuickTable;
use crate::table::grundy::tests::{naive, table};

fn sum(moves: &str) -> Option<Sum> {
    let game = format!("piles: a[n]; both: {}", moves.replace(';', "; both:"));
    Sum::of(&game.parse().ok()?).ok()
}

fn takes(sum: &Sum, count: usize) -> Option<Takes> {
    WrittenTakes::of(sum)?
        .below(count, &Budget::default())
        .unwrap()
}

/// The digits of the code that the moves have, where 8 stands for a split into unequal parts.
fn code(moves: &str) -> Option<String> {
    let takes = takes(&sum(moves).expect(moves), 10)?;
    let mut digits = [0; 10];
    takes.to_none.iter().for_each(|&taken| digits[taken] |= 1);
    takes.to_one.iter().for_each(|&taken| digits[taken] |= 2);
    for split in takes.to_two {
        digits[split.taken] |= if split.must_differ { 8 } else { 4 };
    }
    let digits: String = digits.iter().map(|digit| format!("{digit:x}")).collect();
    Some(format!(
        "{}.{}",
        &digits[..1],
        digits[1..].trim_end_matches('0')
    ))
}

/// What the moves may leave of `pile`, without empty parts.
fn walked_options(sum: &Sum, pile: usize) -> BTreeSet<Vec<usize>> {
    let mut options = BTreeSet::new();
    for family in sum.families() {
        let flow = sum.each_option(
            family,
            &Point::of(&[pile]),
            &Budget::default(),
            &mut |parts| {
                let mut sizes: Vec<usize> = Vec::new();
                for (part, count) in parts {
                    sizes.extend(vec![
                        part.values()[0].index().unwrap();
                        count.index().unwrap()
                    ]);
                }
                sizes.retain(|&size| size > 0);
                sizes.sort_unstable();
                options.insert(sizes);
                Ok(std::ops::ControlFlow::Continue(()))
            },
        );
        assert!(flow.unwrap().is_continue());
    }
    options
}

fn listed_options(takes: &Takes, pile: usize) -> BTreeSet<Vec<usize>> {
    let none = takes.to_none.contains(&pile).then(Vec::new);
    let fitting = takes.to_one.iter().filter(|&&taken| taken < pile);
    let two = (takes.to_two.iter().filter_map(|split| split.of(pile)))
        .flat_map(|(rest, half)| (1..=half).map(move |part| vec![part, rest - part]));
    fitting
        .map(|taken| vec![pile - taken])
        .chain(none)
        .chain(two)
        .collect()
}

#[test]
fn octal_moves_are_recognised_however_they_are_written() {
    for (moves, expected) in [
        ("any = [i, any - i - 3] for i in 0..any - 3", "0.007"),
        ("any = [i, any - i - 3] for i in 0..", "0.007"),
        ("any = [i, any - i - 2] for i in 1..any - 3", "0.04"),
        ("any = [i, any - 2 - i] for i in range(1, any - 2)", "0.04"),
        ("any = [any - i - 2, i] for i in 1..(any - 2) // 2", "0.04"),
        ("any = [i, any - i - 1] for i in 1..", "0.6"),
        ("any = [i, any - i - 2] for i in 0..any // 2", "0.07"),
        ("any = [i - 1, any - i] for i in 1..any", "0.7"),
        (
            "any = [i, any - i] for i in 1..any - 1 if i <= any - i",
            "4.",
        ),
        ("any = [i, any - i] for i in 1..any >> 1", "4."),
        ("any = [i, any - i] for i in (any + 1) // 2..any - 1", "4."),
        (
            "any = [i, any - i - k] for k in 1..2, i in 0..any - k",
            "0.77",
        ),
        (
            "any = [i, any - i - k] for k in {1, 3}, i in 1..any - k - 1",
            "0.404",
        ),
        (
            "any = [i, j] for i in 1..any, j in 1..any if i + j + 1 == any",
            "0.4",
        ),
        ("any = [i, any - i] for i in 1..any - 1 if 2*i != any", "8."),
        (
            "any = [i, any - i] for i in 1..any // 2 if not i == any - i",
            "8.",
        ),
        ("any = [i, any - i] for i in 1..(any - 1) // 2", "8."),
        (
            "any = [i, any - i - 1] for i in 0..any if i < any - i - 1",
            "0.a",
        ),
        ("any -= 2 if any > 2; any = 0 if any == 1", "0.12"),
        ("any = [] if any in {1, 3}; any = [any - 2]", "0.131"),
        ("any = [] if 1 <= any <= 2; any -= 3 if any != 3", "0.112"),
        ("any -= i*i for i in 1..", "0.300300003"),
        (
            "any = [any - 2**i] for i in 1..; any -= 1 if any == 1",
            "0.13030003",
        ),
    ] {
        assert_eq!(code(moves).as_deref(), Some(expected), "{moves}");
    }
}

#[test]
fn near_misses_are_not_recognised() {
    for moves in [
        "any = [i, any - i] for i in 2..any - 2",
        "any = [i, any - i] for i in 0..any",
        "any = [i, any - i] for i in 1..any // 3",
        "any = [i, any - i] for i in 1..any // 2 - 1",
        "any = [i, any - i] for i in 1..any - 1 if i < 1000",
        "any = [i, any - i] for i in 1..any - 1 if any != 1000",
        "any = [i, any - i] for i in 1..any - 1 if any < 10**12",
        "any = [i, any - i] for i in 1..any - 1 if 2*i != any or i > 1000",
        "any = [i, any - i] for i in 1..any - 1 if 2*i == any",
        "any = [i, any - i] for i in 1..any - 1 if i % 2 == 1",
        "any = [i, any - i] for i in 1..any - 1 if 1 // (any - 1000) < 5",
        "any = [i, any - i + 1] for i in 2..any - 1",
        "any = [i, any - 2*i] for i in 1..",
        "any = [2*i, any - 2*i - 1] for i in 1..",
        "any = [i, any - i - 2, 1] for i in 1..",
        "any = [i, any - i - 1] * 2 for i in 1..any",
        "any = [i, any - i - 2] for i in 1..any // 2",
        "any -= 2 if any > 3",
        "any -= 2 if any < 1000",
        "any -= i for i in 0..",
        "any -= i for i in 1..any // 2",
        "any = [] if any <= 2",
        "any = [] if any > 2",
        "any = 1 if any == 3",
    ] {
        assert_eq!(code(moves), None, "{moves}");
    }
    let game = "piles: a[n]; where: all(x != 1000 for x in a); both: any -= i*i for i in 1..";
    assert_eq!(takes(&Sum::of(&game.parse().unwrap()).unwrap(), 10), None);
}

#[test]
fn a_quick_table_grows_with_the_values_of_a_walk() {
    for moves in [
        "any = [i, any - i] for i in 1..any - 1 if 2*i != any",
        "any -= i*i for i in 1..",
        "any -= i*i*i for i in 1..; both: any = [i, any - i - 2] for i in 0..any // 2",
    ] {
        let game = format!("piles: a[n]; both: {moves}");
        let (mut table, walked) = (table(&game), naive(&game, 400));
        for pile in [3, 70, 71, 399, 200] {
            let value = table.value(&Point::of(&[pile]), &Budget::default());
            assert_eq!(value.ok(), walked[pile], "{moves}");
        }
        assert_eq!(table.below(400, &Budget::default()).unwrap(), walked);
        assert!(matches!(table.quick, QuickTable::Written(_)), "{moves}");
    }
}

#[test]
fn a_pile_with_few_followers_needs_no_table() {
    let mut table = table("piles: a[n]; both: any -= 1000*i*i for i in 1..");
    // A table would have twenty million moves.
    let value = table.value(&Point::of(&[1_000_000]), &Budget::of_steps(10_000_000));
    let expected = naive("piles: a[n]; both: any -= i*i for i in 1..", 1001)[1000];
    assert_eq!(value.ok(), expected);
}

fn a_move() -> impl Strategy<Value = String> {
    let conditions = select(vec![
        "True",
        "True",
        "True",
        "i <= R - i",
        "i < R - i",
        "i > R - i",
        "2*i != R",
        "2*i != any",
        "2*i <= R + 1",
        "2*i < R - 1",
        "3*i <= R",
        "3*i <= 2*R",
        "i > 0 and R - i > 0",
        "i != R",
        "any > 2",
        "any != 5",
        "i < 9",
        "i == 0 or 2*i != R",
        "not 2*i > R",
        "i > R // 2",
        "i >= R // 2",
        "i != R // 2",
        "i in {0, 1}",
    ]);
    let parts = select(vec![
        "i, R - i",
        "R - i, i",
        "i - 1, R - i + 1",
        "i, R - i, 0",
        "i, R - 2*i",
    ]);
    let ends = select(vec![
        "",
        "R",
        "R - 1",
        "R - 2",
        "R // 2",
        "(R - 1) // 2",
        "(R + 1) // 2",
        "any",
    ]);
    let split = (parts, 0..3, ends, conditions).prop_map(|(parts, from, to, when)| {
        format!("any = [{parts}] for i in {from}..{to} if {when}")
    });
    let single = (
        select(vec!["R", "[R]", "[0, R]", "0", "[]"]),
        select(vec!["==", ">", ">=", "!=", "<="]),
        0..3,
    )
        .prop_map(|(left, op, rest)| format!("any = {left} if R {op} {rest}"));
    (prop_oneof![3 => split, 1 => single], 0..4)
        .prop_map(|(text, taken)| text.replace('R', &format!("(any - {taken})")))
}

proptest! {
    #![proptest_config(Config { max_global_rejects: 10_000, ..config(300) })]

    #[test]
    fn what_is_recognised_has_the_options_of_a_walk(moves in prop::collection::vec(a_move(), 1..3)) {
        let recognised = sum(&moves.join(";")).and_then(|sum| Some((takes(&sum, 20)?, sum)));
        prop_assume!(recognised.is_some());
        let (takes, sum) = recognised.unwrap();
        prop_assert!(walked_options(&sum, 0).is_empty());
        for pile in 0..20 {
            prop_assert_eq!(listed_options(&takes, pile), walked_options(&sum, pile), "at {}", pile);
        }
    }
}
