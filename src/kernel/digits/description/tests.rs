use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use super::*;
use crate::base::testing::config;
use crate::kernel::game::Game;

const SYSTEMS: [Digits; 4] = [
    Digits::BINARY,
    Digits::Base(3),
    Digits::FIBONACCI,
    Digits::Metallic(2),
];

/// The lengths of the starts of `text` that `pattern` matches, by backtracking.
fn matched(pattern: &Pattern, text: &[u8]) -> Vec<usize> {
    let then = |ends: Vec<usize>, part: &Pattern| -> Vec<usize> {
        let longer = |end: usize| {
            matched(part, &text[end..])
                .into_iter()
                .map(move |more| end + more)
        };
        ends.into_iter().flat_map(longer).collect()
    };
    match pattern {
        Pattern::Digit(digits) => {
            Vec::from_iter(text.first().filter(|own| digits.contains(own)).map(|_| 1))
        }
        Pattern::Row(parts) => parts.iter().fold(vec![0], then),
        Pattern::Either(parts) => parts.iter().flat_map(|part| matched(part, text)).collect(),
        Pattern::Repeated(part) => {
            let mut once = matched(part, text);
            once.retain(|&end| end > 0);
            [vec![0], then(once, pattern)].concat()
        }
    }
}

/// The property as its words have it.
fn has(property: &Property, digits: Digits, [one, other]: [usize; 2]) -> bool {
    let [ours, theirs] = [one, other].map(|value| digits.of(&value.into()));
    let ending =
        |spelling: &[u8], digit: u8| spelling.iter().take_while(|&&own| own == digit).count();
    let lowest = digits.places().nth(ending(&ours, 0)).unwrap();
    match property {
        Property::Round(head) => &lowest * &(*head).into() == one.into(),
        Property::OddEnding(digit) => ending(&ours, *digit) % 2 == 1,
        Property::OddZeroGroups(size) => ending(&ours, 0) / usize::from(*size) % 2 == 1,
        Property::OddCount(digit) => ours.iter().filter(|&own| own == digit).count() % 2 == 1,
        Property::OddLength => ours.len() % 2 == 1,
        Property::StartsWith(digit) => ours.last() == Some(digit),
        Property::EndsIn(digit) => ours.first() == Some(digit),
        Property::Has(digit) => ours.contains(digit),
        Property::Matches(pattern) => {
            let text: Vec<u8> = ours.into_iter().rev().collect();
            matched(pattern, &text).contains(&text.len())
        }
        Property::LowestPlaceExceeds => lowest > other.into(),
        Property::SameZeros => ending(&ours, 0) == ending(&theirs, 0),
        Property::SameLength => ours.len() == theirs.len(),
        Property::Shifted => one + other == 0 || theirs == [&[0], &ours[..]].concat(),
        Property::Overlap => ours.iter().zip(&theirs).any(|(a, b)| a * b > 0),
    }
}

fn assert_as_worded(property: &Property, digits: Digits) {
    let machine = property.machine(digits, &Budget::default()).unwrap();
    let floors = property.floors(digits);
    let (ones, others) = match floors[..] {
        [floor] => (floor..400, 0..1),
        _ => (floors[0]..60, floors[1]..60),
    };
    for both in ones.flat_map(|one| others.clone().map(move |other| [one, other])) {
        assert_eq!(
            machine.contains(&both.map(Int::from)[..floors.len()]),
            has(property, digits, both.map(|value| value as usize)),
            "{property:?} of {both:?} in {digits}"
        );
    }
}

#[test]
fn properties_mean_what_their_words_say() {
    use Property::*;
    let of_a_digit = [OddEnding, OddCount, StartsWith, EndsIn, Has];
    let others = [
        Round(1),
        OddZeroGroups(2),
        OddZeroGroups(3),
        OddLength,
        LowestPlaceExceeds,
        SameZeros,
        SameLength,
        Shifted,
        Overlap,
    ];
    for digits in SYSTEMS {
        let of_digits = (0..3).flat_map(|digit| of_a_digit.map(|kind| kind(digit)));
        for property in of_digits.chain(others.clone()) {
            assert_as_worded(&property, digits);
        }
    }
    assert_as_worded(&Round(3), Digits::BINARY);
    assert_as_worded(&Round(14), Digits::Base(3));
}

fn pattern() -> impl Strategy<Value = Pattern> {
    let digit = btree_set(0..3_u8, 1..3).prop_map(Pattern::Digit);
    digit.prop_recursive(3, 12, 3, |part| {
        prop_oneof![
            vec(part.clone(), 0..4).prop_map(Pattern::Row),
            vec(part.clone(), 2..4).prop_map(Pattern::Either),
            part.prop_map(|part| Pattern::Repeated(Box::new(part))),
        ]
    })
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_patterns_machine_agrees_with_backtracking(pattern in pattern()) {
        assert_as_worded(&Property::Matches(pattern), Digits::Base(3));
    }
}

#[test]
fn only_a_true_description_is_proved() {
    let budget = Budget::default();
    let game: Game = "piles: n; both: n -= 1..2; both: n //= 3 if n > 0"
        .parse()
        .unwrap();
    let digits = Digits::Base(3);
    // The game is lost at 0, and where n ends in an odd number of zeros.
    let step = |state: &Option<bool>, digit: usize| Some(digit == 0 && *state == Some(false));
    let wins = |state: &Option<bool>| *state == Some(false);
    let machine =
        crate::kernel::automaton::Machine::new(digits, 1, None, step, wins, &budget).unwrap();
    let solution = Solution::of_machines([machine.clone(), machine], &budget).unwrap();
    let prover = Prover::new(&game, &budget)
        .unwrap()
        .in_digits(digits, &budget)
        .unwrap();
    let truth = prover.prove(solution, &budget).unwrap().unwrap();
    let first_flaw = |description: Description| {
        let settled = prover.prove_description(&truth, description, &budget);
        settled.map(|settled| settled.err().and_then(|wrong| wrong.least(0)))
    };
    let odd_zeros = |holds: bool| Fact::Digits {
        property: Property::OddEnding(0),
        terms: vec![Expr::Var(0)],
        holds,
    };
    let right = Description {
        player: Player::Left,
        digits,
        given: Expr::TRUE,
        wins: false,
        alternatives: vec![vec![odd_zeros(true)]],
        exceptions: [vec![vec![Int::ZERO]], Vec::new()],
    };
    let changed = |change: &dyn Fn(&mut Description)| {
        let mut description = right.clone();
        change(&mut description);
        first_flaw(description)
    };
    let flaw = |change: &dyn Fn(&mut Description)| changed(change).unwrap();
    assert_eq!(flaw(&|_| ()), None);
    assert_eq!(
        flaw(&|own| (own.wins, own.alternatives) = (true, vec![vec![odd_zeros(false)]])),
        None
    );
    assert_eq!(flaw(&|own| own.wins = true), Some(Int::ONE));
    assert!(changed(&|own| own.digits = Digits::Base(9)).is_err());

    // The zeros of 0 are open, whichever way the sentence is put.
    assert_eq!(flaw(&|own| own.exceptions[0].clear()), Some(Int::ZERO));
    let opposite = |own: &mut Description| {
        (own.wins, own.alternatives) = (true, vec![vec![odd_zeros(false)]]);
        own.exceptions[0].clear();
    };
    assert_eq!(flaw(&opposite), Some(Int::ZERO));
    assert_eq!(
        flaw(&|own| own.exceptions[1].push(vec![Int::ZERO])),
        Some(Int::ZERO)
    );

    let far_loss = Int::from(3).pow(61);
    let far_win = &far_loss * &3.into();
    let is_at = |value: &Int| Expr::equal_to(std::slice::from_ref(value));
    assert_eq!(
        flaw(&|own| own.exceptions[1].push(vec![far_loss.clone()])),
        Some(far_loss.clone())
    );
    assert_eq!(
        flaw(&|own| own.alternatives[0].push(Fact::Plain(!is_at(&far_loss)))),
        Some(far_loss.clone())
    );
    assert_eq!(
        flaw(&|own| own.alternatives.push(vec![Fact::Plain(is_at(&far_win))])),
        Some(far_win.clone())
    );
}
