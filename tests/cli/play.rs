use crate::support::*;

#[test]
fn hints_lead_to_a_win_and_mistakes_are_asked_again() {
    let text = feed(
        &["play", "5", "5"],
        "5 4\nx -= 9\nwhat\nundo\nhint\n3 5\nundo\n4 4\nx -= 1, y -= 1\na\n",
    )
    .ok();
    for expected in [
        "Chef may not take one from y here",
        "x holds only 5",
        "`what` is not a number",
        "no move of yours to undo",
        "Hint: take one from both piles",
    ] {
        assert!(text.contains(expected), "{expected}: {text}");
    }
    assert!(
        text.ends_with("Chefina cannot move, and loses. You win!\n"),
        "{text}"
    );
}

#[test]
fn the_program_plays_either_side_perfectly() {
    let text = feed(
        &["play", "-g", "nim", "--as", "right", "3", "4", "5"],
        "a\n".repeat(20),
    )
    .ok();
    assert!(
        text.contains("Left: take two from x, leaving (1, 4, 5)") && text.ends_with("You lose.\n"),
        "{text}"
    );
    let huge = feed(
        &["play", "-g", "nim", "1000000000000000000000", "4", "5"],
        "z = 9\n1 4 5\nquit\n",
    )
    .ok();
    assert!(
        huge.contains("may not add four to z")
            && huge.contains("leaving (1, 4, 5)")
            && huge.ends_with("Bye.\n"),
        "{huge}"
    );
}

#[test]
fn the_end_of_input_leaves_cleanly() {
    assert!(run(&["play", "-g", "kiki"]).ok().ends_with("Bye.\n"));
}

#[test]
fn a_game_with_a_start_is_played_from_a_case() {
    let play = |words: &[&str], lines: &str| {
        feed(&[&["play", "--time-limit", "200"], words].concat(), lines).ok()
    };
    let text = play(&["-g", "hdu2516", "4"], "0 8\n");
    assert!(
        text.contains("most = 3") && text.contains("Not a move"),
        "{text}"
    );
    let text = play(&["-g", "hdu2516", "n=4", "most=4"], "0 8\n");
    assert!(text.ends_with("You win!\n"), "{text}");

    let far = "piles: n, most; input: n k; limits: 50 <= n <= 99, 7 <= k <= n; start: most = k; both: n -= 1..most";
    for game in [
        ["-g", "hdu2516"],
        ["-g", "cf1396b"],
        ["-g", "cf1738c"],
        ["-g", "codechef-incgame"],
        ["-e", far],
    ] {
        let text = play(&game, "hint\n");
        let case = text
            .lines()
            .find_map(|line| line.strip_prefix("The case is "));
        let case = case.unwrap().trim_end_matches('.');
        assert_eq!(text, play(&[&game[..], &[case]].concat(), "hint\n"));
        assert!(!text.contains("every move from here loses"), "{text}");
        if game[1] == far {
            let numbers = case.replace("n = ", "").replace(", k =", "");
            assert_eq!(feed(&game, numbers).ok(), "Left\n");
        }
    }
}
