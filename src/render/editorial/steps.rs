//! The steps of an induction as a Markdown list.

use crate::base::text;
use crate::kernel::game::Game;
use crate::kernel::rule::Rule;
use crate::render::words::rule::{self, Show};
use crate::render::words::{Code, capitalised};
use crate::report::editorial::{Part, Step};

/// Which positions a part of `rule` holds.
pub(super) fn part(rule: &Rule, part: &Part, show: Show<'_>) -> String {
    let Some(index) = part.clause else {
        let listed = rule::exceptions(rule, part.wins, show).unwrap_or_default();
        return format!("As an exception, {listed}");
    };
    let label = rule::label(rule, index, show);
    let verdict = rule::condition(&part.verdict, show);
    capitalised(&match (part.verdict.as_bool(), rule.clauses.is_empty()) {
        (Some(_), true) => "every position".into(),
        (Some(_), false) => label,
        (None, true) => verdict,
        (None, false) => format!("{label}, when {verdict}"),
    })
}

/// The items under a part that `wins` or loses. The opponent's parts are `prefix` and a number.
pub(super) fn items(
    step: &Step<'_>,
    wins: bool,
    prefix: &str,
    game: &Game,
    code: Code<'_>,
) -> String {
    let mut text = String::new();
    if step.can_be_stuck {
        let place = if step.can_move {
            "Where there is no move,"
        } else {
            "There is no move, and"
        };
        let result = if wins && game.is_misere() {
            "wins under misère play"
        } else if wins {
            "wins at once"
        } else {
            "loses at once"
        };
        text += &format!("  - {place} that {result}.\n");
    }
    for (index, lead) in step.leads.iter().enumerate() {
        let words = lead.family.describe(game.piles.len(), code);
        let labels = lead
            .parts
            .iter()
            .map(|part| format!("{prefix}{}", part + 1));
        let reached = text::list(labels, "or");
        if !wins {
            text += &format!("  - To {words} leaves {reached}, a win for the opponent.\n");
            continue;
        }
        let advice = match (index, lead.completes) {
            (0, true) => capitalised(&words),
            (0, false) => format!("If possible, {words}"),
            (_, true) => format!("Everywhere else, {words}"),
            (_, false) => format!("Failing that, and if possible, {words}"),
        };
        text += &format!("  - {advice}, so as to leave {reached}, a loss for the opponent.\n");
    }
    text
}
