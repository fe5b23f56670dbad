//! Grundy values as JSON. `docs/sums.md` lists the keys.

use serde::Serialize;

use super::Style;
use super::json::{Json, Named, Status};
use crate::check::{GrundyFunction, NamedValue};
use crate::kernel::grundy::{Function, Recurrence};
use crate::report::grundy::GrundyValues;

#[derive(Serialize)]
struct Period {
    period: usize,
    start: usize,
    saltus: i64,
}

impl From<Recurrence> for Period {
    fn from(
        Recurrence {
            start,
            period,
            saltus,
        }: Recurrence,
    ) -> Self {
        Self {
            period,
            start,
            saltus,
        }
    }
}

fn states(values: &GrundyFunction) -> Option<usize> {
    match &values.function {
        Function::Graph { pairs, .. } => Some(pairs.states()),
        Function::Formula(_) => None,
    }
}

impl Json for GrundyValues {
    fn data(&self, style: &Style) -> impl Serialize {
        #[derive(Serialize)]
        struct Data<'a> {
            #[serde(flatten)]
            status: Option<Status>,
            #[serde(skip_serializing_if = "Named::is_empty")]
            parameters: Named<'a>,
            values: &'a [Option<u32>],
            #[serde(skip_serializing_if = "Option::is_none")]
            formula: Option<String>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            defs: Vec<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            states: Option<usize>,
            #[serde(flatten)]
            period: Option<Period>,
        }
        let status = self.rule.as_ref().map(|rule| match rule {
            Ok(known) => Status::of(&self.game, known, style),
            Err(error) => Status::unknown(error, style),
        });
        let parameters = self.game.parameters.iter().zip(&self.parameters);
        Data {
            status,
            parameters: Named(
                parameters
                    .map(|(name, value)| (name.as_str(), NamedValue::Number(value)))
                    .collect(),
            ),
            values: &self.values,
            formula: self
                .formula()
                .map(|formula| formula.show(self.game.variables())),
            defs: self.definitions(),
            states: self.function().and_then(states),
            period: self.recurrence().map(Period::from),
        }
    }
}
