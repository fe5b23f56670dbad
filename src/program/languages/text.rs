//! What the languages' writers share: indented lines, comments and literals.

use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op};

/// What a program says on standard error when it cannot read on. The range of the number follows.
pub(super) const NO_NUMBER: &str = "the input ends early, or holds something other than a number";

pub(super) fn indented(text: &str) -> String {
    let line = |line: &str| match line {
        "" => "\n".into(),
        _ => format!("    {line}\n"),
    };
    text.lines().map(line).collect()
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
    let Expr::Binary(op, own, operand) = value else {
        return None;
    };
    let is_plain = match op {
        Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Mod => true,
        Op::Shr => operand.as_int().is_some_and(|by| by.bits() <= 6),
        _ => op.is_bitwise(),
    };
    (is_plain && **own == Expr::Var(variable)).then_some((*op, operand))
}

/// The last value of a loop that ends before `stop`, where that is the plainer of the two: `n` for `n + 1`, or 1000 for 1001.
pub(super) fn last_before(stop: &Expr, is_falling: bool) -> Option<Expr> {
    match stop {
        Expr::Const(Int::Small(-1)) if is_falling => Some(Expr::int(0)),
        _ if is_falling => None,
        Expr::Binary(Op::Add, last, one) if **one == Expr::int(1) => Some((**last).clone()),
        Expr::Const(Int::Small(stop)) if *stop > 1 && stop % 10 == 1 => Some(Expr::int(stop - 1)),
        _ => None,
    }
}

/// `text` in pieces that each fit a line.
pub(super) fn short_lines(mut text: &str) -> Vec<&str> {
    const WIDTH: usize = 108;
    let mut lines: Vec<&str> = Vec::new();
    while !text.is_empty() {
        let end = text
            .char_indices()
            .nth(WIDTH)
            .map_or(text.len(), |own| own.0);
        lines.push(&text[..end]);
        text = &text[end..];
    }
    lines
}

/// Several `lines` indented under what comes before, with `end` between them. A lone one stays where it is.
pub(super) fn on_lines(lines: &[String], end: &str) -> String {
    let start = if lines.len() > 1 { "\n    " } else { "" };
    format!("{start}{}", lines.join(&format!("{end}\n    ")))
}
