//! A program in no language yet: a few functions of plain statements over integers and arrays.
//!
//! Its expressions have no folds. Their variables and lists are the program's, by number, and a
//! function's parameters are whichever of those it reads but does not declare.

use std::collections::BTreeSet;

use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::kernel::expr::{Expr, List};

pub(super) type Block = Vec<Statement>;

#[derive(Default)]
pub(super) struct Program {
    pub names: Vec<String>,
    pub bounds: Vec<Interval>,
    pub arrays: Vec<Array>,
    pub array_bounds: Vec<ListBounds>,
    /// Each calls only those before it.
    pub functions: Vec<Function>,
    pub main: Block,
}

pub(super) struct Array {
    pub name: String,
    pub holds_truths: bool,
    /// For one that is written out above the functions: a comment, which may be empty, and its members.
    pub constant: Option<(String, Vec<Int>)>,
}

pub(super) struct Function {
    pub name: String,
    pub about: String,
    pub returns: Returns,
    pub body: Block,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Returns {
    Truth,
    /// This array, at its end.
    Array(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Number(usize),
    Array(usize),
}

pub(super) enum Value {
    Of(Expr),
    Call(usize),
}

pub(super) enum Statement {
    Let(usize, Expr),
    Set(usize, Expr),
    /// Declares an array of so many zeros.
    Zeros(usize, Expr),
    /// Declares the array that this function returns.
    Fill(usize, usize),
    Push(usize, Expr),
    /// An array, an index and a value.
    Store(usize, Expr, Value),
    If(Expr, Block),
    /// Over an array, some items, a range or the divisors of a number.
    For(usize, List, Block),
    While(Expr, Block),
    Break,
    Return(Expr),
    /// Declares a variable, or an array of this length, and reads it from the input. A number outside
    /// the range ends the program.
    Read(usize, Interval),
    ReadArray(usize, Expr, Interval),
    /// Ends the program with this message. Only `main` does.
    Fail(String),
    /// Repeats until the input ends.
    WhileInput(Block),
    /// Prints the verdict for what this function returns.
    Answer(usize),
}

impl Statement {
    pub fn inner(&self) -> &[Self] {
        match self {
            Self::If(_, block)
            | Self::For(_, _, block)
            | Self::While(_, block)
            | Self::WhileInput(block) => block,
            _ => &[],
        }
    }

    fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Let(_, expr)
            | Self::Set(_, expr)
            | Self::Zeros(_, expr)
            | Self::Push(_, expr)
            | Self::If(expr, _)
            | Self::While(expr, _)
            | Self::Return(expr)
            | Self::ReadArray(_, expr, _)
            | Self::Store(_, expr, Value::Call(_)) => vec![expr],
            Self::Store(_, index, Value::Of(value)) => vec![index, value],
            Self::For(_, list, _) => list.expressions(),
            _ => Vec::new(),
        }
    }

    pub fn declares(&self) -> Option<Slot> {
        match *self {
            Self::Let(variable, _) | Self::For(variable, ..) | Self::Read(variable, _) => {
                Some(Slot::Number(variable))
            }
            Self::Zeros(array, _) | Self::Fill(array, _) | Self::ReadArray(array, ..) => {
                Some(Slot::Array(array))
            }
            _ => None,
        }
    }

    fn changes(&self) -> Option<Slot> {
        match *self {
            Self::Set(variable, _) => Some(Slot::Number(variable)),
            Self::Push(array, _) | Self::Store(array, ..) => Some(Slot::Array(array)),
            _ => None,
        }
    }
}

/// The statements of `block`, at every depth.
pub(super) fn statements(block: &[Statement]) -> Vec<&Statement> {
    block
        .iter()
        .flat_map(|statement| [vec![statement], statements(statement.inner())].concat())
        .collect()
}

pub(super) fn is_changed(slot: Slot, block: &[Statement]) -> bool {
    statements(block)
        .iter()
        .any(|statement| statement.changes() == Some(slot))
}

impl Program {
    pub fn name(&self, slot: Slot) -> &str {
        match slot {
            Slot::Number(variable) => &self.names[variable],
            Slot::Array(array) => &self.arrays[array].name,
        }
    }

    pub fn bounds_of(&self, expr: &Expr) -> Interval {
        Bounds::new(&self.bounds, &self.array_bounds).of(expr)
    }

    /// The arrays that are written out, each with its comment and its members.
    pub fn constants(&self) -> impl Iterator<Item = (&Array, &str, &[Int])> {
        self.arrays.iter().filter_map(|array| {
            array
                .constant
                .as_ref()
                .map(|(about, members)| (array, &about[..], &members[..]))
        })
    }

    pub fn all_statements(&self) -> Vec<&Statement> {
        let blocks = self
            .functions
            .iter()
            .map(|function| &function.body)
            .chain([&self.main]);
        blocks.flat_map(|block| statements(block)).collect()
    }

    /// Every part of every expression.
    pub fn nodes(&self) -> Vec<&Expr> {
        self.all_statements()
            .into_iter()
            .flat_map(Statement::expressions)
            .flat_map(Expr::nodes)
            .collect()
    }

    /// What `block` reads, itself or through the functions that it calls.
    pub fn reads(&self, block: &[Statement]) -> BTreeSet<Slot> {
        let array = |list: &List| {
            if let List::Var(array, _) = list {
                Some(Slot::Array(*array))
            } else {
                None
            }
        };
        let mut slots: BTreeSet<Slot> = BTreeSet::new();
        for statement in statements(block) {
            for node in statement.expressions().into_iter().flat_map(Expr::nodes) {
                slots.extend(if let Expr::Var(variable) = node {
                    Some(Slot::Number(*variable))
                } else {
                    node.list().and_then(array)
                });
            }
            match statement {
                Statement::For(_, list, _) => slots.extend(array(list)),
                Statement::Fill(_, function)
                | Statement::Store(_, _, Value::Call(function))
                | Statement::Answer(function) => slots.extend(self.parameters(*function)),
                _ => {}
            }
        }
        slots
    }

    pub fn parameters(&self, function: usize) -> BTreeSet<Slot> {
        let body = &self.functions[function].body;
        let mut slots = self.reads(body);
        for declared in statements(body).into_iter().filter_map(Statement::declares) {
            slots.remove(&declared);
        }
        slots.retain(
            |slot| !matches!(slot, Slot::Array(array) if self.arrays[*array].constant.is_some()),
        );
        slots
    }

    /// A call of `function`, in a language that needs no mark for passing an array.
    pub fn call(&self, function: usize) -> String {
        let arguments: Vec<&str> = self
            .parameters(function)
            .into_iter()
            .map(|slot| self.name(slot))
            .collect();
        format!(
            "{}({})",
            self.functions[function].name,
            arguments.join(", ")
        )
    }

    /// The most binary digits in the magnitude of any value, if that is known.
    pub fn widest(&self) -> Option<usize> {
        let nodes = self.nodes();
        let in_sets = nodes.iter().flat_map(|node| {
            if let Expr::In(_, members) = node {
                &members[..]
            } else {
                &[]
            }
        });
        let known = in_sets.map(Int::bits).fold(self.widest_input(), usize::max);
        nodes.iter().try_fold(known, |widest, node| {
            Some(widest.max(self.bounds_of(node).bits()?))
        })
    }

    /// The same for the numbers that are read.
    pub fn widest_input(&self) -> usize {
        let bits = |statement: &Statement| match statement {
            Statement::Read(_, range) | Statement::ReadArray(_, _, range) => {
                range.bits().unwrap_or(usize::MAX)
            }
            _ => 0,
        };
        statements(&self.main)
            .into_iter()
            .map(bits)
            .max()
            .unwrap_or(0)
    }

    pub fn makes_a_check(&self) -> bool {
        statements(&self.main)
            .iter()
            .any(|statement| matches!(statement, Statement::Fail(_)))
    }

    pub fn reads_an_array(&self) -> bool {
        statements(&self.main)
            .iter()
            .any(|statement| matches!(statement, Statement::ReadArray(..)))
    }
}
