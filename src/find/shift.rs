//! A game whose parameters only say where its board ends. Measured from those edges, it is a game without
//! parameters, and the rule of that is a guess for the whole.

use super::rule::Rule;
use super::solved::{Solved, proved_by};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::Prover;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::kernel::game::Game;
use crate::kernel::rule::Clause;

/// A parameter that a pile never passes.
#[derive(Clone, Copy)]
struct Edge {
    parameter: usize,
    is_above: bool,
}

/// The theorem for the positions on the board, if each parameter is an edge and the guess is right.
pub(super) fn solve(prover: &Prover, budget: &Budget) -> Option<Solved> {
    let game = prover.game();
    let invariant = game.has_parameters().then(|| game.invariant(false))?;
    let edges: Vec<Option<Edge>> = (0..game.piles.len())
        .map(|pile| edge(game, pile, &invariant))
        .collect();
    let is_an_edge = |parameter: usize| {
        edges
            .iter()
            .flatten()
            .any(|edge| edge.parameter == parameter)
    };
    (game.piles.len()..game.width())
        .all(is_an_edge)
        .then_some(())?;

    let measured = super::solve(
        &from_the_edges(game, &edges, budget).ok()?,
        &budget.share(0.5),
    )
    .ok()?;
    let distance = |(pile, edge): (usize, &Option<Edge>)| match *edge {
        Some(Edge {
            parameter,
            is_above: true,
        }) => Expr::Var(parameter) - Expr::Var(pile),
        Some(Edge {
            parameter,
            is_above: false,
        }) => Expr::Var(pile) - Expr::Var(parameter),
        None => Expr::Var(pile),
    };
    let distances: Vec<Expr> = edges.iter().enumerate().map(distance).collect();
    let rule = |rule: &Rule| {
        let exceptions = [false, true].map(|wins| Clause {
            when: rule.exception_set(wins),
            wins: Expr::int(wins),
        });
        let clauses = [&exceptions[..], &rule.clauses].concat();
        Rule::new(clauses, rule.otherwise.clone())
            .at(&distances, budget)
            .ok()
    };
    let [left, right] = measured.solution().rules()?;
    let rules = [rule(left)?, rule(right)?];
    let assumes = Expr::all([game.usual_assumptions(), invariant]);
    proved_by(
        &Prover::assuming(game, assumes, budget).ok()?,
        rules,
        budget,
    )?
    .ok()
}

fn edge(game: &Game, pile: usize, invariant: &Expr) -> Option<Edge> {
    invariant
        .conjuncts()
        .into_iter()
        .find_map(|condition| match condition {
            Expr::Binary(op @ (Op::Le | Op::Ge), left, right) if **left == Expr::Var(pile) => {
                match **right {
                    Expr::Var(parameter) if parameter >= game.piles.len() => Some(Edge {
                        parameter,
                        is_above: *op == Op::Le,
                    }),
                    _ => None,
                }
            }
            _ => None,
        })
}

/// The game with every edge at 0, in which a pile that lies below its edge is negated.
fn from_the_edges(game: &Game, edges: &[Option<Edge>], budget: &Budget) -> Result<Game> {
    let mut game = game.fixed(&game.problem.blank_case(), budget)?;
    for pile in (0..edges.len()).filter(|&pile| edges[pile].is_some_and(|edge| edge.is_above)) {
        let negated = |expr: &Expr| Expr::sum(&expr.clone().apply(Unary::Neg).linear());
        let put = |expr: &Expr| expr.substitute(pile, &negated(&Expr::Var(pile)), budget);
        for family in game.moves.iter_mut().flatten() {
            *family = family.map(&put)?;
            family.results[pile] = negated(&family.results[pile]);
        }
        game.legal = put(&game.legal)?;
        game.convention = game.convention.map(&put)?;
    }
    Ok(game)
}
