//! Rules on one number whose wins come in runs that grow by a factor, as where moves multiply.

use super::examples::Examples;
use crate::base::int::Int;
use crate::kernel::expr::{Builtin, Expr, Fold, Generator, List, Op};
use crate::kernel::game::Game;

/// Apart from the binders of any text and of any term.
const BINDER: usize = (1 << 17) - 2;

/// Each of some numbers is `factor` times the one before, and `more`.
#[derive(Clone, Copy)]
struct Growth {
    first: i64,
    factor: i64,
    more: i64,
}

impl Growth {
    /// That of at least three numbers.
    fn of(numbers: &[i64]) -> Option<Self> {
        let [first, second, third] = *numbers.first_chunk()?;
        let factor = Some((third - second) / (second - first)).filter(|&own| own > 1)?;
        let more = second - factor * first;
        let is_kept = numbers
            .windows(2)
            .all(|two| two[1] == factor * two[0] + more);
        is_kept.then_some(Self {
            first,
            factor,
            more,
        })
    }

    /// Compares `number` with the one that has the index `k`. Both are scaled, so that no fraction is needed.
    fn compared(self, number: &Expr, op: Op, k: &Expr) -> Expr {
        let Self {
            first,
            factor,
            more,
        } = self;
        let common = num_integer::gcd(factor - 1, more);
        let (scale, more) = ((factor - 1) / common, more / common);
        let scaled = Expr::int(scale)
            .op(Op::Mul, number.clone())
            .with(Op::Add, more);
        let power = Expr::int(factor).op(Op::Pow, k.clone());
        let end = Expr::int(scale * first + more).op(Op::Mul, power);
        Expr::sum(&scaled.linear()).op(op, Expr::sum(&end.linear()))
    }
}

/// True in the runs of wins of the one number `variable`, but perhaps for the first few.
pub(super) fn growing(game: &Game, variable: usize, examples: &Examples) -> Option<Expr> {
    /// So many runs at the start may be unlike the rest.
    const UNLIKE: usize = 3;
    let complete = examples
        .all
        .iter()
        .filter(|own| own.size < examples.complete_below);
    let line = complete.map(|own| Some((own.case.values[variable].small()?, own.answer != 0)));
    let mut line: Vec<(i64, bool)> = line.collect::<Option<_>>()?;
    line.sort_unstable();
    line.dedup_by_key(|own| own.1);
    let first_win = line.iter().position(|own| own.1)?;
    let [starts, ends] = (0..=UNLIKE).find_map(|skipped| {
        let [starts, ends] = [0, 1].map(|side| {
            let turns = line.iter().skip(first_win + 2 * skipped + side).step_by(2);
            Growth::of(&Vec::from_iter(turns.map(|own| own.0)))
        });
        Some([starts?, ends?]).filter(|both| both[0].factor == both[1].factor)
    })?;
    let (number, k) = (&Expr::Var(variable), &Expr::Bound(BINDER));
    let count = match &game.problem.bounds[variable].high {
        Some(most) => {
            let next = |start: &Int| Some(&(start * &starts.factor.into()) + &starts.more.into());
            let all = std::iter::successors(Some(Int::from(starts.first)), next);
            Expr::int(all.take_while(|start| start <= most).count())
        }
        None => Builtin::BitLength.of([number.clone()]).with(Op::Add, 1),
    };
    let runs = Generator {
        element: Expr::all([
            starts.compared(number, Op::Ge, k),
            ends.compared(number, Op::Lt, k),
        ]),
        binder: BINDER,
        name: game.unused_name(["k", "run"]),
        source: List::Range([Expr::int(0), count, Expr::int(1)]),
        condition: Expr::TRUE,
    };
    Some(Expr::Fold(
        Fold::Any,
        Box::new(List::Generator(Box::new(runs))),
    ))
}
