//! A program in Python, whose expressions are the notation's own.

use super::text::{EARLY_END, Factoring, Helper, comment, indented, literal};
use super::tree::{Function, Program, Returns, Slot, Statement, Value};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::render::wrapped;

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

const READ: &str = r#"def read() -> int:
    try:
        return int(words.pop())
    except (IndexError, ValueError):
        sys.exit("EARLY_END")"#;

struct Writer<'a> {
    program: &'a Program,
    verdicts: [String; 2],
}

/// `verdicts` are for a win and for a loss of the starting player.
pub(super) fn write(program: &Program, verdicts: [&str; 2]) -> String {
    let is_ascii = verdicts.iter().all(|name| name.is_ascii());
    let verdicts = verdicts.map(|name| {
        literal(&format!("{name}\n"), |character| match character {
            '\n' => "\\n".into(),
            _ => format!("\\U{:08x}", u32::from(character)),
        })
    });
    let writer = Writer { program, verdicts };
    let has_roots = program
        .nodes()
        .iter()
        .any(|node| matches!(node, Expr::Unary(Unary::Isqrt, _)));
    let mut parts = vec![format!(
        "import sys\n{}\nwords: list = []",
        if has_roots {
            "from math import isqrt\n"
        } else {
            ""
        }
    )];
    for (array, about, members) in program.constants() {
        parts.push(format!(
            "{}{} = [\n{}\n]",
            comment("#", about),
            array.name,
            wrapped(members.iter().map(Int::to_string), "    ")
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
    parts.push(READ.replace("EARLY_END", EARLY_END));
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
        let value = |expr: &Expr| expr.show(names);
        let truth = |expr: &Expr| expr.show_condition(names);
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
                format!("for {} in {}", names[*variable], list.show(names)),
                block,
            ),
            Statement::While(condition, block) => {
                headed(format!("while {}", truth(condition)), block)
            }
            Statement::Break => "break".into(),
            Statement::Return(wins) => format!("return {}", truth(wins)),
            Statement::Read(variable) => format!("{} = read()", names[*variable]),
            Statement::ReadArray(array, length) => format!(
                "{} = [read() for _ in range({})]",
                name(array),
                value(length)
            ),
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
