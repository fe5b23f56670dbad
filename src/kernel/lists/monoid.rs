//! The values of finitely many totals, numbered.

use rustc_hash::FxHashMap;

use super::Total;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::expr::Expr;

const MAX_VALUES: usize = 1 << 12;

/// The number of one value of all the totals together.
pub(crate) type Value = u16;

/// The values that were met so far, and what joining them gives.
pub(crate) struct Monoid {
    totals: Vec<Total>,
    /// The empty list's is missing, so that `min` and `max` need no neutral value.
    values: Vec<Option<Vec<Int>>>,
    numbers: FxHashMap<Vec<Int>, Value>,
    joins: FxHashMap<(Value, Value), Value>,
}

impl Monoid {
    /// The value of the empty list.
    pub const EMPTY: Value = 0;

    pub fn new(totals: &[Total]) -> Self {
        Self {
            totals: totals.to_vec(),
            values: vec![None],
            numbers: FxHashMap::default(),
            joins: FxHashMap::default(),
        }
    }

    pub fn count(&self) -> Value {
        self.values.len() as Value
    }

    pub fn number(&mut self, totals: Vec<Int>) -> Result<Value> {
        if let Some(&known) = self.numbers.get(&totals) {
            return Ok(known);
        }
        if self.values.len() == MAX_VALUES {
            return Err(Error::undecided(format!(
                "the totals in the rule have more than {MAX_VALUES} values together"
            )));
        }
        let number = self.count();
        self.numbers.insert(totals.clone(), number);
        self.values.push(Some(totals));
        Ok(number)
    }

    /// Each total as a constant, unless it is the value of the empty list.
    pub fn totals(&self, value: Value) -> Option<Vec<Expr>> {
        let totals = self.values[usize::from(value)].as_ref()?;
        Some(totals.iter().cloned().map(Expr::Const).collect())
    }

    /// The value of two lists together.
    pub fn join(&mut self, one: Value, other: Value) -> Result<Value> {
        if let Some(&known) = self.joins.get(&(one, other)) {
            return Ok(known);
        }
        let [Some(ones), Some(others)] = [one, other].map(|own| &self.values[usize::from(own)])
        else {
            return Ok(one.max(other));
        };
        let pairs = self.totals.iter().zip(ones.iter().zip(others));
        let joined = pairs.map(|(total, (one, other))| total.join(one, other));
        let joined = self.number(joined.collect::<Result<_>>()?)?;
        self.joins.insert((one, other), joined);
        Ok(joined)
    }
}
