//! `oneortwo play`.

use std::io::{self, BufRead, IsTerminal, Read};

use clap::Args;

use super::explain::{ending, step};
use super::options::GameOptions;
use super::terminal::{self, BOLD, Status};
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::text::{self, quote};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Position};
use crate::solver::Solver;
use crate::table::each_cell;

/// Letters, so that with one pile a choice is not taken for a position. They stop short of h, q and u.
const MENU: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];
const MAX_LINE: u64 = 1 << 20;
/// Piles up to this size are drawn as stones.
const MAX_DRAWN: usize = 40;

#[derive(Args)]
pub struct Play {
    /// The size of each pile [default: a small position]
    #[arg(value_name = "PILE", allow_negative_numbers = true)]
    piles: Vec<String>,
    /// Your side: left, right or a player's name
    #[arg(long = "as", value_name = "PLAYER", default_value = "left")]
    side: String,
    #[command(flatten)]
    game: GameOptions,
}

struct Match<'a> {
    game: &'a Game,
    options: &'a GameOptions,
    solver: Solver,
    you: Player,
    position: Position,
    /// The positions from which you moved.
    history: Vec<Position>,
}

fn say(line: &str) -> Result<()> {
    terminal::print(&format!("{line}\n"))
}

impl Play {
    pub fn run(&self) -> Result<Status> {
        let (game, mut mover) = self.game.load()?;
        let (you, mut solver) = (
            game.names
                .find(&self.side)
                .map_err(|error| error.at("--as"))?,
            self.game.solver(&game),
        );
        let position = if self.piles.is_empty() {
            opening(&mut solver, mover, you, &self.game.budget())?
        } else {
            game.position(&self.piles)?
        };
        solver.winner(&position, mover)?;
        let aim = if game.misere { "wins" } else { "loses" };
        say(&format!(
            "You are {}. Who cannot move {aim}. Your moves:",
            game.name(you)
        ))?;
        game.moves[you]
            .iter()
            .try_for_each(|family| say(&format!("  {}", family.describe(&|text| text))))?;
        let mut play = Match {
            game: &game,
            options: &self.game,
            solver,
            you,
            position,
            history: Vec::new(),
        };
        loop {
            let budget = self.game.budget();
            let Some(best) = play.solver.best_move(&play.position, mover, &budget)? else {
                let verdict = if mover.winner(game.misere) == you {
                    "You win!"
                } else {
                    "You lose."
                };
                return terminal::finish(
                    &format!(
                        "\n{}{}. {BOLD}{verdict}{BOLD:#}\n",
                        play.piles(),
                        ending(&game, mover)
                    ),
                    Status::Done,
                );
            };
            if mover != you {
                say(&format!(
                    "{}: {}",
                    game.name(mover),
                    step(&game, &play.position, &best)
                ))?;
                play.position = best;
            } else if !play.your_turn()? {
                return terminal::finish("Bye.\n", Status::Done);
            }
            mover = mover.opponent();
        }
    }
}

/// A small legal position, and one that you can win if there is any.
fn opening(solver: &mut Solver, mover: Player, you: Player, budget: &Budget) -> Result<Position> {
    let piles = solver.game.piles.len();
    let (mut legal, target): (Vec<(usize, Position)>, &[usize]) =
        (Vec::new(), if piles == 1 { &[21] } else { &[7, 8, 5, 3] });
    each_cell(&vec![[4096, 64, 16, 10][piles - 1]; piles], |_, values| {
        let (position, distance) = (
            Position::of(values),
            values.iter().zip(target).map(|(a, b)| a.abs_diff(*b)).sum(),
        );
        solver
            .game
            .is_legal(position.values(), budget)
            .map(|is_legal| legal.extend(is_legal.then_some((distance, position))))
    })?;
    legal.sort();
    let winnable = legal.iter().take(2000).find(|(_, position)| {
        solver
            .wins(position, mover, budget)
            .is_ok_and(|wins| mover.winner(wins) == you)
    });
    winnable
        .or(legal.first())
        .map(|found| found.1.clone())
        .ok_or_else(|| Error::input("no small position is legal; give the piles to start from"))
}

/// The next line typed, or `None` at the end of the input.
fn ask() -> Result<Option<String>> {
    terminal::print("> ")?;
    let mut line: Vec<u8> = Vec::new();
    io::stdin()
        .lock()
        .take(MAX_LINE)
        .read_until(b'\n', &mut line)
        .map_err(|error| Error::io("read your move", &error))?;
    if line.len() as u64 == MAX_LINE {
        return Err(Error::input("the line is past the limit of 1 MiB"));
    }
    let typed = text::from_bytes(&line)
        .trim_start_matches('\u{feff}')
        .trim()
        .to_string();
    // A terminal has shown the line already, unless it was the end.
    if line.is_empty() || !io::stdin().is_terminal() {
        say(&text::printable(&typed))?;
    }
    Ok((!line.is_empty()).then_some(typed))
}

impl Match<'_> {
    fn piles(&self) -> String {
        let width = self.game.piles.iter().map(String::len).max().unwrap_or(0);
        let line = |(name, pile): (&String, &Int)| {
            let stones = " o".repeat(
                pile.index()
                    .filter(|&count| count <= MAX_DRAWN)
                    .unwrap_or(0),
            );
            format!("{name:>width$} = {pile:<2} {stones}")
                .trim_end()
                .to_string()
                + "\n"
        };
        self.game
            .piles
            .iter()
            .zip(self.position.values())
            .map(line)
            .collect()
    }

    /// Shows the piles and the moves, and returns the moves that have a letter.
    fn show(&mut self) -> Result<Vec<Position>> {
        let mut menu = self.solver.moves(
            &self.position,
            self.you,
            false,
            MENU.len() + 1,
            &self.options.budget(),
        )?;
        terminal::print(&format!("\n{}", self.piles()))?;
        MENU.iter().zip(&menu).try_for_each(|(letter, target)| {
            say(&format!(
                "  {letter}) {}",
                step(self.game, &self.position, target)
            ))
        })?;
        if menu.len() > MENU.len() {
            say("  and more")?;
        }
        menu.truncate(MENU.len());
        let (piles, first) = (self.game.piles.join(" "), &self.game.piles[0]);
        say(&format!(
            "Type a letter, the piles to leave ({piles}), a change ({first} -= 2), hint, undo or quit."
        ))?;
        Ok(menu)
    }

    /// Asks until a move is made, and returns false if the player leaves instead.
    fn your_turn(&mut self) -> Result<bool> {
        let mut menu = self.show()?;
        while let Some(typed) = ask()? {
            match typed.to_lowercase().as_str() {
                "" => {}
                "q" | "quit" | "exit" => break,
                "h" | "hint" => say(&self.hint()?)?,
                "?" | "help" => menu = self.show()?,
                "u" | "undo" => match self.history.pop() {
                    Some(earlier) => {
                        self.position = earlier;
                        menu = self.show()?;
                    }
                    None => say("There is no move of yours to undo.")?,
                },
                word => match MENU
                    .iter()
                    .zip(&menu)
                    .find(|choice| *choice.0 == word)
                    .map_or_else(|| self.read_move(&typed), |choice| Ok(choice.1.clone()))
                {
                    Ok(target) => {
                        say(&format!(
                            "You: {}",
                            step(self.game, &self.position, &target)
                        ))?;
                        self.history
                            .push(std::mem::replace(&mut self.position, target));
                        return Ok(true);
                    }
                    Err(error) if error.kind() == ErrorKind::Input => {
                        say(&format!("Not a move: {error}. Try again."))?
                    }
                    Err(error) => return Err(error),
                },
            }
        }
        Ok(false)
    }

    fn hint(&mut self) -> Result<String> {
        Ok(
            match self
                .solver
                .winning_moves(&self.position, self.you, 1)?
                .first()
            {
                Some(target) => format!("Hint: {}.", step(self.game, &self.position, target)),
                None => "Hint: every move from here loses to perfect play.".into(),
            },
        )
    }

    /// Reads `3 4` or `x -= 2, y += 1`, and checks that it is one of your moves.
    fn read_move(&mut self, typed: &str) -> Result<Position> {
        let budget = self.options.budget();
        let target = if typed.contains('=') {
            let mut piles = self.position.values().to_vec();
            for change in typed.split(',') {
                let (pile, value) = self.read_change(change, &budget)?;
                piles[pile] = value;
            }
            let target = Position::new(piles);
            self.game.expect_legal(&target, &budget).map(|()| target)?
        } else {
            self.game.position(
                typed
                    .split([' ', '\t', ',', '(', ')'])
                    .filter(|word| !word.is_empty()),
            )?
        };
        if self
            .solver
            .is_move(&self.position, self.you, &target, &budget)?
        {
            return Ok(target);
        }
        Err(Error::input(format!(
            "{} may not {} here",
            self.game.name(self.you),
            self.game.describe_step(&self.position, &target)
        )))
    }

    fn read_change(&self, change: &str, budget: &Budget) -> Result<(usize, Int)> {
        let unclear = || {
            Error::input(format!(
                "{} is not a change such as `{} -= 2`",
                quote(change.trim()),
                self.game.piles[0]
            ))
        };
        let (left, amount) = change.split_once('=').ok_or_else(unclear)?;
        let name = left.trim_end_matches(['-', '+']).trim();
        let pile = self
            .game
            .piles
            .iter()
            .position(|pile| pile == name)
            .ok_or_else(unclear)?;
        let amount = self
            .game
            .expression("move", amount)
            .map_err(|_| unclear())?;
        let op = [('-', Op::Sub), ('+', Op::Add)]
            .into_iter()
            .find(|sign| left.ends_with(sign.0));
        let value = op
            .map_or(amount.clone(), |(_, op)| Expr::Var(pile).op(op, amount))
            .eval(self.position.values(), budget)?;
        if value.is_negative() {
            return Err(Error::input(format!(
                "{name} holds only {}",
                self.position.values()[pile]
            )));
        }
        Ok((pile, value))
    }
}
