//! The games that one game makes once something is settled about its parameters.

use crate::kernel::game::{
    Convention, Field, Game, ListMove, ListRules, MAX_NAMES, MAX_PILES, Move, Problem, State,
    Values,
};
use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Unary};

impl Game {
    /// The game that is played in `case`: its parameters are constants, and it has no input or limits.
    pub(crate) fn fixed(&self, case: &State, budget: &Budget) -> Result<Self> {
        self.expect_single_piles("a table of positions")?;
        if self.list.is_some() {
            return self.played_in(case, budget);
        }
        let piles = self.piles.len();
        let parameters = case.values[piles..self.width()]
            .iter()
            .cloned()
            .map(Expr::Const);
        let names = (piles..piles + MAX_NAMES).map(Expr::Var);
        let values: Vec<Expr> = (0..piles)
            .map(Expr::Var)
            .chain(parameters)
            .chain(names)
            .collect();
        let put = |expr: &Expr| expr.with_lists(&case.lists).at(&values, budget);
        let fix = |family: &Move| -> Result<Move> {
            let mut fixed = family.map(&put)?;
            fixed.variables.drain(piles..self.width());
            fixed.results.truncate(piles);
            for range in &mut fixed.ranges {
                range.variable -= self.parameters.len();
                if let Values::List(list) = &range.values {
                    range.values = Values::of(list.with_lists(&case.lists));
                }
            }
            Ok(fixed)
        };
        let [left, right] = self
            .moves
            .each_ref()
            .map(|moves| moves.iter().map(fix).collect::<Result<Vec<Move>>>());
        let convention = self.convention.map(&put)?;
        Ok(Self::bare(
            self.piles.clone(),
            self,
            put(&self.legal)?,
            convention,
            [left?, right?],
        ))
    }

    /// The game in which each parameter is a pile that never changes, if that makes few enough.
    pub(crate) fn lifted(&self, assumptions: &Expr) -> Option<Self> {
        if self.width() > MAX_PILES
            || self.list_parameter().is_some()
            || self.list.is_some()
            || !self.problem.signed.is_empty()
        {
            return None;
        }
        let legal = Expr::all([assumptions.clone(), self.legal.clone()]);
        Some(Self::bare(
            self.variables().to_vec(),
            self,
            legal,
            self.convention.clone(),
            self.moves.clone(),
        ))
    }

    /// The game on single piles in which a signed parameter is natural: itself, or else its negation.
    pub(crate) fn with_sign(
        &self,
        parameter: usize,
        is_negative: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let value = match is_negative {
            true => Expr::Var(parameter).apply(Unary::Neg),
            false => Expr::Var(parameter),
        };
        let put = |expr: &Expr| expr.substitute(parameter, &value, budget);
        let mut game = self.clone();
        for family in game.moves.iter_mut().flatten() {
            *family = family.map(&put)?;
            family.results[parameter] = Expr::Var(parameter);
        }
        game.legal = put(&self.legal)?;
        game.convention = self.convention.map(&put)?;
        let problem = Arc::make_mut(&mut game.problem);
        let field = Field::Number(parameter);
        problem.signed.retain(|&other| other != field);
        problem
            .limits
            .retain(|limit| !field.is_read_by(&limit.condition));
        problem.bounds[parameter] = Interval::at_least(0);
        Ok(game)
    }

    /// The same game in the general form, which any game can take.
    pub(crate) fn in_general_form(&self) -> Self {
        let rules = || ListRules {
            moves: self
                .moves
                .clone()
                .map(|moves| moves.into_iter().map(ListMove::from).collect()),
            ..ListRules::default()
        };
        Self {
            list: Some(self.list.clone().unwrap_or_else(|| Arc::new(rules()))),
            moves: Default::default(),
            ..self.clone()
        }
    }

    /// A game with the players of `like`, and no parameters, input or limits.
    pub(super) fn bare(
        piles: Vec<String>,
        like: &Self,
        legal: Expr,
        convention: Convention,
        moves: [Vec<Move>; 2],
    ) -> Self {
        let problem = Problem {
            variables: piles.clone(),
            bounds: vec![Interval::at_least(0); piles.len()],
            ..Problem::default()
        };
        Self {
            piles,
            parameters: Vec::new(),
            names: like.names.clone(),
            constants: Default::default(),
            definitions: Arc::default(),
            legal,
            convention,
            moves,
            list: None,
            problem: problem.into(),
            shape: Default::default(),
        }
    }
}
