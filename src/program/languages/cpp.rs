//! A program in C++11.

use super::infix::{Binds, Dialect, Infix};
use super::text::{Factoring, Helper, NO_NUMBER, comment, indented, literal};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, List, ListBuiltin, Op};
use crate::program::tree::{Function, Program, Returns, Slot, Statement, Value};

struct Cpp {
    is_wide: bool,
}

impl Dialect for Cpp {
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

    fn number(&self, truth: &str) -> String {
        format!("static_cast<{}>({truth})", self.integer())
    }

    fn conditional(&self, condition: &str, then: &str, otherwise: &str) -> String {
        format!("{condition} ? {then} : {otherwise}")
    }

    fn index(&self, index: &str, _: Binds) -> String {
        if self.is_wide {
            format!("std::size_t({index})")
        } else {
            index.into()
        }
    }

    fn contains(&self, set: &str, length: usize, value: &str) -> String {
        format!("std::binary_search({set}, {set} + {length}, {value})")
    }

    fn helper(&self, helper: Helper) -> String {
        match helper {
            Helper::Min => format!("std::min<{}>", self.integer()),
            Helper::Max => format!("std::max<{}>", self.integer()),
            Helper::Abs => "magnitude".into(),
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
        Helper::Min | Helper::Max => return None,
        Helper::Abs => "INT magnitude(INT value) {
    return value < 0 ? -value : value;
}",
        Helper::FloorDiv => "INT floor_div(INT value, INT by) {
    return value / by - (value % by != 0 && (value < 0) != (by < 0));
}",
        Helper::FloorMod => "INT floor_mod(INT value, INT by) {
    INT rest = value % by;
    return rest != 0 && (rest < 0) != (by < 0) ? rest + by : rest;
}",
        Helper::Power => "INT power(INT base, INT exponent) {
    if (exponent == 0) return 1;
    INT half = power(base, exponent / 2);
    return half * half * (exponent % 2 == 1 ? base : 1);
}",
        Helper::Isqrt => "// The square root, rounded down, by Newton's method in integers.
INT isqrt(INT value) {
    INT root = 1;
    for (INT rest = value; rest > 0; rest /= 4) root *= 2;
    while (root > 0 && root > value / root) root = (root + value / root) / 2;
    return root;
}",
        Helper::Prime => "bool prime(INT value) {
    return value > 1 && least_factor(value) == value;
}",
        Helper::Divisors => "std::vector<INT> divisors(INT value) {
    std::vector<INT> all(value > 0 ? 1 : 0, 1);
    while (value > 1) {
        INT factor = least_factor(value);
        std::size_t coprime = all.size();
        for (; value % factor == 0; value /= factor) {
            for (std::size_t left = coprime; left > 0; left--) all.push_back(all[all.size() - coprime] * factor);
        }
    }
    std::sort(all.begin(), all.end());
    return all;
}",
    })
}

const BY_TRIAL: &str = "INT least_factor(INT value) {
    for (INT factor = 2; factor <= value / factor; factor++) {
        if (value % factor == 0) return factor;
    }
    return value;
}";

const BY_SIEVE: &str = "// The first call fills a sieve.
INT least_factor(INT value) {
    static std::vector<int> least;
    if (least.empty()) {
        least.resize(LENGTH);
        for (int factor = 2; factor < LENGTH; factor++) {
            if (least[factor] != 0) continue;
            for (int multiple = factor; multiple < LENGTH; multiple += factor) {
                if (least[multiple] == 0) least[multiple] = factor;
            }
        }
    }
    return least[std::size_t(value)];
}";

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

fn string(text: &str) -> String {
    let octal = |character: char| {
        character
            .to_string()
            .bytes()
            .map(|byte| format!("\\{byte:03o}"))
            .collect()
    };
    // Two question marks could start a trigraph.
    literal(text, octal).replace('?', "\\?")
}

struct Writer<'a> {
    program: &'a Program,
    infix: Infix<'a, Cpp>,
    integer: &'static str,
    verdicts: [String; 2],
}

/// `verdicts` are for a win and for a loss of the starting player.
pub(in crate::program) fn write(program: &Program, is_wide: bool, verdicts: [&str; 2]) -> String {
    let infix = Infix::new(program, Cpp { is_wide });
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
        "int main() {{\n    std::ios::sync_with_stdio(false);\n    std::cin.tie(nullptr);\n{}}}",
        writer.block(&program.main)
    ));
    let mut parts: Vec<String> = Vec::new();
    parts.extend(is_wide.then(|| "__extension__ typedef __int128 Wide;".into()));
    parts.extend(
        writer
            .constants()
            .into_iter()
            .chain(writer.helpers())
            .chain(functions),
    );
    let body = parts.join("\n\n");
    let headers = [
        ("algorithm", true),
        ("climits", body.contains("LLONG_MAX")),
        ("cstdlib", true),
        ("iostream", true),
        ("string", is_wide),
        ("vector", body.contains("std::vector")),
    ];
    let includes: String = headers
        .iter()
        .filter(|header| header.1)
        .map(|header| format!("#include <{}>\n", header.0))
        .collect();
    format!("{includes}\n{body}\n")
}

impl Writer<'_> {
    fn constants(&self) -> Vec<String> {
        let array = |name: &str, members: &[Int]| {
            format!(
                "const {} {name}[] = {{\n{}\n}};",
                self.integer,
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
        let (read, end) = match self.program.widest_input() {
            ..=63 => (READ, "long long"),
            _ => (READ_WIDE, "Wide"),
        };
        all.push(read.replace("NO_NUMBER", NO_NUMBER));
        all.extend(
            self.program
                .reads_an_array()
                .then(|| READ_LIST.replace("END", end)),
        );
        all.extend(self.program.makes_a_check().then(|| FAIL.into()));
        all.iter()
            .map(|text| text.replace("INT", self.integer))
            .collect()
    }

    fn array_type(&self, array: usize) -> String {
        format!(
            "std::vector<{}>",
            if self.program.arrays[array].holds_truths {
                "char"
            } else {
                self.integer
            }
        )
    }

    fn function(&self, function: usize) -> String {
        let Function {
            name,
            about,
            returns,
            body,
        } = &self.program.functions[function];
        let parameter = |slot: Slot| match slot {
            Slot::Number(_) => format!("{} {}", self.integer, self.program.name(slot)),
            Slot::Array(array) => format!(
                "const {}& {}",
                self.array_type(array),
                self.program.name(slot)
            ),
        };
        let parameters: Vec<String> = self
            .program
            .parameters(function)
            .into_iter()
            .map(parameter)
            .collect();
        let (kind, end) = match *returns {
            Returns::Truth => ("bool".into(), String::new()),
            Returns::Array(array) => (
                self.array_type(array),
                format!("    return {};\n", self.program.arrays[array].name),
            ),
        };
        format!(
            "{}{kind} {name}({}) {{\n{}{end}}}",
            comment("//", about),
            parameters.join(", "),
            self.block(body)
        )
    }

    fn block(&self, block: &[Statement]) -> String {
        (0..block.len())
            .map(|at| indented(&self.statement(&block[at], &block[at + 1..])))
            .collect()
    }

    /// A header with its block, on one line if that is a short jump.
    fn headed(&self, header: String, block: &[Statement]) -> String {
        match block {
            [only @ (Statement::Return(_) | Statement::Break | Statement::Fail(_))]
                if !header.contains('\n') =>
            {
                format!("{header} {}", self.statement(only, &[]))
            }
            _ => format!("{header} {{\n{}}}", self.block(block)),
        }
    }

    fn statement(&self, statement: &Statement, rest: &[Statement]) -> String {
        let integer = self.integer;
        let value = |expr: &Expr| self.infix.value(expr, Binds::Loosely);
        let truth = |expr: &Expr| self.infix.truth(expr, Binds::Loosely);
        let is_read = |slot: Slot| self.program.reads(rest).contains(&slot);
        let name = |array: &usize| &self.program.arrays[*array].name;
        match statement {
            Statement::Let(variable, start) => format!(
                "{integer} {} = {};",
                self.program.names[*variable],
                value(start)
            ),
            Statement::Set(variable, new) => self.infix.assignment(*variable, new),
            Statement::Zeros(array, length) => format!(
                "{} {}({});",
                self.array_type(*array),
                name(array),
                self.size(length)
            ),
            Statement::Fill(array, function) => format!(
                "const {} {} = {};",
                self.array_type(*array),
                name(array),
                self.program.call(*function)
            ),
            Statement::Push(array, member) => {
                format!("{}.push_back({});", name(array), value(member))
            }
            Statement::Store(array, index, member) => {
                let member = match member {
                    Value::Of(member) => self.infix.member(*array, member),
                    Value::Call(function) => self.program.call(*function),
                };
                format!("{}[{}] = {member};", name(array), self.infix.index(index))
            }
            Statement::If(condition, block) => {
                self.headed(format!("if ({})", truth(condition)), block)
            }
            Statement::For(variable, list, block) => self.for_each(*variable, list, block),
            Statement::While(condition, block) => {
                self.headed(format!("while ({})", truth(condition)), block)
            }
            Statement::Break => "break;".into(),
            Statement::Return(wins) => format!("return {};", truth(wins)),
            Statement::Read(variable, range) => {
                let (name, ends) = (&self.program.names[*variable], self.infix.ends(range));
                if is_read(Slot::Number(*variable)) {
                    format!("{integer} {name} = read({ends});")
                } else {
                    format!("read({ends});  // {name}")
                }
            }
            Statement::ReadArray(array, length, range) => {
                let call = format!("read_list({}, {})", value(length), self.infix.ends(range));
                if is_read(Slot::Array(*array)) {
                    format!("{} {} = {call};", self.array_type(*array), name(array))
                } else {
                    format!("{call};  // {}", name(array))
                }
            }
            Statement::Fail(message) => format!("fail({});", string(message)),
            Statement::WhileInput(block) => {
                self.headed("while (!(std::cin >> std::ws).eof())".into(), block)
            }
            Statement::Answer(function) => {
                let [win, loss] = &self.verdicts;
                format!(
                    "std::cout << ({} ? {win} : {loss}) << '\\n';",
                    self.program.call(*function)
                )
            }
        }
    }

    /// With a cast in the functional style, a constructor's argument could read as a declaration.
    fn size(&self, length: &Expr) -> String {
        let length = self.infix.value(length, Binds::Loosely);
        if self.infix.dialect.is_wide {
            format!("static_cast<std::size_t>({length})")
        } else {
            length
        }
    }

    fn for_each(&self, variable: usize, list: &List, block: &[Statement]) -> String {
        let (integer, name) = (self.integer, &self.program.names[variable]);
        let value = |expr: &Expr| self.infix.value(expr, Binds::Sum);
        let source = match list {
            List::Range([start, stop, step]) => {
                let is_rising = step.as_int().is_some_and(Int::is_positive);
                let test = match stop {
                    Expr::Binary(Op::Add, last, one) if is_rising && **one == Expr::int(1) => {
                        format!("<= {}", value(last))
                    }
                    _ => format!("{} {}", if is_rising { "<" } else { ">" }, value(stop)),
                };
                let next = match step.as_int().and_then(Int::small) {
                    Some(1) => "++".into(),
                    Some(-1) => "--".into(),
                    _ => format!(" += {}", value(step)),
                };
                return self.headed(
                    format!(
                        "for ({integer} {name} = {}; {name} {test}; {name}{next})",
                        value(start)
                    ),
                    block,
                );
            }
            List::Items(items) if items.is_empty() => format!("std::vector<{integer}>()"),
            List::Items(items) => {
                let items: Vec<String> = items
                    .iter()
                    .map(|item| self.infix.typed(item, Binds::Loosely))
                    .collect();
                format!("{{{}}}", items.join(", "))
            }
            List::Call(ListBuiltin::Divisors, number) => {
                self.infix.call(Helper::Divisors, &[number]).0
            }
            _ => list.show(&self.program.names),
        };
        let is_read = self.program.reads(block).contains(&Slot::Number(variable));
        let unused = if is_read {
            String::new()
        } else {
            format!("    (void){name};\n")
        };
        format!(
            "for ({integer} {name} : {source}) {{\n{unused}{}}}",
            self.block(block)
        )
    }
}
