//! The values of piles from 0 upwards, by the machine. Piles with fields are numbered as the cells of a box, whose first side has no end.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::Op;
use crate::kernel::game::{Point, Sum};
use crate::kernel::grundy::Nimber;
use crate::machine::{Bank, Builder, Ending, Manner, Memory, Number, Routine, Scene, Test};
use crate::table::{cell_of, volume};

/// The most piles.
pub(super) const MAX_SWEPT: usize = 1 << 26;
/// That of a pile which is illegal, or not worked out yet.
pub(super) const NO_VALUE: u32 = u32::MAX;
const BOUNDS: [i64; 2] = [0, 4 * MAX_SWEPT as i64];

#[derive(Default)]
pub(super) struct SweptValues {
    /// The sides of the box for the fields after the first.
    sides: Vec<usize>,
    code: Option<Code>,
    /// These two are lent to the routine while it runs.
    values: Vec<u32>,
    marks: Vec<u32>,
    /// The piles below this have their values.
    count: usize,
    /// The next pile is a fault, or has a part that is no smaller.
    pub is_stuck: bool,
}

/// A run goes from `pile` up to `end`. It pauses after a value of `room` or more, since the marks must hold every xor.
struct Code {
    routine: Routine,
    pile: Number,
    end: Number,
    room: Number,
    /// The pile up to which it is at its best.
    reach: usize,
}

fn fields_of(builder: &mut Builder, mut number: Number, sides: &[Number]) -> Vec<Number> {
    let mut fields: Vec<Number> = Vec::new();
    for &side in sides.iter().rev() {
        fields.insert(0, builder.apply(number, Op::Mod, side));
        number = builder.apply(number, Op::Div, side);
    }
    fields.insert(0, number);
    fields
}

/// It is a fault unless the box has the pile.
fn number_of(builder: &mut Builder, fields: &[Number], sides: &[Number]) -> Number {
    fields[1..]
        .iter()
        .zip(sides)
        .fold(fields[0], |number, (&field, &side)| {
            builder.jump_if(field, Test::AtLeast, side, builder.fault);
            let row = builder.apply(number, Op::Mul, side);
            builder.apply(row, Op::Add, field.within(BOUNDS))
        })
}

impl Code {
    fn new(sum: &Sum, sides: &[usize], reach: usize, budget: &Budget) -> Self {
        let mut builder = Builder::new();
        let (pile, end, room) = (
            builder.kept(BOUNDS),
            builder.input(0, BOUNDS),
            builder.input(0, BOUNDS),
        );
        let first = reach / sides.iter().product::<usize>();
        let corner: Vec<Int> = [first]
            .into_iter()
            .chain(sides.iter().map(|side| side - 1))
            .map(Int::from)
            .collect();
        let sides: Vec<Number> = sides
            .iter()
            .map(|&side| builder.constant(side as i64))
            .collect();
        builder.repeat(|builder, done| {
            builder.jump_if(pile, Test::AtLeast, end, done);
            let fields = fields_of(builder, pile, &sides);
            let (mark, next) = (builder.mark(), builder.with(pile, Op::Add, 1));
            let value = builder.starting_at(NO_VALUE.into(), [0, NO_VALUE.into()]);
            let is_small = builder.starting_at(1, [0, 1]);
            builder.block(|builder, known| {
                Scene::of(&fields).branch(builder, &sum.heap().legal, false, known);
                let manner = Manner::InTable(&corner, budget);
                sum.write_options(
                    builder,
                    &Scene::default(),
                    &fields,
                    manner,
                    &mut |builder, parts| {
                        let [xor, all] =
                            [0; 2].map(|none| builder.starting_at(none, [0, NO_VALUE.into()]));
                        parts.each(builder, &mut |builder, part| {
                            let number = number_of(builder, part, &sides);
                            let own = builder.load(Bank::Values, number);
                            builder.update(xor, Op::BitXor, own);
                            builder.update(all, Op::BitOr, own);
                        });
                        // A part without a value puts the mark outside its bank, which is a fault.
                        let (are_odd, missing) = (
                            parts.are_odd(builder),
                            builder.with(all, Op::BitAnd, 1 << 31),
                        );
                        let xor = builder.apply(xor, Op::Mul, are_odd);
                        let xor = builder.apply(xor, Op::BitOr, missing);
                        builder.store(Bank::Marks, xor, next);
                    },
                );
                let mex = builder.least_unmarked(next);
                builder.set(value, mex);
                let fits = builder.is(value, Test::Less, room);
                builder.set(is_small, fits);
            });
            builder.store(Bank::Values, pile, value);
            builder.set(pile, next);
            builder.release(mark);
            builder.jump_on(is_small, Test::Equal, done);
        });
        Self {
            routine: builder.finish(),
            pile,
            end,
            room,
            reach,
        }
    }
}

impl SweptValues {
    /// The number of `pile`, unless that is too large. If the box lacks it, a wider one is begun, which
    /// goes straight to a field's limit where that is near.
    pub fn make_room(&mut self, pile: &Point, limits: &[Option<usize>]) -> Option<usize> {
        const NEAR: usize = 64;
        if let [only] = pile.values() {
            return only.index().filter(|&pile| pile < MAX_SWEPT);
        }
        let fields: Vec<usize> = pile
            .values()
            .iter()
            .map(Int::index)
            .collect::<Option<_>>()?;
        let side = |(at, &field): (usize, &usize)| match (
            self.sides.get(at),
            limits.get(at + 1).copied().flatten(),
        ) {
            (Some(&side), _) if field < side => Some(side),
            (_, Some(limit)) if (field..=field.saturating_mul(2).max(NEAR)).contains(&limit) => {
                limit.checked_add(1)
            }
            (Some(_), _) => field.checked_add(1 + field / 4),
            (None, _) => field.checked_add(1),
        };
        let sides: Vec<usize> = fields[1..]
            .iter()
            .enumerate()
            .map(side)
            .collect::<Option<_>>()?;
        let all_sides = [&[fields[0].checked_add(1)?], &sides[..]].concat();
        volume(&all_sides).filter(|&cells| cells <= MAX_SWEPT)?;
        if sides != self.sides {
            *self = Self {
                sides,
                ..Self::default()
            };
        }
        cell_of(&all_sides, fields.into_iter().map(Some))
    }

    pub fn values(&self) -> &[u32] {
        &self.values[..self.count]
    }

    /// Goes on from these values of the least piles, if they reach further.
    pub fn adopt(&mut self, values: &[Nimber]) {
        if values.len() > self.count {
            self.values = values.iter().map(|&value| value.into()).collect();
            self.marks
                .resize(self.marks.len().max(2 << Nimber::BITS), 0);
            self.count = values.len();
        }
    }

    /// Works out the piles below `count`, or gets stuck. What was done before an error stays.
    pub fn extend(&mut self, sum: &Sum, count: usize, budget: &Budget) -> Result<()> {
        while self.count < count && !self.is_stuck {
            let end = count.min(self.count + 16 + self.count / 16);
            let code = match &mut self.code {
                Some(code) if code.reach >= end => code,
                old => {
                    let code = old.insert(Code::new(sum, &self.sides, 8 * end, budget));
                    code.routine.warm(self.count as u64);
                    code
                }
            };
            let latest = self.count.checked_sub(1).map(|pile| self.values[pile]);
            let latest = latest.filter(|&value| value != NO_VALUE).unwrap_or(0) as usize;
            let room = (latest + 1).next_power_of_two().max(self.marks.len() / 2);
            self.marks.resize(2 * room, 0);
            self.values.resize(end.max(self.values.len()), NO_VALUE);
            for (input, value) in [(code.pile, self.count), (code.end, end), (code.room, room)] {
                code.routine.set(input, value as i64);
            }
            let mut swap = |memory: &mut Memory| {
                std::mem::swap(&mut memory.values, &mut self.values);
                std::mem::swap(&mut memory.marks, &mut self.marks);
            };
            swap(&mut code.routine.memory);
            let ending = code.routine.run(budget);
            swap(&mut code.routine.memory);
            self.count = code.routine.get(code.pile) as usize;
            self.is_stuck = ending? == Ending::Fault;
            budget.report(self.count, count);
        }
        Ok(())
    }
}
