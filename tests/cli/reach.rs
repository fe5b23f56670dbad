//! Proofs that keep to what play reaches, and lists with an `end` or with tokens.

use crate::support::{feed, run, verdicts};

/// CodeChef PUPPYGM, IGAME, CCGAME and GAMEOFPILES1.
const STACKS: &str = "piles: a, b; limits: 1 <= a <= 1e4, 1 <= b <= 1e4; both: a = i, b = any - i for i in 1..any - 1";
const QUEEN: &str = "piles: m, n; input: m n p q; limits: 0 <= p < m <= 1000, 0 <= q < n <= 1000; \
    both: m = x for x in p..m - 1; both: n = y for y in q..n - 1; both: m -= a, n -= a for a in 1..min(m - p, n - q)";
const TOKENS: &str =
    "piles: a[n]; input: n, a[n]; both: a[i] -= 1, a[j] += 1 for i in 0..n - 1, j in i + 1..n - 1";
const FIRST_EMPTY: &str = "piles: a[n]; input: n, a[n]; limits: n >= 1, a >= 1; end: last mover wins if 0 in a; both: any -= 1";
const TRACK: &str = "piles: x; input: n k; start: x = 0; limits: n >= 1, k >= 1; both: x += i for i in 1..min(k, n - x)";

#[test]
fn a_theorem_says_what_it_assumes_of_the_piles() {
    for (game, rule, scope) in [
        (STACKS, "a is even or b is even", "a >= 1 and b >= 1"),
        (
            QUEEN,
            "min(m - p, n - q) != ",
            "0 <= p and 0 <= q and m >= p and n >= q",
        ),
        (
            TRACK,
            "(n - x) % (k + 1) != 0",
            "n >= 1 and k >= 1 and x <= n",
        ),
    ] {
        let words = run(&["derive", "-e", game]).ok();
        assert!(
            words.contains(rule) && words.contains(&format!("as long as {scope}.")),
            "{words}"
        );
    }
    let json = run(&["derive", "-e", STACKS, "--json"]).json();
    assert_eq!(
        [&json["status"], &json["assumes"]],
        ["proved", "a >= 1 and b >= 1"]
    );
}

#[test]
fn claims_are_proved_or_refuted() {
    for (game, right, wrong) in [
        (
            STACKS,
            "a % 2 == 0 or b % 2 == 0",
            "a % 2 == 0 or b % 2 == 0 or a == 9999",
        ),
        (TRACK, "n % (k + 1) != 0", "n % (k + 1) != 0 or n == 10**9"),
        (
            TOKENS,
            "xor(n - 1 - i for i in range(n) if a[i] % 2 == 1) != 0",
            "xor(n - 1 - i for i in range(n) if a[i] > 0) != 0",
        ),
        (
            FIRST_EMPTY,
            "min(a) == 1 or sum(a) % 2 == 1",
            "min(a) <= 2 or sum(a) % 2 == 1",
        ),
    ] {
        assert!(
            run(&["check", "-e", game, right])
                .ok()
                .starts_with("Proved"),
            "{right}"
        );
        assert_eq!(run(&["check", "-e", game, wrong]).code, 1, "{wrong}");
    }
}

#[test]
fn large_cases_are_answered() {
    assert_eq!(
        verdicts(&["solve", "-e", TOKENS], "4\n1000000001 1 999 7\n"),
        [false]
    );
    assert_eq!(
        verdicts(&["solve", "-e", FIRST_EMPTY], "3\n1000000000 5000 999\n"),
        [true]
    );
    assert_eq!(
        verdicts(&["solve", "-e", TRACK], "1000000000000000 9\n"),
        [false]
    );
}

#[test]
fn a_rule_answers_nothing_outside_its_invariant() {
    // The rule for positive stacks would call (0, 1) a win.
    let game =
        format!("{STACKS}; input: a b; output: 1 if wins else 0, 1 if wins(a = 0, b = 1) else 0");
    assert_eq!(feed(&["solve", "-e", &game], "10000 9999\n").ok(), "1 0\n");
    assert!(
        !run(&["export", "cpp", "-e", &game, "--time-limit", "0.2"])
            .out
            .contains("from a rule")
    );
}

#[test]
fn a_cycle_that_no_case_reaches_is_not_reported() {
    for most in ["3", "m"] {
        let game = format!(
            "piles: p; input: n m; limits: n >= 2, m >= 2; start: p = 1; end: last mover wins if p >= n; both: p *= 2..{most}"
        );
        let ran = run(&["derive", "-e", &game, "--time-limit", "0.1"]);
        assert!(
            !ran.err.contains("repeat") && !ran.err.contains("never end"),
            "{ran:?}"
        );
    }
    run(&[
        "derive",
        "-e",
        "piles: p; limits: p <= 9; both: p *= 2 if p < 20",
    ])
    .fails(3, "play can repeat");
}

#[test]
fn the_max_of_no_piles_is_an_error_in_an_end_too() {
    let game = "piles: a[n]; input: n, a[n]; both: any -= 1..; end: last mover wins if max(a) == 0";
    feed(&["solve", "-e", game], "0\n").fails(2, "an empty list has no `min` or `max`");
    assert!(
        run(&["derive", "-e", &format!("{game}; limits: n >= 1")])
            .ok()
            .contains("xor(a) != 0")
    );
}

#[test]
fn whatever_shows_a_rule_shows_its_invariant() {
    let halving = "piles: x; limits: x >= 1; both: x //= 2 if x != 1; both: x -= 1 if x > 1";
    for (arguments, words) in [
        (&["export", "dot"][..], "This holds as long as x >= 1."),
        (&["export", "editorial"], "Every case starts with `x >= 1`"),
        (
            &["explain", "1000000000000"],
            "rule, as long as x >= 1, Left",
        ),
    ] {
        let shown = run(&[arguments, &["-e", halving]].concat()).ok();
        assert!(shown.contains(words), "{shown}");
    }
}

#[test]
fn a_written_proof_allows_for_an_end() {
    let game = FIRST_EMPTY.replace("mover wins", "mover loses");
    let editorial = run(&["export", "editorial", "-e", &game]).ok();
    assert!(
        editorial.contains("calls lost, or the game is over in the mover's favour.")
            && !editorial.contains("_member"),
        "{editorial}"
    );
}

#[test]
fn a_proof_leaves_out_the_empty_list_only_if_no_question_is_about_it() {
    // The rule is wrong for the empty list alone.
    let rule = "any(x % 2 == 1 for x in a) or len(a) == 0";
    for (question, is_left_out) in [
        ("wins", true),
        ("[wins(a=a[:i]) for i in 1..n]", true),
        ("[wins(a=a[:i]) for i in 0..n]", false),
        ("wins(a=a[1:])", false),
        ("wins(a=[x for x in a if x > 1])", false),
    ] {
        let game = format!(
            "piles: a[n]; input: n, a[n]; limits: 1 <= n <= 100, a <= 1e9; both: some -= 1; output: {question}"
        );
        let ran = run(&["export", "python", "-e", &game, "--rule", rule]);
        if is_left_out {
            assert!(ran.ok().contains("where len(a) >= 1"), "{question}");
        } else {
            ran.fails(3, "known only where a case starts");
            let program = run(&["export", "python", "-e", &game]).ok();
            assert!(
                program.contains("proved for all lists of piles.\n"),
                "{program}"
            );
        }
    }
}

#[test]
fn a_limit_on_a_pile_that_only_questions_give_does_not_bind_them() {
    let game = "piles: x; input: n; limits: n <= 20, x <= 5; both: x -= 1..3 if x <= 5; both: x -= 1; output: wins(x=n)";
    // This is right up to 5, and wrong at 6.
    run(&["export", "python", "-e", game, "--rule", "x % 4 != 0"]).fails(1, "Refuted at x = 6");
    assert_eq!(feed(&["solve", "-e", game], "6\n").ok(), "0\n");
    let from_below = game.replacen("x <= 5;", "3 <= x <= n;", 1);
    assert_eq!(feed(&["solve", "-e", &from_below], "4\n").ok(), "0\n");
    let program = run(&["export", "python", "-e", game]).ok();
    assert!(!program.contains("needs x"), "{program}");
}

#[test]
fn a_search_is_not_costed_by_a_small_last_draw() {
    // Each large case has positions of its own, and a thousand of them take seconds.
    let game = "piles: a[n]; input: t, t times (n, a[n]); limits: 1 <= t <= 1000, 1 <= n <= 50, 1 <= a <= 50
        both: a[i] -= k for i in 0..n - 1, k in 1..a[i] if all(a[j] == 0 for j in range(i))";
    run(&["export", "cpp", "-e", game]).fails(3, "no search will do");
}

#[test]
fn piles_that_move_apart_are_answered_beyond_any_table() {
    let game = "piles: x, y, z; both: any -= i*i for i in 1..";
    // Equal piles cancel, and a pile of 2 is lost.
    let answers = feed(&["solve", "-e", game], "90000 90000 2\n70001 1 70001\n").ok();
    assert_eq!(answers, "Right\nLeft\n");
}
