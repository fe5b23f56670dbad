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

const NIM_WITH_SETS: &str =
    "piles: h[l]; input: (k s[k], m, m times (l h[l])) until 0; players: W, L; both: any -= s
    limits: 1 <= k <= 5, 1 <= s <= 20, 1 <= m <= 7, 1 <= l <= 4, h <= 60, len(set(s)) == k";
const RECORDS: &str =
    "piles: p; input: t, t times (n, (l r)[n]); start: p = sum(r) - sum(l); both: p -= {1, 2}
    limits: t <= 9, 1 <= n <= 99, -9 <= l < r <= n, total(n) <= 200";
const ODD_LENGTH: &str = "piles: a[m]; input: (n k a[2*n - 1]) until 0; both: any -= 1..k
    limits: 1 <= n <= 9, 1 <= k <= 3, 1 <= a <= 40, all(a[i] < a[i + 1] for i in range(2*n - 2))";
const DEEP: &str = "piles: x; input: t, t times (n, (s)[n], q, q times (k, (x) until 0)); both: x -= s; both: x -= 2*k
    limits: t <= 5, 1 <= n <= 3, 1 <= s <= 9, 1 <= q <= 4, 1 <= k <= 4, 1 <= x <= 99, total(q) <= 6, 1 in s";

#[test]
fn inner_cases_share_what_came_before_them() {
    let group = "3\n2 5 12\n3 2 4 7\n4 2 3 7 12\n";
    let ran = feed(
        &["-e", NIM_WITH_SETS],
        format!("2 2 5\n{group}5 1 2 3 4 5\n{group}0\n"),
    );
    assert_eq!(
        (ran.code, &*ran.out, &*ran.err),
        (0, "L\nW\nW\nW\nW\nL\n", "")
    );
    let cut = feed(&["-e", NIM_WITH_SETS], "1 2\n3\n1 2\n");
    cut.fails(
        2,
        "line 3: the input ends before `l`, after 1 case, but the count on line 2 is 3",
    );

    let shifted = "piles: p, r; input: t k, t times (n, q, q times (x)); start: p = n + k, r = p + x; both: r -= 1";
    let input = "3 1\n0\n2\n0\n1\n5\n0\n1\n2\n0\n1\n";
    assert_eq!(
        verdicts(&["-e", shifted], input),
        [true, false, false, true]
    );
    let idle = "piles: x; input: t q, t times (q times (x)); both: x -= 1";
    assert_eq!(feed(&["-e", idle], "1000000000000 0\n").ok(), "");
}

#[test]
fn a_total_adds_a_number_each_time_that_it_is_read() {
    let game = "piles: x; input: t, t times (q, q times (x)); limits: total(q) <= 4; both: x -= 1";
    assert_eq!(verdicts(&["-e", game], "2\n3\n1\n2\n3\n1\n4\n").len(), 4);
    feed(&["-e", game], "2\n3\n1\n2\n3\n2\n4\n5\n")
        .fails(2, "line 6: the limit `total(q) <= 4` is broken");
}

#[test]
fn a_fault_in_a_record_is_named_with_its_line() {
    let input = |ending: &str, fault: &str| {
        let records = (0..99).map(|index| if index == 70 { fault } else { "1 3" });
        Vec::from_iter(["1", "99"].into_iter().chain(records)).join(ending)
    };
    for ending in ["\n", "\r\n", " \n"] {
        assert_eq!(verdicts(&["-e", RECORDS], &input(ending, "-9 -7")), [false]);
        assert_eq!(verdicts(&["-e", RECORDS], &input(ending, "1 4")), [true]);
        for (fault, cause) in [
            (
                "5 5",
                "line 73: the limit `-9 <= l < r <= n` is broken: l[70] is 5 and r[70] is 5",
            ),
            (
                "-10 5",
                "line 73: the limit `-9 <= l < r <= n` is broken: l[70] is -10",
            ),
            ("1,2,3", "line 73: too many numbers"),
            (
                "1",
                "line 101: the input ends before `r`, after 98 records of the 99",
            ),
        ] {
            feed(&["-e", RECORDS], input(ending, fault)).fails(2, cause);
        }
    }
}

#[test]
fn a_length_may_be_a_formula_and_a_lone_zero_ends_lists() {
    for ending in ["0", "0 # end\n"] {
        let input = format!("2 3 1 2 3\n1 2 4\n{ending}");
        assert_eq!(verdicts(&["-e", ODD_LENGTH], &input), [false, true]);
    }
    let three = "piles: a[m]; const: N = 3; input: (a[N]) until 0; both: any -= 1..";
    for ending in ["0\n", "0 0 0\n"] {
        assert_eq!(
            verdicts(&["-e", three], &format!("0 1 1\n0 0 2\n{ending}")),
            [false, true]
        );
    }
    let summed =
        "piles: b[m]; def: half(x) = x // 2; input: n, a[n], b[half(sum(a)) - 1]; both: any -= 1..";
    assert_eq!(verdicts(&["-e", summed], "2\n3 3\n5 5\n"), [false]);
    feed(&["-e", summed], "1\n1\n").fails(2, "line 2: `b` cannot have `-1` numbers");
}

#[test]
fn a_typed_case_leaves_out_counts_and_lengths() {
    let game = "piles: p; input: t, t times (n, a[2*n], q, q times (x)); start: p = sum(a) + n + x; both: p -= 1";
    let explained = run(&["explain", "-e", game, "1", "2", "3", "4", "100"]).ok();
    assert!(explained.contains("112"), "{explained}");
    run(&["explain", "-e", game, "1", "2", "3", "100"])
        .fails(2, "`a` has `2*n` numbers, which is not 3");
}

#[test]
fn a_mistake_in_a_layout_is_shown_with_its_fix() {
    for (layout, cause, fix) in [
        ("x n, (a, b)[n]", "a record is one line", "(x k)[n]"),
        (
            "x n, (k a[k])[n]",
            "a record holds only numbers",
            "(x y z)[n]",
        ),
        ("x n, (a a)[n]", "already in use", "another name"),
        ("x n, (a b)", "expected `until end`", "(x y)[n]"),
        (
            "x, a[2*n], n",
            "`n` is not an earlier number",
            "read it first",
        ),
        ("x, a[x][x]", "a list has one length", "a[n*m]"),
        ("x, a[x, x]", "expected the end", "a[n*m]"),
        ("x, a[]", "expected the length", "a[2*n]"),
        ("x, a[-1]", "below zero", "a[n]"),
        (
            "n, n - 1 times (x)",
            "one name or one number",
            "(u v)[n - 1]",
        ),
        (
            "t, t times (q, q times (x), k)",
            "nothing can follow",
            "(x y)[n]",
        ),
        (
            "t, t times ((x) until end)",
            "only the outermost",
            "until 0",
        ),
        (
            "t, t times (x) until 0",
            "have an end already",
            "keep the count",
        ),
        (
            "t, t times ((n x a[n]) until 0)",
            "a lone 0",
            "a line of its own",
        ),
        (
            "x, ((a b)[x]) until 0",
            "told from a record",
            "start with a line",
        ),
    ] {
        let game = format!("piles: x; input: {layout}; both: x -= 1");
        let ran = run(&["-e", &game]).fails(2, cause).fails(2, fix);
        assert!(ran.err.contains('^'), "{ran:?}");
    }
}

#[test]
fn a_setters_files_nest_and_keep_the_limits() {
    for game in [NIM_WITH_SETS, RECORDS, ODD_LENGTH, DEEP] {
        let folder = tempfile::tempdir().unwrap();
        let dir = folder.path().to_str().unwrap();
        run(&["cases", "-e", game, "--dir", dir, "--files", "6"]).ok();
        for number in 1..=6 {
            let read = |kind| std::fs::read_to_string(format!("{dir}/{number:02}.{kind}")).unwrap();
            let ran = feed(&["-e", game], read("in"));
            assert_eq!(
                (ran.code, ran.out, &*ran.err),
                (0, read("out"), ""),
                "{game}"
            );
        }
    }
    let file = run(&["cases", "-e", DEEP, "--count", "30"]).ok();
    assert_eq!(verdicts(&["-e", DEEP], &file).len(), 30);
    assert_ne!(file.lines().next(), Some("1"));
}
