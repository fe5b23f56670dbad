//! The code of a search over the positions that play reaches, which remembers them from question to question.

use super::builder::{Builder, MAX_LENGTH, Need, indices};
use super::keys::KeyForm;
use super::moves::{Place, Scene, code_of};
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::base::player::{Fate, Player};
use crate::bounds::intervals::ListBounds;
use crate::kernel::expr::{Expr, Fold, List, Op, Term};
use crate::kernel::game::{Game, Split};
use crate::program::plan::search::SearchPlan;
use crate::program::plan::tokens::LENGTH;
use crate::program::tree::{Call, Holds, Instruction, Returns, Rvalue, Slot};

/// In place of a fate, while no `end` has held.
const GOES_ON: i64 = 3;

/// The arrays that the helpers keep positions in, and the result of each.
#[derive(Clone, Copy)]
struct Memory {
    keys: usize,
    starts: usize,
    heads: usize,
    chain: usize,
    values: usize,
}

pub(super) struct SearchCode {
    plan: SearchPlan,
    form: KeyForm,
    memory: Memory,
    /// Gives the fate or the Grundy value of the position in the array `key`.
    search: Call,
    key: usize,
    /// The list that a case starts from, if that counts tokens.
    cells: Option<List>,
}

impl SearchCode {
    /// Adds the function. Each pile may go `headroom` binary digits past what the plan has seen.
    pub fn new(
        builder: &mut Builder,
        game: &Game,
        plan: &SearchPlan,
        headroom: usize,
    ) -> Result<Self> {
        let form = KeyForm::new(&plan.game, Some(&plan.piles_with(headroom)));
        let mut array = |name: &str, holds: Holds, members: Interval| {
            builder.array(
                name,
                holds,
                ListBounds {
                    length: indices(),
                    members,
                },
            )
        };
        let [key, keys] = ["key", "keys"].map(|name| array(name, Holds::Numbers, form.members()));
        let [starts, heads, chain, values] = ["starts", "heads", "chain", "values"]
            .map(|name| array(name, Holds::SmallNumbers, indices()));
        let mut code = Self {
            plan: plan.clone(),
            form,
            memory: Memory {
                keys,
                starts,
                heads,
                chain,
                values,
            },
            search: Call {
                name: String::new(),
                arguments: Vec::new(),
                returns: Returns::Number,
            },
            key,
            cells: plan
                .tokens
                .as_ref()
                .map(|_| Place::start(game).lists.remove(0)),
        };
        let (name, about) = match plan.splits {
            Some(_) if plan.tokens.is_some() => (
                "grundy_value",
                "The Grundy value of one token, by the cells that it has ahead. Tokens move apart, so two in one cell cancel.",
            ),
            Some(_) => (
                "grundy_value",
                "The Grundy value of one pile. It lists the moves of each new pile that can be reached, and then solves them all.",
            ),
            None => (
                "mover_fate",
                "0 if the player to move loses, 1 for a win, 2 for a draw. It lists the moves of each new position that can be reached, and then solves them all.",
            ),
        };
        code.search =
            builder.function(name, about, Returns::Number, |builder| code.body(builder))?;
        Ok(code)
    }

    fn declare(&self, builder: &mut Builder) {
        let Memory {
            keys,
            starts,
            heads,
            chain,
            values,
        } = self.memory;
        for (array, length) in [
            (keys, 0),
            (starts, 1),
            (heads, self.plan.slots()),
            (chain, 0),
            (values, 0),
        ] {
            builder.push(Instruction::Zeros(array, Expr::int(length)));
        }
    }

    /// What it does in a round of `level`: forget all, if that was of other parameters or has filled the memory.
    pub fn after_reading(
        &self,
        builder: &mut Builder,
        level: usize,
        is_a_case: bool,
    ) -> Result<()> {
        let Memory {
            keys,
            starts,
            heads,
            chain,
            values,
        } = self.memory;
        let most = match level {
            0 => {
                self.declare(builder);
                return Ok(());
            }
            _ if level == self.plan.level => 0,
            _ if is_a_case => self.plan.most_kept(),
            _ => return Ok(()),
        };
        builder.when(builder.length(chain).with(Op::Gt, most), |builder| {
            for (array, length) in [(keys, 0), (starts, 1), (chain, 0), (values, 0)] {
                builder.push(Instruction::Truncate(array, Expr::int(length)));
            }
            builder.for_indices(Expr::int(self.plan.slots()), |builder, slot| {
                builder.push(Instruction::Store(heads, slot, Expr::int(0).into()));
                Ok(())
            })
        })
    }

    /// The fate of `mover` at `place`. In a sum that is a win or a loss by the xor of the piles' values.
    pub fn fate(&self, builder: &mut Builder, place: &Place, mover: Player) -> Result<Expr> {
        let key = builder.zeros("key", Holds::Numbers, self.form.members(), 0);
        if self.plan.splits.is_none() {
            return self.result(builder, key, place, Expr::int(mover as usize));
        }
        let xor = builder.declare("nimsum", Interval::new(0, 2 * MAX_LENGTH), Expr::int(0));
        let add = |builder: &mut Builder, singles: Vec<Expr>, times: Expr| {
            builder.when(is_odd(times), |builder| {
                let value = self.result(
                    builder,
                    key,
                    &Place {
                        singles,
                        lists: Vec::new(),
                    },
                    Expr::FALSE,
                )?;
                builder.push(Instruction::Set(xor, Expr::Var(xor).op(Op::BitXor, value)));
                Ok(())
            })
        };
        if let Some(tokens) = &self.plan.tokens {
            let counts = builder.as_array(&place.lists[0], &Expr::TRUE)?;
            builder.for_indices(builder.length(counts), |builder, index| {
                let pile = tokens.pile(index.clone(), builder.length(counts));
                add(builder, vec![pile], builder.item(counts, index))
            })?;
        } else if let [list] = &place.lists[..] {
            builder.each(list, "x", Need::Members, &mut |builder, pile, times| {
                add(builder, vec![pile], times)
            })?;
        } else {
            let fields = place.written_out(builder)?.lists;
            let length = builder.lower(&Expr::Fold(Fold::Len, Box::new(fields[0].clone())))?;
            builder.for_indices(length, |builder, index| {
                let field =
                    |list: &List| Expr::Item(Box::new(list.clone()), Box::new(index.clone()));
                add(builder, fields.iter().map(field).collect(), Expr::int(1))
            })?;
        }
        Ok(Expr::Var(xor).with(Op::Ne, 0))
    }

    fn result(
        &self,
        builder: &mut Builder,
        key: usize,
        place: &Place,
        mover: Expr,
    ) -> Result<Expr> {
        self.encode(builder, key, place, mover)?;
        let argument = |own: &Rvalue| {
            if *own == Rvalue::Array(self.key) {
                Rvalue::Array(key)
            } else {
                own.clone()
            }
        };
        Ok(builder.helped(
            "result",
            indices(),
            &self.search.name,
            self.search.arguments.iter().map(argument).collect(),
            Returns::Number,
        ))
    }

    /// Makes `key` that of `place`. Where the players differ, it starts with the mover.
    fn encode(&self, builder: &mut Builder, key: usize, place: &Place, mover: Expr) -> Result<()> {
        let game = &self.plan.game;
        let mut place = place.clone();
        if game
            .list
            .as_ref()
            .is_some_and(|rules| game.ignores_order(rules))
        {
            let members = builder.copy("ordered", &place.lists[0])?;
            builder.push(Instruction::Sort(members));
            place.lists[0] = builder.list(members);
        }
        builder.push(Instruction::Truncate(key, Expr::int(0)));
        if !game.is_impartial() {
            builder.push(Instruction::Push(key, mover));
        }
        self.form.clone().encode(builder, &place, key)
    }

    fn number(&self, builder: &mut Builder, key: usize) -> Expr {
        let Memory {
            keys,
            starts,
            heads,
            chain,
            ..
        } = self.memory;
        let arguments = [Rvalue::Array(key)]
            .into_iter()
            .chain([keys, starts, heads, chain].map(Rvalue::Changed));
        builder.helped(
            "number",
            indices(),
            "position_number",
            arguments.collect(),
            Returns::Number,
        )
    }

    fn body(&self, builder: &mut Builder) -> Result<()> {
        let Memory {
            keys,
            starts,
            chain,
            values,
            ..
        } = self.memory;
        let game = &self.plan.game;
        let first = self.number(builder, self.key);
        let known = Instruction::Return(builder.item(values, first.clone()).into());
        builder.push_if(first.clone().op(Op::Lt, builder.length(values)), known);
        let moves = Moves {
            key: builder.zeros("target", Holds::Numbers, self.form.members(), 0),
            targets: builder.zeros("targets", Holds::SmallNumbers, indices(), 0),
            ends: builder.zeros("ends", Holds::SmallNumbers, indices(), 1),
        };
        builder.repeat_while(
            builder.length(values).op(Op::Lt, builder.length(chain)),
            vec![Slot::Array(keys)],
            |builder| {
                let start = builder.item(starts, builder.length(values));
                let mover = (!game.is_impartial()).then(|| {
                    builder.declare(
                        "mover",
                        Interval::new(0, 1),
                        builder.item(keys, start.clone()),
                    )
                });
                let place = self.form.decode(
                    builder,
                    keys,
                    if mover.is_some() {
                        start.with(Op::Add, 1)
                    } else {
                        start
                    },
                )?;
                let result = match &self.plan.splits {
                    Some(splits) => self
                        .options(builder, &place, splits, moves)
                        .map(|()| Expr::int(-1))?,
                    None => self.turn(builder, &place, mover, moves)?,
                };
                builder.push(Instruction::Push(values, result));
                builder.push(Instruction::Push(moves.ends, builder.length(moves.targets)));
                Ok(())
            },
        )?;
        let (helper, unsolved) = if self.plan.splits.is_some() {
            ("settle_values", -1)
        } else {
            ("settle_winners", code_of(Fate::Draws))
        };
        let arguments = vec![
            Rvalue::Changed(values),
            Rvalue::Array(moves.targets),
            Rvalue::Array(moves.ends),
            first.into(),
        ];
        let result = builder.helped(
            "result",
            Interval::new(-1, MAX_LENGTH),
            helper,
            arguments,
            Returns::Number,
        );
        if !game.has_draws() {
            builder.push_if(
                result.clone().with(Op::Eq, unsolved),
                Instruction::Abort("play can repeat, so it need not end".into()),
            );
        }
        builder.push(Instruction::Return(result.into()));
        Ok(())
    }

    fn add_target(
        &self,
        builder: &mut Builder,
        place: &Place,
        mover: Player,
        moves: Moves,
    ) -> Result<()> {
        self.encode(builder, moves.key, place, Expr::int(mover as usize))?;
        let number = self.number(builder, moves.key);
        builder.push(Instruction::Push(moves.targets, number));
        Ok(())
    }

    /// Lists the moves from `place`, and gives its fate as far as that is known without solving them.
    fn turn(
        &self,
        builder: &mut Builder,
        place: &Place,
        mover: Option<usize>,
        moves: Moves,
    ) -> Result<Expr> {
        let (game, scene) = (&self.plan.game, Scene::new(&self.plan.game, place));
        let fate = builder.declare("fate", Interval::new(0, GOES_ON), Expr::int(GOES_ON));
        let before = Expr::Var(builder.declare("before", indices(), builder.length(moves.targets)));
        let goes_on = Expr::Var(fate).with(Op::Eq, GOES_ON);
        let set = |builder: &mut Builder, value: Expr| {
            builder.push(Instruction::Set(fate, value));
            Ok(())
        };
        for player in Player::BOTH
            .into_iter()
            .take(1 + usize::from(mover.is_some()))
        {
            let is_to_move = mover.map_or(Expr::TRUE, |mover| {
                Expr::Var(mover).with(Op::Eq, player as usize)
            });
            builder.when(is_to_move, |builder| {
                for end in game.ends() {
                    let result = Expr::int(code_of(end.result.fate(player)));
                    builder.provided(
                        &Expr::all([goes_on.clone(), scene.number(&end.condition)]),
                        |builder| set(builder, result),
                    )?;
                }
                builder.when(
                    if game.ends().is_empty() {
                        Expr::TRUE
                    } else {
                        goes_on.clone()
                    },
                    |builder| {
                        scene.each_target(builder, player, &mut |builder, target| {
                            self.add_target(builder, &target, player.opponent(), moves)
                        })?;
                        builder.when(
                            builder.length(moves.targets).op(Op::Eq, before.clone()),
                            |builder| {
                                let when_stuck = scene.fate_when_stuck(builder, player)?;
                                set(builder, when_stuck)
                            },
                        )
                    },
                )
            })?;
        }
        Ok(Expr::Var(fate).with(Op::Min, code_of(Fate::Draws)))
    }

    /// Lists the options of the one pile at `place`.
    fn options(
        &self,
        builder: &mut Builder,
        place: &Place,
        splits: &[Split],
        moves: Moves,
    ) -> Result<()> {
        let (game, mut scene) = (&self.plan.game, Scene::new(&self.plan.game, place));
        if let Some(cells) = &self.cells {
            let length = builder.lower(&Expr::Fold(Fold::Len, Box::new(cells.clone())))?;
            scene = scene.with(LENGTH, Term::Number(builder.held("cells", length)));
        }
        let end_of_a_move = || Instruction::Push(moves.targets, Expr::int(-1));
        scene.each_target(builder, Player::Left, &mut |builder, target| {
            self.add_target(builder, &target, Player::Left, moves)?;
            builder.push(end_of_a_move());
            Ok(())
        })?;
        splits.iter().try_for_each(|split| {
            scene.each_choice(builder, &split.family, &mut |builder, scene| {
                let parts = scene.list(&split.parts);
                let is_legal = builder.declare("legal", Interval::new(0, 1), Expr::TRUE);
                each_part(builder, game, &parts, &mut |builder, part, _| {
                    let natural = part
                        .singles
                        .iter()
                        .map(|field| field.clone().with(Op::Ge, 0));
                    let legal = builder.lower(&Expr::all(
                        natural.chain([Scene::new(game, part).number(&game.legal)]),
                    ))?;
                    builder.push(Instruction::If(
                        !legal,
                        vec![Instruction::Set(is_legal, Expr::FALSE)],
                    ));
                    Ok(())
                })?;
                builder.when(Expr::Var(is_legal), |builder| {
                    each_part(builder, game, &parts, &mut |builder, part, times| {
                        builder.when(is_odd(times), |builder| {
                            self.add_target(builder, part, Player::Left, moves)
                        })
                    })?;
                    builder.push(end_of_a_move());
                    Ok(())
                })
            })
        })
    }
}

/// Where one question lists the moves of its new positions, and the array in which a target is spelt.
#[derive(Clone, Copy)]
struct Moves {
    key: usize,
    targets: usize,
    ends: usize,
}

/// Visits each of the `parts` as a position of `heap`, with how many times it stands.
fn each_part(
    builder: &mut Builder,
    heap: &Game,
    parts: &List,
    visit: &mut dyn FnMut(&mut Builder, &Place, Expr) -> Result<()>,
) -> Result<()> {
    let place = |singles: Vec<Expr>| Place {
        singles,
        lists: Vec::new(),
    };
    if parts.depth() == 1 {
        return builder.each(parts, "part", Need::Members, &mut |builder, part, times| {
            visit(builder, &place(vec![part]), times)
        });
    }
    builder.each_row(parts, &mut |builder, row| {
        let fields =
            (0..heap.piles.len()).map(|field| builder.member(row, &Expr::int(field), &Expr::TRUE));
        let fields: Vec<Expr> = fields.collect::<Result<_>>()?;
        visit(builder, &place(fields), Expr::int(1))
    })
}

pub(super) fn is_odd(count: Expr) -> Expr {
    count.with(Op::Mod, 2).folded().with(Op::Eq, 1).folded()
}
