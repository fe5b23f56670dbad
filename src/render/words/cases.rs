//! Tests as a judge's files, and the notes on them.

use std::io::{self, Write};

use crate::base::int::Int;
use crate::base::setting::Setting;
use crate::base::text::plural;
use crate::generate::{Note, TestFile, TestSuite};
use crate::kernel::game::{Field, Level, Line, State};
use crate::render::Style;
use crate::render::digits::with_digits;

impl TestSuite {
    /// One of the files, as the judge's input.
    pub fn write_input(&self, file: &TestFile, output: &mut dyn Write) -> io::Result<()> {
        let levels = &self.input.layout.levels;
        for (case, &opened) in file.cases.iter().zip(&file.opened) {
            if opened > 0 {
                write_endings(&levels[opened + 1..], output)?;
            }
            for line in levels[opened..].iter().flat_map(|level| &level.lines) {
                write_line(line, case, output)?;
            }
        }
        write_endings(levels, output)
    }

    /// The output for each of its cases.
    pub fn write_answers(&self, file: &TestFile, output: &mut dyn Write) -> io::Result<()> {
        match self.game.output(&self.game.names, self.first).verdicts() {
            Some(verdicts) => file
                .wins
                .iter()
                .try_for_each(|&wins| writeln!(output, "{}", verdicts[usize::from(!wins)])),
            None => file
                .lines
                .iter()
                .try_for_each(|lines| output.write_all(lines.as_bytes())),
        }
    }

    /// One of the notes, in words.
    pub fn note(&self, note: Note, style: &Style) -> String {
        let count = (style.naming)(Setting::CaseCount);
        match note {
            Note::Count(allowed) => format!(
                "a file has {}, as near to {count} as `input` and `limits` allow",
                plural(allowed, "case")
            ),
            Note::MoreWouldCover => format!("a larger {count} would cover more of the rule"),
            Note::SameAnswers(winner) => format!(
                "all the answers are the same: {} wins every case",
                self.game.name(winner)
            ),
            Note::Files(found) => format!("only {} found that differ", plural(found, "file")),
        }
    }
}

/// The lines of zeros that end any of `levels`, the innermost first.
fn write_endings(levels: &[Level], output: &mut dyn Write) -> io::Result<()> {
    levels
        .iter()
        .rev()
        .filter_map(Level::zero_line)
        .try_for_each(|line| writeln!(output, "{}", line.zeros()))
}

fn write_line(line: &Line, case: &State, output: &mut dyn Write) -> io::Result<()> {
    let numbers = |field: &Field| match *field {
        Field::Number(variable) => &case.values[variable..=variable],
        Field::List(list) => &case.lists[list][..],
    };
    if !line.is_records {
        return write_numbers(line.fields.iter().flat_map(numbers), output);
    }
    (0..numbers(&line.fields[0]).len()).try_for_each(|index| {
        write_numbers(
            line.fields.iter().map(|field| &numbers(field)[index]),
            output,
        )
    })
}

fn write_numbers<'a>(
    numbers: impl Iterator<Item = &'a Int>,
    output: &mut dyn Write,
) -> io::Result<()> {
    for (index, number) in numbers.enumerate() {
        if index > 0 {
            output.write_all(b" ")?;
        }
        with_digits(number, |digits| output.write_all(digits.as_bytes()))?;
    }
    writeln!(output)
}
