//! What a language with braces must say for itself. All the rest is the writer's.

use super::infix::{Code, Infix, Spelling};
use crate::kernel::expr::Expr;
use crate::program::tree::{Holds, Program, Returns, Usage};

/// A name where it is declared, with what its scope does with it, so that a compiler has nothing to warn of.
#[derive(Clone, Copy)]
pub(in crate::program::languages) struct Binding<'a> {
    pub name: &'a str,
    pub usage: Usage,
}

/// A file's parts, each in its order.
pub(in crate::program::languages) struct Sections {
    /// The arrays above the functions, and then the helpers.
    pub support: Vec<String>,
    pub functions: Vec<String>,
    /// The body of `main`, indented.
    pub main: String,
}

/// Where the languages' statements and declarations differ. A string that comes in is code already.
pub(in crate::program::languages) trait Dialect: Spelling {
    /// Whether a lone `return`, `break` or failure goes without braces.
    const HAS_BARE_JUMPS: bool;
    /// Holds while there is input left.
    const HAS_INPUT: &str;
    const HAS_ENDED: &str;
    /// The method that adds a member to an array.
    const PUSH: &str;
    /// The one that keeps so many of its first members.
    const TRUNCATE: &str;

    fn new(is_wide: bool) -> Self;
    /// The whole source, with the language's own reader.
    fn file(&self, program: &Program, sections: Sections) -> String;
    /// A literal for any text.
    fn string(&self, text: &str) -> String;

    fn constant_array(&self, name: &str, length: usize, members: &str) -> String;
    fn computed_array(&self, name: &str, holds: Holds, call: &str) -> String;
    /// A number, or an array of what it `holds`.
    fn parameter(&self, binding: Binding<'_>, holds: Option<Holds>) -> String;
    fn signature(&self, name: &str, parameters: &str, returns: Returns) -> String;
    /// The last line of a function.
    fn result(&self, value: &str) -> String;

    fn declare_number(&self, binding: Binding<'_>, value: &str) -> String;
    fn declare_array(&self, binding: Binding<'_>, holds: Holds, call: &str) -> String;
    fn declare_zeros(&self, binding: Binding<'_>, holds: Holds, length: Code) -> String;
    fn sort(&self, array: &str) -> String;
    fn free(&self, array: &str, holds: Holds) -> String;
    fn copy(&self, array: &str, source: &str) -> String;

    /// What stands before the block of an `if` or a `while`.
    fn head(&self, keyword: &str, condition: &str) -> String;
    /// The same for a loop over Python's `range(start, stop, step)`.
    fn head_of_range(infix: &Infix<'_, Self>, binding: Binding<'_>, range: &[Expr; 3]) -> String;
    /// A whole loop over what [`Self::items`], [`Self::members`] or a call gives. `body` is indented.
    fn for_each(&self, binding: Binding<'_>, source: &str, body: &str) -> String;
    fn items(infix: &Infix<'_, Self>, items: &[Expr]) -> String;
    fn members(&self, array: &str) -> String;

    /// `ends` are the least and the greatest number that it takes.
    fn read(&self, binding: Binding<'_>, ends: &str) -> String;
    fn read_array(&self, binding: Binding<'_>, length: &str, ends: &str) -> String;
    fn fail(&self, message: &str) -> String;
    /// The same outside `main` too.
    fn abort(&self, message: &str) -> String;
    fn print(&self, parts: Vec<Code>, ends_line: bool) -> String;
}
