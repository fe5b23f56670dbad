//! The body of `first_wins` for an automaton: a walk through its table.

use super::builder::Builder;
use super::tree::Statement;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::automaton::{Automaton, State};
use crate::kernel::expr::{Expr, Interval, List, Op};

pub(super) fn write(builder: &mut Builder, set: &Automaton) -> Result<()> {
    let states = || 0..set.states() as State;
    let steps = states().flat_map(|state| {
        (0..set.letters()).map(move |letter| Int::from(set.step(state, letter) as usize))
    });
    let about = format!(
        "For each state, the {} that one more binary digit of each pile can lead to.",
        set.letters()
    );
    let next = builder.constant("next", &about, steps.collect());
    let wins = builder.constant(
        "wins",
        "Whether each state is a win.",
        states().map(|state| set.accepts(state).into()).collect(),
    );

    let piles: Vec<Expr> = set.tracks().iter().map(|&pile| Expr::Var(pile)).collect();
    let largest = piles
        .iter()
        .cloned()
        .reduce(|a, b| a.op(Op::Max, b))
        .unwrap_or(Expr::int(0));
    let places = Interval::new(0, builder.program.bounds_of(&largest).bits().unwrap_or(0));
    let length = builder.declare("length", places.clone(), Expr::int(0));
    let is_longer = largest.op(Op::Shr, Expr::Var(length)).with(Op::Ne, 0);
    builder.push(Statement::While(
        is_longer,
        vec![Statement::Set(length, Expr::Var(length).with(Op::Add, 1))],
    ));

    // The first digit read is a zero, which says that no pile is negative.
    let state = builder.declare("state", Interval::new(0, set.states() - 1), Expr::int(0));
    let falling = List::Range([Expr::Var(length), Expr::int(-1), Expr::int(-1)]);
    builder.for_each("place", places, falling, |builder, place| {
        let mut index = Expr::int(set.letters()).op(Op::Mul, Expr::Var(state));
        for (track, pile) in piles.into_iter().enumerate() {
            let digit = pile.op(Op::Shr, place.clone()).with(Op::BitAnd, 1);
            index = index
                + if track == 0 {
                    digit
                } else {
                    Expr::int(1_usize << track).op(Op::Mul, digit)
                };
        }
        builder.push(Statement::Set(state, builder.item(next, index)));
        Ok(())
    })?;
    builder.push(Statement::Return(
        builder.item(wins, Expr::Var(state)).with(Op::Eq, 1),
    ));
    Ok(())
}
