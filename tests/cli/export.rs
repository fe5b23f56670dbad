use crate::support::*;

#[test]
fn nothing_is_exported_without_a_proof() {
    for command in [
        &["export", "cpp"][..],
        &["export", "smt2"],
        &["export", "editorial"],
        &["cases"],
    ] {
        assert_eq!(
            run(&[command, &["-g", "deleting-divisors"]].concat())
                .fails(3, "needs a proved rule")
                .out,
            ""
        );
    }
    run(&["export", "smt2", "-g", "nim"]).fails(3, "`^`");
    run(&["export", "smt2", "-g", "at-most-half"]).fails(3, "automaton");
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
            "<i>*A*|,```",
            "--time-limit",
            "60",
        ])
        .ok();
        assert!(
            text.contains("&#60;i&#62;\\*A\\*\\| and \\`\\`\\` move in turn")
                && text.contains("\n````cpp\n"),
            "{text}"
        );
    }
}
