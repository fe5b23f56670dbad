//! Every short term, cheapest first, with one kept for each column of values.

use std::hash::BuildHasher;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::atoms::{Atom, Kind};
use super::operators::{Action, FACTORED, LARGE, Nature, Operator, Reshape};
use super::rows::ROWS;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::Scope;
use crate::kernel::game::State;

/// The most values that are kept of numbers, and of lists. Later terms are only tested, and are no operands.
const MAX_KEPT: usize = 10 << 20;
const MAX_COST: u8 = 24;
/// The least cost of a total, by which lists may lag behind numbers.
const LAG: u8 = 2;
/// The shape of a number: one value in each row.
const NUMBER: usize = 0;

pub(super) type TermId = u32;

#[derive(Clone, Copy)]
pub(super) enum Make {
    Atom(usize),
    /// An operator with one operand has it twice.
    Apply(&'static Operator, [TermId; 2]),
}

pub(super) struct Term {
    pub make: Make,
    pub cost: u8,
    is_constant: bool,
    has_a_product: bool,
    /// Whether it is a list with a member for each factor of a number. Nobody looks for a pattern in their order.
    is_of_factors: bool,
    /// Lists of one shape have the same length in each row.
    pub shape: usize,
    /// Each row's values in turn, if they are kept.
    values: Box<[i32]>,
}

/// Is shown each new number with its values.
pub(super) type Visit<'a> = &'a mut dyn FnMut(TermId, &Term, &[i32]);

pub(super) struct Terms<'a> {
    pub atoms: &'a [Atom],
    all: Vec<Term>,
    /// Where each row's members end.
    shapes: IndexSet<Vec<u32>, FxBuildHasher>,
    seen: FxHashSet<u64>,
    /// The kept numbers, and the kept lists, by their costs.
    kept: [Vec<Vec<TermId>>; 2],
    room: [usize; 2],
}

impl Term {
    pub fn is_list(&self) -> bool {
        self.shape != NUMBER
    }
}

impl std::ops::Index<TermId> for Terms<'_> {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.all[id as usize]
    }
}

impl<'a> Terms<'a> {
    /// All the terms on `rows` that the budget is enough for.
    pub fn new(
        atoms: &'a [Atom],
        rows: &[State],
        operators: &[&'static Operator],
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Self {
        let mut terms = Self {
            atoms,
            all: Vec::new(),
            shapes: IndexSet::from_iter([Vec::new()]),
            seen: FxHashSet::default(),
            kept: [(); 2].map(|()| vec![Vec::new(); usize::from(MAX_COST) + 1]),
            room: [MAX_KEPT; 2],
        };
        let _ = (0..=MAX_COST).try_for_each(|cost| {
            terms.add_atoms(rows, cost, budget, visit);
            terms.add_all(operators, true, cost.saturating_sub(LAG), budget, visit)?;
            terms.add_all(operators, false, cost, budget, visit)
        });
        terms
    }

    /// The numbers whose values are kept, cheapest first.
    pub fn numbers(&self) -> impl Iterator<Item = TermId> {
        self.kept[0].iter().flatten().copied()
    }

    /// Of a term that is kept.
    pub fn values(&self, id: TermId) -> &[i32] {
        &self[id].values
    }

    fn add_atoms(&mut self, rows: &[State], cost: u8, budget: &Budget, visit: Visit<'_>) {
        for (index, atom) in self.atoms.iter().enumerate() {
            let mut values: Vec<i32> = Vec::new();
            if atom.cost == cost
                && let Some(shape) = self.work_out_atom(atom, rows, budget, &mut values)
            {
                let term = Term {
                    make: Make::Atom(index),
                    cost,
                    is_constant: atom.is_constant(),
                    has_a_product: false,
                    is_of_factors: false,
                    shape,
                    values: Box::default(),
                };
                self.add(term, &values, visit);
            }
        }
    }

    fn work_out_atom(
        &mut self,
        atom: &Atom,
        rows: &[State],
        budget: &Budget,
        values: &mut Vec<i32>,
    ) -> Option<usize> {
        let small = |number: Int| {
            let number = number
                .small()
                .filter(|own| own.unsigned_abs() < LARGE as u64);
            number.map(|number| number as i32)
        };
        let mut ends: Vec<u32> = Vec::new();
        for row in rows {
            let (Kind::List(list) | Kind::Places { of: list, .. }) = &atom.kind else {
                let Kind::Number(expr) = &atom.kind else {
                    continue;
                };
                values.push(small(row.eval(expr, budget).ok()?)?);
                continue;
            };
            let start = values.len();
            let runs = list
                .runs(&Scope::new(&row.values, &row.lists), budget)
                .ok()?;
            for (member, count) in runs {
                values.extend(std::iter::repeat_n(small(member)?, count.index()?));
            }
            if let Kind::Places {
                from_the_end,
                first,
                ..
            } = atom.kind
            {
                (first..)
                    .zip(&mut values[start..])
                    .for_each(|(place, value)| *value = place);
                if from_the_end {
                    values[start..].reverse();
                }
            }
            ends.push(values.len() as u32);
        }
        Some(self.shapes.insert_full(ends).0)
    }

    /// Adds the lists, or else the numbers, that operators make at this cost.
    fn add_all(
        &mut self,
        operators: &[&'static Operator],
        is_list: bool,
        cost: u8,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let mut scratch: [Vec<i32>; 2] = Default::default();
        for &operator in operators {
            let Some(rest) = cost.checked_sub(operator.cost) else {
                continue;
            };
            for [(one_kind, one_cost), (other_kind, other_cost)] in
                Self::operands(operator, is_list, rest)
            {
                let ones = self.kept[usize::from(one_kind)][usize::from(one_cost)].clone();
                let others = self.kept[usize::from(other_kind)][usize::from(other_cost)].clone();
                for one in ones {
                    let others = match operator.action {
                        Action::Binary(..) => &others[..],
                        _ => &[one],
                    };
                    for &other in others {
                        budget.spend(self.try_one(
                            operator,
                            [one, other],
                            cost,
                            &mut scratch,
                            visit,
                        ))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether each operand is a list, and its cost, in each way that `operator` gives such a term from operands
    /// that cost so much in all.
    fn operands(operator: &Operator, gives_a_list: bool, cost: u8) -> Vec<[(bool, u8); 2]> {
        let only = |is_list: bool| vec![[(is_list, cost); 2]];
        match (&operator.action, gives_a_list) {
            (Action::Unary(..), _) => only(gives_a_list),
            (Action::Total(..), false) | (Action::Reshape(..), true) => only(true),
            (Action::Expand(..), true) => only(false),
            (Action::Binary(..), false) if operator.nature == Nature::Comparison => Vec::new(),
            (Action::Binary(..), _) => {
                let kinds: &[[bool; 2]] = match gives_a_list {
                    true => &[[true, false], [true, true], [false, true]],
                    false => &[[false, false]],
                };
                let splits = |[one, other]: [bool; 2]| {
                    (0..=cost)
                        .rev()
                        .map(move |own| [(one, own), (other, cost - own)])
                };
                kinds.iter().copied().flat_map(splits).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Adds the term if it is new and has small values. Returns the steps that this took.
    fn try_one(
        &mut self,
        operator: &'static Operator,
        operands: [TermId; 2],
        cost: u8,
        [values, spread]: &mut [Vec<i32>; 2],
        visit: Visit<'_>,
    ) -> usize {
        let [one, other] = operands.map(|id| &self[id]);
        let has_a_product = one.has_a_product || other.has_a_product;
        let is_symmetric = !matches!(operator.nature, Nature::Plain | Nature::Comparison);
        let is_a_mirror =
            (one.is_list(), one.cost, operands[1]) < (other.is_list(), other.cost, operands[0]);
        let is_ordered = matches!(
            operator.action,
            Action::Reshape(_, Reshape::Differences | Reshape::Whole(_))
        );
        if (one.is_constant && other.is_constant)
            || (one.is_of_factors && is_ordered)
            || (is_symmetric && is_a_mirror)
            || (operator.nature == Nature::Bitwise && has_a_product)
            || (one.is_list() && other.is_list() && one.shape != other.shape)
        {
            return 1;
        }
        let scrambles =
            |term: &Term| !term.is_constant && term.values.iter().any(|&value| value > 1);
        let has_a_product = has_a_product
            || (operator.nature == Nature::Product && scrambles(one) && scrambles(other));
        let is_of_factors = one.is_of_factors
            || other.is_of_factors
            || matches!(operator.action, Action::Expand(..));
        let work = one.values.len().max(other.values.len());
        values.clear();
        let is_new = self
            .work_out(operator, operands, values, spread)
            .is_some_and(|shape| {
                let term = Term {
                    make: Make::Apply(operator, operands),
                    cost,
                    is_constant: false,
                    has_a_product,
                    is_of_factors: is_of_factors && shape != NUMBER,
                    shape,
                    values: Box::default(),
                };
                self.add(term, values, visit)
            });
        let quarters = match (&operator.action, operator.nature) {
            (_, Nature::Slow) => 12,
            (Action::Reshape(..), _) => 4,
            _ => 2,
        };
        (quarters + usize::from(is_new)) * work / 4
    }

    /// Returns the shape of the values, unless one is missing or large.
    fn work_out(
        &mut self,
        operator: &Operator,
        operands: [TermId; 2],
        values: &mut Vec<i32>,
        spread: &mut Vec<i32>,
    ) -> Option<usize> {
        let [one, other] = operands.map(|id| &self[id]);
        let shape = one.shape.max(other.shape);
        let spans = || {
            let ends = self.shapes[shape].iter().map(|&end| end as usize);
            std::iter::once(0)
                .chain(ends.clone())
                .zip(ends)
                .map(|(start, end)| start..end)
        };
        let mut ends: Vec<u32> = Vec::new();
        match &operator.action {
            Action::Unary(on_each, _) => return on_each(&one.values, values).then_some(shape),
            Action::Binary(on_each, _) => {
                let mut sides = [&one.values[..], &other.values[..]];
                if one.shape != other.shape {
                    let number = &mut sides[usize::from(one.is_list())];
                    spread.clear();
                    (spans().zip(*number))
                        .for_each(|(span, &value)| spread.resize(span.end, value));
                    *number = spread;
                }
                return on_each(sides[0], sides[1], values).then_some(shape);
            }
            Action::Total(total, _) => {
                for span in spans() {
                    values.push(total(&one.values[span]).filter(|own| own.abs() < LARGE)? as i32);
                }
                return Some(NUMBER);
            }
            Action::Reshape(members, _) => spans().for_each(|span| {
                members(&one.values[span], values);
                ends.push(values.len() as u32);
            }),
            Action::Expand(members, _) => {
                for &value in &one.values {
                    members(Some(value.into()).filter(|&own| own < FACTORED)?, values);
                    ends.push(values.len() as u32);
                }
            }
        }
        let is_small = values.iter().all(|&value| i64::from(value).abs() < LARGE);
        is_small.then(|| self.shapes.insert_full(ends).0)
    }

    /// Returns whether the term is of use: its values are new, and they are not all one unless it is a constant.
    fn add(&mut self, mut term: Term, values: &[i32], visit: Visit<'_>) -> bool {
        let is_flat = values.iter().all(|&value| value == values[0]);
        if (is_flat && !term.is_constant)
            || !self
                .seen
                .insert(FxBuildHasher.hash_one((term.shape, values)))
        {
            return false;
        }
        let (id, kind) = (self.all.len() as TermId, usize::from(term.is_list()));
        if let Some(room) = self.room[kind].checked_sub(values.len().max(ROWS)) {
            self.room[kind] = room;
            term.values = values.into();
            self.kept[kind][usize::from(term.cost)].push(id);
        }
        if !term.is_list() {
            visit(id, &term, values);
        }
        self.all.push(term);
        true
    }
}
