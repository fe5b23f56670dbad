//! Values that the user gives to constants and parameters.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::parse::Parser;
use super::print::Level;
use super::vocabulary::Vocabulary;
use super::whole::whole;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::setting::Setting;
use crate::base::source::suggest;
use crate::base::text::quote;
use crate::kernel::expr::{Expr, Scope, Term};
use crate::kernel::game::Problem;

/// The longest list.
const MAX_LENGTH: usize = 1 << 20;

enum Override {
    Number(Int),
    List(Arc<[Int]>),
}

/// Those that have not been used yet.
pub(super) struct Overrides(BTreeMap<String, Override>);

pub(super) fn refusal(message: String) -> Error {
    Error::input(message).at(Setting::Overrides)
}

impl Overrides {
    /// Each of `texts` is `NAME=VALUE`.
    pub fn read(texts: &[String]) -> Result<Self> {
        let mut values: BTreeMap<String, Override> = BTreeMap::new();
        for text in texts {
            let Some((name, value)) = text.split_once('=') else {
                return Err(refusal(format!("expected NAME=VALUE, not {}", quote(text))));
            };
            let value = whole(
                &Setting::Overrides.into(),
                value,
                &Vocabulary::default(),
                read_value,
            )?;
            values.insert(name.trim().into(), value);
        }
        Ok(Self(values))
    }

    /// Those whose value is negative or has a negative member.
    pub fn negative_names(&self) -> impl Iterator<Item = &str> {
        let is_negative = |value: &Override| match value {
            Override::Number(value) => value.is_negative(),
            Override::List(values) => values.iter().any(Int::is_negative),
        };
        self.0
            .iter()
            .filter(move |own| is_negative(own.1))
            .map(|own| own.0.as_str())
    }

    pub fn number(&mut self, name: &str) -> Result<Option<Int>> {
        match self.0.remove(name) {
            Some(Override::List(_)) => Err(refusal(format!("`{name}` is a number, not a list"))),
            Some(Override::Number(value)) => Ok(Some(value)),
            None => Ok(None),
        }
    }

    pub fn list(&mut self, name: &str) -> Result<Option<Arc<[Int]>>> {
        match self.0.remove(name) {
            Some(Override::Number(_)) => Err(refusal(format!(
                "`{name}` is a list; write it as in `{name}=[1, 3, 4]`"
            ))),
            Some(Override::List(values)) => Ok(Some(values)),
            None => Ok(None),
        }
    }

    pub fn expect_used(
        &self,
        constants: &BTreeMap<String, Expr>,
        parameters: &[String],
        problem: &Problem,
    ) -> Result<()> {
        let Some(name) = self.0.keys().next() else {
            return Ok(());
        };
        let lists = problem
            .lists
            .iter()
            .filter(|list| list.is_parameter)
            .map(|list| &list.name);
        let known = constants
            .keys()
            .chain(parameters)
            .chain(lists)
            .map(String::as_str);
        let also = if problem.layout.is_some() {
            ", and no such parameter"
        } else {
            ""
        };
        Err(refusal(format!(
            "the game has no constant {}{also}; {}",
            quote(name),
            suggest(name, known)
        )))
    }
}

fn read_value(parser: &mut Parser<'_, '_>) -> Result<Override> {
    let budget = Budget::of_steps(64 * MAX_LENGTH as u64);
    let start = parser.cursor.at;
    let list = match parser.flat_term(Level::Conditional)? {
        Term::List(list) => list,
        Term::Number(number) => {
            parser.check_one_value(start, &number, |_| false)?;
            return Ok(Override::Number(number.eval(&[], &budget)?));
        }
    };
    let mut values: Vec<Int> = Vec::new();
    for (value, count) in list.runs(&Scope::new(&[], &[]), &budget)? {
        let Some(count) = count
            .index()
            .filter(|&count| count <= MAX_LENGTH - values.len())
        else {
            return Err(refusal("a list is past the limit of 2^20 members".into()));
        };
        values.extend(std::iter::repeat_n(value, count));
    }
    Ok(Override::List(values.into()))
}
