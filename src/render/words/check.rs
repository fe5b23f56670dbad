//! A settled claim in words.

use super::{Words, status};
use crate::base::setting::Setting;
use crate::kernel::expr::Expr;
use crate::render::Style;
use crate::report::check::{Check, Finding, Mistake};

impl Words for Check {
    fn words(&self, style: &Style) -> String {
        let scope = if self.is_restricted {
            format!(" that meet {}", (style.naming)(Setting::Given))
        } else {
            String::new()
        };
        match &self.finding {
            Finding::Theorem(theorem) => {
                let route = if theorem.statement().given == Expr::TRUE {
                    String::new()
                } else {
                    format!(
                        "  There the claim equals the whole game's rule, which was derived and {}.\n",
                        theorem.status()
                    )
                };
                status::theorem(theorem, &scope, &route, style)
            }
            Finding::Mistake(mistake) => self.refutation(mistake, style),
            Finding::Agreement { below, obstacle } => {
                status::checked(*below, &scope, obstacle, style)
            }
        }
    }
}

impl Check {
    fn refutation(&self, mistake: &Mistake, style: &Style) -> String {
        let game = &self.game;
        let starter = game.name(self.first);
        let starter_wins = mistake.winner == self.first;
        let why = match &mistake.winning_move {
            Some(target) => format!(
                "The winning move: {}.",
                game.step(&mistake.position, target)
            ),
            None if starter_wins => {
                format!("{starter} has no move, and under misère play that wins.")
            }
            None => format!("{starter} has no move that leaves a lost position."),
        };
        let piles = game.piles.iter().zip(mistake.position.piles());
        let piles: Vec<String> = piles
            .map(|(name, pile)| format!("{name} = {pile}"))
            .collect();
        format!(
            "{} at {}.\n  The claim says that {starter}, moving first, {}. In fact {} wins.\n  {why}\n",
            style.stress("Refuted"),
            piles.join(", "),
            if starter_wins { "loses" } else { "wins" },
            game.name(mistake.winner)
        )
    }
}
