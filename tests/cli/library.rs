//! The library gives what the commands do.

use std::time::Duration;

use oneortwo::{Export, Game, Obstacle, Player, Solver, Verdict};

use crate::support::*;

/// The work ends long before this does.
const PATIENCE: Duration = Duration::from_secs(3600);

#[test]
fn lists_are_derived_refuted_and_solved() {
    for name in ["cses1730", "cses2208"] {
        let game = Game::bundled(name).unwrap();
        let derived = oneortwo::derive(&game, PATIENCE).unwrap();
        let printed = run(&["derive", "--json", "-g", name]).json();
        assert!(derived.is_proved() && !derived.is_a_guess());
        assert_eq!(
            derived.formula(Player::Left).as_deref(),
            printed["left"].as_str()
        );
        assert_eq!(derived.assumes().as_deref(), printed["assumes"].as_str());
    }
    let game: Game = "piles: a[n]; both: any -= 1..".parse().unwrap();
    let verdict = oneortwo::check(&game, Player::Left, "sum(a) > 0", None, PATIENCE).unwrap();
    assert!(matches!(verdict, Verdict::Refuted { position, .. } if position.piles() == ["1", "1"]));
    let position = game.position([1, 2, 4, 8, 16, 32]).unwrap();
    let moves = Solver::new(game)
        .time_limit(PATIENCE)
        .winning_moves(&position, Player::Left, 9)
        .unwrap();
    assert_eq!(
        moves.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["(1, 2, 4, 8, 16, 31)"]
    );
}

#[test]
fn a_parameter_is_fixed_within_its_limits() {
    let text = Game::bundled_text("atcoder-dp-k").unwrap();
    assert!(text.parse::<Game>().unwrap().position([4]).is_err());
    let game = Game::with_values(text, [("a", "[2, 3]")]).unwrap();
    let position = game.position([5]).unwrap();
    assert_eq!(
        Solver::new(game)
            .time_limit(PATIENCE)
            .winner(&position, Player::Left)
            .unwrap(),
        Player::Right
    );
    assert!(Game::with_values(text, [("a", "[0]")]).is_err());
}

#[test]
fn exports_and_tests_are_those_of_the_commands() {
    let game = Game::bundled("cf1194d").unwrap();
    let export = Export::new(&game).time_limit(PATIENCE);
    assert_eq!(
        export.write("cpp").unwrap(),
        run(&["export", "cpp", "-g", "cf1194d"]).ok()
    );
    assert!(
        export
            .write("c++")
            .unwrap_err()
            .to_string()
            .contains("unknown format")
    );
    assert!(
        export
            .rule("n > 0")
            .write("cpp")
            .unwrap_err()
            .to_string()
            .contains("wrong at")
    );
    for test in export.tests(4, 7).unwrap() {
        assert_eq!(feed(&["-g", "cf1194d"], &test.input).ok(), test.answers);
    }
}

#[test]
fn an_undecided_result_names_its_obstacle() {
    let game: Game = "piles: x, y; both: x -= 1, y += 1; both: x += 1, y -= 1"
        .parse()
        .unwrap();
    let position = game.position([1, 1]).unwrap();
    let error = Solver::new(game)
        .time_limit(PATIENCE)
        .winner(&position, Player::Left)
        .unwrap_err();
    assert_eq!(error.obstacle(), Some(Obstacle::Cycle));
}
