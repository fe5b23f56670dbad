//! A match in words.

use super::explain::case_in_words;
use super::moves::{MAX_SHOWN, by_pile};
use super::unmarked;
use crate::base::player::Player;
use crate::kernel::game::Game;
use crate::play::Position;
use crate::render::Style;
use crate::report::Ply;
use crate::report::play::{Event, MENU, Match};

/// Piles up to this size are drawn as stones.
const MAX_DRAWN: usize = 40;

impl Game {
    /// Who may make which moves, and who wins.
    pub(crate) fn rules_in_words(&self) -> String {
        let movers = if self.is_impartial() {
            vec![(Player::Left, "Either player")]
        } else {
            Player::BOTH
                .map(|player| (player, self.name(player)))
                .into()
        };
        let mut text = String::new();
        for (player, name) in movers {
            text += &match self.moves_in_lines(player) {
                moves if moves.is_empty() => format!("{name} has no move.\n"),
                moves => format!("{name} may:\n{moves}"),
            };
        }
        text + &self.aim(&|player| self.name(player).into(), &unmarked)
    }

    fn moves_in_lines(&self, player: Player) -> String {
        let moves = self.describe_moves(player, &unmarked);
        moves.iter().map(|words| format!("  {words}\n")).collect()
    }
}

impl Match {
    /// Who you are and how you may move.
    pub fn introduction(&self) -> String {
        let game = self.game();
        let aim = game.aim(&|player| game.name(player).into(), &unmarked);
        let moves = game.moves_in_lines(self.you);
        let case = case_in_words(&self.case);
        let case = case.map_or(String::new(), |case| format!("The case is {case}.\n"));
        format!(
            "You are {}. {aim} Your moves:\n{moves}{case}",
            game.name(self.you)
        )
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
                    if !game.lists().is_empty() {
                        "all of them".into()
                    } else {
                        game.piles.join(" ")
                    },
                    game.pile_names(position).first().unwrap_or(&game.piles[0])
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
            Event::DrawingHint(ply) => format!(
                "Hint: no move wins, but this holds the draw: {}.\n",
                game.step(&ply.from, &ply.to)
            ),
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
            } => format!(
                "\n{}{}\n",
                self.stones(position),
                self.outcome(*stuck, *winner, style)
            ),
            Event::Resigned => "Bye.\n".into(),
        }
    }

    /// "Chefina cannot move, and loses. You win!"
    pub(crate) fn outcome(&self, stuck: Player, winner: Option<Player>, style: &Style) -> String {
        let verdict = match winner {
            Some(winner) if winner == self.you => "You win!",
            Some(_) => "You lose.",
            None => "Nobody wins.",
        };
        format!(
            "{}. {}",
            self.game().end(stuck, winner),
            style.stress(verdict)
        )
    }

    fn stones(&self, position: &Position) -> String {
        let names = &self.game().pile_names(position);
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
