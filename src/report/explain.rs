//! Who wins one position, why, and with which moves.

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

/// How many winning moves are listed, how many tries from a lost position, and how many moves of best play.
const MAX_WINNING: usize = 20;
const MAX_TRIES: usize = 12;
const MAX_LINE: usize = 8;
/// With more piles than this, each move is a pass over them all, and so there are only so many tries and moves of best play.
const LONG_LIST: usize = 10_000;
const FEW: usize = 2;

pub struct Explanation {
    pub(crate) game: Game,
    pub(crate) position: Position,
    /// The case that starts there, if one was given.
    pub(crate) case: Vec<CaseEntry>,
    pub(crate) mover: Player,
    /// In a draw there is none.
    pub(crate) winner: Option<Player>,
    pub(crate) winning_moves: Listed<Position>,
    pub(crate) reason: Option<Reason>,
    /// The rule in words, where it is an automaton that has some.
    pub(crate) description: Option<Theorem<Description>>,
    /// In a sum: each pile's Grundy value, and the rule that gave them if one did.
    pub(crate) values: Option<(Vec<Int>, Option<Theorem<Grundy>>)>,
    /// In another game on a list: the theorem that decides the position, if there is one.
    pub(crate) list_rule: Option<Theorem<ListRule>>,
    /// From a lost position: each move, and the best reply if there is any move.
    pub(crate) tries: Listed<(Ply, Option<Ply>)>,
    pub(crate) best_play: Option<Listed<Ply>>,
    /// Why the lines of play are missing. The verdict stands without them.
    pub omission: Option<Error>,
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
        let winning = solver.moves(&position, mover, true, MAX_WINNING + 1, budget)?;
        Ok(Self {
            game: solver.game().clone(),
            position,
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
        if let Some(solved) = solver.quick_solution(budget) {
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

    fn add_lines_of_play(&mut self, solver: &mut Solver, budget: &Budget) -> Result<()> {
        let (most_tries, most_moves) = match self.position.0.len() {
            ..=LONG_LIST => (MAX_TRIES, MAX_LINE),
            _ => (FEW, FEW),
        };
        if self.winner == Some(self.mover.opponent()) {
            let targets =
                solver.moves(&self.position, self.mover, false, most_tries + 1, budget)?;
            let targets = Listed::first(most_tries, targets);
            let mut items: Vec<(Ply, Option<Ply>)> = Vec::new();
            for to in targets.items {
                let reply = best_ply(solver, &to, self.mover.opponent(), budget)?;
                items.push((
                    Ply {
                        mover: self.mover,
                        from: self.position.clone(),
                        to,
                    },
                    reply,
                ));
            }
            self.tries = Listed {
                items,
                has_more: targets.has_more,
            };
        }
        let mut line: Vec<Ply> = Vec::new();
        let mut next = best_ply(solver, &self.position, self.mover, budget)?;
        while let Some(ply) = next.take() {
            if line.len() < most_moves {
                next = best_ply(solver, &ply.to, ply.mover.opponent(), budget)?;
            }
            line.push(ply);
        }
        self.best_play = Some(Listed::first(most_moves, line));
        Ok(())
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
