//! Going through a list of numbers, and writing one out as an array.

use super::builder::{Builder, Need, indices, unwritten};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::ListBounds;
use crate::kernel::expr::{
    End, Expr, Fold, Generator, Label, List, ListFunction, Op, Slice, Term, TermRef,
};
use crate::program::tree::{Holds, Instruction, Storage};

/// More constants than this in a list are written out above the functions.
const MAX_INLINE: usize = 12;
/// The binder of a [view], which no text nests generators deeply enough to have.
const VIEW: usize = 1 << 17;

/// Is given a member of a list, and how many times it counts.
pub(super) type WriteMember<'a> = &'a mut dyn FnMut(&mut Builder, Expr, Expr) -> Result<()>;
/// The same for the value of a generator's name.
type WriteTurn<'a> = &'a mut dyn FnMut(&mut Builder, TermRef<'_>, Expr) -> Result<()>;

/// The list of `member(index)` for each index below `length`. An item of it costs no copy.
pub(super) fn view(length: Expr, member: impl FnOnce(Expr) -> Expr) -> List {
    List::Generator(Box::new(Generator {
        element: member(Expr::Bound(VIEW)),
        binder: VIEW,
        name: Label("at".into()),
        source: List::Range([Expr::int(0), length, Expr::int(1)]),
        condition: Expr::TRUE,
    }))
}

pub(super) fn slice(list: List, ends: [Option<Expr>; 2]) -> List {
    List::Slice(Box::new(Slice {
        list,
        ends: ends.map(|end| end.map_or(End::Open, End::At)),
        step: Expr::int(1),
    }))
}

/// `list`, with each written-out row that it picks in place of the pick.
pub(super) fn resolved(list: &List) -> List {
    if let List::Row(rows, index) = list
        && let List::Rows { rows, .. } = resolved(rows)
        && let Some(row) = index.as_int().and_then(|index| rows.get(index.index()?))
    {
        return resolved(row);
    }
    list.clone()
}

fn product(one: Expr, other: &Expr) -> Expr {
    match (one == Expr::int(1), *other == Expr::int(1)) {
        (true, _) => other.clone(),
        (_, true) => one,
        _ => one.op(Op::Mul, other.clone()),
    }
}

fn constants(list: &List) -> Option<Vec<Int>> {
    match list {
        List::Values(values) => Some(values.to_vec()),
        List::Items(items) => items.iter().map(|item| item.as_int().cloned()).collect(),
        _ => None,
    }
}

impl Builder {
    /// Writes a loop over `list`, in which `visit` adds the body. `name` suits its members.
    pub fn each(
        &mut self,
        list: &List,
        name: &str,
        need: Need,
        visit: WriteMember<'_>,
    ) -> Result<()> {
        let member = |builder: &mut Self, member: &Expr| {
            if need == Need::Count {
                Ok(Expr::FALSE)
            } else {
                builder.lower(member)
            }
        };
        let plain = match &resolved(list) {
            List::Generator(each) => {
                return self.each_turn(each, need, &mut |builder, value, times| {
                    let element = member(builder, &each.element.bound_to(each.binder, value))?;
                    visit(builder, element, times)
                });
            }
            List::Loop(_, each) => {
                return self.each_turn(each, need, &mut |builder, value, times| {
                    let inner = each.element.bound_to(each.binder, value);
                    builder.each(&inner, name, need, &mut |builder, member, own| {
                        visit(builder, member, product(own, &times))
                    })
                });
            }
            List::Repeat(list, times) if need == Need::Order => {
                return self.times(times, &mut |builder| builder.each(list, name, need, visit));
            }
            List::Repeat(list, times) => {
                let times = self.lower(times)?;
                let is_sure = self.bounds().of(&times).never_below(1);
                let happens = if is_sure {
                    Expr::TRUE
                } else {
                    times.clone().with(Op::Gt, 0)
                };
                return self.when(happens, |builder| {
                    builder.each(list, name, need, &mut |builder, member, own| {
                        visit(builder, member, product(own, &times))
                    })
                });
            }
            List::Items(items) if items.len() <= 1 => {
                return items.iter().try_for_each(|item| {
                    let item = member(self, item)?;
                    visit(self, item, Expr::int(1))
                });
            }
            List::Join(sides) => {
                return sides
                    .iter()
                    .try_for_each(|side| self.each(side, name, need, visit));
            }
            List::If(condition, sides) => {
                return self.either(condition, &mut |builder, side| {
                    builder.each(&sides[side], name, need, visit)
                });
            }
            List::Row(rows, index) => {
                return self.with_row(rows, index, &mut |builder, row| {
                    builder.each(row, name, need, visit)
                });
            }
            List::Slice(slice) => {
                let array = self.as_array(&slice.list, &Expr::TRUE)?;
                return self.each_index(slice, self.length(array), &mut |builder, index| {
                    visit(builder, builder.item(array, index), Expr::int(1))
                });
            }
            list @ (List::Apply(..) | List::Extreme(..)) => {
                let array = self.as_array(list, &Expr::TRUE)?;
                self.list(array)
            }
            List::Defined(call) => {
                return Err(unwritten(&format!(
                    "`{}`, which calls itself and gives a list",
                    call.name.0
                )));
            }
            list => self.plain_list(list)?,
        };
        let bounds = self.bounds().of_list(&plain).members;
        self.for_each(name, bounds, plain, |builder, member| {
            visit(builder, member, Expr::int(1))
        })
    }

    /// Writes the turns of `each` that meet its condition.
    pub fn each_turn<E>(
        &mut self,
        each: &Generator<E>,
        need: Need,
        visit: WriteTurn<'_>,
    ) -> Result<()> {
        let mut turn = |builder: &mut Self, value: TermRef<'_>, times: Expr| {
            let condition = builder.lower(&each.condition.bound_to(each.binder, value))?;
            builder.when(condition, |builder| visit(builder, value, times))
        };
        if each.source.depth() == 1 {
            return self.each(
                &each.source,
                &each.name.0,
                need.max(Need::Members),
                &mut |builder, member, times| turn(builder, TermRef::Number(&member), times),
            );
        }
        self.each_row(&each.source, &mut |builder, row| {
            let row = builder.settled(row)?;
            turn(builder, TermRef::List(&row), Expr::int(1))
        })
    }

    /// `list` in a form that may be read many times at no further cost.
    pub fn settled(&mut self, list: &List) -> Result<List> {
        Ok(match resolved(list) {
            list if list.depth() > 1 => list,
            list @ (List::Var(..) | List::Range(_)) => list,
            List::Generator(each) if each.binder == VIEW => List::Generator(each),
            list => {
                let array = self.as_array(&list, &Expr::TRUE)?;
                self.list(array)
            }
        })
    }

    /// What `write` adds for side 0 where `condition` holds, and for side 1 elsewhere.
    pub fn either(
        &mut self,
        condition: &Expr,
        write: &mut dyn FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let condition = self.lower_condition(condition)?;
        self.when(condition.clone(), |builder| write(builder, 0))?;
        self.when(!condition, |builder| write(builder, 1))
    }

    pub fn times(
        &mut self,
        times: &Expr,
        write: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let times = self.lower(times)?;
        if times == Expr::int(1) {
            return write(self);
        }
        let bounds = self.bounds().of(&times).union(Interval::new(0, 0));
        self.for_each(
            "round",
            bounds,
            List::Range([Expr::int(0), times, Expr::int(1)]),
            |builder, _| write(builder),
        )
    }

    /// The indices that `slice` takes of a list of this length, as the ends and the step of a range.
    fn indices_of(&mut self, slice: &Slice, length: &Expr, guard: &Expr) -> Result<[Expr; 3]> {
        let step = self.lower_under(&slice.step, guard)?;
        let is_falling = step.as_int().is_some_and(Int::is_negative);
        if !is_falling && !self.bounds().of(&step).never_below(1) {
            return Err(unwritten("a slice whose step may be negative"));
        }
        let (low, high) = (
            Expr::int(-i64::from(is_falling)),
            if is_falling {
                length.clone().with(Op::Sub, 1).folded()
            } else {
                length.clone()
            },
        );
        let mut place = |end: &End, open: &Expr| -> Result<Expr> {
            Ok(match end {
                End::Open => open.clone(),
                End::At(place) => self
                    .lower_under(place, guard)?
                    .op(Op::Min, high.clone())
                    .folded(),
                End::Back(back) => length
                    .clone()
                    .with(Op::Sub, back.clone())
                    .op(Op::Max, low.clone()),
            })
        };
        let (first, last) = if is_falling {
            (&high, &low)
        } else {
            (&low, &high)
        };
        Ok([
            place(&slice.ends[0], first)?,
            place(&slice.ends[1], last)?,
            step,
        ])
    }

    /// Writes a loop over those indices.
    pub fn each_index(
        &mut self,
        slice: &Slice,
        length: Expr,
        write: &mut dyn FnMut(&mut Self, Expr) -> Result<()>,
    ) -> Result<()> {
        let range = self.indices_of(slice, &length, &Expr::TRUE)?;
        let bounds = self.bounds().of(&length).union(Interval::new(0, 0));
        self.for_each("at", bounds, List::Range(range), write)
    }

    /// A list that a loop can take as it is.
    pub fn plain_list(&mut self, list: &List) -> Result<List> {
        match constants(list) {
            Some(members) if members.len() > MAX_INLINE => {
                let array = self.constant("values", "", members);
                return Ok(self.list(array));
            }
            Some(members) => {
                return Ok(List::Items(members.into_iter().map(Expr::Const).collect()));
            }
            None => {}
        }
        match list {
            List::Var(array, _) => return Ok(self.list(*array)),
            List::Range([.., step])
                if step.as_bool() != Some(true) && !self.bounds().of(step).never_below(1) =>
            {
                return Err(unwritten("a range whose step may be negative"));
            }
            _ => {}
        }
        let parts: Vec<Expr> = list
            .expressions()
            .into_iter()
            .map(|part| self.lower(part))
            .collect::<Result<_>>()?;
        let mut parts = parts.into_iter();
        Ok(list.map(&mut |old| parts.next().unwrap_or_else(|| old.clone())))
    }

    /// `list[index]`, with no copy of the list where its form allows that.
    pub fn member(&mut self, list: &List, index: &Expr, guard: &Expr) -> Result<Expr> {
        let list = resolved(list);
        let (whole, is_reversed) = match &list {
            List::Items(items)
                if let Some(item) = index.as_int().and_then(|index| items.get(index.index()?)) =>
            {
                return self.lower_under(item, guard);
            }
            List::Generator(each) if each.binder == VIEW => {
                let index = self.lower_under(index, guard)?;
                return self.lower_under(&each.element.bind(VIEW, &index), guard);
            }
            List::Slice(slice) if slice.is_reversal() => (&slice.list, true),
            list => (list, false),
        };
        let array = self.as_array(whole, guard)?;
        let index = self.lower_under(index, guard)?;
        Ok(self.item(
            array,
            if is_reversed {
                self.length(array).with(Op::Sub, 1) - index
            } else {
                index
            },
        ))
    }

    /// The length of `list`, unless its members must be counted.
    pub fn known_length(&mut self, list: &List, guard: &Expr) -> Result<Option<Expr>> {
        Ok(Some(match &resolved(list) {
            List::Winning => self.questions()?.count_winning(self)?,
            List::Generator(each)
                if let (VIEW, List::Range([_, length, _])) = (each.binder, &each.source) =>
            {
                self.lower_under(length, guard)?
            }
            list @ (List::Var(..) | List::Apply(ListFunction::Set, _)) if list.depth() == 1 => {
                let array = self.as_array(list, guard)?;
                self.length(array)
            }
            List::Slice(slice)
                if let (List::Var(array, _), true) = (&slice.list, slice.step == Expr::int(1)) =>
            {
                let [start, stop, _] = self.indices_of(slice, &self.length(*array), guard)?;
                (stop - start).with(Op::Max, 0)
            }
            _ => return Ok(None),
        }))
    }

    /// An array with the members of `list`.
    pub fn as_array(&mut self, list: &List, guard: &Expr) -> Result<usize> {
        let list = &resolved(list);
        if let List::Var(array, _) = list {
            return Ok(*array);
        }
        if let Some(members) = constants(list).filter(|members| !members.is_empty()) {
            return Ok(self.constant("values", "", members));
        }
        if let Some((_, array)) = self
            .open
            .iter()
            .flat_map(|block| &block.arrays)
            .find(|known| known.0 == *list)
        {
            return Ok(*array);
        }
        // Its members' bounds are those of what is put into it.
        let length = self
            .bounds()
            .of_list(list)
            .length
            .intersection(indices())
            .union(Interval::new(0, 0));
        let array = self.array(
            "items",
            Holds::Numbers,
            ListBounds {
                length,
                members: Interval::new(1, 0),
            },
        );
        let whole = Expr::Fold(Fold::Sum, Box::new(list.clone()));
        let is_safe = self.work_out(
            &whole,
            Instruction::Zeros(array, Expr::int(0)),
            guard,
            &mut |builder| builder.fill(array, list),
        )?;
        if self.program.array_bounds[array].members.is_empty() {
            self.program.array_bounds[array].members = Interval::new(0, 0);
        }
        if is_safe {
            let level = self.level(&whole);
            self.open[level].arrays.push((list.clone(), array));
        }
        Ok(array)
    }

    /// The same as one that a helper can take.
    pub fn as_vector(&mut self, list: &List) -> Result<usize> {
        let array = self.as_array(list, &Expr::TRUE)?;
        match self.program.arrays[array].storage {
            Storage::Local => Ok(array),
            _ => self.copy("items", list),
        }
    }

    /// Declares an array with the members of `list`, here and for the caller to change.
    pub fn copy(&mut self, name: &str, list: &List) -> Result<usize> {
        let array = self.zeros(name, Holds::Numbers, Interval::new(0, 0), 0);
        self.program.array_bounds[array].length = self
            .bounds()
            .of_list(list)
            .length
            .intersection(indices())
            .union(Interval::new(0, 0));
        self.append(array, list).map(|()| array)
    }

    /// Widens the bounds of the members of `array` to hold `member`.
    pub fn make_room(&mut self, array: usize, member: &Expr) {
        let (new, old) = (
            self.bounds().of(member),
            &mut self.program.array_bounds[array].members,
        );
        *old = if old.is_empty() {
            new
        } else {
            old.clone().union(new)
        };
    }

    pub fn put(&mut self, array: usize, member: Expr) {
        self.make_room(array, &member);
        self.push(Instruction::Push(array, member));
    }

    pub fn append(&mut self, array: usize, list: &List) -> Result<()> {
        self.each(list, "x", Need::Order, &mut |builder, member, _| {
            builder.put(array, member);
            Ok(())
        })
    }

    /// Gives the empty `array` the members of `list`.
    fn fill(&mut self, array: usize, list: &List) -> Result<()> {
        let (function, source) = match list {
            List::Extreme(op, rows) => return self.fill_with_extreme(array, *op, rows),
            List::Apply(function, arguments) if let [Term::List(source)] = &arguments[..] => {
                (*function, source)
            }
            _ => return self.append(array, list),
        };
        if function == ListFunction::Accumulate {
            let bounds = self
                .bounds()
                .of_list(list)
                .members
                .union(Interval::new(0, 0));
            let total = self.declare("total", bounds, Expr::int(0));
            return self.each(source, "x", Need::Order, &mut |builder, member, _| {
                builder.push(Instruction::Set(total, Expr::Var(total) + member));
                builder.put(array, Expr::Var(total));
                Ok(())
            });
        }
        if function == ListFunction::Sorted {
            self.append(array, source)?;
            self.push(Instruction::Sort(array));
            return Ok(());
        }
        let all = self.copy("all", source)?;
        self.push(Instruction::Sort(all));
        self.for_indices(self.length(all), |builder, index| {
            let (member, before) = (
                builder.item(all, index.clone()),
                builder.item(all, index.clone().with(Op::Sub, 1)),
            );
            let is_new = Expr::any([index.with(Op::Eq, 0), member.clone().op(Op::Ne, before)]);
            builder.when(is_new, |builder| {
                builder.put(array, member);
                Ok(())
            })
        })
    }
}
