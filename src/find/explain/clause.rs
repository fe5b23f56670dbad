//! Which clause of a rule decides a position.

use crate::base::budget::Budget;
use crate::base::player::Player;
use crate::find::Solved;
use crate::kernel::expr::Expr;
use crate::kernel::{Solution, Theorem, set_of};
use crate::play::Position;

/// The part of a theorem's rule that decides a position.
pub(crate) struct Reason {
    pub theorem: Theorem<Solution>,
    /// The clause's number and a condition that names it; `None` for an exception.
    pub clause: Option<(usize, Expr)>,
}

impl Reason {
    /// There is none where the rule is an automaton.
    pub fn new(
        solved: &Solved,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Option<Self> {
        let rule = &solved.solution().rules()?[mover];
        let holds = |expr: &Expr| expr.holds(&position.0, budget).ok();
        let theorem = solved.theorem.clone();
        if holds(&rule.body())? != holds(&rule.formula())? {
            return Some(Self {
                theorem,
                clause: None,
            });
        }
        let regions = rule.regions();
        let index = regions
            .iter()
            .position(|region| holds(&region.when) == Some(true))?;
        let condition = match rule.clauses.get(index) {
            Some(clause) => clause.when.clone(),
            None => without_implied(&regions[index].when, budget),
        };
        Some(Self {
            theorem,
            clause: Some((index, condition)),
        })
    }
}

/// The condition less those of its parts that the others imply, as far as is quickly seen.
fn without_implied(condition: &Expr, budget: &Budget) -> Expr {
    const STEPS: u64 = 3_000_000;
    let budget = budget.at_most(STEPS);
    let mut parts: Vec<Expr> = condition.conjuncts().into_iter().cloned().collect();
    for at in (0..parts.len()).rev() {
        let mut flipped = parts.clone();
        flipped[at] = !parts[at].clone();
        if set_of(&Expr::all(flipped), &budget).is_ok_and(|set| set.is_empty()) {
            parts.remove(at);
        }
    }
    Expr::all(parts)
}
