//! The code that answers `wins` and `winning`, by whatever means the plan has.

use super::builder::{Builder, Need, OpenBlock, Questions, indices, unwritten};
use super::members::view;
use crate::kernel::expr::{Ask, Expr, Fold, List, ListFunction, Op, Term};
use std::cell::RefCell;

use super::keys::KeyForm;
use super::moves::{Place, Scene, code_of};
use super::rows::RowStore;
use super::search::SearchCode;
use super::subsets::SubsetsCode;
use super::value_machine::ValueCode;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::base::player::{Fate, Player};
use crate::bounds::intervals::{ListBounds, WinningBounds};
use crate::kernel::game::{Game, Shape, Sum};
use crate::program::tree::{Call, Holds, Instruction, Rvalue};

/// How a program tells whether a player wins a position moving first.
pub(super) enum Means {
    /// A condition on the piles: a rule, or a look into a table.
    Formula([Option<Expr>; 2]),
    /// A function of the single piles and the parameters.
    Call([Option<Call>; 2]),
    /// The xor of the values that an automaton gives.
    Values(ValueCode),
    Search(Box<SearchCode>),
    Subsets(Box<SubsetsCode>),
}

/// The positions that the winning moves of the current case leave, in their rising order.
#[derive(Clone)]
enum Winning {
    /// Keys, and the numbers of the distinct ones.
    Copies {
        form: Box<KeyForm>,
        store: RowStore,
        order: usize,
    },
    /// For each, the index and the new size of the one pile that changes in the array `piles`.
    Changes {
        piles: usize,
        places: usize,
        sizes: usize,
    },
}

pub(super) struct AskCode {
    /// In the general form.
    game: Game,
    first: Player,
    pub means: Means,
    /// In a sum whose moves keep the number of piles: that, and the value of a pile as variable 0.
    values: Option<(Sum, Expr)>,
    /// Holds the piles that play reaches, where the plan knows that.
    piles: Option<Vec<Interval>>,
    winning: RefCell<Option<Winning>>,
}

impl AskCode {
    pub fn new(
        game: &Game,
        first: Player,
        means: Means,
        value: Option<Expr>,
        piles: Option<Vec<Interval>>,
    ) -> Self {
        let values = match (game.shape(), value) {
            (Shape::Sum(sum), Some(value)) if sum.splits().is_empty() => Some((sum.clone(), value)),
            _ => None,
        };
        Self {
            game: game.in_general_form(),
            first,
            means,
            values,
            piles,
            winning: RefCell::default(),
        }
    }

    /// Whether `mover` has this `fate` at `place`. Only a search knows of draws.
    fn has(
        &self,
        builder: &mut Builder,
        fate: Fate,
        place: &Place,
        mover: Player,
        guard: &Expr,
    ) -> Result<Expr> {
        let missing = || unwritten("a question that the rule does not answer");
        let wins = match &self.means {
            Means::Search(search) => {
                return Ok(builder
                    .guarded("fate", guard, |builder| search.fate(builder, place, mover))?
                    .with(Op::Eq, code_of(fate)));
            }
            Means::Subsets(search) => {
                return Ok(builder
                    .guarded("fate", guard, |builder| search.fate(builder, place, mover))?
                    .with(Op::Eq, code_of(fate)));
            }
            Means::Formula(formulas) => {
                let formula = Scene::new(&self.game, place)
                    .number(formulas[mover].as_ref().ok_or_else(missing)?);
                let was_trusted = std::mem::replace(&mut builder.is_trusted, true);
                let wins = builder.lower_under(&formula, guard)?;
                builder.is_trusted = was_trusted;
                wins
            }
            Means::Values(values) => builder.guarded("wins", guard, |builder| {
                values.wins(builder, &place.lists[0])
            })?,
            Means::Call(calls) => builder.guarded("wins", guard, |builder| {
                let call = calls[mover].as_ref().ok_or_else(missing)?;
                let argument = |own: &Rvalue| match own {
                    Rvalue::Number(number) => {
                        let (value, taken) = (
                            builder.lower(&Scene::new(&self.game, place).number(number))?,
                            builder.bounds().of(number),
                        );
                        match builder
                            .bounds()
                            .of(&value)
                            .high
                            .is_some_and(|high| high.is_negative() || taken.contains(&high))
                        {
                            true => Ok(value.into()),
                            false => Err(unwritten("an automaton, for piles past 2*10^18")),
                        }
                    }
                    other => Ok(other.clone()),
                };
                let arguments = call.arguments.iter().map(argument).collect::<Result<_>>()?;
                Ok(builder.helped(
                    "wins",
                    Interval::new(0, 1),
                    &call.name,
                    arguments,
                    call.returns,
                ))
            })?,
        };
        Ok(match fate {
            Fate::Wins if wins.is_boolean() => wins,
            Fate::Wins => wins.with(Op::Ne, 0),
            _ => !wins,
        })
    }

    /// Works out `winning` for the current case.
    pub fn find_winning(&self, builder: &mut Builder) -> Result<()> {
        let start = Place::start(&self.game).written_out(builder)?;
        let winning = match &self.values {
            Some((sum, value)) => self.changes(builder, sum, value, &start)?,
            None => self.copies(builder, &start)?,
        };
        self.winning.replace(Some(winning));
        // Only the bounds of one position are wanted, and not the code that fetches it.
        let fetching = builder.block(OpenBlock::default(), |builder| {
            let position = self.winning(builder, &Expr::int(0))?;
            let bounds = builder.bounds();
            builder.winning = Some(WinningBounds {
                positions: ListBounds {
                    length: indices(),
                    members: bounds.of_list(&position).members,
                },
                lengths: bounds.row_length(&position),
            });
            Ok(())
        });
        fetching.map(drop)
    }

    fn copies(&self, builder: &mut Builder, start: &Place) -> Result<Winning> {
        if self.game.has_signed_piles() && self.piles.is_none() {
            return Err(unwritten("`winning` from a rule on signed piles"));
        }
        let (scene, store) = (Scene::new(&self.game, start), RowStore::new(builder));
        let mut form = KeyForm::new(&self.game, self.piles.as_deref());
        let is_over = Expr::any(
            self.game
                .ends()
                .iter()
                .map(|end| scene.number(&end.condition)),
        );
        builder.provided(&!is_over, |builder| {
            scene.each_target(builder, self.first, &mut |builder, target| {
                let target = target.written_out(builder)?;
                let loses = self.has(
                    builder,
                    Fate::Loses,
                    &target,
                    self.first.opponent(),
                    &Expr::TRUE,
                )?;
                builder.when(loses, |builder| {
                    form.encode(builder, &target, store.pool)?;
                    store.end_row(builder);
                    Ok(())
                })
            })
        })?;
        Ok(Winning::Copies {
            form: Box::new(form),
            store,
            order: store.sorted(builder, true),
        })
    }

    /// A smaller pile makes an earlier position the further left it is, and a larger one the further right.
    fn changes(
        &self,
        builder: &mut Builder,
        sum: &Sum,
        value: &Expr,
        start: &Place,
    ) -> Result<Winning> {
        let piles = builder.as_array(&start.lists[0], &Expr::TRUE)?;
        let heap = sum.heap().in_general_form();
        let alone = |pile: &Expr| Place {
            singles: vec![pile.clone()],
            lists: Vec::new(),
        };
        let value_of = |pile: &Expr| Scene::new(&heap, &alone(pile)).number(value);
        let all = view(builder.length(piles), |index| {
            value_of(&builder.item(piles, index))
        });
        let xor = builder.lower(&Expr::Fold(Fold::Xor, Box::new(all)))?;
        let places = builder.zeros("places", Holds::Numbers, indices(), 0);
        let sizes = builder.zeros("sizes", Holds::Numbers, Interval::new(0, 0), 0);
        // Where each pile is its own value, as in Nim, each smaller pile is an option and no larger one is.
        let is_its_own_value = *value == Expr::Var(0);
        for op in [Op::Lt, Op::Gt]
            .into_iter()
            .take(2 - usize::from(is_its_own_value))
        {
            builder.for_indices(builder.length(piles), |builder, turn| {
                let index = if op == Op::Lt {
                    turn
                } else {
                    builder.held("at", builder.length(piles).with(Op::Sub, 1) - turn)
                };
                let pile = builder.held("pile", builder.item(piles, index.clone()));
                let wanted = builder.lower(&value_of(&pile).op(Op::BitXor, xor.clone()))?;
                let wanted = builder.held("wanted", wanted);
                let note = |builder: &mut Builder, size: Expr| {
                    builder.push(Instruction::Push(places, index.clone()));
                    builder.put(sizes, size);
                    Ok(())
                };
                if is_its_own_value {
                    return builder
                        .when(wanted.clone().op(op, pile), |builder| note(builder, wanted));
                }
                let options = builder.zeros("options", Holds::Numbers, Interval::new(0, 0), 0);
                Scene::new(&heap, &alone(&pile)).each_target(
                    builder,
                    Player::Left,
                    &mut |builder, target| {
                        let size = &target.singles[0];
                        builder.provided(
                            &Expr::all([
                                size.clone().op(op, pile.clone()),
                                value_of(size).op(Op::Eq, wanted.clone()),
                            ]),
                            |builder| {
                                builder.put(options, size.clone());
                                Ok(())
                            },
                        )
                    },
                )?;
                let distinct =
                    List::Apply(ListFunction::Set, vec![Term::List(builder.list(options))]);
                builder.each(&distinct, "size", Need::Order, &mut |builder, size, _| {
                    note(builder, size)
                })
            })?;
        }
        Ok(Winning::Changes {
            piles,
            places,
            sizes,
        })
    }

    fn found(&self) -> Winning {
        self.winning
            .borrow()
            .clone()
            .expect("a case works `winning` out before its output")
    }
}

impl Questions for AskCode {
    fn ask(&self, builder: &mut Builder, ask: &Ask, guard: &Expr) -> Result<Expr> {
        let mut place = Place::start(&self.game);
        for (pile, term) in &ask.replaced {
            match term {
                Term::Number(value) => place.singles[*pile] = builder.lower_under(value, guard)?,
                Term::List(list) => place.lists[pile - self.game.singles()] = list.clone(),
            }
        }
        self.has(
            builder,
            if ask.is_of_a_draw {
                Fate::Draws
            } else {
                Fate::Wins
            },
            &place,
            ask.first.unwrap_or(self.first),
            guard,
        )
    }

    fn count_winning(&self, builder: &Builder) -> Result<Expr> {
        let (Winning::Copies { order: each, .. } | Winning::Changes { places: each, .. }) =
            self.found();
        Ok(builder.length(each))
    }

    fn winning(&self, builder: &mut Builder, index: &Expr) -> Result<List> {
        let rows = match self.found() {
            Winning::Copies { form, store, order } => {
                let start = builder.item(store.starts, builder.item(order, index.clone()));
                let Place { singles, lists } = form.decode(builder, store.pool, start)?;
                let piles: Vec<List> = singles
                    .into_iter()
                    .map(|pile| List::Items(vec![pile]))
                    .chain(lists)
                    .collect();
                self.game
                    .declared_order()
                    .into_iter()
                    .map(|pile| piles[pile].clone())
                    .collect()
            }
            Winning::Changes {
                piles,
                places,
                sizes,
            } => {
                let [place, size] = [places, sizes].map(|array| builder.item(array, index.clone()));
                vec![view(builder.length(piles), |at| {
                    Expr::If(Box::new([
                        at.clone().op(Op::Eq, place),
                        size,
                        builder.item(piles, at),
                    ]))
                })]
            }
        };
        Ok(List::Rows { rows, depth: 2 })
    }
}
