//! What `explain` and `play` ask, whether the game has single piles or a list of them.

use std::fmt;
use std::time::Duration;

use super::{ListSolver, Solver};
use crate::base::budget::Budget;
use crate::base::decimal;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::game::{Game, Point, State};

/// The piles of any game in a row, in the order of the key `piles`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piles(pub(crate) Vec<Int>);

impl Piles {
    /// Each pile in decimal.
    pub fn decimal(&self) -> Vec<String> {
        self.0.iter().map(Int::to_string).collect()
    }

    /// Where a case starts.
    pub(crate) fn at_start(game: &Game, case: &State, budget: &Budget) -> Result<Self> {
        Ok(match &game.list {
            Some(rules) => Self(rules.flat(&game.list_position_of(rules, case, budget)?)),
            None => game.position_of(case).into(),
        })
    }

    pub(crate) fn position(&self) -> Point {
        Point::new(self.0.iter().cloned())
    }
}

impl From<Point> for Piles {
    fn from(position: Point) -> Self {
        Self(position.values().to_vec())
    }
}

impl fmt::Display for Piles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({})", self.decimal().join(", "))
    }
}

/// Answers exactly or not at all, for a game whose parameters are fixed.
pub struct Oracle(pub(crate) Kind);

pub(crate) enum Kind {
    Singles(Box<Solver>),
    List(Box<ListSolver>),
}

impl Oracle {
    /// The time limit is for each question that brings no budget.
    pub fn new(game: &Game, time_limit: Duration) -> Result<Self> {
        game.expect_fixed()?;
        Ok(Self(match ListSolver::new(game, time_limit) {
            Some(solver) => Kind::List(Box::new(solver)),
            None => Kind::Singles(Box::new(Solver::new(game.clone()).time_limit(time_limit))),
        }))
    }

    /// The same with the parameters of `case`.
    pub(crate) fn in_case(
        game: &Game,
        case: &State,
        time_limit: Duration,
        budget: &Budget,
    ) -> Result<Self> {
        let Some(mut solver) = ListSolver::new(game, time_limit) else {
            return Self::new(&game.fixed(case, budget)?, time_limit);
        };
        solver.enter(case);
        Ok(Self(Kind::List(Box::new(solver))))
    }

    pub(crate) fn game(&self) -> &Game {
        match &self.0 {
            Kind::Singles(solver) => &solver.game,
            Kind::List(solver) => solver.game(),
        }
    }

    /// A budget for one question.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new(match &self.0 {
            Kind::Singles(solver) => solver.time_limit,
            Kind::List(solver) => solver.time_limit,
        })
    }

    /// The legal position with these piles, each written in decimal.
    pub fn read(&self, piles: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Piles> {
        let number = |pile: &str| decimal::pile(pile.as_bytes()).map(Int::from_digits);
        self.legal(
            piles
                .into_iter()
                .map(|pile| number(pile.as_ref()))
                .collect::<Result<_>>()?,
        )
    }

    /// The position with these natural piles, if it is legal.
    pub(crate) fn legal(&self, piles: Vec<Int>) -> Result<Piles> {
        let piles = Piles(piles);
        self.expect_legal(&piles, &self.budget())?;
        Ok(piles)
    }

    pub(crate) fn expect_legal(&self, piles: &Piles, budget: &Budget) -> Result<()> {
        self.game().expect_piles(piles.0.len())?;
        match &self.0 {
            Kind::Singles(solver) => solver.game.expect_legal(&piles.position(), budget),
            Kind::List(solver) => solver.expect_legal(&solver.position(piles), budget),
        }
    }

    pub(crate) fn wins(&mut self, piles: &Piles, mover: Player, budget: &Budget) -> Result<bool> {
        match &mut self.0 {
            Kind::Singles(solver) => solver.wins(&piles.position(), mover, budget),
            Kind::List(solver) => solver.wins(&solver.position(piles), mover, budget),
        }
    }

    /// Up to `limit` distinct targets of `mover`, in increasing order; only those that win if `winning`.
    pub(crate) fn moves(
        &mut self,
        piles: &Piles,
        mover: Player,
        winning: bool,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Piles>> {
        Ok(match &mut self.0 {
            Kind::Singles(solver) => solver
                .moves(&piles.position(), mover, winning, limit, budget)?
                .into_iter()
                .map(Piles::from)
                .collect(),
            Kind::List(solver) => {
                let targets =
                    solver.moves(&solver.position(piles), mover, winning, limit, budget)?;
                let mut all: Vec<Piles> =
                    targets.iter().map(|target| solver.piles(target)).collect();
                all.sort();
                all
            }
        })
    }

    /// Whether `mover` can move from one position to the other.
    pub(crate) fn is_move(
        &mut self,
        from: &Piles,
        mover: Player,
        to: &Piles,
        budget: &Budget,
    ) -> Result<bool> {
        match &mut self.0 {
            Kind::Singles(solver) => {
                solver.is_move(&from.position(), mover, &to.position(), budget)
            }
            Kind::List(solver) => {
                solver.is_move(&solver.position(from), mover, &solver.position(to), budget)
            }
        }
    }

    /// A move for perfect play: a winning one that leaves little, or else one that leaves much.
    pub(crate) fn best_move(
        &mut self,
        piles: &Piles,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<Piles>> {
        /// The most moves that are compared, and the most piles in all their targets.
        const CONSIDERED: usize = 200;
        const ALL_PILES: usize = 1 << 14;
        let wins = self.wins(piles, mover, budget)?;
        let considered = (ALL_PILES / piles.0.len().max(1)).clamp(1, CONSIDERED);
        let mut moves = self.moves(piles, mover, wins, considered, budget)?;
        moves.sort_by_cached_key(|target| {
            target.0.iter().fold(Int::ZERO, |total, pile| &total + pile)
        });
        Ok(if wins {
            moves.into_iter().next()
        } else {
            moves.pop()
        })
    }
}
