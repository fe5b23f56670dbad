//! Games off the tuned paths, against the C++ that a contestant would write: a table, or a search with a `std::map`.

use fastrand::Rng;
use serde_json::Value;

use crate::timing::{Job, PROGRAM, baseline, medians, scratch};

#[derive(Clone, Copy)]
enum Work {
    /// So many cases, for a table.
    Cases(usize, fn(&mut Rng) -> Vec<u32>),
    /// So many Grundy values.
    Values(u32),
    /// One list, for a search.
    List(&'static [u32]),
}

const MILLION: u32 = 1_000_000;

/// The first ten are the main ones. The others are of other shapes, and were written to find gaps.
const GAMES: &[(&str, Work)] = &[
    (
        "doubling",
        Work::Cases(200, |rng| vec![rng.u32(1..=MILLION)]),
    ),
    (
        "threshold",
        Work::Cases(200, |rng| {
            vec![rng.u32(900_000..=MILLION), rng.u32(1..=MILLION)]
        }),
    ),
    (
        "given-takes",
        Work::Cases(100, |rng| {
            let head = [rng.u32(900_000..=MILLION), 10];
            head.into_iter()
                .chain((0..10).map(|_| rng.u32(1..=1000)))
                .collect()
        }),
    ),
    ("prime-less-one", Work::Cases(1, |_| vec![300_000])),
    (
        "two-squares",
        Work::Cases(1000, |rng| vec![rng.u32(..=3000), rng.u32(..=3000)]),
    ),
    ("squares", Work::Values(MILLION)),
    ("unequal-split", Work::Values(60_000)),
    ("not-twice", Work::List(&[11; 6])),
    ("neighbours", Work::List(&[8, 9, 7, 10, 9, 8, 7])),
    ("no-ties", Work::List(&[3, 9, 14, 17, 19, 22])),
    (
        "tripling",
        Work::Cases(200, |rng| vec![rng.u32(2..=MILLION)]),
    ),
    (
        "digit-takes",
        Work::Cases(50, |rng| vec![rng.u32(1..=MILLION), rng.u32(1..=1000)]),
    ),
    (
        "odd-divisors",
        Work::Cases(100, |rng| vec![rng.u32(1..=MILLION)]),
    ),
    (
        "no-repeat",
        Work::Cases(20, |rng| vec![rng.u32(1..=100_000), rng.u32(1..=30)]),
    ),
    (
        "larger-pile",
        Work::Cases(300, |rng| {
            vec![
                rng.u32(..=1000),
                rng.u32(..=1000),
                rng.u32(1..=20),
                rng.u32(1..=20),
            ]
        }),
    ),
    (
        "leave-some",
        Work::Cases(10, |rng| vec![rng.u32(1..=100_000)]),
    ),
    (
        "transfer",
        Work::Cases(300, |rng| vec![rng.u32(..=2000), rng.u32(..=2000)]),
    ),
    (
        "common-factor",
        Work::Cases(1000, |rng| vec![rng.u32(..=2000), rng.u32(..=2000)]),
    ),
    (
        "no-more-than-last",
        Work::Cases(100, |rng| vec![1, rng.u32(..=200_000), rng.u32(1..=40)]),
    ),
    (
        "small-cases",
        Work::Cases(20_000, |rng| {
            vec![rng.u32(..=5000), rng.u32(1..=50), rng.u32(1..=50)]
        }),
    ),
    (
        "tiny-takes",
        Work::Cases(100_000, |rng| {
            vec![
                rng.u32(..=100),
                3,
                rng.u32(1..=20),
                rng.u32(1..=20),
                rng.u32(1..=20),
            ]
        }),
    ),
    (
        "tiny-sums",
        Work::Cases(100_000, |rng| {
            vec![
                rng.u32(1..=20),
                3,
                rng.u32(..=100),
                rng.u32(..=100),
                rng.u32(..=100),
            ]
        }),
    ),
    ("up-to-root", Work::Values(500_000)),
    ("pairs", Work::List(&[9, 8, 9, 7, 9, 6])),
    (
        "merging",
        Work::List(&[
            31, 4, 15, 92, 65, 35, 89, 79, 32, 38, 46, 26, 43, 38, 32, 79, 50, 28, 84, 19, 71, 69,
        ]),
    ),
];

fn line(numbers: &[u32]) -> String {
    Vec::from_iter(numbers.iter().map(u32::to_string)).join(" ") + "\n"
}

pub fn run() {
    let [tables, search] = ["tables_baseline.cpp", "search_baseline.cpp"].map(baseline);
    println!(
        "| Game | Ours, ms | C++, ms | Ours / C++ | Ours, MB | C++, MB |\n|---|--:|--:|--:|--:|--:|"
    );
    let mut logarithms: Vec<f64> = Vec::new();
    for &(name, work) in GAMES {
        let game = format!("{}/benches/games/{name}.game", env!("CARGO_MANIFEST_DIR"));
        let (mut ours, mut theirs) = (vec![PROGRAM, "-g", &game], vec![&tables[..], name]);
        let mut rng = Rng::with_seed(1);
        let input = match work {
            Work::Cases(count, case) => {
                format!("{count}\n") + &String::from_iter((0..count).map(|_| line(&case(&mut rng))))
            }
            Work::List(piles) => format!("1\n{}\n{}", piles.len(), line(piles)),
            Work::Values(count) => count.to_string(),
        };
        match work {
            Work::Cases(..) => {}
            Work::List(_) => theirs[0] = &search,
            Work::Values(_) => {
                ours.splice(
                    1..1,
                    ["grundy", "--values-only", "--json", "--count", &input],
                );
                theirs.push(&input);
            }
        }
        let path = scratch("cases.txt");
        std::fs::write(&path, &input).unwrap();
        let jobs = [Job(&ours, Some(&path)), Job(&theirs, Some(&path))];
        let [mut output, expected] = jobs.each_ref().map(Job::output);
        if let Work::Values(_) = work {
            let report: Value = serde_json::from_str(&output).unwrap();
            let values = report["values"].as_array().unwrap().iter();
            output = format!("{}\n", values.filter_map(Value::as_u64).sum::<u64>());
        }
        assert_eq!(output, expected, "{name}");
        let ([time, theirs], [memory, their_memory]) =
            (medians(&jobs, 5), jobs.each_ref().map(Job::megabytes));
        let ratio = time / theirs;
        println!(
            "| `{name}` | {time:.0} | {theirs:.0} | {ratio:.2} | {memory:.0} | {their_memory:.0} |"
        );
        logarithms.push(ratio.ln());
    }
    let mean =
        |logarithms: &[f64]| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
    let (first, rest) = logarithms.split_at(10);
    println!(
        "\nGeometric means: {:.2} for the first ten, {:.2} for the rest.",
        mean(first),
        mean(rest)
    );
}
