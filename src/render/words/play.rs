//! A match in words.

use super::moves::{MAX_SHOWN, by_pile};
use super::unmarked;
use crate::render::Style;
use crate::report::Ply;
use crate::report::play::{Event, MENU, Match};
use crate::solver::Piles;

/// Piles up to this size are drawn as stones.
const MAX_DRAWN: usize = 40;

impl Match {
    /// Who you are and how you may move.
    pub fn introduction(&self) -> String {
        let game = self.game();
        let aim = game.aim(&|player| game.name(player).into(), &unmarked);
        let mut text = format!("You are {}. {aim} Your moves:\n", game.name(self.you));
        for words in game.describe_moves(self.you, &unmarked) {
            text += &format!("  {words}\n");
        }
        text
    }

    /// An event of this match, in whole lines.
    pub fn narrate(&self, event: &Event, style: &Style) -> String {
        let game = self.game();
        match event {
            Event::Turn {
                position,
                moves,
                has_more,
            } => {
                let mut text = format!("\n{}", self.stones(position));
                for (letter, target) in MENU.iter().zip(moves) {
                    text += &format!("  {letter}) {}\n", game.step(position, target));
                }
                if *has_more {
                    text += "  and more\n";
                }
                text + &format!(
                    "Type a letter, the piles to leave ({}), a change ({} -= 2), hint, undo or quit.\n",
                    if game.list.is_some() {
                        "all of them".into()
                    } else {
                        game.piles.join(" ")
                    },
                    game.pile_names(position.0.len().max(game.piles.len()))[0]
                )
            }
            Event::Moved(Ply { mover, from, to }) => {
                let name = if *mover == self.you {
                    "You"
                } else {
                    game.name(*mover)
                };
                format!("{name}: {}\n", game.step(from, to))
            }
            Event::Hint(Some(ply)) => format!("Hint: {}.\n", game.step(&ply.from, &ply.to)),
            Event::Hint(None) => "Hint: every move from here loses to perfect play.\n".into(),
            Event::NothingToUndo => "There is no move of yours to undo.\n".into(),
            Event::Unclear(error) => {
                format!("Not a move: {}. Try again.\n", error.describe(style.naming))
            }
            Event::Forbidden(Ply { mover, from, to }) => format!(
                "Not a move: {} may not {} here. Try again.\n",
                game.name(*mover),
                game.change(from, to)
            ),
            Event::Over {
                position,
                stuck,
                winner,
            } => {
                let verdict = style.stress(if *winner == self.you {
                    "You win!"
                } else {
                    "You lose."
                });
                format!(
                    "\n{}{}. {verdict}\n",
                    self.stones(position),
                    game.end(*stuck, *winner)
                )
            }
            Event::Resigned => "Bye.\n".into(),
        }
    }

    fn stones(&self, position: &Piles) -> String {
        let names = &self.game().pile_names(position.0.len());
        let width = names
            .iter()
            .take(MAX_SHOWN)
            .map(String::len)
            .max()
            .unwrap_or(0);
        let lines = names.iter().zip(&position.0).map(|(name, pile)| {
            let stones = " o".repeat(
                pile.index()
                    .filter(|&count| count <= MAX_DRAWN)
                    .unwrap_or(0),
            );
            let line = format!("{name:>width$} = {pile:<2} {stones}");
            line.trim_end().to_string()
        });
        by_pile(lines, "")
    }
}
