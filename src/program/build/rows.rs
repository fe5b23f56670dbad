//! Going through a list of lists. Its rows are made one at a time, and kept only where it is sorted or indexed.

use super::builder::{Builder, MAX_LENGTH, Need, indices, unwritten};
use super::members::{resolved, slice, view};
use crate::base::error::{Error, Result};
use crate::base::interval::Interval;
use crate::bounds::intervals::ListBounds;
use crate::kernel::expr::{Expr, Fold, Gather, List, ListFunction, Op, Term};
use crate::program::tree::{Call, Holds, Instruction, Returns, Rvalue, Slot};

pub(super) type WriteRow<'a> = &'a mut dyn FnMut(&mut Builder, &List) -> Result<()>;

/// Rows of numbers in two arrays, as the helpers take them.
#[derive(Clone, Copy)]
pub(super) struct RowStore {
    pub pool: usize,
    pub starts: usize,
}

impl RowStore {
    pub fn new(builder: &mut Builder) -> Self {
        Self {
            pool: builder.zeros("pool", Holds::Numbers, Interval::new(0, 0), 0),
            starts: builder.zeros("starts", Holds::Numbers, indices(), 1),
        }
    }

    /// Makes a row of what was put into the pool since the last.
    pub fn end_row(self, builder: &mut Builder) {
        builder.push(Instruction::Push(self.starts, builder.length(self.pool)));
    }

    fn count(self, builder: &Builder) -> Expr {
        builder.length(self.starts).with(Op::Sub, 1)
    }

    fn row(self, builder: &Builder, index: Expr) -> List {
        let ends = [index.clone(), index.with(Op::Add, 1)]
            .map(|index| Some(builder.item(self.starts, index)));
        slice(builder.list(self.pool), ends)
    }

    /// Declares an array of the rows' numbers in their rising order.
    pub fn sorted(self, builder: &mut Builder, is_distinct: bool) -> usize {
        let order = builder.array(
            "order",
            Holds::Numbers,
            ListBounds {
                length: indices(),
                members: indices(),
            },
        );
        let arguments = vec![
            Rvalue::Array(self.pool),
            Rvalue::Array(self.starts),
            Expr::int(is_distinct).into(),
        ];
        builder.push(Instruction::Fill(
            order,
            Call {
                name: "sorted_rows".into(),
                arguments,
                returns: Returns::Array(Holds::Numbers),
            },
        ));
        order
    }
}

impl Builder {
    /// Writes what `visit` adds once for each row of `list`, in order.
    pub fn each_row(&mut self, list: &List, visit: WriteRow<'_>) -> Result<()> {
        match &resolved(list) {
            List::Rows { rows, .. } => rows.iter().try_for_each(|row| visit(self, row)),
            List::Loop(gather, each) => {
                self.each_turn(each, Need::Order, &mut |builder, value, _| {
                    let element = each.element.bound_to(each.binder, value);
                    match gather {
                        Gather::Rows => visit(builder, &element),
                        Gather::Members => builder.each_row(&element, visit),
                    }
                })
            }
            List::Join(sides) => sides.iter().try_for_each(|side| self.each_row(side, visit)),
            List::If(condition, sides) => self.either(condition, &mut |builder, side| {
                builder.each_row(&sides[side], visit)
            }),
            List::Repeat(list, times) => {
                self.times(times, &mut |builder| builder.each_row(list, visit))
            }
            List::Row(rows, index) => self.with_row(rows, index, &mut |builder, row| {
                builder.each_row(row, visit)
            }),
            List::Winning => {
                let count = self.questions()?.count_winning(self)?;
                self.for_indices(count, |builder, index| {
                    builder.with_row(list, &index, visit)
                })
            }
            List::Slice(slice) if slice.list == List::Winning => {
                let count = self.questions()?.count_winning(self)?;
                self.each_index(slice, count, &mut |builder, index| {
                    builder.with_row(&slice.list, &index, visit)
                })
            }
            List::Slice(slice) => {
                let store = self.store(&slice.list)?;
                self.each_index(slice, store.count(self), &mut |builder, index| {
                    visit(builder, &store.row(builder, index))
                })
            }
            List::Apply(function, arguments) => self.each_made_by(*function, arguments, visit),
            _ => Err(too_deep()),
        }
    }

    /// The same for the row with this index.
    pub fn with_row(&mut self, list: &List, index: &Expr, visit: WriteRow<'_>) -> Result<()> {
        let pick = |rows: &List| List::Row(Box::new(rows.clone()), index.clone());
        let row = match &resolved(list) {
            list if resolved(&pick(list)) != pick(list) => resolved(&pick(list)),
            List::Row(rows, outer) => {
                return self.with_row(rows, outer, &mut |builder, row| {
                    builder.with_row(row, index, visit)
                });
            }
            List::Extreme(op, rows) if **rows == List::Winning => {
                let last = self.questions()?.count_winning(self)?.with(Op::Sub, 1);
                let end = List::Row(
                    rows.clone(),
                    if *op == Op::Min { Expr::int(0) } else { last },
                );
                return self.with_row(&end, index, visit);
            }
            List::Slice(slice) if slice.is_reversal() && slice.list == List::Winning => {
                let last = self.questions()?.count_winning(self)?.with(Op::Sub, 1);
                return self.with_row(&slice.list, &(last - index.clone()), visit);
            }
            List::Winning => {
                let index = self.lower(index)?;
                self.questions()?.winning(self, &index)?
            }
            list => {
                let (store, index) = (self.store(list)?, self.lower(index)?);
                store.row(self, index)
            }
        };
        visit(self, &row)
    }

    fn store(&mut self, list: &List) -> Result<RowStore> {
        if list.depth() > 2 {
            return Err(too_deep());
        }
        let store = RowStore::new(self);
        self.each_row(list, &mut |builder, row| {
            builder.append(store.pool, row)?;
            store.end_row(builder);
            Ok(())
        })?;
        Ok(store)
    }

    fn each_made_by(
        &mut self,
        function: ListFunction,
        arguments: &[Term],
        visit: WriteRow<'_>,
    ) -> Result<()> {
        match (function, arguments) {
            (ListFunction::Combinations, [Term::List(list), Term::Number(size)])
                if list.depth() == 1 =>
            {
                let (array, size) = (self.as_array(list, &Expr::TRUE)?, self.lower(size)?);
                let places = self.copy(
                    "places",
                    &List::Range([Expr::int(0), size.clone(), Expr::int(1)]),
                )?;
                self.make_room(places, &self.length(array));
                let row = view(size.clone(), |at| self.item(array, self.item(places, at)));
                self.stepping(
                    size.op(Op::Le, self.length(array)),
                    ("next_combination", places, Some(self.length(array).into())),
                    &row,
                    visit,
                )
            }
            (ListFunction::Partitions, [Term::Number(whole)]) => {
                let whole = self.lower(whole)?;
                let parts = self.copy(
                    "parts",
                    &List::Repeat(Box::new(List::Items(vec![Expr::int(1)])), whole.clone()),
                )?;
                self.make_room(parts, &whole.clone().with(Op::Max, 0));
                self.stepping(
                    whole.with(Op::Ge, 0),
                    ("next_partition", parts, None),
                    &self.list(parts),
                    visit,
                )
            }
            (ListFunction::Product, [Term::List(lists)]) => {
                let store = self.store(lists)?;
                let count = store.count(self);
                let places = self.copy("places", &view(count.clone(), |_| Expr::int(0)))?;
                self.make_room(places, &Expr::int(MAX_LENGTH));
                let start = |at: Expr| self.item(store.starts, at);
                let has_members = view(count.clone(), |at| {
                    start(at.clone()).op(Op::Lt, start(at.with(Op::Add, 1)))
                });
                let row = view(count, |at| {
                    self.item(store.pool, start(at.clone()) + self.item(places, at))
                });
                let has_any = self.lower(&Expr::Fold(Fold::All, Box::new(has_members)))?;
                self.stepping(
                    has_any,
                    ("next_product", places, Some(Rvalue::Array(store.starts))),
                    &row,
                    visit,
                )
            }
            (ListFunction::Sorted | ListFunction::Set, [Term::List(list)]) => {
                let store = self.store(list)?;
                let order = store.sorted(self, function == ListFunction::Set);
                self.for_each("row", indices(), self.list(order), |builder, index| {
                    visit(builder, &store.row(builder, index))
                })
            }
            _ => Err(too_deep()),
        }
    }

    /// Visits `row` for each state of an array, which a helper moves on with perhaps one more argument.
    fn stepping(
        &mut self,
        has_any: Expr,
        (helper, array, argument): (&str, usize, Option<Rvalue>),
        row: &List,
        visit: WriteRow<'_>,
    ) -> Result<()> {
        let goes_on = self.declare("more", Interval::new(0, 1), has_any);
        self.repeat_while(Expr::Var(goes_on), vec![Slot::Array(array)], |builder| {
            visit(builder, row)?;
            let arguments = std::iter::once(Rvalue::Changed(array))
                .chain(argument)
                .collect();
            let has_moved = builder.helped(
                "moved",
                Interval::new(0, 1),
                helper,
                arguments,
                Returns::Truth,
            );
            builder.push(Instruction::Set(goes_on, has_moved));
            Ok(())
        })
    }

    /// Gives the empty `array` the least or the greatest of the `rows`.
    pub fn fill_with_extreme(&mut self, array: usize, op: Op, rows: &List) -> Result<()> {
        let is_first = self.declare("first", Interval::new(0, 1), Expr::TRUE);
        self.each_row(rows, &mut |builder, row| {
            let row = builder.as_vector(row)?;
            let lists = vec![Rvalue::Array(row), Rvalue::Array(array)];
            let order = builder.helped(
                "order",
                Interval::new(-MAX_LENGTH, MAX_LENGTH),
                "list_order",
                lists,
                Returns::Number,
            );
            let is_better = order.with(if op == Op::Min { Op::Lt } else { Op::Gt }, 0);
            builder.when(
                Expr::any([Expr::Var(is_first).with(Op::Ne, 0), is_better]),
                |builder| {
                    builder.push(Instruction::Set(is_first, Expr::FALSE));
                    builder.push(Instruction::Truncate(array, Expr::int(0)));
                    builder.append(array, &builder.list(row))
                },
            )
        })
    }
}

fn too_deep() -> Error {
    unwritten("a list of lists of lists that is sorted, indexed or chosen from")
}
