//! Writing lists, and the numbers that are made of them.

use std::collections::BTreeSet;

use super::lists::SOUGHT;
use super::print::{FOLDS, Level, Printer};
use crate::kernel::expr::{End, Expr, Fold, Gather, Generator, List, Op, Slice, Term, TermRef};

/// The value and the list of `value in list` or `list.count(value)`, whose hits these are.
fn sought(hits: &List) -> Option<(TermRef<'_>, &List)> {
    let List::Generator(each) = hits else {
        return None;
    };
    let value = match &each.element {
        Expr::Binary(Op::Eq, member, value) if **member == Expr::Bound(SOUGHT) => {
            TermRef::Number(value)
        }
        Expr::Compare(Op::Eq, sides) if matches!(sides[0], List::Bound { binder: SOUGHT, .. }) => {
            TermRef::List(&sides[1])
        }
        _ => return None,
    };
    (each.binder == SOUGHT && each.condition == Expr::TRUE).then_some((value, &each.source))
}

fn is_generator(list: &List) -> bool {
    matches!(list, List::Generator(_) | List::Loop(..))
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<String>>().join(", ")
}

impl Printer<'_> {
    /// `list` where the context binds at `level`.
    pub fn list_at(&self, level: Level, list: &List) -> String {
        let (text, own) = self.list(list);
        if own >= level {
            text
        } else {
            format!("({text})")
        }
    }

    fn term_at(&self, level: Level, term: TermRef<'_>) -> String {
        match term {
            TermRef::Number(expr) => self.at(level, expr),
            TermRef::List(list) => self.list_at(level, list),
        }
    }

    pub fn list(&self, list: &List) -> (String, Level) {
        let numbers = |items: &[Expr]| joined(items.iter().map(|item| self.print(item).0));
        let atom = match list {
            List::Repeat(list, times) => {
                let text = format!(
                    "{} * {}",
                    self.list_at(Level::Product, list),
                    self.at(Level::Sign, times)
                );
                return (text, Level::Product);
            }
            List::Join(sides) => {
                let text = format!(
                    "{} + {}",
                    self.list_at(Level::Sum, &sides[0]),
                    self.list_at(Level::Product, &sides[1])
                );
                return (text, Level::Sum);
            }
            List::If(condition, sides) => {
                let (then, otherwise) =
                    (self.list_at(Level::Or, &sides[0]), self.list(&sides[1]).0);
                return (
                    format!(
                        "{then} if {} else {otherwise}",
                        self.at(Level::Or, condition)
                    ),
                    Level::Conditional,
                );
            }
            List::Var(_, name) => name.0.to_string(),
            List::Bound { binder, .. } => self.bound_name(*binder),
            List::Chosen { variable, .. } => self.at(Level::Atom, variable),
            List::Values(values) => format!("{values:?}"),
            List::Items(items) => format!("[{}]", numbers(items)),
            List::Rows { rows, .. } => {
                format!("[{}]", joined(rows.iter().map(|row| self.list(row).0)))
            }
            List::Range([start, stop, step]) if *start == Expr::int(0) && *step == Expr::int(1) => {
                format!("range({})", self.print(stop).0)
            }
            List::Range(ends) if ends[2] == Expr::int(1) => {
                format!("range({})", numbers(&ends[..2]))
            }
            List::Range(ends) => format!("range({})", numbers(ends)),
            List::Call(builtin, number) => {
                format!("{}({})", builtin.row().name, self.print(number).0)
            }
            List::Generator(_) | List::Loop(..) => format!("[{}]", self.generator(list)),
            List::Row(list, index) => self.member(list, index),
            List::Extreme(op, list) => format!("{}({})", op.symbol(), self.only_argument(list)),
            List::Slice(slice) => self.slice(slice),
            List::Apply(function, arguments) => self.call(function.row().name, arguments),
            List::Defined(call) => self.call(&call.name.0, &call.arguments),
            List::Winning => "winning".into(),
        };
        (atom, Level::Atom)
    }

    pub fn call(&self, name: &str, arguments: &[Term]) -> String {
        let arguments = match arguments {
            [Term::List(only)] => self.only_argument(only),
            _ => joined(
                arguments
                    .iter()
                    .map(|one| self.term_at(Level::Conditional, one.as_ref())),
            ),
        };
        format!("{name}({arguments})")
    }

    fn only_argument(&self, list: &List) -> String {
        if is_generator(list) {
            self.generator(list)
        } else {
            self.list(list).0
        }
    }

    /// An index that does not count from the end, even where it is negative.
    fn index(&self, index: &Expr) -> String {
        match index.as_int() {
            Some(place) if place.is_negative() => format!("0 - {}", place.abs()),
            _ => self.print(index).0,
        }
    }

    pub fn member(&self, list: &List, index: &Expr) -> String {
        let (list, index) = match list.counted_back(index) {
            Some((list, place)) => (list, place.to_string()),
            None => (list, self.index(index)),
        };
        format!("{}[{index}]", self.list_at(Level::Atom, list))
    }

    fn slice(&self, slice: &Slice) -> String {
        let [start, stop] = slice.ends.each_ref().map(|end| match end {
            End::Open => String::new(),
            End::At(place) => self.index(place),
            End::Back(back) => format!("-{back}"),
        });
        let step = match slice.step == Expr::int(1) {
            true => String::new(),
            false => format!(":{}", self.print(&slice.step).0),
        };
        format!(
            "{}[{start}:{stop}{step}]",
            self.list_at(Level::Atom, &slice.list)
        )
    }

    /// `value in list`, or the same with another `word`, if these are its hits.
    pub fn membership(&self, word: &str, hits: &List) -> Option<String> {
        let (value, list) = sought(hits)?;
        Some(format!(
            "{} {word} {}",
            self.term_at(Level::Shift, value),
            self.list_at(Level::Shift, list)
        ))
    }

    pub fn fold(&self, fold: Fold, list: &List) -> (String, Level) {
        let text = match fold {
            Fold::Any if let Some(text) = self.membership("in", list) => {
                return (text, Level::Comparison);
            }
            Fold::Sum if let Some((value, list)) = sought(list) => {
                format!(
                    "{}.count({})",
                    self.list_at(Level::Atom, list),
                    self.term_at(Level::Conditional, value)
                )
            }
            // Python's `len` takes no bare generator.
            Fold::Len => format!("len({})", self.list(list).0),
            _ => format!("{}({})", FOLDS[fold as usize].1, self.only_argument(list)),
        };
        (text, Level::Atom)
    }

    /// The names from outside that a generator reads within its loops, which their own names must not hide.
    fn names_read(&self, generator: &List) -> BTreeSet<String> {
        let whole = TermRef::List(generator);
        let inside = whole
            .operands()
            .into_iter()
            .skip(1)
            .flat_map(TermRef::terms);
        let variables = inside.filter_map(|term| match term {
            TermRef::Number(Expr::Var(variable)) => self.names.get(*variable).cloned(),
            TermRef::List(List::Var(_, name)) => Some(name.0.to_string()),
            _ => None,
        });
        let bound = whole
            .free_names()
            .into_iter()
            .map(|binder| self.bound_name(binder));
        variables.chain(bound).collect()
    }

    /// Writes a loop and its condition, and brings in its name, as one that is not `taken`.
    fn clause<E>(&mut self, each: &Generator<E>, taken: &mut BTreeSet<String>) -> String {
        let source = self.list_at(Level::Or, &each.source);
        let mut name = each.name.0.to_string();
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        let mut text = format!(" for {name} in {source}");
        self.bound.push((each.binder, name));
        if each.condition != Expr::TRUE {
            text += &format!(" if {}", self.at(Level::Or, &each.condition));
        }
        text
    }

    /// Without its brackets.
    fn generator(&self, mut list: &List) -> String {
        let (mut inner, mut taken) = (self.clone(), self.names_read(list));
        let mut clauses = String::new();
        let element = loop {
            match list {
                List::Generator(each) => {
                    clauses += &inner.clause(each, &mut taken);
                    break inner.print(&each.element).0;
                }
                List::Loop(gather, each) => {
                    clauses += &inner.clause(each, &mut taken);
                    list = &each.element;
                    if *gather == Gather::Rows {
                        break inner.list(list).0;
                    }
                }
                _ => {
                    clauses += &format!(" for _member in {}", inner.list_at(Level::Or, list));
                    break "_member".into();
                }
            }
        };
        element + &clauses
    }
}
