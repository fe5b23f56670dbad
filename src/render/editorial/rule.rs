//! The rule as a table, and how to win by it.

use super::Editorial;
use super::markdown::{bullets, code};
use crate::base::player::Player;
use crate::find::Solved;
use crate::kernel::expr::Expr;
use crate::kernel::rule::Rule;
use crate::render::words::{grundy, rule};
use crate::report::export::Means;

impl Editorial<'_> {
    pub(super) fn rule(&self) -> String {
        if let Means::Derived(basis) = &self.export.means
            && let Some(values) = basis
                .values()
                .filter(|values| values.readable_formula().is_none())
        {
            return grundy::function(self.game, values) + "The code holds their table.\n";
        }
        if let Means::Derived(basis) = &self.export.means
            && let Some(rules) = basis.rules()
        {
            return self.for_each_player(|player| self.rule_of(player, &rules[player]));
        }
        match self.export.rule() {
            Some(rule) => self.rule_of(self.export.first, &rule),
            None => "No short formula is known. The winner is decided by a finite automaton that reads the piles'\n\
                     digits, most significant first. Its table is in the code below.\n"
                .into(),
        }
    }

    fn rule_of(&self, player: Player, rule: &Rule) -> String {
        let show = |expr: &Expr| self.show(expr);
        let subject = self.subject(player);
        let mut text = if rule.clauses.is_empty() {
            format!(
                "Moving first, {subject} {}.\n",
                rule::verdict(rule, 0, &show)
            )
        } else {
            let rows: String = (0..=rule.clauses.len())
                .map(|index| {
                    format!(
                        "| {} | {} |\n",
                        rule::label(rule, index, &show),
                        rule::verdict(rule, index, &show)
                    )
                })
                .collect();
            format!("| First case that applies | Moving first, {subject} |\n|---|---|\n{rows}")
        };
        for (wins, verb) in [(true, "wins"), (false, "loses")] {
            text.extend(
                rule::exceptions(rule, wins, &show)
                    .map(|listed| format!("\nAs an exception, {subject} {verb} {listed}.\n")),
            );
        }
        text
    }

    pub(super) fn strategy(&self, solved: &Solved) -> String {
        self.for_each_player(|player| {
            let subject = self.subject(player);
            match solved.strategy(player, self.budget) {
                Some(strategy) => format!(
                    "From a won position, {subject} should:\n\n{}",
                    bullets(rule::advice(&strategy, &code))
                ),
                None => format!(
                    "From a won position, {subject} should move to one that the rule calls lost for the opponent.\n"
                ),
            }
        })
    }
}
