//! Random typed expressions against Python's meaning, worked out naively by code that shares nothing with ours.

use std::rc::Rc;
use std::sync::Arc;

use fastrand::Rng;

use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::conditions::defined;
use crate::bounds::failure::can_fail;
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::kernel::expr::{Expr, Scope};
use crate::kernel::game::Game;

/// The variables are `x`, `y` and `n`. The bodies' names collide with those that they are given.
const GAME: &str = "piles: x, y; input: x y n, a[n]; both: x -= 1
    def: size = len(a) + x
    def: pick(c, u, v) = u if c else v
    def: above(p, v) = [i for i in p if i > v] + [v, v]
    def: ones(v) = 0 if v <= 0 else ones(v // 2) + v % 2 + y
    def: digits(v, p) = p if v <= 0 else digits(v // 3, [v % 3] + p)";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Py {
    Int(i128),
    List(Vec<Py>),
}

impl Py {
    fn int(&self) -> i128 {
        let Self::Int(value) = self else {
            panic!("{self:?}")
        };
        *value
    }

    fn list(&self) -> Vec<Self> {
        let Self::List(members) = self else {
            panic!("{self:?}")
        };
        members.clone()
    }

    fn ints(&self) -> Vec<i128> {
        self.list().iter().map(Self::int).collect()
    }
}

/// Why there is no value.
#[derive(Debug, PartialEq)]
enum Stop {
    Error,
    TooLarge,
}

type Outcome = Result<Py, Stop>;
/// The innermost last.
type Names = [(&'static str, Py)];
type Meaning = Rc<dyn Fn(&Names) -> Outcome>;

#[derive(Clone)]
struct Sample {
    text: String,
    value: Meaning,
}

fn int(value: impl Into<i128>) -> Outcome {
    let value: i128 = value.into();
    (value.abs() < 1 << 40)
        .then_some(Py::Int(value))
        .ok_or(Stop::TooLarge)
}

fn list(members: impl IntoIterator<Item = Py>) -> Outcome {
    let members: Vec<Py> = members.into_iter().take(101).collect();
    (members.len() <= 100)
        .then_some(Py::List(members))
        .ok_or(Stop::TooLarge)
}

fn ints(members: impl IntoIterator<Item = i128>) -> Outcome {
    list(members.into_iter().map(Py::Int))
}

fn small(value: usize, most: usize) -> Result<(), Stop> {
    (value <= most).then_some(()).ok_or(Stop::TooLarge)
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

fn lcm(values: Vec<i128>) -> Outcome {
    values.into_iter().try_fold(Py::Int(1), |a, b| {
        int((a.int() * b).abs() / gcd(a.int(), b).max(1))
    })
}

fn partitions(whole: i128, least: i128) -> Vec<Vec<Py>> {
    let after = |first: i128| {
        partitions(whole - first, first)
            .into_iter()
            .map(move |rest| [vec![Py::Int(first)], rest].concat())
    };
    if whole == 0 {
        vec![vec![]]
    } else {
        (least..=whole).flat_map(after).collect()
    }
}

fn combinations(members: &[Py], size: i128) -> Vec<Vec<Py>> {
    let after = |at: usize| {
        combinations(&members[at + 1..], size - 1)
            .into_iter()
            .map(move |rest| [&members[at..=at], &rest].concat())
    };
    if size == 0 {
        vec![vec![]]
    } else {
        (0..members.len()).flat_map(after).collect()
    }
}

fn product(rows: &[Py]) -> Outcome {
    let Some((first, rest)) = rows.split_first() else {
        return list([Py::List(vec![])]);
    };
    let rest = product(rest)?.list();
    list(first.list().iter().flat_map(|one| {
        rest.iter()
            .map(move |rest| Py::List([vec![one.clone()], rest.list()].concat()))
    }))
}

fn slice(members: &[Py], start: Option<i128>, stop: Option<i128>, step: i128) -> Outcome {
    let length = members.len() as i128;
    let place = |end: i128| if end < 0 { end + length } else { end };
    let mut indices: Vec<i128> = (0..length).collect();
    if step < 0 {
        indices.reverse();
    }
    let is_reached = |index: i128, end: i128| (index - place(end)) * step >= 0;
    indices.retain(|&index| {
        start.is_none_or(|start| is_reached(index, start))
            && !stop.is_some_and(|stop| is_reached(index, stop))
    });
    list(
        indices
            .into_iter()
            .step_by(step.unsigned_abs() as usize)
            .map(|index| members[index as usize].clone()),
    )
}

fn look_up(names: &Names, name: &str) -> Py {
    names.iter().rfind(|own| own.0 == name).unwrap().1.clone()
}

fn named(name: &'static str) -> Sample {
    Sample {
        text: name.into(),
        value: Rc::new(move |names| Ok(look_up(names, name))),
    }
}

struct Drawer {
    rng: Rng,
    /// With their depths.
    names: Vec<(&'static str, usize)>,
    /// How many more levels there may be.
    room: usize,
}

impl Drawer {
    /// `form` with its `$0`, `$1` and so on drawn at these depths. `apply` gets their values, and then the game's `x`, `y` and `a`.
    fn strict(
        &mut self,
        form: &str,
        depths: &[usize],
        apply: impl Fn(&[Py]) -> Outcome + 'static,
    ) -> Sample {
        let parts: Vec<Sample> = depths.iter().map(|&depth| self.draw(depth)).collect();
        let put = |text: String, (at, part): (usize, &Sample)| {
            text.replace(&format!("${at}"), &part.text)
        };
        Sample {
            text: parts.iter().enumerate().fold(form.into(), put),
            value: Rc::new(move |names| {
                let values = parts.iter().map(|part| (part.value)(names));
                apply(
                    &values
                        .chain(names[..3].iter().map(|own| Ok(own.1.clone())))
                        .collect::<Result<Vec<Py>, Stop>>()?,
                )
            }),
        }
    }

    fn draw(&mut self, depth: usize) -> Sample {
        if self.room == 0 || self.rng.u8(..8) == 0 {
            return self.leaf(depth);
        }
        self.room -= 1;
        let sample = match (depth, self.rng.u8(..10)) {
            (..=1, 0..=1) => self.of_any_type(depth),
            (0, _) => self.number(),
            (1, 2..=3) => self.numbers(),
            (2, 0..=3) => self.lists(),
            _ => self.list(depth),
        };
        self.room += 1;
        sample
    }

    fn leaf(&mut self, depth: usize) -> Sample {
        let is_visible = |own: &&(&str, usize)| {
            self.names.iter().rfind(|last| last.0 == own.0).unwrap().1 == depth
        };
        let names: Vec<&'static str> = self
            .names
            .iter()
            .filter(is_visible)
            .map(|own| own.0)
            .collect();
        let value = self.rng.i128(0..4);
        match (depth, self.rng.choice(names)) {
            (_, Some(name)) if self.rng.u8(..4) > 0 => named(name),
            (0, _) => self.strict(&value.to_string(), &[], move |_| int(value)),
            _ => {
                let room = std::mem::take(&mut self.room);
                let pair = self.strict("[$0, $1]", &[depth - 1; 2], |of| list(of[..2].to_vec()));
                self.room = room;
                pair
            }
        }
    }

    fn of_any_type(&mut self, depth: usize) -> Sample {
        let chosen = |of: &[Py]| Ok(of[if of[0].int() != 0 { 1 } else { 2 }].clone());
        match self.rng.u8(..7) {
            0 => self.strict("$0[$1]", &[depth + 1, 0], |of| {
                of[0]
                    .list()
                    .get(of[1].int() as usize)
                    .cloned()
                    .ok_or(Stop::Error)
            }),
            1 => self.strict("$0[-2]", &[depth + 1], |of| {
                of[0].list().into_iter().nth_back(1).ok_or(Stop::Error)
            }),
            2 => self.strict("min($0)", &[depth + 1], |of| {
                of[0].list().into_iter().min().ok_or(Stop::Error)
            }),
            3 => self.strict("max($0, $1)", &[depth; 2], |of| {
                Ok(of[0].clone().max(of[1].clone()))
            }),
            4 => self.strict("pick($0, $1, $2)", &[0, depth, depth], chosen),
            _ => {
                let [then, condition, otherwise] = [depth, 0, depth].map(|depth| self.draw(depth));
                Sample {
                    text: format!(
                        "({} if {} else {})",
                        then.text, condition.text, otherwise.text
                    ),
                    value: Rc::new(move |names| {
                        (if (condition.value)(names)?.int() != 0 {
                            &then
                        } else {
                            &otherwise
                        }
                        .value)(names)
                    }),
                }
            }
        }
    }

    fn number(&mut self) -> Sample {
        let depth = self.rng.usize(1..=2);
        match self.rng.u8(..18) {
            0 => self.strict("($0 + $1)", &[0, 0], |of| int(of[0].int() + of[1].int())),
            1 => self.strict("($0 - $1)", &[0, 0], |of| int(of[0].int() - of[1].int())),
            2 => self.strict("(12 // abs($0))", &[0], |of| {
                int(12_i128.checked_div(of[0].int().abs()).ok_or(Stop::Error)?)
            }),
            3 => self.strict("sum($0)", &[1], |of| int(of[0].ints().iter().sum::<i128>())),
            4 => self.strict("len($0)", &[depth], |of| int(of[0].list().len() as i128)),
            5 => self.strict("($0 < $1)", &[depth; 2], |of| int(of[0] < of[1])),
            6 => self.strict("($0 == $1)", &[depth; 2], |of| int(of[0] == of[1])),
            7 => self.strict("($0 not in $1)", &[depth - 1, depth], |of| {
                int(!of[1].list().contains(&of[0]))
            }),
            8 => self.strict("$0.count($1)", &[depth, depth - 1], |of| {
                int(of[0].list().iter().filter(|one| **one == of[1]).count() as i128)
            }),
            9 => self.strict("gcd($0)", &[1], |of| {
                int(of[0].ints().into_iter().fold(0, gcd))
            }),
            10 => self.strict("lcm($0)", &[1], |of| lcm(of[0].ints())),
            11 => self.strict("lcm($0, gcd($1, $2))", &[0; 3], |of| {
                lcm(vec![of[0].int(), gcd(of[1].int(), of[2].int())])
            }),
            12 => self.strict("(bit_length($0) - bit_count($1))", &[0, 0], |of| {
                let [one, other] = [0, 1].map(|at| format!("{:b}", of[at].int().abs()));
                int(one.trim_start_matches('0').len() as i128 - other.matches('1').count() as i128)
            }),
            13 => self.strict("any($0)", &[1], |of| {
                int(of[0].ints().iter().any(|&one| one != 0))
            }),
            14 => self.strict("size", &[], |of| {
                int(of[2].list().len() as i128 + of[0].int())
            }),
            15 => self.strict("ones($0)", &[0], |of| {
                let digits = std::iter::successors(Some(of[0].int()), |rest| Some(rest / 2));
                int(digits
                    .take_while(|&rest| rest > 0)
                    .map(|rest| rest % 2 + of[2].int())
                    .sum::<i128>())
            }),
            16 => self.strict("xor($0)", &[1], |of| {
                int(of[0].ints().into_iter().fold(0, |a, b| a ^ b))
            }),
            _ => self.strict("max($0)", &[1], |of| {
                of[0].list().into_iter().max().ok_or(Stop::Error)
            }),
        }
    }

    fn numbers(&mut self) -> Sample {
        match self.rng.u8(..5) {
            0 => self.strict("($0..$1 + y)", &[0, 0], |of| {
                ints(of[0].int()..=of[1].int() + of[3].int())
            }),
            1 => self.strict("accumulate($0)", &[1], |of| {
                let members = of[0].ints();
                ints((1..=members.len()).map(|end| members[..end].iter().sum()))
            }),
            2 => self.strict("factors($0)", &[0], |of| {
                let whole = of[0].int();
                small(whole.max(0) as usize, 999)?;
                let primes = (2..=whole).filter(|p| (2..*p).all(|d| p % d != 0));
                ints(primes.flat_map(|p| {
                    (1..10)
                        .filter(move |&power| whole % p.pow(power) == 0)
                        .map(move |_| p)
                }))
            }),
            3 => self.strict("above($0, $1)", &[1, 0], |of| {
                list(
                    of[0]
                        .list()
                        .into_iter()
                        .filter(|one| *one > of[1])
                        .chain(vec![of[1].clone(); 2]),
                )
            }),
            _ => self.strict("digits($0, $1)", &[0, 1], |of| {
                let rests = std::iter::successors(Some(of[0].int()), |rest| Some(rest / 3));
                let rests: Vec<i128> = rests.take_while(|&rest| rest > 0).collect();
                ints(rests.iter().rev().map(|rest| rest % 3).chain(of[1].ints()))
            }),
        }
    }

    fn lists(&mut self) -> Sample {
        match self.rng.u8(..3) {
            0 => self.strict("partitions($0)", &[0], |of| {
                small(of[0].int().max(0) as usize, 12)?;
                list(partitions(of[0].int(), 1).into_iter().map(Py::List))
            }),
            1 => self.strict("combinations($0, $1)", &[1, 0], |of| {
                small(of[0].list().len(), 8)?;
                let size = Some(of[1].int())
                    .filter(|&size| size >= 0)
                    .ok_or(Stop::Error)?;
                list(combinations(&of[0].list(), size).into_iter().map(Py::List))
            }),
            _ => self.strict("product($0)", &[2], |of| product(&of[0].list())),
        }
    }

    fn list(&mut self, depth: usize) -> Sample {
        let sorted = |of: &[Py]| {
            let mut members = of[0].list();
            members.sort();
            members
        };
        match self.rng.u8(..12) {
            0 => self.strict("($0 + $1)", &[depth; 2], |of| {
                list([of[0].list(), of[1].list()].concat())
            }),
            1 => self.strict("($1 * $0)", &[depth, 0], |of| {
                small(of[1].int().max(0) as usize, 100)?;
                list((0..of[1].int()).flat_map(|_| of[0].list()))
            }),
            2 => self.strict("([$0] * 3)", &[depth - 1], |of| {
                list(vec![of[0].clone(); 3])
            }),
            3 => self.strict("sorted($0)", &[depth], move |of| list(sorted(of))),
            4 => self.strict("set($0)[:]", &[depth], move |of| {
                list(sorted(of).chunk_by(Py::eq).map(|run| run[0].clone()))
            }),
            5 => self.strict("$0[$1:$2]", &[depth, 0, 0], |of| {
                match of[1].int().min(of[2].int()) {
                    ..0 => Err(Stop::Error),
                    _ => slice(&of[0].list(), Some(of[1].int()), Some(of[2].int()), 1),
                }
            }),
            6 | 7 => {
                let [start, stop] =
                    [(); 2].map(|()| Some(self.rng.i128(-5..6)).filter(|_| self.rng.bool()));
                let step = self.rng.choice([1, 2, 3, -1, -2]).unwrap();
                let [from, to] =
                    [start, stop].map(|end| end.map(|end| end.to_string()).unwrap_or_default());
                self.strict(&format!("$0[{from}:{to}:{step}]"), &[depth], move |of| {
                    slice(&of[0].list(), start, stop, step)
                })
            }
            _ => {
                let loops = self.rng.usize(1..=2);
                let (element, clauses, value) = self.generator(depth, loops);
                Sample {
                    text: format!("[{element}{clauses}]"),
                    value,
                }
            }
        }
    }

    /// The element, the clauses and the meaning.
    fn generator(&mut self, depth: usize, loops: usize) -> (String, String, Meaning) {
        if loops == 0 {
            let Sample { text, value } = self.draw(depth - 1);
            return (
                text,
                String::new(),
                Rc::new(move |names| list([value(names)?])),
            );
        }
        let (name, of_name) = (
            self.rng.choice(["i", "v", "p", "x"]).unwrap(),
            self.rng.usize(..3) / 2,
        );
        let source = self.draw(of_name + 1);
        self.names.push((name, of_name));
        let conditions: Vec<Sample> = (0..self.rng.usize(..5) / 2).map(|_| self.draw(0)).collect();
        let (element, later, inner) = self.generator(depth, loops - 1);
        self.names.pop();
        let tests: String = conditions
            .iter()
            .map(|one| format!(" if {}", one.text))
            .collect();
        let clauses = format!(" for {name} in {}{tests}{later}", source.text);
        let value = move |names: &Names| {
            let mut members: Vec<Py> = Vec::new();
            'turns: for member in (source.value)(names)?.list() {
                let names = [names, &[(name, member)]].concat();
                for condition in &conditions {
                    if (condition.value)(&names)?.int() == 0 {
                        continue 'turns;
                    }
                }
                members.extend(inner(&names)?.list());
            }
            list(members)
        };
        (element, clauses, Rc::new(value))
    }
}

impl Drawer {
    fn new() -> Self {
        Self {
            rng: Rng::with_seed(21),
            names: vec![("x", 0), ("y", 0), ("a", 1)],
            room: 0,
        }
    }

    fn in_round(&mut self, round: usize) -> Sample {
        self.room = 1 + round % 4;
        match round % 2 {
            0 => self.draw(0),
            // A number that tells lists apart.
            _ => self.strict(
                "sum((7*i + 1) ^ ((i + 1)*b[i]) for b in [$0] for i in range(len(b)))",
                &[1],
                |of| {
                    int((0..)
                        .zip(of[0].ints())
                        .map(|(i, member): (i128, i128)| (7 * i + 1) ^ ((i + 1) * member))
                        .sum::<i128>())
                },
            ),
        }
    }
}

/// Numbers made of `x`, `y` and a list with its length, by every form of the notation.
pub(crate) fn random_expressions(rounds: usize) -> impl Iterator<Item = Expr> {
    let (game, mut drawer): (Game, _) = (GAME.parse().unwrap(), Drawer::new());
    (0..rounds).filter_map(move |round| game.claim("test", &drawer.in_round(round).text).ok())
}

/// Whether we may stop early, or pass over a value that nothing is compared with, where Python goes on and fails.
fn may_cut_short(text: &str) -> bool {
    ["any(", " not in ", ".count(", "min("]
        .iter()
        .any(|form| text.contains(form))
}

#[test]
fn random_typed_expressions_mean_what_they_do_in_python() {
    let game: Game = GAME.parse().unwrap();
    let mut drawer = Drawer::new();
    let ranges = vec![Interval::new(0, 4); 3];
    let lists = [ListBounds {
        length: Interval::new(0, 4),
        members: Interval::new(-2, 4),
    }];
    let (mut values, mut errors) = (0, 0);
    for round in 0..3000 {
        let Sample { text, value } = drawer.in_round(round);
        let expr = match game.claim("test", &text) {
            Ok(expr) => expr,
            Err(error) => {
                let causes = [
                    "division by zero",
                    "outside a list",
                    "empty list",
                    "below zero",
                    "past the limit",
                ];
                assert!(
                    causes.iter().any(|cause| error.message().contains(cause)),
                    "{error}"
                );
                continue;
            }
        };
        let printed = expr.show(&game.problem.variables);
        let reread = game
            .claim("printed", &printed)
            .unwrap_or_else(|error| panic!("{text}\n{error}"));
        for _ in 0..4 {
            let rng = &mut drawer.rng;
            let (x, y) = (rng.i64(0..=4), rng.i64(0..=4));
            let a: Vec<i64> = (0..rng.usize(..=4)).map(|_| rng.i64(-2..=4)).collect();
            let names = [
                ("x", int(x)),
                ("y", int(y)),
                ("a", ints(a.iter().map(|&one| one.into()))),
            ];
            let expected = value(&names.map(|(name, value)| (name, value.unwrap())));
            if expected == Err(Stop::TooLarge) {
                continue;
            }
            let variables = [x.into(), y.into(), a.len().into()];
            let members: [Arc<[Int]>; 1] = [a.iter().map(|&one| one.into()).collect()];
            let budget = Budget::of_steps(1 << 24);
            let eval = |expr: &Expr| {
                expr.eval_in(&Scope::new(&variables, &members), &budget)
                    .ok()
            };
            let (found, place) = (
                eval(&expr),
                format!("{text}\n{printed}\nat {x}, {y}, {a:?}"),
            );
            assert_eq!(eval(&reread), found, "{place}");
            assert!(
                found.is_some() || (!expr.is_total() && can_fail(&expr, &ranges)),
                "{place}"
            );
            let Ok(expected) = expected else {
                assert!(found.is_none() || may_cut_short(&text), "{place}");
                assert!(
                    found.is_some()
                        || eval(&defined(&expr)) != Some(Int::ONE)
                        || text.contains("digits")
                        || text.contains("ones"),
                    "{place}"
                );
                errors += 1;
                continue;
            };
            let expected = Int::from(expected.int() as i64);
            let fixed = expr
                .with_lists(&members)
                .at(&variables.clone().map(Expr::Const), &budget)
                .unwrap();
            for found in [
                found,
                eval(&expr.unrolled()),
                eval(&fixed),
                eval(&fixed.unrolled()),
            ] {
                assert_eq!(found.as_ref(), Some(&expected), "{place}");
            }
            assert!(fixed.is_closed() && !expr.has_free_names(), "{place}");
            assert!(
                Bounds::new(&ranges, &lists).of(&expr).contains(&expected),
                "{place}"
            );
            values += 1;
        }
    }
    assert!(
        values > 6000 && errors > 300,
        "{values} values and {errors} errors"
    );
}
