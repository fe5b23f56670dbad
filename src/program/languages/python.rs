//! A program in Python 3.6 and later, whose expressions are the notation's own.

pub(in crate::program) mod validator;

use super::text::{NO_NUMBER, as_update, comment, indented, literal, on_lines, short_lines};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::text::wrapped;
use crate::kernel::expr::{Expr, Fold, Label, List};
use crate::program::helpers::{self, Definitions, Needs};
use crate::program::tree::{
    Array, Call, Holds, Instruction, Printed, Program, Returns, Routine, Rvalue, Slot, Storage,
    Width,
};

const READ: &str = r#"def read(low: float, high: float) -> int:
    try:
        value = int(words.pop())
        if low <= value <= high:
            return value
    except (IndexError, ValueError):
        pass
    sys.exit(f"NO_NUMBER from {low} to {high}")"#;

/// Since 3.11, Python refuses a longer decimal number: in the input unless it is told not to, and in the source always.
const MAX_DIGITS: usize = 4300;
/// A number with no more bits has no more digits than that.
const MAX_BITS: usize = 14_000;

const ANY_DIGITS: &str = r#"if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)
"#;

fn string(text: &str) -> String {
    literal(text, |character| match character {
        '\n' => "\\n".into(),
        _ => format!("\\U{:08x}", u32::from(character)),
    })
}

/// `code`, which holds no string, with each number that is too long for decimal in hexadecimal.
fn with_short_numerals(code: &str) -> String {
    let is_mark = |character: char| !character.is_ascii_alphanumeric();
    let shorten = |piece: &str| {
        let word = piece.trim_end_matches(is_mark);
        if word.len() <= MAX_DIGITS || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            return piece.into();
        }
        format!(
            "{:#x}{}",
            *Int::from_digits(word.as_bytes()).big(),
            &piece[word.len()..]
        )
    };
    code.split_inclusive(is_mark).map(shorten).collect()
}

/// The ends of a number's range, as two arguments.
fn ends(range: &Interval) -> String {
    let numeral = |end: &Int| {
        let digits = end.to_string();
        let first = digits.trim_end_matches('0');
        with_short_numerals(&match (first, digits.len() - first.len()) {
            (_, ..6) => digits.clone(),
            ("1", zeros) => format!("10**{zeros}"),
            (first, zeros) => format!("{first}*10**{zeros}"),
        })
    };
    let low = range.low.as_ref().map_or("-inf".into(), numeral);
    let high = range.high.as_ref().map_or("inf".into(), numeral);
    format!("{low}, {high}")
}

/// The helpers that `program` needs.
fn definitions(program: &Program) -> Vec<String> {
    let calls = |tree: &Program| -> Needs {
        let names = tree.calls().into_iter();
        names.map(|name| (name, Width::Narrow)).collect()
    };
    helpers::needed(program, &calls(program), &mut |helper, _| {
        let writer = PythonWriter { program: helper };
        Definitions {
            texts: [writer.arrays(), writer.functions()].concat(),
            calls: calls(helper),
        }
    })
}

pub(super) fn write(program: &Program) -> String {
    let writer = PythonWriter { program };
    let parts = [
        vec![preamble(program)],
        definitions(program),
        writer.arrays(),
        vec![READ.replace("NO_NUMBER", NO_NUMBER)],
        writer.functions(),
        vec![
            writer.main(),
            "if __name__ == \"__main__\":\n    main()\n".into(),
        ],
    ];
    parts.concat().join("\n\n\n")
}

fn preamble(program: &Program) -> String {
    let bits = program.widest_input();
    let imports = match bits {
        usize::MAX => "from math import inf\n",
        _ => "",
    };
    let prints_long =
        program.prints_a_number() && program.widest().is_none_or(|bits| bits > MAX_BITS);
    let digits = if bits > MAX_BITS || prints_long {
        ANY_DIGITS
    } else {
        ""
    };
    format!("import sys\n{imports}\n{digits}words: list = []")
}

fn array_type(holds: Holds) -> &'static str {
    match holds {
        Holds::Text => "bytes",
        Holds::Truths => "bytearray",
        Holds::SmallNumbers | Holds::Numbers => "list",
    }
}

struct PythonWriter<'a> {
    program: &'a Program,
}

impl PythonWriter<'_> {
    /// Those that stand above the functions.
    fn arrays(&self) -> Vec<String> {
        let one = |array: &Array| match &array.storage {
            Storage::Local => None,
            Storage::Constant { about, members } => {
                let members =
                    with_short_numerals(&wrapped(members.iter().map(Int::to_string), "    "));
                Some(format!(
                    "{}{} = [\n{members}\n]",
                    comment("#", about),
                    array.name
                ))
            }
            Storage::Computed { about, call } => Some(format!(
                "{}{} = {}",
                comment("#", about),
                array.name,
                self.call(call)
            )),
        };
        self.program.arrays.iter().filter_map(one).collect()
    }

    fn functions(&self) -> Vec<String> {
        self.program
            .functions
            .iter()
            .map(|one| self.function(one))
            .collect()
    }

    fn function(&self, function: &Routine) -> String {
        let parameter = |&slot: &Slot| {
            let kind = match slot {
                Slot::Number(_) => "int",
                Slot::Array(array) => array_type(self.program.arrays[array].holds),
            };
            format!("{}: {kind}", self.program.name(slot))
        };
        let parameters: Vec<String> = function.parameters.iter().map(parameter).collect();
        let kind = match function.returns {
            Returns::Truth => "bool",
            Returns::Number => "int",
            Returns::Array(holds) => array_type(holds),
        };
        format!(
            "{}def {}({}) -> {kind}:\n{}",
            comment("#", &function.about),
            function.name,
            parameters.join(", "),
            self.block(&function.body).trim_end()
        )
    }

    fn main(&self) -> String {
        let needs_utf8 = self.program.prints(|part| match part {
            Printed::Text(text) => !text.is_ascii(),
            Printed::Number(_) => false,
            Printed::Either(_, texts) => !texts.concat().is_ascii(),
        });
        let encoding = if needs_utf8 {
            "    sys.stdout = open(sys.stdout.fileno(), \"w\", encoding=\"utf-8\", closefd=False)\n"
        } else {
            ""
        };
        let input = "    words.extend(reversed(sys.stdin.buffer.read().split()))\n";
        let body = self.block(&self.program.main);
        format!("def main() -> None:\n{encoding}{input}{}", body.trim_end())
    }

    fn block(&self, block: &[Instruction]) -> String {
        if block.is_empty() {
            return indented("pass");
        }
        block
            .iter()
            .map(|one| indented(&self.statement(one)))
            .collect()
    }

    /// An array under the name that it has now. Other lists hold numbers alone.
    fn labelled_list(&self, list: &List) -> List {
        match list {
            List::Var(array, _) => {
                List::Var(*array, Label(self.program.arrays[*array].name[..].into()))
            }
            _ => list.map(&mut |part| self.labelled(part)),
        }
    }

    fn labelled(&self, expr: &Expr) -> Expr {
        expr.rewrite(&|node| match node {
            _ if !node.has_lists() => Some(node.clone()),
            Expr::Item(list, index) => Some(Expr::Item(
                Box::new(self.labelled_list(list)),
                Box::new(self.labelled(index)),
            )),
            Expr::Fold(Fold::Len, list) => {
                Some(Expr::Fold(Fold::Len, Box::new(self.labelled_list(list))))
            }
            _ => None,
        })
    }

    fn value(&self, expr: &Expr) -> String {
        with_short_numerals(&self.labelled(expr).show(&self.program.names))
    }

    fn truth(&self, expr: &Expr) -> String {
        with_short_numerals(&self.labelled(expr).show_condition(&self.program.names))
    }

    fn list(&self, list: &List) -> String {
        with_short_numerals(&self.labelled_list(list).show(&self.program.names))
    }

    fn rvalue(&self, value: &Rvalue) -> String {
        match value {
            Rvalue::Truth(expr) => self.truth(expr),
            Rvalue::Number(expr) => self.value(expr),
            Rvalue::Array(array) | Rvalue::Changed(array) => {
                self.program.arrays[*array].name.clone()
            }
            Rvalue::Text(text) => {
                let line = |line: &str| format!("b{}", string(line));
                on_lines(&Vec::from_iter(short_lines(text).into_iter().map(line)), "")
            }
            Rvalue::Call(call) => self.call(call),
        }
    }

    fn call(&self, call: &Call) -> String {
        let arguments: Vec<String> = call.arguments.iter().map(|one| self.rvalue(one)).collect();
        format!("{}({})", call.name, arguments.join(", "))
    }

    fn statement(&self, instruction: &Instruction) -> String {
        let names = &self.program.names;
        let value = |expr: &Expr| self.value(expr);
        let headed =
            |head: String, block: &[Instruction]| format!("{head}:\n{}", self.block(block));
        let name = |array: &usize| &self.program.arrays[*array].name;
        match instruction {
            Instruction::Let(variable, start) => {
                format!("{} = {}", names[*variable], self.rvalue(start))
            }
            Instruction::Set(variable, new) => {
                let (symbol, operand) = as_update(*variable, new)
                    .map_or(("", new), |(op, operand)| (op.symbol(), operand));
                format!("{} {symbol}= {}", names[*variable], value(operand))
            }
            Instruction::Zeros(array, length) => {
                format!("{} = {}", name(array), self.zeros(*array, length))
            }
            Instruction::Fill(array, call) => format!("{} = {}", name(array), self.call(call)),
            Instruction::Refill(array, call) => {
                format!("del {0}\n{0} = {1}", name(array), self.call(call))
            }
            Instruction::Copy(array, source) => format!("{} = {}", name(array), name(source)),
            Instruction::Push(array, member) => {
                format!("{}.append({})", name(array), value(member))
            }
            Instruction::Store(array, index, member) => format!(
                "{}[{}] = {}",
                name(array),
                value(index),
                self.rvalue(member)
            ),
            Instruction::Sort(array) => format!("{}.sort()", name(array)),
            Instruction::If(condition, block) => {
                headed(format!("if {}", self.truth(condition)), block)
            }
            Instruction::For(variable, list, block) => {
                self.as_slice(*variable, list, block).unwrap_or_else(|| {
                    headed(
                        format!("for {} in {}", names[*variable], self.list(list)),
                        block,
                    )
                })
            }
            Instruction::While(condition, block) => {
                headed(format!("while {}", self.truth(condition)), block)
            }
            Instruction::Break => "break".into(),
            Instruction::Return(result) => format!("return {}", self.rvalue(result)),
            Instruction::Read(variable, range) => {
                format!("{} = read({})", names[*variable], ends(range))
            }
            Instruction::ReadArray(array, length, range) => format!(
                "{} = [read({}) for _ in range({})]",
                name(array),
                ends(range),
                value(length)
            ),
            Instruction::Truncate(array, length) => {
                format!("del {}[{}:]", name(array), value(length))
            }
            Instruction::Fail(message) | Instruction::Abort(message) => {
                format!("sys.exit({})", string(message))
            }
            Instruction::WhileInput(block) => headed("while words".into(), block),
            Instruction::BreakAtEnd => headed("if not words".into(), &[Instruction::Break]),
            Instruction::Print { parts, ends_line } => format!(
                "sys.stdout.write({})",
                self.printed(parts, if *ends_line { "\n" } else { "" })
            ),
        }
    }

    fn zeros(&self, array: usize, length: &Expr) -> String {
        match self.program.arrays[array].holds {
            Holds::Truths => format!("bytearray({})", self.value(length)),
            _ if *length == Expr::int(0) => "[]".into(),
            _ => self.list(&List::Repeat(
                Box::new(List::Items(vec![Expr::int(0)])),
                length.clone(),
            )),
        }
    }

    /// A loop that stores one variable at every so many places, as a sieve does, is many times quicker as a slice.
    fn as_slice(&self, variable: usize, list: &List, block: &[Instruction]) -> Option<String> {
        let (
            List::Range(range @ [.., Expr::Var(_)]),
            [Instruction::Store(array, index, Rvalue::Number(member @ Expr::Var(_)))],
        ) = (list, block)
        else {
            return None;
        };
        let places = range.each_ref().map(|part| self.value(part)).join(":");
        let (name, counter) = (&self.program.arrays[*array].name, Expr::Var(variable));
        (*index == counter && *member != counter).then(|| {
            format!(
                "{name}[{places}] = [{}] * len({})",
                self.value(member),
                self.list(list)
            )
        })
    }

    /// One string of the parts and then `end`.
    fn printed(&self, parts: &[Printed], end: &str) -> String {
        let either = |condition: &Rvalue, texts: &[String; 2], end: &str| {
            let [then, otherwise] = texts.each_ref().map(|text| string(&format!("{text}{end}")));
            match condition {
                Rvalue::Truth(Expr::If(_)) | Rvalue::Number(Expr::If(_)) => {
                    format!("{then} if ({}) else {otherwise}", self.rvalue(condition))
                }
                _ => format!("{then} if {} else {otherwise}", self.rvalue(condition)),
            }
        };
        match parts {
            [] => return string(end),
            [Printed::Text(text)] => return string(&format!("{text}{end}")),
            [Printed::Either(condition, texts)] => return either(condition, texts, end),
            _ => {}
        }
        let mut format = String::new();
        let mut arguments: Vec<String> = Vec::new();
        for part in parts {
            match part {
                Printed::Text(text) => format += &text.replace('%', "%%"),
                // Unlike `str`, this prints a truth as 1 or 0.
                Printed::Number(number) => {
                    format += "%d";
                    arguments.push(self.rvalue(number));
                }
                Printed::Either(condition, texts) => {
                    format += "%s";
                    arguments.push(either(condition, texts, ""));
                }
            }
        }
        let is_bare = |code: &str| code.chars().all(|own| own.is_alphanumeric() || own == '_');
        match arguments.join(", ") {
            name if is_bare(&name) && !name.is_empty() => {
                format!("{} % {name}", string(&(format + end)))
            }
            arguments => format!("{} % ({arguments})", string(&(format + end))),
        }
    }
}
