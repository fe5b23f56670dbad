//! The options that say which cases are drawn.

use clap::Args;

use super::options::whole;
use crate::generate::{MAX_COUNT, Options};

/// How many tests a folder gets.
pub const FILES: u64 = 20;

#[derive(Args, Default, PartialEq)]
pub struct Drawing {
    /// How many cases a file has [default: 100, or what the limits allow]
    #[arg(long, value_name = "N", value_parser = whole(1..=MAX_COUNT), allow_negative_numbers = true)]
    count: Option<u64>,
    /// The largest number, or a constant expression for it [default: the limits, or 10**9]
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    max: Option<String>,
    /// Write only cases that meet this
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    given: Option<String>,
    /// The same seed gives the same cases [default: 0]
    #[arg(long, value_name = "S", value_parser = whole(0..=u64::MAX), allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Drawing {
    pub fn options(&self) -> Options<'_> {
        Options {
            count: self.count.map(|count| count as usize),
            max: self.max.as_deref(),
            given: self.given.as_deref(),
            seed: self.seed.unwrap_or_default(),
            ..Options::default()
        }
    }
}
