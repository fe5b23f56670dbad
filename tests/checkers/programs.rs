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
    // The bundled games are much alike, so they take the languages in turn.
    let bundled = published
        .iter()
        .map(|name| ["-g", name])
        .zip(LANGUAGES.chunks(1).cycle());
    for (game, languages) in bundled.chain(odd.map(|text| (["-e", text], &LANGUAGES[..]))) {
        let (input, expected) = test_of(&game);
        for language in languages {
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

/// A program that refuses an input says why in one line, after the verdicts before it.
#[track_caller]
fn expect_refusal(program: &Built, input: &str, answered: &str, cause: &str) {
    let ran = program.run(input);
    assert!(
        ran.code == 1 && ran.err.lines().count() == 1 && ran.err.contains(cause),
        "{input}: {ran:?}"
    );
    assert_eq!(ran.out, answered, "{input}");
}

fn built(language: &str, game: &str) -> Built {
    Built::new(
        language,
        &["-e", game, "--players", "1,0", "--time-limit", "60"],
    )
}

#[test]
fn a_proved_rule_answers_past_the_limits_until_its_assumptions_or_its_arithmetic_fail() {
    let game = "piles: a[n]; input: t, t times (n l r, a[n]); \
        limits: t <= 1, 1 <= n <= 2, 1 <= l <= r <= 9, 1 <= a <= 1000; both: any -= l..r";
    for language in LANGUAGES.into_iter().chain(["java"]) {
        let program = built(language, game);
        let harmless = "3  1 1 6 1001  3 1 99 0 0 1000000000000001  0 1 1";
        assert_eq!(program.run(harmless).ok(), "0\n1\n0\n", "{language}");
        expect_refusal(&program, "2  1 1 1 1  1 3 2 5", "1\n", "needs l <= r");
        for input in [
            "",
            "1",
            "1 2 1 1 5",
            "1 1 0 1 5",
            "1 1 1 1 -1",
            "1 -1 1 1",
            "1 1 1 1 1e3",
        ] {
            expect_refusal(&program, input, "", "other than a number from");
        }
        for input in [
            format!("1 1 1 {} 5", i64::MAX),
            format!("1 1 1 1 {:9<50}", 9),
        ] {
            match language {
                "python" => assert_eq!(program.run(&input).ok(), "1\n"),
                _ => expect_refusal(&program, &input, "", "other than a number from"),
            }
        }
    }
}

#[test]
fn numbers_of_128_bits_are_read_without_overflow() {
    let game =
        "piles: n; input: (n) until 0; limits: 1 <= n <= 1e30; where: n >= 2; both: n -= 1..2";
    for language in ["cpp", "java", "rust"] {
        let program = built(language, game);
        assert_eq!(
            program.run(&format!("{:0<32} {0:0<33} 0", 2)).ok(),
            "0\n0\n"
        );
        expect_refusal(&program, "3 1 0", "1\n", "needs n >= 2");
        // The last is 2^128 + 5.
        for input in ["-", "-3", "3x", "340282366920938463463374607431768211461"] {
            expect_refusal(&program, input, "", "other than a number");
        }
    }
}

#[test]
fn an_automaton_is_never_run_past_its_arithmetic() {
    // A Fibonacci number, which is a loss.
    let large = "7540113804746346429";
    let game = "piles: n, most; input: n; start: most = n - 1; limits: n >= 2; \
        both: n -= i, most = 2*i for i in 1..most";
    expect_refusal(&built("cpp", game), large, "", "to 1000000000000000000");
    assert_eq!(built("python", game).run(large).ok(), "0\n");
    let limited = Built::new("python", &["-g", "hdu2516", "--time-limit", "60"]);
    assert_eq!(limited.run(&format!("{large} 0")).ok(), "Second win\n");
}

#[test]
fn tables_and_rules_for_starts_answer_only_what_they_cover() {
    let export = |options: &[&str]| {
        Built::new(
            "python",
            &[options, &["--players", "1,0", "--time-limit", "1"]].concat(),
        )
    };
    let verified = export(&["-g", "lc1025"]);
    assert_eq!(verified.run("1000").ok(), "1\n");
    expect_refusal(&verified, "1001", "", "from 1 to 1000");

    let claimed = export(&["-g", "cf1899a", "--rule", "n % 3 != 0"]);
    assert_eq!(
        claimed.run(&format!("101 {}", "3 ".repeat(101))).ok(),
        "0\n".repeat(101)
    );
    expect_refusal(&claimed, "2 1 1001", "1\n", "from 1 to 1000");

    let table = export(&["-g", "atcoder-dp-k"]);
    assert_eq!(
        table.run(&format!("101 3 {}", "1 ".repeat(101))).ok(),
        "1\n"
    );
    for input in ["1 100001 1", "1 5 0", "1 5 100001"] {
        expect_refusal(&table, input, "", "to 100000");
    }

    let values = export(&["-g", "hr-tower-again"]);
    expect_refusal(&values, "1 2 1 100001", "", "to 100000");
}

#[test]
fn a_start_that_fails_or_is_no_position_is_refused() {
    let game = "piles: p; input: n k, a[n]; start: p = min(a) // k - 1; both: p -= 1";
    let program = built("python", game);
    assert_eq!(program.run(&format!("2 1 {:0<30} {0:0<31}", 1)).ok(), "1\n");
    expect_refusal(&program, "0 1", "", "needs len(a) >= 1");
    expect_refusal(&program, "1 0 5", "", "needs k != 0");
    expect_refusal(&program, "1 9 5", "", "needs p >= 0");
}

#[test]
fn python_takes_numbers_of_any_length() {
    let power = format!("{:0<5001}", 1);
    let game = "piles: p; input: reversed; start: p = reversed % (10**4400 + 1); both: p -= 1";
    // The remainder is 10^4400 + 1 - 10^600.
    assert_eq!(built("python", game).run(&power).ok(), "1\n");
    let game =
        "piles: reversed; input: reversed; limits: reversed <= 10**5000; both: reversed -= 1..2";
    assert_eq!(built("python", game).run(&power).ok(), "1\n");
}

/// Each game's verdict is one bit of a sum of helpers' values, which `solve` works out without them.
#[test]
fn helpers_agree_with_the_notation_up_to_the_ends_of_their_numbers() {
    let factoring = "prime(x) + prime(x + y) + sum(d % 1009 * (d > y) for d in divisors(x))";
    let arithmetic = "isqrt(abs(x)) % 1009 + x // y % 1009 + x % y + y**(x % 20) % 1009";
    for (most, value) in [
        (10_i128.pow(4), factoring),
        (10_i128.pow(4), &format!("{factoring} + y * 10**30 % 1009")),
        (10_i128.pow(9), factoring),
        (i128::from(i64::MAX) - 1, arithmetic),
        (10_i128.pow(36), arithmetic),
    ] {
        let game = format!(
            "piles: p; input: t, t times (x y); limits: -{most} <= x <= {most}, -8 <= y <= 8, y != 0; \
             start: p = ({value}) % 7; both: p -= 1"
        );
        let square = most.isqrt().pow(2);
        let cases: Vec<String> = (-5..50)
            .chain([-most, most - 1, most, square - 1, square, 97 * 97])
            .flat_map(|x| [-8, -3, -1, 1, 2, 7].map(|y| format!("{x} {y}\n")))
            .collect();
        let input = format!("{}\n{}", cases.len(), cases.concat());
        let expected = feed(&["-e", &game, "--players", "1,0"], &input).ok();
        for language in LANGUAGES {
            let printed = built(language, &game).run(&input).ok();
            assert!(printed == expected, "{language}: {game}");
        }
    }
}
