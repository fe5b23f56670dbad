//! The induction, part by part: where each move leads, as worked out on automata.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::Expr;
use crate::kernel::game::Move;
use crate::kernel::rule::Rule;
use crate::kernel::{Claim, Prover};

/// The positions of one clause of a rule, or the exceptions, that share a verdict.
pub(crate) struct Part {
    /// The clause's number; `None` for exceptions.
    pub clause: Option<usize>,
    /// What picks the part out of its clause.
    pub verdict: Expr,
    pub wins: bool,
    region: Expr,
    set: Automaton,
}

/// Why one part has its verdict.
pub(crate) struct Step<'a> {
    /// Whether some of its positions have no move, and whether others have one.
    pub can_be_stuck: bool,
    pub can_move: bool,
    pub leads: Vec<Lead<'a>>,
}

/// A move, and the opponent's parts with the other verdict that it can reach.
pub(crate) struct Lead<'a> {
    pub family: &'a Move,
    pub parts: Vec<usize>,
    /// From a winning part: whether this move and those before it serve all its positions.
    pub completes: bool,
}

/// Splits a rule into parts that each win or lose throughout.
pub(crate) fn parts(prover: &Prover, rule: &Rule, budget: &Budget) -> Result<Vec<Part>> {
    let mut parts: Vec<Part> = Vec::new();
    let mut add = |clause: Option<usize>, within: Expr, verdict: Expr, wins: bool| -> Result<()> {
        let region = Expr::all([within, verdict.clone()]);
        let set = prover.legal().and_where(&region, budget)?;
        if !set.is_empty() {
            parts.push(Part {
                clause,
                verdict,
                wins,
                region,
                set,
            });
        }
        Ok(())
    };
    for wins in [true, false] {
        add(None, Expr::TRUE, rule.exception_set(wins), wins)?;
    }
    let ordinary = Expr::all([false, true].map(|wins| !rule.exception_set(wins)));
    for (index, clause) in rule.regions().into_iter().enumerate() {
        let within = Expr::all([ordinary.clone(), clause.when]);
        add(Some(index), within.clone(), clause.wins.clone(), true)?;
        add(Some(index), within, !clause.wins, false)?;
    }
    Ok(parts)
}

/// A step for each of the player's parts.
pub(crate) fn steps<'a>(
    prover: &'a Prover,
    player: Player,
    own: &[Part],
    theirs: &[Part],
    budget: &Budget,
) -> Result<Vec<Step<'a>>> {
    let moves = prover.moves(player);
    // For each move and each of the opponent's parts: the positions from which it can lead there.
    let mut sources: Vec<Vec<Automaton>> = Vec::new();
    for relation in moves {
        let into = |part: &Part| relation.leaving(&Claim::Formula(!part.region.clone()), budget);
        sources.push(theirs.iter().map(into).collect::<Result<_>>()?);
    }
    let stuck = prover.stuck(player, budget)?;
    let mut steps: Vec<Step<'a>> = Vec::new();
    for part in own {
        let mut open = part.set.without(&stuck, budget)?;
        let mut step = Step {
            can_be_stuck: !part.set.and(&stuck, budget)?.is_empty(),
            can_move: !open.is_empty(),
            leads: Vec::new(),
        };
        for (relation, sources) in moves.iter().zip(&sources) {
            let mut reached: Vec<usize> = Vec::new();
            for (index, target) in theirs.iter().enumerate() {
                if target.wins != part.wins && !open.and(&sources[index], budget)?.is_empty() {
                    reached.push(index);
                }
            }
            if part.wins {
                for &index in &reached {
                    open = open.without(&sources[index], budget)?;
                }
            }
            if !reached.is_empty() {
                step.leads.push(Lead {
                    family: relation.family(),
                    parts: reached,
                    completes: open.is_empty(),
                });
            }
        }
        steps.push(step);
    }
    Ok(steps)
}
