//! `oneortwo cases`.

use std::path::PathBuf;

use clap::Args;

use super::derive::proved;
use super::files;
use super::options::{GameOptions, Input};
use super::terminal::{self, Status};
use crate::base::error::{Error, Result};
use crate::judge::Framing;
use crate::kernel::expr::{Expr, Op};
use crate::report::cases::{Request, generate};

/// The most cases, and the most bits in all their piles.
const MAX_COUNT: i64 = 2_000_000;
const MAX_BITS: usize = 1 << 30;

#[derive(Args)]
pub struct Cases {
    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT), allow_negative_numbers = true)]
    count: u32,
    /// The largest pile, as a number or a constant expression
    #[arg(
        long,
        value_name = "M",
        default_value = "10**9",
        allow_hyphen_values = true
    )]
    max: String,
    /// Write only positions that meet this
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    given: Option<String>,
    /// The same seed gives the same cases
    #[arg(
        long,
        value_name = "S",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    seed: u64,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    game: GameOptions,
}

impl Cases {
    pub fn run(&self) -> Result<Status> {
        let ((game, first), budget, count) =
            (self.game.load()?, self.game.budget(), self.count as usize);
        if self.max.contains('^') {
            return Err(Error::input(
                "--max: `^` is xor; write a power as in `10**9`",
            ));
        }
        let max = game.expression("--max", &self.max)?;
        let max = max
            .as_int()
            .filter(|max| !max.is_negative())
            .ok_or_else(|| Error::input("--max needs a constant, zero or more"))?;
        if max.bits() > 10_000 || max.bits() * game.piles.len() * count > MAX_BITS {
            return Err(Error::input(
                "--max is limited to 3,000 digits, and all the piles together to 2^30 bits",
            ));
        }
        let mut given = self
            .given
            .as_ref()
            .map_or(Ok(Expr::TRUE), |given| game.expression("--given", given))?;
        if self.input.framing() == Framing::Zeros {
            given = Expr::all([
                Expr::any((0..game.piles.len()).map(|pile| Expr::Var(pile).with(Op::Ne, 0))),
                given,
            ]);
        }
        let (cases, is_complete) = generate(
            &proved(&game, &budget)?,
            &Request {
                first,
                count,
                max,
                given: &given,
                seed: self.seed,
            },
            &budget,
        )?;
        if !is_complete {
            terminal::note("a larger --count would cover more of the rule");
        }
        files::write(self.output.as_deref(), |output| {
            if matches!(self.input.framing(), Framing::Detect | Framing::Count) {
                writeln!(output, "{count}")?;
            }
            cases
                .iter()
                .try_for_each(|case| writeln!(output, "{}", case.piles().join(" ")))?;
            if self.input.framing() == Framing::Zeros {
                writeln!(output, "{}", vec!["0"; game.piles.len()].join(" "))?;
            }
            Ok(())
        })?;
        Ok(Status::Done)
    }
}
