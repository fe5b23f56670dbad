//! Why the answers are right, or may not be.

use super::markdown::bullets;
use crate::base::text;
use crate::check::{Coverage, Evidence};
use crate::kernel::expr::Expr;
use crate::kernel::{Grounds, Proof, Route};

use crate::render::words::status;
use crate::report::editorial::{AnswersFrom, Editorial};

/// Opens an editorial whose rule was only checked.
pub(super) const WARNING: &str =
    "**UNPROVED.** The rule below was checked, but has no proof and may be wrong.\n";

impl Editorial {
    /// A title and its section.
    pub(super) fn grounds(&self) -> (&'static str, String) {
        let known = match &self.answers {
            AnswersFrom::Rule(known) => known,
            AnswersFrom::TableOfValues => {
                let text = "The piles are small enough to work out the value of each. The code takes them in an order in which a move leaves\n\
                            only earlier ones, marks the values that the moves from a pile can leave, and takes the least that is not marked.\n";
                return ("The method", text.into());
            }
            AnswersFrom::Runs => {
                let text = "The values come in a few long runs. All the piles of a block have one value if each smaller value can be left from\n\
                            every one of them, and that value from none. So the runs are found block by block, and the code holds where they end.\n";
                return ("The method", text.into());
            }
            AnswersFrom::Subsets => {
                let text = "The list is short, and each move uses some of it up. So hold it as the bits of a number, and solve each position once,\n\
                            depth first: it is won if some move leaves a lost one, and lost if every move leaves a won one.\n";
                return ("The method", text.into());
            }
            AnswersFrom::Search => {
                let text = "Play reaches few positions from a case, however large its numbers are. So list them all with their moves, and\n\
                    work backwards from those where the game is over: a position is won if some move leaves a lost one, and lost\n\
                    if every move leaves a won one. Where the piles are played apart, do so for each pile's Grundy value instead.\n";
                return ("The method", text.into());
            }
            AnswersFrom::TableOfOutcomes => return ("The method", self.recurrence()),
        };
        match known.evidence() {
            Evidence::Proved(proof) => ("Proof", self.proof(proof, known.positions(&self.game))),
            Evidence::Verified { .. } => {
                let text = "There is no proof for all sizes. `oneortwo` worked out every case that the limits allow, and the\n\
                            rule is right in each.\n";
                ("Why it is right", text.into())
            }
            Evidence::Checked { reach, .. } => ("How far it was checked", self.how_far(*reach)),
        }
    }

    fn how_far(&self, reach: Coverage) -> String {
        let mut checks = vec![format!(
            "It gives the same answer as a brute force for all {}.",
            status::covered(&self.game, reach)
        )];
        if reach.tried > 0 {
            checks.push(format!(
                "Of all the cases that were compared, {} had no part in finding it.",
                reach.tried
            ));
        }
        if reach.steps > 0 {
            checks.push(format!(
                "At {}, it was tested against itself: where it says \"won\" some move leads to \"lost\", and elsewhere none does.",
                text::plural(reach.steps, "larger position")
            ));
        }
        format!(
            "The rule has no proof, and may be wrong on larger cases. This is the evidence for it:\n\n{}",
            bullets(checks)
        )
    }

    fn proof(&self, proof: &Proof, scope: &str) -> String {
        let theorem = proof.grounds();
        match (proof.route(), &self.induction) {
            (Some(Route::Values(method)), _) if matches!(proof, Proof::Claim(_)) => format!(
                "The rule agrees with the xor of the Grundy values at every length.\n{}",
                self.values_proof(theorem, method, scope)
            ),
            (Some(Route::Values(method)), _) => self.values_proof(theorem, method, scope),
            (Some(Route::Rule(argument)), _) => self.list_proof(theorem, argument, scope),
            (None, Some(induction)) => self.induction(induction),
            (None, None) => self.outline(theorem, scope),
        }
    }

    /// The induction without its cases.
    fn outline(&self, theorem: &Grounds, scope: &str) -> String {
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
    pub(super) fn assumptions(&self, theorem: &Grounds) -> String {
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
