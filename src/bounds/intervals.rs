//! How large and how small an expression can get.

use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::expr::{
    Call, End, Expr, Fold, Gather, Generator, List, ListBuiltin, ListFunction, MAX_BITS, Op,
    Recursion, Term, Unary,
};

/// Products and powers longer than this many bits are dropped, so that working them out stays cheap.
const CHEAP_BITS: usize = 4096;

impl Interval {
    /// The comparisons that keep `term` within it.
    pub fn conditions(&self, term: &Expr) -> Vec<Expr> {
        let low = self
            .low
            .clone()
            .map(|low| Expr::Const(low).op(Op::Le, term.clone()));
        let high = self
            .high
            .clone()
            .map(|high| term.clone().with(Op::Le, high));
        low.into_iter().chain(high).collect()
    }

    fn negated(&self) -> Self {
        Self {
            low: self.high.as_ref().map(|high| -high),
            high: self.low.as_ref().map(|low| -low),
        }
    }

    /// For an operation that never falls as an operand rises within these intervals.
    fn rising(&self, op: Op, other: &Self, most_bits: usize) -> Self {
        let end = |a: &Option<Int>, b: &Option<Int>| {
            let (a, b) = (a.as_ref()?, b.as_ref()?);
            let is_affordable = match op {
                Op::Mul => a.bits() + b.bits() <= most_bits,
                Op::Pow | Op::Shl => *b <= Int::from(most_bits / a.bits().max(1)),
                _ => true,
            };
            is_affordable.then(|| op.apply(a, b).ok())?
        };
        Self {
            low: end(&self.low, &other.low),
            high: end(&self.high, &other.high),
        }
    }

    /// A product or a power gets no end of more than about `most_bits`.
    fn apply(&self, op: Op, other: &Self, most_bits: usize) -> Self {
        let rising = |a: &Self, op: Op, b: &Self| a.rising(op, b, most_bits);
        let natural = self.never_below(0) && other.never_below(0);
        let symmetric = |interval: &Self| interval.clone().union(interval.negated());
        let constant = other.low.is_some() && other.low == other.high;
        match op {
            _ if op.is_comparison() => Self::new(0, 1),
            Op::Add => rising(self, op, other),
            Op::Sub => rising(self, Op::Add, &other.negated()),
            Op::Mul | Op::Shl if natural => rising(self, op, other),
            Op::Pow if natural && (self.never_below(1) || constant) => rising(self, op, other),
            Op::Mul => symmetric(&Self {
                low: Some(Int::ZERO),
                ..rising(&symmetric(self), op, &symmetric(other))
            }),
            Op::Pow | Op::Shl if other.never_below(0) => {
                let size = Self {
                    low: Some(Int::ONE),
                    ..symmetric(self).union(Self::new(1, 1))
                };
                symmetric(&rising(&size, op, other))
            }
            Op::Div | Op::Shr if constant && other.never_below(1) => rising(self, op, other),
            Op::Div | Op::Shr if natural => Self {
                low: Some(Int::ZERO),
                high: self.high.clone(),
            },
            Op::Div | Op::Shr => symmetric(self),
            Op::Mod if other.never_below(0) => Self {
                low: Some(Int::ZERO),
                high: other.high.as_ref().map(|high| high - &Int::ONE),
            },
            Op::Mod => symmetric(other),
            Op::Max => Self {
                low: self.low.clone().max(other.low.clone()),
                ..rising(self, op, other)
            },
            Op::Min => self
                .negated()
                .apply(Op::Max, &other.negated(), most_bits)
                .negated(),
            Op::BitAnd if constant && other.never_below(0) => Self {
                low: Some(Int::ZERO),
                high: other.high.clone(),
            },
            _ if op.is_bitwise() => {
                let high = self
                    .bits()
                    .zip(other.bits())
                    .map(|(a, b)| Int::ONE.shift_left(a.max(b)));
                Self {
                    low: if natural {
                        Some(Int::ZERO)
                    } else {
                        high.as_ref().map(|high| -high)
                    },
                    high,
                }
            }
            _ => Self::default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ListBounds {
    pub length: Interval,
    /// In a list of lists, the numbers at the bottom.
    pub members: Interval,
}

/// What is known of the positions in `winning`.
pub(crate) struct WinningBounds {
    /// How many they are, and their numbers.
    pub positions: ListBounds,
    /// Holds the length of each of their lists.
    pub lengths: Interval,
}

/// What is known of the names in an expression. Of a name that is missing, nothing is.
#[derive(Clone)]
pub(crate) struct Bounds<'a> {
    variables: &'a [Interval],
    lists: &'a [ListBounds],
    /// By binder, the innermost last.
    bound: Vec<(usize, Interval)>,
    /// The same for the longest list of numbers in a name that is a list, where that is known.
    rows: Vec<(usize, Interval)>,
    winning: Option<&'a WinningBounds>,
    most_bits: usize,
}

impl<'a> Bounds<'a> {
    pub fn new(variables: &'a [Interval], lists: &'a [ListBounds]) -> Self {
        Self {
            variables,
            lists,
            bound: Vec::new(),
            rows: Vec::new(),
            winning: None,
            most_bits: CHEAP_BITS,
        }
    }

    /// The same, keeping every end that a value can have, at whatever cost.
    pub fn of_any_size(self) -> Self {
        Self {
            most_bits: MAX_BITS,
            ..self
        }
    }

    pub fn with_winning(self, winning: Option<&'a WinningBounds>) -> Self {
        Self { winning, ..self }
    }

    fn apply(&self, left: &Interval, op: Op, right: &Interval) -> Interval {
        left.apply(op, right, self.most_bits)
    }

    /// What is known within a generator whose name has these bounds.
    pub fn binding(&self, binder: usize, bounds: Interval) -> Self {
        let mut inner = self.clone();
        inner.bound.push((binder, bounds));
        inner
    }

    /// The same for a name that runs over `source`.
    pub fn over(&self, binder: usize, source: &List) -> Self {
        let mut inner = self.binding(binder, self.of_list(source).members);
        inner
            .rows
            .extend((source.depth() > 1).then(|| (binder, self.row_length(source))));
        inner
    }

    /// Holds the length of each list of numbers in `list`, at whatever depth.
    pub fn row_length(&self, list: &List) -> Interval {
        let widest = |lists: &[List]| {
            lists
                .iter()
                .map(|list| self.row_length(list))
                .fold(Interval::new(0, 0), Interval::union)
        };
        up_to(match list {
            List::Bound { binder, .. } => self
                .rows
                .iter()
                .rfind(|own| own.0 == *binder)
                .map(|own| own.1.clone())
                .unwrap_or_default(),
            List::Row(rows, _) | List::Extreme(_, rows) => self.row_length(rows),
            _ if list.depth() == 1 => self.of_list(list).length,
            List::Winning if let Some(winning) = self.winning => winning.lengths.clone(),
            List::Rows { rows, .. } => widest(rows),
            List::Join(sides) | List::If(_, sides) => widest(&sides[..]),
            List::Repeat(rows, _) => self.row_length(rows),
            List::Slice(slice) => self.row_length(&slice.list),
            List::Loop(_, each) => self.within(each).row_length(&each.element),
            List::Apply(function, arguments) => match (function, &arguments[..]) {
                (ListFunction::Combinations, [Term::List(list), Term::Number(size)])
                    if list.depth() == 1 =>
                {
                    self.of(size)
                }
                (ListFunction::Partitions, [Term::Number(whole)]) => self.of(whole),
                (ListFunction::Product, [Term::List(lists)]) if lists.depth() == 2 => {
                    self.of_list(lists).length
                }
                (_, [Term::List(rows), ..]) => self.row_length(rows),
                _ => Interval::default(),
            },
            _ => Interval::default(),
        })
    }

    fn of_name(&self, binder: usize) -> Interval {
        let innermost = self.bound.iter().rfind(|bound| bound.0 == binder);
        innermost.map(|bound| bound.1.clone()).unwrap_or_default()
    }

    /// How many turns of a loop meet its condition, and what is known within them.
    fn turns<E>(&self, each: &Generator<E>) -> (Interval, Self) {
        let length = self.of_list(&each.source).length;
        (
            if each.condition == Expr::TRUE {
                length
            } else {
                up_to(length)
            },
            self.within(each),
        )
    }

    /// Contains every value that `expr` takes.
    pub fn of(&self, expr: &Expr) -> Interval {
        let union = |parts: &[Expr]| {
            parts
                .iter()
                .map(|part| self.of(part))
                .reduce(Interval::union)
                .unwrap_or_default()
        };
        match expr {
            Expr::Const(value) => Interval::new(value.clone(), value.clone()),
            Expr::Var(index) => self.variables.get(*index).cloned().unwrap_or_default(),
            Expr::Bound(binder) => self.of_name(*binder),
            Expr::Defined(call) if !expr.is_boolean() => match call.definition {
                Some(_) => self
                    .of_recursion(call)
                    .map(|own| own.value)
                    .unwrap_or_default(),
                None => self.of_name(OWN_VALUE),
            },
            Expr::Unary(Unary::Not, _)
            | Expr::In(..)
            | Expr::Compare(..)
            | Expr::Defined(_)
            | Expr::Ask(_) => Interval::new(0, 1),
            Expr::Unary(Unary::Neg, operand) => self.of(operand).negated(),
            Expr::Unary(Unary::Abs, operand) => {
                let operand = self.of(operand);
                Interval {
                    low: Some(Int::ZERO),
                    ..operand.negated().union(operand)
                }
            }
            Expr::Call(builtin, arguments) => {
                let arguments: Vec<Interval> = arguments.iter().map(|one| self.of(one)).collect();
                (builtin.row().bounds)(&arguments)
            }
            Expr::Binary(op, left, right) => self.apply(&self.of(left), *op, &self.of(right)),
            Expr::And(parts) | Expr::Or(parts) => union(parts),
            Expr::If(parts) => union(&parts[1..]),
            Expr::Item(list, _) => self.of_list(list).members,
            Expr::Fold(fold, list) => {
                let ListBounds { length, members } = self.of_list(list);
                match fold {
                    Fold::Sum => self.apply(&length, Op::Mul, &members),
                    Fold::Xor => self.apply(&members, Op::BitXor, &members),
                    Fold::Min | Fold::Max => members,
                    Fold::Any | Fold::All => Interval::new(0, 1),
                    Fold::Len => length,
                    Fold::Gcd => Interval {
                        low: Some(Int::from(length.never_below(1) && members.never_below(1))),
                        ..members.negated().union(members).union(Interval::new(0, 0))
                    },
                    Fold::Lcm => Interval::at_least(members.never_below(1)),
                }
            }
        }
    }

    pub fn of_list(&self, list: &List) -> ListBounds {
        let natural = |interval: Interval| self.apply(&interval, Op::Max, &Interval::new(0, 0));
        let of_any_length = |members: Interval| ListBounds {
            length: Interval::at_least(0),
            members,
        };
        let a_row = |members: Interval| match list.depth() {
            1 => ListBounds {
                length: self.row_length(list),
                members,
            },
            _ => of_any_length(members),
        };
        let listed = |members: Vec<Interval>| ListBounds {
            length: Interval::new(members.len(), members.len()),
            members: members
                .into_iter()
                .reduce(Interval::union)
                .unwrap_or(Interval::new(0, 0)),
        };
        match list {
            List::Var(index, _) => self.lists.get(*index).cloned().unwrap_or(ListBounds {
                length: Interval::at_least(0),
                members: Interval::default(),
            }),
            List::Values(values) => listed(
                values
                    .iter()
                    .map(|value| self.of(&Expr::Const(value.clone())))
                    .collect(),
            ),
            List::Items(items) => listed(items.iter().map(|item| self.of(item)).collect()),
            List::Repeat(list, times) => {
                let once = self.of_list(list);
                ListBounds {
                    length: self.apply(&once.length, Op::Mul, &natural(self.of(times))),
                    ..once
                }
            }
            List::Range([start, stop, step]) => {
                let [start, stop] = [start, stop].map(|end| self.of(end));
                let members = if self.of(step).never_below(1) {
                    Interval {
                        low: start.low,
                        high: stop.high.map(|stop| &stop - &Int::ONE),
                    }
                } else {
                    start.union(stop)
                };
                let width = self.apply(&members, Op::Sub, &members);
                ListBounds {
                    length: up_to(self.apply(&width, Op::Add, &Interval::new(1, 1))),
                    members,
                }
            }
            List::Call(builtin, number) => {
                let size = up_to(self.of(number));
                ListBounds {
                    members: Interval {
                        low: Some(Int::ONE),
                        high: size.high.clone().map(|high| high.max(Int::ONE)),
                    },
                    length: match (builtin, size.bits()) {
                        (ListBuiltin::Factors, Some(bits)) => Interval::new(0, bits),
                        _ => size,
                    },
                }
            }
            List::Generator(each) => {
                let (length, inner) = self.turns(each);
                ListBounds {
                    length,
                    members: inner.of(&each.element),
                }
            }
            List::Loop(gather, each) => {
                let (turns, inner) = self.turns(each);
                let ListBounds { length, members } = inner.of_list(&each.element);
                let length = match gather {
                    Gather::Rows => turns,
                    Gather::Members => self.apply(&turns, Op::Mul, &length),
                };
                ListBounds { length, members }
            }
            List::Bound { binder, .. } => a_row(self.of_name(*binder)),
            List::Winning if let Some(winning) = self.winning => winning.positions.clone(),
            List::Chosen { .. } | List::Defined(_) | List::Winning => {
                of_any_length(Interval::default())
            }
            List::Rows { rows, .. } => {
                listed(rows.iter().map(|row| self.of_list(row).members).collect())
            }
            List::Row(rows, _) | List::Extreme(_, rows) => a_row(self.of_list(rows).members),
            List::Join(sides) | List::If(_, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.of_list(side));
                ListBounds {
                    length: match list {
                        List::Join(_) => self.apply(&left.length, Op::Add, &right.length),
                        _ => left.length.union(right.length),
                    },
                    members: left.members.union(right.members),
                }
            }
            List::Slice(slice) => {
                let whole = self.of_list(&slice.list);
                let length = match &slice.ends {
                    _ if slice.is_reversal() => whole.length,
                    [End::Open, End::At(stop)] if slice.step == Expr::int(1) => Interval {
                        low: (whole.length.low.clone().min(self.of(stop).low)).max(Some(Int::ZERO)),
                        ..up_to(whole.length)
                    },
                    _ => up_to(whole.length),
                };
                ListBounds { length, ..whole }
            }
            List::Apply(function, arguments) => {
                let first = match &arguments[0] {
                    Term::Number(number) => of_any_length(self.of(number)),
                    Term::List(list) => self.of_list(list),
                };
                match function {
                    ListFunction::Sorted => first,
                    ListFunction::Set => ListBounds {
                        length: Interval {
                            low: Some(first.length.never_below(1).into()),
                            ..first.length
                        },
                        ..first
                    },
                    ListFunction::Accumulate => ListBounds {
                        members: self.apply(&up_to(first.length.clone()), Op::Mul, &first.members),
                        ..first
                    },
                    ListFunction::Combinations | ListFunction::Product => {
                        of_any_length(first.members)
                    }
                    ListFunction::Partitions => of_any_length(Interval {
                        low: Some(Int::ONE),
                        high: first.members.high.map(|high| high.max(Int::ONE)),
                    }),
                }
            }
        }
    }
}

/// From 0 to the greatest of these values, or to 0.
fn up_to(interval: Interval) -> Interval {
    Interval {
        low: Some(Int::ZERO),
        high: interval.high.map(|high| high.max(Int::ZERO)),
    }
}

/// In a definition's body, the binder that stands for the value of a call of itself.
const OWN_VALUE: usize = usize::MAX;

/// What holds all through one call of a definition that calls itself.
pub(crate) struct RecursionBounds {
    pub arguments: Vec<Interval>,
    pub value: Interval,
    /// The most calls that are under way at once.
    pub depth: usize,
}

impl Bounds<'_> {
    /// For a definition of numbers alone, whose first argument is bounded.
    pub fn of_recursion(&self, call: &Call) -> Option<RecursionBounds> {
        let Recursion {
            binder,
            body: Term::Number(body),
            ..
        } = call.definition.as_ref()?
        else {
            return None;
        };
        let given = |bounds: &Self, call: &Call| -> Option<Vec<Interval>> {
            let number = |one: &Term| {
                if let Term::Number(one) = one {
                    Some(bounds.of(one))
                } else {
                    None
                }
            };
            call.arguments.iter().map(number).collect()
        };
        let within = |arguments: &[Interval]| {
            (arguments.iter().zip(*binder..)).fold(self.clone(), |bounds, (own, binder)| {
                bounds.binding(binder, own.clone())
            })
        };
        let joined = |one: Vec<Interval>, other: Vec<Interval>| -> Vec<Interval> {
            one.into_iter()
                .zip(other)
                .map(|(one, other)| one.union(other))
                .collect()
        };
        let inner: Vec<&Call> = body
            .nodes()
            .into_iter()
            .filter_map(|node| {
                if let Expr::Defined(call) = node {
                    Some(&**call)
                } else {
                    None
                }
            })
            .collect();
        if inner.iter().any(|call| call.definition.is_some()) {
            return None;
        }
        // A call must lower the first argument, which division does only while that is positive.
        let mut levels: Vec<Vec<Interval>> = vec![given(self, call)?];
        while let Some(last) = levels
            .last()
            .filter(|last| last[0].high.as_ref().is_none_or(Int::is_positive))
        {
            last[0]
                .bits()
                .filter(|&bits| bits <= 256 && levels.len() <= 256)?;
            let next: Option<Vec<Vec<Interval>>> = inner
                .iter()
                .map(|call| given(&within(last), call))
                .collect();
            levels.push(next?.into_iter().reduce(joined)?);
        }
        let mut value = Interval::new(0, 0);
        for arguments in levels.iter().rev() {
            value = within(arguments)
                .binding(OWN_VALUE, value.clone())
                .of(body)
                .union(value);
        }
        Some(RecursionBounds {
            depth: levels.len(),
            arguments: levels.into_iter().reduce(joined)?,
            value,
        })
    }

    /// What is known within `each`.
    pub fn within<E>(&self, each: &Generator<E>) -> Self {
        self.over(each.binder, &each.source)
    }
}

impl Expr {
    /// Contains every value that the expression takes with its variables in their intervals.
    pub fn bounds(&self, variables: &[Interval]) -> Interval {
        Bounds::new(variables, &[]).of(self)
    }

    /// The most binary digits that the magnitude of any part can have.
    pub fn widest(&self, variables: &[Interval]) -> Option<usize> {
        self.nodes().into_iter().try_fold(0, |widest: usize, node| {
            let members = if let Self::In(_, members) = node {
                &members[..]
            } else {
                &[]
            };
            Some(
                members
                    .iter()
                    .map(Int::bits)
                    .fold(widest.max(node.bounds(variables).bits()?), usize::max),
            )
        })
    }
}
