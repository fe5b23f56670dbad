//! Lists, and the numbers that are made of them.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Call, Expr, ListBuiltin, ListFunction, Op, Term, TermRef};
use crate::base::int::Int;

/// A list of numbers, or of lists that all have one [depth](List::depth).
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
    /// As [`Expr::Bound`], for a name that is a list.
    Bound {
        binder: usize,
        depth: usize,
    },
    /// A move's name that is a list. It is held as an [`Expr::Var`], so that it is found and renumbered as one.
    Chosen {
        variable: Expr,
        depth: usize,
    },
    /// A list of lists, written out.
    Rows {
        rows: Vec<List>,
        depth: usize,
    },
    /// A list of lists and an index into it, from 0.
    Row(Box<List>, Expr),
    /// The [`Op::Min`] or [`Op::Max`] of a list of lists, in dictionary order.
    Extreme(Op, Box<List>),
    Join(Box<[List; 2]>),
    Slice(Box<Slice>),
    /// The condition, then the list if it holds and the list if not.
    If(Expr, Box<[List; 2]>),
    /// A generator whose element is a list.
    Loop(Gather, Box<Generator<List>>),
    Apply(ListFunction, Vec<Term>),
    Defined(Box<Call>),
    /// In `output`: the positions that the starter's winning moves leave. Each has a list for each pile, in the
    /// order of their declaration; that of a single pile has one member.
    Winning,
}

/// `element for name in source if condition`, where the name is `Expr::Bound(binder)`; or
/// [`List::Bound`], if the source is a list of lists.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Generator<E = Expr> {
    pub element: E,
    pub binder: usize,
    pub name: Label,
    pub source: List,
    pub condition: Expr,
}

/// What a loop makes of its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Gather {
    /// A list of them.
    Rows,
    /// A list of their members. The element is then the generator of the next `for`.
    Members,
}

/// `list[start:stop:step]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slice {
    pub list: List,
    pub ends: [End; 2],
    pub step: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum End {
    Open,
    /// It is an error for this to be negative.
    At(Expr),
    /// So many places before the list's end, as a written-out negative number says.
    Back(Int),
}

impl Slice {
    pub fn computed_ends(&self) -> impl Iterator<Item = &Expr> {
        self.ends.iter().filter_map(|end| match end {
            End::At(place) => Some(place),
            _ => None,
        })
    }

    /// Whether it is `list[::-1]`.
    pub fn is_reversal(&self) -> bool {
        self.ends == [End::Open, End::Open] && self.step == Expr::int(-1)
    }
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
    Gcd,
    Lcm,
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
        let mut found: Vec<&Expr> = Vec::new();
        TermRef::List(self).add_expressions(&mut found);
        found
    }

    /// This list and those within it, short of those in its [`Self::expressions`].
    pub fn lists(&self) -> Vec<&Self> {
        let mut found: Vec<&Self> = Vec::new();
        TermRef::List(self).add_lists(&mut found);
        found
    }

    /// A copy with each of [`Self::expressions`] changed, in that order.
    pub fn map(&self, change: &mut dyn FnMut(&Expr) -> Expr) -> Self {
        self.rebuilt(change, &|_| None)
    }

    /// The list at the bottom of any repeats and generators. It may be made of others: see [`Self::reads_list`].
    pub fn origin(&self) -> &Self {
        match self {
            Self::Repeat(list, _) => list.origin(),
            Self::Generator(each) => each.source.origin(),
            _ => self,
        }
    }

    /// Whether it is a bare name, whose members lie in memory.
    pub fn is_named(&self) -> bool {
        matches!(
            self,
            Self::Var(..) | Self::Bound { .. } | Self::Chosen { .. }
        )
    }

    /// A list and an index into it for `self[-back]`, where `back` is positive.
    pub fn counting_back(self, back: &Int) -> (Self, Expr) {
        let length = match &self {
            Self::Values(values) => values.len(),
            Self::Items(items) => items.len(),
            _ => 0,
        };
        let place = &Int::from(length) - back;
        if !place.is_negative() {
            return (self, Expr::Const(place));
        }
        if self.is_named() {
            let length = Expr::Fold(Fold::Len, Box::new(self.clone()));
            return (self, length.with(Op::Sub, back.clone()));
        }
        let reversed = Slice {
            list: self,
            ends: [End::Open, End::Open],
            step: Expr::int(-1),
        };
        (
            Self::Slice(Box::new(reversed)),
            Expr::Const(back - &Int::ONE),
        )
    }

    /// The list and the negative index that `self[index]` stands for, if it counts back.
    pub fn counted_back(&self, index: &Expr) -> Option<(&Self, Int)> {
        match (self, index) {
            (Self::Slice(slice), Expr::Const(place))
                if slice.is_reversal() && !place.is_negative() =>
            {
                Some((&slice.list, &Int::from(-1) - place))
            }
            (_, Expr::Binary(Op::Sub, length, back)) => {
                let back = back.as_int().filter(|back| back.is_positive())?;
                matches!(&**length, Expr::Fold(Fold::Len, own) if **own == *self)
                    .then(|| (self, -back))
            }
            _ => None,
        }
    }

    /// Whether any of the case's lists for which `wanted` holds is read.
    pub fn reads_list(&self, wanted: impl Fn(usize) -> bool + Copy) -> bool {
        includes(&self.lists(), wanted)
            || self
                .expressions()
                .iter()
                .any(|expr| expr.reads_list(wanted))
    }

    /// A copy with `lists[i]` for list `i`, here and in every expression within.
    pub fn with_lists(&self, lists: &[Arc<[Int]>]) -> Self {
        self.rebuilt(&mut |expr| expr.with_lists(lists), &|list| {
            list.values_in(lists)
        })
    }

    fn values_in(&self, lists: &[Arc<[Int]>]) -> Option<Self> {
        match self {
            Self::Var(index, _) => Some(Self::Values(Arc::clone(&lists[*index]))),
            _ => None,
        }
    }

    /// Whether this very list has a value wherever its operands do.
    fn is_safe(&self) -> bool {
        let is_natural = |place: &Expr| place.as_int().is_some_and(|place| !place.is_negative());
        match self {
            Self::Range([.., step]) => step.as_bool() == Some(true),
            Self::Slice(slice) => {
                slice.step.as_bool() == Some(true) && slice.computed_ends().all(is_natural)
            }
            Self::Apply(function, _) => !function.row().is_of_choices,
            Self::Call(..)
            | Self::Row(..)
            | Self::Extreme(..)
            | Self::Defined(_)
            | Self::Winning => false,
            Self::Var(..)
            | Self::Values(_)
            | Self::Items(_)
            | Self::Repeat(..)
            | Self::Generator(_)
            | Self::Bound { .. }
            | Self::Chosen { .. }
            | Self::Rows { .. }
            | Self::Join(_)
            | Self::If(..)
            | Self::Loop(..) => true,
        }
    }

    /// As [`Expr::is_total`].
    pub fn is_total(&self) -> bool {
        self.lists().into_iter().all(Self::is_safe)
            && self.expressions().into_iter().all(Expr::is_total)
    }
}

fn includes(lists: &[&List], wanted: impl Fn(usize) -> bool) -> bool {
    lists
        .iter()
        .any(|list| matches!(list, List::Var(index, _) if wanted(*index)))
}

impl Expr {
    /// The list of an item or a fold.
    pub fn list(&self) -> Option<&List> {
        match self {
            Self::Item(list, _) | Self::Fold(_, list) => Some(list),
            _ => None,
        }
    }

    /// The lists that this very node takes, with [those within them](List::lists).
    pub fn lists(&self) -> Vec<&List> {
        let mut found: Vec<&List> = Vec::new();
        self.held()
            .into_iter()
            .for_each(|term| term.add_lists(&mut found));
        found
    }

    /// Whether any part of it [takes lists](Self::takes_lists).
    pub fn has_lists(&self) -> bool {
        self.takes_lists() || self.children().any(Self::has_lists)
    }

    /// Whether any of the case's lists for which `wanted` holds is read.
    pub fn reads_list(&self, wanted: impl Fn(usize) -> bool + Copy) -> bool {
        includes(&self.lists(), wanted) || self.children().any(|child| child.reads_list(wanted))
    }

    /// A copy with `lists[i]` for list `i`.
    pub fn with_lists(&self, lists: &[Arc<[Int]>]) -> Self {
        self.rewrite(&|node| {
            node.rebuilt(&mut |part| part.with_lists(lists), &|list| {
                list.values_in(lists)
            })
        })
    }

    /// A copy with `list`, which has no free names, for the list number `id`.
    pub fn with_list(&self, id: usize, list: &List) -> Self {
        let replace =
            |own: &List| matches!(own, List::Var(own, _) if *own == id).then(|| list.clone());
        self.rewrite(&|node| node.rebuilt(&mut |part| part.with_list(id, list), &replace))
    }

    /// Whether evaluation can never fail, going by the form. Limits on size aside.
    pub fn is_total(&self) -> bool {
        let is_safe = match self {
            Self::Call(builtin, _) => builtin.is_total(),
            Self::Item(..)
            | Self::Fold(Fold::Min | Fold::Max, _)
            | Self::Defined(_)
            | Self::Ask(_) => false,
            Self::Binary(Op::Div | Op::Mod, _, right) => right.as_bool() == Some(true),
            Self::Binary(Op::Pow | Op::Shl | Op::Shr, _, right) => {
                right.as_int().is_some_and(|amount| !amount.is_negative())
            }
            _ => self.lists().into_iter().all(List::is_safe),
        };
        is_safe && self.children().all(Self::is_total)
    }
}

impl List {
    /// For `a[:end]`: the whole list and the end.
    pub fn as_prefix(&self) -> Option<(&Self, &Expr)> {
        let Self::Slice(slice) = self else {
            return None;
        };
        match &slice.ends {
            [End::Open, End::At(end)] if slice.step == Expr::int(1) => Some((&slice.list, end)),
            [End::At(start), End::At(end)]
                if slice.step == Expr::int(1) && *start == Expr::int(0) =>
            {
                Some((&slice.list, end))
            }
            _ => None,
        }
    }
}
