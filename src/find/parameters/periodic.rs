//! A rule for lines whose periods all divide one linear form of the parameters.

use std::convert::Infallible;

use super::line::OutcomeRow;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::fit::Sample;
use crate::find::rule::{Clause, Rule, cost, phrase};
use crate::find::vocabulary::{Term, Vocabulary};
use crate::kernel::expr::{Expr, Op};
use crate::table::{Batch, each_cell};

/// By the number of parameters: the least and greatest factor in a form, and its largest constant.
const FORMS: [(i64, i64, i64); 3] = [(0, 12, 40), (-1, 4, 3), (-1, 2, 2)];

/// A sum of multiples of the parameters, and a constant.
pub(super) struct LinearForm {
    factors: Vec<i64>,
    constant: i64,
}

impl LinearForm {
    /// The small ones, the shortest first.
    pub fn all(parameters: usize) -> Vec<Self> {
        let (least, greatest, reach) = FORMS[parameters - 1];
        let mut forms: Vec<Self> = Vec::new();
        for factors in choices(&vec![(least, greatest); parameters]) {
            forms.extend((-reach..=reach).map(|constant| Self {
                factors: factors.clone(),
                constant,
            }));
        }
        forms.sort_by_key(|form| {
            (
                form.factors.iter().map(|factor| factor.abs()).sum::<i64>(),
                form.constant.abs(),
            )
        });
        forms
    }

    fn at(&self, line: &OutcomeRow) -> i64 {
        let terms = self.factors.iter().zip(&line.parameters);
        self.constant
            + terms
                .map(|(factor, &value)| factor * value as i64)
                .sum::<i64>()
    }

    fn expr(&self) -> Expr {
        let sum = Expr::weighted(
            [0].iter()
                .chain(&self.factors)
                .map(|&factor| Int::from(factor)),
        );
        Expr::sum(&sum.with(Op::Add, self.constant).linear())
    }
}

/// Every way to pick a number from each range.
fn choices(ranges: &[(i64, i64)]) -> Vec<Vec<i64>> {
    let sizes: Vec<usize> = ranges
        .iter()
        .map(|(least, greatest)| (greatest - least + 1) as usize)
        .collect();
    let mut all: Vec<Vec<i64>> = Vec::new();
    let Ok(()) = each_cell::<Infallible>(&sizes, |_, steps| {
        all.push(
            ranges
                .iter()
                .zip(steps)
                .map(|(range, &step)| range.0 + step as i64)
                .collect(),
        );
        Ok(())
    });
    all
}

/// A rule over the pile and the parameters, in parts that each cost less than `limit`.
pub(super) fn fit(
    lines: &[&OutcomeRow],
    forms: &[LinearForm],
    limit: usize,
    budget: &Budget,
) -> Result<Option<Rule>> {
    let ends: Vec<i64> = lines
        .iter()
        .map(|line| line.irregular_below() as i64)
        .collect();
    let covers = |form: &&LinearForm| {
        lines
            .iter()
            .zip(&ends)
            .all(|(line, &end)| form.at(line) >= end)
    };
    let room = |form: &&LinearForm| lines.iter().map(|line| form.at(line)).sum::<i64>();
    let Some(start) = forms.iter().filter(covers).min_by_key(room) else {
        return Ok(None);
    };
    let Some(tail) = in_the_end(lines, forms, limit, budget)? else {
        return Ok(None);
    };
    if room(&start) == 0 {
        return Ok(Some(tail));
    }
    let head = match lines {
        [line] => {
            let labels = (0..ends[0]).filter_map(|pile| Some((pile, line.at(pile as usize)?)));
            let head = phrase::values(&Expr::Var(0), &labels.collect::<Vec<(i64, bool)>>());
            return Ok(Some(Rule::by_cases(
                vec![(Expr::Var(0).with(Op::Lt, ends[0]), head.into())],
                tail,
            )));
        }
        _ => below(start, Expr::Var(0), lines, OutcomeRow::at, limit, budget)?,
    };
    let Some(mut head) = head else {
        return Ok(None);
    };
    // Clauses that hold only before the period need not say so.
    let mut cases: Vec<(Expr, Rule)> = Vec::new();
    while let Some(Clause { when, wins }) = head.clauses.first().cloned() {
        let holds_later = |line: &&OutcomeRow| {
            let values =
                [start.at(line), start.at(line) + 1, 1 << 40].map(|pile| line.position(pile));
            values
                .iter()
                .any(|values| when.holds(values, budget).unwrap_or(true))
        };
        if lines.iter().any(holds_later) {
            break;
        }
        cases.push((when, wins.into()));
        head.clauses.remove(0);
    }
    cases.push((Expr::Var(0).op(Op::Lt, start.expr()), head));
    Ok(Some(Rule::by_cases(cases, tail)))
}

/// The rule for the piles from where the period starts.
fn in_the_end(
    lines: &[&OutcomeRow],
    forms: &[LinearForm],
    limit: usize,
    budget: &Budget,
) -> Result<Option<Rule>> {
    let period = lines[0].repetition.length;
    let round = |line: &OutcomeRow| {
        (0..period)
            .map(|pile| line.in_the_end(pile))
            .collect::<Vec<Option<bool>>>()
    };
    let first = round(lines[0]);
    if lines
        .iter()
        .all(|line| line.repetition.length == period && round(line) == first)
    {
        let labels: Vec<(i64, bool)> = (0..)
            .zip(first)
            .filter_map(|(pile, wins)| Some((pile, wins?)))
            .collect();
        let wins = phrase::remainders(&Expr::Var(0), period as i64, &labels);
        return Ok((cost(&wins) < limit).then(|| wins.into()));
    }
    let is_a_period = |form: &&LinearForm| {
        let fits = |line: &&OutcomeRow| {
            form.at(line) > 0 && form.at(line) % line.repetition.length as i64 == 0
        };
        form.factors.iter().any(|&factor| factor != 0) && lines.iter().all(fits)
    };
    let Some(modulus) = forms.iter().find(is_a_period) else {
        return Ok(None);
    };
    let remainder = Expr::Var(0).op(Op::Mod, modulus.expr());
    below(
        modulus,
        remainder,
        lines,
        OutcomeRow::in_the_end,
        limit,
        budget,
    )
}

/// Fits the outcomes at the places below `bound`, in terms of `place` and the parameters.
fn below(
    bound: &LinearForm,
    place: Expr,
    lines: &[&OutcomeRow],
    outcome: fn(&OutcomeRow, usize) -> Option<bool>,
    limit: usize,
    budget: &Budget,
) -> Result<Option<Rule>> {
    let count = bound.factors.len();
    // A point has the place, the parameters, and the place's quotient by each.
    let mut points: Vec<(Vec<usize>, bool)> = Vec::new();
    for line in lines {
        for at in 0..bound.at(line) as usize {
            let quotients = line.parameters.iter().map(|&value| at / value.max(1));
            let point = [at]
                .into_iter()
                .chain(line.parameters.iter().copied())
                .chain(quotients);
            points.extend(outcome(line, at).map(|wins| (point.collect(), wins)));
        }
    }
    let parameters = || (1..=count).map(Expr::Var);
    let quotients = parameters().map(|parameter| place.clone().op(Op::Div, parameter));
    let variables: Vec<Expr> = [place.clone()]
        .into_iter()
        .chain(parameters())
        .chain(quotients)
        .collect();
    let can_divide = lines.iter().all(|line| !line.parameters.contains(&0));
    let vocabulary = vocabulary(bound, can_divide);
    let rule = Sample::new(
        &vocabulary,
        &points.iter().collect::<Vec<&(Vec<usize>, bool)>>(),
        budget,
    )
    .fit(limit)?;
    let Some(rule) = rule else { return Ok(None) };
    let rule = tightened(rule, &points).at(&variables, budget)?;
    // A remainder is never negative, and `!= 0` is how people say that it is more.
    let plain = |expr: &Expr| {
        expr.rewrite(&|node| match node {
            Expr::Binary(op @ (Op::Gt | Op::Le), left, right)
                if **left == place && **right == Expr::int(0) =>
            {
                Some(
                    place
                        .clone()
                        .with(if *op == Op::Gt { Op::Ne } else { Op::Eq }, 0),
                )
            }
            _ => None,
        })
    };
    let clauses = rule.clauses.iter().map(|clause| Clause {
        when: plain(&clause.when),
        wins: plain(&clause.wins),
    });
    Ok(Some(Rule::new(clauses.collect(), plain(&rule.otherwise))))
}

/// The fit makes each clause as wide as it can. This moves each end to where it reads best.
fn tightened(mut rule: Rule, points: &[(Vec<usize>, bool)]) -> Rule {
    const REACH: i64 = 8;
    let rows: Vec<i64> = points
        .iter()
        .flat_map(|point| &point.0)
        .map(|&value| value as i64)
        .collect();
    let fits = |rule: &Rule| {
        let values = Batch::new(&rule.body(), rows.len() / points.len().max(1))
            .map(|batch| batch.values(&rows));
        values.is_some_and(|values| {
            values
                .iter()
                .zip(points)
                .all(|(&value, point)| (value != 0) == point.1)
        })
    };
    for index in 0..rule.clauses.len() {
        let when = rule.clauses[index].when.clone();
        let Expr::Binary(op, left, right) = &when else {
            continue;
        };
        let side = match op {
            Op::Lt | Op::Le => Op::Le,
            Op::Gt | Op::Ge => Op::Ge,
            _ => continue,
        };
        let term = (**left).clone() - (**right).clone();
        let ends = [Op::Eq, side]
            .into_iter()
            .flat_map(|op| (-REACH..=REACH).map(move |shift| (op, shift)));
        let mut others: Vec<Expr> = ends
            .map(|(op, shift)| phrase::compare(&term, op, shift))
            .filter(|other| cost(other) <= cost(&when))
            .collect();
        others.sort_by_key(cost);
        for other in others.into_iter().chain([when]) {
            rule.clauses[index].when = other;
            if fits(&rule) {
                break;
            }
        }
    }
    rule
}

/// The place less multiples of the parameters; with several, also their differences and its quotients by them.
fn vocabulary(bound: &LinearForm, can_divide: bool) -> Vocabulary {
    let count = bound.factors.len();
    let spare = i64::from(count > 1);
    let ranges: Vec<(i64, i64)> = bound
        .factors
        .iter()
        .map(|&factor| (-spare, factor.max(1) + spare))
        .collect();
    let less = |times: i64, factors: &[i64]| {
        Expr::weighted(
            [times]
                .into_iter()
                .chain(factors.iter().map(|factor| -factor))
                .map(Int::from),
        )
    };
    let mut terms: Vec<(Expr, bool)> = choices(&ranges)
        .iter()
        .map(|factors| (less(1, factors), true))
        .collect();
    if count == 1 {
        terms.extend((0..bound.factors[0]).map(|whole| (less(2, &[2 * whole + 1]), true)));
    }
    for parameter in (1..=count).filter(|_| count > 1) {
        terms.extend((1..parameter).map(|other| (Expr::Var(other) - Expr::Var(parameter), true)));
        terms.extend(can_divide.then_some((Expr::Var(count + parameter), false)));
    }
    let term = |(expr, splits): (Expr, bool)| Term::new(expr, 1 + 2 * count, [splits; 2], true);
    let mut terms: Vec<Term> = terms.into_iter().filter_map(term).collect();
    // A quotient costs more than the one letter that stands for it here.
    terms.sort_by_key(|term| (!term.splits[0], term.cost));
    Vocabulary {
        terms,
        moduli: Vec::new(),
        scale: 0,
    }
}
