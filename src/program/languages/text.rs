//! What the languages' writers share: indented lines, literals, and the functions that a program needs.

use std::collections::BTreeSet;

use crate::base::int::Int;
use crate::kernel::expr::{Builtin, Expr, List, ListBuiltin};
use crate::program::plan::cost::MAX_SIEVED;
use crate::program::tree::{Program, Statement};

/// What a program says on standard error when it cannot read on. The range of the number follows.
pub(in crate::program) const NO_NUMBER: &str =
    "the input ends early, or holds something other than a number";

pub(in crate::program) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// A comment's line, or nothing for an empty one.
pub(in crate::program) fn comment(mark: &str, text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("{mark} {text}\n")
    }
}

/// A literal for any text, in ASCII alone, so that no name can end it or hide in it.
pub(in crate::program) fn literal(text: &str, escape: impl Fn(char) -> String) -> String {
    let one = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        _ => escape(character),
    };
    format!("\"{}\"", text.chars().map(one).collect::<String>())
}

/// A function that some languages lack, or that means something else in them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::program) enum Helper {
    Min,
    Max,
    Abs,
    /// Division that rounds down, as Python's does.
    FloorDiv,
    FloorMod,
    Power,
    Isqrt,
    Prime,
    Divisors,
}

/// What a program needs in order to factor numbers.
pub(in crate::program) struct Factoring {
    pub helpers: BTreeSet<Helper>,
    /// The length of a sieve that holds them all, if they are small enough for one.
    pub sieve: Option<i64>,
}

impl Factoring {
    pub fn of(program: &Program) -> Self {
        let tested = program.nodes().into_iter().filter_map(|node| match node {
            Expr::Call(Builtin::Prime, arguments) => Some((Helper::Prime, &arguments[0])),
            _ => None,
        });
        let divided =
            program
                .all_statements()
                .into_iter()
                .filter_map(|statement| match statement {
                    Statement::For(_, List::Call(ListBuiltin::Divisors, number), _) => {
                        Some((Helper::Divisors, number))
                    }
                    _ => None,
                });
        let (helpers, numbers): (BTreeSet<Helper>, Vec<&Expr>) = tested.chain(divided).unzip();
        let larger = |most: i64, number: &Expr| {
            Some(
                most.max(
                    program
                        .bounds_of(number)
                        .high
                        .as_ref()
                        .and_then(Int::small)?,
                ),
            )
        };
        let most = numbers.into_iter().try_fold(1, larger);
        Self {
            helpers,
            sieve: most.filter(|&most| most <= MAX_SIEVED).map(|most| most + 1),
        }
    }
}
