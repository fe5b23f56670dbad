//! Which positions and starts are legal.

use super::ListGame;
use crate::base::budget::Budget;
use crate::base::decimal;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::text::plural;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Point, State};

impl Game {
    /// The legal position with these piles, each written in decimal.
    pub fn position(&self, piles: impl IntoIterator<Item = impl ToString>) -> Result<Point> {
        let piles: Vec<String> = piles.into_iter().map(|pile| pile.to_string()).collect();
        let digits: Vec<&[u8]> = piles
            .iter()
            .map(|pile| decimal::pile(pile.as_bytes()))
            .collect::<Result<_>>()?;
        self.position_of_digits(&digits, &Budget::default())
    }

    pub(crate) fn position_of_digits(&self, digits: &[&[u8]], budget: &Budget) -> Result<Point> {
        self.expect_single_piles("a position of up to four piles")?;
        self.expect_piles(digits.len())?;
        let position = Point::new(digits.iter().map(|digits| Int::from_digits(digits)));
        self.expect_legal(&position, budget).map(|()| position)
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

    pub(crate) fn expect_legal(&self, position: &Point, budget: &Budget) -> Result<()> {
        self.expect_single_piles("a position of up to four piles")?;
        self.expect_fixed()?;
        self.expect_piles(position.values().len())?;
        if self.is_legal(position.values(), budget)? {
            return Ok(());
        }
        Err(self.illegal(&position.brief()))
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

    pub(crate) fn expect_legal_start(&self, case: &State, budget: &Budget) -> Result<()> {
        match case.holds(&self.legal, budget) {
            Ok(true) => Ok(()),
            Ok(false) => Err(self.illegal(&self.position_of(case).brief())),
            Err(error) => Err(self.position_of(case).blame("`where`", error)),
        }
    }

    /// As [`expect_legal_start`](Self::expect_legal_start), for a game on a list too.
    pub(crate) fn expect_legal_case(&self, case: &State, budget: &Budget) -> Result<()> {
        let Some(rules) = self.list.as_deref() else {
            return self.expect_legal_start(case, budget);
        };
        if self.legal == Expr::TRUE {
            return rules
                .start
                .as_ref()
                .map_or(Ok(()), |_| rules.starting_runs(case, budget).map(drop));
        }
        let play = ListGame {
            game: self,
            rules,
            case,
        };
        let position = self.list_position_of(rules, case, budget)?;
        if play.is_legal(&position, budget)? {
            Ok(())
        } else {
            Err(self.illegal(&play.brief(&position)))
        }
    }

    pub(crate) fn illegal(&self, position: &str) -> Error {
        let condition = self.legal.show_condition(self.variables());
        Error::input(format!(
            "{position} is an illegal position: the game needs `{condition}`"
        ))
    }
}
