//! C++11.

use super::dialect::{Binding, Dialect, Sections};
use super::infix::{Binds, Code, Infix, Spelling, within};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op};
use crate::program::languages::text::{NO_NUMBER, literal};
use crate::program::tree::{Holds, Program, Returns, Usage};

/// In these, `INT` stands for the type of a number.
const READ: &str = r#"INT read(long long low, long long high) {
    long long value;
    if (std::cin >> value && std::cin.peek() <= ' ' && low <= value && value <= high) return value;
    std::cerr << "NO_NUMBER from " << low << " to " << high << '\n';
    std::exit(1);
}"#;

/// No range reaches 2^126, so a number is given up on before it can overflow.
const READ_WIDE: &str = r#"Wide read(Wide low, Wide high) {
    std::string word;
    bool is_number = std::cin >> word && word != "-";
    Wide value = 0, sign = word[0] == '-' ? -1 : 1;
    for (char digit : word.substr(sign < 0)) {
        is_number = is_number && '0' <= digit && digit <= '9' && value >> 123 == 0;
        if (is_number) value = 10 * value + (digit - '0');
    }
    if (is_number && low <= sign * value && sign * value <= high) return sign * value;
    std::cerr << "NO_NUMBER in the range that this program takes\n";
    std::exit(1);
}"#;

/// `END` stands for the type of a range's ends.
const READ_LIST: &str = "std::vector<INT> read_list(INT length, END low, END high) {
    std::vector<INT> list;
    while (length-- > 0) list.push_back(read(low, high));
    return list;
}";

const FAIL: &str = r"void fail(const char* message) {
    std::cerr << message << '\n';
    std::exit(1);
}";

const PRINT_WIDE: &str = r"std::ostream& operator<<(std::ostream& out, Wide value) {
    if (value < 0) return out << '-' << -value;
    if (value >= 10) out << value / 10;
    return out << static_cast<int>(value % 10);
}";

const MAIN: &str = "int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
";

#[derive(Clone, Copy)]
pub(in crate::program::languages) struct Cpp {
    is_wide: bool,
}

impl Cpp {
    /// Defines the type of a number past 64 bits.
    pub(super) const WIDE: &str = "__extension__ typedef __int128 Wide;";

    fn array_type(&self, holds: Holds) -> String {
        let member = match holds {
            Holds::Truths => "char",
            Holds::SmallNumbers => "int",
            Holds::Numbers => self.integer(),
        };
        format!("std::vector<{member}>")
    }

    fn input_and_output(&self, program: &Program) -> Vec<String> {
        let (read, end) = match program.widest_input() {
            ..=63 => (READ, "long long"),
            _ => (READ_WIDE, "Wide"),
        };
        let all = [
            Some(read.replace("NO_NUMBER", NO_NUMBER)),
            program
                .reads_an_array()
                .then(|| READ_LIST.replace("END", end)),
            program.makes_a_check().then(|| FAIL.into()),
            (self.is_wide && program.prints_a_number()).then(|| PRINT_WIDE.into()),
        ];
        all.iter()
            .flatten()
            .map(|text| text.replace("INT", self.integer()))
            .collect()
    }
}

impl Spelling for Cpp {
    const BRANCHES: Binds = Binds::Comparison;

    fn is_wide(&self) -> bool {
        self.is_wide
    }

    fn integer(&self) -> &'static str {
        if self.is_wide { "Wide" } else { "long long" }
    }

    fn most(&self) -> &'static str {
        "LLONG_MAX"
    }

    fn typed(&self, value: i64) -> String {
        if self.is_wide {
            format!("Wide({value})")
        } else {
            format!("{value}LL")
        }
    }

    fn number(&self, narrow: &str) -> String {
        format!("static_cast<{}>({narrow})", self.integer())
    }

    fn conditional(&self, condition: &str, then: &str, otherwise: &str) -> String {
        format!("{condition} ? {then} : {otherwise}")
    }

    fn index(&self, (index, _): Code) -> String {
        if self.is_wide {
            format!("std::size_t({index})")
        } else {
            index
        }
    }

    fn contains(&self, set: &str, length: usize, value: &str) -> String {
        format!("std::binary_search({set}, {set} + {length}, {value})")
    }

    fn small(&self, (number, _): Code) -> String {
        format!("static_cast<int>({number})")
    }

    fn computed_item(&self, array: &str, index: &str) -> String {
        format!("{array}[{index}]")
    }

    fn length(&self, array: &str) -> Code {
        (self.number(&format!("{array}.size()")), Binds::Tightly)
    }

    fn lend(&self, array: &str) -> String {
        array.into()
    }

    fn lend_to_change(&self, array: &str, _: bool) -> String {
        array.into()
    }

    fn native(&self, helper: &str) -> Option<String> {
        matches!(helper, "min" | "max").then(|| format!("std::{helper}<{}>", self.integer()))
    }
}

impl Dialect for Cpp {
    const HAS_BARE_JUMPS: bool = true;
    const HAS_INPUT: &str = "!(std::cin >> std::ws).eof()";
    const HAS_ENDED: &str = "(std::cin >> std::ws).eof()";
    const PUSH: &str = "push_back";
    const TRUNCATE: &str = "resize";

    fn new(is_wide: bool) -> Self {
        Self { is_wide }
    }

    fn file(&self, program: &Program, sections: Sections) -> String {
        let mut parts: Vec<String> = Vec::new();
        parts.extend(self.is_wide.then(|| Self::WIDE.into()));
        parts.extend(sections.support);
        parts.extend(self.input_and_output(program));
        parts.extend(sections.functions);
        parts.push(format!("{MAIN}{}}}", sections.main));
        let body = parts.join("\n\n");
        let headers = [
            ("algorithm", true),
            ("climits", body.contains("LLONG_MAX")),
            ("cstdlib", true),
            ("iostream", true),
            ("string", self.is_wide),
            ("vector", body.contains("std::vector")),
        ];
        let includes: String = headers
            .iter()
            .filter(|header| header.1)
            .map(|header| format!("#include <{}>\n", header.0))
            .collect();
        format!("{includes}\n{body}\n")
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

    fn constant_array(&self, name: &str, _: usize, members: &str) -> String {
        format!("const {} {name}[] = {{\n{members}\n}};", self.integer())
    }

    fn computed_array(&self, name: &str, holds: Holds, call: &str) -> String {
        format!("const {} {name} = {call};", self.array_type(holds))
    }

    fn parameter(&self, binding: Binding<'_>, holds: Option<Holds>) -> String {
        let kind = holds.map_or(self.integer().into(), |holds| {
            let mark = if binding.usage == Usage::Changed {
                ""
            } else {
                "const "
            };
            format!("{mark}{}&", self.array_type(holds))
        });
        match binding.usage {
            Usage::Unused => kind,
            _ => format!("{kind} {}", binding.name),
        }
    }

    fn signature(&self, name: &str, parameters: &str, returns: Returns) -> String {
        let kind = match returns {
            Returns::Truth => "bool".into(),
            Returns::Number => self.integer().into(),
            Returns::Array(holds) => self.array_type(holds),
        };
        format!("{kind} {name}({parameters})")
    }

    fn result(&self, value: &str) -> String {
        format!("return {value};")
    }

    fn declare_number(&self, binding: Binding<'_>, value: &str) -> String {
        format!("{} {} = {value};", self.integer(), binding.name)
    }

    fn declare_array(&self, binding: Binding<'_>, holds: Holds, call: &str) -> String {
        let mark = if binding.usage == Usage::Changed {
            ""
        } else {
            "const "
        };
        format!(
            "{mark}{} {} = {call};",
            self.array_type(holds),
            binding.name
        )
    }

    fn declare_zeros(&self, binding: Binding<'_>, holds: Holds, (length, _): Code) -> String {
        let arguments = match &length[..] {
            "0" => String::new(),
            // With a cast in the functional style, the argument could read as a declaration.
            _ if self.is_wide => format!("(static_cast<std::size_t>({length}))"),
            _ => format!("({length})"),
        };
        format!("{} {}{arguments};", self.array_type(holds), binding.name)
    }

    fn sort(&self, array: &str) -> String {
        format!("std::sort({array}.begin(), {array}.end());")
    }

    fn free(&self, array: &str, holds: Holds) -> String {
        format!("{}().swap({array});", self.array_type(holds))
    }

    fn copy(&self, array: &str, source: &str) -> String {
        format!("{array} = {source};")
    }

    fn head(&self, keyword: &str, condition: &str) -> String {
        format!("{keyword} ({condition})")
    }

    fn head_of_range(
        infix: &Infix<'_, Self>,
        binding: Binding<'_>,
        [start, stop, step]: &[Expr; 3],
    ) -> String {
        let value = |expr: &Expr| infix.value(expr, Binds::Sum);
        let test = match stop {
            _ if step.as_int().is_some_and(Int::is_negative) => format!("> {}", value(stop)),
            Expr::Binary(Op::Add, last, one) if **one == Expr::int(1) => {
                format!("<= {}", value(last))
            }
            _ => format!("< {}", value(stop)),
        };
        let next = match step.as_int().and_then(Int::small) {
            Some(1) => "++".into(),
            Some(-1) => "--".into(),
            _ => format!(" += {}", value(step)),
        };
        let (integer, name) = (infix.dialect.integer(), binding.name);
        format!(
            "for ({integer} {name} = {}; {name} {test}; {name}{next})",
            value(start)
        )
    }

    fn for_each(&self, Binding { name, usage }: Binding<'_>, source: &str, body: &str) -> String {
        let unused = match usage {
            Usage::Unused => format!("    (void){name};\n"),
            _ => String::new(),
        };
        format!(
            "for ({} {name} : {source}) {{\n{unused}{body}}}",
            self.integer()
        )
    }

    fn items(infix: &Infix<'_, Self>, items: &[Expr]) -> String {
        if items.is_empty() {
            return infix.dialect.array_type(Holds::Numbers) + "()";
        }
        let items: Vec<String> = items
            .iter()
            .map(|item| infix.typed(item, Binds::Loosely))
            .collect();
        format!("{{{}}}", items.join(", "))
    }

    fn members(&self, array: &str) -> String {
        array.into()
    }

    fn read(&self, binding: Binding<'_>, ends: &str) -> String {
        match binding.usage {
            Usage::Unused => format!("read({ends});  // {}", binding.name),
            _ => self.declare_number(binding, &format!("read({ends})")),
        }
    }

    fn read_array(&self, Binding { name, usage }: Binding<'_>, length: &str, ends: &str) -> String {
        let call = format!("read_list({length}, {ends})");
        match usage {
            Usage::Unused => format!("{call};  // {name}"),
            _ => format!("{} {name} = {call};", self.array_type(Holds::Numbers)),
        }
    }

    fn fail(&self, message: &str) -> String {
        format!("fail({message});")
    }

    fn abort(&self, message: &str) -> String {
        self.fail(message)
    }

    fn print(&self, parts: Vec<Code>, ends_line: bool) -> String {
        let parts = parts.into_iter().map(|part| within(Binds::Sum, part));
        let parts: Vec<String> = parts.chain(ends_line.then(|| r"'\n'".into())).collect();
        format!("std::cout << {};", parts.join(" << "))
    }
}
