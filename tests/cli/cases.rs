use crate::support::*;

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
        let text = run(&["cases", "--seed", &seed.to_string()]).ok();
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
    run(&["cases", "--given", "x*y == 1000001"]).fails(3, "at random");
    run(&["cases", "--max", "10 ^ 9"]).fails(2, "10**9");
}

#[test]
fn every_proved_game_gets_valid_cases_with_both_verdicts() {
    for game in published_at(&["formula", "proved"]) {
        let options = ["-g", &game, "--time-limit", "60"];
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
