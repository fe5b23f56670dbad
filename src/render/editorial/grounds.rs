//! Why the answers are right, or may not be.

use super::Editorial;
use crate::base::error::Result;
use crate::kernel::Theorem;
use crate::kernel::expr::Expr;
use crate::report::check::Finding;
use crate::report::derive::Basis;
use crate::report::export::Means;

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
            Means::Derived(Basis::Verified { .. }) => verified(),
            Means::Derived(Basis::Conjecture(_)) => checked(),
            Means::Claimed(check) => match &check.finding {
                Finding::Theorem(theorem) => {
                    let is_general = theorem.statement().given == Expr::TRUE;
                    ("Proof", self.outline(theorem, is_general))
                }
                Finding::Verified { .. } => verified(),
                Finding::Agreement { .. } | Finding::Mistake(_) => checked(),
            },
            Means::Table(_) => ("The method", self.recurrence()),
        })
    }

    /// The induction without its cases.
    fn outline<S>(&self, theorem: &Theorem<S>, is_general: bool) -> String {
        let scope = if is_general {
            "for all pile sizes"
        } else {
            "for every position where a case can start"
        };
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
