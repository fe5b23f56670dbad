//! Comparing a claim with the exact answers of real cases: all of them, if the limits allow so few.

use super::known::{Coverage, Evidence, Measure};
use super::mistake::Mistake;
use super::question::{Graded, Question};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::setting::Setting;
use crate::kernel::game::State;
use crate::play::cases::{SmallCases, realise};
use crate::solver::Solver;

/// The most cases that are gone through: where they cannot be all.
const MAX_CHECKED: f64 = (1 << 21) as f64;
/// After this many cases without a mistake, all the rest are taken at once.
const FEW: f64 = (1 << 14) as f64;
/// Suspects without a real case, before no more are looked into.
const MAX_SUSPECTS: usize = 20;

/// A case's parameters, its piles and the stones in them.
type SuspectRank = (Vec<Int>, usize, Int);

/// What one pass over the cases showed.
#[derive(Default)]
struct Pass {
    compared: u64,
    /// The longest list that was compared.
    length: Option<usize>,
    /// The least starts at which the claim is wrong or cannot be evaluated, the least first.
    suspects: Vec<(SuspectRank, State)>,
}

impl Question<'_> {
    pub(super) fn by_cases(
        &self,
        solver: &mut Solver,
        mut obstacle: Error,
        budget: &Budget,
    ) -> Result<Graded> {
        let small = SmallCases::new(self.game, &[&self.claim, &self.given]);
        let mut sides = small.sides();
        let whole = small.whole_side();
        let mut reach: Option<Coverage> = None;
        while let Some(side) = sides
            .next()
            .filter(|&side| small.count(side) <= MAX_CHECKED || whole.is_some())
        {
            let side = whole.filter(|_| small.count(side) > FEW).unwrap_or(side);
            let for_all =
                (self.may_take_all_the_time && whole == Some(side)).then(|| budget.unshared());
            let pass = match self.pass(&small, side, solver, for_all.as_ref().unwrap_or(budget)) {
                Ok(pass) => pass,
                Err(error) if error.is_undecided() && reach.is_some() => {
                    if error.obstacle() == Some(Obstacle::Time) {
                        obstacle = error
                            .reworded(|reason| format!("{}, and {reason}", obstacle.message()));
                    }
                    break;
                }
                Err(error) => return Err(error),
            };
            if let Some(mistake) = self.real_mistake(&small, &pass, solver, &budget.unshared())? {
                return Ok(Err(mistake));
            }
            if !pass.suspects.is_empty() {
                break;
            }
            if small.is_covered_by(side) {
                return match pass.compared {
                    0 => Err(Error::input("no case meets the limits and the condition")),
                    cases => Ok(Ok(Evidence::Verified { cases })),
                };
            }
            if pass.compared > 0 {
                reach = Some(Coverage {
                    of: match small.has_free_piles() {
                        true => Measure::CasesAndPiles,
                        false => Measure::Cases,
                    },
                    below: small.complete_below(side),
                    length: pass.length,
                });
            }
        }
        match reach {
            Some(reach) => Ok(Ok(Evidence::Checked { reach, obstacle })),
            None => Err(obstacle
                .reworded(|reason| format!("{reason}, and no small case is covered by the claim"))),
        }
    }

    fn pass(
        &self,
        small: &SmallCases<'_>,
        side: usize,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Pass> {
        let piles = self.game.piles.len();

        let mut pass = Pass::default();
        let passed = small.each(side, budget, &mut |case| {
            match self.is_wrong(case, solver, budget) {
                Err(error) if error.is_undecided() => return Err(error),
                Ok(None) => {}
                Ok(Some(false)) => {
                    pass.compared += 1;
                    let length = match self.game.lists().first() {
                        Some(_) => Some(self.game.starting_members(0, case, budget)?.len()),
                        None => case
                            .lists
                            .iter()
                            .map(|list| list.len())
                            .max()
                            .filter(|_| small.has_lists),
                    };
                    pass.length = pass.length.max(length);
                }
                Ok(Some(true)) | Err(_) => {
                    let start = self.game.start_of(case, budget)?.0;
                    let stones = start.iter().fold(Int::ZERO, |stones, pile| &stones + pile);
                    let size = (
                        case.values[piles..self.game.width()].to_vec(),
                        start.len(),
                        stones,
                    );
                    let suspect = (size, case.clone());
                    let place = pass.suspects.partition_point(|other| *other < suspect);
                    pass.suspects.insert(place, suspect);
                    pass.suspects.truncate(MAX_SUSPECTS);
                }
            }
            Ok(())
        });
        match passed {
            // A suspect stands though the pass was cut short.
            Err(error) if pass.suspects.is_empty() || !error.is_undecided() => Err(error),
            _ => Ok(pass),
        }
    }

    /// Whether the claim is wrong in `case`, unless it is not asked about.
    pub(super) fn is_wrong(
        &self,
        case: &State,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        if !self.holds(&self.given, Setting::Given, case, budget)? {
            return Ok(None);
        }
        let claimed = self.holds(&self.claim, "the claim", case, budget)?;
        Ok(Some(claimed != solver.wins_case(case, self.first, budget)?))
    }

    fn real_mistake(
        &self,
        small: &SmallCases<'_>,
        pass: &Pass,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Option<Box<Mistake>>> {
        for (_, suspect) in &pass.suspects {
            let case = if small.has_lists {
                Some(suspect.clone())
            } else {
                realise(self.game, &small.settled(suspect), budget)?
            };
            if let Some(case) = case
                && self.is_wrong(&case, solver, budget)? == Some(true)
            {
                return self.wrong_in(case, solver, budget).map(Some);
            }
        }
        Ok(None)
    }
}
