//! A long table as a short text, and the helper that reads it back.
//!
//! The text spells numbers, and they come in runs: how many values are new, how many after those repeat earlier ones,
//! how far back those are, and then the new values. This is the scheme of Lempel and Ziv.

use super::sketch::Sketch;
use crate::program::tree::Holds::{SmallNumbers, Text};
use crate::program::tree::Returns;

/// From `#` on, so many characters are a number's last digit, and the rest, up to `~`, an earlier one.
const FIRST_CODE: u32 = 35;
const LAST_DIGITS: u32 = 76;
const EARLIER_DIGITS: u32 = 16;

/// A shorter repeat takes as many characters as its values do.
const SHORTEST_REPEAT: usize = 7;
/// The earlier places that are tried for each repeat.
const TRIES: usize = 64;
const SLOTS: usize = 1 << 18;

pub(super) fn unpack(code: &mut Sketch) {
    code.about("The text spells runs: how many values are new, how many then repeat earlier ones, from how far back, and the new ones.");
    code.signature(&["length"], Returns::Array(SmallNumbers));
    code.takes(&[("text", Text)]);
    code.zeros("numbers", SmallNumbers, "0");
    code.declare("number", "0");
    code.for_range("at", ["0", "len(text)", "1"], |code| {
        code.declare("digit", &format!("text[at] - {FIRST_CODE}"));
        code.when(&format!("digit < {LAST_DIGITS}"), |code| {
            code.push("numbers", &format!("number * {LAST_DIGITS} + digit"))
        });
        let longer = format!("number * {EARLIER_DIGITS} + digit - {LAST_DIGITS}");
        code.set(
            "number",
            &format!("0 if digit < {LAST_DIGITS} else {longer}"),
        );
    });
    code.zeros("values", SmallNumbers, "length");
    code.declare("filled", "0");
    code.declare("run", "0");
    code.repeat_while("run < len(numbers)", |code| {
        code.declare("stop", "run + 3 + numbers[run]");
        code.for_range("place", ["run + 3", "stop", "1"], |code| {
            code.store("values", "filled", "numbers[place]");
            code.set("filled", "filled + 1");
        });
        code.for_range(
            "copy",
            ["filled", "filled + numbers[run + 1]", "1"],
            |code| code.store("values", "copy", "values[copy - numbers[run + 2]]"),
        );
        code.set("filled", "filled + numbers[run + 1]");
        code.set("run", "stop");
    });
    code.give("values");
}

/// The text from which [`unpack`] makes `values`.
pub(in crate::program) fn packed(values: &[u32]) -> String {
    let hash = |at: usize| {
        let start = values[at..].iter().take(SHORTEST_REPEAT);
        start.fold(0_u32, |hash, value| {
            (hash ^ value).wrapping_mul(0x9e37_79b1).rotate_left(5)
        }) as usize
            % SLOTS
    };
    // The latest place with each hash, and for each place the one before it.
    let mut latest: Vec<Option<u32>> = vec![None; SLOTS];
    let mut earlier: Vec<Option<u32>> = Vec::new();
    let mut text = String::new();
    let (mut fresh, mut at) = (0, 0);
    while fresh < values.len() {
        let repeat = |from: u32| {
            let pairs = values[from as usize..].iter().zip(&values[at..]);
            (
                pairs.take_while(|(old, new)| old == new).count(),
                from as usize,
            )
        };
        let places = std::iter::successors(latest[hash(at)], |&place| earlier[place as usize]);
        let longest = places
            .take(TRIES)
            .map(repeat)
            .max()
            .filter(|longest| longest.0 >= SHORTEST_REPEAT);
        let next = match longest.or((at == values.len()).then_some((0, at))) {
            Some((length, from)) => {
                let head = [at - fresh, length, at - from].map(|number| number as u32);
                head.iter()
                    .chain(&values[fresh..at])
                    .for_each(|&number| spell(number, &mut text));
                fresh = at + length;
                fresh
            }
            None => at + 1,
        };
        earlier.extend((at..next).map(|place| latest[hash(place)].replace(place as u32)));
        at = next;
    }
    text
}

fn spell(number: u32, text: &mut String) {
    let mut digits = vec![number % LAST_DIGITS];
    let mut rest = number / LAST_DIGITS;
    while rest > 0 {
        digits.push(LAST_DIGITS + rest % EARLIER_DIGITS);
        rest /= EARLIER_DIGITS;
    }
    text.extend(
        digits
            .iter()
            .rev()
            .filter_map(|digit| char::from_u32(FIRST_CODE + digit)),
    );
}
