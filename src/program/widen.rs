//! How far past the limits a program can go at no cost, since a judge's tests do not always keep them.

use super::build::build;
use super::helpers::sieve_length;
use super::languages::Language;
use super::plan::Export;
use super::plan::reliance::{Admitted, Ranges};
use super::tree::{Program, Types};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::game::Field;

/// How many round numbers an end tries to pass at once. Together they reach the largest.
const STRIDES: [usize; 8] = [128, 64, 32, 16, 8, 4, 2, 1];

/// A search cannot know how far its piles go, so it leaves them all the room that is free.
const HEADROOMS: [usize; 5] = [40, 24, 16, 8, 4];

/// What wider ranges must leave as it is.
#[derive(PartialEq)]
struct Footprint {
    /// Where long numbers cost more: how many there are, and whether they all fit 128 bits.
    wide: Option<(usize, bool)>,
    sieve: Option<i64>,
}

#[derive(Clone, Copy)]
enum RangeEnd {
    Low(Field),
    High(Field),
}

struct Widening<'a> {
    ranges: Ranges,
    is_free: &'a dyn Fn(&Ranges) -> bool,
    /// Where an end may go, in rising order.
    round_numbers: Vec<Int>,
}

/// The program for the widest ranges that leave it as short and as quick as the limits do.
pub(super) fn most_lenient(export: &Export, language: Language) -> Result<(Program, Admitted)> {
    let input = &export.input;
    let relied_on = export.relied_on();
    let admit = |ranges: &Ranges| Admitted::new(input, ranges, &relied_on);
    let footprint = |program: &Program| Footprint {
        wide: language.has_fixed_width().then(|| {
            let fit = program.widest().is_some_and(|bits| bits <= 126);
            (Types::new(program).count_wide(), fit)
        }),
        sieve: sieve_length(program),
    };
    let ranges = Ranges::stated(input);
    let stated = admit(&ranges);
    let stated_footprint = footprint(&build(export, &stated)?);
    if !export.is_plain() {
        let with = |headroom: usize| Admitted {
            headroom,
            ..admit(&ranges)
        };
        let is_free = |admitted: &Admitted| {
            build(export, admitted).is_ok_and(|program| footprint(&program) == stated_footprint)
        };
        let admitted = HEADROOMS
            .into_iter()
            .map(with)
            .find(is_free)
            .unwrap_or(stated);
        return Ok((build(export, &admitted)?, admitted));
    }
    let is_free = |ranges: &Ranges| {
        let admitted = admit(ranges);
        admitted.checks.len() <= stated.checks.len()
            && export.stays_quick(&admitted)
            && build(export, &admitted).is_ok_and(|program| footprint(&program) == stated_footprint)
    };
    let mut widening = Widening {
        ranges,
        is_free: &is_free,
        round_numbers: round_numbers(),
    };

    for (pile, _) in &input.problem.start {
        widening.attempt(|ranges| ranges.variables[*pile].high = None);
        widening.attempt(|ranges| ranges.variables[*pile].low = Some(Int::ZERO));
    }
    let read = || {
        input
            .layout
            .fields()
            .filter(|&field| input.layout.is_read(field))
    };
    for field in read() {
        widening.attempt(|ranges| {
            let low = &mut ranges.of(field).low;
            *low = low.clone().min(Some(Int::ZERO));
        });
        if !language.has_fixed_width() {
            widening.attempt(|ranges| ranges.of(field).high = None);
            widening.attempt(|ranges| drop(ranges.of(field).low.take_if(|low| low.is_negative())));
        }
    }
    // The header names the bound that stands in for a missing limit.
    let may_widen =
        |&field: &Field| !input.unlimited.contains(&field) || input.layout.is_count(field);
    widening.spread(read().filter(may_widen));
    let admitted = admit(&widening.ranges);
    Ok((build(export, &admitted)?, admitted))
}

/// Round numbers, and the largest in 64 bits. The one just above a power of ten is for a program that has little room to spare.
fn round_numbers() -> Vec<Int> {
    let round =
        |exponent| [10, 11, 20, 50].map(|first| &Int::from(first) * &Int::from(10).pow(exponent));
    let mut numbers: Vec<Int> = (0..=36).flat_map(round).chain([i64::MAX.into()]).collect();
    numbers.sort();
    numbers
}

impl Widening<'_> {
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
    fn spread(&mut self, fields: impl Iterator<Item = Field>) {
        let ends = fields.flat_map(|field| [RangeEnd::Low(field), RangeEnd::High(field)]);
        let ends: Vec<RangeEnd> = ends.filter(|&end| self.raise(&[end], 1)).collect();
        for group in std::iter::once(&ends[..]).chain(ends.chunks(1)) {
            for stride in STRIDES {
                self.raise(group, stride);
            }
        }
    }

    /// Moves upper ends up, and negative lower ends down, by so many round numbers.
    fn raise(&mut self, ends: &[RangeEnd], stride: usize) -> bool {
        let above = |end: &Int| {
            let numbers = self.round_numbers.iter().filter(|number| *number > end);
            numbers.take(stride).last().unwrap_or(end).clone()
        };
        let mut wider = self.ranges.clone();
        for &end in ends {
            match end {
                RangeEnd::High(field) if let Some(high) = &mut wider.of(field).high => {
                    *high = above(high)
                }
                RangeEnd::Low(field)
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
