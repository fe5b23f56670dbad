//! A row for each case.

use std::io::{self, Write};

use super::{named, participle, written};
use crate::play::name;
use crate::report::case_list::{Answer, CaseList};

impl CaseList {
    /// A list is one cell, with blanks between its members.
    pub fn write_csv(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut names = Vec::from_iter(self.fields.iter().map(|&own| name(&self.game, own)));
        let mut last = String::from(if self.is_of_outputs() {
            "output"
        } else {
            "starter"
        });
        while names.contains(&last.as_str()) {
            last.push('_');
        }
        names.push(&last);
        writeln!(output, "{}", names.join(","))?;
        for (case, answer) in self.cases() {
            for (_, value) in named(&self.game, &self.fields, case) {
                write!(output, "{},", written(&value, " "))?;
            }
            match answer {
                Answer::Fate(fate) => writeln!(output, "{}", participle(*fate))?,
                Answer::Printed(lines) => writeln!(output, "{}", as_text(lines.trim_end()))?,
            }
        }
        Ok(())
    }
}

/// A quoted cell that no spreadsheet takes for a formula.
fn as_text(text: &str) -> String {
    let is_a_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err();
    let guard = if is_a_formula { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}
