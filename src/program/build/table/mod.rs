//! The code of a table: the functions that fill it, and the look-up in it.

mod cells;
mod refill;
mod values;
mod winners;

use self::cells::CellCode;
use self::refill::Refill;
use super::builder::Builder;
use super::members::view;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Fold, Op};
use crate::kernel::grundy::xor_is_not_zero;

use crate::kernel::game::{Game, Layout};
use crate::program::plan::table::TablePlan;
use crate::program::tree::{Call, Instruction, Rvalue};

pub(super) struct TableCode<'a> {
    cells: CellCode<'a>,
    /// Returns the table.
    filler: Call,
    layout: &'a Layout,
    /// Missing if the table is filled once.
    refill: Option<Refill>,
}

impl<'a> TableCode<'a> {
    /// Adds the functions.
    pub fn new(
        builder: &mut Builder,
        game: &'a Game,
        plan: &'a TablePlan,
        layout: &'a Layout,
    ) -> Result<Self> {
        let cells = CellCode::new(builder, game, plan);
        let filler = if plan.holds_values {
            cells.table_of_values(builder)?
        } else {
            cells.table_of_winners(builder)?
        };
        let repeats = plan.level > 0 && !layout.is_one_case();
        let refill = repeats.then(|| Refill::new(builder, &cells, &filler, layout));
        Ok(Self {
            cells,
            filler,
            layout,
            refill,
        })
    }

    /// What `main` does once a round of `level` is read and checked.
    pub fn after_reading(&self, builder: &mut Builder, level: usize) -> Result<()> {
        match &self.refill {
            Some(refill) => refill.after_reading(builder, &self.cells, &self.filler, level)?,
            None if level == 0 && !self.layout.is_one_case() => self.fill(builder),
            None => {}
        }
        Ok(())
    }

    /// The body of `first_wins`.
    pub fn look_up(&self, builder: &mut Builder, first: Player) -> Result<()> {
        let plan = self.cells.plan;
        if self.layout.is_one_case() {
            for (top, pile) in self.cells.tops() {
                builder.push(Instruction::Let(top, pile.into()));
            }
            self.fill(builder);
        }
        let cell = self.entry(builder, first);
        let wins = if plan.holds_values {
            self.cells.by_xor(builder, &cell)?
        } else {
            cell
        };
        builder.push(Instruction::Return(Rvalue::Truth(wins)));
        Ok(())
    }

    /// What a case does before its questions, where `first_wins` does not.
    pub fn make_ready(&self, builder: &mut Builder) {
        if self.layout.is_one_case() {
            self.fill(builder);
        }
    }

    /// The entry for the piles as they stand: whether `mover` wins, or the value of pile 0. No axis follows the case.
    pub fn entry(&self, builder: &Builder, mover: Player) -> Expr {
        builder.item(
            self.cells.array,
            self.cells.index(&self.cells.asked(), mover),
        )
    }

    /// Where `mover` wins.
    pub fn formula(&self, builder: &Builder, mover: Player) -> Expr {
        let CellCode {
            game,
            plan,
            values,
            array,
        } = &self.cells;
        let value = |(pile, &kind): (usize, &usize)| {
            let values = [&[Expr::Var(pile), Expr::int(kind)], &values[2..]].concat();
            builder.item(*array, self.cells.index(&values, mover))
        };
        match plan
            .kinds
            .iter()
            .enumerate()
            .map(value)
            .reduce(|xor, value| xor.op(Op::BitXor, value))
        {
            Some(xor) => xor.with(Op::Ne, 0),
            None if game.lists().len() > 1 => self.by_fields(builder, mover),
            None if plan.holds_values => {
                xor_is_not_zero(game, &self.entry(builder, mover), game.whole_list(0))
            }
            None => self.entry(builder, mover),
        }
    }

    /// Whether the values of piles with fields have an xor other than 0.
    fn by_fields(&self, builder: &Builder, mover: Player) -> Expr {
        let game = self.cells.game;
        let list = |field: usize| Box::new(game.whole_list(field));
        let values = view(Expr::Fold(Fold::Len, list(0)), |index| {
            self.entry(builder, mover).rewrite(&|node| match *node {
                Expr::Var(field) if field < game.piles.len() => {
                    Some(Expr::Item(list(field), Box::new(index.clone())))
                }
                _ => None,
            })
        });
        Expr::Fold(Fold::Xor, Box::new(values)).with(Op::Ne, 0)
    }

    fn fill(&self, builder: &mut Builder) {
        builder.push(Instruction::Fill(self.cells.array, self.filler.clone()));
    }
}
