//! A game's rule, found from its moves.

use super::Conclusion;
use super::case_list::CaseList;
use super::diagram::Diagram;
use super::guide::AutomatonGuide;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::check::{self, Known};
use crate::kernel::game::Game;
use crate::kernel::{Period, Strategy, Theorem};
use crate::solver::Solver;

pub struct Derived {
    pub(crate) game: Game,
    pub(crate) known: Known,
    /// Whose rules are shown.
    pub(crate) players: Vec<Player>,
    pub(crate) period: Option<Theorem<Period>>,
    pub(crate) strategies: Vec<Theorem<Strategy>>,
    /// For each player whose rule is shown and is an automaton.
    pub(crate) guides: [Option<AutomatonGuide>; 2],
    /// Why a longer run may have more to say. The rule stands as it is.
    pub omission: Option<Error>,
}

/// Why there is no rule, and something to look at instead.
pub struct NoRule {
    pub error: Error,
    /// Missing if even the least are out of reach.
    pub(crate) cases: Option<CaseList>,
}

impl NoRule {
    /// `error` is what deriving ended in. It is passed on if the input is at fault.
    pub fn new(game: &Game, first: Player, error: Error, budget: &Budget) -> Result<Self> {
        if !error.is_undecided() {
            return Err(error);
        }
        let cases = CaseList::brief(game, first, budget);
        Ok(Self { error, cases })
    }
}

/// How much is worked out beside the rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Rule,
    /// How to read an automaton, and how to win.
    Strategies,
}

impl Derived {
    /// The rule for the starting player `only`, or else for each.
    pub fn new(game: &Game, only: Option<Player>, detail: Detail, budget: &Budget) -> Result<Self> {
        let mut solver = Solver::new(game.clone());
        let mut derived = Self {
            game: game.clone(),
            known: check::derive(&mut solver, budget)?,
            players: match only {
                None if !game.is_impartial() => Player::BOTH.to_vec(),
                _ => vec![only.unwrap_or_default()],
            },
            period: None,
            strategies: Vec::new(),
            guides: [None, None],
            omission: None,
        };
        if let Some(solved) = solver.solution() {
            let budget = &budget.share(1.0);
            derived.period = solved.period(budget);
            for &player in derived
                .players
                .iter()
                .filter(|_| detail == Detail::Strategies)
            {
                derived.guides[player as usize] = AutomatonGuide::new(solved, player, budget);
                derived.strategies.extend(solved.strategy(player, budget));
            }
        }
        derived.omission = budget
            .expect_time()
            .err()
            .map(|error| error.at("the search for a better rule was cut short"));
        Ok(derived)
    }

    /// The automaton that accepts where `player` wins moving first, if the rule is one.
    pub fn diagram(&self, player: Player) -> Option<Diagram> {
        let machines = self.known.solution()?.statement().machines()?;
        Some(Diagram::new(&machines[player], self.game.variables()))
    }

    pub fn conclusion(&self) -> Conclusion {
        Conclusion::of(&self.known)
    }
}
