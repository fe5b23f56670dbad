//! The rule as a table, and how to win by it.

use super::definitions;
use super::markdown::{bullets, code, fenced, table};
use crate::base::player::Player;
use crate::check::Known;
use crate::kernel::expr::Expr;
use crate::kernel::rule::Rule;
use crate::render::words::{automaton, description, rule};
use crate::report::editorial::Editorial;

impl Editorial {
    pub(super) fn rule(&self, known: &Known) -> String {
        if let Some(values) = known.values() {
            return self.rule_of_values(values);
        }
        let paragraph = |&player: &Player| match known.rule(player) {
            Some(rule) => Some(self.rule_of(player, rule)),
            None => self.automaton(player),
        };
        self.players
            .iter()
            .filter_map(paragraph)
            .chain(self.definitions(known))
            .collect::<Vec<String>>()
            .join("\n")
    }

    /// The functions that the rule calls.
    fn definitions(&self, known: &Known) -> Option<String> {
        let rules = self.players.iter().filter_map(|&player| known.rule(player));
        let formula = Expr::And(rules.map(Rule::formula).collect());
        let lines = definitions::called_by(&formula, &self.game);
        let lines: String = lines.iter().map(|line| format!("def: {line}\n")).collect();
        (!lines.is_empty()).then(|| format!("Here:\n\n{}", fenced("text", &lines)))
    }

    fn automaton(&self, player: Player) -> Option<String> {
        let guide = self.guides[player].as_ref()?;
        let subject = self.subject(player);
        let block = |rows: Vec<String>| fenced("text", &(rows.join("\n") + "\n"));
        let mut paragraphs: Vec<String> = Vec::new();
        if guide.description.is_none() {
            let (lead, rows) = automaton::table(&guide.diagram, ["loses", "wins"]);
            let lead = lead.join("\n");
            paragraphs.push(format!(
                "The digits tell whether {subject}, moving first, wins.\n{lead}\n"
            ));
            paragraphs.extend((!rows.is_empty()).then(|| block(rows)));
        }
        for theorem in guide.description.iter().chain(&guide.at_the_start) {
            let lead = description::start(theorem, &code).unwrap_or("Moving first".into());
            paragraphs.push(format!(
                "{lead}, {subject} {}.\n",
                description::verdict(theorem, &code)
            ));
            for exception in description::exceptions(theorem, &code) {
                paragraphs.push(format!("As an exception, {subject} {exception}.\n"));
            }
        }
        if let Some((heading, rows)) = automaton::losses(guide) {
            paragraphs.extend([heading + "\n", block(rows)]);
        }
        Some(paragraphs.join("\n"))
    }

    fn rule_of(&self, player: Player, rule: &Rule) -> String {
        let show = |expr: &Expr| self.show(expr);
        let subject = self.subject(player);
        let mut text = if rule.clauses.is_empty() {
            format!(
                "{} {}.\n",
                self.mover(player),
                rule::verdict(rule, 0, &show)
            )
        } else {
            let row = |index| {
                [
                    rule::label(rule, index, &show),
                    rule::verdict(rule, index, &show),
                ]
            };
            let heads = ["First case that applies", &self.mover(player)];
            table(heads, (0..=rule.clauses.len()).map(row))
        };
        for (wins, verb) in [(true, "wins"), (false, "loses")] {
            text.extend(
                rule::exceptions(rule, wins, &show)
                    .map(|listed| format!("\nAs an exception, {subject} {verb} {listed}.\n")),
            );
        }
        text
    }

    pub(super) fn strategy(&self) -> String {
        let paragraphs = self.strategies.iter().map(|(player, strategy)| {
            let subject = self.subject(*player);
            match strategy {
                Some(strategy) => format!(
                    "From a won position, {subject} should:\n\n{}",
                    bullets(rule::advice(strategy, &code))
                ),
                None => format!(
                    "From a won position, {subject} should move to one that the rule calls lost for the opponent.\n"
                ),
            }
        });
        paragraphs.collect::<Vec<String>>().join("\n")
    }
}
