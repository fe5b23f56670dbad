//! One search of the general guesser: it gets ever more examples and steps, and each fit goes to the kernel and then
//! to cases that it has not seen. Where one is wrong, that case is an example from then on.

use super::examples::Source;
use super::known::Known;
use super::offer::{self, Offer, Rejection};
use crate::base::budget::Budget;
use crate::find::guess::{Fit, Guesser, Sought};
use crate::solver::Solver;

/// The steps of one stage.
struct Stage {
    /// For exact answers.
    examples: u64,
    /// For one set of terms, and for all its sets together.
    terms: u64,
    fitting: u64,
}

const fn stage(examples: u64, terms: u64, fitting: u64) -> Stage {
    Stage {
        examples,
        terms,
        fitting,
    }
}

/// More steps than these find few more rules. More operators would.
const STAGES: [Stage; WHOLE] = [
    stage(3_000_000, 600_000, 8_000_000),
    stage(6_000_000, 4_000_000, 24_000_000),
    stage(20_000_000, 20_000_000, 70_000_000),
    stage(60_000_000, 70_000_000, 130_000_000),
];
pub(super) const WHOLE: usize = 4;
/// The stages of a search that only improves on what is known, or on a table.
pub(super) const BRIEF: usize = 2;
/// A fit with no more demerit is taken at once. Any other waits a stage for a better one.
const PLAIN: u8 = 16;
/// The more fits are tried, the more likely is one to pass by chance.
const MAX_OFFERS: usize = 4;

/// One search for one player's rule. It can pause between its stages.
pub(super) struct Quest {
    source: Source,
    guesser: Guesser,
    stages: usize,
    stages_done: usize,
    /// Where a rule is known already: how hard to read one of use is, at most. It may then have no tricks.
    most_to_read: Option<usize>,
    waiting: Option<Fit>,
    offers: usize,
}

impl Quest {
    pub fn new(source: Source, stages: usize) -> Self {
        Self {
            guesser: Guesser::new(source.game(), source.sought, source.fields()),
            source,
            stages,
            stages_done: 0,
            most_to_read: None,
            waiting: None,
            offers: 0,
        }
    }

    /// The same, where only a proved rule is of use if `is_needed`.
    pub fn for_a_proof(mut self, is_needed: bool) -> Self {
        self.guesser.is_for_a_proof = is_needed;
        self
    }

    pub fn no_harder_to_read_than(self, most_to_read: Option<usize>) -> Self {
        Self {
            most_to_read,
            ..self
        }
    }

    pub fn is_for_values(&self) -> bool {
        self.source.sought == Sought::Values
    }

    /// Runs the stages that are left.
    pub fn run(&mut self, solver: &mut Solver, budget: &Budget) -> Option<Known> {
        self.run_until(self.stages, solver, budget)
    }

    /// Goes on until so many `stages` are done.
    pub fn run_until(
        &mut self,
        stages: usize,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Option<Known> {
        while self.stages_done < stages && self.offers < MAX_OFFERS && budget.check().is_ok() {
            let stage = &STAGES[self.stages_done];
            self.stages_done += 1;
            if let Some(fit) = self.fit_in(stage, solver, budget)
                && let Some(known) = self.offer_in(stage, fit, solver, budget)
            {
                return Some(known);
            }
        }
        None
    }

    /// The best fit to the stage's examples, unless that should wait.
    fn fit_in(&mut self, stage: &Stage, solver: &mut Solver, budget: &Budget) -> Option<Fit> {
        let guesser = &mut self.guesser;
        let answering = &budget.share(0.5).at_most(stage.examples);
        self.source.extend(&mut guesser.examples, solver, answering);
        let earlier = self
            .waiting
            .take()
            .filter(|fit| guesser.still_fits(fit, budget));
        let bound = earlier.as_ref().map_or(u8::MAX, Fit::demerit);
        let may_wait = earlier.is_none() && self.stages_done < self.stages.min(BRIEF + 1);
        let fitting = &budget.share(0.6).at_most(stage.fitting);
        let fit = guesser.fit(stage.terms, bound, fitting).or(earlier)?;
        if may_wait && fit.demerit() > PLAIN {
            self.waiting = Some(fit);
            return None;
        }
        Some(fit)
    }

    /// Offers `fit`. Only the last stage tries others, since the next has more to go on.
    fn offer_in(
        &mut self,
        stage: &Stage,
        mut fit: Fit,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Option<Known> {
        while self.is_of_use(&fit) {
            self.offers += 1;
            match self.offer(&fit, solver, budget) {
                Ok(known) => return Some(known),
                Err(Rejection::Thin) if self.source.sought == Sought::Wins => {
                    // It may well be right, and another that fits would be no surer.
                    self.waiting = Some(fit);
                    let fitting = &budget.share(0.3).at_most(stage.fitting);
                    let apart = self.guesser.fit_to_the_smallest(stage.terms, fitting);
                    let apart = apart.filter(|fit| self.is_of_use(fit))?;
                    return self.offer(&apart, solver, budget).ok();
                }
                Err(_) => self.guesser.refuse(&fit),
            }
            if self.offers == MAX_OFFERS || self.stages_done < self.stages {
                break;
            }
            let fitting = &budget.share(0.3).at_most(stage.terms);
            fit = self.guesser.fit(stage.terms / 4, u8::MAX, fitting)?;
        }
        None
    }

    fn is_of_use(&self, fit: &Fit) -> bool {
        (self.most_to_read).is_none_or(|most| fit.reading_cost() <= most && fit.tricks() == 0)
    }

    fn offer(
        &mut self,
        fit: &Fit,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Known, Rejection> {
        let (sought, first, guesser) = (self.source.sought, self.source.first, &mut self.guesser);
        // Who wins a few piles says little of their values, so those are first tried on larger piles.
        let (fitted, fitted_below) = (guesser.examples.count(), guesser.examples.complete_below);
        if sought == Sought::Values {
            let answering = &budget.share(0.3).at_most(offer::effort(fit));
            self.source.extend(&mut guesser.examples, solver, answering);
            if !guesser.still_fits(fit, budget) {
                return Err(Rejection::Doubt);
            }
        }
        let offer = Offer {
            fit,
            sought,
            first,
            examples: &guesser.examples,
            fitted_below,
            foretold: (guesser.examples.count() - fitted + fit.foretold) as u64,
            takes_unproved: !guesser.is_for_a_proof,
        };
        let graded = offer.graded(solver, budget);
        if let Err(Rejection::WrongIn(case)) = &graded
            && sought == Sought::Wins
            && let Ok(claimed) = case.holds(&fit.formula(), budget)
        {
            guesser.examples.add_hard(case.clone(), (!claimed).into());
        }
        graded
    }
}
