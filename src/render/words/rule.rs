//! Rules and strategies in words.

use super::Code;
use super::moves::changes;
use crate::base::text;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::kernel::game::Point;
use crate::kernel::rule::Rule;
use crate::kernel::{Strategy, Theorem, When};

/// Writes an expression within a sentence.
pub type Show<'a> = &'a dyn Fn(&Expr) -> String;

/// The [lines](all_lines) of a rule, or its size if those are too many to read.
pub fn lines(rule: &Rule, names: &[String]) -> Result<Vec<String>, String> {
    let lines = all_lines(rule, names);
    let size = || text::size_if_long(&rule.formula().show_condition(names));
    match text::size_if_long(&lines.concat()).and_then(|_| size()) {
        Some(size) => Err(size),
        None => Ok(lines),
    }
}

/// A line for each clause, and for the exceptions.
fn all_lines(rule: &Rule, names: &[String]) -> Vec<String> {
    /// A longer label does not push the other verdicts aside.
    const WIDEST: usize = 40;
    let show = |expr: &Expr| expr.show(names);
    let labels: Vec<String> = (0..=rule.clauses.len())
        .map(|index| label(rule, index, &show))
        .collect();
    let widths = labels.iter().map(String::len);
    let width = widths.filter(|&width| width <= WIDEST).max().unwrap_or(0);
    let mut lines: Vec<String> = Vec::new();
    for (index, label) in labels.iter().enumerate() {
        let verdict = verdict(rule, index, &show);
        lines.push(
            if rule.clauses.is_empty() && rule.formula().as_bool().is_some() {
                format!("always {verdict}")
            } else if rule.clauses.is_empty() {
                verdict
            } else {
                format!("{label:width$}    {verdict}")
            },
        );
    }
    for (wins, verb) in [(true, "wins"), (false, "loses")] {
        if let Some(listed) = exceptions(rule, wins, &show) {
            lines.push(format!("Exception: {verb} {listed}"));
        }
    }
    lines
}

/// The label of clause number `index`, where the last is "otherwise".
pub fn label(rule: &Rule, index: usize, show: Show<'_>) -> String {
    match rule.clauses.get(index) {
        Some(clause) => condition(&clause.when, show),
        None => "otherwise".into(),
    }
}

/// What clause number `index` says: "wins", "loses", "wins exactly when x is odd".
pub fn verdict(rule: &Rule, index: usize, show: Show<'_>) -> String {
    let wins = rule
        .clauses
        .get(index)
        .map_or(&rule.otherwise, |clause| &clause.wins);
    match wins.as_bool() {
        Some(true) => "wins".into(),
        Some(false) => "loses".into(),
        None => format!("wins exactly when {}", condition(wins, show)),
    }
}

/// The exceptions that win, or those that lose, if there are any.
pub fn exceptions(rule: &Rule, wins: bool, show: Show<'_>) -> Option<String> {
    /// More positions than this read better as a condition.
    const MAX_LISTED: usize = 12;
    let positions = &rule.exceptions[usize::from(wins)];
    if positions.first()?.len() == 1 || positions.len() > MAX_LISTED {
        return Some(format!("where {}", show(&rule.exception_set(wins))));
    }
    let listed = positions.iter().map(|piles| Point::of(piles).to_string());
    Some(format!("at {}", text::list(listed, "and")))
}

/// A condition with its parities in words.
pub fn condition(expr: &Expr, show: Show<'_>) -> String {
    let is_plain = |part: &Expr| {
        matches!(
            part,
            Expr::Binary(..) | Expr::In(..) | Expr::Unary(Unary::Not, _)
        )
    };
    match expr {
        Expr::And(parts) | Expr::Or(parts)
            if parts.iter().all(is_plain) && parts.iter().any(|part| parity(part).is_some()) =>
        {
            let parts: Vec<String> = parts.iter().map(|part| condition(part, show)).collect();
            parts.join(if matches!(expr, Expr::And(_)) {
                " and "
            } else {
                " or "
            })
        }
        _ => match parity(expr) {
            Some((term, true)) => format!("{} is odd", show(term)),
            Some((term, false)) => format!("{} is even", show(term)),
            None => show(expr),
        },
    }
}

/// The term that `test` says is odd or even, and whether odd.
fn parity(test: &Expr) -> Option<(&Expr, bool)> {
    let Expr::Binary(op @ (Op::Eq | Op::Ne), remainder, value) = test else {
        return None;
    };
    if !remainder.is_parity() || !value.is_boolean() {
        return None;
    }
    Some((
        remainder.children().next()?,
        value.as_bool()? == (*op == Op::Eq),
    ))
}

/// The steps of a strategy, to be tried in order.
pub fn advice(strategy: &Theorem<Strategy>, code: Code<'_>) -> Vec<String> {
    let names = strategy.game().variables();
    let piles = strategy.game().piles.len();
    let all = &strategy.statement().advice;
    let mut steps: Vec<String> = Vec::new();
    for advice in all {
        let when = match &advice.when {
            // Some advice always applies, so the last can always be played.
            When::Holds(when) if *when == Expr::TRUE && steps.len() + 1 == all.len() => {
                String::new()
            }
            When::Holds(when) if *when == Expr::TRUE => " whenever you can".into(),
            When::Holds(when) => format!(
                " if you can, provided that {}",
                condition(when, &|expr| code(expr.show(names)))
            ),
            When::LeavesALoss => {
                " if you can, and that leaves a position that the rule calls lost".into()
            }
        };
        let lead = if steps.is_empty() { "" } else { "otherwise " };
        steps.push(format!(
            "{lead}{}{when}",
            changes(&advice.results[..piles], names, code)
        ));
    }
    steps
}
