//! A short rule over some features, from the answers to them that win.

use super::features::Feature;
use super::fit::Cells;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::rule::{Clause, Rule};

/// What a reader pays for a feature, for two cases, and for comparing two truths.
const FEATURE: u32 = 4;
const CASES: u32 = 1;
const COMPARISON: u32 = 6;

/// Answers that no list gave may go either way.
pub(super) fn rule(features: &[&Feature], cells: &Cells) -> Rule {
    let mut rule = Rule::from(shortest(features, (1 << features.len()) - 1, cells).1);
    while let Expr::If(parts) = rule.otherwise.clone() {
        let [when, wins, otherwise] = *parts;
        rule.clauses.push(Clause { when, wins });
        rule.otherwise = otherwise;
    }
    rule
}

/// The cost and the formula, of the features that have their bits in `free`.
fn shortest(features: &[&Feature], free: u32, cells: &Cells) -> (u32, Expr) {
    if let Some(wins) = [false, true]
        .into_iter()
        .find(|wins| cells.values().all(|own| own == wins))
    {
        return (0, Expr::int(wins));
    }
    let mut ways: Vec<(u32, Expr)> = Vec::new();
    for (place, feature) in features
        .iter()
        .enumerate()
        .filter(|pair| free >> pair.0 & 1 == 1)
    {
        let bit: u32 = 1 << place;
        let rest = |cells: &Cells| shortest(features, free & !bit, cells);
        if let Some(cells) = without(cells, bit, false) {
            ways.push(rest(&cells));
            continue;
        }
        let [no, yes] = [0, bit].map(|answer| {
            let side = cells.iter().filter(|cell| cell.0 & bit == answer);
            rest(&side.map(|(&answers, &wins)| (answers, wins)).collect())
        });
        let cost = FEATURE + yes.0 + no.0 + if yes.0 > 0 && no.0 > 0 { CASES } else { 0 };
        ways.push((cost, by_cases(feature, yes, no)));
        if let Some(cells) = without(cells, bit, true) {
            let (cost, other) = rest(&cells);
            ways.push((
                FEATURE + COMPARISON + cost,
                feature.holds.clone().op(Op::Ne, other),
            ));
        }
    }
    let best = ways.into_iter().min_by_key(|way| way.0);
    best.unwrap_or((0, Expr::FALSE))
}

/// The cells without one feature, if they then still agree. With `flips`, the verdict turns over where it holds.
fn without(cells: &Cells, bit: u32, flips: bool) -> Option<Cells> {
    let mut merged = Cells::new();
    for (&answers, &wins) in cells {
        let wins = wins != (flips && answers & bit != 0);
        if *merged.entry(answers & !bit).or_insert(wins) != wins {
            return None;
        }
    }
    Some(merged)
}

/// The simpler case comes first, so that the other can go on as further clauses.
fn by_cases(feature: &Feature, yes: (u32, Expr), no: (u32, Expr)) -> Expr {
    let (holds, fails) = (feature.holds.clone(), feature.fails.clone());
    match (yes.1.as_bool(), no.1.as_bool()) {
        (Some(true), _) => Expr::any([holds, no.1]),
        (Some(false), _) => Expr::all([fails, no.1]),
        (_, Some(true)) => Expr::any([fails, yes.1]),
        (_, Some(false)) => Expr::all([holds, yes.1]),
        _ if yes.0 <= no.0 => holds.choose(yes.1, no.1),
        _ => fails.choose(no.1, yes.1),
    }
}
