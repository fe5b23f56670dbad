//! What a solution prints.

use super::draft::Statement;
use crate::base::text;

impl Statement<'_> {
    pub fn output(&self) -> String {
        let (game, verbatim) = (self.game, self.markup.verbatim);
        let print = match self.input.layout.is_one_case() {
            true => "Print",
            false => "For each case, print",
        };
        const PERFECTLY: &str = "Both players play perfectly.";
        let first = self.name(self.first);
        if let Some(verdicts) = game.output(&game.names, self.first).verdicts() {
            let [wins, otherwise] = verdicts.map(|line| verbatim(&text::printable(&line)));
            return format!(
                "{print} a line with {wins} if {first} wins, and with {otherwise} otherwise. {PERFECTLY}\n"
            );
        }
        if game.problem.output.is_empty() {
            return format!("{print} a line with {}. {PERFECTLY}\n", self.verdicts());
        }
        let lines = game.problem.output.iter();
        let lines = (self.markup.bullets)(lines.map(|line| self.code(line.text.clone())).collect());
        let what = match game.problem.output.len() {
            1 => "a line with",
            _ => "a line for each of these",
        };
        format!(
            "{print} {what}:\n\n{lines}\nThe numbers of a list are parted by blanks, and a truth is printed as 1 or 0. \
             A line whose last {} does not hold is left out. {PERFECTLY}\n{}",
            verbatim("if"),
            self.glossary()
        )
    }
}
