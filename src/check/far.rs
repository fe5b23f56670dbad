//! Comparing a claim that is beyond the prover with the game's proved rule, far outside any table.
//!
//! A near miss is right almost everywhere. It fails at the rare losses or beside them, and first
//! where their digits repeat, since those lie nearest to where a rounding turns.

use fastrand::Rng;

use super::known::Evidence;
use super::mistake::Mistake;
use super::question::{Graded, Question};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::{Solved, random};
use crate::kernel::Refutation;
use crate::kernel::automaton::Automaton;
use crate::kernel::game::State;
use crate::solver::Solver;
use crate::table::each_cell;

/// Each round's numbers have more binary digits than the last's, up to this many.
const MAX_BITS: usize = 200;
const DRAWS: usize = 100;
/// The most constants of a claim that are tried as piles.
const MAX_CONSTANTS: usize = 6;
/// For the claim at one position, and for making one set.
const CLAIM_STEPS: u64 = 200_000;
const SET_STEPS: u64 = 30_000_000;

impl Question<'_> {
    /// What the small cases showed, unless they settled nothing and a far one refutes the claim.
    pub(super) fn or_far(
        &self,
        near: Result<Graded>,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Graded> {
        let is_open = match &near {
            Ok(graded) => matches!(graded, Ok(Evidence::Checked { .. })),
            Err(error) => error.is_undecided(),
        };
        if !is_open {
            return near;
        }
        let far = solver
            .find_solution(budget)
            .ok()
            .and_then(|solved| self.far_mistake(solved, budget));
        far.map_or(near, |mistake| mistake.map(Err))
    }

    /// The least mistake of the first round that has any. The search ends where the claim is too much work.
    fn far_mistake(&self, solved: &Solved, budget: &Budget) -> Option<Result<Box<Mistake>>> {
        let sets = self.sets_to_draw_from(solved, budget);
        let mut rng = Rng::with_seed(0);
        let rounds = std::iter::successors(Some(4), |bits| Some(bits + 1 + bits / 16));
        let drawn = rounds.take_while(|&bits| bits <= MAX_BITS).map(|bits| {
            let max = Int::ONE.shift_left(bits);
            self.draw(&sets, &max, &mut rng, budget).unwrap_or_default()
        });
        let at_constants = self.least_wrong(self.at_constants(), solved, budget);
        let mut cases = drawn.map_while(|round| self.least_wrong(round, solved, budget).ok());
        let found = cases.find_map(|case| case).into_iter();
        let case = found
            .chain(at_constants.ok().flatten())
            .min_by_key(|case| size(&case.values))?;
        let refutation = Refutation {
            values: case.values.clone(),
            claims: solved.solution().claims().clone().map(Some),
        };
        let mistake = self.refuted(&solved.prover, case, &refutation, budget);
        Some(mistake.map(|own| {
            Box::new(Mistake {
                is_drawn: true,
                ..*own
            })
        }))
    }

    /// The losses and the wins that the claim is about, as far as automata can tell.
    fn sets_to_draw_from(&self, solved: &Solved, budget: &Budget) -> Vec<Automaton> {
        let verdict = |wins: bool| solved.positions(self.first, wins, &budget.at_most(SET_STEPS));
        let mut sets: Vec<Automaton> = match solved.is_in_frames() {
            true => vec![solved.prover.legal().clone()],
            false => [false, true].into_iter().flat_map(verdict).collect(),
        };
        let region = self.region();
        for condition in [region.conjuncts(), self.given.conjuncts()].concat() {
            for set in sets.iter_mut().filter(|_| self.is_about_play(condition)) {
                if let Ok(narrowed) = set.and_where(condition, &budget.at_most(SET_STEPS)) {
                    *set = narrowed;
                }
            }
        }
        sets
    }

    /// Members of each set, and their neighbours.
    fn draw(
        &self,
        sets: &[Automaton],
        max: &Int,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Vec<Vec<Int>>> {
        let width = self.game.width();
        let mut drawn: Vec<Vec<Int>> = Vec::new();
        for (set, draw) in sets
            .iter()
            .flat_map(|set| (0..DRAWS).map(move |draw| (set, draw)))
        {
            let stretch = [1, 8, 32, 128][draw % 4];
            let Some(member) = random::repetitive(set, width, max, stretch, rng, budget)? else {
                continue;
            };
            for (pile, step) in (0..width).flat_map(|pile| [(pile, -1), (pile, 1)]) {
                let mut neighbour = member.clone();
                neighbour[pile] = &member[pile] + &step.into();
                drawn.push(neighbour);
            }
            drawn.push(member);
        }
        Ok(drawn)
    }

    /// The positions made of the claim's largest constants, which a slip in a list of exceptions would be among.
    fn at_constants(&self) -> Vec<Vec<Int>> {
        let nodes = self.claim.nodes().into_iter();
        let mut constants: Vec<&Int> = nodes.filter_map(|node| node.as_int()).collect();
        constants.sort_by(|a, b| b.cmp(a));
        constants.dedup();
        constants.truncate(MAX_CONSTANTS);
        let mut positions: Vec<Vec<Int>> = Vec::new();
        let sizes = vec![constants.len(); self.game.width()];
        let Ok(()) = each_cell::<std::convert::Infallible>(&sizes, |_, choices| {
            positions.push(choices.iter().map(|&at| constants[at].clone()).collect());
            Ok(())
        });
        positions
    }

    /// The case at the least of `positions` where the claim is made and differs from the rule.
    fn least_wrong(
        &self,
        mut positions: Vec<Vec<Int>>,
        solved: &Solved,
        budget: &Budget,
    ) -> Result<Option<State>> {
        let rule = solved.solution().claim(self.first);
        let is_about_play = self.is_about_play(&self.claim);
        positions.sort_by_cached_key(|values| (size(values), values.clone()));
        positions.dedup();
        budget.check()?;
        for values in positions {
            for value in &values {
                solved.prover.digits().expect_short(value)?;
            }
            if !solved.prover.legal().contains(&values) {
                continue;
            }
            let brief = &budget.at_most(CLAIM_STEPS);
            let wins = rule.holds(&values, budget)?;
            // Making a real case is the slow part, so it waits for a suspect where it can.
            if is_about_play && self.claim.holds(&values, brief)? == wins {
                continue;
            }
            if let Some(case) = self.case_at(&values, budget)?
                && self.holds(&self.claim, "the claim", &case, brief)? != wins
            {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }
}

fn size(values: &[Int]) -> Int {
    values.iter().fold(Int::ZERO, |total, value| &total + value)
}
