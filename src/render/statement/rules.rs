//! The piles, the moves and how the game ends.

use super::draft::Statement;
use crate::base::text;
use crate::kernel::expr::Expr;

impl Statement<'_> {
    pub fn rules(&self) -> String {
        let (game, code) = (self.game, &|formula| self.code(formula));
        let players = [self.first, self.first.opponent()];
        let [first, second] = players.map(|player| self.name(player));
        let mut text = format!(
            "{} The players {first} and {second} move in turn, and {first} starts.\n",
            self.piles()
        );
        for &player in &players[..if game.is_impartial() { 1 } else { 2 }] {
            let subject = match game.is_impartial() {
                true => "a player".into(),
                false => self.name(player),
            };
            let rest = match game.describe_moves(player, code) {
                moves if moves.is_empty() => "has no move.\n".into(),
                moves => format!("may:\n\n{}", (self.markup.bullets)(moves)),
            };
            text += &format!("\nIn one move, {subject} {rest}");
        }
        let signed = (0..game.piles.len()).filter(|&pile| game.is_signed(pile));
        let floor = match text::list(signed.map(|pile| code(game.piles[pile].clone())), "and") {
            signed if signed.is_empty() => "No pile may go below zero".into(),
            signed => format!("Only {signed} may go below zero"),
        };
        let also = match game.legal == Expr::TRUE {
            true => String::new(),
            false => format!(", and {} must always hold", self.show(&game.legal)),
        };
        let aim = game.aim(&|player| self.name(player), code);
        format!("{text}\n{floor}{also}. {aim}\n{}", self.glossary())
    }

    fn piles(&self) -> String {
        let mut singles: Vec<String> = self
            .game
            .piles
            .iter()
            .map(|pile| self.code(pile.clone()))
            .collect();
        let lists = singles.split_off(self.game.singles());
        let mut sentences: Vec<String> = Vec::new();
        match &lists[..] {
            [] => {}
            [list] => sentences.push(format!("There is a list of piles, {list}.")),
            _ => sentences.push(format!(
                "The piles are in the lists {}.",
                text::list(lists.clone(), "and")
            )),
        }
        let counts = [
            "One pile holds",
            "Two piles hold",
            "Three piles hold",
            "Four piles hold",
            "Five piles hold",
            "Six piles hold",
            "Seven piles hold",
            "Eight piles hold",
        ];
        if let Some(last) = singles.len().checked_sub(1) {
            sentences.push(format!(
                "{} {} stones.",
                counts[last],
                text::list(singles, "and")
            ));
        }
        sentences.join(" ")
    }
}
