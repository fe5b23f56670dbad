use super::*;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::{Claimed, Theorem};

const SOME: (&str, &str) = ("both: some -= 1", "any(x % 2 == 1 for x in a)");
const MISERE_NIM: (&str, &str) = (
    "both: any -= 1..; play: misere",
    "(xor(a) != 0) == any(x > 1 for x in a)",
);
const STAIRS: (&str, &str) = (
    "both: a[i] -= k, a[i - 1] += k for i in 1..n - 1, k in 1..",
    "xor(a[i] for i in range(len(a)) if i % 2 == 1) != 0",
);
const ONE_OR_ALL: (&str, &str) = (
    "input: n, a[n]; limits: n >= 1; both: any -= 1; both: every -= 1",
    "sum(a) % 2 == 1 or (len(a) % 2 == 0 and min(a) % 2 == 1)",
);
/// Impartial games, each with its rule.
const KNOWN: [(&str, &str); 10] = [
    SOME,
    MISERE_NIM,
    STAIRS,
    ONE_OR_ALL,
    ("both: some -= 3", "any(x // 3 % 2 == 1 for x in a)"),
    (
        "both: some -= 2; play: misere",
        "any(x % 4 >= 2 for x in a) == (sum(x >= 2 for x in a) > 1)",
    ),
    ("both: any -= 1", "sum(a) % 2 == 1"),
    ("both: any -= 1; play: misere", "sum(a) % 2 == 0"),
    (
        "both: any -= 1..3; play: misere",
        "(xor(x % 4 for x in a) != 0) == any(x % 4 > 1 for x in a)",
    ),
    (
        "both: any = [i, any - i] for i in 1..any - 1; play: misere",
        "sum(x > 0 and x % 2 == 0 for x in a) % 2 == 0",
    ),
];
const OWN_AMOUNTS: &str =
    "input: n p q, a[n]; limits: p >= 1, q >= 1; left: some -= p; right: some -= q";

fn budget() -> Budget {
    Budget::of_steps(60_000_000)
}

fn game(moves: &str) -> Game {
    format!("piles: a[n]; {moves}").parse().unwrap()
}

fn claim(game: &Game, text: &str) -> Expr {
    game.claim("claim", text).unwrap()
}

fn prove(moves: &str, rules: [&str; 2]) -> Result<Result<Theorem<ListRule>, Suspect>> {
    let game = game(moves);
    let rules = rules.map(|rule| claim(&game, rule).into());
    ListProver::new(&game, &budget())?.prove(rules, &budget())
}

fn is_proved(moves: &str, rule: &str) -> bool {
    matches!(prove(moves, [rule; 2]), Ok(Ok(_)))
}

#[test]
fn a_rule_that_is_wrong_at_one_length_or_one_size_is_never_proved() {
    for (moves, rule) in KNOWN {
        assert!(is_proved(moves, rule), "{moves}");
        for damage in [
            "True",
            "len(a) == 1",
            "len(a) == 13",
            "len(a) % 50 == 49",
            "any(x == 10**12 for x in a)",
            "sum(x == 7 for x in a) == 5",
            "len(a) == 2 and all(x == 1000 for x in a)",
            "len(a) > 0 and min(a) == 10**12",
        ] {
            let damaged = format!("({rule}) != ({damage})");
            assert!(!is_proved(moves, &damaged), "{moves}: {damage}");
        }
    }
}

#[test]
fn a_rule_is_not_proved_of_another_game() {
    for (moves, own) in KNOWN {
        for (_, rule) in KNOWN.iter().filter(|other| other.1 != own) {
            assert!(!is_proved(moves, rule), "{moves}: {rule}");
        }
    }
}

#[test]
fn near_misses_are_not_proved() {
    for (moves, rule) in [
        // It fits every list of up to three piles.
        (
            ONE_OR_ALL.0,
            "sum(a) % 2 == 1 or (len(a) == 2 and min(a) % 2 == 1)",
        ),
        // Only the empty list tells these from the true rules.
        (SOME.0, "not all(x % 2 == 0 for x in a) or len(a) == 0"),
        (MISERE_NIM.0, "len(a) > 0 and (xor(a) != 0) == (max(a) > 1)"),
        // It has no value there.
        (MISERE_NIM.0, "(xor(a) != 0) == (max(a) > 1)"),
        (MISERE_NIM.0, "(xor(a) != 0) == any(x > 2 for x in a)"),
        (
            STAIRS.0,
            "xor(a[i] for i in range(n) if (n - i) % 2 == 1) != 0",
        ),
        (
            STAIRS.0,
            "xor(a[i] for i in range(n) if i % 2 == 1 and i != 41) != 0",
        ),
        ("both: some -= 1 if some != 10**12 + 1", SOME.1),
        (
            "both: some -= 1; both: every -= 2 if every > 10**12",
            SOME.1,
        ),
        (
            "both: some -= 1; where: all(x != 10**12 for x in a)",
            SOME.1,
        ),
        ("both: any -= 1..10**12; play: misere", MISERE_NIM.1),
        ("left: some -= 1; right: any -= 1", SOME.1),
    ] {
        assert!(!is_proved(moves, rule), "{moves}: {rule}");
    }
}

#[test]
fn a_game_that_may_not_end_has_no_prover() {
    for moves in [
        "both: some -= 1; both: any += 1 if any == 10**12",
        "both: every -= 0",
        "both: any = [any, 0] if any > 0",
        "both: a[i] -= 1, a[i - 1] += 1 for i in 1..n - 1; both: a[i] -= 1, a[i + 1] += 1 for i in 0..n - 2",
        "both: a[i] = a[i + 1], a[i + 1] = a[i] for i in 0..n - 2 if a[i] >= a[i + 1]",
        "both: a[i] -= 1, a[i - 1] += 1 for i in 1..n - 1; both: any += 1 if any < 5",
    ] {
        let error = ListProver::new(&game(moves), &budget()).err().expect(moves);
        assert!(error.is_undecided(), "{moves}: {error}");
    }
}

#[test]
fn a_move_that_may_reach_outside_the_list_has_no_prover() {
    let moves = "both: a[i] -= 1, a[i - 1] += 1 for i in 1..n";
    let error = ListProver::new(&game(moves), &budget()).err().unwrap();
    assert!(error.to_string().contains("outside the list"), "{error}");
}

#[test]
fn amounts_of_their_own_are_proved_for_all_values_and_not_if_wrong_for_one() {
    let rule = |own: &str, other: &str| {
        format!(
            "any(x % (p + q) >= {own} for x in a) and all(x % (p + q) >= {own} or x % (p + q) < {other} for x in a)"
        )
    };
    let (left, right) = (rule("p", "q"), rule("q", "p"));
    let is_proved = |rules: [&str; 2]| matches!(prove(OWN_AMOUNTS, rules), Ok(Ok(_)));
    assert!(is_proved([&left, &right]));
    assert!(!is_proved([&right, &left]));
    for damage in [
        "p == 1000",
        "p == q + 77 and len(a) == 3",
        "any(x == q for x in a) and p > 10**6",
    ] {
        assert!(
            !is_proved([&format!("({left}) != ({damage})"), &right]),
            "{damage}"
        );
        assert!(
            !is_proved([&left, &format!("({right}) != ({damage})")]),
            "{damage}"
        );
    }
}

#[test]
fn a_failed_step_of_finite_totals_names_a_shortest_list() {
    let damaged = format!("({}) != (len(a) == 13)", SOME.1);
    let Ok(Err(suspect)) = prove(SOME.0, [&damaged; 2]) else {
        panic!("no suspect")
    };
    assert_eq!(suspect.list.unwrap().1.len(), 13);
}

#[test]
fn an_empty_list_is_left_out_only_where_the_theorem_says_so() {
    let assumes = |(moves, rule): (&str, &str)| {
        let theorem = prove(moves, [rule; 2]).unwrap().unwrap();
        theorem.assumes().show(theorem.game().variables())
    };
    assert_eq!(assumes(ONE_OR_ALL), "len(a) >= 1");
    assert_eq!(assumes(SOME), Expr::TRUE.show(&[]));
    // Play can empty a list that starts with members.
    let removing = "input: n, a[n]; limits: n >= 1; both: any = [] if any == 1";
    assert!(is_proved(removing, "sum(x == 1 for x in a) % 2 == 1"));
    assert!(!is_proved(
        removing,
        "sum(x == 1 for x in a) % 2 == 1 or len(a) == 0"
    ));
}

#[test]
fn a_claim_is_compared_with_the_rule_at_every_length() {
    let theorem = prove(MISERE_NIM.0, [MISERE_NIM.1; 2]).unwrap().unwrap();
    for (formula, given, holds) in [
        ("xor(a) != 0", "any(x > 1 for x in a)", true),
        ("sum(a) % 2 == 0", "all(x <= 1 for x in a)", true),
        ("xor(a) != 0", "len(a) > 12", false),
        (
            "xor(a) != 0 or len(a) == 13",
            "any(x > 1 for x in a)",
            false,
        ),
        (
            "xor(a) != 0 and xor(a) != 10**12",
            "any(x > 1 for x in a)",
            false,
        ),
    ] {
        let claimed = Claimed {
            player: Player::Left,
            formula: claim(theorem.game(), formula),
            given: claim(theorem.game(), given),
            route: None,
        };
        let compared = theorem.compare(claimed, &budget()).unwrap();
        assert_eq!(compared.is_ok(), holds, "{formula} given {given}");
    }
}

#[test]
fn bounds_that_lie_prove_nothing() {
    let mut game = game("input: n, a[n]; both: any -= 1..; play: misere");
    let problem = std::sync::Arc::make_mut(&mut game.problem);
    problem
        .bounds
        .fill(crate::base::interval::Interval::new(2, 9));
    problem.lists[0].bounds = crate::base::interval::Interval::new(2, 9);
    let prover = ListProver::new(&game, &budget()).unwrap();
    let prove = |rule: &str| prover.prove([rule; 2].map(|own| claim(&game, own).into()), &budget());
    // It would be right if the bounds were.
    assert!(!matches!(prove("xor(a) != 0"), Ok(Ok(_))));
    let truth = prove(MISERE_NIM.1).unwrap().unwrap();
    let claimed = Claimed {
        player: Player::Left,
        formula: claim(&game, "xor(a) != 0"),
        given: claim(&game, "len(a) >= 1"),
        route: None,
    };
    assert!(truth.compare(claimed, &budget()).unwrap().is_err());
}

#[test]
fn a_hint_that_lists_are_not_empty_shows_in_the_theorem() {
    let game = game("both: any -= 1; both: every -= 1");
    let hints = ListHints {
        has_members: true,
        ..ListHints::usual(&game, Order::FromTheLast)
    };
    let prover = ListProver::with_hints(&game, hints, &budget()).unwrap();
    let rules = [ONE_OR_ALL.1; 2].map(|rule| claim(&game, rule).into());
    let theorem = prover.prove(rules, &budget()).unwrap().unwrap();
    assert_eq!(theorem.assumes().show(game.variables()), "len(a) >= 1");
}

#[test]
fn a_false_hint_of_few_values_proves_no_false_rule() {
    let game = game("both: any -= 1");
    let hints = ListHints {
        has_few_values: |_| true,
        ..ListHints::usual(&game, Order::FromTheLast)
    };
    let prover = ListProver::with_hints(&game, hints, &budget()).unwrap();
    for (rule, is_right) in [
        ("sum(a) % 2 == 1", true),
        ("sum(a) % 2 == 1 or xor(a) == 10**6", false),
        ("sum(a[i] for i in range(len(a)) if i < 5) % 2 == 1", false),
    ] {
        let proof = prover.prove([rule; 2].map(|own| claim(&game, own).into()), &budget());
        assert_eq!(matches!(proof, Ok(Ok(_))), is_right, "{rule}");
    }
}
