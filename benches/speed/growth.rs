//! Every command at a small size, a usual one and ten times that, by the command line and by the library.
//! It leaves the jobs in `growth.json`, for the page's benchmark.

use std::time::{Duration, Instant};

use fastrand::Rng;
use oneortwo::generate::{Options, TestSuite};
use oneortwo::report::grundy::GrundyValues;
use oneortwo::report::{Budget, map};
use oneortwo::{Export, Game, Judge, Player, Solver};
use serde_json::{Value, json};

use crate::timing::{Job, PROGRAM, medians, scratch};

const LIMIT: Duration = Duration::from_secs(60);
const RUNS: usize = 3;

enum Command {
    Solve { input: String },
    Explain { piles: String },
    Play { pile: usize },
    Map { side: usize },
    Grundy { count: usize },
    Check { claim: &'static str },
    Derive,
    Export,
    Cases { count: usize },
}

/// What grows, its small and its usual size, and the game and the command at a size.
type Row = (&'static str, [usize; 2], fn(usize) -> (String, Command));

const ROWS: &[Row] = &[
    ("`solve`, cases by a derived rule", [10, 100_000], |n| {
        solve("oneortwo", format!("{n}\n{}", lines(n, 2, 1_000_000_000)))
    }),
    (
        "`solve`, the pile in 20 cases with a parameter",
        [100, 100_000],
        |n| {
            (
                include_str!("../games/threshold.game").into(),
                Command::Solve {
                    input: format!("20\n{}", lines(20, 2, n)),
                },
            )
        },
    ),
    ("`solve`, piles with fields", [10, 10_000], |n| {
        solve("cc-takeaway", format!("1\n{n} 20\n{}", lines(1, n, 200)))
    }),
    ("`solve`, moves with a signed pile", [5, 30], |n| {
        solve("cc-mixga", format!("1\n{n} 3\n{}", lines(1, n, 1)))
    }),
    ("`solve`, positions with draws", [20, 1000], |n| {
        solve("cf786a", format!("{n}\n3 2 7 11\n3 3 5 13\n"))
    }),
    (
        "`solve`, a list parameter, and every start",
        [10, 10_000],
        |n| {
            let mut order: Vec<usize> = (1..=n).collect();
            Rng::with_seed(1).shuffle(&mut order);
            solve("cf1033c", format!("{n}\n{}", line(order)))
        },
    ),
    ("`solve`, every prefix of a list", [10, 10_000], |n| {
        solve("cf705b", format!("{n}\n{}", lines(1, n, 1_000_000)))
    }),
    ("`solve`, every size of a pile", [10, 100_000], |n| {
        solve("cses1729", format!("{n} 3\n1 3 4\n"))
    }),
    ("`solve`, cases within a group", [10, 10_000], |n| {
        let cases = String::from_iter(
            lines(n, 3, 10_000)
                .lines()
                .map(|piles| format!("3 {piles}\n")),
        );
        solve("hdu1536", format!("2 2 5\n{n}\n{cases}0\n"))
    }),
    ("`explain`, piles of Nim", [10, 20_000], |n| {
        (
            "piles: a[n]; both: any -= 1..".into(),
            Command::Explain {
                piles: lines(1, n, 1_000_000),
            },
        )
    }),
    ("`explain`, a pile without a rule", [100, 100_000], |n| {
        (
            text("subtract-a-square"),
            Command::Explain {
                piles: n.to_string(),
            },
        )
    }),
    ("`play`, the same", [100, 100_000], |n| {
        (text("subtract-a-square"), Command::Play { pile: n })
    }),
    ("`map`, cells of Euclid's game", [100, 1_000_000], |n| {
        (text("euclid"), Command::Map { side: n.isqrt() })
    }),
    ("`grundy`, values by divisors", [100, 100_000], |n| {
        (text("deleting-divisors"), Command::Grundy { count: n })
    }),
    ("`check`, cases to verify", [100, 100_000], |n| {
        let game = format!(
            "piles: n; input: n; limits: 1 <= n <= {n}; both: n -= d for d in divisors(n) if d < n"
        );
        (
            game,
            Command::Check {
                claim: "n % 2 == 0",
            },
        )
    }),
    ("`derive`, the largest take", [4, 100], |n| {
        (format!("piles: n; both: n -= {{1, {n}}}"), Command::Derive)
    }),
    ("`export`, the limit of a table", [100, 10_000], |n| {
        (
            format!("piles: n; input: n; limits: n <= {n}; both: n -= i*i for i in 1.."),
            Command::Export,
        )
    }),
    ("`cases`, cases", [10, 10_000], |n| {
        (text("oneortwo"), Command::Cases { count: n })
    }),
];

/// A bundled game without its limits.
fn text(name: &str) -> String {
    let lines = Game::bundled_text(name).unwrap().split_inclusive('\n');
    lines.filter(|line| !line.starts_with("limits")).collect()
}

fn solve(name: &str, input: String) -> (String, Command) {
    (text(name), Command::Solve { input })
}

fn line(numbers: impl IntoIterator<Item = usize>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(" ") + "\n"
}

/// Lines of random numbers from 1 to `most`.
fn lines(count: usize, width: usize, most: usize) -> String {
    let mut rng = Rng::with_seed(1);
    (0..count)
        .map(|_| line((0..width).map(|_| rng.usize(1..=most))))
        .collect()
}

impl Command {
    /// Its words on the command line, and its standard input.
    fn words(&self) -> (String, &str) {
        match self {
            Self::Solve { input } => ("solve".into(), input),
            Self::Explain { piles } => ("explain --piles /dev/stdin".into(), piles),
            Self::Play { pile } => (format!("play {pile}"), "hint\nquit\n"),
            Self::Map { side } => (format!("map --json --size {side}"), ""),
            Self::Grundy { count } => (format!("grundy --values-only --json --count {count}"), ""),
            Self::Check { claim } => (format!("check {}", claim.replace(' ', "")), ""),
            Self::Derive => ("derive".into(), ""),
            Self::Export => ("export cpp".into(), ""),
            Self::Cases { count } => (format!("cases --count {count}"), ""),
        }
    }

    fn request(&self) -> Value {
        let (framing, none) = ("detect", "");
        match self {
            Self::Solve { .. } => {
                json!({"command": "solve", "framing": framing, "rule": "", "acceptsUnproved": false})
            }
            Self::Explain { piles } => json!({"command": "explain", "position": piles.trim()}),
            Self::Play { pile } => {
                json!({"command": "play", "position": pile.to_string(), "you": "left", "lines": ["hint"]})
            }
            Self::Map { side } => {
                json!({"command": "map", "size": side.to_string(), "format": "counts"})
            }
            Self::Grundy { count } => json!({"command": "values", "count": count.to_string()}),
            Self::Check { claim } => json!({"command": "check", "claim": claim, "given": none}),
            Self::Derive => json!({"command": "derive"}),
            Self::Export => {
                json!({"command": "export", "format": "cpp", "framing": framing, "rule": none, "acceptsUnproved": false})
            }
            Self::Cases { count } => json!({
                "command": "cases", "count": count.to_string(), "framing": framing, "rule": none, "acceptsUnproved": false,
                "max": none, "given": none, "seed": none, "files": none,
            }),
        }
    }

    /// The nearest thing that the library has.
    fn call(&self, game: &str) -> oneortwo::Result<()> {
        let game: Game = game.parse()?;
        let (mut solver, export) = (
            Solver::new(game.clone()).time_limit(LIMIT),
            Export::new(&game),
        );
        match self {
            Self::Solve { input } => Judge::new(solver).run(input.as_bytes(), std::io::sink()),
            Self::Explain { piles } => solver
                .winning_moves(&game.position(piles.split_whitespace())?, Player::Left, 20)
                .map(drop),
            Self::Play { pile } => solver
                .winning_moves(&game.position([pile])?, Player::Left, 1)
                .map(drop),
            Self::Map { side } => {
                map::OutcomeCounts::new(&game, *side, &Budget::new(LIMIT)).map(drop)
            }
            Self::Grundy { count } => {
                GrundyValues::alone(&game, Some(*count), &Budget::new(LIMIT)).map(drop)
            }
            Self::Check { claim } => {
                oneortwo::check(&game, Player::Left, claim, None, Duration::from_secs(10)).map(drop)
            }
            Self::Derive => oneortwo::derive(&game, LIMIT).map(drop),
            Self::Export => export.write("cpp").map(drop),
            Self::Cases { count } => {
                let options = Options {
                    count: Some(*count),
                    ..Options::default()
                };
                TestSuite::new(&game, &options, &Budget::new(LIMIT)).map(drop)
            }
        }
    }
}

pub fn run() {
    println!(
        "| Job, and what grows | Sizes | Command, ms | Library, ms | Command, MB |\n|---|--:|--:|--:|--:|"
    );
    let mut for_the_page: Vec<Value> = Vec::new();
    for (number, &(name, [small, usual], make)) in ROWS.iter().enumerate() {
        let sizes = [small, usual, 10 * usual];
        let figures = sizes.map(|size| {
            let (game, command) = make(size);
            let ((words, input), path) = (command.words(), scratch(&format!("growth-{number}-{size}")));
            std::fs::write(&path, input).unwrap();
            let arguments: Vec<&str> = [PROGRAM].into_iter().chain(words.split(' ')).chain(["-e", &game]).collect();
            let job = Job(&arguments, Some(&path));
            let memory = job.megabytes();
            let [time] = medians(&[job], RUNS);
            let start = Instant::now();
            command.call(&game).unwrap();
            for_the_page.push(json!({"name": name, "game": game, "request": command.request(), "input": path, "native": time}));
            [time, start.elapsed().as_secs_f64() * 1e3, memory]
        });
        let column = |kind: usize| figures.map(|own| format!("{:.0}", own[kind])).join(", ");
        println!(
            "| {name} | {} | {} | {} | {} |",
            sizes.map(|size| size.to_string()).join(", "),
            column(0),
            column(1),
            column(2)
        );
    }
    std::fs::write(
        scratch("growth.json"),
        Value::from(for_the_page).to_string(),
    )
    .unwrap();
}
