//! Moves in words.

use crate::base::text;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Move, Position, Values};

impl Game {
    /// The move from one position to another: "take two from x".
    pub(crate) fn describe_step(&self, from: &Position, to: &Position) -> String {
        let results =
            from.values()
                .iter()
                .zip(to.values())
                .enumerate()
                .map(|(pile, (from, to))| match to - from {
                    change if change.is_zero() => Expr::Var(pile),
                    change if change.is_negative() => Expr::Var(pile) - Expr::Const(-&change),
                    change => Expr::Var(pile) + Expr::Const(change),
                });
        changes(&results.collect::<Vec<Expr>>(), &self.piles, &|text| text)
    }
}

impl Move {
    /// The move with its ranges and condition. `code` marks the text of an expression.
    pub fn describe(&self, code: &dyn Fn(String) -> String) -> String {
        let show = |expr: &Expr| code(expr.show(&self.variables));
        let mut words = self.describe_changes(code);
        for (index, range) in self.ranges.iter().enumerate() {
            let values = match &range.values {
                Values::Span { from, to: None } => format!("from {} up", show(from)),
                Values::Span { from, to: Some(to) } => {
                    format!("from {} to {}", show(from), show(to))
                }
                Values::Set(members) => {
                    format!("among {}", text::list(members.iter().map(show), "and"))
                }
            };
            words += &format!(
                "{} any {} {values}",
                if index == 0 { ", for" } else { " and" },
                show(&Expr::Var(range.variable))
            );
        }
        if self.condition.as_bool() != Some(true) {
            words += &format!(
                ", if {}",
                code(self.condition.show_condition(&self.variables))
            );
        }
        words
    }

    pub fn describe_changes(&self, code: &dyn Fn(String) -> String) -> String {
        changes(&self.results, &self.variables, code)
    }
}

fn changes(results: &[Expr], names: &[String], code: &dyn Fn(String) -> String) -> String {
    const NUMBERS: [&str; 10] = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    let amount = |expr: &Expr| match expr.as_int() {
        Some(value) => value
            .index()
            .and_then(|value| NUMBERS.get(value))
            .map_or_else(|| value.to_string(), |&word| word.into()),
        None => code(expr.show(names)),
    };
    let (mut takes, mut others): (Vec<(String, String)>, Vec<String>) = Default::default();
    for (pile, result) in results.iter().enumerate() {
        let name = code(names[pile].clone());
        match result {
            _ if *result == Expr::Var(pile) => {}
            Expr::Binary(Op::Sub | Op::Add, left, right)
                if **left == Expr::Var(pile) && **right == Expr::int(0) => {}
            Expr::Binary(Op::Sub, left, right) if **left == Expr::Var(pile) => {
                takes.push((amount(right), name))
            }
            Expr::Binary(Op::Add, left, right) if **left == Expr::Var(pile) => {
                others.push(format!("add {} to {name}", amount(right)))
            }
            _ => others.push(format!("set {name} to {}", code(result.show(names)))),
        }
    }
    let is_even = takes.len() == results.len() && takes.iter().all(|take| take.0 == takes[0].0);
    let taken = match takes.len() {
        0 => None,
        1 if is_even => Some(takes[0].0.clone()),
        2 if is_even => Some(format!("{} from both piles", takes[0].0)),
        _ if is_even => Some(format!("{} from every pile", takes[0].0)),
        _ => Some(text::list(
            takes
                .iter()
                .map(|(amount, pile)| format!("{amount} from {pile}")),
            "and",
        )),
    };
    let words = text::list(
        taken
            .map(|taken| format!("take {taken}"))
            .into_iter()
            .chain(others),
        "and",
    );
    if words.is_empty() {
        "pass".into()
    } else {
        words
    }
}
