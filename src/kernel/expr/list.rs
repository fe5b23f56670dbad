//! Lists of integers, and the numbers that are made of them.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Expr, ListBuiltin, Op};
use crate::base::int::Int;

/// The longest list that is written out, member by member.
const MAX_UNROLLED: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum List {
    /// One of the lists that come with a case.
    Var(usize, Label),
    Values(Arc<[Int]>),
    Items(Vec<Expr>),
    /// A list, so many times over.
    Repeat(Box<List>, Expr),
    /// Python's `range(start, stop, step)`.
    Range([Expr; 3]),
    Call(ListBuiltin, Expr),
    Generator(Box<Generator>),
}

/// `element for name in source if condition`, where the name is `Expr::Bound(binder)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Generator {
    pub element: Expr,
    pub binder: usize,
    pub name: Label,
    pub source: List,
    pub condition: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Fold {
    Sum,
    Xor,
    Min,
    Max,
    Any,
    All,
    Len,
}

/// A name that serves only for printing, so all labels are equal.
#[derive(Clone, Debug)]
pub(crate) struct Label(pub Arc<str>);

impl PartialEq for Label {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Label {}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Label {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Label {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl List {
    /// The values from `from` to `to`, both included.
    pub fn span(from: Expr, to: Expr) -> Self {
        let stop = match to {
            Expr::Binary(Op::Sub, stop, one) if *one == Expr::int(1) => *stop,
            _ => to.with(Op::Add, 1).folded(),
        };
        Self::Range([from, stop, Expr::int(1)])
    }

    /// The expressions that stand directly in this list or in the lists within it.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Var(..) | Self::Values(_) => Vec::new(),
            Self::Items(items) => items.iter().collect(),
            Self::Repeat(list, times) => [list.expressions(), vec![times]].concat(),
            Self::Range(ends) => ends.iter().collect(),
            Self::Call(_, number) => vec![number],
            Self::Generator(each) => [
                each.source.expressions(),
                vec![&each.condition, &each.element],
            ]
            .concat(),
        }
    }

    /// A copy with each of [`Self::expressions`] changed.
    pub fn map(&self, change: &mut dyn FnMut(&Expr) -> Expr) -> Self {
        match self {
            Self::Var(..) | Self::Values(_) => self.clone(),
            Self::Items(items) => Self::Items(items.iter().map(change).collect()),
            Self::Repeat(list, times) => Self::Repeat(Box::new(list.map(change)), change(times)),
            Self::Range(ends) => Self::Range(ends.each_ref().map(change)),
            Self::Call(builtin, number) => Self::Call(*builtin, change(number)),
            Self::Generator(each) => Self::Generator(Box::new(Generator {
                source: each.source.map(change),
                condition: change(&each.condition),
                element: change(&each.element),
                binder: each.binder,
                name: each.name.clone(),
            })),
        }
    }

    /// The list at the bottom of any repeats and generators.
    pub fn origin(&self) -> &Self {
        match self {
            Self::Repeat(list, _) => list.origin(),
            Self::Generator(each) => each.source.origin(),
            _ => self,
        }
    }

    pub(super) fn origin_mut(&mut self) -> &mut Self {
        match self {
            Self::Repeat(list, _) => list.origin_mut(),
            Self::Generator(each) => each.source.origin_mut(),
            _ => self,
        }
    }

    /// A copy with `lists[i]` for list `i`, here and in every expression within.
    pub fn with_lists(&self, lists: &[Arc<[Int]>]) -> Self {
        let mut copy = self.map(&mut |expr| expr.with_lists(lists));
        let origin = copy.origin_mut();
        if let Self::Var(index, _) = origin {
            *origin = Self::Values(Arc::clone(&lists[*index]));
        }
        copy
    }

    /// Each possible member with the condition for its being one, if they are few and can be listed.
    fn unrolled(&self) -> Option<Vec<(Expr, Expr)>> {
        let always = |item: Expr| (Expr::TRUE, item);
        let members: Vec<(Expr, Expr)> = match self {
            Self::Values(values) if values.len() <= MAX_UNROLLED => values
                .iter()
                .cloned()
                .map(Expr::Const)
                .map(always)
                .collect(),
            Self::Items(items) => items.iter().cloned().map(always).collect(),
            Self::Range([Expr::Const(start), Expr::Const(stop), Expr::Const(step)])
                if step.is_positive() =>
            {
                let values = std::iter::successors(Some(start.clone()), |value| Some(value + step));
                let values = values
                    .take_while(|value| value < stop)
                    .take(MAX_UNROLLED + 1);
                values.map(Expr::Const).map(always).collect()
            }
            Self::Generator(each) => each.unrolled()?,
            _ => return None,
        };
        (members.len() <= MAX_UNROLLED).then_some(members)
    }
}

impl Generator {
    fn unrolled(&self) -> Option<Vec<(Expr, Expr)>> {
        /// The most nodes in one member, which keeps nested generators from growing without bound.
        const MAX_SIZE: usize = 1 << 12;
        // A generator within could bind the same number, so those must be gone by now.
        let body = [&self.condition, &self.element];
        if body.iter().any(|part| part.has_lists()) {
            return None;
        }
        let mut members: Vec<(Expr, Expr)> = Vec::new();
        for (is_member, item) in self.source.unrolled()? {
            if (self.condition.size() + self.element.size()).saturating_mul(item.size()) > MAX_SIZE
            {
                return None;
            }
            let [condition, element] = body.map(|part| {
                part.rewrite(&|node| (*node == Expr::Bound(self.binder)).then(|| item.clone()))
            });
            // Python evaluates the item even if nothing uses it, and that may fail.
            if !item.is_total() {
                return None;
            }
            members.push((Expr::And(vec![is_member, condition]).folded(), element));
        }
        Some(members)
    }
}

impl Expr {
    /// The list that this very node takes.
    pub fn list(&self) -> Option<&List> {
        match self {
            Self::Item(list, _) | Self::Fold(_, list) => Some(list),
            _ => None,
        }
    }

    pub fn has_lists(&self) -> bool {
        self.list().is_some() || self.children().any(Self::has_lists)
    }

    /// Whether any of the case's lists for which `wanted` holds is read.
    pub fn reads_list(&self, wanted: impl Fn(usize) -> bool + Copy) -> bool {
        matches!(self.list().map(List::origin), Some(List::Var(index, _)) if wanted(*index))
            || self.children().any(|child| child.reads_list(wanted))
    }

    /// A copy with `lists[i]` for list `i`.
    pub fn with_lists(&self, lists: &[Arc<[Int]>]) -> Self {
        self.rewrite(&|node| match node {
            Self::Fold(fold, list) => Some(Self::Fold(*fold, Box::new(list.with_lists(lists)))),
            Self::Item(list, index) => Some(Self::Item(
                Box::new(list.with_lists(lists)),
                Box::new(index.with_lists(lists)),
            )),
            _ => None,
        })
    }

    /// Whether evaluation can never fail, going by the form. Limits on size aside.
    pub fn is_total(&self) -> bool {
        let is_safe = match self {
            Self::Call(builtin, _) => builtin.is_total(),
            Self::Item(..) | Self::Fold(Fold::Min | Fold::Max, _) => false,
            Self::Binary(Op::Div | Op::Mod, _, right) => right.as_bool() == Some(true),
            Self::Binary(Op::Pow | Op::Shl | Op::Shr, _, right) => {
                right.as_int().is_some_and(|amount| !amount.is_negative())
            }
            Self::Fold(_, list) => match list.origin() {
                List::Range([.., step]) => step.as_bool() == Some(true),
                List::Call(..) => false,
                _ => true,
            },
            _ => true,
        };
        is_safe && self.children().all(Self::is_total)
    }

    /// The same value, with each fold of a short list written out as plain arithmetic.
    pub fn unrolled(&self) -> Self {
        self.rewrite(&|node| {
            let Self::Fold(fold, list) = node else {
                return None;
            };
            let list = list.map(&mut Self::unrolled);
            let written = list
                .unrolled()
                .and_then(|members| fold.written_out(members));
            Some(written.unwrap_or_else(|| Self::Fold(*fold, Box::new(list))))
        })
    }
}

impl Fold {
    fn written_out(self, members: Vec<(Expr, Expr)>) -> Option<Expr> {
        let mut terms: Vec<Expr> = Vec::new();
        for (is_member, element) in members {
            // A term may be skipped, by a short cut or by `len`, only if it cannot fail.
            if !is_member.is_total() || !element.is_total() {
                return None;
            }
            let (term, neutral) = match self {
                Self::Sum | Self::Xor => (element, 0),
                Self::Len => (Expr::int(1), 0),
                Self::Any => (element.with(Op::Ne, 0), 0),
                Self::All => (element.with(Op::Ne, 0), 1),
                Self::Min | Self::Max if is_member == Expr::TRUE => (element, 0),
                Self::Min | Self::Max => return None,
            };
            terms.push(Expr::If(Box::new([is_member, term, Expr::int(neutral)])).folded());
        }
        match self {
            Self::Any => Some(Expr::any(terms)),
            Self::All => Some(Expr::all(terms)),
            Self::Sum | Self::Len => Some(joined(Op::Add, &terms).unwrap_or(Expr::int(0))),
            Self::Xor => Some(joined(Op::BitXor, &terms).unwrap_or(Expr::int(0))),
            Self::Min => joined(Op::Min, &terms),
            Self::Max => joined(Op::Max, &terms),
        }
    }
}

/// Joins by halves, which keeps the tree shallow.
fn joined(op: Op, terms: &[Expr]) -> Option<Expr> {
    if terms.len() <= 1 {
        return terms.first().cloned();
    }
    let (left, right) = terms.split_at(terms.len().div_ceil(2));
    Some(joined(op, left)?.op(op, joined(op, right)?).folded())
}
