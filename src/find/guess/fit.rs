//! Clauses as expressions, and whether they fit all the examples but a few small ones.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::clauses::{Clauses, Literal};
use super::conditions::Question;
use super::examples::{Example, Examples};
use super::recursion::OwnCalls;
use super::spell::Speller;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::rule::cost;
use crate::kernel::expr::{Expr, List, Op, TermRef};
use crate::kernel::game::Field;
use crate::kernel::rule::{Clause, Rule, exactly};

/// What gives the answer of every example.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    /// Each condition with the answer where it is the first to hold.
    clauses: Vec<[Expr; 2]>,
    otherwise: Expr,
    /// How unlikely it was beforehand. A name counts 2, and so does a plain operator.
    pub cost: u8,
    /// How many of the examples had no part in finding it.
    pub foretold: usize,
    is_of_values: bool,
}

/// Which examples a rule may list as its exceptions.
#[derive(Clone)]
pub(super) struct Leeway {
    /// The numbers of a case. With lists there are no exceptions.
    pub variables: Vec<usize>,
    /// An exception has smaller numbers than this, so that far more cases than lie up to it have had none.
    pub below: usize,
    most: usize,
}

impl Leeway {
    pub fn new(examples: &Examples) -> Self {
        let variable = |field: Field| match field {
            Field::Number(variable) => Some(variable),
            Field::List(_) => None,
        };
        let variables: Option<Vec<usize>> = examples.varying().into_iter().map(variable).collect();
        let variables = variables.unwrap_or_default();
        let (foresight, most) = if variables.len() == 1 {
            (8, 64)
        } else {
            (5, 6)
        };
        let below = match variables.is_empty() {
            true => 0,
            false => examples.complete_below / foresight,
        };
        Self {
            variables,
            below,
            most,
        }
    }

    /// True in just these examples.
    fn condition(&self, examples: &[&Example]) -> Expr {
        if let [variable] = self.variables[..] {
            let numbers = examples
                .iter()
                .filter_map(|own| own.case.values[variable].small());
            let mut numbers: Vec<i64> = numbers.collect();
            numbers.sort_unstable();
            return match numbers[0] < 0 {
                true => Expr::Var(variable).among(numbers.into_iter().map(Int::from)),
                false => exactly(&Expr::Var(variable), &numbers),
            };
        }
        Expr::any(examples.iter().map(|example| {
            let is_own = |&at: &usize| Expr::Var(at).with(Op::Eq, example.case.values[at].clone());
            Expr::all(self.variables.iter().map(is_own))
        }))
    }
}

/// The term that `test` says is odd, or else even, and which.
fn parity(test: &Expr) -> Option<(&Expr, bool)> {
    let Expr::Binary(Op::Eq, remainder, value) = test else {
        return None;
    };
    let term = remainder
        .children()
        .next()
        .filter(|_| remainder.is_parity());
    term.zip(value.as_bool())
}

/// True where just one of the two is.
fn either(one: Expr, other: Expr) -> Expr {
    match parity(&one).zip(parity(&other)) {
        Some(((one, is_odd), (other, is_odd_too))) => {
            let sum = one.clone() + other.clone();
            sum.with(Op::Mod, 2).with(Op::Eq, is_odd == is_odd_too)
        }
        None => one.op(Op::Ne, other),
    }
}

/// How odd this very node is: it takes a remainder or a truth for a size, or compares truths.
fn trickiness(node: &Expr) -> usize {
    let Expr::Binary(op, left, right) = node else {
        return 0;
    };
    fn is_a_class(expr: &Expr) -> bool {
        match expr {
            Expr::Binary(Op::Mod, _, by) => by.as_int().is_some(),
            Expr::Binary(Op::Add | Op::Sub, inner, more) => {
                more.as_int().is_some() && is_a_class(inner)
            }
            _ => expr.is_boolean() && expr.as_int().is_none(),
        }
    }
    let has_a_constant = left.as_int().is_some() || right.as_int().is_some();
    match (is_a_class(left), is_a_class(right)) {
        // The remainder of a lowest bit tells its place.
        _ if *op == Op::Mod && matches!(**left, Expr::Binary(Op::BitAnd, ..)) => 6,
        (false, false) => 0,
        _ if has_a_constant => 3 * usize::from(!op.is_comparison()),
        (true, true) if matches!(op, Op::Eq | Op::Ne) => usize::from(left.is_boolean()),
        _ => 6,
    }
}

impl Fit {
    pub(super) fn new(clauses: &Clauses, speller: &Speller<'_>) -> Self {
        let spell = |literal: &Literal| match literal.question.expr(speller) {
            expr if literal.is_negated => !expr,
            expr => expr,
        };
        let last = clauses.last.iter().map(spell);
        Self {
            clauses: Vec::from_iter(clauses.first.iter().map(|own| own.each_ref().map(spell))),
            otherwise: last.reduce(either).unwrap_or(Expr::FALSE),
            cost: clauses.cost,
            foretold: 0,
            is_of_values: (clauses.last.iter())
                .any(|own| matches!(own.question, Question::Value(_))),
        }
    }

    pub(super) fn of_wins(formula: Expr, cost: u8) -> Self {
        Self {
            clauses: Vec::new(),
            otherwise: formula,
            cost,
            foretold: 0,
            is_of_values: false,
        }
    }

    pub fn formula(&self) -> Expr {
        let clauses = self.clauses.iter().rev().cloned();
        clauses.fold(self.otherwise.clone(), |rest, [when, then]| {
            match self.is_of_values {
                true => Expr::If(Box::new([when, then, rest])),
                false => when.choose(then, rest),
            }
        })
    }

    /// How hard it is to read, as for any other rule.
    pub fn reading_cost(&self) -> usize {
        match self.is_of_values {
            true => cost(&self.formula()),
            false => self.rule().cost(),
        }
    }

    /// How much in it a person would not think of.
    pub fn tricks(&self) -> usize {
        self.formula().nodes().into_iter().map(trickiness).sum()
    }

    /// What fits are ranked by. The cheapest one is often a trick, or picks members by a slice for no reason.
    pub fn demerit(&self) -> u8 {
        let is_a_slice = |term: &TermRef<'_>| matches!(term, TermRef::List(List::Slice(own)) if !own.is_reversal());
        let formula = self.formula();
        let slices = TermRef::Number(&formula)
            .terms()
            .into_iter()
            .filter(is_a_slice)
            .count();
        (usize::from(self.cost) + self.tricks() + 2 * slices + self.reading_cost() / 8).min(200)
            as u8
    }

    /// Of a fit to who wins.
    pub fn rule(&self) -> Rule {
        let clauses = self.clauses.iter().cloned();
        let clauses = clauses.map(|[when, wins]| Clause { when, wins });
        Rule::new(clauses.collect(), self.otherwise.clone()).in_one_line()
    }

    /// The fit with its exceptions, or else the place of an example that it is wrong in and may not list.
    pub(super) fn completed(
        mut self,
        examples: &Examples,
        leeway: &Leeway,
        own_calls: Option<&OwnCalls>,
        budget: &Budget,
    ) -> Result<Result<Self, usize>> {
        let formula = self.formula();
        let base = own_calls.map_or(0, |own| own.base(&formula));
        let own_calls = own_calls.filter(|_| base > 0);
        let mut listed: BTreeMap<usize, &Example> = BTreeMap::new();
        for place in examples.hardest_first() {
            let example = &examples.all[place];
            let case = match own_calls.map(|own| own.extended(&example.case)) {
                Some((_, false)) if example.size >= examples.complete_below => continue,
                Some((case, _)) => Cow::Owned(case),
                None => Cow::Borrowed(&example.case),
            };
            budget.spend(20)?;
            let is_right = case
                .eval(&formula, budget)
                .is_ok_and(|own| own == example.answer.into());
            if example.size < base || !is_right {
                listed.insert(place, example);
                if example.size >= leeway.below || listed.len() > leeway.most {
                    return Ok(Err(place));
                }
            }
        }
        self.cost += (3 * listed.len().min(4) + listed.len() / 4) as u8;
        let mut by_answer: BTreeMap<i64, Vec<&Example>> = BTreeMap::new();
        for example in listed.into_values() {
            by_answer.entry(example.answer).or_default().push(example);
        }
        let exceptions = by_answer
            .iter()
            .map(|(&answer, own)| [leeway.condition(own), Expr::int(answer)]);
        self.clauses.splice(..0, exceptions);
        if let Some(own_calls) = own_calls {
            self.otherwise = own_calls.closed(&self.formula());
            self.clauses.clear();
        }
        Ok(Ok(self))
    }
}
