//! What the words in a statement's formulas mean.

use std::collections::BTreeSet;

use super::draft::Statement;

use crate::base::text;
use crate::kernel::expr::Expr;
use crate::kernel::game::Field;

/// Stands for a name with an index or a slice after it.
const INDEX: &str = "[]";

const MEANINGS: &[(&str, &str)] = &[
    ("xor", "is the bitwise exclusive or"),
    ("^", "is the bitwise exclusive or"),
    ("//", "divides, and rounds down"),
    (
        "..",
        "gives the numbers from one end to the other, both included",
    ),
    (
        "range",
        "gives the numbers from 0, or from its first argument, up to but not including the next",
    ),
    ("isqrt", "is the square root, rounded down"),
    ("prime", "says whether a number is prime"),
    ("divisors", "lists the positive divisors of a number"),
    (
        "factors",
        "lists the prime factors of a number, with repeats, in rising order",
    ),
    ("bit_length", "counts the binary digits of a number"),
    (
        "bit_count",
        "counts the ones among the binary digits of a number",
    ),
    (
        "set",
        "lists the different members of a list, in rising order",
    ),
    ("accumulate", "lists the running sums of a list"),
    (
        "combinations",
        "lists the ways to choose so many members of a list",
    ),
    (
        "partitions",
        "lists the ways to write a number as a sum of positive parts, each in rising order",
    ),
    (
        "product",
        "lists the ways to choose one member from each of several lists",
    ),
];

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
                if known.insert(word.into()) {
                    items.extend(match game.problem.field(word) {
                        Some(field) => self.length(field),
                        None => self.definition(word).or_else(|| self.meaning(word)),
                    });
                }
            }
        }
        match &items[..] {
            [] => String::new(),
            [only] => format!("\nHere {only}.\n"),
            _ => format!("\nHere:\n\n{}", (self.markup.bullets)(items)),
        }
    }

    /// A name that the input does not hold, for the length of a list.
    fn length(&self, field: Field) -> Option<String> {
        let Field::Number(variable) = field else {
            return None;
        };
        let list = self.code(self.measured_by(variable)?.into());
        Some(format!(
            "{} is the length of {list} at the start",
            self.show(&Expr::Var(variable))
        ))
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
            "pile" if self.fields() > 1 => "is the chosen pile".into(),
            "pile" if self.fields() == 1 => "is the size of the chosen pile".into(),
            "wins" => format!("says whether {first} wins{replacing}"),
            "winner" => format!("is {}{replacing}", self.verdicts()),
            "winning" => format!(
                "lists the different positions that a winning first move of {first} can leave, in rising order"
            ),
            INDEX => return Some("lists are indexed and sliced as in Python, from 0".into()),
            _ => MEANINGS.iter().find(|own| own.0 == word)?.1.to_string(),
        };
        Some(format!("{} {meaning}", (self.markup.verbatim)(word)))
    }

    /// What `winner` prints.
    pub(super) fn verdicts(&self) -> String {
        let verbatim = self.markup.verbatim;
        let draw = self.game.names.draw().filter(|_| self.game.has_draws());
        let draw = draw.map_or(String::new(), |draw| {
            format!(", or {} for a draw", verbatim(draw))
        });
        let names =
            [self.first, self.first.opponent()].map(|player| verbatim(self.game.name(player)));
        match (self.has_names(), names) {
            (true, names) => format!("the winner's name, {}{draw}", text::list(names, "or")),
            (false, [first, second]) => {
                format!("{first} if the first player wins and {second} if the second does{draw}")
            }
        }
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
            .chain(has_an_index(part).then_some(INDEX))
    })
}

fn has_an_index(formula: &str) -> bool {
    let mut pairs = formula.as_bytes().windows(2);
    pairs.any(|pair| {
        pair[1] == b'[' && (pair[0].is_ascii_alphanumeric() || b"_)]".contains(&pair[0]))
    })
}
