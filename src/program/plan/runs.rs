//! The Grundy values of a sum whose piles are huge but come in a few long runs of one value, as where a move divides a pile.
//!
//! A whole block of piles has the value v if each smaller value is that of an option of every one of them, and v is that
//! of no option of any. Arithmetic on intervals shows that, or else the block is halved.

use super::loops::MoveLoops;
use super::reachable::Reachable;
use super::values::{HeapMove, asked_piles, families, to_each_part};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::bounds::intervals::Bounds;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Range, Sum};
use crate::kernel::grundy::xor_is_not_zero;

/// More would not fit a judge's limit on the source.
const MAX_RUNS: usize = 400;
const STEPS: u64 = 120_000_000;
/// What it takes to look at one set of choices.
const STEPS_TO_LOOK: usize = 40;
/// A question that splits the choices into more sets than this is left open.
const MAX_SETS: usize = 256;

pub(crate) struct RunsPlan {
    /// That of a legal pile within `piles`, as variable 0.
    pub value: Expr,
    /// Holds each pile that play reaches from within the limits.
    pub piles: Interval,
    pub runs: usize,
}

impl RunsPlan {
    /// It fails for a sum with parameters, and unless the runs are few.
    pub(super) fn new(sum: &Sum, input: &Input, budget: &Budget) -> Result<Self> {
        if sum.heap().has_parameters() {
            return Err(no_runs());
        }
        let budget = &budget.at_most(STEPS);
        let families = families(sum, &sum.heap().listed_moves(Player::Left), budget)?;
        let game = to_each_part(sum, &families);
        let reachable = Reachable::new(&game, &asked_piles(sum, input), &input.lists, budget)?;
        let (piles, positions) = (&reachable.piles[0], reachable.positions()?);
        let mut moves: Vec<Options> = Vec::new();
        for one in &families {
            if let Some(nest) = MoveLoops::new(&one.family, &one.exists, &positions)? {
                moves.push(Options::new(one, &nest, piles));
            }
        }
        let (Some(low), Some(high)) = (piles.low.clone(), &piles.high) else {
            return Err(no_runs());
        };
        let mut known = Known {
            moves,
            runs: Vec::new(),
            next: low,
            budget,
        };
        known.extend_to(high)?;
        Ok(Self {
            value: formula(&known.runs),
            piles: piles.clone(),
            runs: known.runs.len(),
        })
    }

    /// Where the mover wins.
    pub fn wins(&self, game: &Game) -> Expr {
        xor_is_not_zero(game, &self.value, game.whole_list(0))
    }
}

fn no_runs() -> Error {
    Error::undecided("the Grundy values come in no few runs")
}

/// It lasts until the next one starts.
struct Run {
    start: Int,
    value: usize,
}

/// A binary search.
fn formula(runs: &[Run]) -> Expr {
    let (below, above) = runs.split_at(runs.len() / 2);
    if below.is_empty() {
        return Expr::int(above[0].value);
    }
    let is_below = Expr::Var(0).with(Op::Lt, above[0].start.clone());
    Expr::If(Box::new([is_below, formula(below), formula(above)]))
}

/// A condition in the form that intervals can decide.
enum Test {
    IsNatural(Expr),
    All(Vec<Self>),
    Not(Box<Self>),
    Open,
}

impl Test {
    fn of(condition: &Expr) -> Self {
        let not = |test: Self| Self::Not(Box::new(test));
        match condition {
            Expr::Const(value) if value.is_zero() => not(Self::All(Vec::new())),
            Expr::Const(_) => Self::All(Vec::new()),
            Expr::And(parts) => Self::All(parts.iter().map(Self::of).collect()),
            Expr::Or(parts) => not(Self::All(parts.iter().map(Self::of).map(not).collect())),
            Expr::Binary(Op::Ne, ..) => not(Self::of(&!condition.clone())),
            _ => condition.inequalities().map_or(Self::Open, |sums| {
                Self::All(sums.iter().map(Expr::sum).map(Self::IsNatural).collect())
            }),
        }
    }

    /// Its truth, if that is the same all through `bounds`.
    fn truth(&self, bounds: &Bounds<'_>) -> Option<bool> {
        match self {
            Self::IsNatural(term) => match bounds.of(term) {
                values if values.never_below(0) => Some(true),
                values => values.high?.is_negative().then_some(false),
            },
            Self::All(parts) => {
                let mut truth = Some(true);
                for part in parts {
                    match part.truth(bounds) {
                        Some(false) => return Some(false),
                        own => truth = truth.and(own),
                    }
                }
                truth
            }
            Self::Not(test) => test.truth(bounds).map(|truth| !truth),
            Self::Open => None,
        }
    }
}

/// A family of moves, over the pile and then its names.
struct Options {
    names: Vec<Interval>,
    exists: Test,
    /// Each size that it leaves, and whether that stands an odd number of times.
    parts: Vec<(Expr, Test)>,
}

impl Options {
    /// A last name that is added or taken gives way to the pile that is left, so that one choice can serve a whole block.
    fn new(one: &HeapMove, nest: &MoveLoops, piles: &Interval) -> Self {
        let mut names: Vec<Interval> = Vec::new();
        for own in &nest.loops {
            // A name that was written out leaves a gap.
            names.resize(own.variable - 1, Interval::new(0, 0));
            names.push(own.bounds.clone());
        }
        let ranges = one.family.ranges.iter().map(Range::contains);
        let mut exists = Expr::all(ranges.chain([one.exists.clone()]));
        let mut sizes = Vec::from_iter(one.parts.iter().map(|part| part.variables[0].clone()));
        let last = names.len();
        if let ([size], [_, ..]) = (&mut sizes[..], &names[..])
            && one.parts[0].count == Expr::int(1)
            && let Some(name) = solved_for(last, size)
        {
            exists = exists.rewrite(&|node| (*node == Expr::Var(last)).then(|| name.clone()));
            (*size, names[last - 1]) = (Expr::Var(last), piles.clone());
        }
        let parities = one.parts.iter().map(|part| Test::of(&part.is_odd()));
        Self {
            names,
            exists: Test::of(&exists),
            parts: sizes.into_iter().zip(parities).collect(),
        }
    }

    fn leaves_its_last_name(&self) -> bool {
        let last = self.names.len();
        last > 0
            && matches!(&self.parts[..], [(size, Test::All(odd))] if *size == Expr::Var(last) && odd.is_empty())
    }
}

/// What `name` was, in terms of the `size` that now has its variable.
fn solved_for(name: usize, size: &Expr) -> Option<Expr> {
    let mut rest = size.linear();
    let factor = rest.terms.remove(&Expr::Var(name))?.small()?;
    let rest = Expr::sum(&rest);
    match factor {
        _ if rest.mentions(|own| own == name) => None,
        1 => Some(Expr::Var(name) - rest),
        -1 => Some(rest - Expr::Var(name)),
        _ => None,
    }
}

/// The bounds of the pile, and then of a family's names.
type Choices = Vec<Interval>;

/// The values of the piles below `next`.
struct Known<'a> {
    moves: Vec<Options>,
    runs: Vec<Run>,
    next: Int,
    budget: &'a Budget,
}

impl Known<'_> {
    fn extend_to(&mut self, top: &Int) -> Result<()> {
        let mut bits: usize = 0;
        while self.next <= *top {
            let last = (&(&self.next + &Int::ONE.shift_left(bits)) - &Int::ONE).min(top.clone());
            let Some(value) = self.value_of(&Interval::new(self.next.clone(), last.clone()))?
            else {
                bits = bits.checked_sub(1).ok_or_else(no_runs)?;
                continue;
            };
            let start = std::mem::replace(&mut self.next, &last + &Int::ONE);
            if self.runs.last().is_none_or(|run| run.value != value) {
                self.runs.push(Run { start, value });
            }
            if self.runs.len() > MAX_RUNS {
                return Err(no_runs());
            }
            bits += 1;
        }
        Ok(())
    }

    fn value_of(&self, block: &Interval) -> Result<Option<usize>> {
        let mut value = 0;
        loop {
            match self.offers(block, value)? {
                Some(true) => value += 1,
                answer => return Ok(answer.map(|_| value)),
            }
        }
    }

    /// Whether every pile of `block` has an option of this value, or none has. Choices that leave it open are halved,
    /// until one serves all the piles, or one is met that may serve only some.
    fn offers(&self, block: &Interval, value: usize) -> Result<Option<bool>> {
        let mut sets: Vec<(&Options, Choices)> = Vec::new();
        for options in &self.moves {
            sets.extend(
                self.first_sets(options, block, value)
                    .into_iter()
                    .map(|set| (options, set)),
            );
        }
        while !sets.is_empty() {
            let (mut halved, mut is_open) = (Vec::new(), false);
            for (options, choices) in sets {
                if let Some(gives) = self.gives(options, &choices, value)? {
                    if gives {
                        return Ok(Some(true));
                    }
                    continue;
                }
                let Some((corners, halves)) = corners_and_halves(&choices) else {
                    is_open = true;
                    continue;
                };
                for corner in corners {
                    match self.gives(options, &corner, value)? {
                        Some(true) => return Ok(Some(true)),
                        gives => is_open |= gives.is_none(),
                    }
                }
                halved.extend(halves.map(|half| (options, half)));
            }
            if is_open || halved.len() > MAX_SETS {
                return Ok(None);
            }
            sets = halved;
        }
        Ok(Some(false))
    }

    /// Sets that hold each choice that may leave this value.
    fn first_sets(&self, options: &Options, block: &Interval, value: usize) -> Vec<Choices> {
        let all: Choices = [block].into_iter().chain(&options.names).cloned().collect();
        let Some((last, others)) = all.split_last().filter(|_| options.leaves_its_last_name())
        else {
            return vec![all];
        };
        let ends = self
            .runs
            .iter()
            .skip(1)
            .map(|run| &run.start)
            .chain([&self.next]);
        let runs = self
            .runs
            .iter()
            .zip(ends)
            .filter(|(run, _)| run.value == value);
        runs.map(|(run, end)| Interval::new(run.start.clone(), end - &Int::ONE))
            .chain([Interval::at_least(self.next.clone())])
            .map(|piles| piles.intersection(last.clone()))
            .filter(|piles| !piles.is_empty())
            .map(|piles| [others, &[piles]].concat())
            .collect()
    }

    /// Whether all the `choices` are moves that leave this value, or none is.
    fn gives(&self, options: &Options, choices: &Choices, value: usize) -> Result<Option<bool>> {
        self.budget.spend(STEPS_TO_LOOK * choices.len())?;
        let bounds = Bounds::new(choices, &[]);
        let exists = options.exists.truth(&bounds);
        if exists == Some(false) {
            return Ok(exists);
        }
        let mut xor = 0;
        for (size, is_odd) in &options.parts {
            // Even a part that cancels must be smaller, or play might not end.
            let (Some(runs), Some(is_odd)) =
                (self.runs_over(&bounds.of(size)), is_odd.truth(&bounds))
            else {
                return Ok(None);
            };
            match runs {
                _ if !is_odd => {}
                [run] => xor ^= run.value,
                _ => {
                    let is_missing =
                        options.parts.len() == 1 && runs.iter().all(|run| run.value != value);
                    return Ok(is_missing.then_some(false));
                }
            }
        }
        Ok(if xor == value { exists } else { Some(false) })
    }

    /// The runs that hold `piles`, if those are all known. No move leaves a pile before the first.
    fn runs_over(&self, piles: &Interval) -> Option<&[Run]> {
        let high = piles
            .high
            .as_ref()
            .filter(|&high| *high < self.next && !self.runs.is_empty())?;
        let holding = |pile: &Int| {
            self.runs
                .partition_point(|run| run.start <= *pile)
                .saturating_sub(1)
        };
        self.runs
            .get(piles.low.as_ref().map_or(0, holding)..=holding(high))
    }
}

/// The least and the greatest choice, and two sets that hold them all; unless there is but one.
fn corners_and_halves(choices: &Choices) -> Option<([Choices; 2], [Choices; 2])> {
    let ends = |name: &Interval| name.low.clone().zip(name.high.clone());
    let names: Vec<(Int, Int)> = choices[1..].iter().map(ends).collect::<Option<_>>()?;
    let (widest, (low, high)) = names
        .iter()
        .enumerate()
        .filter(|(_, (low, high))| low < high)
        .max_by_key(|(_, (low, high))| high - low)?;
    let corner = |is_high: bool| {
        let point = |(low, high): &(Int, Int)| {
            let end = if is_high { high } else { low };
            Interval::new(end.clone(), end.clone())
        };
        [choices[0].clone()]
            .into_iter()
            .chain(names.iter().map(point))
            .collect()
    };
    let middle = (low + high).shift_right(1);
    let half = |name: Interval| {
        let mut half = choices.clone();
        half[1 + widest] = name;
        half
    };
    let halves = [
        Interval::new(low.clone(), middle.clone()),
        Interval::new(&middle + &Int::ONE, high.clone()),
    ];
    Some(([false, true].map(corner), halves.map(half)))
}
