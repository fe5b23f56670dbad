//! Rust 1.41 and later.

use super::dialect::{Binding, Dialect, Sections, Type};
use super::infix::{Infix, helper_name};
use super::spelling::{ArrayName, Binds, Code, Spelling, Syntax, call, listed, numeral, within};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::text::wrapped;
use crate::kernel::expr::{Expr, Op};
use crate::program::languages::text::{NO_NUMBER, last_before, literal, on_lines, short_lines};
use crate::program::tree::Width::{Narrow, Wide};
use crate::program::tree::{ArrayType, Holds, Usage, Width};

const WORDS: &str = "type Words<'a> = std::iter::Peekable<std::str::SplitWhitespace<'a>>;";

/// In these, `INT` stands for the type of a number, and `READ` for its reader.
const READ: &str = r#"fn READ(words: &mut Words, low: INT, high: INT) -> Result<INT, String> {
    let value = words.next().and_then(|word| word.parse().ok()).filter(|value| (low..=high).contains(value));
    value.ok_or_else(|| format!("NO_NUMBER from {} to {}", low, high))
}"#;

const READ_LIST: &str =
    "fn READ_list(words: &mut Words, length: i64, low: INT, high: INT) -> Result<Vec<INT>, String> {
    (0..length).map(|_| READ(words, low, high)).collect()
}";

const MAIN: &str = "fn main() -> Result<(), String> {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut words = input.split_whitespace().peekable();
    let mut output = std::io::BufWriter::new(std::io::stdout());
";

pub(in crate::program::languages) struct Rust;

impl Rust {
    fn member_type(&self, array: ArrayType) -> &'static str {
        match array.holds {
            Holds::Text => "u8",
            Holds::Truths => "bool",
            Holds::SmallNumbers => "i32",
            Holds::Numbers => self.integer(array.width),
        }
    }
}

/// A plain numeral takes whatever type it needs.
fn cast(number: Code, kind: &str) -> String {
    if number.0.bytes().all(|byte| byte.is_ascii_digit()) {
        return number.0;
    }
    format!("{} as {kind}", within(Binds::Tightly, number))
}

fn pattern(binding: &Binding) -> String {
    let mark = match binding.usage {
        Usage::Unused => "_",
        Usage::Read => "",
        Usage::Changed => "mut ",
    };
    format!("{mark}{}", binding.name)
}

impl Spelling for Rust {
    fn syntax(&self) -> &'static Syntax {
        &Syntax {
            most_bits: Some(126),
            integers: ["i64", "i128"],
            most: "std::i64::MAX",
            suffix: "_i64",
            branches: Binds::Loosely,
            promotes: false,
            has_small_lengths: false,
            has_increment: false,
            has_bare_jumps: false,
            has_input: "words.peek().is_some()",
            has_ended: "words.peek().is_none()",
            push: "push",
        }
    }

    fn wide_constant(&self, value: &Int) -> Code {
        numeral(value, "_i128")
    }

    fn converted(&self, number: Code, width: Width) -> Code {
        match width {
            Narrow => (cast(number, "i64"), Binds::Loosely),
            Wide => call("i128::from", number),
        }
    }

    fn promoted(&self, small: Code) -> Code {
        call("i64::from", small)
    }

    fn small(&self, number: Code) -> String {
        cast(number, "i32")
    }

    fn index(&self, index: Code, _: bool) -> String {
        cast(index, "usize")
    }

    fn conditional(&self, condition: &str, then: &str, otherwise: &str) -> String {
        format!("if {condition} {{ {then} }} else {{ {otherwise} }}")
    }

    fn native(&self, helper: &str, width: Width, arguments: &[Code]) -> Option<String> {
        let method = match helper {
            "min" | "max" => helper,
            "magnitude" => "abs",
            _ => return None,
        };
        Some(format!(
            "{}::{method}({})",
            self.integer(width),
            listed(arguments)
        ))
    }

    fn item(&self, array: &ArrayName, index: Code, _: bool) -> String {
        let (name, index) = (&array.name, cast(index, "usize"));
        match array.is_computed {
            true => format!("{name}.with(|its_items| its_items[{index}])"),
            false => format!("{name}[{index}]"),
        }
    }

    fn length(&self, array: &ArrayName) -> Code {
        (format!("{}.len() as i64", array.name), Binds::Loosely)
    }

    fn characters(&self, text: &str) -> String {
        let lines: Vec<String> = short_lines(text)
            .into_iter()
            .map(|line| line.replace('\\', r"\\"))
            .collect();
        match &lines[..] {
            [only] => format!("b\"{only}\""),
            _ => format!("b\"\\{}\"", on_lines(&lines, "\\")),
        }
    }

    fn contains(&self, set: &str, value: &str) -> Code {
        (
            format!("{set}.binary_search(&({value})).is_ok()"),
            Binds::Tightly,
        )
    }

    fn lend(&self, array: &str) -> String {
        format!("&{array}")
    }

    fn lend_to_change(&self, array: &str, is_on_loan: bool) -> String {
        if is_on_loan {
            array.into()
        } else {
            format!("&mut {array}")
        }
    }
}

impl Dialect for Rust {
    fn file(&self, sections: Sections) -> Result<String> {
        let mut parts = sections.support.clone();
        parts.push(WORDS.into());
        for width in [Narrow, Wide] {
            let typed = |text: &str| {
                text.replace("INT", self.integer(width))
                    .replace("READ", &helper_name("read", width))
                    .replace("NO_NUMBER", NO_NUMBER)
            };
            parts.extend(sections.reads(width).then(|| typed(READ)));
            parts.extend(sections.needs("read_list", width).then(|| typed(READ_LIST)));
        }
        parts.extend(sections.functions);
        parts.push(format!("{MAIN}{}    Ok(())\n}}", sections.main));
        Ok(format!(
            "use std::io::{{Read, Write}};\n\n{}\n",
            parts.join("\n\n")
        ))
    }

    fn string(&self, text: &str) -> String {
        literal(text, |character| character.escape_default().to_string())
    }

    fn type_name(&self, kind: Type) -> String {
        match kind {
            Type::Truth => "bool".into(),
            Type::Number(width) => self.integer(width).into(),
            Type::Array(array) => format!("Vec<{}>", self.member_type(array)),
        }
    }

    fn constant_array(&self, name: &str, width: Width, members: &[Int]) -> String {
        let (kind, length) = (self.integer(width), members.len());
        let members = wrapped(members.iter().map(Int::to_string), "    ");
        format!("static {name}: [{kind}; {length}] = [\n{members}\n];")
    }

    fn computed_array(&self, array: &ArrayName, call: &str) -> String {
        let kind = self.type_name(Type::Array(array.kind));
        format!("thread_local!(static {}: {kind} = {call});", array.name)
    }

    fn parameter(&self, binding: &Binding) -> String {
        match (binding.kind, binding.usage) {
            (Type::Array(_), Usage::Changed) => {
                format!("{}: &mut {}", binding.name, self.type_name(binding.kind))
            }
            (Type::Array(array), _) => {
                format!("{}: &[{}]", pattern(binding), self.member_type(array))
            }
            (kind, _) => format!("{}: {}", pattern(binding), self.type_name(kind)),
        }
    }

    fn signature(&self, name: &str, parameters: &str, returns: Type) -> String {
        format!("fn {name}({parameters}) -> {}", self.type_name(returns))
    }

    fn result(&self, value: &str) -> String {
        value.into()
    }

    fn declare(&self, binding: &Binding, value: &str) -> String {
        match binding.kind {
            Type::Array(_) => format!("let {} = {value};", pattern(binding)),
            kind => format!(
                "let {}: {} = {value};",
                pattern(binding),
                self.type_name(kind)
            ),
        }
    }

    fn declare_zeros(&self, binding: &Binding, kind: ArrayType, length: &str) -> String {
        let zero = if kind.holds == Holds::Truths {
            "false"
        } else {
            "0"
        };
        let zeros = match length {
            "0" => "Vec::new()".into(),
            _ => format!("vec![{zero}; {length}]"),
        };
        format!(
            "let {}: {} = {zeros};",
            pattern(binding),
            self.type_name(binding.kind)
        )
    }

    fn truncate(&self, array: &str, length: &str) -> String {
        match length {
            "0" => format!("{array}.clear();"),
            _ => format!("{array}.truncate({length});"),
        }
    }

    fn sort(&self, array: &ArrayName) -> String {
        format!("{}.sort_unstable();", array.name)
    }

    fn free(&self, array: &ArrayName) -> String {
        format!("std::mem::drop({});", array.name)
    }

    fn copy(&self, array: &str, source: &str) -> String {
        format!("{array}.clone_from(&{source});")
    }

    fn head(&self, keyword: &str, condition: &str) -> String {
        format!("{keyword} {condition}")
    }

    fn head_of_range(
        &self,
        infix: &Infix<'_>,
        variable: usize,
        binding: &Binding,
        [start, stop, step]: &[Expr; 3],
    ) -> String {
        let width = infix.types.of_variable(variable);
        let range = |from: &Expr, dots: &str, to: &Expr| {
            let from = match to.as_int() {
                Some(_) => infix.typed(from, width),
                None => infix.code(from, width),
            };
            format!(
                "{}{dots}{}",
                within(Binds::Sum, from),
                infix.value(to, width, Binds::Sum)
            )
        };
        let all = match last_before(stop, false) {
            _ if step.as_int().is_some_and(Int::is_negative) => {
                let last = stop.clone().with(Op::Add, 1).folded();
                format!("({}).rev()", range(&last, "..=", start))
            }
            Some(last) => range(start, "..=", &last),
            None => range(start, "..", stop),
        };
        let source = match step.as_int().map(Int::abs) {
            Some(Int::Small(1)) => all,
            Some(size) => format!("({all}).step_by({size})"),
            None => format!("({all}).step_by({})", infix.index(step)),
        };
        format!("for {} in {source}", pattern(binding))
    }

    fn for_each(&self, binding: &Binding, source: &str, body: &str) -> String {
        format!("for {} in {source} {{\n{body}}}", pattern(binding))
    }

    fn items(&self, infix: &Infix<'_>, items: &[Expr], width: Width) -> String {
        let Some((first, rest)) = items.split_first() else {
            return format!("std::iter::empty::<{}>()", self.integer(width));
        };
        let mut items = vec![infix.typed(first, width)];
        items.extend(rest.iter().map(|item| infix.code(item, width)));
        format!("[{}].iter().copied()", listed(&items))
    }

    fn members(&self, array: &ArrayName) -> String {
        match array.is_computed {
            true => format!("{}.with(Vec::clone).into_iter().map(i64::from)", array.name),
            false => format!("{}.iter().copied()", array.name),
        }
    }

    fn read(&self, binding: &Binding, reader: &str, arguments: &str) -> String {
        format!(
            "let {} = {reader}(&mut words, {arguments})?;",
            pattern(binding)
        )
    }

    fn fail(&self, message: &str) -> String {
        format!("return Err({message}.into());")
    }

    fn abort(&self, message: &str) -> String {
        format!("panic!(\"{{}}\", {message});")
    }

    fn print(&self, parts: Vec<Code>, ends_line: bool) -> String {
        let name = if ends_line { "writeln" } else { "write" };
        let holes = "{}".repeat(parts.len());
        let arguments: String = parts.iter().map(|part| format!(", {}", part.0)).collect();
        format!("{name}!(output, \"{holes}\"{arguments}).unwrap();")
    }
}
