//! Rules on one number that call themselves on its half or its third.
//!
//! While terms are made, each such call is one more variable, which holds the exact answer there.

use rustc_hash::FxHashMap;

use super::atoms::{Atom, NAME};
use super::examples::{Example, Examples};
use crate::base::int::Int;
use crate::kernel::expr::{Call, Expr, Label, Op, Recursion, Term};
use crate::kernel::game::{Game, State};

const DIVISORS: [i64; 3] = [2, 3, 4];
/// Apart from the binders of any text and of any term.
const BINDER: usize = (1 << 17) - 1;

pub(super) struct OwnCalls {
    /// The one number, and the first variable that stands for a call.
    variable: usize,
    first: usize,
    least: i64,
    answers: FxHashMap<i64, i64>,
    name: Label,
}

impl OwnCalls {
    pub fn new(game: &Game, variable: usize, examples: &Examples) -> Option<Self> {
        let pair = |own: &Example| Some((own.case.values[variable].small()?, own.answer));
        let answers: FxHashMap<i64, i64> = examples.all.iter().filter_map(pair).collect();
        Some(Self {
            variable,
            first: game.problem.variables.len(),
            least: answers.keys().copied().min().filter(|least| (0..=2).contains(least))?,
            answers,
            name: game.unused_name(["g", "own"]),
        })
    }

    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        let atom = |at: u8| Atom::number(Expr::Var(self.first + usize::from(at)), NAME + 3 + at);
        (0..DIVISORS.len() as u8).map(atom)
    }

    /// `case` with the variables for the calls, and whether each has its answer.
    pub fn extended(&self, case: &State) -> (State, bool) {
        let number = case.values[self.variable].small().unwrap_or(i64::MAX);
        let answers = DIVISORS.map(|by| self.answers.get(&(number / by)));
        let mut case = case.clone();
        case.values.truncate(self.first);
        (case.values).extend(answers.map(|answer| Int::from(answer.copied().unwrap_or(0))));
        (case, answers.iter().all(Option::is_some))
    }

    /// The numbers below this need answers of their own, since a call of `formula` would be on no smaller case.
    /// There are none if it makes no call.
    pub fn base(&self, formula: &Expr) -> usize {
        let calls = DIVISORS.iter().enumerate();
        let calls = calls.filter(|(at, _)| formula.mentions(|own| own == self.first + at));
        calls.map(|(_, by)| (self.least * by).max(1) as usize).max().unwrap_or(0)
    }

    /// `body` as a definition that calls itself, on the one number.
    pub fn closed(&self, body: &Expr) -> Expr {
        let call = |argument: Expr, definition: Option<Recursion>| {
            Expr::Defined(Box::new(Call {
                name: self.name.clone(),
                arguments: vec![Term::Number(argument)],
                depth: 0,
                definition,
            }))
        };
        let body = body.rewrite(&|node| match *node {
            Expr::Var(own) if own == self.variable => Some(Expr::Bound(BINDER)),
            Expr::Var(own) => {
                let by = DIVISORS[own.checked_sub(self.first)?];
                Some(call(Expr::Bound(BINDER).with(Op::Div, by), None))
            }
            _ => None,
        });
        fn nesting(expr: &Expr) -> usize {
            1 + expr.children().map(nesting).max().unwrap_or(0)
        }
        let definition = Recursion {
            binder: BINDER,
            nesting: nesting(&body),
            body: Term::Number(body),
        };
        call(Expr::Var(self.variable), Some(definition))
    }
}
