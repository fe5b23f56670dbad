use crate::support::*;

#[test]
fn files_follow_their_extension_and_keep_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, game: &str, size: &str| {
        let path = folder.path().join(name);
        run(&[
            "map",
            "-g",
            game,
            "--size",
            size,
            "--players",
            "<b>&amp;,=1+1 世",
            "-o",
            path.to_str().unwrap(),
        ])
        .ok();
        std::fs::read(path).unwrap()
    };
    assert_eq!(
        write("a.csv", "kiki", "3"),
        b"n,m,outcome\n1,1,P\n1,2,N\n2,1,N\n2,2,N\n"
    );
    let svg = String::from_utf8(write("a.svg", "oneortwo", "4")).unwrap();
    assert!(svg.contains("L: &lt;b&gt;&amp;amp; wins") && !svg.contains("<b>"));
    for (game, size) in [
        ("oneortwo", "1"),
        ("oneortwo", "1500"),
        ("multiples", "777"),
        ("buttons", "5"),
        ("moore-nim", "3"),
    ] {
        assert!(write("a.PNG", game, size).starts_with(b"\x89PNG"));
    }
    run(&["map", "-o", "map.jpg"]).fails(2, ".png, .svg or .csv");
    run(&["map", "--size", "100000"]).fails(2, "count with --json");
}

#[test]
fn three_piles_are_drawn_as_slices_without_colour() {
    let map = run(&["map", "-g", "nim", "--size", "2"]).ok();
    assert!(
        map.starts_with("y   z = 0    y   z = 1\n1 | . P      1 | P .\n0 | P .      0 | . P\n"),
        "{map}"
    );
}

const NIM: &str = "piles: a[n]; input: n, a[n]; limits: 1 <= n, 1 <= a; both: any -= 1..";

fn numbers(value: &serde_json::Value) -> Vec<i64> {
    let members = value.as_array().unwrap().iter();
    members
        .map(|own| own.as_str().unwrap().parse().unwrap())
        .collect()
}

#[test]
fn a_list_shows_its_losing_cases_by_length_and_a_sum_its_values() {
    let map = run(&["map", "-e", NIM]).ok();
    for part in [
        "The small cases that the starter loses. The order of `a` does not matter.\n",
        "n = 1, a in 1..100: none of 100 lost\n",
        "n = 2, a in 1..22: 22 of 253 lost\n  [1,1] [2,2] [3,3] ",
        "n = 3, a in 1..12: 17 of 364 lost\n  [1,2,3] [1,4,5] [2,4,6] ",
        "a =   0:   0  1  2  3 ",
    ] {
        assert!(map.contains(part), "{part} in {map}");
    }
    let data = run(&["map", "-e", NIM, "--json"]).json();
    assert_eq!(data["values"][7], 7);
    let cases = data["cases"].as_array().unwrap();
    assert!(cases.len() > 1000);
    for entry in cases {
        let xor = numbers(&entry["case"]["a"])
            .iter()
            .fold(0, |xor, pile| xor ^ pile);
        assert_eq!(entry["winner"], if xor == 0 { "Right" } else { "Left" });
    }
}

#[test]
fn a_size_gives_every_case_below_it_and_an_order_that_matters_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.csv");
    let game = "piles: a[n]; input: n k, a[n]; limits: n == 2, 1 <= k, a[0] != 1; both: any -= k";
    run(&[
        "map",
        "-e",
        game,
        "--size",
        "3",
        "-o",
        path.to_str().unwrap(),
    ])
    .ok();
    assert_eq!(
        std::fs::read_to_string(path).unwrap().replace('\n', "; "),
        "k,a,starter; 1,[0 0],lost; 1,[0 1],won; 2,[0 0],lost; 2,[0 1],lost; 1,[0 2],lost; 1,[2 0],lost; \
         1,[2 1],won; 1,[2 2],lost; 2,[0 2],won; 2,[2 0],won; 2,[2 1],won; 2,[2 2],lost; "
    );
    run(&["map", "-e", game, "--size", "1e9"]).fails(2, "lower --size");
    run(&["map", "-e", game, "--size", "1"]).fails(3, "no small case meets the limits");
    run(&["map", "-e", game, "-o", "map.png"]).fails(2, "a .csv file");
}

#[test]
fn every_kind_of_game_has_a_map() {
    for (game, part) in [
        // The fewer are listed.
        (
            "piles: n; input: k; limits: 1 <= k; start: n = 2*k + (k % 7 == 0); both: n -= 1",
            "starter wins.\n\nk in 1..100: 14 of 100 won\n  7 14 21 ",
        ),
        (
            "piles: n; input: n k; limits: 1 <= k; both: n -= 1..k",
            "  k =  2:  n = 0 3 6 9 ",
        ),
        (
            "piles: a, b, c, d, e; both: any -= 1..",
            "as (a, b, c, d, e).\n",
        ),
        (
            "piles: v; signed: v; both: v += 1 if v < 0; both: v -= 1..2 if v > 1",
            " lost\n  0 1 -2 -4 4 ",
        ),
        (
            "piles: a[n]; players: A, B, Tie; play: draw; end: last mover wins if sum(a) == 1; both: any -= 2",
            "that the starter loses or wins.",
        ),
        (
            "piles: a[n]; left: any -= 1; right: any -= 2",
            "that Left, moving first, loses",
        ),
        (
            "piles: y; input: y; limits: 1900 <= y <= 1905; where: y < 1910; both: y += 1..2",
            "2 of 6 lost\n  1900 1903\n",
        ),
        (
            "piles: n; input: k; limits: 1 <= k <= 3; both: n -= k; output: [wins(n=i) for i in 0..3]",
            "  2  0 0 1 1\n",
        ),
        (
            "piles: a[20]; input: a[20]; both: a[i] -= 1 for i in 0..19",
            "the least only",
        ),
    ] {
        let map = run(&["map", "-e", game]).ok();
        assert!(map.contains(part), "{game}: {map}");
    }
    run(&["map", "-e", "piles: a[n]; both: any = 1 - any"]).fails(3, "repeat");
}

#[test]
fn an_output_stays_text_in_a_csv_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.csv");
    let game = "piles: n; input: k; limits: k == 1; both: n -= k; output: winner(n=1)";
    run(&[
        "map",
        "-e",
        game,
        "--players",
        "=1+1,B",
        "-o",
        path.to_str().unwrap(),
    ])
    .ok();
    assert_eq!(
        std::fs::read_to_string(path).unwrap(),
        "k,output\n1,\"'=1+1\"\n"
    );
}

#[test]
fn derive_shows_the_smallest_losing_cases_where_it_finds_no_rule() {
    let game = "piles: a[n]; input: n, a[n]; limits: 1 <= n; end: last mover wins if sum(a) == 0; both: any -= i*i for i in 1..";
    let arguments = ["derive", "-e", game, "--time-limit", "0.1"];
    let words = run(&arguments).fails(3, "undecided: ").out;
    assert!(words.contains("lost\n  [0] [2] [5] [7] [10] "), "{words}");
    let ran = run(&[&arguments[..], &["--json"]].concat());
    assert_eq!((ran.code, &ran.json()["status"]), (3, &"unknown".into()));
    assert_eq!(numbers(&ran.json()["losing"][2]["a"]), [5]);
}
