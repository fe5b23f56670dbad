//! The folds in a condition on a list, as totals that grow one member at a time.

use std::cell::RefCell;

use crate::base::int::Int;
use crate::kernel::automaton::Track;
use crate::kernel::expr::{Expr, Fold, List, Op};
use crate::kernel::relation::SPARE;

pub(super) const MAX_TOTALS: usize = 4;

/// The track of the total with this number. Past `MAX_TOTALS` they are spare.
pub(super) fn track(total: usize) -> Track {
    SPARE + 1 + total
}

/// A list that is made from one of a case's, member by member. The member is variable 0.
pub(super) struct Members {
    pub list: usize,
    condition: Expr,
    element: Expr,
}

impl Members {
    pub fn of(list: &List) -> Option<Self> {
        let each = match list {
            List::Var(list, _) => {
                return Some(Self {
                    list: *list,
                    condition: Expr::TRUE,
                    element: Expr::Var(0),
                });
            }
            List::Generator(each) => each,
            _ => return None,
        };
        // What is inside is evaluated even if the outer generator ignores it.
        let inner = Self::of(&each.source)
            .filter(|inner| inner.element.is_total() && inner.condition.is_total())?;
        let [condition, element] =
            [&each.condition, &each.element].map(|part| part.bind(each.binder, &inner.element));
        let stands_alone = |part: &Expr| !part.has_free_names() && !part.reads_list(|_| true);
        (stands_alone(&condition) && stands_alone(&element)).then(|| Self {
            list: inner.list,
            condition: Expr::all([inner.condition, condition]),
            element,
        })
    }

    /// The element, or `neutral` for a member that is left out.
    pub fn element_or(&self, neutral: i64) -> Expr {
        Expr::If(Box::new([
            self.condition.clone(),
            self.element.clone(),
            Expr::int(neutral),
        ]))
        .folded()
    }
}

/// The value of `expr` where the case's list number `list` has `length` members, if it asks no more of them than that.
/// Of an empty list nothing more can be asked.
pub(super) fn at_length(expr: &Expr, list: usize, length: usize) -> Expr {
    expr.rewrite(&|node| match node {
        Expr::Fold(Fold::Len, own) if matches!(**own, List::Var(own, _) if own == list) => {
            Some(Expr::int(length))
        }
        Expr::Fold(fold, own)
            if length == 0 && Members::of(own).is_some_and(|members| members.list == list) =>
        {
            Some(Expr::Fold(*fold, Box::new(List::Items(Vec::new()))).unrolled())
        }
        _ => None,
    })
}

/// The terms of a list's members, joined by `op`.
#[derive(Clone, PartialEq)]
pub(super) struct Total {
    pub op: Op,
    /// It is reduced already, if there is a modulus.
    pub term: Expr,
    modulus: Option<Int>,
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
        Some(Self {
            op,
            term: members.element_or(neutral),
            modulus: None,
        })
    }

    fn modulo(self, modulus: &Int) -> Self {
        Self {
            term: self.term.with(Op::Mod, modulus.clone()).folded(),
            modulus: Some(modulus.clone()),
            ..self
        }
    }

    /// The total of two lists that have these.
    pub fn joined(&self, one: Expr, other: Expr) -> Expr {
        let both = one.op(self.op, other);
        match &self.modulus {
            Some(modulus) => both.with(Op::Mod, modulus.clone()),
            None => both,
        }
    }
}

/// The totals of one list that have a track so far.
pub(super) struct Totals<'a> {
    list: usize,
    /// Whether two terms are the same for every member.
    agree: &'a dyn Fn(&Expr, &Expr) -> bool,
    all: RefCell<Vec<Total>>,
}

impl<'a> Totals<'a> {
    pub fn new(list: usize, agree: &'a dyn Fn(&Expr, &Expr) -> bool) -> Self {
        Self {
            list,
            agree,
            all: RefCell::default(),
        }
    }

    pub fn all(&self) -> Vec<Total> {
        self.all.borrow().clone()
    }

    /// The same value for a list that is not empty, with tracks for its totals while they last.
    pub fn on_tracks(&self, expr: &Expr) -> Expr {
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
            _ => None,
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
                    .modulo(modulus),
            )?,
        };
        Some(congruent.with(Op::Mod, modulus.clone()))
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

    fn place(&self, total: Total) -> Option<Expr> {
        let mut all = self.all.borrow_mut();
        let is_same = |own: &Total| {
            (own.op, &own.modulus) == (total.op, &total.modulus)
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
