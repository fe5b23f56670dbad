//! Lists and definitions: their mistakes, their costs, and their place in games.

use std::sync::Arc;

use super::game_tests::targets;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::point::Point;
use crate::kernel::expr::{Expr, Scope};
use crate::kernel::game::{Game, Sum};

/// The value of `claim` at x = 6, with `definitions` and a = [0, 1, ... n - 1], in a few steps for each member.
fn value(definitions: &str, claim: &str, n: usize) -> Result<Int> {
    let game: Game = format!("piles: x; input: x n, a[n]; {definitions}").parse()?;
    let members: [Arc<[Int]>; 1] = [(0..n).map(Int::from).collect()];
    let budget = Budget::of_steps(100_000 + 200 * n as u64);
    game.claim("claim", claim)?
        .eval_in(&Scope::new(&[6.into(), n.into()], &members), &budget)
}

#[test]
fn long_lists_cost_little() {
    for (claim, expected) in [
        ("sum(([x] * 10**9 + [1] * 10**9)[::2]) // 10**8", 35),
        (
            "len(set([x] * 10**9)) + sorted([x] * 10**9 + [1])[-1] + gcd([x] * 10**9)",
            13,
        ),
        (
            "([x] * 10**9).count(6) // 10**9 + ([x] * 10**9 < [x] * 10**9 + [0])",
            2,
        ),
        (
            "min(i for i in x..10**18 if i % 5 == 0) + max(i for i in range(10**18, x, -1) if i % 7 == 0) % 10",
            19,
        ),
        (
            "any(p[-1] == 2 for p in partitions(x + 64)) + any(sum(p) > 0 for p in product([0..1] * (x + 16)))",
            2,
        ),
        (
            "any(p[0] + p[1] == x for p in combinations(0..x*300, 2))",
            1,
        ),
        (
            "all(sorted(a)[i] <= max(a) - a[::-1][i] for i in range(n))",
            1,
        ),
        (
            "sum(v == top for v in a for top in [max(w for w in a if w < n - x)])",
            1,
        ),
        (
            "sum(far(v) == 0 for v in a) + sum(half(v % 4) for v in a) // n",
            20_000,
        ),
    ] {
        let definitions =
            "def: far(v) = max(a) - v; def: half(v) = max(a) if v == 0 else half(v // 2)";
        assert_eq!(
            value(definitions, claim, 20_000).expect(claim),
            expected.into(),
            "{claim}"
        );
    }
}

#[test]
fn a_costly_argument_is_worked_out_once() {
    let nested = (0..30).fold("sum(a)".to_string(), |inner, _| format!("step({inner})"));
    let step = "def: step(v) = v + 1 if v % 2 == 0 else v + 3";
    assert_eq!(value(step, &nested, 4).unwrap(), 66.into());
}

#[test]
fn mistakes_name_their_cause_and_the_way_out() {
    let doubling: String = (1..40)
        .map(|at| format!("def: d{at} = d{0} + d{0}\n", at - 1))
        .collect();
    for (definitions, claim, cause) in [
        ("", "a[x - 7]", "counts from the end"),
        ("", "sum(a[:x - 7])", "an end of a slice is -1"),
        ("", "a[-4]", "the index -4 is outside a list of length 3"),
        ("", "sum(a[::0])", "step of a slice is zero"),
        ("", "sum(a[::x - 6])", "step of a slice is zero"),
        ("", "a[]", "expected an index"),
        ("", "x[0]", "only a list has items"),
        ("", "a + 1", "expected a number, found a list"),
        ("", "1 if a else 0", "`len`"),
        (
            "",
            "a == [a]",
            "expected a list of lists of numbers, found a list of numbers",
        ),
        ("", "x in [1..3]", "expected a list, found a number"),
        ("", "sum([1..x])", "needs no brackets"),
        ("", "x in x", "`1..n`"),
        ("", "set(a) <= set(a[1:])", "subset"),
        ("", "a.index(1)", "only `.count(x)`"),
        ("", "x.bit_length()", "`bit_length(n)`"),
        ("", "sorted(a, reverse=True)[0]", "[::-1]"),
        ("", "len(sorted(x))", "`sorted([x, y])`"),
        ("", "len(combinations(a))", "takes 2 values"),
        ("", "len(combinations(a, -x))", "below zero"),
        ("", "len(product(a))", "`product(0..x for x in a)`"),
        ("", "gcd(x)", "two values or more"),
        ("", "sum(u for u, v in combinations(a, 2))", "`p[0]`"),
        ("", "sum(u for u in x)", "runs over a list"),
        ("", "len(partitions(x + 65))", "2^22 choices"),
        ("", "len(product([0..1] * (x + 17)))", "2^22 choices"),
        ("", "len(combinations(1..x*10, 30))", "2^22 choices"),
        ("", "len(partitions(71))", "2^22 choices"),
        (
            "def: f(v) = [] if v == 0 else [w for u in [v] for w in f(v // 2)]",
            "len(f(x**999))",
            "nest past the limit",
        ),
        ("", "len(accumulate([x] * 10**9))", "2^22 members"),
        ("def: f(v) = v", "f", "write `f(v)`"),
        ("def: f(v) = v", "f(1, 2)", "takes one value"),
        ("def: f(v) = v % 2", "f(a)", "this comes of `f(a)`"),
        ("def: f(v) = 1", "f(1 // (x - 6))", "division by zero"),
        ("def: f = 1", "f(2)", "a value, not a function"),
        ("def: f() = 1", "1", "needs no brackets"),
        ("def: f(v, v) = 1", "1", "already in use"),
        ("def: n = 1", "1", "already in use"),
        ("def: f = 1; const: f = 2", "1", "already in use"),
        ("def: f", "1", "`def: low = min(a)`"),
        ("def: f = 1, g = 2", "1", "its own `def:`"),
        ("def: f = g; def: g = 1", "1", "only earlier ones"),
        ("def: f = f + 1", "1", "only earlier ones"),
        ("def: f(p) = p[0] + xx", "1", "did you mean `x`?"),
        ("def: f(v) = f(v - 1)", "1", "divided by a constant"),
        ("def: f(v) = f(v // 1)", "1", "divided by a constant"),
        ("def: f(v) = f(v // 2) + 1", "f(x)", "does not lower"),
        (
            "def: f(v) = 0 if v == 0 else f(v // 2)",
            "f(-x)",
            "does not lower",
        ),
        (
            "def: f(v) = 0 if v == 0 else f(v // 2)",
            "f(x**999)",
            "nest past the limit",
        ),
        (&format!("def: d0 = x\n{doubling}"), "1", "200,000 parts"),
    ] {
        let error = value(definitions, claim, 3).expect_err(claim).to_string();
        assert!(error.contains(cause), "{definitions}; {claim}: {error}");
    }
}

#[test]
fn what_is_written_prints_as_it_was() {
    let game: Game = "piles: x; input: x n, a[n]; def: g(v) = 0 if v == 0 else g(v // 2) + 1"
        .parse()
        .unwrap();
    for text in [
        "a[-1] - sorted(a)[-2] > sum(a[1:-1:2])",
        "x not in a + [1] * x and a.count(x) == g(x)",
        "(a if x else a[::-1]) < min([p, q] for p in a if p > 1 for q in range(p))",
        "[x, 1] in combinations(set(v % 2 for v in a), 2)",
        "gcd(a) + lcm(x, n) + len(factors(bit_count(x)))",
    ] {
        assert_eq!(
            game.claim("claim", text)
                .unwrap()
                .show(&game.problem.variables),
            text
        );
    }
}

#[test]
fn a_name_of_the_users_goes_before_ours() {
    let definitions = "const: set = 2, k = twice; def: twice = 2*set; def: gcd(u, v) = u + v";
    assert_eq!(
        value(definitions, "gcd(k, len(set(a))) + set", 3).unwrap(),
        9.into()
    );
}

#[test]
fn a_move_chooses_from_lists_of_lists() {
    for (new, plain) in [
        (
            "x = p[0], y = p[-1] for p in partitions(x) if len(p) == 2",
            "x = i, y = x - i for i in 1..x // 2",
        ),
        (
            "x -= s[0], y -= s[1] for s in product(0..v for v in [x, y]) if s > [1, 1]",
            "x -= i, y -= j for i in 1.., j in 0.. if i > 1 or j > 1",
        ),
        (
            "x -= v, y -= q[0] for p in combinations(1..3, 2), v in p[1:], q in [p, [v]]",
            "x -= v, y -= j for v in 2..3, j in 1..v",
        ),
        (
            "x -= low; def: low = set([y, 1] + factors(x))",
            "x -= {y, 1, 2, 3}",
        ),
    ] {
        let [new, plain] = [new, plain].map(|one| {
            targets(
                &format!("piles: x, y; both: {one}").parse().unwrap(),
                &[6, 4],
            )
        });
        assert!(
            new == plain && !new.contains(&Point::of(&[6, 4])) && !new.is_empty(),
            "{new:?}"
        );
    }
    let doubled = "piles: x; input: x n, s[n]; both: x -= 2*s".parse::<Game>();
    assert!(
        doubled
            .unwrap_err()
            .to_string()
            .contains("[2*v for v in s]")
    );
}

#[test]
fn names_that_only_a_definition_reads_are_parameters() {
    let text = "piles: x; input: x k m u v; def: most(u) = u*k; def: step = most(2); def: other = v
        def: cap = m; where: x < cap; both: x -= step";
    assert_eq!(text.parse::<Game>().unwrap().parameters, ["k", "m"]);
}

#[test]
fn a_bare_list_in_a_limit_is_each_member_only_beside_a_number() {
    for (limit, meaning) in [
        ("1 in a", "1 in a"),
        ("gcd(a) == len(set(a))", "gcd(a) == len(set(a))"),
        ("a == sorted(a)", "a == sorted(a)"),
        ("sum(a * 2) < 9", "sum(a * 2) < 9"),
        ("2*a + a <= x", "all(2*v + v <= x for v in a)"),
        ("a + a <= x", "all(v + v <= x for v in a)"),
        ("gcd(a, x) == 1", "all(gcd(v, x) == 1 for v in a)"),
        (
            "a in 1..x",
            "all(1 <= v for v in a) and all(v <= x for v in a)",
        ),
        ("odd(a)", "all(v % 2 == 1 for v in a)"),
    ] {
        let game: Game =
            format!("piles: x; input: x n, a[n]; def: odd(v) = v % 2 == 1; limits: {limit}")
                .parse()
                .unwrap();
        let meaning = game.claim("claim", meaning).unwrap();
        for code in 0..400_usize {
            let members: [Arc<[Int]>; 1] = [[code % 4, code / 4 % 4]
                .into_iter()
                .map(Int::from)
                .collect()];
            let variables = [(code / 16).into(), 2.into()];
            let holds = |condition: &Expr| {
                !condition
                    .eval_in(&Scope::new(&variables, &members), &Budget::default())
                    .unwrap()
                    .is_zero()
            };
            assert_eq!(
                game.problem
                    .limits
                    .iter()
                    .all(|limit| holds(&limit.condition)),
                holds(&meaning),
                "{limit}"
            );
        }
    }
}

#[test]
fn order_is_ignored_only_where_it_cannot_matter() {
    for (rest, ignores) in [
        (
            "if any == sorted(a)[0] or a.count(any) > len(set(a + [1])[1:]) or 3 in a",
            true,
        ),
        (
            "for v in [x + y for x in a for y in a] if min([x, 1] for x in a) < sorted(a)",
            true,
        ),
        ("if any == a[-1]", false),
        ("if sum(a[1:]) > 0", false),
        ("if a == sorted(a)", false),
        ("if max(accumulate(a)) > 3", false),
        ("if (a + [1])[0] > 3", false),
        ("if any(p[0] > 1 for p in [a])", false),
        ("if min([a for x in 1..any]) == [1, 2]", false),
        ("for p in combinations(a, 2) if p[0] > p[1]", false),
        ("for v in a[::2]", false),
        (
            "if first(any, a) > 0; def: first(v, p) = p[0] if v == 0 else first(v // 2, p)",
            false,
        ),
    ] {
        let game: Game = format!("piles: a[n]; both: any -= 1 {rest}")
            .parse()
            .unwrap();
        assert_eq!(
            game.ignores_order(game.list.as_ref().unwrap()),
            ignores,
            "{rest}"
        );
        assert!(Sum::of(&game).is_err(), "{rest}");
    }
}
