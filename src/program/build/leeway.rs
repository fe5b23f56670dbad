//! How far past the limits a program can go at no cost, since a judge's tests do not always keep them.

use super::build;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::game::{Field, Repetition};
use crate::program::Language;
use crate::program::languages::text::Factoring;
use crate::program::plan::Export;
use crate::program::plan::reliance::{Admitted, Ranges};
use crate::program::tree::Program;

/// How many rungs an end tries to climb at once. Together they reach the top of the ladder.
const STRIDES: [usize; 8] = [128, 64, 32, 16, 8, 4, 2, 1];

/// What a program must not pay for wider ranges.
#[derive(PartialEq)]
struct Price {
    /// The size of its numbers and of those that it reads, in words of 64 bits, where that is fixed.
    words: Option<[Option<usize>; 2]>,
    sieve: Option<i64>,
}

#[derive(Clone, Copy)]
enum End {
    Low(Field),
    High(Field),
}

struct Search<'a> {
    ranges: Ranges,
    is_free: &'a dyn Fn(&Ranges) -> bool,
    /// Round numbers, and the largest in 64 bits.
    ladder: Vec<Int>,
}

/// The program for the widest ranges that leave it as short and as quick as the limits do.
pub(in crate::program) fn most_lenient(
    export: &Export,
    language: Language,
) -> Result<(Program, Admitted)> {
    let input = &export.input;
    let relied_on = export.relied_on();
    let admit = |ranges: &Ranges| Admitted::new(input, ranges, &relied_on);
    let price = |program: &Program| Price {
        words: (language != Language::Python).then(|| {
            [program.widest(), Some(program.widest_input())]
                .map(|bits| bits.filter(|&bits| bits <= 126).map(|bits| bits / 64))
        }),
        sieve: Factoring::of(program).sieve,
    };
    let ranges = Ranges::stated(input);
    let stated = admit(&ranges);
    let stated_price = price(&build(export, &stated)?);
    let is_free = |ranges: &Ranges| {
        let admitted = admit(ranges);
        admitted.checks.len() <= stated.checks.len()
            && export.stays_quick(&admitted)
            && build(export, &admitted).is_ok_and(|program| price(&program) == stated_price)
    };
    let mut search = Search {
        ranges,
        is_free: &is_free,
        ladder: ladder(),
    };

    for (pile, _) in &input.problem.start {
        search.attempt(|ranges| ranges.variables[*pile].high = None);
        search.attempt(|ranges| ranges.variables[*pile].low = Some(Int::ZERO));
    }
    for field in input.layout.fields() {
        search.attempt(|ranges| {
            let low = &mut ranges.of(field).low;
            *low = low.clone().min(Some(Int::ZERO));
        });
        if language == Language::Python {
            search.attempt(|ranges| ranges.of(field).high = None);
            search.attempt(|ranges| drop(ranges.of(field).low.take_if(|low| low.is_negative())));
        }
    }
    // The header names the bound that stands in for a missing limit.
    let may_climb = |field: &Field| {
        !input.unlimited.contains(field)
            || matches!(*field, Field::Number(count) if input.layout.repetition == Repetition::Times(count))
    };
    search.climb(input.layout.fields().filter(may_climb));
    let admitted = admit(&search.ranges);
    Ok((build(export, &admitted)?, admitted))
}

/// The rung just above a power of ten is for a program that has little room to spare.
fn ladder() -> Vec<Int> {
    let round =
        |exponent| [10, 11, 20, 50].map(|first| &Int::from(first) * &Int::from(10).pow(exponent));
    let mut rungs: Vec<Int> = (0..=36).flat_map(round).chain([i64::MAX.into()]).collect();
    rungs.sort();
    rungs
}

impl Search<'_> {
    /// Makes `change`, if it is one and is free.
    fn attempt(&mut self, change: impl FnOnce(&mut Ranges)) -> bool {
        let mut wider = self.ranges.clone();
        change(&mut wider);
        let is_made = wider != self.ranges && (self.is_free)(&wider);
        if is_made {
            self.ranges = wider;
        }
        is_made
    }

    /// The ends that can move at all do so together first, so that none takes all the room.
    fn climb(&mut self, fields: impl Iterator<Item = Field>) {
        let ends = fields.flat_map(|field| [End::Low(field), End::High(field)]);
        let ends: Vec<End> = ends.filter(|&end| self.raise(&[end], 1)).collect();
        for group in std::iter::once(&ends[..]).chain(ends.chunks(1)) {
            for stride in STRIDES {
                self.raise(group, stride);
            }
        }
    }

    /// Moves upper ends up, and negative lower ends down, by so many rungs.
    fn raise(&mut self, ends: &[End], stride: usize) -> bool {
        let above = |end: &Int| {
            let rungs = self.ladder.iter().filter(|rung| *rung > end);
            rungs.take(stride).last().unwrap_or(end).clone()
        };
        let mut wider = self.ranges.clone();
        for &end in ends {
            match end {
                End::High(field) if let Some(high) = &mut wider.of(field).high => {
                    *high = above(high)
                }
                End::Low(field)
                    if let Some(low) = &mut wider.of(field).low
                        && low.is_negative() =>
                {
                    *low = -&above(&-&*low);
                }
                _ => {}
            }
        }
        self.attempt(|ranges| *ranges = wider)
    }
}
