//! Rules in other digits: finding and proving one, and answering a far position from nothing.

use crate::timing::{Job, PROGRAM, medians, scratch};

const RUNS: usize = 11;
const WYTHOFF: &str = include_str!("../../games/wythoff.game");

pub fn run() {
    println!("| Game | `derive`, ms | `solve` near 10^30, ms |\n|---|--:|--:|");
    let misere = format!("{WYTHOFF}play: misere");
    let pair = "618033988749894848204586834365 999999999999999999999999999999";
    for (name, game, case) in [
        ("Wythoff's game", WYTHOFF, pair),
        ("The same in misère play", &misere, pair),
        (
            "2-Wythoff",
            "piles: x, y; both: any -= 1..; both: x -= i, y -= j for i in 1.., j in 1.. if abs(i - j) <= 1",
            pair,
        ),
        (
            "Fibonacci nim",
            include_str!("../../games/fibonacci-nim.game"),
            pair,
        ),
        (
            "Mark-3",
            "piles: n; both: n -= 1..2; both: n //= 3 if n > 0",
            "999999999999999999999999999999",
        ),
    ] {
        let input = scratch("far-case.txt");
        std::fs::write(&input, format!("1\n{case}\n")).unwrap();
        let derive = Job(&[PROGRAM, "derive", "-e", game], None);
        let solve = Job(&[PROGRAM, "solve", "-e", game], Some(&input));
        assert!(derive.output().contains("Proved for all pile sizes."));
        let [derive, solve] = medians(&[derive, solve], RUNS);
        println!("| {name} | {derive:.0} | {solve:.0} |");
    }
}
