//! An automaton in words, and as a table.

use crate::base::text;
use crate::kernel::automaton::Digits;
use crate::report::diagram::Diagram;

/// As in "write n in ...", with the places of Fibonacci digits, on which people differ.
pub fn system(digits: Digits) -> String {
    match digits {
        Digits::FIBONACCI => format!("{} (worth 1, 2, 3, 5, ...)", digits.in_words()),
        _ => digits.in_words(),
    }
}

/// What the automaton reads, as a sentence.
pub fn reading_order(diagram: &Diagram) -> String {
    let together = if diagram.numbers.len() > 1 {
        ", padded to one length, and read a digit of each at a time"
    } else {
        ", and read it"
    };
    format!(
        "Write {} in {}{together} from the left.",
        text::list(diagram.numbers.iter().cloned(), "and"),
        system(diagram.digits)
    )
}

/// Digits in a row. Where one can take two characters, colons part them.
pub fn in_a_row(system: Digits, digits: impl Iterator<Item = u8>) -> String {
    let digits: Vec<String> = digits.map(|digit| digit.to_string()).collect();
    digits.join(if system.radix() > 10 { ":" } else { "" })
}

/// A digit of each number.
pub fn label(diagram: &Diagram, digits: &[u8]) -> String {
    in_a_row(diagram.digits, digits.iter().copied())
}
