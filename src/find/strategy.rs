//! Which move to play where, for a player with a fixed list of moves.

use super::amount;
use super::rule::cost;
use super::shorten::Goal;
use super::solved::Solved;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::Expr;
use crate::kernel::{Advice, Claim, Strategy, Theorem, When};

/// A condition that costs more than this helps no reader.
const MAX_COST: usize = 120;

impl Solved {
    /// A strategy, if the player has a fixed list of moves and ever needs one, or if one formula names the move.
    pub fn strategy(&self, player: Player, budget: &Budget) -> Option<Theorem<Strategy>> {
        /// The most formulas that are put to the kernel.
        const MAX_TRIES: usize = 8;
        let prove = |advice: Vec<Advice>| {
            let strategy = Strategy { player, advice };
            self.prover
                .prove_strategy(&self.theorem, strategy, budget)
                .ok()?
        };
        let listed = match self.is_in_frames() {
            true => Vec::new(),
            false => find(self, player, budget).ok()?,
        };
        let by_formula = || {
            let candidates = amount::candidates(self, player, budget).ok()?;
            candidates
                .into_iter()
                .take(MAX_TRIES)
                .find_map(|advice| prove(vec![advice]))
        };
        match listed.len() {
            0 => by_formula(),
            1 | 2 => prove(listed),
            _ => by_formula().or_else(|| prove(listed)),
        }
    }
}

/// A change of the piles, where it can be made, and where it also wins.
struct Candidate<'a> {
    results: &'a [Expr],
    playable: Automaton,
    winning: Automaton,
}

/// Advice for the kernel to judge. There is none if the player has a family of moves.
fn find(solved: &Solved, player: Player, budget: &Budget) -> Result<Vec<Advice>> {
    let moves = solved.prover.moves(player);
    if !moves.iter().all(|relation| relation.family().is_single()) {
        return Ok(Vec::new());
    }
    let opponent = solved.solution().claim(player.opponent());
    let replies = opponent.in_digits(solved.prover.digits(), budget)?;
    let mut unused: Vec<Candidate<'_>> = Vec::new();
    for relation in moves {
        let results = &relation.family().results;
        let playable = solved.prover.can_leave(player, results, budget)?;
        let winning = playable.without(&replies.after(results, budget)?, budget)?;
        unused.push(Candidate {
            results,
            playable,
            winning,
        });
    }
    // The won positions that no advice so far applies to.
    let mut open = won_by(&unused, budget)?;
    let mut advice: Vec<Advice> = Vec::new();
    while !open.is_empty() && !unused.is_empty() {
        let safe = always_winning(&unused, &open, budget)?;
        let Candidate {
            results,
            playable,
            winning,
        } = unused.remove(safe.unwrap_or(0));
        let playable = open.and(&playable, budget)?;
        let when = if safe.is_some() {
            When::Holds(Expr::TRUE)
        } else {
            // Where a later move wins too, either may be played.
            let care =
                playable.without(&winning.and(&won_by(&unused, budget)?, budget)?, budget)?;
            if care.and(&winning, budget)?.is_empty() {
                continue;
            }
            let hint = match opponent {
                Claim::Formula(formula) => Some(formula),
                Claim::Set(_) => None,
            };
            let goal = Goal {
                care: &care,
                wins: &winning,
                bounds: &solved.bounds,
                hint,
                has_exceptions: false,
            };
            condition(&goal, results, budget)?
        };
        let chosen = match &when {
            When::Holds(condition) => playable.and_where(condition, budget)?,
            When::LeavesALoss => winning,
        };
        open = open.without(&chosen, budget)?;
        advice.push(Advice {
            results: results.to_vec(),
            when,
        });
    }
    // All that is left for the last advice is its own.
    if let Some(last) = advice.last_mut() {
        last.when = When::Holds(Expr::TRUE);
    }
    Ok(advice)
}

fn won_by(candidates: &[Candidate<'_>], budget: &Budget) -> Result<Automaton> {
    let mut won = Automaton::constant(false);
    for candidate in candidates {
        won = won.or(&candidate.winning, budget)?;
    }
    Ok(won)
}

/// The first candidate that wins wherever in `open` it can be played, and so needs no condition.
fn always_winning(
    candidates: &[Candidate<'_>],
    open: &Automaton,
    budget: &Budget,
) -> Result<Option<usize>> {
    for (index, candidate) in candidates.iter().enumerate() {
        let playable = open.and(&candidate.playable, budget)?;
        if !playable.is_empty() && playable.without(&candidate.winning, budget)?.is_empty() {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// When to make a change: a short condition, or else the opponent's rule after it.
fn condition(goal: &Goal<'_>, results: &[Expr], budget: &Budget) -> Result<When> {
    if let Some(rule) = goal.shorten(MAX_COST, budget)? {
        return Ok(When::Holds(rule.formula()));
    }
    if let Some(opponent) = goal.hint {
        let leaves_a_loss = !opponent.at(results, budget)?;
        if cost(&leaves_a_loss) <= MAX_COST {
            return Ok(When::Holds(leaves_a_loss));
        }
    }
    Ok(When::LeavesALoss)
}
