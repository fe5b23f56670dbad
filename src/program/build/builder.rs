//! Putting a program together, statement by statement.

use super::names::Names;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::ListBounds;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Label, List};
use crate::program::plan::reliance::Admitted;
use crate::program::tree::{Array, Block, Function, Program, Returns, Slot, Statement};

/// A block that is being written.
#[derive(Default)]
pub(super) struct Frame {
    pub block: Block,
    pub is_loop: bool,
    pub declared: Vec<Slot>,
    /// The folds that it has worked out, each with what stands for it.
    pub known: Vec<(Expr, Expr)>,
}

pub(super) struct Builder {
    pub program: Program,
    /// From the function's body to the innermost block.
    pub frames: Vec<Frame>,
    /// For each list of the input, the variable that holds its length.
    pub lengths: Vec<usize>,
    names: Names,
}

impl Builder {
    /// The numbers and lists of the input keep their numbers.
    pub fn new(input: &Input, admitted: &Admitted) -> Self {
        let lengths = input.problem.lists.iter().map(|list| list.length).collect();
        let mut builder = Self {
            program: Program::default(),
            frames: Vec::new(),
            lengths,
            names: Names::default(),
        };
        // A list of piles has a variable of its own name, which no program needs.
        for (list, bounds) in input.problem.lists.iter().zip(&admitted.lists) {
            builder.array(&list.name, false, bounds.clone());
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

    pub fn array(&mut self, name: &str, holds_truths: bool, bounds: ListBounds) -> usize {
        let name = self.names.lasting(name);
        self.program.arrays.push(Array {
            name,
            holds_truths,
            constant: None,
        });
        self.program.array_bounds.push(bounds);
        self.program.arrays.len() - 1
    }

    /// An array that is written out above the functions.
    pub fn constant(&mut self, name: &str, about: &str, members: Vec<Int>) -> usize {
        let is_same = |array: &Array| {
            array
                .constant
                .as_ref()
                .is_some_and(|own| own.0 == about && own.1 == members)
        };
        if let Some(array) = self.program.arrays.iter().position(is_same) {
            return array;
        }
        let ends = Interval {
            low: members.iter().min().cloned(),
            high: members.iter().max().cloned(),
        };
        let array = self.array(
            name,
            false,
            ListBounds {
                length: Interval::new(members.len(), members.len()),
                members: ends,
            },
        );
        let own = &mut self.program.arrays[array];
        own.name.make_ascii_uppercase();
        own.constant = Some((about.into(), members));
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

    pub fn push(&mut self, statement: Statement) {
        let frame = self.frames.last_mut().expect("a block is open");
        frame.declared.extend(
            statement
                .declares()
                .filter(|_| statement.inner().is_empty()),
        );
        frame.block.push(statement);
    }

    /// Declares a new variable.
    pub fn declare(&mut self, name: &str, bounds: Interval, value: Expr) -> usize {
        let variable = self.variable(name, bounds);
        self.push(Statement::Let(variable, value));
        variable
    }

    /// The statements that `write` adds.
    pub fn block(
        &mut self,
        frame: Frame,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Block> {
        self.frames.push(frame);
        write(self)?;
        Ok(self.frames.pop().unwrap_or_default().block)
    }

    pub fn function(
        &mut self,
        name: &str,
        about: &str,
        returns: Returns,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<usize> {
        let body = self.block(Frame::default(), write)?;
        self.program.functions.push(Function {
            name: name.into(),
            about: about.into(),
            returns,
            body,
        });
        Ok(self.program.functions.len() - 1)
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
                let block = self.block(Frame::default(), write)?;
                self.push(Statement::If(condition, block));
            }
        }
        Ok(())
    }

    /// One statement, to be run only if `condition` holds.
    pub fn push_if(&mut self, condition: Expr, statement: Statement) {
        if condition.as_bool() != Some(false) {
            self.push(Statement::If(condition, vec![statement]));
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
            Frame {
                is_loop: true,
                declared: vec![Slot::Number(variable)],
                ..Frame::default()
            },
            write,
        )?;
        self.push(Statement::For(variable, list, block));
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
