//! Standard C++11.

use super::cpp_wide;
use super::dialect::{Binding, Dialect, Sections, Type};
use super::infix::Infix;
use super::spelling::{ArrayName, Binds, Code, Spelling, Syntax, call, listed, within};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::text::wrapped;
use crate::kernel::expr::Expr;
use crate::program::languages::text::{NO_NUMBER, literal, on_lines, short_lines};
use crate::program::tree::Width::{Narrow, Wide};
use crate::program::tree::{ArrayType, Holds, Usage, Width};

const READ: &str = r#"long long read(long long low, long long high) {
    long long value;
    if (std::cin >> value && std::cin.peek() <= ' ' && low <= value && value <= high) return value;
    std::cerr << "NO_NUMBER from " << low << " to " << high << '\n';
    std::exit(1);
}"#;

/// No range reaches 2^126, so a number is given up on before it can overflow.
const WIDE_READ: &str = r#"Wide wide_read(Wide low, Wide high) {
    std::string word;
    bool is_number = std::cin >> word && word != "-";
    Wide value = 0, sign = word[0] == '-' ? -1 : 1;
    for (char digit : word.substr(sign < 0)) {
        is_number = is_number && '0' <= digit && digit <= '9' && value.high >> 59 == 0;
        if (is_number) value = 10 * value + (digit - '0');
    }
    if (is_number && low <= sign * value && sign * value <= high) return sign * value;
    std::cerr << "NO_NUMBER in the range that this program takes\n";
    std::exit(1);
}"#;

/// `INT` stands for the type of a number, and `READ` for its reader.
const READ_LIST: &str = "std::vector<INT> READ_list(long long length, INT low, INT high) {
    std::vector<INT> list;
    while (length-- > 0) list.push_back(READ(low, high));
    return list;
}";

const FAIL: &str = r"void fail(const char* message) {
    std::cerr << message << '\n';
    std::exit(1);
}";

const MAIN: &str = "int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
";

pub(in crate::program::languages) struct Cpp;

impl Cpp {
    fn input(&self, sections: &Sections) -> Vec<String> {
        let mut parts: Vec<String> = Vec::new();
        for (width, name, read) in [(Narrow, "read", READ), (Wide, "wide_read", WIDE_READ)] {
            parts.extend(
                sections
                    .reads(width)
                    .then(|| read.replace("NO_NUMBER", NO_NUMBER)),
            );
            let of_lists = READ_LIST
                .replace("INT", self.integer(width))
                .replace("READ", name);
            parts.extend(sections.needs("read_list", width).then_some(of_lists));
        }
        parts.extend(sections.needs("fail", Narrow).then(|| FAIL.into()));
        parts
    }

    /// With `const`, if it is an array that stays as it is.
    fn declared_type(&self, binding: &Binding) -> String {
        let is_fixed = matches!(binding.kind, Type::Array(_)) && binding.usage != Usage::Changed;
        let mark = if is_fixed { "const " } else { "" };
        format!("{mark}{}", self.type_name(binding.kind))
    }
}

impl Spelling for Cpp {
    fn syntax(&self) -> &'static Syntax {
        &Syntax {
            most_bits: Some(126),
            integers: ["long long", "Wide"],
            most: "LLONG_MAX",
            suffix: "LL",
            branches: Binds::Comparison,
            promotes: true,
            has_small_lengths: false,
            has_increment: true,
            has_bare_jumps: true,
            has_input: "!(std::cin >> std::ws).eof()",
            has_ended: "(std::cin >> std::ws).eof()",
            push: "push_back",
        }
    }

    /// There is no literal past 64 bits.
    fn wide_constant(&self, value: &Int) -> Code {
        if value.bits() < 64 {
            return (format!("Wide({value})"), Binds::Tightly);
        }
        let base = Int::from(10_i64.pow(18));
        let upper = within(Binds::Product, self.wide_constant(&value.div_floor(&base)));
        match value.mod_floor(&base) {
            Int::Small(0) => (format!("{upper} * {base}"), Binds::Product),
            lower => (format!("{upper} * {base} + {lower}"), Binds::Sum),
        }
    }

    fn converted(&self, number: Code, width: Width) -> Code {
        match width {
            Narrow => self.promoted(number),
            Wide => call("Wide", number),
        }
    }

    fn promoted(&self, small: Code) -> Code {
        call("static_cast<long long>", small)
    }

    fn small(&self, number: Code) -> String {
        call("static_cast<int>", number).0
    }

    fn index(&self, (index, _): Code, _: bool) -> String {
        index
    }

    fn native(&self, helper: &str, width: Width, arguments: &[Code]) -> Option<String> {
        let function = match (helper, width) {
            ("min" | "max", _) => format!("std::{helper}<{}>", self.integer(width)),
            ("magnitude", Narrow) => "std::llabs".into(),
            _ => return None,
        };
        Some(format!("{function}({})", listed(arguments)))
    }

    fn length(&self, array: &ArrayName) -> Code {
        self.promoted((format!("{}.size()", array.name), Binds::Tightly))
    }

    fn characters(&self, text: &str) -> String {
        let lines: Vec<String> = short_lines(text)
            .into_iter()
            .map(|line| self.string(line))
            .collect();
        on_lines(&lines, "")
    }

    fn contains(&self, set: &str, value: &str) -> Code {
        let search = format!("std::binary_search(std::begin({set}), std::end({set}), {value})");
        (search, Binds::Tightly)
    }
}

impl Dialect for Cpp {
    fn file(&self, sections: Sections) -> Result<String> {
        let own = [
            sections.support.clone(),
            self.input(&sections),
            sections.functions.clone(),
            vec![format!("{MAIN}{}}}", sections.main)],
        ];
        let mut body = own.concat().join("\n\n");
        if body.contains("Wide") {
            body = format!("{}\n\n{body}", cpp_wide::definition(&sections));
        }
        let headers = [
            ("algorithm", true),
            ("climits", body.contains("LLONG_MAX")),
            ("cstdlib", true),
            ("iostream", true),
            ("iterator", body.contains("std::begin")),
            ("string", body.contains("std::string")),
            ("vector", body.contains("std::vector")),
        ];
        let includes: String = headers
            .iter()
            .filter(|header| header.1)
            .map(|header| format!("#include <{}>\n", header.0))
            .collect();
        Ok(format!("{includes}\n{body}\n"))
    }

    fn string(&self, text: &str) -> String {
        let escape = |character: char| match character {
            '\n' => "\\n".into(),
            _ => character
                .to_string()
                .bytes()
                .map(|byte| format!("\\{byte:03o}"))
                .collect(),
        };
        // Two question marks could start a trigraph.
        literal(text, escape).replace('?', "\\?")
    }

    fn type_name(&self, kind: Type) -> String {
        let member = match kind {
            Type::Truth => return "bool".into(),
            Type::Number(width) => return self.integer(width).into(),
            Type::Array(array) => match array.holds {
                Holds::Text => return "std::string".into(),
                Holds::Truths => "char",
                Holds::SmallNumbers => "int",
                Holds::Numbers => self.integer(array.width),
            },
        };
        format!("std::vector<{member}>")
    }

    fn constant_array(&self, name: &str, width: Width, members: &[Int]) -> String {
        let member = |member: &Int| match member.bits() {
            ..64 => member.to_string(),
            _ => self.wide_constant(member).0,
        };
        let members = wrapped(members.iter().map(member), "    ");
        format!(
            "const {} {name}[] = {{\n{members}\n}};",
            self.integer(width)
        )
    }

    fn computed_array(&self, array: &ArrayName, call: &str) -> String {
        let kind = self.type_name(Type::Array(array.kind));
        format!("const {kind} {} = {call};", array.name)
    }

    fn parameter(&self, binding: &Binding) -> String {
        let mark = if matches!(binding.kind, Type::Array(_)) {
            "&"
        } else {
            ""
        };
        let kind = self.declared_type(binding);
        match binding.usage {
            Usage::Unused => format!("{kind}{mark}"),
            _ => format!("{kind}{mark} {}", binding.name),
        }
    }

    fn signature(&self, name: &str, parameters: &str, returns: Type) -> String {
        format!("{} {name}({parameters})", self.type_name(returns))
    }

    fn declare(&self, binding: &Binding, value: &str) -> String {
        format!(
            "{} {} = {value};",
            self.declared_type(binding),
            binding.name
        )
    }

    fn declare_zeros(&self, binding: &Binding, _: ArrayType, length: &str) -> String {
        let arguments = match length {
            "0" => String::new(),
            _ => format!("({length})"),
        };
        format!(
            "{} {}{arguments};",
            self.type_name(binding.kind),
            binding.name
        )
    }

    fn truncate(&self, array: &str, length: &str) -> String {
        match length {
            "0" => format!("{array}.clear();"),
            _ => format!("{array}.resize({length});"),
        }
    }

    fn sort(&self, ArrayName { name, .. }: &ArrayName) -> String {
        format!("std::sort({name}.begin(), {name}.end());")
    }

    fn free(&self, array: &ArrayName) -> String {
        let kind = self.type_name(Type::Array(array.kind));
        format!("{kind}().swap({});", array.name)
    }

    fn for_each(
        &self,
        Binding { name, kind, usage }: &Binding,
        source: &str,
        body: &str,
    ) -> String {
        let unused = match usage {
            Usage::Unused => format!("    (void){name};\n"),
            _ => String::new(),
        };
        format!(
            "for ({} {name} : {source}) {{\n{unused}{body}}}",
            self.type_name(*kind)
        )
    }

    fn items(&self, infix: &Infix<'_>, items: &[Expr], width: Width) -> String {
        if items.is_empty() {
            return format!("std::vector<{}>()", self.integer(width));
        }
        let items: Vec<Code> = items.iter().map(|item| infix.typed(item, width)).collect();
        format!("{{{}}}", listed(&items))
    }

    fn read(&self, binding: &Binding, reader: &str, arguments: &str) -> String {
        let call = format!("{reader}({arguments})");
        match binding.usage {
            Usage::Unused => format!("{call};  // {}", binding.name),
            _ => format!(
                "{} {} = {call};",
                self.type_name(binding.kind),
                binding.name
            ),
        }
    }

    fn print(&self, parts: Vec<Code>, ends_line: bool) -> String {
        let parts = parts.into_iter().map(|part| within(Binds::Sum, part));
        let parts: Vec<String> = parts.chain(ends_line.then(|| r"'\n'".into())).collect();
        format!("std::cout << {};", parts.join(" << "))
    }
}
