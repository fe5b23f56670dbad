//! Options that several commands share.

use clap::{Args, ValueEnum};

use crate::judge::Framing;

#[derive(Args)]
pub struct Input {
    /// How the cases are framed [default: count, or lines if the first line is a case]
    #[arg(long, value_name = "FRAMING")]
    input: Option<FramingName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FramingName {
    /// A count, then that many cases
    Count,
    /// Cases until the end of the file
    Lines,
    /// Cases until a line of zeros
    Zeros,
}

impl Input {
    pub fn framing(&self) -> Framing {
        match self.input {
            None => Framing::Detect,
            Some(FramingName::Count) => Framing::Count,
            Some(FramingName::Lines) => Framing::Lines,
            Some(FramingName::Zeros) => Framing::Zeros,
        }
    }
}
