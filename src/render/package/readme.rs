//! What a package's author must know, and still has to do.

use crate::base::text;
use crate::generate::mistakes::MistakeKind;
use crate::render::Style;
use crate::report::package::Package;

const README: &str = "\
This is a problem in the legacy version of the ICPC (Kattis) problem package format, whose specification is at
<https://www.kattis.com/problem-package-format/spec/legacy.html>. `oneortwo` wrote it.

## To do

1. Give it a name and your story in `problem_statement/problem.en.tex`.
2. Fill in the author, the source and the license in `problem.yaml`.
3. Run `verifyproblem` of problemtools on this folder. It works out the time limit from the slowest solution in
   `submissions/accepted`, so remove any whose language should not set that.

Kattis reads neither this file, nor `editorial.md`, nor `polygon`.
";

/// Said wherever the author looks, of a package whose rule is a guess.
pub(super) const UNPROVED: &str = "UNPROVED. The answers and the accepted solutions rest on a rule that has no proof, and may be wrong.";

impl Package {
    pub(super) fn readme(&self, style: &Style) -> String {
        let mut text = String::from("# A problem's package\n\n");
        if self.is_unproved() {
            text += &format!("**{UNPROVED}** `editorial.md` says how far it was checked.\n\n");
        }
        text += README;
        let notes = self.notes(style);
        if !notes.is_empty() {
            // Indented, so that a player's name stays text.
            let lines = notes.iter().map(|note| format!("    {note}\n"));
            text += &format!("\n## Notes\n\n{}", String::from_iter(lines));
        }
        text
    }

    /// What its author would not expect.
    pub fn notes(&self, style: &Style) -> Vec<String> {
        let tests = &self.tests;
        let mut notes = Vec::from_iter(tests.notes.iter().map(|&note| tests.note(note, style)));
        if !self.added_limits.is_empty() {
            notes.push(format!(
                "for want of limits, the statement and the validators have {}",
                text::list(self.added_limits.clone(), "and")
            ));
        }
        for (language, error) in &self.left_out {
            let (file, reason) = (language.file_name(), error.message());
            let reason = reason.split(';').next().unwrap_or(reason);
            notes.push(format!("there is no {file}: {reason}"));
        }
        for (language, caution) in &self.cautions {
            notes.push(format!("{}: {caution}", language.file_name()));
        }
        if let Err(error) = &self.validators.testlib {
            notes.push(format!(
                "there is no validator for Polygon: {}",
                error.message()
            ));
        }
        if self.wrong.is_empty() {
            notes.push("no wrong solution was found that the tests catch".into());
        }
        notes
    }

    pub(super) fn is_unproved(&self) -> bool {
        self.editorial
            .known()
            .is_some_and(|known| known.is_a_guess())
    }
}

impl MistakeKind {
    /// The name of its file, and what it gets wrong.
    pub(super) fn words(self) -> [&'static str; 2] {
        match self {
            Self::MissedCase => ["missed_case", "it misses a case of the rule"],
            Self::Boundary => ["boundary", "a comparison is off by one"],
            Self::Constant => ["constant", "a constant is off by one"],
            Self::NoDraws => ["no_draws", "it takes a draw for a loss"],
            Self::OneMove => ["one_move", "it stops at the first winning move"],
            Self::Nim => ["nim", "it takes the game for Nim"],
            Self::Parity => ["parity", "it goes by the parity of the stones"],
            Self::OneVerdict => ["one_verdict", "it has the same player win every game"],
            Self::OneMore => ["one_more", "its numbers are off by one"],
        }
    }
}
