//! A position as a row of numbers: each pile in the order of its declaration, and a mark after each list.
//! The mark is below every pile, so rows sort as their positions do.

use super::builder::{Builder, Need, indices};
use super::moves::Place;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Game;
use crate::program::tree::{Holds, Instruction};

#[derive(Clone)]
pub(super) struct KeyForm {
    game: Game,
    /// The bounds of each pile, or of its members.
    piles: Vec<Interval>,
    mark: Int,
    /// Whether a pile past its bounds ends the program. If not, they grow to hold whatever is written.
    is_checked: bool,
}

impl KeyForm {
    /// With the given bounds, or else for piles that are never negative.
    pub fn new(game: &Game, bounds: Option<&[Interval]>) -> Self {
        let piles = bounds.map_or_else(
            || vec![Interval::new(0, 0); game.piles.len()],
            <[Interval]>::to_vec,
        );
        let least = piles
            .iter()
            .filter_map(|pile| pile.low.clone())
            .fold(Int::ZERO, Int::min);
        Self {
            game: game.clone(),
            piles,
            mark: &least - &Int::ONE,
            is_checked: bounds.is_some(),
        }
    }

    /// Holds every number of a key.
    pub fn members(&self) -> Interval {
        self.piles
            .iter()
            .cloned()
            .fold(Interval::new(self.mark.clone(), 1), Interval::union)
    }

    /// Appends `place` to the array `key`.
    pub fn encode(&mut self, builder: &mut Builder, place: &Place, key: usize) -> Result<()> {
        for pile in self.game.declared_order() {
            let Some(number) = pile.checked_sub(self.game.singles()) else {
                let value = builder.lower(&place.singles[pile])?;
                self.put(builder, pile, value, key);
                continue;
            };
            builder.each(
                &place.lists[number],
                "x",
                Need::Order,
                &mut |builder, member, _| {
                    self.put(builder, pile, member, key);
                    Ok(())
                },
            )?;
            builder.push(Instruction::Push(key, Expr::Const(self.mark.clone())));
        }
        builder.program.array_bounds[key].members = self.members();
        Ok(())
    }

    fn put(&mut self, builder: &mut Builder, pile: usize, value: Expr, key: usize) {
        let value = builder.held("pile", value);
        let (own, allowed) = (builder.bounds().of(&value), &mut self.piles[pile]);
        let natural = Interval {
            low: (!self.game.is_signed(pile)).then_some(Int::ZERO),
            high: None,
        };
        let own = own.intersection(natural);
        if !self.is_checked {
            *allowed = allowed.clone().union(own);
        } else if allowed.clone().union(own) != *allowed {
            let message = format!(
                "`{}` has left the range that this program takes",
                self.game.piles[pile]
            );
            builder.push_if(
                !Expr::all(allowed.conditions(&value)),
                Instruction::Abort(message),
            );
        }
        builder.push(Instruction::Push(key, value));
    }

    /// Declares the piles of the key that begins at `start` in the array `pool`.
    pub fn decode(&self, builder: &mut Builder, pool: usize, start: Expr) -> Result<Place> {
        let singles = self.game.singles();
        let mut place = Place::start(&self.game);
        let (mut base, mut offset) = (builder.held("start", start), 0_usize);
        for pile in self.game.declared_order() {
            let (name, bounds) = (&self.game.piles[pile], self.piles[pile].clone());
            let here = if offset == 0 {
                base.clone()
            } else {
                base.clone().with(Op::Add, offset)
            };
            if pile < singles {
                place.singles[pile] =
                    Expr::Var(builder.declare(name, bounds, builder.item(pool, here)));
                offset += 1;
                continue;
            }
            let (array, at) = (
                builder.zeros(name, Holds::Numbers, bounds, 0),
                builder.declare("at", indices(), here),
            );
            let member = builder.item(pool, Expr::Var(at));
            let copy = vec![
                Instruction::Push(array, member.clone()),
                Instruction::Set(at, Expr::Var(at).with(Op::Add, 1)),
            ];
            builder.push(Instruction::While(
                member.with(Op::Ne, self.mark.clone()),
                copy,
            ));
            place.lists[pile - singles] = builder.list(array);
            (base, offset) = (Expr::Var(at), 1);
        }
        Ok(place)
    }
}
