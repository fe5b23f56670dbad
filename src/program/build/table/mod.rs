//! The code of a table: the functions that fill it, and the look-up in it.

mod cells;
mod values;
mod winners;

use self::cells::CellCode;
use super::builder::Builder;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::program::plan::table::TablePlan;
use crate::program::tree::{Call, Instruction, Rvalue};

pub(super) struct TableCode<'a> {
    cells: CellCode<'a>,
    /// Returns the table.
    filler: Call,
}

impl<'a> TableCode<'a> {
    /// Adds the functions.
    pub fn new(builder: &mut Builder, game: &'a Game, plan: &'a TablePlan) -> Result<Self> {
        let cells = CellCode::new(builder, game, plan);
        let filler = if plan.holds_values {
            cells.table_of_values(builder)?
        } else {
            cells.table_of_winners(builder)?
        };
        Ok(Self { cells, filler })
    }

    /// What `main` does once the numbers that all the cases share are read.
    pub fn before_the_cases(&self, builder: &mut Builder) {
        if !self.cells.plan.is_per_case {
            self.fill(builder);
        }
    }

    /// The body of `first_wins`.
    pub fn look_up(&self, builder: &mut Builder, first: Player) -> Result<()> {
        let CellCode {
            plan,
            values,
            array,
            ..
        } = &self.cells;
        for axis in &plan.axes {
            if let Expr::Var(top) = values[axis.top_variable] {
                builder.push(Instruction::Let(top, Expr::Var(axis.variable).into()));
            }
        }
        if plan.is_per_case {
            self.fill(builder);
        }
        let cell = builder.item(*array, self.cells.index(values, first));
        let wins = if plan.holds_values {
            self.cells.by_xor(builder, &cell)?
        } else {
            cell
        };
        builder.push(Instruction::Return(Rvalue::Truth(wins)));
        Ok(())
    }

    fn fill(&self, builder: &mut Builder) {
        builder.push(Instruction::Fill(self.cells.array, self.filler.clone()));
    }
}
