//! Where play on single piles can get to: what holds all through it, and how far a pile can rise.
//! The kernel tests whatever it takes from here.

use super::assumptions::is_upper_end;
use super::facts::Facts;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Field, Game, Move};

/// For each question. A game that takes more gets no answer.
const STEPS: u64 = 3_000_000;

impl Game {
    /// Linear comparisons that hold wherever a case starts, and that no move breaks. Upper ends such as `x <= 1e9`
    /// cost states and few proofs need them, so they are among those only `with_upper_ends`.
    pub(crate) fn invariant(&self, with_upper_ends: bool) -> Expr {
        let budget = Budget::of_steps(STEPS);
        let is_covered = self.problem.restricts_starts()
            && self.list.is_none()
            && self.list_parameter().is_none();
        let found = is_covered.then(|| self.unbroken(with_upper_ends, &budget).ok());
        Expr::all(found.flatten().unwrap_or_default())
    }

    /// The same game on just the positions that meet `invariant`, which takes no move away from them.
    pub(crate) fn narrowed(&self, invariant: Expr) -> Self {
        let mut game = self.clone();
        if invariant != Expr::TRUE {
            game.legal = Expr::all([invariant, game.legal]);
        }
        game
    }

    /// For each pile that moves raise only below some edge, the room that it has left.
    pub(super) fn rooms(&self) -> Vec<Option<Expr>> {
        let budget = Budget::of_steps(STEPS);
        let room = |pile: usize| {
            let edges = self.edges(pile, &budget).ok()??.into_iter();
            let edge = edges.reduce(|one, other| one.op(Op::Max, other))?;
            Some(Expr::sum(&(edge - Expr::Var(pile)).linear()).with(Op::Max, 0))
        };
        (0..self.piles.len()).map(room).collect()
    }

    fn positions<'a>(&self, budget: &'a Budget) -> Result<Facts<'a>> {
        let natural =
            (0..self.width()).filter(|&variable| self.problem.is_natural(Field::Number(variable)));
        let natural = natural.map(|variable| Expr::Var(variable).with(Op::Ge, 0));
        let known = natural.chain([self.usual_assumptions(), self.legal.clone()]);
        Facts::new(&[], budget).with(&Expr::all(known.filter(|own| !own.reads_list(|_| true))))
    }

    fn distinct_moves(&self) -> impl Iterator<Item = &Move> {
        let players = if self.is_impartial() { 1 } else { 2 };
        self.moves[..players].iter().flatten()
    }

    /// Drops what a move can break until nothing is left to drop, and then what the rest implies.
    fn unbroken(&self, with_upper_ends: bool, budget: &Budget) -> Result<Vec<Expr>> {
        let positions = self.positions(budget)?;
        let mut kept = self.at_the_start(&positions)?;
        for pile in (0..self.piles.len()).filter(|_| with_upper_ends) {
            let can_rise = self
                .edges(pile, budget)?
                .is_none_or(|edges| !edges.is_empty());
            let high = self.problem.bounds[pile].high.clone().filter(|_| can_rise);
            kept.extend(high.map(|high| Expr::Var(pile).with(Op::Le, high)));
        }
        loop {
            let (count, before) = (kept.len(), positions.with(&Expr::all(kept.clone()))?);
            for family in self.distinct_moves() {
                let moving = before.with(&family.exists(&self.legal, budget)?)?;
                for condition in std::mem::take(&mut kept) {
                    if moving.implies(&condition.at(&family.results, budget)?)? {
                        kept.push(condition);
                    }
                }
            }
            if kept.len() == count {
                break;
            }
        }
        for index in (0..kept.len()).rev() {
            let condition = kept.remove(index);
            if !positions
                .with(&Expr::all(kept.clone()))?
                .implies(&condition)?
            {
                kept.insert(index, condition);
            }
        }
        Ok(kept)
    }

    /// Lower ends for each pile, for its distance from each other number, and for what the limits compare.
    /// Play often goes a step further than a case may start, so each comes with some weaker ones.
    fn at_the_start(&self, positions: &Facts<'_>) -> Result<Vec<Expr>> {
        let mut region = self.problem.region(self.width());
        region.retain(|condition| !is_upper_end(condition) && !condition.reads_list(|_| true));
        let starts = positions.with(&Expr::all(region.clone()))?;
        let number = |variable: usize| Linear::unknown(Expr::Var(variable));
        let mut sums: Vec<Linear<Expr>> = (0..self.piles.len()).map(number).collect();
        for pile in 0..self.piles.len() {
            for other in pile + 1..self.width() {
                sums.extend([
                    number(pile).minus(&number(other)),
                    number(other).minus(&number(pile)),
                ]);
            }
        }
        sums.extend(region.iter().filter_map(Expr::inequalities).flatten());
        let is_played =
            |term: &Expr| matches!(term, &Expr::Var(variable) if variable < self.width());
        let mut conditions: Vec<Expr> = Vec::new();
        for mut sum in sums
            .into_iter()
            .filter(|sum| sum.terms.keys().all(is_played))
        {
            sum.constant = Int::ZERO;
            let term = Expr::sum(&sum);
            if self.of_the_piles(&term) == Expr::TRUE {
                continue;
            }
            let Some(low) = starts.range(&term)?.and_then(|range| range.low) else {
                continue;
            };
            for end in [low.clone(), &low - &Int::ONE, Int::ONE, Int::ZERO] {
                let condition = at_least(&sum, &end);
                if end <= low && !conditions.contains(&condition) {
                    conditions.push(condition);
                }
            }
        }
        Ok(conditions)
    }

    /// For each move that can raise `pile`, something that the pile is then below, unless a move has no such edge.
    fn edges(&self, pile: usize, budget: &Budget) -> Result<Option<Vec<Expr>>> {
        let (positions, here) = (self.positions(budget)?, Expr::Var(pile));
        let is_apart =
            |term: &Expr| !term.mentions(|variable| variable == pile || variable >= self.width());
        let mut edges: Vec<Expr> = Vec::new();
        for family in self.distinct_moves() {
            let (exists, result) = (family.exists(&self.legal, budget)?, &family.results[pile]);
            let rising = positions
                .with(&exists)?
                .with(&result.clone().op(Op::Gt, here.clone()))?;
            if rising.is_impossible()? {
                continue;
            }
            // An edge is a constant away from 0, or from what the move compares something with.
            let mut bases = vec![Expr::int(0)];
            for mut sum in exists
                .nodes()
                .into_iter()
                .filter_map(Expr::inequalities)
                .flatten()
            {
                sum.terms
                    .retain(|term, _| is_apart(term) && term.is_total() && !term.has_lists());
                sum.constant = Int::ZERO;
                bases.extend([Expr::sum(&sum), Expr::sum(&sum.times(&Int::from(-1)))]);
            }
            let mut edge: Option<Expr> = None;
            for top in [result.clone(), here.clone().with(Op::Add, 1)] {
                for base in &bases {
                    if edge.is_none() {
                        let excess = rising
                            .range(&(top.clone() - base.clone()))?
                            .and_then(|range| range.high);
                        edge = excess
                            .map(|excess| Expr::sum(&base.clone().with(Op::Add, excess).linear()));
                    }
                }
            }
            match edge {
                None => return Ok(None),
                Some(edge) if edges.contains(&edge) => {}
                Some(edge) => edges.push(edge),
            }
        }
        Ok(Some(edges))
    }
}

/// `sum >= end`, with the first variable on the left and no negative term.
fn at_least(sum: &Linear<Expr>, end: &Int) -> Expr {
    let falls = sum.terms.values().next().is_some_and(Int::is_negative);
    let (sign, op) = if falls { (-1, Op::Le) } else { (1, Op::Ge) };
    let whole = sum
        .clone()
        .minus(&Linear::constant(end.clone()))
        .times(&Int::from(sign));
    let mut left = whole.clone();
    left.terms.retain(|_, factor| factor.is_positive());
    left.constant = Int::ZERO;
    Expr::sum(&left).op(op, Expr::sum(&left.minus(&whole)))
}
