//! The functions that take lists or give lists of lists, one row each.

use super::value::{Flow, GO_ON, MAX_LENGTH, STOP, Visit, each_run, past_a_limit, too_long};
use super::{Op, Scope, Term, Value};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ListFunction {
    Sorted,
    /// The distinct members, in rising order.
    Set,
    Accumulate,
    /// In the order of their members' places.
    Combinations,
    /// Each with rising parts, in dictionary order.
    Partitions,
    /// One member from each row of a list of lists; the last changes fastest.
    Product,
}

/// The type of an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Takes {
    Number,
    Numbers,
    AnyList,
    Lists,
}

pub(crate) struct ListFunctionRow {
    pub name: &'static str,
    pub takes: &'static [Takes],
    /// How it is written, for an error's help.
    pub example: &'static str,
    /// The depth of the value, from that of the first argument.
    pub depth: fn(usize) -> usize,
    /// Whether its members may far outnumber its arguments'. They are then made one at a time, and too many are refused.
    pub is_of_choices: bool,
    /// Whether the order of its argument's members makes no difference.
    pub ignores_order: bool,
    members: fn(&[Value], &Budget, Visit<'_>) -> Flow,
}

impl ListFunction {
    pub const ALL: &[Self] = &[
        Self::Sorted,
        Self::Set,
        Self::Accumulate,
        Self::Combinations,
        Self::Partitions,
        Self::Product,
    ];

    pub fn row(self) -> &'static ListFunctionRow {
        match self {
            Self::Sorted => &ListFunctionRow {
                name: "sorted",
                takes: &[Takes::AnyList],
                example: "sorted([x, y])",
                depth: |depth| depth,
                is_of_choices: false,
                ignores_order: true,
                members: |of, budget, visit| each_run(sorted(&of[0], budget)?, budget, visit),
            },
            Self::Set => &ListFunctionRow {
                name: "set",
                takes: &[Takes::AnyList],
                example: "set([x, y])",
                depth: |depth| depth,
                is_of_choices: false,
                ignores_order: true,
                members: |of, budget, visit| {
                    let mut runs = sorted(&of[0], budget)?;
                    runs.dedup_by(|next, last| next.0 == last.0);
                    each_run(runs.into_iter().map(|run| (run.0, Int::ONE)), budget, visit)
                },
            },
            Self::Accumulate => &ListFunctionRow {
                name: "accumulate",
                takes: &[Takes::Numbers],
                example: "accumulate([x, y])",
                depth: |_| 1,
                is_of_choices: false,
                ignores_order: false,
                members: |of, budget, visit| running_sums(&of[0], budget, visit),
            },
            Self::Combinations => &ListFunctionRow {
                name: "combinations",
                takes: &[Takes::AnyList, Takes::Number],
                example: "combinations(1..n, 2)",
                depth: |depth| depth + 1,
                is_of_choices: true,
                ignores_order: false,
                members: |of, budget, visit| combinations(&of[0], of[1].number()?, budget, visit),
            },
            Self::Partitions => &ListFunctionRow {
                name: "partitions",
                takes: &[Takes::Number],
                example: "partitions(n)",
                depth: |_| 2,
                is_of_choices: true,
                ignores_order: false,
                members: |of, budget, visit| partitions(of[0].number()?, budget, visit),
            },
            Self::Product => &ListFunctionRow {
                name: "product",
                takes: &[Takes::Lists],
                example: "product(0..x for x in a)",
                depth: |depth| depth,
                is_of_choices: true,
                ignores_order: false,
                members: |of, budget, visit| product(&of[0], budget, visit),
            },
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|one| one.row().name == name)
    }

    pub(super) fn each(
        self,
        arguments: &[Term],
        scope: &Scope<'_>,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Flow {
        let values = arguments.iter().map(|one| one.value(scope, budget));
        (self.row().members)(&values.collect::<Result<Vec<Value>>>()?, budget, visit)
    }
}

fn too_many(what: &str) -> Error {
    past_a_limit(format!("{what} are past the limit of 2^22 choices"))
}

fn sorted(list: &Value, budget: &Budget) -> Result<Vec<(Value, Int)>> {
    if list.run_count() > MAX_LENGTH {
        return Err(too_long());
    }
    budget.spend(
        list.weight()
            .saturating_mul(1 + (1 + list.run_count()).ilog2() as usize),
    )?;
    let mut runs: Vec<(Value, Int)> = list.runs().collect();
    runs.sort_unstable_by(|one, other| one.0.cmp(&other.0));
    Ok(runs)
}

/// The members one by one.
pub(super) fn written_out(list: &Value, budget: &Budget) -> Result<Vec<Value>> {
    let length = list.length().index().filter(|&length| length <= MAX_LENGTH);
    budget.spend(length.ok_or_else(too_long)?)?;
    let repeated =
        |(value, count): (Value, Int)| std::iter::repeat_n(value, count.index().unwrap_or(0));
    Ok(list.runs().flat_map(repeated).collect())
}

fn running_sums(list: &Value, budget: &Budget, visit: Visit<'_>) -> Flow {
    let mut sum = Int::ZERO;
    for member in written_out(list, budget)? {
        sum = Op::Add.apply(&sum, member.number()?)?;
        budget.spend(1 + sum.bits() / 64)?;
        if visit(Value::Number(sum.clone()), &Int::ONE)?.is_break() {
            return STOP;
        }
    }
    GO_ON
}

/// Shows `visit` the list of these members.
fn offer(members: impl ExactSizeIterator<Item = Value>, budget: &Budget, visit: Visit<'_>) -> Flow {
    budget.spend(16 + 2 * members.len())?;
    let runs = members.map(|member| (member, Int::ONE));
    visit(Value::of_runs(runs.collect()), &Int::ONE)
}

fn combinations(list: &Value, size: &Int, budget: &Budget, visit: Visit<'_>) -> Flow {
    if size.is_negative() {
        return Err(Error::input(format!(
            "`combinations` is asked for {size} members, below zero"
        )));
    }
    let members = written_out(list, budget)?;
    let length = members.len();
    let Some(size) = size.index().filter(|&size| size <= length) else {
        return GO_ON;
    };
    let mut count: u64 = 1;
    for taken in 0..size.min(length - size) {
        count = count * (length - taken) as u64 / (taken + 1) as u64;
        if count > MAX_LENGTH as u64 {
            return Err(too_many(&format!(
                "the combinations of {size} from {length}"
            )));
        }
    }
    let mut places: Vec<usize> = (0..size).collect();
    while offer(
        places.iter().map(|&place| members[place].clone()),
        budget,
        visit,
    )?
    .is_continue()
    {
        let Some(moved) = (0..size).rfind(|&at| places[at] < length - size + at) else {
            return GO_ON;
        };
        let first = places[moved] + 1;
        places.splice(moved.., first..first + size - moved);
    }
    STOP
}

fn partitions(whole: &Int, budget: &Budget, visit: Visit<'_>) -> Flow {
    /// The last number with at most [`MAX_LENGTH`] partitions.
    const MAX_WHOLE: usize = 70;
    if whole.is_negative() {
        return GO_ON;
    }
    let Some(whole) = whole.index().filter(|&whole| whole <= MAX_WHOLE) else {
        return Err(too_many(&format!(
            "the partitions of a number above {MAX_WHOLE}"
        )));
    };
    let mut parts: Vec<usize> = vec![1; whole];
    while offer(
        parts.iter().map(|&part| Value::Number(part.into())),
        budget,
        visit,
    )?
    .is_continue()
    {
        let (Some(last), Some(before)) = (parts.pop(), parts.pop()) else {
            return GO_ON;
        };
        let (least, mut rest) = (before + 1, before + last);
        while rest >= 2 * least {
            parts.push(least);
            rest -= least;
        }
        parts.push(rest);
    }
    STOP
}

fn product(lists: &Value, budget: &Budget, visit: Visit<'_>) -> Flow {
    let rows = written_out(lists, budget)?;
    let lengths: Vec<usize> = rows
        .iter()
        .map(|row| row.length().index().unwrap_or(usize::MAX))
        .collect();
    match lengths.iter().copied().fold(1, usize::saturating_mul) {
        0 => return GO_ON,
        count if count > MAX_LENGTH => return Err(too_many("the members of a product")),
        _ => {}
    }
    let mut places: Vec<usize> = vec![0; rows.len()];
    loop {
        let members = rows
            .iter()
            .zip(&places)
            .filter_map(|(row, &place)| row.get(&place.into()));
        if offer(members.collect::<Vec<Value>>().into_iter(), budget, visit)?.is_break() {
            return STOP;
        }
        let Some(moved) = (0..rows.len()).rfind(|&at| places[at] + 1 < lengths[at]) else {
            return GO_ON;
        };
        places[moved] += 1;
        places[moved + 1..].fill(0);
    }
}
