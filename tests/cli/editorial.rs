use crate::support::*;

#[track_caller]
fn expect(options: &[&str], parts: &[&str]) -> String {
    let text = run(&[&["export", "editorial", "--time-limit", "60"], options].concat()).ok();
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
fn a_list_has_its_idea_and_its_small_positions() {
    expect(
        &["-g", "hdu1907"],
        &[
            "- whether `x > 1` for some pile `x`",
            "- the xor of their sizes (`xor(a)`)",
            "loses just these, in any order:\n\n```text\n(1), (2, 2), (3, 3), (4, 4), (1, 1, 1), (1, 2, 3)\n",
            "leaving (2, 3, 1).",
            "The time is linear in the length of the input.",
        ],
    );
    // Where order matters, each order is listed.
    let ordered = expect(
        &["-g", "cf1382b", "--unproved"],
        &["loses just these:", "(1, 2), (1, 3)"],
    );
    assert!(!ordered.contains("in any order"), "{ordered}");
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
fn a_guess_says_how_far_it_was_checked_as_check_does() {
    let game = "piles: n; limits: n <= 1e18; both: n -= i for i in 1..n // 2; \
                def: low(x) = x if x % 2 == 0 else low(x // 2)";
    let rule = "low(n) != 0";
    let checked = run(&["check", "-e", game, rule, "--time-limit", "1"]).out;
    assert!(checked.starts_with("Checked"), "{checked}");
    let options = [
        "-e",
        game,
        "--rule",
        rule,
        "--unproved",
        "--time-limit",
        "1",
    ];
    let text = run(&[&["export", "editorial"], &options[..]].concat()).ok();
    // The two runs share their steps out differently, so the numbers may differ.
    let words = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    for part in [
        "**UNPROVED.**",
        "## The idea",
        "`low(x) = x if x % 2 == 0 else low(x // 2)`",
        checked.lines().next().unwrap(),
    ] {
        assert!(
            words(&text).contains(&words(part)),
            "no {part:?} in\n{text}"
        );
    }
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
            "a|b,c",
        ],
        &["The players a\\|b and c", "a line with `a|b` if a\\|b wins"],
    );
}
