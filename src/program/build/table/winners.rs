//! The functions that fill a table of winners.

use super::cells::CellCode;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Convention;
use crate::program::build::builder::Builder;
use crate::program::tree::{Call, Holds, Instruction, Returns, Rvalue};

impl CellCode<'_> {
    /// Adds the functions, and gives the call that returns the table.
    pub fn table_of_winners(&self, builder: &mut Builder) -> Result<Call> {
        let mut deciders: Vec<Call> = Vec::new();
        for player in self.players().filter(|_| !self.plan.marks_forward) {
            let (name, mover) = match (self.plan.moves.len(), player) {
                (1, _) => ("mover_wins", "the player to move"),
                (_, Player::Left) => ("left_wins", "the game's first player, to move,"),
                (_, Player::Right) => ("right_wins", "the game's second player, to move,"),
            };
            let about = format!("Whether {mover} wins, given the table for wherever a move leads.");
            deciders.push(builder.function(name, &about, Returns::Truth, |builder| {
                self.decide(builder, player)
            })?);
        }
        let about = if self.plan.marks_forward {
            "Who wins each position. A loss marks as won every position that can move to it."
        } else {
            "Who wins each position, in an order in which every move leads to an earlier one."
        };
        builder.function("table", about, Returns::Array(Holds::Truths), |builder| {
            self.fill(builder, &deciders)?;
            builder.push(Instruction::Return(Rvalue::Array(self.array)));
            Ok(())
        })
    }

    fn players(&self) -> impl Iterator<Item = Player> + use<> {
        Player::BOTH.into_iter().take(self.plan.moves.len())
    }

    fn decide(&self, builder: &mut Builder, player: Player) -> Result<()> {
        if let Some(axis) = self.plan.running_axis() {
            let mut earlier = self.values.clone();
            earlier[axis.variable] = axis.before(self.values[axis.variable].clone());
            let was_won = builder.item(self.array, self.index(&earlier, player));
            builder.push_if(
                Expr::all([!self.stands_alone(), was_won]),
                Instruction::Return(Rvalue::Truth(Expr::TRUE)),
            );
        }
        let is_stuck = (self.game.convention != Convention::Normal)
            .then(|| builder.declare("stuck", Interval::new(0, 1), Expr::TRUE));
        for family in &self.plan.moves[player as usize] {
            self.each_move(
                builder,
                family,
                0,
                self.values.clone(),
                &mut |builder, exists, target| {
                    let loses = !builder.item(self.array, self.index(target, player.opponent()));
                    let Some(is_stuck) = is_stuck else {
                        builder.push_if(
                            Expr::all([exists, loses]),
                            Instruction::Return(Rvalue::Truth(Expr::TRUE)),
                        );
                        return Ok(());
                    };
                    builder.when(exists, |builder| {
                        builder.push_if(loses, Instruction::Return(Rvalue::Truth(Expr::TRUE)));
                        builder.push(Instruction::Set(is_stuck, Expr::FALSE));
                        Ok(())
                    })
                },
            )?;
        }
        let is_stuck = is_stuck.map_or(Expr::FALSE, |is_stuck| Expr::Var(is_stuck).with(Op::Eq, 1));
        let wins = builder.lower_condition(
            &Expr::And(vec![is_stuck, self.game.wins_when_stuck(player)]).folded(),
        )?;
        builder.push(Instruction::Return(Rvalue::Truth(wins)));
        Ok(())
    }

    fn fill(&self, builder: &mut Builder, deciders: &[Call]) -> Result<()> {
        self.declare(builder);
        self.each_cell(builder, &mut |builder| {
            for player in self.players() {
                match deciders.get(player as usize) {
                    Some(decider) => builder.push(Instruction::Store(
                        self.array,
                        self.index(&self.values, player),
                        Rvalue::Call(decider.clone()),
                    )),
                    None => self.mark(builder, player)?,
                }
            }
            Ok(())
        })
    }

    /// If this cell is lost for the opponent, marks the positions from which `player` can move to it.
    fn mark(&self, builder: &mut Builder, player: Player) -> Result<()> {
        let is_loss = !builder.item(self.array, self.index(&self.values, player.opponent()));
        builder.when(is_loss, |builder| {
            self.plan.moves[player as usize]
                .iter()
                .try_for_each(|family| {
                    self.each_move(
                        builder,
                        family,
                        0,
                        self.values.clone(),
                        &mut |builder, exists, source| {
                            builder.when(exists, |builder| {
                                builder.push(Instruction::Store(
                                    self.array,
                                    self.index(source, player),
                                    Rvalue::Number(Expr::TRUE),
                                ));
                                Ok(())
                            })
                        },
                    )
                })
        })
    }
}
