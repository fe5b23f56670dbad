//! A list of small cases, in words, as JSON and as CSV.

mod csv;
mod json;
mod view;
mod words;

use crate::base::player::Fate;
use crate::check::NamedValue;
use crate::kernel::game::{Field, Game, State};
use crate::play::name;

/// Each of `fields` by name, with its value in `case`.
fn named<'a>(game: &'a Game, fields: &[Field], case: &'a State) -> Vec<(&'a str, NamedValue<'a>)> {
    let value = |field: Field| match field {
        Field::Number(variable) => NamedValue::Number(&case.values[variable]),
        Field::List(list) => NamedValue::List(&case.lists[list]),
    };
    let fields = fields.iter();
    fields
        .map(|&field| (name(game, field), value(field)))
        .collect()
}

/// A number, or a list in brackets with `gap` between its members.
fn written(value: &NamedValue<'_>, gap: &str) -> String {
    match value {
        NamedValue::Number(number) => number.to_string(),
        NamedValue::List(members) => {
            let members: Vec<String> = members.iter().map(ToString::to_string).collect();
            format!("[{}]", members.join(gap))
        }
    }
}

fn participle(fate: Fate) -> &'static str {
    match fate {
        Fate::Wins => "won",
        Fate::Loses => "lost",
        Fate::Draws => "drawn",
    }
}
