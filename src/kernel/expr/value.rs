//! The values of lists. Equal neighbours may be held as one run, so that `[1] * 10**9` is small.

use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;

/// The most runs in a list that is held in memory, and the most choices that a function offers.
pub(super) const MAX_LENGTH: usize = 1 << 22;
/// The most [weight](Value::weight) of a list that is held in memory, which then takes about 512 MiB.
const MAX_WEIGHT: usize = 1 << 25;

/// Whether to go on to the next member.
pub(super) type Flow = Result<ControlFlow<()>>;
pub(super) const GO_ON: Flow = Ok(ControlFlow::Continue(()));
pub(super) const STOP: Flow = Ok(ControlFlow::Break(()));

/// Is shown a value and how many members in a row have it, so that `[e] * k` costs no more than `[e]`.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Value, &Int) -> Flow;

/// Lists are in dictionary order. As a list, a number has no members.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Number(Int),
    Numbers(Arc<[Int]>),
    Runs(Arc<Runs>),
}

#[derive(Debug)]
pub(crate) struct Runs {
    /// Each value, with the index just past the last member that has it.
    ends: Vec<(Value, Int)>,
    weight: usize,
}

/// A size that is a limit of ours and no fault of the game, so a search that strays so far may go on elsewhere.
pub(super) fn past_a_limit(message: impl Into<String>) -> Error {
    Error::stopped(Obstacle::Memory, message)
}

pub(super) fn too_long() -> Error {
    past_a_limit("a list is past the limit of 2^22 members")
}

#[cold]
fn not_a_number() -> Error {
    Error::undecided("a list of lists stands where only numbers are covered")
}

/// The runs that `fill` shows, each a value and a count.
pub(super) fn gather(fill: impl FnOnce(Visit<'_>) -> Flow) -> Result<Vec<(Value, Int)>> {
    let mut runs: Vec<(Value, Int)> = Vec::new();
    let (mut length, mut weight): (usize, usize) = (0, 0);
    let _ = fill(&mut |value, count| {
        length += if let Value::Number(_) = value {
            value.weight()
        } else {
            1
        };
        weight += 2 + value.weight();
        if length > MAX_LENGTH {
            return Err(too_long());
        }
        if weight > MAX_WEIGHT {
            return Err(past_a_limit(
                "a list of lists is past the limit of 2^25 numbers in all",
            ));
        }
        runs.push((value, count.clone()));
        GO_ON
    })?;
    Ok(runs)
}

/// Shows `visit` each of these numbers, until it breaks.
#[inline]
pub(super) fn each_number(
    numbers: impl Iterator<Item = Int>,
    budget: &Budget,
    visit: Visit<'_>,
) -> Flow {
    for number in numbers {
        budget.spend(1 + number.bits() / 64)?;
        if visit(Value::Number(number), &Int::ONE)?.is_break() {
            return STOP;
        }
    }
    GO_ON
}

/// The same for runs.
pub(super) fn each_run(
    runs: impl IntoIterator<Item = (Value, Int)>,
    budget: &Budget,
    visit: Visit<'_>,
) -> Flow {
    for (value, count) in runs {
        budget.spend(2)?;
        if visit(value, &count)?.is_break() {
            return STOP;
        }
    }
    GO_ON
}

impl Value {
    /// The list of these runs, each a value and a positive count.
    pub(super) fn of_runs(mut runs: Vec<(Self, Int)>) -> Self {
        let plain = |(value, count): &(Self, Int)| match (value, count) {
            (Self::Number(Int::Small(number)), Int::Small(1)) => Some(Int::Small(*number)),
            _ => None,
        };
        if let Some(numbers) = runs.iter().map(plain).collect::<Option<Vec<Int>>>() {
            return Self::Numbers(numbers.into());
        }
        let (mut end, mut weight) = (Int::ZERO, 0);
        for (value, count) in &mut runs {
            end = &end + count;
            *count = end.clone();
            weight += 2 + value.weight();
        }
        Self::Runs(Arc::new(Runs { ends: runs, weight }))
    }

    /// The list of these members.
    pub fn list(members: impl Iterator<Item = Self>) -> Self {
        Self::of_runs(members.map(|member| (member, Int::ONE)).collect())
    }

    #[inline]
    pub fn into_number(self) -> Result<Int> {
        match self {
            Self::Number(number) => Ok(number),
            _ => Err(not_a_number()),
        }
    }

    #[inline]
    pub(super) fn number(&self) -> Result<&Int> {
        match self {
            Self::Number(number) => Ok(number),
            _ => Err(not_a_number()),
        }
    }

    /// About how many small numbers take as much memory, and as long to compare.
    pub(super) fn weight(&self) -> usize {
        match self {
            Self::Number(number) => 1 + number.bits() / 256,
            Self::Numbers(numbers) => 1 + numbers.len(),
            Self::Runs(runs) => 1 + runs.weight,
        }
    }

    pub fn length(&self) -> Int {
        match self {
            Self::Runs(runs) => runs.ends.last().map_or(Int::ZERO, |run| run.1.clone()),
            _ => self.run_count().into(),
        }
    }

    pub(super) fn run_count(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::Numbers(numbers) => numbers.len(),
            Self::Runs(runs) => runs.ends.len(),
        }
    }

    /// The value of the run with this number, its first index and the index past its last.
    fn run(&self, number: usize) -> Option<(Self, Int, Int)> {
        match self {
            Self::Number(_) => None,
            Self::Numbers(numbers) => {
                let value = Self::Number(numbers.get(number)?.clone());
                Some((value, number.into(), (number + 1).into()))
            }
            Self::Runs(runs) => {
                let (value, end) = runs.ends.get(number)?.clone();
                let start = number.checked_sub(1).map(|last| runs.ends[last].1.clone());
                Some((value, start.unwrap_or_default(), end))
            }
        }
    }

    /// The same for the run that holds the member with this index.
    fn run_at(&self, index: &Int) -> Option<(Self, Int, Int)> {
        self.run(match self {
            Self::Runs(runs) if !index.is_negative() => {
                runs.ends.partition_point(|run| run.1 <= *index)
            }
            _ => index.index()?,
        })
    }

    pub(super) fn get(&self, index: &Int) -> Option<Self> {
        self.run_at(index).map(|run| run.0)
    }

    /// Each value with its count.
    pub fn runs(&self) -> impl Iterator<Item = (Self, Int)> {
        let runs = (0..).map_while(|number| self.run(number));
        runs.map(|(value, start, end)| (value, &end - &start))
    }

    pub(super) fn each(&self, budget: &Budget, visit: Visit<'_>) -> Flow {
        match self {
            Self::Numbers(numbers) => each_number(numbers.iter().cloned(), budget, visit),
            _ => each_run(self.runs(), budget, visit),
        }
    }

    /// Shows `visit` the members with the indices in `range(start, stop, step)`, which are all within the list.
    pub(super) fn each_in(
        &self,
        [start, stop, step]: [Int; 3],
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Flow {
        if let (Self::Numbers(numbers), Some(start), Some(stop), Some(step)) =
            (self, start.index(), stop.index(), step.index())
        {
            let part = numbers.get(start..stop).unwrap_or_default();
            return each_number(part.iter().step_by(step).cloned(), budget, visit);
        }
        // How many indices there are from one up to another.
        let count = |from: &Int, to: &Int| -&(from - to).div_floor(&step);
        let mut index = start;
        let runs = std::iter::from_fn(|| {
            let (value, first, end) = self.run_at(&index)?;
            let past = if step.is_positive() {
                end
            } else {
                &first - &Int::ONE
            };
            let taken = count(&index, &past).min(count(&index, &stop));
            index = &index + &(&taken * &step);
            taken.is_positive().then_some((value, taken))
        });
        each_run(runs, budget, visit)
    }

    /// The order of two values, paid for.
    pub(super) fn compare(&self, other: &Self, budget: &Budget) -> Result<Ordering> {
        let weights = [self.weight(), other.weight()];
        budget.spend(match (self, other) {
            (Self::Numbers(_), Self::Numbers(_)) => weights[0].min(weights[1]),
            _ => weights[0] + weights[1],
        })?;
        Ok(self.cmp(other))
    }

    fn cmp_by_runs(&self, other: &Self) -> Ordering {
        let mut numbers: [usize; 2] = [0, 0];
        while let (Some(own), Some(others)) = (self.run(numbers[0]), other.run(numbers[1])) {
            let order = own.0.cmp(&others.0);
            if order.is_ne() {
                return order;
            }
            numbers[0] += usize::from(own.2 <= others.2);
            numbers[1] += usize::from(others.2 <= own.2);
        }
        self.length().cmp(&other.length())
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(own), Self::Number(others)) => own.cmp(others),
            (Self::Numbers(own), Self::Numbers(others)) => own.cmp(others),
            _ => self.cmp_by_runs(other),
        }
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}
