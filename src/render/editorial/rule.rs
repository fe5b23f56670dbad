//! The rule as a table, and how to win by it.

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
        let mut lists = self.game.lists().iter();
        let works_piles_out =
            !self.game.problem.start.is_empty() || lists.any(|list| list.start.is_some());
        let is_only_of_starts = self.is_of_starts() && works_piles_out;
        let invariant = known.proof().map(|proof| proof.grounds().invariant());
        let scope = invariant.filter(|own| *own != Expr::TRUE).map(|own| {
            format!(
                "Every case starts with {}, and no move breaks that. The rule and its proof are only about such positions.\n",
                self.show(&own)
            )
        });
        (scope.into_iter())
            .chain(self.players.iter().filter_map(paragraph))
            .chain(self.definitions(known))
            .chain(is_only_of_starts.then(|| {
                "The rule is about how a case starts. It need not hold later in play.\n".into()
            }))
            .collect::<Vec<String>>()
            .join("\n")
    }

    /// What the words in the rule mean, and the functions that came with it.
    fn definitions(&self, known: &Known) -> Vec<String> {
        let rules = self.players.iter().filter_map(|&player| known.rule(player));
        let formulas = rules.map(|rule| rule.formula().show(&self.input.problem.variables));
        let new = known.definitions(&self.game);
        let glossary = self
            .statement()
            .glossary_of(formulas.chain(new.clone()).collect());
        let new = (!new.is_empty()).then(|| {
            let lines = new
                .iter()
                .map(|line| format!("{}\n", line.trim_start_matches("def: ")));
            format!("In it:\n\n{}", fenced("text", &String::from_iter(lines)))
        });
        let glossary = glossary.strip_prefix('\n').map(String::from);
        new.into_iter().chain(glossary).collect()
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
