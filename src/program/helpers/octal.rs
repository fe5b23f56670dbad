//! The Grundy values of an octal game, in far fewer steps than it has moves.
//!
//! This is the sparse space method of Berlekamp, Conway and Guy. A heap's class is twice its value plus its own parity, and
//! most classes have an odd number of ones under some mask. Two of those xor to an even one, so an option of an odd class has
//! a part of a rare class, and only the even ones need a search. Any mask gives the same values; a good one gives them sooner.

use super::sketch::Sketch;
use crate::program::tree::Holds::{SmallNumbers, Text};
use crate::program::tree::Returns;

/// Every value is below this, and so is every xor of two.
pub(in crate::program) const MAX_OCTAL_VALUE: u32 = 1024;
/// The heaps on which the steps are counted.
const SAMPLES: usize = 512;

pub(super) fn octal_values(code: &mut Sketch) {
    code.about("The Grundy values of the octal game with these digits. Few heaps are rare, and two others never give a value that is common.");
    code.signature(&["length", "mask", "common"], Returns::Array(SmallNumbers));
    code.takes(&[("digits", Text)]);
    code.zeros("values", SmallNumbers, "length");
    code.zeros("seen", SmallNumbers, &MAX_OCTAL_VALUE.to_string());
    code.zeros("rare", SmallNumbers, "0");
    code.for_range("heap", ["1", "length", "1"], |code| {
        code.zeros("splits", SmallNumbers, "0");
        code.for_range("taken", ["0", "min(len(digits), heap + 1)", "1"], |code| {
            code.declare("digit", "digits[taken] - 48");
            code.declare("rest", "heap - taken");
            code.when(
                "(digit & (1 if rest == 0 else 2)) != 0 and taken > 0",
                |code| code.store("seen", "values[rest]", "heap"),
            );
            code.when("digit >= 4", |code| {
                code.push("splits", "rest");
                code.for_range("at", ["0", "len(rare)", "1"], |code| {
                    code.when("rare[at] < rest", |code| {
                        code.store("seen", "values[rare[at]] ^ values[rest - rare[at]]", "heap")
                    });
                });
            });
        });
        code.declare("value", "0");
        code.declare("part", "1");
        code.repeat_while("seen[value] == heap", |code| code.set("value", "value + 1"));
        code.repeat_while("2 * part <= heap", |code| {
            code.declare("possible", "0");
            code.for_range("split", ["0", "len(splits)", "1"], |code| {
                code.when(
                    "bit_count((2 * value + splits[split] % 2) & mask) % 2 == 0",
                    |code| code.set("possible", "1"),
                );
            });
            code.when("possible == 0", |code| code.set("part", "heap"));
            code.repeat_while("seen[value] != heap and 2 * part <= heap", |code| {
                code.for_range("one", ["0", "len(splits)", "1"], |code| {
                    code.when("part < splits[one]", |code| {
                        code.store("seen", "values[part] ^ values[splits[one] - part]", "heap")
                    });
                });
                code.set("part", "part + 1");
            });
            code.repeat_while("seen[value] == heap", |code| code.set("value", "value + 1"));
        });
        code.store("values", "heap", "value");
        code.when(
            "bit_count((2 * value + heap % 2) & mask) % 2 != common",
            |code| code.push("rare", "heap"),
        );
    });
    code.give("values");
}

/// How [`octal_values`] tells the rare heaps from the common ones.
#[derive(Clone, Copy)]
pub(in crate::program) struct Rarity {
    pub mask: u32,
    /// The parity of the common classes under the mask.
    pub common: u32,
}

fn class(value: u32, heap: usize) -> u32 {
    2 * value + heap as u32 % 2
}

impl Rarity {
    /// The quickest for a game with these `values`, which may split a heap after each of these `takes`; with its steps.
    pub fn best(values: &[u32], takes: &[usize]) -> (Self, f64) {
        let classes = 2 * values
            .iter()
            .max()
            .map_or(1, |most| (most + 1).next_power_of_two());
        let mut counts = vec![0_usize; classes as usize];
        for (heap, &value) in values.iter().enumerate() {
            counts[class(value, heap) as usize] += 1;
        }
        let rare = |rarity: &Self| -> usize {
            let own = (0..classes).filter(|&class| rarity.parity(class) != rarity.common);
            own.map(|class| counts[class as usize]).sum()
        };
        let all = (2..classes).flat_map(|mask| [0, 1].map(|common| Self { mask, common }));
        // It is of use only if no two common heaps give a common value.
        let is_of_use = |rarity: &Self| {
            takes
                .iter()
                .all(|&taken| rarity.parity(taken as u32 % 2) != rarity.common)
        };
        let best = all
            .filter(is_of_use)
            .min_by_key(rare)
            .unwrap_or(Self { mask: 0, common: 0 });
        (best, best.steps(values, takes))
    }

    fn parity(self, class: u32) -> u32 {
        (class & self.mask).count_ones() % 2
    }

    /// An estimate, which leaves out the few options that are no splits.
    fn steps(self, values: &[u32], takes: &[usize]) -> f64 {
        /// For each split that is looked at.
        const STEPS: f64 = 1.5;
        let is_rare = |&heap: &usize| self.parity(class(values[heap], heap)) != self.common;
        let rare: Vec<usize> = (1..values.len()).filter(is_rare).collect();
        let looks = |heap: usize| {
            let rests: Vec<usize> = takes
                .iter()
                .filter_map(|&taken| heap.checked_sub(taken))
                .collect();
            let is_possible = |value: u32| {
                rests
                    .iter()
                    .any(|&rest| self.parity(class(value, rest)) == 0)
            };
            let mut is_sought = vec![false; MAX_OCTAL_VALUE as usize];
            (0..=values[heap]).for_each(|value| is_sought[value as usize] = is_possible(value));
            let mut sought = is_sought.iter().filter(|&&is_sought| is_sought).count();
            let listed = &rare[..rare.partition_point(|&own| own < heap)];
            let mut looks = 0;
            for (turn, part) in listed.iter().copied().chain(1..=heap / 2).enumerate() {
                if sought == 0 && turn >= listed.len() {
                    break;
                }
                looks += rests.len();
                for rest in rests.iter().filter(|&&rest| part < rest) {
                    let option = (values[part] ^ values[rest - part]) as usize;
                    sought -= usize::from(std::mem::take(&mut is_sought[option]));
                }
            }
            looks
        };
        // An odd stride meets heaps of both parities.
        let stride = (values.len() / SAMPLES) | 1;
        let sampled: usize = (1..values.len()).step_by(stride).map(looks).sum();
        STEPS * sampled as f64 * stride as f64
    }
}
