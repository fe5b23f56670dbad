//! The function that reads a pile's Grundy value off an automaton, and the xor of its results.

use super::builder::{Builder, Need, unwritten};
use super::search::is_odd;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::automaton::StateId;
use crate::kernel::expr::{Builtin, Expr, List, Op};
use crate::program::plan::value_machine::ValueMachine;
use crate::program::tree::{Holds, Instruction, Returns};

const NAME: &str = "grundy_value";

pub(super) struct ValueCode {
    /// The piles that the function takes, and its values for them.
    piles: Interval,
    values: Interval,
}

impl ValueCode {
    /// Adds the function, for piles up to `most`.
    pub fn new(
        builder: &mut Builder,
        machine: &ValueMachine<'_>,
        most: Option<Int>,
    ) -> Result<Self> {
        let (pairs, finishers) = (machine.pairs, machine.finishers()?);
        let (states, overhang) = (pairs.states(), machine.overhang(&finishers));
        let up_to = |high: Option<Int>| Interval {
            low: Some(Int::ZERO),
            high,
        };
        let piles = up_to(most);
        let digits = piles.bits().map(|bits| bits + overhang);
        let places = up_to(digits.map(Int::from));
        let values = match machine.is_power {
            true => places.clone(),
            false => up_to(digits.map(|digits| &Int::ONE.shift_left(digits) - &Int::ONE)),
        };

        let steps =
            (0..4 * states).map(|at| Int::from(pairs.step((at / 4) as StateId, at % 4) as usize));
        let about = "For each state, where one more binary digit leads: the pile's, plus twice the value's.";
        let next = builder.constant("next", about, steps.collect());
        let about = "For each set of states that can finish some last digits of a pile, the set for a 0 and for a 1 before them.";
        let above = builder.constant(
            "above",
            about,
            finishers.above.iter().map(|&set| set.into()).collect(),
        );
        let members = finishers.sets.iter().flatten().map(|&is_in| is_in.into());
        let finishes = builder.constant(
            "finishes",
            "For each such set, whether it holds each state.",
            members.collect(),
        );

        let pile = Expr::Var(builder.variable("pile", piles.clone()));
        let digit_at = |place: &Expr| pile.clone().op(Op::Shr, place.clone()).with(Op::BitAnd, 1);
        let times = |factor: usize, expr: Expr| Expr::int(factor).op(Op::Mul, expr);
        let about = match machine.is_power {
            true => {
                "The automaton accepts a pile beside 2 to its value. Each digit of that is the one that lets the walk finish."
            }
            false => {
                "The automaton accepts a pile beside its value. Each digit of the value is the one that lets the walk finish."
            }
        };
        builder.function(NAME, about, Returns::Number, |builder| {
            let length = Expr::sum(
                &Builtin::BitLength
                    .of([pile.clone()])
                    .with(Op::Add, overhang)
                    .linear(),
            );
            let length = Expr::Var(builder.declare("length", places.clone(), length));
            let sets = builder.zeros(
                "sets",
                Holds::SmallNumbers,
                Interval::new(0, finishers.sets.len()),
                1,
            );
            let rising = List::Range([Expr::int(0), length.clone(), Expr::int(1)]);
            builder.for_each("place", places.clone(), rising, |builder, place| {
                let index = times(2, builder.item(sets, place.clone())) + digit_at(&place);
                builder.push(Instruction::Push(sets, builder.item(above, index)));
                Ok(())
            })?;
            let state = builder.declare("state", Interval::new(0, states - 1), Expr::int(0));
            let value = builder.declare("value", values.clone(), Expr::int(0));
            let falling = List::Range([length.with(Op::Sub, 1), Expr::int(-1), Expr::int(-1)]);
            builder.for_each("place", places.clone(), falling, |builder, place| {
                let letter = builder.held("letter", times(4, Expr::Var(state)) + digit_at(&place));
                let on_zero = times(states, builder.item(sets, place.clone()))
                    + builder.item(next, letter.clone());
                let digit = builder.held("digit", Expr::int(1) - builder.item(finishes, on_zero));
                builder.push(Instruction::Set(
                    state,
                    builder.item(next, letter + times(2, digit.clone())),
                ));
                match machine.is_power {
                    true => builder.push_if(digit.with(Op::Eq, 1), Instruction::Set(value, place)),
                    false => {
                        builder.push(Instruction::Set(value, times(2, Expr::Var(value)) + digit))
                    }
                }
                Ok(())
            })?;
            builder.push(Instruction::Return(Expr::Var(value).into()));
            Ok(())
        })?;
        Ok(Self { piles, values })
    }

    /// Whether the values of `piles` have an xor other than 0.
    pub fn wins(&self, builder: &mut Builder, piles: &List) -> Result<Expr> {
        let bits = self.values.bits();
        let xors = Interval {
            low: Some(Int::ZERO),
            high: bits.map(|bits| &Int::ONE.shift_left(bits) - &Int::ONE),
        };
        let xor = builder.declare("nimsum", xors, Expr::int(0));
        builder.each(piles, "x", Need::Members, &mut |builder, pile, times| {
            let own = builder.bounds().of(&pile);
            if own.union(self.piles.clone()).high != self.piles.high {
                return Err(unwritten("an automaton, for piles far past their limits"));
            }
            builder.when(is_odd(times), |builder| {
                let value = builder.helped(
                    "value",
                    self.values.clone(),
                    NAME,
                    vec![pile.into()],
                    Returns::Number,
                );
                builder.push(Instruction::Set(xor, Expr::Var(xor).op(Op::BitXor, value)));
                Ok(())
            })
        })?;
        Ok(Expr::Var(xor).with(Op::Ne, 0))
    }
}
