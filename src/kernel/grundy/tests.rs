use proptest::prelude::*;

use super::*;
use crate::base::player::Player;
use crate::base::testing::config;
use crate::find::value_in;
use crate::kernel::Claimed;
use crate::kernel::game::{Game, Sum};

const NIM: &str = "piles: a[n]; both: any -= 1..";
const LASKER: &str = "piles: a[n]; both: any -= 1..; both: any = [i, any - i] for i in 1..any - 1";
const RANGE: &str = "piles: a[n]; input: n l r, a[n]; limits: 1 <= l <= r; both: any -= l..r";
const KAYLES: &str = "piles: a[n]; octal: 0.77";
const KAYLES_TAIL: &str = "[4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][x % 12]";
const KAYLES_EXCEPTIONS: &str = "0 if x == 0 else 3 if x in {3, 6, 18, 39} else 4 if x in {9, 21, 57} else 5 if x == 28 \
    else 6 if x in {11, 22, 34} else 7 if x == 15 else";

fn endless() -> Budget {
    Budget::of_steps(u64::MAX)
}

fn claim(game: &Game, text: &str) -> Expr {
    game.claim("claim", text).unwrap()
}

/// The mex step on a formula in `x`: its theorem, or the least pile and parameters where it is wrong.
fn mex_step(game: &str, formula: &str) -> Result<Result<KnownValues, Vec<i64>>> {
    let game: Game = game.parse().unwrap();
    let formula = value_in(&game, &claim(&game, &format!("xor({formula} for x in a)"))).unwrap();
    let settled = MexProver::new(&Sum::of(&game)?, &endless())?
        .prove(Function::Formula(formula), &endless())?;
    Ok(settled.map_err(|values| values.iter().map(|value| value.small().unwrap()).collect()))
}

fn wrong_at(game: &str, formula: &str) -> Option<Vec<i64>> {
    mex_step(game, formula).expect(formula).err()
}

#[test]
fn a_false_formula_is_refuted_at_its_least_mistake() {
    let lasker = "0 if x == 0 else x + [-1, 0, 0, 1][x % 4]";
    let far = 10_i64.pow(15);
    let twice =
        "piles: a[n]; both: any -= 1; both: any = [any // 2] * 2 if any > 0 and any % 2 == 0";
    for (game, formula, mistake) in [
        (NIM, "x", None),
        (NIM, "x + 1", Some(vec![0])),
        (NIM, "-x", Some(vec![1])),
        // It decides one pile rightly, and no sum.
        (NIM, "2*x", Some(vec![1])),
        (NIM, "min(x, 10**15)", Some(vec![far + 1])),
        (NIM, "x + (x == 10**15)", Some(vec![far])),
        (LASKER, lasker, None),
        (LASKER, "x", Some(vec![3])),
        (
            LASKER,
            &format!("x if x == 1000 else {lasker}"),
            Some(vec![1000]),
        ),
        (
            KAYLES,
            &format!("{KAYLES_EXCEPTIONS} 6 if x == 70 else {KAYLES_TAIL}"),
            None,
        ),
        (
            KAYLES,
            &format!("{KAYLES_EXCEPTIONS} {KAYLES_TAIL}"),
            Some(vec![70]),
        ),
        // A pair of equal parts is worth 0.
        (twice, "x % 2", Some(vec![2])),
        (RANGE, "x % (l + r) // l", None),
        (RANGE, "x % (l + r) >= l", Some(vec![2, 1, 2])),
        (RANGE, "min(x % (l + r) // l, 5)", Some(vec![6, 1, 6])),
        (RANGE, "x % (l + r) // l + (l == 40)", Some(vec![0, 40, 40])),
        (
            RANGE,
            "x % (l + r) // l if l > 1 else x // (l - 1)",
            Some(vec![0, 1, 1]),
        ),
    ] {
        assert_eq!(wrong_at(game, formula), mistake, "{game}: {formula}");
    }
}

#[test]
fn a_part_of_no_stones_has_its_own_value() {
    let game = "piles: a[n]; where: all(x <= 1 for x in a); both: any = [] if any == 0; both: any = [0] if any == 1";
    let weighty = "piles: a[n]; both: any = [] if any == 0; both: any = [any - 1] if any > 0";
    assert_eq!(wrong_at(game, "1 - x"), None);
    assert_eq!(wrong_at(game, "x"), Some(vec![0]));
    assert_eq!(wrong_at(weighty, "1 - x % 2"), None);
    assert_eq!(wrong_at(weighty, "x % 2"), Some(vec![0]));
}

#[test]
fn a_split_that_need_not_end_is_undecided() {
    for split in [
        "[any, 0]",
        "[any - 1, any + 1] if any > 0",
        "[any] * 2",
        "[i, any - i] for i in 0..any",
    ] {
        let game = format!("piles: a[n]; both: any = {split}");
        for formula in ["0", "1", "x % 2"] {
            assert!(
                mex_step(&game, formula).is_err_and(|error| error.is_undecided()),
                "{game}"
            );
        }
    }
}

#[test]
fn only_independent_piles_in_normal_play_make_a_sum() {
    for game in [
        "piles: a[n]; play: misere; both: any -= 1..",
        "piles: a[n]; left: any -= 1; right: any -= 2",
        "piles: a[n], last; both: any -= 1..",
        "piles: a[n]; where: sum(a) != 3; both: any -= 1..",
        "piles: a[n]; both: any -= 1..n",
        "piles: a[n]; both: any -= 1 if any == max(a)",
        "piles: a[n]; both: some -= 1",
        "piles: a[n]; both: any -= 1; both: every -= 1",
        "piles: a[n]; both: a[i] -= 1, a[i - 1] += 1 for i in 1..n - 1",
    ] {
        assert!(Sum::of(&game.parse().unwrap()).is_err(), "{game}");
    }
}

#[test]
fn guy_and_smith_accept_only_a_true_period_that_has_lasted() {
    let mut table = OctalTable::new(&Sum::of(&KAYLES.parse().unwrap()).unwrap()).unwrap();
    let recurrence =
        |table: &OctalTable, start, period| table.prove(start, period)?.statement().recurrence;
    table.extend(167, &endless()).unwrap();
    assert_eq!(table.values().len(), 167);
    assert_eq!(recurrence(&table, 71, 12), None);
    table.extend(400, &endless()).unwrap();
    for (start, period) in [
        (58, 12),
        (70, 12),
        (71, 6),
        (71, 11),
        (0, 0),
        (100, 1),
        (399, 12),
    ] {
        assert_eq!(recurrence(&table, start, period), None);
    }
    for (start, period) in [(71, 12), (90, 24)] {
        assert_eq!(
            recurrence(&table, start, period),
            Some(Recurrence {
                start: 71,
                period: 12,
                saltus: 0
            })
        );
    }
}

#[test]
fn only_a_true_recurrence_joins_a_theorem() {
    let game: Game = LASKER.parse().unwrap();
    let prover = MexProver::new(&Sum::of(&game).unwrap(), &endless()).unwrap();
    let formula = value_in(
        &game,
        &claim(
            &game,
            "xor(0 if x == 0 else x + [-1, 0, 0, 1][x % 4] for x in a)",
        ),
    );
    let known = prover
        .prove(Function::Formula(formula.unwrap()), &endless())
        .unwrap()
        .unwrap();
    let least = |start, period, saltus| {
        let theorem = prover.with_recurrence(
            &known.theorem,
            Recurrence {
                start,
                period,
                saltus,
            },
            &endless(),
        );
        theorem.unwrap()?.statement().recurrence
    };
    assert_eq!([least(0, 4, 4), least(1, 2, 2), least(1, 4, 0)], [None; 3]);
    assert_eq!(
        least(9, 8, 8),
        Some(Recurrence {
            start: 1,
            period: 4,
            saltus: 4
        })
    );
}

/// The list where a claim about a game with these values differs from their xor, unless it is proved.
fn suspect(game: &str, values: &str, text: &str, given: &str) -> Result<Option<Vec<Int>>> {
    let theorem = mex_step(game, values).unwrap().unwrap().theorem;
    let [formula, given] = [text, given].map(|text| claim(theorem.game(), text));
    let claimed = Claimed {
        player: Player::Left,
        formula,
        given,
        route: None,
    };
    let settled = theorem.compare(claimed, &Budget::of_steps(200_000_000))?;
    Ok(settled.err().map(|suspect| suspect.list.unwrap().1))
}

#[test]
fn a_claim_is_compared_with_the_xor_at_every_length() {
    let ones = "piles: a[n]; both: any -= 1";
    for (game, values, text, given, length) in [
        (NIM, "x", "xor(a) > 0", "True", None),
        (NIM, "x", "xor(a) > 1", "True", Some(1)),
        (NIM, "x", "xor(a) != 0 or n == 0", "True", Some(0)),
        (NIM, "x", "any(a)", "True", Some(2)),
        (NIM, "x", "sum(a) % 2", "all(x <= 1 for x in a)", None),
        (NIM, "x", "sum(a) % 2", "max(a) <= 1 and n >= 1", None),
        (NIM, "x", "xor(x % 10**12 for x in a)", "True", Some(1)),
        (
            NIM,
            "x",
            "xor(x for x in a if x != 10**12)",
            "True",
            Some(1),
        ),
        (ones, "x % 2", "sum(a) % 2 == 1", "True", None),
        (
            ones,
            "x % 2",
            "(sum(x + 1 for x in a) - n) % 2 == 1",
            "True",
            None,
        ),
        (
            ones,
            "x % 2",
            "len([x for x in a if x % 2]) & 1",
            "True",
            None,
        ),
        (ones, "x % 2", "sum(a) % 4 == 1", "True", Some(1)),
        (
            ones,
            "x % 2",
            "sum(a) % 2 == 1 and n != 13",
            "True",
            Some(13),
        ),
        (
            ones,
            "x % 2",
            "sum(a) % 2 == 1 and max(a) != 10**12",
            "n >= 1",
            Some(2),
        ),
        (
            ones,
            "x % 2",
            "n % 2 == 1",
            "all(x % 2 == 1 for x in a)",
            None,
        ),
    ] {
        let found = suspect(game, values, text, given)
            .expect(text)
            .map(|list| list.len());
        assert_eq!(found, length, "{text} given {given}");
    }
}

#[test]
fn a_claim_that_can_fail_or_is_wrong_only_on_long_lists_is_never_proved() {
    for text in [
        "xor(a) != 0 or max(a) < 0",
        "xor(a) != 0 and n != 1000",
        "xor(x + 0 // (x - 9) for x in a)",
        "xor(a) != 0 or a[0] < 0",
        "(min(a) >= 0 or True) and xor(a) != 0",
        "xor(a) != 0 if max(a) > 1 else xor(a) != 0",
        "(1 // xor(a) > 0 and False) or xor(a) != 0",
        "xor(a) if a[7] else xor(a)",
        "xor(a) != 0 and all(1 // x or True for x in a)",
        "xor(a) != 0 and any(1 // (x - 1000) or 1 for x in a)",
        "xor(a) != 0 and len([1 for y in [x for x in a if 1 // x] if False]) == 0",
    ] {
        assert!(
            !matches!(suspect(NIM, "x", text, "True"), Ok(None)),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_true_formula_changed_at_one_pile_is_refuted_there(take in 1..9_i64, pile in 0..10_i64.pow(15), change in 1..4_i64) {
        let game = format!("piles: a[n]; both: any -= 1..{take}");
        let formula = format!("x % {} ^ ({change} if x == {pile} else 0)", take + 1);
        prop_assert_eq!(wrong_at(&game, &formula), Some(vec![pile]));
    }
}
