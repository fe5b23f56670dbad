//! A solution to submit. It is built once, as a [`tree`], and each language then writes that out.

mod automaton;
mod builder;
mod cpp;
mod folds;
mod header;
mod infix;
mod leeway;
mod names;
mod python;
mod reading;
mod rule;
mod rust;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod values;

use self::builder::{Builder, Frame};
pub(super) use self::header::cost;
use self::reading::Reading;
use self::table::TableCode;
use self::tree::{Program, Returns};
use crate::base::error::{Error, Result};
use crate::report::export::reliance::Admitted;
use crate::report::export::{Export, Means};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Python,
    Rust,
}

/// A program that reads the judge's input and prints each case's winner.
pub fn program(export: &Export, language: Language) -> Result<String> {
    let (program, admitted) = leeway::most_lenient(export, language)?;
    let verdicts = [export.first, export.first.opponent()].map(|player| export.game.name(player));
    let is_wide = || match program.widest() {
        Some(..=63) => Ok(false),
        Some(..=126) => Ok(true),
        _ => Err(Error::undecided(
            "within the limits, a value may need more than 128 bits; export python instead",
        )),
    };
    let (mark, code) = match language {
        Language::Cpp => ("//", cpp::write(&program, is_wide()?, verdicts)),
        Language::Python => ("#", python::write(&program, verdicts)),
        Language::Rust => ("//", rust::write(&program, is_wide()?, verdicts)),
    };
    let header: String = header::lines(export, &admitted)
        .iter()
        .map(|line| text::comment(mark, line))
        .collect();
    Ok(header + &code)
}

fn build(export: &Export, admitted: &Admitted) -> Result<Program> {
    let game = &export.game;
    let mut builder = Builder::new(&export.input, admitted);
    let table = match &export.means {
        Means::Table(plan) => Some(TableCode::new(&mut builder, game, plan)?),
        _ => None,
    };
    let first_wins = builder.function("first_wins", "", Returns::Truth, |builder| {
        match (
            &table,
            export.rule(),
            export
                .solved()
                .and_then(|solved| solved.solution().machines()),
        ) {
            (Some(table), ..) => table.look_up(builder, export.first)?,
            (_, Some(rule), _) => rule::write(builder, game, &rule)?,
            (.., Some(machines)) => automaton::write(builder, &machines[export.first])?,
            _ => return Err(Error::undecided("the rule has no cases to write out")),
        }
        Ok(())
    })?;
    let reading = Reading { export, admitted };
    builder.program.main = builder.block(Frame::default(), |builder| {
        reading.header(builder)?;
        table
            .iter()
            .for_each(|table| table.before_the_cases(builder));
        reading.cases(builder, first_wins)
    })?;
    Ok(builder.program)
}
