//! From a plan to a program's tree.

mod automaton;
mod builder;
mod cases;
mod folds;
pub(super) mod names;
mod reading;
mod rule;
mod table;

use self::builder::{Builder, OpenBlock};
use self::cases::{CaseCode, SharedFold};
use self::table::TableCode;
use crate::base::error::{Error, Result};
use crate::program::plan::reliance::Admitted;
use crate::program::plan::{Export, Plan};
use crate::program::tree::{Program, Returns};

pub(super) fn build(export: &Export, admitted: &Admitted) -> Result<Program> {
    let game = &export.game;
    let mut builder = Builder::new(&export.input, admitted);
    let table = match &export.plan {
        Plan::Table(plan) => Some(TableCode::new(
            &mut builder,
            game,
            plan,
            &export.input.layout,
        )?),
        _ => None,
    };
    let shared = SharedFold::all(&mut builder, export);
    let first_wins = builder.function("first_wins", "", Returns::Truth, |builder| {
        builder.open[0].known = shared.iter().map(SharedFold::stand_in).collect();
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
    let cases = CaseCode {
        export,
        admitted,
        table,
        shared,
        first_wins,
    };
    builder.program.main =
        builder.block(OpenBlock::default(), |builder| cases.rounds(builder, 0))?;
    Ok(builder.program)
}
