//! A game's rule, found from its moves.

use super::Conclusion;
use super::diagram::Diagram;
use super::map::{Census, default_size};
use super::reading::Reading;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::check;
use crate::check::Reach;
use crate::find::{self, Conjecture, Finding, Solved, grundy, lists};
use crate::kernel::game::{Game, Sum};
use crate::kernel::lists::ListRule;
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
    /// For each player whose rule is shown and is an automaton.
    pub(crate) readings: [Option<Reading>; 2],
}

/// A rule, and what it rests on.
pub(crate) enum Basis {
    Theorem(Box<Solved>),
    /// The rules are right in every case that the limits allow, of which so many were told apart.
    Verified {
        rules: Box<[Rule; 2]>,
        cases: u64,
    },
    /// The rules are right within `reach`, and `obstacle` kept them from a proof.
    Guess {
        rules: Box<[Rule; 2]>,
        reach: Reach,
        obstacle: Error,
    },
    /// The game is a sum, with these Grundy values. They give the rules if they have a formula.
    Sum {
        values: Box<grundy::Finding>,
        rules: Option<Box<[Rule; 2]>>,
    },
    /// The game is on a list, and is no sum.
    List(Box<Theorem<ListRule>>),
}

impl Basis {
    /// It takes the same steps for every command, so that none loses a rule that another finds.
    pub fn find(game: &Game, budget: &Budget) -> Result<Self> {
        let budget = &budget.share(1.0);
        if game.list.is_some() {
            let Ok(sum) = Sum::of(game) else {
                return Self::of_a_list(game, budget);
            };
            let values = grundy::find(&sum, budget).map_err(|error| {
                if error.is_undecided() {
                    error.with_fix(
                        "`solve` and `export` can still answer from a table of the values",
                    )
                } else {
                    error
                }
            })?;
            let rules = values
                .winning_condition(game)
                .map(|wins| Box::new([wins.clone().into(), wins.into()]));
            if let (grundy::Finding::Conjecture(guess), Some(rules)) = (&values, &rules)
                && game.problem.restricts_starts()
            {
                check::expect_real_cases(game, rules, &guess.obstacle, budget)?;
            }
            return Ok(Self::Sum {
                values: Box::new(values),
                rules,
            });
        }
        let has_limits = !game.problem.limits.is_empty();
        let is_graded = game.problem.restricts_starts();
        let guess = match find::find(
            game,
            &budget.share(if is_graded { PROOF_SHARE } else { 1.0 }),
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
        let Conjecture {
            rules,
            below,
            obstacle,
        } = *guess.map_err(|error| pointing_to_the_map(game, error))?;
        if is_graded {
            return Self::graded(game, Box::new(rules), &obstacle, budget)
                .map_err(|error| pointing_to_the_map(game, error));
        }
        let reach = Reach::of_positions(below);
        Ok(Self::Guess {
            rules: Box::new(rules),
            reach,
            obstacle,
        })
    }

    fn of_a_list(game: &Game, budget: &Budget) -> Result<Self> {
        let (rules, obstacle) = match lists::find(game, &budget.share(PROOF_SHARE))? {
            lists::Finding::Theorem(theorem) => return Ok(Self::List(theorem)),
            lists::Finding::Guess { rules, obstacle } => (rules, obstacle),
        };
        Self::graded(game, rules, &obstacle, budget)
    }

    /// A guess counts for what real cases say of it.
    fn graded(
        game: &Game,
        rules: Box<[Rule; 2]>,
        obstacle: &Error,
        budget: &Budget,
    ) -> Result<Self> {
        match check::grade(game, &rules, obstacle, budget)? {
            check::Finding::Verified { cases } => Ok(Self::Verified { rules, cases }),
            check::Finding::Agreement { reach, obstacle } => Ok(Self::Guess {
                rules,
                reach,
                obstacle,
            }),
            _ => Err(lists::no_rule()),
        }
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
            Self::Verified { rules, .. } | Self::Guess { rules, .. } => Some(rules),
            Self::List(theorem) => Some(&theorem.statement().rules),

            Self::Sum { rules, .. } => rules.as_deref(),
        }
    }

    /// The theorem on every position of single piles, if that is the basis.
    pub fn solved(&self) -> Option<&Solved> {
        match self {
            Self::Theorem(solved) => Some(solved),
            _ => None,
        }
    }

    /// The Grundy values, if the game is a sum.
    pub fn values(&self) -> Option<&grundy::Finding> {
        match self {
            Self::Sum { values, .. } => Some(values),
            _ => None,
        }
    }

    /// Whether the rule may be wrong in a case within the limits.
    pub fn is_a_guess(&self) -> bool {
        matches!(self, Self::Guess { .. })
            || matches!(self.values(), Some(grundy::Finding::Conjecture(_)))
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
            readings: [None, None],
        })
    }

    /// Adds how to read an automaton and how to win, where that can be proved in time.
    pub fn with_strategies(mut self, budget: &Budget) -> Self {
        if let Basis::Theorem(solved) = &self.basis {
            for &player in &self.players {
                self.readings[player as usize] = Reading::new(solved, player, budget);
            }
            let strategy = |&player: &Player| solved.strategy(player, budget);
            self.strategies = self.players.iter().filter_map(strategy).collect();
        }
        self
    }

    /// The automaton that accepts where `player` wins moving first, if the rule is one.
    pub fn diagram(&self, player: Player) -> Option<Diagram> {
        let machines = self.basis.solved()?.solution().machines()?;
        Some(Diagram::new(&machines[player], self.game.variables()))
    }

    pub fn conclusion(&self) -> Conclusion {
        if self.basis.is_a_guess() {
            Conclusion::Undecided
        } else {
            Conclusion::Settled
        }
    }
}

/// The theorem that a command cannot do without.
pub(crate) fn needed(game: &Game, budget: &Budget) -> Result<Solved> {
    find::solve(game, &budget.share(1.0)).map_err(|error| {
        if error.is_undecided() {
            pointing_to_the_map(game, error.at("this needs a proved rule"))
        } else {
            error
        }
    })
}

/// Recommends a map only if there is one to draw.
fn pointing_to_the_map(game: &Game, error: Error) -> Error {
    const STEPS: u64 = 20_000_000;
    if error.is_undecided()
        && Census::new(game, default_size(game), &Budget::of_steps(STEPS)).is_ok()
    {
        error.with_setting(Setting::Map, "{} draws the exact table")
    } else {
        error
    }
}
