//! The general guesser: a few clauses on short terms that fit the answers of any game, as a contestant finds them.
//!
//! Terms are worked out on a few rows. What fits those is then tried on all the examples, and one that it gets
//! wrong takes a place among the rows.

mod atoms;
mod clauses;
mod conditions;
mod examples;
mod fit;
mod gist;
mod operators;
mod pairs;
mod recursion;
mod rows;
mod spell;
mod terms;
#[cfg(test)]
mod tests;

use crate::base::int::Int;
use rustc_hash::FxHashSet;

pub(crate) use self::atoms::numbers_in;
use self::atoms::{Atom, NAME};
use self::clauses::{Goal, Search};
use self::conditions::{Conditions, Question};
pub(crate) use self::examples::Examples;
pub(crate) use self::fit::Fit;
use self::fit::Leeway;
use self::gist::Gist;
use self::recursion::OwnCalls;
use self::rows::{ROWS, Rows};
use self::spell::Speller;
use self::terms::Terms;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Game, State};

/// No rule costs as much, and none costs more than this and half a unit for each bit in the answers. Dearer ones fit by chance.
pub(crate) const MAX_COST: u8 = 44;
const FREE_COST: f64 = 10.0;
/// The steps for terms in the one term that the answer depends on.
const GIST_STEPS: u64 = 1_500_000;
/// A program can take the square of a length up to this.
const SHORT_LIST: usize = 3000;

/// What the answers of the examples are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sought {
    Wins,
    /// Of one pile of a sum, whose fields are the first variables.
    Values,
}

pub(crate) struct Guesser<'a> {
    game: &'a Game,
    sought: Sought,
    pub examples: Examples,
    /// The formulas that are not to be offered again.
    refused: FxHashSet<Expr>,
}

/// What one search among terms has led to.
#[derive(Default)]
struct Attempt {
    fit: Option<Fit>,
    /// The examples where rules that fit the rows are wrong.
    mistakes: Vec<usize>,
    /// A term that the answer seems to depend on alone, with its cost.
    gist: Option<(Expr, u8)>,
}

impl<'a> Guesser<'a> {
    /// For rules on these `fields` of a case.
    pub fn new(game: &'a Game, sought: Sought, fields: Vec<Field>) -> Self {
        Self {
            game,
            sought,
            examples: Examples::new(fields),
            refused: FxHashSet::default(),
        }
    }

    /// Takes note that `fit` is wrong, wherever that may be.
    pub fn refuse(&mut self, fit: &Fit) {
        self.refused.insert(fit.formula());
    }

    /// Whether a fit to fewer examples is one to all that there are now.
    pub fn still_fits(&mut self, fit: &Fit, budget: &Budget) -> bool {
        let formula = fit.formula();
        let is_wrong = |&place: &usize| !self.examples.all[place].is_answered_by(&formula, &budget.unshared());
        let mistake = self.examples.hardest_first().find(is_wrong);
        mistake.inspect(|&place| self.examples.stress(place)).is_none()
    }

    /// The cheapest fit below the cost `bound`, among the terms that so many `steps` make. It tries again with the
    /// examples that its guesses got wrong, for as long as the budget lasts.
    pub fn fit(&mut self, steps: u64, bound: u8, budget: &Budget) -> Option<Fit> {
        let bound = bound.min((FREE_COST + self.examples.information() / 2.0) as u8);
        let atoms = atoms::of(self.game, &self.examples.varying());
        let leeway = Leeway::new(&self.examples);
        loop {
            let mut attempt = self.attempt(atoms.clone(), &leeway, steps, bound, budget).ok()?;
            if let Some((gist, cost)) = attempt.gist.take() {
                let constants = atoms.iter().filter(|atom| atom.is_constant()).cloned();
                let atoms = [Atom::number(gist, NAME)].into_iter().chain(constants).collect();
                let bound = attempt.fit.as_ref().map_or(bound, |fit| fit.cost).saturating_sub(cost - NAME);
                let inner = self.attempt(atoms, &leeway, GIST_STEPS.min(steps), bound, budget);
                if let Ok(Attempt { fit: Some(mut fit), .. }) = inner {
                    fit.cost += cost - NAME;
                    return Some(fit);
                }
            }
            let is_mended = !attempt.mistakes.is_empty();
            (attempt.mistakes.into_iter()).for_each(|place| self.examples.stress(place));
            if attempt.fit.is_some() || !is_mended || budget.left() < 2 * steps {
                return attempt.fit;
            }
        }
    }

    fn has_short_lists(&self) -> bool {
        let problem = &self.game.problem;
        let longest = problem.lists.iter().map(|list| &problem.bounds[list.length].high);
        longest.flatten().all(|length| *length <= Int::from(SHORT_LIST))
    }

    fn attempt(
        &self,
        mut atoms: Vec<Atom>,
        leeway: &Leeway,
        steps: u64,
        bound: u8,
        budget: &Budget,
    ) -> Result<Attempt> {
        let own_calls = match leeway.variables[..] {
            [only] if atoms[0].kind == atoms::Kind::Number(Expr::Var(only)) => {
                OwnCalls::new(self.game, only, &self.examples)
            }
            _ => None,
        };
        atoms.extend(own_calls.iter().flat_map(OwnCalls::atoms));
        let rows = self.examples.rows();
        if rows.is_empty() {
            return Ok(Attempt::default());
        }
        let extended = |case: &State| own_calls.as_ref().map_or_else(|| case.clone(), |own| own.extended(case).0);
        let cases: Vec<State> = rows.iter().map(|row| extended(&row.case)).collect();
        let answers: Vec<i32> = rows.iter().map(|row| row.answer as i32).collect();
        let won = (self.sought == Sought::Wins).then(|| Rows::of(&answers, |answer| answer != 0));

        let (mut conditions, mut values) = (Conditions::default(), Conditions::default());
        conditions.add(Rows::ALL, 0, Question::Always);
        let mut gist = Gist::new(&answers);
        let has_distinct_rows = self.examples.count() >= ROWS;
        let for_terms = &budget.at_most(steps);
        let terms = Terms::new(&atoms, &cases, self.has_short_lists(), for_terms, &mut |id, term, column| {
            let _ = for_terms.spend(conditions.ask_of(id, term.cost, column, won));
            if won.is_none() {
                let right = Rows::at(|row| column[row] == answers[row]);
                values.add(right, term.cost, Question::Value(id));
            }
            if has_distinct_rows && term.cost > 2 * NAME {
                gist.consider(id, column);
            }
        });

        let (conditions, values) = (conditions.cheapest_first(), values.cheapest_first());
        let beyond_exceptions = Rows::at(|row| rows[row].size >= leeway.below);
        let has_leeway = beyond_exceptions != Rows::ALL && beyond_exceptions.count() as usize >= ROWS / 4;
        let speller = Speller::new(self.game, &terms);
        let mut attempt = Attempt::default();
        for fitted in [Rows::ALL].into_iter().chain(has_leeway.then_some(beyond_exceptions)) {
            let mut search = Search {
                terms: &terms,
                conditions: &conditions,
                goal: won.map_or(Goal::Values(&values), Goal::Wins),
                bound: attempt.fit.as_ref().map_or(bound, |fit| fit.cost),
                found: Vec::new(),
            };
            // What it has found by the end of its steps stands.
            let _ = search.run(fitted, &budget.at_most(steps.max(GIST_STEPS)));
            for clauses in &search.found {
                let bound = attempt.fit.as_ref().map_or(bound, |fit| fit.cost);
                if clauses.cost >= bound {
                    break;
                }
                let fit = Fit::new(clauses, &speller);
                match fit.completed(&self.examples, leeway, own_calls.as_ref(), &budget.unshared())? {
                    Ok(fit) if fit.cost < bound && !self.refused.contains(&fit.formula()) => attempt.fit = Some(fit),
                    Ok(_) => {}
                    Err(place) => attempt.mistakes.push(place),
                }
            }
        }
        let is_plain = |expr: &Expr| own_calls.as_ref().is_none_or(|own| own.base(expr) == 0);
        let gist = gist.best.map(|(id, _)| (speller.number(id), terms[id].cost));
        attempt.gist = gist.filter(|gist| is_plain(&gist.0));
        Ok(attempt)
    }
}
