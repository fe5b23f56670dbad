//! `oneortwo play`.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};

use clap::Args;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::options::GameOptions;
use super::position::PositionOptions;
use super::terminal::{self, STYLE, Status};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::report::play::Match;

const PROMPT: &str = "> ";
const MAX_LINE: u64 = 1 << 20;

#[derive(Args)]
#[command(mut_arg("piles", |piles| piles.help("The position or case, as for explain [default: a small one]")))]
pub struct PlayArgs {
    #[command(flatten)]
    position: PositionOptions,
    /// Your side: left, right or a player's name
    #[arg(long = "as", value_name = "PLAYER", default_value = "left")]
    side: String,
    #[command(flatten)]
    game: GameOptions,
}

impl PlayArgs {
    pub fn run(&self) -> Result<Status> {
        let (game, mover) = self.game.load()?;
        let you = game
            .names
            .find(&self.side)
            .map_err(|error| error.at("--as"))?;
        let start = self
            .position
            .is_given()
            .then(|| self.position.read(&game, &self.game.budget()))
            .transpose()?;
        let mut play = Match::open(&game, start, mover, you, self.game.time_limit)?;
        let mut editor = io::stdin()
            .is_terminal()
            .then(DefaultEditor::new)
            .transpose()
            .map_err(unreadable)?;
        terminal::print(&play.introduction())?;
        let mut events = play.advance()?;
        let mut script: Option<Box<dyn BufRead>> = None;
        loop {
            for event in &events {
                terminal::print(&play.narrate(event, &STYLE))?;
            }
            if play.is_over() {
                return Ok(Status::Done);
            }
            let line = match &mut editor {
                Some(editor) => typed_line(editor)?,
                None => scripted_line(&mut script)?,
            };
            events = play.respond(line.as_deref().unwrap_or("quit"))?;
        }
    }
}

fn unreadable(error: ReadlineError) -> Error {
    Error::io("read your move", &io::Error::other(error))
}

/// The next line from a terminal, or `None` if the player leaves.
fn typed_line(editor: &mut DefaultEditor) -> Result<Option<String>> {
    match editor.readline(PROMPT) {
        Ok(line) => {
            editor.add_history_entry(&line).map_err(unreadable)?;
            Ok(Some(line))
        }
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        Err(error) => Err(unreadable(error)),
    }
}

/// The next line from a file or a pipe, shown as if typed, or `None` at the end.
fn scripted_line(script: &mut Option<Box<dyn BufRead>>) -> Result<Option<String>> {
    terminal::print(PROMPT)?;
    let unread = |error: io::Error| Error::io("read your move", &error);
    // Decoding waits for the first byte, which may come only after the prompt.
    let script = match script {
        Some(script) => script,
        none => none.insert(Box::new(BufReader::new(
            text::decode(io::stdin()).map_err(unread)?,
        ))),
    };
    let mut line: Vec<u8> = Vec::new();
    let length = script
        .take(MAX_LINE)
        .read_until(b'\n', &mut line)
        .map_err(unread)?;
    if length as u64 == MAX_LINE {
        return Err(Error::input("the line is past the limit of 1 MiB"));
    }
    let line = String::from_utf8_lossy(&line);
    let line = line.trim();
    terminal::print(&format!("{}\n", text::printable(line)))?;
    Ok((length > 0).then(|| line.into()))
}
