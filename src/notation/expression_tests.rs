//! The parser, printer and evaluators against each other and against Python's known answers.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::testing::expression;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::testing::config;
use crate::kernel::expr::*;
use crate::kernel::game::Game;
use crate::kernel::set_of;
use crate::table::Batch;

const NAMES: [&str; 3] = ["x", "y", "z"];

pub(crate) fn parse(text: &str) -> Result<Expr> {
    "piles: x, y, z".parse::<Game>()?.expression("test", text)
}

#[test]
fn values_are_pythons() {
    let variables = [7, -2, 0].map(Int::from);
    for (text, value) in [
        ("x // y", -4),
        ("x % y", -1),
        ("-x / 2", -4),
        ("-x % 3", 2),
        ("-2**2 + 2**3**2", 508),
        ("y**3 - (-1)**10**30", -9),
        ("y >> 10**30", -1),
        ("x & y | 1 ^ 8", 15),
        ("1 << 2 + 1", 8),
        ("(z or y) * (x and 5)", -10),
        ("y < z <= 0 < x != 3", 1),
        ("3 > 2 > 2", 0),
        ("not x == 8", 1),
        ("x in {1, z + 7} && y not in {z} || 1 // z", 1),
        ("!z and !(x < 3)", 1),
        ("1 if z else 2 if x else 3", 2),
        ("1 // 0 if False else 4", 4),
        ("min(x, y, z) + max(x, 9) + abs(y)", 9),
        (
            "prime(2) + prime(1) + prime(y) + prime(3215031751) + prime(2**61 - 1)",
            2,
        ),
        ("2e5 + 2.5E1 + 1e18 // 10**17", 200_035),
        ("isqrt(x) + isqrt(10**40 - 1) // 10**19", 11),
        ("[0, 1, 0, 1, 2][x % 5 + 2] + [x, y][1]", 0),
        (
            "sum(i*i for i in 1..x if i % 2) + xor([x, 1]) + xor(1, 2, 4)",
            97,
        ),
        (
            "min(x - x_ for x_ in range(3)) + max([y]) + len([1] * 10**20) // 10**19",
            13,
        ),
        (
            "any(i == 2 or 1 // z > 0 for i in range(2, 4)) + 2*all(i for i in []) + 4*all([x, z])",
            3,
        ),
        (
            "sum(sum(x*j for j in range(x)) for x in range(5, 0, -2))",
            59,
        ),
        (
            "sum(divisors(x + 5)) + len(divisors(y)) + (x in [y, 7]) + (x not in range(x))",
            30,
        ),
        (
            "sum([x, y] * 3) + xor([x] * 10**9) + [i for i in range(9) if i % 3][3]",
            20,
        ),
        ("0x10 + 0b11 + 1_000 + True", 1020),
        ("2**64 // 2**62 + (2**63 - 1 + 1 > 0)", 5),
    ] {
        assert_eq!(
            parse(text)
                .unwrap()
                .eval(&variables, &Budget::default())
                .unwrap(),
            Int::from(value),
            "{text}"
        );
    }
}

#[test]
fn mistakes_name_their_cause() {
    let chains = (0..40).fold("x".to_string(), |inner, _| format!("0 < ({inner}) < 9"));
    for (text, cause) in [
        ("x & 1 == 0", "differently"),
        ("0 != x ^ y", "differently"),
        ("x | y in {1}", "differently"),
        ("!x == 1", "differently"),
        ("!x % 2", "differently"),
        ("!-x", "differently"),
        ("2**2**99", "past the limit"),
        ("1 << 10**9", "past the limit"),
        ("x % 0", "division by zero"),
        ("x ** -1", "negative exponent"),
        ("x >> -1", "negative shift"),
        ("xx", "did you mean `x`?"),
        ("mni(x, y)", "did you mean `min`?"),
        ("x = 1", "write `==`"),
        ("1e", "10**9"),
        ("2.55e1", "not a number"),
        ("1e99999999", "not a number"),
        ("[1, 2][2]", "outside a list of length 2"),
        ("[1, 2][-3]", "the index -3 is outside a list"),
        ("min([])", "empty list"),
        ("isqrt(-1)", "negative"),
        ("[x] + 1", "found a list"),
        ("sum(x)", "a list or a generator"),
        ("sum(i for i in 1..10**15)", "too long"),
        (&"[".repeat(100_000), "nesting"),
        (&"sum(1 for i in [".repeat(5000), "nesting"),
        ("010", "leading zero"),
        ("1.5", "whole numbers"),
        ("(x", "expected `)`"),
        ("", "expected a value"),
        (&"(".repeat(100_000), "nesting"),
        (&"x+".repeat(100_000), "nesting"),
        (&chains, "too large"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(
        parse("x + qq").unwrap_err().to_string(),
        "test, line 1: unknown name `qq`\n 1 | x + qq\n   |     ^^\nhelp: use one of: x, y, z"
    );
}

/// Tests of `x % 9` against constants, joined in any way.
fn tests_of_one_term() -> impl Strategy<Value = Expr> {
    let term = || Expr::Var(0).with(Op::Mod, 9);
    let op = || select(&[Op::Eq, Op::Ne, Op::Lt, Op::Le, Op::Gt, Op::Ge][..]);
    let test = prop_oneof![
        (op(), -1..10_i64).prop_map(move |(op, value)| term().with(op, value)),
        (op(), -1..10_i64).prop_map(move |(op, value)| Expr::int(value).op(op, term())),
        vec(0..9_i64, 0..5)
            .prop_map(move |members| term().among(members.into_iter().map(Int::from))),
    ];
    test.prop_recursive(2, 64, 7, |part| {
        prop_oneof![
            part.clone().prop_map(|part| part.apply(Unary::Not)),
            vec(part.clone(), 2..8).prop_map(Expr::And),
            vec(part, 2..8).prop_map(Expr::Or),
        ]
    })
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn step_functions_agree_with_evaluation(expr in tests_of_one_term()) {
        let steps = StepFunction::of(&expr).unwrap();
        let batch = Batch::new(&expr, 1).unwrap();
        for value in 0..9 {
            let holds = expr.holds(&[value.into()], &Budget::default()).unwrap();
            prop_assert_eq!(steps.holds(&value.into()), holds);
            prop_assert_eq!(batch.values(&[value])[0] == 1, holds);
        }
    }

    #[test]
    fn printing_folding_bounds_and_batches_agree_with_evaluation(expr in expression(3, 4), rows in vec(0..=20_i64, 60)) {
        let budget = Budget::default();
        let reread = parse(&expr.show(&NAMES.map(String::from))).unwrap();
        let bounds = expr.bounds(&vec![Interval::new(0, 20); 3]);
        let batched = Batch::new(&expr, 3).map(|batch| batch.values(&rows));
        for (index, row) in rows.chunks(3).enumerate() {
            let row: Vec<Int> = row.iter().map(|&value| value.into()).collect();
            let eval = |expr: &Expr| expr.eval(&row, &budget).unwrap();
            let value = eval(&expr);
            prop_assert_eq!(&eval(&reread), &value);
            prop_assert_eq!(&eval(&Expr::sum(&expr.linear())), &value);
            prop_assert_eq!(eval(&!expr.clone()).is_zero(), !value.is_zero());
            let constants: Vec<Expr> = row.iter().cloned().map(Expr::Const).collect();
            prop_assert_eq!(expr.at(&constants, &budget).unwrap(), Expr::Const(value.clone()));
            prop_assert!(bounds.low.iter().all(|low| *low <= value) && bounds.high.iter().all(|high| value <= *high));
            prop_assert!(batched.iter().all(|values| Int::from(values[index]) == value));
        }
    }
}

#[test]
fn lists_print_as_python_and_prove_as_they_evaluate() {
    let budget = Budget::default();
    for text in [
        "[0, 1, 0, 1, 2][x % 5] == y",
        "[x, y + 1][z % 2] > 3",
        "sum(i*x for i in range(1, 4) if i < y) > z",
        "xor(v % 4 for v in [x, y, z]) != 0",
        "any(all(x + i != j for j in [y, z]) for i in range(3))",
        "len([v for v in [x, y] if v % 2]) == max([y, z]) - min(v // 2 for v in [x, z])",
    ] {
        let expr = parse(text).unwrap();
        assert_eq!(expr.show(&NAMES.map(String::from)), text);
        let set = set_of(&expr, &budget).unwrap();
        for cell in 0..1000 {
            let values =
                [cell / 100, cell / 10 % 10, cell % 10].map(|value: i64| Int::from(value - 2));
            assert_eq!(
                set.contains(&values),
                expr.holds(&values, &budget).unwrap(),
                "{text} at {values:?}"
            );
        }
    }
    // Each of these fails somewhere, so no set can stand for it.
    for text in [
        "[1, 2][x]",
        "[1, 2 // y][x % 2]",
        "min(v for v in [x, y] if v)",
        "len([1 // x])",
        "sum(1 for v in [1 // x])",
    ] {
        assert!(
            set_of(&parse(text).unwrap(), &budget)
                .unwrap_err()
                .is_undecided(),
            "{text}"
        );
    }
}
