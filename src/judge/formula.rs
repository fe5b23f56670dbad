//! Evaluating an expression for many cases at once, lists and all.
//!
//! Each sum, xor or other fold of a list is a batch over the members of all the cases. Its results are one more
//! column for the batch over the cases.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use crate::base::wide::widen;
use crate::kernel::expr::{Expr, Fold, List, Op};
use crate::kernel::game::Problem;
use crate::table::{Batch, Column};

/// Stands for a number that no word holds. It is out of every batch's range.
pub(super) const NO_WORD: i64 = -1;
/// The members that are evaluated at a time; they stay in the first-level cache.
const MEMBERS: usize = 1 << 10;

/// Cases in machine words.
#[derive(Clone, Copy)]
pub(super) struct Cases<'a> {
    /// The variables of each case.
    pub rows: &'a [i64],
    pub width: usize,
    /// For each list, its members in one case after another.
    pub lists: &'a [Vec<i64>],
}

pub(super) struct CaseFormula {
    /// It reads the variables and then the folds.
    whole: Batch,
    /// Each may read those before it.
    folds: Vec<ListFold>,
}

struct ListFold {
    fold: Fold,
    /// The variable that holds the length.
    length: usize,
    element: Element,
}

enum Element {
    Member(usize),
    /// With what each of its variables stands for.
    Formula(Batch, Vec<Input>),
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Member(usize),
    Index,
    /// A variable or a fold, which is the same for all the members of a case.
    OfCase(usize),
}

impl CaseFormula {
    /// Missing unless batches can do it all, from the lists that come with each case.
    pub fn new(expr: &Expr, problem: &Problem) -> Option<Self> {
        let lifter = Lifter {
            problem,
            folds: RefCell::default(),
        };
        let whole = lifter.lifted(expr);
        let folds = lifter.folds.into_inner();
        Some(Self {
            whole: Batch::fallible(&whole, problem.variables.len() + folds.len())?,
            folds,
        })
    }

    /// Sets `holds` to 1 or 0 for as many of the first cases as suit machine words, and counts them.
    pub fn holds(&self, cases: Cases<'_>, holds: &mut [u8]) -> usize {
        if self.folds.is_empty() {
            return self.whole.eval(cases.rows, holds);
        }
        self.run(cases, holds, |value| u8::from(value != 0))
    }

    /// How many of the first cases are sure to meet it. `holds` is room for the work.
    pub fn leading(&self, cases: Cases<'_>, holds: &mut [u8]) -> usize {
        let known = self.holds(cases, holds);
        memchr::memchr(0, &holds[..known]).unwrap_or(known)
    }

    /// The values for as many of the first `count` cases as suit machine words.
    pub fn values(&self, cases: Cases<'_>, count: usize) -> Vec<i64> {
        let mut values: Vec<i64> = vec![0; count];
        let known = self.run(cases, &mut values, |value| value);
        values.truncate(known);
        values
    }

    fn run<T>(&self, cases: Cases<'_>, out: &mut [T], convert: impl Fn(i64) -> T + Copy) -> usize {
        let mut columns = Columns {
            cases,
            folds: Vec::new(),
        };
        let mut count = out.len();
        for fold in &self.folds {
            let results = fold.results(&columns, count);
            count = results.len();
            columns.folds.push(results);
        }
        self.whole
            .run(|index| columns.get(index), &mut out[..count], convert)
    }
}

/// The variables of some cases, and the folds that are known so far.
struct Columns<'a> {
    cases: Cases<'a>,
    folds: Vec<Vec<i64>>,
}

impl Columns<'_> {
    fn get(&self, index: usize) -> Column<'_> {
        match index.checked_sub(self.cases.width) {
            None => Column::of(self.cases.rows, self.cases.width, index),
            Some(fold) => Column::of(&self.folds[fold], 1, 0),
        }
    }
}

impl ListFold {
    /// For as many of the first `count` cases as suit machine words.
    fn results(&self, columns: &Columns<'_>, count: usize) -> Vec<i64> {
        let lengths = columns.get(self.length);
        let mut results: Vec<i64> = vec![neutral(self.fold); count];
        // The members of some cases, by their indices. Only the first and the last may be part of a list.
        let mut pieces: Vec<(usize, Range<usize>)> = Vec::new();
        let (mut values, mut spread): (Vec<i64>, Vec<Vec<i64>>) = Default::default();
        let (mut case, mut index, mut done): (usize, usize, usize) = (0, 0, 0);
        while case < count {
            let mut size: usize = 0;
            pieces.clear();
            while case < count && size < MEMBERS {
                let length = lengths.at(case) as usize;
                let end = length.min(index + MEMBERS - size);
                pieces.push((case, index..end));
                size += end - index;
                (case, index) = if end == length {
                    (case + 1, 0)
                } else {
                    (case, end)
                };
            }
            let members = |list: usize| &columns.cases.lists[list][done..done + size];
            let elements = match &self.element {
                Element::Member(list) => members(*list),
                Element::Formula(batch, inputs) => {
                    spread.resize(inputs.len(), Vec::new());
                    for (input, column) in inputs.iter().zip(&mut spread) {
                        input.spread(&pieces, columns, column);
                    }
                    let column = |input: usize| match inputs[input] {
                        Input::Member(list) => Column::of(members(list), 1, 0),
                        _ => Column::of(&spread[input], 1, 0),
                    };
                    values.resize(size, 0);
                    let known = batch.run(column, &mut values, |value| value);
                    &values[..known]
                }
            };
            if let Some(unknown) = self.add(&pieces, elements, &mut results) {
                results.truncate(unknown);
                break;
            }
            done += size;
        }
        results
    }

    /// Folds `elements` into the results of their cases. Returns the first case that lacks some, or that overflows.
    fn add(
        &self,
        pieces: &[(usize, Range<usize>)],
        mut elements: &[i64],
        results: &mut [i64],
    ) -> Option<usize> {
        widen(
            #[inline(always)]
            || {
                for (case, indices) in pieces {
                    let Some(own) = elements.split_off(..indices.len()) else {
                        return Some(*case);
                    };
                    let Some(result) = folded(self.fold, results[*case], own) else {
                        return Some(*case);
                    };
                    results[*case] = result;
                }
                None
            },
        )
    }
}

impl Input {
    /// Gives `column` a value for each member, unless the list itself is the column.
    fn spread(
        self,
        pieces: &[(usize, Range<usize>)],
        columns: &Columns<'_>,
        column: &mut Vec<i64>,
    ) {
        column.clear();
        for (case, indices) in pieces {
            match self {
                Self::Member(_) => return,
                Self::Index => column.extend(indices.start as i64..indices.end as i64),
                Self::OfCase(index) => column.extend(std::iter::repeat_n(
                    columns.get(index).at(*case),
                    indices.len(),
                )),
            }
        }
    }
}

/// The fold of no members. The least and the greatest of none are out of every batch's range.
fn neutral(fold: Fold) -> i64 {
    match fold {
        Fold::Min => i64::MAX,
        Fold::Max => i64::MIN,
        _ => (fold == Fold::All).into(),
    }
}

#[inline(always)]
fn folded(fold: Fold, so_far: i64, values: &[i64]) -> Option<i64> {
    let mut values = values.iter().copied();
    Some(match fold {
        Fold::Sum => values.try_fold(so_far, i64::checked_add)?,
        Fold::Xor => values.fold(so_far, |xor, value| xor ^ value),
        Fold::Min => values.fold(so_far, i64::min),
        Fold::Max => values.fold(so_far, i64::max),
        Fold::Any => (values.fold(so_far, |any, value| any | value) != 0).into(),
        Fold::All => values.fold(so_far, |all, value| all & i64::from(value != 0)),
        Fold::Len | Fold::Gcd | Fold::Lcm => unreachable!("the lifter makes none of these"),
    })
}

/// Puts variables in the place of folds. One that it cannot take stays, and the batch around it is then refused.
struct Lifter<'a> {
    problem: &'a Problem,
    folds: RefCell<Vec<ListFold>>,
}

impl Lifter<'_> {
    fn lifted(&self, expr: &Expr) -> Expr {
        expr.rewrite(&|node| match node {
            Expr::Fold(fold, list) => Some(self.lift(*fold, list).unwrap_or_else(|| node.clone())),
            _ => None,
        })
    }

    /// The variable with the length of `list`, if each case has its own.
    fn length_of(&self, list: &List) -> Option<usize> {
        let List::Var(list, _) = list else {
            return None;
        };
        let is_own = self
            .problem
            .layout
            .as_ref()?
            .case()
            .lists()
            .any(|own| own == *list);
        is_own.then(|| self.problem.lists[*list].length)
    }

    fn lift(&self, fold: Fold, list: &List) -> Option<Expr> {
        let (fold, length, element) = match (fold, list) {
            (Fold::Gcd | Fold::Lcm, _) => return None,
            (Fold::Len, List::Var(..)) => return self.length_of(list).map(Expr::Var),
            (_, List::Var(id, _)) => (fold, self.length_of(list)?, Element::Member(*id)),
            (_, List::Generator(each)) => {
                let (fold, element) = match fold {
                    // The element might fail.
                    Fold::Len => (
                        Fold::Sum,
                        each.element.clone().op(Op::Eq, each.element.clone()),
                    ),
                    _ => (fold, each.element.clone()),
                };
                let element = match fold {
                    _ if each.condition == Expr::TRUE => element,
                    Fold::Min | Fold::Max => return None,
                    _ => Expr::If(Box::new([
                        each.condition.clone(),
                        element,
                        Expr::int(neutral(fold)),
                    ])),
                };
                let (length, name) = self.source(&each.source)?;
                (
                    fold,
                    length,
                    self.element(&self.lifted(&element), each.binder, name, length)?,
                )
            }
            _ => return None,
        };
        let mut folds = self.folds.borrow_mut();
        folds.push(ListFold {
            fold,
            length,
            element,
        });
        Some(Expr::Var(self.problem.variables.len() + folds.len() - 1))
    }

    /// The variable with the length of a generator's source, and what the generator's name is.
    fn source(&self, source: &List) -> Option<(usize, Input)> {
        match source {
            List::Var(list, _) => Some((self.length_of(source)?, Input::Member(*list))),
            List::Range([start, stop, step]) if *start == Expr::int(0) && *step == Expr::int(1) => {
                let mut lists = self.problem.layout.as_ref()?.case().lists();
                match self.lifted(stop) {
                    Expr::Var(length)
                        if lists.any(|list| self.problem.lists[list].length == length) =>
                    {
                        Some((length, Input::Index))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// `element`, in which `binder` stands for `name`.
    fn element(
        &self,
        element: &Expr,
        binder: usize,
        name: Input,
        length: usize,
    ) -> Option<Element> {
        let inputs: RefCell<Vec<Input>> = RefCell::default();
        let has_folds = Cell::new(false);
        let element = element.rewrite(&|node| {
            let input = match node {
                Expr::Var(variable) => Input::OfCase(*variable),
                Expr::Bound(own) if *own == binder => name,
                Expr::Item(list, index)
                    if let List::Var(id, _) = **list
                        && (name, &**index) == (Input::Index, &Expr::Bound(binder))
                        && self.length_of(list) == Some(length) =>
                {
                    Input::Member(id)
                }
                _ => {
                    has_folds.set(has_folds.get() || matches!(node, Expr::Fold(..)));
                    return None;
                }
            };
            let mut inputs = inputs.borrow_mut();
            if !inputs.contains(&input) {
                inputs.push(input);
            }
            inputs.iter().position(|own| *own == input).map(Expr::Var)
        });
        let inputs = inputs.into_inner();
        match (&element, &inputs[..]) {
            // A fold within may have a name of its own with the same binder.
            _ if has_folds.get() => None,
            (Expr::Var(0), &[Input::Member(list)]) => Some(Element::Member(list)),
            _ => Some(Element::Formula(
                Batch::fallible(&element, inputs.len())?,
                inputs,
            )),
        }
    }
}
