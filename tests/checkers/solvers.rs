//! Exported proofs, redone by z3 and cvc5.

use std::process::Command;

use crate::support::*;

/// z3 exits with 0 whatever it answers, so only the text counts.
fn z3(script: &str) -> Vec<String> {
    let ran = run_command(Command::new("z3").args(["-in", "-t:60000"]), script);
    ran.ok().lines().map(String::from).collect()
}

fn cvc5(script: &str) -> Vec<String> {
    let ran = run_command(
        Command::new("python3").args(["-c", include_str!("run_cvc5.py")]),
        script,
    );
    ran.ok().lines().map(String::from).collect()
}

fn answers(script: &str) -> [Vec<String>; 2] {
    [z3(script), cvc5(script)]
}

fn proofs() -> Vec<String> {
    let mut published = published_at(&["formula"]);
    published.retain(|name| !["nim", "powers-of-two"].contains(&name.as_str()));
    let odd = [
        "piles: n; both: n -= i for i in 1..100",
        "piles: x, y; play: misere; both: any -= i for i in 1..",
        "piles: div, _; where: _ <= 3; both: any -= i for i in 1..; both: div -= i, _ -= ite for i in 1.., ite in 1.. if abs(i - ite) <= 1",
        "piles: n; where: n <= 100; both: n += i for i in 1..10",
        "piles: n; both: n -= 1 - n % -2 + (n & 1); both: n = n >> 1 if (n > 0 and n < 9 or False)",
        "piles: n; left: n -= 1; play: misere",
    ];
    let games = published
        .iter()
        .map(|name| ["-g", name])
        .chain(odd.map(|text| ["-e", text]));
    games
        .map(|game| run(&[&["export", "smt2", "--time-limit", "60"], &game[..]].concat()).ok())
        .collect()
}

#[test]
fn every_check_of_a_proof_is_unsat() {
    for script in proofs() {
        let unsat = vec!["unsat"; script.matches("(check-sat)").count()];
        assert!(unsat.len() >= 3);
        assert_eq!(answers(&script), [unsat.clone(), unsat], "{script}");
    }
}

#[test]
fn a_rule_damaged_at_one_weight_is_sat() {
    for (script, side) in proofs().iter().zip(["left", "right"].into_iter().cycle()) {
        let here = script
            .split("(assert (legal ")
            .nth(1)
            .unwrap()
            .split(')')
            .next()
            .unwrap();
        let (head, rest) =
            script.split_at(script.find(&format!("(define-fun {side}-wins")).unwrap());
        let [signature, body, tail] = rest.splitn(3, '\n').collect::<Vec<_>>()[..] else {
            panic!("{script}")
        };
        let damaged =
            format!("{head}{signature}\n(xor (= (abs (weight {here})) 37) {body})\n{tail}");
        assert!(
            answers(&damaged)
                .iter()
                .all(|answers| answers.iter().any(|answer| answer == "sat")),
            "{damaged}"
        );
    }
}

#[test]
fn a_rewritten_step_is_unsat_and_sat_once_damaged() {
    let remainder_reaches_modulus = ("(< ", "(<= ");
    let largest_take_is_missing = (" 1000000000) (or", " 999999999) (or");
    // cvc5 does not settle the remainders of `cf1194d` within a minute.
    for (game, solvers, (sound, damage)) in [
        (
            ["-g", "hdu1846"],
            &[z3, cvc5][..],
            remainder_reaches_modulus,
        ),
        (
            ["-g", "cf1194d"],
            &[z3 as fn(&str) -> Vec<String>],
            remainder_reaches_modulus,
        ),
        (
            ["-e", "piles: n; play: misere; both: n -= 1..1e9"],
            &[z3, cvc5],
            largest_take_is_missing,
        ),
    ] {
        let script = run(&[&["export", "smt2", "--time-limit", "60"], &game[..]].concat()).ok();
        let unsat = vec!["unsat"; script.matches("(check-sat)").count()];
        assert!(unsat.len() >= 3 && script.contains("its quotient"));
        for solver in solvers {
            assert_eq!(solver(&script), unsat, "{script}");
        }
        let damaged = z3(&script.replace(sound, damage));
        assert!(
            damaged.iter().skip(1).any(|answer| answer == "sat"),
            "{script}"
        );
    }
}
