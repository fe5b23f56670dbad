//! Who wins, in a game without lists. A cell is the mover and then the piles.

use super::Descent;
use super::code::{Code, Visit};
use crate::base::player::{Fate, Player};
use crate::kernel::expr::Op;
use crate::kernel::game::Game;
use crate::machine::{Bank, Builder, Manner, Number, Place, Scene, Test, Turn};
use crate::play::Setting;

/// The results, for the mover.
pub(crate) const WON: u32 = Fate::Wins as u32 + 1;
pub(crate) const LOST: u32 = Fate::Loses as u32 + 1;

impl Descent {
    /// In an impartial game, the mover is always Left.
    pub fn of_outcomes(setting: Setting<'_>, is_impartial: bool) -> Self {
        let mut builder = Builder::new();
        let parameters = Scene::of_setting(&mut builder, setting);
        Self::of_outcomes_in(setting.game, builder, &parameters, is_impartial)
    }

    pub(super) fn of_outcomes_in(
        game: &Game,
        builder: Builder,
        parameters: &Scene,
        is_impartial: bool,
    ) -> Self {
        let piles = (0..game.singles()).map(|pile| game.is_signed(pile));
        let are_signed: Vec<bool> = [false].into_iter().chain(piles).collect();
        Self::new(Code::new(
            builder,
            &are_signed,
            Bank::Cells,
            |builder, visit| {
                let place = Place {
                    singles: visit.cell[1..].to_vec(),
                    lists: Vec::new(),
                };
                let turn = Turn {
                    game,
                    scene: parameters.at(game, &place),
                    place: &place,
                    manner: Manner::Upwards,
                    is_unordered: false,
                };
                let fate = builder.starting_at(0, [0, 2]);
                if is_impartial {
                    write_fate(builder, visit, &turn, Player::Left, visit.cell[0], fate);
                } else {
                    for mover in Player::BOTH {
                        builder.block(|builder, other| {
                            let [own, next] = [mover, mover.opponent()]
                                .map(|player| builder.literal(player as i64));
                            builder.jump_if(visit.cell[0], Test::Unequal, own, other);
                            write_fate(builder, visit, &turn, mover, next, fate);
                        });
                    }
                }
                builder.with(fate, Op::Add, 1)
            },
        ))
    }
}

/// Sets `fate`, unless that depends on a target without a result. It then goes down to the last of those, which mostly has the largest move.
fn write_fate(
    builder: &mut Builder,
    visit: &Visit<'_>,
    turn: &Turn<'_>,
    mover: Player,
    next: Number,
    fate: Number,
) {
    builder.block(|builder, settled| {
        turn.test_ends(builder, mover, fate, settled);
        let [has_moved, is_open] = [0; 2].map(|no| builder.starting_at(no, [0, 1]));
        builder.set_to(fate, Fate::Wins as i64);
        for one in turn.game.general_moves(mover) {
            turn.each_target(builder, &one, &mut |builder, target| {
                builder.block(|builder, tried| {
                    let missing = builder.label();
                    let result =
                        visit.result(builder, &[&[next], &target.singles[..]].concat(), missing);
                    let lost = builder.literal(LOST.into());
                    builder.jump_if(result, Test::Equal, lost, settled);
                    builder.set_to(has_moved, 1);
                    builder.jump(tried);
                    builder.place(missing);
                    builder.set_to(is_open, 1);
                })
            });
        }
        builder.jump_on(is_open, Test::Unequal, visit.descend);
        builder.set_to(fate, Fate::Loses as i64);
        builder.jump_on(has_moved, Test::Unequal, settled);
        turn.settle_stuck(builder, mover, fate);
    });
}
