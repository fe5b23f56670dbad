//! The folds in a condition on a list, as totals that grow one member at a time.

use std::cell::RefCell;

use super::members::{Members, at_length};
use super::{INDEX, LENGTH, MAX_TOTALS, track};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Fold, Op, StepFunction};

/// The most thresholds that a test on a `min` or a `max` is split into.
const MAX_THRESHOLDS: usize = 4;

/// Guesses whether a total has few values. Nothing rests on that, since they are then listed.
pub(crate) type FewValues = fn(&Total) -> bool;

/// The terms of a list's members, joined by `op`. The order of the members makes no difference to it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Total {
    pub op: Op,
    /// The total of one member alone.
    pub term: Expr,
    /// Applied to each sum: a remainder, or the `min` with a cap where no term is negative.
    pub reduction: Option<(Op, Int)>,
}

impl Total {
    fn of(fold: Fold, mut members: Members) -> Option<Self> {
        let (op, neutral) = match fold {
            Fold::Sum => (Op::Add, 0),
            Fold::Xor => (Op::BitXor, 0),
            Fold::Len if members.element.is_total() => {
                members.element = Expr::int(1);
                (Op::Add, 0)
            }
            Fold::Any | Fold::All => {
                members.element = members.element.with(Op::Ne, 0);
                if fold == Fold::Any {
                    (Op::Max, 0)
                } else {
                    (Op::Min, 1)
                }
            }
            Fold::Min if members.condition == Expr::TRUE => (Op::Min, 0),
            Fold::Max if members.condition == Expr::TRUE => (Op::Max, 0),
            _ => return None,
        };
        Some(Self::plain(op, members.element_or(neutral)))
    }

    pub(super) fn plain(op: Op, term: Expr) -> Self {
        Self {
            op,
            term,
            reduction: None,
        }
    }

    fn reduced(self, op: Op, by: &Int) -> Self {
        Self {
            term: self.term.with(op, by.clone()).folded(),
            reduction: Some((op, by.clone())),
            ..self
        }
    }

    fn is_count(&self) -> bool {
        self.op == Op::Add && self.term.is_boolean()
    }

    /// Whether to try listing their values. Kinds of pile know nothing of places, whatever the hint says.
    pub(super) fn can_be_listed(totals: &[Self], has_few_values: FewValues) -> bool {
        totals
            .iter()
            .all(|total| !total.reads_the_place() && has_few_values(total))
    }

    /// Whether the term depends on where its member stands.
    pub fn reads_the_place(&self) -> bool {
        self.term
            .mentions(|variable| variable == INDEX || variable == LENGTH)
    }

    /// The term of a member that stands `offset` places after the one in view.
    pub fn term_of(&self, member: &Expr, offset: i64, budget: &Budget) -> Result<Expr> {
        let mut values: Vec<Expr> = (0..=INDEX).map(Expr::Var).collect();
        values[0] = member.clone();
        if offset != 0 {
            values[INDEX] = Expr::Var(INDEX).with(Op::Add, offset);
        }
        self.term.at(&values, budget)
    }

    /// The same total of the list in which every member has become `result`.
    pub(super) fn after(&self, result: &Expr, budget: &Budget) -> Result<Self> {
        Ok(Self {
            term: self.term_of(result, 0, budget)?,
            ..self.clone()
        })
    }

    /// The total of two lists that have these.
    pub fn joined(&self, one: Expr, other: Expr) -> Expr {
        let both = one.op(self.op, other);
        match &self.reduction {
            Some((op, by)) => both.with(*op, by.clone()),
            None => both,
        }
    }

    /// The same for numbers.
    pub fn join(&self, one: &Int, other: &Int) -> Result<Int> {
        let both = self.op.apply(one, other)?;
        match &self.reduction {
            Some((op, by)) => op.apply(&both, by),
            None => Ok(both),
        }
    }
}

/// A condition on a list, by its totals.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    on_tracks: Expr,
    if_empty: Expr,
}

impl Condition {
    /// What it says of a list with these totals, or of the empty list, which has none.
    pub fn at(&self, totals: Option<&[Expr]>) -> Expr {
        let Some(totals) = totals else {
            return self.if_empty.clone();
        };
        self.on_tracks.rewrite(&|node| match node {
            Expr::Var(own) if *own >= track(0) => Some(totals[own - track(0)].clone()),
            _ => None,
        })
    }

    /// What it says of a list that is not empty, with the totals on their tracks.
    pub(super) fn on_tracks(&self) -> &Expr {
        &self.on_tracks
    }
}

/// The totals of one list that have a track so far.
pub(crate) struct Totals<'a> {
    list: usize,
    /// Whether two terms are the same for every member.
    agree: &'a dyn Fn(&Expr, &Expr) -> bool,
    all: RefCell<Vec<Total>>,
}

impl<'a> Totals<'a> {
    pub fn new(list: usize) -> Self {
        Self::merging(list, &|_, _| false)
    }

    /// With the first tracks given to `totals`.
    pub(super) fn starting_with(list: usize, totals: &[Total]) -> Self {
        Self {
            all: totals.to_vec().into(),
            ..Self::new(list)
        }
    }

    /// Gives one track to totals whose terms differ in form but `agree`.
    pub(super) fn merging(list: usize, agree: &'a dyn Fn(&Expr, &Expr) -> bool) -> Self {
        Self {
            list,
            agree,
            all: RefCell::default(),
        }
    }

    pub fn all(&self) -> Vec<Total> {
        self.all.borrow().clone()
    }

    /// Fails if `expr` asks more of the list than its totals.
    pub fn condition(&self, expr: &Expr) -> Result<Condition> {
        let on_tracks = self.on_tracks(expr);
        if on_tracks.reads_list(|_| true) {
            return Err(Error::undecided(format!(
                "the rule asks more of the list than {MAX_TOTALS} totals of its members, such as `xor`, `max` or `any`"
            )));
        }
        Ok(Condition {
            on_tracks,
            if_empty: at_length(expr, self.list, 0),
        })
    }

    /// The same value for a list that is not empty, with tracks for its totals while they last.
    fn on_tracks(&self, expr: &Expr) -> Expr {
        expr.rewrite(&|node| match node {
            Expr::Fold(..) => Some(
                self.total(node)
                    .and_then(|total| self.place(total))
                    .unwrap_or_else(|| node.clone()),
            ),
            Expr::Binary(Op::Mod, sum, modulus) => self.remainder(sum, modulus.as_int()?),
            Expr::Binary(Op::BitAnd, sum, one) if **one == Expr::int(1) => {
                self.remainder(sum, &2.into())
            }
            Expr::Binary(Op::Min, count, cap) | Expr::Binary(Op::Min, cap, count)
                if let Some(cap) = cap.as_int() =>
            {
                self.capped(count, cap)
            }
            _ => self.thresholds(node),
        })
    }

    /// A sum of which only the remainder matters has finitely many totals.
    fn remainder(&self, sum: &Expr, modulus: &Int) -> Option<Expr> {
        if !modulus.is_positive() || !sum.reads_list(|list| list == self.list) {
            return None;
        }
        let reduced = |part: &Expr| {
            self.remainder(part, modulus)
                .unwrap_or_else(|| self.on_tracks(part))
        };
        let congruent = match sum {
            Expr::Binary(op @ (Op::Add | Op::Sub), left, right) => {
                reduced(left).op(*op, reduced(right))
            }
            _ => self.place(
                self.total(sum)
                    .filter(|total| total.op == Op::Add)?
                    .reduced(Op::Mod, modulus),
            )?,
        };
        Some(congruent.with(Op::Mod, modulus.clone()))
    }

    /// So has `min(count, cap)`.
    fn capped(&self, count: &Expr, cap: &Int) -> Option<Expr> {
        let count = self.total(count).filter(Total::is_count)?;
        cap.is_positive()
            .then(|| self.place(count.reduced(Op::Min, cap)))?
    }

    /// So has a count, a `min` or a `max` that is only compared with constants.
    fn thresholds(&self, test: &Expr) -> Option<Expr> {
        let steps = StepFunction::of(test)?;
        let total = self.total(steps.term)?;
        let (lowest, highest) = (steps.flips.first()?, steps.flips.last()?);
        if total.is_count() {
            let count = self.capped(steps.term, &(highest + &Int::ONE))?;
            return Some(test.rewrite(&|node| (node == steps.term).then(|| count.clone())));
        }
        if !matches!(total.op, Op::Min | Op::Max) || steps.flips.len() > MAX_THRESHOLDS {
            return None;
        }
        // The truth changes once for each flip that the value is above. It is above one if all the terms are, or any.
        let mut truth = Expr::int(steps.holds(lowest));
        for flip in &steps.flips {
            let is_above = total.term.clone().with(Op::Gt, flip.clone());
            truth = truth.op(Op::Ne, self.place(Total::plain(total.op, is_above))?);
        }
        Some(truth)
    }

    fn total(&self, node: &Expr) -> Option<Total> {
        let Expr::Fold(fold, list) = node else {
            return None;
        };
        Total::of(
            *fold,
            Members::of(list).filter(|members| members.list == self.list)?,
        )
    }

    /// The track of `total`, unless there is none left.
    pub(super) fn place(&self, total: Total) -> Option<Expr> {
        let mut all = self.all.borrow_mut();
        let is_same = |own: &Total| {
            (own.op, &own.reduction) == (total.op, &total.reduction)
                && (own.term == total.term || (self.agree)(&own.term, &total.term))
        };
        let index = all.iter().position(is_same).unwrap_or(all.len());
        if index == MAX_TOTALS {
            return None;
        }
        if index == all.len() {
            all.push(total);
        }
        Some(Expr::Var(track(index)))
    }
}
