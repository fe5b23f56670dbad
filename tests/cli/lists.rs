//! Games on a list that are no sums.

use serde_json::{Value, json};

use crate::support::*;

const PATIENT: [&str; 2] = ["--time-limit", "200"];
const SWAPS: &str = "piles: a[n]; input: n, a[n]; limits: 1 <= n <= 5, a <= 3; \
    both: a[i] = a[i + 1], a[i + 1] = a[i] for i in 0..n - 2 if a[i] > a[i + 1]";
const CIRCLE: &str = "piles: a[n], p; input: n, a[n]; limits: 1 <= n <= 4, 1 <= a <= 5; start: p = 0; \
    both: a[p] -= k, p = (p + 1) % n for k in 1..";
const IN_ORDER: &str =
    "piles: a[n]; where: all(a[i] <= a[i + 1] for i in range(n - 1)); both: any -= 1..";

fn result(command: &[&str]) -> Value {
    run(&[command, &["--json"], &PATIENT].concat()).json()
}

#[test]
fn the_commonest_shapes_get_proved_rules() {
    for (moves, rule) in [
        ("both: some -= 3", "any(x % 6 >= 3 for x in a)"),
        ("both: any -= 1; play: misere", "sum(a) % 2 == 0"),
        ("both: every -= 1", "len(a) > 0 and min(a) % 2 == 1"),
        (
            "both: a[i] -= k, a[i + 1] += k for i in 0..n - 2, k in 1..",
            "xor(a[i] for i in range(len(a)) if (len(a) - i) % 2 == 0) != 0",
        ),
    ] {
        let found = result(&["derive", "-e", &format!("piles: a[n]; {moves}")]);
        assert_eq!([&found["status"], &found["left"]], ["proved", rule]);
    }
}

#[test]
fn a_derived_rule_is_proved_again_as_it_is_shown() {
    for moves in [
        "both: some -= 5; play: misere",
        "both: any -= 1..; play: misere",
        "both: any -= 1..3; play: misere",
        "both: any -= 1; both: every -= 1",
        "both: a[i] -= k, a[i - 1] += k for i in 1..n - 1, k in 1..",
        "input: n x y, a[n]; limits: 1 <= x, 1 <= y; left: some -= x; right: some -= y",
    ] {
        let game = format!("piles: a[n]; {moves}");
        let found = result(&["derive", "-e", &game]);
        assert_eq!(found["status"], "proved", "{moves}");
        for side in ["left", "right"] {
            let rule = found[side].as_str().unwrap();
            let checked = result(&["check", "-e", &game, rule, "--first", side]);
            assert_eq!(checked["status"], "proved", "{moves}: {rule}");
        }
    }
}

#[test]
fn a_claim_that_is_wrong_only_far_out_is_refuted_there() {
    let refuted = |claim: &str| result(&["check", "-g", "cses2208", claim])["position"].clone();
    let long = refuted("any(x % 2 == 1 for x in a) != (n == 13)");
    assert_eq!(long.as_array().unwrap().len(), 13);
    let large = refuted("any(x % 2 == 1 or x == 10**8 for x in a)");
    assert_eq!(large, json!(["100000000"]));
}

#[test]
fn a_claim_beyond_the_prover_meets_exact_answers() {
    let inversions = "sum(sum(a[i] > a[j] for i in range(j)) for j in range(n)) % 2 == 1";
    assert_eq!(
        result(&["check", "-e", SWAPS, inversions])["status"],
        "verified"
    );
    let neighbours = "sum(a[i] > a[i + 1] for i in range(n - 1)) % 2 == 1";
    let refuted = result(&["check", "-e", SWAPS, neighbours]);
    assert_eq!(refuted["position"], json!(["1", "0", "0"]));

    let circle = "n % 2 == 1 or min(i for i in range(n) if a[i] == min(a)) % 2 == 1";
    assert_eq!(
        result(&["check", "-e", CIRCLE, circle])["status"],
        "verified"
    );
    let refuted = result(&["check", "-e", CIRCLE, "n % 2 == 1"]);
    assert_eq!(refuted["position"], json!(["2", "1", "0"]));
    let words = run(&["check", "-e", CIRCLE, "n % 2 == 1"]).out;
    assert!(
        words.contains("The winning move: take one from a[0]"),
        "{words}"
    );

    let gaps = "xor(a[i] - (a[i - 1] if i > 0 else 0) for i in range(n) if (n - i) % 2 == 1) != 0";
    let checked = result(&["check", "-e", IN_ORDER, gaps]);
    assert_eq!(checked["status"], "checked");
    assert!(checked["length"].as_u64() >= Some(4) && checked["below"].as_u64() >= Some(4));
    assert_eq!(
        result(&["check", "-e", IN_ORDER, "xor(a) != 0"])["position"],
        json!(["1", "1", "2"])
    );
}

#[test]
fn a_rule_without_a_proof_is_offered_as_checked_and_exported_only_on_request() {
    let game = ["-g", "cf1382b", "--time-limit", "20"];
    let found = run(&[&["derive", "--json"][..], &game].concat()).json();
    assert_eq!(found["status"], "checked");
    assert!(found["length"].as_u64() >= Some(3));
    run(&[&["export", "cpp"][..], &game].concat()).fails(3, "--unproved");
}

#[test]
fn a_long_list_is_solved_explained_and_played_by_its_rule() {
    let piles = "1000000000 ".repeat(199_999) + "999999999";
    let input = format!("1\n200000\n{piles}\n");
    assert_eq!(
        feed(&[&["-g", "cses2208"][..], &PATIENT].concat(), input).ok(),
        "first\n"
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, piles).unwrap();
    let options = [
        &["-g", "cses2208", "--piles", file.path().to_str().unwrap()][..],
        &PATIENT,
    ]
    .concat();
    let explained = run(&[&["explain"][..], &options].concat()).ok();
    assert!(
        explained.contains("Winning move:\n  take one from a[199999]\n"),
        "{explained}"
    );
    assert!(explained.contains("By the proved rule") && explained.len() < 5000);
    let played = feed(
        &[&["play"][..], &options].concat(),
        "a[7] -= 2\na[7] -= 1\nquit\n",
    )
    .ok();
    assert!(played.contains("may not take two from a[7]"), "{played}");
    assert!(
        played.contains("second: take one from a[7] and one from a[199999]"),
        "{played}"
    );
}

#[test]
fn a_file_of_piles_that_holds_something_else_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    std::fs::write(&file, "\u{feff}3 1e1\r\n4\r\n").unwrap();
    assert_eq!(
        result(&["explain", "-g", "hdu1907", "--piles", path]),
        result(&["explain", "-g", "hdu1907", "3", "10", "4"])
    );
    std::fs::write(&file, "3 x 4").unwrap();
    run(&["explain", "-g", "hdu1907", "--piles", path]).fails(2, path);
    for (command, empty) in [("explain", ""), ("play", "\u{feff} \r\n")] {
        std::fs::write(&file, empty).unwrap();
        run(&[command, "-g", "hdu1907", "--piles", path]).fails(2, "no numbers");
    }
}

#[test]
fn a_search_that_outgrows_its_limits_is_undecided() {
    let piles = ["100000"; 6];
    run(&[
        &["explain", "-e", IN_ORDER, "--time-limit", "1"][..],
        &piles,
    ]
    .concat())
    .fails(3, "out of reach");
}

#[test]
fn cases_have_the_edges_of_the_rule_at_full_size() {
    let input = run(&[&["cases", "-g", "hdu1907", "--count", "200"][..], &PATIENT].concat()).ok();
    let numbers = |line: &str| {
        line.split(' ')
            .map(|word| word.parse::<u64>().unwrap())
            .collect::<Vec<_>>()
    };
    let lists = input.lines().skip(2).step_by(2).map(numbers);
    let long: Vec<Vec<u64>> = lists.filter(|list| list.len() >= 10).collect();
    let large = |list: &[u64]| list.iter().filter(|&&pile| pile > 1).count();
    for parity in [0, 1] {
        assert!(
            long.iter()
                .any(|list| large(list) == 0 && list.len() % 2 == parity)
        );
    }
    assert!(long.iter().any(|list| large(list) == 1));
    assert!(
        long.iter()
            .any(|list| large(list) > 5 && list.iter().fold(0, |xor, pile| xor ^ pile) == 0)
    );
}

#[test]
fn the_editorial_gives_the_proof_for_every_length() {
    for (game, part) in [
        ("cses2208", "*kinds*"),
        ("cses1099", "the last pile that it changes"),
    ] {
        let text = run(&[&["export", "editorial", "-g", game][..], &PATIENT].concat()).ok();
        assert!(
            text.contains("proved for all lists of piles") && text.contains(part),
            "{text}"
        );
    }
}
