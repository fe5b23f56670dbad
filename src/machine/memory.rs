//! A routine's memory, and the helpers that work on it.

use std::cmp::Ordering;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::code::{Ending, Helper, LENGTH_BITS, MAX_WORDS};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::int::Int;
use crate::base::primes::{self, Sieve};
use crate::kernel::expr::{Builtin, Expr, List, Scope, Term, Value};

/// So many instructions count as a step of a budget.
pub(crate) const INSTRUCTIONS_PER_STEP: usize = 16;
/// The instructions between two looks at the budget.
pub(super) const FUEL: i64 = 1 << 15;

#[derive(Default)]
pub(crate) struct Memory {
    pub(super) heap: Vec<i64>,
    pub(super) stack: Vec<i64>,
    pub cells: Vec<u8>,
    pub values: Vec<u32>,
    pub marks: Vec<u32>,
    sieve: Sieve,
    /// The latest call of a function, with its value. Several moves often make the same one.
    latest: Option<(Builtin, [i64; 2], i64)>,
}

/// A call that only the tree walker can make. Its operands are its arguments, the variables and the lists.
pub(super) struct WalkedCall {
    pub term: Term,
    /// The depth of each argument.
    pub depths: Vec<usize>,
    pub variables: usize,
    pub lists: usize,
}

/// Is shown some words, and the heap that any lists among them are on.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[i64], Heap<'_>) -> ControlFlow<()>;

#[derive(Clone, Copy)]
pub(crate) struct Heap<'a>(&'a [i64]);

/// All that one run works with.
pub(super) struct Host<'a> {
    pub memory: &'a mut Memory,
    pub walked: &'a [WalkedCall],
    pub visit: Visit<'a>,
    pub budget: &'a Budget,
    /// That which is paid for.
    pub fuel_used: i64,
    /// That of the budget, once it is used up.
    pub error: Option<Error>,
}

pub(super) fn list_at(places: Range<usize>) -> i64 {
    (places.start as i64) << LENGTH_BITS | places.len() as i64
}

fn places(list: i64) -> Range<usize> {
    let start = (list >> LENGTH_BITS) as usize;
    start..start + list as u32 as usize
}

impl<'a> Heap<'a> {
    pub fn members(self, list: i64) -> &'a [i64] {
        &self.0[places(list)]
    }

    fn order(self, left: i64, right: i64, depth: i64) -> Ordering {
        let (left, right) = (self.members(left), self.members(right));
        if depth == 1 {
            return left.cmp(right);
        }
        let rows = left.iter().zip(right);
        rows.map(|(&left, &right)| self.order(left, right, depth - 1))
            .find(|order| order.is_ne())
            .unwrap_or(left.len().cmp(&right.len()))
    }

    fn numbers(self, list: i64) -> Arc<[Int]> {
        self.members(list).iter().map(|&word| word.into()).collect()
    }

    fn list(self, list: i64, depth: usize) -> List {
        if depth == 1 {
            return List::Values(self.numbers(list));
        }
        let rows = self.members(list).iter();
        List::Rows {
            rows: rows.map(|&row| self.list(row, depth - 1)).collect(),
            depth,
        }
    }
}

impl Memory {
    /// Adds a list that runs will find on the heap, unless it leaves them too little room or a member fits no word.
    pub(super) fn add_list(&mut self, members: &[Int]) -> Option<i64> {
        let (first, members) = (self.heap.len(), members.iter().map(Int::small));
        let members = members.collect::<Option<Vec<i64>>>()?;
        (first + members.len() <= MAX_WORDS / 2).then(|| self.heap.extend(members))?;
        Some(list_at(first..self.heap.len()))
    }

    #[inline]
    fn builtin(&mut self, builtin: Builtin, arguments: [i64; 2]) -> Option<i64> {
        if let Some((_, _, value)) = self
            .latest
            .filter(|own| (own.0, own.1) == (builtin, arguments))
        {
            return Some(value);
        }
        let (row, [mut value, other]) = (builtin.row(), arguments);
        match row.columns {
            // No function's value outgrows a word for these.
            Some(columns) if (value | other) >> 31 == 0 => {
                columns(std::slice::from_mut(&mut value), &[&[other]])
            }
            _ => {
                value = (row.value)(&arguments.map(Int::from)[..row.arity])
                    .ok()?
                    .small()?
            }
        }
        self.latest = Some((builtin, arguments, value));
        Some(value)
    }

    /// The list that `fill` adds to the heap, once that is cut down to `top`.
    fn made(&mut self, top: i64, fill: impl FnOnce(&mut Self)) -> Option<i64> {
        let top = top as usize;
        self.heap.truncate(top);
        fill(self);
        (self.heap.len() <= MAX_WORDS).then(|| list_at(top..self.heap.len()))
    }

    /// The word for `value`, whose lists it adds to the heap.
    fn word_for(&mut self, value: &Value) -> Option<i64> {
        if let Value::Number(number) = value {
            return number.small();
        }
        if let Value::Numbers(numbers) = value {
            numbers
                .iter()
                .all(|number| number.small().is_some())
                .then_some(())?;
            let members = numbers.iter().filter_map(Int::small);
            return self.made(self.heap.len() as i64, |memory| memory.heap.extend(members));
        }
        value.length().index().filter(|&all| all <= MAX_WORDS)?;
        let mut members: Vec<i64> = Vec::new();
        for (member, count) in value.runs() {
            members.extend(std::iter::repeat_n(self.word_for(&member)?, count.index()?));
        }
        self.made(self.heap.len() as i64, |memory| memory.heap.extend(members))
    }
}

impl Host<'_> {
    /// The helper's value, or how the run ends.
    #[inline]
    pub fn call(&mut self, helper: Helper, [a, b, c]: [i64; 3]) -> Result<i64, Ending> {
        let memory = &mut *self.memory;
        let (value, steps) = match helper {
            Helper::Refuel => {
                self.fuel_used += FUEL - a;
                (Some(FUEL), (FUEL - a) as usize / INSTRUCTIONS_PER_STEP)
            }
            Helper::GrowStack => {
                let size = (2 * memory.stack.len()).max(64);
                memory.stack.resize(size.min(MAX_WORDS), 0);
                ((size <= MAX_WORDS).then_some(size as i64), 0)
            }
            Helper::Collect => {
                let members = a as usize..b as usize;
                let list = memory.made(c, |own| own.heap.extend_from_slice(&own.stack[members]));
                (list, 2)
            }
            Helper::Copy => {
                let copy = memory.made(c, |own| own.heap.extend_from_within(places(a)));
                (copy, 2 + places(a).len() / 8)
            }
            Helper::Sort => {
                let mut members = Heap(&memory.heap).members(a).to_vec();
                members.sort_unstable();
                if b != 0 {
                    members.dedup();
                }
                let sorted = memory.made(c, |own| own.heap.extend(members));
                (sorted, 4 + 2 * places(a).len())
            }
            Helper::Compare => {
                let order = Heap(&memory.heap).order(a, b, c);
                (Some(order as i64), 2 + places(a).len() / 8)
            }
            Helper::Contains => {
                let members = Heap(&memory.heap).members(a);
                (Some(members.binary_search(&b).is_ok().into()), 2)
            }
            Helper::Power => (u32::try_from(b).ok().and_then(|b| a.checked_pow(b)), 2),
            Helper::Builtin(Builtin::Prime) => {
                let is_prime = a > 1 && memory.sieve.is_prime(a as u64, self.budget);
                (Some(is_prime.into()), 1)
            }
            Helper::Builtin(builtin) => (memory.builtin(builtin, [a, b]), 4),
            Helper::Divisors | Helper::Factors => {
                let factors = memory.sieve.factors(a, self.budget);
                let list = memory.made(c, |own| match helper {
                    Helper::Factors => own.heap.extend(factors),
                    _ if a < 1 => {}
                    _ => primes::add_divisors(&factors, &mut own.heap),
                });
                (list, 8 + 2 * list.map_or(0, |list| places(list).len()))
            }
            Helper::Walk => (self.walk(a as usize, b as usize, c as usize), 32),
            Helper::Offer => {
                let flow = (self.visit)(&memory.stack[..a as usize], Heap(&memory.heap));
                if flow.is_break() {
                    return Err(Ending::Paused);
                }
                (Some(0), 8)
            }
        };
        if let Err(error) = self.budget.spend(steps) {
            self.error = Some(error);
            return Err(Ending::Fault);
        }
        value.ok_or(Ending::Fault)
    }

    #[inline(never)]
    fn walk(&mut self, number: usize, first: usize, top: usize) -> Option<i64> {
        let (call, heap) = (&self.walked[number], Heap(&self.memory.heap));
        let mut operands = self.memory.stack[first..].iter().copied();
        let arguments = call.depths.iter().zip(&mut operands);
        let arguments = arguments.map(|(&depth, word)| match depth {
            0 => Term::Number(Expr::int(word)),
            _ => Term::List(heap.list(word, depth)),
        });
        let mut term = call.term.clone();
        match &mut term {
            Term::Number(Expr::Defined(own)) | Term::List(List::Defined(own)) => {
                own.arguments = arguments.collect()
            }
            Term::List(List::Apply(_, own)) => *own = arguments.collect(),
            _ => return None,
        }
        let variables: Vec<Int> = (operands.by_ref().take(call.variables))
            .map(Int::from)
            .collect();
        let lists: Vec<Arc<[Int]>> = (operands.take(call.lists))
            .map(|list| heap.numbers(list))
            .collect();
        let value = term.value(&Scope::new(&variables, &lists), self.budget);
        self.memory.heap.truncate(top);
        self.memory.word_for(&value.ok()?)
    }
}
