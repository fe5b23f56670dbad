//! The loops over the choices of a move's names.

use super::builder::{ANY, BRIEF, Builder, Label};
use super::code::{Ending, Helper, Test};
use super::routine::Number;
use super::scene::Scene;
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::kernel::expr::{Expr, List, Op, Unary};
use crate::kernel::game::{Move, Range, Values};

/// The most times that a body is written, where it stands in for a loop.
const MAX_COPIES: usize = 8;
/// A range without an end is taken to have so many values. Its cutoff ends it long before.
const ENDLESS: i64 = 1 << 60;
/// A span up to this long gets no special treatment.
const SHORT: i64 = 32;
/// The most values that are tested beforehand.
const MAX_LISTED: i64 = 1 << 24;

/// How a long span is gone through.
#[derive(Clone, Copy)]
pub(crate) enum Manner<'a> {
    /// The first few values, and then down from the last. A search so meets the largest moves early.
    FromBothEnds,
    Upwards,
    /// The same at many positions up to this corner of a table. Tests of the name alone are made once, beforehand.
    InTable(&'a [Int], &'a Budget),
}

/// Writes what is done with one choice. Where that is no move, it jumps to the label.
pub(super) type WriteChoice<'a> = &'a mut dyn FnMut(&mut Builder, &Scene, Label);
/// Writes a jump to the label for where a cutoff holds.
pub(super) type WriteCutoff<'a> = &'a dyn Fn(&mut Builder, &Scene, &Expr, Label);

#[derive(Clone, Copy)]
pub(super) struct Choices<'a> {
    pub ranges: &'a [Range],
    pub condition: &'a Expr,
    pub manner: Manner<'a>,
    pub cut: WriteCutoff<'a>,
    copies: usize,
}

impl<'a> Choices<'a> {
    pub fn of(family: &'a Move, manner: Manner<'a>) -> Self {
        Self {
            ranges: &family.ranges,
            condition: &family.condition,
            manner,
            cut: &|builder, scene, cutoff, label| scene.branch(builder, cutoff, true, label),
            copies: MAX_COPIES,
        }
    }

    /// Writes `body` for each choice that meets the condition.
    pub fn each(&self, builder: &mut Builder, scene: &Scene, body: WriteChoice<'_>) {
        builder.block(|builder, end| self.choose(builder, scene, end, body));
    }

    /// Unless there is no range left and the choice is a move, this ends at `no_move`.
    fn choose(&self, builder: &mut Builder, scene: &Scene, no_move: Label, body: WriteChoice<'_>) {
        if !builder.has_room() {
            return;
        }
        let Some((range, inner)) = self.ranges.split_first() else {
            scene.branch(builder, self.condition, false, no_move);
            return body(builder, scene, no_move);
        };
        let mut name = Name {
            range,
            scene,
            inner: Self {
                ranges: inner,
                ..*self
            },
            body,
        };
        match &range.values {
            Values::Set(members) => name.among(builder, members),
            Values::List(list) => {
                let list = scene.list(builder, list);
                name.in_list(builder, list, None);
            }
            Values::Span { from, to } => name.in_span(builder, from, to.as_ref()),
        }
        builder.jump(no_move);
    }
}

/// One name of a move, with what is within its loop.
struct Name<'a, 'b> {
    range: &'a Range,
    scene: &'a Scene,
    inner: Choices<'a>,
    body: WriteChoice<'b>,
}

/// The conditions that `is_wanted` picks and that can be tested first without hiding an error, and the rest.
fn picked(condition: &Expr, is_wanted: impl Fn(&Expr) -> bool) -> (Vec<Expr>, Expr) {
    let (mut picked, mut rest): (Vec<Expr>, Vec<Expr>) = Default::default();
    for part in condition.conjuncts() {
        match is_wanted(part) && rest.iter().all(Expr::is_total) {
            true => picked.push(part.clone()),
            false => rest.push(part.clone()),
        }
    }
    (picked, Expr::all(rest))
}

/// What `condition` says that the variable `name` divides, if that is known before the name is.
fn dividend(condition: &Expr, name: usize) -> Option<&Expr> {
    let remainder = match condition {
        Expr::Unary(Unary::Not, remainder) => remainder,
        Expr::Binary(Op::Eq, remainder, zero) | Expr::Binary(Op::Eq, zero, remainder)
            if **zero == Expr::FALSE =>
        {
            remainder
        }
        _ => return None,
    };
    let Expr::Binary(Op::Mod, dividend, divisor) = &**remainder else {
        return None;
    };
    let is_known = dividend.is_total() && !dividend.mentions(|variable| variable >= name);
    (is_known && **divisor == Expr::Var(name)).then_some(dividend)
}

impl Name<'_, '_> {
    /// One turn. If it gives no move and the cutoff holds, it jumps to `cut`.
    fn turn(&mut self, builder: &mut Builder, value: Number, cut: Option<Label>) {
        let (scene, mark) = (self.scene.with(self.range.variable, value), builder.mark());
        builder.block(|builder, end| {
            let no_move = builder.label();
            self.inner.choose(builder, &scene, no_move, self.body);
            let cutoff = self.range.cutoff.as_ref().zip(cut);
            if cutoff.is_some() {
                builder.jump(end);
            }
            builder.place(no_move);
            if let Some((cutoff, cut)) = cutoff {
                (self.inner.cut)(builder, &scene, cutoff, cut);
            }
        });
        builder.release(mark);
    }

    fn among(&mut self, builder: &mut Builder, members: &[Expr]) {
        if members.len() > self.inner.copies {
            let list = self.scene.list(builder, &List::Items(members.to_vec()));
            return self.in_list(builder, list, None);
        }
        self.inner.copies /= members.len().max(1);
        for member in members {
            let value = self.scene.number(builder, member);
            self.turn(builder, value, None);
        }
    }

    /// With `ends`, the list rises and stands for that span: past its end or the cutoff, this jumps to the label.
    fn in_list(&mut self, builder: &mut Builder, list: Number, ends: Option<([Number; 2], Label)>) {
        builder.each_member(list, &mut |builder, value| match ends {
            None => self.turn(builder, value, None),
            Some(([from, to], done)) => builder.block(|builder, next| {
                builder.jump_if(to, Test::Less, value, done);
                builder.jump_if(value, Test::Less, from, next);
                self.turn(builder, value.within([from.low, to.high]), Some(done));
            }),
        });
    }

    fn in_span(&mut self, builder: &mut Builder, from: &Expr, to: Option<&Expr>) {
        let small = |end: &Expr| end.as_int()?.small();
        if let Some((from, to)) = small(from).zip(to.and_then(small))
            && (0..self.inner.copies.min(4) as i64).contains(&to.saturating_sub(from))
        {
            return self.among(builder, &Vec::from_iter((from..=to).map(Expr::int)));
        }
        let mut first = self.scene.number(builder, from);
        let last = match to {
            Some(to) => self.scene.number(builder, to),
            None => builder.with(first, Op::Add, ENDLESS),
        };
        builder.block(|builder, done| {
            let is_of_divisors = self.by_divisors(builder, [first, last], done);
            match self.inner.manner {
                Manner::FromBothEnds => self.by_both_ends(builder, [first, last], done),
                manner => {
                    if !is_of_divisors
                        && let Manner::InTable(corner, budget) = manner
                        && let Some(next) =
                            self.by_listing(builder, [first, last], done, corner, budget)
                    {
                        first = next;
                    }
                    let most = builder.with(first, Op::Add, BRIEF - 1);
                    let end = builder.apply(last, Op::Min, most);
                    let end = builder.with(end, Op::Add, 1);
                    builder.count_briefly(first, end, |builder, value| {
                        self.turn(builder, value, Some(done))
                    });
                    // No table can afford more at one position.
                    builder.jump_if(most, Test::Less, last, builder.fault);
                }
            }
        });
    }

    /// The same name with another condition.
    fn under<'c>(&'c mut self, condition: &'c Expr) -> Name<'c, 'c> {
        Name {
            range: self.range,
            scene: self.scene,
            inner: Choices {
                condition,
                ..self.inner
            },
            body: self.body,
        }
    }

    /// Where the name must divide a positive number, goes through its divisors alone and then jumps to `done`.
    fn by_divisors(&mut self, builder: &mut Builder, ends: [Number; 2], done: Label) -> bool {
        let name = self.range.variable;
        let (tests, _) = picked(self.inner.condition, |part| dividend(part, name).is_some());
        let test = tests.first().filter(|_| self.inner.ranges.is_empty());
        let Some(number) = test.and_then(|test| dividend(test, name)) else {
            return false;
        };
        let rest = picked(self.inner.condition, |part| Some(part) == test).1;
        builder.block(|builder, otherwise| {
            let (number, one) = (self.scene.number(builder, number), builder.literal(1));
            builder.jump_if(number, Test::Less, one, otherwise);
            builder.jump_if(ends[0], Test::Less, one, otherwise);
            let divisors = builder.make(Helper::Divisors, number, number);
            self.under(&rest)
                .in_list(builder, divisors, Some((ends, done)));
            builder.jump(done);
        });
        true
    }

    /// Goes through the values that pass the tests of the name alone, as far as the table's corner needs.
    /// Returns the first value after those.
    fn by_listing(
        &mut self,
        builder: &mut Builder,
        ends: [Number; 2],
        done: Label,
        corner: &[Int],
        budget: &Budget,
    ) -> Option<Number> {
        let name = self.range.variable;
        let is_of_the_name =
            |part: &Expr| !part.mentions(|variable| variable != name) && !part.reads_list(|_| true);
        let (tests, rest) = picked(self.inner.condition, is_of_the_name);
        let Values::Span { from, to } = &self.range.values else {
            return None;
        };
        let from = from.as_int()?.small()?;
        if tests.is_empty() || name != corner.len() || !self.inner.ranges.is_empty() {
            return None;
        }
        let is_past = |value: i64| {
            let variables = [corner, &[value.into()]].concat();
            let beyond = to.iter().map(|to| to.clone().with(Op::Lt, value));
            (beyond.chain(self.range.cutoff.clone()))
                .any(|end| end.holds(&variables, budget).unwrap_or(true))
        };
        let mut length = SHORT;
        while length < MAX_LISTED && !is_past(from.checked_add(length)?) {
            length += length / 4;
        }
        let stop = from.checked_add(length).filter(|_| length > SHORT)?;
        let passing = passing(name, [from, stop], &Expr::all(tests), budget)?;
        let list = builder.constants(&passing)?;
        self.under(&rest).in_list(builder, list, Some((ends, done)));
        Some(builder.constant(stop))
    }

    fn by_both_ends(&mut self, builder: &mut Builder, [first, last]: [Number; 2], done: Label) {
        let value = builder.variable(first, [first.low, last.high.max(first.high)]);
        let (step, early) = (
            builder.starting_at(1, [-1, 1]),
            builder.with(first, Op::Add, SHORT),
        );
        let (again, cut) = (builder.label(), builder.label());
        builder.jump_if(last, Test::Less, first, done);
        let early = builder.apply(early, Op::Min, last);
        let end = builder.variable(early, ANY);
        builder.place(again);
        builder.repeat(|builder, turned| {
            builder.block(|builder, next| {
                self.turn(builder, value, Some(cut));
                builder.jump(next);
                builder.place(cut);
                builder.jump_on(step, Test::AtLeast, done);
            });
            builder.jump_if(value, Test::Equal, end, turned);
            builder.update(value, Op::Add, step);
        });
        builder.block(|builder, finished| {
            builder.jump_on(step, Test::Less, finished);
            builder.jump_if(early, Test::Equal, last, finished);
            let top = self.first_cut_off(builder, early, last);
            builder.set(value, top);
            builder.advance(end, 1);
            builder.set_to(step, -1);
            builder.jump(again);
        });
        builder.jump(done);
    }

    /// A value above `low` where the cutoff holds, and not just before it; or else `high`. Its steps double, and then halve.
    fn first_cut_off(&self, builder: &mut Builder, low: Number, high: Number) -> Number {
        let Some(cutoff) = &self.range.cutoff else {
            return high;
        };
        let [low, high] = [low, high].map(|end| builder.variable(end, ANY));
        let stride = builder.starting_at(SHORT, ANY);
        builder.repeat(|builder, found| {
            let gap = builder.apply(high, Op::Sub, low);
            let half = builder.with(gap, Op::Shr, 1);
            builder.jump_on(half, Test::Equal, found);
            let step = builder.apply(half, Op::Min, stride);
            let probe = builder.apply(low, Op::Add, step);
            builder.block(|builder, end| {
                let holds = builder.label();
                let scene = self.scene.with(self.range.variable, probe);
                (self.inner.cut)(builder, &scene, cutoff, holds);
                builder.set(low, probe);
                builder.update(stride, Op::Add, step);
                builder.jump(end);
                builder.place(holds);
                builder.set(high, probe);
            });
        });
        high
    }
}

/// The values of the variable `name` from `from` up to `stop` at which `test` holds, unless that is a fault.
fn passing(name: usize, ends: [i64; 2], test: &Expr, budget: &Budget) -> Option<Vec<Int>> {
    let mut builder = Builder::new();
    let [from, stop] = ends.map(|end| builder.constant(end));
    builder.count(from, stop, |builder, value| {
        builder.block(|builder, next| {
            (Scene::default().with(name, value)).branch(builder, test, false, next);
            builder.push(value);
        })
    });
    builder.offer();
    let (mut routine, mut values): (_, Vec<Int>) = (builder.finish(), Vec::new());
    routine.warm(2 * ends[1].abs_diff(ends[0]));
    let ending = routine.run_on(&[], budget, &mut |words, _| {
        values.extend(words.iter().map(|&word| Int::from(word)));
        std::ops::ControlFlow::Continue(())
    });
    (ending.ok()? == Ending::Done).then_some(values)
}
