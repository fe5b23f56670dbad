//! Evaluating an expression for many small inputs at once, a column at a time.

mod lane;
mod node;
#[cfg(test)]
mod tests;

use self::lane::{Lane, Lanes, ROWS, VECTOR};
use self::node::{Failure, Node};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::wide::widen;
use crate::kernel::expr::{Expr, Op, StepFunction};

/// An expression that cannot overflow while its variables are at most `max`.
pub(crate) struct Batch {
    root: Node,
    variables: usize,
    /// The variables that it reads, in the order of its inputs.
    inputs: Vec<usize>,
    /// The columns that it needs besides those.
    room: usize,
    pub max: i64,
    /// While the variables are at most this, 32 bits hold every value, and a vector holds twice the rows.
    narrow_max: Option<i64>,
}

/// The values of one variable: that of a row is at `row * stride`.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    pub values: &'a [i64],
    pub stride: usize,
}

impl<'a> Column<'a> {
    /// The place `index` in each of `rows`, which are `width` long.
    #[inline]
    pub fn of(rows: &'a [i64], width: usize, index: usize) -> Self {
        Self {
            values: rows.get(index..).unwrap_or_default(),
            stride: width,
        }
    }

    #[inline]
    pub fn at(self, row: usize) -> i64 {
        self.values[row * self.stride]
    }

    #[inline]
    pub fn skip(self, rows: usize) -> Self {
        Self::of(self.values, self.stride, rows * self.stride)
    }
}

impl Batch {
    /// For an expression that cannot fail.
    pub fn new(expr: &Expr, variables: usize) -> Option<Self> {
        Self::with(expr, variables, Failure::Refused)
    }

    /// The same for one that may also divide by a variable, or look in a table. It is not for [`values`](Self::values).
    pub fn fallible(expr: &Expr, variables: usize) -> Option<Self> {
        Self::with(expr, variables, Failure::Allowed)
    }

    fn with(expr: &Expr, variables: usize, failure: Failure) -> Option<Self> {
        /// The greatest xor of numbers up to 10^18.
        const SIXTY_BITS: i64 = (1 << 60) - 1;
        let expr = &expr.rewrite(&as_set);
        let mut inputs: Vec<usize> = Vec::new();
        let root = Node::of(expr, failure, &mut inputs)?;
        let fits = |max: i64, most_bits: usize| {
            expr.widest(&vec![Interval::new(0, max); variables])
                .is_some_and(|bits| bits <= most_bits)
        };
        let powers = [18, 15, 12, 9, 6, 4].map(|digits| 10_i64.pow(digits));
        let mut maxima = [SIXTY_BITS].into_iter().chain(powers);
        let max = maxima.find(|&max| fits(max, 62))?;
        let mut narrow_maxima = [(1 << 30) - 1, (1 << 15) - 1].into_iter();
        Some(Self {
            room: 1 + root.room(),
            root,
            variables,
            inputs,
            max,
            narrow_max: narrow_maxima.find(|&narrow| narrow <= max && fits(narrow, 31)),
        })
    }

    /// Sets `holds` to 1 or 0 for each row of `rows`, and returns how far it got, as [`run`](Self::run) does.
    pub fn eval(&self, rows: &[i64], holds: &mut [u8]) -> usize {
        let column = |variable| Column::of(rows, self.variables, variable);
        self.run(column, holds, |value| u8::from(value != 0))
    }

    /// The value for each row of `rows`, whose values are from 0 to `max`.
    pub fn values(&self, rows: &[i64]) -> Vec<i64> {
        let mut values: Vec<i64> = vec![0; rows.len() / self.variables];
        let column = |variable| Column::of(rows, self.variables, variable);
        self.run_up_to(None, column, &mut values, |value| value);
        values
    }

    /// Fills `out` with what `convert` makes of each row's value, and returns how far it got. It stops at the first
    /// row with a variable below 0 or above `max`, and somewhere before the first at which any branch fails.
    pub fn run<'a, T>(
        &self,
        column: impl Fn(usize) -> Column<'a> + Copy,
        out: &mut [T],
        convert: impl Fn(i64) -> T + Copy,
    ) -> usize {
        self.run_up_to(Some(self.max), column, out, convert)
    }

    fn run_up_to<'a, T>(
        &self,
        max: Option<i64>,
        column: impl Fn(usize) -> Column<'a> + Copy,
        out: &mut [T],
        convert: impl Fn(i64) -> T + Copy,
    ) -> usize {
        let mut narrow_max = self.narrow_max;
        let mut done: usize = 0;
        for out in out.chunks_mut(ROWS) {
            let column = move |variable| column(variable).skip(done);
            narrow_max =
                narrow_max.filter(|_| self.run_in::<i32, T>(narrow_max, column, out, convert));
            if narrow_max.is_none() && !self.run_in::<i64, T>(max, column, out, convert) {
                let fits = |&row: &usize| {
                    let mut values = self.inputs.iter().map(|&input| column(input).at(row));
                    values.all(|value| (0..=self.max).contains(&value))
                };
                let fitting = (0..out.len()).take_while(fits).count();
                let is_done = (1..out.len()).contains(&fitting)
                    && self.run_in::<i64, T>(max, column, &mut out[..fitting], convert);
                return done + if is_done { fitting } else { 0 };
            }
            done += out.len();
        }
        done
    }

    /// Fills all of `out`, which has from 1 to [`ROWS`] places, unless a row is beyond `max` or fails.
    fn run_in<'a, L: Lane, T>(
        &self,
        max: Option<i64>,
        column: impl Fn(usize) -> Column<'a>,
        out: &mut [T],
        convert: impl Fn(i64) -> T,
    ) -> bool {
        // Whole vectors leave the loops no remainder.
        let (rows, padded) = (out.len(), out.len().next_multiple_of(VECTOR));
        L::with_columns(
            self.inputs.len() + self.room,
            |columns: &mut [Lanes<L>]| {
                let (inputs, spare) = columns.split_at_mut(self.inputs.len());
                widen(
                    #[inline(always)]
                    || {
                        for (input, &variable) in inputs.iter_mut().zip(&self.inputs) {
                            let fits =
                                load(column(variable), max.unwrap_or(0), &mut input.0[..rows]);
                            if !fits && max.is_some() {
                                return None;
                            }
                            let last = input.0[rows - 1];
                            input.0[rows..padded].fill(last);
                        }
                        let (own, spare) = spare.split_first_mut()?;
                        let values = self.root.column(inputs, &mut own.0[..padded], spare)?;
                        for (out, &value) in out.iter_mut().zip(values) {
                            *out = convert(value.into());
                        }
                        Some(())
                    },
                )
            },
        )
        .is_some()
    }
}

/// Copies the first values of `column`, and returns whether all are from 0 to `max`.
#[inline(always)]
fn load<L: Lane>(column: Column<'_>, max: i64, lanes: &mut [L]) -> bool {
    #[inline(always)]
    fn with_stride<L: Lane>(values: &[i64], stride: usize, max: i64, lanes: &mut [L]) -> i64 {
        let mut signs: i64 = 0;
        let mut put = |lane: &mut L, value: i64| {
            // The narrow maxima have all their bits set, so a mask at the end tests them.
            signs |= if L::IS_NARROW {
                value
            } else {
                value | max.wrapping_sub(value)
            };
            *lane = L::cut(value);
        };
        // The last row may lack the places after this column's.
        let last = lanes.len() - 1;
        put(&mut lanes[last], values[last * stride]);
        for (lane, row) in lanes.iter_mut().zip(values.chunks_exact(stride)) {
            put(lane, row[0]);
        }
        signs
    }
    // A stride that is known here gets a vector loop.
    let signs = match column.stride {
        1 => with_stride(column.values, 1, max, lanes),
        2 => with_stride(column.values, 2, max, lanes),
        stride => with_stride(column.values, stride, max, lanes),
    };
    if L::IS_NARROW {
        signs & !max == 0
    } else {
        signs >= 0
    }
}

/// Many tests of one remainder as a single look-up.
fn as_set(condition: &Expr) -> Option<Expr> {
    const MANY: usize = 6;
    const MAX_MODULUS: i64 = 1 << 22;
    let steps = (condition.children().count() >= MANY).then(|| StepFunction::of(condition))??;
    let Expr::Binary(Op::Mod, _, modulus) = steps.term else {
        return None;
    };
    let modulus = modulus
        .as_int()?
        .small()
        .filter(|modulus| (1..=MAX_MODULUS).contains(modulus))?;
    Some(
        steps.term.clone().among(
            (0..modulus)
                .map(Int::from)
                .filter(|value| steps.holds(value)),
        ),
    )
}
