//! A program in Rust.

use super::infix::{Binds, Dialect, Infix};
use super::text::{Factoring, Helper, NO_NUMBER, comment, indented, literal};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, List, ListBuiltin, Op};
use crate::program::tree::{Function, Program, Returns, Slot, Statement, Value, is_changed};

struct Rust {
    is_wide: bool,
}

impl Dialect for Rust {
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

    fn number(&self, truth: &str) -> String {
        format!("{}::from({truth})", self.integer())
    }

    fn conditional(&self, condition: &str, then: &str, otherwise: &str) -> String {
        format!("if {condition} {{ {then} }} else {{ {otherwise} }}")
    }

    fn index(&self, index: &str, binds: Binds) -> String {
        match binds {
            _ if index.bytes().all(|byte| byte.is_ascii_digit()) => index.into(),
            Binds::Tightly => format!("{index} as usize"),
            _ => format!("({index}) as usize"),
        }
    }

    fn contains(&self, set: &str, _: usize, value: &str) -> String {
        format!("{set}.binary_search(&({value})).is_ok()")
    }

    fn helper(&self, helper: Helper) -> String {
        match helper {
            Helper::Min => format!("{}::min", self.integer()),
            Helper::Max => format!("{}::max", self.integer()),
            Helper::Abs => format!("{}::abs", self.integer()),
            Helper::FloorDiv => "floor_div".into(),
            Helper::FloorMod => "floor_mod".into(),
            Helper::Power => "power".into(),
            Helper::Isqrt => "isqrt".into(),
            Helper::Prime => "prime".into(),
            Helper::Divisors => "divisors".into(),
        }
    }
}

/// In these, `INT` stands for the type of a number.
fn definition(helper: Helper) -> Option<&'static str> {
    Some(match helper {
        Helper::Min | Helper::Max | Helper::Abs => return None,
        Helper::FloorDiv => {
            "fn floor_div(value: INT, by: INT) -> INT {
    value / by - INT::from(value % by != 0 && (value < 0) != (by < 0))
}"
        }
        Helper::FloorMod => {
            "fn floor_mod(value: INT, by: INT) -> INT {
    let rest = value % by;
    if rest != 0 && (rest < 0) != (by < 0) { rest + by } else { rest }
}"
        }
        Helper::Power => {
            "fn power(base: INT, exponent: INT) -> INT {
    if exponent == 0 {
        return 1;
    }
    let half = power(base, exponent / 2);
    half * half * if exponent % 2 == 1 { base } else { 1 }
}"
        }
        Helper::Isqrt => {
            "// The square root, rounded down, by Newton's method in integers.
fn isqrt(value: INT) -> INT {
    let mut root: INT = 1 << ((INT::BITS - value.leading_zeros() + 1) / 2);
    while root > 0 && root > value / root {
        root = (root + value / root) / 2;
    }
    root
}"
        }
        Helper::Prime => {
            "fn prime(value: INT) -> bool {
    value > 1 && least_factor(value) == value
}"
        }
        Helper::Divisors => {
            "fn divisors(mut value: INT) -> Vec<INT> {
    let mut all = vec![1; usize::from(value > 0)];
    while value > 1 {
        let (factor, coprime) = (least_factor(value), all.len());
        while value % factor == 0 {
            value /= factor;
            for _ in 0..coprime {
                all.push(all[all.len() - coprime] * factor);
            }
        }
    }
    all.sort_unstable();
    all
}"
        }
    })
}

const BY_TRIAL: &str = "fn least_factor(value: INT) -> INT {
    (2..).take_while(|&factor| factor <= value / factor).find(|&factor| value % factor == 0).unwrap_or(value)
}";

const BY_SIEVE: &str = "// The first call fills a sieve.
fn least_factor(value: INT) -> INT {
    static LEAST_FACTORS: std::sync::OnceLock<Vec<u32>> = std::sync::OnceLock::new();
    let least = LEAST_FACTORS.get_or_init(|| {
        let mut least = vec![0; LENGTH];
        for factor in 2..LENGTH {
            if least[factor] == 0 {
                for known in least[factor..].iter_mut().step_by(factor).filter(|known| **known == 0) {
                    *known = factor as u32;
                }
            }
        }
        least
    });
    least[value as usize].into()
}";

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

fn string(text: &str) -> String {
    literal(text, |character| character.escape_unicode().to_string())
}

struct Writer<'a> {
    program: &'a Program,
    infix: Infix<'a, Rust>,
    integer: &'static str,
    verdicts: [String; 2],
}

/// `verdicts` are for a win and for a loss of the starting player.
pub(in crate::program) fn write(program: &Program, is_wide: bool, verdicts: [&str; 2]) -> String {
    let infix = Infix::new(program, Rust { is_wide });
    let verdicts = verdicts.map(string);
    let writer = Writer {
        program,
        integer: infix.dialect.integer(),
        infix,
        verdicts,
    };
    let mut functions: Vec<String> = (0..program.functions.len())
        .map(|function| writer.function(function))
        .collect();
    functions.push(format!(
        "{MAIN}{}    Ok(())\n}}",
        writer.block(&program.main)
    ));
    let parts = [writer.constants(), writer.helpers(), functions].concat();
    format!("use std::io::{{Read, Write}};\n\n{}\n", parts.join("\n\n"))
}

impl Writer<'_> {
    fn constants(&self) -> Vec<String> {
        let array = |name: &str, members: &[Int]| {
            format!(
                "static {name}: [{}; {}] = [\n{}\n];",
                self.integer,
                members.len(),
                self.infix.listed(members)
            )
        };
        self.infix.constants(array)
    }

    fn helpers(&self) -> Vec<String> {
        let factoring = Factoring::of(self.program);
        let mut all: Vec<String> = Vec::new();
        if !factoring.helpers.is_empty() {
            all.push(factoring.sieve.map_or(BY_TRIAL.into(), |length| {
                BY_SIEVE.replace("LENGTH", &length.to_string())
            }));
        }
        all.extend(
            self.infix
                .helpers
                .take()
                .into_iter()
                .filter_map(definition)
                .map(String::from),
        );
        all.push(READ.replace("NO_NUMBER", NO_NUMBER));
        all.extend(self.program.reads_an_array().then(|| READ_LIST.into()));
        all.iter()
            .map(|text| text.replace("INT", self.integer))
            .collect()
    }

    fn member_type(&self, array: usize) -> &str {
        if self.program.arrays[array].holds_truths {
            "bool"
        } else {
            self.integer
        }
    }

    fn function(&self, function: usize) -> String {
        let Function {
            name,
            about,
            returns,
            body,
        } = &self.program.functions[function];
        let parameter = |slot: Slot| match slot {
            Slot::Number(_) => format!("{}: {}", self.program.name(slot), self.integer),
            Slot::Array(array) => format!(
                "{}: &[{}]",
                self.program.name(slot),
                self.member_type(array)
            ),
        };
        let parameters: Vec<String> = self
            .program
            .parameters(function)
            .into_iter()
            .map(parameter)
            .collect();
        let (kind, body, result) = match (*returns, &body[..]) {
            (Returns::Array(array), _) => (
                format!("Vec<{}>", self.member_type(array)),
                self.block(body),
                self.program.arrays[array].name.clone(),
            ),
            (Returns::Truth, [.., Statement::Return(wins)]) => {
                let before = (0..body.len() - 1)
                    .map(|at| indented(&self.statement(&body[at], &body[at + 1..])));
                ("bool".into(), before.collect(), self.result(wins))
            }
            (Returns::Truth, _) => ("bool".into(), self.block(body), "false".into()),
        };
        format!(
            "{}fn {name}({}) -> {kind} {{\n{body}{}}}",
            comment("//", about),
            parameters.join(", "),
            indented(&result)
        )
    }

    fn result(&self, wins: &Expr) -> String {
        self.infix.truth(wins, Binds::Loosely)
    }

    fn call(&self, function: usize) -> String {
        let argument = |slot: Slot| {
            format!(
                "{}{}",
                if matches!(slot, Slot::Array(_)) {
                    "&"
                } else {
                    ""
                },
                self.program.name(slot)
            )
        };
        let arguments: Vec<String> = self
            .program
            .parameters(function)
            .into_iter()
            .map(argument)
            .collect();
        format!(
            "{}({})",
            self.program.functions[function].name,
            arguments.join(", ")
        )
    }

    fn block(&self, block: &[Statement]) -> String {
        (0..block.len())
            .map(|at| indented(&self.statement(&block[at], &block[at + 1..])))
            .collect()
    }

    /// How `slot` is bound for the statements `rest`, so that the compiler has nothing to warn of.
    fn binding(&self, slot: Slot, rest: &[Statement]) -> String {
        let mark = if is_changed(slot, rest) {
            "mut "
        } else if self.program.reads(rest).contains(&slot) {
            ""
        } else {
            "_"
        };
        format!("{mark}{}", self.program.name(slot))
    }

    fn statement(&self, statement: &Statement, rest: &[Statement]) -> String {
        let value = |expr: &Expr| self.infix.value(expr, Binds::Loosely);
        let truth = |expr: &Expr| self.infix.truth(expr, Binds::Loosely);
        let headed =
            |header: String, block: &[Statement]| format!("{header} {{\n{}}}", self.block(block));
        let number = |variable: &usize| self.binding(Slot::Number(*variable), rest);
        let list = |array: &usize| self.binding(Slot::Array(*array), rest);
        let name = |array: &usize| &self.program.arrays[*array].name;
        match statement {
            Statement::Let(variable, start) => format!(
                "let {}: {} = {};",
                number(variable),
                self.integer,
                value(start)
            ),
            Statement::Set(variable, new) => self.infix.assignment(*variable, new),
            Statement::Zeros(array, length) => {
                let mutable = if is_changed(Slot::Array(*array), rest) {
                    "mut "
                } else {
                    ""
                };
                let (kind, zero) = (
                    self.member_type(*array),
                    self.infix.member(*array, &Expr::FALSE),
                );
                format!(
                    "let {mutable}{}: Vec<{kind}> = vec![{zero}; {}];",
                    name(array),
                    self.infix.index(length)
                )
            }
            Statement::Fill(array, function) => {
                format!("let {} = {};", list(array), self.call(*function))
            }
            Statement::Push(array, member) => format!("{}.push({});", name(array), value(member)),
            Statement::Store(array, index, member) => {
                let member = match member {
                    Value::Of(member) => self.infix.member(*array, member),
                    Value::Call(function) => self.call(*function),
                };
                format!("{}[{}] = {member};", name(array), self.infix.index(index))
            }
            Statement::If(condition, block) => headed(format!("if {}", truth(condition)), block),
            Statement::For(variable, list, block) => headed(
                format!(
                    "for {} in {}",
                    self.binding(Slot::Number(*variable), block),
                    self.source(list)
                ),
                block,
            ),
            Statement::While(condition, block) => {
                headed(format!("while {}", truth(condition)), block)
            }
            Statement::Break => "break;".into(),
            Statement::Return(wins) => format!("return {};", truth(wins)),
            Statement::Read(variable, range) => format!(
                "let {} = read(&mut words, {})?;",
                number(variable),
                self.infix.ends(range)
            ),
            Statement::ReadArray(array, length, range) => format!(
                "let {} = read_list(&mut words, {}, {})?;",
                list(array),
                value(length),
                self.infix.ends(range)
            ),
            Statement::Fail(message) => format!("return Err({}.into());", string(message)),
            Statement::WhileInput(block) => headed("while words.peek().is_some()".into(), block),
            Statement::Answer(function) => {
                let [win, loss] = &self.verdicts;
                format!(
                    "writeln!(output, \"{{}}\", if {} {{ {win} }} else {{ {loss} }}).unwrap();",
                    self.call(*function)
                )
            }
        }
    }

    fn source(&self, list: &List) -> String {
        let value = |expr: &Expr| self.infix.value(expr, Binds::Sum);
        match list {
            List::Range([start, stop, step]) => {
                let step = step.as_int().cloned().unwrap_or(Int::ONE);
                let range = |from: &Expr, dots: &str, to: &Expr| match to.as_int() {
                    Some(_) => format!("{}{dots}{}", self.infix.typed(from, Binds::Sum), value(to)),
                    None => format!("{}{dots}{}", value(from), value(to)),
                };
                let all = match stop {
                    _ if step.is_negative() => format!(
                        "({}).rev()",
                        range(&stop.clone().with(Op::Add, 1).folded(), "..=", start)
                    ),
                    Expr::Binary(Op::Add, last, one) if **one == Expr::int(1) => {
                        range(start, "..=", last)
                    }
                    _ => range(start, "..", stop),
                };
                match step.abs() {
                    Int::Small(1) => all,
                    size => format!("({all}).step_by({size})"),
                }
            }
            List::Items(items) if items.is_empty() => format!("[0_{}; 0]", self.integer),
            List::Items(items) => {
                let item = |(index, item): (usize, &Expr)| {
                    if index == 0 {
                        self.infix.typed(item, Binds::Loosely)
                    } else {
                        self.infix.value(item, Binds::Loosely)
                    }
                };
                format!(
                    "[{}]",
                    items
                        .iter()
                        .enumerate()
                        .map(item)
                        .collect::<Vec<String>>()
                        .join(", ")
                )
            }
            List::Call(ListBuiltin::Divisors, number) => {
                self.infix.call(Helper::Divisors, &[number]).0
            }
            _ => format!("{}.iter().copied()", list.show(&self.program.names)),
        }
    }
}
