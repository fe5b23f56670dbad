//! Which positions and starts are legal.

use super::Position;
use crate::base::budget::Budget;
use crate::base::decimal;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::text::plural;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, State};

impl Game {
    /// The legal position with these piles, each written in decimal.
    pub fn position(&self, piles: impl IntoIterator<Item = impl ToString>) -> Result<Position> {
        let piles: Vec<String> = piles.into_iter().map(|pile| pile.to_string()).collect();
        let number = |pile: &String| decimal::pile(pile.as_bytes()).map(Int::from_digits);
        let position = Position(piles.iter().map(number).collect::<Result<_>>()?);
        self.expect_fixed()?;
        self.expect_legal(&self.problem.blank_case(), &position, &Budget::default())?;
        Ok(position)
    }

    pub(crate) fn expect_piles(&self, count: usize) -> Result<()> {
        if self.list.is_some() {
            let singles = &self.piles[..self.member()];
            if count >= singles.len() {
                return Ok(());
            }
            return Err(Error::input(format!(
                "expected the list and {}, found {}",
                singles.join(", "),
                plural(count, "pile")
            )));
        }
        if count == self.piles.len() {
            return Ok(());
        }
        Err(Error::input(format!(
            "expected {} ({}), found {count}",
            plural(self.piles.len(), "pile"),
            self.piles.join(", ")
        )))
    }

    /// `case` gives the parameters.
    pub(crate) fn expect_legal(
        &self,
        case: &State,
        position: &Position,
        budget: &Budget,
    ) -> Result<()> {
        self.expect_piles(position.0.len())?;
        self.expect_legal_state(&self.state_at(case, position), &|| position.brief(), budget)
    }

    /// The name of each pile in a position of so many. A member of a list is `a[0]`, `a[1]` and so on.
    pub(crate) fn pile_names(&self, count: usize) -> Vec<String> {
        let Some(list) = &self.list else {
            return self.piles.clone();
        };
        let (singles, name) = (&self.piles[..self.member()], &self.piles[self.member()]);
        let members = (0..count - singles.len()).map(|index| format!("{name}[{index}]"));
        let (before, after) = singles.split_at(list.place);
        before
            .iter()
            .cloned()
            .chain(members)
            .chain(after.iter().cloned())
            .collect()
    }

    /// Refuses a case that starts from an illegal position. A long list is written out only if `where` must see it.
    pub(crate) fn expect_legal_start(&self, case: &State, budget: &Budget) -> Result<()> {
        match self.list.as_deref() {
            Some(rules) if rules.start.is_some() && self.legal == Expr::TRUE => {
                rules.starting_runs(case, budget).map(drop)
            }
            Some(rules) if rules.start.is_some() => {
                self.expect_legal(case, &self.start_of(case, budget)?, budget)
            }
            _ => {
                let brief = || {
                    self.start_of(case, budget)
                        .map(|start| start.brief())
                        .unwrap_or_default()
                };
                self.expect_legal_state(case, &brief, budget)
            }
        }
    }

    fn expect_legal_state(
        &self,
        state: &State,
        brief: &dyn Fn() -> String,
        budget: &Budget,
    ) -> Result<()> {
        match state.holds(&self.legal, budget) {
            Ok(true) => Ok(()),
            Ok(false) => Err(self.illegal(&brief())),
            Err(error) => Err(error.in_evaluation("`where`", brief)),
        }
    }

    fn illegal(&self, position: &str) -> Error {
        let condition = self.legal.show_condition(self.variables());
        Error::input(format!(
            "{position} is an illegal position: the game needs `{condition}`"
        ))
    }
}
