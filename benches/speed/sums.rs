//! Ten million piles of Nim against `wc -l`.

use std::fmt::Write;

use crate::timing::{Job, PROGRAM, medians, scratch};

pub fn run() {
    nim();
}

fn nim() {
    const LISTS: usize = 50;
    const PILES: usize = 200_000;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut text = format!("{LISTS}\n");
    for list in 0..LISTS {
        let mut piles: Vec<u32> = (0..PILES).map(|_| rng.u32(1..=1_000_000_000)).collect();
        // Every other list is a loss: its second half repeats its first.
        if list % 2 == 1 {
            piles.copy_within(..PILES / 2, PILES / 2);
        }
        let line: Vec<String> = piles.iter().map(u32::to_string).collect();
        writeln!(text, "{PILES}\n{}", line.join(" ")).unwrap();
    }
    let path = scratch("piles.txt");
    std::fs::write(&path, text).unwrap();
    let ours = [PROGRAM, "-e", "piles: a[n]; both: any -= 1.."];
    let jobs = [Job(&ours, Some(&path)), Job(&["wc", "-l"], Some(&path))];
    assert_eq!(jobs[0].output(), "Left\nRight\n".repeat(LISTS / 2));
    let [time, wc] = medians(&jobs, 21);
    println!(
        "\nNim: {time:.0} ms, `wc -l` {wc:.0} ms, ratio {:.1}",
        time / wc
    );
}
