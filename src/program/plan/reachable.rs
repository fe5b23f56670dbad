//! Where play can get to from the cases that the limits allow, and an order in which to work that out.

use super::loops::MoveLoops;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::linear::dot;
use crate::base::player::Player;
use crate::bounds::facts::Facts;
use crate::bounds::intervals::ListBounds;
use crate::bounds::weight;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Move};
use crate::table::each_cell;

/// The largest weight that is tried for a pile that a total bounds.
const MAX_WEIGHT: usize = 4;

/// A set of positions that holds every start and that no move leaves.
pub(super) struct Reachable<'a> {
    game: &'a Game,
    budget: &'a Budget,
    /// What holds all through play: of the parameters, and `where`.
    lasting: Facts<'a>,
    pub piles: Vec<Interval>,
    /// A bound on a weighted total of the piles, where some can grow. Otherwise `True`.
    pub cap: Expr,
}

/// An order of the positions in which every move leads to an earlier one.
pub(super) enum CellOrder {
    /// By each pile in turn, falling where that is set.
    Nested(Vec<(usize, bool)>),
    /// By the total of the piles with these weights.
    Total(Vec<Int>),
}

impl<'a> Reachable<'a> {
    /// `variables` and `lists` bound the numbers of a case.
    pub fn new(
        game: &'a Game,
        variables: &[Interval],
        lists: &'a [ListBounds],
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut lasting = Facts::new(lists, budget);
        for (variable, bounds) in variables.iter().enumerate().take(game.width()) {
            let bounds = if variable < game.piles.len() {
                &Interval::at_least(0)
            } else {
                bounds
            };
            lasting = lasting.within(&Expr::Var(variable), bounds)?;
        }
        lasting = lasting.with(&game.lasting_limits())?;
        let mut starts = lasting.clone();
        for (variable, bounds) in variables.iter().enumerate() {
            starts = starts.within(&Expr::Var(variable), bounds)?;
        }
        starts = starts
            .with(&Expr::all(game.problem.region(game.width())))?
            .with(&game.legal)?;
        let piles: Option<Vec<Interval>> = (0..game.piles.len())
            .map(|pile| starts.range(&Expr::Var(pile)))
            .collect::<Result<_>>()?;
        let piles = piles.ok_or_else(|| {
            Error::input("no case within the limits starts from a legal position")
        })?;
        let mut reachable = Self {
            game,
            budget,
            lasting,
            piles,
            cap: Expr::TRUE,
        };
        reachable.close()?;
        if reachable.piles.iter().any(|pile| pile.high.is_none()) {
            reachable.cap_growth(&starts)?;
        }
        Ok(reachable)
    }

    /// What is known of any position in reach, legal or not.
    pub fn cells(&self) -> Result<Facts<'a>> {
        let mut facts = self.lasting.clone();
        for (pile, bounds) in self.piles.iter().enumerate() {
            facts = facts.within(&Expr::Var(pile), bounds)?;
        }
        Ok(facts)
    }

    pub fn positions(&self) -> Result<Facts<'a>> {
        self.cells()?.with(&self.cap)?.with(&self.game.legal)
    }

    pub fn loops(&self, player: Player) -> Result<Vec<MoveLoops>> {
        let positions = self.positions()?;
        let mut moves: Vec<MoveLoops> = Vec::new();
        for family in &self.game.moves[player] {
            moves.extend(MoveLoops::new(family, &self.exists(family)?, &positions)?);
        }
        Ok(moves)
    }

    /// The condition for a move, in the order in which it is evaluated, once its names are in range.
    fn exists(&self, family: &Move) -> Result<Expr> {
        Move {
            ranges: Vec::new(),
            ..family.clone()
        }
        .exists(&self.game.legal, self.budget)
    }

    /// Each move's results, and what is known where it exists. Unlike [`Self::loops`], it needs no bounds.
    fn moves(&self) -> Result<Vec<(&'a [Expr], Facts<'a>)>> {
        let mut all: Vec<(&[Expr], Facts<'a>)> = Vec::new();
        let players = if self.game.is_impartial() { 1 } else { 2 };
        for family in self.game.moves[..players].iter().flatten() {
            let mut facts = self.positions()?;
            for range in &family.ranges {
                facts = super::loops::within(range, &facts)?;
            }
            all.push((&family.results, facts.with(&self.exists(family)?)?));
        }
        Ok(all)
    }

    /// Grows the box until no move leaves it. An end that keeps moving is dropped, and then drawn back
    /// in as far as the moves' own conditions allow. Each of those last steps keeps the box closed.
    fn close(&mut self) -> Result<()> {
        let starts = self.piles.clone();
        for round in 0.. {
            let grown = self.after_a_move(self.piles.clone())?;
            if grown == self.piles {
                break;
            }
            for (pile, grown) in self.piles.iter_mut().zip(grown) {
                let is_patient = round < 2;
                pile.low = if is_patient || grown.low == pile.low {
                    grown.low
                } else {
                    Some(Int::ZERO)
                };
                pile.high = grown
                    .high
                    .filter(|high| is_patient || Some(high) == pile.high.as_ref());
            }
        }
        for _ in 0..self.piles.len() {
            let tighter = self
                .after_a_move(starts.clone())?
                .into_iter()
                .zip(&self.piles);
            self.piles = tighter
                .map(|(tighter, pile)| tighter.intersection(pile.clone()))
                .collect();
        }
        Ok(())
    }

    /// The least box that holds `piles` and wherever a move from the present box leads.
    fn after_a_move(&self, mut piles: Vec<Interval>) -> Result<Vec<Interval>> {
        for (results, facts) in self.moves()? {
            for (pile, result) in piles.iter_mut().zip(results) {
                if let Some(range) = facts.range(result)? {
                    *pile = pile
                        .clone()
                        .union(range.intersection(Interval::at_least(0)));
                }
            }
        }
        Ok(piles)
    }

    /// Bounds the piles that grow by a weighted total that never does.
    fn cap_growth(&mut self, starts: &Facts<'_>) -> Result<()> {
        let unbounded = || {
            let pile = self
                .piles
                .iter()
                .position(|pile| pile.high.is_none())
                .unwrap_or_default();
            Error::undecided(format!(
                "no bound is found on how large `{}` can grow",
                self.game.piles[pile]
            ))
        };
        let total = Expr::weighted(self.weights(Op::Le)?.ok_or_else(unbounded)?);
        let most = starts
            .range(&total)?
            .and_then(|range| range.high)
            .ok_or_else(unbounded)?;
        self.cap = total.with(Op::Le, most);
        let capped = self.cells()?.with(&self.cap)?;
        for (pile, bounds) in self.piles.iter_mut().enumerate() {
            bounds.high = capped.range(&Expr::Var(pile))?.and_then(|range| range.high);
        }
        Ok(())
    }

    /// Positive weights such that the total after every move compares so with the one before.
    fn weights(&self, comparison: Op) -> Result<Option<Vec<Int>>> {
        let (moves, count) = (self.moves()?, self.piles.len());
        let mut least_drops: Vec<Vec<Int>> = Vec::new();
        for (results, facts) in &moves {
            let drop = |pile: usize| {
                Ok(facts
                    .range(&(Expr::Var(pile) - results[pile].clone()))?
                    .and_then(|drop| drop.low))
            };
            least_drops.extend((0..count).map(drop).collect::<Result<Option<Vec<Int>>>>()?);
        }
        let mut candidates: Vec<Vec<Int>> = Vec::new();
        each_cell(&vec![MAX_WEIGHT; count], |_, steps| -> Result<()> {
            candidates.push(steps.iter().map(|step| Int::from(step + 1)).collect());
            Ok(())
        })?;
        candidates.sort_by_key(|weights| dot(weights, weights));
        'candidates: for weights in weight::positive(count, &least_drops)
            .into_iter()
            .chain(candidates)
        {
            let total = Expr::weighted(weights.clone());
            for (results, facts) in &moves {
                if !facts.implies(
                    &total
                        .at(results, self.budget)?
                        .op(comparison, total.clone()),
                )? {
                    continue 'candidates;
                }
            }
            return Ok(Some(weights));
        }
        Ok(None)
    }

    /// Whether every move leaves `pile` comparing so with what it was.
    pub fn always(&self, pile: usize, comparison: Op) -> Result<bool> {
        always(&self.moves()?, pile, comparison)
    }

    /// Picks one of the `piles` that all moves change one way if at all, and goes on with the moves that leave it alone.
    /// There is no such order unless every move changes one of them.
    pub fn nested(&self, piles: &[usize]) -> Result<Option<Vec<(usize, bool)>>> {
        let mut moves = self.moves()?;
        let mut nested: Vec<(usize, bool)> = Vec::new();
        'piles: while nested.len() < piles.len() {
            for &pile in piles
                .iter()
                .filter(|pile| nested.iter().all(|done| done.0 != **pile))
            {
                for (comparison, is_falling) in [(Op::Le, false), (Op::Ge, true)] {
                    if always(&moves, pile, comparison)? {
                        for (results, facts) in &mut moves {
                            *facts =
                                facts.with(&results[pile].clone().op(Op::Eq, Expr::Var(pile)))?;
                        }
                        nested.push((pile, is_falling));
                        continue 'piles;
                    }
                }
            }
            return Ok(None);
        }
        let is_left = moves
            .iter()
            .map(|(_, facts)| Ok(!facts.is_impossible()?))
            .collect::<Result<Vec<bool>>>()?;
        Ok((!is_left.contains(&true)).then_some(nested))
    }

    pub fn order(&self) -> Result<CellOrder> {
        if let Some(nested) = self.nested(&Vec::from_iter(0..self.piles.len()))? {
            return Ok(CellOrder::Nested(nested));
        }
        let unordered = || {
            Error::undecided(
                "no order of the positions is found in which every move leads to an earlier one",
            )
        };
        self.weights(Op::Lt)?
            .map(CellOrder::Total)
            .ok_or_else(unordered)
    }
}

fn always(moves: &[(&[Expr], Facts<'_>)], pile: usize, comparison: Op) -> Result<bool> {
    for (results, facts) in moves {
        if !facts.implies(&results[pile].clone().op(comparison, Expr::Var(pile)))? {
            return Ok(false);
        }
    }
    Ok(true)
}
