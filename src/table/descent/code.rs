//! The loop of a descent: work a cell out, or else go down to a target that has no result, and come back.

use std::ops::Range;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::expr::Op;
use crate::machine::{ANY, Bank, Builder, Ending, Label, Number, Routine, Test};

/// No box reaches this far from 0, and none has more cells.
pub(super) const MAX_COORDINATE: i64 = 1 << 30;
const LENGTHS: [i64; 2] = [0, MAX_COORDINATE];

/// A run ends once the cell that it starts from has its result. It pauses at a cell outside the box.
pub(super) struct Code {
    pub routine: Routine,
    pub cell: Vec<Number>,
    pub bank: Bank,
    /// For each coordinate: its least value, and how many it has.
    spans: Vec<[Number; 2]>,
    /// A line of play with more words than this has a cycle.
    longest: Number,
}

/// What the code for one cell works with.
pub(super) struct Visit<'a> {
    pub cell: &'a [Number],
    bank: Bank,
    spans: &'a [[Number; 2]],
    /// A target that has no result.
    missing: &'a [Number],
    /// Goes down to that.
    pub descend: Label,
}

/// The place of `cell` in the bank. If the box lacks it, this jumps to `outside`. Coordinates that it shares with `known` are within.
fn place(
    builder: &mut Builder,
    spans: &[[Number; 2]],
    cell: &[Number],
    known: &[Number],
    outside: Label,
) -> Number {
    let mut place: Option<Number> = None;
    for (at, (&own, &[least, length])) in cell.iter().zip(spans).enumerate() {
        let offset = builder.apply(own, Op::Sub, least);
        if !known.get(at).is_some_and(|known| known.is(own)) {
            builder.jump_if(offset, Test::NotBelow, length, outside);
        }
        let offset = offset.within(LENGTHS);
        place = Some(place.map_or(offset, |place| {
            let row = builder.apply(place, Op::Mul, length);
            builder.apply(row, Op::Add, offset).within(LENGTHS)
        }));
    }
    place.unwrap_or_else(|| builder.give_up())
}

impl Visit<'_> {
    /// The result of `target`. If it has none, this notes it as the one to go down to, and jumps to `missing`.
    pub fn result(&self, builder: &mut Builder, target: &[Number], missing: Label) -> Number {
        let (none, found) = (builder.label(), builder.label());
        let place = place(builder, self.spans, target, self.cell, none);
        let result = builder.load(self.bank, place);
        builder.jump_on(result, Test::Unequal, found);
        builder.place(none);
        for (&noted, &own) in self.missing.iter().zip(target) {
            builder.set(noted, own);
        }
        builder.jump(missing);
        builder.place(found);
        result
    }
}

impl Code {
    /// `write` gives the result of a cell. A coordinate is signed if it may be negative.
    pub fn new(
        mut builder: Builder,
        are_signed: &[bool],
        bank: Bank,
        write: impl FnOnce(&mut Builder, &Visit<'_>) -> Number,
    ) -> Self {
        let cell: Vec<Number> = are_signed.iter().map(|_| builder.kept(ANY)).collect();
        let range = |is_signed: bool| [if is_signed { -MAX_COORDINATE } else { 0 }, MAX_COORDINATE];
        let span = |&is_signed: &bool| {
            let least = if is_signed {
                builder.input(0, range(true))
            } else {
                builder.literal(0)
            };
            [least, builder.input(0, LENGTHS)]
        };
        let spans: Vec<[Number; 2]> = are_signed.iter().map(span).collect();
        let longest = builder.input(0, ANY);
        let missing: Vec<Number> = cell.iter().map(|_| builder.starting_at(0, ANY)).collect();
        let (mark, outside) = (builder.mark(), builder.label());
        builder.repeat(|builder, done| {
            builder.release(mark);
            let own_place = place(builder, &spans, &cell, &[], outside);
            let within = cell
                .iter()
                .zip(are_signed)
                .map(|(own, &is_signed)| own.within(range(is_signed)));
            let visit = Visit {
                cell: &within.collect::<Vec<Number>>(),
                bank,
                spans: &spans,
                missing: &missing,
                descend: builder.label(),
            };
            builder.block(|builder, next| {
                let result = write(builder, &visit);
                builder.store(bank, own_place, result);
                builder.jump_on(builder.height(), Test::Equal, done);
                cell.iter().rev().for_each(|&own| builder.pop_into(own));
                builder.jump(next);
                builder.place(outside);
                builder.stop(Ending::Paused);
                builder.place(visit.descend);
                builder.jump_if(longest, Test::Less, builder.height(), builder.fault);
                for (&own, &missing) in cell.iter().zip(&missing) {
                    builder.push(own);
                    builder.set(own, missing);
                }
            });
        });
        Self {
            routine: builder.finish(),
            cell,
            bank,
            spans,
            longest,
        }
    }

    pub fn run(&mut self, root: &[i64], spans: &[Range<i64>], budget: &Budget) -> Result<Ending> {
        let mut words = root.len() as i64;
        for (at, span) in spans.iter().enumerate() {
            let [least, length] = self.spans[at];
            for (input, value) in [
                (self.cell[at], root[at]),
                (least, span.start),
                (length, span.end - span.start),
            ] {
                self.routine.set(input, value);
            }
            words *= span.end - span.start;
        }
        self.routine.set(self.longest, words);
        self.routine.run(budget)
    }
}
