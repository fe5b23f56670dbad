//! A match against perfect play: typed lines go in, and events come out.

use std::time::Duration;

use super::Ply;
use super::explain::{Listed, best_ply};
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::player::{Fate, Player};
use crate::generate::handy_case;
use crate::kernel::game::{Game, Selection};
use crate::play::{CaseEntry, Position, StartingPosition, has_start, typed};
use crate::solver::Solver;

/// Letters, so that with one pile a choice is not taken for a position. They stop short of h, q and u.
pub(crate) const MENU: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];

pub enum Event {
    /// It is your turn. The moves have the letters of the menu.
    Turn {
        position: Position,
        moves: Vec<Position>,
        has_more: bool,
    },
    Moved(Ply),
    /// A winning move, if you have one.
    Hint(Option<Ply>),
    /// A move that holds the draw.
    DrawingHint(Ply),
    NothingToUndo,
    /// What you typed names no position.
    Unclear(Error),
    /// What you typed is no move of yours.
    Forbidden(Ply),
    /// `stuck` has no move from `position`.
    Over {
        position: Position,
        stuck: Player,
        /// In a draw there is none.
        winner: Option<Player>,
    },
    Resigned,
}

pub struct Match {
    solver: Solver,
    pub(crate) you: Player,
    /// The case that is played, unless the match began at a position.
    pub(crate) case: Vec<CaseEntry>,
    position: Position,
    mover: Player,
    /// The positions from which you moved.
    history: Vec<Position>,
    menu: Vec<Position>,
    is_over: bool,
}

impl Game {
    /// Whether some move turns one pile of the only list into several.
    pub(crate) fn splits_piles(&self) -> bool {
        let mut moves = self
            .list
            .iter()
            .flat_map(|rules| rules.moves.iter().flatten());
        self.piles.len() == 1 && moves.any(|own| matches!(own.selection, Selection::Split(_)))
    }
}

impl Match {
    /// Begins at `start`, or else at a small position or case that you can win if there is any.
    /// The time limit is for each move.
    pub fn open(
        game: &Game,
        start: Option<StartingPosition>,
        mover: Player,
        you: Player,
        time_limit: Duration,
    ) -> Result<Self> {
        let budget = Budget::new(time_limit);
        let start = match start {
            Some(start) => start,
            None if has_start(game) => {
                let none = || {
                    Error::input("no case was found that meets the limits; give one to start from")
                };
                let case = handy_case(game, mover, mover == you, &budget)?.ok_or_else(none)?;
                StartingPosition::of_case(game, case, &budget)?
            }
            None => {
                game.expect_fixed()?;
                let mut solver = Solver::new(game.clone()).time_limit(time_limit);
                let position = solver.opening(mover, you)?;
                return Self::new(solver, position.into(), mover, you);
            }
        };
        Self::new(start.solver(game, time_limit)?, start, mover, you)
    }

    pub(crate) fn new(
        mut solver: Solver,
        start: StartingPosition,
        mover: Player,
        you: Player,
    ) -> Result<Self> {
        let budget = solver.budget();
        solver.expect_legal(&start.piles, &budget)?;
        solver.wins(&start.piles, mover, &budget)?;
        Ok(Self {
            solver,
            you,
            case: start.case,
            position: start.piles,
            mover,
            history: Vec::new(),
            menu: Vec::new(),
            is_over: false,
        })
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub(crate) fn game(&self) -> &Game {
        self.solver.game()
    }

    /// Plays on until it is your turn or the game is over.
    pub fn advance(&mut self) -> Result<Vec<Event>> {
        let mut events: Vec<Event> = Vec::new();
        loop {
            let budget = self.solver.budget();
            match best_ply(&mut self.solver, &self.position, self.mover, &budget)? {
                Some(ply) if self.mover != self.you => events.push(self.make(ply)),
                Some(_) => break events.push(self.turn()?),
                None => {
                    self.is_over = true;
                    let winner = self
                        .solver
                        .fate(&self.position, self.mover, &budget)?
                        .winner(self.mover);
                    break events.push(Event::Over {
                        position: self.position.clone(),
                        stuck: self.mover,
                        winner,
                    });
                }
            }
        }
        Ok(events)
    }

    /// Acts on a line typed at your turn.
    pub fn respond(&mut self, typed: &str) -> Result<Vec<Event>> {
        let event = match typed.trim().to_lowercase().as_str() {
            "" => return Ok(Vec::new()),
            "q" | "quit" | "exit" => {
                self.is_over = true;
                Event::Resigned
            }
            "h" | "hint" if self.game().has_draws() => {
                let budget = self.solver.budget();
                let best = best_ply(&mut self.solver, &self.position, self.you, &budget)?;
                match (self.solver.fate(&self.position, self.you, &budget)?, best) {
                    (Fate::Draws, Some(ply)) => Event::DrawingHint(ply),
                    (fate, best) => Event::Hint(best.filter(|_| fate == Fate::Wins)),
                }
            }
            "h" | "hint" => {
                let winning =
                    self.solver
                        .moves(&self.position, self.you, true, 1, &self.solver.budget())?;
                Event::Hint(winning.into_iter().next().map(|to| self.ply(to)))
            }
            "?" | "help" => self.turn()?,
            "u" | "undo" => self.undo()?,
            word => match MENU.iter().zip(&self.menu).find(|choice| *choice.0 == word) {
                Some((_, target)) => return self.try_move(target.clone()),
                None => return self.attempt(typed),
            },
        };
        Ok(vec![event])
    }

    /// Takes back your last move and its reply, even if the game ended with them.
    pub fn undo(&mut self) -> Result<Event> {
        let Some(earlier) = self.history.pop() else {
            return Ok(Event::NothingToUndo);
        };
        (self.position, self.mover, self.is_over) = (earlier, self.you, false);
        self.turn()
    }

    /// Acts on a move typed at your turn, in which no word is a command.
    pub fn attempt(&mut self, typed: &str) -> Result<Vec<Event>> {
        match self.read_target(typed.trim()) {
            Ok(target) => self.try_move(target),
            Err(error) if error.kind() == ErrorKind::Input => Ok(vec![Event::Unclear(error)]),
            Err(error) => Err(error),
        }
    }

    /// `target`, or the same with the parts of a split pile in the rising order that a game may list them in, if that is a move.
    fn allowed(&mut self, target: &Position) -> Result<Option<Position>> {
        let (from, budget) = (&self.position, self.solver.budget());
        let mut choices = vec![target.clone()];
        if self.game().splits_piles() && target.0.len() > from.0.len() {
            let kept = from
                .0
                .iter()
                .zip(&target.0)
                .take_while(|(old, new)| old == new)
                .count();
            let mut piles = target.0.clone();
            if let Some(parts) = piles.get_mut(kept..=kept + target.0.len() - from.0.len()) {
                parts.sort();
                choices.push(Position::flat(piles));
            }
        }
        for choice in choices {
            if self.solver.is_move(from, self.you, &choice, &budget)? {
                return Ok(Some(choice));
            }
        }
        Ok(None)
    }

    fn try_move(&mut self, target: Position) -> Result<Vec<Event>> {
        let Some(allowed) = self.allowed(&target)? else {
            return Ok(vec![Event::Forbidden(self.ply(target))]);
        };
        let ply = self.ply(allowed);
        self.history.push(self.position.clone());
        let mut events = vec![self.make(ply)];
        events.extend(self.advance()?);
        Ok(events)
    }

    fn ply(&self, to: Position) -> Ply {
        Ply {
            mover: self.mover,
            from: self.position.clone(),
            to,
        }
    }

    fn make(&mut self, ply: Ply) -> Event {
        self.position = ply.to.clone();
        self.mover = self.mover.opponent();
        Event::Moved(ply)
    }

    fn turn(&mut self) -> Result<Event> {
        let moves = self.solver.moves(
            &self.position,
            self.you,
            false,
            MENU.len() + 1,
            &self.solver.budget(),
        )?;
        let Listed { items, has_more } = Listed::first(MENU.len(), moves);
        self.menu.clone_from(&items);
        Ok(Event::Turn {
            position: self.position.clone(),
            moves: items,
            has_more,
        })
    }

    /// The legal position that a typed move leaves.
    fn read_target(&self, typed: &str) -> Result<Position> {
        let (state, budget) = (self.solver.state_at(&self.position), self.solver.budget());
        let target = typed::target(self.game(), &state, &self.position, typed, &budget)?;
        self.solver.expect_legal(&target, &budget).map(|()| target)
    }
}
