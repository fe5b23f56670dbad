//! Going through a list, and putting one on the heap. A member of a list of lists is a list's word.

use super::{Scene, named};
use crate::kernel::expr::{
    End, Expr, Gather, Generator, List, ListBuiltin, ListFunction, Op, Slice, Term,
};
use crate::machine::builder::{ANY, Builder};
use crate::machine::code::{Bank, Helper, Test};
use crate::machine::routine::Number;

/// Up to so many items, a loop's body is written once for each.
const MAX_UNROLLED: usize = 4;
/// A list that is repeated more often is left to the walker, which counts its members and writes none out.
const MAX_REPEATS: i64 = 1 << 16;

/// Writes the body of a loop for one member.
pub(crate) type WriteMember<'a> = &'a mut dyn FnMut(&mut Builder, Number);

impl Builder {
    /// The place on the heap of `list[index]`, which is a fault unless there is one.
    pub fn place_of(&mut self, list: Number, index: Number) -> Number {
        let [start, length] = self.open(list);
        self.jump_if(index, Test::NotBelow, length, self.fault);
        self.apply(start, Op::Add, index.within([0, length.high]))
    }

    pub fn member(&mut self, list: Number, index: Number) -> Number {
        let place = self.place_of(list, index);
        self.load(Bank::Heap, place)
    }

    pub fn each_member(&mut self, list: Number, body: WriteMember<'_>) {
        let [start, length] = self.open(list);
        let end = self.apply(start, Op::Add, length);
        self.count_briefly(start, end, |builder, place| {
            let member = builder.load(Bank::Heap, place);
            body(builder, member);
        });
    }

    /// `list[from:to]`, where those are within it. It costs no copy.
    pub fn part(&mut self, list: Number, from: Number, to: Number) -> Number {
        let start = self.open(list)[0];
        let start = self.apply(start, Op::Add, from);
        let length = self.apply(to, Op::Sub, from);
        let length = self.with(length, Op::Max, 0);
        self.list_of(start, length)
    }

    /// Python's `range`.
    fn each_in_range(&mut self, [start, stop, step]: [Number; 3], body: WriteMember<'_>) {
        if self.as_literal(step) == Some(1) {
            return self.count(start, stop, |builder, value| body(builder, value));
        }
        self.jump_on(step, Test::Equal, self.fault);
        let (value, falls) = (self.variable(start, ANY), self.with(step, Op::Lt, 0));
        self.repeat(|builder, done| {
            let (lower, upper) = (
                builder.select(falls, stop, value),
                builder.select(falls, value, stop),
            );
            builder.jump_if(lower, Test::AtLeast, upper, done);
            body(builder, value);
            builder.update(value, Op::Add, step);
        });
    }
}

impl Scene {
    /// Writes a loop over `list`. Its body may be written several times.
    pub fn each(&self, builder: &mut Builder, list: &List, body: WriteMember<'_>) {
        if !builder.has_room() {
            return;
        }
        match list {
            List::Items(items) if items.len() <= MAX_UNROLLED => {
                let items: Vec<Number> = items
                    .iter()
                    .map(|item| self.number(builder, item))
                    .collect();
                items.into_iter().for_each(|item| body(builder, item));
            }
            List::Range(ends) => {
                let ends = ends.each_ref().map(|end| self.number(builder, end));
                builder.each_in_range(ends, body);
            }
            List::Repeat(list, times) => {
                let (list, times) = (self.list(builder, list), self.number(builder, times));
                let [zero, most] = [0, MAX_REPEATS].map(|value| builder.literal(value));
                builder.jump_if(most, Test::Less, times, builder.fault);
                builder.count(zero, times, |builder, _| builder.each_member(list, body));
            }
            List::Generator(each) => self.each_turn(builder, each, &mut |builder, scene| {
                let element = scene.number(builder, &each.element);
                body(builder, element);
            }),
            List::Loop(Gather::Rows, each) => {
                self.each_turn(builder, each, &mut |builder, scene| {
                    let row = scene.list(builder, &each.element);
                    body(builder, row);
                })
            }
            List::Loop(Gather::Members, each) => {
                self.each_turn(builder, each, &mut |builder, scene| {
                    scene.each(builder, &each.element, body)
                })
            }
            List::Join(sides) => sides.iter().for_each(|side| self.each(builder, side, body)),
            _ => {
                let list = self.list(builder, list);
                builder.each_member(list, body);
            }
        }
    }

    fn each_turn<E>(
        &self,
        builder: &mut Builder,
        each: &Generator<E>,
        body: &mut dyn FnMut(&mut Builder, &Self),
    ) {
        self.each(builder, &each.source, &mut |builder, value| {
            let scene = self.binding(each.binder, value);
            builder.block(|builder, end| {
                scene.branch(builder, &each.condition, false, end);
                body(builder, &scene);
            });
        });
    }

    /// The whole list, on the heap.
    pub fn list(&self, builder: &mut Builder, list: &List) -> Number {
        match list {
            List::Var(id, _) => named(builder, self.lists.get(*id)),
            List::Values(values) => builder
                .constants(values)
                .unwrap_or_else(|| builder.give_up()),
            List::Bound { binder, .. } => self.bound(builder, *binder),
            List::Chosen { variable, .. } => self.number(builder, variable),
            List::Items(items) => {
                let constants: Option<Vec<_>> =
                    items.iter().map(|item| item.as_int().cloned()).collect();
                if let Some(list) = constants.and_then(|members| builder.constants(&members)) {
                    return list;
                }
                builder.collect(|builder| {
                    for item in items {
                        let item = self.number(builder, item);
                        builder.push(item);
                    }
                })
            }
            List::Rows { rows, .. } => builder.collect(|builder| {
                for row in rows {
                    let row = self.list(builder, row);
                    builder.push(row);
                }
            }),
            List::Call(builtin, number) => {
                let helper = match builtin {
                    ListBuiltin::Divisors => Helper::Divisors,
                    ListBuiltin::Factors => Helper::Factors,
                };
                let number = self.number(builder, number);
                builder.make(helper, number, number)
            }
            List::Row(rows, index) => self.item(builder, rows, index),
            List::Extreme(op, rows) => self.extreme(builder, *op, rows),
            List::Slice(slice) => self.slice(builder, slice),
            List::If(condition, sides) => self.either(builder, condition, &mut |builder, side| {
                self.list(builder, &sides[side])
            }),
            List::Apply(function, arguments) => match (function, &arguments[..]) {
                (ListFunction::Sorted | ListFunction::Set, [Term::List(source)])
                    if source.depth() == 1 =>
                {
                    let source = self.list(builder, source);
                    let is_a_set = builder.literal((*function == ListFunction::Set).into());
                    builder.make(Helper::Sort, source, is_a_set)
                }
                (ListFunction::Accumulate, [Term::List(source)]) => builder.collect(|builder| {
                    let sum = builder.starting_at(0, ANY);
                    self.each(builder, source, &mut |builder, member| {
                        builder.update(sum, Op::Add, member);
                        builder.push(sum);
                    });
                }),
                _ => self.walked(builder, Term::List(list.clone()), arguments),
            },
            List::Defined(call) => self.walked(builder, Term::List(list.clone()), &call.arguments),
            List::Winning => builder.give_up(),
            List::Range(_)
            | List::Repeat(..)
            | List::Generator(_)
            | List::Loop(..)
            | List::Join(_) => {
                builder.collect(|builder| self.each(builder, list, &mut Builder::push))
            }
        }
    }

    pub(super) fn item(&self, builder: &mut Builder, list: &List, index: &Expr) -> Number {
        let (list, index) = (self.list(builder, list), self.number(builder, index));
        builder.member(list, index)
    }

    fn extreme(&self, builder: &mut Builder, op: Op, rows: &List) -> Number {
        let depth = builder.literal(rows.depth() as i64 - 1);
        let (rows, zero) = (self.list(builder, rows), builder.literal(0));
        let first = builder.member(rows, zero);
        let best = builder.variable(first, ANY);
        builder.each_member(rows, &mut |builder, row| {
            let order = builder.call(Helper::Compare, &[row, best, depth], [-1, 1]);
            let is_better = builder.with(order, if op == Op::Min { Op::Lt } else { Op::Gt }, 0);
            let better = builder.select(is_better, row, best);
            builder.set(best, better);
        });
        best
    }

    fn slice(&self, builder: &mut Builder, slice: &Slice) -> Number {
        let list = self.list(builder, &slice.list);
        let (length, step) = (builder.open(list)[1], self.number(builder, &slice.step));
        let falls = builder.with(step, Op::Lt, 0);
        let (low, high) = (
            builder.negated(falls),
            builder.apply(length, Op::Sub, falls),
        );
        let open = [
            builder.select(falls, high, low),
            builder.select(falls, low, high),
        ];
        let [start, stop] = [0, 1].map(|side| {
            let place = match &slice.ends[side] {
                End::Open => return open[side],
                End::Back(back) => {
                    let back = self.number(builder, &Expr::Const(back.clone()));
                    builder.apply(length, Op::Sub, back)
                }
                End::At(place) => {
                    let place = self.number(builder, place);
                    builder.jump_on(place, Test::Less, builder.fault);
                    place
                }
            };
            let place = builder.apply(place, Op::Max, low);
            builder.apply(place, Op::Min, high)
        });
        if builder.as_literal(step) == Some(1) {
            return builder.part(list, start, stop);
        }
        builder.collect(|builder| {
            builder.each_in_range([start, stop, step], &mut |builder, index| {
                let member = builder.member(list, index);
                builder.push(member);
            })
        })
    }
}
