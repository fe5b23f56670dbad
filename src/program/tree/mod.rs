//! A program in no language yet: functions of plain instructions over integers and arrays.
//!
//! Its expressions are the kernel's, with no fold but the length of an array. Their variables and lists are
//! the program's, by number. They may call the notation's functions; any other call is a whole [`Rvalue`].

mod edit;
mod prune;
mod queries;
mod split;
mod types;
pub(super) mod validator;

pub(super) use self::queries::Usage;
pub(super) use self::types::{ArrayType, Types, Width};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::ListBounds;
use crate::kernel::expr::{Expr, List};

#[derive(Default)]
pub(super) struct Program {
    pub names: Vec<String>,
    pub bounds: Vec<Interval>,
    pub arrays: Vec<Array>,
    pub array_bounds: Vec<ListBounds>,
    /// Each calls only helpers, itself and those before it.
    pub functions: Vec<Routine>,
    pub main: Vec<Instruction>,
    /// Whether `//` and `%` round as each language's own do, and not always as Python's.
    pub has_native_division: bool,
}

pub(super) struct Array {
    pub name: String,
    pub holds: Holds,
    pub storage: Storage,
}

/// The type of an array's members.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    /// The codes of printable characters.
    Text,
    Truths,
    /// Numbers that fit 32 bits.
    SmallNumbers,
    Numbers,
}

#[derive(PartialEq)]
pub(super) enum Storage {
    /// An instruction declares it, or it is a parameter.
    Local,
    /// It is written out above the functions, under a comment that may be empty.
    Constant { about: String, members: Vec<Int> },
    /// It stands there too, and this call of a helper fills it once.
    Computed { about: String, call: Call },
}

/// A function of the program. Its body ends with a `Return`.
pub(super) struct Routine {
    pub name: String,
    pub about: String,
    /// It may change its own copy of a number, and the caller's own array.
    pub parameters: Vec<Slot>,
    pub returns: Returns,
    pub body: Vec<Instruction>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Returns {
    Truth,
    Number,
    Array(Holds),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Number(usize),
    Array(usize),
}

/// What can be assigned, passed, returned or printed.
#[derive(Clone, PartialEq)]
pub(super) enum Rvalue {
    Truth(Expr),
    Number(Expr),
    Array(usize),
    /// As an argument: an array that the function changes.
    Changed(usize),
    /// As an argument: an array that holds [text](Holds::Text).
    Text(String),
    Call(Call),
}

/// Of one of the program's functions, or of a helper.
#[derive(Clone, PartialEq)]
pub(super) struct Call {
    pub name: String,
    pub arguments: Vec<Rvalue>,
    pub returns: Returns,
}

/// A part of the output.
pub(super) enum Printed {
    Text(String),
    Number(Rvalue),
    /// The first text if the condition holds, and else the second.
    Either(Rvalue, [String; 2]),
}

pub(super) enum Instruction {
    Let(usize, Rvalue),
    Set(usize, Expr),
    /// Declares an array of so many zeros.
    Zeros(usize, Expr),
    /// Declares the array that a call returns.
    Fill(usize, Call),
    /// Frees an array, and then makes it the one that a call returns.
    Refill(usize, Call),
    /// Makes the first array hold what the second does. Neither is changed in place afterwards.
    Copy(usize, usize),
    Push(usize, Expr),
    /// An array, an index and a value.
    Store(usize, Expr, Rvalue),
    Sort(usize),
    /// Keeps so many of the first members, which it has.
    Truncate(usize, Expr),
    If(Expr, Vec<Self>),
    /// Over an array, some items, a function's list or a range. The body leaves a range's ends as they are,
    /// and a step that is no constant is positive.
    For(usize, List, Vec<Self>),
    While(Expr, Vec<Self>),
    Break,
    Return(Rvalue),
    /// Ends the program with this message, from anywhere.
    Abort(String),
    /// Declares a variable, or an array of this length, and reads it from the input. A number outside
    /// the range ends the program. Only `main` has these and the instructions below.
    Read(usize, Interval),
    ReadArray(usize, Expr, Interval),
    /// Ends the program with this message.
    Fail(String),
    /// Repeats until the input ends.
    WhileInput(Vec<Self>),
    /// Leaves the loop if the input has ended.
    BreakAtEnd,
    /// Prints the parts with nothing between them.
    Print {
        parts: Vec<Printed>,
        ends_line: bool,
    },
}

impl From<Expr> for Rvalue {
    fn from(number: Expr) -> Self {
        Self::Number(number)
    }
}

impl From<Slot> for Rvalue {
    fn from(slot: Slot) -> Self {
        match slot {
            Slot::Number(variable) => Self::Number(Expr::Var(variable)),
            Slot::Array(array) => Self::Array(array),
        }
    }
}
