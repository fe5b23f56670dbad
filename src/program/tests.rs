//! No name of a user's can hide a word that a program needs.

use std::collections::BTreeSet;

use super::build::names::{assign, is_reserved};
use super::plan::Options;
use super::*;
use crate::base::budget::Budget;

/// The words that stand alone in `code`: not in a string or a comment, not in a path's tail, and no macro of Rust's.
fn bare_words(code: &str) -> BTreeSet<&str> {
    let is_in_word =
        |character: char| character.is_ascii_alphanumeric() || r"_.:\".contains(character);
    code.lines()
        .filter_map(|line| line.split("  // ").next())
        .filter(|line| !line.trim_start().starts_with(['#', '/']))
        .flat_map(|line| line.split('"').step_by(2))
        .flat_map(|code| code.split(move |character| !is_in_word(character)))
        .flat_map(|path| path.split(".."))
        .filter_map(|path| path.split(['.', ':']).next())
        .filter(|word| word.starts_with(|first: char| first.is_ascii_lowercase()))
        .filter(|word| !code.contains(&format!("{word}!")))
        .collect()
}

#[test]
fn every_word_beside_the_variables_is_reserved() {
    for text in [
        "piles: p; input: (n k, a[n]) until 0; limits: n <= 9, k <= 99, a <= 99; both: p -= 1; \
         start: p = abs(min(a) - k) // (k - 5) + max(k, n)**n % (k - 3) + isqrt(k) + prime(k) + sum(divisors(k)) + [x + 1 for x in a][k]",
        "piles: p; input: t, t times (m p, a[m]); limits: m <= 9, 1 <= a <= 9, p <= 99; both: p -= a; play: misere",
    ] {
        let export = Export::new(
            &text.parse().unwrap(),
            Options::default(),
            &Budget::default(),
        )
        .unwrap();
        for language in Language::ALL {
            let (mut tree, _) = widen::most_lenient(&export, language).unwrap();
            assign(&mut tree, export.input.problem.lists.len());
            let arrays = tree.arrays.iter().map(|array| &array.name);
            let variables: Vec<&String> = tree.names.iter().chain(arrays).collect();
            let code = program(&export, language).unwrap();
            // The helpers come first, and no variable of a user's is in them.
            let name = &tree.functions[0].name;
            let start = code.lines().find(|line| {
                line.to_lowercase()
                    .replace('_', "")
                    .contains(&format!(" {}(", name.replace('_', "")))
            });
            let first = code.find(start.unwrap()).unwrap();
            let words = bare_words(&code[first..]);
            assert!(words.contains("read"), "{code}");
            for word in words {
                let is_ours = word.contains(|own: char| own == '_' || own.is_ascii_uppercase());
                let is_variable = variables.iter().any(|name| *name == word);
                assert!(
                    is_variable || is_ours || is_reserved(word),
                    "{word} in {code}"
                );
            }
        }
    }
}
