//! Who wins one position, why, and with which moves.

use std::sync::Arc;

use super::Ply;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find::describe;
use crate::find::explain::Reason;
use crate::kernel::Theorem;
use crate::kernel::digits::description::Description;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::kernel::grundy::Grundy;
use crate::kernel::lists::ListRule;
use crate::play::{CaseEntry, Position, StartingPosition};
use crate::solver::Solver;
use crate::solver::splice::Splice;

/// How many winning moves are listed, how many tries from a lost position, and how many moves of best play.
const MAX_WINNING: usize = 20;
const MAX_TRIES: usize = 12;
const MAX_LINE: usize = 8;
/// With more piles than this, each move is a pass over them all, and so there are only so many tries and moves of best play.
const LONG_LIST: usize = 10_000;
const FEW: usize = 2;

pub struct Explanation {
    pub(crate) game: Game,
    pub(crate) position: Arc<Position>,
    /// The case that starts there, if one was given.
    pub(crate) case: Vec<CaseEntry>,
    pub(crate) mover: Player,
    /// In a draw there is none.
    pub(crate) winner: Option<Player>,
    pub(crate) winning_moves: Listed<Splice>,
    pub(crate) reason: Option<Reason>,
    /// The rule in words, where it is an automaton that has some.
    pub(crate) description: Option<Theorem<Description>>,
    /// In a sum: each pile's Grundy value, and the rule that gave them if one did.
    pub(crate) values: Option<(Vec<Int>, Option<Theorem<Grundy>>)>,
    /// In another game on a list: the theorem that decides the position, if there is one.
    pub(crate) list_rule: Option<Theorem<ListRule>>,
    /// From a lost position: each move, and the best reply if there is any move.
    pub(crate) tries: Listed<(Turn, Option<Turn>)>,
    pub(crate) best_play: Option<Listed<Turn>>,
    /// Why the lines of play are missing. The verdict stands without them.
    pub omission: Option<Error>,
}

/// A move in a line of play.
#[derive(Clone)]
pub(crate) struct Turn {
    pub mover: Player,
    pub from: Arc<Position>,
    pub splice: Splice,
}

/// The first few of some things.
pub(crate) struct Listed<T> {
    pub items: Vec<T>,
    pub has_more: bool,
}

impl<T> Listed<T> {
    pub fn first(count: usize, mut items: Vec<T>) -> Self {
        let has_more = items.len() > count;
        items.truncate(count);
        Self { items, has_more }
    }
}

impl Explanation {
    /// The winner and the winning moves.
    pub fn new(
        solver: &mut Solver,
        start: StartingPosition,
        mover: Player,
        budget: &Budget,
    ) -> Result<Self> {
        let (position, case) = (start.piles, start.case);
        solver.expect_legal(&position, budget)?;
        let winner = solver.fate(&position, mover, budget)?.winner(mover);
        let winning = match winner == Some(mover) {
            true => solver.splices(&position, mover, true, MAX_WINNING + 1, budget)?,
            false => Vec::new(),
        };
        Ok(Self {
            game: solver.game().clone(),
            position: position.into(),
            case,
            mover,
            winner,
            winning_moves: Listed::first(MAX_WINNING, winning),
            reason: None,
            description: None,
            values: None,
            list_rule: None,
            tries: Listed::first(0, Vec::new()),
            best_play: None,
            omission: None,
        })
    }

    /// Adds the rule's reason and the lines of play, as far as they can be worked out in time.
    pub fn with_reasons(mut self, solver: &mut Solver, budget: &Budget) -> Self {
        if let Some(solved) = solver.quick_solution(budget)
            && solved.covers(&self.position.0, budget)
        {
            self.reason = Reason::new(solved, &self.position, self.mover, budget);
            self.description = describe(solved, self.mover, &Expr::TRUE, &budget.share(0.3));
        }
        self.values = solver
            .values(&self.position, budget)
            .ok()
            .flatten()
            .map(|(values, known)| (values, known.map(|known| known.theorem)));
        self.list_rule = solver.quick_list_rule(&self.position, budget).cloned();
        self.omission = self.add_lines_of_play(solver, budget).err();
        self
    }

    fn is_long(&self) -> bool {
        self.position.0.len() > LONG_LIST
    }

    fn add_lines_of_play(&mut self, solver: &mut Solver, budget: &Budget) -> Result<()> {
        if self.winner == Some(self.mover.opponent()) {
            self.tries = self.tries(solver, budget)?;
        }
        let (mut line, most) = match self.is_long() {
            true => (self.known_opening(), FEW),
            false => (Vec::new(), MAX_LINE),
        };
        while line.len() <= most
            && let Some(next) = self.best_after(line.last(), solver, budget)?
        {
            line.push(next);
        }
        self.best_play = Some(Listed::first(most, line));
        Ok(())
    }

    fn tries(&self, solver: &mut Solver, budget: &Budget) -> Result<Listed<(Turn, Option<Turn>)>> {
        let (from, mover) = (&self.position, self.mover);
        let tries = if self.is_long() {
            Listed::first(FEW, solver.splices(from, mover, false, FEW + 1, budget)?)
        } else {
            let targets = solver.moves(from, mover, false, MAX_TRIES + 1, budget)?;
            let whole = |to: Position| Splice::whole(from, to);
            Listed::first(MAX_TRIES, targets.into_iter().map(whole).collect())
        };
        let with_reply = |splice: Splice| {
            let tried = self.first_turn(splice);
            let reply = self.best_after(Some(&tried), solver, budget)?;
            Ok((tried, reply))
        };
        Ok(Listed {
            items: tries
                .items
                .into_iter()
                .map(with_reply)
                .collect::<Result<_>>()?,
            has_more: tries.has_more,
        })
    }

    fn first_turn(&self, splice: Splice) -> Turn {
        Turn {
            mover: self.mover,
            from: Arc::clone(&self.position),
            splice,
        }
    }

    /// The first winning move, or else the first try and its reply.
    fn known_opening(&self) -> Vec<Turn> {
        match (self.winning_moves.items.first(), self.tries.items.first()) {
            _ if self.game.has_draws() => Vec::new(),
            (Some(splice), _) => vec![self.first_turn(splice.clone())],
            (_, Some((tried, reply))) => [tried].into_iter().chain(reply).cloned().collect(),
            _ => Vec::new(),
        }
    }

    /// The move of best play after `last`, or else the first. On a long list, any that keeps the winner will do.
    fn best_after(
        &self,
        last: Option<&Turn>,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Option<Turn>> {
        let (from, mover) = match last {
            Some(last) => (last.splice.target(&last.from), last.mover.opponent()),
            None => (Arc::clone(&self.position), self.mover),
        };
        let best = if self.is_long() && !self.game.has_draws() {
            let wins = self.winner == Some(mover);
            solver.splices(&from, mover, wins, 1, budget)?.pop()
        } else {
            let best = solver.best_move(&from, mover, budget)?;
            best.map(|to| Splice::whole(&from, to))
        };
        Ok(best.map(|splice| Turn {
            mover,
            from,
            splice,
        }))
    }
}

pub(super) fn best_ply(
    solver: &mut Solver,
    from: &Position,
    mover: Player,
    budget: &Budget,
) -> Result<Option<Ply>> {
    let best = solver.best_move(from, mover, budget)?;
    Ok(best.map(|to| Ply {
        mover,
        from: from.clone(),
        to,
    }))
}
