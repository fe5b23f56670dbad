//! One rule for all values of the parameters, in a game on one pile.
//!
//! For each small value the outcomes end up repeating. Where the period is linear in the parameters,
//! what is left is a rule in the pile's remainder and the parameters, which is linear again.

mod constants;
mod line;
mod periodic;
mod regions;
#[cfg(test)]
mod tests;

pub(super) use self::constants::LargeConstants;
use self::line::OutcomeRow;
use super::rule::Rule;
use super::{Found, Solved};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, State};
use crate::kernel::{Prover, Solution};
use crate::table::each_cell;

/// By the number of parameters: how many values of each are tried, in one round after another.
const COUNTS: [&[usize]; 3] = [&[12, 36, 72, 144], &[6, 10, 16], &[4, 6, 8]];
/// The share of the time left that one attempt at a proof may take.
const PROOF_SHARE: f64 = 0.7;

/// The games that differ from one game only in a few numbers.
pub(super) struct Family<'a> {
    game: &'a Game,
    /// Those numbers, unless they are its parameters.
    constants: Option<LargeConstants>,
}

impl<'a> Family<'a> {
    /// There is none unless the game has one pile, and parameters or large constants.
    pub fn of(game: &'a Game) -> Option<Self> {
        if game.piles.len() > 1 || game.list.is_some() || game.list_parameter().is_some() {
            return None;
        }
        // Where a move multiplies the pile, outcomes go by ratios and have no period.
        let is_scaled = |(term, factor): (&Expr, &Int)| {
            term.mentions(|variable| variable == 0)
                && (*factor > Int::ONE || matches!(term, Expr::Binary(Op::Mul, ..)))
        };
        let mut results = game
            .moves
            .iter()
            .flatten()
            .map(|family| family.results[0].linear());
        if game.has_parameters() && results.any(|result| result.terms.iter().any(is_scaled)) {
            return None;
        }
        let constants = match game.has_parameters() {
            true => None,
            false => Some(LargeConstants::of(game)?),
        };
        Some(Self { game, constants })
    }

    pub fn find(&self, prover: &Result<Prover>, budget: &Budget) -> Result<Found<Solved>> {
        let mut unproved: Option<([Rule; 2], Error)> = None;
        for &count in COUNTS[self.parameters() - 1] {
            let lines = self.lines(count, budget)?;
            if let Some((rules, obstacle)) = unproved.take()
                && let Some(below) = self.checked_below(&rules, &lines, count, budget)?
            {
                return Ok(Found::guess(rules, Some(below), obstacle));
            }
            let Some(rules) = self.guess(&lines, budget)? else {
                continue;
            };
            let prove = |prover: &Prover| {
                let settled = prover.prove(
                    Solution::of_rules(rules.clone()),
                    &budget.share(PROOF_SHARE),
                )?;
                Ok(settled
                    .ok()
                    .map(|theorem| Solved::new(theorem, prover.clone())))
            };
            match prover.as_ref().map_err(Error::clone).and_then(prove) {
                Ok(Some(solved)) => return Ok(Found::Theorem(Box::new(solved))),
                Ok(None) => {}
                Err(obstacle) => unproved = Some((rules, obstacle)),
            }
        }
        Err(match unproved {
            Some((_, obstacle)) => obstacle,
            None => Error::stopped(
                Obstacle::NoRule,
                "no short rule was found whose period, and where it starts, are linear in the parameters",
            ),
        })
    }

    fn parameters(&self) -> usize {
        self.constants
            .as_ref()
            .map_or(self.game.parameters.len(), |constants| {
                constants.values.len()
            })
    }

    /// Each player's outcomes, for the first `count` values of each parameter.
    fn lines(&self, count: usize, budget: &Budget) -> Result<[Vec<OutcomeRow>; 2]> {
        let mut all: [Vec<OutcomeRow>; 2] = Default::default();
        let mut add = |game: &Game, values: Vec<usize>| -> Result<()> {
            let lines = OutcomeRow::of(game, values, budget)?;
            all.iter_mut()
                .zip(lines)
                .for_each(|(all, line)| all.push(line));
            Ok(())
        };
        if let Some(constants) = &self.constants {
            each_cell(&vec![count; self.parameters()], |_, steps| {
                let values: Vec<usize> =
                    steps.iter().map(|step| step + constants.least()).collect();
                constants
                    .shrunk(self.game, &values)?
                    .map_or(Ok(()), |game| add(&game, values))
            })?;
        } else {
            for case in self.first_parameters(count, budget)? {
                let values = self.game.parameters_in(&case).iter().filter_map(Int::index);
                add(&self.game.fixed(&case, budget)?, values.collect())?;
            }
        }
        Ok(all)
    }

    /// The first `count` values of each parameter, which must be small and not negative.
    fn first_parameters(&self, count: usize, budget: &Budget) -> Result<Vec<State>> {
        /// Tables for larger parameters would take too long.
        const MAX_VALUE: usize = 2000;
        let game = self.game;
        let bounds = &game.problem.bounds[1..game.width()];
        let mut least = bounds.iter().map(|bounds| bounds.low.as_ref()?.index());
        if !least.all(|least| least.is_some_and(|least| least < MAX_VALUE)) {
            return Err(Error::undecided(
                "the least parameters are too large for tables",
            ));
        }
        game.first_parameters(count, &game.usual_assumptions(), budget)
    }

    fn guess(&self, lines: &[Vec<OutcomeRow>; 2], budget: &Budget) -> Result<Option<[Rule; 2]>> {
        let values = self
            .constants
            .as_ref()
            .map(|constants| &constants.values[..]);
        let guess = |player: Player| -> Result<Option<Rule>> {
            let rule = regions::fit(&lines[player], values, budget)?;
            let Some(values) = values else {
                return Ok(rule);
            };
            let variables: Vec<Expr> = [Expr::Var(0)]
                .into_iter()
                .chain(values.iter().cloned().map(Expr::Const))
                .collect();
            rule.map(|rule| rule.at(&variables, budget)).transpose()
        };
        let Some(left) = guess(Player::Left)? else {
            return Ok(None);
        };
        let right = if self.game.is_impartial() {
            Some(left.clone())
        } else {
            guess(Player::Right)?
        };
        Ok(right.map(|right| [left, right]))
    }

    /// A bound on the piles and parameters below which `rules` are right, if they match all the lines.
    /// The lines of a game with its constants changed say nothing of the game itself.
    fn checked_below(
        &self,
        rules: &[Rule; 2],
        lines: &[Vec<OutcomeRow>; 2],
        count: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        if self.constants.is_some() {
            return Ok(None);
        }
        for (rule, lines) in rules.iter().zip(lines) {
            for line in lines {
                if !line.obeys(&rule.formula(), budget)? {
                    return Ok(None);
                }
            }
        }
        Ok(Some(count.min(OutcomeRow::SHORTEST)))
    }
}
