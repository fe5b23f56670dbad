//! The values of any piles, by a depth-first search of the parts that their moves leave.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::base::budget::{self, Budget};
use crate::base::error::{Error, Result};
use crate::kernel::game::{Point, Sum};
use crate::machine::{Ending, Routine};
use crate::table::keys::{Key, Keys, are_small};
use crate::table::search::endless_play;

/// In place of a value: the pile's options are being worked out.
const OPEN: u32 = u32::MAX;
/// The most piles that are remembered, or wait on the stack.
const MAX_HELD: usize = budget::MEMORY / 64;

#[derive(Default)]
pub(super) struct SearchedValues {
    routine: Option<Routine>,
    keys: Keys,
    known: FxHashMap<Key, u32>,
    options: FixedBitSet,
}

/// The options of one pile, as they come.
struct Options<'a> {
    keys: &'a mut Keys,
    known: &'a FxHashMap<Key, u32>,
    swept: &'a [u32],
    values: &'a mut FixedBitSet,
    /// The parts that have no value yet, each with its size.
    missing: Vec<(i64, Key)>,
}

impl Options<'_> {
    /// Takes in an option with the fields of these parts.
    #[inline]
    fn add<'p>(&mut self, parts: impl Iterator<Item = (&'p [i64], bool)>) -> ControlFlow<()> {
        let mut xor: u32 = 0;
        for (part, is_odd) in parts {
            let value = match *part {
                [pile] if pile < self.swept.len() as i64 => self.swept[pile as usize],
                _ => {
                    let key = self.keys.key(part, 0);
                    let value = self.known.get(&key).filter(|&&value| value != OPEN);
                    value.copied().unwrap_or_else(|| {
                        self.missing.push((part[0], key));
                        0
                    })
                }
            };
            xor ^= if is_odd { value } else { 0 };
        }
        self.values.grow_and_insert(xor as usize);
        match self.missing.len() > MAX_HELD {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

fn words_of(pile: &Point, keys: &mut Keys) -> Vec<i64> {
    pile.values()
        .iter()
        .map(|field| keys.word_for(field))
        .collect()
}

impl SearchedValues {
    /// The value of a legal pile. `swept` has those of the least piles.
    pub fn value(
        &mut self,
        sum: &Sum,
        pile: &Point,
        swept: &[u32],
        budget: &Budget,
    ) -> Result<u32> {
        let words = words_of(pile, &mut self.keys);
        let key = self.keys.key(&words, 0);
        let mut stack: Vec<Key> = vec![key];
        let result = self.work_out(sum, &mut stack, swept, budget);
        for unfinished in &stack {
            if self.is_open(unfinished) {
                self.known.remove(unfinished);
            }
        }
        result.map(|()| self.known[&key])
    }

    fn is_open(&self, key: &Key) -> bool {
        self.known.get(key) == Some(&OPEN)
    }

    fn pile(&self, key: Key) -> Point {
        let mut words: Vec<i64> = Vec::new();
        self.keys.unpack(key, &mut words);
        Point::new(words.iter().map(|&word| self.keys.number_for(word)))
    }

    /// Works out the piles on `stack`, the last first. One whose options are not all known stays there,
    /// open, below those that are missing; so the open ones are a line of play, and meeting one is a cycle.
    fn work_out(
        &mut self,
        sum: &Sum,
        stack: &mut Vec<Key>,
        swept: &[u32],
        budget: &Budget,
    ) -> Result<()> {
        while let Some(&key) = stack.last() {
            if *self.known.entry(key).or_insert(OPEN) != OPEN {
                stack.pop();
                continue;
            }
            let mut missing = self.mark_options(sum, key, swept, budget)?;
            budget.spend(32 + 8 * missing.len() + self.options.len() / 256)?;
            if missing.is_empty() {
                let mex = self.options.zeroes().next().unwrap_or(self.options.len());
                self.known.insert(key, mex as u32);
                continue;
            }
            if let Some(&(_, repeated)) = missing.iter().find(|part| self.is_open(&part.1)) {
                return Err(self.cycle(stack, repeated));
            }
            if stack.len() + missing.len() + self.known.len() + self.keys.bytes / 64 > MAX_HELD {
                return Err(budget::out_of_memory("the table of Grundy values"));
            }
            // The smallest is likely to need none of the others.
            missing.sort_by_key(|part| std::cmp::Reverse(part.0));
            missing.dedup();
            stack.extend(missing.iter().map(|part| part.1));
        }
        Ok(())
    }

    fn cycle(&self, stack: &[Key], repeated: Key) -> Error {
        let from = stack.iter().rposition(|&key| key == repeated).unwrap_or(0);
        let open = stack[from..].iter().filter(|key| self.is_open(key));
        endless_play(
            open.chain([&repeated])
                .map(|&key| self.pile(key).brief())
                .collect(),
        )
    }

    /// Marks the values of the options of a pile, and returns the parts that have none yet.
    fn mark_options(
        &mut self,
        sum: &Sum,
        key: Key,
        swept: &[u32],
        budget: &Budget,
    ) -> Result<Vec<(i64, Key)>> {
        let pile = self.pile(key);
        let words = words_of(&pile, &mut self.keys);
        self.options.clear();
        let mut options = Options {
            keys: &mut self.keys,
            known: &self.known,
            swept,
            values: &mut self.options,
            missing: Vec::new(),
        };
        let mut fits = are_small(&words);
        if fits {
            let routine = self.routine.get_or_insert_with(|| sum.options_routine());
            let ending = routine.run_on(&words, budget, &mut |offered, _| {
                fits = are_small(offered);
                match fits {
                    true => options.add(
                        offered[1..]
                            .chunks(words.len())
                            .map(|part| (part, offered[0] == 1)),
                    ),
                    false => ControlFlow::Break(()),
                }
            })?;
            fits &= ending != Ending::Fault;
        }
        for family in sum.families().filter(|_| !fits) {
            let _ = sum.each_option(family, &pile, budget, &mut |parts| {
                let parts: Vec<(Vec<i64>, bool)> = (parts.iter())
                    .map(|(part, count)| (words_of(part, options.keys), count.bit(0)))
                    .collect();
                Ok(options.add(parts.iter().map(|(part, is_odd)| (&part[..], *is_odd))))
            })?;
        }
        Ok(options.missing)
    }
}
