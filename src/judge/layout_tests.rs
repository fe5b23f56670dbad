//! Layouts that are answered in bulk, against the careful reader and the solver alone.

use std::fmt::Write as _;

use fastrand::Rng;

use super::*;
use crate::kernel::game::Game;

/// The verdicts, the notes and the error.
type Report = (String, Vec<String>, Option<String>);

/// A game, and how to write a case of it.
type Sample = (&'static str, fn(&mut Rng) -> String);

const SAMPLES: [Sample; 12] = [
    (
        "piles: a[n]; input: t, t times (n, a[n]); both: any -= 1..",
        list,
    ),
    (
        "piles: a[n]; input: t, t times (n, a[n]); limits: 1 <= n, 1 <= a <= 1e9, total(n) <= 2000; both: any -= 1..",
        list,
    ),
    (
        "piles: a[n]; input: (n, a[n]) until 0; limits: sum(a) % 97 != 5; octal: 0.77",
        list,
    ),
    (
        "piles: a[n]; input: t, t times (n, a[n]); both: any -= 1..; play: misere",
        list,
    ),
    (
        "piles: a[n]; input: (n k, a[n]) until end; limits: 1 <= k, max(a) != k; both: any -= 1..k",
        |rng| list(rng).replacen('\n', &format!(" {}\n", rng.u32(1..9)), 1),
    ),
    (
        "piles: a[n]; input: t, t times (n, (a b)[n]); limits: all(a[i] != b[i] + 7 for i in range(n)), 1 <= b; both: any -= 1..",
        |rng| {
            let length = length(rng);
            let records = (0..length).map(|_| format!("{} {}\n", pile(rng), pile(rng)));
            format!("{length}\n{}", String::from_iter(records))
        },
    ),
    (
        "piles: a[n]; input: (n a[n]) until 0; both: any -= {1, 2}",
        |rng| list(rng).replacen('\n', " ", 1),
    ),
    (
        "piles: n; input: t, t times (n k); limits: 1 <= k, n % k != 11; both: n -= 1..k",
        pair,
    ),
    (
        "piles: x, y; input: (x y) until 0; both: x -= 1, y -= 1; left: x -= 2; right: y -= 2",
        pair,
    ),
    (
        "piles: n; input: (a b) until end; start: n = a - b + 999999990; limits: total(n) <= 5e10; both: n -= {1, 2}",
        pair,
    ),
    (
        "piles: x, y; input: t, t times (x y); both: x -= 1..; both: y -= 1..; both: x -= k, y -= k for k in 1..",
        |rng| format!("{} {}\n", rng.u32(..20), rng.u32(..20)),
    ),
    (
        "piles: n; input: (k m, m times (n)) until end; limits: 1 <= k <= 9; both: n -= 1..k",
        |rng| {
            let piles = Vec::from_iter((0..length(rng)).map(|_| format!("{}\n", pile(rng))));
            format!("{} {}\n{}", rng.u32(1..3), piles.len(), piles.concat())
        },
    ),
];

fn pile(rng: &mut Rng) -> u32 {
    if rng.bool() {
        rng.u32(1..4)
    } else {
        rng.u32(1..=1_000_000_000)
    }
}

fn length(rng: &mut Rng) -> usize {
    if rng.u8(..12) == 0 {
        rng.usize(60..200)
    } else {
        rng.usize(1..5)
    }
}

fn pair(rng: &mut Rng) -> String {
    format!("{} {}\n", pile(rng), pile(rng))
}

/// Half of them are lost in a sum.
fn list(rng: &mut Rng) -> String {
    let piles = Vec::from_iter((0..length(rng)).map(|_| pile(rng))).repeat(rng.usize(1..=2));
    let piles = Vec::from_iter(piles.iter().map(u32::to_string));
    format!("{}\n{}\n", piles.len(), piles.join(" "))
}

/// Cases of `sample`, most often with a few oddities or faults.
fn input((game, case): Sample, rng: &mut Rng) -> String {
    const CHANGES: [&str; 13] = [
        "\n",
        " ",
        "\n\n",
        " # 5\n",
        ",",
        " -",
        " 0 ",
        "\n0\n",
        "\n0 0\n",
        "x ",
        "0 ",
        "000000000 ",
        "000000000000\n",
    ];
    let (count, mut text) = (rng.usize(1..120), String::new());
    if game.contains("t times") {
        writeln!(text, "{}", count + rng.usize(..8) / 7 - rng.usize(..8) / 7).unwrap();
    }
    text.extend((0..count).map(|_| case(rng)));
    for _ in 0..rng.usize(..3) {
        let gaps = Vec::from_iter(text.match_indices([' ', '\n']).map(|gap| gap.0));
        let at = rng.choice(gaps).unwrap();
        text.replace_range(at..=at, rng.choice(CHANGES).unwrap());
    }
    match rng.u8(..8) {
        0 => text.replace('\n', "\r\n"),
        1 => text.replace('\n', " \n"),
        2 => text.replace(' ', "\n"),
        _ => text,
    }
}

fn report(game: &Game, run: impl FnOnce(Judge<'_>, &mut Vec<u8>) -> Result<()>) -> Report {
    let (mut output, mut notes) = (Vec::new(), Vec::new());
    let judge = Judge::new(Solver::new(game.clone())).on_note(|note| notes.push(note.into()));
    let error = run(judge, &mut output).err().map(|error| error.to_string());
    (String::from_utf8(output).unwrap(), notes, error)
}

/// Gives a byte at a time, so that no number is found ahead.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn bulk_answers_notes_and_errors_are_the_careful_ones() {
    let mut rng = Rng::with_seed(1);
    for sample in SAMPLES {
        let game: Game = sample.0.parse().unwrap();
        // An output of its own keeps every case from the bulk reader.
        let twin = format!("{}; output: \"\".join(winner for i in 1..1)", sample.0);
        let twin: Game = twin.parse().unwrap();
        for _ in 0..12 {
            let text = input(sample, &mut rng);
            let expected = report(&twin, |judge, output| {
                judge.run(Trickle(text.as_bytes()), output)
            });
            let read_at = |buffer: &mut [u8], offset| {
                text.as_bytes()
                    .get(offset as usize..)
                    .unwrap_or_default()
                    .read(buffer)
            };
            let size = rng.choice([200, 3000, BLOCK]).unwrap();
            let actual = report(&game, |judge, output| {
                judge.run_in_parallel(&read_at, 3, size, output)
            });
            assert_eq!(actual, expected, "{}\n{text}", sample.0);
        }
    }
}
