//! The facts that sentences are made of, and their truth at sample positions.

use super::sentence::FactColumn;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::rule::phrase;
use crate::kernel::automaton::{Digits, Machine};
use crate::kernel::digits::description::{Fact, Property};
use crate::kernel::expr::{Expr, Op, Unary};

/// The largest multiple of a power that is named.
const MAX_HEAD: usize = 16;

/// How a fact is worked out.
enum FactTest {
    Plain(Expr),
    /// Places in the vocabulary's properties and terms.
    Digits(usize, Vec<usize>),
}

pub(super) struct FactPool {
    digits: Digits,
    terms: Vec<Expr>,
    /// Each property's machine and floors.
    properties: Vec<(Machine, Vec<i64>)>,
    tests: Vec<FactTest>,
    /// For each test, a fact and then its opposite.
    pub columns: Vec<FactColumn>,
    samples_read: usize,
}

impl FactPool {
    pub fn new(digits: Digits, width: usize, budget: &Budget) -> Result<Self> {
        let mut vocabulary = Self {
            digits,
            terms: Vec::new(),
            properties: Vec::new(),
            tests: Vec::new(),
            columns: Vec::new(),
            samples_read: 0,
        };
        for condition in conditions(width) {
            let opposite = !condition.clone();
            vocabulary.tests.push(FactTest::Plain(condition.clone()));
            let facts = [condition, opposite].map(Fact::Plain);
            vocabulary.columns.extend(facts.map(FactColumn::new));
        }
        let alone: Vec<Vec<Expr>> = terms(width).into_iter().map(|term| vec![term]).collect();
        for property in of_one_number(digits) {
            vocabulary.add(&property, &alone, budget)?;
        }
        for property in OF_TWO_NUMBERS {
            vocabulary.add(&property, &pairs(width), budget)?;
        }
        Ok(vocabulary)
    }

    fn add(&mut self, property: &Property, subjects: &[Vec<Expr>], budget: &Budget) -> Result<()> {
        let machine = property.machine(self.digits, budget)?;
        for terms in subjects {
            let places = terms.iter().map(|term| self.place_of(term)).collect();
            self.tests
                .push(FactTest::Digits(self.properties.len(), places));
            self.columns.extend([true, false].map(|holds| {
                FactColumn::new(Fact::Digits {
                    property: property.clone(),
                    terms: terms.clone(),
                    holds,
                })
            }));
        }
        self.properties
            .push((machine, property.floors(self.digits)));
        Ok(())
    }

    fn place_of(&mut self, term: &Expr) -> usize {
        let known = self.terms.iter().position(|other| other == term);
        known.unwrap_or_else(|| {
            self.terms.push(term.clone());
            self.terms.len() - 1
        })
    }

    /// Extends the columns to the samples that are new.
    pub fn read(&mut self, samples: &[Vec<Int>], budget: &Budget) -> Result<()> {
        for (index, sample) in samples.iter().enumerate().skip(self.samples_read) {
            budget.spend(16 * self.tests.len())?;
            let values = self.terms.iter().map(|term| term.eval(sample, budget));
            let values: Vec<Int> = values.collect::<Result<_>>()?;
            let spell = |value: &Int| self.digits.of(&value.abs());
            let spellings: Vec<Vec<u8>> = values.iter().map(spell).collect();
            for (test, columns) in self.tests.iter().zip(self.columns.chunks_mut(2)) {
                let truth = match test {
                    FactTest::Plain(condition) => Some(condition.holds(sample, budget)?),
                    FactTest::Digits(property, terms) => {
                        let (machine, floors) = &self.properties[*property];
                        let mut bounded = terms.iter().zip(floors);
                        let is_clear = bounded.all(|(&term, &floor)| values[term] >= floor.into());
                        let read: Vec<&[u8]> =
                            terms.iter().map(|&term| &spellings[term][..]).collect();
                        is_clear.then(|| machine.reads(&read))
                    }
                };
                columns[0].note(index, truth);
                columns[1].note(index, truth.map(|truth| !truth));
            }
        }
        self.samples_read = samples.len();
        Ok(())
    }
}

const OF_TWO_NUMBERS: [Property; 5] = [
    Property::LowestPlaceExceeds,
    Property::SameZeros,
    Property::SameLength,
    Property::Shifted,
    Property::Overlap,
];

fn of_one_number(digits: Digits) -> Vec<Property> {
    // Only in a whole base does a 0 at the end multiply.
    let heads: Vec<usize> = match digits {
        Digits::Base(_) => (1..=MAX_HEAD)
            .filter(|head| head % digits.radix() > 0)
            .collect(),
        Digits::Metallic(_) => vec![1],
    };
    let mut properties: Vec<Property> = heads.into_iter().map(Property::Round).collect();
    properties.push(Property::OddLength);
    properties.extend((2..=4).map(Property::OddZeroGroups));
    let top = digits.top() as u8;
    for digit in (0..=top).filter(|&digit| digit < 3 || digit == top) {
        let kinds = [
            Property::OddEnding,
            Property::OddCount,
            Property::StartsWith,
            Property::EndsIn,
            Property::Has,
        ];
        properties.extend(kinds.map(|kind| kind(digit)));
    }
    // These only say in a roundabout way whether a number is 0.
    properties.retain(|property| match property {
        Property::StartsWith(digit) => *digit > 0 && top > 1,
        Property::Has(1) => top > 1,
        _ => true,
    });
    properties
}

fn shifted(term: &Expr, shift: i64) -> Expr {
    Expr::sum(&(term.clone() + Expr::int(shift)).linear())
}

/// Each pair of different variables, the earlier first.
fn variable_pairs(width: usize) -> impl Iterator<Item = [Expr; 2]> {
    (0..width).flat_map(|later| (0..later).map(move |earlier| [earlier, later].map(Expr::Var)))
}

/// The numbers whose digits a fact may be about.
fn terms(width: usize) -> Vec<Expr> {
    let mut plain: Vec<Expr> = (0..width).map(Expr::Var).collect();
    if width == 1 {
        plain.extend((2..=4).map(|factor| Expr::weighted([factor.into()])));
    }
    if width == 2 {
        let [x, y] = [0, 1].map(Expr::Var);
        plain.push((x.clone() - y.clone()).apply(Unary::Abs));
        plain.extend([Op::Add, Op::Min, Op::Max].map(|op| x.clone().op(op, y.clone())));
    }
    let reach: i64 = if width == 1 { 6 } else { 2 };
    let shifts = |term| (-reach..=reach).map(move |shift| shifted(term, shift));
    plain.iter().flat_map(shifts).collect()
}

fn pairs(width: usize) -> Vec<Vec<Expr>> {
    let mut plain: Vec<[Expr; 2]> = variable_pairs(width).collect();
    if width == 2 {
        plain.push([Op::Min, Op::Max].map(|op| Expr::Var(0).op(op, Expr::Var(1))));
    }
    let mut pairs: Vec<Vec<Expr>> = Vec::new();
    for both in plain {
        for shifts in [[0, 0], [1, 1], [-1, -1], [0, 1], [1, 0], [0, -1], [-1, 0]] {
            let [one, other] = [0, 1].map(|side| shifted(&both[side], shifts[side]));
            pairs.extend([vec![one.clone(), other.clone()], vec![other, one]]);
        }
    }
    pairs
}

/// Plain arithmetic, to stand beside a fact about digits.
fn conditions(width: usize) -> Vec<Expr> {
    let mut conditions: Vec<Expr> = Vec::new();
    for variable in (0..width).map(Expr::Var) {
        for value in 0..4 {
            let compared = |op: Op| variable.clone().with(op, value);
            conditions.extend([Op::Eq, Op::Le].map(compared));
        }
        for modulus in 2..=5 {
            let remainder = variable.clone().with(Op::Mod, modulus);
            conditions.extend((0..modulus).map(|value| remainder.clone().with(Op::Eq, value)));
        }
    }
    for [one, other] in variable_pairs(width) {
        let difference = one.clone() - other.clone();
        for gap in -1..=1 {
            conditions.extend([Op::Eq, Op::Le].map(|op| phrase::compare(&difference, op, gap)));
        }
        conditions.push(one.clone().op(Op::Min, other.clone()).with(Op::Eq, 0));
        conditions.push((one + other).with(Op::Mod, 2).with(Op::Eq, 0));
    }
    conditions
}
