//! The moves from one position, and how play ends there, as code. It follows `play`, which defines them.

use super::builder::{ANY, Builder, Label};
use super::choices::{Choices, Manner};
use super::code::{Bank, Helper, Test};
use super::routine::Number;
use super::scene::Scene;
use crate::base::player::{Fate, Player};
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::{Convention, Game, ListChange, ListMove, Selection};
use crate::play::Setting;

/// A position, in registers.
#[derive(Clone)]
pub(crate) struct Place {
    pub singles: Vec<Number>,
    pub lists: Vec<Number>,
}

pub(crate) type WriteTarget<'a> = &'a mut dyn FnMut(&mut Builder, &Place);

pub(crate) struct Turn<'a> {
    pub game: &'a Game,
    pub place: &'a Place,
    /// With the position and the parameters.
    pub scene: Scene,
    pub manner: Manner<'a>,
    /// As in [`ListGame`](crate::play::ListGame).
    pub is_unordered: bool,
}

impl Scene {
    /// With the parameters alone.
    pub fn of_setting(builder: &mut Builder, Setting { game, case, .. }: Setting<'_>) -> Self {
        let mut scene = Self::default();
        let Some(case) = case else {
            return scene;
        };
        scene.variables.resize(game.piles.len(), None);
        for value in &case.values[game.piles.len()..game.width()] {
            (scene.variables).push(value.small().map(|value| builder.constant(value)));
        }
        scene.lists.resize(case.lists.len(), None);
        for list in game.list_parameters() {
            scene.lists[list] = builder.constants(&case.lists[list]);
        }
        scene
    }

    /// The same parameters at `place`.
    pub fn at(&self, game: &Game, place: &Place) -> Self {
        let mut scene = self.with_piles(&place.singles);
        for (list, &members) in game.lists().iter().zip(&place.lists) {
            scene.set_list(list.id, members);
        }
        scene
    }
}

impl Turn<'_> {
    /// Where an `end` holds, sets `fate` to the number of what becomes of `mover`, and jumps to `over`.
    pub fn test_ends(&self, builder: &mut Builder, mover: Player, fate: Number, over: Label) {
        for end in self.game.ends() {
            builder.block(|builder, next| {
                self.scene.branch(builder, &end.condition, false, next);
                builder.set_to(fate, end.result.fate(mover) as i64);
                builder.jump(over);
            });
        }
    }

    /// Sets `fate` to the number of what becomes of `mover` for having no move.
    pub fn settle_stuck(&self, builder: &mut Builder, mover: Player, fate: Number) {
        if self.game.convention == Convention::Draw {
            return builder.set_to(fate, Fate::Draws as i64);
        }
        builder.set_to(fate, Fate::Loses as i64);
        builder.block(|builder, loses| {
            (self.scene).branch(builder, &self.game.wins_when_stuck(mover), false, loses);
            builder.set_to(fate, Fate::Wins as i64);
        });
    }

    /// Writes `visit` for each legal position that `one` leads to.
    pub fn each_target(&self, builder: &mut Builder, one: &ListMove, visit: WriteTarget<'_>) {
        let choices = Choices::of(&one.base, self.manner);
        match &one.selection {
            Selection::Indices(changes) => {
                choices.each(builder, &self.scene, &mut |builder, scene, no_move| {
                    let mut target = self.begin(builder, scene, one, no_move);
                    if !changes.is_empty() {
                        target.lists[0] = stored(builder, scene, target.lists[0], changes, no_move);
                    }
                    self.offer(builder, target, no_move, visit);
                })
            }
            Selection::Any | Selection::Split(_) => {
                self.each_in_view(builder, &self.scene, &mut |builder, scene, index, next| {
                    self.skip_a_repeat(builder, index, next);
                    choices.each(builder, scene, &mut |builder, scene, no_move| {
                        let mut target = self.begin(builder, scene, one, no_move);
                        match &one.selection {
                            Selection::Split(parts) => {
                                self.split(builder, scene, &mut target, index, parts)
                            }
                            _ => {
                                for (list, result) in target.lists.iter_mut().zip(self.results(one))
                                {
                                    let (place, value) = (index, scene.number(builder, result));
                                    *list = builder.make(Helper::Copy, *list, *list);
                                    put(builder, *list, place, value);
                                }
                            }
                        }
                        self.offer(builder, target, no_move, visit);
                    });
                })
            }
            Selection::Some | Selection::Every => self.several_members(builder, one, visit),
        }
    }

    fn fields(&self) -> usize {
        self.game.list.as_ref().map_or(0, |rules| rules.fields())
    }

    /// The results of the fields of the member in view.
    fn results<'m>(&self, one: &'m ListMove) -> &'m [Expr] {
        &one.base.results[self.game.singles()..][..self.fields()]
    }

    /// A loop with each member in view. The body is given its index, and the end of its turn.
    fn each_in_view(
        &self,
        builder: &mut Builder,
        scene: &Scene,
        body: &mut dyn FnMut(&mut Builder, &Scene, Number, Label),
    ) {
        let (zero, length) = (builder.literal(0), builder.open(self.place.lists[0])[1]);
        builder.count(zero, length, |builder, index| {
            let (mut scene, mark) = (scene.clone(), builder.mark());
            for field in 0..self.fields() {
                let member = builder.member(self.place.lists[field], index);
                scene = scene.with(self.game.singles() + field, member);
            }
            builder.block(|builder, next| body(builder, &scene, index, next));
            builder.release(mark);
        });
    }

    /// Jumps to `label` if order cannot matter and this member is like the one before it.
    fn skip_a_repeat(&self, builder: &mut Builder, index: Number, label: Label) {
        if self.is_unordered {
            builder.block(|builder, first| {
                builder.jump_on(index, Test::Equal, first);
                let before = builder.with(index, Op::Sub, 1);
                let [own, other] =
                    [index, before].map(|at| builder.member(self.place.lists[0], at));
                builder.jump_if(own, Test::Equal, other, label);
            });
        }
    }

    /// All that a choice leaves, but for its selection.
    fn begin(&self, builder: &mut Builder, scene: &Scene, one: &ListMove, no_move: Label) -> Place {
        let results = one.base.results[..self.game.singles()].iter();
        let mut target = Place {
            singles: results
                .map(|result| scene.number(builder, result))
                .collect(),
            lists: self.place.lists.clone(),
        };
        for (number, change) in &one.rewrites {
            target.lists[*number] = match change {
                ListChange::Whole(whole) => scene.list(builder, whole),
                ListChange::Indices(changes) => {
                    stored(builder, scene, target.lists[*number], changes, no_move)
                }
            };
        }
        target
    }

    fn split(
        &self,
        builder: &mut Builder,
        scene: &Scene,
        target: &mut Place,
        index: Number,
        parts: &List,
    ) {
        let (parts, fields) = (scene.list(builder, parts), self.fields());
        let (zero, after) = (builder.literal(0), builder.with(index, Op::Add, 1));
        for (field, list) in target.lists[..fields].iter_mut().enumerate() {
            let length = builder.open(*list)[1];
            builder.jump_if(index, Test::AtLeast, length, builder.fault);
            let sides =
                [[zero, index], [after, length]].map(|[from, to]| builder.part(*list, from, to));
            *list = builder.collect(|builder| {
                builder.each_member(sides[0], &mut Builder::push);
                builder.each_member(parts, &mut |builder, part| {
                    let member = builder.fields_of(part, fields)[field];
                    builder.push(member);
                });
                builder.each_member(sides[1], &mut Builder::push);
            });
        }
    }

    /// For `some` and `every`. A set of members is a word, with the first member as its highest bit.
    fn several_members(&self, builder: &mut Builder, one: &ListMove, visit: WriteTarget<'_>) {
        let is_every = one.selection == Selection::Every;
        let for_all = |builder: &mut Builder, scene: &Scene, cutoff: &Expr, cut: Label| {
            builder.block(|builder, goes_on| {
                self.each_in_view(builder, scene, &mut |builder, scene, _, _| {
                    scene.branch(builder, cutoff, false, goes_on)
                });
                builder.jump(cut);
            })
        };
        let mut choices = Choices::of(&one.base, self.manner);
        (choices.condition, choices.cut) = (&Expr::TRUE, &for_all);
        let (length, end) = (builder.open(self.place.lists[0])[1], builder.label());
        builder.jump_on(length, Test::Equal, end);
        choices.each(builder, &self.scene, &mut |builder, scene, no_move| {
            let lists = self.place.lists[..self.fields()].iter();
            let changed: Vec<Number> = lists
                .map(|&list| builder.make(Helper::Copy, list, list))
                .collect();
            let [able, repeats, count] = [0; 3].map(|none| builder.starting_at(none, ANY));
            self.each_in_view(builder, scene, &mut |builder, scene, index, next| {
                if !is_every {
                    [able, repeats]
                        .into_iter()
                        .for_each(|set| builder.update(set, Op::Add, set));
                    builder.advance(repeats, 1);
                    builder.block(|builder, is_a_repeat| {
                        self.skip_a_repeat(builder, index, is_a_repeat);
                        builder.advance(repeats, -1);
                    });
                }
                scene.branch(builder, &one.base.condition, false, next);
                let results = self.results(one).iter();
                let results: Vec<Number> = results
                    .map(|result| scene.number(builder, result))
                    .collect();
                for (field, (&list, result)) in changed.iter().zip(results).enumerate() {
                    if !self.game.lists()[field].is_signed {
                        builder.jump_on(result, Test::Less, next);
                    }
                    put(builder, list, index, result);
                }
                [able, count]
                    .into_iter()
                    .for_each(|own| builder.advance(own, 1));
            });
            builder.jump_on(count, Test::Equal, no_move);
            let mut target = self.begin(builder, scene, one, no_move);
            if is_every {
                builder.jump_if(count, Test::Less, length, no_move);
                for (list, &own) in target.lists.iter_mut().zip(&changed) {
                    *list = own;
                }
                return self.offer(builder, target, no_move, visit);
            }
            each_subset(builder, able, repeats, &mut |builder, subset, next| {
                let mut target = target.clone();
                for (list, &own) in target.lists.iter_mut().zip(&changed) {
                    *list = mixed(builder, [*list, own], subset);
                }
                self.offer(builder, target, next, visit);
            });
            builder.jump(no_move);
        });
        builder.place(end);
    }

    /// Writes `visit` for where `target` is legal.
    fn offer(
        &self,
        builder: &mut Builder,
        mut target: Place,
        no_move: Label,
        visit: WriteTarget<'_>,
    ) {
        for (number, list) in self.game.lists().iter().enumerate() {
            let (own, before) = (target.lists[number], self.place.lists[number]);
            let alike = [
                Some(target.lists[list.first_field]),
                list.is_rigid.then_some(before),
            ];
            for other in alike.into_iter().flatten().filter(|other| !other.is(own)) {
                let [own, other] = [own, other].map(|list| builder.open(list)[1]);
                builder.jump_if(own, Test::Unequal, other, builder.fault);
            }
        }
        for (pile, value) in target.singles.iter_mut().enumerate() {
            if !self.game.is_signed(pile) {
                builder.jump_on(*value, Test::Less, no_move);
                *value = value.within([0, i64::MAX]);
            }
        }
        for (number, list) in self.game.lists().iter().enumerate() {
            if !list.is_signed && !target.lists[number].is(self.place.lists[number]) {
                builder.each_member(target.lists[number], &mut |builder, member| {
                    builder.jump_on(member, Test::Less, no_move)
                });
            }
        }
        (self.scene.at(self.game, &target)).branch(builder, &self.game.legal, false, no_move);
        visit(builder, &target);
    }
}

impl Builder {
    /// The fields of one part of a split. With several, the part is a list, and a fault unless it has so many.
    pub(super) fn fields_of(&mut self, part: Number, fields: usize) -> Vec<Number> {
        if fields == 1 {
            return vec![part];
        }
        let (length, wanted) = (self.open(part)[1], self.literal(fields as i64));
        self.jump_if(length, Test::Unequal, wanted, self.fault);
        self.first_members(part, fields)
    }

    pub(super) fn first_members(&mut self, list: Number, count: usize) -> Vec<Number> {
        let member = |index: usize| {
            let index = self.literal(index as i64);
            self.member(list, index)
        };
        (0..count).map(member).collect()
    }
}

/// Changes a list that nothing else shares.
fn put(builder: &mut Builder, list: Number, index: Number, value: Number) {
    let place = builder.place_of(list, index);
    builder.store(Bank::Heap, place, value);
}

/// A copy of `list` with `changes` made. There is no move if two have one index.
fn stored(
    builder: &mut Builder,
    scene: &Scene,
    list: Number,
    changes: &[[Expr; 2]],
    no_move: Label,
) -> Number {
    let indices: Vec<Number> = changes
        .iter()
        .map(|[index, _]| scene.number(builder, index))
        .collect();
    for &index in &indices {
        builder.place_of(list, index);
    }
    for (at, &index) in indices.iter().enumerate() {
        for &earlier in &indices[..at] {
            builder.jump_if(index, Test::Equal, earlier, no_move);
        }
    }
    let copy = builder.make(Helper::Copy, list, list);
    for (index, [_, value]) in indices.into_iter().zip(changes) {
        let value = scene.number(builder, value);
        put(builder, copy, index, value);
    }
    copy
}

/// A loop over the non-empty subsets of `all`. A member among `repeats` is taken only with the one before it.
fn each_subset(
    builder: &mut Builder,
    all: Number,
    repeats: Number,
    body: &mut dyn FnMut(&mut Builder, Number, Label),
) {
    let subset = builder.variable(all, ANY);
    builder.repeat(|builder, done| {
        builder.jump_on(subset, Test::Equal, done);
        let mark = builder.mark();
        builder.block(|builder, next| body(builder, subset, next));
        builder.release(mark);
        builder.advance(subset, -1);
        builder.update(subset, Op::BitAnd, all);
        builder.repeat(|builder, is_valid| {
            let followers = builder.with(subset, Op::Shr, 1);
            let stray = builder.with(followers, Op::BitXor, -1);
            [subset, repeats]
                .into_iter()
                .for_each(|set| builder.update(stray, Op::BitAnd, set));
            builder.jump_on(stray, Test::Equal, is_valid);
            builder.update(subset, Op::BitXor, stray);
        });
    });
}

/// The list with the members of the second in `subset`, and those of the first elsewhere.
fn mixed(builder: &mut Builder, lists: [Number; 2], subset: Number) -> Number {
    let (zero, length) = (builder.literal(0), builder.open(lists[0])[1]);
    let last = builder.with(length, Op::Sub, 1);
    builder.collect(|builder| {
        builder.count(zero, length, |builder, index| {
            let bit = builder.apply(last, Op::Sub, index);
            let shifted = builder.apply(subset, Op::Shr, bit);
            let is_changed = builder.with(shifted, Op::BitAnd, 1);
            let list = builder.select(is_changed, lists[1], lists[0]);
            let member = builder.member(list, index);
            builder.push(member);
        })
    })
}
