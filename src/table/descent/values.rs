//! Grundy values. A cell is a pile's fields, and its result is one more than its value.

use super::Descent;
use super::code::Code;
use crate::kernel::expr::Op;
use crate::kernel::game::Sum;
use crate::machine::{Bank, Builder, Manner, Scene, Test};

/// A value from here on is a fault.
const MAX_VALUE: usize = 1 << 16;

impl Descent {
    pub fn of_values(sum: &Sum) -> Self {
        Self::of_values_in(sum, Builder::new(), &Scene::default())
    }

    pub(super) fn of_values_in(sum: &Sum, mut builder: Builder, parameters: &Scene) -> Self {
        let are_signed = vec![false; sum.heap().piles.len()];
        let stamp = builder.kept([0, u32::MAX.into()]);
        let mut code = Code::new(builder, &are_signed, Bank::Values, |builder, visit| {
            let last = builder.literal(u32::MAX.into());
            builder.jump_if(stamp, Test::AtLeast, last, builder.fault);
            builder.advance(stamp, 1);
            sum.write_options(
                builder,
                parameters,
                visit.cell,
                Manner::Upwards,
                &mut |builder, parts| {
                    let xor = builder.starting_at(0, [0, u32::MAX.into()]);
                    parts.each(builder, &mut |builder, part| {
                        let result = visit.result(builder, part, visit.descend);
                        let value = builder.with(result, Op::Sub, 1);
                        builder.update(xor, Op::BitXor, value);
                    });
                    let are_odd = parts.are_odd(builder);
                    let xor = builder.apply(xor, Op::Mul, are_odd);
                    builder.store(Bank::Marks, xor, stamp);
                },
            );
            let value = builder.least_unmarked(stamp);
            builder.with(value, Op::Add, 1)
        });
        code.routine.memory.marks = vec![0; MAX_VALUE];
        Self::new(code)
    }
}
