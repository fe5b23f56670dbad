//! A term as an expression, written as a person would: one loop does all that is done to each member.

use std::cell::Cell;

use super::atoms::Kind;
use super::operators::{Action, Reshape, Total, applied, from_the_second, plus, slice};
use super::terms::{Make, TermId, Terms};
use crate::kernel::expr::{
    End, Expr, Fold, Gather, Generator, Label, List, ListFunction, Op, Term,
};
use crate::kernel::game::Game;
use crate::notation::SOUGHT;

pub(super) struct Speller<'a> {
    terms: &'a Terms<'a>,
    member: Label,
    index: Label,
    other_index: Label,
    next_binder: Cell<usize>,
}

/// Which member of the lists under a term is meant.
#[derive(Clone)]
enum At {
    /// This one, of the only such list.
    Member(Expr),
    Index(Expr),
}

fn fold(fold: Fold, list: List) -> Expr {
    Expr::Fold(fold, Box::new(list))
}

fn indices(count: Expr) -> List {
    List::Range([Expr::int(0), count, Expr::int(1)])
}

/// `expr` where only its truth matters.
fn truth(expr: Expr) -> Expr {
    match expr {
        _ if expr.is_boolean() => expr,
        _ if expr.is_parity() => expr.with(Op::Eq, 1),
        _ => compared(expr, Op::Ne, 0),
    }
}

/// `term op number`, with what is subtracted moved to the other side.
pub(super) fn compared(term: Expr, op: Op, number: i64) -> Expr {
    match (term, op, number) {
        (Expr::Compare(Op::Eq, sides), Op::Eq, 0) => Expr::Compare(Op::Ne, sides),
        (term, Op::Eq, 0) if term.is_boolean() => !term,
        (Expr::Binary(Op::Sub, left, right), _, 0) => left.op(op, *right),
        (term, ..) => term.with(op, number),
    }
}

impl<'a> Speller<'a> {
    pub fn new(game: &Game, terms: &'a Terms<'a>) -> Self {
        Self {
            terms,
            member: game.unused_name(["x", "v"]),
            index: game.unused_name(["i", "at"]),
            other_index: game.unused_name(["j", "before"]),
            // Beyond those of any text, and of the loop over a sum's piles.
            next_binder: Cell::new(1 << 17),
        }
    }

    pub fn number(&self, id: TermId) -> Expr {
        self.element(id, &At::Index(Expr::int(0)))
    }

    /// A number itself, or a member of a list.
    fn element(&self, id: TermId, at: &At) -> Expr {
        let (At::Member(place) | At::Index(place)) = at;
        let item = || match at {
            At::Member(member) => member.clone(),
            At::Index(index) => {
                let back = (self.length(id) - index.clone()).linear();
                let (list, index) = match back.as_constant() {
                    Some(back) => self.list(id).counting_back(back),
                    None => (self.list(id), index.clone()),
                };
                Expr::Item(Box::new(list), Box::new(index))
            }
        };
        match self.terms[id].make {
            Make::Atom(atom) => match &self.terms.atoms[atom].kind {
                Kind::Number(expr) => expr.clone(),
                Kind::List(_) => item(),
                &Kind::Places {
                    from_the_end,
                    first,
                    ..
                } => match from_the_end {
                    false if first == 0 => place.clone(),
                    false => plus(place.clone(), first.into()),
                    true => plus(self.length(id) - place.clone(), (first - 1).into()),
                },
            },
            Make::Apply(operator, [one, other]) => match &operator.action {
                Action::Unary(_, spell) => spell(self.element(one, at)),
                Action::Binary(_, spell) => spell(self.element(one, at), self.element(other, at)),
                Action::Total(_, total) => self.total(*total, one).unrolled(),
                Action::Reshape(_, Reshape::Differences) => {
                    self.element(one, &At::Index(plus(place.clone(), 1))) - self.element(one, at)
                }
                Action::Reshape(..) | Action::Expand(..) => item(),
            },
        }
    }

    /// The lists whose members the list `id` is made of. Nothing stands for a need of indices.
    fn sources(&self, id: TermId) -> Vec<Option<TermId>> {
        match self.terms[id].make {
            _ if !self.terms[id].is_list() => Vec::new(),
            Make::Atom(atom) => {
                vec![matches!(self.terms.atoms[atom].kind, Kind::List(_)).then_some(id)]
            }
            Make::Apply(operator, operands) => match operator.action {
                Action::Unary(..) | Action::Binary(..) => {
                    let mut sources = operands.map(|operand| self.sources(operand)).concat();
                    sources.dedup();
                    sources
                }
                Action::Reshape(_, Reshape::Differences) => vec![None],
                _ => vec![Some(id)],
            },
        }
    }

    fn length(&self, id: TermId) -> Expr {
        match self.terms[id].make {
            Make::Atom(atom) if let Kind::Places { of, .. } = &self.terms.atoms[atom].kind => {
                fold(Fold::Len, of.clone())
            }
            Make::Apply(operator, [one, other]) => match operator.action {
                Action::Unary(..) | Action::Binary(..) => {
                    self.length(if self.terms[one].is_list() {
                        one
                    } else {
                        other
                    })
                }
                Action::Reshape(_, Reshape::Differences) => plus(self.length(one), -1),
                Action::Reshape(..) if self.terms[id].shape == self.terms[one].shape => {
                    self.length(one)
                }
                _ => fold(Fold::Len, self.bag(id)),
            },
            Make::Atom(_) => fold(Fold::Len, self.bag(id)),
        }
    }

    fn each(&self, name: &Label, source: List, element: impl FnOnce(Expr) -> Expr) -> Generator {
        let binder = self.next_binder.replace(self.next_binder.get() + 1);
        Generator {
            element: element(Expr::Bound(binder)),
            binder,
            name: name.clone(),
            source,
            condition: Expr::TRUE,
        }
    }

    fn by_index(&self, id: TermId) -> Generator {
        let element = |index: Expr| self.element(id, &At::Index(index));
        self.each(&self.index, indices(self.length(id)), element)
    }

    pub fn list(&self, id: TermId) -> List {
        let each = match (&self.sources(id)[..], self.terms[id].make) {
            (&[Some(source)], _) if source != id => {
                let element = |member: Expr| self.element(id, &At::Member(member));
                self.each(&self.member, self.list(source), element)
            }
            (_, Make::Atom(atom)) if let Kind::List(list) = &self.terms.atoms[atom].kind => {
                return list.clone();
            }
            (_, Make::Apply(operator, [one, _])) => match operator.action {
                Action::Expand(_, builtin) => return List::Call(builtin, self.number(one)),
                Action::Reshape(_, Reshape::Whole(spell)) => {
                    return match spell(self.list(one)) {
                        List::Apply(function, _) if function.row().ignores_order => {
                            spell(self.bag(one))
                        }
                        list => list,
                    };
                }
                Action::Reshape(_, Reshape::Counts) => {
                    let members = applied(ListFunction::Set, self.bag(one));
                    self.each(&self.member, members, |member| {
                        fold(Fold::Sum, self.hits(self.bag(one), member))
                    })
                }
                _ => self.by_index(id),
            },
            _ => self.by_index(id),
        };
        List::Generator(Box::new(each))
    }

    /// The same members in any order, which needs no sorting.
    fn bag(&self, id: TermId) -> List {
        fn unsorted(list: List) -> List {
            match list {
                List::Generator(mut each) => {
                    each.source = unsorted(each.source);
                    List::Generator(each)
                }
                List::Apply(ListFunction::Sorted, ref of) if let [Term::List(list)] = &of[..] => {
                    list.clone()
                }
                list => list,
            }
        }
        unsorted(self.list(id))
    }

    /// Whether each member of `list` is `value`, in the form that is written with `in` and `count`.
    fn hits(&self, list: List, value: Expr) -> List {
        List::Generator(Box::new(Generator {
            element: Expr::Bound(SOUGHT).op(Op::Eq, value),
            binder: SOUGHT,
            name: self.member.clone(),
            source: list,
            condition: Expr::TRUE,
        }))
    }

    fn total(&self, total: Total, of: TermId) -> Expr {
        let members = || applied(ListFunction::Set, self.bag(of));
        match total {
            Total::Fold(Fold::Len) => self.length(of),
            Total::Fold(Fold::Sum)
                if let Make::Apply(operator, [list, _]) = self.terms[of].make
                    && let Action::Reshape(_, Reshape::Differences) = operator.action =>
            {
                self.total(Total::Last, list) - self.total(Total::First, list)
            }
            Total::Fold(own @ (Fold::Sum | Fold::Xor | Fold::Any)) => {
                fold(own, self.tidied(own, self.bag(of)))
            }
            Total::Fold(own) => fold(own, self.bag(of)),
            Total::Spread => fold(Fold::Max, self.bag(of)) - fold(Fold::Min, self.bag(of)),
            Total::First => self.element(of, &At::Index(Expr::int(0))),
            Total::Last => self.element(of, &At::Index(plus(self.length(of), -1))),
            Total::FirstHit => {
                let mut hits = self.by_index(of);
                let member = std::mem::replace(&mut hits.element, Expr::Bound(hits.binder));
                hits.condition = truth(member);
                let sides = [
                    List::Generator(Box::new(hits)),
                    List::Items(vec![self.length(of)]),
                ];
                fold(Fold::Min, List::Join(Box::new(sides)))
            }
            Total::Paired => {
                let sorted = || applied(ListFunction::Sorted, self.bag(of));
                let halves = [[End::Open, End::Open], from_the_second()]
                    .map(|ends| slice(sorted(), ends, 2));
                Expr::Compare(Op::Eq, Box::new(halves))
            }
            Total::Palindrome => {
                let sides = [
                    self.list(of),
                    slice(self.list(of), [End::Open, End::Open], -1),
                ];
                Expr::Compare(Op::Eq, Box::new(sides))
            }
            Total::Inversions => {
                let Generator {
                    element: later,
                    binder,
                    name,
                    source,
                    condition,
                } = self.by_index(of);
                let earlier = self.each(&self.other_index, indices(Expr::Bound(binder)), |index| {
                    self.element(of, &At::Index(index)).op(Op::Gt, later)
                });
                let element = List::Generator(Box::new(earlier));
                let each = Generator {
                    element,
                    binder,
                    name,
                    source,
                    condition,
                };
                fold(Fold::Sum, List::Loop(Gather::Members, Box::new(each)))
            }
            Total::Distinct => fold(Fold::Len, members()),
            Total::Mex => {
                let all = indices(fold(Fold::Len, members()));
                let in_place = self.each(&self.index, all, |index| {
                    Expr::Item(Box::new(members()), Box::new(index.clone())).op(Op::Eq, index)
                });
                fold(Fold::Sum, List::Generator(Box::new(in_place)))
            }
        }
    }

    /// The list under a fold in which a zero counts for nothing.
    fn tidied(&self, fold: Fold, list: List) -> List {
        let List::Generator(mut each) = list else {
            return list;
        };
        let is_a_truth = |expr: &Expr| expr.is_boolean() || expr.is_parity();
        match each.element.clone() {
            Expr::Binary(Op::Eq, member, value)
                if fold != Fold::Xor
                    && *member == Expr::Bound(each.binder)
                    && value.is_closed() =>
            {
                return self.hits(each.source, *value);
            }
            Expr::Binary(Op::Mul, test, kept) | Expr::Binary(Op::Mul, kept, test)
                if is_a_truth(&test) =>
            {
                (each.element, each.condition) = (*kept, truth(*test));
            }
            element if fold == Fold::Any => each.element = truth(element),
            _ => {}
        }
        List::Generator(each)
    }
}
