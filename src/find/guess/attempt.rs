//! One search for a fit: the terms on the rows, the questions on those, and the clauses that these make.

use super::atoms::{Atom, Kind, NAME};
use super::clauses::{Goal, Search};
use super::conditions::{Conditions, Question};
use super::examples::Example;
use super::fit::{Fit, Leeway};
use super::gist::Gist;
use super::operators::{Nature, OPERATORS, Operator};
use super::recursion::OwnCalls;
use super::rows::{ROWS, Rows};
use super::spell::Speller;
use super::terms::{Make, TermId, Terms};
use super::{Guesser, Sought};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::Expr;
use crate::kernel::game::State;

/// No rule costs as much, and none costs more than this and half a unit for each bit in the answers. Dearer ones fit by chance.
const MAX_COST: u8 = 44;
const FREE_COST: f64 = 10.0;
/// The least steps for a search for clauses.
const CLAUSE_STEPS: u64 = 1_500_000;
/// A program can take the square of a length up to this.
const SHORT_LIST: usize = 3000;

#[derive(Default)]
pub(super) struct Attempt {
    pub fit: Option<Fit>,
    /// The examples where rules that fit the rows are wrong.
    pub mistakes: Vec<usize>,
    /// Terms that the answer seems to depend on alone, and how much more than names they cost.
    pub gists: Vec<(Vec<Expr>, u8)>,
}

impl Attempt {
    /// The demerit that a better fit is below.
    pub fn bound(&self, at_first: u8) -> u8 {
        self.fit.as_ref().map_or(at_first, Fit::demerit)
    }
}

/// The sets of rows to fit clauses to: all, and then those that are too large to be exceptions.
fn rows_to_fit(rows: &[&Example], leeway: &Leeway) -> impl Iterator<Item = Rows> + use<> {
    let large = Rows::at(|row| rows[row].size >= leeway.below);
    let are_worth_a_try = large != Rows::ALL && large.count() as usize >= ROWS / 4;
    std::iter::once(Rows::ALL).chain(are_worth_a_try.then_some(large))
}

/// The best single term that decides the answers, and the game's own phrases if they do so together.
fn gists(gist: &Gist<'_>, terms: &Terms<'_>, speller: &Speller<'_>) -> Vec<(Vec<Expr>, u8)> {
    let single = (gist.best).map(|(id, _)| (vec![speller.number(id)], terms[id].cost - NAME));
    let is_a_phrase =
        |&id: &TermId| matches!(terms[id].make, Make::Atom(own) if terms.atoms[own].is_a_phrase());
    let phrases: Vec<TermId> = terms.numbers().filter(is_a_phrase).collect();
    let columns: Vec<&[i32]> = phrases.iter().map(|&id| terms.values(id)).collect();
    let together = (phrases.len() > 1 && gist.is_in(&columns))
        .then(|| (phrases.iter().map(|&id| speller.number(id)).collect(), NAME));
    single.into_iter().chain(together).collect()
}

impl Guesser {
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

    /// Looks for a fit with a demerit below `bound`, among the terms that so many `steps` make of `atoms`.
    pub(super) fn attempt(
        &self,
        mut atoms: Vec<Atom>,
        leeway: &Leeway,
        steps: u64,
        bound: u8,
        budget: &Budget,
    ) -> Result<Attempt> {
        let rows = self.examples.rows();
        if rows.is_empty() {
            return Ok(Attempt::default());
        }
        let own_calls = match leeway.variables[..] {
            [only] if atoms[0].kind == Kind::Number(Expr::Var(only)) => {
                OwnCalls::new(&self.game, only, &self.examples)
            }
            _ => None,
        };
        let own_calls = own_calls.as_ref();
        atoms.extend(own_calls.into_iter().flat_map(OwnCalls::atoms));
        let extended =
            |case: &State| own_calls.map_or_else(|| case.clone(), |own| own.extended(case).0);
        let cases: Vec<State> = rows.iter().map(|row| extended(&row.case)).collect();
        let answers: Vec<i32> = rows.iter().map(|row| row.answer as i32).collect();
        let won = (self.sought == Sought::Wins).then(|| Rows::of(&answers, |answer| answer != 0));

        let (mut conditions, mut values) = (Conditions::default(), Conditions::default());
        conditions.asks_for_primes = !self.is_for_a_proof;
        conditions.add(Rows::ALL, 0, Question::Always);
        // Rows that stand twice would pass for repeats.
        let mut gist = (self.examples.count() >= ROWS).then(|| Gist::new(&answers));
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
                if let Some(gist) = gist.as_mut().filter(|_| term.cost > 2 * NAME) {
                    gist.consider(id, column);
                }
            },
        );

        let (conditions, values) = (conditions.cheapest_first(), values.cheapest_first());
        let speller = Speller::new(&self.game, &terms);
        let mut attempt = Attempt::default();
        for fitted in rows_to_fit(&rows, leeway) {
            let mut search = Search {
                terms: &terms,
                conditions: &conditions,
                goal: won.map_or(Goal::Values(&values), Goal::Wins),
                bound: attempt.bound(bound).min(self.max_cost()),
                found: Vec::new(),
            };
            // What it has found by the end of its steps stands.
            let _ = search.run(fitted, &budget.at_most(steps.max(CLAUSE_STEPS)));
            search.tidy(fitted);
            let fits = search.found.iter().map(|own| Fit::new(own, &speller));
            self.keep_best(
                fits.collect(),
                &mut attempt,
                bound,
                leeway,
                own_calls,
                budget,
            )?;
        }
        attempt.gists = gist.map_or(Vec::new(), |gist| gists(&gist, &terms, &speller));
        let is_plain = |expr: &Expr| own_calls.is_none_or(|own| own.base(expr) == 0);
        attempt.gists.retain(|gist| gist.0.iter().all(is_plain));
        Ok(attempt)
    }

    fn max_cost(&self) -> u8 {
        MAX_COST.min((FREE_COST + self.examples.information() / 2.0) as u8)
    }

    /// Tries `fits` on all the examples, for as long as they could better the attempt's.
    fn keep_best(
        &self,
        mut fits: Vec<Fit>,
        attempt: &mut Attempt,
        bound: u8,
        leeway: &Leeway,
        own_calls: Option<&OwnCalls>,
        budget: &Budget,
    ) -> Result<()> {
        fits.sort_by_cached_key(Fit::demerit);
        for fit in fits {
            let bound = attempt.bound(bound);
            if fit.demerit() >= bound {
                break;
            }
            match fit.completed(&self.examples, leeway, own_calls, &budget.unshared())? {
                Ok(fit)
                    if fit.demerit() < bound && fit.cost < self.max_cost() && self.is_new(&fit) =>
                {
                    attempt.fit = Some(fit);
                }
                Ok(_) => {}
                Err(place) => attempt.mistakes.push(place),
            }
        }
        Ok(())
    }
}
