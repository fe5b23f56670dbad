//! What the words in a statement's formulas mean.

use std::collections::BTreeSet;

use super::draft::Statement;
use crate::base::player::Player;
use crate::base::text;

impl Statement<'_> {
    /// A paragraph on these formulas, after an empty line, if they need any.
    pub fn glossary_of(&self, formulas: Vec<String>) -> String {
        self.shown.replace(formulas);
        self.glossary()
    }

    /// The same for the formulas since the last such paragraph.
    pub(super) fn glossary(&self) -> String {
        let game = self.game;
        let mut known: BTreeSet<String> = BTreeSet::new();
        let mut items: Vec<String> = Vec::new();
        // A definition brings formulas of its own.
        while let formulas @ [_, ..] = &self.shown.take()[..] {
            for word in formulas.iter().flat_map(|formula| words(formula)) {
                if !known.insert(word.into()) || game.problem.has_name(word) {
                    continue;
                }
                items.extend(self.definition(word).or_else(|| self.meaning(word)));
            }
        }
        match &items[..] {
            [] => String::new(),
            [only] => format!("\nHere {only}.\n"),
            _ => format!("\nHere:\n\n{}", (self.markup.bullets)(items)),
        }
    }

    /// A `def` or a `const` of the game.
    fn definition(&self, word: &str) -> Option<String> {
        let game = self.game;
        let text = match game.definitions.iter().find(|own| own.name == word) {
            Some(definition) => definition.show(),
            None => format!("{word} = {}", game.constants.get(word)?.as_int()?),
        };
        Some(self.code(text))
    }

    /// One of the notation's words that a reader may not know.
    fn meaning(&self, word: &str) -> Option<String> {
        let first = self.name(self.first);
        let replacing = "; with arguments, it is the same for a game that starts with those values";
        let meaning = match word {
            "pile" if !self.game.lists().is_empty() => "is the size of the chosen pile".into(),
            "wins" => format!("says whether {first} wins{replacing}"),
            "winner" => format!("is {}{replacing}", self.verdicts()),
            "winning" => format!(
                "lists the different positions that a winning first move of {first} can leave, in rising order"
            ),
            "xor" | "^" => "is the bitwise exclusive or".into(),
"//" => "divides, and rounds down".into(),
".." => "gives the numbers from one end to the other, both included".into(),
"range" => "gives the numbers from 0, or from its first argument, up to but not including the next".into(),
            "isqrt" => "is the square root, rounded down".into(),
            "divisors" => "lists the positive divisors of a number".into(),
            _ => return None,
        };
        Some(format!("{} {meaning}", (self.markup.verbatim)(word)))
    }

    /// What `winner` prints.
    pub(super) fn verdicts(&self) -> String {
        let verbatim = self.markup.verbatim;
        let names = Player::BOTH.map(|player| verbatim(self.game.name(player)));
        let draw = self.game.names.draw().filter(|_| self.game.has_draws());
        let draw = draw.map(|draw| format!(", or {} for a draw", verbatim(draw)));
        format!(
            "the winner's name, {}{}",
            text::list(names, "or"),
            draw.unwrap_or_default()
        )
    }
}

/// The names in a formula, and those of its signs that need a word, but for any in quotes.
fn words(formula: &str) -> impl Iterator<Item = &str> {
    formula.split('"').step_by(2).flat_map(|part| {
        let signs = ["//", "^", ".."]
            .into_iter()
            .filter(|sign| part.contains(sign));
        part.split(|c: char| !c.is_alphanumeric() && c != '_')
            .chain(signs)
    })
}
