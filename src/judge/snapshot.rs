//! A copy of the rule or the table that a solver has, which answers cases in bulk and on any thread.

use crate::bounds::intervals::Bounds;
use std::sync::Arc;

use smallvec::SmallVec;

use super::answers::Answers;
use super::formula::{CaseFormula, Cases};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::Claim;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, List, Op, TermRef};
use crate::kernel::game::{Game, Limit, MAX_PILES, Problem, State};
use crate::solver::Solver;
use crate::table::Outcomes;

pub(super) struct Snapshot {
    /// Where a case is legal, within the limits and covered by the source. Missing if every case is.
    allowed: Option<CaseFormula>,
    source: AnswerSource,
    /// The variables that are piles or parameters.
    width: usize,
}

enum AnswerSource {
    Table(Arc<Outcomes>, Player),
    Formula(CaseFormula),
    Set(Automaton),
}

impl Snapshot {
    /// What the solver knows now that it has answered `latest`, if that can answer in bulk and hold cases to `limits`.
    pub fn of(answers: &Answers, latest: &State, limits: &[Limit]) -> Option<Self> {
        let Answers {
            solver,
            first,
            output: None,
            rule,
            ..
        } = answers
        else {
            return None;
        };
        let (game, problem) = (solver.game(), &solver.game().problem);
        // Only the careful reader sees whether such a list can start.
        if game.starts_a_list() && !lists_can_start(game) {
            return None;
        }
        let formula = |expr: &Expr| CaseFormula::new(&as_read(expr, problem), problem);
        let mut conditions: Vec<Expr> =
            limits.iter().map(|limit| limit.condition.clone()).collect();
        conditions.push(game.on_the_input(&game.legal));
        conditions.extend(solver.solution().map(|solved| solved.theorem.invariant()));
        conditions.extend(
            problem
                .start
                .iter()
                .map(|(pile, _)| Expr::Var(*pile).with(Op::Ge, 0)),
        );
        let source = if let Some(rule) = rule {
            AnswerSource::Formula(formula(rule.at_the_start(*first)?)?)
        } else if let Some((covers, wins)) = solver.list_formula(latest, *first) {
            conditions.push(covers);
            AnswerSource::Formula(formula(&wins)?)
        } else if let Some(formula) = pile_formula(solver, *first).as_ref().and_then(formula) {
            AnswerSource::Formula(formula)
        } else if !problem.start.is_empty() {
            return None;
        } else if let Some(Claim::Set(set)) = solver
            .solution()
            .map(|found| found.solution().claim(*first))
        {
            AnswerSource::Set(set.clone())
        } else {
            let table = solver.table().filter(|_| !game.has_parameters())?;
            AnswerSource::Table(Arc::clone(table), *first)
        };
        let allowed = Expr::all(conditions);
        Some(Self {
            allowed: if allowed == Expr::TRUE {
                None
            } else {
                Some(formula(&allowed)?)
            },
            source,
            width: game.width(),
        })
    }

    /// Sets `wins` to 1 or 0 for the cases up to the first that needs the solver, and counts them.
    pub fn decide(&self, cases: Cases<'_>, wins: &mut [u8]) -> usize {
        let allowed = self
            .allowed
            .as_ref()
            .map_or(wins.len(), |allowed| allowed.leading(cases, wins));
        let wins = &mut wins[..allowed];
        let mut one_by_one = |decide: &dyn Fn(&[i64]) -> Option<bool>| {
            let rows = cases.rows.chunks(cases.width).zip(wins.iter_mut());
            rows.map_while(|(row, wins)| {
                decide(&row[..self.width]).map(|decided| *wins = decided.into())
            })
            .count()
        };
        match &self.source {
            AnswerSource::Formula(formula) => formula.holds(cases, wins),
            AnswerSource::Table(table, first) => one_by_one(&|case| {
                let outcome = table.get(case.iter().map(|&pile| pile.try_into().ok()))?;
                Some(outcome.wins(*first))
            }),
            AnswerSource::Set(set) => one_by_one(&|case| {
                let values: SmallVec<[Int; MAX_PILES]> =
                    case.iter().map(|&value| value.into()).collect();
                case.iter()
                    .all(|&value| value >= 0)
                    .then(|| set.contains(&values))
            }),
        }
    }
}

/// Whether every case within the limits gives the lists that `start` works out, with no negative pile.
fn lists_can_start(game: &Game) -> bool {
    let lists = game.problem.list_bounds();
    let bounds = Bounds::new(&game.problem.bounds, &lists);
    let is_natural = |expr: &Expr| {
        matches!(expr, Expr::Const(_) | Expr::Var(_)) && bounds.of(expr).never_below(0)
    };
    let mut starts = game.lists().iter().filter_map(|list| list.start.as_ref());
    let is_plain = |term: TermRef<'_>| match term {
        TermRef::Number(number) => is_natural(number),
        TermRef::List(list) => matches!(list, List::Repeat(..) | List::Items(_)),
    };
    game.lists().len() == 1
        && starts.all(|start| TermRef::List(start).terms().into_iter().all(is_plain))
}

/// Where `first` wins a game of single piles, if its rule is a formula.
fn pile_formula(solver: &Solver, first: Player) -> Option<Expr> {
    let solution = solver.solution()?.solution();
    let Claim::Formula(formula) = solution.claim(first) else {
        return None;
    };
    Some(match solution.rules() {
        // Exceptions lie near the origin, so most batches can pass them all by.
        Some(rules) if let Some(reach) = rules[first].reach() => {
            let piles = 0..solver.game().piles.len();
            let is_near = Expr::all(piles.map(|pile| Expr::Var(pile).with(Op::Le, reach)));
            Expr::If(Box::new([is_near, formula.clone(), rules[first].body()]))
        }
        _ => formula.clone(),
    })
}

/// `expr` in the numbers of the input alone: each pile that is worked out gives way to its start.
pub(super) fn as_read(expr: &Expr, problem: &Problem) -> Expr {
    // A start may read those before it.
    problem
        .start
        .iter()
        .rfold(expr.clone(), |expr, (pile, start)| {
            expr.rewrite(&|node| (*node == Expr::Var(*pile)).then(|| start.clone()))
        })
}
