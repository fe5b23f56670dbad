//! The values of names during evaluation, and what a loop remembers from one turn to the next.
//!
//! A costly part of a loop's body is watched as it is worked out. If it did not read the loop's name, it has
//! the same value in every turn, and is kept. So it is still worked out only once it is reached.

use super::{Call, Oracle, Recursion, TermRef, Value};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::value::past_a_limit;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// The most that the bodies of all the calls under way may nest, which keeps them within the stack.
const MAX_NESTING: usize = 1000;

/// The values of the names in an expression.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(super) variables: &'a [Int],
    pub(super) lists: &'a [Arc<[Int]>],
    /// The values of a move's names that are lists, by variable.
    pub(super) chosen: &'a [Value],
    /// Behind two references, which keeps a scope small.
    pub(super) oracle: Option<&'a &'a dyn Oracle>,
    frame: Option<&'a Frame<'a>>,
}

/// One turn of a loop, or one call of a definition.
struct Frame<'a> {
    /// That of the first value.
    binder: usize,
    values: &'a [Value],
    /// The time on the clock when a value was last read.
    read_at: Cell<u64>,
    /// That of the outermost frame's memory.
    clock: &'a Cell<u64>,
    memory: &'a Memory,
    /// For a call: its definition, and the nesting of all the calls under way.
    call: Option<(&'a Recursion, usize)>,
    outer: Option<&'a Frame<'a>>,
}

/// What all the turns of a loop share.
#[derive(Default)]
pub(super) struct Memory {
    /// By a term's address, and whether it is a list.
    values: RefCell<BTreeMap<(usize, bool), Value>>,
    clock: Cell<u64>,
}

impl Frame<'_> {
    #[inline]
    fn note_a_read(&self) {
        self.read_at.set(self.clock.get());
    }
}

impl<'a> Scope<'a> {
    #[inline]
    pub fn new(variables: &'a [Int], lists: &'a [Arc<[Int]>]) -> Self {
        Self {
            variables,
            lists,
            chosen: &[],
            oracle: None,
            frame: None,
        }
    }

    /// The same with `chosen[i]` for variable `i`, where that is a list.
    #[inline]
    pub fn choosing(self, chosen: &'a [Value]) -> Self {
        Self { chosen, ..self }
    }

    /// The same for `output`.
    pub fn asking(self, oracle: &'a &'a dyn Oracle) -> Self {
        Self {
            oracle: Some(oracle),
            ..self
        }
    }

    /// Whether what is worked out here may be wanted again.
    pub(super) fn is_in_a_loop(&self) -> bool {
        self.frame.is_some()
    }

    /// From the innermost.
    fn frames(&self) -> impl Iterator<Item = &'a Frame<'a>> + use<'a> {
        std::iter::successors(self.frame, |frame| frame.outer)
    }

    #[inline]
    fn enter<T>(
        &self,
        (binder, values): (usize, &[Value]),
        memory: &Memory,
        call: Option<(&Recursion, usize)>,
        work: impl FnOnce(&Scope<'_>) -> T,
    ) -> T {
        let frame = Frame {
            binder,
            values,
            read_at: Cell::new(0),
            clock: self.frame.map_or(&memory.clock, |outer| outer.clock),
            memory,
            call,
            outer: self.frame,
        };
        work(&Scope {
            frame: Some(&frame),
            ..*self
        })
    }

    /// Does `work` in one turn of the loop that has this `memory`.
    #[inline]
    pub(super) fn turn<T>(
        &self,
        binder: usize,
        value: &Value,
        memory: &Memory,
        work: impl FnOnce(&Scope<'_>) -> T,
    ) -> T {
        self.enter((binder, std::slice::from_ref(value)), memory, None, work)
    }

    #[inline]
    pub(super) fn bound(&self, binder: usize) -> Result<&'a Value> {
        for frame in self.frames() {
            if let Some(value) = frame.values.get(binder.wrapping_sub(frame.binder)) {
                frame.note_a_read();
                return Ok(value);
            }
        }
        Err(Error::input("a generator's name is used outside it"))
    }

    /// The value of `term`, which `work` finds unless an earlier turn has.
    pub(super) fn remembered(
        &self,
        term: TermRef<'_>,
        work: impl FnOnce() -> Result<Value>,
    ) -> Result<Value> {
        let Some(innermost) = self.frame else {
            return work();
        };
        let key = match term {
            TermRef::Number(expr) => (std::ptr::from_ref(expr).addr(), false),
            TermRef::List(list) => (std::ptr::from_ref(list).addr(), true),
        };
        for frame in self.frames() {
            if let Some(value) = frame.memory.values.borrow().get(&key) {
                // It is kept just inside the innermost frame that it read.
                frame.outer.inspect(|outer| outer.note_a_read());
                return Ok(value.clone());
            }
        }
        let start = innermost.clock.get() + 1;
        innermost.clock.set(start);
        let value = work()?;
        let unread = self
            .frames()
            .take_while(|frame| frame.read_at.get() < start);
        if let Some(outermost) = unread.last() {
            outermost
                .memory
                .values
                .borrow_mut()
                .insert(key, value.clone());
        }
        Ok(value)
    }
}

impl Call {
    pub(super) fn value(&self, scope: &Scope<'_>, budget: &Budget) -> Result<Value> {
        budget.spend(16)?;
        let arguments = self.arguments.iter().map(|one| one.value(scope, budget));
        let arguments: Vec<Value> = arguments.collect::<Result<_>>()?;
        let under_way = scope.frames().find_map(|frame| Some((frame, frame.call?)));
        let fresh = Memory::default();
        let (definition, around, memory) = match (&self.definition, under_way) {
            (Some(definition), _) => (definition, *scope, &fresh),
            (None, Some((frame, (definition, _)))) if arguments[0] < frame.values[0] => {
                let around = Scope {
                    frame: frame.outer,
                    ..*scope
                };
                (definition, around, frame.memory)
            }
            _ => return Err(self.never_ends(&arguments[0])),
        };
        let nesting = definition.nesting + under_way.map_or(0, |(_, (_, nesting))| nesting);
        if nesting > MAX_NESTING {
            return Err(self.too_deep());
        }
        let names = (definition.binder, &arguments[..]);
        around.enter(names, memory, Some((definition, nesting)), |inner| {
            definition.body.value(inner, budget)
        })
    }

    #[cold]
    fn never_ends(&self, first: &Value) -> Error {
        let (name, first) = (&self.name.0, first.number().cloned().unwrap_or_default());
        Error::input(format!(
            "`{name}` calls itself with {first}, which does not lower its first argument"
        ))
        .with_fix(format!(
            "give it an end, as in `def: {name}(x) = 0 if x <= 0 else {name}(x // 2) + 1`"
        ))
    }

    #[cold]
    fn too_deep(&self) -> Error {
        past_a_limit(format!(
            "the calls of `{}` nest past the limit of {MAX_NESTING} operations",
            self.name.0
        ))
    }
}
