//! Which digits besides binary a game's rule might be written in.

use crate::base::int::Int;
use crate::kernel::automaton::Digits;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Move, Values};

/// By the number of piles, the most digits with which a proof can follow a move.
const MAX_RADIX: [usize; 4] = [100, 10, 4, 3];
const MAX_METALLIC: u8 = 6;

/// The likeliest first. There are none for a game of fixed takes, in which nothing grows by a ratio.
pub(crate) fn worth_trying(game: &Game) -> Vec<Digits> {
    let moves = || game.moves.iter().flatten();
    if moves().all(is_fixed_take) {
        return Vec::new();
    }
    let nodes = moves().flat_map(Move::expressions).flat_map(Expr::nodes);
    // Taking up to twice what is left divides a pile by 3.
    let suggested = nodes.filter_map(ratio).flat_map(|ratio| [ratio, ratio + 1]);
    let bases = suggested
        .chain([3, 10])
        .filter_map(|base| Some(Digits::Base(least_root(base).try_into().ok()?)));
    let mut systems: Vec<Digits> = Vec::new();
    for digits in (1..=MAX_METALLIC).map(Digits::Metallic).chain(bases) {
        if digits != Digits::BINARY
            && digits.radix() <= MAX_RADIX[game.piles.len() - 1]
            && !systems.contains(&digits)
        {
            systems.push(digits);
        }
    }
    systems
}

/// Whether what the move adds to each pile is one of finitely many constants.
fn is_fixed_take(family: &Move) -> bool {
    let reads_a_pile = |expr: &Expr| expr.mentions(|variable| variable < family.results.len());
    let is_fixed = family.ranges.iter().all(|range| {
        !matches!(range.values, Values::Span { to: None, .. })
            && !range.expressions().into_iter().any(reads_a_pile)
    });
    let change =
        |(pile, result): (usize, &Expr)| Expr::sum(&(result.clone() - Expr::Var(pile)).linear());
    is_fixed
        && !family
            .results
            .iter()
            .enumerate()
            .map(change)
            .any(|change| reads_a_pile(&change))
}

/// The constant that `expr` multiplies or divides by, if it could be a base.
fn ratio(expr: &Expr) -> Option<usize> {
    let Expr::Binary(Op::Mul | Op::Div | Op::Mod, left, right) = expr else {
        return None;
    };
    let constant = right.as_int().or(left.as_int()).and_then(Int::index);
    constant.filter(|constant| (2..10_000).contains(constant))
}

/// A base and its powers have the same automata.
fn least_root(base: usize) -> usize {
    (2..base)
        .find(|&root| root.pow(base.ilog(root)) == base)
        .unwrap_or(base)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bases(moves: &str) -> Vec<usize> {
        let systems = worth_trying(&format!("piles: n; both: {moves}").parse().unwrap());
        systems
            .into_iter()
            .filter(|digits| matches!(digits, Digits::Base(_)))
            .map(Digits::radix)
            .collect()
    }

    #[test]
    fn a_games_constants_suggest_bases() {
        assert_eq!(bases("n //= 25 if n > 0"), [5, 26, 3, 10]);
        assert_eq!(
            bases("n -= i for i in 1.. if i <= 6*(n - i)"),
            [6, 7, 3, 10]
        );
        assert_eq!(bases("n //= 8 if n > 0"), [3, 10]);
        assert!(bases("n -= 7*i for i in 1..500").is_empty());
    }
}
