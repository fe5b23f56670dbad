//! A sum's cases and positions, by the xor of their piles' Grundy values.

pub(super) mod options;
pub(super) mod values;

use self::values::Values;
use super::patience::Patience;
use super::splice::{Distinct, Splice};
use super::view::replaceable;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::{Found, grundy};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{PileList, State, Sum, written_out};
use crate::kernel::grundy::KnownValues;
use crate::table::{Batch, Column};

/// After so many changes of the parameters, one rule for them all is worth a look.
const MANY_CHANGES: usize = 200;
/// So many piles repay the making of a batch.
const MANY_PILES: usize = 64;
/// So many piles in all, however small, repay a search of so many steps for a formula.
const VERY_MANY_PILES: usize = 1 << 17;
const GLANCE: u64 = 4_000_000;

pub(super) struct SumSolver {
    sum: Sum,
    /// For all values of the parameters, once it was looked for.
    pub general: Option<Option<KnownValues>>,
    /// For the latest case's parameters.
    fixed: Option<Values>,
    changes: usize,
    /// The piles of all the cases so far.
    piles: usize,
    patience: Patience,
}

impl SumSolver {
    pub fn new(sum: Sum) -> Self {
        Self {
            sum,
            general: None,
            fixed: None,
            changes: 0,
            piles: 0,
            patience: Patience::default(),
        }
    }

    /// The next case has other parameters.
    pub fn forget(&mut self) {
        self.fixed = None;
        self.changes += 1;
    }

    /// Takes note of steps that other means have spent on a case, which may make one rule for all the parameters worth finding.
    pub fn add_work(&mut self, steps: u64, budget: &Budget) {
        self.patience.add_work(steps);
        if let Some(steps) = self.patience.due(0).filter(|_| self.general.is_none()) {
            let found = grundy::find(&self.sum, &budget.share(0.5).at_most(steps));
            let found = found.and_then(Found::into_theorem).ok();
            self.general = (found.is_some() || self.patience.is_over()).then_some(found);
        }
    }

    pub fn values(&mut self, case: &State, budget: &Budget) -> Result<&mut Values> {
        Ok(match &mut self.fixed {
            Some(values) => values,
            none if self.sum.heap().has_parameters() => none.insert(Values::new(
                Sum::of(&self.sum.game().played_in(case, budget)?)?,
                None,
            )),
            none => none.insert(Values::new(
                self.sum.clone(),
                self.general.clone().flatten(),
            )),
        })
    }

    /// A formula for the value of one pile in `case`, if piles up to `largest` call for one and it is found.
    fn formula(&mut self, case: &State, largest: &Int, budget: &Budget) -> Result<Option<&Expr>> {
        if self.sum.heap().has_parameters()
            && self.general.is_none()
            && (self.changes > MANY_CHANGES
                || !self.values(case, budget)?.has_at_once(largest, budget))
        {
            let found = grundy::find(&self.sum, &budget.share(0.5));
            self.general = Some(found.and_then(Found::into_theorem).ok());
        }
        if !matches!(self.general, Some(Some(_))) {
            self.values(case, budget)?.prepare_for(largest, budget);
        }
        Ok(self
            .known()
            .and_then(|known| known.theorem.statement().function.formula()))
    }

    fn known(&self) -> Option<&KnownValues> {
        self.general
            .iter()
            .flatten()
            .chain(self.fixed.iter().flat_map(|values| &values.known))
            .next()
    }

    /// The cases for which a formula gives a pile's value, and that formula. `latest` has the latest parameters.
    pub fn known_formula(&self, latest: &State) -> Option<(Expr, &Expr)> {
        let parameters =
            (1..self.sum.heap().width()).filter(|_| !matches!(self.general, Some(Some(_))));
        let is_same = parameters
            .map(|parameter| Expr::Var(parameter).with(Op::Eq, latest.values[parameter].clone()));
        Some((
            Expr::all(is_same),
            self.known()?.theorem.statement().function.formula()?,
        ))
    }

    /// Looks once for a formula when many piles have come, since it takes them in batches where a table cannot.
    fn count_piles(&mut self, piles: usize, budget: &Budget) {
        let before = self.piles;
        self.piles = before.saturating_add(piles);
        if (before..self.piles).contains(&VERY_MANY_PILES)
            && self.known().is_none()
            && self.general.is_none()
        {
            let found = grundy::find(&self.sum, &budget.share(0.1).at_most(GLANCE));
            let has_a_formula =
                |known: &KnownValues| known.theorem.statement().function.formula().is_some();
            self.general = found
                .and_then(Found::into_theorem)
                .ok()
                .filter(has_a_formula)
                .map(Some);
        }
    }

    /// The xor of the values of legal piles, with the parameters of `case`.
    pub fn xor(&mut self, case: &State, piles: &[Int], budget: &Budget) -> Result<Int> {
        let mut variables = case.values[..self.sum.heap().width()].to_vec();
        // Only the search for a rule needs it, and it costs a pass.
        let largest = if self.known().is_none() {
            piles.iter().max()
        } else {
            None
        };
        let Some(formula) = self.formula(case, largest.unwrap_or(&Int::ZERO), budget)? else {
            return self
                .values(case, budget)?
                .of_runs(piles.iter().zip(std::iter::repeat(&Int::ONE)), budget);
        };
        if piles.len() >= MANY_PILES
            && let Some(xor) = in_batches(formula, &variables, piles, budget)
        {
            return Ok(xor.into());
        }
        let mut xor = Int::ZERO;
        for pile in piles {
            variables[0] = pile.clone();
            xor = &xor ^ &formula.eval(&variables, budget)?;
        }
        Ok(xor)
    }

    /// The xor of the starting piles' values, if there are any piles and all are legal.
    pub fn xor_of_case(
        &mut self,
        list: &PileList,
        case: &State,
        budget: &Budget,
    ) -> Result<Option<Int>> {
        if list.start.is_none() {
            let piles = &case.lists[list.id];
            self.count_piles(piles.len(), budget);
            let is_plain = !piles.is_empty() && self.are_legal(case, &piles[..], budget);
            return is_plain.then(|| self.xor(case, piles, budget)).transpose();
        }
        let runs = list.starting_runs(case, budget)?;
        let is_plain =
            !runs.is_empty() && self.are_legal(case, runs.iter().map(|run| &run.0), budget);
        is_plain
            .then(|| self.xor_of_runs(case, runs, budget))
            .transpose()
    }

    /// One pile of a smaller value that a move leaves of `pile`, if that is soon found.
    pub fn smaller_worth(
        &mut self,
        case: &State,
        pile: &Int,
        wanted: &Int,
        budget: &Budget,
    ) -> Option<Int> {
        const STEPS: u64 = 50_000_000;
        let budget = budget.at_most(STEPS);
        let values = self.values(case, &budget).ok()?;
        values
            .value(pile, &budget)
            .ok()
            .filter(|value| wanted < value)?;
        match &values.options_worth(pile, wanted, 1, &budget).ok()?.pop()?[..] {
            [(part, count)] if *count == Int::ONE => Some(part.clone()),
            _ => None,
        }
    }

    /// The xor for piles that each stand so many times.
    fn xor_of_runs(&mut self, case: &State, runs: Vec<(Int, Int)>, budget: &Budget) -> Result<Int> {
        // A pair cancels, but stays, since its play must be known to end.
        let few = runs
            .into_iter()
            .map(|(pile, count)| (pile, Int::from(2 - i64::from(count.bit(0)))));
        self.xor(case, &written_out(few.collect())?, budget)
    }

    fn are_legal<'a>(
        &self,
        case: &State,
        piles: impl IntoIterator<Item = &'a Int>,
        budget: &Budget,
    ) -> bool {
        let legal = &self.sum.heap().legal;
        if *legal == Expr::TRUE {
            return true;
        }
        let mut case = case.clone();
        piles.into_iter().all(|pile| {
            case.values[0] = pile.clone();
            case.holds(legal, budget).unwrap_or(false)
        })
    }

    /// Up to `limit` distinct lists that a winning move leaves of `piles`.
    pub fn winning_moves(
        &mut self,
        case: &State,
        piles: &[Int],
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Int>>> {
        let splices = self.winning_splices(case, piles, limit, budget)?;
        Ok(splices.iter().map(|own| own.applied(piles)).collect())
    }

    /// The same as splices.
    pub fn winning_splices(
        &mut self,
        case: &State,
        piles: &[Int],
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Splice>> {
        let xor = self.xor(case, piles, budget)?;
        let values = self.values(case, budget)?;
        let mut winning = Distinct::new(piles, limit);
        // A value can always fall and can seldom rise, so those that must fall come first.
        for must_fall in [true, false].into_iter().filter(|_| !xor.is_zero()) {
            // In a long list the small piles repeat.
            let mut is_barren = vec![false; piles.len()];
            for (index, pile) in piles.iter().enumerate() {
                if winning.room() == 0 {
                    return Ok(winning.found);
                }
                let barren = pile.index().and_then(|pile| is_barren.get_mut(pile));
                if barren.as_deref() == Some(&true) {
                    continue;
                }
                let value = values.value(pile, budget)?;
                let wanted = &value ^ &xor;
                let options = match (wanted < value) == must_fall {
                    true => values.options_worth(pile, &wanted, winning.room(), budget)?,
                    false => Vec::new(),
                };
                if let Some(barren) = barren {
                    *barren = options.is_empty();
                }
                for runs in options {
                    winning.add(Splice::new(index..index + 1, written_out(runs)?));
                }
            }
        }
        Ok(winning.found)
    }

    /// How many there are, in a game where no move changes the number of piles.
    pub fn count_winning(&mut self, case: &State, piles: &[Int], budget: &Budget) -> Result<usize> {
        let xor = self.xor(case, piles, budget)?;
        let values = self.values(case, budget)?;
        let mut count: usize = 0;
        for pile in piles.iter().filter(|_| !xor.is_zero()) {
            let wanted = &values.value(pile, budget)? ^ &xor;
            count += values
                .options_worth(pile, &wanted, usize::MAX, budget)?
                .len();
        }
        Ok(count)
    }

    /// Whether one move turns the one legal list into the other.
    pub fn is_move(
        &mut self,
        case: &State,
        from: &[Int],
        to: &[Int],
        budget: &Budget,
    ) -> Result<bool> {
        let Some(parts) = (to.len() + 1).checked_sub(from.len()) else {
            return Ok(false);
        };
        let values = self.values(case, budget)?;
        for index in replaceable(from, to) {
            if values.has_option(&from[index], &to[index..index + parts], budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The xor in machine words, if the formula suits them and no pile is too large for that.
fn in_batches(formula: &Expr, variables: &[Int], piles: &[Int], budget: &Budget) -> Option<i64> {
    let mut values: Vec<Expr> = variables.iter().cloned().map(Expr::Const).collect();
    values[0] = Expr::Var(0);
    let batch = Batch::fallible(&formula.at(&values, budget).ok()?, 1)?;
    let (mut words, mut values) = ([0; 1 << 10], [0; 1 << 10]);
    piles.chunks(words.len()).try_fold(0, |xor, chunk| {
        for (word, pile) in words.iter_mut().zip(chunk) {
            *word = pile.small()?;
        }
        let values = &mut values[..chunk.len()];
        let known = batch.run(|_| Column::of(&words, 1, 0), values, |value| value);
        (known == chunk.len()).then(|| values.iter().fold(xor, |xor, value| xor ^ value))
    })
}
