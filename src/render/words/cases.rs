//! Tests as a judge's files, and the notes on them.

use std::io::{self, Write};

use crate::base::setting::Setting;
use crate::base::text::plural;
use crate::generate::{Note, TestFile, TestSuite};
use crate::kernel::game::{Field, Repetition, State};
use crate::render::Style;

impl TestSuite {
    /// One of the files, as the judge's input.
    pub fn write_input(&self, file: &TestFile, output: &mut dyn Write) -> io::Result<()> {
        let layout = &self.input.layout;
        for case in file.cases.iter().take(1) {
            write_lines(&layout.header, case, output)?;
        }
        for case in &file.cases {
            write_lines(&layout.case, case, output)?;
        }
        if layout.repetition == Repetition::UntilZero {
            let mut zeros = self.input.problem.blank_case();
            // A list whose length all the cases share keeps it.
            for (index, list) in self.input.problem.lists.iter().enumerate() {
                if self.input.is_shared(Field::Number(list.length)) {
                    zeros.lists[index] = vec![0.into(); file.cases[0].lists[index].len()].into();
                }
            }
            write_lines(&layout.case[..1], &zeros, output)?;
        }
        Ok(())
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

fn write_lines(lines: &[Vec<Field>], case: &State, output: &mut dyn Write) -> io::Result<()> {
    for line in lines {
        let numbers = line.iter().flat_map(|field| match *field {
            Field::Number(variable) => &case.values[variable..=variable],
            Field::List(list) => &case.lists[list][..],
        });
        for (index, number) in numbers.enumerate() {
            write!(output, "{}{number}", if index == 0 { "" } else { " " })?;
        }
        writeln!(output)?;
    }
    Ok(())
}
