//! A derived rule in words.

use super::{Words, automaton, grundy, rule, status, sums, unmarked};
use crate::base::player::Player;

use crate::kernel::Period;
use crate::render::Style;
use crate::report::derive::Derived;

impl Words for Derived {
    fn words(&self, style: &Style) -> String {
        let game = &self.game;
        let mut text = String::new();
        for &player in &self.players {
            let lines = self.lines_for(player);
            let heading = if game.is_impartial() {
                "The player to move:".into()
            } else {
                format!("{}, moving first:", game.name(player))
            };
            if !lines.is_empty() {
                text += &format!("{}\n  {}\n\n", style.stress(&heading), lines.join("\n  "));
            }
        }
        if let Some(theorem) = &self.period {
            let Period { start, length } = theorem.statement();
            let pile = &game.piles[0];
            text += &format!(
                "The outcomes repeat with least period {length}, from {pile} = {start} on.\n"
            );
        }
        let status = status::of(game, &self.known, status::all_positions(game), style);
        let Some(values) = self.known.values() else {
            return text + &status;
        };
        let xor = self.known.proof().map_or("", |_| sums::XOR);
        format!(
            "{text}To win, move so that the xor of the piles' Grundy values is 0. For one pile:\n{}\n{status}{xor}",
            grundy::function(game, values)
        )
    }
}

impl Derived {
    fn lines_for(&self, player: Player) -> Vec<String> {
        if let Some(values) = self.known.values()
            && values.readable_formula().is_none()
        {
            return vec![format!(
                "wins exactly when xor(g(x) for x in {}) != 0",
                self.game.piles[0]
            )];
        }
        let mut lines = match self.known.rule(player) {
            Some(own) => [rule::lines(own, &self.game.problem.variables), own.formula().new_definitions(&self.game)].concat(),
            None => self.automaton_for(player),
        };
        let strategy = self
            .strategies
            .iter()
            .find(|strategy| strategy.statement().player == player);
        if let Some(strategy) = strategy {
            lines.push("To win:".into());
            lines.extend(
                rule::advice(strategy, &unmarked)
                    .iter()
                    .map(|step| format!("  {step}")),
            );
        }
        lines
    }

    fn automaton_for(&self, player: Player) -> Vec<String> {
        match &self.guides[player] {
            Some(guide) => automaton::lines(guide),
            None => self
                .diagram(player)
                .iter()
                .flat_map(automaton::walk)
                .collect(),
        }
    }
}
