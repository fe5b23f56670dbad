//! The code of a search over subsets: a function that calls itself, and remembers its results in an array.

use super::builder::{Builder, OpenBlock, indices};
use super::members::view;
use super::moves::{Place, Scene, WriteTarget, code_of};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::{Fate, Player};
use crate::bounds::intervals::ListBounds;
use crate::kernel::expr::{Expr, Fold, List, Op};
use crate::kernel::game::{Convention, Game};
use crate::program::plan::subsets::{SubsetsPlan, changes};
use crate::program::tree::{Call, Holds, Instruction, Returns, Rvalue, Slot};

pub(super) struct SubsetsCode {
    game: Game,
    plan: SubsetsPlan,
    /// The array with one more than the fate of each position that is solved, and the variable for the count of flags.
    memo: usize,
    length: usize,
    /// The function's own parameters: the single piles, the flags as bits, and the mover where the players differ.
    own: Vec<usize>,
    /// Its call with those as they are.
    search: Call,
}

impl SubsetsCode {
    /// Adds the function.
    pub fn new(builder: &mut Builder, game: &Game, plan: &SubsetsPlan) -> Result<Self> {
        let single = |pile: usize| builder.variable(&game.piles[pile], plan.piles[pile].clone());
        let mut own: Vec<usize> = (0..game.singles()).map(single).collect();
        own.push(builder.variable("flags", plan.subsets()));
        own.extend((!game.is_impartial()).then(|| builder.variable("mover", Interval::new(0, 1))));
        let fates = ListBounds {
            length: indices(),
            members: Interval::new(0, 3),
        };
        let mut code = Self {
            game: game.clone(),
            plan: plan.clone(),
            memo: builder.array("known", Holds::SmallNumbers, fates),
            length: builder.variable("cells", Interval::new(0, plan.most_flags)),
            search: Call {
                name: "mover_fate".into(),
                arguments: own
                    .iter()
                    .map(|&variable| Expr::Var(variable).into())
                    .collect(),
                returns: Returns::Number,
            },
            own,
        };
        // A first draft shows what else the function must pass to itself.
        let draft = builder.block(OpenBlock::default(), |builder| code.body(builder))?;
        let argument = |slot: Slot| match slot {
            Slot::Array(array) if array == code.memo => Rvalue::Changed(array),
            _ => slot.into(),
        };
        code.search.arguments = builder
            .program
            .free_in(&draft)
            .into_iter()
            .map(argument)
            .collect();
        let about = "0 if the player to move loses, 1 for a win, 2 for a draw. The list is the bits of `flags`, and each position is solved once.";
        code.search = builder.function("mover_fate", about, Returns::Number, |builder| {
            code.body(builder)
        })?;
        Ok(code)
    }

    /// What a case does before its questions.
    pub fn make_ready(&self, builder: &mut Builder) -> Result<()> {
        let list = Place::start(&self.game).lists.remove(0);
        let length = builder.lower(&Expr::Fold(Fold::Len, Box::new(list)))?;
        builder.push(Instruction::Let(self.length, length.into()));
        let for_each_subset = self.plan.positions as i64 >> self.plan.most_flags;
        builder.push(Instruction::Zeros(
            self.memo,
            Expr::int(for_each_subset).op(Op::Shl, Expr::Var(self.length)),
        ));
        Ok(())
    }

    /// The fate of `mover` at a `place` that play reaches from the case.
    pub fn fate(&self, builder: &mut Builder, place: &Place, mover: Player) -> Result<Expr> {
        let list = builder.as_array(&place.lists[0], &Expr::TRUE)?;
        let flags = builder.declare("flags", self.plan.subsets(), Expr::int(0));
        builder.for_indices(Expr::Var(self.length), |builder, index| {
            let bit = builder.item(list, index.clone()).op(Op::Shl, index);
            builder.push(Instruction::Set(flags, Expr::Var(flags).op(Op::BitOr, bit)));
            Ok(())
        })?;
        let singles = place.singles.iter().map(|single| builder.lower(single));
        let piles = [singles.collect::<Result<_>>()?, vec![Expr::Var(flags)]].concat();
        Ok(self.call(builder, &piles, mover))
    }

    /// `piles` are the single ones, and then the flags.
    fn call(&self, builder: &mut Builder, piles: &[Expr], mover: Player) -> Expr {
        let values = [piles, &[Expr::int(mover as usize)]].concat();
        let argument = |given: &Rvalue| {
            let own = self
                .own
                .iter()
                .position(|&variable| *given == Expr::Var(variable).into());
            own.map_or_else(|| given.clone(), |own| values[own].clone().into())
        };
        let arguments = self.search.arguments.iter().map(argument).collect();
        builder.helped(
            "result",
            Interval::new(0, 2),
            &self.search.name,
            arguments,
            Returns::Number,
        )
    }

    fn flags(&self) -> Expr {
        Expr::Var(self.own[self.game.singles()])
    }

    fn as_a_list(&self, flags: &Expr) -> List {
        view(Expr::Var(self.length), |index| {
            flags.clone().op(Op::Shr, index).with(Op::BitAnd, 1)
        })
    }

    /// Where the array has the position of the function's own parameters.
    fn slot(&self) -> Expr {
        let keyed = self
            .plan
            .keyed
            .iter()
            .map(|&pile| (self.own[pile], self.plan.piles[pile].clone()));
        let mover = self
            .own
            .get(self.game.piles.len())
            .map(|&mover| (mover, Interval::new(0, 1)));
        keyed
            .chain(mover)
            .fold(self.flags(), |slot, (variable, bounds)| {
                let (low, high) = (
                    bounds.low.unwrap_or_default(),
                    bounds.high.unwrap_or_default(),
                );
                let size = &(&high - &low) + &Int::ONE;
                Expr::sum(
                    &(slot.with(Op::Mul, size) + Expr::Var(variable).with(Op::Sub, low)).linear(),
                )
            })
    }

    fn body(&self, builder: &mut Builder) -> Result<()> {
        let game = &self.game;
        let slot = builder.held("slot", self.slot());
        let known = builder.item(self.memo, slot.clone());
        builder.push_if(
            known.clone().with(Op::Gt, 0),
            Instruction::Return(known.with(Op::Sub, 1).into()),
        );
        let give = |builder: &mut Builder, fate: Expr| {
            builder.push(Instruction::Store(
                self.memo,
                slot.clone(),
                fate.clone().with(Op::Add, 1).folded().into(),
            ));
            builder.push(Instruction::Return(fate.into()));
        };
        let place = Place {
            singles: self.own[..game.singles()]
                .iter()
                .copied()
                .map(Expr::Var)
                .collect(),
            lists: vec![self.as_a_list(&self.flags())],
        };
        let scene = Scene::new(game, &place);
        let [loses, wins, draws] = [Fate::Loses, Fate::Wins, Fate::Draws].map(code_of);
        let mover = self.own.get(game.piles.len());
        let fate = builder.declare("fate", Interval::new(0, draws), Expr::int(loses));
        for player in Player::BOTH
            .into_iter()
            .take(1 + usize::from(mover.is_some()))
        {
            let is_to_move = mover.map_or(Expr::TRUE, |&mover| {
                Expr::Var(mover).with(Op::Eq, player as usize)
            });
            builder.when(is_to_move, |builder| {
                for end in game.ends() {
                    let holds = builder.lower(&scene.number(&end.condition))?;
                    builder.push_if(
                        holds,
                        Instruction::Return(Expr::int(code_of(end.result.fate(player))).into()),
                    );
                }
                let is_stuck = (game.convention != Convention::Normal)
                    .then(|| builder.declare("stuck", Interval::new(0, 1), Expr::TRUE));
                self.each_target(builder, &scene, player, &mut |builder, target| {
                    let result = self.call(builder, &target.singles, player.opponent());
                    builder.when(result.clone().with(Op::Eq, loses), |builder| {
                        give(builder, Expr::int(wins));
                        Ok(())
                    })?;
                    if game.has_draws() {
                        builder.push_if(
                            result.with(Op::Eq, draws),
                            Instruction::Set(fate, Expr::int(draws)),
                        );
                    }
                    is_stuck.iter().for_each(|&is_stuck| {
                        builder.push(Instruction::Set(is_stuck, Expr::FALSE))
                    });
                    Ok(())
                })?;
                let is_stuck =
                    is_stuck.map_or(Expr::FALSE, |is_stuck| Expr::Var(is_stuck).with(Op::Eq, 1));
                builder.when(is_stuck, |builder| {
                    let when_stuck = scene.fate_when_stuck(builder, player)?;
                    builder.push(Instruction::Set(fate, when_stuck));
                    Ok(())
                })
            })?;
        }
        give(builder, Expr::Var(fate));
        Ok(())
    }

    /// Visits each position that `mover` can move to, with its flags as one more single pile.
    fn each_target(
        &self,
        builder: &mut Builder,
        scene: &Scene<'_>,
        mover: Player,
        visit: WriteTarget<'_>,
    ) -> Result<()> {
        let game = &self.game;
        game.list
            .iter()
            .flat_map(|rules| &rules.moves[mover])
            .try_for_each(|one| {
                scene.each_choice(builder, &one.base, &mut |builder, scene| {
                    // A flag that the move names twice is no longer unused at the second time.
                    let (mut flags, mut are_unused) = (self.flags(), Vec::new());
                    for [index, _] in changes(one) {
                        let index = builder.lower(&scene.number(index))?;
                        let is_inside = Expr::all([
                            index.clone().with(Op::Ge, 0),
                            index.clone().op(Op::Lt, Expr::Var(self.length)),
                        ]);
                        builder.push_if(
                            !is_inside,
                            Instruction::Abort("an index is outside its list".into()),
                        );
                        let cell = Expr::Var(builder.declare(
                            "cell",
                            Interval::new(0, self.plan.most_flags),
                            index,
                        ));
                        let flag = flags.clone().op(Op::Shr, cell.clone()).with(Op::BitAnd, 1);
                        are_unused.push(flag.with(Op::Eq, self.plan.unused));
                        flags = flags.op(Op::BitXor, Expr::int(1).op(Op::Shl, cell));
                    }
                    builder.when(Expr::all(are_unused), |builder| {
                        let flags = Expr::Var(builder.declare("after", self.plan.subsets(), flags));
                        scene.after(builder, one, &[], &mut |builder, mut target| {
                            target.lists = vec![self.as_a_list(&flags)];
                            let legal = Scene::new(game, &target).number(&game.legal);
                            target.singles.push(flags.clone());
                            builder.provided(&legal, |builder| visit(builder, target))
                        })
                    })
                })
            })
    }
}
