use crate::support::*;

#[test]
fn every_published_game_reaches_its_level() {
    for (game, expected) in published() {
        let level = expected["level"].as_str().unwrap();
        let must_prove = ["formula", "proved"].contains(&level);
        let ran = run(&[
            "derive",
            "--json",
            "-g",
            &game,
            "--time-limit",
            if must_prove { "60" } else { "0.5" },
        ]);
        let found = ran.json();
        assert_eq!(
            ran.code,
            if found["status"] == "proved" { 0 } else { 3 },
            "{game}"
        );
        assert!(
            !must_prove || found["status"] == "proved",
            "{game}: {found}"
        );
        assert!(
            level != "formula" || found["form"] == "formula",
            "{game}: {found}"
        );
        assert!(
            level != "loops" || found["status"] == "unknown",
            "{game}: {found}"
        );
        if found["status"] == "proved" && found["form"] == "formula" {
            for side in ["left", "right"] {
                run(&[
                    "check",
                    found[side].as_str().unwrap(),
                    "-g",
                    &game,
                    "--first",
                    side,
                ])
                .ok();
            }
        }
    }
}

#[test]
fn rules_are_short_and_the_same_on_every_run() {
    let default = run(&["derive", "--json"]);
    assert!(
        default.json()["left"]
            .as_str()
            .unwrap()
            .replace(' ', "")
            .len()
            <= 50
    );
    assert_eq!(default.out, run(&["derive", "--json"]).out);
    let nim = run(&["derive", "-g", "nim"]).ok();
    assert_eq!(nim.matches("(x ^ y ^ z) != 0").count(), 1, "{nim}");
}

#[test]
fn what_is_not_proved_says_so() {
    let checked = run(&[
        "derive",
        "--json",
        "-e",
        "piles: n; both: n -= 3**i for i in 0..",
    ]);
    assert_eq!(
        (
            checked.code,
            &checked.json()["status"],
            &checked.json()["left"]
        ),
        (3, &"checked".into(), &"n % 2 == 1".into())
    );
    run(&["derive", "-g", "subtract-a-square", "--time-limit", "0.5"]).fails(3, "`oneortwo map`");
}
