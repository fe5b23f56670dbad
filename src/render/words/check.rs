//! A settled claim in words.

use std::fmt;

use super::{Words, status};
use crate::check::{Mistake, NamedValue};
use crate::render::Style;
use crate::report::check::Check;

impl Words for Check {
    fn words(&self, style: &Style) -> String {
        match &self.outcome {
            Ok(known) => status::of(&self.game, known, status::all_positions(&self.game), style),
            Err(mistake) if mistake.is_drawn => {
                self.refutation(mistake, style)
                    + "  This position was drawn from a proved rule of the game, and may not be the least that fails.\n"
            }
            Err(mistake) => self.refutation(mistake, style),
        }
    }
}

impl Check {
    fn refutation(&self, mistake: &Mistake, style: &Style) -> String {
        let game = &self.game;
        let starter = game.name(self.first);
        let starter_wins = mistake.winner == self.first;
        let why = match &mistake.winning_move {
            Some(target) => format!(
                "The winning move: {}.",
                game.step(&mistake.position, target)
            ),
            None if starter_wins && !mistake.wins_when_stuck => {
                format!("{starter} has a way to win.")
            }
            None if starter_wins && !game.is_misere() => {
                format!("{starter} has no move, and the game ends in {starter}'s favour.")
            }
            None if starter_wins => {
                format!("{starter} has no move, and under misère play that wins.")
            }
            None => format!("{starter} has no move that leaves a lost position."),
        };
        let values = game
            .variables()
            .iter()
            .zip(&mistake.case.values)
            .enumerate();
        let piles: Vec<String> = values
            .map(|(variable, (name, value))| match &game.list {
                Some(list) if variable == game.member() => format!(
                    "{name} = {}",
                    NamedValue::List(list.members(variable, &mistake.position))
                ),
                _ => format!("{name} = {value}"),
            })
            .collect();
        let input: Vec<String> = mistake
            .input(game)
            .into_iter()
            .map(|(name, value)| format!("{name} = {value}"))
            .collect();
        let input = if input.is_empty() {
            String::new()
        } else {
            format!("  The case has {}.\n", input.join(", "))
        };
        format!(
            "{} at {}.\n{input}  The claim says that {starter}, moving first, {}. In fact {} wins.\n  {why}\n",
            style.stress("Refuted"),
            piles.join(", "),
            if starter_wins { "loses" } else { "wins" },
            game.name(mistake.winner)
        )
    }
}

impl fmt::Display for NamedValue<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) => write!(formatter, "{value}"),
            Self::List(values) => write!(formatter, "{values:?}"),
        }
    }
}
