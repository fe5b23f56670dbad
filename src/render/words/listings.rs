//! Results that are plain lists: counts of outcomes, cases and the bundled games.

use std::io::{self, Write};

use super::Words;
use crate::base::player::Player;
use crate::judge::Framing;
use crate::notation::bundled::{Bundled, GAMES};
use crate::render::Style;
use crate::report::cases::Cases;
use crate::report::map::Census;
use crate::table::Outcome;

impl Words for Census {
    fn words(&self, _: &Style) -> String {
        Outcome::ALL
            .map(|outcome| outcome_count(self, outcome) + "\n")
            .concat()
    }
}

/// "L: Chef wins whoever starts (595)".
pub(crate) fn outcome_count(census: &Census, outcome: Outcome) -> String {
    let meaning = match Player::BOTH.map(|player| outcome.wins(player)) {
        [true, true] => "the player to move wins".into(),
        [false, false] => "the player to move loses".into(),
        [left_wins, _] => format!(
            "{} wins whoever starts",
            census.game.name(Player::Left.winner(left_wins))
        ),
    };
    format!(
        "{}: {meaning} ({})",
        outcome.letter(),
        census.counts.of(outcome)
    )
}

impl Cases {
    /// The cases as a judge's input.
    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        if matches!(self.framing, Framing::Detect | Framing::Count) {
            writeln!(output, "{}", self.positions.len())?;
        }
        for position in &self.positions {
            writeln!(output, "{}", position.piles().join(" "))?;
        }
        if let (Framing::Zeros, Some(first)) = (self.framing, self.positions.first()) {
            writeln!(output, "{}", vec!["0"; first.values().len()].join(" "))?;
        }
        Ok(())
    }
}

/// A line for each bundled game.
pub fn games() -> String {
    let width = GAMES.iter().map(|game| game.name.len()).max().unwrap_or(0);
    let line = |Bundled { name, summary, .. }: &Bundled| format!("{name:width$}  {summary}\n");
    GAMES.iter().map(line).collect()
}
