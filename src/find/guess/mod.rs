//! The general guesser: a few clauses on short terms that fit the answers of any game, as a contestant finds them.
//!
//! Terms are worked out on a few rows. What fits those is then tried on all the examples, and one that it gets
//! wrong takes a place among the rows.

mod atoms;
mod attempt;
mod clauses;
mod conditions;
mod examples;
mod fit;
mod gist;
mod operators;
mod pairs;
mod recursion;
mod rows;
mod runs;
mod spell;
mod terms;
#[cfg(test)]
mod tests;
mod vocabulary;

use rustc_hash::FxHashSet;

use self::atoms::{Atom, NAME};
use self::attempt::Attempt;
pub(crate) use self::examples::Examples;
pub(crate) use self::fit::Fit;
use self::fit::Leeway;
pub(crate) use self::vocabulary::numbers_in;
use crate::base::budget::Budget;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Game};

/// What a rule of growing runs counts as, with its five constants.
const RUNS_COST: u8 = 24;
/// The steps for terms in the one term that the answer depends on.
const GIST_STEPS: u64 = 8_000_000;

/// What the answers of the examples are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sought {
    Wins,
    /// Of one pile of a sum, whose fields are the first variables.
    Values,
}

pub(crate) struct Guesser {
    game: Game,
    sought: Sought,
    pub examples: Examples,
    /// Whether only a rule that the kernel may prove is of use.
    pub is_for_a_proof: bool,
    /// The formulas that are not to be offered again.
    refused: FxHashSet<Expr>,
}

impl Guesser {
    /// For rules on these `fields` of a case.
    pub fn new(game: &Game, sought: Sought, fields: Vec<Field>) -> Self {
        Self {
            game: game.clone(),
            sought,
            examples: Examples::new(fields),
            is_for_a_proof: false,
            refused: FxHashSet::default(),
        }
    }

    /// Takes note that `fit` is wrong, wherever that may be.
    pub fn refuse(&mut self, fit: &Fit) {
        self.refused.insert(fit.formula());
    }

    fn is_new(&self, fit: &Fit) -> bool {
        !self.refused.contains(&fit.formula())
    }

    /// Whether a fit to fewer examples is one to all that there are now.
    pub fn still_fits(&mut self, fit: &Fit, budget: &Budget) -> bool {
        /// A formula that takes more, as one that calls itself twice may, is of no use.
        const STEPS: u64 = 60_000_000;
        let (formula, budget) = (fit.formula(), &budget.unshared().at_most(STEPS));
        let is_wrong = |&place: &usize| !self.examples.all[place].is_answered_by(&formula, budget);
        let mistake = self.examples.hardest_first().find(is_wrong);
        mistake
            .inspect(|&place| self.examples.stress(place))
            .is_none()
    }

    /// The best fit with a demerit below `bound`, among the terms that so many `steps` make. It tries again with the
    /// examples that its guesses got wrong, for as long as the budget lasts.
    pub fn fit(&mut self, steps: u64, bound: u8, budget: &Budget) -> Option<Fit> {
        let atoms = atoms::of(&self.game, &self.examples.varying(), |lists| {
            self.examples.ignore_the_order_of(lists)
        });
        let leeway = Leeway::new(&self.examples);
        let in_runs = self
            .in_runs(&leeway, budget)
            .filter(|fit| fit.demerit() < bound);
        let bound = in_runs.as_ref().map_or(bound, Fit::demerit);
        self.in_terms(&atoms, &leeway, steps, bound, budget)
            .or(in_runs)
    }

    /// A fit to the smallest third of the examples alone, which then foretells the rest. It is for games in which
    /// the examples are nearly all that is within reach.
    pub fn fit_to_the_smallest(&mut self, steps: u64, budget: &Budget) -> Option<Fit> {
        let count = self.examples.count();
        let mut apart = Self {
            examples: self.examples.smallest(count / 3),
            game: self.game.clone(),
            refused: self.refused.clone(),
            ..*self
        };
        let mut fit = apart.fit(steps, u8::MAX, budget)?;
        fit.foretold = count - count / 3;
        self.still_fits(&fit, budget).then_some(fit)
    }

    fn in_runs(&self, leeway: &Leeway, budget: &Budget) -> Option<Fit> {
        let (&[variable], Sought::Wins) = (&leeway.variables[..], self.sought) else {
            return None;
        };
        let fit = Fit::of_wins(
            runs::growing(&self.game, variable, &self.examples)?,
            RUNS_COST,
        );
        let fit = fit
            .completed(&self.examples, leeway, None, budget)
            .ok()?
            .ok()?;
        Some(fit).filter(|fit| self.is_new(fit))
    }

    fn in_terms(
        &mut self,
        atoms: &[Atom],
        leeway: &Leeway,
        steps: u64,
        bound: u8,
        budget: &Budget,
    ) -> Option<Fit> {
        loop {
            let mut attempt = self
                .attempt(atoms.to_vec(), leeway, steps, bound, budget)
                .ok()?;
            for (gist, more) in std::mem::take(&mut attempt.gists) {
                let names = gist.into_iter().map(|own| Atom::number(own, NAME));
                let atoms = names.chain(atoms.iter().filter(|atom| atom.is_constant()).cloned());
                let bound = attempt.bound(bound).saturating_sub(more);
                let inner = self.attempt(
                    atoms.collect(),
                    leeway,
                    steps.min(GIST_STEPS),
                    bound,
                    budget,
                );
                if let Ok(Attempt {
                    fit: Some(mut fit), ..
                }) = inner
                {
                    fit.cost += more;
                    attempt.fit = Some(fit);
                }
            }
            let is_mended = !attempt.mistakes.is_empty();
            (attempt.mistakes.into_iter()).for_each(|place| self.examples.stress(place));
            if attempt.fit.is_some() || !is_mended || budget.left() < 2 * steps {
                return attempt.fit;
            }
        }
    }
}
