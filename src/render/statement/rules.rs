//! The piles, the moves and how the game ends.

use super::draft::Statement;
use crate::base::text;
use crate::kernel::expr::Expr;

impl Statement<'_> {
    pub fn rules(&self) -> String {
        let (game, code) = (self.game, &|formula| self.code(formula));
        let players = [self.first, self.first.opponent()];
        let [first, second] = players.map(|player| self.name(player));
        let turns = match self.has_names() {
            true => format!("The players {first} and {second} move in turn, and {first} starts."),
            false => "Two players move in turn.".into(),
        };
        let mut text = format!("{} {turns}\n", self.piles());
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
        let game = self.game;
        let named = |pile: usize| self.code(game.piles[pile].clone());
        let lists = Vec::from_iter((game.singles()..game.piles.len()).map(named));
        let mut sentences: Vec<String> = Vec::new();
        match &lists[..] {
            [] => {}
            [list] => sentences.push(format!("There is a list of piles, {list}.")),
            _ if self.fields() == lists.len() => sentences.push(format!(
                "There is a list of piles, and each has its own {}.",
                text::list(lists, "and")
            )),
            _ => sentences.push(format!(
                "The piles are in the lists {}.",
                text::list(lists, "and")
            )),
        }
        let (notes, heaps): (Vec<usize>, Vec<usize>) =
            (0..game.singles()).partition(|&pile| self.is_a_note(pile));
        let singles = Vec::from_iter(heaps.into_iter().map(named));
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
        if !notes.is_empty() {
            let notes = text::list(notes.into_iter().map(named), "and");
            sentences.push(format!("Play also keeps track of {notes}."));
        }
        sentences.join(" ")
    }

    /// Whether a single pile holds no stones, but something to remember, such as the last move.
    fn is_a_note(&self, pile: usize) -> bool {
        let game = self.game;
        let is_a_heap = |pile: usize| {
            !game.problem.is_worked_out(pile) || (game.list.is_none() && !game.sets_afresh(pile))
        };
        !is_a_heap(pile) && (game.list.is_some() || (0..game.singles()).any(is_a_heap))
    }
}
