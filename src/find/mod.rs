//! Finding a game's rule from its moves alone.
//!
//! The finders guess as freely as they like, since only `proof` can call a guess proved.
//! A fault here costs a result, never a wrong one.

mod doubling;
mod fit;
mod grid;
mod lattice;
mod learn;
mod period;
pub(crate) mod rule;
mod sectors;
mod shorten;
mod strategy;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::time::Duration;

use self::doubling::Doubling;
use self::period::Period;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::find::rule::{Rule, in_words};
use crate::kernel::game::Game;
use crate::kernel::{Advice, Claim, Proved, Prover};

/// More clauses would nest deeper than Python or our own parser reads.
const MAX_CLAUSES: usize = 90;

/// A rule that [`derive()`] found, proved or only checked.
pub struct Derivation {
    pub(crate) game: Game,
    /// Missing if the rule is an automaton.
    pub(crate) rules: Option<[Rule; 2]>,
    /// With one pile: how the outcomes repeat.
    pub(crate) period: Option<Period>,
    pub(crate) standing: Standing,
    /// For each pile, its size if `where` keeps it small.
    bounds: Vec<Option<usize>>,
}

pub(crate) enum Standing {
    Proved(Box<Prover>, Proved),
    /// The rules match every position with all piles below `below`.
    Checked {
        below: usize,
        reason: String,
    },
}

/// Finds the rule of `game` and tries to prove it. Finding none is an
/// [`Undecided`](crate::ErrorKind::Undecided) error.
///
/// ```
/// use oneortwo::{Game, Player};
///
/// let rule = oneortwo::derive(&Game::bundled("nim")?, std::time::Duration::from_secs(10))?;
/// assert!(rule.is_proved());
/// assert_eq!(rule.formula(Player::Left).unwrap(), "(x ^ y ^ z) != 0");
/// # Ok::<(), oneortwo::Error>(())
/// ```
pub fn derive(game: &Game, time_limit: Duration) -> Result<Derivation> {
    Derivation::find(game, &Budget::new(time_limit))
}

impl Derivation {
    pub(crate) fn find(game: &Game, budget: &Budget) -> Result<Self> {
        Doubling::new(game, Prover::new(game, budget), budget)?.run()
    }

    /// A proved rule or none, without the long search for a rule that could only be checked.
    pub(crate) fn prove(game: &Game, budget: &Budget) -> Result<Self> {
        let found = Doubling::new(game, Ok(Prover::new(game, budget)?), budget)?.run()?;
        found.proof()?;
        Ok(found)
    }

    /// Whether the rule is proved for every size. If not, it only matches a table.
    pub fn is_proved(&self) -> bool {
        self.proof().is_ok()
    }

    /// A Python expression over the piles, true where `player` wins moving first.
    /// There is none if the rule is an automaton.
    pub fn formula(&self, player: Player) -> Option<String> {
        Some(
            self.rules.as_ref()?[player]
                .formula()
                .show_condition(&self.game.piles),
        )
    }

    pub(crate) fn proof(&self) -> Result<(&Prover, &Proved)> {
        match &self.standing {
            Standing::Proved(prover, proved) => Ok((prover, proved)),
            Standing::Checked { below, reason } => Err(Error::undecided(format!(
                "a rule matches all piles below {below}, but {reason}"
            ))),
        }
    }

    /// The states of the larger of the players' automata, if the rule is one.
    pub(crate) fn states(&self) -> Option<usize> {
        let (_, proved) = self.proof().ok()?;
        Player::BOTH
            .iter()
            .filter_map(|&player| {
                if let Claim::Set(set) = proved.claim(player) {
                    Some(set.states())
                } else {
                    None
                }
            })
            .max()
    }

    /// The steps of a proved strategy, if the player has a fixed list of moves and ever needs one.
    /// `code` marks the text of an expression.
    pub(crate) fn strategy_in_words(
        &self,
        player: Player,
        code: &dyn Fn(String) -> String,
        budget: &Budget,
    ) -> Option<Vec<String>> {
        let (prover, proved) = self.proof().ok()?;
        let strategy = strategy::find(prover, proved, player, &self.bounds, budget).ok()??;
        let last = strategy.advice().len().checked_sub(1)?;
        let step = |(place, Advice { index, when }): (usize, &Advice)| {
            let changes = prover.moves[player][*index].family.describe_changes(code);
            let condition = match when {
                _ if place == last => String::new(),
                Some(when) if when.as_bool() == Some(true) => " whenever you can".into(),
                Some(when) => {
                    format!(
                        " if you can, provided that {}",
                        in_words(when, &|expr| code(expr.show(&self.game.piles)))
                    )
                }
                None => " if that leaves a position that the rule calls lost".into(),
            };
            format!(
                "{}{changes}{condition}",
                if place == 0 { "" } else { "otherwise " }
            )
        };
        Some(strategy.advice().iter().enumerate().map(step).collect())
    }
}
