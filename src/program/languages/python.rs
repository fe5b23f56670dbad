//! A program in Python, whose expressions are the notation's own.

use super::text::{Factoring, Helper, NO_NUMBER, comment, indented, literal};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::text::wrapped;
use crate::kernel::expr::{Builtin, Expr, Op};
use crate::program::tree::{Function, Program, Returns, Slot, Statement, Value};

const BY_TRIAL: &str = "def least_factor(value: int) -> int:
    factor = 2
    while factor * factor <= value:
        if value % factor == 0:
            return factor
        factor += 1
    return value";

const BY_SIEVE: &str = "# A sieve. Each factor overwrites the larger ones, so the least stays.
LEAST_FACTORS = [0] * LENGTH
for trial_factor in range(ROOT, 1, -1):
    LEAST_FACTORS[trial_factor::trial_factor] = [trial_factor] * ((LENGTH - 1) // trial_factor)


def least_factor(value: int) -> int:
    return LEAST_FACTORS[value] or value";

const PRIME: &str = "def prime(value: int) -> bool:
    return value > 1 and least_factor(value) == value";

const DIVISORS: &str = "def divisors(value: int) -> list:
    found = [1] if value > 0 else []
    while value > 1:
        factor, coprime = least_factor(value), len(found)
        while value % factor == 0:
            value //= factor
            found += [divisor * factor for divisor in found[-coprime:]]
    return sorted(found)";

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

fn preamble(program: &Program) -> String {
    let is_root = |node: &&Expr| matches!(node, Expr::Call(Builtin::Isqrt, _));
    let bits = program.widest_input();
    let names = [
        (bits == usize::MAX).then_some("inf"),
        program.nodes().iter().any(is_root).then_some("isqrt"),
    ];
    let imports = match names
        .into_iter()
        .flatten()
        .collect::<Vec<&str>>()
        .join(", ")
    {
        names if names.is_empty() => names,
        names => format!("from math import {names}\n"),
    };
    let digits = if bits > MAX_BITS { ANY_DIGITS } else { "" };
    format!("import sys\n{imports}\n{digits}words: list = []")
}

struct Writer<'a> {
    program: &'a Program,
    verdicts: [String; 2],
}

/// `verdicts` are for a win and for a loss of the starting player.
pub(in crate::program) fn write(program: &Program, verdicts: [&str; 2]) -> String {
    let is_ascii = verdicts.iter().all(|name| name.is_ascii());
    let verdicts = verdicts.map(|name| string(&format!("{name}\n")));
    let writer = Writer { program, verdicts };
    let mut parts = vec![preamble(program)];
    for (array, about, members) in program.constants() {
        parts.push(format!(
            "{}{} = [\n{}\n]",
            comment("#", about),
            array.name,
            with_short_numerals(&wrapped(members.iter().map(Int::to_string), "    "))
        ));
    }
    let Factoring { helpers, sieve } = Factoring::of(program);
    if !helpers.is_empty() {
        let by_sieve = |length: i64| {
            BY_SIEVE
                .replace("LENGTH", &length.to_string())
                .replace("ROOT", &length.isqrt().to_string())
        };
        parts.push(sieve.map_or(BY_TRIAL.into(), by_sieve));
    }
    parts.extend(helpers.iter().map(|&helper| {
        if helper == Helper::Prime {
            PRIME
        } else {
            DIVISORS
        }
        .into()
    }));
    parts.push(READ.replace("NO_NUMBER", NO_NUMBER));
    parts.extend((0..program.functions.len()).map(|function| writer.function(function)));
    let encoding = if is_ascii {
        ""
    } else {
        "    sys.stdout.reconfigure(encoding=\"utf-8\")\n"
    };
    let main = writer.block(&program.main);
    parts.push(format!("def main() -> None:\n{encoding}    words.extend(reversed(sys.stdin.buffer.read().split()))\n{}", main.trim_end()));
    parts.push("if __name__ == \"__main__\":\n    main()\n".into());
    parts.join("\n\n\n")
}

impl Writer<'_> {
    fn array_type(&self, array: usize) -> &'static str {
        if self.program.arrays[array].holds_truths {
            "bytearray"
        } else {
            "list"
        }
    }

    fn function(&self, function: usize) -> String {
        let Function {
            name,
            about,
            returns,
            body,
        } = &self.program.functions[function];
        let parameter = |slot: Slot| {
            let kind = if let Slot::Array(array) = slot {
                self.array_type(array)
            } else {
                "int"
            };
            format!("{}: {kind}", self.program.name(slot))
        };
        let parameters: Vec<String> = self
            .program
            .parameters(function)
            .into_iter()
            .map(parameter)
            .collect();
        let (kind, end) = match *returns {
            Returns::Truth => ("bool", String::new()),
            Returns::Array(array) => (
                self.array_type(array),
                format!("    return {}", self.program.arrays[array].name),
            ),
        };
        let text = format!(
            "{}def {name}({}) -> {kind}:\n{}{end}",
            comment("#", about),
            parameters.join(", "),
            self.block(body)
        );
        text.trim_end().into()
    }

    fn block(&self, block: &[Statement]) -> String {
        if block.is_empty() {
            return indented("pass");
        }
        block
            .iter()
            .map(|statement| indented(&self.statement(statement)))
            .collect()
    }

    fn statement(&self, statement: &Statement) -> String {
        let names = &self.program.names;
        let value = |expr: &Expr| with_short_numerals(&expr.show(names));
        let truth = |expr: &Expr| with_short_numerals(&expr.show_condition(names));
        let headed =
            |header: String, block: &[Statement]| format!("{header}:\n{}", self.block(block));
        let name = |array: &usize| &self.program.arrays[*array].name;
        match statement {
            Statement::Set(variable, Expr::Binary(op @ (Op::Add | Op::BitXor), own, other))
                if **own == Expr::Var(*variable) =>
            {
                format!("{} {}= {}", names[*variable], op.symbol(), value(other))
            }
            Statement::Let(variable, new) | Statement::Set(variable, new) => {
                format!("{} = {}", names[*variable], value(new))
            }
            Statement::Zeros(array, length) if self.program.arrays[*array].holds_truths => {
                format!("{} = bytearray({})", name(array), value(length))
            }
            Statement::Zeros(array, length) if *length == Expr::int(0) => {
                format!("{} = []", name(array))
            }
            Statement::Zeros(array, length) => {
                format!("{} = [0] * ({})", name(array), value(length))
            }
            Statement::Fill(array, function) => {
                format!("{} = {}", name(array), self.program.call(*function))
            }
            Statement::Push(array, member) => format!("{}.append({})", name(array), value(member)),
            Statement::Store(array, index, Value::Of(member)) => {
                format!("{}[{}] = {}", name(array), value(index), value(member))
            }
            Statement::Store(array, index, Value::Call(function)) => format!(
                "{}[{}] = {}",
                name(array),
                value(index),
                self.program.call(*function)
            ),
            Statement::If(condition, block) => headed(format!("if {}", truth(condition)), block),
            Statement::For(variable, list, block) => headed(
                format!(
                    "for {} in {}",
                    names[*variable],
                    with_short_numerals(&list.show(names))
                ),
                block,
            ),
            Statement::While(condition, block) => {
                headed(format!("while {}", truth(condition)), block)
            }
            Statement::Break => "break".into(),
            Statement::Return(wins) => format!("return {}", truth(wins)),
            Statement::Read(variable, range) => {
                format!("{} = read({})", names[*variable], ends(range))
            }
            Statement::ReadArray(array, length, range) => format!(
                "{} = [read({}) for _ in range({})]",
                name(array),
                ends(range),
                value(length)
            ),
            Statement::Fail(message) => format!("sys.exit({})", string(message)),
            Statement::WhileInput(block) => headed("while words".into(), block),
            Statement::Answer(function) => {
                let [win, loss] = &self.verdicts;
                format!(
                    "sys.stdout.write({win} if {} else {loss})",
                    self.program.call(*function)
                )
            }
        }
    }
}
