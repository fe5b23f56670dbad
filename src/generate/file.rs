//! One test file: its shared numbers, and cases that together keep to the limits on totals.

use std::collections::BTreeSet;

use super::guided::{self, Request};
use super::least::{LeastCase, own_lengths};
use super::search::{CaseFinder, WantedCase};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::base::random::shuffle;
use crate::base::setting::Setting;
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::find::Solved;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Layout, Point, Repetition, State};
use crate::play::cases::Magnitude;

/// About the most members of lists in a file, where the limits would allow more.
pub(super) const MAX_MEMBERS: usize = 2_000_000;
/// The shared numbers are drawn so often before a file is given up.
const HEADER_TRIES: usize = 20;
/// For a file of one case, the positions to choose it from.
const POOL: usize = 24;
const GUIDED_SHARE: f64 = 0.7;

pub struct TestFile {
    pub(crate) cases: Vec<State>,
    /// Whether the starting player wins each.
    pub(crate) wins: Vec<bool>,
    /// The lines for each, where the output is more than one of two verdicts.
    pub(crate) lines: Vec<String>,
    /// Whether it had room for every kind of case that the rule suggests.
    pub(crate) is_complete: bool,
}

/// What a file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The ends of the limits, each clause of the rule, and then cases of all sizes.
    Mixed,
    Only(Magnitude),
}

pub(super) struct FileMaker<'a> {
    pub search: CaseFinder<'a>,
    pub layout: &'a Layout,
    pub first: Player,
    /// A rule whose automata can supply whole cases.
    pub solved: Option<&'a Solved>,
    pub least: LeastCase,
    /// Whether the answers come from a rule, and not from a table or a search.
    pub has_rule: bool,
    /// The rule's clauses.
    pub regions: Vec<Expr>,
    /// How many cases were aimed at, which carries the turn of verdicts from file to file.
    pub turn: usize,
}

/// A term that the cases of a file share a total of.
struct SharedTotal {
    term: Expr,
    left: Int,
    /// About the least that a case adds.
    least: Int,
    /// What a case may add however little is left, where the total is ours and no limit.
    floor: Option<Int>,
}

impl SharedTotal {
    fn at_most(&self, share: Int) -> Expr {
        let most = self.floor.iter().cloned().fold(share, Int::max);
        self.term.clone().with(Op::Le, most)
    }
}

impl FileMaker<'_> {
    pub fn file(&mut self, purpose: Purpose, count: usize, budget: &Budget) -> Result<TestFile> {
        self.search.forget_misses();
        // A shared number counts once for each case.
        let share = |room: &SharedTotal| room.at_most(room.left.div_floor(&count.into()));
        let shares: Vec<Expr> = self.room().iter().map(share).collect();
        for attempt in 0..HEADER_TRIES {
            let size = match purpose {
                Purpose::Only(size) if attempt == 0 => size,
                _ => Magnitude::Any,
            };
            let Some(header) = self.search.header(count, &shares, size) else {
                continue;
            };
            match self.fill(&header, purpose, count, budget) {
                Ok(None) => {}
                Ok(Some(file)) => return Ok(file),
                Err(error) if error.is_undecided() && !self.has_rule => {
                    return Err(error
                        .at("the answers need a proved rule, or smaller cases")
                        .with_setting(Setting::LargestPile, "{} sets the largest number"));
                }
                // Running out of time is no fault of the limit that was being tested just then.
                Err(error) => return budget.check().and(Err(error)),
            }
        }
        Err(Error::undecided(
            "no case that was drawn at random meets the limits and the given condition",
        ))
    }

    fn fill(
        &mut self,
        header: &State,
        purpose: Purpose,
        count: usize,
        budget: &Budget,
    ) -> Result<Option<TestFile>> {
        let (mut suggested, is_complete) = self.suggestions(header, purpose, count, budget)?;
        suggested.reverse();
        let mut room = self.room();
        let mut seen: BTreeSet<State> = BTreeSet::new();
        let mut all: Vec<(State, bool)> = Vec::new();
        while all.len() < count {
            let aim = self.aim(purpose, all.len(), count);
            let allowances = self.allowances(&room, count - all.len(), aim.size);
            let mut found: Option<(State, bool)> = None;
            while found.is_none()
                && let Some(mut case) = suggested.pop()
            {
                let wins = self.search.judge(&mut case, &allowances, budget)?;
                found = wins
                    .filter(|&wins| count > 1 || aim.wins == Some(wins))
                    .map(|wins| (case, wins));
            }
            if found.is_none() {
                found = self.search.find(
                    header,
                    &aim,
                    &allowances,
                    &|case| !seen.contains(case),
                    budget,
                )?;
                seen.extend(found.as_ref().map(|found| found.0.clone()));
            }
            let Some((case, wins)) = found else {
                return Ok(None);
            };
            for SharedTotal { term, left, .. } in &mut room {
                *left = &*left - &case.eval(term, budget)?;
            }
            all.push((case, wins));
        }
        // A total of terms that can be negative is held to at every case, in the order drawn.
        if room
            .iter()
            .all(|room| self.bound_below(&room.term).is_some())
        {
            shuffle(&mut self.search.sampler.rng, &mut all);
        }
        let (cases, wins) = all.into_iter().unzip();
        Ok(Some(TestFile {
            cases,
            wins,
            lines: Vec::new(),
            is_complete,
        }))
    }

    /// The totals that the limits state, and ours on the lengths of lists.
    fn room(&self) -> Vec<SharedTotal> {
        let sampler = &self.search.sampler;
        let stated = sampler.problem.totals.iter().map(|total| SharedTotal {
            term: total.term.clone(),
            left: total.most.clone(),
            least: self.least_of(&total.term),
            floor: None,
        });
        let lengths = own_lengths(sampler.problem, self.layout).map(|length| {
            let longest = sampler.numbers[length].high.clone().unwrap_or_default();
            SharedTotal {
                term: Expr::Var(length),
                least: self.least_of(&Expr::Var(length)),
                left: longest.max(MAX_MEMBERS.into()),
                floor: Some((self.least.members + self.least.members / 4).into()),
            }
        });
        stated.chain(lengths).collect()
    }

    fn least_of(&self, term: &Expr) -> Int {
        self.bound_below(term)
            .unwrap_or_default()
            .max(self.least.of(term))
    }

    /// What one case is sure to add to the total of `term`, if that is not negative.
    fn bound_below(&self, term: &Expr) -> Option<Int> {
        let sampler = &self.search.sampler;
        let lists = sampler.problem.lists.iter().zip(&sampler.members);
        let lists: Vec<ListBounds> = lists
            .map(|(list, members)| ListBounds {
                length: sampler.numbers[list.length].clone(),
                members: members.clone(),
            })
            .collect();
        Bounds::new(&sampler.numbers, &lists)
            .of(term)
            .low
            .filter(|least| !least.is_negative())
    }

    /// What the next of so many cases may add to each total: a few fair shares, but enough is left for the rest.
    fn allowances(&self, room: &[SharedTotal], cases: usize, size: Magnitude) -> Vec<Expr> {
        let allowance = |room: &SharedTotal| {
            let fair = room.left.div_floor(&cases.into()).max(Int::ZERO);
            let least = room.least.clone().min(fair);
            let spare = &room.left - &(&least * &cases.into());
            let shares = if size == Magnitude::Huge { 1 } else { 2 };
            room.at_most(
                &least + &(&spare * &Int::from(cases.min(shares))).div_floor(&cases.into()),
            )
        };
        room.iter().map(allowance).collect()
    }

    /// The aim of case number `index`. A short file gets the first few, so those are the best.
    fn aim(&mut self, purpose: Purpose, index: usize, count: usize) -> WantedCase {
        self.turn += 1;
        let wins = Some(self.turn.is_multiple_of(2));
        let region = self
            .regions
            .get(self.turn / 2 % self.regions.len().max(1))
            .cloned()
            .unwrap_or(Expr::TRUE);
        let size = match (purpose, index) {
            (Purpose::Only(Magnitude::Least), 1..) => Magnitude::Small(index as u32),
            (Purpose::Only(Magnitude::Greatest), 1..) => Magnitude::Huge,
            (Purpose::Only(size), _) => size,
            (Purpose::Mixed, 1) => Magnitude::Greatest,
            (Purpose::Mixed, 2) => Magnitude::Least,
            // An odd number of them, so that each size meets both verdicts.
            (Purpose::Mixed, _) => [
                Magnitude::Large,
                Magnitude::Any,
                Magnitude::Large,
                Magnitude::Large,
                Magnitude::Small(10),
                Magnitude::Corner,
                Magnitude::Large,
                Magnitude::Any,
                Magnitude::Huge,
            ][index % 9],
        };
        match size {
            Magnitude::Least | Magnitude::Greatest => WantedCase {
                size,
                wins: None,
                region: Expr::TRUE,
            },
            Magnitude::Corner if count > 1 => WantedCase {
                size,
                wins: None,
                region: Expr::TRUE,
            },
            _ => WantedCase { size, wins, region },
        }
    }

    /// Cases from the rule's automata, the best first, and whether they meet all its goals.
    fn suggestions(
        &mut self,
        header: &State,
        purpose: Purpose,
        count: usize,
        budget: &Budget,
    ) -> Result<(Vec<State>, bool)> {
        let sampler = &mut self.search.sampler;
        let Some(solved) = self.solved else {
            return Ok((
                Vec::new(),
                count > 2 * self.regions.len() || self.layout.repetition == Repetition::Once,
            ));
        };
        let piles = solved.game().piles.len();
        let end = |pick: fn(&Interval) -> &Option<Int>| {
            sampler.numbers[..piles]
                .iter()
                .filter_map(|pile| pick(pile).clone())
                .max()
                .unwrap_or_default()
        };
        let max = match purpose {
            Purpose::Mixed | Purpose::Only(Magnitude::Any | Magnitude::Large) => {
                end(|pile| &pile.high)
            }
            Purpose::Only(Magnitude::Small(reach)) => {
                end(|pile| &pile.high).min(&end(|pile| &pile.low) + &i64::from(reach).into())
            }
            Purpose::Only(_) => return Ok((Vec::new(), true)),
        };
        let starts = sampler
            .problem
            .start
            .iter()
            .map(|(pile, value)| Expr::Var(*pile).op(Op::Eq, value.clone()));
        let on_piles = sampler
            .conditions()
            .iter()
            .filter(|condition| !condition.mentions(|variable| variable >= piles));
        let ends_input = (self.layout.repetition == Repetition::UntilZero
            && sampler.problem.start.is_empty())
        .then(|| !Expr::equal_to(&vec![Int::ZERO; piles]));
        let given = Expr::all(on_piles.cloned().chain(starts).chain(ends_input));
        let is_one_of_many = count == 1 && purpose != Purpose::Mixed;
        let request = Request {
            first: self.first,
            count: if is_one_of_many { POOL } else { count },
            max: &max,
            given: &given,
            seed: sampler.rng.u64(..),
        };
        // Where random draws can stand in for the automata, they need time of their own.
        let can_do_without = purpose != Purpose::Mixed || solved.game().is_set_as_a_problem();
        let budget = budget.share(if can_do_without { GUIDED_SHARE } else { 1.0 });
        let (mut positions, is_complete) = match guided::generate(solved, &request, &budget) {
            Err(error) if purpose != Purpose::Mixed || (error.is_undecided() && can_do_without) => {
                self.solved.take_if(|_| budget.check().is_err());
                (Vec::new(), true)
            }
            generated => generated?,
        };
        if is_one_of_many {
            shuffle(&mut sampler.rng, &mut positions);
        }
        let case = |position: Point| {
            let mut case = header.clone();
            case.values[..piles].clone_from_slice(position.values());
            case
        };
        Ok((positions.into_iter().map(case).collect(), is_complete))
    }
}
