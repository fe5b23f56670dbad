//! Putting rules together so that they read well.

mod cost;
pub(crate) mod phrase;
mod stretches;

pub(crate) use self::cost::cost;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::kernel::expr::{Expr, Op};
pub(crate) use crate::kernel::rule::{Clause, Rule};

/// The extra cost of a verdict that is a plain comparison, which reads better as clauses of its own,
/// and of a verdict that is not a plain win or loss under a remainder.
const AWKWARD: usize = 6;

/// Whether a condition repeats without end, rather than cutting out a region.
pub(crate) fn is_cyclic(condition: &Expr) -> bool {
    let cycles = |node: &&Expr| matches!(node, Expr::Binary(Op::Mod | Op::BitXor, ..));
    condition.nodes().iter().any(cycles)
}

impl Clause {
    pub fn cost(&self) -> usize {
        let verdict = match &self.wins {
            Expr::Const(_) => 2,
            wins if is_cyclic(wins) && !is_cyclic(&self.when) => cost(wins) + 5,
            wins => cost(wins) + 5 + AWKWARD,
        };
        cost(&self.when) + verdict
    }

    /// The verdict of this clause and then `otherwise`, if one of the two says it alone.
    fn merged_with(&self, otherwise: &Expr) -> Option<Expr> {
        let (kept, where_lost) = match (&self.wins, otherwise) {
            (wins, _) if wins == otherwise => return Some(wins.clone()),
            (wins, kept) if *wins == Expr::FALSE => (kept, self.when.clone()),
            (kept, _) if *otherwise == Expr::FALSE => (kept, !self.when.clone()),
            _ => return None,
        };
        // The clause may be what keeps a divisor from 0.
        (kept.is_total() && excludes(kept, &where_lost)).then(|| kept.clone())
    }
}

/// Whether no position meets both conditions, going by their form.
fn excludes(one: &Expr, other: &Expr) -> bool {
    let [ours, theirs] = [one, other].map(|condition| {
        let parts = condition.conjuncts().into_iter();
        Vec::from_iter(parts.filter_map(Expr::inequalities).flatten())
    });
    let mut sums = ours
        .iter()
        .flat_map(|own| theirs.iter().map(|other| own.clone().plus(other)));
    sums.any(|sum| sum.as_constant().is_some_and(|gap| gap.is_negative()))
}

impl Rule {
    /// Puts a win before a loss where the order is free, and joins neighbouring clauses that say the same.
    pub fn new(mut all: Vec<Clause>, mut otherwise: Expr) -> Self {
        for at in 1..all.len() {
            if all[at - 1].wins == Expr::FALSE
                && all[at].wins == Expr::TRUE
                && excludes(&all[at].when, &all[at - 1].when)
            {
                all.swap(at - 1, at);
            }
        }
        let mut clauses: Vec<Clause> = Vec::new();
        for clause in all {
            match clauses.last_mut() {
                Some(last) if last.wins == clause.wins => {
                    last.when = Expr::any([last.when.clone(), clause.when])
                }
                _ => clauses.push(clause),
            }
        }
        while let Some(merged) = clauses.last().and_then(|last| last.merged_with(&otherwise)) {
            clauses.pop();
            otherwise = merged;
        }
        Self {
            clauses,
            ..otherwise.into()
        }
    }

    /// The rule of the first case that holds, or else `last`. None may have exceptions.
    pub fn by_cases(cases: Vec<(Expr, Self)>, last: Self) -> Self {
        let mut clauses: Vec<Clause> = Vec::new();
        for (case, rule) in cases {
            let rule = rule.in_one_line();
            for Clause { when, wins } in rule.clauses {
                clauses.push(Clause {
                    when: Expr::all([case.clone(), when]),
                    wins,
                });
            }
            clauses.push(Clause {
                when: case,
                wins: rule.otherwise,
            });
        }
        let last = last.in_one_line();
        clauses.extend(last.clauses);
        Self::new(clauses, last.otherwise)
    }

    /// The same rule as a single verdict, if that is a short run of `and` or of `or`.
    pub(super) fn in_one_line(self) -> Self {
        const SHORT: usize = 70;
        let body = self.body();
        let is_nested = |part: &Expr| matches!(part, Expr::If(_) | Expr::And(_) | Expr::Or(_));
        if matches!(body, Expr::If(_)) || body.children().any(is_nested) || cost(&body) > SHORT {
            return self;
        }
        body.into()
    }

    /// The clauses with these values for their variables.
    pub fn at(&self, variables: &[Expr], budget: &Budget) -> Result<Self> {
        let put = |expr: &Expr| Ok::<Expr, Error>(expr.at(variables, budget)?.as_test());
        let mut clauses: Vec<Clause> = Vec::new();
        for clause in &self.clauses {
            let when = put(&clause.when)?;
            let wins = put(&clause.wins)?;
            match when.as_bool() {
                Some(true) => return Ok(Self::new(clauses, wins).in_one_line()),
                Some(false) => {}
                None => clauses.push(Clause { when, wins }),
            }
        }
        Ok(Self::new(clauses, put(&self.otherwise)?).in_one_line())
    }

    /// How hard the rule is to read.
    pub fn cost(&self) -> usize {
        let mut total =
            cost(&self.otherwise) + self.clauses.iter().map(Clause::cost).sum::<usize>();
        for wins in [false, true] {
            // A few exceptions are listed apart, where they are quick to read.
            let count = self.exceptions[usize::from(wins)].len();
            if count > 0 {
                total += 3 + cost(&self.exception_set(wins)).min(4 * count);
            }
        }
        if !self.clauses.is_empty()
            && self.otherwise.as_bool().is_none()
            && !is_cyclic(&self.otherwise)
        {
            total += AWKWARD;
        }
        total
    }

    /// Each clause with the condition under which it is the one that decides. The last is `otherwise`.
    pub fn regions(&self) -> Vec<Clause> {
        let last = Clause {
            when: Expr::TRUE,
            wins: self.otherwise.clone(),
        };
        let mut passed: Vec<Expr> = Vec::new();
        let mut regions: Vec<Clause> = Vec::new();
        for Clause { when, wins } in self.clauses.iter().cloned().chain([last]) {
            regions.push(Clause {
                when: Expr::all(passed.iter().cloned().chain([when.clone()])),
                wins,
            });
            passed.push(!when);
        }
        regions
    }

    /// The largest pile of any exception.
    pub fn reach(&self) -> Option<usize> {
        self.exceptions.iter().flatten().flatten().copied().max()
    }
}
