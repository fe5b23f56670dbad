//! One case of an induction, in a Markdown list.

use crate::base::text;
use crate::find::explain::ProofCase;
use crate::kernel::game::Game;
use crate::kernel::rule::Rule;
use crate::render::words::rule::{self, Show};
use crate::render::words::{Code, capitalised};

/// Which positions a case of `rule` holds.
pub(super) fn positions(rule: &Rule, case: &ProofCase, show: Show<'_>) -> String {
    let Some(index) = case.clause else {
        let listed = rule::exceptions(rule, case.wins, show).unwrap_or_default();
        return format!("As an exception, {listed}");
    };
    let label = rule::label(rule, index, show);
    let verdict = rule::condition(&case.verdict, show);
    capitalised(&match (case.verdict.as_bool(), rule.clauses.is_empty()) {
        (Some(_), true) => "every position".into(),
        (Some(_), false) => label,
        (None, true) => verdict,
        (None, false) => format!("{label}, when {verdict}"),
    })
}

/// The items under a case. The opponent's cases are `prefix` and a number.
pub(super) fn items(case: &ProofCase, prefix: &str, game: &Game, code: Code<'_>) -> String {
    let (mut text, wins) = (String::new(), case.wins);
    if case.can_be_stuck {
        let place = if case.can_move {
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
    for (index, option) in case.moves.iter().enumerate() {
        let words = option.family.describe(game.piles.len(), code);
        let labels = option
            .reaches
            .iter()
            .map(|index| format!("{prefix}{}", index + 1));
        let reached = text::list(labels, "or");
        if !wins {
            text += &format!("  - To {words} leaves {reached}, a win for the opponent.\n");
            continue;
        }
        let advice = match (index, option.completes) {
            (0, true) => capitalised(&words),
            (0, false) => format!("If possible, {words}"),
            (_, true) => format!("Everywhere else, {words}"),
            (_, false) => format!("Failing that, and if possible, {words}"),
        };
        text += &format!("  - {advice}, so as to leave {reached}, a loss for the opponent.\n");
    }
    text
}
