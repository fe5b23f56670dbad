//! Positions that wrong solutions fail, drawn from a proved rule.
//!
//! Each goal is a set of positions where some slip would show, and automata supply members of it
//! however thin it is. Goals come in order of worth, so a short file gets the best ones.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::random::{below, shuffle};
use crate::base::setting::Setting;
use crate::find::rule::Rule;
use crate::find::{Solved, random};

use crate::find::listing::Query;
use crate::kernel::automaton::{Automaton, Digits, Letter, Machine, StateId, Track};
use crate::kernel::expr::{Expr, Op};

use crate::kernel::game::Point;
use crate::kernel::set_in;
use crate::table::each_cell;

/// Members drawn for a goal, before it is given up because the given condition refuses them all.
const TRIES: usize = 200;
/// The most remainders of one term, or of all piles together, that each get a case.
const MAX_REMAINDERS: i64 = 64;
/// Losses drawn for their repeating digits.
const REPETITIVE: usize = 32;

pub(super) struct Request<'a> {
    pub first: Player,
    pub count: usize,
    pub max: &'a Int,
    pub given: &'a Expr,
    pub seed: u64,
}

/// Which member of a set to take.
#[derive(Clone, Copy)]
enum Pick {
    Smallest,
    Largest,
    /// At random, with about as many digits as the bound.
    Large,
    /// At random, with any number of digits.
    Any,
}

struct RuleSampler<'a> {
    request: &'a Request<'a>,
    piles: Vec<Track>,
    /// The legal positions that meet the given condition, as far as automata can express it.
    allowed: Automaton,
    /// The allowed positions that lose, and those that win.
    verdicts: [Automaton; 2],
    cases: Vec<Point>,
    seen: FxHashSet<Point>,
    rng: Rng,
    budget: Budget,
}

/// The positions, the best first, and whether they were enough to meet every goal.
pub(super) fn generate(
    solved: &Solved,
    request: &Request<'_>,
    budget: &Budget,
) -> Result<(Vec<Point>, bool)> {
    let mut allowed = solved.prover.legal().clone();
    for condition in request.given.conjuncts() {
        // Whatever is left out here is enforced on each case.
        allowed = allowed
            .and_where(condition, budget)
            .or_else(|_| budget.check().map(|()| allowed))?;
    }
    let wins = solved
        .prover
        .set(solved.solution().claim(request.first), budget)?;
    let verdicts = [
        wins.clone().complement().and(&allowed, budget)?,
        wins.and(&allowed, budget)?,
    ];
    let (piles, rng) = (
        (0..solved.game().piles.len()).collect(),
        Rng::with_seed(request.seed),
    );
    let mut generator = RuleSampler {
        request,
        piles,
        allowed,
        verdicts,
        cases: Vec::new(),
        seen: FxHashSet::default(),
        rng,
        budget: budget.clone(),
    };
    // A random one comes first, so that the seed matters even to a single case.
    let verdict = generator.verdicts[usize::from(generator.rng.bool())].clone();
    generator.take(&verdict, Pick::Large, 1)?;
    generator.extremes()?;
    if let Some(rules) = solved.solution().rules() {
        generator.rule(&rules[request.first])?;
    }
    generator.smallest()?;
    generator.changes_of_verdict(&wins)?;
    if let Some(rules) = solved.solution().rules() {
        generator.boundaries(&rules[request.first])?;
    }
    if let Some(machines) = solved.solution().machines() {
        generator.states(&machines[request.first])?;
    }
    if wins.digits() != Digits::BINARY {
        generator.repetitive_losses()?;
    }
    let is_complete = !generator.is_full();
    generator.fill()?;

    Ok((generator.cases, is_complete))
}

/// The tests in a condition, each as a term and the values of it at which the test changes.
fn tests<'a>(condition: &'a Expr) -> Vec<(&'a Expr, Expr, Vec<Int>)> {
    let test = |node: &'a Expr| match node {
        Expr::In(term, members) => Some((node, (**term).clone(), members.to_vec())),
        Expr::Binary(op, left, right) if op.is_comparison() => Some(match (&**left, &**right) {
            (term, Expr::Const(value)) | (Expr::Const(value), term) => {
                (node, term.clone(), vec![value.clone()])
            }
            _ => (node, (**left).clone() - (**right).clone(), vec![Int::ZERO]),
        }),
        _ => None,
    };
    condition.nodes().into_iter().filter_map(test).collect()
}

fn with_neighbours(values: &[Int]) -> impl Iterator<Item = Int> {
    values
        .iter()
        .flat_map(|value| [0, -1, 1].map(|step| value + &step.into()))
}

fn modulus(term: &Expr) -> Option<i64> {
    if let Expr::Binary(Op::Mod | Op::Div, _, modulus) = term {
        modulus.as_int()?.small()
    } else {
        None
    }
}

impl RuleSampler<'_> {
    fn is_full(&self) -> bool {
        self.cases.len() >= self.request.count
    }

    fn set(&self, condition: &Expr) -> Result<Automaton> {
        set_in(self.allowed.digits(), condition, &self.budget)
    }

    fn is_allowed(&self, position: &Point) -> Result<bool> {
        Ok(position
            .values()
            .iter()
            .all(|pile| !pile.is_negative() && pile <= self.request.max)
            && self.allowed.contains(position.values())
            && self
                .request
                .given
                .holds(position.values(), &self.budget)
                .map_err(|error| position.blame(Setting::Given, error))?)
    }

    fn add(&mut self, position: Point) -> Result<()> {
        if !self.is_full() && self.is_allowed(&position)? && self.seen.insert(position.clone()) {
            self.cases.push(position);
        }
        Ok(())
    }

    /// Up to `count` members of `set` that are allowed.
    fn draw(&mut self, set: &Automaton, pick: Pick, count: usize) -> Result<Vec<Point>> {
        for attempt in 0..TRIES {
            let is_large = attempt == 0 && !matches!(pick, Pick::Any);
            let max = self.request.max.shift_right(if is_large {
                0
            } else {
                below(&mut self.rng, self.request.max.bits().max(1))
            });
            let rng = &mut self.rng;
            let mut arrange = |letters: &mut [Letter]| match pick {
                Pick::Smallest if attempt == 0 => {}
                Pick::Largest if attempt == 0 => letters.reverse(),
                _ => shuffle(rng, letters),
            };
            let members = set.members(
                &Query {
                    fixed: &[],
                    free: &self.piles,
                    max: Some(&max),
                    limit: count,
                },
                &mut arrange,
                &self.budget,
            )?;
            if members.is_empty() && max == *self.request.max {
                break;
            }
            let mut drawn: Vec<Point> = Vec::new();
            for position in members.into_iter().map(Point::new) {
                drawn.extend(self.is_allowed(&position)?.then_some(position));
            }
            if !drawn.is_empty() {
                return Ok(drawn);
            }
        }
        Ok(Vec::new())
    }

    fn take(&mut self, set: &Automaton, pick: Pick, count: usize) -> Result<()> {
        self.draw(set, pick, count)?
            .into_iter()
            .try_for_each(|position| self.add(position))
    }

    /// A member of `set` that meets `condition`, unless a case so far is one.
    fn cover(&mut self, set: &Automaton, condition: &Expr, pick: Pick) -> Result<()> {
        if self.is_full() {
            return Ok(());
        }
        let goal = set.and(&self.set(condition)?, &self.budget)?;
        if self.cases.iter().any(|case| goal.contains(case.values())) {
            Ok(())
        } else {
            self.take(&goal, pick, 1)
        }
    }

    /// The smallest and the largest positions, with each verdict, and the corners between them.
    fn extremes(&mut self) -> Result<()> {
        let (allowed, verdicts) = (self.allowed.clone(), self.verdicts.clone());
        for set in verdicts.iter().chain([&allowed]) {
            self.take(set, Pick::Smallest, 1)?;
            self.take(set, Pick::Largest, 1)?;
        }
        for pile in self.piles.clone() {
            let edge =
                self.set(&Expr::Var(pile).with(Op::Eq, allowed.least(pile).unwrap_or_default()))?;
            self.take(&edge.and(&allowed, &self.budget)?, Pick::Largest, 1)?;
        }
        Ok(())
    }

    /// Each case with each verdict; then each test, just where it turns and decides the verdict.
    fn rule(&mut self, rule: &Rule) -> Result<()> {
        let (allowed, formula) = (self.allowed.clone(), rule.formula());
        for (region, verdict) in rule
            .regions()
            .iter()
            .flat_map(|region| [0, 1].map(|verdict| (region, verdict)))
        {
            let goal = self.verdicts[verdict].and(&self.set(&region.when)?, &self.budget)?;
            self.take(&goal, Pick::Large, 1)?;
        }
        rule.exceptions
            .iter()
            .flatten()
            .try_for_each(|piles| self.add(Point::of(piles)))?;
        for (node, term, values) in tests(&formula) {
            if self.is_full() {
                break;
            }
            let forced = |truth: bool| {
                self.set(
                    &formula.rewrite(&|part| std::ptr::eq(part, node).then(|| Expr::int(truth))),
                )
            };
            let decides = forced(true)?
                .differs(&forced(false)?, &self.budget)?
                .and(&allowed, &self.budget)?;
            let near: Vec<Int> = match modulus(&term).filter(|&modulus| {
                modulus <= MAX_REMAINDERS && !matches!(term, Expr::Binary(Op::Div, ..))
            }) {
                Some(modulus) => (0..modulus).map(Int::from).collect(),
                None => with_neighbours(&values).collect(),
            };
            for value in near {
                self.cover(&decides, &term.clone().with(Op::Eq, value), Pick::Large)?;
            }
            for side in [node.clone(), !node.clone()] {
                self.take(
                    &decides.and(&self.set(&side)?, &self.budget)?,
                    Pick::Large,
                    1,
                )?;
            }
        }
        Ok(())
    }

    /// Every position of a small box at the least piles, where rules have most of their special cases.
    fn smallest(&mut self) -> Result<()> {
        let least: Vec<Int> = self
            .piles
            .iter()
            .map(|&pile| self.allowed.least(pile).unwrap_or_default())
            .collect();
        each_cell(
            &vec![[12, 4, 3, 2][least.len() - 1]; least.len()],
            |_, steps| {
                self.add(Point::new(
                    least
                        .iter()
                        .zip(steps)
                        .map(|(least, &step)| least + &step.into()),
                ))
            },
        )
    }

    /// Neighbours with different verdicts, along each pile.
    fn changes_of_verdict(&mut self, wins: &Automaton) -> Result<()> {
        for (pile, verdict) in self
            .piles
            .clone()
            .into_iter()
            .flat_map(|pile| [0, 1].map(|verdict| (pile, verdict)))
        {
            if self.is_full() {
                break;
            }
            let next: Vec<Expr> = self
                .piles
                .iter()
                .map(|&other| Expr::Var(other) + Expr::int(other == pile))
                .collect();
            let next_wins = crate::kernel::Claim::Set(wins.clone()).after(&next, &self.budget)?;
            let goal = self.verdicts[verdict].and(
                &if verdict == 1 {
                    next_wins.complement()
                } else {
                    next_wins
                },
                &self.budget,
            )?;
            for position in self.draw(&goal, Pick::Large, 1)? {
                self.add(Point::new(
                    next.iter()
                        .map(|value| value.eval(position.values(), &self.budget))
                        .collect::<Result<Vec<Int>>>()?,
                ))?;
                self.add(position)?;
            }
        }
        Ok(())
    }

    /// Both sides of each boundary, in each remainder of the piles.
    fn boundaries(&mut self, rule: &Rule) -> Result<()> {
        let (allowed, body) = (self.allowed.clone(), rule.body());
        let period = body
            .nodes()
            .into_iter()
            .filter_map(modulus)
            .fold(2, |period: i64, modulus| {
                num_integer::lcm(period, modulus).min(MAX_REMAINDERS)
            });
        for (_, term, values) in tests(&body)
            .into_iter()
            .filter(|test| !matches!(test.1, Expr::Binary(Op::Mod, ..)))
        {
            for value in with_neighbours(&values) {
                if self.is_full() {
                    return Ok(());
                }
                let line =
                    allowed.and(&self.set(&term.clone().with(Op::Eq, value))?, &self.budget)?;
                for (pile, remainder) in self
                    .piles
                    .clone()
                    .into_iter()
                    .flat_map(|pile| (0..period).map(move |remainder| (pile, remainder)))
                {
                    self.cover(
                        &line,
                        &Expr::Var(pile)
                            .with(Op::Mod, period)
                            .with(Op::Eq, remainder),
                        Pick::Any,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// For an automaton: a position that ends in each of its states.
    fn states(&mut self, machine: &Machine) -> Result<()> {
        let digits = machine.digits();
        let mut reached: FxHashSet<(StateId, u8)> = FxHashSet::from_iter([(0, 0)]);
        let mut pending = std::collections::VecDeque::from([((0, 0), Vec::new())]);
        while let Some(((state, resting), word)) = pending.pop_front().filter(|_| !self.is_full()) {
            for letter in 0..machine.letters() {
                if let Some(resting) = digits.resting_after(resting, letter)
                    && let next = (machine.step(state, letter), resting)
                    && reached.insert(next)
                {
                    let longer = [&word[..], &[letter]].concat();
                    let pile = |&pile: &Track| {
                        digits.value(longer.iter().map(|&letter| digits.digit(letter, pile)))
                    };
                    self.add(Point::new(self.piles.iter().map(pile)))?;
                    pending.push_back((next, longer));
                }
            }
        }
        Ok(())
    }

    /// Large losses whose digits repeat, where a solution in floating point rounds the wrong way.
    fn repetitive_losses(&mut self) -> Result<()> {
        for _ in 0..REPETITIVE {
            let (lost, max) = (&self.verdicts[0], self.request.max);
            let stretch = max.bits() as u32 + 1;
            let loss = random::repetitive(
                lost,
                self.piles.len(),
                max,
                stretch,
                &mut self.rng,
                &self.budget,
            )?;
            loss.map_or(Ok(()), |loss| self.add(Point::new(loss)))?;
        }
        Ok(())
    }

    /// Random cases, half of each verdict. They repeat only once new ones are hard to find.
    fn fill(&mut self) -> Result<()> {
        let (verdicts, mut misses) = (self.verdicts.clone(), [0; 2]);
        for round in 0.. {
            let verdict = round % 2;
            if self.is_full() || misses == [TRIES; 2] {
                break;
            }
            self.budget.spend(1)?;
            if misses[verdict] < TRIES {
                let (before, pick) = (
                    self.cases.len(),
                    if round % 8 < 2 {
                        Pick::Any
                    } else {
                        Pick::Large
                    },
                );
                let drawn = self.draw(&verdicts[verdict], pick, 1)?;
                let miss = if drawn.is_empty() { TRIES / 4 } else { 1 };
                drawn
                    .into_iter()
                    .try_for_each(|position| self.add(position))?;
                misses[verdict] = if self.cases.len() > before {
                    0
                } else {
                    TRIES.min(misses[verdict] + miss)
                };
            }
        }
        if self.cases.is_empty() && !self.is_full() {
            let query = Query {
                fixed: &[],
                free: &self.piles,
                max: Some(self.request.max),
                limit: 1,
            };
            return Err(
                if self
                    .allowed
                    .members(&query, &mut |_| (), &self.budget)?
                    .is_empty()
                {
                    Error::input(format!(
                        "no legal position has piles up to {} and meets the given condition",
                        self.request.max
                    ))
                    .with_setting(Setting::LargestPile, "{} sets that bound")
                } else {
                    Error::undecided(
                        "no position that was drawn meets the given condition, whose non-linear part can only be tried at random",
                    )
                },
            );
        }
        let repeats = self
            .cases
            .iter()
            .cycle()
            .take(self.request.count - self.cases.len())
            .cloned()
            .collect::<Vec<Point>>();
        self.cases.extend(repeats);
        Ok(())
    }
}
