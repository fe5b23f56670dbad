//! One test file: its shared numbers, and cases that together keep to the limits on totals.

use rustc_hash::FxHashSet;

use super::guided::{self, Request};
use super::least::LeastCase;
use super::misses::WantedCase;
use super::nesting::{Group, Nesting};
use super::progress::Progress;
use super::search::CaseFinder;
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
use crate::kernel::game::{Field, Layout, Point, State};
use crate::play::cases::Magnitude;

/// About the most members of lists in a file, where the limits would allow more.
pub(super) const MAX_MEMBERS: usize = 2_000_000;
/// The shared numbers are drawn so often before a file is given up.
const HEADER_TRIES: usize = 20;
/// The same for the numbers of one group within a file.
const GROUP_TRIES: usize = 200;
/// For a file of one case, the positions to choose it from.
const POOL: usize = 24;
const GUIDED_SHARE: f64 = 0.7;

#[derive(Default)]
pub struct TestFile {
    pub(crate) cases: Vec<State>,
    /// For each, the outermost level of the layout that begins a round with it.
    pub(crate) opened: Vec<usize>,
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

impl Purpose {
    /// The size of the case or the group with this `index`. A short file gets the first few, so those are the best.
    fn size(self, index: usize) -> Magnitude {
        match (self, index) {
            (Self::Only(Magnitude::Least), 1..) => Magnitude::Small(index as u32),
            (Self::Only(Magnitude::Greatest), 1..) => Magnitude::Huge,
            (Self::Only(size), _) => size,
            (Self::Mixed, 1) => Magnitude::Greatest,
            (Self::Mixed, 2) => Magnitude::Least,
            // An odd number of them, so that each size meets both verdicts.
            (Self::Mixed, _) => [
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
        }
    }
}

/// A file that is being made.
struct Draft {
    purpose: Purpose,
    /// The cases that it is to have, and that it has.
    count: usize,
    made: usize,
    room: Vec<SharedTotal>,
    /// Positions that the rule suggests, the best last.
    suggested: Vec<Point>,
}

pub(super) struct FileMaker<'a> {
    pub search: CaseFinder<'a>,
    pub layout: &'a Layout,
    pub nesting: Nesting<'a>,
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
    pub progress: Progress,
}

/// A term that the rounds of one level share a total of.
struct SharedTotal {
    term: Expr,
    level: usize,
    left: Int,
    /// The rounds that are still to come, and about the least that each adds.
    rounds: usize,
    least: Int,
    /// What a round may add however little is left, where the total is ours and no limit.
    floor: Option<Int>,
}

impl SharedTotal {
    fn at_most(&self, share: Int) -> Expr {
        let most = self.floor.iter().cloned().fold(share, Int::max);
        self.term.clone().with(Op::Le, most)
    }

    /// What the next round may add: a few fair shares, but enough is left for the rest.
    fn allowance(&self, size: Magnitude) -> Expr {
        let rounds = Int::from(self.rounds);
        let fair = self.left.div_floor(&rounds).max(Int::ZERO);
        let least = self.least.clone().min(fair);
        let spare = &self.left - &(&least * &rounds);
        let shares = if size == Magnitude::Huge { 1 } else { 2 };
        self.at_most(&least + &(&spare * &Int::from(self.rounds.min(shares))).div_floor(&rounds))
    }

    /// Whether `round` leaves the least for those to come.
    fn has_room_for(&self, round: &State, budget: &Budget) -> bool {
        let kept = &self.least * &Int::from(self.rounds - 1);
        let fits = |added: Int| &added + &kept <= self.left;
        self.floor.is_some() || round.eval(&self.term, budget).is_ok_and(fits)
    }
}

/// Takes a round of `level` out of the `room`.
fn take(room: &mut [SharedTotal], level: usize, round: &State, budget: &Budget) -> Result<()> {
    for total in room.iter_mut().filter(|total| total.level == level) {
        total.left = &total.left - &round.eval(&total.term, budget)?;
        total.rounds -= 1;
    }
    Ok(())
}

impl FileMaker<'_> {
    pub fn file(&mut self, purpose: Purpose, count: usize, budget: &Budget) -> Result<TestFile> {
        self.search.forget_misses();
        for attempt in 0..HEADER_TRIES {
            let size = match purpose {
                Purpose::Only(size) if attempt == 0 => size,
                _ => Magnitude::Any,
            };
            let groups = self
                .nesting
                .groups(count, size, &mut self.search.sampler.rng);
            match self.fill(&groups, purpose, size, budget) {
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

    /// `size` is that of the file's own numbers.
    fn fill(
        &mut self,
        groups: &[Group],
        purpose: Purpose,
        size: Magnitude,
        budget: &Budget,
    ) -> Result<Option<TestFile>> {
        let depth = self.layout.depth();
        let mut draft = Draft {
            purpose,
            count: groups.iter().map(|group| group.cases).sum(),
            made: 0,
            room: self.room(groups),
            suggested: Vec::new(),
        };
        let mut file = TestFile::default();
        let mut shared = self.search.sampler.problem.blank_case();
        let mut opened: usize = 0;
        for (index, group) in groups.iter().enumerate() {
            let size = index
                .checked_sub(1)
                .map_or(size, |index| purpose.size(index));
            let Some(own) = self.open(&shared, group, size, &mut draft.room, budget)? else {
                return Ok(None);
            };
            (shared, opened) = (own, opened.min(group.level));
            if index == 0 {
                (draft.suggested, file.is_complete) =
                    self.suggestions(purpose, draft.count, budget)?;
                draft.suggested.reverse();
            }
            let Some(cases) = self.cases(&shared, group.cases, &mut draft, budget)? else {
                return Ok(None);
            };
            for (case, wins) in cases {
                file.cases.push(case);
                file.wins.push(wins);
                file.opened.push(std::mem::replace(&mut opened, depth));
            }
        }
        Ok(Some(file))
    }

    /// `outer` with the fields of `group`, which are taken out of the `room`.
    fn open(
        &mut self,
        outer: &State,
        group: &Group,
        size: Magnitude,
        room: &mut [SharedTotal],
        budget: &Budget,
    ) -> Result<Option<State>> {
        // A shared length counts once for each list that has it.
        let condition = |total: &SharedTotal| match total.level == group.level {
            true => total.allowance(size),
            false => total.at_most(total.left.div_floor(&total.rounds.into())),
        };
        let ahead = room.iter().filter(|total| total.level >= group.level);
        let conditions: Vec<Expr> = ahead.map(condition).collect();
        let others = [Magnitude::Any, Magnitude::Large, Magnitude::Small(8)];
        let tries = if group.level == 0 { 1 } else { GROUP_TRIES };
        for size in [size]
            .into_iter()
            .chain(others.into_iter().cycle())
            .take(tries)
        {
            let mut own = room.iter().filter(|total| total.level == group.level);
            if let Some(shared) = self.search.open(outer, group, &conditions, size, budget)?
                && own.all(|total| total.has_room_for(&shared, budget))
            {
                take(room, group.level, &shared, budget)?;
                return Ok(Some(shared));
            }
        }
        Ok(None)
    }

    /// The `count` cases of one group, each with whether the starter wins it.
    fn cases(
        &mut self,
        shared: &State,
        count: usize,
        draft: &mut Draft,
        budget: &Budget,
    ) -> Result<Option<Vec<(State, bool)>>> {
        let depth = self.layout.depth();
        let mut seen: FxHashSet<State> = FxHashSet::default();
        // Long lists that all of them share are not compared.
        let own_part = |case: &State| State {
            values: case.values.clone(),
            lists: self
                .layout
                .case()
                .lists()
                .map(|list| case.lists[list].clone())
                .collect(),
        };
        let mut all: Vec<(State, bool)> = Vec::new();
        while all.len() < count {
            self.turn += 1;
            let aim = self.aim(draft.purpose.size(draft.made), draft.count);
            let own = draft.room.iter().filter(|total| total.level == depth);
            let allowances: Vec<Expr> = own.map(|total| total.allowance(aim.size)).collect();
            let mut found: Option<(State, bool)> = None;
            while found.is_none()
                && let Some(position) = draft.suggested.pop()
            {
                let mut case = shared.clone();
                case.values[..position.values().len()].clone_from_slice(position.values());
                let wins = self.search.judge(&mut case, &allowances, budget)?;
                found = wins
                    .filter(|&wins| draft.count > 1 || aim.wins == Some(wins))
                    .map(|wins| (case, wins));
            }
            if found.is_none() {
                let is_new = |case: &State| !seen.contains(&own_part(case));
                found = self
                    .search
                    .find(shared, &aim, &allowances, &is_new, budget)?;
                seen.extend(found.as_ref().map(|found| own_part(&found.0)));
            }
            let Some((case, wins)) = found else {
                return Ok(None);
            };
            take(&mut draft.room, depth, &case, budget)?;
            draft.made += 1;
            self.progress.tell(draft.made, draft.count);
            all.push((case, wins));
        }
        // A total of terms that can be negative is held to at every case, in the order drawn.
        if draft
            .room
            .iter()
            .all(|room| self.bound_below(&room.term).is_some())
        {
            shuffle(&mut self.search.sampler.rng, &mut all);
        }
        Ok(Some(all))
    }

    /// The totals that the limits state, and ours on the lengths of lists, for a file of these `groups`.
    fn room(&self, groups: &[Group]) -> Vec<SharedTotal> {
        let (layout, sampler) = (self.layout, &self.search.sampler);
        let rounds = |level: usize| match level == layout.depth() {
            true => groups.iter().map(|group| group.cases).sum(),
            false => groups.iter().filter(|group| group.level == level).count(),
        };
        let shared = |term: Expr, level: usize, left: Int, floor: Option<Int>| SharedTotal {
            least: self.least_of(&term),
            rounds: rounds(level),
            term,
            level,
            left,
            floor,
        };
        let stated = sampler.problem.totals.iter().map(|total| {
            shared(
                total.term.clone(),
                layout.level_read_by(&total.term),
                total.most.clone(),
                None,
            )
        });
        let lengths = sampler.problem.lists.iter().enumerate().map(|(list, own)| {
            let level = layout.level_of(Field::List(list));
            let longest = sampler.numbers[own.length].high.clone().unwrap_or_default();
            let fewest = self.least.members[level];
            let floor = Some((fewest + fewest / 4).into());
            shared(
                layout.as_written(own.length),
                level,
                longest.max(MAX_MEMBERS.into()),
                floor,
            )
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

    /// The aim of the next of `count` cases.
    fn aim(&self, size: Magnitude, count: usize) -> WantedCase {
        let wins = Some(self.turn.is_multiple_of(2));
        let region = self
            .regions
            .get(self.turn / 2 % self.regions.len().max(1))
            .cloned()
            .unwrap_or(Expr::TRUE);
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
        purpose: Purpose,
        count: usize,
        budget: &Budget,
    ) -> Result<(Vec<Point>, bool)> {
        let sampler = &mut self.search.sampler;
        let Some(solved) = self.solved else {
            return Ok((
                Vec::new(),
                count > 2 * self.regions.len() || self.layout.is_one_case(),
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
        let ends_input = (self.layout.case().zero_line().is_some()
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
        Ok((positions, is_complete))
    }
}
