//! A derived rule in words.

use super::{Words, automaton, grundy, rule, status, sums, unmarked};
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::base::text;

use crate::kernel::Period;
use crate::render::Style;
use crate::report::derive::Derived;

impl Words for Derived {
    fn words(&self, style: &Style) -> String {
        let mut text = String::new();
        for &player in &self.players {
            let (heading, lines) = (self.heading(player), self.lines_for(player, style));
            if !lines.is_empty() {
                text += &format!(
                    "{}\n  {}\n\n",
                    style.stress(&format!("{heading}:")),
                    lines.join("\n  ")
                );
            }
        }
        text + &self.grounds(style)
    }
}

impl Derived {
    pub(in crate::render) fn heading(&self, player: Player) -> String {
        match self.game.is_impartial() {
            true => "The player to move".into(),
            false => format!("{}, moving first", self.game.name(player)),
        }
    }

    /// What follows the players' rules: any period or values, and how sure it all is.
    pub(in crate::render) fn grounds(&self, style: &Style) -> String {
        let game = &self.game;
        let mut text = String::new();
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

    /// If the rule is a formula, a line for each of its clauses comes first.
    pub(in crate::render) fn lines_for(&self, player: Player, style: &Style) -> Vec<String> {
        if let Some(values) = self.known.values()
            && values.readable_formula().is_none()
        {
            return vec![format!(
                "wins exactly when xor(g(x) for x in {}) != 0",
                self.game.piles[0]
            )];
        }
        let rule = self.known.rule(player);
        let mut lines = match rule.map(|own| rule::lines(own, &self.game.problem.variables)) {
            Some(Ok(lines)) => {
                let definitions = rule
                    .iter()
                    .flat_map(|own| own.formula().new_definitions(&self.game));
                lines.into_iter().chain(definitions).collect()
            }
            Some(Err(size)) => vec![
                format!("The rule has {size}, too many to read."),
                format!(
                    "It is whole in {} and in exported programs.",
                    (style.naming)(Setting::Json)
                ),
            ],
            None => self.automaton_for(player),
        };
        let strategy = self
            .strategies
            .iter()
            .find(|strategy| strategy.statement().player == player);
        if let Some(strategy) = strategy {
            let steps = rule::advice(strategy, &unmarked);
            match text::size_if_long(&steps.concat()) {
                Some(_) => lines.push("To win, leave a position that the rule calls lost.".into()),
                None => {
                    lines.push("To win:".into());
                    lines.extend(steps.iter().map(|step| format!("  {step}")));
                }
            }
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
