//! A program of each kind, by Java and by the oldest tools that the docs name, against what `solve` prints.

use std::collections::BTreeMap;

use crate::built::{Built, OLD_TOOLS, export, language_of};
use crate::support::*;

/// A game, more options for `export`, and an input.
type Case<'a> = (&'a str, &'a [&'a str], String);

/// For a game with no rule, where any more time would only go into looking for one.
const BRIEFLY: [&str; 2] = ["--time-limit", "1"];

/// Gives the sources.
#[track_caller]
fn expect_as_solved(tools: &[&str], cases: &[Case<'_>]) -> Vec<String> {
    let solve = |(game, _, input): &Case<'_>| feed(&["-e", game, "--time-limit", "60"], input).ok();
    let answers: Vec<String> = cases.iter().map(solve).collect();
    let mut by_language: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for tool in tools {
        let source =
            |(game, options, _): &Case<'_>| export(tool, &[&["-e", game], *options].concat());
        let sources = by_language
            .entry(language_of(tool))
            .or_insert_with(|| cases.iter().map(source).collect());
        for ((program, case), answer) in Built::all(tool, sources).iter().zip(cases).zip(&answers) {
            assert!(&program.run(&case.2).ok() == answer, "{tool}: {}", case.0);
        }
    }
    by_language.into_values().flatten().collect()
}

/// A count, and then the lines.
fn counted(lines: impl IntoIterator<Item = String>) -> String {
    let lines: Vec<String> = lines.into_iter().collect();
    format!("{}\n{}\n", lines.len(), lines.join("\n"))
}

/// So many numbers up to `most`, of all lengths.
fn scattered(count: u32, most: i128) -> impl Iterator<Item = i128> {
    let mixed = |turn: u32| {
        u128::from(turn + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835) >> 1
    };
    let number = move |turn: u32| (mixed(turn) as i128 % most) >> (turn % (most.ilog2() + 1));
    (0..count).map(number).chain([0, 1, most - 1, most])
}

/// Each of these piles alone, and beside the one before it.
fn lists_of(piles: impl Iterator<Item = i128>) -> String {
    let piles: Vec<i128> = piles.collect();
    counted(piles.windows(2).flat_map(|pair| {
        [
            format!("1\n{}", pair[1]),
            format!("2\n{} {}", pair[0], pair[1]),
        ]
    }))
}

#[test]
fn values_past_64_bits_keep_pythons_arithmetic() {
    let products = "piles: p; input: t, t times (x y); limits: -1e18 <= x <= 1e18, 1 <= y <= 1e18; start: p = 0; both: p -= 1; \
        output: x*y, -(x*y), x*y // (y*3 + 1), x*y // -7, x*y % (y*y + 1), x*y // (x*x + 1), x*y >> y % 140, y << y % 65, x << y % 9; \
        output: x*y & y*y, x*y | -y, x*y ^ x, abs(x*y), min(x*y, x), max(x*x, y), x*y < y*y, isqrt(y*y + y), (x % 50)**(y % 21); \
        output: gcd(x*y, y*6), lcm(x, y), bit_length(x*y), bit_count(x*y), x*y if y % 2 else 10**30, x*y in {0, 1, 2, 3, 10**36}; \
        output: sum(i % 7 for i in range(10**20, 10**20 + 3)), max(z % 11 for z in [x*y, y]), sorted([x*y, y, x])";
    let pairs = scattered(200, 10_i128.pow(18)).zip(scattered(400, 10_i128.pow(18) - 1).skip(137));
    let signed = pairs
        .zip([1, -1, -1].into_iter().cycle())
        .map(|((x, y), sign)| format!("{} {}", sign * x, y + 1));
    let lists = "piles: a[n]; input: t, t times (n, a[n]); limits: t <= 100, 1 <= n <= 3, a <= 1e30; both: any -= 1..; \
        output: winner, sorted(a), sum(a), len(winning)";
    // The losses of Wythoff's game near 10^18, and their neighbours.
    let wythoff =
        (0..3).map(|step| format!("{} 999999999999999999", 618_033_988_749_894_846_i64 + step));
    let cases: [Case<'_>; 3] = [
        (products, &[], counted(signed)),
        (lists, &[], lists_of(scattered(20, 10_i128.pow(30)))),
        (
            include_str!("../../games/wythoff.game"),
            &[],
            counted(wythoff.chain(["3 5".into(), "4 5".into()])),
        ),
    ];
    expect_as_solved(&OLD_TOOLS, &cases);
    expect_as_solved(&["cpp"], &cases[..1]);
}

#[test]
fn java_takes_values_past_128_bits() {
    let game = "piles: p; input: t, t times (x); limits: x <= 1e50; start: p = (x**5 >> x % 900) % 5; both: p -= 1; output: winner, x*x";
    let input = counted(scattered(20, i128::MAX).map(|x| format!("{x}77")));
    expect_as_solved(&["java"], &[(game, &[], input)]);
}

#[test]
fn tables_searches_and_rules_of_ones_own_run_on_old_tools() {
    let refilled = "piles: p; input: (k p, s[k]) until 0; limits: k <= 3, p <= 50, 1 <= s <= 9; both: p -= s; play: misere; \
        players: \"\\\\u000a 世 😀\", \"'??/\"";
    let searched = "piles: a[n]; input: t, t times (n, a[n]); limits: t <= 10, 1 <= n <= 3, 1 ≤ a ≤ 6; play: misere; \
        both: any = p for p in partitions(any) if len(p) >= 2; output: winner, winning, sum(sum(w.a) + len(w.a) for w in winning)";
    let ruled = "piles: a[n]; input: t, t times (n, a[n]); limits: t <= 99, 1 <= n <= 9, a <= 1e6; both: any -= 1..2; \
        def: daylight(x) = x % 10 + daylight(x // 10) if x > 0 else 0; def: wait(x) = x % 100 + wait(x // 100) if x > 0 else 0";
    let rule = "xor((2*wait(x) - daylight(x)) % 3 for x in sorted(a)[::-1]) != 0 and \
        all(prime(d) or len(factors(d)) != 1 for x in a[1:] for d in divisors(gcd(x, a[0])))";
    let cases: [Case<'_>; 3] = [
        (
            refilled,
            &BRIEFLY,
            "2 9 1 3\n2 10 1 3\n2 11 2 3\n1 50 7\n0 0\n".into(),
        ),
        (searched, &BRIEFLY, lists_of(1..=6)),
        (
            ruled,
            &[&["--unproved", "--rule", rule][..], &BRIEFLY].concat(),
            lists_of(scattered(20, 1_000_000)),
        ),
    ];
    expect_as_solved(&OLD_TOOLS, &cases);
}

#[test]
fn grundy_values_are_read_off_an_automaton() {
    let halving = "piles: a[n]; both: any = 0..(any - 1) // 2";
    let asked = format!(
        "{halving}; input: t, t times (n, a[n]); limits: t <= 999, 1 <= n <= 9, a <= 1e18; output: winner, wins(a=a[1:])"
    );
    let splitting = "piles: a[n]; both: any -= 1 if any > 0; both: any = [any // 2] * 3 if any > 0 and any % 2 == 0";
    let input = || lists_of(scattered(90, 10_i128.pow(18)).chain(0..20));
    let cases = [halving, &asked, splitting].map(|game| (game, &[][..], input()));
    let sources = expect_as_solved(&["java", "python", "rust 1.41"], &cases);
    assert!(sources.iter().all(|source| source.contains("FINISHES")));
}

#[test]
fn long_tables_fit_a_judge() {
    let octal = |code: &str| format!("piles: a[n]; octal: {code}; limits: 1 <= n <= 1e5, a <= 1e9");
    let (packed, worked_out) = (octal("0.127"), octal("0.56"));
    let piles = || lists_of(scattered(2000, 1_000_000_000).chain((0..2000).map(|turn| turn * 163)));
    let long_period = "piles: n; both: n -= i for i in {10, 40, 121, 161}";
    let numbers = counted(scattered(2000, 10_i128.pow(18)).map(|n| n.to_string()));
    let sources = [
        expect_as_solved(
            &["java", "cpp on 32 bits", "python 3.6", "rust 1.41"],
            &[(&packed, &[], piles())],
        ),
        expect_as_solved(
            &["java"],
            &[(&worked_out, &[], piles()), (long_period, &[], numbers)],
        ),
    ];
    assert!(sources.concat().iter().all(|source| source.len() <= 50_000));
}

#[test]
fn a_rule_longer_than_a_method_of_javas_is_split() {
    let game = "piles: x, y; limits: x <= 37, y <= 37; both: any -= 1..";
    let pairs = || (0..=37).flat_map(|x| (0..=37).map(move |y| (x, y)));
    // No prover takes products, so no time goes into a proof.
    let only = |(x, y): (i32, i32)| {
        let (mixed, cubes) = (x * 99 + y + y * y * x, y.pow(3) + x.pow(3));
        format!("x=={x} and x*99+y+y*y*x=={mixed} and y*y*y+x*x*x=={cubes}")
    };
    let rule = Vec::from_iter(pairs().filter(|(x, y)| x != y).map(only)).join(" or ");
    let input = counted(pairs().map(|(x, y)| format!("{x} {y}")));
    let options = ["--rule", &rule, "--time-limit", "2"];
    let sources = expect_as_solved(&["java"], &[(game, &options, input)]);
    assert!(sources[0].contains("firstWinsPart"));
}
