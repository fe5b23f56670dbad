//! Filling a table again only when what it is made from has changed.

use super::cells::CellCode;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::{Field, Layout};
use crate::program::build::builder::Builder;
use crate::program::tree::{Call, Holds, Instruction, Slot};

pub(super) struct Refill {
    is_stale: usize,
    /// Numbers come first, so that lists are compared only when they have one length.
    watched: Vec<Watched>,
}

/// Something that the table is made from. It is compared with its last value as soon as it is read.
struct Watched {
    field: Field,
    level: usize,
    /// The variable or the array that holds that value.
    last: usize,
}

impl Refill {
    pub fn new(
        builder: &mut Builder,
        cells: &CellCode<'_>,
        filler: &Call,
        layout: &Layout,
    ) -> Self {
        let is_passed = |slot: Slot| filler.arguments.contains(&slot.into());
        let lists: Vec<usize> = (0..builder.lengths.len())
            .filter(|&list| is_passed(Slot::Array(list)))
            .collect();
        let is_used = |field: &Field| match *field {
            Field::Number(variable) => {
                is_passed(Slot::Number(variable))
                    || lists.iter().any(|&list| builder.lengths[list] == variable)
            }
            Field::List(list) => lists.contains(&list),
        };
        let levels = layout.levels[1..=cells.plan.level].iter();
        let mut fields: Vec<Field> = levels
            .flat_map(|level| &level.fields)
            .copied()
            .filter(is_used)
            .collect();
        fields.sort_by_key(|field| field.list());
        let watch = |field: Field| Watched {
            field,
            level: layout.level_of(field),
            last: match field {
                Field::Number(variable) => {
                    let bounds = builder.program.bounds[variable]
                        .clone()
                        .union(Interval::new(0, 0));
                    builder.named(format!("last_{}", builder.program.names[variable]), bounds)
                }
                Field::List(list) => {
                    let name = format!("last_{}", builder.program.arrays[list].name);
                    builder.named_array(
                        name,
                        Holds::Numbers,
                        builder.program.array_bounds[list].clone(),
                    )
                }
            },
        };
        Self {
            watched: fields.into_iter().map(watch).collect(),
            is_stale: builder.named("is_stale".into(), Interval::new(0, 1)),
        }
    }

    pub fn after_reading(
        &self,
        builder: &mut Builder,
        cells: &CellCode<'_>,
        filler: &Call,
        level: usize,
    ) -> Result<()> {
        if level == 0 {
            self.declare(builder, cells);
        }
        for watched in self.watched.iter().filter(|watched| watched.level == level) {
            self.compare(builder, watched)?;
        }
        if level != cells.plan.level {
            return Ok(());
        }
        let outgrown = cells
            .tops()
            .map(|(top, pile)| pile.op(Op::Gt, Expr::Var(top)));
        builder.when(
            Expr::any([self.stale_is(1)].into_iter().chain(outgrown)),
            |builder| {
                cells
                    .tops()
                    .for_each(|(top, pile)| builder.push(Instruction::Set(top, pile)));
                builder.push(Instruction::Refill(cells.array, filler.clone()));
                builder.push(Instruction::Set(self.is_stale, Expr::FALSE));
                Ok(())
            },
        )
    }

    fn stale_is(&self, value: i64) -> Expr {
        Expr::Var(self.is_stale).with(Op::Eq, value)
    }

    fn declare(&self, builder: &mut Builder, cells: &CellCode<'_>) {
        builder.push(Instruction::Zeros(cells.array, Expr::int(0)));
        builder.push(Instruction::Let(self.is_stale, Expr::int(1).into()));
        for (top, _) in cells.tops() {
            let low = builder.program.bounds[top].low.clone().unwrap_or_default();
            builder.push(Instruction::Let(top, Expr::Const(low).into()));
        }
        for watched in &self.watched {
            builder.push(match watched.field {
                Field::Number(_) => Instruction::Let(watched.last, Expr::int(0).into()),
                Field::List(_) => Instruction::Zeros(watched.last, Expr::int(0)),
            });
        }
    }

    fn compare(&self, builder: &mut Builder, &Watched { field, last, .. }: &Watched) -> Result<()> {
        let mark = || Instruction::Set(self.is_stale, Expr::TRUE);
        match field {
            Field::Number(variable) => {
                let differs = Expr::Var(variable).op(Op::Ne, Expr::Var(last));
                builder.push(Instruction::If(
                    differs,
                    vec![Instruction::Set(last, Expr::Var(variable)), mark()],
                ));
            }
            Field::List(list) => {
                let length = builder.lengths[list];
                let bounds = builder.program.bounds[length]
                    .clone()
                    .union(Interval::new(0, 0));
                let indices = List::Range([Expr::int(0), Expr::Var(length), Expr::int(1)]);
                builder.when(self.stale_is(0), |builder| {
                    builder.for_each("i", bounds, indices, |builder, index| {
                        let differs = builder
                            .item(list, index.clone())
                            .op(Op::Ne, builder.item(last, index));
                        builder.push_if(differs, mark());
                        Ok(())
                    })
                })?;
                builder.push_if(self.stale_is(1), Instruction::Copy(last, list));
            }
        }
        Ok(())
    }
}
