//! Slices, lists of lists and definitions, from the command line.

use crate::support::*;

fn status(game: &str, claim: &str) -> serde_json::Value {
    run(&["check", "-e", game, claim, "--json", "--time-limit", "200"]).json()["status"].clone()
}

#[test]
fn what_was_provable_stays_so_in_other_spellings() {
    let stairs = "piles: a[n]; both: a[i] -= k, a[i - 1] += k for i in 1..n - 1, k in 1..";
    let defined = "piles: x; def: ok(k) = k in 1..3; def: lost = x % 4 == 0; both: x -= k for k in 1..5 if ok(k)";
    for (game, claim, expected) in [
        (stairs, "xor(a[1::2]) != 0", "proved"),
        (stairs, "xor(a[::2]) != 0", "refuted"),
        (
            "piles: a[n]; both: any -= 1 if any == 1",
            "a.count(1) % 2 == 1",
            "proved",
        ),
        (
            "piles: a[n]; both: any -= 1..",
            "xor(set(a)) != 0",
            "refuted",
        ),
        (defined, "not lost", "proved"),
    ] {
        assert_eq!(status(game, claim), expected, "{claim}");
    }
}

#[test]
fn a_move_chooses_a_partition() {
    let game = "piles: a[n]; input: t, t times (n, a[n]); players: A, B
        both: any = [v for v in p] for p in partitions(any) if len(p) >= 2 and set(p) == p";
    let verdicts = feed(&["solve", "-e", game], "4\n1\n4\n2\n1 2\n3\n1 3 4\n1\n8\n").ok();
    assert_eq!(verdicts, "B\nB\nA\nB\n");
}
