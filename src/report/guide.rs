//! What helps a person to read a rule that is an automaton.

use super::diagram::Diagram;
use crate::base::budget::Budget;
use crate::base::player::Player;
use crate::find::explain::{Losses, describe_starts};
use crate::find::{Solved, describe};
use crate::kernel::Theorem;
use crate::kernel::digits::description::Description;
use crate::kernel::expr::Expr;

pub(crate) struct AutomatonGuide {
    pub diagram: Diagram,
    pub description: Option<Theorem<Description>>,
    /// A description of just the positions where a case starts.
    pub at_the_start: Option<Theorem<Description>>,
    pub losses: Losses,
}

impl AutomatonGuide {
    /// Of the rule for `player` moving first, if it is an automaton.
    pub fn new(solved: &Solved, player: Player, budget: &Budget) -> Option<Self> {
        let machine = &solved.solution().machines()?[player];
        Some(Self {
            diagram: Diagram::new(machine, solved.game().variables()),
            losses: Losses::first(solved, player, budget).unwrap_or_default(),
            description: describe(solved, player, &Expr::TRUE, budget),
            at_the_start: describe_starts(solved, player, budget),
        })
    }
}
