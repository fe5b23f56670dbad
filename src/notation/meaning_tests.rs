//! What people type gets the meaning that they had, or an error with the way out.

use super::expression_tests::parse;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::kernel::game::{Game, Limit, State};

fn with_limits(limits: &str) -> Result<Game> {
    format!("piles: x, y; input: x y n m a_j, a[n]; const: N = 7, M = 8\nlimits: {limits}").parse()
}

fn with_move(change: &str) -> Result<Game> {
    format!("piles: n, y; input: n y a b; const: k = 3, flag = 1; both: {change}").parse()
}

#[track_caller]
fn assert_refused(result: Result<impl Sized>, text: &str, words: &str) {
    let error = result.err().unwrap_or_else(|| panic!("`{text}` is read"));
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn limits_paste_as_statements_print_them() {
    let both = "1 <= x <= 1000000000, 1 <= y <= 1000000000";
    for (plain, pasted) in [
        (
            both,
            &[
                "1 ≤ x, y ≤ 10^9",
                "1≦x,y≦10⁹",
                "(1 <= x, y <= 1,000,000,000)",
                "1 <= x, y <= 1e+9.",
            ][..],
        ),
        (
            both,
            &[
                r"$1 \le x, y \leq 10^{9}$",
                r"\(1\leqslant x,\;y\leqslant 10^9\)",
                "[1 ⩽ x, y ⩽ 1E+09]",
            ],
        ),
        (
            both,
            &[
                "(1 ≤ x ≤ 10^9; 1 ≤ y ≤ 10^9)",
                "1 ≤ x ≤ 10^9\nlimits: (1 ≤ y ≤ 10^9)",
            ],
        ),
        (
            "n <= 200000",
            &[
                "n ≤ 2·10^5",
                "n ≤ 2×10⁵",
                "n <= 2 * 10^5",
                "n <= 200,000",
                "n ≤ 200\u{2009}000",
            ],
        ),
        (
            "n <= 200000",
            &[
                r"n \le 2 \cdot 10^5",
                r"n \le 2\times10^{5}",
                r"n \le 200\,000",
                r"n \le 200{,}000",
            ],
        ),
        (
            "1 <= n <= 2147483647",
            &[
                "1 <= n <= 2,147,483,647",
                "1 <= n <= 2^31 - 1",
                "1 ≤ n ≤ 2³¹−1",
            ],
        ),
        (
            "1000 <= n <= 2500, 1 <= m <= 1000",
            &[
                "1,000<=n<=2,500,1<=m<=1,000",
                "1,000 <= n <= 2,500 and 1 <= m <= 1,000",
            ],
        ),
        (
            "1 <= a <= n",
            &[
                "1 ≤ a_i ≤ n",
                r"1 \le a_{i} \le n",
                "1 ≤ aᵢ ≤ n",
                "1 <= a[i] <= n",
            ],
        ),
        ("-9 <= m < 9, -9 <= a < 9", &["−9 ≤ m, a_i < 9"]),
        (
            "9 >= x >= 1, 9 >= y >= 1, x != y",
            &["9 ≥ x, y ≥ 1, x ≠ y", "9 >= x, y >= 1 and x != y"],
        ),
        ("1 <= x <= n, 1 <= y <= n", &["1 <= x, y <= n"]),
        (
            "n <= 9, -n <= m <= n, -n <= a <= n",
            &["n <= 9, -n <= m, a <= n"],
        ),
        (
            "total(n) <= 200000, m <= 5",
            &["(total(n) ≤ 200,000, m ≤ 5)"],
        ),
        // Here a comma parts limits, or a call's values.
        (
            "1 <= x and y <= 9",
            &["(1 <= x), (y <= 9)", "1 <= x; limits: y <= 9"],
        ),
        ("1 <= n <= x and y <= 9", &["1 <= n <= x, y <= 9"]),
        ("x <= 7 and y <= 8", &["x <= N, y <= M"]),
        ("n <= 9 and x <= n and y <= m", &["n <= 9, x <= n, y <= m"]),
        ("x < y and x < 9", &["x < y, x < 9"]),
        (
            "n <= 1000 and 100 <= m",
            &["n <= 1000,100 <= m", "n <= 1,000, 100 <= m"],
        ),
        (
            "n <= 200 and m in {1, 200}",
            &["n <= max(1,200), m in {1,200}"],
        ),
    ] {
        let meaning = |text: &str| {
            let problem = with_limits(text)
                .unwrap_or_else(|error| panic!("{error}"))
                .problem;
            let show = |limit: &Limit| limit.condition.show(&problem.variables);
            problem.limits.iter().map(show).collect::<Vec<String>>()
        };
        for text in pasted {
            assert_eq!(meaning(text), meaning(plain), "{text}");
        }
    }
    let problem = with_limits("1 ≤ x, y ≤ 2,147,483,647, a_j ≤ 5")
        .unwrap()
        .problem;
    assert_eq!(problem.bounds[1], Interval::new(1, 2_147_483_647));
    assert_eq!(problem.limits[0].text, "1 ≤ x, y ≤ 2,147,483,647");
    assert_eq!(problem.lists[0].bounds, Interval::at_least(0));
}

#[test]
fn unclear_limits_are_refused() {
    for (text, words) in [
        (
            "1 <= n <= 5,100 <= m",
            "`5100` for one number, or `5, 100` for two",
        ),
        ("n <= 2, 147", "not a number"),
        ("n <= 1,00,000", "not a number"),
        ("n <= 1000,000", "without commas"),
        ("n <= max(m, 1,000)", "without commas"),
        ("n <= 200 000", "without blanks"),
        ("N, n <= 5", "not a number"),
        (
            "n <= x, y <= m",
            "`n <= x and y <= m`, or `n <= x <= m, n <= y <= m`",
        ),
        ("y_i != y_j", "two members"),
        ("all(a_i <= i for i in range(n))", "unknown name `a_i`"),
        ("a_1 <= 5", "unknown name"),
        ("1 ≤ a_i ≤ 9 (1 ≤ i ≤ n)", "leave out the range of an index"),
        ("|a_i| ≤ 9", "`abs(x)`"),
        (r"\sum n \le 9", "`total(n)`"),
        ("n <= 10 ^ 9", "`10**9` for the power, or `xor(10, 9)`"),
        ("(n <= 9]", "expected `)`"),
        ("n <= 9)", "expected the end"),
        (
            &format!("{}n{}", "(".repeat(999), ")".repeat(999)),
            "nesting",
        ),
    ] {
        assert_refused(with_limits(text), text, words);
    }
}

#[test]
fn a_caret_is_a_power_or_xor_or_an_error() {
    for (text, plain) in [
        ("2*10^9 + x", "2000000000 + x"),
        ("-2^2^3", "-256"),
        ("x % 10^2", "x % 100"),
        ("x² + 2^{y + 1}", "x**2 + 2**(y + 1)"),
        ("x^y^1", "xor(x, y, 1)"),
        ("x ^ 2", "xor(x, 2)"),
        ("2 ^ x", "xor(2, x)"),
        ("x % 4 ^ 1", "xor(x % 4, 1)"),
        ("x^0b10", "xor(x, 2)"),
        ("0xf^3", "12"),
        ("0x1e+9", "39"),
    ] {
        assert_eq!(parse(text).unwrap(), parse(plain).unwrap(), "{text}");
    }
    for (text, words) in [
        ("x^2", "`x**2` for the power, or `x ^ 2`"),
        ("2^x", "`2**x` for the power, or `2 ^ x`"),
        ("(x + 1)^3", "`(...)**3`"),
        ("x % 10 ^ 9", "`10**9`"),
        ("10^ 9", "`10**9`"),
        ("x^1^2", "power or xor"),
        ("x%4^1", "power or xor"),
    ] {
        assert_refused(parse(text), text, words);
    }
}

#[test]
fn moves_that_would_be_another_game_are_refused() {
    for (words, changes) in [
        (
            "`{1, 2}`",
            &[
                "n -= 1 or 2",
                "n -= (1 || 2)",
                "n -= a or b",
                "n -= (a or b)",
                "n -= n // 2 or 1",
            ][..],
        ),
        (
            "`{1, 2}`",
            &[
                "n -= 1..2 or 5",
                "n -= {1 and 2, 3}",
                "n -= 0 and 1",
                "n -= 1 if y == (1 or 3)",
            ],
        ),
        (
            "`{1, 2}`",
            &[
                "n -= 1|2",
                "n -= 1 | 2 | k",
                "n -= a|b",
                "n -= 1|n",
                "n -= {1|2}",
                "n -= 1 if y == (1|3)",
            ],
        ),
        (
            "its own line",
            &["n -= 1 or n -= 2", "n -= 1 and y -= 1", "n -= a or y -= a"],
        ),
        (
            "`i in {1, 3}`",
            &[
                "n -= i for i in 1.. if i == 1 or 3",
                "n -= 1 if y > 2 and n == 1 or 3 or 5",
            ],
        ),
        (
            "`i not in {1, 3}`",
            &["n -= i for i in 1.. if i != 1 and 3"],
        ),
        (
            "with nothing",
            &[
                "n -= 1 if n % 3 == 2 or 0",
                "n -= 1 if n == 1 or k",
                "n -= 1 if n == a or b",
            ],
        ),
        (
            "with nothing",
            &[
                "n -= i for i in 1.. if i == 1 or n // 2",
                "n -= 1 if n == 1 or -1",
            ],
        ),
        (
            "write `-=`",
            &[
                "n =- 1",
                "n=-1",
                "n = -1",
                "n =- y",
                "n = -i for i in 1..3",
                "n=-n//2",
                "n =- 1..3",
            ],
        ),
        ("write `+=`", &["n=+1"]),
        ("write `//=`", &["n =// 2"]),
        ("`i**2`", &["n -= i^2 for i in 1.."]),
        (
            "divide last",
            &[
                "n -= 1/2*n",
                "n -= 3/2*y",
                "n -= n*(3/2)",
                "n -= 1/a*n",
                "n -= 1/2",
                "n *= 3/2",
            ],
        ),
        ("isqrt", &["n -= 1..n**(1/2)", "n -= 1..n**(1/k)"]),
        (
            "`1..3`",
            &[
                "n -= 3..1",
                "n -= i for i in 3..1",
                "n -= sum(i for i in 3..1)",
                "n -= 1-3",
            ],
        ),
        (
            "range is empty",
            &["n -= range(3, 1)", "n -= range(1, 3, -1)"],
        ),
        (
            "`{2, 5, 7}`",
            &["n -= 2, 5, 7", "n -= 2, 5, 7 if y > 0", "n -= 1..2, 5"],
        ),
        ("`{1, n}`", &["n -= 1, n"]),
    ] {
        for change in changes {
            assert_refused(with_move(change), change, words);
        }
    }
}

#[test]
fn their_neighbours_keep_their_meaning() {
    for (change, plain) in [
        ("n -= 1 if n or y", "n -= 1 if (n or y)"),
        ("n -= 1 if n == 1 or y", "n -= 1 if (n == 1) or (y)"),
        ("n -= 1 if k or n > 3", "n -= 1 if 3"),
        ("n -= 1 if n == 5 or flag", "n -= 1 if n == 5 or True"),
        ("n -= 1 if 0 and n > 3", "n -= 1 if False"),
        ("n -= (n % 3 or 1)", "n = n - (n % 3 or 1)"),
        (
            "n -= (n % 2 == 0 and 2 or 1)",
            "n = n - (n % 2 == 0 and 2 or 1)",
        ),
        ("n -= n | y", "n = n - (n | y)"),
        ("n -= n & (1 | 2)", "n -= n & 3"),
        ("n -= 0b01 | 0b10", "n -= 3"),
        ("n=-n+9", "n = -n + 9"),
        (
            "n -= n*1/2 + 10/2*n + k/2*2 + 1000/3",
            "n -= n*1//2 + 5*n + 2 + 333",
        ),
        ("n -= k..flag", "n -= k..1"),
        ("n -= 3..y", "n -= i for i in 3..y"),
        ("n −= 10^2", "n -= 100"),
    ] {
        let [read, plain] = [change, plain].map(|text| {
            let game = with_move(text).unwrap_or_else(|error| panic!("{error}"));
            game.rules_in_words()
        });
        assert_eq!(read, plain, "{change}");
    }
}

#[test]
fn a_hash_in_a_name_asks_for_quotes() {
    let game = |players: &str| format!("piles: n; players: {players}").parse::<Game>();
    for players in ["Stan, Player #2", "#1, #2", "Java, C#", "C#, Java"] {
        assert_refused(game(players), players, "in quotes");
    }
    for (players, right) in [
        ("A, \"B #2\" #2", "B #2"),
        ("A, B # 2", "B"),
        ("A, B#note", "B"),
    ] {
        assert_eq!(game(players).unwrap().name(Player::Right), right);
    }
}

#[test]
fn the_start_uses_what_it_has_made() {
    let game = |start: &str| {
        format!("piles: a[n], last; input: m, b[m]; start: {start}; both: any -= 1").parse::<Game>()
    };
    for (start, last, length) in [
        ("a = [x + 1 for x in b], last = len(a)", 2, 2),
        (
            "a = [x + 1 for x in b], last = a[1] + sum(y * max(a) for y in a) + n",
            80,
            2,
        ),
        ("last = sum(b), a = [1] * last", 10, 10),
    ] {
        let problem = game(start).unwrap().problem;
        let place = |name: &str| {
            problem
                .variables
                .iter()
                .position(|own| own == name)
                .unwrap()
        };
        let mut case = State {
            values: vec![0.into(); problem.variables.len()],
            lists: vec![[5.into(), 5.into()].into()],
        };
        for (pile, value) in &problem.start {
            case.values[*pile] = case.eval(value, &Budget::default()).unwrap();
        }
        let found = ["last", "n"].map(|name| case.values[place(name)].clone());
        assert_eq!(found, [last.into(), length.into()], "{start}");
    }
    for (start, words) in [
        ("last = len(a), a = b", "`a` has no value yet"),
        ("a = a, last = 0", "`a` has no value yet"),
        ("a = b, last = a", "found a list"),
        ("last = n, a = [1] * last", "does not give `n`"),
    ] {
        assert_refused(game(start), start, words);
    }
}

#[test]
fn an_octal_code_may_lack_digits_on_either_side_of_its_point() {
    let digits = |code: &str| {
        let game: Result<Game> = format!("octal: {code}").parse();
        game.map(|game| game.list.unwrap().octal.clone().unwrap())
    };
    for (code, expected) in [
        ("4", &[4][..]),
        ("4.", &[4]),
        (".77", &[0, 7, 7]),
        ("0·07", &[0, 0, 7]),
    ] {
        assert_eq!(digits(code).unwrap(), expected);
    }
    for (code, words) in [
        ("7", "`0.7`"),
        ("77", "`0.77`"),
        (".", "expected an octal code"),
    ] {
        assert_refused(digits(code), code, words);
    }
}
