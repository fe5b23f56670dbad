//! What the languages' writers share: indented lines, comments and literals.

use crate::kernel::expr::{Expr, Op};

/// What a program says on standard error when it cannot read on. The range of the number follows.
pub(super) const NO_NUMBER: &str = "the input ends early, or holds something other than a number";

pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// A comment's line, or nothing for an empty one.
pub(super) fn comment(mark: &str, text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("{mark} {text}\n")
    }
}

/// A literal for any text, in ASCII alone, so that no name can end it or hide in it.
pub(super) fn literal(text: &str, escape: impl Fn(char) -> String) -> String {
    let one = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        _ => escape(character),
    };
    format!("\"{}\"", text.chars().map(one).collect::<String>())
}

/// The operator and the operand, if `variable = value` can be written as `variable op= operand`.
pub(super) fn as_update(variable: usize, value: &Expr) -> Option<(Op, &Expr)> {
    match value {
        Expr::Binary(op @ (Op::Add | Op::Mul | Op::Div | Op::BitXor), own, operand)
            if **own == Expr::Var(variable) =>
        {
            Some((*op, operand))
        }
        _ => None,
    }
}
