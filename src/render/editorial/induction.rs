//! The proof of a rule on single piles, case by case.

use super::markdown::code;
use super::proof_case;
use crate::base::player::Player;
use crate::find::explain::{Induction, ProofCase};
use crate::kernel::rule::Rule;
use crate::report::editorial::Editorial;

impl Editorial {
    pub(super) fn induction(&self, induction: &Induction) -> String {
        let ending = induction.theorem.ending();
        let mut text = format!(
            "Every move lowers {}, which is never below {}. So the game ends, and we may use induction on that\n\
             quantity: assume the rule for every position that one move can reach. It remains to show that from a\n\
             position called a win some move leaves a loss{}, and that from one called a loss no move does.\n",
            self.show(&ending.weight()),
            ending.floor,
            self.game.win_without_a_move()
        );
        if induction.divides {
            text += "\nWrite the pile as a quotient and a remainder by the rule's modulus. A move then carries only a few units\n\
                     from one to the other, and for each carry both statements are linear in the two.\n";
        }
        for (player, rule, cases) in &induction.cases {
            text += &self.cases(*player, rule, cases);
        }
        format!(
            "{text}\nThe `oneortwo` prover confirmed these steps for all pile sizes{}.\n",
            self.assumptions(&induction.theorem)
        )
    }

    fn cases(&self, player: Player, rule: &Rule, cases: &[ProofCase]) -> String {
        let is_impartial = self.players.len() == 1;
        let prefix = |player: Player| {
            if is_impartial {
                "C"
            } else {
                ["L", "R"][player]
            }
        };
        let mut text = if is_impartial {
            "\n### The cases\n\n".into()
        } else {
            format!("\n### With {} to move\n\n", self.name(player))
        };
        for (index, case) in cases.iter().enumerate() {
            text += &format!(
                "- **{}{}.** {}: a {}.\n",
                prefix(player),
                index + 1,
                proof_case::positions(rule, case, &|expr| self.show(expr)),
                if case.wins { "win" } else { "loss" }
            );
            text += &proof_case::items(case, prefix(player.opponent()), &self.game, &code);
        }
        text
    }
}
