//! Looking for a valid case of some size, with some winner, in some clause of the rule.

use super::balance::{after_a_win, balanced};
use super::edge_cases::EdgeCases;
use super::misses::{Merit, Misses, TRIES, WantedCase};
use super::nesting::Group;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::random::below;
use crate::kernel::expr::{Expr, Fold, Op};
use crate::kernel::game::{Field, Game, Layout, Problem, State};
use crate::play::cases::{Magnitude, Sampler};
use crate::solver::Solver;

/// About the most numbers in all the draws for one case.
const TRIED_NUMBERS: usize = 2_000_000;
/// The most draws that look for the numbers of any case in a group.
const PROBES: usize = 24;
/// For turning won lists into lost ones, which may take far more work than their answers: in each file, and for each member.
const STEPS_OF_A_FILE: u64 = 10_000_000;
const STEPS_OF_A_MEMBER: u64 = 100;

/// Where the answers come from.
pub(super) struct AnswerKey<'a> {
    pub solver: &'a mut Solver,
    pub first: Player,
    /// The rule on the input's own names. Without one, the solver answers.
    pub formula: Option<Expr>,
}

pub(super) struct CaseFinder<'a> {
    game: &'a Game,
    layout: &'a Layout,
    pub sampler: Sampler<'a>,
    pub answers: AnswerKey<'a>,
    /// The terms whose being zero turns the formula.
    gaps: Vec<Expr>,
    edge_cases: Option<EdgeCases>,
    shared: Vec<Field>,
    own: Vec<Field>,
    /// The problem less the limits on what cases share, which are tested once for each group.
    of_a_case: Problem,
    misses: Misses,
    steps_for_losses: u64,
}

impl<'a> CaseFinder<'a> {
    pub fn new(
        game: &'a Game,
        layout: &'a Layout,
        sampler: Sampler<'a>,
        answers: AnswerKey<'a>,
    ) -> Self {
        let gap = |node: &Expr| match node {
            _ if node.has_free_names() => None,
            Expr::Binary(op, left, right) if op.is_comparison() => {
                Some((**left).clone() - (**right).clone())
            }
            Expr::Binary(Op::Mod | Op::BitXor, ..) | Expr::Fold(Fold::Xor, _) => Some(node.clone()),
            _ => None,
        };
        let gaps = answers
            .formula
            .iter()
            .flat_map(Expr::nodes)
            .filter_map(gap)
            .collect();
        let own = layout.case().fields.clone();
        let mut of_a_case = sampler.problem.clone();
        of_a_case
            .limits
            .retain(|limit| layout.level_read_by(&limit.condition) == layout.depth());
        let edge_cases =
            (answers.formula.as_ref()).and_then(|formula| EdgeCases::new(game, formula, &own));
        Self {
            edge_cases,
            game,
            layout,
            sampler,
            answers,
            gaps,
            shared: layout
                .fields()
                .filter(|field| !own.contains(field))
                .collect(),
            of_a_case,
            own,
            misses: Misses::default(),
            steps_for_losses: 0,
        }
    }

    /// `outer` with the fields of `group`, unless this draw breaks a limit or the `extra` conditions leave them no value.
    pub fn open(
        &mut self,
        outer: &State,
        group: &Group,
        extra: &[Expr],
        size: Magnitude,
        budget: &Budget,
    ) -> Result<Option<State>> {
        let (layout, mut shared) = (self.layout, outer.clone());
        let mut known: Vec<Field> = layout
            .fields()
            .filter(|&field| layout.level_of(field) < group.level)
            .collect();
        for &(variable, count) in &group.counts {
            shared.values[variable] = count.into();
            known.push(Field::Number(variable));
        }
        let mut open = layout.levels[group.level].fields.clone();
        open.retain(|field| !known.contains(field));
        // With the counts in place, `n*q` is linear.
        let as_value = |node: &Expr| {
            let count = group
                .counts
                .iter()
                .find(|count| *node == Expr::Var(count.0))?;
            Some(Expr::int(count.1))
        };
        let extra: Vec<Expr> = extra.iter().map(|own| own.rewrite(&as_value)).collect();
        let drawn = self.sampler.draw(&mut shared, &known, &open, &extra, size);
        budget.spend(std::mem::take(&mut self.sampler.unpaid))?;
        if drawn.is_none() || self.would_end(group.level, &shared) {
            return Ok(None);
        }
        for limit in &self.sampler.problem.limits {
            if layout.level_read_by(&limit.condition) == group.level
                && limit.expect(&shared, budget).is_err()
            {
                return budget.check().map(|()| None);
            }
        }
        known.extend(open);
        // A file has many such groups, and is given up if one has no case.
        Ok((group.level == 0 || self.leaves_room(&shared, &known)).then_some(shared))
    }

    /// Whether a few draws find numbers for a case that has the `known` fields of `shared`.
    fn leaves_room(&mut self, shared: &State, known: &[Field]) -> bool {
        let is_open = |field: &Field| {
            field.list().is_none() && self.layout.is_read(*field) && !known.contains(field)
        };
        let open: Vec<Field> = self.layout.fields().filter(is_open).collect();
        let all = [known, &open].concat();
        let sizes = [Magnitude::Least, Magnitude::Any, Magnitude::Large];
        sizes.into_iter().cycle().take(PROBES).any(|size| {
            let mut case = shared.clone();
            self.sampler
                .draw(&mut case, known, &open, &[], size)
                .is_some()
                && self.sampler.allows(&case, &all)
        })
    }

    /// Whether a round of `level` with the values of `case` would be read as its line of zeros.
    fn would_end(&self, level: usize, case: &State) -> bool {
        let line = self.layout.levels[level].zero_line();
        line.is_some_and(|line| line.fields.iter().all(|&field| case.is_zero(field)))
    }

    /// How many members the lists have that `case` does not share.
    fn members(&self, case: &State) -> usize {
        self.layout
            .case()
            .lists()
            .map(|list| case.lists[list].len())
            .sum()
    }

    /// Completes `case` and says whether the starting player wins it, if it is valid.
    pub fn judge(
        &mut self,
        case: &mut State,
        extra: &[Expr],
        budget: &Budget,
    ) -> Result<Option<bool>> {
        budget.spend(1 + self.members(case))?;
        if self.would_end(self.layout.depth(), case)
            || !self.sampler.is_within(case, &self.own)
            || !self
                .sampler
                .complete(&self.of_a_case, case, extra, budget)?
        {
            return Ok(None);
        }
        let AnswerKey {
            solver,
            first,
            formula,
        } = &mut self.answers;
        match formula {
            Some(formula) => case.holds(formula, budget).map(Some),
            None => solver.wins_case(case, *first, budget).map(Some),
        }
    }

    /// A valid case with the numbers that `header` shares, as near to `aim` as a few draws get.
    /// One that `is_new` is preferred.
    pub fn find(
        &mut self,
        header: &State,
        aim: &WantedCase,
        extra: &[Expr],
        is_new: &dyn Fn(&State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(State, bool)>> {
        let effort = self.misses.effort(aim);
        let mut best: Option<(Merit, State, bool)> = None;
        let mut latest: Option<(State, bool)> = None;
        let mut work: usize = 0;
        for attempt in 0..20 * TRIES {
            let is_enough = |merit: Merit| effort.is_spent(attempt, merit) || work > TRIED_NUMBERS;
            if best.as_ref().is_some_and(|best| is_enough(best.0)) {
                break;
            }
            budget.spend(std::mem::take(&mut self.sampler.unpaid))?;
            budget.check()?;
            // An end of the ranges may break a limit, and is only one case anyway.
            let size = match aim.size {
                _ if attempt > TRIES => [Magnitude::Any, Magnitude::Large][attempt % 2],
                Magnitude::Least if attempt > 0 => Magnitude::Small(attempt as u32),
                Magnitude::Greatest if attempt > 0 => Magnitude::Huge,
                size => size,
            };
            // A clause such as `k == 1` is not met by chance.
            let mut narrowing = extra.to_vec();
            if attempt % 8 == 4 {
                narrowing.extend(aim.region.conjuncts().into_iter().cloned());
            }
            let mut case = header.clone();
            match latest.take().filter(|_| attempt % 4 != 0) {
                Some((near, wins)) => case = self.neighbour(near, wins, budget)?,
                None if self
                    .sampler
                    .draw(&mut case, &self.shared, &self.own, &narrowing, size)
                    .is_none() =>
                {
                    continue;
                }
                None if matches!(size, Magnitude::Least | Magnitude::Greatest) => {}
                None => self.perhaps_shape(&mut case, budget),
            }
            work += self.members(&case);
            let Some(wins) = self.judge(&mut case, extra, budget)? else {
                continue;
            };
            // Without a rule, new parameters may need a new table.
            if self.has_own_parameters() && self.answers.formula.is_none() {
                work += TRIED_NUMBERS / 12;
            }
            let merit = Merit {
                has_the_verdict: aim.wins.is_none_or(|wanted| wanted == wins),
                is_new: is_new(&case),
                is_in_region: case.holds(&aim.region, budget).unwrap_or(false),
            };
            if best.as_ref().is_none_or(|best| best.0 < merit) {
                best = Some((merit, case.clone(), wins));
            }
            if merit == Merit::FULL {
                break;
            }
            latest = Some((case, wins));
        }
        if let Some((merit, ..)) = best {
            self.misses.record(aim, merit);
        }
        Ok(best.map(|(_, case, wins)| (case, wins)))
    }

    fn has_own_parameters(&self) -> bool {
        self.own.iter().any(|&field| self.game.is_parameter(field))
    }

    /// Each file starts hopeful again.
    pub fn forget_misses(&mut self) {
        self.misses = Misses::default();
        self.steps_for_losses = STEPS_OF_A_FILE;
    }

    /// Turns two lists in three into edge cases of the rule.
    fn perhaps_shape(&mut self, case: &mut State, budget: &Budget) {
        if let Some(edge_cases) = &self.edge_cases
            && below(&mut self.sampler.rng, 3) > 0
        {
            edge_cases.shape(case, &mut self.sampler, budget);
        }
    }

    /// A lost list that is made of this won one, while the steps for that last.
    fn lost_list(&mut self, case: &State, budget: &Budget) -> Option<State> {
        self.steps_for_losses += STEPS_OF_A_MEMBER * (1 + self.members(case) as u64);
        let (before, budget) = (budget.spent(), &budget.at_most(self.steps_for_losses));
        let AnswerKey { solver, first, .. } = &mut self.answers;
        let lost = balanced(
            self.game,
            solver,
            &mut self.sampler,
            &self.own,
            case,
            budget,
        )
        .or_else(|| after_a_win(solver, *first, &self.sampler, &self.own, case, budget));
        self.steps_for_losses = (self.steps_for_losses).saturating_sub(budget.spent() - before);
        lost
    }

    /// A case near this one that may well have the other winner.
    fn neighbour(&mut self, mut case: State, wins: bool, budget: &Budget) -> Result<State> {
        let game = self.game;
        let can_play = game.list.is_none() && game.problem.start.is_empty() && game.is_impartial();
        // Losses can be too rare to draw, but every winning move leads to one.
        if wins && can_play && self.answers.formula.is_none() && self.sampler.rng.bool() {
            let targets = self
                .answers
                .solver
                .winning_from(&case, self.answers.first, 8, budget)?;
            if let Some(target) = targets.last() {
                case.values[..game.piles.len()].clone_from_slice(&target.0);
                return Ok(case);
            }
        }
        if wins && let Some(lost) = self.lost_list(&case, budget) {
            return Ok(lost);
        }
        let term = self
            .gaps
            .get(below(&mut self.sampler.rng, self.gaps.len().max(1)));
        let gap = term
            .and_then(|term| case.eval(term, budget).ok())
            .unwrap_or(Int::ONE);
        self.sampler.nudge(&mut case, &self.own, &gap);
        Ok(case)
    }
}
