//! What can be asked of a term, with one question kept for each set of rows that it picks.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::operators::{FACTORED, is_prime};
use super::rows::Rows;
use super::spell::{Speller, compared};
use super::terms::TermId;
use crate::base::int::Int;
use crate::kernel::expr::{Builtin, Expr, Op};

/// Terms up to these costs are compared with each of their values, and with a few small ones.
const PLAINEST: u8 = 5;
const PLAIN: u8 = 10;

#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    Always,
    Compare(TermId, Op, i32),
    Odd(TermId),
    Prime(TermId),
    /// With a bit for each member of the set.
    Among(TermId, u32),
    Between(TermId, Op, TermId),
    /// Whether the term is the Grundy value. It is written as the term itself.
    Value(TermId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Condition {
    pub rows: Rows,
    pub cost: u8,
    pub question: Question,
}

#[derive(Default)]
pub(super) struct Conditions {
    all: Vec<Condition>,
    places: FxHashMap<u64, u32>,
}

impl Question {
    pub fn expr(self, speller: &Speller<'_>) -> Expr {
        match self {
            Self::Always => Expr::TRUE,
            Self::Compare(term, op, number) => compared(speller.number(term), op, number.into()),
            Self::Odd(term) => speller.number(term).with(Op::Mod, 2).with(Op::Eq, 1),
            Self::Prime(term) => Builtin::Prime.of([speller.number(term)]),
            Self::Among(term, set) => {
                let members = (0..32_i64).filter(|member| set >> member & 1 != 0);
                speller.number(term).among(members.map(Int::from))
            }
            Self::Between(one, op, other) => speller.number(one).op(op, speller.number(other)),
            Self::Value(term) => speller.number(term),
        }
    }
}

impl Conditions {
    /// Keeps the condition, unless one as cheap picks the same rows, or else just the others.
    pub fn add(&mut self, rows: Rows, cost: u8, question: Question) {
        let is_reversible = !matches!(question, Question::Value(_));
        let key = FxBuildHasher.hash_one(rows.unless(is_reversible && rows.has(0)));
        let condition = Condition { rows, cost, question };
        match self.places.entry(key) {
            Entry::Occupied(place) if self.all[*place.get() as usize].cost <= cost => {}
            Entry::Occupied(place) => self.all[*place.get() as usize] = condition,
            Entry::Vacant(place) => {
                place.insert(self.all.len() as u32);
                self.all.push(condition);
            }
        }
    }

    /// Adds the questions on a term of this cost. `won` are the rows that are won, if that is what is fitted.
    /// Returns about the steps that this took.
    pub fn ask_of(&mut self, term: TermId, cost: u8, values: &[i32], won: Option<Rows>) -> usize {
        let (least, most) = (values.iter()).fold((i32::MAX, i32::MIN), |(least, most), &value| {
            (least.min(value), most.max(value))
        });
        let mut asked: usize = 0;
        let mut add = |rows: Rows, extra: u8, question: Question| {
            asked += 1;
            self.add(rows, cost + extra, question);
        };
        let mut numbers: Vec<i32> = (0..=1 + i32::from(cost <= PLAIN)).collect();
        if cost <= PLAINEST {
            numbers.extend(values);
            numbers.sort_unstable();
            numbers.dedup();
        }
        for number in numbers.into_iter().filter(|own| (least..=most).contains(own)) {
            let digits = (32 - number.unsigned_abs().leading_zeros()) as u8;
            let extra = 1 + digits + u8::from(number != 0);
            let question = |op: Op| Question::Compare(term, op, number);
            add(Rows::of(values, |value| value == number), extra, question(Op::Eq));
            if least < number && number < most {
                add(Rows::of(values, |value| value > number), extra, question(Op::Gt));
            }
        }
        if least < 0 && most > 0 {
            add(Rows::of(values, |value| value < 0), 1, Question::Compare(term, Op::Lt, 0));
        }
        add(Rows::of(values, |value| value & 1 != 0), 2, Question::Odd(term));
        if cost <= PLAIN && i64::from(most) < FACTORED {
            add(Rows::of(values, is_prime), 3, Question::Prime(term));
        }
        if let Some(won) = won.filter(|_| least >= 0 && (2..32).contains(&most)) {
            let mut seen = [0_u32; 2];
            (values.iter().enumerate()).for_each(|(row, value)| seen[usize::from(won.has(row))] |= 1 << value);
            // The values that are always lost, and those that are always won.
            for set in [seen[0] & !seen[1], seen[1] & !seen[0]] {
                if set.count_ones() > 1 {
                    let rows = Rows::of(values, |value| set >> value & 1 != 0);
                    add(rows, 2 + 2 * set.count_ones() as u8, Question::Among(term, set));
                }
            }
        }
        30 * asked
    }

    pub fn cheapest_first(mut self) -> Vec<Condition> {
        self.all.sort_by_key(|condition| condition.cost);
        self.all
    }
}
