//! The proof of a rule on single piles, case by case.

use super::markdown::code;
use super::{Editorial, steps};
use crate::base::error::Result;
use crate::base::player::Player;
use crate::find::Solved;
use crate::kernel::rule::Rule;
use crate::report::editorial::{self, Part};

/// Beyond this many cases and moves, nobody would read the induction case by case.
const MAX_STEPS: usize = 400;

impl Editorial<'_> {
    pub(super) fn induction(&self, solved: &Solved) -> Result<String> {
        let ending = solved.theorem.ending();
        let mut text = format!(
            "Every move lowers {}, which is never below {}. So the game ends, and we may use induction on that\n\
             quantity: assume the rule for every position that one move can reach. It remains to show that from a\n\
             position called a win some move leaves a loss{}, and that from one called a loss no move does.\n",
            self.show(&ending.weight()),
            ending.floor,
            self.game.win_without_a_move()
        );
        let is_readable = |rules: &&[Rule; 2]| {
            let size = |player: Player| {
                (rules[player].clauses.len() + 3) * solved.prover.moves(player).len()
            };
            Player::BOTH
                .into_iter()
                .all(|player| size(player) <= MAX_STEPS)
        };
        if solved.is_in_frames() {
            text += "\nWrite the pile as a quotient and a remainder by the rule's modulus. A move then carries only a few units\n\
                     from one to the other, and for each carry both statements are linear in the two.\n";
        } else if let Some(rules) = solved.solution().rules().filter(is_readable) {
            let parts =
                |player: Player| editorial::parts(&solved.prover, &rules[player], self.budget);
            let parts = [parts(Player::Left)?, parts(Player::Right)?];
            for &player in &self.players {
                text += &self.steps(solved, player, &rules[player], &parts)?;
            }
        }
        Ok(format!(
            "{text}\nThe `oneortwo` prover confirmed these steps for all pile sizes{}.\n",
            self.assumptions(&solved.theorem)
        ))
    }

    fn steps(
        &self,
        solved: &Solved,
        player: Player,
        rule: &Rule,
        parts: &[Vec<Part>; 2],
    ) -> Result<String> {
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
        let own = &parts[player];
        let all = editorial::steps(
            &solved.prover,
            player,
            own,
            &parts[player.opponent()],
            self.budget,
        )?;
        for (index, (part, step)) in own.iter().zip(&all).enumerate() {
            text += &format!(
                "- **{}{}.** {}: a {}.\n",
                prefix(player),
                index + 1,
                steps::part(rule, part, &|expr| self.show(expr)),
                if part.wins { "win" } else { "loss" }
            );
            text += &steps::items(step, part.wins, prefix(player.opponent()), self.game, &code);
        }
        Ok(text)
    }
}
