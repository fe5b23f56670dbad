//! The body of `first_wins` for an automaton: a walk through its table.

use super::builder::Builder;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::automaton::{Digits, Machine, StateId};
use crate::kernel::expr::{Expr, List, Op};
use crate::program::tree::{Instruction, Rvalue};

/// The machine's table, and the variable that holds its state.
struct AutomatonCode<'a> {
    machine: &'a Machine,
    next: usize,
    state: usize,
}

pub(super) fn write(builder: &mut Builder, machine: &Machine) -> Result<()> {
    if !builder.program.bounds[..machine.numbers()]
        .iter()
        .all(|bounds| bounds.never_below(0))
    {
        return Err(Error::undecided(
            "the rule is an automaton, which reads no negative number",
        ));
    }
    let states = || 0..machine.states() as StateId;
    let row = |state| (0..machine.letters()).map(move |letter| machine.step(state, letter));
    let steps = states().flat_map(row).map(|next| Int::from(next as usize));
    let about = format!(
        "For each state, the {} that one more digit of each pile can lead to, in {}.",
        machine.letters(),
        machine.digits().in_words()
    );
    let next = builder.constant("next", &about, steps.collect());
    let wins = states().map(|state| machine.accepts(state).into());
    let wins = builder.constant("wins", "Whether each state is a win.", wins.collect());
    let state = builder.declare(
        "state",
        Interval::new(0, machine.states() - 1),
        Expr::int(0),
    );
    let code = AutomatonCode {
        machine,
        next,
        state,
    };
    match machine.digits() {
        Digits::BINARY => code.by_shifts(builder)?,
        Digits::Base(base) => code.by_powers(builder, base.into())?,
        Digits::Metallic(factor) => code.greedily(builder, factor.into())?,
    }
    let verdict = builder.item(wins, Expr::Var(state)).with(Op::Eq, 1);
    builder.push(Instruction::Return(Rvalue::Truth(verdict)));
    Ok(())
}

impl AutomatonCode<'_> {
    fn piles(&self) -> impl Iterator<Item = Expr> + use<> {
        (0..self.machine.numbers()).map(Expr::Var)
    }

    fn largest(&self) -> Expr {
        let largest = self.piles().reduce(|a, b| a.op(Op::Max, b));
        largest.unwrap_or(Expr::int(0))
    }

    /// From `low` up to the largest pile, or to 1.
    fn up_to_the_largest(&self, builder: &Builder, low: i64) -> Interval {
        let high = builder.program.bounds_of(&self.largest()).high;
        Interval {
            low: Some(low.into()),
            high: high.map(|high| high.max(Int::ONE)),
        }
    }

    /// Reads one digit of each pile.
    fn step(&self, builder: &Builder, digits: impl Iterator<Item = Expr>) -> Instruction {
        let radix = self.machine.digits().radix();
        let mut index = times(self.machine.letters(), Expr::Var(self.state));
        for (track, digit) in digits.enumerate() {
            index = index + times(radix.pow(track as u32), digit);
        }
        Instruction::Set(self.state, builder.item(self.next, index))
    }

    fn by_shifts(&self, builder: &mut Builder) -> Result<()> {
        let bits = builder.program.bounds_of(&self.largest()).bits();
        let places = Interval {
            low: Some(Int::ZERO),
            high: bits.map(Int::from),
        };
        let length = builder.declare("length", places.clone(), Expr::int(0));
        let is_longer = self.largest().op(Op::Shr, Expr::Var(length));
        let grow = Instruction::Set(length, Expr::Var(length).with(Op::Add, 1));
        builder.push(Instruction::While(is_longer.with(Op::Ne, 0), vec![grow]));
        let falling = List::Range([Expr::Var(length), Expr::int(-1), Expr::int(-1)]);
        builder.for_each("place", places, falling, |builder, place| {
            let digit = |pile: Expr| pile.op(Op::Shr, place.clone()).with(Op::BitAnd, 1);
            builder.push(self.step(builder, self.piles().map(digit)));
            Ok(())
        })
    }

    fn by_powers(&self, builder: &mut Builder, base: usize) -> Result<()> {
        let place = builder.declare("place", self.up_to_the_largest(builder, 0), Expr::int(1));
        let is_too_low = Expr::Var(place).op(Op::Le, self.largest().with(Op::Div, base));
        let raise = Instruction::Set(place, Expr::Var(place).with(Op::Mul, base));
        builder.push(Instruction::While(is_too_low, vec![raise]));

        let digit = |pile: Expr| pile.op(Op::Div, Expr::Var(place)).with(Op::Mod, base);
        let body = vec![
            self.step(builder, self.piles().map(digit)),
            Instruction::Set(place, Expr::Var(place).with(Op::Div, base)),
        ];
        builder.push(Instruction::While(Expr::Var(place).with(Op::Gt, 0), body));
        Ok(())
    }

    /// The places are worth 1, `factor + 1` and so on. Run backwards, their recurrence gives
    /// another 1 and then `1 - factor`, which ends the walk.
    fn greedily(&self, builder: &mut Builder, factor: usize) -> Result<()> {
        let values = self.up_to_the_largest(builder, 1 - factor as i64);
        let place = builder.declare("place", self.up_to_the_largest(builder, 1), Expr::int(1));
        let below = builder.declare("below", values.clone(), Expr::int(1));
        let above = builder.variable("above", self.up_to_the_largest(builder, 1));
        let sum = times(factor, Expr::Var(place)) + Expr::Var(below);
        let raise = vec![
            Instruction::Let(above, sum.clone().into()),
            Instruction::Set(below, Expr::Var(place)),
            Instruction::Set(place, Expr::Var(above)),
        ];
        builder.push(Instruction::While(sum.op(Op::Le, self.largest()), raise));

        let mut rests: Vec<usize> = Vec::new();
        for pile in self.piles() {
            let bounds = self.up_to_the_largest(builder, 0);
            rests.push(builder.declare("rest", bounds, pile));
        }
        let by_place = |op: Op, rest: usize| Expr::Var(rest).op(op, Expr::Var(place));
        let digits = rests.iter().map(|&rest| by_place(Op::Div, rest));
        let mut body = vec![self.step(builder, digits)];
        for &rest in &rests {
            body.push(Instruction::Set(rest, by_place(Op::Mod, rest)));
        }
        let lower = builder.variable("lower", values);
        body.extend([
            Instruction::Let(
                lower,
                (Expr::Var(place) - times(factor, Expr::Var(below))).into(),
            ),
            Instruction::Set(place, Expr::Var(below)),
            Instruction::Set(below, Expr::Var(lower)),
        ]);
        builder.push(Instruction::While(Expr::Var(below).with(Op::Gt, 0), body));
        Ok(())
    }
}

fn times(factor: usize, expr: Expr) -> Expr {
    if factor == 1 {
        expr
    } else {
        Expr::int(factor).op(Op::Mul, expr)
    }
}
