//! Results that are plain lists: counts of outcomes, and the bundled games.

use super::Words;
use crate::base::player::Player;
use crate::kernel::game::Game;
use crate::notation::bundled::{Bundled, GAMES};
use crate::render::Style;

use crate::report::map::OutcomeCounts;
use crate::table::Outcome;

impl Words for OutcomeCounts {
    fn words(&self, _: &Style) -> String {
        Outcome::all_of(&self.game)
            .iter()
            .map(|&outcome| outcome_count(self, outcome) + "\n")
            .collect()
    }
}

/// "L: Chef wins whoever starts (595)".
pub(crate) fn outcome_count(summary: &OutcomeCounts, outcome: Outcome) -> String {
    let meaning = outcome_meaning(&summary.game, outcome);
    format!(
        "{}: {meaning} ({})",
        outcome.letter(),
        summary.counts.of(outcome)
    )
}

/// "Chef wins whoever starts".
pub(crate) fn outcome_meaning(game: &Game, outcome: Outcome) -> String {
    match Player::BOTH.map(|player| outcome.wins(player)) {
        _ if outcome == Outcome::DRAWN => "a draw, for either starter or both".into(),
        [true, true] => "the player to move wins".into(),
        [false, false] => "the player to move loses".into(),
        [left_wins, _] => format!(
            "{} wins whoever starts",
            game.name(Player::Left.winner(left_wins))
        ),
    }
}

/// A line for each bundled game.
pub fn games() -> String {
    let width = GAMES.iter().map(|game| game.name.len()).max().unwrap_or(0);
    let line = |Bundled { name, summary, .. }: &Bundled| format!("{name:width$}  {summary}\n");
    GAMES.iter().map(line).collect()
}
