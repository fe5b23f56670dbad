//! What a game's text declares, for a front end that builds its controls from that.

use std::ops::Range;

use super::typed;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::game::Game;
use crate::notation::written_constants;

/// Values to try for the first, second and third parameter, until the limits allow them together.
const EXAMPLES: [[i64; 3]; 5] = [[3, 5, 7], [5, 3, 2], [3, 3, 3], [2, 2, 2], [0, 0, 0]];
/// The same for a list parameter.
const LIST_EXAMPLES: [&str; 3] = ["[1, 3, 4]", "[2, 3]", "[1]"];

pub struct Outline {
    pub(crate) game: Game,
    /// Each constant's name, and where its value stands in the text, in UTF-16 units as editors count.
    pub(crate) constants: Vec<(String, Range<usize>)>,
    /// Each parameter's name, and a small value for it.
    pub(crate) examples: Vec<(String, String)>,
}

impl Outline {
    pub fn new(text: &str) -> Result<Self> {
        let game = typed::game(text, &[])?;
        let is_allowed = |example: &Vec<(String, String)>| {
            let overrides = example
                .iter()
                .map(|(name, value)| format!("{name}={value}"));
            example.is_empty() || typed::game(text, &Vec::from_iter(overrides)).is_ok()
        };
        let mut candidates: Vec<Vec<(String, String)>> = LIST_EXAMPLES
            .iter()
            .flat_map(|list| EXAMPLES.map(|numbers| example(&game, numbers, list)))
            .collect();
        let chosen = candidates.iter().position(is_allowed).unwrap_or(0);
        let examples = candidates.swap_remove(chosen);
        let units = |at: usize| text[..at].encode_utf16().count();
        let constants = written_constants(text)?.into_iter();
        let constants = constants
            .map(|(name, span)| (name, units(span.start)..units(span.end)))
            .collect();
        Ok(Self {
            game,
            constants,
            examples,
        })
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
            let examples = Outline::new(&text).unwrap().examples;
            assert_eq!([&examples[0].1, &examples[1].1], expected, "{limits}");
        }
    }

    #[test]
    fn a_constant_is_found_where_it_is_written() {
        let text =
            "# const: é😀 = 1\npiles: n; CONST: z = max(1, 2) , m=z × 2 # m = 3\nboth: n -= m";
        let units: Vec<u16> = text.encode_utf16().collect();
        let constants = Outline::new(text).unwrap().constants.into_iter();
        let written =
            constants.map(|(name, span)| name + ":" + &String::from_utf16_lossy(&units[span]));
        assert_eq!(Vec::from_iter(written), ["z:max(1, 2)", "m:z × 2"]);
    }
}
