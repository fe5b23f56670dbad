//! The kernel's provers with the usual hints. The kernel checks each hint, or states it in the theorem.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::obstacle::Obstacle;
use crate::base::player::{Fate, Player};
use crate::bounds::descent::guess_weights;
use crate::kernel::automaton::{Digits, Machine};
use crate::kernel::digits::root::{Square, discriminant};
use crate::kernel::expr::{Builtin, Expr, Fold, Op};
use crate::kernel::game::{End, Game, Sum};
use crate::kernel::grundy::{Grundy, MexProver};
use crate::kernel::lists::{ListHints, ListProver, ListRule, Members, Order, Suspect, Total};
use crate::kernel::rule::{Clause, Rule};
use crate::kernel::{Claim, Claimed, Prover, Solution, Theorem};

/// A total counts as finite if it has about so many values at most.
const MAX_VALUES: i64 = 64;
/// With more digits than this system has, no game's relations would fit.
const MAX_FACTOR: u8 = 12;

/// The theorem, or a short list where the claim may be wrong.
type Compared = Result<Theorem<Claimed>, Suspect>;

impl Prover {
    /// A prover for every position if a linear weight shows that play ends there. Otherwise it would rather keep
    /// to what play reaches from a case, since beyond that moves may idle or fail, and rules are longer.
    pub fn new(game: &Game, budget: &Budget) -> Result<Self> {
        let within = |invariant: &Expr| {
            Self::assuming(
                game,
                Expr::all([game.usual_assumptions(), invariant.clone()]),
                budget,
            )
        };
        let mut best = within(&Expr::TRUE);
        let mut tried = Expr::TRUE;
        for with_upper_ends in [false, true] {
            let may_improve = match &best {
                Ok(prover) => !with_upper_ends && prover.ending().factors().is_none(),
                Err(error) => error.obstacle() == Some(Obstacle::Outside),
            };
            if may_improve
                && let invariant = game.invariant(with_upper_ends)
                && invariant != tried
            {
                let narrower = within(&invariant);
                // Its error is the better one too, unless it comes of the upper ends.
                if narrower.is_ok() || (best.is_err() && !with_upper_ends) {
                    best = narrower;
                }
                tried = invariant;
            }
        }
        best
    }

    /// A prover whose theorems hold where `assumes` does.
    pub fn assuming(game: &Game, assumes: Expr, budget: &Budget) -> Result<Self> {
        Self::within(game, assumes, guess_weights, budget)
    }

    /// One that keeps to what holds of all that play reaches from a case, if that leaves out the piles and
    /// parameters `outside`.
    pub fn without(&self, outside: &[Int], budget: &Budget) -> Option<Self> {
        let invariant = self.game().invariant(false);
        (!invariant.holds(outside, budget).ok()?).then_some(())?;
        Self::assuming(
            self.game(),
            Expr::all([self.assumes().clone(), invariant]),
            budget,
        )
        .ok()
    }
}

impl MexProver {
    pub fn new(sum: &Sum, budget: &Budget) -> Result<Self> {
        Self::with_hints(sum, sum.heap().usual_assumptions(), guess_weights, budget)
    }
}

impl ListProver {
    pub fn new(game: &Game, budget: &Budget) -> Result<Self> {
        let falling = |order: Order| Self::with_hints(game, ListHints::usual(game, order), budget);
        falling(Order::FromTheLast).or_else(|error| falling(Order::FromTheFirst).map_err(|_| error))
    }
}

impl Game {
    /// Rules for every list from `rules` that speak only of those where no `end` has stopped play.
    pub(crate) fn with_ends_first(&self, rules: [Rule; 2]) -> [Rule; 2] {
        Player::BOTH.map(|mover| {
            let clause = |end: &End| Clause {
                when: end.condition.clone(),
                wins: Expr::int(end.result.fate(mover) == Fate::Wins),
            };
            let mut rule = rules[mover].clone();
            rule.clauses.splice(..0, self.ends().iter().map(clause));
            rule
        })
    }
}

impl ListHints {
    pub fn usual(game: &Game, order: Order) -> Self {
        Self {
            assumes: game.usual_assumptions(),
            has_members: game.starts_with_members(),
            order,
            weights: guess_weights,
            has_few_values: Total::is_finite,
        }
    }
}

impl Theorem<ListRule> {
    pub fn compare(&self, claimed: Claimed, budget: &Budget) -> Result<Compared> {
        self.compare_with_hint(claimed, Total::is_finite, budget)
    }
}

impl Theorem<Grundy> {
    pub fn compare(&self, claimed: Claimed, budget: &Budget) -> Result<Compared> {
        self.compare_with_hint(claimed, Total::is_finite, budget)
    }
}

impl Total {
    /// Whether it seems to have few values.
    pub fn is_finite(&self) -> bool {
        let few = Interval::new(-MAX_VALUES, MAX_VALUES);
        match &self.reduction {
            _ if self.reads_the_place() => false,
            Some((_, by)) => few.contains(by),
            None => {
                let values = self.term.bounds(&[Interval::at_least(0)]);
                self.op != Op::Add && values.clone().intersection(few) == values
            }
        }
    }
}

impl Solution {
    /// The digits in which both claims can be read.
    pub fn digits(&self) -> Digits {
        let needs = |claim: &Claim| match claim {
            Claim::Formula(formula) => digits_for(formula),
            Claim::Set(set) => set.digits(),
        };
        // Metallic digits are the greater, and only a square root calls for them.
        needs(&self.claims()[0]).max(needs(&self.claims()[1]))
    }

    /// The states of the larger automaton, if the claims are automata.
    pub fn states(&self) -> Option<usize> {
        self.machines()?.iter().map(Machine::states).max()
    }
}

/// The digits that the square roots in `formula` call for: binary if there are none.
pub(crate) fn digits_for(formula: &Expr) -> Digits {
    let needs = |node: &Expr| {
        let Expr::Call(Builtin::Isqrt, arguments) = node else {
            return None;
        };
        let square = Square::of(&arguments[0])?;
        (1..=MAX_FACTOR).find(|&factor| square.ratio_to(&discriminant(factor)).is_some())
    };
    formula
        .nodes()
        .into_iter()
        .find_map(needs)
        .map_or(Digits::BINARY, Digits::Metallic)
}

/// What the first xor over the piles in `claim` takes for the value of one.
pub(crate) fn value_in(game: &Game, claim: &Expr) -> Option<Expr> {
    let id = game.plain_list().ok()?.id;
    claim.nodes().into_iter().find_map(|node| {
        let Expr::Fold(Fold::Xor, list) = node else {
            return None;
        };
        let members = Members::of(list).filter(|members| members.list == id)?;
        let value = members.element_or(0);
        (!value.mentions(|variable| variable >= game.width())).then_some(value)
    })
}
