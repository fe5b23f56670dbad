//! The families of games that coverage is measured on.

use fastrand::Rng;

const PILES: [&str; 3] = ["x", "y", "z"];

type Family = fn(&mut Rng) -> Vec<String>;

pub const ALL: [(&str, Family); 10] = [
    ("bundled", |_| bundled()),
    ("two-0..2", |_| all_small("normal")),
    ("two-0..2-misere", |_| all_small("misere")),
    ("two-0..4", |rng| {
        (0..200).map(|_| takes(rng, 2, 4)).collect()
    }),
    ("three-0..1", |rng| {
        (0..100).map(|_| takes(rng, 3, 1)).collect()
    }),
    ("three-0..2", |rng| {
        (0..60).map(|_| takes(rng, 3, 2)).collect()
    }),
    ("one-pile", |rng| {
        (0..100).map(|_| subtraction(rng)).collect()
    }),
    ("bounded-wythoff", |rng| {
        (0..200).map(|_| bounded_wythoff(rng)).collect()
    }),
    ("parameters", |rng| {
        (0..100).map(|_| with_parameters(rng)).collect()
    }),
    ("digits", |_| in_other_digits()),
];

fn bundled() -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games")).unwrap();
    let mut games: Vec<String> = files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    games.sort();
    games
}

fn take(side: &str, amounts: &[u32]) -> String {
    let changes: Vec<String> = PILES
        .iter()
        .zip(amounts)
        .filter(|take| *take.1 > 0)
        .map(|(pile, amount)| format!("{pile} -= {amount}"))
        .collect();
    format!("; {side}: {}", changes.join(", "))
}

fn play(rng: &mut Rng) -> &'static str {
    if rng.u32(..4) == 0 {
        "misere"
    } else {
        "normal"
    }
}

/// The 784 games in which each player has two takes with entries 0..2.
fn all_small(play: &str) -> Vec<String> {
    let pairs: Vec<[u32; 2]> = (1..9).flat_map(|a| (1..a).map(move |b| [a, b])).collect();
    let moves =
        |side: &str, pair: &[u32; 2]| pair.map(|code| take(side, &[code / 3, code % 3])).concat();
    let games = pairs
        .iter()
        .flat_map(|left| pairs.iter().map(move |right| (left, right)));
    games
        .map(|(left, right)| {
            format!(
                "piles: x, y; play: {play}{}{}",
                moves("left", left),
                moves("right", right)
            )
        })
        .collect()
}

/// Two or three distinct takes for each player. One game in four is misère.
fn takes(rng: &mut Rng, piles: usize, most: u32) -> String {
    let mut game = format!("piles: {}; play: {}", PILES[..piles].join(", "), play(rng));
    for side in ["left", "right"] {
        let count = rng.usize(2..=3);
        for code in rng.choose_multiple(1..(most + 1).pow(piles as u32), count) {
            game += &take(
                side,
                &(0..piles as u32)
                    .map(|pile| code / (most + 1).pow(pile) % (most + 1))
                    .collect::<Vec<u32>>(),
            );
        }
    }
    game
}

/// Three to five takes up to 60, shared or each player's own.
fn subtraction(rng: &mut Rng) -> String {
    let sides: &[&str] = if rng.u32(..4) == 0 {
        &["left", "right"]
    } else {
        &["both"]
    };
    let mut game = format!("piles: x; play: {}", play(rng));
    for side in sides {
        let count = rng.usize(3..=5);
        game.extend(
            rng.choose_multiple(1..=60, count)
                .into_iter()
                .map(|amount| take(side, &[amount])),
        );
    }
    game
}

/// Wythoff's three moves, each perhaps limited, with the second pile bounded.
fn bounded_wythoff(rng: &mut Rng) -> String {
    let mut game = format!(
        "piles: x, y; where: y <= {}; play: {}",
        rng.u32(1..=6),
        play(rng)
    );
    for changes in ["x -= i", "y -= i"] {
        let amounts = rng
            .choice([
                "1..",
                "1..",
                "1.. if i % 2 == 1",
                "1.. if i % 2 == 0",
                "1..3",
                "2..",
            ])
            .unwrap();
        game += &format!("; both: {changes} for i in {amounts}");
    }
    let both = [
        "x -= i, y -= i for i in 1..",
        "x -= i, y -= i for i in 1.. if i % 2 == 1",
        "x -= 2*i, y -= 2*i for i in 1..",
        "x -= 2*i, y -= i for i in 1..",
        "x -= i, y -= j for i in 1.., j in 1.. if abs(i - j) <= 1",
        "x -= i, y -= j for i in 1.., j in 1.. if (i + j) % 2 == 1",
        "x -= i, y -= j for i in 1.., j in 1.. if j <= i < 2*j + 2",
        "x -= i, y -= j for i in 1.., j in 1.. if i % 3 == j % 3",
    ];
    format!("{game}; both: {}", rng.choice(both).unwrap())
}

/// Up to two small takes, and one or two moves with a parameter k. One game in eight has a range between two parameters.
fn with_parameters(rng: &mut Rng) -> String {
    let mut game = format!("piles: n; play: {}", play(rng));
    if rng.u32(..8) == 0 {
        let range = rng
            .choice([
                "l..r",
                "l..l + r",
                "l..2*r",
                "l + 1..r + 1",
                "2*l..2*r",
                "r..l + r",
            ])
            .unwrap();
        return format!("{game}; input: n l r; limits: 1 <= l <= r; both: n -= {range}");
    }
    game += "; input: n k; limits: 1 <= k";
    let count = rng.usize(0..=2);
    for amount in rng.choose_multiple(1..=5, count) {
        game += &format!("; both: n -= {amount}");
    }
    let amounts = [
        "k", "k + 1", "k + 2", "2*k", "2*k + 1", "3*k", "1..k", "2..k", "k..2*k", "k..k + 2",
    ];
    let count = rng.usize(1..=2);
    for amount in rng.choose_multiple(amounts, count) {
        game += &format!("; both: n -= {amount}");
    }
    game
}

/// Relatives of Wythoff's game, Fibonacci nim and Mark, in normal and misère play.
fn in_other_digits() -> Vec<String> {
    let mut games: Vec<String> = Vec::new();
    for (slack, floor) in (0..4).flat_map(|slack| [(slack, 0), (slack, 1)]) {
        games.push(format!(
            "piles: x, y; where: min(x, y) >= {floor}; both: any -= 1..; \
             both: x -= i, y -= j for i in 1.., j in 1.. if abs(i - j) <= {slack}"
        ));
    }
    for next in ["i", "i + 1", "2*i - 1", "2*i", "2*i + 1", "3*i"] {
        games.push(format!(
            "piles: n, q; both: n -= i, q = {next} for i in 1..q"
        ));
    }
    for base in 2..=12 {
        games.push(format!(
            "piles: n; both: n -= 1..{base} - 1; both: n //= {base} if n > 0"
        ));
    }
    let both_ways =
        |game: &String| ["normal", "misere"].map(|play| format!("{game}; play: {play}"));
    games.iter().flat_map(both_ways).collect()
}
