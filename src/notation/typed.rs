//! Operands with their types, and the mistakes of using one type for another.

use super::parse::{Parsed, Parser};
use crate::base::error::{Error, Result};
use crate::kernel::expr::{Expr, List, Term, TermRef};

/// How every mistake of type begins.
const EXPECTED: [&str; 2] = ["expected a number", "expected a list"];

#[derive(Clone)]
pub(super) enum Typed {
    Number(Parsed),
    List(Box<ParsedList>),
}

#[derive(Clone)]
pub(super) struct ParsedList {
    pub list: List,
    /// A node without a value that carries the list's nesting and its fault.
    pub about: Parsed,
    /// Where a bare list may stand for each member: what this then means.
    pub each: Option<Expr>,
}

impl From<Parsed> for Typed {
    fn from(node: Parsed) -> Self {
        Self::Number(node)
    }
}

impl From<Expr> for Typed {
    fn from(expr: Expr) -> Self {
        Self::Number(expr.into())
    }
}

impl From<ParsedList> for Typed {
    fn from(node: ParsedList) -> Self {
        Self::List(Box::new(node))
    }
}

impl From<List> for Typed {
    fn from(list: List) -> Self {
        ParsedList {
            list,
            about: Parsed::without_value(),
            each: None,
        }
        .into()
    }
}

impl Typed {
    /// The name with this binder.
    pub fn bound(binder: usize, depth: usize) -> Self {
        match depth {
            0 => Expr::Bound(binder).into(),
            _ => List::Bound { binder, depth }.into(),
        }
    }

    pub fn as_ref(&self) -> TermRef<'_> {
        match self {
            Self::Number(node) => TermRef::Number(&node.expr),
            Self::List(node) => TermRef::List(&node.list),
        }
    }

    pub fn depth(&self) -> usize {
        self.as_ref().depth()
    }

    pub fn about(&mut self) -> &mut Parsed {
        match self {
            Self::Number(node) => node,
            Self::List(node) => &mut node.about,
        }
    }

    /// The term, and a node without a value for the rest.
    pub fn split(self) -> (Term, Parsed) {
        match self {
            Self::Number(mut node) => {
                let expr = std::mem::replace(&mut node.expr, Parsed::without_value().expr);
                (Term::Number(expr), node)
            }
            Self::List(node) => (Term::List(node.list), node.about),
        }
    }

    /// Whether it is a number, or may stand for one.
    pub fn may_be_a_number(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::List(node) => node.each.is_some(),
        }
    }
}

/// `[]` is a list of any depth, and `[[]]` of any above 1.
fn deepened(list: &List, depth: usize) -> Option<List> {
    let rows = match list {
        List::Values(values) if values.is_empty() => Vec::new(),
        List::Rows { rows, depth: own } if *own < depth => rows
            .iter()
            .map(|row| deepened(row, depth - 1))
            .collect::<Option<_>>()?,
        _ => return None,
    };
    Some(List::Rows { rows, depth })
}

fn type_name(depth: usize) -> String {
    match depth {
        0 => "a number".into(),
        _ => format!("a list of {}numbers", "lists of ".repeat(depth - 1)),
    }
}

/// Of the errors that came of guessing at types, the one that is least likely to be the guess's fault.
pub(super) fn most_telling(first: Error, next: Error) -> Error {
    let is_of_type = |error: &Error| {
        EXPECTED
            .iter()
            .any(|start| error.message().starts_with(start))
    };
    if is_of_type(&first) && !is_of_type(&next) {
        next
    } else {
        first
    }
}

impl Parser<'_, '_> {
    /// `typed`, which began at token `start`, as a number.
    pub(super) fn number(&self, start: usize, typed: Typed) -> Result<Parsed> {
        match typed {
            Typed::Number(node) => Ok(node),
            Typed::List(node) => match node.each {
                Some(expr) => Ok(node.about.with_value(expr)),
                None => {
                    let help = match node.list {
                        List::Rows { .. } => {
                            "`a..b` is a list already, and needs no brackets; take an item, as in `a[0]`"
                        }
                        _ => {
                            "take an item, as in `a[0]`, or use `sum`, `xor`, `min`, `max`, `any`, `all` or `len`"
                        }
                    };
                    Err(self
                        .cursor
                        .mistake(start, "expected a number, found a list", help))
                }
            },
        }
    }

    /// The same as a list. `help` says what to write instead of a number.
    pub(super) fn list(&self, start: usize, typed: Typed, help: &str) -> Result<ParsedList> {
        match typed {
            Typed::List(node) => Ok(*node),
            Typed::Number(_) => {
                Err(self
                    .cursor
                    .mistake(start, "expected a list, found a number", help))
            }
        }
    }

    /// The same as a list of this depth, which is at least 1.
    pub(super) fn list_of_depth(
        &self,
        start: usize,
        typed: Typed,
        depth: usize,
    ) -> Result<ParsedList> {
        let mut node = self.list(start, typed, "a list of one number is written `[x]`")?;
        let found = node.list.depth();
        if found != depth {
            node.list = deepened(&node.list, depth).ok_or_else(|| {
                let message = format!("expected {}, found {}", type_name(depth), type_name(found));
                let help = match found > depth {
                    true => "`a..b` needs no brackets round it; for the members of each list write `[x for p in a for x in p]`",
                    false => "put brackets round a list to make it the one member of another",
                };
                self.cursor.mistake(start, &message, help)
            })?;
        }
        Ok(node)
    }

    /// The same with any depth.
    pub(super) fn of_depth(&self, start: usize, typed: Typed, depth: usize) -> Result<Typed> {
        match depth {
            0 => self.number(start, typed).map(Typed::from),
            _ => self.list_of_depth(start, typed, depth).map(Typed::from),
        }
    }

    /// Lists that must have one depth.
    pub(super) fn alike(&self, start: usize, lists: Vec<Typed>) -> Result<Vec<ParsedList>> {
        let depth = lists.iter().map(Typed::depth).fold(1, usize::max);
        lists
            .into_iter()
            .map(|list| self.list_of_depth(start, list, depth))
            .collect()
    }

    /// The same for two, and the nodes that are about them.
    pub(super) fn pair(
        &self,
        start: usize,
        left: Typed,
        right: Typed,
    ) -> Result<(Box<[List; 2]>, Vec<Parsed>)> {
        let depth = left.depth().max(right.depth());
        let left = self.list_of_depth(start, left, depth)?;
        let right = self.list_of_depth(start, right, depth)?;
        Ok((
            Box::new([left.list, right.list]),
            vec![left.about, right.about],
        ))
    }
}
