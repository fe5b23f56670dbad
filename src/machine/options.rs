//! The options of one pile of a sum, as code. It follows [`Sum::each_option`], which defines them.

use super::builder::Builder;
use super::choices::{Choices, Manner};
use super::code::{Bank, Test};
use super::routine::{Number, Routine};
use super::scene::Scene;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::Sum;

/// The most parts that are each held in registers.
const MAX_WRITTEN_OUT: usize = 4;

/// What one move leaves of a pile.
pub(crate) struct Parts {
    fields: usize,
    written_out: Vec<Vec<Number>>,
    /// A list of further parts.
    others: Option<Number>,
    /// How many times they all stand.
    times: Number,
}

impl Parts {
    fn of(
        builder: &mut Builder,
        scene: &Scene,
        parts: Result<&List, &[Expr]>,
        fields: usize,
    ) -> Self {
        let (parts, times) = match parts {
            Ok(List::Repeat(list, times)) => (Ok(&**list), times),
            other => (other, &Expr::TRUE),
        };
        let rows: Option<Vec<&[Expr]>> = match parts {
            Err(results) => Some(vec![results]),
            Ok(List::Items(items)) if fields == 1 => Some(items.chunks(1).collect()),
            Ok(List::Rows { rows, .. }) if fields > 1 => (rows.iter())
                .map(|row| match row {
                    List::Items(items) if items.len() == fields => Some(&items[..]),
                    _ => None,
                })
                .collect(),
            Ok(_) => None,
        };
        let rows = rows.filter(|rows| rows.len() <= MAX_WRITTEN_OUT);
        let others = parts.ok().filter(|_| rows.is_none()).map(|list| {
            match (list.depth() > 1) == (fields > 1) {
                true => scene.list(builder, list),
                false => builder.give_up(),
            }
        });
        let mut numbers = |row: &[Expr]| {
            row.iter()
                .map(|field| scene.number(builder, field))
                .collect()
        };
        Self {
            fields,
            written_out: rows.into_iter().flatten().map(&mut numbers).collect(),
            others,
            times: scene.number(builder, times),
        }
    }

    /// Writes `body` for the fields of each part, once however many times it stands.
    pub fn each(&self, builder: &mut Builder, body: &mut dyn FnMut(&mut Builder, &[Number])) {
        builder.block(|builder, end| {
            let one = builder.literal(1);
            builder.jump_if(self.times, Test::Less, one, end);
            self.written_out.iter().for_each(|part| body(builder, part));
            if let Some(others) = self.others {
                builder.each_member(others, &mut |builder, part| {
                    let part = builder.fields_of(part, self.fields);
                    body(builder, &part);
                });
            }
        });
    }

    /// 1 if the parts have a say in an xor, and else 0.
    pub fn are_odd(&self, builder: &mut Builder) -> Number {
        match builder.as_literal(self.times) {
            Some(times) => builder.literal(times & 1),
            None => builder.with(self.times, Op::BitAnd, 1),
        }
    }
}

impl Builder {
    /// The first place of the marks that lacks `stamp`.
    pub fn least_unmarked(&mut self, stamp: Number) -> Number {
        let place = self.starting_at(0, [0, u32::MAX.into()]);
        self.repeat(|builder, found| {
            let mark = builder.load(Bank::Marks, place);
            builder.jump_if(mark, Test::Unequal, stamp, found);
            builder.advance(place, 1);
        });
        place
    }
}

impl Sum {
    /// Writes `body` for each option of the pile with these fields. Its parts are all legal.
    pub(crate) fn write_options(
        &self,
        builder: &mut Builder,
        parameters: &Scene,
        pile: &[Number],
        manner: Manner<'_>,
        body: &mut dyn FnMut(&mut Builder, &Parts),
    ) {
        for (one, parts) in self.families() {
            Choices::of(one, manner).each(
                builder,
                &parameters.with_piles(pile),
                &mut |builder, scene, no_move| {
                    let parts = Parts::of(
                        builder,
                        scene,
                        parts.ok_or(&one.results[..pile.len()]),
                        pile.len(),
                    );
                    parts.each(builder, &mut |builder, part| {
                        (part.iter()).for_each(|&field| builder.jump_on(field, Test::Less, no_move))
                    });
                    if self.heap().legal != Expr::TRUE {
                        parts.each(builder, &mut |builder, part| {
                            parameters.with_piles(part).branch(
                                builder,
                                &self.heap().legal,
                                false,
                                no_move,
                            )
                        });
                    }
                    body(builder, &parts);
                },
            );
        }
    }

    /// It is given a pile's fields. For each option it offers whether the parts [are odd](Parts::are_odd), and then their fields.
    pub(crate) fn options_routine(&self) -> Routine {
        let mut builder = Builder::new();
        let pile = builder.first_members(builder.given(), self.heap().piles.len());
        self.write_options(
            &mut builder,
            &Scene::default(),
            &pile,
            Manner::FromBothEnds,
            &mut |builder, parts| {
                let are_odd = parts.are_odd(builder);
                builder.push(are_odd);
                parts.each(builder, &mut |builder, part| {
                    part.iter().for_each(|&field| builder.push(field))
                });
                builder.offer();
            },
        );
        builder.finish()
    }
}
