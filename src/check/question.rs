//! One claim about one player.

use crate::base::setting::Setting;
use crate::find::guess::Examples;
use super::known::Evidence;
use super::mistake::Mistake;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::place::Origin;
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, State};
use crate::kernel::lists::Suspect;
use crate::play::Position;
use crate::solver::Solver;

/// The evidence for a claim, or a case where it is wrong.
pub(super) type Graded = Result<Evidence, Box<Mistake>>;

pub(super) struct Question<'a> {
    pub game: &'a Game,
    pub first: Player,
    pub claim: Expr,
    pub given: Expr,
    /// Whether going through all the cases may pass the shares of steps, since nothing follows.
    pub may_take_all_the_time: bool,
}

/// A finder offers a rule only once it matches a table so many times as wide as the one that it was fitted to.
pub(super) const FORESIGHT: usize = 4;
/// The steps for comparing a user's claim with exact answers, where that cannot verify it.
const EFFORT: u64 = 300_000_000;

/// What exact answers are told of a claim: by a failed attempt at a proof, and by the finder of a guess.
#[derive(Default)]
pub(super) struct Hints<'a> {
    /// Of each pile, by which a mistake is the least.
    pub weights: Option<Vec<Int>>,
    /// Lists where the claim's step fails, or may.
    pub failed_steps: Vec<Suspect>,
    /// The side of the last table that is worth filling.
    pub last_side: Option<usize>,
    /// Only for a guess: the cases that it was fitted to are those with smaller numbers than this, and the examples.
    pub fitted_below: Option<usize>,
    pub examples: Option<&'a Examples>,
    /// The steps for all the comparing that can only end in "checked", in place of the usual.
    pub effort: Option<u64>,
}

impl Hints<'_> {
    /// `budget`, but no more than this `share` of the effort. A shorter time limit shortens that too.
    pub fn for_checking(&self, budget: &Budget, share: f64) -> Budget {
        let whole = budget.unshared().share(0.6).left();
        let effort = self.effort.map_or(whole.min(EFFORT.max(whole / 2)), |own| own.min(whole));
        budget.at_most((effort as f64 * share) as u64)
    }

    /// Whether `case` helped to find the claim.
    pub fn had_a_part(&self, case: &State) -> bool {
        self.fitted_below.is_some_and(|below| below > 0 && case.is_below(below))
            || self.examples.is_some_and(|examples| examples.has(case))
    }
}

impl Question<'_> {
    /// The mistake in a case that `solver` has shown the claim to be wrong in.
    pub fn wrong_in(
        &self,
        case: State,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Box<Mistake>> {
        let winning_move = || Ok(solver.winning_from(&case, self.first, 1, budget)?.pop());
        let mut mistake = self.mistake(case.clone(), winning_move, budget)?;
        if self.game.has_draws() {
            mistake.winner = solver
                .fate_of_case(&case, self.first, &budget.unshared())?
                .winner(self.first);
        }
        Ok(mistake)
    }

    /// The mistake in a case where the claim is wrong.
    pub fn mistake(
        &self,
        case: State,
        winning_move: impl FnOnce() -> Result<Option<Position>>,
        budget: &Budget,
    ) -> Result<Box<Mistake>> {
        // The mistake is known, so the end of a share must not lose it.
        let budget = &budget.unshared();
        let wins = !self.holds(&self.claim, "the claim", &case, budget)?;
        let winning_move = wins.then(winning_move).and_then(Result::ok);
        Ok(Box::new(Mistake {
            position: self.game.start_of(&case, budget)?,
            case,
            winner: Some(self.first.winner(wins)),
            wins_when_stuck: winning_move == Some(None),
            winning_move: winning_move.flatten(),
            is_drawn: false,
        }))
    }

    /// Whether the claim is made of `case`.
    pub fn is_asked(&self, case: &State, budget: &Budget) -> Result<bool> {
        self.holds(&self.given, Setting::Given, case, budget)
    }

    pub fn holds(
        &self,
        expr: &Expr,
        origin: impl Into<Origin>,
        case: &State,
        budget: &Budget,
    ) -> Result<bool> {
        let holds = match self.game.starts_a_list() {
            true => case.holds(&self.game.on_the_input(expr), budget),
            false => case.holds(expr, budget),
        };
        holds.or_else(|error| {
            let start = self.game.start_of(case, budget)?;
            let parameters = self
                .game
                .parameters
                .iter()
                .zip(&case.values[self.game.piles.len()..]);
            let parameters: String = parameters
                .map(|(name, value)| format!(", {name} = {value}"))
                .collect();
            Err(error.in_evaluation(origin, &|| start.brief() + &parameters))
        })
    }
}
