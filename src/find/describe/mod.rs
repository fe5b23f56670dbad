//! Putting an automaton into words. A sentence is fitted to sample positions, and the kernel
//! either proves it or supplies more of them.

mod facts;
mod pattern;
mod sentence;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use self::facts::FactPool;
use super::{Solved, members, random};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::Theorem;
use crate::kernel::automaton::{Automaton, Machine};
use crate::kernel::digits::description::{Description, Fact, Property};
use crate::kernel::expr::Expr;

/// No short sentence has a larger automaton.
const MAX_STATES: usize = 64;
const MAX_EXCEPTIONS: usize = 6;
const EXCEPTION_COST: usize = 2;
/// Sentences tried for one core, each fitted to the positions that refuted those before.
const MAX_ROUNDS: usize = 8;
/// Positions whose piles are all below a core are left out of a fit, and may be exceptions.
const CORES: [usize; 3] = [16, 4, 0];
const STEPS: u64 = 200_000_000;

struct Describer<'a> {
    solved: &'a Solved,
    player: Player,
    given: &'a Expr,
    machine: &'a Machine,
    /// The positions to describe that lose, and those that win.
    verdicts: [Automaton; 2],
    samples: Vec<Vec<Int>>,
    rng: Rng,
    budget: &'a Budget,
}

/// A short description of the positions that meet `given`, if the rule is an automaton and one is found.
pub(crate) fn describe(
    solved: &Solved,
    player: Player,
    given: &Expr,
    budget: &Budget,
) -> Option<Theorem<Description>> {
    let machine = &solved.solution().machines()?[player];
    if machine.states() > MAX_STATES {
        return None;
    }
    let budget = &budget.at_most(STEPS);
    let verdict = |wins: bool| {
        let positions = solved.positions(player, wins, budget).ok()?;
        positions.and_where(given, budget).ok()
    };
    let mut search = Describer {
        solved,
        player,
        given,
        machine,
        verdicts: [verdict(false)?, verdict(true)?],
        samples: Vec::new(),
        rng: Rng::with_seed(0),
        budget,
    };
    if let Some(never) = search.verdicts.iter().position(Automaton::is_empty) {
        return search.prove(never == 0, vec![Vec::new()]).ok()?.ok();
    }
    let pattern = search.by_pattern().ok()?;
    search.by_sentence().ok().flatten().or(pattern)
}

impl Describer<'_> {
    fn by_sentence(&mut self) -> Result<Option<Theorem<Description>>> {
        for set in self.verdicts.clone() {
            self.sample(&set, 40)?;
        }
        let width = self.machine.numbers();
        let mut vocabulary = FactPool::new(self.machine.digits(), width, self.budget)?;
        let mut found: Vec<Theorem<Description>> = Vec::new();
        for (wins, core) in [false, true]
            .into_iter()
            .flat_map(|wins| CORES.map(|core| (wins, core)))
        {
            for _ in 0..MAX_ROUNDS {
                vocabulary.read(&self.samples, self.budget)?;
                let label = |values: &Vec<Int>| {
                    let is_outside = values.iter().any(|value| *value >= core.into());
                    is_outside.then(|| self.machine.contains(values) == wins)
                };
                let labels: Vec<Option<bool>> = self.samples.iter().map(label).collect();
                let Some(alternatives) = sentence::fit(&vocabulary.columns, &labels, self.budget)?
                else {
                    break;
                };
                let before = self.samples.len();
                match self.prove(wins, alternatives)? {
                    Ok(theorem) => found.push(theorem),
                    Err(wrong) => self.sample(&wrong, 4)?,
                }
                if self.samples.len() == before {
                    break;
                }
            }
        }
        let cost = |theorem: &Theorem<Description>| {
            let description = theorem.statement();
            let facts = description.alternatives.iter().flatten();
            facts.map(sentence::cost_of_fact).sum::<usize>()
                + EXCEPTION_COST * description.exceptions.concat().len()
        };
        Ok(found.into_iter().min_by_key(cost))
    }

    /// The shorter pattern of a lone pile's losses and its wins, if either is short.
    fn by_pattern(&self) -> Result<Option<Theorem<Description>>> {
        let patterns = [false, true].map(|wins| Some((wins, pattern::of(self.machine, wins)?)));
        let patterns = patterns.into_iter().flatten();
        let Some((wins, pattern)) = patterns.min_by_key(|own| pattern::length(&own.1)) else {
            return Ok(None);
        };
        let fact = Fact::Digits {
            property: Property::Matches(pattern),
            terms: vec![Expr::Var(0)],
            holds: true,
        };
        Ok(self.prove(wins, vec![vec![fact]])?.ok())
    }

    /// Adds the first members of `set`, and as many of growing sizes.
    fn sample(&mut self, set: &Automaton, count: usize) -> Result<()> {
        let width = self.machine.numbers();
        let mut drawn = members::first(set, width, count, self.budget)?;
        for index in 0..count {
            let max = Int::ONE.shift_left(5 + 20 * index / count);
            drawn.extend(random::member(
                set,
                width,
                &max,
                &mut self.rng,
                self.budget,
            )?);
        }
        for values in drawn {
            if !self.samples.contains(&values) {
                self.samples.push(values);
            }
        }
        Ok(())
    }

    /// The theorem, with exceptions if a few will do, or else where the sentence fails.
    fn prove(
        &self,
        wins: bool,
        alternatives: Vec<Vec<Fact>>,
    ) -> Result<Result<Theorem<Description>, Automaton>> {
        let Solved {
            prover, theorem, ..
        } = self.solved;
        let mut description = Description {
            player: self.player,
            digits: self.machine.digits(),
            given: self.given.clone(),
            wins,
            alternatives,
            exceptions: Default::default(),
        };
        let wrong = match prover.prove_description(theorem, description.clone(), self.budget)? {
            Err(wrong) => wrong,
            settled => return Ok(settled),
        };
        let width = self.machine.numbers();
        let exceptions = members::first(&wrong, width, MAX_EXCEPTIONS + 1, self.budget)?;
        if exceptions.len() > MAX_EXCEPTIONS {
            return Ok(Err(wrong));
        }
        for values in exceptions {
            description.exceptions[usize::from(self.machine.contains(&values))].push(values);
        }
        prover.prove_description(theorem, description, self.budget)
    }
}
