//! The tree of a program whose output asks nothing of the game, and so needs no rule, table or search.

use std::rc::Rc;

use super::asks::{AskCode, Means};
use super::builder::{Builder, OpenBlock};
use super::cases::{Answering, CaseCode};
use crate::base::error::Result;
use crate::program::plan::Export;
use crate::program::plan::reliance::Admitted;
use crate::program::tree::Program;

pub(in crate::program) fn unaided(export: &Export, admitted: &Admitted) -> Result<Program> {
    let game = &export.game;
    let mut builder = Builder::new(game, &export.input, admitted);
    let asks = AskCode::new(game, export.first, Means::Formula([None, None]), None, None);
    let cases = CaseCode {
        export,
        admitted,
        table: None,
        answering: Answering::Questions(Rc::new(asks)),
    };
    builder.program.main =
        builder.block(OpenBlock::default(), |builder| cases.rounds(builder, 0))?;
    builder.program.prune();
    Ok(builder.program)
}
