//! Which positions and starts are legal.

use super::Position;
use super::fields::ways_to_give;
use crate::base::budget::Budget;
use crate::base::decimal;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::text::plural;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, State};

impl Game {
    /// The legal position with these piles, each written in decimal. A game with several lists has none.
    pub fn position(&self, piles: impl IntoIterator<Item = impl ToString>) -> Result<Position> {
        let piles: Vec<String> = piles.into_iter().map(|pile| pile.to_string()).collect();
        let piles: Vec<Int> = piles
            .iter()
            .map(|pile| self.pile_from(pile))
            .collect::<Result<_>>()?;
        self.expect_fixed()?;
        let position = self.bare_position(piles)?;
        self.expect_legal(&self.problem.blank_case(), &position, &Budget::default())?;
        Ok(position)
    }

    /// Reads decimal digits, and a sign before them if any pile may have one.
    pub(crate) fn pile_from(&self, word: &str) -> Result<Int> {
        let size = |digits: &str| decimal::pile(digits.as_bytes()).map(Int::from_digits);
        match word.strip_prefix('-').filter(|_| self.has_signed_piles()) {
            Some(digits) => size(digits).map(|size| -&size),
            None => size(word),
        }
    }

    /// The position that bare numbers stand for.
    pub(crate) fn bare_position(&self, piles: Vec<Int>) -> Result<Position> {
        if self.lists().len() > 1 {
            return Err(
                Error::input("bare numbers do not tell where each list ends")
                    .with_fix(ways_to_give(self)),
            );
        }
        self.expect_piles(piles.len())
            .map(|()| Position::flat(piles))
    }

    /// One of the game's `piles` that is negative at `position`, and may not be.
    pub(crate) fn negative_pile(&self, position: &Position) -> Option<usize> {
        position.0.iter().find(|pile| pile.is_negative())?;
        (0..self.piles.len()).find(|&pile| {
            !self.is_signed(pile) && self.pile_in(pile, position).iter().any(Int::is_negative)
        })
    }

    pub(crate) fn expect_piles(&self, count: usize) -> Result<()> {
        if !self.lists().is_empty() {
            let singles = &self.piles[..self.singles()];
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
        if let Some(pile) = self.negative_pile(position) {
            return Err(Error::input(format!(
                "`{}` is below zero at {}, and is not `signed`",
                self.piles[pile],
                position.brief()
            )));
        }
        let length = |number: usize| self.members(number, position).len();
        let mut lists = self.lists().iter().enumerate();
        if let Some((number, list)) =
            lists.find(|(number, list)| length(*number) != length(list.first_field))
        {
            let [one, other] =
                [list.first_field, number].map(|number| &self.piles[self.singles() + number]);
            return Err(Error::input(format!(
                "the fields `{one}` and `{other}` have different lengths"
            )));
        }
        self.expect_legal_state(&self.state_at(case, position), &|| position.brief(), budget)
    }

    /// The name of each number of `position`. A member of a list is `a[0]`, `a[1]` and so on.
    pub(crate) fn pile_names(&self, position: &Position) -> Vec<String> {
        let indices = 0..position.0.len();
        indices
            .map(|index| self.pile_name(position, index))
            .collect()
    }

    /// The same for the number at `index`.
    pub(crate) fn pile_name(&self, position: &Position, mut index: usize) -> String {
        for pile in self.declared_order() {
            let name = &self.piles[pile];
            match index.checked_sub(self.pile_in(pile, position).len()) {
                Some(beyond) => index = beyond,
                None if pile < self.singles() => return name.clone(),
                None => return format!("{name}[{index}]"),
            }
        }
        unreachable!("each number of a position belongs to a pile")
    }

    /// Refuses a case that starts from an illegal position. A long list is written out only if `where` must see it.
    pub(crate) fn expect_legal_start(&self, case: &State, budget: &Budget) -> Result<()> {
        if !self.starts_a_list() {
            let brief = || {
                self.start_of(case, budget)
                    .map(|start| start.brief())
                    .unwrap_or_default()
            };
            return self.expect_legal_state(case, &brief, budget);
        }
        if self.legal != Expr::TRUE {
            return self.expect_legal(case, &self.start_of(case, budget)?, budget);
        }
        let mut started = self.lists().iter().filter(|list| list.start.is_some());
        started.try_for_each(|list| list.starting_runs(case, budget).map(drop))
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
