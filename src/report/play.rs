//! A match against perfect play: typed lines go in, and events come out.

use super::Ply;
use super::explain::{Listed, best_ply};
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::player::Player;
use crate::base::text::quote;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Position};
use crate::solver::Solver;
use crate::table::each_cell;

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
    NothingToUndo,
    /// What you typed names no position.
    Unclear(Error),
    /// What you typed is no move of yours.
    Forbidden(Ply),
    /// `stuck` has no move from `position`.
    Over {
        position: Position,
        stuck: Player,
        winner: Player,
    },
    Resigned,
}

pub struct Match {
    pub(crate) solver: Solver,
    pub(crate) you: Player,
    position: Position,
    mover: Player,
    /// The positions from which you moved.
    history: Vec<Position>,
    menu: Vec<Position>,
    is_over: bool,
}

impl Match {
    /// Starts from `position`, or else from a small one that you can win if there is any.
    pub fn new(
        mut solver: Solver,
        position: Option<Position>,
        mover: Player,
        you: Player,
    ) -> Result<Self> {
        solver.game.expect_fixed()?;
        let position = match position {
            Some(position) => position,
            None => opening(&mut solver, mover, you)?,
        };
        solver.winner(&position, mover)?;
        Ok(Self {
            solver,
            you,
            position,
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
        &self.solver.game
    }

    fn budget(&self) -> Budget {
        Budget::new(self.solver.time_limit)
    }

    /// Plays on until it is your turn or the game is over.
    pub fn advance(&mut self) -> Result<Vec<Event>> {
        let mut events: Vec<Event> = Vec::new();
        loop {
            let budget = self.budget();
            match best_ply(&mut self.solver, &self.position, self.mover, &budget)? {
                Some(ply) if self.mover != self.you => events.push(self.make(ply)),
                Some(_) => break events.push(self.turn()?),
                None => {
                    self.is_over = true;
                    let winner = self.solver.winner(&self.position, self.mover)?;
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
            "h" | "hint" => {
                let winning = self.solver.winning_moves(&self.position, self.you, 1)?;
                Event::Hint(winning.into_iter().next().map(|to| self.ply(to)))
            }
            "?" | "help" => self.turn()?,
            "u" | "undo" => match self.history.pop() {
                Some(earlier) => {
                    self.position = earlier;
                    self.turn()?
                }
                None => Event::NothingToUndo,
            },
            word => match MENU.iter().zip(&self.menu).find(|choice| *choice.0 == word) {
                Some((_, target)) => return self.try_move(target.clone()),
                None => match self.read_target(typed.trim()) {
                    Ok(target) => return self.try_move(target),
                    Err(error) if error.kind() == ErrorKind::Input => Event::Unclear(error),
                    Err(error) => return Err(error),
                },
            },
        };
        Ok(vec![event])
    }

    fn try_move(&mut self, target: Position) -> Result<Vec<Event>> {
        let ply = self.ply(target);
        if !self
            .solver
            .is_move(&ply.from, self.you, &ply.to, &self.budget())?
        {
            return Ok(vec![Event::Forbidden(ply)]);
        }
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
            &self.budget(),
        )?;
        let Listed { items, has_more } = Listed::first(MENU.len(), moves);
        self.menu.clone_from(&items);
        Ok(Event::Turn {
            position: self.position.clone(),
            moves: items,
            has_more,
        })
    }

    /// Reads `3 4` or `x -= 2, y += 1`.
    fn read_target(&self, typed: &str) -> Result<Position> {
        let game = self.game();
        if !typed.contains('=') {
            let words = typed.split([' ', '\t', ',', '(', ')']);
            return game.position(words.filter(|word| !word.is_empty()));
        }
        let budget = self.budget();
        let before = self.position.values();
        let mut piles = before.to_vec();
        for change in typed.split(',') {
            let (pile, result) = self.read_change(change)?;
            piles[pile] = result.eval(before, &budget)?;
            if piles[pile].is_negative() {
                return Err(Error::input(format!(
                    "{} holds only {}",
                    game.piles[pile], before[pile]
                )));
            }
        }
        let target = Position::new(piles);
        game.expect_legal(&target, &budget)?;
        Ok(target)
    }

    /// The pile that `change` is about, and its new value.
    fn read_change(&self, change: &str) -> Result<(usize, Expr)> {
        let game = self.game();
        let unclear = || {
            Error::input(format!(
                "{} is not a change such as `{} -= 2`",
                quote(change.trim()),
                game.piles[0]
            ))
        };
        let (left, amount) = change.split_once('=').ok_or_else(unclear)?;
        let name = left.trim_end_matches(['-', '+']).trim();
        let pile = game
            .piles
            .iter()
            .position(|pile| pile == name)
            .ok_or_else(unclear)?;
        let amount = game.expression("move", amount).map_err(|_| unclear())?;
        let result = match left.chars().last() {
            Some('-') => Expr::Var(pile).op(Op::Sub, amount),
            Some('+') => Expr::Var(pile).op(Op::Add, amount),
            _ => amount,
        };
        Ok((pile, result))
    }
}

/// A small legal position, and one that you can win if there is any.
fn opening(solver: &mut Solver, mover: Player, you: Player) -> Result<Position> {
    /// How many positions are tried for a win.
    const TRIED: usize = 2000;
    let budget = Budget::new(solver.time_limit);
    let piles = solver.game.piles.len();
    let ideal: &[usize] = if piles == 1 { &[21] } else { &[7, 8, 5, 3] };
    let mut legal: Vec<(usize, Position)> = Vec::new();
    each_cell(
        &vec![[4096, 64, 16, 10][piles - 1]; piles],
        |_, values| -> Result<()> {
            let position = Position::of(values);
            if solver.game.is_legal(position.values(), &budget)? {
                let distance = values.iter().zip(ideal).map(|(a, b)| a.abs_diff(*b)).sum();
                legal.push((distance, position));
            }
            Ok(())
        },
    )?;
    legal.sort();
    for (_, position) in legal.iter().take(TRIED) {
        if solver
            .wins(position, mover, &budget)
            .is_ok_and(|wins| mover.winner(wins) == you)
        {
            return Ok(position.clone());
        }
    }
    match legal.into_iter().next() {
        Some((_, position)) => Ok(position),
        None => Err(Error::input(
            "no small position is legal; give the piles to start from",
        )),
    }
}
