//! A game on a list with the parameters of one case put in.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Fold, List};
use crate::kernel::game::{
    Convention, Game, ListMove, ListRules, MAX_NAMES, Problem, Selection, State, Values,
};

impl Game {
    /// As [`Game::fixed`], for a game that may have a list of piles.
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
            id: rules.id,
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
        let convention = match &self.convention {
            Convention::LeftWinsIf(condition) => Convention::LeftWinsIf(fixing.expr(condition)?),
            other => other.clone(),
        };
        let problem = Problem {
            variables: self.piles.clone(),
            bounds: vec![Interval::at_least(0); piles],
            ..Problem::default()
        };
        let rules = ListRules {
            moves: [left?, right?],
            start: Some(List::Items(Vec::new())),
            ..ListRules::clone(rules)
        };
        Ok(Self {
            parameters: Vec::new(),
            legal: fixing.expr(&self.legal)?,
            convention,
            list: Some(Arc::new(rules)),
            problem: Arc::new(problem),
            ..self.clone()
        })
    }
}

struct Fixing<'a> {
    game: &'a Game,
    /// The number of the list of piles, which alone stays a variable.
    id: usize,
    case: &'a State,
    /// What each variable becomes.
    values: Vec<Expr>,
    budget: &'a Budget,
}

impl Fixing<'_> {
    fn expr(&self, expr: &Expr) -> Result<Expr> {
        let expr = expr.at(&self.values, self.budget)?;
        if !expr.reads_list(|list| list != self.id) {
            return Ok(expr);
        }
        if expr.reads_list(|list| list == self.id) {
            return Err(Error::undecided(
                "one expression reads both the piles and a list of the input",
            ));
        }
        Ok(expr.with_lists(&self.case.lists))
    }

    fn list(&self, list: &List) -> Result<List> {
        let length = self.expr(&Expr::Fold(Fold::Len, Box::new(list.clone())))?;
        Ok(length.list().unwrap_or(list).clone())
    }

    fn one(&self, one: &ListMove) -> Result<ListMove> {
        let piles = self.game.piles.len();
        let mut base = one.base.map(&|expr| self.expr(expr))?;
        base.variables.drain(piles..self.game.width());
        base.results.truncate(piles);
        for (range, old) in base.ranges.iter_mut().zip(&one.base.ranges) {
            range.variable -= self.game.parameters.len();
            if let Values::List(list) = &old.values {
                range.values = Values::of(self.list(list)?);
            }
        }
        let selection = match &one.selection {
            Selection::Split(parts) => Selection::Split(self.list(parts)?),
            Selection::Indices(changes) => {
                let fix = |[index, value]: &[Expr; 2]| Ok([self.expr(index)?, self.expr(value)?]);
                Selection::Indices(changes.iter().map(fix).collect::<Result<_>>()?)
            }
            other => other.clone(),
        };
        Ok(ListMove { base, selection })
    }
}
