//! A move or a family of moves.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Fold, Generator, Label, List, Op};

/// The most names that one move can range over.
pub(crate) const MAX_NAMES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    /// The names of the piles, the parameters and then the ranges, indexed by variable.
    pub variables: Vec<String>,
    pub ranges: Vec<Range>,
    pub condition: Expr,
    /// Each pile's value after the move, and then each parameter as it is.
    pub results: Vec<Expr>,
    /// Its line in the game file.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Range {
    pub variable: usize,
    pub values: Values,
    /// Where this holds, neither the variable's value nor any larger one gives a move.
    pub cutoff: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Values {
    Span {
        from: Expr,
        to: Option<Expr>,
    },
    Set(Vec<Expr>),
    /// Any other list, such as a parameter or the divisors of a pile. In a list of lists the name is a
    /// [`List::Chosen`], and as a number its variable only counts the choices.
    List(List),
}

impl Range {
    /// True where the variable is in its range.
    pub fn contains(&self) -> Expr {
        let variable = || Expr::Var(self.variable);
        match &self.values {
            Values::Span { from, to } => Expr::all(
                [from.clone().op(Op::Le, variable())]
                    .into_iter()
                    .chain(to.clone().map(|to| variable().op(Op::Le, to))),
            ),
            Values::List(list) => {
                let element = match list.depth() - 1 {
                    0 => Expr::Bound(0).op(Op::Eq, variable()),
                    depth => {
                        let chosen = List::Chosen {
                            variable: variable(),
                            depth,
                        };
                        Expr::Compare(Op::Eq, Box::new([List::Bound { binder: 0, depth }, chosen]))
                    }
                };
                let each = Generator {
                    element,
                    binder: 0,
                    name: Label("_member".into()),
                    source: list.clone(),
                    condition: Expr::TRUE,
                };
                Expr::Fold(Fold::Any, Box::new(List::Generator(Box::new(each))))
            }
            Values::Set(members) => Expr::any(
                members
                    .iter()
                    .map(|member| variable().op(Op::Eq, member.clone())),
            ),
        }
    }

    /// The ends, or the members.
    pub fn expressions(&self) -> Vec<&Expr> {
        match &self.values {
            Values::Span { from, to } => std::iter::once(from).chain(to).collect(),
            Values::Set(members) => members.iter().collect(),
            Values::List(list) => list.expressions(),
        }
    }

    /// The values, if they can be listed and are no more than `limit`.
    fn listed(&self, limit: usize) -> Option<Vec<Expr>> {
        /// A longer span costs less as a family than as a list.
        const MAX_SPAN: usize = 64;
        match &self.values {
            Values::List(_) => None,
            Values::Set(members) => (members.len() <= limit).then(|| members.clone()),
            Values::Span { from, to } => {
                let from = from.as_int()?;
                let count = (&(to.as_ref()?.as_int()? - from) + &Int::ONE)
                    .max(Int::ZERO)
                    .index()?;
                (count <= limit.min(MAX_SPAN)).then(|| {
                    (0..count)
                        .map(|step| Expr::Const(from + &step.into()))
                        .collect()
                })
            }
        }
    }
}

impl Move {
    /// What decides the targets, without names or place.
    pub(super) fn meaning(&self) -> (&[Range], &Expr, &[Expr]) {
        (&self.ranges, &self.condition, &self.results)
    }

    /// Those of its ranges, its condition and its results.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.ranges
            .iter()
            .flat_map(Range::expressions)
            .chain([&self.condition])
            .chain(&self.results)
    }

    /// The variables of its ranges.
    pub fn names(&self) -> Vec<usize> {
        self.ranges.iter().map(|range| range.variable).collect()
    }

    /// Whether this is one move rather than a family.
    pub fn is_single(&self) -> bool {
        self.ranges.is_empty()
    }

    /// True, over the piles and the names, where the move exists in a game with this `where`.
    pub fn exists(&self, legal: &Expr, budget: &Budget) -> Result<Expr> {
        let mut parts: Vec<Expr> = self.ranges.iter().map(Range::contains).collect();
        parts.push(self.condition.clone());
        for (pile, result) in self.results.iter().enumerate() {
            if *result != Expr::Var(pile) {
                parts.push(result.clone().with(Op::Ge, 0));
            }
        }
        parts.push(legal.at(&self.results, budget)?);
        Ok(Expr::all(parts))
    }

    /// The same targets from at most about `limit` moves with as few ranges as that allows.
    pub(in crate::kernel) fn written_out(
        &self,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Self>> {
        if self.condition == Expr::FALSE {
            return Ok(Vec::new());
        }

        let mut ranges = self.ranges.iter().enumerate();
        let Some((index, values)) =
            ranges.find_map(|(index, range)| Some((index, range.listed(limit)?)))
        else {
            return Ok(vec![self.clone()]);
        };
        let variable = self.ranges[index].variable;
        let mut rest = self.clone();
        rest.ranges.remove(index);
        let mut moves: Vec<Self> = Vec::new();
        for value in &values {
            let fixed = rest.map(&|expr| expr.substitute(variable, value, budget))?;
            moves.extend(fixed.written_out(limit / values.len(), budget)?);
        }
        Ok(moves)
    }

    /// The same move with each of its expressions changed.
    pub fn map(&self, change: &dyn Fn(&Expr) -> Result<Expr>) -> Result<Self> {
        let mut ranges: Vec<Range> = Vec::new();
        for range in &self.ranges {
            let values = match &range.values {
                Values::Span { from, to } => Values::Span {
                    from: change(from)?,
                    to: to.as_ref().map(change).transpose()?,
                },
                Values::Set(members) => {
                    Values::Set(members.iter().map(change).collect::<Result<_>>()?)
                }
                Values::List(list) => {
                    let changed: Vec<Expr> = list
                        .expressions()
                        .into_iter()
                        .map(change)
                        .collect::<Result<_>>()?;
                    let mut changed = changed.into_iter();
                    Values::List(list.map(&mut |old| changed.next().unwrap_or_else(|| old.clone())))
                }
            };
            ranges.push(Range {
                variable: range.variable,
                values,
                cutoff: range.cutoff.as_ref().map(change).transpose()?,
            });
        }
        Ok(Self {
            variables: self.variables.clone(),
            ranges,
            condition: change(&self.condition)?,
            results: self.results.iter().map(change).collect::<Result<_>>()?,
            line: self.line,
        })
    }
}
