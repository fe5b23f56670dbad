//! `oneortwo export`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::claimed::{self, Brought, OwnRule};
use super::options::{GameOptions, Input};
use super::output;
use super::terminal::Status;
use crate::base::error::Result;
use crate::render::{self, Language};

use crate::report;
use crate::report::export::Options;

#[derive(Args)]
pub struct Export {
    /// What to write
    format: Target,
    #[command(flatten)]
    rule: OwnRule,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    game: GameOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// A solution in C++
    Cpp,
    /// A solution in Python
    Python,
    /// A solution in Rust
    Rust,
    /// The proof, for an SMT solver to confirm
    Smt2,
    /// A write-up in Markdown
    Editorial,
    /// The rule's automaton, for Graphviz
    Dot,
}

impl Export {
    pub fn run(&self) -> Result<Status> {
        let (game, first) = self.game.load_for_any_case()?;
        let budget = self.game.budget();
        let options = Options {
            first,
            framing: self.input.framing(),
            accepts_unproved: self.rule.unproved,
        };
        let export = match self.rule.settle(&game, options, &budget)? {
            Brought::Nothing => report::export::Export::new(&game, options, &budget)?,
            Brought::Refuted => return Ok(Status::Refuted),
            Brought::Accepted(export) => *export,
        };
        claimed::warn_if_unproved(&export);
        let budget = budget.renewed();
        let text = match self.format {
            Target::Cpp => render::program(&export, Language::Cpp),
            Target::Python => render::program(&export, Language::Python),
            Target::Rust => render::program(&export, Language::Rust),
            Target::Smt2 => render::smt(&export, &budget),
            Target::Editorial => render::editorial(&export, &budget),
            Target::Dot => render::dot(&export, &budget),
        }?;
        output::write(self.output.as_deref(), |output| {
            output.write_all(text.as_bytes())
        })
        .map(|()| Status::Done)
    }
}
