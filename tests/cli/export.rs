use crate::support::*;

#[test]
fn nothing_is_exported_without_a_proof() {
    for (command, reason) in [
        (&["export", "cpp"][..], "no proof was found"),
        (&["export", "smt2"], "no proof was found"),
        (&["export", "editorial"], "no proof was found"),
        (&["cases"], "the answers need a proved rule"),
    ] {
        let ran = run(&[command, &["-g", "deleting-divisors", "--time-limit", "1"]].concat());
        assert_eq!(ran.fails(3, reason).out, "");
    }
    run(&["export", "smt2", "-g", "nim"]).fails(3, "`^`");
    run(&["export", "smt2", "-g", "at-most-half"]).fails(3, "automaton");
    run(&["export", "smt2", "-g", "powers-of-two"]).fails(3, "a power");
}

#[test]
fn the_editorial_in_the_docs_is_current() {
    assert!(
        run(&["export", "editorial"]).ok() == include_str!("../../docs/editorial.md"),
        "run `oneortwo export editorial -o docs/editorial.md`"
    );
}

#[test]
fn every_proved_game_has_an_editorial_with_names_as_text() {
    for game in published_at(&["formula", "proved"]) {
        let text = run(&[
            "export",
            "editorial",
            "-g",
            &game,
            "--players",
            "A<i>*A*|,B```",
            "--time-limit",
            "60",
        ])
        .ok();
        assert!(
            text.contains("A&#60;i&#62;\\*A\\*\\| and B\\`\\`\\` move in turn")
                && text.contains("\n````cpp\n"),
            "{text}"
        );
    }
}

#[test]
fn a_users_rule_is_settled_before_it_is_exported() {
    let export =
        |rule: &str, more: &[&str]| run(&[&["export", "python", "--rule", rule], more].concat());
    let program = export("n % 3 != 0", &["-g", "cf1899a"]).ok();
    assert!(
        program.contains("proved for every position where a case can start"),
        "{program}"
    );
    assert_eq!(
        export("n % 3 == 1", &["-g", "cf1899a"])
            .fails(1, "Refuted at n = 2")
            .out,
        ""
    );

    let divisors = [
        "-e",
        "piles: n; both: n -= d for d in divisors(n) if d < n",
        "--time-limit",
        "1",
    ];
    let rule = "n > 0 and n % 2 == 0";
    assert_eq!(export(rule, &divisors).fails(3, "--unproved").out, "");
    let guess = export(rule, &[&divisors[..], &["--unproved"]].concat()).fails(0, "unproved");
    assert!(guess.out.starts_with("# UNPROVED"), "{guess:?}");
}

#[test]
fn a_program_states_its_means_or_what_is_too_large() {
    let header = |game| run(&["export", "cpp", "-g", game, "--time-limit", "2"]).ok();
    assert!(header("lc1025").contains("verified on every case"));
    let table = header("atcoder-dp-k");
    assert!(
        table.contains("It fills a table of up to 100001 positions") && !table.contains("__int128"),
        "{table}"
    );
    let large =
        "piles: n; input: m n, a[m]; limits: m <= 9, 1 <= a <= 1e9, n <= 1e12; both: n -= a";
    run(&["export", "cpp", "-e", large, "--time-limit", "1"]).fails(3, "`n` up to 1000000000000");
}

#[test]
fn steps_are_given_in_all_only_if_the_cases_are_limited() {
    let header = |count: &str| {
        let game = format!(
            "piles: n; input: t, t times (m n, a[m]); limits: {count} m <= 9, 1 <= a <= 99, n <= 999; both: n -= a"
        );
        run(&["export", "cpp", "-e", &game, "--time-limit", "1"]).ok()
    };
    assert!(header("").contains(" steps a case, and "));
    assert!(header("t <= 50,").contains(" steps in all, and "));
}

#[test]
fn a_problem_has_an_editorial_whatever_its_means() {
    for (game, grounds) in [
        ("boj9657", "nduction"),
        ("cf1738c", "nduction"),
        ("lc1025", "verified"),
        ("atcoder-dp-k", "table"),
    ] {
        let text = run(&["export", "editorial", "-g", game, "--time-limit", "2"]).ok();
        assert!(text.contains(grounds) && text.contains("```cpp"), "{text}");
    }
}
