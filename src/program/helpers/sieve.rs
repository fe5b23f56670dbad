//! Whether a program factors its numbers by a sieve or by trial.

use crate::kernel::expr::{CallCost, Expr, List};
use crate::program::plan::cost::MAX_SIEVED;
use crate::program::tree::{Instruction, Program};

/// The length of a sieve that holds every number that `program` factors, if they are small enough for one.
pub(in crate::program) fn sieve_length(program: &Program) -> Option<i64> {
    let for_numbers = program.nodes().into_iter().flat_map(|node| match node {
        Expr::Call(builtin, arguments) if builtin.row().cost == CallCost::Factoring => {
            &arguments[..]
        }
        _ => &[],
    });
    let for_lists = program
        .instructions()
        .into_iter()
        .filter_map(|one| match one {
            Instruction::For(_, List::Call(builtin, number), _)
                if builtin.row().cost == CallCost::Factoring =>
            {
                Some(number)
            }
            _ => None,
        });
    let larger =
        |most: i64, number: &Expr| Some(most.max(program.bounds_of(number).high?.small()?));
    let most = for_numbers.chain(for_lists).try_fold(1, larger)?;
    (most <= MAX_SIEVED).then(|| most + 1)
}
