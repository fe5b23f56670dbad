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
        let starter_wins = mistake.winner == Some(self.first);
        let why = match &mistake.winning_move {
            Some(target) => format!(
                "The winning move: {}.",
                game.step(&mistake.position, target)
            ),
            None if starter_wins && !mistake.wins_when_stuck => {
                format!("{starter} has a way to win.")
            }
            None if starter_wins && (!game.is_misere() || !game.ends().is_empty()) => {
                format!("{starter} has no move, and the game ends in {starter}'s favour.")
            }
            None if starter_wins => {
                format!("{starter} has no move, and under misère play that wins.")
            }
            None => format!("{starter} has no move that leaves a lost position."),
        };
        let numbers = (game.piles.len()..game.width()).map(|variable| {
            (
                game.variables()[variable].as_str(),
                NamedValue::Number(&mistake.case.values[variable]),
            )
        });
        let values = NamedValue::of_piles(game, &mistake.position)
            .into_iter()
            .chain(numbers);
        let piles: Vec<String> = values
            .map(|(name, value)| format!("{name} = {value}"))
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
            "{} at {}.\n{input}  The claim says that {starter}, moving first, {}. In fact {}.\n  {why}\n",
            style.stress("Refuted"),
            piles.join(", "),
            match starter_wins {
                true if game.has_draws() => "does not win",
                true => "loses",
                false => "wins",
            },
            mistake
                .winner
                .map_or("it is a draw".into(), |winner| format!(
                    "{} wins",
                    game.name(winner)
                ))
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
