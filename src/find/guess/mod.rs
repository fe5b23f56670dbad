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
mod runs;
mod spell;
mod terms;
#[cfg(test)]
mod tests;

use self::operators::{Nature, OPERATORS, Operator};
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
use self::terms::{Make, TermId, Terms};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Game, State};

/// No rule costs as much, and none costs more than this and half a unit for each bit in the answers. Dearer ones fit by chance.
const MAX_COST: u8 = 44;
const FREE_COST: f64 = 10.0;
/// What a rule of growing runs counts as, with its five constants.
const RUNS_COST: u8 = 24;
/// The steps for terms in the one term that the answer depends on.
const GIST_STEPS: u64 = 8_000_000;
/// The least steps for a search for clauses.
const CLAUSE_STEPS: u64 = 1_500_000;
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
    /// Whether only a rule that the kernel may prove is of use.
    pub is_for_a_proof: bool,
    /// The formulas that are not to be offered again.
    refused: FxHashSet<Expr>,
}

/// What one search among terms has led to.
#[derive(Default)]
struct Attempt {
    fit: Option<Fit>,
    /// The examples where rules that fit the rows are wrong.
    mistakes: Vec<usize>,
    /// Terms that the answer seems to depend on alone, and how much more than names they cost.
    gists: Vec<(Vec<Expr>, u8)>,
}

impl Attempt {
    /// The demerit that a better fit is below.
    fn bound(&self, at_first: u8) -> u8 {
        self.fit.as_ref().map_or(at_first, Fit::demerit)
    }
}

impl<'a> Guesser<'a> {
    /// For rules on these `fields` of a case.
    pub fn new(game: &'a Game, sought: Sought, fields: Vec<Field>) -> Self {
        Self {
            game,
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

    /// Whether a fit to fewer examples is one to all that there are now.
    pub fn still_fits(&mut self, fit: &Fit, budget: &Budget) -> bool {
        let formula = fit.formula();
        let is_wrong =
            |&place: &usize| !self.examples.all[place].is_answered_by(&formula, &budget.unshared());
        let mistake = self.examples.hardest_first().find(is_wrong);
        mistake
            .inspect(|&place| self.examples.stress(place))
            .is_none()
    }

    /// The best fit with a demerit below `bound`, among the terms that so many `steps` make. It tries again with the
    /// examples that its guesses got wrong, for as long as the budget lasts.
    pub fn fit(&mut self, steps: u64, bound: u8, budget: &Budget) -> Option<Fit> {
        let atoms = atoms::of(self.game, &self.examples.varying());
        let leeway = Leeway::new(&self.examples);
        if std::env::var("DBG").is_ok() {
            eprintln!(
                "atoms {:?}",
                atoms
                    .iter()
                    .filter_map(|a| match &a.kind {
                        atoms::Kind::Number(e) => Some(e.show(&self.game.problem.variables)),
                        _ => None,
                    })
                    .collect::<Vec<_>>()
            );
        } //DBG
        let in_runs = self
            .in_runs(&leeway, budget)
            .filter(|fit| fit.demerit() < bound);
        let bound = in_runs.as_ref().map_or(bound, Fit::demerit);
        self.in_terms(&atoms, &leeway, steps, bound, budget)
            .or(in_runs)
    }

    fn in_runs(&self, leeway: &Leeway, budget: &Budget) -> Option<Fit> {
        let (&[variable], Sought::Wins) = (&leeway.variables[..], self.sought) else {
            return None;
        };
        let fit = Fit::of_wins(
            runs::growing(self.game, variable, &self.examples)?,
            RUNS_COST,
        );
        let fit = fit
            .completed(&self.examples, leeway, None, budget)
            .ok()?
            .ok()?;
        (!self.refused.contains(&fit.formula())).then_some(fit)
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

    fn operators(&self) -> Vec<&'static Operator> {
        let problem = &self.game.problem;
        let mut lengths = problem
            .lists
            .iter()
            .flat_map(|list| &problem.bounds[list.length].high);
        let has_long_lists = lengths.any(|length| *length > Int::from(SHORT_LIST));
        let is_of_use = |own: &&Operator| {
            !(has_long_lists && own.nature == Nature::Quadratic)
                && (!self.is_for_a_proof || own.may_be_proved())
        };
        OPERATORS.iter().filter(is_of_use).collect()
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
        let extended = |case: &State| {
            own_calls
                .as_ref()
                .map_or_else(|| case.clone(), |own| own.extended(case).0)
        };
        let cases: Vec<State> = rows.iter().map(|row| extended(&row.case)).collect();
        let answers: Vec<i32> = rows.iter().map(|row| row.answer as i32).collect();
        let won = (self.sought == Sought::Wins).then(|| Rows::of(&answers, |answer| answer != 0));

        let (mut conditions, mut values) = (Conditions::default(), Conditions::default());
        conditions.asks_for_primes = !self.is_for_a_proof;
        conditions.add(Rows::ALL, 0, Question::Always);
        let mut gist = Gist::new(&answers);
        let has_distinct_rows = self.examples.count() >= ROWS;
        let for_terms = &budget.at_most(steps);
        let terms = Terms::new(
            &atoms,
            &cases,
            &self.operators(),
            for_terms,
            &mut |id, term, column| {
                let _ = for_terms.spend(conditions.ask_of(id, term.cost, column, won));
                if won.is_none() {
                    let right = Rows::at(|row| column[row] == answers[row]);
                    values.add(right, term.cost, Question::Value(id));
                }
                if has_distinct_rows && term.cost > 2 * NAME {
                    gist.consider(id, column);
                }
            },
        );

        let (conditions, values) = (conditions.cheapest_first(), values.cheapest_first());
        let beyond_exceptions = Rows::at(|row| rows[row].size >= leeway.below);
        let has_leeway =
            beyond_exceptions != Rows::ALL && beyond_exceptions.count() as usize >= ROWS / 4;
        let speller = Speller::new(self.game, &terms);
        let mut attempt = Attempt::default();
        let max_cost = MAX_COST.min((FREE_COST + self.examples.information() / 2.0) as u8);
        for fitted in [Rows::ALL]
            .into_iter()
            .chain(has_leeway.then_some(beyond_exceptions))
        {
            let mut search = Search {
                terms: &terms,
                conditions: &conditions,
                goal: won.map_or(Goal::Values(&values), Goal::Wins),
                bound: attempt.bound(bound).min(max_cost),
                found: Vec::new(),
            };
            // What it has found by the end of its steps stands.
            let _ = search.run(fitted, &budget.at_most(steps.max(CLAUSE_STEPS)));
            search.tidy(fitted);
            let mut fits: Vec<Fit> = search
                .found
                .iter()
                .map(|own| Fit::new(own, &speller))
                .collect();
            fits.sort_by_cached_key(Fit::demerit);
            if std::env::var("DBG").is_ok() {
                eprintln!(
                    "  attempt ex {} info {:.0} below {} terms {} maxcost {} conds {} found {} {:?}",
                    self.examples.count(),
                    self.examples.information(),
                    self.examples.complete_below,
                    terms.numbers().count(),
                    terms.numbers().last().map_or(0, |id| terms[id].cost),
                    conditions.len(),
                    fits.len(),
                    fits.first().map(|f| (
                        f.cost,
                        f.formula().show(
                            &[self.game.problem.variables.clone(), vec!["G".into(); 3]].concat()
                        )
                    ))
                );
            } //DBG
            for fit in fits {
                let bound = attempt.bound(bound);
                if fit.demerit() >= bound {
                    break;
                }
                match fit.completed(
                    &self.examples,
                    leeway,
                    own_calls.as_ref(),
                    &budget.unshared(),
                )? {
                    Ok(fit)
                        if fit.cost < max_cost
                            && fit.demerit() < bound
                            && !self.refused.contains(&fit.formula()) =>
                    {
                        attempt.fit = Some(fit)
                    }
                    Ok(_) => {}
                    Err(place) => attempt.mistakes.push(place),
                }
            }
        }
        let is_plain = |expr: &Expr| own_calls.as_ref().is_none_or(|own| own.base(expr) == 0);
        let single = gist
            .best
            .map(|(id, _)| (vec![speller.number(id)], terms[id].cost - NAME));
        attempt
            .gists
            .extend(single.filter(|own| is_plain(&own.0[0])));
        let is_a_phrase =
            |&id: &TermId| matches!(terms[id].make, Make::Atom(own) if atoms[own].is_a_phrase());
        let phrases: Vec<TermId> = terms.numbers().filter(is_a_phrase).collect();
        let columns: Vec<&[i32]> = phrases.iter().map(|&id| terms.values(id)).collect();
        if has_distinct_rows && phrases.len() > 1 && gist.is_in(&columns) {
            attempt
                .gists
                .push((phrases.iter().map(|&id| speller.number(id)).collect(), NAME));
        }
        Ok(attempt)
    }
}
