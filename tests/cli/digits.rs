//! Rules in Fibonacci and other digits, in each command.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::support::*;

const WYTHOFF: &str = include_str!("../../games/wythoff.game");
const FIBONACCI_NIM: &str = include_str!("../../games/fibonacci-nim.game");
const TWO_WYTHOFF: &str =
    "piles: x, y; both: any -= 1..; both: x -= i, y -= j for i in 1.., j in 1.. if abs(i - j) <= 1";
const MARK_3: &str = "piles: n; both: n -= 1..2; both: n //= 3 if n > 0";
const NO_WORDS: &str = "piles: n; both: n -= {1, 3}; both: n //= 5 if n > 0";
const WYTHOFF_RULE: &str = "min(x, y) != (abs(x - y) + isqrt(5*(x - y)**2)) // 2";

fn patiently(game: &str, arguments: &[&str]) -> Ran {
    run(&[arguments, &["-e", game, "--time-limit", "200"]].concat())
}

fn piles(position: &Value) -> Vec<u128> {
    let piles = position.as_array().unwrap().iter();
    piles
        .map(|pile| pile.as_str().unwrap().parse().unwrap())
        .collect()
}

/// 1, 2, 3, 5 and so on, to beyond 10^35.
fn fibonacci() -> Vec<u128> {
    let pairs = std::iter::successors(Some((1, 2)), |&(one, next)| Some((next, one + next)));
    pairs.map(|pair| pair.0).take(170).collect()
}

/// Where the Fibonacci terms of `value` stand, from the highest.
fn terms(mut value: u128) -> Vec<usize> {
    let mut terms: Vec<usize> = Vec::new();
    for (place, worth) in fibonacci().into_iter().enumerate().rev() {
        if worth <= value {
            value -= worth;
            terms.push(place);
        }
    }
    terms
}

/// The textbook rule: the smaller pile's lowest term is at an even place, and the larger is it moved up by one.
fn wythoff_loses(x: u128, y: u128) -> bool {
    let smaller = terms(x.min(y));
    let moved: Vec<usize> = smaller.iter().map(|place| place + 1).collect();
    smaller.last().is_none_or(|place| place % 2 == 0) && terms(x.max(y)) == moved
}

#[test]
fn derive_picks_the_digits() {
    for (game, digits) in [
        (FIBONACCI_NIM, "fibonacci"),
        (MARK_3, "base 3"),
        (
            "piles: n; both: n -= 1..6; both: n //= 7 if n > 0",
            "base 7",
        ),
        ("piles: n; both: n -= 1..2*n // 3", "base 3"),
    ] {
        let found = patiently(game, &["derive", "--json"]).json();
        assert_eq!(
            [&found["status"], &found["form"], &found["digits"]],
            ["proved", "automaton", digits]
        );
        assert!(found["states"].is_u64(), "{found}");
    }
}

#[test]
fn a_game_that_no_digits_fit_stays_undecided() {
    let game = include_str!("../../games/diagonal-wythoff.game");
    let ran = patiently(game, &["derive", "--json"]);
    assert_eq!((ran.code, &ran.json()["status"]), (3, &json!("unknown")));
}

#[test]
fn known_formulas_are_found_and_read_back() {
    let misere = format!("{WYTHOFF}play: misere");
    let welter = "piles: a, b, c; where: a != b and b != c and a != c; both: any -= 1..";
    for (game, part) in [
        (WYTHOFF, WYTHOFF_RULE),
        (&misere, "isqrt(5*(x - y)**2)"),
        (TWO_WYTHOFF, "isqrt(2*(x - y)**2)"),
        (welter, "(a + 1) ^ (b + 1) ^ (c + 1)"),
    ] {
        let found = patiently(game, &["derive", "--json"]).json();
        let rule = found["left"].as_str().unwrap();
        assert!(
            found["status"] == "proved" && rule.contains(part),
            "{found}"
        );
        patiently(game, &["check", rule]).ok();
    }
}

#[test]
fn a_formula_flipped_at_one_far_position_is_refuted_there() {
    let worths = fibonacci();
    let (x, y) = (worths[70], worths[71]);
    for (x, y, winner) in [(x, y, "Right"), (y, x, "Right"), (x + 1, y, "Left")] {
        let claim = format!("({WYTHOFF_RULE}) != (x == {x} and y == {y})");
        assert_eq!(
            patiently(WYTHOFF, &["check", &claim, "--json"]).json(),
            json!({"status": "refuted", "position": [x.to_string(), y.to_string()], "winner": winner})
        );
    }
}

#[test]
fn a_root_is_compared_with_a_linear_rule() {
    let status = |claim: &str| {
        let arguments = ["check", claim, "--given", "x > y", "--json"];
        patiently("piles: x, y; both: any -= 1..", &arguments).json()["status"].clone()
    };
    assert_eq!(status("isqrt(5*x**2) > y"), "proved");
    assert_eq!(status("isqrt(5*x**2) > 2*y + 2"), "refuted");
    // The multiples of √5 skip the first of these numbers, and meet the second.
    assert_eq!(status("isqrt(5*x**2) != 10**12 + 1"), "proved");
    assert_eq!(status("isqrt(5*x**2) != 10**12"), "refuted");
}

#[test]
fn a_rounded_ratio_is_refuted_where_it_is_really_wrong() {
    let claim = "min(x, y) != abs(x - y) * 1618033988749895 // 10**15";
    let ran = patiently(WYTHOFF, &["check", claim, "--json"]);
    let found = ran.json();
    assert_eq!((ran.code, &found["least"]), (1, &json!(false)), "{found}");
    let position = piles(&found["position"]);
    let (x, y) = (position[0], position[1]);
    let claimed_lost = x.min(y) == x.abs_diff(y) * 1618033988749895 / 10_u128.pow(15);
    assert_ne!(claimed_lost, wythoff_loses(x, y));
    assert_eq!(found["winner"] == "Right", wythoff_loses(x, y));
    let words = patiently(WYTHOFF, &["check", claim]).out;
    assert!(words.contains("may not be the least"), "{words}");
}

#[test]
fn far_positions_refute_no_claim_that_is_right_where_it_is_made() {
    let by_squares = "not (2*min(x, y) >= abs(x - y) and (2*min(x, y) - abs(x - y))**2 \
                      <= 5*(x - y)**2 < (2*min(x, y) + 2 - abs(x - y))**2)";
    let rounded = "min(x, y) != abs(x - y) * 1618033988749895 // 10**15";
    for claim in [
        &[by_squares][..],
        &[rounded, "--given", "max(x, y) < 10**6"],
    ] {
        let ran = run(&[&["check", "-g", "wythoff", "--json"], claim].concat());
        assert_eq!((ran.code, &ran.json()["status"]), (3, &json!("checked")));
    }
}

#[test]
fn an_automaton_is_put_into_words_beside_its_first_losses() {
    for (game, sentence, loss) in [
        (
            "piles: n; where: n >= 2; both: n -= 1..n // 2",
            "loses exactly when n + 1 is three times a power of two\n",
            "n = 11 1011",
        ),
        (
            MARK_3,
            "loses exactly when n ends in an odd number of zeros in base 3\n",
            "n = 15 120",
        ),
        (
            "piles: n; both: n -= 1..3; both: n //= 4 if n > 0",
            "loses exactly when n ends in an odd number of zeros in base 4\n",
            "n = 12 30",
        ),
        (
            FIBONACCI_NIM,
            "loses exactly when n == 0 or the lowest Fibonacci term of n exceeds q\n",
            "(5, 4) 1000 0101",
        ),
    ] {
        let editorial = patiently(game, &["export", "editorial"]).ok();
        let editorial = editorial.replace('`', "").replace(".\n", "\n");
        for words in [patiently(game, &["derive"]).ok(), editorial] {
            let is_loss = |line: &str| line.split_whitespace().eq(loss.split(' '));
            assert!(
                words.contains(sentence) && words.lines().any(is_loss),
                "{words}"
            );
        }
    }
    let words = patiently(include_str!("../../games/hdu2516.game"), &["derive"]).ok();
    assert!(words.contains("n is a Fibonacci number"), "{words}");
    let one_sided = "piles: n, q; input: n; limits: 1 <= n <= 100; start: q = n - 1; \
                     both: n -= i, q = 2*i for i in 1..q; play: misere";
    let words = patiently(one_sided, &["derive"]).ok();
    assert!(words.contains("always wins\n"), "{words}");
}

/// Whether each of the first piles wins `NO_WORDS`, by the definition.
fn wins_without_words() -> Vec<bool> {
    let mut wins = vec![false];
    for n in 1..4000_usize {
        wins.push(!wins[n - 1] || !wins[n / 5] || n >= 3 && !wins[n - 3]);
    }
    wins
}

fn in_base_five(n: usize) -> Vec<String> {
    let digit = |place: u32| (n / 5_usize.pow(place) % 5).to_string();
    (0..6).rev().map(digit).collect()
}

#[test]
fn the_table_of_states_can_be_followed() {
    let words = patiently(NO_WORDS, &["derive"]).ok();
    let rows = words
        .lines()
        .map(str::trim)
        .filter(|row| row.contains("->"));
    let rows: HashMap<&str, &str> = rows.map(|row| row.split_once("  ").unwrap()).collect();
    let step = |state: &str, digit: &String| {
        let steps = rows[state].split_once("  ").unwrap().1.split(", ");
        let mut steps = steps.map(|step| step.split_once(" -> ").unwrap());
        let applies = |label: &str| [digit, "else", "all"].contains(&label);
        steps.find(|step| step.0.split(' ').any(applies)).unwrap().1
    };
    for (n, wins) in wins_without_words().into_iter().enumerate() {
        let last = in_base_five(n).iter().fold("A", step);
        assert_eq!(rows[last].starts_with("wins"), wins, "{n}: {words}");
    }
}

#[test]
fn the_drawing_can_be_followed() {
    let drawing = patiently(NO_WORDS, &["export", "dot"]).ok();
    let mut arrows: HashMap<(&str, &str), &str> = HashMap::new();
    for line in drawing.lines() {
        if let [_, from, " -> ", to, _, labels, _] = line.split('"').collect::<Vec<&str>>()[..] {
            let labels = labels.split("\\n").flat_map(|row| row.split(' '));
            arrows.extend(labels.map(|label| ((from, label), to)));
        }
    }
    for (n, wins) in wins_without_words().into_iter().enumerate() {
        let digits = in_base_five(n);
        let last = digits
            .iter()
            .fold("A", |state, digit| arrows[&(state, digit.as_str())]);
        let is_double = drawing.contains(&format!("\"{last}\" [shape = doublecircle]"));
        assert_eq!(is_double, wins, "{n}: {drawing}");
    }
}

#[test]
fn cases_and_their_answers_reach_far_beyond_any_table() {
    let fibonacci_nim_loses =
        |n: u128, q: u128| terms(n).last().is_none_or(|&place| fibonacci()[place] > q);
    for (game, loses) in [
        (WYTHOFF, wythoff_loses as fn(u128, u128) -> bool),
        (FIBONACCI_NIM, fibonacci_nim_loses),
    ] {
        let input = patiently(game, &["cases", "--max", "1e33"]).ok();
        let pile = |word: &str| word.parse::<u128>().unwrap();
        let piles: Vec<u128> = input.split_whitespace().skip(1).map(pile).collect();
        let cases = || piles.chunks(2);
        let wins: Vec<bool> = cases().map(|case| !loses(case[0], case[1])).collect();
        assert_eq!(verdicts(&["-e", game], &input), wins);
        for verdict in [false, true] {
            let is_far =
                |(case, wins): &(&[u128], &bool)| **wins == verdict && case[0] > 10_u128.pow(30);
            assert!(cases().zip(&wins).filter(is_far).count() >= 10, "{input}");
        }
    }
}

#[test]
fn explain_and_play_find_the_winning_moves_far_out() {
    let start = ["1e30", "3e29"];
    let explained = patiently(WYTHOFF, &[&["explain", "--json"], &start[..]].concat()).json();
    let moves = explained["winning_moves"].as_array().unwrap();
    let targets: Vec<Vec<u128>> = moves.iter().map(piles).collect();
    assert_eq!(targets.len(), 1, "{explained}");
    let (x, y) = (targets[0][0], targets[0][1]);
    assert!(wythoff_loses(x, y) && y == 3 * 10_u128.pow(29));
    let played = feed(
        &[&["play", "-g", "wythoff"], &start[..]].concat(),
        "hint\nquit\n",
    );
    let played = played.ok();
    assert!(played.contains(&format!("leaving ({x}, {y}).")), "{played}");

    let words = patiently(FIBONACCI_NIM, &["explain", "1e30", "1"]).ok();
    assert!(words.contains("take one from n and set q to 2,"), "{words}");

    let words = patiently(MARK_3, &["explain", &3_u128.pow(63).to_string()]).ok();
    let spelt = format!("n = 1{}\n", "0".repeat(63));
    assert!(
        words.starts_with("Right wins") && words.contains(&spelt),
        "{words}"
    );
}
