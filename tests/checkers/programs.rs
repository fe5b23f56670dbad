//! Exported programs, compiled with warnings as errors and run against the exact table.

use crate::built::{Built, LANGUAGES};
use crate::support::*;

fn output_of(language: &str, options: &[&str], input: &str) -> String {
    let options = [options, &["--time-limit", "60"]].concat();
    Built::new(language, &options).run(input).ok()
}

/// The small positions with their verdicts from `map`, which uses no rule; then huge ones from `solve`.
fn test_of(game: &[&str]) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.csv");
    run(&[&["map", "-o", path.to_str().unwrap()], game].concat()).ok();
    let table = std::fs::read_to_string(path).unwrap();
    let rows: Vec<(&str, &str)> = table
        .lines()
        .skip(1)
        .map(|line| line.rsplit_once(',').unwrap())
        .collect();
    let huge = run(&[
        &[
            "cases",
            "--max",
            "10**18",
            "--count",
            "200",
            "--time-limit",
            "60",
        ],
        game,
    ]
    .concat())
    .ok();
    let small: String = rows
        .iter()
        .map(|row| row.0.replace(',', " ") + "\n")
        .collect();
    let wins = rows
        .iter()
        .map(|row| "LN".contains(row.1))
        .chain(verdicts(game, &huge));
    (
        format!(
            "{}\n{small}{}",
            rows.len() + 200,
            huge.split_once('\n').unwrap().1
        ),
        wins.map(|wins| if wins { "1\n" } else { "0\n" }).collect(),
    )
}

#[test]
fn programs_agree_with_the_table_and_at_the_limit() {
    let published = published_at(&["formula", "proved"]);
    let odd = [
        // Remainders of negative numbers, sums past 2^63, long sets, exceptions, and piles that do not matter.
        "piles: x, y; both: x -= 1, y -= 2; both: x -= 2; both: y -= 1",
        "piles: x, y; left: x -= 11; right: y -= 13",
        "piles: x, y; left: x -= 2; left: x -= 1, y -= 2; right: y -= 2; right: x -= 2, y -= 1; play: misere",
        "piles: x, y; left: x -= 4, y -= 1; left: y -= 3; right: x -= 2, y -= 2; right: x -= 3",
        "piles: n; both: n -= i for i in {4, 9, 21, 26}",
        "piles: a, b; left: a -= 1",
        "piles: a; left: a -= 1; right: a -= i for i in 1..",
        "piles: a",
        // Square roots, and automata in other digits.
        include_str!("../../games/wythoff.game"),
        include_str!("../../games/fibonacci-nim.game"),
        "piles: x, y; play: misere; both: any -= 1..; both: x -= i, y -= j for i in 1.., j in 1.. if abs(i - j) <= 2",
        "piles: n; both: n -= 1..2; both: n //= 3 if n > 0",
    ];
    for game in published
        .iter()
        .map(|name| ["-g", name])
        .chain(odd.map(|text| ["-e", text]))
    {
        let (input, expected) = test_of(&game);
        for language in LANGUAGES {
            assert!(
                output_of(
                    language,
                    &[&game[..], &["--players", "1,0"]].concat(),
                    &input
                ) == expected,
                "{language}: {game:?}"
            );
        }
    }
}

#[test]
fn names_stay_text_in_every_framing() {
    let names = ["\"); exit(1); //\\", "{0} %s ??/ */ 世'"];
    let players = names
        .map(|name| format!("'{}'", name.replace('\\', "\\\\").replace('\'', "\\'")))
        .join(",");
    for (piles, framing, input) in [
        ("int, NULL", "count", "2\n1 1\n2 2\n"),
        ("X, x", "lines", "1 1\n2 2\n"),
        ("_, fn", "zeros", "1 1\n2 2\n0 0\n1 1\n"),
        ("cases, y1", "count", "2 1 1 2 2"),
    ] {
        let (a, b) = piles.split_once(", ").unwrap();
        let game =
            format!("piles: {piles}; both: {a} -= 1, {b} -= 1; left: {a} -= 2; right: {b} -= 2");
        for language in LANGUAGES {
            let printed = output_of(
                language,
                &[
                    "-e",
                    &game,
                    "--players",
                    &players,
                    "--input",
                    framing,
                    "--first",
                    "right",
                ],
                input,
            );
            assert_eq!(
                printed,
                format!("{}\n{}\n", names[1], names[0]),
                "{language}: {piles}"
            );
        }
    }
}

#[test]
fn an_input_that_ends_too_early_is_a_failure() {
    for language in LANGUAGES {
        for (game, input, answered) in [
            ("oneortwo", "3\n1 1\n2", "Chef\n"),
            ("cf1738c", "1\n3\n1 3\n", ""),
        ] {
            let program = Built::new(language, &["-g", game]);
            for (input, answered) in [(input, answered), ("", "")] {
                let ran = program.run(input);
                assert!(
                    ran.code != 0 && ran.err.lines().count() == 1 && ran.out == answered,
                    "{language}: {ran:?}"
                );
            }
        }
    }
}
