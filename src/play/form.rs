//! What the form of the moves says about play.

use crate::kernel::expr::{Expr, Gather, List, TermRef};
use crate::kernel::game::{Game, ListChange, ListMove, ListRules, Selection};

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
    /// The list of the input that is the piles, if a case with its members in another order is as valid and has the same answer.
    pub(crate) fn unordered_input(&self) -> Option<usize> {
        let (rules, problem) = (self.list.as_ref()?, &self.problem);
        let first = rules.lists.first().filter(|list| list.start.is_none())?;
        let limits = problem.limits.iter().map(|limit| &limit.condition);
        let starts = problem.start.iter().map(|start| &start.1);
        let others = rules.lists.iter().filter_map(|list| list.start.as_ref());
        let mut terms =
            (limits.chain(starts).map(TermRef::Number)).chain(others.map(TermRef::List));
        let is_unordered = self.ignores_order(rules)
            && problem.open.is_empty()
            && terms.all(|term| Effect::on(term, first.id) == Effect::None);
        is_unordered.then_some(first.id)
    }

    /// Whether the order of the first list's members cannot matter, going by the form.
    pub(crate) fn ignores_order(&self, rules: &ListRules) -> bool {
        let Some(first) = rules.lists.first().filter(|_| rules.fields() == 1) else {
            return false;
        };
        let effect = |term: TermRef<'_>| Effect::on(term, first.id);
        let keeps_no_order = |(number, change): &(usize, ListChange)| match change {
            ListChange::Whole(list) => *number == 0 || effect(TermRef::List(list)) == Effect::None,
            ListChange::Indices(_) => true,
        };
        let in_move = |one: &ListMove| {
            !matches!(&one.selection, Selection::Indices(changes) if !changes.is_empty())
                && one.rewrites.iter().all(keeps_no_order)
                && one
                    .terms()
                    .into_iter()
                    .all(|term| effect(term) != Effect::Unknown)
        };
        let ends = rules.ends.iter().map(|end| &end.condition);
        let mut conditions = ends
            .chain(self.convention.conditions())
            .chain([&self.legal]);
        rules.moves.iter().flatten().all(in_move)
            && conditions.all(|condition| effect(TermRef::Number(condition)) != Effect::Unknown)
    }
}
