//! Java 8 and later.

use super::dialect::{Binding, Dialect, Sections, Type};
use super::infix::Infix;
use super::java_support;
use super::spelling::{ArrayName, Binds, Code, Spelling, Syntax, call, listed, numeral, within};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::text::wrapped;
use crate::kernel::expr::{Expr, Op};
use crate::program::languages::text::{indented, literal, on_lines, short_lines};
use crate::program::tree::Width::{Narrow, Wide};
use crate::program::tree::{ArrayType, Holds, Usage, Width};

/// A longer array is parsed from text. All the shorter ones are filled by one method, at up to 9 bytes a member.
const MAX_LISTED: usize = 256;
/// A constant string holds 65,535 bytes, and a character takes up to six.
const MAX_LINES_OF_A_CONSTANT: usize = 100;
/// A method holds 65,535 bytes, and no character of its text but a blank makes more than about two.
const MAX_METHOD: usize = 30_000;

pub(in crate::program::languages) struct Java;

impl Java {
    /// The compiler reads `\u` even in a comment, and may refuse what is not ASCII.
    pub fn comment(text: &str) -> String {
        let one = |character: char| match character {
            '\\' => r"\\".into(),
            '≤' => "<=".into(),
            '≥' => ">=".into(),
            _ if character.is_ascii() => character.to_string(),
            _ => escape(character),
        };
        text.chars().map(one).collect()
    }

    fn member_type(&self, array: ArrayType) -> &'static str {
        match array.holds {
            Holds::Text => "char",
            Holds::Truths => "boolean",
            Holds::SmallNumbers => "int",
            Holds::Numbers => self.integer(array.width),
        }
    }

    /// The array itself, or else a list that starts with its members.
    fn holding(&self, kind: ArrayType, array: String) -> String {
        match kind.grows {
            true => format!("new {}({array})", self.type_name(Type::Array(kind))),
            false => array,
        }
    }
}

/// The compiler reads `\u` before all else, so a line's end must be written otherwise.
fn escape(character: char) -> String {
    match character {
        '\n' => r"\n".into(),
        _ if character.is_ascii() => format!("\\{:03o}", u32::from(character)),
        _ => {
            let mut units = [0; 2];
            let units = character.encode_utf16(&mut units).iter();
            units.map(|unit| format!("\\u{unit:04x}")).collect()
        }
    }
}

/// One string of any length, a line at a time.
fn long_string(lines: &[&str]) -> String {
    let constant = |lines: &[&str]| {
        let lines: Vec<String> = lines.iter().map(|line| literal(line, escape)).collect();
        on_lines(&lines, " +")
    };
    let constants: Vec<String> = lines
        .chunks(MAX_LINES_OF_A_CONSTANT)
        .map(constant)
        .collect();
    match &constants[..] {
        [only] => only.clone(),
        _ => format!("String.join(\"\",{})", constants.join(",")),
    }
}

fn cast(kind: &str, number: Code) -> Code {
    (
        format!("({kind}) {}", within(Binds::Sign, number)),
        Binds::Sign,
    )
}

fn method(of: &Code, name: &str, argument: &str) -> String {
    format!("{}.{name}({argument})", within(Binds::Tightly, of.clone()))
}

/// What it has to compile to: all but blanks, comments and text.
fn size_of_method(code: &str) -> usize {
    let lines = code
        .lines()
        .filter(|line| !line.trim_start().starts_with(['/', '"']));
    lines.flat_map(str::split_whitespace).map(str::len).sum()
}

impl Spelling for Java {
    fn syntax(&self) -> &'static Syntax {
        &Syntax {
            most_bits: None,
            integers: ["long", "BigInteger"],
            most: "Long.MAX_VALUE",
            suffix: "L",
            branches: Binds::Comparison,
            promotes: true,
            has_small_lengths: true,
            has_increment: true,
            has_bare_jumps: true,
            has_input: "hasInput()",
            has_ended: "!hasInput()",
            push: "add",
        }
    }

    /// In camel case. No other name has a capital beside a small letter, so they stay distinct.
    fn identifier(&self, name: &str) -> String {
        let mut words = name.split('_');
        let first = words.next().unwrap_or_default().to_string();
        words.fold(first, |name, word| match word.split_at_checked(1) {
            Some((initial, rest)) if word.starts_with(|first: char| first.is_ascii_lowercase()) => {
                name + &initial.to_ascii_uppercase() + rest
            }
            _ => name + "_" + word,
        })
    }

    fn narrow_constant(&self, value: &Int) -> Code {
        numeral(value, if value.bits() < 32 { "" } else { "L" })
    }

    fn wide_constant(&self, value: &Int) -> Code {
        match value.bits() {
            ..64 => call("big", self.narrow_constant(value)),
            _ => call(
                "new BigInteger",
                (self.string(&value.to_string()), Binds::Tightly),
            ),
        }
    }

    fn converted(&self, number: Code, width: Width) -> Code {
        match width {
            Narrow => (method(&number, "longValue", ""), Binds::Tightly),
            Wide => call("big", number),
        }
    }

    fn promoted(&self, small: Code) -> Code {
        cast("long", small)
    }

    fn counted(&self, truth: Code) -> Code {
        let condition = within(Binds::Comparison, truth);
        (self.conditional(&condition, "1L", "0L"), Binds::Loosely)
    }

    fn small(&self, number: Code) -> String {
        cast("int", number).0
    }

    fn index(&self, index: Code, is_small: bool) -> String {
        if is_small { index.0 } else { self.small(index) }
    }

    fn wide_operation(&self, left: &Code, op: Op, right: &Code) -> Option<Code> {
        let name = match op {
            Op::Add => "add",
            Op::Sub => "subtract",
            Op::Mul => "multiply",
            Op::Div => "divide",
            Op::Mod => "remainder",
            Op::BitAnd => "and",
            Op::BitOr => "or",
            Op::BitXor => "xor",
            Op::Shl | Op::Shr => {
                let name = if op == Op::Shl {
                    "shiftLeft"
                } else {
                    "shiftRight"
                };
                let by = self.index(right.clone(), right.0.parse::<i32>().is_ok());
                return Some((method(left, name, &by), Binds::Tightly));
            }
            _ => {
                let sign = match &right.0[..] {
                    "big(0)" => method(left, "signum", ""),
                    other => method(left, "compareTo", other),
                };
                return Some((format!("{sign} {} 0", op.symbol()), Binds::Comparison));
            }
        };
        Some((method(left, name, &right.0), Binds::Tightly))
    }

    fn wide_negation(&self, operand: Code) -> Code {
        (method(&operand, "negate", ""), Binds::Tightly)
    }

    fn native(&self, helper: &str, width: Width, arguments: &[Code]) -> Option<String> {
        let name = match (helper, width) {
            ("min" | "max", _) => helper,
            ("magnitude", _) => "abs",
            ("floor_div", Narrow) => "floorDiv",
            ("floor_mod", Narrow) => "floorMod",
            ("gcd", Wide) => "gcd",
            _ => return None,
        };
        Some(match width {
            Narrow => format!("Math.{name}({})", listed(arguments)),
            Wide => method(&arguments[0], name, &listed(&arguments[1..])),
        })
    }

    fn item(&self, array: &ArrayName, index: Code, is_small: bool) -> String {
        match array.kind.grows {
            true => format!("{}.get({})", array.name, index.0),
            false => format!("{}[{}]", array.name, self.index(index, is_small)),
        }
    }

    fn length(&self, array: &ArrayName) -> Code {
        let field = if array.kind.grows { "size" } else { "length" };
        (format!("{}.{field}", array.name), Binds::Tightly)
    }

    fn characters(&self, text: &str) -> String {
        match short_lines(text)[..] {
            [only] => format!("{}.toCharArray()", self.string(only)),
            ref lines => format!("({}).toCharArray()", long_string(lines)),
        }
    }

    fn contains(&self, set: &str, value: &str) -> Code {
        (
            format!("Arrays.binarySearch({set}, {value}) >= 0"),
            Binds::Comparison,
        )
    }
}

impl Dialect for Java {
    fn file(&self, sections: Sections) -> Result<String> {
        let main = format!(
            "public static void main(String[] args) {{\n{}    output.flush();\n}}",
            sections.main
        );
        let is_too_large = |code: &String| size_of_method(code) > MAX_METHOD;
        if sections.functions.iter().chain([&main]).any(is_too_large) {
            return Err(Error::undecided(
                "a function may not fit the 64 KB that Java allows a method; export cpp instead",
            ));
        }
        let own = [&sections.support[..], &sections.functions, &[main]].concat();
        let support = java_support::members(&sections, &own.concat());
        let members: Vec<String> = support
            .iter()
            .chain(&own)
            .map(|one| indented(one))
            .collect();
        let body = members.join("\n");
        let imports = [
            ("io.*", true),
            ("math.BigInteger", body.contains("BigInteger")),
            ("nio.charset.StandardCharsets", true),
            ("util.Arrays", body.contains("Arrays.")),
        ];
        let imports: String = imports
            .iter()
            .filter(|import| import.1)
            .map(|import| format!("import java.{};\n", import.0))
            .collect();
        Ok(format!("{imports}\npublic class Main {{\n{body}}}\n"))
    }

    fn string(&self, text: &str) -> String {
        match short_lines(text) {
            lines if lines.len() > MAX_LINES_OF_A_CONSTANT => long_string(&lines),
            _ => literal(text, escape),
        }
    }

    fn type_name(&self, kind: Type) -> String {
        match kind {
            Type::Truth => "boolean".into(),
            Type::Number(width) => self.integer(width).into(),
            Type::Array(array) => match (array.grows, self.member_type(array)) {
                (false, member) => format!("{member}[]"),
                (true, "int") => "IntList".into(),
                (true, "long") => "LongList".into(),
                (true, _) => "BigList".into(),
            },
        }
    }

    fn constant_array(&self, name: &str, width: Width, members: &[Int]) -> String {
        let value = if width == Narrow && members.len() <= MAX_LISTED {
            let numerals = members.iter().map(|member| self.narrow_constant(member).0);
            format!("{{\n{}\n}}", wrapped(numerals, "    "))
        } else {
            let numerals: Vec<String> = members.iter().map(Int::to_string).collect();
            let parse = if width == Narrow {
                "parseLongs"
            } else {
                "parseBigs"
            };
            format!(
                "{parse}({})",
                long_string(&short_lines(&numerals.join(" ")))
            )
        };
        format!("static final {}[] {name} = {value};", self.integer(width))
    }

    fn computed_array(&self, array: &ArrayName, call: &str) -> String {
        let kind = self.type_name(Type::Array(array.kind));
        format!("static final {kind} {} = {call};", array.name)
    }

    fn parameter(&self, binding: &Binding) -> String {
        format!("{} {}", self.type_name(binding.kind), binding.name)
    }

    fn signature(&self, name: &str, parameters: &str, returns: Type) -> String {
        format!("static {} {name}({parameters})", self.type_name(returns))
    }

    fn declare_zeros(&self, binding: &Binding, kind: ArrayType, length: &str) -> String {
        let zeros = match kind.width {
            _ if kind.grows && length == "0" => String::new(),
            Narrow => format!("new {}[{length}]", self.member_type(kind)),
            Wide => format!("wideZeros({length})"),
        };
        self.declare(binding, &self.holding(kind, zeros))
    }

    fn store(&self, array: &ArrayName, index: Code, is_small: bool, member: &str) -> String {
        match array.kind.grows {
            true => format!("{}.set({}, {member});", array.name, index.0),
            false => format!("{} = {member};", self.item(array, index, is_small)),
        }
    }

    fn truncate(&self, array: &str, length: &str) -> String {
        format!("{array}.size = {length};")
    }

    fn sort(&self, array: &ArrayName) -> String {
        let (name, length) = (&array.name, self.length(array).0);
        let field = if array.kind.grows { ".items" } else { "" };
        match array.kind.width {
            Narrow => format!("sort({name}{field}, {length});"),
            Wide => format!("Arrays.sort({name}{field}, 0, {length});"),
        }
    }

    fn free(&self, array: &ArrayName) -> String {
        format!("{} = null;", array.name)
    }

    fn items(&self, infix: &Infix<'_>, items: &[Expr], width: Width) -> String {
        let items: Vec<Code> = items.iter().map(|item| infix.code(item, width)).collect();
        format!("new {}[] {{{}}}", self.integer(width), listed(&items))
    }

    fn members(&self, array: &ArrayName) -> String {
        match array.kind.grows {
            true => self.returned(&array.name),
            false => array.name.clone(),
        }
    }

    fn returned(&self, call: &str) -> String {
        format!("{call}.toArray()")
    }

    fn read(&self, binding: &Binding, reader: &str, arguments: &str) -> String {
        let call = format!("{reader}({arguments})");
        match (binding.usage, binding.kind) {
            (Usage::Unused, _) => format!("{call};  // {}", binding.name),
            (_, Type::Array(kind)) => self.declare(binding, &self.holding(kind, call)),
            _ => self.declare(binding, &call),
        }
    }

    /// `+` joins numbers as text only after some text.
    fn print(&self, parts: Vec<Code>, ends_line: bool) -> String {
        let text = match &parts[..] {
            [only] => only.0.clone(),
            _ => {
                let is_text = parts.iter().take(2).any(|part| part.0.starts_with('"'));
                let start = (!is_text).then(|| "\"\"".to_string());
                let parts = parts.into_iter().map(|part| within(Binds::Product, part));
                start
                    .into_iter()
                    .chain(parts)
                    .collect::<Vec<_>>()
                    .join(" + ")
            }
        };
        let name = if ends_line { "println" } else { "print" };
        format!("output.{name}({text});")
    }
}
