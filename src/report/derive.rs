//! A game's rule, found from its moves.

use super::{Conclusion, check};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::find::{self, Conjecture, Finding, Solved};
use crate::kernel::game::Game;
use crate::kernel::rule::Rule;
use crate::kernel::{Period, Strategy, Theorem};
use crate::solver::CaseSolver;

/// Under limits, the share of the time for a rule of the whole game.
const PROOF_SHARE: f64 = 0.6;

pub struct Derived {
    pub(crate) game: Game,
    pub(crate) basis: Basis,
    /// Whose rules are shown.
    pub(crate) players: Vec<Player>,
    pub(crate) period: Option<Theorem<Period>>,
    pub(crate) strategies: Vec<Theorem<Strategy>>,
}

/// A rule, and what it rests on.
pub(crate) enum Basis {
    Theorem(Box<Solved>),
    /// The rules are right in every case that the limits allow, of which so many were told apart.
    Verified {
        rules: Box<[Rule; 2]>,
        cases: u64,
    },
    Conjecture(Box<Conjecture>),
}

impl Basis {
    pub fn find(game: &Game, budget: &Budget) -> Result<Self> {
        let has_limits = !game.problem.limits.is_empty();
        let guess = match find::find(
            game,
            &budget.share(if has_limits { PROOF_SHARE } else { 1.0 }),
        ) {
            Ok(Finding::Theorem(solved)) => return Ok(Self::Theorem(solved)),
            Ok(Finding::Conjecture(guess)) => Ok(guess),
            Err(error) => Err(error),
        };
        // Even an error of the game may lie where no case leads.
        if has_limits {
            let shortened = guess
                .as_ref()
                .ok()
                .map(|guess| find::shortened_to_limits(game, guess.rules.clone(), budget));
            let verified = shortened.and_then(|rules| Self::verified(game, rules, budget));
            if let Some(verified) = verified
                .or_else(|| Self::verified(game, find::fit_to_limits(game, budget)?, budget))
            {
                return Ok(verified);
            }
        }
        guess.map(Self::Conjecture).map_err(pointing_to_the_map)
    }

    fn verified(game: &Game, rules: [Rule; 2], budget: &Budget) -> Option<Self> {
        let mut solver = CaseSolver::new(game.clone(), budget.limit()).with_rule(None);
        let mut verify =
            |player: Player| check::verify(&mut solver, player, rules[player].formula(), budget);
        let cases = verify(Player::Left)?;
        if !(game.is_impartial() && rules[0] == rules[1]) {
            verify(Player::Right)?;
        }
        Some(Self::Verified {
            rules: Box::new(rules),
            cases,
        })
    }

    /// Missing if the rule is an automaton.
    pub fn rules(&self) -> Option<&[Rule; 2]> {
        match self {
            Self::Theorem(solved) => solved.solution().rules(),
            Self::Verified { rules, .. } => Some(rules),
            Self::Conjecture(guess) => Some(&guess.rules),
        }
    }
}

impl Derived {
    /// The rule for the starting player `only`, or else for each.
    pub fn new(game: &Game, only: Option<Player>, budget: &Budget) -> Result<Self> {
        let basis = Basis::find(game, budget)?;
        let players = match only {
            None if !game.is_impartial() => Player::BOTH.to_vec(),
            _ => vec![only.unwrap_or_default()],
        };
        let period = match &basis {
            Basis::Theorem(solved) => solved.period(budget),
            _ => None,
        };
        Ok(Self {
            game: game.clone(),
            basis,
            players,
            period,
            strategies: Vec::new(),
        })
    }

    /// Adds how to win, where that can be proved in time.
    pub fn with_strategies(mut self, budget: &Budget) -> Self {
        if let Basis::Theorem(solved) = &self.basis {
            let strategy = |&player: &Player| solved.strategy(player, budget);
            self.strategies = self.players.iter().filter_map(strategy).collect();
        }
        self
    }

    pub fn conclusion(&self) -> Conclusion {
        match self.basis {
            Basis::Theorem(_) | Basis::Verified { .. } => Conclusion::Settled,
            Basis::Conjecture(_) => Conclusion::Undecided,
        }
    }
}

/// The theorem that a command cannot do without.
pub(super) fn needed(game: &Game, budget: &Budget) -> Result<Solved> {
    find::solve(game, budget).map_err(|error| {
        if error.is_undecided() {
            pointing_to_the_map(error.at("this needs a proved rule"))
        } else {
            error
        }
    })
}

fn pointing_to_the_map(error: Error) -> Error {
    if error.is_undecided() {
        error.with_setting(Setting::Map, "{} draws the exact table")
    } else {
        error
    }
}
