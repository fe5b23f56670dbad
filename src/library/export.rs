//! The library's way to programs, proofs and tests.

use std::time::Duration;

use crate::base::budget::{Budget, DEFAULT_TIME};
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::base::source::suggest;
use crate::base::text::quote;
use crate::check::Known;
use crate::generate;
use crate::generate::MAX_FILES;
use crate::judge::Framing;
use crate::kernel::game::Game;
use crate::program::plan::{self, Options};
use crate::render::{FORMATS, PackageFile, Style, view};
use crate::report::check::Check;
use crate::report::package::Package;

/// Writes what the commands `export` and `cases` do.
///
/// ```
/// let game = oneortwo::Game::bundled("boj9657")?;
/// let export = oneortwo::Export::new(&game);
/// assert!(export.write("python")?.contains("% 7"));
/// assert_eq!(export.tests(3, 0)?.len(), 3);
/// # Ok::<(), oneortwo::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Export<'a> {
    game: &'a Game,
    options: Options,
    rule: Option<&'a str>,
    time_limit: Duration,
}

/// One input in the game's layout, with its answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// What a solution reads.
    pub input: String,
    /// What it should print.
    pub answers: String,
}

impl<'a> Export<'a> {
    /// Answers come from the best exact means, with Left to start, within ten seconds.
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            options: Options::default(),
            rule: None,
            time_limit: DEFAULT_TIME,
        }
    }

    /// Sets who starts.
    pub fn first(mut self, first: Player) -> Self {
        self.options.first = first;
        self
    }

    /// Sets how the input says where its cases end, in a game without `input`.
    pub fn framing(mut self, framing: Framing) -> Self {
        self.options.framing = framing;
        self
    }

    /// Takes the answers from a rule of your own, once it is settled as by [`check()`](crate::check()).
    pub fn rule(self, claim: &'a str) -> Self {
        Self {
            rule: Some(claim),
            ..self
        }
    }

    /// Accepts a rule that is only checked: your own, or else the one that [`derive()`](crate::derive()) offers, where
    /// nothing exact will do. A program then says so in its first line.
    pub fn unproved(mut self) -> Self {
        self.options.accepts_unproved = true;
        self
    }

    /// Sets how long one call may take before it is undecided.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The text in a `format` that the command `export` takes, such as `cpp` or `editorial`.
    pub fn write(&self, format: &str) -> Result<String> {
        let Some(format) = FORMATS.iter().find(|own| own.name == format) else {
            let nearest = suggest(format, FORMATS.iter().map(|own| own.name));
            return Err(Error::input(format!("unknown format {}", quote(format))).with_fix(nearest));
        };
        let budget = &Budget::new(self.time_limit);
        (format.write)(&self.planned(budget)?, budget)
    }

    /// The files of a problem in the ICPC (Kattis) format, with so many tests. A `seed` always gives the same.
    pub fn package(&self, count: usize, seed: u64) -> Result<Vec<PackageFile>> {
        let tests = self.test_options(count, seed)?;
        let budget = &Budget::new(self.time_limit);
        Package::new(self.planned(budget)?, tests, budget)?.files(&Style::PLAIN)
    }

    /// So many different tests, small ones first, or fewer if the limits allow no more. A `seed` always gives the same.
    pub fn tests(&self, count: usize, seed: u64) -> Result<Vec<Test>> {
        let options = self.test_options(count, seed)?;
        let budget = &Budget::new(self.time_limit);
        let rule = self.own_rule(budget)?;
        let options = generate::Options {
            rule: rule.as_ref(),
            ..options
        };
        let cases = generate::TestSuite::new(self.game, &options, budget)?;
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let test = |file| {
            Ok(Test {
                input: text(view::bytes(|output| cases.write_input(file, output))?),
                answers: text(view::bytes(|output| cases.write_answers(file, output))?),
            })
        };
        cases.files.iter().map(test).collect()
    }

    fn test_options(&self, count: usize, seed: u64) -> Result<generate::Options<'static>> {
        if !(1..=MAX_FILES).contains(&(count as u64)) {
            return Err(Error::input(format!(
                "there can be from 1 to {MAX_FILES} tests"
            )));
        }
        Ok(generate::Options {
            first: self.options.first,
            framing: self.options.framing,
            files: Some(count),
            accepts_unproved: self.options.accepts_unproved,
            seed,
            ..Default::default()
        })
    }

    fn planned(&self, budget: &Budget) -> Result<plan::Export> {
        match self.own_rule(budget)? {
            Some(known) => plan::Export::of_claim(self.game, known, self.options, budget),
            None => plan::Export::new(self.game, self.options, budget),
        }
    }

    fn own_rule(&self, budget: &Budget) -> Result<Option<Known>> {
        let settle = |rule| Check::for_use(self.game, rule, self.options, budget)?.into_known();
        self.rule.map(settle).transpose()
    }
}
