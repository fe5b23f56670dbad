//! Writing a helper's tree by hand, with its expressions in the notation.

use crate::kernel::expr::{Expr, List};
use crate::notation;
use crate::program::tree::{
    Array, Call, Holds, Instruction, Program, Returns, Routine, Rvalue, Slot, Storage,
};

/// Fills in a helper.
pub(super) type Define = fn(&mut Sketch);

/// One function that is being written. Each of its names is declared once.
pub(super) struct Sketch {
    /// The length of the sieve, if the program that takes the helper factors by one.
    pub sieve: Option<i64>,
    program: Program,
    /// Its body is the innermost open block.
    function: Routine,
}

impl Sketch {
    /// A tree with that one function, and no `main`.
    pub fn tree(name: &str, sieve: Option<i64>, define: Define) -> Program {
        let mut sketch = Self {
            sieve,
            program: Program {
                has_native_division: true,
                ..Program::default()
            },
            function: Routine {
                name: name.into(),
                about: String::new(),
                parameters: Vec::new(),
                returns: Returns::Number,
                body: Vec::new(),
            },
        };
        define(&mut sketch);
        sketch.program.functions.push(sketch.function);
        sketch.program
    }

    pub fn about(&mut self, comment: &str) {
        self.function.about = comment.into();
    }

    pub fn signature(&mut self, numbers: &[&str], returns: Returns) {
        self.function.parameters = numbers
            .iter()
            .map(|name| Slot::Number(self.new_number(name)))
            .collect();
        self.function.returns = returns;
    }

    /// Arrays that come before the numbers of the signature.
    pub fn takes(&mut self, arrays: &[(&str, Holds)]) {
        let slots: Vec<Slot> = arrays
            .iter()
            .map(|&(name, holds)| Slot::Array(self.new_array(name, holds, Storage::Local)))
            .collect();
        self.function.parameters.splice(..0, slots);
    }

    pub fn truncate(&mut self, array: &str, length: &str) {
        self.add(Instruction::Truncate(self.array(array), self.expr(length)));
    }

    pub fn declare(&mut self, name: &str, value: &str) {
        let (value, variable) = (self.expr(value), self.new_number(name));
        self.add(Instruction::Let(variable, value.into()));
    }

    /// Declares the number that another helper returns.
    pub fn declare_by(&mut self, name: &str, helper: &str, arguments: &[&str]) {
        let (call, variable) = (
            self.call(helper, arguments, Returns::Number),
            self.new_number(name),
        );
        self.add(Instruction::Let(variable, Rvalue::Call(call)));
    }

    pub fn set(&mut self, name: &str, value: &str) {
        let variable = self.program.names.iter().position(|own| own == name);
        self.add(Instruction::Set(variable.expect(name), self.expr(value)));
    }

    pub fn zeros(&mut self, name: &str, holds: Holds, length: &str) {
        let array = self.new_array(name, holds, Storage::Local);
        self.add(Instruction::Zeros(array, self.expr(length)));
    }

    /// Declares an array above the function, which another helper fills once.
    pub fn computed(&mut self, name: &str, holds: Holds, helper: &str) {
        let call = self.call(helper, &[], Returns::Array(holds));
        let about = String::new();
        self.new_array(name, holds, Storage::Computed { about, call });
    }

    pub fn push(&mut self, array: &str, member: &str) {
        self.add(Instruction::Push(self.array(array), self.expr(member)));
    }

    pub fn store(&mut self, array: &str, index: &str, member: &str) {
        self.add(Instruction::Store(
            self.array(array),
            self.expr(index),
            self.expr(member).into(),
        ));
    }

    pub fn sort(&mut self, array: &str) {
        self.add(Instruction::Sort(self.array(array)));
    }

    pub fn when(&mut self, condition: &str, write: impl FnOnce(&mut Self)) {
        let block = self.block(write);
        self.add(Instruction::If(self.expr(condition), block));
    }

    pub fn repeat_while(&mut self, condition: &str, write: impl FnOnce(&mut Self)) {
        let block = self.block(write);
        self.add(Instruction::While(self.expr(condition), block));
    }

    /// A loop over Python's `range(start, stop, step)`.
    pub fn for_range(&mut self, name: &str, range: [&str; 3], write: impl FnOnce(&mut Self)) {
        let range = List::Range(range.map(|part| self.expr(part)));
        let (variable, block) = (self.new_number(name), self.block(write));
        self.add(Instruction::For(variable, range, block));
    }

    /// Returns an expression, or the array of this name.
    pub fn give(&mut self, result: &str) {
        self.add(Instruction::Return(match self.function.returns {
            Returns::Truth => Rvalue::Truth(self.expr(result)),
            Returns::Number => Rvalue::Number(self.expr(result)),
            Returns::Array(_) => Rvalue::Array(self.array(result)),
        }));
    }

    fn add(&mut self, instruction: Instruction) {
        self.function.body.push(instruction);
    }

    fn block(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Instruction> {
        let outer = std::mem::take(&mut self.function.body);
        write(self);
        std::mem::replace(&mut self.function.body, outer)
    }

    fn call(&self, helper: &str, arguments: &[&str], returns: Returns) -> Call {
        let argument = |one: &&str| match self
            .program
            .arrays
            .iter()
            .position(|array| array.name == *one)
        {
            Some(array) => Rvalue::Array(array),
            None => self.expr(one).into(),
        };
        let arguments = arguments.iter().map(argument).collect();
        Call {
            name: helper.into(),
            arguments,
            returns,
        }
    }

    fn expr(&self, text: &str) -> Expr {
        let arrays: Vec<&str> = self
            .program
            .arrays
            .iter()
            .map(|array| &array.name[..])
            .collect();
        notation::over_names(text, &self.program.names, &arrays).expect(text)
    }

    fn array(&self, name: &str) -> usize {
        let mut arrays = self.program.arrays.iter();
        arrays.position(|array| array.name == name).expect(name)
    }

    fn new_number(&mut self, name: &str) -> usize {
        self.program.names.push(name.into());
        self.program.names.len() - 1
    }

    fn new_array(&mut self, name: &str, holds: Holds, storage: Storage) -> usize {
        self.program.arrays.push(Array {
            name: name.into(),
            holds,
            storage,
        });
        self.program.arrays.len() - 1
    }
}
