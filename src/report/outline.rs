//! What a game's text declares, for a front end that builds its controls from that.

use super::typed;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::game::Game;

/// Values to try for the first, second and third parameter, until the limits allow them together.
const EXAMPLES: [[i64; 3]; 5] = [[3, 5, 7], [5, 3, 2], [3, 3, 3], [2, 2, 2], [0, 0, 0]];
/// The same for a list parameter.
const LIST_EXAMPLES: [&str; 3] = ["[1, 3, 4]", "[2, 3]", "[1]"];

pub struct Outline {
    pub(crate) game: Game,
    /// Each parameter's name, and a small value for it.
    pub(crate) examples: Vec<(String, String)>,
}

impl Outline {
    /// Of `overrides`, only those of constants count, and only if the game reads with them: one
    /// constant may follow from another, but a bad value must not take its own control away.
    pub fn new(text: &str, overrides: &[String]) -> Result<Self> {
        let written = typed::game(text, &[])?;
        let is_of_a_constant = |item: &&String| {
            let name = item.split_once('=').map(|(name, _)| name);
            name.is_some_and(|name| written.constants.contains_key(name))
        };
        let constants: Vec<String> = overrides.iter().filter(is_of_a_constant).cloned().collect();
        let game = typed::game(text, &constants).unwrap_or(written);
        let is_allowed = |example: &Vec<(String, String)>| {
            let overrides = example
                .iter()
                .map(|(name, value)| format!("{name}={value}"));
            let overrides: Vec<String> = overrides.chain(constants.clone()).collect();
            example.is_empty() || typed::game(text, &overrides).is_ok()
        };
        let mut candidates: Vec<Vec<(String, String)>> = LIST_EXAMPLES
            .iter()
            .flat_map(|list| EXAMPLES.map(|numbers| example(&game, numbers, list)))
            .collect();
        let chosen = candidates.iter().position(is_allowed).unwrap_or(0);
        let examples = candidates.swap_remove(chosen);
        Ok(Self { game, examples })
    }
}

/// The game's parameters with these values, each moved into its own bounds.
fn example(game: &Game, numbers: [i64; 3], list: &str) -> Vec<(String, String)> {
    let case = game.parameters_near(numbers);
    let values = game.parameters_in(&case).iter().map(Int::to_string);
    let mut example: Vec<(String, String)> = game.parameters.iter().cloned().zip(values).collect();
    if let Some(index) = game.list_parameter() {
        example.push((game.problem.lists[index].name.clone(), list.into()));
    }
    example
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn examples_keep_to_the_limits() {
        for (limits, expected) in [
            ("1 <= a <= b", ["3", "5"]),
            ("1 <= b < a", ["5", "3"]),
            ("10 <= a and b <= 2", ["10", "2"]),
        ] {
            let text = format!("piles: n; input: n a b; limits: {limits}; both: n -= {{a, b}}");
            let examples = Outline::new(&text, &[]).unwrap().examples;
            assert_eq!([&examples[0].1, &examples[1].1], expected, "{limits}");
        }
    }

    #[test]
    fn a_constant_follows_the_one_that_is_overridden() {
        let text = "piles: n; const: k = 1, m = k + 2; both: n -= m";
        for (overrides, expected) in [(["k=5", "gone=1"], "7"), (["k=5", "m=?"], "3")] {
            let outline = Outline::new(text, &overrides.map(String::from)).unwrap();
            assert_eq!(outline.game.constants["m"].show(&[]), expected);
        }
    }
}
