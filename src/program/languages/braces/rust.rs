//! Rust.

use super::dialect::{Binding, Dialect, Sections};
use super::infix::{Binds, Code, Infix, Spelling, within};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op};
use crate::program::languages::text::{NO_NUMBER, literal};
use crate::program::tree::{Holds, Program, Returns, Usage};

/// In these, `INT` stands for the type of a number.
const READ: &str = r#"type Words<'a> = std::iter::Peekable<std::str::SplitWhitespace<'a>>;

fn read(words: &mut Words, low: INT, high: INT) -> Result<INT, String> {
    let value = words.next().and_then(|word| word.parse().ok()).filter(|value| (low..=high).contains(value));
    value.ok_or_else(|| format!("NO_NUMBER from {} to {}", low, high))
}"#;

const READ_LIST: &str =
    "fn read_list(words: &mut Words, length: INT, low: INT, high: INT) -> Result<Vec<INT>, String> {
    (0..length).map(|_| read(words, low, high)).collect()
}";

const MAIN: &str = "fn main() -> Result<(), String> {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut words = input.split_whitespace().peekable();
    let mut output = std::io::BufWriter::new(std::io::stdout());
";

#[derive(Clone, Copy)]
pub(in crate::program::languages) struct Rust {
    is_wide: bool,
}

impl Rust {
    fn member_type(&self, holds: Holds) -> &'static str {
        match holds {
            Holds::Truths => "bool",
            Holds::SmallNumbers => "i32",
            Holds::Numbers => self.integer(),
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

fn pattern(binding: Binding<'_>) -> String {
    let mark = match binding.usage {
        Usage::Unused => "_",
        Usage::Read => "",
        Usage::Changed => "mut ",
    };
    format!("{mark}{}", binding.name)
}

impl Spelling for Rust {
    const BRANCHES: Binds = Binds::Loosely;

    fn is_wide(&self) -> bool {
        self.is_wide
    }

    fn integer(&self) -> &'static str {
        if self.is_wide { "i128" } else { "i64" }
    }

    fn most(&self) -> &'static str {
        if self.is_wide {
            "i64::MAX as i128"
        } else {
            "i64::MAX"
        }
    }

    fn typed(&self, value: i64) -> String {
        format!("{value}_{}", self.integer())
    }

    fn number(&self, narrow: &str) -> String {
        format!("{}::from({narrow})", self.integer())
    }

    fn conditional(&self, condition: &str, then: &str, otherwise: &str) -> String {
        format!("if {condition} {{ {then} }} else {{ {otherwise} }}")
    }

    fn index(&self, index: Code) -> String {
        cast(index, "usize")
    }

    fn contains(&self, set: &str, _: usize, value: &str) -> String {
        format!("{set}.binary_search(&({value})).is_ok()")
    }

    fn small(&self, number: Code) -> String {
        cast(number, "i32")
    }

    fn computed_item(&self, array: &str, index: &str) -> String {
        format!("{array}.with(|its_items| its_items[{index}])")
    }

    fn length(&self, array: &str) -> Code {
        (
            format!("{array}.len() as {}", self.integer()),
            Binds::Loosely,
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

    fn native(&self, helper: &str) -> Option<String> {
        let method = match helper {
            "min" | "max" => helper,
            "magnitude" => "abs",
            _ => return None,
        };
        Some(format!("{}::{method}", self.integer()))
    }
}

impl Dialect for Rust {
    const HAS_BARE_JUMPS: bool = false;
    const HAS_INPUT: &str = "words.peek().is_some()";
    const HAS_ENDED: &str = "words.peek().is_none()";
    const PUSH: &str = "push";
    const TRUNCATE: &str = "truncate";

    fn new(is_wide: bool) -> Self {
        Self { is_wide }
    }

    fn file(&self, program: &Program, sections: Sections) -> String {
        let typed = |text: &str| text.replace("INT", self.integer());
        let mut parts = sections.support;
        parts.push(typed(READ).replace("NO_NUMBER", NO_NUMBER));
        parts.extend(program.reads_an_array().then(|| typed(READ_LIST)));
        parts.extend(sections.functions);
        parts.push(format!("{MAIN}{}    Ok(())\n}}", sections.main));
        format!("use std::io::{{Read, Write}};\n\n{}\n", parts.join("\n\n"))
    }

    fn string(&self, text: &str) -> String {
        literal(text, |character| character.escape_default().to_string())
    }

    fn constant_array(&self, name: &str, length: usize, members: &str) -> String {
        format!(
            "static {name}: [{}; {length}] = [\n{members}\n];",
            self.integer()
        )
    }

    fn computed_array(&self, name: &str, holds: Holds, call: &str) -> String {
        format!(
            "thread_local!(static {name}: Vec<{}> = {call});",
            self.member_type(holds)
        )
    }

    fn parameter(&self, binding: Binding<'_>, holds: Option<Holds>) -> String {
        if let (Some(holds), Usage::Changed) = (holds, binding.usage) {
            return format!("{}: &mut Vec<{}>", binding.name, self.member_type(holds));
        }
        let kind = holds.map_or(self.integer().into(), |holds| {
            format!("&[{}]", self.member_type(holds))
        });
        format!("{}: {kind}", pattern(binding))
    }

    fn signature(&self, name: &str, parameters: &str, returns: Returns) -> String {
        let kind = match returns {
            Returns::Truth => "bool".into(),
            Returns::Number => self.integer().into(),
            Returns::Array(holds) => format!("Vec<{}>", self.member_type(holds)),
        };
        format!("fn {name}({parameters}) -> {kind}")
    }

    fn result(&self, value: &str) -> String {
        value.into()
    }

    fn declare_number(&self, binding: Binding<'_>, value: &str) -> String {
        format!("let {}: {} = {value};", pattern(binding), self.integer())
    }

    fn declare_array(&self, binding: Binding<'_>, _: Holds, call: &str) -> String {
        format!("let {} = {call};", pattern(binding))
    }

    fn declare_zeros(&self, binding: Binding<'_>, holds: Holds, length: Code) -> String {
        let zero = if holds == Holds::Truths { "false" } else { "0" };
        let zeros = match &length.0[..] {
            "0" => "Vec::new()".into(),
            _ => format!("vec![{zero}; {}]", self.index(length)),
        };
        format!(
            "let {}: Vec<{}> = {zeros};",
            pattern(binding),
            self.member_type(holds)
        )
    }

    fn sort(&self, array: &str) -> String {
        format!("{array}.sort_unstable();")
    }

    fn free(&self, array: &str, _: Holds) -> String {
        format!("std::mem::drop({array});")
    }

    fn copy(&self, array: &str, source: &str) -> String {
        format!("{array}.clone_from(&{source});")
    }

    fn head(&self, keyword: &str, condition: &str) -> String {
        format!("{keyword} {condition}")
    }

    fn head_of_range(
        infix: &Infix<'_, Self>,
        binding: Binding<'_>,
        [start, stop, step]: &[Expr; 3],
    ) -> String {
        let value = |expr: &Expr| infix.value(expr, Binds::Sum);
        let range = |from: &Expr, dots: &str, to: &Expr| match to.as_int() {
            Some(_) => format!("{}{dots}{}", infix.typed(from, Binds::Sum), value(to)),
            None => format!("{}{dots}{}", value(from), value(to)),
        };
        let all = match stop {
            _ if step.as_int().is_some_and(Int::is_negative) => {
                let last = stop.clone().with(Op::Add, 1).folded();
                format!("({}).rev()", range(&last, "..=", start))
            }
            Expr::Binary(Op::Add, last, one) if **one == Expr::int(1) => range(start, "..=", last),
            _ => range(start, "..", stop),
        };
        let source = match step.as_int().map(Int::abs) {
            Some(Int::Small(1)) => all,
            Some(size) => format!("({all}).step_by({size})"),
            None => format!("({all}).step_by({})", infix.index(step)),
        };
        format!("for {} in {source}", pattern(binding))
    }

    fn for_each(&self, binding: Binding<'_>, source: &str, body: &str) -> String {
        format!("for {} in {source} {{\n{body}}}", pattern(binding))
    }

    fn items(infix: &Infix<'_, Self>, items: &[Expr]) -> String {
        let Some((first, rest)) = items.split_first() else {
            return format!("[0_{}; 0]", infix.dialect.integer());
        };
        let mut items = vec![infix.typed(first, Binds::Loosely)];
        items.extend(rest.iter().map(|item| infix.value(item, Binds::Loosely)));
        format!("[{}]", items.join(", "))
    }

    fn members(&self, array: &str) -> String {
        format!("{array}.iter().copied()")
    }

    fn read(&self, binding: Binding<'_>, ends: &str) -> String {
        format!("let {} = read(&mut words, {ends})?;", pattern(binding))
    }

    fn read_array(&self, binding: Binding<'_>, length: &str, ends: &str) -> String {
        format!(
            "let {} = read_list(&mut words, {length}, {ends})?;",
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
