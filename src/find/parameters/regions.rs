//! Cases on the parameters, each with a rule of its own.

use super::line::OutcomeRow;
use super::periodic::{self, LinearForm};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::MAX_CLAUSES;
use crate::find::rule::{Rule, phrase};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::rule::exactly;

/// What a region's rule may cost for each line there is, since few lines fit a long rule by chance.
const COST_PER_LINE: usize = 5;
/// The most costly rule for one region, and the most costly whole rule that is not worth bettering.
const MAX_COST: usize = 400;
const SHORT: usize = 80;
/// Fewer lines than this would fit some rule by chance.
const LEAST_LINES: usize = 4;
/// So many further ways to part the parameters are tried after the first that works.
const FURTHER_TRIES: usize = 3;

/// A rule for all the lines, or only for the region where the parameters are as in `focus`.
pub(super) fn fit(
    lines: &[OutcomeRow],
    focus: Option<&[Int]>,
    budget: &Budget,
) -> Result<Option<Rule>> {
    let Some(first) = lines.first() else {
        return Ok(None);
    };
    let fitter = Fitter {
        lines,
        forms: LinearForm::all(first.parameters.len()),
        focus,
        budget,
    };
    let mut best: Option<Rule> = None;
    let mut tries_left = FURTHER_TRIES;
    for partition in partitions(lines) {
        let rule = fitter
            .by_regions(&partition)?
            .filter(|rule| rule.clauses.len() <= MAX_CLAUSES);
        best = best.into_iter().chain(rule).min_by_key(Rule::cost);
        match &best {
            Some(rule) if rule.cost() <= SHORT || tries_left == 0 => break,
            Some(_) => tries_left -= 1,
            None => {}
        }
    }
    Ok(best)
}

/// A way to part the parameters.
enum Partition {
    /// By the remainder of the only one.
    Remainders(usize),
    /// By the first of these conditions that holds. The last always does.
    Conditions(Vec<Expr>),
}

impl Partition {
    fn regions(&self) -> Vec<Expr> {
        match self {
            Self::Remainders(modulus) => {
                let class =
                    |remainder: usize| Expr::Var(1).with(Op::Mod, *modulus).with(Op::Eq, remainder);
                (0..*modulus).map(class).collect()
            }
            Self::Conditions(conditions) => conditions.clone(),
        }
    }
}

/// The simplest first.
fn partitions(lines: &[OutcomeRow]) -> Vec<Partition> {
    let count = lines[0].parameters.len();
    if count == 1 {
        return (1..=(lines.len() / 6).max(1))
            .map(Partition::Remainders)
            .collect();
    }
    let mut tests: Vec<Vec<Expr>> = Vec::new();
    for (index, parameter) in (1..=count).map(Expr::Var).enumerate() {
        for other in (1..=index).map(Expr::Var) {
            tests.push(
                [Op::Eq, Op::Lt]
                    .map(|op| other.clone().op(op, parameter.clone()))
                    .into(),
            );
        }
        let least = lines
            .iter()
            .map(|line| line.parameters[index])
            .min()
            .unwrap_or(0);
        tests.push(vec![parameter.clone().with(Op::Eq, least)]);
        tests.push(vec![parameter.with(Op::Mod, 2).with(Op::Eq, 1)]);
    }
    tests.iter_mut().for_each(|test| test.push(Expr::TRUE));
    let mut all = vec![vec![Expr::TRUE]];
    all.extend(tests.clone());
    for (index, inner) in tests.iter().enumerate() {
        for outer in &tests[..index] {
            let both = |first: &Expr| {
                inner
                    .iter()
                    .map(|second| Expr::all([first.clone(), second.clone()]))
                    .collect::<Vec<Expr>>()
            };
            all.push(outer.iter().flat_map(both).collect());
        }
    }
    all.into_iter().map(Partition::Conditions).collect()
}

struct Fitter<'a> {
    lines: &'a [OutcomeRow],
    forms: Vec<LinearForm>,
    focus: Option<&'a [Int]>,
    budget: &'a Budget,
}

/// A rule, with the regions and the single values of the parameter that it serves.
struct Group {
    rule: Rule,
    regions: Vec<usize>,
    values: Vec<i64>,
}

impl<'a> Fitter<'a> {
    fn by_regions(&self, partition: &Partition) -> Result<Option<Rule>> {
        let regions = partition.regions();
        let region_of = |parameters: Vec<Int>| {
            let variables = [vec![Int::ZERO], parameters].concat();
            regions
                .iter()
                .position(|region| region.holds(&variables, self.budget).unwrap_or(false))
        };
        let mut members: Vec<Vec<&OutcomeRow>> = vec![Vec::new(); regions.len()];
        for line in self.lines {
            if let Some(region) =
                region_of(line.parameters.iter().map(|&value| value.into()).collect())
            {
                members[region].push(line);
            }
        }
        if let Some(region) = self.focus.and_then(|focus| region_of(focus.to_vec())) {
            return Ok(self.usual(&members[region])?.map(|(rule, _)| rule));
        }
        let mut groups: Vec<Group> = Vec::new();
        let mut unusual: Vec<&OutcomeRow> = Vec::new();
        // A short period gives the plainest rule, so that one gets the first chance to serve other regions.
        let mut members: Vec<(usize, &Vec<&OutcomeRow>)> = members
            .iter()
            .enumerate()
            .filter(|(_, lines)| !lines.is_empty())
            .collect();
        members.sort_by_key(|(_, lines)| lines.last().map(|line| line.repetition.length));
        for (region, lines) in members {
            if let Some(group) = self.serving(&mut groups, lines)? {
                group.regions.push(region);
                continue;
            }
            let Some((rule, rest)) = self.usual(lines)? else {
                return Ok(None);
            };
            unusual.extend(rest);
            match groups.iter_mut().find(|group| group.rule == rule) {
                Some(group) => group.regions.push(region),
                None => groups.push(Group {
                    rule,
                    regions: vec![region],
                    values: Vec::new(),
                }),
            }
        }
        unusual.sort_by_key(|line| line.parameters[0]);
        let mut apart: Vec<Group> = Vec::new();
        for line in unusual {
            let value = line.parameters[0] as i64;
            if let Some(group) = self.serving(&mut apart, &[line])? {
                group.values.push(value);
                continue;
            }
            let Some(rule) = periodic::fit(&[line], &self.forms, MAX_COST, self.budget)? else {
                return Ok(None);
            };
            apart.push(Group {
                rule,
                regions: Vec::new(),
                values: vec![value],
            });
        }
        Ok(assembled(partition, apart, groups))
    }

    /// The first group whose rule is right on all these lines.
    fn serving<'g>(
        &self,
        groups: &'g mut [Group],
        lines: &[&OutcomeRow],
    ) -> Result<Option<&'g mut Group>> {
        for group in groups {
            if self.breaking(&group.rule, lines)?.is_empty() {
                return Ok(Some(group));
            }
        }
        Ok(None)
    }

    fn breaking<'l>(&self, rule: &Rule, lines: &[&'l OutcomeRow]) -> Result<Vec<&'l OutcomeRow>> {
        let formula = rule.formula();
        let mut breaking: Vec<&OutcomeRow> = Vec::new();
        for &line in lines {
            if !line.obeys(&formula, self.budget)? {
                breaking.push(line);
            }
        }
        Ok(breaking)
    }

    /// A region's rule, and the lines that break it. A lone parameter's smallest values may, since
    /// the takes then run into each other.
    fn usual(&self, lines: &[&'a OutcomeRow]) -> Result<Option<(Rule, Vec<&'a OutcomeRow>)>> {
        /// About what it costs to set one value apart.
        const APART: usize = 25;
        let is_lone = self.lines[0].parameters.len() == 1;
        let skipped: &[usize] = if is_lone {
            &[lines.len() / 3, lines.len() / 9, 0]
        } else {
            &[0]
        };
        let mut best: Option<(Rule, Vec<&OutcomeRow>)> = None;
        let mut limit = MAX_COST.min(COST_PER_LINE * self.lines.len());
        for &skipped in skipped
            .iter()
            .filter(|&&skipped| lines.len() >= skipped + if is_lone { LEAST_LINES } else { 1 })
        {
            let Some(rule) = periodic::fit(&lines[skipped..], &self.forms, limit, self.budget)?
            else {
                break;
            };
            let breaking = if self.focus.is_some() {
                Vec::new()
            } else {
                self.breaking(&rule, lines)?
            };
            let is_settled = breaking.is_empty();
            let cost = rule.cost() + APART * breaking.len();
            if (is_lone || is_settled) && (best.is_none() || cost < limit) {
                limit = cost;
                best = Some((rule, breaking));
            }
            if is_settled {
                break;
            }
        }
        Ok(best)
    }
}

/// The single values first, and then the regions.
fn assembled(partition: &Partition, apart: Vec<Group>, mut groups: Vec<Group>) -> Option<Rule> {
    let parameter = Expr::Var(1);
    let mut cases: Vec<(Expr, Rule)> = apart
        .into_iter()
        .map(|group| (exactly(&parameter, &group.values), group.rule))
        .collect();
    match partition {
        Partition::Remainders(modulus) => {
            groups.sort_by_key(|group| group.rule.cost());
            for (index, group) in groups.iter().enumerate() {
                let label = |(later, other): (usize, &Group)| {
                    other
                        .regions
                        .iter()
                        .map(|&region| (region as i64, later == 0))
                        .collect::<Vec<(i64, bool)>>()
                };
                let mut labels: Vec<(i64, bool)> =
                    groups[index..].iter().enumerate().flat_map(label).collect();
                labels.sort_unstable();
                cases.push((
                    phrase::remainders(&parameter, *modulus as i64, &labels),
                    group.rule.clone(),
                ));
            }
        }
        Partition::Conditions(conditions) => {
            let mut ordered: Vec<(usize, &Rule)> = groups
                .iter()
                .flat_map(|group| group.regions.iter().map(|&region| (region, &group.rule)))
                .collect();
            ordered.sort_by_key(|case| case.0);
            for run in ordered.chunk_by(|a, b| a.1 == b.1) {
                cases.push((
                    Expr::any(run.iter().map(|case| conditions[case.0].clone())),
                    run[0].1.clone(),
                ));
            }
        }
    }
    let (_, last) = cases.pop()?;
    Some(Rule::by_cases(cases, last))
}
