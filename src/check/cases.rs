//! Comparing a claim with the exact answers of real cases: all of them, if the limits allow so few.

use super::known::{Coverage, Evidence, Measure};
use super::mistake::Mistake;
use super::question::{Graded, Hints, Question};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::forecast::Forecast;
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::setting::Setting;
use crate::kernel::game::State;
use crate::play::cases::{SmallCases, realise};
use crate::solver::Solver;

/// The most cases that are gone through: where they cannot be all.
const MAX_CHECKED: f64 = (1 << 21) as f64;
/// The share of the effort for those.
const CHECKED_SHARE: f64 = 0.5;
/// After this many cases without a mistake, and this part of them all, the rest are taken at once if they can be.
const FEW: f64 = (1 << 14) as f64;
const SAMPLE: f64 = 1.0 / 64.0;
/// Suspects without a real case, before no more are looked into.
const MAX_SUSPECTS: usize = 20;

/// A case's parameters, its piles and the stones in them.
type SuspectRank = (Vec<Int>, usize, Int);

/// What one pass over the cases showed.
#[derive(Default)]
struct Pass {
    compared: u64,
/// Those of them that had no part in finding the claim.
new: u64,
/// The longest list that was compared.
    length: Option<usize>,
    /// The least starts at which the claim is wrong or cannot be evaluated, the least first.
    suspects: Vec<(SuspectRank, State)>,
}

impl Pass {
    /// What it shows if it went through all the cases.
    fn verified(&self) -> Result<Graded> {
        match self.compared {
            0 => Err(Error::input("no case meets the limits and the condition")),
            cases => Ok(Ok(Evidence::Verified { cases })),
        }
    }

    /// What it shows if it went through those within `side`.
    fn coverage(&self, small: &SmallCases<'_>, side: usize) -> Option<Coverage> {
        (self.compared > 0).then(|| Coverage {
            of: match small.has_free_piles() {
                true => Measure::CasesAndPiles,
                false => Measure::Cases,
            },
            below: small.complete_below(side),
            length: self.length,
tried: if small.has_free_piles() { 0 } else { self.new },
steps: 0,})
    }
}

fn checked(reach: Option<Coverage>, obstacle: Error) -> Result<Graded> {
    match reach {
        Some(reach) => Ok(Ok(Evidence::Checked { reach, obstacle })),
        None => Err(obstacle
            .reworded(|reason| format!("{reason}, and no small case is covered by the claim"))),
    }
}

/// Adds to `obstacle` that the time ran out, or that it would have if all the cases `were_spared`.
fn with_lack_of_time(obstacle: Error, were_spared: bool, budget: &Budget) -> Error {
    let lack = match budget.expect_time() {
        Err(error) => error,
        Ok(()) if were_spared => Error::stopped(
            Obstacle::Steps,
            "trying every case would pass the time limit",
        )
        .with_setting(Setting::TimeLimit, "{} raises it"),
        Ok(()) => return obstacle,
    };
    lack.reworded(|reason| format!("{}, and {reason}", obstacle.message()))
}

impl Question<'_> {
    /// Goes through ever more of the small cases, and then through all of them if those foretell that it can.
    pub(super) fn by_cases(
        &self,
        solver: &mut Solver,
        obstacle: Error, hints: &Hints<'_>, budget: &Budget, ) -> Result<Graded> { let small = SmallCases::new(self.game, &[&self.claim, &self.given]);
        let whole = small.whole_side();
        let checking = hints.for_checking(budget, CHECKED_SHARE);
        let for_all = match self.may_take_all_the_time {
            true => budget.unshared(),
            false => budget.clone(),
        };
        let mut forecast = Forecast::default();
        let in_reach = |forecast: &Forecast| {
            whole.filter(|&whole| !forecast.rules_out(small.count(whole), &for_all))
        };
        let mut reach: Option<Coverage> = None;
        for side in small.sides().take_while(|&side| Some(side) != whole) {
            let count = small.count(side);
            let is_sampled = |whole: usize| count > FEW.max(SAMPLE * small.count(whole));
            // Until there is something to show, it may take longer.
            let own = if reach.is_some() { &checking } else { budget };
            if count > MAX_CHECKED
                || forecast.rules_out(count, own)
                || in_reach(&forecast).is_some_and(is_sampled)
            {
                break;
            }
            let pass = match forecast.measure(count, own, || self.pass(&small, side, hints, solver, own)) {
                Err(error) if error.is_undecided() && reach.is_some() => break,
                pass => pass?,
            };
            if !pass.suspects.is_empty() {
                return self.with_suspects(&small, &pass, solver, reach, obstacle, budget);
            }

            reach = pass.coverage(&small, side).or(reach);
        }
        let Some(side) = in_reach(&forecast) else {
            return checked(reach, with_lack_of_time(obstacle, whole.is_some(), budget));
        };
        match self.pass(&small, side, hints, solver, &for_all) {
            Ok(pass) if pass.suspects.is_empty() => pass.verified(),
            Ok(pass) => self.with_suspects(&small, &pass, solver, reach, obstacle, budget),
            Err(error) if error.is_undecided() && reach.is_some() => {
                checked(reach, with_lack_of_time(obstacle, false, budget))
            }
            Err(error) => Err(error),
        }
    }

    /// The mistake that one of the suspects of `pass` is, or else how far the passes before it reached.
    fn with_suspects(
        &self,
        small: &SmallCases<'_>,
        pass: &Pass,
        solver: &mut Solver,
        reach: Option<Coverage>,
        obstacle: Error,
        budget: &Budget,
    ) -> Result<Graded> {
        match self.real_mistake(small, pass, solver, &budget.unshared())? {
            Some(mistake) => Ok(Err(mistake)),
            None => checked(reach, obstacle),
        }
    }

    fn pass(
        &self,
        small: &SmallCases<'_>,
        side: usize, hints: &Hints<'_>, solver: &mut Solver,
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
pass.new += u64::from(!hints.had_a_part(case));
                    let length = match self.game.lists().first() {
                        Some(list) if list.start.is_some() => {
                            let runs = list.starting_runs(case, budget)?;
                            runs.iter().map(|run| run.1.index()).sum()
                        }
                        Some(list) => Some(case.lists[list.id].len()),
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
        if !self.is_asked(case, budget)? {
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
