//! What the form of the moves says about play.

use crate::base::error::Error;
use crate::kernel::expr::{Expr, Gather, List, TermRef};
use crate::kernel::game::{Convention, Game, ListMove, ListRules, Move, Point, Selection, Values};

/// What becomes of a value when the members of the list of piles change places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    None,
    /// It is a list, and its own members at most change places.
    Reorders,
    Unknown,
}

impl Effect {
    /// On `term`, where the piles are the list number `id`.
    fn on(term: TermRef<'_>, id: usize) -> Self {
        let operands = term.operands().into_iter();
        let effects: Vec<Self> = operands.map(|operand| Self::on(operand, id)).collect();
        let most = effects.iter().copied().max().unwrap_or(Self::None);
        match term {
            TermRef::List(List::Var(own, _)) if *own == id => Self::Reorders,
            _ if most != Self::Reorders => most,
            TermRef::Number(Expr::Fold(..)) | TermRef::List(List::Extreme(..)) => Self::None,
            TermRef::List(List::Apply(function, _)) if function.row().ignores_order => Self::None,
            TermRef::List(List::Loop(Gather::Rows, _)) if effects.last() == Some(&Self::None) => {
                most
            }
            TermRef::List(
                List::Repeat(..)
                | List::Join(_)
                | List::If(..)
                | List::Generator(_)
                | List::Loop(Gather::Members, _),
            ) => most,
            _ => Self::Unknown,
        }
    }
}

impl Game {
    /// Whether the order of the members cannot matter, going by the form.
    pub(crate) fn ignores_order(&self, list: &ListRules) -> bool {
        let ignores = |term: TermRef<'_>| Effect::on(term, list.id) != Effect::Unknown;
        let in_move = |one: &ListMove| {
            let in_range = |values: &Values| match values {
                Values::List(choices) => ignores(TermRef::List(choices)),
                _ => true,
            };
            let in_selection = match &one.selection {
                Selection::Indices(changes) => changes.is_empty(),
                Selection::Split(parts) => ignores(TermRef::List(parts)),
                _ => true,
            };
            in_selection
                && one.base.ranges.iter().all(|range| in_range(&range.values))
                && one
                    .expressions()
                    .into_iter()
                    .map(TermRef::Number)
                    .all(ignores)
        };
        list.moves.iter().flatten().all(in_move)
            && ignores(TermRef::Number(&self.legal))
            && !matches!(&self.convention, Convention::LeftWinsIf(condition) if !ignores(TermRef::Number(condition)))
    }
}

impl Move {
    /// Adds to an error about endless play that this move changes nothing at `position`.
    pub fn blame_for_idling(&self, position: &Point, error: Error) -> Error {
        error.reworded(|message| format!("{message}; the move on line {} changes nothing at {}, and is a move all the same unless an `if` rules it out", self.line, position.brief()))
    }
}
