//! A rule as a person reads it: a few clauses, tried in order, and some exceptions.

mod cost;
pub(crate) mod phrase;

use std::collections::BTreeMap;

pub(crate) use self::cost::cost;
use crate::kernel::expr::{Expr, Op, Unary};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clause {
    pub when: Expr,
    pub wins: Expr,
}

/// The extra cost of a verdict that is a plain comparison, which reads better as clauses of its own,
/// and of a verdict that is not a plain win or loss under a remainder.
const AWKWARD: usize = 6;

/// Whether a condition repeats without end, rather than cutting out a region.
pub(crate) fn is_cyclic(condition: &Expr) -> bool {
    condition
        .nodes()
        .iter()
        .any(|node| matches!(node, Expr::Binary(Op::Mod | Op::BitXor, ..)))
}

impl Clause {
    pub fn cost(&self) -> usize {
        let verdict = match &self.wins {
            Expr::Const(_) => 2,
            wins => {
                cost(wins)
                    + 5
                    + if is_cyclic(wins) && !is_cyclic(&self.when) {
                        0
                    } else {
                        AWKWARD
                    }
            }
        };
        cost(&self.when) + verdict
    }

    /// Whether no position meets both clauses, going by their form.
    fn excludes(&self, other: &Self) -> bool {
        let sums = self.when.inequalities().zip(other.when.inequalities());
        sums.is_some_and(|(ours, theirs)| {
            ours[0]
                .clone()
                .plus(&theirs[0])
                .as_constant()
                .is_some_and(|gap| gap.is_negative())
        })
    }
}

/// Where one player wins moving first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    /// The first clause that applies decides.
    pub clauses: Vec<Clause>,
    pub otherwise: Expr,
    /// Positions that lose, and positions that win, against what the clauses say.
    pub exceptions: [Vec<Vec<usize>>; 2],
}

impl Rule {
    /// Puts a win before a loss where the order is free, and joins neighbouring clauses that say the same.
    pub fn new(mut all: Vec<Clause>, otherwise: Expr) -> Self {
        for at in 1..all.len() {
            if all[at - 1].wins == Expr::FALSE
                && all[at].wins == Expr::TRUE
                && all[at].excludes(&all[at - 1])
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
        clauses.pop_if(|last| last.wins == otherwise);
        Self {
            clauses,
            otherwise,
            exceptions: Default::default(),
        }
    }

    /// The clauses as one condition, without the exceptions.
    pub fn body(&self) -> Expr {
        self.clauses
            .iter()
            .rev()
            .fold(self.otherwise.clone(), |rest, clause| {
                clause.when.clone().choose(clause.wins.clone(), rest)
            })
    }

    /// The whole rule as one condition.
    pub fn formula(&self) -> Expr {
        let [loses, wins] = [false, true].map(|wins| self.exception_set(wins));
        Expr::any([wins, Expr::all([!loses, self.body()])])
    }

    /// True at just the exceptions that win, or at those that lose.
    pub fn exception_set(&self, wins: bool) -> Expr {
        one_of(&self.exceptions[usize::from(wins)])
    }

    /// How hard the rule is to read.
    pub fn cost(&self) -> usize {
        // A few exceptions are listed apart, where they are quick to read.
        let exceptions = self
            .exceptions
            .iter()
            .filter(|positions| !positions.is_empty())
            .map(|positions| 3 + cost(&one_of(positions)).min(4 * positions.len()));
        let is_awkward = !self.clauses.is_empty()
            && self.otherwise.as_bool().is_none()
            && !is_cyclic(&self.otherwise);
        self.clauses
            .iter()
            .map(Clause::cost)
            .chain(exceptions)
            .sum::<usize>()
            + cost(&self.otherwise)
            + AWKWARD * usize::from(is_awkward)
    }

    /// Each clause with the condition under which it is the one that decides. The last is `otherwise`.
    pub fn regions(&self) -> Vec<Clause> {
        let (mut passed, mut regions): (Vec<Expr>, Vec<Clause>) = Default::default();
        for Clause { when, wins } in self.clauses.iter().cloned().chain([Clause {
            when: Expr::TRUE,
            wins: self.otherwise.clone(),
        }]) {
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

    /// The label of clause number `index`, where the last is "otherwise".
    pub fn label(&self, index: usize, show: &dyn Fn(&Expr) -> String) -> String {
        self.clauses
            .get(index)
            .map_or_else(|| "otherwise".into(), |clause| in_words(&clause.when, show))
    }

    /// What clause number `index` says: "wins", "loses", "wins exactly when x is odd".
    pub fn verdict(&self, index: usize, show: &dyn Fn(&Expr) -> String) -> String {
        let wins = self
            .clauses
            .get(index)
            .map_or(&self.otherwise, |clause| &clause.wins);
        match wins.as_bool() {
            Some(true) => "wins".into(),
            Some(false) => "loses".into(),
            None => format!("wins exactly when {}", in_words(wins, show)),
        }
    }

    /// The exceptions that win, or those that lose, for a reader.
    pub fn listed_exceptions(&self, wins: bool, show: &dyn Fn(&Expr) -> String) -> Option<String> {
        /// More positions than this read better as a condition.
        const MAX_LISTED: usize = 12;
        let positions = &self.exceptions[usize::from(wins)];
        Some(
            if positions.first()?.len() == 1 || positions.len() > MAX_LISTED {
                format!("where {}", show(&one_of(positions)))
            } else {
                format!(
                    "at {}",
                    crate::base::text::list(
                        positions
                            .iter()
                            .map(|piles| crate::kernel::game::Position::of(piles).to_string()),
                        "and"
                    )
                )
            },
        )
    }
}

/// A condition with its parities in words.
pub(crate) fn in_words(condition: &Expr, show: &dyn Fn(&Expr) -> String) -> String {
    let parity = |part: &Expr| match part {
        Expr::Binary(op @ (Op::Eq | Op::Ne), remainder, value)
            if let (Some(term), Some(one)) = (remainder.children().next(), value.as_bool())
                && remainder.is_parity()
                && value.is_boolean() =>
        {
            Some(format!(
                "{} is {}",
                show(term),
                if one == (*op == Op::Eq) {
                    "odd"
                } else {
                    "even"
                }
            ))
        }
        _ => None,
    };
    let is_plain = |part: &Expr| {
        matches!(
            part,
            Expr::Binary(..) | Expr::In(..) | Expr::Unary(Unary::Not, _)
        )
    };
    match condition {
        Expr::And(parts) | Expr::Or(parts)
            if parts.iter().all(is_plain) && parts.iter().any(|part| parity(part).is_some()) =>
        {
            let parts: Vec<String> = parts.iter().map(|part| in_words(part, show)).collect();
            parts.join(if matches!(condition, Expr::And(_)) {
                " and "
            } else {
                " or "
            })
        }
        _ => parity(condition).unwrap_or_else(|| show(condition)),
    }
}

/// True at just these positions, grouped by whichever pile makes it shortest.
fn one_of(positions: &[Vec<usize>]) -> Expr {
    let grouped = |free: usize| {
        let mut lines: BTreeMap<Vec<usize>, Vec<i64>> = BTreeMap::new();
        for piles in positions {
            let mut others = piles.clone();
            let value = others.remove(free) as i64;
            lines.entry(others).or_default().push(value);
        }
        Expr::any(lines.into_iter().map(|(others, values)| {
            let mut parts: Vec<Expr> = others
                .iter()
                .enumerate()
                .map(|(at, &value)| Expr::Var(at + usize::from(at >= free)).with(Op::Eq, value))
                .collect();
            parts.insert(free, phrase::exactly(&Expr::Var(free), &values));
            Expr::all(parts)
        }))
    };
    (0..positions.first().map_or(0, Vec::len))
        .rev()
        .map(grouped)
        .min_by_key(cost)
        .unwrap_or(Expr::FALSE)
}
