//! Finding a short rule for a known set. A greedy search fits clauses to sample positions; automata
//! then confirm the result or supply the position it got wrong.

use super::fit::Sample;
use super::listing::Query;
use super::vocabulary::Vocabulary;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::random::shuffle;
use crate::find::rule::Rule;
use crate::kernel::automaton::{Automaton, Track};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::set_in;
use crate::table::each_cell;

/// The most costly rule worth searching for, and the most costly that needs no search.
const MAX_COST: usize = 400;
const SHORT: usize = 8;
/// The most costly rule that exceptions are unlikely to improve, unless it has some already.
const PLAIN: usize = 45;
/// Searches for one core, each with the positions that refuted the ones before.
const MAX_ROUNDS: usize = 6;
/// Positions larger than this make the sample's tables too large.
const MAX_PILE: usize = 4000;
/// Steps for confirming one candidate.
const CONFIRM_STEPS: u64 = 3_000_000;

/// Within `care`, the rule must hold just on `wins`.
pub(super) struct Goal<'a> {
    pub care: &'a Automaton,
    pub wins: &'a Automaton,
    /// For each pile, its size if it is bounded and small.
    pub bounds: &'a [Option<usize>],
    /// A formula whose parts may be of use.
    pub hint: Option<&'a Expr>,
    /// Whether some positions near the origin are known to break the pattern.
    pub has_exceptions: bool,
}

impl Goal<'_> {
    /// The shortest rule found, if it costs less than `cost`.
    pub fn shorten(&self, cost: usize, budget: &Budget) -> Result<Option<Rule>> {
        if cost <= SHORT {
            return Ok(None);
        }
        let vocabulary = Vocabulary::new(self.bounds.len(), self.hint);
        let mut points = self.first_points(&vocabulary);
        let (mut best, mut cost): (Option<Rule>, usize) = (None, cost.min(MAX_COST));
        // Positions whose piles sum to less than the core are left out of the fit, and may be exceptions.
        'cores: for core in [0, 14, 8, 4] {
            /// What exceptions cost at the least.
            const EXCEPTION: usize = 7;
            let plain = if self.has_exceptions && best.is_none() {
                SHORT + 2 * EXCEPTION
            } else {
                PLAIN
            };
            if core > 0 && cost <= plain {
                break;
            }
            for round in 0..MAX_ROUNDS {
                let outer: Vec<&(Vec<usize>, bool)> = points
                    .iter()
                    .filter(|point| point.0.iter().sum::<usize>() >= core)
                    .collect();
                let limit = cost - if core > 0 { EXCEPTION } else { 0 };
                let rule = match Sample::new(&vocabulary, &outer, budget).fit(limit)? {
                    Some(rule) => rule,
                    // A smaller core only leaves more positions to fit.
                    None if core > 0 && round == 0 => break 'cores,
                    None => break,
                };
                match self.confirm(rule, core, &budget.at_most(CONFIRM_STEPS)) {
                    Ok(Ok(rule)) if rule.cost() < cost => (cost, best) = (rule.cost(), Some(rule)),
                    Ok(Err(wrong)) if !wrong.is_empty() => {
                        points.extend(wrong.iter().filter_map(|piles| self.label(piles)));
                        continue;
                    }
                    _ => budget.check()?,
                }
                break;
            }
        }
        Ok(best)
    }

    fn label(&self, piles: &[usize]) -> Option<(Vec<usize>, bool)> {
        let position = crate::kernel::game::Point::of(piles);
        self.care
            .contains(position.values())
            .then(|| (piles.to_vec(), self.wins.contains(position.values())))
    }

    /// A box at the origin and some positions further out, shuffled so that a bad fit shows early.
    fn first_points(&self, vocabulary: &Vocabulary) -> Vec<(Vec<usize>, bool)> {
        let free = self.bounds.iter().filter(|bound| bound.is_none()).count();
        let side = match free {
            0 | 1 => (4 * vocabulary.scale).clamp(60, 600),
            2 => (2 * vocabulary.scale + 10).clamp(18, 48),
            3 => 11,
            _ => 6,
        };
        let mut sizes: Vec<usize> = self
            .bounds
            .iter()
            .map(|bound| bound.unwrap_or(side))
            .collect();
        while sizes.iter().product::<usize>() > 3000 {
            sizes
                .iter_mut()
                .max()
                .into_iter()
                .for_each(|size| *size = *size * 3 / 4);
        }
        let (mut rng, mut points) = (fastrand::Rng::with_seed(0), Vec::new());
        let Ok(()) = each_cell::<std::convert::Infallible>(&sizes, |cell, piles| {
            points.extend(self.label(piles));
            if cell % 8 == 0 {
                let far: Vec<usize> = self
                    .bounds
                    .iter()
                    .map(|bound| rng.u32(..bound.unwrap_or(4 * side) as u32) as usize)
                    .collect();
                points.extend(self.label(&far));
            }
            Ok(())
        });
        shuffle(&mut rng, &mut points);
        points
    }

    /// The rule with its exceptions, or some positions outside the core where it is wrong.
    fn confirm(
        &self,
        mut rule: Rule,
        core: usize,
        budget: &Budget,
    ) -> Result<Result<Rule, Vec<Vec<usize>>>> {
        let wrong = set_in(self.care.digits(), &rule.body(), budget)?
            .differs(self.wins, budget)?
            .and(self.care, budget)?;
        if wrong.is_empty() {
            return Ok(Ok(rule));
        }
        let piles: Vec<Track> = (0..self.bounds.len()).collect();
        let list = |set: &Automaton,
                    max: usize,
                    limit: usize,
                    arrange: &mut dyn FnMut(&mut [usize])|
         -> Result<Vec<Vec<usize>>> {
            let members = set.members(
                &Query {
                    fixed: &[],
                    free: &piles,
                    max: Some(&max.into()),
                    limit,
                },
                arrange,
                budget,
            )?;
            Ok(members
                .iter()
                .map(|values| values.iter().filter_map(Int::index).collect())
                .collect())
        };
        let total = Expr::weighted(piles.iter().map(|_| Int::ONE));
        let outer = wrong.and_where(&total.with(Op::Ge, core), budget)?;
        if let Some(example) = outer.example(piles.len()) {
            let (mut rng, mut found) = (fastrand::Rng::with_seed(0), Vec::new());
            let max = example
                .iter()
                .map(|pile| pile.index().unwrap_or(usize::MAX))
                .max()
                .filter(|&max| max < MAX_PILE);
            for reach in max
                .into_iter()
                .flat_map(|max| [1, 2, 2, 2, 3, 3].map(|times| times * max))
            {
                found.extend(list(&outer, reach, 3, &mut |letters| {
                    shuffle(&mut rng, letters)
                })?);
            }
            return Ok(Err(found));
        }
        let mut exceptions = list(&wrong, core, usize::MAX, &mut |_| ())?;
        exceptions.sort();
        for (piles, wins) in exceptions.iter().filter_map(|piles| self.label(piles)) {
            rule.exceptions[usize::from(wins)].push(piles);
        }
        Ok(Ok(rule))
    }
}
