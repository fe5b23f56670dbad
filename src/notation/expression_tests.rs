//! The parser, printer and evaluators against each other and against Python's known answers.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::parse::Parser;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::source::Source;
use crate::kernel::expr::*;
use crate::table::Batch;

const NAMES: [&str; 3] = ["x", "y", "z"];

pub(crate) fn parse(text: &str) -> Result<Expr> {
    let names: BTreeMap<String, Expr> = NAMES
        .iter()
        .enumerate()
        .map(|(index, &name)| (name.into(), Expr::Var(index)))
        .collect();
    Parser::whole(
        Source {
            origin: &"test".into(),
            text,
        },
        &names,
        &Budget::default(),
    )
}

/// An expression that the prover can read, over this many variables.
pub(crate) fn random(rng: &mut Rng, variables: usize, depth: usize) -> Expr {
    if depth == 0 || rng.usize(..8) == 0 {
        return if rng.usize(..3) == 0 {
            Expr::int(rng.i64(-9..10))
        } else {
            Expr::Var(rng.usize(..variables))
        };
    }
    let [a, b, c] = [(); 3].map(|()| random(rng, variables, depth - 1));
    let pick = |rng: &mut Rng, ops: &[Op]| ops[rng.usize(..ops.len())];
    match rng.usize(..14) {
        0..=2 => a.op(pick(rng, &[Op::Add, Op::Sub, Op::Sub, Op::Min, Op::Max]), b),
        3 | 4 => a.op(
            pick(rng, &[Op::Eq, Op::Ne, Op::Lt, Op::Le, Op::Gt, Op::Ge]),
            b,
        ),
        5 => a.op(pick(rng, &[Op::BitAnd, Op::BitOr, Op::BitXor]), b),
        6 | 7 => a.with(
            pick(rng, &[Op::Mul, Op::Div, Op::Mod, Op::Mod]),
            rng.choice([-3, -1, 1, 2, 3, 4, 5]).unwrap(),
        ),
        8 => a.with(pick(rng, &[Op::Shl, Op::Shr]), rng.i64(0..3)),
        9 => a.apply(rng.choice([Unary::Neg, Unary::Not, Unary::Abs]).unwrap()),
        10 => a.among((0..rng.usize(..4)).map(|_| rng.i64(-4..9).into())),
        11 => Expr::And(vec![a, b]),
        12 => Expr::Or(vec![a, b, c]),
        _ => Expr::If(Box::new([a, b, c])),
    }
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
        ("1e9", "10**9"),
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

#[test]
fn step_functions_agree_with_evaluation() {
    fn tests(rng: &mut Rng, depth: usize) -> Expr {
        let (term, op) = (
            Expr::Var(0).with(Op::Mod, 9),
            rng.choice([Op::Eq, Op::Ne, Op::Lt, Op::Le, Op::Gt, Op::Ge])
                .unwrap(),
        );
        match rng.usize(..if depth == 0 { 3 } else { 6 }) {
            0 => term.with(op, rng.i64(-1..10)),
            1 => Expr::int(rng.i64(-1..10)).op(op, term),
            2 => term.among((0..rng.usize(..5)).map(|_| rng.i64(0..9).into())),
            3 => tests(rng, depth - 1).apply(Unary::Not),
            kind => [Expr::And, Expr::Or][kind - 4](
                (0..rng.usize(2..8))
                    .map(|_| tests(rng, depth - 1))
                    .collect(),
            ),
        }
    }
    let rng = &mut Rng::with_seed(1);
    for _ in 0..1000 {
        let expr = tests(rng, 2);
        let (steps, batch) = (
            StepFunction::of(&expr).unwrap(),
            Batch::new(&expr, 1).unwrap(),
        );
        for value in 0..9 {
            let holds = expr.holds(&[value.into()], &Budget::default()).unwrap();
            assert_eq!(
                (steps.holds(&value.into()), batch.values(&[value])[0] == 1),
                (holds, holds),
                "{expr:?}"
            );
        }
    }
}

#[test]
fn printing_folding_bounds_and_batches_agree_with_evaluation() {
    let (rng, budget, names) = (
        &mut Rng::with_seed(1),
        Budget::default(),
        NAMES.map(String::from),
    );
    let mut batched = 0;
    for _ in 0..3000 {
        let expr = random(rng, 3, 4);
        let text = expr.show(&names);
        let (reread, negated, sum) = (
            parse(&text).unwrap(),
            !expr.clone(),
            Expr::sum(&expr.linear()),
        );
        let bounds = expr.bounds(&vec![Interval::new(0, 20); 3]);
        let rows: Vec<i64> = (0..3 * 20).map(|_| rng.i64(0..=20)).collect();
        let mut holds = [0; 20];
        let batch = Batch::new(&expr, 3).map(|batch| batch.eval(&rows, &mut holds));
        batched += usize::from(batch.is_some());
        for (row, holds) in rows.chunks(3).zip(holds) {
            let row: Vec<Int> = row.iter().map(|&value| value.into()).collect();
            let value = expr.eval(&row, &budget).unwrap();
            assert_eq!(reread.eval(&row, &budget).unwrap(), value, "{text}");
            assert_eq!(sum.eval(&row, &budget).unwrap(), value, "{text}");
            assert_eq!(
                negated.holds(&row, &budget).unwrap(),
                value.is_zero(),
                "{text}"
            );
            assert_eq!(
                expr.at(&row.iter().cloned().map(Expr::Const).collect::<Vec<_>>()),
                Expr::Const(value.clone()),
                "{text}"
            );
            assert!(
                bounds.low.iter().all(|low| *low <= value)
                    && bounds.high.iter().all(|high| value <= *high),
                "{text}"
            );
            assert!(batch.is_none() || (holds == 0) == value.is_zero(), "{text}");
        }
    }
    assert!(batched > 1000);
}
