//! A long list of remainders, said as a few stretches that each repeat, and a few exceptions.
//!
//! A game with small takes and one large one plays like the small takes alone until the large one
//! comes within reach. So its long period is made of stretches with short periods.

use super::phrase::{self, Labels};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::rule::exactly;

const MAX_STRETCHES: usize = 12;
const MAX_EXCEPTIONS: usize = 24;
const MAX_PERIOD: i64 = 1024;
/// A stretch must have so many labels beyond the first period.
const LEAST_REPEATED: usize = 6;

/// Values up to `last` whose labels follow `pattern`, which has the labels of the remainders.
struct Stretch {
    last: i64,
    period: i64,
    pattern: Vec<(i64, bool)>,
}

impl Stretch {
    /// The stretch from the first label that repeats the most, and how many labels it has.
    fn first_of(labels: &Labels) -> Option<(Self, usize)> {
        let mut best: Option<(i64, usize)> = None;
        let mut most_repeated = LEAST_REPEATED - 1;
        for period in 1..=MAX_PERIOD.min(labels.len() as i64 / 2) {
            // A multiple of a period that repeats reaches no further.
            if best.is_some_and(|(best, count)| period % best == 0 && count > period as usize) {
                continue;
            }
            let count = repeating(labels, period);
            let repeated = count.saturating_sub(period as usize);
            if repeated > most_repeated && repeated >= period as usize {
                most_repeated = repeated;
                best = Some((period, count));
            }
        }
        let (period, count) = best?;
        let stretch = Self {
            last: labels[count - 1].0,
            period,
            pattern: phrase::fold(labels[..count].iter().copied(), period)?,
        };
        Some((stretch, count))
    }

    fn predicts(&self, (value, meant): (i64, bool)) -> bool {
        self.pattern
            .binary_search(&(value % self.period, meant))
            .is_ok()
    }
}

/// How many labels, from the first, repeat with this period.
fn repeating(labels: &Labels, period: i64) -> usize {
    let mut pattern: Vec<Option<bool>> = vec![None; period as usize];
    let clashes = |&(value, meant): &(i64, bool)| {
        *pattern[(value % period) as usize].get_or_insert(meant) != meant
    };
    labels.iter().position(clashes).unwrap_or(labels.len())
}

/// Cuts the labels greedily into stretches. A label that starts none is passed over.
fn stretches(mut labels: &Labels) -> Option<Vec<Stretch>> {
    let mut stretches: Vec<Stretch> = Vec::new();
    let mut passed_over: usize = 0;
    while !labels.is_empty() {
        if let Some((stretch, count)) = Stretch::first_of(labels) {
            stretches
                .pop_if(|last| last.period == stretch.period && last.pattern == stretch.pattern);
            stretches.push(stretch);
            labels = &labels[count..];
        } else {
            passed_over += 1;
            labels = &labels[1..];
        }
        if stretches.len() > MAX_STRETCHES || passed_over > MAX_EXCEPTIONS {
            return None;
        }
    }
    Some(stretches)
}

/// A condition that gives the labels of the values of `term % modulus`, if they fall into stretches.
pub(super) fn condition(term: &Expr, modulus: i64, labels: &Labels) -> Option<Expr> {
    let remainder = term.clone().with(Op::Mod, modulus);
    let stretches = stretches(labels)?;
    let (last, earlier) = stretches.split_last()?;
    let within = |stretch: &Stretch| {
        let inner = if modulus % stretch.period == 0 {
            term
        } else {
            &remainder
        };
        phrase::remainders(inner, stretch.period, &stretch.pattern)
    };
    let mut usual = within(last);
    for stretch in earlier.iter().rev() {
        let is_within = remainder.clone().with(Op::Le, stretch.last);
        usual = is_within.choose(within(stretch), usual);
    }
    let mut added: Vec<i64> = Vec::new();
    let mut removed: Vec<i64> = Vec::new();
    for &(value, meant) in labels {
        let stretch = earlier.iter().find(|stretch| value <= stretch.last);
        if !stretch.unwrap_or(last).predicts((value, meant)) {
            let exceptions = if meant { &mut added } else { &mut removed };
            exceptions.push(value);
        }
    }
    let kept = Expr::all([usual, !exactly(&remainder, &removed)]);
    Some(Expr::any([kept, exactly(&remainder, &added)]))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::base::budget::{self, Budget};
    use crate::base::player::Player;
    use crate::base::testing::config;

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn a_condition_gives_every_label(
            parts in vec((vec(any::<bool>(), 1..7), 1..90_usize), 1..5),
            unlabelled in vec(0..200_i64, 0..30),
        ) {
            let meant = parts.iter().flat_map(|(pattern, length)| pattern.iter().cycle().take(*length));
            let mut labels: Vec<(i64, bool)> = (0..).zip(meant.copied()).collect();
            let modulus = labels.len() as i64;
            labels.retain(|label| !unlabelled.contains(&label.0));
            let found = phrase::remainders(&Expr::Var(0), modulus, &labels);
            for (value, meant) in labels {
                let holds = found.holds(&[(value + modulus).into()], &Budget::default());
                prop_assert_eq!(holds.unwrap(), meant, "at {}", value);
            }
        }
    }

    #[test]
    fn one_large_take_leaves_the_rule_short() {
        let formula = |takes: &str, play: &str| {
            let game = format!("piles: n; play: {play}; both: n -= i for i in {{{takes}}}");
            let found = crate::derive(&game.parse().unwrap(), 6 * budget::DEFAULT_TIME).unwrap();
            assert!(found.is_proved(), "{game}");
            found.formula(Player::Left).unwrap()
        };
        assert_eq!(
            formula("1, 2, 999", "normal"),
            "n % 1000 == 999 or n % 1000 % 3 != 0"
        );
        for takes in ["1, 500", "1, 2, 300", "2, 3, 1000", "1, 100, 101"] {
            for play in ["normal", "misere"] {
                let formula = formula(takes, play);
                assert!(formula.len() < 80, "{takes}, {play}: {formula}");
            }
        }
    }
}
