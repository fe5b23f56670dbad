use serde_json::json;

use crate::support::*;

#[test]
fn json_is_as_the_contract_says() {
    assert_eq!(
        run(&["explain", "5", "4", "--json"]).json(),
        json!({"position": ["5", "4"], "to_move": "Chef", "winner": "Chefina", "winning_moves": []})
    );
    let twice = run(&[
        "explain",
        "--json",
        "-e",
        "piles: n; both: n -= i + j for i in 0..2, j in 1..2",
        "3",
    ])
    .json();
    assert_eq!(twice["winning_moves"], json!([["0"]]));
    let many = run(&[
        "explain",
        "--json",
        "-e",
        "piles: n; left: n -= i for i in 1..",
        "1000000000000000000000",
    ])
    .json();
    assert!(many["winning_moves"].as_array().unwrap().len() == 20 && many["more"] == true);
}

#[test]
fn any_size_works_with_a_proved_rule() {
    let huge = format!("1{}", "0".repeat(5000));
    let text = run(&["explain", &huge, "7"]).ok();
    assert!(text.starts_with("Chef wins") && text.contains("in the case x >= y + 2, Chef wins"));
    assert_eq!(
        run(&["explain", "--json", "-g", "nim", "5", &huge, "6"]).json()["winning_moves"],
        json!([["5", "3", "6"]])
    );
    let grown = run(&[
        "explain",
        "--json",
        "-g",
        "alice-brown",
        "3000000000000000000",
        "0",
    ])
    .json();
    assert_eq!(
        grown["winning_moves"],
        json!([["1000000000000000000", "1000000000000000000"]])
    );
}

#[test]
fn bad_positions_are_refused() {
    run(&["explain", "-1", "2"]).fails(2, "negative");
    run(&["explain", "1"]).fails(2, "expected 2 piles (x, y), found 1");
    run(&["explain", "-g", "kiki", "0", "2"]).fails(2, "illegal position");
}

#[test]
fn the_last_case_is_named_without_needless_conditions() {
    let game = "piles: x, y; both: x -= 1, y -= 2; left: x -= i for i in {2, 3}; right: y -= 1; right: x -= 3, y += 1";
    let text = run(&["explain", "-e", game, "1000000000000", "300000000000"]).ok();
    assert!(text.contains("in the case y > 4, Left loses"), "{text}");
}

const PATIENT: [&str; 2] = ["--time-limit", "200"];
const TWO_LISTS: &str =
    "piles: x; input: n, a[n], m, b[m]; start: x = sum(a) + 2*sum(b); both: x -= 1..3";
const DOUBLED: &str = "piles: a[n]; input: k, n, p[n]; limits: 1 <= k <= 9; start: a = [2*x for x in p]; both: any -= 1..k";

fn game_flag(game: &str) -> [&str; 2] {
    [if game.contains(':') { "-e" } else { "-g" }, game]
}

fn explain(game: &str, words: &str) -> Ran {
    let words: Vec<&str> = words.split_whitespace().collect();
    run(&[
        &["explain", "--json"],
        &game_flag(game)[..],
        &PATIENT,
        &words,
    ]
    .concat())
}

#[test]
fn a_case_gets_the_verdict_of_solve() {
    for (game, words, input, position) in [
        ("cf1396b", "1 2 3", "1 3 1 2 3", "1 2 3 3"),
        ("cf1396b", "a=[1, 1, 3]", "1 3 1 1 3", "1 1 3 3"),
        ("hdu2516", "8", "8 0", "8 7"),
        ("hdu2516", "n = 9", "9 0", "9 8"),
        ("cf1738c", "-1 3 -4", "1 3 -1 3 -4", "2 1 0"),
        ("cf1899a", "6", "1 6", "6 10"),
        ("hr-tower", "2 6", "1 2 6", "6 6"),
        ("hr-zero-move", "1 2", "1 2 1 2", "3 5"),
        ("codechef-incgame", "4 4 1", "1 4 4 1", "4 4 0"),
        ("codechef-incgame", "4 4 4", "1 4 4 4", "4 4 0"),
        ("codechef-incgame", "4 4 --set k=4", "1 4 4 4", "4 4 0"),
        ("codechef-incgame", "4 4 1 --set k=1", "1 4 4 1", "4 4 0"),
        (TWO_LISTS, "b=[3] a=1,1 n=2", "2 1 1 1 3", "8"),
        (DOUBLED, "2 1 4", "2 2 1 4", "2 8"),
        (DOUBLED, "3 1 4", "3 2 1 4", "2 8"),
        (DOUBLED, "1 4 --set k=3", "3 2 1 4", "2 8"),
    ] {
        let solved = feed(&[&game_flag(game)[..], &PATIENT].concat(), input).ok();
        let explained = explain(game, words).json();
        assert_eq!(
            (&explained["winner"], &explained["position"]),
            (
                &json!(solved.trim()),
                &json!(position.split(' ').collect::<Vec<_>>())
            ),
            "{game}: {words}"
        );
    }
}

#[test]
fn a_position_is_given_by_name() {
    for (game, words, position, winner) in [
        ("hdu2516", "most=3 n=7", json!(["7", "3"]), "First win"),
        ("hdu2516", "n=7, most=1", json!(["7", "1"]), "Second win"),
        ("cf1396b", "a=[0, 3] last=1", json!(["0", "3", "1"]), "HL"),
        ("cses1730", "a=[]", json!([]), "second"),
        ("hdu1846", "n=1e1 m=4", json!(["10"]), "second"),
        (DOUBLED, "a=[1, 4] k=2", json!(["1", "4"]), "Right"),
    ] {
        let explained = explain(game, words).json();
        assert_eq!(
            (&explained["position"], &explained["winner"]),
            (&position, &json!(winner)),
            "{words}"
        );
    }
}

#[test]
fn what_is_neither_a_case_nor_a_position_is_refused() {
    for (game, words, cause) in [
        (
            "hdu2516",
            "7 3",
            "a case as `n`, or a position as `n=... most=...`",
        ),
        ("hdu2516", "0", "below zero"),
        ("hdu2516", "most=3", "no value was given for `n`"),
        ("hdu2516", "7 most=3", "`7` has no name"),
        ("hdu2516", "n=7 mots=3", "no `mots`"),
        ("hdu2516", "n=7 n=8", "twice"),
        ("hdu2516", "n=1,000", "is one number"),
        ("hdu2516", "=7", "a name before"),
        ("cf1396b", "1 -2", "negative"),
        ("cf1396b", "1,000", "grouped digits"),
        ("cf1396b", "a=[1, 2] 3", "`3` has no name"),
        ("cf1396b", "n=3 a=[1, 2]", "both 2 and 3"),
        ("cf1738c", "odd=1 even=1 parity=2", "illegal position"),
        ("cses1730", "", "no numbers"),
        ("codechef-incgame", "4 4 0", "`1 <= k <= 1e9` is broken"),
        ("codechef-incgame", "4 4 2 --set k=1", "both 1 and 2"),
        ("codechef-incgame", "x=4 y=4 last=0", "given for `k`"),
        (TWO_LISTS, "1 2 3", "`a=[...] b=[...]`"),
    ] {
        explain(game, words).fails(2, cause);
    }
}

#[test]
fn a_long_list_has_its_moves_in_words_and_in_full() {
    const LENGTH: usize = 12_000;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("piles");
    let explain = |game: &str, piles: &[u64], more: &[&str]| {
        let words: Vec<String> = piles.iter().map(u64::to_string).collect();
        std::fs::write(&file, words.join(" ")).unwrap();
        run(&[
            &["explain", "-g", game, "--piles", file.to_str().unwrap()],
            more,
        ]
        .concat())
    };
    let lost = vec![2; LENGTH];
    for (game, index, taken) in [
        ("cses1730", 0, "five"),
        ("cses1730", LENGTH - 1, "five"),
        ("hdu1907", 7000, "five"),
        ("cses2208", 7000, "one"),
    ] {
        let (mut won, mut left) = (lost.clone(), lost.clone());
        won[index] = 7;
        left[index] = if taken == "one" { 6 } else { 2 };
        let explained = explain(game, &won, &["--json"]).json();
        let words = |piles: &[u64]| Vec::from_iter(piles.iter().map(u64::to_string));
        assert!(explained["position"] == json!(words(&won)), "{game}");
        assert!(
            explained["winning_moves"] == json!([words(&left)]),
            "{game}"
        );
        let text = explain(game, &won, &[]).ok();
        let only = format!("Winning move:\n  take {taken} from a[{index}]\n");
        assert!(text.contains(&only), "{text}");
        let text = explain(game, &lost, &[]).ok();
        assert_eq!(text.matches(" replies: take ").count(), 2, "{text}");
        assert!(
            text.contains("Best play:") && text.ends_with("and so on\n"),
            "{text}"
        );
    }
    let adding = "piles: a[n]; where: all(p <= 3 for p in a); both: every += 1";
    std::fs::write(folder.path().join("adding.game"), adding).unwrap();
    let text = explain(
        folder.path().join("adding.game").to_str().unwrap(),
        &lost,
        &[],
    )
    .ok();
    assert!(
        text.contains("add one to a[39] and change 11960 more piles\n"),
        "{text}"
    );
}
