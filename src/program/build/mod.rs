//! From a plan to a program's tree.

mod automaton;
pub(super) mod builder;
mod folds;
pub(super) mod leeway;
pub(super) mod names;
mod reading;
mod rule;
mod table;
mod values;

use self::builder::{Builder, Frame};
use self::reading::Reading;
use self::table::TableCode;
use crate::base::error::{Error, Result};
use crate::program::plan::reliance::Admitted;
use crate::program::plan::{Export, Plan};
use crate::program::tree::{Program, Returns};

fn build(export: &Export, admitted: &Admitted) -> Result<Program> {
    let game = &export.game;
    let mut builder = Builder::new(&export.input, admitted);
    let table = match &export.plan {
        Plan::Table(plan) => Some(TableCode::new(&mut builder, game, plan)?),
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
