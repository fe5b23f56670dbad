//! The loops that go through the moves from one position, for a game in the general form.

use super::builder::{Builder, Need, indices};
use super::members::{slice, view};
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::base::player::{Fate, Player};
use crate::bounds::conditions::{defined, for_all, is_sure};
use crate::kernel::expr::{Expr, Fold, List, Op, Term};
use crate::kernel::game::{Convention, Game, ListChange, ListMove, Move, Range, Selection, Values};
use crate::program::tree::Instruction;

/// A range without an end is given up after so many turns, which no judge waits for.
const MAX_TURNS: i64 = 1 << 30;
/// The same for the members that `some` chooses from.
const MAX_CHOSEN_FROM: i64 = 30;

/// A position, in the program's own variables and arrays.
#[derive(Clone)]
pub(super) struct Place {
    pub singles: Vec<Expr>,
    pub lists: Vec<List>,
}

pub(super) type WriteTarget<'a> = &'a mut dyn FnMut(&mut Builder, Place) -> Result<()>;
type WriteChoice<'a> = &'a mut dyn FnMut(&mut Builder, &Scene<'_>) -> Result<()>;

impl Place {
    /// Where a case starts.
    pub fn start(game: &Game) -> Self {
        let list = |number: usize| {
            game.lists()[number]
                .start
                .clone()
                .unwrap_or_else(|| game.whole_list(number))
        };
        Self {
            singles: (0..game.singles()).map(Expr::Var).collect(),
            lists: (0..game.lists().len()).map(list).collect(),
        }
    }

    /// The same with each list as an array.
    pub fn written_out(&self, builder: &mut Builder) -> Result<Self> {
        let array = |list: &List| {
            builder
                .as_array(list, &Expr::TRUE)
                .map(|array| builder.list(array))
        };
        Ok(Self {
            singles: self.singles.clone(),
            lists: self.lists.iter().map(array).collect::<Result<_>>()?,
        })
    }
}

/// What stands in the program for the names of a game. A parameter stands for itself.
#[derive(Clone)]
pub(super) struct Scene<'a> {
    game: &'a Game,
    place: &'a Place,
    /// The member in view and the names of a move, by their variables.
    names: Vec<(usize, Term)>,
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a Game, place: &'a Place) -> Self {
        Self {
            game,
            place,
            names: Vec::new(),
        }
    }

    pub fn with(&self, variable: usize, meaning: Term) -> Self {
        Self {
            names: [&self.names[..], &[(variable, meaning)]].concat(),
            ..*self
        }
    }

    fn name(&self, variable: &Expr) -> Option<&Term> {
        self.names
            .iter()
            .rfind(|own| *variable == Expr::Var(own.0))
            .map(|own| &own.1)
    }

    fn for_number(&self, number: &Expr) -> Option<Expr> {
        match (number, self.name(number)) {
            (_, Some(Term::Number(meaning))) => Some(meaning.clone()),
            (Expr::Var(pile), _) => self.place.singles.get(*pile).cloned(),
            _ => None,
        }
    }

    fn for_list(&self, list: &List) -> Option<List> {
        match list {
            List::Chosen { variable, .. }
                if let Some(Term::List(meaning)) = self.name(variable) =>
            {
                Some(meaning.clone())
            }
            List::Var(id, _) => self
                .game
                .lists()
                .iter()
                .position(|own| own.id == *id)
                .map(|number| self.place.lists[number].clone()),
            _ => None,
        }
    }

    pub fn number(&self, number: &Expr) -> Expr {
        number.replacing(&|own| self.for_number(own), &|own| self.for_list(own))
    }

    pub fn list(&self, list: &List) -> List {
        list.replacing(&|own| self.for_number(own), &|own| self.for_list(own))
    }

    fn fields(&self) -> usize {
        self.game.list.as_ref().map_or(0, |rules| rules.fields())
    }

    /// The same with the member at `index` in view.
    fn looking_at(&self, index: &Expr) -> Self {
        let member = |field: usize| {
            Expr::Item(
                Box::new(self.place.lists[field].clone()),
                Box::new(index.clone()),
            )
        };
        (0..self.fields()).fold(self.clone(), |scene, field| {
            scene.with(self.game.singles() + field, Term::Number(member(field)))
        })
    }

    fn length(&self) -> Expr {
        Expr::Fold(Fold::Len, Box::new(self.place.lists[0].clone()))
    }

    /// Whether `condition` holds of all the members in turn, or of any.
    fn of_members(&self, fold: Fold, condition: &Expr) -> Expr {
        Expr::Fold(
            fold,
            Box::new(view(self.length(), |index| {
                self.looking_at(&index).number(condition)
            })),
        )
    }

    /// Writes what `visit` adds for each choice of the names of `family` that meets its condition.
    pub fn each_choice(
        &self,
        builder: &mut Builder,
        family: &Move,
        visit: WriteChoice<'_>,
    ) -> Result<()> {
        self.each_in(
            builder,
            family,
            &family.ranges,
            None,
            &mut |builder, scene| {
                builder.provided(&scene.number(&family.condition), |builder| {
                    visit(builder, scene)
                })
            },
        )
    }

    /// The same for `ranges` alone. If the move is on several members, a range ends once its cutoff holds of `several`.
    fn each_in(
        &self,
        builder: &mut Builder,
        family: &Move,
        ranges: &[Range],
        several: Option<Fold>,
        visit: WriteChoice<'_>,
    ) -> Result<()> {
        let Some((range, inner)) = ranges.split_first() else {
            return visit(builder, self);
        };
        let name = &family.variables[range.variable];
        let mut go_on = |builder: &mut Builder, meaning: Term| {
            self.with(range.variable, meaning)
                .each_in(builder, family, inner, several, visit)
        };
        let (from, to) = match &range.values {
            Values::Span { from, to } => (from, to),
            Values::List(rows) if rows.depth() > 1 => {
                return builder.each_row(&self.list(rows), &mut |builder, row| {
                    let row = builder.settled(row)?;
                    go_on(builder, Term::List(row))
                });
            }
            Values::List(list) => {
                return builder.each_value(&self.list(list), name, &mut |builder, value| {
                    go_on(builder, Term::Number(value))
                });
            }
            Values::Set(members) => {
                let members = self.list(&List::Items(members.clone()));
                return builder.each_value(&members, name, &mut |builder, value| {
                    go_on(builder, Term::Number(value))
                });
            }
        };
        let from = builder.lower(&self.number(from))?;
        let last = match to {
            Some(to) => builder.lower(&self.number(to))?,
            None => from.clone().with(Op::Add, MAX_TURNS).folded(),
        };
        let values = List::span(from, last.clone());
        builder.for_each(
            name,
            builder.bounds().of_list(&values).members,
            values,
            |builder, value| {
                if let Some(cutoff) = &range.cutoff {
                    let (scene, cutoff) = (
                        self.with(range.variable, Term::Number(value.clone())),
                        Expr::all([defined(cutoff), cutoff.clone()]),
                    );
                    let cutoff = builder.lower(&several.map_or_else(
                        || scene.number(&cutoff),
                        |fold| scene.of_members(fold, &cutoff),
                    ))?;
                    builder.push_if(cutoff, Instruction::Break);
                }
                if to.is_none() {
                    builder.push_if(
                        value.clone().op(Op::Eq, last),
                        Instruction::Abort("a move has too many choices".into()),
                    );
                }
                go_on(builder, Term::Number(value))
            },
        )
    }

    /// Writes what `visit` adds for each position that `mover` can move to, ends aside. The lists here are arrays.
    pub fn each_target(
        &self,
        builder: &mut Builder,
        mover: Player,
        visit: WriteTarget<'_>,
    ) -> Result<()> {
        let rules = self
            .game
            .list
            .as_ref()
            .expect("the game is in the general form");
        let mut offer = |builder: &mut Builder, target: Place| {
            let legal = Scene::new(self.game, &target).number(&self.game.legal);
            builder.provided(&legal, |builder| visit(builder, target))
        };
        rules.moves[mover]
            .iter()
            .try_for_each(|one| match &one.selection {
                Selection::Indices(changes) => {
                    self.each_choice(builder, &one.base, &mut |builder, scene| {
                        let own = (!changes.is_empty())
                            .then(|| (0, ListChange::Indices(changes.clone())));
                        scene.after(
                            builder,
                            one,
                            &Vec::from_iter(one.rewrites.iter().cloned().chain(own)),
                            &mut offer,
                        )
                    })
                }
                Selection::Any | Selection::Split(_) => self.one_member(builder, one, &mut offer),
                Selection::Some | Selection::Every => {
                    self.several_members(builder, one, &mut offer)
                }
            })
    }

    /// The [code](code_of) of what becomes of `mover` here on having no move.
    pub fn fate_when_stuck(&self, builder: &mut Builder, mover: Player) -> Result<Expr> {
        match self.game.convention {
            Convention::Draw => Ok(Expr::int(code_of(Fate::Draws))),
            _ => builder.lower_condition(&self.number(&self.game.wins_when_stuck(mover))),
        }
    }

    /// That `value` may stand in this pile.
    fn fits(&self, pile: usize, value: &Expr) -> Expr {
        if self.game.is_signed(pile) {
            Expr::TRUE
        } else {
            value.clone().with(Op::Ge, 0).folded()
        }
    }

    /// The same for the members of the list with this number.
    fn all_fit(&self, number: usize, list: &List) -> Expr {
        for_all(list.clone(), |member| {
            self.fits(self.game.singles() + number, member)
        })
    }

    /// Visits the place that the results of the single piles and the `changes` leave, if no pile is too low.
    pub fn after(
        &self,
        builder: &mut Builder,
        one: &ListMove,
        changes: &[(usize, ListChange)],
        visit: WriteTarget<'_>,
    ) -> Result<()> {
        let (mut target, mut conditions) = (self.place.clone(), Vec::new());
        for (pile, result) in one.base.results[..self.game.singles()].iter().enumerate() {
            let result = builder.lower(&self.number(result))?;
            target.singles[pile] = builder.held(&self.game.piles[pile], result);
            conditions.push(self.fits(pile, &target.singles[pile]));
        }
        self.changing(builder, target, conditions, changes, visit)
    }

    fn changing(
        &self,
        builder: &mut Builder,
        mut target: Place,
        mut conditions: Vec<Expr>,
        changes: &[(usize, ListChange)],
        visit: WriteTarget<'_>,
    ) -> Result<()> {
        let Some(((number, change), rest)) = changes.split_first() else {
            return builder.provided(&Expr::all(conditions), |builder| visit(builder, target));
        };
        let changes = match change {
            ListChange::Indices(changes) => changes,
            ListChange::Whole(list) => {
                let array = builder.as_array(&self.list(list), &Expr::TRUE)?;
                target.lists[*number] = builder.list(array);
                conditions.push(self.all_fit(*number, &target.lists[*number]));
                return self.changing(builder, target, conditions, rest, visit);
            }
        };
        let indices: Vec<Expr> = changes
            .iter()
            .map(|[index, _]| builder.lower(&self.number(index)))
            .collect::<Result<_>>()?;
        let pairs =
            (0..indices.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let differ = Expr::all(pairs.map(|(one, other)| {
            indices[one]
                .clone()
                .op(Op::Ne, indices[other].clone())
                .folded()
        }));
        builder.when(differ, |builder| {
            let array = builder.copy("changed", &target.lists[*number])?;
            for (index, [_, value]) in indices.iter().zip(changes) {
                let value = builder.lower(&self.number(value))?;
                conditions.push(self.fits(self.game.singles() + number, &value));
                builder.make_room(array, &value);
                builder.push(Instruction::Store(array, index.clone(), value.into()));
            }
            target.lists[*number] = builder.list(array);
            self.changing(builder, target, conditions, rest, visit)
        })
    }

    fn one_member(
        &self,
        builder: &mut Builder,
        one: &ListMove,
        visit: WriteTarget<'_>,
    ) -> Result<()> {
        let length = builder.lower(&self.length())?;
        builder.for_indices(length, |builder, index| {
            self.looking_at(&index)
                .each_choice(builder, &one.base, &mut |builder, scene| {
                    let parts = scene.parts(builder, one)?;
                    let fit = Expr::all(parts.iter().enumerate().map(|(field, parts)| {
                        match parts {
                            List::Items(parts) => Expr::all(
                                parts
                                    .iter()
                                    .map(|part| self.fits(self.game.singles() + field, part)),
                            ),
                            parts => self.all_fit(field, parts),
                        }
                    }));
                    builder.provided(&fit, |builder| {
                        scene.after(builder, one, &one.rewrites, &mut |builder, mut target| {
                            for (list, parts) in target.lists.iter_mut().zip(&parts) {
                                let join =
                                    |one: List, other: List| List::Join(Box::new([one, other]));
                                let (before, after) = (
                                    slice(list.clone(), [None, Some(index.clone())]),
                                    slice(
                                        list.clone(),
                                        [Some(index.clone().with(Op::Add, 1)), None],
                                    ),
                                );
                                *list = join(join(before, parts.clone()), after);
                            }
                            visit(builder, target)
                        })
                    })
                })
        })
    }

    /// What takes the place of the member in view, as a list for each field.
    fn parts(&self, builder: &mut Builder, one: &ListMove) -> Result<Vec<List>> {
        let Selection::Split(parts) = &one.selection else {
            let results = one.base.results[self.game.singles()..][..self.fields()].iter();
            let part = |result: &Expr| {
                builder
                    .lower(&self.number(result))
                    .map(|part| List::Items(vec![builder.held("part", part)]))
            };
            return results.map(part).collect();
        };
        let parts = self.list(parts);
        if self.fields() == 1 {
            return Ok(vec![builder.settled(&parts)?]);
        }
        let columns: Vec<usize> = (0..self.fields())
            .map(|_| builder.copy("parts", &List::Items(Vec::new())))
            .collect::<Result<_>>()?;
        builder.each_row(&parts, &mut |builder, row| {
            for (field, &column) in columns.iter().enumerate() {
                let value = builder.member(row, &Expr::int(field), &Expr::TRUE)?;
                builder.program.array_bounds[column].length = indices();
                builder.put(column, value);
            }
            Ok(())
        })?;
        Ok(columns
            .into_iter()
            .map(|column| builder.list(column))
            .collect())
    }

    fn several_members(
        &self,
        builder: &mut Builder,
        one: &ListMove,
        visit: WriteTarget<'_>,
    ) -> Result<()> {
        let (singles, is_every) = (self.game.singles(), one.selection == Selection::Every);
        let results = &one.base.results[singles..][..self.fields()];
        let fit = results
            .iter()
            .enumerate()
            .map(|(field, result)| self.fits(singles + field, result));
        let can_change = Expr::all(std::iter::once(one.base.condition.clone()).chain(fit));
        let length = builder.lower(&self.length())?;
        // Visits the place where just the members that are `chosen` change.
        let mut change =
            |builder: &mut Builder, scene: &Scene<'_>, chosen: &dyn Fn(&Expr) -> Expr| {
                let if_chosen = |index: Expr, then: &Expr, otherwise: &Expr| {
                    let scene = scene.looking_at(&index);
                    Expr::If(Box::new([
                        chosen(&index),
                        scene.number(then),
                        scene.number(otherwise),
                    ]))
                    .folded()
                };
                let all_can = Expr::Fold(
                    Fold::All,
                    Box::new(view(length.clone(), |index| {
                        if_chosen(index, &can_change, &Expr::TRUE)
                    })),
                );
                builder.provided(&all_can, |builder| {
                    scene.after(builder, one, &one.rewrites, &mut |builder, mut target| {
                        for (field, result) in results.iter().enumerate() {
                            target.lists[field] = view(length.clone(), |index| {
                                if_chosen(index, result, &Expr::Var(singles + field))
                            });
                        }
                        visit(builder, target)
                    })
                })
            };
        builder.when(length.clone().with(Op::Gt, 0), |builder| {
            let several = Some(if is_every { Fold::Any } else { Fold::All });
            self.each_in(
                builder,
                &one.base,
                &one.base.ranges,
                several,
                &mut |builder, scene| {
                    if is_every {
                        return change(builder, scene, &|_| Expr::TRUE);
                    }
                    builder.push_if(
                        length.clone().with(Op::Gt, MAX_CHOSEN_FROM),
                        Instruction::Abort("a move has too many choices".into()),
                    );
                    let sets =
                        Expr::int(1).op(Op::Shl, length.clone().with(Op::Min, MAX_CHOSEN_FROM));
                    builder.for_each(
                        "chosen",
                        Interval::new(1, 1_i64 << MAX_CHOSEN_FROM),
                        List::Range([Expr::int(1), sets, Expr::int(1)]),
                        |builder, set| {
                            change(builder, scene, &|index| {
                                set.clone()
                                    .op(Op::Shr, index.clone())
                                    .with(Op::Mod, 2)
                                    .with(Op::Eq, 1)
                            })
                        },
                    )
                },
            )
        })
    }
}

impl Builder {
    /// What `write` adds, to be run only if `condition` holds. Its parts that are sure to are not tested.
    pub fn provided(
        &mut self,
        condition: &Expr,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let open = condition
            .conjuncts()
            .into_iter()
            .filter(|part| !part.is_total() || !is_sure(part, &self.bounds()));
        let condition = Expr::all(open.cloned().collect::<Vec<Expr>>());
        let condition = self.lower(&condition)?;
        self.when(condition, write)
    }

    /// A loop over `list` to which a repeated member is nothing new.
    fn each_value(
        &mut self,
        list: &List,
        name: &str,
        visit: &mut dyn FnMut(&mut Self, Expr) -> Result<()>,
    ) -> Result<()> {
        self.each(list, name, Need::Members, &mut |builder, member, _| {
            let member = builder.held(name, member);
            visit(builder, member)
        })
    }
}

/// As the helpers number them. A position that is not solved yet counts as a draw.
pub(super) fn code_of(fate: Fate) -> i64 {
    match fate {
        Fate::Loses => 0,
        Fate::Wins => 1,
        Fate::Draws => 2,
    }
}
