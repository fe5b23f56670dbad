//! The machine's instructions, on registers of 64 bits and a few banks of memory.

use crate::kernel::expr::Builtin;

pub(super) type Register = u32;

/// What a routine does. It holds no large constant, so the cases of one game mostly share it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Code {
    /// The last is a jump or a stop.
    pub instructions: Vec<Instruction>,
    pub registers: Vec<Role>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Literal(i64),
    /// Has its value when a run starts.
    Input,
    /// An input that also keeps what a run leaves in it.
    Kept,
    Scratch,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Instruction {
    pub opcode: Opcode,
    /// The register that is set, or the instruction that is jumped to.
    pub to: u32,
    pub operands: [Register; 3],
}

/// The operands are called a, b and c.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Opcode {
    Copy,
    /// These wrap round.
    Add,
    Sub,
    Mul,
    /// These are a fault where the others would wrap round.
    CheckedAdd,
    CheckedSub,
    CheckedMul,
    /// Without signs. It is a fault if b is zero.
    Div,
    And,
    Or,
    Xor,
    /// By b modulo 64. A shift to the right keeps the sign.
    Shl,
    Shr,
    Min,
    Max,
    /// Of a natural number.
    BitCount,
    BitLength,
    /// 1 or 0.
    Is(Test),
    /// b unless a is zero, and else c.
    Select,
    Jump,
    JumpIf(Test),
    /// The place is a, and the value to store is b. A place outside the bank is a fault, but a cell there reads as 0.
    Load(Bank),
    Store(Bank),
    Call(Helper),
    Stop(Ending),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    Equal,
    Unequal,
    Less,
    AtLeast,
    /// Without signs, so that a negative number is below nothing natural.
    Below,
    NotBelow,
}

impl Test {
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
            Self::Below => Self::NotBelow,
            Self::NotBelow => Self::Below,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Bank {
    /// The members of lists.
    Heap,
    /// Lists that are being made.
    Stack,
    /// A byte for each cell of a table.
    Cells,
    /// These two have 32 bits in a place.
    Values,
    Marks,
}

/// Work that is left to Rust. Those that make a list put it on the heap from place c on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Helper {
    /// Pays for the fuel a, which has fallen below zero, and gives more.
    Refuel,
    /// Doubles the stack, and gives its size.
    GrowStack,
    /// The list of the stack's places from a up to b.
    Collect,
    /// A copy of the list a.
    Copy,
    /// The numbers of the list a in rising order; without repeats unless b is zero.
    Sort,
    /// -1, 0 or 1, as the lists a and b of depth c are ordered.
    Compare,
    /// Whether the rising list a has b.
    Contains,
    Power,
    Builtin(Builtin),
    Divisors,
    Factors,
    /// The tree walker's value for the term with the number a, whose operands are on the stack from place b on.
    Walk,
    /// Shows the caller the stack's first a places.
    Offer,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    Done,
    /// The caller, or the routine, wanted no more.
    Paused,
    /// Something failed or outgrew a machine word. The tree walker must say what that means.
    Fault,
}

/// A list is one word: its place on the heap, and below that its length in so many bits.
pub(super) const LENGTH_BITS: i64 = 32;
/// The most words on the heap, and on the stack.
pub(super) const MAX_WORDS: usize = 1 << 24;
