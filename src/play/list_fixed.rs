//! A game on a list with the parameters of one case put in.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, List};
use crate::kernel::game::{
    End, Game, ListChange, ListMove, ListRules, MAX_NAMES, PileList, Problem, Selection, State,
    Values,
};

impl Game {
    /// As [`Game::fixed`], for a game that may have lists of piles.
    pub(crate) fn played_in(&self, case: &State, budget: &Budget) -> Result<Self> {
        let Some(rules) = &self.list else {
            return self.fixed(case, budget);
        };
        let piles = self.piles.len();
        let parameters = case.values[piles..self.width()]
            .iter()
            .cloned()
            .map(Expr::Const);
        let names = (piles..piles + MAX_NAMES).map(Expr::Var);
        let fixing = Fixing {
            game: self,
            case,
            values: (0..piles)
                .map(Expr::Var)
                .chain(parameters)
                .chain(names)
                .collect(),
            budget,
        };
        let [left, right] = rules.moves.each_ref().map(|moves| {
            moves
                .iter()
                .map(|one| fixing.one(one))
                .collect::<Result<Vec<ListMove>>>()
        });
        let end = |end: &End| {
            Ok(End {
                condition: fixing.expr(&end.condition)?,
                ..*end
            })
        };
        let without_a_start = |list: &PileList| PileList {
            start: Some(List::Items(Vec::new())),
            ..list.clone()
        };
        let problem = Problem {
            variables: self.piles.clone(),
            bounds: vec![Interval::at_least(0); piles],
            ..Problem::default()
        };
        let rules = ListRules {
            lists: rules.lists.iter().map(without_a_start).collect(),
            moves: [left?, right?],
            ends: rules.ends.iter().map(end).collect::<Result<_>>()?,
            ..ListRules::clone(rules)
        };
        Ok(Self {
            parameters: Vec::new(),
            legal: fixing.expr(&self.legal)?,
            convention: self.convention.map(&|condition| fixing.expr(condition))?,
            list: Some(Arc::new(rules)),
            problem: Arc::new(problem),
            ..self.clone()
        })
    }
}

struct Fixing<'a> {
    game: &'a Game,
    case: &'a State,
    /// What each variable becomes.
    values: Vec<Expr>,
    budget: &'a Budget,
}

impl Fixing<'_> {
    fn parameter(&self, list: &List) -> Option<List> {
        match *list {
            List::Var(id, _) if self.game.list_parameters().any(|own| own == id) => {
                Some(List::Values(Arc::clone(&self.case.lists[id])))
            }
            _ => None,
        }
    }

    fn expr(&self, expr: &Expr) -> Result<Expr> {
        expr.replacing(&|_| None, &|list| self.parameter(list))
            .at(&self.values, self.budget)
    }

    fn list(&self, list: &List) -> List {
        let number = |expr: &Expr| match *expr {
            Expr::Var(variable) => self.values.get(variable).cloned(),
            _ => None,
        };
        list.replacing(&number, &|list| self.parameter(list))
    }

    fn by_index(&self, changes: &[[Expr; 2]]) -> Result<Vec<[Expr; 2]>> {
        let fix = |[index, value]: &[Expr; 2]| Ok([self.expr(index)?, self.expr(value)?]);
        changes.iter().map(fix).collect()
    }

    fn one(&self, one: &ListMove) -> Result<ListMove> {
        let piles = self.game.piles.len();
        let mut base = one.base.map(&|expr| self.expr(expr))?;
        base.variables.drain(piles..self.game.width());
        base.results.truncate(piles);
        for (range, old) in base.ranges.iter_mut().zip(&one.base.ranges) {
            range.variable -= self.game.parameters.len();
            if let Values::List(list) = &old.values {
                range.values = Values::of(self.list(list));
            }
        }
        let selection = match &one.selection {
            Selection::Split(parts) => Selection::Split(self.list(parts)),
            Selection::Indices(changes) => Selection::Indices(self.by_index(changes)?),
            other => other.clone(),
        };
        let rewrite = |(number, change): &(usize, ListChange)| {
            Ok((
                *number,
                match change {
                    ListChange::Whole(list) => ListChange::Whole(self.list(list)),
                    ListChange::Indices(changes) => ListChange::Indices(self.by_index(changes)?),
                },
            ))
        };
        Ok(ListMove {
            base,
            selection,
            rewrites: one.rewrites.iter().map(rewrite).collect::<Result<_>>()?,
        })
    }
}
