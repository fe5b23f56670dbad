//! A problem as files, in the legacy version of the ICPC (Kattis) problem package format:
//! <https://www.kattis.com/problem-package-format/spec/legacy.html>.

mod latex;
mod readme;

use self::latex::LATEX;
use self::readme::UNPROVED;
use super::editorial::editorial;
use super::statement::Statement;
use super::{Style, view};
use crate::base::error::Result;
use crate::program::Language;
use crate::report::package::Package;

/// Without it, some judges take a `.py` file for Python 2.
const SHEBANG: &str = "#!/usr/bin/env python3\n";
/// The format's usual limits on an output, in MiB, and on a source, in KiB.
const OUTPUT_LIMIT: usize = 8;
const CODE_LIMIT: usize = 128;

/// One file of a problem's package.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackageFile {
    /// From the package's folder, with `/` between its parts.
    pub path: String,
    /// All that it holds.
    pub text: String,
}

fn file(path: impl Into<String>, text: String) -> PackageFile {
    let path = path.into();
    PackageFile { path, text }
}

impl Package {
    /// All of its files.
    pub fn files(&self, style: &Style) -> Result<Vec<PackageFile>> {
        let (data, submissions) = (self.data()?, self.submissions());
        let validator = format!("{SHEBANG}{}", self.validators.python);
        let mut files = vec![
            file("README.md", self.readme(style)),
            file("problem.yaml", self.config(&data, &submissions)),
            file("problem_statement/problem.en.tex", self.statement()),
            file("editorial.md", editorial(&self.editorial)),
            file("input_validators/validate.py", validator),
        ];
        let testlib = self.validators.testlib.iter().cloned();
        files.extend(testlib.map(|source| file("polygon/validator.cpp", source)));
        files.extend(submissions.into_iter().chain(data));
        Ok(files)
    }

    /// As in `secret/07`.
    fn test_name(&self, index: usize) -> String {
        let digits = self.tests.files.len().to_string().len().max(2);
        match index.checked_sub(self.samples) {
            None => format!("sample/{}", index + 1),
            Some(index) => format!("secret/{:0digits$}", index + 1),
        }
    }

    fn data(&self) -> Result<Vec<PackageFile>> {
        let tests = &self.tests;
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let mut files: Vec<PackageFile> = Vec::new();
        // There must be a secret test, even if it is the sample again.
        for index in 0..tests.files.len().max(self.samples + 1) {
            let (name, test) = (
                self.test_name(index),
                &tests.files[index % tests.files.len()],
            );
            let input = view::bytes(|output| tests.write_input(test, output))?;
            let answers = view::bytes(|output| tests.write_answers(test, output))?;
            files.push(file(format!("data/{name}.in"), text(input)));
            files.push(file(format!("data/{name}.ans"), text(answers)));
        }
        Ok(files)
    }

    fn submissions(&self) -> Vec<PackageFile> {
        let accepted = self.accepted.iter().map(|(language, source)| {
            let shebang = if *language == Language::Python {
                SHEBANG
            } else {
                ""
            };
            let path = format!("submissions/accepted/{}", language.file_name());
            file(path, format!("{shebang}{source}"))
        });
        let wrong = self.wrong.iter().map(|solution| {
            let ([name, mistake], test) = (solution.kind.words(), self.test_name(solution.failed));
            let comment = format!("# Wrong on purpose: {mistake}. It first fails {test}.\n");
            let path = format!("submissions/wrong_answer/{name}.py");
            file(path, format!("{SHEBANG}{comment}{}", solution.source))
        });
        accepted.chain(wrong).collect()
    }

    /// `problem.yaml`, which holds none of the user's text.
    fn config(&self, data: &[PackageFile], submissions: &[PackageFile]) -> String {
        let mut text = String::new();
        if self.is_unproved() {
            text += &format!("# {UNPROVED}\n");
        }
        text += "# author: Your Name\n# source: Your Contest\nlicense: unknown\n";
        // Two verdicts may differ in nothing but their capitals, or their blanks.
        let names = &self.tests.game.names;
        let verdicts = self.tests.game.output(names, self.tests.first).verdicts();
        let words = |line: &String| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        text += match verdicts {
            Some([one, other]) if one != other && words(&one) == words(&other) => {
                "validator_flags: case_sensitive space_change_sensitive\n"
            }
            _ => "validator_flags: case_sensitive\n",
        };
        let answers = data.iter().filter(|file| file.path.ends_with(".ans"));
        let output = answers.map(|file| file.text.len()).max().unwrap_or(0);
        let code = submissions.iter().map(|file| file.text.len()).max();
        let limits = [
            ("output", (2 * output).div_ceil(1 << 20), OUTPUT_LIMIT),
            ("code", code.unwrap_or(0).div_ceil(1 << 10), CODE_LIMIT),
        ];
        text += "limits:\n  memory: 1024\n";
        for (key, needed, usual) in limits {
            text.extend((needed > usual).then(|| format!("  {key}: {needed}\n")));
        }
        text
    }

    fn statement(&self) -> String {
        let statement = Statement::new(&self.tests.game, &self.input, self.tests.first, &LATEX);
        let warning = match self.is_unproved() {
            true => format!("% {UNPROVED}\n"),
            false => String::new(),
        };
        format!(
            "{warning}\\problemname{{A Game of Piles}}\n\n% Your story goes here.\n\n{}\nWho wins?\n\n\\section*{{Input}}\n\n{}\n\\section*{{Output}}\n\n{}",
            statement.rules(),
            statement.input(),
            statement.output()
        )
    }
}
