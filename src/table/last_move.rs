//! A heap, and a second pile that only remembers the last move, as in Fibonacci nim.
//!
//! Where a move leads depends on the heap and the choice alone; the memory only says which choices
//! are allowed. So the choices that win from each heap are listed once, and a position with any
//! memory at all is won if it allows one of them.

use super::step::amount;
use super::{Outcome, Table, each_cell};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::bounds::failure::{Moves, can_fail, variable_bounds};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Move, Point, Values};

/// The lists take time, and at worst memory, in the square of the heap.
const MAX_HEAP: usize = 1 << 13;

/// The two piles, and then the choice.
type Variables = [Int; 3];

/// A move that takes at least one stone for every choice from `least` on.
struct TakeFamily {
    rule: Move,
    from: Expr,
    to: Option<Expr>,
    least: i64,
    most: i64,
    /// For each heap so far: the choices that lead to a loss, and to any legal position, as runs.
    winning: Vec<Stretches>,
    playable: Vec<Stretches>,
}

/// Numbers in increasing order, as the first and last of each run.
type Stretches = Vec<[i64; 2]>;

fn append(runs: &mut Stretches, choice: i64) {
    match runs.last_mut() {
        Some(run) if run[1] + 1 == choice => run[1] = choice,
        _ => runs.push([choice; 2]),
    }
}

impl TakeFamily {
    fn of(game: &Game, rule: Move, heap: usize) -> Option<Self> {
        let (from, to, bounds) = match &rule.ranges[..] {
            [] => (Expr::int(0), Some(Expr::int(0)), Expr::int(0).bounds(&[])),
            [range]
                if range.variable == 2
                    && let Values::Span { from, to } = &range.values =>
            {
                (
                    from.clone(),
                    to.clone(),
                    variable_bounds(game, &rule).swap_remove(2),
                )
            }
            _ => return None,
        };
        let variables = [Interval::at_least(0), Interval::at_least(0), bounds.clone()];
        // The changes are worked out for choices that no position allows, so they must not fail on any.
        let is_listable = |result: &Expr| {
            !result.mentions(|variable| variable == 1 - heap) && !can_fail(result, &variables)
        };
        if !rule.results.iter().all(is_listable) {
            return None;
        }
        let mut taken = (Expr::Var(heap) - rule.results[heap].clone()).linear();
        let rate = amount(&taken.terms.remove(&Expr::Var(2)).unwrap_or_default())?;
        let base = amount(taken.as_constant()?)?;
        let least = amount(&bounds.low?)?;
        let rises = rate > 0 || rule.is_single();
        if !rises || base + rate * least < 1 {
            return None;
        }
        let most = bounds
            .high
            .and_then(|high| high.small())
            .unwrap_or(i64::MAX);
        Some(Self {
            rule,
            from,
            to,
            least,
            most,
            winning: Vec::new(),
            playable: Vec::new(),
        })
    }

    /// Whether the position allows any of `choices`.
    fn allows(
        &self,
        variables: &mut Variables,
        choices: &Stretches,
        budget: &Budget,
    ) -> Result<bool> {
        if choices.is_empty() {
            return Ok(false);
        }
        let end = |expr: &Expr| -> Result<i64> {
            let value = expr.eval(&variables[..], budget)?;
            Ok(value.small().unwrap_or(if value.is_negative() {
                i64::MIN
            } else {
                i64::MAX
            }))
        };
        let from = end(&self.from)?;
        let to = self.to.as_ref().map_or(Ok(i64::MAX), end)?;
        let later = &choices[choices.partition_point(|run| run[1] < from)..];
        for run in later.iter().take_while(|run| run[0] <= to) {
            for choice in run[0].max(from)..=run[1].min(to) {
                variables[2] = choice.into();
                if self.rule.condition.holds(&variables[..], budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Exact outcomes for the heaps listed so far, with any memory.
pub(crate) struct LastMove {
    /// Which pile is the heap.
    heap: usize,
    /// The families have lists for the heaps below this.
    listed: usize,
    /// Each player's moves, or just Left's if the game is impartial.
    families: Vec<Vec<TakeFamily>>,
    wins_when_stuck: [Expr; 2],
}

impl LastMove {
    /// With no heap listed yet, if the game is of this kind.
    pub fn plan(game: &Game) -> Option<Self> {
        if game.piles.len() != 2 {
            return None;
        }
        let players = if game.is_impartial() {
            &Player::BOTH[..1]
        } else {
            &Player::BOTH
        };
        (0..2).find_map(|heap| {
            let families = |&player: &Player| {
                let moves = Moves::all_safe(game, player)?.into_iter();
                moves.map(|rule| TakeFamily::of(game, rule, heap)).collect()
            };
            Some(Self {
                heap,
                listed: 0,
                families: players.iter().map(families).collect::<Option<_>>()?,
                wins_when_stuck: Player::BOTH.map(|player| game.wins_when_stuck(player)),
            })
        })
    }

    /// Whether any heap is listed.
    pub fn is_begun(&self) -> bool {
        self.listed > 0
    }

    /// Whether `mover` wins a legal position, unless its heap is too large.
    pub fn wins(
        &mut self,
        game: &Game,
        position: &Point,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let Some(heap) = position.values()[self.heap]
            .index()
            .filter(|&heap| heap <= MAX_HEAP)
        else {
            return Ok(None);
        };
        while self.listed <= heap {
            self.list_next_heap(game, budget)?;
        }
        self.look_up(position.values(), heap, mover, budget)
            .map(Some)
    }

    fn look_up(&self, piles: &[Int], heap: usize, mover: Player, budget: &Budget) -> Result<bool> {
        budget.spend(2)?;
        let mut variables: Variables = [piles[0].clone(), piles[1].clone(), Int::ZERO];
        let families = &self.families[mover as usize % self.families.len()];
        for family in families {
            if family.allows(&mut variables, &family.winning[heap], budget)? {
                return Ok(true);
            }
        }
        if !self.wins_when_stuck[mover].holds(piles, budget)? {
            return Ok(false);
        }
        for family in families {
            if family.allows(&mut variables, &family.playable[heap], budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Every move lowers the heap, so its targets can be looked up in the lists so far.
    fn list_next_heap(&mut self, game: &Game, budget: &Budget) -> Result<()> {
        let mut lists: Vec<[Stretches; 2]> = Vec::new();
        for (families, player) in self.families.iter().zip(Player::BOTH) {
            for family in families {
                lists.push(self.list_choices(game, family, player, budget)?);
            }
        }
        for (family, [winning, playable]) in self.families.iter_mut().flatten().zip(lists) {
            family.winning.push(winning);
            family.playable.push(playable);
        }
        self.listed += 1;
        Ok(())
    }

    fn list_choices(
        &self,
        game: &Game,
        family: &TakeFamily,
        mover: Player,
        budget: &Budget,
    ) -> Result<[Stretches; 2]> {
        let mut winning = Stretches::new();
        let mut playable = Stretches::new();
        let mut variables = Variables::default();
        variables[self.heap] = self.listed.into();
        for choice in family.least..=family.most {
            variables[2] = choice.into();
            let result = |pile: usize| family.rule.results[pile].eval(&variables, budget);
            let target = [result(0)?, result(1)?];
            let Some(heap) = target[self.heap].index() else {
                break;
            };
            if target[1 - self.heap].is_negative() || !game.is_legal(&target, budget)? {
                continue;
            }
            append(&mut playable, choice);
            if !self.look_up(&target, heap, mover.opponent(), budget)? {
                append(&mut winning, choice);
            }
        }
        Ok([winning, playable])
    }
}

pub(super) fn fill(game: &Game, table: &mut Table, budget: &Budget) -> Result<bool> {
    let Some(mut lists) = LastMove::plan(game) else {
        return Ok(false);
    };
    // Under a short memory, trying each move costs less than the lists.
    let heaps = table.sizes[lists.heap];
    if heaps > MAX_HEAP.min(table.sizes[1 - lists.heap].saturating_pow(2)) {
        return Ok(false);
    }
    each_cell(&table.sizes.clone(), |cell, piles| -> Result<()> {
        let position = Point::of(piles);
        if game.is_legal(position.values(), budget)? {
            let mut wins = |mover: Player| lists.wins(game, &position, mover, budget);
            let wins = [wins(Player::Left)?, wins(Player::Right)?];
            table.record(cell, Outcome::new(wins.map(|wins| wins == Some(true))));
        }
        Ok(())
    })?;
    Ok(true)
}
