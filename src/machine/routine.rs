//! Code with its memory, ready to run.

use std::ops::ControlFlow;

use super::code::{Code, Ending, Register};
use super::interpret;
use super::memory::{FUEL, Host, INSTRUCTIONS_PER_STEP, Memory, Visit, WalkedCall, list_at};
#[cfg(feature = "native")]
use super::native::Native;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;

/// The registers that every routine has.
pub(super) const ZERO: Register = 0;
/// The instructions that may still run before the budget is told.
pub(super) const FUEL_LEFT: Register = 1;
/// The first free place of the heap.
pub(super) const HEAP_TOP: Register = 2;
pub(super) const STACK_SIZE: Register = 3;
/// The list that a run is given.
pub(super) const GIVEN: Register = 4;
/// The first free place of the stack.
pub(super) const STACK_TOP: Register = 5;

/// A register, and two numbers between which its value lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Number {
    pub(super) register: Register,
    pub(super) low: i64,
    pub(super) high: i64,
}

pub(crate) struct Routine {
    code: Code,
    registers: Vec<i64>,
    pub memory: Memory,
    walked: Vec<WalkedCall>,
    /// How much of the heap holds constants, and how much those and the lists of its inputs.
    constants: usize,
    kept: usize,
    #[cfg(feature = "native")]
    warmth: Warmth,
}

/// Short work is interpreted, and long work compiled. Both count the same steps.
#[cfg(feature = "native")]
#[derive(Default)]
struct Warmth {
    native: Option<std::sync::Arc<Native>>,
    steps: u64,
    /// Those of them that the compiler has been told of.
    told: u64,
}

impl Routine {
    pub(super) fn new(
        code: Code,
        registers: Vec<i64>,
        memory: Memory,
        walked: Vec<WalkedCall>,
    ) -> Self {
        Self {
            code,
            registers,
            constants: memory.heap.len(),
            kept: memory.heap.len(),
            memory,
            walked,
            #[cfg(feature = "native")]
            warmth: Warmth::default(),
        }
    }

    /// Gives an input, or a kept variable, a value within its range.
    pub fn set(&mut self, input: Number, value: i64) {
        assert!((input.low..=input.high).contains(&value));
        self.registers[input.register as usize] = value;
    }

    /// Gives these inputs these lists, unless they are too long or a member fits no word.
    pub(super) fn set_lists<'a>(
        &mut self,
        lists: impl Iterator<Item = (Number, &'a [Int])>,
    ) -> Option<()> {
        self.memory.heap.truncate(self.constants);
        for (input, members) in lists {
            self.registers[input.register as usize] = self.memory.add_list(members)?;
        }
        self.kept = self.memory.heap.len();
        Some(())
    }

    /// The value that the latest run left in a kept variable.
    pub fn get(&self, kept: Number) -> i64 {
        self.registers[kept.register as usize]
    }

    /// Notes so many steps of work, done or to come.
    #[cfg(feature = "native")]
    pub fn warm(&mut self, steps: u64) {
        const NEGLIGIBLE: u64 = 200;
        let warmth = &mut self.warmth;
        warmth.steps = warmth.steps.saturating_add(steps);
        if warmth.native.is_none() && warmth.steps > NEGLIGIBLE + warmth.told + warmth.told / 4 {
            warmth.native = Native::after(warmth.steps - warmth.told, &self.code);
            warmth.told = warmth.steps.min(u64::MAX / 2);
        }
    }

    #[cfg(not(feature = "native"))]
    pub fn warm(&mut self, _steps: u64) {}

    /// Runs a routine that is given nothing and offers nothing.
    pub fn run(&mut self, budget: &Budget) -> Result<Ending> {
        self.run_on(&[], budget, &mut |_, _| ControlFlow::Continue(()))
    }

    /// Only the budget can make this fail.
    pub fn run_on(&mut self, given: &[i64], budget: &Budget, visit: Visit<'_>) -> Result<Ending> {
        #[cfg(test)]
        self.warm(super::testing::warmth());
        let heap = &mut self.memory.heap;
        heap.truncate(self.kept);
        heap.extend_from_slice(given);
        self.registers[FUEL_LEFT as usize] = FUEL;
        self.registers[HEAP_TOP as usize] = heap.len() as i64;
        self.registers[STACK_SIZE as usize] = self.memory.stack.len() as i64;
        self.registers[GIVEN as usize] = list_at(self.kept..heap.len());
        let mut host = Host {
            memory: &mut self.memory,
            walked: &self.walked,
            visit,
            budget,
            fuel_used: 0,
            error: None,
        };
        #[cfg(feature = "native")]
        let ending = match &self.warmth.native {
            Some(native) => native.run(&mut self.registers, &mut host),
            None => interpret::run(&self.code, &mut self.registers, &mut host),
        };
        #[cfg(not(feature = "native"))]
        let ending = interpret::run(&self.code, &mut self.registers, &mut host);
        let (unpaid, paid, error) = (
            FUEL - self.registers[FUEL_LEFT as usize],
            host.fuel_used,
            host.error,
        );
        // Its instructions outside loops run about once each.
        let instructions = (paid + unpaid) as usize + self.code.instructions.len() / 4;
        // Where each position comes from a search by keys, most of the time is the search's, so compiling gains less.
        let worth = if given.is_empty() {
            instructions
        } else {
            instructions / 8
        };
        self.warm((worth / INSTRUCTIONS_PER_STEP) as u64);
        error.map_or(Ok(()), Err)?;
        budget.spend(4 + unpaid as usize / INSTRUCTIONS_PER_STEP)?;
        Ok(ending)
    }
}
