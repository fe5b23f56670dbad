//! Limits for what a game leaves unlimited, since a statement must bound every number.

use super::TestSuite;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::setting::Setting;
use crate::base::text::plural;
use crate::bounds::conditions::for_all;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Label, List};
use crate::kernel::game::{Field, Limit, Repetition, Total};

impl TestSuite {
    /// Its input with a round limit that the tests keep wherever there is none, and those limits as text.
    pub(crate) fn limited_input(&self) -> Result<(Input, Vec<String>)> {
        let (mut input, layout) = (self.input.clone(), &self.input.layout);
        let mut added: Vec<String> = Vec::new();
        for field in layout.fields().filter(|&field| layout.is_read(field)) {
            if let Some(limit) = self.limit(field, &mut input)? {
                added.push(limit.text.clone());
                input.problem.limits.push(limit);
            }
        }
        let is_open_ended =
            |repetition| !matches!(repetition, Repetition::Once | Repetition::Times(_));
        if layout
            .levels
            .iter()
            .any(|level| is_open_ended(level.repetition))
        {
            let most = self.files.iter().map(|file| file.cases.len()).max();
            let most = power_of_ten_from(&most.unwrap_or(1).into());
            let text = format!("at most {}", plural(&most, "case"));
            added.push(text.clone());
            input.problem.totals.push(Total {
                term: Expr::int(1),
                most,
                text,
            });
        }
        Ok((input, added))
    }

    /// Narrows the range of `field` in `input`, if the game leaves an end of it open.
    fn limit(&self, field: Field, input: &mut Input) -> Result<Option<Limit>> {
        let problem = &self.input.problem;
        let (name, stated, range) = match field {
            Field::Number(variable) => (
                &problem.variables[variable],
                &problem.bounds[variable],
                &mut input.variables[variable],
            ),
            Field::List(list) => (
                &problem.lists[list].name,
                &problem.lists[list].bounds,
                &mut input.lists[list].members,
            ),
        };
        if stated.low.is_some() && stated.high.is_some() {
            return Ok(None);
        }
        let cases = self.files.iter().flat_map(|file| &file.cases);
        let values = cases.flat_map(|case| match field {
            Field::Number(variable) => &case.values[variable..=variable],
            Field::List(list) => &case.lists[list][..],
        });
        let mut reach = stated.low.iter().chain(&stated.high).map(Int::abs).max();
        for value in values {
            if !range.contains(value) {
                let message = format!("without a limit, programs take `{name}` only up to 10^18");
                let error = Error::input(message).at(Setting::LargestPile);
                return Err(error.with_fix("give it both ends in `limits`"));
            }
            reach = reach.max(Some(value.abs()));
        }
        let reach = power_of_ten_from(&reach.unwrap_or_default());
        let least = match self.input.layout.is_count(field) {
            true => Int::ONE,
            false => -&reach,
        };
        *range = range.clone().intersection(Interval::new(least, reach));
        let within = |value: &Expr| Expr::all(range.conditions(value));
        let [low, high] =
            [&range.low, &range.high].map(|end| short(&end.clone().unwrap_or_default()));
        Ok(Some(Limit {
            condition: match field {
                Field::Number(variable) => within(&Expr::Var(variable)),
                Field::List(list) => for_all(List::Var(list, Label(name.as_str().into())), within),
            },
            text: format!("{low} <= {name} <= {high}"),
        }))
    }
}

/// The least that is not below `value`.
fn power_of_ten_from(value: &Int) -> Int {
    let mut power = Int::ONE;
    while power < *value {
        power = &power * &Int::from(10);
    }
    power
}

/// A large power of ten as in `1e9`.
fn short(value: &Int) -> String {
    let digits = value.to_string();
    match digits.trim_end_matches('0') {
        first @ ("1" | "-1") if digits.len() - first.len() > 3 => {
            format!("{first}e{}", digits.len() - first.len())
        }
        _ => digits,
    }
}
