//! Putting a program together, instruction by instruction.

use super::names::Identifiers;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::ListBounds;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Label, List};
use crate::program::plan::reliance::Admitted;
use crate::program::tree::{
    Array, Call, Holds, Instruction, Program, Returns, Routine, Rvalue, Slot, Storage,
};

/// A block that is being written.
#[derive(Default)]
pub(super) struct OpenBlock {
    pub code: Vec<Instruction>,
    pub is_loop: bool,
    pub declared: Vec<Slot>,
    /// The folds that it has worked out, each with what stands for it.
    pub known: Vec<(Expr, Expr)>,
}

pub(super) struct Builder {
    pub program: Program,
    /// From the function's body to the innermost block.
    pub open: Vec<OpenBlock>,
    /// For each list of the input, the variable that holds its length.
    pub lengths: Vec<usize>,
    names: Identifiers,
}

impl Builder {
    /// The numbers and lists of the input keep their numbers.
    pub fn new(input: &Input, admitted: &Admitted) -> Self {
        let lengths = input.problem.lists.iter().map(|list| list.length).collect();
        let mut builder = Self {
            program: Program::default(),
            open: Vec::new(),
            lengths,
            names: Identifiers::default(),
        };
        // A list of piles has a variable of its own name, which no program needs.
        for (list, bounds) in input.problem.lists.iter().zip(&admitted.lists) {
            builder.array(&list.name, Holds::Numbers, bounds.clone());
        }
        for (name, bounds) in input.problem.variables.iter().zip(&admitted.variables) {
            builder.variable(name, bounds.clone());
        }
        builder
    }

    pub fn variable(&mut self, name: &str, bounds: Interval) -> usize {
        let name = self.names.lasting(name);
        self.named(name, bounds)
    }

    /// A variable whose name is ours. That has a `_` in it, and so is no user's.
    pub fn named(&mut self, name: String, bounds: Interval) -> usize {
        self.program.names.push(name);
        self.program.bounds.push(bounds);
        self.program.names.len() - 1
    }

    pub fn array(&mut self, name: &str, holds: Holds, bounds: ListBounds) -> usize {
        let name = self.names.lasting(name);
        self.named_array(name, holds, bounds)
    }

    /// An array whose name is ours.
    pub fn named_array(&mut self, name: String, holds: Holds, bounds: ListBounds) -> usize {
        self.program.arrays.push(Array {
            name,
            holds,
            storage: Storage::Local,
        });
        self.program.array_bounds.push(bounds);
        self.program.arrays.len() - 1
    }

    /// An array that is written out above the functions.
    pub fn constant(&mut self, name: &str, about: &str, members: Vec<Int>) -> usize {
        let ends = Interval {
            low: members.iter().min().cloned(),
            high: members.iter().max().cloned(),
        };
        let bounds = ListBounds {
            length: Interval::new(members.len(), members.len()),
            members: ends,
        };
        let storage = Storage::Constant {
            about: about.into(),
            members,
        };
        if let Some(array) = self
            .program
            .arrays
            .iter()
            .position(|own| own.storage == storage)
        {
            return array;
        }
        let array = self.array(name, Holds::Numbers, bounds);
        let own = &mut self.program.arrays[array];
        own.name.make_ascii_uppercase();
        own.storage = storage;
        array
    }

    pub fn list(&self, array: usize) -> List {
        List::Var(
            array,
            Label(self.program.arrays[array].name.as_str().into()),
        )
    }

    pub fn item(&self, array: usize, index: Expr) -> Expr {
        Expr::Item(Box::new(self.list(array)), Box::new(index))
    }

    pub fn push(&mut self, instruction: Instruction) {
        let block = self.open.last_mut().expect("a block is open");
        block.declared.extend(
            instruction
                .declares()
                .filter(|_| instruction.inner().is_empty()),
        );
        block.code.push(instruction);
    }

    /// Declares a new variable.
    pub fn declare(&mut self, name: &str, bounds: Interval, value: Expr) -> usize {
        let variable = self.variable(name, bounds);
        self.push(Instruction::Let(variable, value.into()));
        variable
    }

    /// The instructions that `write` adds.
    pub fn block(
        &mut self,
        block: OpenBlock,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Vec<Instruction>> {
        self.open.push(block);
        write(self)?;
        Ok(self.open.pop().unwrap_or_default().code)
    }

    /// Adds a function whose parameters are whatever it reads from outside, and gives the call that passes those.
    pub fn function(
        &mut self,
        name: &str,
        about: &str,
        returns: Returns,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Call> {
        let body = self.block(OpenBlock::default(), write)?;
        let parameters = self.program.free_in(&body);
        let arguments = parameters.iter().copied().map(Rvalue::from).collect();
        self.program.functions.push(Routine {
            name: name.into(),
            about: about.into(),
            parameters,
            returns,
            body,
        });
        Ok(Call {
            name: name.into(),
            arguments,
            returns,
        })
    }

    /// What `write` adds, to be run only if `condition` holds. That has no folds.
    pub fn when(
        &mut self,
        condition: Expr,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        match condition.as_bool() {
            Some(true) => write(self)?,
            Some(false) => {}
            None => {
                let block = self.block(OpenBlock::default(), write)?;
                self.push(Instruction::If(condition, block));
            }
        }
        Ok(())
    }

    /// One instruction, to be run only if `condition` holds.
    pub fn push_if(&mut self, condition: Expr, instruction: Instruction) {
        if condition.as_bool() != Some(false) {
            self.push(Instruction::If(condition, vec![instruction]));
        }
    }

    /// A loop of a variable that exists already.
    pub fn repeat(
        &mut self,
        variable: usize,
        list: List,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let block = self.block(
            OpenBlock {
                is_loop: true,
                declared: vec![Slot::Number(variable)],
                ..OpenBlock::default()
            },
            write,
        )?;
        self.push(Instruction::For(variable, list, block));
        Ok(())
    }

    /// A loop of a new variable, which `write` is given.
    pub fn for_each(
        &mut self,
        name: &str,
        bounds: Interval,
        list: List,
        write: impl FnOnce(&mut Self, Expr) -> Result<()>,
    ) -> Result<()> {
        let name = self.names.passing(name);
        let variable = self.named(name.clone(), bounds);
        self.repeat(variable, list, |builder| {
            write(builder, Expr::Var(variable))
        })?;
        self.names.release(&name);
        Ok(())
    }
}
