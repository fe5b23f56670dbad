use crate::play::Play;
use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::{any, prop_assert, proptest};
use proptest::sample::{Index, select};

use super::*;
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::base::testing::config;
use crate::bounds::weight;
use crate::kernel::game::{Point, Values};
use std::ops::ControlFlow;

pub(super) fn targets(game: &Game, piles: &[usize]) -> BTreeSet<Point> {
    let mut found = BTreeSet::new();
    let mut visit = |target| {
        found.insert(target);
        ControlFlow::Continue(())
    };
    game.each_move(
        &Point::of(piles),
        Player::Left,
        &Budget::default(),
        &mut visit,
    )
    .unwrap();
    found
}

#[test]
fn reads_every_key_in_any_order_and_case() {
    let text = "BOTH: any -= m # one; two\r\nplayers: \"a;#\", O'Neil; Play: Misère\rconst: k = 3, m = k + 1\nwhere: x >= 1\npiles:\u{a0}x, y\n";
    let game = Game::read(
        Source {
            origin: &"".into(),
            text,
        },
        &["k=2**2".into()],
    )
    .unwrap();
    assert_eq!(
        (
            game.name(Player::Left),
            game.name(Player::Right),
            game.is_misere()
        ),
        ("a;#", "O'Neil", true)
    );
    assert_eq!(targets(&game, &[5, 5]), [Point::of(&[5, 0])].into());
}

#[test]
fn changes_read_the_position_before_the_move() {
    let game: Game =
        "piles: x, y; left: x = y, y = x - i for i in {1, 9}; left: x = (0 if y > 9 else 1) if x > 1".parse().unwrap();
    assert_eq!(
        targets(&game, &[3, 7]),
        [Point::of(&[7, 2]), Point::of(&[1, 7])].into()
    );
}

#[test]
fn a_cutoff_loses_no_move() {
    for family in [
        "x = x - 2*i for i in 1..",
        "x -= i*i for i in -4..",
        "x -= 2**i for i in 0.. if prime(i)",
        "x -= (1 << i) - 1 for i in 1..",
        "x -= i*(i + 1) // 2 for i in 1..",
        "x -= (i - 9)**2 for i in 0..",
        "x -= i*i - 12*i + 40 for i in 0..",
        "x -= 3*i - i + y for i in 0..",
        "x -= i + i % 3 for i in 1..",
        "x -= i + (i & 1) for i in 1..",
        "x -= i + abs(j) - j*j for i in 1.., j in -2..2",
        "x -= i + (j ^ 1) for i in 1.., j in 0..3",
        "x -= i // 3 for i in 3..",
        "x -= max(i, 4) for i in 1..",
        "x -= i*y for i in 1.. if y > 0",
        "x -= (i if y else 2*i) for i in 1..",
        "x -= i, y -= j for i in 0.., j in i..",
        "x -= i - j for i in 1.., j in 0..3",
        "x -= i - j for i in 1.., j in {0, y}",
        "x -= i*j for i in 1.., j in 1.. if i != j",
        "x -= i*i + j*j for i in 1.., j in 0..",
        "x -= i, y += j for i in 1.., j in 0..i - 1",
        "x = i, y = any - i for i in 1..",
    ] {
        let game: Game = format!("piles: x, y; left: {family}")
            .parse()
            .unwrap_or_else(|error| panic!("{error}"));
        let mut naive = game.clone();
        for range in naive.moves[0].iter_mut().flat_map(|one| &mut one.ranges) {
            range.cutoff = None;
            if let Values::Span { to, .. } = &mut range.values {
                to.get_or_insert(Expr::int(70));
            }
        }
        for piles in [[0, 0], [1, 5], [7, 0], [20, 3], [13, 20]] {
            assert_eq!(
                targets(&game, &piles),
                targets(&naive, &piles),
                "{family} at {piles:?}"
            );
        }
    }
}

#[test]
fn mistakes_have_a_line_a_caret_and_a_fix() {
    for (rest, cause) in [
        ("bth: x -= 1", "did you mean `both`?"),
        ("both: xx -= 1", "did you mean `x`?"),
        ("both x -= 1", "expected `key: value`"),
        ("piles: z", "already given on line 1"),
        ("both: x -= 1, x -= 2", "changes `x` twice"),
        ("both: any -= 1, y -= 2", "changes `y` twice"),
        ("both: x += i for i in 1..", "upper end"),
        ("both: x -= i*y for i in 1..", "upper end"),
        ("both: x -= i - j for i in 1.., j in 1..i", "upper end"),
        ("both: x -= min(i, 3) for i in 1..", "upper end"),
        ("both: x -= 1 if y else 2", "in parentheses"),
        ("both: x -= i if i for i in 1..", "`for` comes before `if`"),
        ("both: x -= y for y in 1..3", "already in use"),
        ("both: x ^= 2", "`//=`"),
        ("both: x += 1..", "upper end"),
        ("both: x //= 0", "division by zero"),
        ("input: x", "`y` gets no value"),
        ("input: x y x", "already in use"),
        ("input: x y, a[m]", "not an earlier number"),
        ("input: t, t times (x y", "expected `)`"),
        ("input: (x y)", "until end"),
        ("input: t, t times ()", "names of a case"),
        ("input: x y k; const: k = 1", "is a constant"),
        ("input: x y k; both: k -= 1", "not a pile"),
        ("input: x y; start: y = 1", "has its value already"),
        ("input: k; start: x = y, y = k", "no value yet"),
        ("start: x = 1", "needs `input`"),
        ("limits: 5 <= x <= y <= 4", "no value is left"),
        ("limits: 1 <= x, y <= z", "unknown name"),
        ("limits: x, y <= 5", "write both ends"),
        ("limits: total(x) >= 5", "constant upper end"),
        ("input: x y, a[x], b[y]; limits: a <= b", "two lists"),
        ("play: left wins", "left wins if"),
        ("both: x -= 2**2**99", "past the limit"),
        ("both:", "expected a change"),
        ("const: min = 1", "reserved"),
        ("const: k = x", "cannot depend on a pile"),
        ("play: misery", "did you mean `misere`?"),
        ("players: A", "two names"),
        ("where: x > 0, y > 0", "`and`"),
    ] {
        let error = format!("piles: x, y\n{rest}")
            .parse::<Game>()
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(cause) && error.contains("line 2") && error.contains('^'),
            "{error}"
        );
    }
}

const PIECES: &[&str] = &[
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    ",",
    ";",
    ":",
    "#",
    "\"",
    "..",
    "**",
    "any",
    " if ",
    " for ",
    " in ",
    "not ",
    "!",
    "é",
    "\r",
    "\0",
    "99999999999999999999",
    "i",
    "-",
    "1e9",
    "^",
    "²",
    ",000",
    "_i",
    "$",
    " or ",
    "/",
    "=-",
    "<=",
    "sum(",
    " times ",
];

proptest! {
    #![proptest_config(config(20_000))]

    #[test]
    fn damaged_games_are_read_or_refused_without_a_panic(
        game in 0..bundled::GAMES.len(),
        damage in vec((any::<Index>(), 0..3_usize, select(PIECES)), 1..4),
    ) {
        let mut text: Vec<char> = bundled::GAMES[game].text.chars().collect();
        for (at, length, piece) in damage {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + length), piece.chars());
        }
        if let Err(error) = text.iter().collect::<String>().parse::<Game>() {
            prop_assert!(error.to_string().contains('^'), "{error}");
        }
    }
}

#[test]
fn weights_are_small_and_exist_only_if_the_moves_allow() {
    let find = |drops: &[[i64; 2]]| {
        weight::positive(
            2,
            &drops
                .iter()
                .map(|drop| drop.map(Int::from).to_vec())
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(find(&[[2, -1], [-1, 2]]), Some(vec![1.into(), 1.into()]));
    assert_eq!(find(&[[1, -1], [0, 1]]), Some(vec![2.into(), 1.into()]));
    assert_eq!(find(&[[-1000, 1]]), Some(vec![1.into(), 1001.into()]));
    assert_eq!(find(&[[1, -1], [-1, 1]]), None);
    assert_eq!(find(&[[0, 0]]), None);
}

#[test]
fn amounts_are_chosen_separately_after_any_operator() {
    for (short, long) in [
        (
            "x -= 1..3, y -= {0, 2}",
            "x -= i, y -= j for i in 1..3, j in {0, 2}",
        ),
        ("any -= 2..", "any -= i for i in 2..9"),
        (
            "x //= 2..y, y *= [0, 2]",
            "x = x // i, y = y*j for i in 2..y, j in {0, 2}",
        ),
        ("x %= divisors(y)", "x = x % i for i in 1..y if y % i == 0"),
        (
            "x = range(0, y, 4), y -= i..i + 1 for i in {1, 4}",
            "x = k, y -= j for k in {0, 4}, j in {1, 2, 4, 5}",
        ),
        ("x -= {i*i for i in 1..3}", "x -= i*i for i in 1.."),
    ] {
        let [short, long] = [short, long].map(|text| {
            targets(
                &format!("piles: x, y; left: {text}").parse().unwrap(),
                &[9, 6],
            )
        });
        assert!(short == long && short.len() > 1, "{short:?} {long:?}");
    }
}

#[test]
fn the_new_words_are_still_good_names() {
    let text = "piles: sum, xor, len, times; const: isqrt = 1, range = 2, total = 3, divisors = 0, all = 1, some = 1, every = 1, e5 = 1
left: sum -= isqrt, xor -= range, len -= total, times -= divisors + all + some + every + e5";
    assert_eq!(
        targets(&text.parse().unwrap(), &[5; 4]),
        [Point::of(&[4, 3, 2, 1])].into()
    );
    assert!(
        "piles: times, until, end; input: times until, times times (end)"
            .parse::<Game>()
            .is_ok()
    );
}

#[test]
fn limits_bound_every_number() {
    let text = "piles: s; input: t, t times (n k d, a[n]); start: s = sum(a) + abs(d)
limits: t <= 5, 1 <= n, total(n) <= 20, 2 <= a <= k < 100, abs(d) <= 7; both: s -= k";
    let game: Game = text.parse().unwrap();
    assert_eq!(game.problem.variables, ["s", "k", "t", "n", "d"]);
    let expected =
        [(2, 1987), (0, 99), (0, 5), (1, 20), (-7, 7)].map(|(low, high)| Interval::new(low, high));
    assert_eq!(
        (&game.problem.bounds[..], &game.problem.lists[0].bounds),
        (&expected[..], &Interval::new(2, 99))
    );
}
