//! Lists that are made from one of a case's, member by member.

use super::{INDEX, LENGTH};
use crate::kernel::expr::{Expr, Fold, Generator, List, Op};

/// The elements of such a list. Their expressions may read the member, its [`INDEX`] and the [`LENGTH`].
pub(crate) struct Members {
    pub list: usize,
    pub(super) condition: Expr,
    pub(super) element: Expr,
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
            .or_else(|| Self::indices(&each.source))
            .filter(|inner| inner.element.is_total() && inner.condition.is_total())?;
        inner.through(each)
    }

    /// The indices in `range(start, len(list), step)`.
    fn indices(range: &List) -> Option<Self> {
        let List::Range([Expr::Const(start), stop, Expr::Const(step)]) = range else {
            return None;
        };
        let list = length_of(stop).filter(|_| !start.is_negative() && step.is_positive())?;
        let index = Expr::Var(INDEX);
        let mut conditions: Vec<Expr> = Vec::new();
        if start.is_positive() {
            conditions.push(index.clone().with(Op::Ge, start.clone()));
        }
        if step.small() != Some(1) {
            let remainder = index.clone().with(Op::Mod, step.clone());
            conditions.push(remainder.with(Op::Eq, start.mod_floor(step)));
        }
        Some(Self {
            list,
            condition: Expr::all(conditions),
            element: index,
        })
    }

    /// What a generator makes of these elements, if it reads no other member.
    fn through(self, each: &Generator) -> Option<Self> {
        let on_tracks = |node: &Expr| match node {
            Expr::Item(list, index) if **index == Expr::Var(INDEX) => {
                matches!(**list, List::Var(list, _) if list == self.list).then_some(Expr::Var(0))
            }
            _ => (length_of(node) == Some(self.list)).then_some(Expr::Var(LENGTH)),
        };
        let [condition, element] = [&each.condition, &each.element]
            .map(|part| part.bind(each.binder, &self.element).rewrite(&on_tracks));
        let stands_alone = |part: &Expr| !part.has_free_names() && !part.reads_list(|_| true);
        (stands_alone(&condition) && stands_alone(&element)).then(|| Self {
            list: self.list,
            // Unlike `Expr::all`, it keeps whatever can fail.
            condition: Expr::And(vec![self.condition, condition]).folded(),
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

/// The number of the case's list that `expr` is the length of.
pub(super) fn length_of(expr: &Expr) -> Option<usize> {
    match expr {
        Expr::Fold(Fold::Len, list) if let List::Var(list, _) = **list => Some(list),
        _ => None,
    }
}

/// The value of `expr` where the case's list number `list` has `length` members, if it asks no more of them than that.
/// Of an empty list nothing more can be asked.
pub(super) fn at_length(expr: &Expr, list: usize, length: usize) -> Expr {
    expr.rewrite(&|node| match node {
        _ if length_of(node) == Some(list) => Some(Expr::int(length)),
        Expr::Fold(fold, own)
            if length == 0 && Members::of(own).is_some_and(|members| members.list == list) =>
        {
            Some(Expr::Fold(*fold, Box::new(List::Items(Vec::new()))).unrolled())
        }
        _ => None,
    })
}
