//! What is printed, read back as a person would read it. None of this needs the command line.

use std::collections::HashMap;
use std::time::Duration;

use proptest::prelude::*;

use super::picture::{MapFormat, Picture};
use super::*;
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::testing::config;
use crate::kernel::game::{Game, Point};
use crate::notation::testing::game;
use crate::report::check::Check;
use crate::report::derive::{Derived, Detail};
use crate::report::explain::Explanation;
use crate::report::map::Map;
use crate::report::play::Match;
use crate::solver::Solver;
use crate::table::tests::{Naive, positions};

fn endless() -> Budget {
    Budget::new(Duration::MAX)
}

/// The lines under the player's heading: those of the rule, and those of the strategy.
fn printed(game: &Game, player: Player) -> [Vec<String>; 2] {
    let report = Derived::new(game, Some(player), Detail::Strategies, &endless()).unwrap();
    let words = report.words(&Style::PLAIN);
    let (rule, rest) = words.split_once("\n\n").unwrap();
    let block = if rule.starts_with("No short formula") {
        rest.split_once("\n\n").map_or("", |split| split.0)
    } else {
        rule
    };
    let lines: Vec<String> = block
        .lines()
        .skip(1)
        .map(|line| line.trim().into())
        .collect();
    let mut parts = lines.split(|line| line.starts_with("To win"));
    let [mut rule, strategy] = [(); 2].map(|()| parts.next().unwrap_or_default().to_vec());
    if words.contains("too many to read") {
        let data: serde_json::Value = serde_json::from_str(&report.json(&Style::PLAIN)).unwrap();
        let whole = data[["left", "right"][player as usize]].as_str().unwrap();
        rule = vec![format!("wins exactly when {whole}")];
    }
    [rule, strategy]
}

/// A printed condition as an expression.
fn reread(condition: &str) -> String {
    let test = |part: &str| match (part.strip_suffix(" is odd"), part.strip_suffix(" is even")) {
        (Some(term), _) => format!("({term}) % 2 == 1"),
        (_, Some(term)) => format!("({term}) % 2 == 0"),
        _ => part.into(),
    };
    let all = |part: &str| {
        part.split(" and ")
            .map(test)
            .collect::<Vec<_>>()
            .join(" and ")
    };
    condition
        .split(" or ")
        .map(all)
        .collect::<Vec<_>>()
        .join(" or ")
}

/// A printed rule as one expression.
fn reread_rule(lines: &[String], piles: &[String]) -> String {
    let verdict = |words: &str| match words.trim() {
        "wins" | "always wins" => "True".into(),
        "loses" | "always loses" => "False".into(),
        words => reread(words.strip_prefix("wins exactly when ").unwrap()),
    };
    let place = |position: &str| {
        let values = position.trim_matches(['(', ')']).split(", ");
        let tests: Vec<String> = piles
            .iter()
            .zip(values)
            .map(|(pile, value)| format!("{pile} == {value}"))
            .collect();
        tests.join(" and ")
    };
    let (mut exceptions, mut clauses) = (String::new(), String::new());
    for line in lines {
        if let Some((verb, rest)) = line
            .strip_prefix("Exception: ")
            .and_then(|rest| rest.split_once(' '))
        {
            let when = match rest.strip_prefix("at ") {
                Some(list) => list
                    .replace(" and ", ", ")
                    .split("), ")
                    .map(place)
                    .collect::<Vec<_>>()
                    .join(" or "),
                None => rest.strip_prefix("where ").unwrap().into(),
            };
            exceptions += &format!("{} if ({when}) else ", verdict(verb));
            continue;
        }
        clauses += &match line.split_once("    ") {
            None => verdict(line),
            Some(("otherwise", words)) => verdict(words),
            Some((when, words)) => format!("({}) if ({}) else ", verdict(words), reread(when)),
        };
    }
    exceptions + &clauses
}

/// The piles after a printed change such as "take one from x and add two to y".
fn after(change: &str, game: &Game, position: &Point) -> Point {
    const NUMBERS: [&str; 10] = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    let value = |text: &str| match NUMBERS.iter().position(|&word| word == text) {
        Some(number) => Int::from(number),
        None => game
            .expression("words", text)
            .unwrap()
            .eval(position.values(), &endless())
            .unwrap(),
    };
    let mut piles = position.values().to_vec();
    for phrase in change.replace(" and ", ", ").split(", ") {
        let (amount, name) = match phrase
            .strip_prefix("add ")
            .and_then(|rest| rest.split_once(" to "))
        {
            Some((amount, name)) => (value(amount), name),
            None => {
                let taken = phrase.trim_start_matches("take ");
                let (amount, name) = taken.split_once(" from ").unwrap_or((taken, "every pile"));
                (-&value(amount), name)
            }
        };
        for (pile, own) in piles.iter_mut().zip(&game.piles) {
            if name == own || ["every pile", "both piles"].contains(&name) {
                *pile = &*pile + &amount;
            }
        }
    }
    Point::new(piles)
}

/// Proves the printed rule again, and follows the printed advice from every small won position.
fn expect_true_as_printed(text: &str) -> usize {
    let game: Game = text.parse().unwrap();
    let mut naive = Naive(&game, HashMap::new());
    let mut followed = 0;
    for player in Player::BOTH {
        let [rule, strategy] = printed(&game, player);
        if !rule.is_empty() {
            let claim = reread_rule(&rule, &game.piles);
            let check = Check::new(&game, player, &claim, None, &endless()).unwrap();
            assert!(check.words(&Style::PLAIN).starts_with("Proved"), "{claim}");
        }
        for position in positions(&game, &vec![25; game.piles.len()]) {
            let targets = naive.targets(&position, player);
            if strategy.is_empty() || targets.is_empty() || !naive.wins(&position, player) {
                continue;
            }
            let chosen = strategy.iter().find_map(|step| {
                let step = step
                    .trim_start_matches("otherwise ")
                    .trim_end_matches(" whenever you can");
                let (change, condition) = step
                    .split_once(" if you can, ")
                    .unwrap_or((step, "provided that True"));
                let target = after(change, &game, &position);
                let applies = targets.contains(&target)
                    && match condition.strip_prefix("provided that ") {
                        Some(when) => game
                            .expression("words", &reread(when))
                            .unwrap()
                            .holds(position.values(), &endless())
                            .unwrap(),
                        None => !naive.wins(&target, player.opponent()),
                    };
                applies.then_some(target)
            });
            assert!(
                !naive.wins(&chosen.unwrap(), player.opponent()),
                "{strategy:?} at {position}"
            );
            followed += 1;
        }
    }
    followed
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn printed_rules_prove_again_and_printed_advice_wins(text in prop_oneof![game(1, true), game(2, false)]) {
        expect_true_as_printed(&text);
    }
}

#[test]
fn advice_wins_where_moves_have_conditions_or_overlap() {
    for text in [
        "piles: n; both: n -= 1 if n % 3 == 1; both: n -= i for i in 1..2",
        "piles: n; both: n -= 2 if n % 2 == 0; both: n -= 1; both: n -= 2 if n % 5 == 0",
        "piles: n; both: n -= n % 4 if n % 4 > 0; both: n -= i for i in 1..3",
        "piles: n; both: n += d for d in {-1, -2}",
        "piles: x, y; play: misere; both: any -= 1; both: x -= 1, y -= 1 if x > y; left: x -= 1 if y == 2",
    ] {
        assert!(expect_true_as_printed(text) > 20, "{text}");
    }
}

#[test]
fn a_negative_amount_goes_with_the_other_verb() {
    for (change, words) in [
        ("x += -1", "take one from x"),
        ("x -= -2", "add two to x"),
        ("x = -3 + x", "take three from x"),
        ("x += -y - 1", "take y + 1 from x"),
        ("x -= y - 1", "take y - 1 from x"),
        ("x = y", "set x to y"),
    ] {
        let game: Game = format!("piles: x, y; both: {change}").parse().unwrap();
        assert_eq!(game.moves[0][0].describe(2, &|text| text), words);
    }
}

#[test]
fn every_report_renders_without_a_terminal() {
    let game = Game::bundled("oneortwo").unwrap();
    let style = &Style::PLAIN;
    let mut text = String::new();
    let derived = Derived::new(&game, None, Detail::Strategies, &endless()).unwrap();
    text += &(derived.words(style) + &derived.json(style));
    for (claim, given) in [("x > y", None), ("x > y", Some("abs(x - y) >= 2"))] {
        let check = Check::new(&game, Player::Left, claim, given, &endless()).unwrap();
        text += &format!("\n{}{}", check.words(style), check.json(style));
    }
    let mut solver = Solver::new(game.clone()).time_limit(Duration::MAX);
    solver.learn_solution(crate::find::solve(&game, &endless()).unwrap());
    for piles in [[5, 4], [21, 20], [3, 3]] {
        let position = game.position(piles).unwrap().into();
        let report = Explanation::new(&mut solver, position, Player::Left, &endless())
            .unwrap()
            .with_reasons(&mut solver, &endless());
        text += &format!("\n{}{}", report.words(style), report.json(style));
    }
    let map = Map::new(&game, 6, &endless()).unwrap();
    text += &format!(
        "\n{}{}",
        Picture::new(&map, MapFormat::Text).text(false),
        map.summary.json(style)
    );
    let mut play = Match::new(
        solver,
        game.position([3, 3]).unwrap().into(),
        Player::Left,
        Player::Left,
    )
    .unwrap();
    let mut events = play.advance().unwrap();
    for typed in ["undo", "3 2", "what", "hint", "2 2", "a"] {
        events.extend(play.respond(typed).unwrap());
    }
    text += &format!("\n{}", play.introduction());
    text.extend(events.iter().map(|event| play.narrate(event, style)));
    insta::assert_snapshot!(text);
}

#[test]
fn writing_a_map_ends_with_its_budget() {
    let map = Map::new(&Game::bundled("oneortwo").unwrap(), 600, &endless()).unwrap();
    for format in [MapFormat::Csv, MapFormat::Svg, MapFormat::Png] {
        let write =
            |budget: Budget| Picture::new(&map, format).write(&mut std::io::sink(), &budget);
        assert!(write(endless()).is_ok());
        assert!(
            write(Budget::new(Duration::ZERO))
                .unwrap_err()
                .to_string()
                .contains("time limit")
        );
    }
}
