//! Grundy values in words.

use std::fmt::Write;

use super::{Words, automaton, status};
use crate::base::text;
use crate::check::GrundyFunction;
use crate::kernel::game::Game;
use crate::kernel::grundy::Recurrence;
use crate::render::Style;
use crate::report::diagram::Diagram;
use crate::report::grundy::GrundyValues;

impl Words for GrundyValues {
    fn words(&self, style: &Style) -> String {
        self.table() + &self.rule_in_words(style)
    }
}

impl GrundyValues {
    /// All but the values themselves.
    pub fn rule_in_words(&self, style: &Style) -> String {
        let game = &self.game;
        let known = match &self.rule {
            None => return String::new(),
            Some(Err(error)) => {
                return format!(
                    "{}: {}.\n",
                    style.stress("Unknown"),
                    error.describe(style.naming)
                );
            }
            Some(Ok(known)) => known,
        };
        self.function()
            .map(|values| function(game, values))
            .unwrap_or_default()
            + &String::from_iter(self.definitions().into_iter().map(|line| line + "\n"))
            + &status::of(game, known, "all pile sizes", style)
    }

    /// Rows of values, each labelled with its first position. A row is one period, if that is of a handy length.
    pub(crate) fn table(&self) -> String {
        let piles = &self.game.piles;
        let row_length = match self.recurrence().map(|recurrence| recurrence.period) {
            _ if piles.len() > 1 => self.side,
            Some(period @ ..=36) => period * (20 / period).max(1),
            _ => 20,
        };
        let subject = if self.game.list.is_some() {
            "one pile".into()
        } else {
            text::list(piles.iter().cloned(), "and")
        };
        let parameters = self
            .game
            .parameters
            .iter()
            .zip(&self.parameters)
            .map(|(name, value)| format!("{name} = {value}"));
        let mut text = match text::list(parameters, "and") {
            parameters if parameters.is_empty() => format!("Grundy values of {subject}:\n"),
            parameters => format!("Grundy values of {subject}, for {parameters}:\n"),
        };
        let width = self
            .values
            .iter()
            .flatten()
            .max()
            .map_or(1, |most| most.to_string().len());
        let label_width = self.side.to_string().len();
        for (row, values) in self.values.chunks(row_length).enumerate() {
            let mut label: Vec<String> = Vec::new();
            for (place, name) in piles.iter().enumerate().take(piles.len().max(2) - 1) {
                let size =
                    row * row_length / self.side.pow((piles.len() - 1 - place) as u32) % self.side;
                label.push(format!("{name} = {size:label_width$}"));
            }
            text += &format!("  {}: ", label.join(", "));
            for value in values {
                // Writing to a string cannot fail.
                let _ = match value {
                    Some(value) => write!(text, " {value:width$}"),
                    None => write!(text, " {:>width$}", "-"),
                };
            }
            text.push('\n');
        }
        text + if self.rule.is_some() { "\n" } else { "" }
    }
}

/// What gives the values: a formula, a period or an automaton.
pub fn function(game: &Game, values: &GrundyFunction) -> String {
    let pile = game.piles.join(", ");
    let mut text = String::new();
    if let Some(formula) = values.readable_formula() {
        text += &format!("g({pile}) = {}\n", formula.show(game.variables()));
    }
    if let Some(diagram) = Diagram::of_values(game, values) {
        text += "No formula was found, but the digits tell a pile's value from a wrong one.\n";
        let (lead, rows) = automaton::table(&diagram, ["wrong", "right"]);
        // So far in, the rows are a block of code in Markdown too.
        let rows = rows.into_iter().map(|row| format!("    {row}\n"));
        text += &format!("{}\n\n{}\n", lead.join("\n"), rows.collect::<String>());
    }
    text + &match values.recurrence {
        Some(Recurrence {
            start,
            period,
            saltus: 0,
        }) => format!("The values repeat with least period {period}, from {pile} = {start} on.\n"),
        Some(Recurrence {
            start,
            period,
            saltus,
        }) => format!(
            "g({pile} + {period}) = g({pile}) + {saltus} from {pile} = {start} on, and no shorter period has a saltus.\n"
        ),
        None => String::new(),
    }
}
