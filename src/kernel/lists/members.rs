//! Lists that are made from one of a case's, member by member.

use super::{INDEX, LENGTH};
use crate::kernel::expr::{End, Expr, Fold, Generator, List, ListFunction, Op, Slice, Term};

/// The elements of such a list, in no set order. Their expressions may read the member, its [`INDEX`] and the [`LENGTH`].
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
            List::Slice(slice) if slice.is_reversal() => {
                return Self::of(&slice.list).filter(Self::is_total);
            }
            List::Slice(slice) => return Self::sliced(slice),
            List::Apply(ListFunction::Sorted, arguments)
                if let [Term::List(list)] = &arguments[..] =>
            {
                return Self::of(list).filter(Self::is_total);
            }
            _ => return None,
        };
        // What is inside is evaluated even if the outer generator ignores it.
        let inner = Self::of(&each.source)
            .or_else(|| Self::indices(&each.source))
            .filter(Self::is_total)?;
        inner.through(each)
    }

    fn is_total(&self) -> bool {
        self.element.is_total() && self.condition.is_total()
    }

    /// The members in a rising slice, with constant ends, of a list of the case.
    fn sliced(slice: &Slice) -> Option<Self> {
        let Slice {
            list: list @ List::Var(..),
            ends: [start, stop],
            step,
        } = slice
        else {
            return None;
        };
        let index = Expr::Var(INDEX);
        let place = |end: &End| match end {
            End::At(place) if !place.as_int()?.is_negative() => Some(place.clone()),
            End::Back(back) => Some(Expr::Var(LENGTH).with(Op::Sub, back.clone())),
            _ => None,
        };
        let (first, after_start) = match start {
            End::At(first) => (first.clone(), Expr::TRUE),
            End::Open => (Expr::int(0), Expr::TRUE),
            // Which members a longer step takes would depend on the length.
            End::Back(_) if *step == Expr::int(1) => {
                (Expr::int(0), index.clone().op(Op::Ge, place(start)?))
            }
            End::Back(_) => return None,
        };
        let before_stop = match stop {
            End::Open => Expr::TRUE,
            _ => index.op(Op::Lt, place(stop)?),
        };
        let length = Expr::Fold(Fold::Len, Box::new(list.clone()));
        let indices = Self::indices(&List::Range([first, length, step.clone()]))?;
        Some(Self {
            list: indices.list,
            condition: Expr::all([indices.condition, after_start, before_stop]),
            element: Expr::Var(0),
        })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::budget::Budget;
    use crate::base::int::Int;
    use crate::kernel::expr::Scope;
    use crate::kernel::game::Game;

    #[test]
    fn a_slice_by_its_members_has_the_total_that_it_evaluates_to() {
        let game: Game = "piles: a[n]; both: any -= 1".parse().unwrap();
        let budget = Budget::of_steps(1 << 24);
        let ends = ["", "0", "1", "3", "-1", "-3"];
        let mut covered = 0;
        for (start, stop) in ends.iter().flat_map(|start| ends.map(|stop| (start, stop))) {
            for step in [1, 2, 3, -1] {
                let text = format!("sum(2*x for x in sorted(a[{start}:{stop}:{step}]))");
                let total = game.claim("claim", &text).unwrap();
                let Some(members) = Members::of(total.list().unwrap()) else {
                    continue;
                };
                covered += 1;
                for length in 0..7_usize {
                    let list: Vec<Int> = (0..length).map(|at| Int::from(1 << at)).collect();
                    let by_members =
                        list.iter()
                            .enumerate()
                            .fold(Int::ZERO, |sum, (at, member)| {
                                let mut values = vec![member.clone(); 1 + INDEX.max(LENGTH)];
                                (values[INDEX], values[LENGTH]) = (at.into(), length.into());
                                &sum + &members.element_or(0).eval(&values, &budget).unwrap()
                            });
                    let whole = total.eval_in(&Scope::new(&[], &[list.into()]), &budget);
                    assert_eq!(by_members, whole.unwrap(), "{text} at length {length}");
                }
            }
        }
        assert_eq!(covered, 85);
    }
}
