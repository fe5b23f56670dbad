//! The games that come with the program. Each file's first line names its source.

use crate::base::error::{Error, Result};
use crate::base::source::suggest;
use crate::base::text::quote;

/// The game that is meant when none is named.
pub(crate) const DEFAULT: &str = "oneortwo";

pub(crate) struct Bundled {
    pub name: &'static str,
    pub summary: &'static str,
    pub text: &'static str,
}

macro_rules! games {
    ($($name:literal: $summary:literal,)*) => {
        &[$(Bundled { name: $name, summary: $summary, text: include_str!(concat!("../../games/", $name, ".game")) }),*]
    };
}

pub(crate) const GAMES: &[Bundled] = games! {
    "abc297g": "Take l to r from any one of many piles",
    "abc368f": "Replace any pile by a smaller divisor of it",
    "alice-brown": "Take 2i from one pile and put i on the other",
    "at-most-half": "Take up to half of the pile",
    "atcoder-dp-k": "Take any one of a list of amounts",
    "bachet": "Take 1 to m",
    "boj9657": "Take 1, 3 or 4",
    "boj9661": "Take a power of four",
    "buttons": "Take one from your own pile or from the shared one",
    "cc-mixga": "Add or subtract each number in turn, to end far from zero",
    "cc-takeaway": "Take no more from a pile than was last taken from it",
    "cf1033c": "Jump to a larger number: who wins from each cell",
    "cf1190b": "Take one stone, and lose by making two piles equal",
    "cf1194d": "Take 1, 2 or k",
    "cf1382b": "Take any amount from the first pile that is not empty",
    "cf1396b": "Take one, but not from the pile that was just played",
    "cf1672a": "Cut any log in two",
    "cf1738c": "Take numbers in turn; Alice wants an even sum",
    "cf1844a": "Take a or b: find a pile that the starter loses",
    "cf1899a": "Add or take one; the first player wants a multiple of 3",
    "cf1921e": "Two chips step towards each other, and may draw",
    "cf36d": "Step down, right, or k along the diagonal, for any k",
    "cf603c": "Take one, or turn an even pile into k of half its size",
    "cf705b": "Split any pile: who wins each prefix",
    "cf786a": "Move round a circle, perhaps for ever",
    "chess-piece": "Step down, right, or k along the diagonal",
    "codechef-incgame": "Take more than was last taken",
    "cses1099": "Move any amount one stair down",
    "cses1729": "Take any one of a list of amounts: who wins each size",
    "cses1730": "Nim on any number of piles",
    "cses2208": "Take one from each of any choice of piles",
    "deleting-divisors": "Take a divisor of the pile other than 1 and itself",
    "diagonal-wythoff": "Wythoff's game, also taking in the ratio 1 to 2",
    "empty-and-divide": "Empty one pile and split the other in two",
    "euclid": "Take a multiple of one pile from the other",
    "fibonacci-nim": "Take up to twice what was last taken",
    "game-of-stones": "Take 2, 3 or 5",
    "hdu1536": "Many lists of piles for each list of amounts",
    "hdu1846": "Take 1 to m, for any m",
    "hdu1850": "Count the winning moves of Nim",
    "hdu1907": "Nim on any number of piles, in which the last stone loses",
    "hdu2516": "Fibonacci nim, from one pile",
    "hr-tower": "Shrink one of n equal towers to a divisor of its height",
    "hr-tower-again": "Break any tower into equal parts",
    "hr-zero-move": "Nim in which each pile allows one pass",
    "kayles": "Knock down one pin, or two that stand side by side",
    "kiki": "Step left, down or diagonally on a board",
    "laskers-nim": "Take any amount from a pile, or split it in two",
    "lc1025": "Take a divisor of the pile other than itself",
    "misere-nim": "Nim in which the last stone loses",
    "misere-one-or-two": "Take 1 or 2; the last stone loses",
    "moore-nim": "Take any amounts from up to two of four piles",
    "multiples": "Left takes a multiple of a, Right a multiple of b",
    "multiplication": "Divide by 2 to 9, rounding up",
    "nim": "Take any amount from one of three piles",
    "one-or-all": "Take one from one pile, or from every pile",
    "oneortwo": "Take one from both piles, or two from your own (the default)",
    "own-boxes": "Take a few from your own pile",
    "partial-nim": "Odd amounts from one pile, even from another, any from a third",
    "partizan-subtraction": "Left takes 1 or 2, Right 2 or 3",
    "poj1067": "Wythoff's game, as a judge sets it",
    "poj2505": "Multiply by 2 to 9, and be the first to reach n",
    "powers-of-two": "Take a power of two",
    "slow-nim": "Take one each from two of three piles",
    "subtract-a-square": "Take a square",
    "take-two-or-three": "Take 2 or 3",
    "take-up-to-three": "Take 1, 2 or 3",
    "three-pile-wythoff": "Take the same amount from one, two or three piles",
    "wythoff": "Take any amount from one pile, or the same from both",
};

/// The game file of the bundled game `name`.
pub(crate) fn text(name: &str) -> Result<&'static str> {
    GAMES
        .iter()
        .find(|game| game.name == name)
        .map(|game| game.text)
        .ok_or_else(|| {
            Error::input(format!(
                "no bundled game is named {}; {}",
                quote(name),
                suggest(name, GAMES.iter().map(|game| game.name))
            ))
        })
}
