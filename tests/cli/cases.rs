use crate::support::*;

const PATIENT: [&str; 2] = ["--time-limit", "200"];

fn pairs(text: &str) -> Vec<(i64, i64)> {
    text.lines()
        .skip(1)
        .map(|line| {
            line.split_once(' ')
                .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
                .unwrap()
        })
        .collect()
}

#[test]
fn a_hundred_cases_fail_the_usual_wrong_solutions() {
    let wrong: [fn(i64, i64) -> bool; 7] = [
        |x, y| x > y,
        |x, y| x >= y,
        |x, y| {
            if (x - y).abs() <= 2 {
                x.min(y) % 2 == 1
            } else {
                x > y
            }
        },
        |x, y| x >= y + 3 || (x >= y - 1 && x.min(y) % 2 == 1),
        |x, y| x >= y + 2 || (x >= y - 2 && x.min(y) % 2 == 1),
        |x, y| x >= y + 2 || (x >= y - 1 && x % 2 == 1),
        |x, y| x >= y + 2 || (x >= y - 1 && y % 2 == 1),
    ];
    for seed in 0..5 {
        let text = run(&[&["cases", "--seed", &seed.to_string()][..], &PATIENT].concat()).ok();
        let (cases, wins) = (pairs(&text), verdicts(&[], &text));
        assert!(
            cases.len() == 100
                && cases.contains(&(0, 0))
                && cases.contains(&(1_000_000_000, 1_000_000_000))
        );
        assert!((30..70).contains(&wins.iter().filter(|&&wins| wins).count()));
        assert!(wrong.iter().all(|wrong| {
            cases
                .iter()
                .zip(&wins)
                .any(|(&(x, y), &wins)| wrong(x, y) != wins)
        }));
    }
}

#[test]
fn cases_keep_to_their_seed_bounds_and_framing() {
    let arguments = [
        "cases",
        "--count",
        "300",
        "--max",
        "10**3",
        "--given",
        "x >= 1 and y >= 1 and x*y <= 5000",
        "--time-limit",
        "200",
    ];
    let text = run(&arguments).ok();
    assert!(
        pairs(&text)
            .iter()
            .all(|&(x, y)| (1..=1000).contains(&x) && (1..=1000).contains(&y) && x * y <= 5000)
    );
    assert!(
        text == run(&arguments).ok()
            && text != run(&[&arguments[..], &["--seed", "1"]].concat()).ok()
    );
    assert_eq!(
        verdicts(
            &["--input", "zeros"],
            &run(&["cases", "--max", "1", "--count", "9", "--input", "zeros"]).ok()
        )
        .len(),
        9
    );
    run(&["cases", "--max", "3", "--given", "x > 3"]).fails(2, "no legal position");
    run(&[&["cases", "--given", "x*y == 1000001"][..], &PATIENT].concat()).fails(3, "at random");
    run(&["cases", "--max", "10 ^ 9"]).fails(2, "10**9");
}

#[test]
fn every_proved_game_gets_valid_cases_with_both_verdicts() {
    for game in published_at(&["formula", "proved"]) {
        let options = ["-g", &game, "--time-limit", "200"];
        let wins = verdicts(
            &options,
            &run(&[&["cases", "--max", "10**18"], &options[..]].concat()).ok(),
        );
        assert!(
            wins.len() == 100 && wins.contains(&true) && wins.contains(&false),
            "{game}"
        );
    }
}

#[test]
fn large_lower_limits_get_valid_cases() {
    let own = "t, t times (n, a[n])";
    for (input, limits, count) in [
        (
            "t, t times (n k, a[n])",
            "t <= 5, n <= 2e5, k <= 2, n*k >= 3e5, a <= 9",
            5,
        ),
        (own, "t <= 100, 1e5 <= n <= 2e5, 1 <= a <= 1e9", 10),
        (
            "t n, t times (a[n])",
            "t == 9, 1000 <= n <= 1e6, a <= 9, total(n) <= 9000",
            9,
        ),
        (
            own,
            "1000 <= t <= 2000, 5 <= n <= 1000, 1 <= a <= 9, total(sum(a)) <= 6000",
            1000,
        ),
        (own, "t <= 9, 100 <= n <= 200, a <= 1e9, sum(a) == 1e11", 9),
    ] {
        let game = format!("piles: a[n]; input: {input}; limits: {limits}; both: any -= 1..");
        let options = ["-e", &game, "--time-limit", "600"];
        let text = run(&[&["cases"][..], &options].concat()).ok();
        assert_eq!(verdicts(&options, &text).len(), count, "{limits}");
    }
    let game =
        "piles: a[n]; input: t, t times (n, a[n]); limits: 1e5 <= n <= 2e5; both: any -= 1..";
    let given = ["cases", "-g", "cses1730", "--given", "n >= 9e4"];
    let text = run(&[&given[..], &PATIENT].concat()).ok();
    assert_eq!(verdicts(&["-g", "cses1730"], &text).len(), 2);
    run(&["cases", "-e", game, "--count", "1000"]).fails(2, "2^25 numbers");
}

#[test]
fn a_list_that_the_cases_share_counts_once() {
    let game = "piles: x; input: n, a[n], t, t times (x); limits: 3e4 <= n <= 4e4, a <= 9, t <= 100; both: x -= 1";
    let text = run(&[&["cases", "-e", game][..], &PATIENT].concat()).ok();
    assert_eq!(text.lines().count(), 103);
}

#[test]
fn a_run_that_the_time_limit_stops_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for command in [
        "cases -g cses1730 --dir new/tests",
        "cases -g cses1730 -o tests.in",
        "cases -g cses1730",
        "cases -g nim --rule x^y^z --dir tests",
        "export cpp -o a.cpp",
        "grundy -g nim --values-only -o a.csv",
        "map -o a.csv",
    ] {
        let mut program = std::process::Command::new(PROGRAM);
        program.args(command.split(' ')).args(["--time-limit", "0"]);
        let ran = run_command(program.current_dir(&folder), "").fails(3, "time limit");
        let left = std::fs::read_dir(&folder).unwrap().count();
        assert_eq!((ran.out.as_str(), left), ("", 0), "{command}");
    }
}
