//! The rules, values and tables that a solver holds: telling it of them, and asking what it has.

use std::sync::Arc;

use super::{Engine, Solver};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find::{self, Solved};
use crate::kernel::Theorem;
use crate::kernel::expr::Expr;
use crate::kernel::game::State;
use crate::kernel::grundy::{KnownValues, xor_is_not_zero};
use crate::kernel::lists::ListRule;
use crate::play::{ListGame, Position};
use crate::table::Outcomes;

impl Solver {
    /// A solver of the same game that has tried nothing yet.
    pub(crate) fn afresh(&self) -> Self {
        Self::new(self.game().clone()).time_limit(self.time_limit)
    }

    /// A solver for other cases of the same game, which leaves the search for a rule of all the parameters to this one.
    pub(crate) fn helper(&self) -> Self {
        let mut helper = self.afresh();
        helper.learn_no_rule(&Error::undecided("no rule was looked for"), &self.budget());
        helper
    }

    /// Spares it a search for the whole game's rule that would end in `obstacle`.
    pub(crate) fn learn_no_rule(&mut self, obstacle: &Error, budget: &Budget) {
        match &mut self.engine {
            Engine::Piles(piles) => piles.general = Some(Err(obstacle.clone())),
            Engine::Sum(_, sum) => sum.general = Some(None),
            Engine::List(_, list) => list.learn(None, budget),
            Engine::Fields(..) | Engine::Draws(..) => {}
        }
    }

    pub(crate) fn learn_solution(&mut self, solved: Solved) {
        if let Engine::Piles(piles) = &mut self.engine {
            piles.general = Some(Ok(solved));
            piles.fixed = None;
        }
    }

    pub(crate) fn learn_values(&mut self, known: KnownValues) {
        if let Engine::Sum(_, sum) = &mut self.engine {
            sum.general = Some(Some(known));
        }
    }

    pub(crate) fn learn_list_rule(&mut self, theorem: Theorem<ListRule>, budget: &Budget) {
        if let Engine::List(_, list) = &mut self.engine {
            list.learn(Some(theorem), budget);
        }
    }

    /// The theorem on all single piles and parameters, which is looked for unless that was done.
    pub(crate) fn find_solution(&mut self, budget: &Budget) -> Result<&Solved> {
        let Engine::Piles(piles) = &mut self.engine else {
            return Err(Error::undecided(
                "the induction on single piles does not cover a list",
            ));
        };
        let found = piles
            .general
            .get_or_insert_with(|| find::solve_for_answers(&self.game, budget));
        found.as_ref().map_err(Error::clone)
    }

    /// The same if it is known.
    pub(crate) fn solution(&self) -> Option<&Solved> {
        let Engine::Piles(piles) = &self.engine else {
            return None;
        };
        let of_the_only_game = || {
            piles
                .fixed
                .as_ref()?
                .rule
                .as_ref()
                .filter(|_| !self.game.has_parameters())
        };
        piles
            .general
            .iter()
            .flatten()
            .next()
            .or_else(of_the_only_game)
    }

    /// The theorem on single piles with the latest parameters, if one is known or found in a moment.
    pub(crate) fn quick_solution(&mut self, budget: &Budget) -> Option<&Solved> {
        let Engine::Piles(piles) = &mut self.engine else {
            return None;
        };
        let fixed = piles.fixed(&self.game, &self.case, budget).ok()?;
        fixed.seek_rule_briefly(budget);
        fixed.rule.as_ref()
    }

    /// The same for a rule over a list that decides `position`.
    pub(crate) fn quick_list_rule(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Option<&Theorem<ListRule>> {
        let Engine::List(rules, list) = &mut self.engine else {
            return None;
        };
        list.rule_at(
            ListGame::new(&self.game, rules, &self.case),
            position,
            budget,
        )
    }

    /// The cases that a proved formula over the list decides, and where `first` wins them, if one is known since
    /// `latest` was answered.
    pub(crate) fn list_formula(&self, latest: &State, first: Player) -> Option<(Expr, Expr)> {
        if self.game.starts_a_list() || self.game.list_parameter().is_some() {
            return None;
        }
        match &self.engine {
            Engine::Sum(_, sum) => {
                let (covers, value) = sum.known_formula(&self.case)?;
                Some((
                    covers,
                    xor_is_not_zero(&self.game, value, self.game.whole_list(0)),
                ))
            }
            Engine::List(_, list) => {
                let theorem = &list.ruled(latest, &self.budget())?.theorem;
                Some((
                    theorem.assumes().clone(),
                    theorem.statement().rules[first].formula(),
                ))
            }
            _ => None,
        }
    }

    /// Whether it has a rule for all the parameters.
    pub(crate) fn has_a_general_rule(&self) -> bool {
        match &self.engine {
            Engine::Sum(_, sum) => matches!(sum.general, Some(Some(_))),
            _ => self.solution().is_some() || self.has_a_list_rule(),
        }
    }

    pub(crate) fn has_a_list_rule(&self) -> bool {
        matches!(&self.engine, Engine::List(_, list) if list.has_a_rule())
    }

    /// The latest table of single piles.
    pub(crate) fn table(&self) -> Option<&Arc<Outcomes>> {
        match &self.engine {
            Engine::Piles(piles) => piles.fixed.as_ref()?.table.as_ref(),
            _ => None,
        }
    }

    /// Each pile's Grundy value, if the game is a sum, and the rule that gave them if one did.
    pub(crate) fn values(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<(Vec<Int>, Option<KnownValues>)>> {
        if let Engine::Fields(_, fields) = &mut self.engine {
            let values = fields.values(&self.game, &self.case, position, budget)?;
            return Ok(Some((
                values
                    .into_iter()
                    .map(|value| i64::from(value).into())
                    .collect(),
                None,
            )));
        }
        let Engine::Sum(_, sum) = &mut self.engine else {
            return Ok(None);
        };
        let values = sum.values(&self.case, budget)?;
        let each: Result<Vec<Int>> = position
            .0
            .iter()
            .map(|pile| values.value(pile, budget))
            .collect();
        Ok(Some((each?, values.known.clone())))
    }

    /// The xor of the starting piles' Grundy values, if the game is a sum and there are piles, all legal.
    /// It then enters the case.
    pub(crate) fn xor_of_case(&mut self, case: &State, budget: &Budget) -> Result<Option<Int>> {
        if matches!(self.engine, Engine::Sum(..)) {
            self.enter(case);
        }
        match &mut self.engine {
            Engine::Sum(rules, sum) => sum.xor_of_case(&rules.lists[0], case, budget),
            _ => Ok(None),
        }
    }

    /// In a sum, one pile of a smaller value that a move leaves of `pile`, if that is soon found.
    pub(crate) fn smaller_worth(
        &mut self,
        pile: &Int,
        wanted: &Int,
        budget: &Budget,
    ) -> Option<Int> {
        match &mut self.engine {
            Engine::Sum(_, sum) => sum.smaller_worth(&self.case, pile, wanted, budget),
            _ => None,
        }
    }
}
