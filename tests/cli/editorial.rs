use crate::support::*;

#[track_caller]
fn expect(options: &[&str], parts: &[&str]) -> String {
    let text = run(&[&["export", "editorial"], options].concat()).ok();
    for part in parts {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
    assert!(
        !text.contains("takes about") && !text.contains("steps in all"),
        "{text}"
    );
    text
}

#[test]
fn a_list_has_its_idea_and_its_small_cases() {
    expect(
        &[
            "-g",
            "hdu1907",
            "--rule",
            "(xor(a) == 0) != any(x > 1 for x in a)",
        ],
        &[
            "- whether `x > 1` for some pile `x`",
            "- the xor of their sizes (`xor(a)`)",
            "the smallest cases that John loses. The order of `a` does not matter.",
            "[1,1,1] [1,2,3] [1,4,5]",
            "one way to win from (1, 2, 4) is to move to (1, 2, 3).",
            "The time is linear in the length of the input.",
        ],
    );
    let stairs = expect(
        &["-g", "cses1099", "--rule", "xor(a[1::2]) != 0"],
        &[
            "for the piles with an odd index, the xor of their sizes",
            "indexed and sliced as in Python",
        ],
    );
    assert!(!stairs.contains("does not matter"), "{stairs}");
}

#[test]
fn a_rule_for_the_start_is_not_told_of_every_position() {
    expect(
        &[
            "-g",
            "cf1396b",
            "--unproved",
            "--rule",
            "sum(a) % 2 == 1 or 2*max(a) > sum(a)",
            "--time-limit",
            "1",
        ],
        &[
            "Play also keeps track of `last`.",
            "The first player wins exactly when",
            "It need not hold later in play.",
            "- the largest one (`max(a)`)",
        ],
    );
}

#[test]
fn a_length_that_the_input_does_not_hold_is_told_only_where_it_is_used() {
    let game = "piles: (r, c)[k]; input: n m; limits: 1 <= n <= 9, 1 <= m <= 9; start: r = [n], c = [m]; \
                both: any = [(i, any.c), (any.r - i, any.c)] for i in 1..any.r - 1; players: YES, NO";
    let parts = [
        "each has its own `r` and `c`. Two players move in turn.",
        "Play starts from `r = [n]` and `c = [m]`.",
        "`YES` if the first player wins",
    ];
    let text = expect(&["-e", game], &parts);
    assert!(!text.contains("len(") && !text.contains("`k`"), "{text}");
    expect(
        &["-e", &format!("{game}; output: k + wins")],
        &["`k` is the length of `r` at the start"],
    );
    // This one can be broken.
    let game = "piles: a[n]; input: n m, b[m]; limits: n <= 3, m <= 3, b <= 9; start: a = b + b; both: any -= 1..";
    expect(&["-e", game], &["`n == len(a)`"]);
}

#[test]
fn a_sum_gives_the_value_of_one_pile() {
    expect(
        &["-g", "kayles"],
        &[
            "| `pile == 28` | `5` |",
            "from a pile of 71 on, the values repeat with period 12",
        ],
    );
    expect(
        &["-g", "abc297g"],
        &[
            "of one pile is `pile % (l + r) // l`",
            "for l = 3 and r = 4:\n  pile =  0:  0 0 0 1 1 1 2 0",
        ],
    );
    expect(
        &["-g", "hr-tower"],
        &["the table holds about 1 million values"],
    );
}

#[test]
fn a_guess_says_how_far_it_was_checked() {
    let game = "piles: n; limits: n <= 1e18; both: n -= i for i in 1..n // 2; \
                def: low(x) = x if x % 2 == 0 else low(x // 2)";
    expect(
        &[
            "-e",
            game,
            "--rule",
            "low(n) != 0",
            "--unproved",
            "--time-limit",
            "1",
        ],
        &[
            "**UNPROVED.**",
            "## The idea",
            "`low(x) = x if x % 2 == 0 else low(x // 2)`",
            "the same answer as a brute force for all cases with numbers below ",
        ],
    );
}

#[test]
fn numbers_that_are_too_large_for_cpp_get_python() {
    expect(
        &[
            "-e",
            "piles: n; input: n; limits: n <= 1e100; both: n -= 1..2",
        ],
        &["so this is in Python", "```python\n# Written by oneortwo"],
    );
}

#[test]
fn a_name_is_text_in_prose_and_as_it_is_in_code() {
    expect(
        &[
            "-e",
            "piles: a[n]; limits: n <= 9; both: any -= 1..",
            "--players",
            "A|b,Cat",
        ],
        &[
            "The players A\\|b and Cat",
            "a line with `A|b` if A\\|b wins",
        ],
    );
}
