//! Writing a routine: registers, jumps and loops.

use super::code::{
    Bank, Code, Ending, Helper, Instruction, MAX_WORDS, Opcode, Register, Role, Test,
};
use super::memory::{Memory, WalkedCall};
use super::routine::{FUEL_LEFT, HEAP_TOP, Number, Routine, STACK_TOP, ZERO};

/// The least and the greatest value of a register.
pub(crate) type Bounds = [i64; 2];
pub(crate) const ANY: Bounds = [i64::MIN, i64::MAX];
/// An innermost loop of up to so many turns is paid for, but not stopped midway.
pub(super) const BRIEF: i64 = MAX_WORDS as i64;
/// Past this length, a body is not written again, and is a fault instead.
const MAX_INSTRUCTIONS: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(crate) struct Label(usize);

pub(crate) struct Builder {
    /// Its jumps are to labels.
    code: Code,
    /// What each register starts with.
    values: Vec<i64>,
    pub(super) memory: Memory,
    pub(super) walked: Vec<WalkedCall>,
    /// The instruction that each label stands before.
    labels: Vec<usize>,
    /// Calls that are seldom made, and so stand apart: where each is, its register, and where it returns to.
    rare_calls: Vec<(Label, Helper, Register, Label)>,
    pub(super) makes_lists: bool,
    loops: usize,
    /// The inputs that never change.
    constants: Vec<Register>,
    pub fault: Label,
}

impl Number {
    pub(super) fn of(register: Register, [low, high]: Bounds) -> Self {
        Self {
            register,
            low,
            high,
        }
    }

    /// The same register, where it is known to be within these bounds too.
    pub fn within(self, [low, high]: Bounds) -> Self {
        let low = low.max(self.low);
        Self::of(self.register, [low, high.min(self.high).max(low)])
    }

    /// The same register, where it may have left its bounds.
    pub fn unbounded(self) -> Self {
        Self::of(self.register, ANY)
    }

    pub fn is(self, other: Self) -> bool {
        self.register == other.register
    }
}

impl Builder {
    pub fn new() -> Self {
        let roles = [
            Role::Literal(0),
            Role::Kept,
            Role::Input,
            Role::Input,
            Role::Input,
            Role::Scratch,
        ];
        let mut builder = Self {
            code: Code {
                instructions: Vec::new(),
                registers: roles.into(),
            },
            values: vec![0; roles.len()],
            memory: Memory::default(),
            walked: Vec::new(),
            labels: vec![0],
            rare_calls: Vec::new(),
            makes_lists: false,
            loops: 0,
            constants: Vec::new(),
            fault: Label(0),
        };
        builder.set_to(Number::of(STACK_TOP, ANY), 0);
        builder
    }

    pub fn finish(mut self) -> Routine {
        self.stop(Ending::Done);
        for (label, helper, register, back) in std::mem::take(&mut self.rare_calls) {
            self.place(label);
            self.add(Opcode::Call(helper), register, &[Number::of(register, ANY)]);
            self.jump(back);
        }
        self.place(self.fault);
        self.stop(Ending::Fault);
        let is_needed = |instruction: &Instruction| {
            let is_of_the_heap = [instruction.to, instruction.operands[0]].contains(&HEAP_TOP);
            self.makes_lists || instruction.opcode != Opcode::Copy || !is_of_the_heap
        };
        let mut kept_before: Vec<u32> = vec![0];
        for instruction in &self.code.instructions {
            kept_before
                .push(kept_before[kept_before.len() - 1] + u32::from(is_needed(instruction)));
        }
        self.code.instructions.retain(is_needed);
        for instruction in &mut self.code.instructions {
            if let Opcode::Jump | Opcode::JumpIf(_) = instruction.opcode {
                instruction.to = kept_before[self.labels[instruction.to as usize]];
            }
        }
        Routine::new(self.code, self.values, self.memory, self.walked)
    }

    /// How many instructions there are so far.
    pub fn length(&self) -> usize {
        self.code.instructions.len()
    }

    pub(super) fn register(&mut self, role: Role, value: i64, bounds: Bounds) -> Number {
        self.code.registers.push(role);
        self.values.push(value);
        Number::of(self.values.len() as Register - 1, bounds)
    }

    pub(super) fn add(&mut self, opcode: Opcode, to: u32, operands: &[Number]) {
        let operand = |at: usize| operands.get(at).map_or(ZERO, |own| own.register);
        self.code.instructions.push(Instruction {
            opcode,
            to,
            operands: std::array::from_fn(operand),
        });
    }

    /// A new register with the result of an instruction.
    pub(super) fn result(&mut self, opcode: Opcode, operands: &[Number], bounds: Bounds) -> Number {
        let result = self.register(Role::Scratch, 0, bounds);
        self.add(opcode, result.register, operands);
        result
    }

    /// A constant that is part of the code.
    pub fn literal(&mut self, value: i64) -> Number {
        self.register(Role::Literal(value), value, [value; 2])
    }

    pub(super) fn as_literal(&self, number: Number) -> Option<i64> {
        match self.code.registers[number.register as usize] {
            Role::Literal(value) => Some(value),
            _ => None,
        }
    }

    /// A constant. The code knows only its rough size, since it may be a parameter that differs from case to case.
    pub fn constant(&mut self, value: i64) -> Number {
        const HALF: i64 = 1 << 31;
        match value {
            -1..=3 => self.literal(value),
            4..=HALF => {
                self.constants.push(self.values.len() as Register);
                self.register(Role::Input, value, [4, HALF])
            }
            _ if value > 0 => self.register(Role::Input, value, [HALF, i64::MAX]),
            _ => self.register(Role::Input, value, [i64::MIN, -1]),
        }
    }

    /// The value of a positive [constant](Self::constant) of half a word that is no literal.
    pub(super) fn as_constant(&self, number: Number) -> Option<i64> {
        let is_one = self.constants.contains(&number.register);
        is_one.then(|| self.values[number.register as usize])
    }

    /// A constant with these bounds, whatever its size.
    pub fn input(&mut self, value: i64, bounds: Bounds) -> Number {
        assert!((bounds[0]..=bounds[1]).contains(&value));
        self.register(Role::Input, value, bounds)
    }

    /// A variable that the caller sets before a run, and can read after it.
    pub fn kept(&mut self, bounds: Bounds) -> Number {
        self.register(Role::Kept, bounds[0], bounds)
    }

    /// A register that is [set](Self::set) later, to values within these bounds.
    pub fn variable(&mut self, first: Number, bounds: Bounds) -> Number {
        self.result(Opcode::Copy, &[first], bounds)
    }

    pub fn starting_at(&mut self, first: i64, bounds: Bounds) -> Number {
        let first = self.literal(first);
        self.variable(first, bounds)
    }

    pub fn set(&mut self, variable: Number, value: Number) {
        self.add(Opcode::Copy, variable.register, &[value]);
    }

    pub fn set_to(&mut self, variable: Number, value: i64) {
        let value = self.literal(value);
        self.set(variable, value);
    }

    /// Adds to a variable that has room for it.
    pub fn advance(&mut self, variable: Number, step: i64) {
        let step = self.literal(step);
        self.add(Opcode::Add, variable.register, &[variable, step]);
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(usize::MAX);
        Label(self.labels.len() - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label.0] = self.length();
    }

    /// Writes a block, which may jump to its end.
    pub fn block(&mut self, write: impl FnOnce(&mut Self, Label)) {
        let end = self.label();
        write(self, end);
        self.place(end);
    }

    pub fn jump(&mut self, label: Label) {
        self.add(Opcode::Jump, label.0 as u32, &[]);
    }

    pub fn jump_if(&mut self, a: Number, test: Test, b: Number, label: Label) {
        match test.decided(a, b) {
            Some(true) => self.jump(label),
            Some(false) => {}
            None => self.add(Opcode::JumpIf(test), label.0 as u32, &[a, b]),
        }
    }

    /// The same against zero.
    pub fn jump_on(&mut self, a: Number, test: Test, label: Label) {
        self.jump_if(a, test, Number::of(ZERO, [0, 0]), label);
    }

    pub fn stop(&mut self, ending: Ending) {
        self.add(Opcode::Stop(ending), 0, &[]);
    }

    /// Stands for a value that the machine cannot work out.
    pub fn give_up(&mut self) -> Number {
        self.jump(self.fault);
        self.literal(0)
    }

    /// Whether a body may be written once more. If not, this place is a fault.
    pub(super) fn has_room(&mut self) -> bool {
        let has_room = self.length() < MAX_INSTRUCTIONS;
        if !has_room {
            self.jump(self.fault);
        }
        has_room
    }

    pub(super) fn call_if(
        &mut self,
        a: Number,
        test: Test,
        b: Number,
        helper: Helper,
        register: Register,
    ) {
        let call = self.label();
        self.jump_if(a, test, b, call);
        self.block(|builder, back| builder.rare_calls.push((call, helper, register, back)));
    }

    /// Pays for a turn of the loop that starts with the instruction `first`. With `checks`, the budget may end the run here.
    fn pay_since(&mut self, first: usize, checks: bool) {
        let fuel = Number::of(FUEL_LEFT, ANY);
        self.advance(fuel, -2 - (self.length() - first) as i64);
        if checks {
            self.call_if(
                fuel,
                Test::Less,
                Number::of(ZERO, [0, 0]),
                Helper::Refuel,
                FUEL_LEFT,
            );
        }
        self.loops += 1;
    }

    /// Jumps to `label` if the loops so far have used up the run's fuel. Whoever writes a loop of their own then ends the run.
    pub fn jump_if_tired(&mut self, label: Label) {
        if self.loops > 0 {
            self.jump_on(Number::of(FUEL_LEFT, ANY), Test::Less, label);
        }
    }

    /// A loop, which goes on until its body jumps to the label that it is given.
    pub fn repeat(&mut self, body: impl FnOnce(&mut Self, Label)) {
        let (again, first) = (self.label(), self.length());
        self.block(|builder, done| {
            builder.place(again);
            body(builder, done);
            builder.pay_since(first, true);
            builder.jump(again);
        });
    }

    /// A loop over the numbers from `from` up to `to`, which is left out.
    pub fn count(&mut self, from: Number, to: Number, body: impl FnOnce(&mut Self, Number)) {
        self.counted([from, to], to.high.saturating_sub(from.low) <= BRIEF, body);
    }

    /// The same for at most [`BRIEF`] numbers.
    pub(super) fn count_briefly(
        &mut self,
        from: Number,
        to: Number,
        body: impl FnOnce(&mut Self, Number),
    ) {
        self.counted([from, to], true, body);
    }

    fn counted(
        &mut self,
        [from, to]: [Number; 2],
        is_brief: bool,
        body: impl FnOnce(&mut Self, Number),
    ) {
        let counter = self.variable(from, [from.low, to.high.max(from.high)]);
        self.block(|builder, done| {
            builder.jump_if(counter, Test::AtLeast, to, done);
            let (again, first, loops) = (builder.label(), builder.length(), builder.loops);
            builder.place(again);
            body(builder, counter);
            builder.advance(counter, 1);
            builder.pay_since(first, !is_brief || builder.loops > loops);
            builder.jump_if(counter, Test::Less, to, again);
        });
    }

    pub fn load(&mut self, bank: Bank, place: Number) -> Number {
        let bounds = match bank {
            Bank::Cells => [0, u8::MAX.into()],
            Bank::Values | Bank::Marks => [0, u32::MAX.into()],
            Bank::Heap | Bank::Stack => ANY,
        };
        self.result(Opcode::Load(bank), &[place], bounds)
    }

    pub fn store(&mut self, bank: Bank, place: Number, value: Number) {
        self.add(Opcode::Store(bank), 0, &[place, value]);
    }

    pub(super) fn call(&mut self, helper: Helper, operands: &[Number], bounds: Bounds) -> Number {
        self.result(Opcode::Call(helper), operands, bounds)
    }
}

impl Test {
    /// Whether it holds, if the bounds say.
    pub(super) fn decided(self, a: Number, b: Number) -> Option<bool> {
        match self {
            Self::Equal if a.high < b.low || b.high < a.low => Some(false),
            Self::Equal => (a.low == b.high && b.low == a.high).then_some(true),
            Self::Below if a.low < 0 || b.low < 0 => None,
            Self::Less | Self::Below if a.high < b.low => Some(true),
            Self::Less | Self::Below => (a.low >= b.high).then_some(false),
            _ => self.negated().decided(a, b).map(|holds| !holds),
        }
    }
}
