//! Where the statements of the languages with braces differ. What is not said is as in C.

use super::infix::Infix;
use super::spelling::{ArrayName, Code, Spelling};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op};
use crate::program::helpers::Needs;
use crate::program::languages::text::last_before;
use crate::program::tree::{ArrayType, Slot, Usage, Width};

/// A name where it is declared, with what its scope does with it, so that a compiler has nothing to warn of.
pub(in crate::program::languages) struct Binding {
    pub name: String,
    pub kind: Type,
    pub usage: Usage,
}

#[derive(Clone, Copy)]
pub(in crate::program::languages) enum Type {
    Truth,
    Number(Width),
    Array(ArrayType),
}

/// A file's parts, each in its order.
pub(in crate::program::languages) struct Sections {
    /// The helpers, and then the arrays above the functions.
    pub support: Vec<String>,
    pub functions: Vec<String>,
    /// The body of `main`, indented.
    pub main: String,
    /// Beside the helpers: `read`, `read_list`, `print` and `fail`, and the operators on wide numbers.
    pub needs: Needs,
}

impl Sections {
    pub fn needs(&self, name: &str, width: Width) -> bool {
        self.needs.contains(&(name.into(), width))
    }

    /// A reader of lists calls the one of numbers.
    pub fn reads(&self, width: Width) -> bool {
        self.needs("read", width) || self.needs("read_list", width)
    }
}

/// A string that comes in is code already.
pub(in crate::program::languages) trait Dialect: Spelling {
    /// The whole source, with the language's own reader.
    fn file(&self, sections: Sections) -> Result<String>;
    /// A literal for any text.
    fn string(&self, text: &str) -> String;
    fn type_name(&self, kind: Type) -> String;

    fn constant_array(&self, name: &str, width: Width, members: &[Int]) -> String;
    fn computed_array(&self, array: &ArrayName, call: &str) -> String;
    fn parameter(&self, binding: &Binding) -> String;
    fn signature(&self, name: &str, parameters: &str, returns: Type) -> String;

    /// The last line of a function.
    fn result(&self, value: &str) -> String {
        format!("return {value};")
    }

    fn declare(&self, binding: &Binding, value: &str) -> String {
        format!(
            "{} {} = {value};",
            self.type_name(binding.kind),
            binding.name
        )
    }

    /// `length` is an index.
    fn declare_zeros(&self, binding: &Binding, kind: ArrayType, length: &str) -> String;

    fn store(&self, array: &ArrayName, index: Code, is_small: bool, member: &str) -> String {
        format!("{} = {member};", self.item(array, index, is_small))
    }

    fn truncate(&self, array: &str, length: &str) -> String;
    fn sort(&self, array: &ArrayName) -> String;
    fn free(&self, array: &ArrayName) -> String;

    fn copy(&self, array: &str, source: &str) -> String {
        format!("{array} = {source};")
    }

    /// What stands before the block of an `if` or a `while`.
    fn head(&self, keyword: &str, condition: &str) -> String {
        format!("{keyword} ({condition})")
    }

    /// The same for a loop of `variable` over Python's `range(start, stop, step)`.
    fn head_of_range(
        &self,
        infix: &Infix<'_>,
        variable: usize,
        binding: &Binding,
        [start, stop, step]: &[Expr; 3],
    ) -> String {
        let (counter, width) = (Expr::Var(variable), infix.types.of_variable(variable));
        let is_falling = step.as_int().is_some_and(Int::is_negative);
        let test = match last_before(stop, is_falling) {
            Some(last) => infix.operation(
                &counter,
                if is_falling { Op::Ge } else { Op::Le },
                &last,
                width,
            ),
            None => infix.operation(
                &counter,
                if is_falling { Op::Gt } else { Op::Lt },
                stop,
                width,
            ),
        };
        let name = infix.name(Slot::Number(variable));
        let next = match (width, step.as_int().and_then(Int::small)) {
            (Width::Wide, _) => format!(
                "{name} = {}",
                infix.operation(&counter, Op::Add, step, width).0
            ),
            (_, Some(1)) => format!("{name}++"),
            (_, Some(-1)) => format!("{name}--"),
            _ => format!("{name} += {}", infix.code(step, width).0),
        };
        let first = self.declare(binding, &infix.code(start, width).0);
        format!("for ({first} {}; {next})", test.0)
    }

    /// A whole loop over what [`Self::items`], [`Self::members`] or [`Self::returned`] gives. `body` is indented.
    fn for_each(&self, binding: &Binding, source: &str, body: &str) -> String {
        let kind = self.type_name(binding.kind);
        format!("for ({kind} {} : {source}) {{\n{body}}}", binding.name)
    }

    fn items(&self, infix: &Infix<'_>, items: &[Expr], width: Width) -> String;

    fn members(&self, array: &ArrayName) -> String {
        array.name.clone()
    }

    /// The members of the array that a helper's `call` returns.
    fn returned(&self, call: &str) -> String {
        call.into()
    }

    /// Declares a number or an array, which a call of `reader` gives.
    fn read(&self, binding: &Binding, reader: &str, arguments: &str) -> String;

    fn fail(&self, message: &str) -> String {
        format!("fail({message});")
    }

    /// The same outside `main` too.
    fn abort(&self, message: &str) -> String {
        self.fail(message)
    }

    fn print(&self, parts: Vec<Code>, ends_line: bool) -> String;
}
