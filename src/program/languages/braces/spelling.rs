//! Where the expressions of the languages with braces differ. What is not said is as in C.

use crate::base::int::Int;
use crate::kernel::expr::Op;
use crate::program::tree::{ArrayType, Width};

/// How tightly code binds. Bitwise operations are always in parentheses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::program::languages) enum Binds {
    Loosely,
    Comparison,
    Sum,
    Product,
    Sign,
    Tightly,
}

/// Code, and how tightly it binds.
pub(super) type Code = (String, Binds);

pub(super) fn within(context: Binds, (text, binds): Code) -> String {
    if binds < context {
        format!("({text})")
    } else {
        text
    }
}

/// A constant's digits and then `suffix`.
pub(super) fn numeral(value: &Int, suffix: &str) -> Code {
    let binds = if value.is_negative() {
        Binds::Sign
    } else {
        Binds::Tightly
    };
    (format!("{value}{suffix}"), binds)
}

pub(super) fn call(function: &str, (argument, _): Code) -> Code {
    (format!("{function}({argument})"), Binds::Tightly)
}

/// The plain facts of a language.
pub(in crate::program::languages) struct Syntax {
    /// The most binary digits in the magnitude of a wide number, if they are limited.
    pub most_bits: Option<usize>,
    /// The types of a narrow and of a wide number.
    pub integers: [&'static str; 2],
    /// The largest narrow number.
    pub most: &'static str,
    /// What makes a numeral a narrow number, where nothing else says so.
    pub suffix: &'static str,
    /// How tightly the parts of a conditional must bind.
    pub branches: Binds,
    /// Whether a number of 32 bits becomes a narrow one wherever it meets one.
    pub promotes: bool,
    /// Whether the length of an array is such a number.
    pub has_small_lengths: bool,
    pub has_increment: bool,
    /// Whether a lone `return`, `break` or failure goes without braces.
    pub has_bare_jumps: bool,
    /// Holds while there is input left.
    pub has_input: &'static str,
    pub has_ended: &'static str,
    /// The method that adds a member to an array.
    pub push: &'static str,
}

/// An array where it is used.
pub(in crate::program::languages) struct ArrayName {
    pub name: String,
    pub kind: ArrayType,
    /// Whether a call fills it, above the functions.
    pub is_computed: bool,
}

pub(in crate::program::languages) trait Spelling {
    fn syntax(&self) -> &'static Syntax;

    fn integer(&self, width: Width) -> &'static str {
        self.syntax().integers[width as usize]
    }

    /// One of our names, in the language's style.
    fn identifier(&self, name: &str) -> String {
        name.into()
    }

    fn narrow_constant(&self, value: &Int) -> Code {
        numeral(value, "")
    }

    fn wide_constant(&self, value: &Int) -> Code;
    /// A number of the other width as one of this, which holds it.
    fn converted(&self, number: Code, width: Width) -> Code;
    /// A narrow number for one of 32 bits.
    fn promoted(&self, small: Code) -> Code;
    /// 1 or 0.
    fn counted(&self, truth: Code) -> Code {
        self.promoted(truth)
    }
    /// A narrow number in 32 bits.
    fn small(&self, number: Code) -> String;
    fn index(&self, index: Code, is_small: bool) -> String;

    fn conditional(&self, condition: &str, then: &str, otherwise: &str) -> String {
        format!("{condition} ? {then} : {otherwise}")
    }

    /// An operation on wide numbers, if it is not written with its operator.
    fn wide_operation(&self, _left: &Code, _op: Op, _right: &Code) -> Option<Code> {
        None
    }

    fn wide_negation(&self, operand: Code) -> Code {
        (format!("-{}", within(Binds::Tightly, operand)), Binds::Sign)
    }

    /// The language's own way to call a helper. It must have one for `min` and `max`.
    fn native(&self, helper: &str, width: Width, arguments: &[Code]) -> Option<String>;

    fn item(&self, array: &ArrayName, index: Code, is_small: bool) -> String {
        format!("{}[{}]", array.name, self.index(index, is_small))
    }

    fn length(&self, array: &ArrayName) -> Code;
    /// Whether the sorted array `set` holds `value`.
    fn contains(&self, set: &str, value: &str) -> Code;

    /// The argument for an array that holds [text](crate::program::tree::Holds::Text), which is ASCII.
    fn characters(&self, text: &str) -> String;

    /// An array as the argument of a call.
    fn lend(&self, array: &str) -> String {
        array.into()
    }

    /// The same where the call changes it. It may be on loan already, as a parameter.
    fn lend_to_change(&self, array: &str, _is_on_loan: bool) -> String {
        array.into()
    }
}

/// `arguments` as those of a call.
pub(super) fn listed(arguments: &[Code]) -> String {
    let texts: Vec<&str> = arguments.iter().map(|one| &one.0[..]).collect();
    texts.join(", ")
}
