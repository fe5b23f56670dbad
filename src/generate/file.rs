//! One test file: its shared numbers, and cases that together keep to the limits on totals.

use std::collections::BTreeSet;

use super::draw::{Size, own_lengths};
use super::guided::{self, Request};
use super::least::Least;
use super::random::shuffle;
use super::search::{Aim, Search};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::find::Solved;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Layout, Point, Repetition, State};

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
    /// Whether it had room for every kind of case that the rule suggests.
    pub(crate) is_complete: bool,
}

/// What a file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Theme {
    /// The ends of the limits, each clause of the rule, and then cases of all sizes.
    Mixed,
    Only(Size),
}

pub(super) struct Writer<'a> {
    pub search: Search<'a>,
    pub layout: &'a Layout,
    pub first: Player,
    /// A rule whose automata can supply whole cases.
    pub solved: Option<&'a Solved>,
    pub least: Least,
    /// Whether the answers come from a rule, and not from a table or a search.
    pub has_rule: bool,
    /// The rule's clauses.
    pub regions: Vec<Expr>,
    /// How many cases were aimed at, which carries the turn of verdicts from file to file.
    pub turn: usize,
}

/// A term that the cases of a file share a total of.
struct Room {
    term: Expr,
    left: Int,
    /// About the least that a case adds.
    least: Int,
    /// What a case may add however little is left, where the total is ours and no limit.
    floor: Option<Int>,
}

impl Room {
    fn at_most(&self, share: Int) -> Expr {
        let most = self.floor.iter().cloned().fold(share, Int::max);
        self.term.clone().with(Op::Le, most)
    }
}

impl Writer<'_> {
    pub fn file(&mut self, theme: Theme, count: usize, budget: &Budget) -> Result<TestFile> {
        self.search.forget_misses();
        // A shared number counts once for each case.
        let share = |room: &Room| room.at_most(room.left.div_floor(&count.into()));
        let shares: Vec<Expr> = self.room().iter().map(share).collect();
        for attempt in 0..HEADER_TRIES {
            let size = match theme {
                Theme::Only(size) if attempt == 0 => size,
                _ => Size::Any,
            };
            let Some(header) = self.search.header(count, &shares, size) else {
                continue;
            };
            match self.fill(&header, theme, count, budget) {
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
        theme: Theme,
        count: usize,
        budget: &Budget,
    ) -> Result<Option<TestFile>> {
        let (mut suggested, is_complete) = self.suggestions(header, theme, count, budget)?;
        suggested.reverse();
        let mut room = self.room();
        let mut seen: BTreeSet<State> = BTreeSet::new();
        let mut all: Vec<(State, bool)> = Vec::new();
        while all.len() < count {
            let aim = self.aim(theme, all.len(), count);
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
            for Room { term, left, .. } in &mut room {
                *left = &*left - &case.eval(term, budget)?;
            }
            all.push((case, wins));
        }
        // A total of terms that can be negative is held to at every case, in the order drawn.
        if room
            .iter()
            .all(|room| self.bound_below(&room.term).is_some())
        {
            shuffle(&mut self.search.drawer.rng, &mut all);
        }
        let (cases, wins) = all.into_iter().unzip();
        Ok(Some(TestFile {
            cases,
            wins,
            is_complete,
        }))
    }

    /// The totals that the limits state, and ours on the lengths of lists.
    fn room(&self) -> Vec<Room> {
        let drawer = &self.search.drawer;
        let stated = drawer.problem.totals.iter().map(|total| Room {
            term: total.term.clone(),
            left: total.most.clone(),
            least: self.least_of(&total.term),
            floor: None,
        });
        let lengths = own_lengths(drawer.problem, self.layout).map(|length| {
            let longest = drawer.numbers[length].high.clone().unwrap_or_default();
            Room {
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
        let drawer = &self.search.drawer;
        let lists = drawer.problem.lists.iter().zip(&drawer.members);
        let lists: Vec<ListBounds> = lists
            .map(|(list, members)| ListBounds {
                length: drawer.numbers[list.length].clone(),
                members: members.clone(),
            })
            .collect();
        Bounds::new(&drawer.numbers, &lists)
            .of(term)
            .low
            .filter(|least| !least.is_negative())
    }

    /// What the next of so many cases may add to each total: a few fair shares, but enough is left for the rest.
    fn allowances(&self, room: &[Room], cases: usize, size: Size) -> Vec<Expr> {
        let allowance = |room: &Room| {
            let fair = room.left.div_floor(&cases.into()).max(Int::ZERO);
            let least = room.least.clone().min(fair);
            let spare = &room.left - &(&least * &cases.into());
            let shares = if size == Size::Huge { 1 } else { 2 };
            room.at_most(
                &least + &(&spare * &Int::from(cases.min(shares))).div_floor(&cases.into()),
            )
        };
        room.iter().map(allowance).collect()
    }

    /// The aim of case number `index`. A short file gets the first few, so those are the best.
    fn aim(&mut self, theme: Theme, index: usize, count: usize) -> Aim {
        self.turn += 1;
        let wins = Some(self.turn.is_multiple_of(2));
        let region = self
            .regions
            .get(self.turn / 2 % self.regions.len().max(1))
            .cloned()
            .unwrap_or(Expr::TRUE);
        let size = match (theme, index) {
            (Theme::Only(Size::Least), 1..) => Size::Small(index as u32),
            (Theme::Only(Size::Greatest), 1..) => Size::Huge,
            (Theme::Only(size), _) => size,
            (Theme::Mixed, 1) => Size::Greatest,
            (Theme::Mixed, 2) => Size::Least,
            // An odd number of them, so that each size meets both verdicts.
            (Theme::Mixed, _) => [
                Size::Large,
                Size::Any,
                Size::Large,
                Size::Large,
                Size::Small(10),
                Size::Corner,
                Size::Large,
                Size::Any,
                Size::Huge,
            ][index % 9],
        };
        match size {
            Size::Least | Size::Greatest => Aim {
                size,
                wins: None,
                region: Expr::TRUE,
            },
            Size::Corner if count > 1 => Aim {
                size,
                wins: None,
                region: Expr::TRUE,
            },
            _ => Aim { size, wins, region },
        }
    }

    /// Cases from the rule's automata, the best first, and whether they meet all its goals.
    fn suggestions(
        &mut self,
        header: &State,
        theme: Theme,
        count: usize,
        budget: &Budget,
    ) -> Result<(Vec<State>, bool)> {
        let drawer = &mut self.search.drawer;
        let Some(solved) = self.solved else {
            return Ok((
                Vec::new(),
                count > 2 * self.regions.len() || self.layout.repetition == Repetition::Once,
            ));
        };
        let piles = solved.game().piles.len();
        let end = |pick: fn(&Interval) -> &Option<Int>| {
            drawer.numbers[..piles]
                .iter()
                .filter_map(|pile| pick(pile).clone())
                .max()
                .unwrap_or_default()
        };
        let max = match theme {
            Theme::Mixed | Theme::Only(Size::Any | Size::Large) => end(|pile| &pile.high),
            Theme::Only(Size::Small(reach)) => {
                end(|pile| &pile.high).min(&end(|pile| &pile.low) + &i64::from(reach).into())
            }
            Theme::Only(_) => return Ok((Vec::new(), true)),
        };
        let starts = drawer
            .problem
            .start
            .iter()
            .map(|(pile, value)| Expr::Var(*pile).op(Op::Eq, value.clone()));
        let on_piles = drawer
            .conditions
            .iter()
            .filter(|condition| !condition.mentions(|variable| variable >= piles));
        let ends_input = (self.layout.repetition == Repetition::UntilZero
            && drawer.problem.start.is_empty())
        .then(|| !Expr::equal_to(&vec![Int::ZERO; piles]));
        let given = Expr::all(on_piles.cloned().chain(starts).chain(ends_input));
        let is_one_of_many = count == 1 && theme != Theme::Mixed;
        let request = Request {
            first: self.first,
            count: if is_one_of_many { POOL } else { count },
            max: &max,
            given: &given,
            seed: drawer.rng.u64(..),
        };
        // Where random draws can stand in for the automata, they need time of their own.
        let can_do_without = theme != Theme::Mixed || solved.game().is_set_as_a_problem();
        let budget = budget.share(if can_do_without { GUIDED_SHARE } else { 1.0 });
        let (mut positions, is_complete) = match guided::generate(solved, &request, &budget) {
            Err(error) if theme != Theme::Mixed || (error.is_undecided() && can_do_without) => {
                self.solved.take_if(|_| budget.check().is_err());
                (Vec::new(), true)
            }
            generated => generated?,
        };
        if is_one_of_many {
            shuffle(&mut drawer.rng, &mut positions);
        }
        let case = |position: Point| {
            let mut case = header.clone();
            case.values[..piles].clone_from_slice(position.values());
            case
        };
        Ok((positions.into_iter().map(case).collect(), is_complete))
    }
}
