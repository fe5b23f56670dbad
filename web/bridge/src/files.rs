//! The requests whose result is files.

use oneortwo::report::case_list::CaseList;
use std::io::{self, Read, Write};

use oneortwo::program::plan as export;
use oneortwo::render::picture::{MapFormat, Picture, write_values};
use oneortwo::render::{FORMATS, Format, Setting, view};
use oneortwo::report::check::Check;
use oneortwo::report::grundy::{GrundyValues, MAX_VALUES};
use oneortwo::report::{Budget, Known, answering, map, package};
use oneortwo::{Framing, Game, Judge, Result, Solver, generate as cases};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use crate::host;
use crate::options::{FramingName, GameOptions, STYLE, control, count, filled, whole};

#[derive(Deserialize)]
pub struct Map {
    game: GameOptions,
    size: String,
    format: MapFile,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum MapFile {
    Png,
    Svg,
    Csv,
    Counts,
}

/// The small cases of a game that has no picture.
#[derive(Deserialize)]
pub struct Small {
    game: GameOptions,
}

/// Grundy values, with no rule for them.
#[derive(Deserialize)]
pub struct Values {
    game: GameOptions,
    count: String,
}

#[derive(Deserialize)]
pub struct Solve(Answers);

/// Where the answers of cases, of a program or of tests come from.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answers {
    game: GameOptions,
    #[serde(with = "FramingName")]
    framing: Framing,
    rule: String,
    accepts_unproved: bool,
}

#[derive(Deserialize)]
pub struct Export {
    #[serde(flatten)]
    answers: Answers,
    #[serde(deserialize_with = "format_by_name")]
    format: &'static Format,
}

#[derive(Deserialize)]
pub struct Cases {
    #[serde(flatten)]
    answers: Answers,
    count: String,
    max: String,
    given: String,
    seed: String,
    files: String,
}

/// A whole problem, with such tests.
#[derive(Deserialize)]
pub struct Package(Cases);

fn format_by_name<'a, D: Deserializer<'a>>(source: D) -> Result<&'static Format, D::Error> {
    let name = String::deserialize(source)?;
    let format = FORMATS.iter().find(|format| format.name == name);
    format.ok_or_else(|| D::Error::custom("no such format"))
}

fn attach(name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    host::attach(name, &view::bytes(content)?);
    Ok(())
}

impl Map {
    pub fn run(&self) -> Result<Value> {
        let game = self.game.load()?;
        let size = count(
            &game,
            control(Setting::MapSize),
            &self.size,
            u32::MAX.into(),
        )?
        .unwrap_or_else(|| map::default_size(&game));
        let budget = self.game.watched_budget();
        let (format, name) = match self.format {
            MapFile::Png => (MapFormat::Png, "map.png"),
            MapFile::Svg => (MapFormat::Svg, "map.svg"),
            MapFile::Csv => (MapFormat::Csv, "map.csv"),
            MapFile::Counts => {
                let summary = map::OutcomeCounts::new(&game, size, &budget)?;
                return Ok(view::report(&summary, &[], &STYLE));
            }
        };
        format.expect_room(&game, size)?;
        let map = map::Map::new(&game, size, &budget)?;
        attach(name, |output| {
            Picture::new(&map, format).write(output, &budget)
        })?;
        Ok(view::report(&map.summary, &[], &STYLE))
    }
}

impl Small {
    pub fn run(&self) -> Result<Value> {
        let list = CaseList::new(
            &self.game.load()?,
            self.game.first,
            None,
            &self.game.budget(),
        )?;
        Ok(view::small_cases(&list, &STYLE))
    }
}

impl Values {
    pub fn run(&self) -> Result<Value> {
        let game = self.game.load()?;
        let count = count(
            &game,
            control(Setting::MapSize),
            &self.count,
            MAX_VALUES as u64,
        )?;
        let values = GrundyValues::alone(&game, count, &self.game.watched_budget())?;
        for (name, format) in [
            ("grundy.txt", MapFormat::Text),
            ("grundy.svg", MapFormat::Svg),
            ("grundy.png", MapFormat::Png),
            ("grundy.csv", MapFormat::Csv),
        ] {
            attach(name, |output| write_values(&values, format, output))?;
        }
        Ok(view::grundy_rows(&values))
    }
}

impl Solve {
    /// A bad case is part of the value, since the answers and the notes before it still count.
    pub fn run(&self, input: impl Read) -> Result<Value> {
        let Self(answers) = self;
        answers.with_rule(&answers.game.budget(), |game, own| {
            let mut notes: Vec<String> = Vec::new();
            let mut verdicts: Vec<u8> = Vec::new();
            let judge = Judge::new(Solver::new(game.clone()).time_limit(answers.game.time_limit()))
                .first(answers.game.first)
                .framing(answers.framing)
                .on_note(|note| notes.push(note.into()));
            let result = answering::with_rules(judge, own.as_ref(), answers.accepts_unproved)?
                .run(input, &mut verdicts);
            if !verdicts.is_empty() {
                host::attach("answers.txt", &verdicts);
            }
            let failure = result.err().map(|error| view::error(&error, &STYLE));
            Ok(json!({"notes": notes, "caution": null, "failure": failure}))
        })
    }
}

impl Answers {
    fn options(&self) -> export::Options {
        export::Options {
            first: self.game.first,
            framing: self.framing,
            accepts_unproved: self.accepts_unproved,
        }
    }

    fn export(&self, game: &Game, own: Option<Known>, budget: &Budget) -> Result<export::Export> {
        match own {
            Some(known) => export::Export::of_claim(game, known, self.options(), budget),
            None => export::Export::new(game, self.options(), budget),
        }
    }

    /// Settles the user's own rule, if there is one, and goes on to `write` unless it is refuted.
    fn with_rule(
        &self,
        budget: &Budget,
        write: impl FnOnce(&Game, Option<Known>) -> Result<Value>,
    ) -> Result<Value> {
        let game = self.game.load()?;
        let Some(rule) = filled(&self.rule) else {
            return write(&game, None);
        };
        let check = Check::for_use(&game, rule, self.options(), budget)?;
        let claim = view::report(&check, &[], &STYLE);
        let mut value = match check.known() {
            Some(known) => write(&game, Some(known.clone()))?,
            None => json!({"notes": [], "caution": null}),
        };
        value["claim"] = claim;
        Ok(value)
    }
}

impl Export {
    pub fn run(&self) -> Result<Value> {
        let budget = self.answers.game.budget();
        self.answers.with_rule(&budget, |game, own| {
            let export = self.answers.export(game, own, &budget)?;
            let text = (self.format.write)(&export, &budget)?;
            host::attach(self.format.file_name, text.as_bytes());
            let notes = self.format.notes(&export, &text);
            Ok(json!({"notes": notes, "caution": export.known().and_then(Known::caution)}))
        })
    }
}

impl Cases {
    pub fn run(&self) -> Result<Value> {
        let budget = self.answers.game.budget();
        self.answers.with_rule(&budget, |game, own| {
            let mut options = self.options(game, own.as_ref())?;
            // A suite begins with a tiny sample, but a lone file must be a whole test.
            options.files.take_if(|files| *files == 1);
            let cases = cases::TestSuite::new(game, &options, &budget)?;
            let names = cases::file_names(cases.files.len());
            for (file, [input, answers]) in cases.files.iter().zip(names) {
                attach(&input, |output| cases.write_input(file, output))?;
                attach(&answers, |output| cases.write_answers(file, output))?;
            }
            let notes = cases.notes.iter().map(|&note| cases.note(note, &STYLE));
            let caution = cases.rule.as_ref().and_then(Known::caution);
            Ok(json!({"notes": notes.collect::<Value>(), "caution": caution}))
        })
    }

    fn options<'a>(&'a self, game: &Game, rule: Option<&'a Known>) -> Result<cases::Options<'a>> {
        Ok(cases::Options {
            first: self.answers.game.first,
            count: count(
                game,
                control(Setting::CaseCount),
                &self.count,
                cases::MAX_COUNT,
            )?,
            max: filled(&self.max),
            given: filled(&self.given),
            seed: whole(game, "“Seed”", &self.seed, 0..=u64::MAX)?.unwrap_or(0),
            framing: self.answers.framing,
            files: count(game, "“Files”", &self.files, cases::MAX_FILES)?,
            rule,
            accepts_unproved: self.answers.accepts_unproved,
            ..cases::Options::default()
        })
    }
}

impl Package {
    pub fn run(&self) -> Result<Value> {
        let Self(tests) = self;
        let budget = tests.answers.game.budget();
        tests.answers.with_rule(&budget, |game, own| {
            let options = tests.options(game, None)?;
            let export = tests.answers.export(game, own, &budget)?;
            let caution = export.known().and_then(Known::caution);
            let package = package::Package::new(export, options, &budget)?;
            for file in package.files(&STYLE)? {
                host::attach(&file.path, file.text.as_bytes());
            }
            Ok(json!({"notes": package.notes(&STYLE), "caution": caution}))
        })
    }
}
