//! Random cases in rounds of growing size, and round the constants of a game or a claim.

use fastrand::Rng;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::random::below;
use crate::kernel::game::{Game, State};
use crate::play::cases::{Magnitude, Sampler, around};

/// How many binary digits the numbers of each round have beyond their least values.
const BITS: [u32; 20] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 21, 25, 30, 40, 50, 60,
];
/// How many members a list has beyond its fewest, at most. Long lists and large numbers have rounds apart, since
/// a search cannot afford both.
const LENGTHS: [i64; 7] = [2, 4, 7, 12, 24, 64, 1000];
/// The same where no exact answer is needed.
const FAR_BITS: [u32; 10] = [2, 4, 6, 8, 10, 13, 17, 23, 31, 60];
const FAR_LENGTHS: [i64; 5] = [2, 7, 30, 500, 100_000];
/// The most constants that cases are drawn round.
const MAX_CONSTANTS: usize = 8;

/// How large the cases get.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    /// With lists of a few tens of members, and of a thousand.
    Short,
    Long,
    /// Up to the limits, in fewer rounds.
    Far,
}

#[derive(Clone)]
enum Round {
    Within {
        bits: u32,
        length: i64,
    },
    /// Some numbers and lengths are near this, or near a small multiple, and the rest have so many bits.
    Near {
        constant: Int,
        bits: u32,
    },
}

pub(super) struct Draws<'a> {
    game: &'a Game,
    sampler: Sampler<'a>,
    /// Each series goes on until a round of it is too much work.
    series: Vec<std::vec::IntoIter<Round>>,
    turn: usize,
    round: Option<Round>,
}

impl<'a> Draws<'a> {
    pub fn new(game: &'a Game, constants: &[Int], reach: Reach, seed: u64) -> Self {
        let (bits, lengths): (&[u32], &[i64]) = match reach {
            Reach::Short => (&BITS, &LENGTHS[..5]),
            Reach::Long => (&BITS, &LENGTHS[..7]),
            Reach::Far => (&FAR_BITS, &FAR_LENGTHS),
        };
        let problem = &*game.problem;
        let widths = |is_a_length: bool| {
            let numbers = problem
                .bounds
                .iter()
                .enumerate()
                .filter(move |(variable, _)| {
                    game.is_a_length(*variable) == is_a_length
                        && problem.counts().all(|own| own != *variable)
                });
            let members = problem.lists.iter().filter(move |_| !is_a_length);
            let all = numbers
                .map(|own| own.1)
                .chain(members.map(|list| &list.bounds));
            let width = |own: &Interval| Some(own.high.as_ref()? - own.low.as_ref()?)?.small();
            all.map(|own| width(own).unwrap_or(i64::MAX))
                .max()
                .unwrap_or(0)
        };
        /// The steps up to the first that reaches `most`.
        fn up_to<T: Copy + PartialOrd>(steps: &[T], most: T) -> &[T] {
            &steps[..steps
                .len()
                .min(steps.partition_point(|&own| own < most) + 1)]
        }
        let all_bits = up_to(bits, 64 - widths(false).leading_zeros());
        let growing = up_to(lengths, widths(true)).iter().map(|&length| {
            Vec::from_iter(all_bits.iter().map(|&bits| Round::Within { bits, length }))
        });
        let constants = constants
            .iter()
            .rev()
            .filter(|own| own.bits() > 2)
            .take(MAX_CONSTANTS);
        let near = constants.map(|constant| {
            let round = |bits: u32| Round::Near {
                constant: constant.clone(),
                bits,
            };
            [1, 2, 4, constant.bits() as u32 + 1].map(round).to_vec()
        });
        Self {
            game,
            sampler: Sampler::new(game, problem, Vec::new(), seed),
            series: growing.chain(near).map(Vec::into_iter).collect(),
            turn: 0,
            round: None,
        }
    }

    /// How many rounds are to share the steps that are left. Most series end early.
    fn sharers(&self) -> u64 {
        3 + self
            .series
            .iter()
            .map(|own| own.len().min(5) as u64)
            .sum::<u64>()
    }

    /// Begins the next round of the next series, unless all are over.
    fn next_round(&mut self) -> bool {
        let count = self.series.len();
        self.round = (0..count).find_map(|_| {
            self.turn += 1;
            self.series[(self.turn - 1) % count].next()
        });
        self.round.is_some()
    }

    /// Ends the series of the latest round.
    fn give_up(&mut self) {
        let latest = (self.turn - 1) % self.series.len();
        self.series[latest] = Vec::new().into_iter();
    }

    /// A case of this round, unless the draw makes none.
    fn case(&mut self, budget: &Budget) -> Option<State> {
        let (bits, length, constant) = match self.round.as_ref()? {
            Round::Within { bits, length } => (*bits, *length, None),
            Round::Near { constant, bits } => (*bits, LENGTHS[0], Some(constant)),
        };
        let rng = &mut self.sampler.rng;
        let mut range = |bounds: &Interval, is_a_length: bool| {
            if let Some(constant) =
                constant.filter(|own| (!is_a_length || own.bits() < 12) && rng.bool())
            {
                let multiple = constant * &Int::from([1, 1, 1, 2, 3][below(rng, 5)]);
                let point = &multiple + &Int::from([0, 0, 0, 1, -1, 2, -2][below(rng, 7)]);
                let near = Interval::new(point.clone(), point).intersection(bounds.clone());
                if !near.is_empty() {
                    return near;
                }
            }
            let reach = if is_a_length {
                length.into()
            } else {
                Int::ONE.shift_left(bits as usize)
            };
            around(bounds, 0, reach)
        };
        let problem = &self.game.problem;
        for (variable, bounds) in problem.bounds.iter().enumerate() {
            self.sampler.numbers[variable] = range(bounds, self.game.is_a_length(variable));
        }
        for (list, members) in problem.lists.iter().zip(&mut self.sampler.members) {
            *members = range(&list.bounds, false);
        }
        let size = [Magnitude::Large, Magnitude::Large, Magnitude::Any][below(rng, 3)];
        budget.spend(200).ok()?;
        self.sampler.case(size, budget).ok()?
    }

    /// Shows `visit` up to `count` cases of each round, with the steps that it may take, until it returns something.
    /// An undecided error is a case that is out of reach.
    pub fn each<T>(
        &mut self,
        count: usize,
        budget: &Budget,
        mut visit: impl FnMut(State, &mut Rng, &Budget) -> Result<Option<T>>,
    ) -> Option<T> {
        while budget.check().is_ok() && self.next_round() {
            let steps = budget.left() / self.sharers();
            let (round, mut reached) = (budget.at_most(steps), 0);
            for _ in 0..count {
                let Some(case) = self.case(&round) else {
                    continue;
                };
                match visit(case, &mut self.sampler.rng, &round.at_most(steps / 2)) {
                    Ok(None) => reached += 1,
                    Ok(found) => return found,
                    Err(_) => {}
                }
            }
            if round.check().is_err() && reached <= count / 100 {
                self.give_up();
            }
        }
        None
    }
}
