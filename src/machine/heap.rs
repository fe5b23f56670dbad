//! Writing code that makes lists: on the stack while they grow, and then on the heap.

use super::builder::{ANY, Bounds, Builder};
use super::code::{Bank, Helper, LENGTH_BITS, MAX_WORDS, Opcode, Role, Test};
use super::memory::WalkedCall;
use super::routine::{GIVEN, HEAP_TOP, Number, STACK_SIZE, STACK_TOP};
use crate::base::int::Int;

const PLACES: Bounds = [0, MAX_WORDS as i64];

impl Builder {
    /// The list that a run is given.
    pub fn given(&self) -> Number {
        Number::of(GIVEN, ANY)
    }

    /// A list of constants, unless one is too large.
    pub fn constants(&mut self, members: &[Int]) -> Option<Number> {
        let list = self.memory.add_list(members)?;
        Some(self.register(Role::Input, list, ANY))
    }

    /// A list's first place on the heap, and its length.
    pub fn open(&mut self, list: Number) -> [Number; 2] {
        let [bits, mask] = [LENGTH_BITS, u32::MAX.into()].map(|value| self.literal(value));
        let start = self.result(Opcode::Shr, &[list, bits], PLACES);
        [start, self.result(Opcode::And, &[list, mask], PLACES)]
    }

    /// The list with this first place and length.
    pub(super) fn list_of(&mut self, start: Number, length: Number) -> Number {
        let bits = self.literal(LENGTH_BITS);
        let start = self.result(Opcode::Shl, &[start, bits], ANY);
        self.result(Opcode::Or, &[start, length], ANY)
    }

    /// The list that a helper makes of `a` and `b`.
    pub(super) fn make(&mut self, helper: Helper, a: Number, b: Number) -> Number {
        let top = Number::of(HEAP_TOP, PLACES);
        let list = self.call(helper, &[a, b, top], ANY);
        let ends = self.open(list);
        self.add(Opcode::Add, HEAP_TOP, &ends);
        self.makes_lists = true;
        list
    }

    /// How far the heap is taken, for [`release`](Self::release).
    pub fn mark(&mut self) -> Number {
        self.variable(Number::of(HEAP_TOP, PLACES), PLACES)
    }

    /// Drops the lists that were made since `mark`.
    pub fn release(&mut self, mark: Number) {
        self.set(Number::of(HEAP_TOP, PLACES), mark);
    }

    pub fn push(&mut self, word: Number) {
        let [top, size] = [STACK_TOP, STACK_SIZE].map(|register| Number::of(register, PLACES));
        self.call_if(top, Test::AtLeast, size, Helper::GrowStack, STACK_SIZE);
        self.store(Bank::Stack, top, word);
        self.advance(top, 1);
    }

    /// How many words are on the stack.
    pub fn height(&self) -> Number {
        Number::of(STACK_TOP, PLACES)
    }

    pub fn pop_into(&mut self, variable: Number) {
        self.advance(self.height(), -1);
        self.add(
            Opcode::Load(Bank::Stack),
            variable.register,
            &[self.height()],
        );
    }

    /// What `finish` makes of the stack's places, from and to, that `fill` pushes.
    fn pushed(
        &mut self,
        fill: impl FnOnce(&mut Self),
        finish: impl FnOnce(&mut Self, Number, Number) -> Number,
    ) -> Number {
        let top = self.height();
        let first = self.variable(top, PLACES);
        fill(self);
        let result = finish(self, first, top);
        self.set(top, first);
        result
    }

    /// The list of the words that `fill` pushes.
    pub(super) fn collect(&mut self, fill: impl FnOnce(&mut Self)) -> Number {
        self.pushed(fill, |builder, from, to| {
            builder.make(Helper::Collect, from, to)
        })
    }

    /// The tree walker's value for `call` with these operands.
    pub(super) fn walk(&mut self, call: WalkedCall, operands: &[Number]) -> Number {
        let (number, depth) = (
            self.literal(self.walked.len() as i64),
            call.term.as_ref().depth(),
        );
        self.walked.push(call);
        self.pushed(
            |builder| operands.iter().for_each(|&word| builder.push(word)),
            |builder, first, _| match depth {
                0 => builder.call(
                    Helper::Walk,
                    &[number, first, Number::of(HEAP_TOP, PLACES)],
                    ANY,
                ),
                _ => builder.make(Helper::Walk, number, first),
            },
        )
    }

    /// Shows the caller all that is on the stack, and clears that.
    pub(super) fn offer(&mut self) {
        self.call(Helper::Offer, &[self.height()], ANY);
        self.set_to(self.height(), 0);
    }
}
