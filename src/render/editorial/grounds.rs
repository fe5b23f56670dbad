//! Why the answers are right, or may not be.

use super::Editorial;
use crate::base::error::Result;
use crate::check::Finding;
use crate::find::grundy;
use crate::kernel::expr::Expr;
use crate::kernel::{Route, Theorem};
use crate::program::plan::Means;
use crate::report::derive::Basis;

/// Opens an editorial whose rule was only checked.
pub(super) const WARNING: &str =
    "**UNPROVED.** The rule below was only checked on small cases, and may be wrong.\n";

impl Editorial<'_> {
    /// A title and its section.
    pub(super) fn grounds(&self) -> Result<(&'static str, String)> {
        let verified = || {
            let text = "There is no proof for all sizes. `oneortwo` worked out every case that the limits allow, and the\n\
                        rule is right in each.\n";
            ("Why it is right", text.to_string())
        };
        let checked = || {
            let text = "The rule agrees with an exact search on small cases. Nothing is known beyond them.\n";
            ("What is known", text.to_string())
        };
        Ok(match &self.export.means {
            Means::Derived(Basis::Theorem(solved)) => ("Proof", self.induction(solved)?),
            Means::Derived(Basis::List(theorem)) => {
                let argument = theorem.statement().argument;
                (
                    "Proof",
                    self.list_proof(theorem, argument, "for all lists of piles"),
                )
            }
            Means::Derived(Basis::Verified { .. }) => verified(),
            Means::Derived(basis) => match basis.values() {
                Some(grundy::Finding::Theorem(known)) => (
                    "Proof",
                    self.values_proof(
                        &known.theorem,
                        known.theorem.statement().method,
                        "for all lists of piles",
                    ),
                ),
                _ => checked(),
            },
            Means::Claimed(check) => match &check.finding {
                Finding::Theorem(theorem) => {
                    let scope = if theorem.statement().given == Expr::TRUE {
                        self.game.all_positions()
                    } else {
                        "for every position where a case can start"
                    };
                    match theorem.statement().route {
                        Some(Route::Values(method)) => (
                            "Proof",
                            format!(
                                "The rule agrees with the xor of the Grundy values at every length.\n{}",
                                self.values_proof(theorem, method, scope)
                            ),
                        ),
                        Some(Route::Rule(argument)) => {
                            ("Proof", self.list_proof(theorem, argument, scope))
                        }
                        None => ("Proof", self.outline(theorem, scope)),
                    }
                }
                Finding::Verified { .. } => verified(),
                Finding::Agreement { .. } | Finding::Mistake(_) => checked(),
            },
            Means::Table(plan) if plan.holds_values => {
                let text = "The piles are small enough to work out the value of each. The code takes them in an order in which a move leaves\n\
                only earlier ones, marks the values of each pile's options, and takes the least that is not marked.\n";
                ("The method", text.into())
            }
            Means::Table(_) => ("The method", self.recurrence()),
        })
    }

    /// The induction without its cases.
    fn outline<S>(&self, theorem: &Theorem<S>, scope: &str) -> String {
        format!(
            "Every move lowers {}, so the game ends, and a position is won just when some move leaves a lost\n\
             one{}. By induction on that, the rule was {} by `oneortwo` {scope}{}.\n",
            self.show(&theorem.ending().weight()),
            self.game.win_without_a_move(),
            theorem.status(),
            self.assumptions(theorem)
        )
    }

    /// To end a sentence that says what a theorem covers.
    pub(super) fn assumptions<S>(&self, theorem: &Theorem<S>) -> String {
        match theorem.assumes() {
            assumes if *assumes == Expr::TRUE => String::new(),
            assumes => format!(", where {}", self.show(assumes)),
        }
    }

    fn recurrence(&self) -> String {
        format!(
            "The limits are small enough to work out every position that play can reach. A position is won just\n\
             when some move leaves a lost one{}. The code takes the positions in an order in which every move\n\
             leads to an earlier one, so each answer is known before it is needed.\n",
            self.game.win_without_a_move()
        )
    }
}
