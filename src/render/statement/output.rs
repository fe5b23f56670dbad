//! What a solution prints.

use super::draft::Statement;
use crate::base::text;
use crate::kernel::expr::Expr;
use crate::kernel::game::Text;

const PERFECTLY: &str = "Both players play perfectly.";

impl Statement<'_> {
    pub fn output(&self) -> String {
        let (game, verbatim) = (self.game, self.markup.verbatim);
        let print = match self.input.layout.is_one_case() {
            true => "Print",
            false => "For each case, print",
        };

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
        let lines = &game.problem.output;
        let shown = Vec::from_iter(lines.iter().map(|line| self.as_written(&line.text)));
        let mut text = match &shown[..] {
            [only] => format!("{print} a line with {only}.\n"),
            _ => format!(
                "{print} a line for each of these:\n\n{}\n",
                (self.markup.bullets)(shown)
            ),
        };
        if lines.iter().any(|line| line.condition != Expr::TRUE) {
            text += &format!(
                "A line is left out unless what follows its last {} holds.\n",
                verbatim("if")
            );
        }
        if lines.iter().any(|line| has_numbers(&line.items)) {
            text += "Numbers are parted by blanks, and a truth is printed as 1 or 0.\n";
        }
        format!("{text}{PERFECTLY}\n{}", self.glossary())
    }
}

/// Whether it prints numbers that no `join` parts.
fn has_numbers(text: &Text) -> bool {
    match text {
        Text::Number(_) | Text::List(_) => true,
        Text::Several(texts) => texts.iter().any(has_numbers),
        Text::Loop(each) => has_numbers(&each.element),
        Text::If(_, texts) => texts.iter().any(has_numbers),
        Text::Literal(_) | Text::Winner(_) | Text::Join(..) => false,
    }
}
