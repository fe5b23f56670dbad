//! Trading many exceptions of a rule on two piles for a few clauses.
//!
//! Near the origin a game can keep another pattern for a long while before it settles. Those
//! positions fill triangles and streaks, and a *patch* names one by a few tests on sums of the piles.

use std::cmp::Reverse;

use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::MAX_CLAUSES;
use super::rule::{Clause, Rule, cost, phrase};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Op};
use crate::table::Batch;

/// Fewer exceptions than this read well as they are.
const MIN_EXCEPTIONS: usize = 24;
/// No patch pays for fewer of one verdict.
const MIN_PATCHED: usize = 8;
const MAX_CELLS: usize = 1 << 15;
const MAX_PATCHES: usize = 10;
const MAX_TESTS: usize = 4;
/// The factors of the sums whose remainders are tried too.
const PLAIN_SUMS: [Pair; 6] = [[1, 0], [0, 1], [1, 1], [1, -1], [1, 2], [2, 1]];
const MAX_SUMS: usize = 18;
const MAX_STEP: i64 = 8;
const MAX_MODULUS: usize = 16;
/// What a character of the rule is worth in a score, and what an exception is.
const CHARACTER: i64 = 64;
const EXCEPTION: i64 = 7 * CHARACTER;

type Pair = [i64; 2];

/// A legal position near the origin.
struct NearPosition {
    point: Pair,
    wins: bool,
    /// What the clauses say.
    said: bool,
}

/// A test of `factors · point`.
#[derive(Clone, PartialEq, Eq)]
struct SumTest {
    factors: Pair,
    values: SumValues,
}

#[derive(Clone, PartialEq, Eq)]
enum SumValues {
    AtMost(i64),
    AtLeast(i64),
    Between(i64, i64),
    Among(Vec<i64>),
    Remainders(i64, Vec<i64>),
}

/// The same rule with patches in front, if that is cheaper. It is compared with `rule` only near the origin.
pub(super) fn patched(rule: &Rule, legal: &Automaton, budget: &Budget) -> Result<Option<Rule>> {
    let Some(mut cells) = cells(rule, legal) else {
        return Ok(None);
    };
    let mut latest = rule.clone();
    let mut best: Option<Rule> = None;
    while latest.clauses.len() < MAX_CLAUSES.min(rule.clauses.len() + MAX_PATCHES) {
        let sums = sums(&latest);
        let mut found: Vec<(i64, Vec<SumTest>, bool)> = Vec::new();
        for wins in [false, true] {
            if latest.exceptions[usize::from(wins)].len() >= MIN_PATCHED {
                let (score, tests) = patch(&cells, &sums, wins, budget)?;
                found.push((score, tests, wins));
            }
        }
        let Some((1.., tests, wins)) = found.into_iter().max_by_key(|own| own.0) else {
            break;
        };
        let tests = bounded(tests, &cells);
        let clause = Clause {
            when: Expr::all(tests.iter().map(SumTest::condition)),
            wins: Expr::int(wins),
        };
        latest.clauses.insert(0, clause);
        latest.exceptions = Default::default();
        for cell in &mut cells {
            if tests.iter().all(|test| test.passes(cell.point)) {
                cell.said = wins;
            }
            if cell.said != cell.wins {
                let piles = cell.point.map(|pile| pile as usize).into();
                latest.exceptions[usize::from(cell.wins)].push(piles);
            }
        }
        if length(&latest) < length(best.as_ref().unwrap_or(rule)) {
            best = Some(latest.clone());
        }
    }
    Ok(best)
}

fn length(rule: &Rule) -> usize {
    cost(&rule.formula())
}

/// There are none unless the piles are two.
fn exceptions(rule: &Rule) -> FxHashSet<Pair> {
    let point = |piles: &Vec<usize>| match piles[..] {
        [x, y] => Some([x as i64, y as i64]),
        _ => None,
    };
    rule.exceptions.iter().flatten().filter_map(point).collect()
}

/// The box around the exceptions, if they are many and it is small.
fn cells(rule: &Rule, legal: &Automaton) -> Option<Vec<NearPosition>> {
    let exceptions = exceptions(rule);
    if exceptions.len() < MIN_EXCEPTIONS {
        return None;
    }
    let [width, height] = [0, 1].map(|pile| {
        exceptions
            .iter()
            .map(|own| own[pile] as usize + 1)
            .max()
            .unwrap_or(0)
    });
    if width.checked_mul(height)? > MAX_CELLS {
        return None;
    }
    let rows = (0..width as i64).flat_map(|x| (0..height as i64).map(move |y| [x, y]));
    let points: Vec<Pair> = rows
        .filter(|point| legal.contains(&point.map(Int::from)))
        .collect();
    let verdicts = Batch::new(&rule.body(), 2)?.values(points.as_flattened());
    let cell = |(&point, said): (&Pair, i64)| NearPosition {
        point,
        wins: (said != 0) != exceptions.contains(&point),
        said: said != 0,
    };
    Some(points.iter().zip(verdicts).map(cell).collect())
}

/// The best tests found for a patch with the verdict `wins`, and what it saves.
///
/// Each test in turn is replaced by the best one, given the others. At first a position that the
/// patch would spoil counts for little, or no single test would ever pay.
fn patch(
    cells: &[NearPosition],
    sums: &[Pair],
    wins: bool,
    budget: &Budget,
) -> Result<(i64, Vec<SumTest>)> {
    /// What a clause costs besides its tests.
    const CLAUSE: i64 = 8 * CHARACTER;
    let mut tests: Vec<SumTest> = Vec::new();
    let mut score: i64 = 0;
    for leniency in [32, 8, 2, 1] {
        let worth = |cell: &NearPosition| match cell {
            _ if cell.said == wins => None,
            _ if cell.wins == wins => Some((cell.point, EXCEPTION)),
            _ => Some((cell.point, -EXCEPTION / leniency)),
        };
        let worths: Vec<(Pair, i64)> = cells.iter().filter_map(worth).collect();
        let mut add_the_best = |tests: &mut Vec<SumTest>| -> Result<bool> {
            let mut covered = worths.clone();
            covered.retain(|own| tests.iter().all(|test| test.passes(own.0)));
            let (kept, test) = best_test(&covered, sums, budget)?;
            score = kept - tests.iter().map(SumTest::cost).sum::<i64>();
            Ok(test.map(|test| tests.push(test)).is_some())
        };
        for _ in 0..tests.len() {
            tests.remove(0);
            add_the_best(&mut tests)?;
        }
        while tests.len() < MAX_TESTS && add_the_best(&mut tests)? {}
    }
    Ok((score - CLAUSE, tests))
}

/// The tests, with a bound on each pile that they would let grow beyond the cells.
fn bounded(mut tests: Vec<SumTest>, cells: &[NearPosition]) -> Vec<SumTest> {
    let passes = |tests: &[SumTest], point: Pair| tests.iter().all(|test| test.passes(point));
    let covered = cells
        .iter()
        .map(|cell| cell.point)
        .filter(|&point| passes(&tests, point));
    let most = covered.fold([0; 2], |[x, y], point| [x.max(point[0]), y.max(point[1])]);
    let bound = |pile: usize| SumTest {
        factors: PLAIN_SUMS[pile],
        values: SumValues::AtMost(most[pile]),
    };
    tests.splice(..0, [bound(0), bound(1)]);
    let [width, height] = most.map(|most| 2 * most + 4 * MAX_STEP);
    for at in (0..tests.len()).rev() {
        let test = tests.remove(at);
        let mut around = (0..width).flat_map(|x| (0..height).map(move |y| [x, y]));
        if around.any(|point| !test.passes(point) && passes(&tests, point)) {
            tests.insert(at, test);
        }
    }
    tests.sort_by_key(SumTest::cost);
    tests
}

/// The test that keeps the most worth beyond its own cost, and that much. It may be none at all.
fn best_test(
    worths: &[(Pair, i64)],
    sums: &[Pair],
    budget: &Budget,
) -> Result<(i64, Option<SumTest>)> {
    let total: i64 = worths.iter().map(|own| own.1).sum();
    let mut best: (i64, Option<SumTest>) = (total, None);
    let reach = [0, 1].map(|pile| worths.iter().map(|own| own.0[pile]).max().unwrap_or(0));
    for &factors in sums {
        budget.spend(worths.len())?;
        let least = factors[1].min(0) * reach[1];
        let span = factors[0] * reach[0] + factors[1].abs() * reach[1];
        let mut by_value = vec![0; span as usize + 1];
        for &(point, worth) in worths {
            by_value[(dot(factors, point) - least) as usize] += worth;
        }
        let is_plain = PLAIN_SUMS.contains(&factors);
        for (kept, values) in choices(&by_value, least, if is_plain { MAX_MODULUS } else { 0 }) {
            let test = SumTest { factors, values };
            if kept - test.cost() > best.0 {
                best = (kept - test.cost(), Some(test));
            }
        }
    }
    Ok(best)
}

/// The plain sums, and those that stay the same along the steps that most often lead from one exception to another.
fn sums(rule: &Rule) -> Vec<Pair> {
    let exceptions = exceptions(rule);
    let steps = (0..=MAX_STEP).flat_map(|x| (-MAX_STEP..=MAX_STEP).map(move |y| [x, y]));
    let mut steps: Vec<Pair> = steps.filter(|&step| step > [0, 0]).collect();
    steps.sort_by_cached_key(|step| {
        let goes_on = |from: &&Pair| exceptions.contains(&[from[0] + step[0], from[1] + step[1]]);
        Reverse(exceptions.iter().filter(goes_on).count())
    });
    let mut sums = PLAIN_SUMS.to_vec();
    for [x, y] in steps {
        let common = x.gcd(&y);
        let factors = [y / common, -x / common].max([-y / common, x / common]);
        if sums.len() < MAX_SUMS && !sums.contains(&factors) {
            sums.push(factors);
        }
    }
    sums
}

/// The best values of each kind with the worth that they keep, given that of each value from `least` on.
fn choices(by_value: &[i64], least: i64, max_modulus: usize) -> Vec<(i64, SumValues)> {
    let total: i64 = by_value.iter().sum();
    let mut below: i64 = 0;
    let (mut at_most, mut at_least) = ((i64::MIN, 0), (i64::MIN, 0));
    // The best run of values, and the best that ends here: its worth and its ends.
    let (mut between, mut run) = ((0, 0, 0), (0, 0, 0));
    for (value, &worth) in (least..).zip(by_value).filter(|own| *own.1 != 0) {
        at_least = at_least.max((total - below, value));
        below += worth;
        at_most = at_most.max((below, -value));
        run = (run.0 + worth, run.1, value).max((worth, value, value));
        between = between.max(run);
    }
    let paying = |worths: &[i64], first: i64| {
        let paying = (first..)
            .zip(worths)
            .filter(|own| *own.1 > SumTest::MEMBER * CHARACTER);
        let (values, worths): (Vec<i64>, Vec<i64>) = paying.unzip();
        (worths.iter().sum::<i64>(), values)
    };
    let (kept, members) = paying(by_value, least);
    let mut choices = vec![
        (at_most.0, SumValues::AtMost(-at_most.1)),
        (at_least.0, SumValues::AtLeast(at_least.1)),
        (kept, SumValues::Among(members)),
        (between.0, SumValues::Between(between.1, between.2)),
    ];
    for modulus in 2..=max_modulus {
        let mut by_remainder = vec![0; modulus];
        for round in by_value.chunks(modulus) {
            by_remainder
                .iter_mut()
                .zip(round)
                .for_each(|(sum, worth)| *sum += worth);
        }
        by_remainder.rotate_right(least.rem_euclid(modulus as i64) as usize);
        let (kept, remainders) = paying(&by_remainder, 0);
        choices.push((kept, SumValues::Remainders(modulus as i64, remainders)));
    }
    choices.retain(|choice| choice.0 > 0);
    choices
}

fn dot(a: Pair, b: Pair) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}

impl SumTest {
    /// The characters for one more value in a set.
    const MEMBER: i64 = 3;

    fn passes(&self, point: Pair) -> bool {
        let value = dot(self.factors, point);
        match &self.values {
            SumValues::AtMost(bound) => value <= *bound,
            SumValues::AtLeast(bound) => value >= *bound,
            SumValues::Between(low, high) => (*low..=*high).contains(&value),
            SumValues::Among(members) => members.contains(&value),
            SumValues::Remainders(modulus, members) => {
                members.contains(&value.rem_euclid(*modulus))
            }
        }
    }

    fn cost(&self) -> i64 {
        let term: i64 = self
            .factors
            .iter()
            .map(|factor| 2 * factor.abs().min(2))
            .sum();
        let values = match &self.values {
            SumValues::AtMost(_) | SumValues::AtLeast(_) => 3,
            SumValues::Between(..) => 7,
            SumValues::Among(members) => 3 + Self::MEMBER * members.len() as i64,
            SumValues::Remainders(_, members) => 7 + Self::MEMBER * members.len() as i64,
        };
        (3 + term + values) * CHARACTER
    }

    fn condition(&self) -> Expr {
        let term = Expr::weighted(self.factors.map(Int::from));
        match &self.values {
            SumValues::AtMost(bound) => phrase::compare(&term, Op::Le, *bound),
            SumValues::AtLeast(bound) => phrase::compare(&term, Op::Ge, *bound),
            SumValues::Between(low, high) => Expr::all([
                Expr::int(*low).op(Op::Le, term.clone()),
                term.with(Op::Le, *high),
            ]),
            SumValues::Among(members) => {
                let around = members[0] - 1..=members[members.len() - 1] + 1;
                let labels = around.map(|value| (value, members.contains(&value)));
                phrase::values(&term, &labels.collect::<Vec<(i64, bool)>>())
            }
            SumValues::Remainders(modulus, members) => {
                let labels = (0..*modulus).map(|value| (value, members.contains(&value)));
                phrase::remainders(&term, *modulus, &labels.collect::<Vec<(i64, bool)>>())
            }
        }
    }
}
