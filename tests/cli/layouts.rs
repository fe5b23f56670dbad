//! `solve` and `cases` in a judge's own layout.

use crate::support::*;

const LISTS: &str = "piles: s; input: t k, t times (n, a[n]); start: s = k + sum(a); players: 1st, 2nd; both: s -= 1
    limits: t <= 9, k <= 5, 1 <= n <= 4, -1 <= a <= 9, total(n) <= 6";

#[test]
fn line_breaks_do_not_matter_but_get_a_note() {
    let answer = |input: &str| feed(&["-e", LISTS], input);
    for clean in [
        "2 1\n2\n3 -1\n1\n1\n",
        "\u{feff}2 1\r\n\r\n2 # n\r\n+3\t-1\r\n1\r\n01\x1a",
        "2,1\n2,\n3,-1\n1,\n1,\n",
    ] {
        let ran = answer(clean);
        assert_eq!((ran.code, &*ran.out, &*ran.err), (0, "1st\n2nd\n", ""));
    }
    for (odd, note) in [
        ("2 1 2 3 -1 1 1", "line 1 holds more"),
        ("2 1\n2\n3\n-1\n1\n1\n", "line 3 holds fewer"),
    ] {
        let ran = answer(odd).fails(0, note);
        assert_eq!((&*ran.out, ran.err.lines().count()), ("1st\n2nd\n", 1));
    }
}

#[test]
fn a_fault_is_named_after_the_verdicts_before_it() {
    for (second, cause) in [
        ("", "line 3: the input ends before `n`"),
        ("3\n1 1", "line 5: the input ends after 2 numbers of the 3"),
        ("1\n1.5", "line 5: `1.5` is a fraction"),
        ("1\n#N/A", "line 5: `#N/A` is not a number"),
        (
            "5\n1 1 1 1 1",
            "line 4: the limit `1 <= n <= 4` is broken: n is 5",
        ),
        (
            "2\n1 10",
            "line 5: the limit `-1 <= a <= 9` is broken: a[1] is 10",
        ),
        ("4\n1 1 1 1", "line 4: the limit `total(n) <= 6` is broken"),
        ("2\n-1 -1", "line 4: the pile `s` would start at -1"),
        ("-1", "line 4: `-1` is negative"),
    ] {
        let ran = feed(&["-e", LISTS], format!("2 1\n3\n1 1 0\n{second}"));
        assert_eq!(ran.fails(2, cause).out, "1st\n");
    }
    let extra = feed(&["-e", LISTS], "1 1\n1\n2\n7\n").fails(2, "line 4: `7` is an extra number");
    assert_eq!(extra.out, "1st\n");
    let unlimited = [
        "-e",
        "piles: s; input: t, t times (n, a[n]); start: s = sum(a); both: s -= 1",
    ];
    feed(&unlimited, "1000000000000000000\n").fails(2, "line 1: the count");
    feed(&unlimited, "1\n1000000000000000000\n1").fails(2, "line 2: `a` cannot have");
    feed(&["-g", "hdu1846", "--input", "lines"], "").fails(2, "--input");
    feed(&["-g", "hdu1846", "--set", "m=2"], "").fails(2, "each case");
}

#[test]
fn cases_can_end_at_zeros_or_with_the_file() {
    assert_eq!(verdicts(&["-g", "hdu2516"], "2\n4\n0\nrest"), [false, true]);
    assert_eq!(
        verdicts(&["-g", "poj1067"], "2 1\n8 4\n4 7"),
        [false, true, false]
    );
    feed(&["-g", "poj1067"], "2 1\n8").fails(2, "line 2: the input ends before `y`");
}

#[test]
fn a_setters_files_differ_keep_the_limits_and_have_the_right_answers() {
    for game in [
        ["-e", LISTS],
        ["-g", "atcoder-dp-k"],
        ["-g", "lc1025"],
        ["-g", "cf1738c"],
        ["-g", "oneortwo"],
    ] {
        let folder = tempfile::tempdir().unwrap();
        let dir = folder.path().join("new/tests");
        let arguments = [
            &[
                "cases",
                "--dir",
                dir.to_str().unwrap(),
                "--files",
                "10",
                "--time-limit",
                "60",
            ],
            &game[..],
        ]
        .concat();
        run(&arguments).ok();
        let read = |kind| {
            (1..=10)
                .map(|number| {
                    std::fs::read_to_string(dir.join(format!("{number:02}.{kind}"))).unwrap()
                })
                .collect::<Vec<String>>()
        };
        let [inputs, answers] = ["in", "out"].map(read);
        for (index, input) in inputs.iter().enumerate() {
            let ran = feed(&game, input);
            assert_eq!(
                (ran.code, &ran.out, &*ran.err),
                (0, &answers[index], ""),
                "{game:?}"
            );
            assert!(!inputs[..index].contains(input), "{game:?}");
        }
        let verdicts: std::collections::BTreeSet<&str> =
            answers.iter().flat_map(|file| file.lines()).collect();
        assert_eq!(verdicts.len(), 2, "{game:?}");
        if game[1] == "lc1025" {
            assert_eq!([&inputs[0], &inputs[9]], ["1\n", "1000\n"]);
        }
        run(&[&arguments[..], &["--seed", "1"]].concat()).fails(2, "01.in exists already");
        assert_eq!(read("in"), inputs);
    }
}

#[test]
fn the_seed_matters_even_for_one_case() {
    for game in ["oneortwo", "boj9661", "lc1025"] {
        let file = |seed: u64| {
            run(&[
                "cases",
                "-g",
                game,
                "--count",
                "1",
                "--seed",
                &seed.to_string(),
            ])
            .ok()
        };
        let files: std::collections::BTreeSet<String> = (0..6).map(file).collect();
        assert!(files.len() >= 5, "{game}: {files:?}");
    }
}

#[test]
fn a_setter_hears_when_all_the_answers_are_the_same() {
    run(&[
        "cases",
        "-e",
        "piles: n; limits: 1 <= n <= 99; both: n -= 1..",
    ])
    .fails(0, "Left wins every case");
}
