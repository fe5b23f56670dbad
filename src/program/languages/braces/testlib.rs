//! An input validator in C++, on Mike Mirzayanov's testlib.h, as Polygon runs it.

use super::cpp::Cpp;
use super::cpp_wide;
use super::spelling::Spelling;
use super::writer::{WriteBlock, sections};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::program::languages::text::indented;
use crate::program::tree::validator::{Step, Validator};
use crate::program::tree::{Slot, Types, Width};

const INCLUDES: &str = "#include \"testlib.h\"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <iterator>
#include <string>
#include <vector>";

/// `MEMBER` and `LENGTH` stand for types of numbers.
const READ_LIST: &str = "std::vector<MEMBER> read_list(LENGTH length, long long low, long long high, const char* name) {
    std::vector<MEMBER> list;
    for (long long at = 0; at < length; at++) {
        if (at > 0) inf.readSpace();
        list.push_back(inf.readLong(low, high, name));
    }
    return list;
}";

const SKIPS_LINE: &str = "bool skips_line(const std::string& line) {
    std::size_t at = 0;
    for (; at < line.size() && inf.curChar() == line[at]; at++) inf.skipChar();
    if (at == line.size() && inf.eoln()) return true;
    while (at > 0) inf.unreadChar(line[--at]);
    return false;
}";

const FAIL: &str = r#"void fail(const char* message) {
    quitf(_fail, "%s", message);
}"#;

const MAIN: &str = "int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    problem::read_file();
    inf.readEof();
}";

pub(in crate::program) fn write(validator: &Validator) -> Result<String> {
    let Validator { program, steps } = validator;
    if validator.all_steps().into_iter().any(reads_past_64_bits) {
        return Err(Error::undecided("testlib reads no number past 64 bits"));
    }
    let types = &Types::new(program);
    let body = |block: WriteBlock<'_>| {
        TestlibWriter {
            validator,
            types,
            block,
        }
        .steps(steps, 1)
    };
    let sections = sections(&Cpp, program, &body)?;
    let mut own: Vec<String> = Vec::new();
    own.extend(sections.needs("fail", Width::Narrow).then(|| FAIL.into()));
    own.extend(read_list(validator, types));
    own.extend(
        sections
            .main
            .contains("skips_line(")
            .then(|| SKIPS_LINE.into()),
    );
    own.extend(sections.support.iter().chain(&sections.functions).cloned());
    own.push(format!("void read_file() {{\n{}}}", sections.main));
    // There a name of the problem's hides one of testlib's, and does not clash with it.
    let mut parts: Vec<String> = vec![INCLUDES.into(), "namespace problem {".into()];
    let is_wide = own.iter().any(|part| part.contains("Wide"));
    parts.extend(is_wide.then(|| cpp_wide::definition(&sections)));
    parts.extend(own);
    parts.extend(["}  // namespace problem".into(), MAIN.into()]);
    Ok(parts.join("\n\n") + "\n")
}

/// The function, if there is a list to read with it.
fn read_list(validator: &Validator, types: &Types<'_>) -> Option<String> {
    let widths = |step: &Step| match *step {
        Step::List { array, length, .. } => {
            Some((types.of_array(array).width, types.of_variable(length)))
        }
        _ => None,
    };
    // The members of all lists have one type.
    let (member, length) = validator.all_steps().into_iter().filter_map(widths).max()?;
    Some(
        READ_LIST
            .replace("MEMBER", Cpp.integer(member))
            .replace("LENGTH", Cpp.integer(length)),
    )
}

fn reads_past_64_bits(step: &Step) -> bool {
    match step {
        Step::Number(_, range) | Step::List { range, .. } | Step::Member(_, range) => {
            range.bits().is_none_or(|bits| bits > 63)
        }
        _ => false,
    }
}

fn ends(range: &Interval) -> String {
    let end = |end: &Option<Int>| end.clone().unwrap_or_default();
    format!("{}LL, {}LL", end(&range.low), end(&range.high))
}

struct TestlibWriter<'a> {
    validator: &'a Validator,
    types: &'a Types<'a>,
    block: WriteBlock<'a>,
}

impl TestlibWriter<'_> {
    /// `depth` names the counter of a loop among them.
    fn steps(&self, steps: &[Step], depth: usize) -> String {
        steps.iter().map(|step| self.step(step, depth)).collect()
    }

    fn step(&self, step: &Step, depth: usize) -> String {
        let program = &self.validator.program;
        let list = |array: &usize| program.name(Slot::Array(*array));
        let body = |round: &[Step]| format!("{{\n{}}}", self.steps(round, depth + 1));
        indented(&match step {
            Step::Code(places) => return (self.block)(&program.main[places.clone()]),
            Step::Number(variable, range) => {
                let name = &program.names[*variable];
                let call = format!("inf.readLong({}, \"{name}\");", ends(range));
                match self.validator.uses(*variable) {
                    true => format!(
                        "{} {name} = {call}",
                        Cpp.integer(self.types.of_variable(*variable))
                    ),
                    false => call,
                }
            }
            Step::List {
                array,
                length,
                range,
            } => {
                let (name, length) = (list(array), &program.names[*length]);
                format!(
                    "std::vector<{}> {name} = read_list({length}, {}, \"{name}\");",
                    Cpp.integer(self.types.of_array(*array).width),
                    ends(range)
                )
            }
            Step::Member(array, range) => {
                let (name, ends) = (list(array), ends(range));
                format!("{name}.push_back(inf.readLong({ends}, \"{name}\"));")
            }
            Step::Blank(groups) if groups.is_empty() => "inf.readSpace();".into(),
            Step::Blank(groups) => format!(
                "if ({}) inf.readSpace();",
                Step::blank_condition(groups, program, " && ")
            ),
            Step::LineEnd => "inf.readEoln();".into(),
            Step::Times(count, round) => {
                let (at, count) = (format!("round_{depth}"), &program.names[*count]);
                format!(
                    "for (long long {at} = 0; {at} < {count}; {at}++) {}",
                    body(round)
                )
            }
            Step::UntilEnd(round) => format!("do {} while (!inf.eof());", body(round)),
            Step::UntilLine(line, round) => {
                format!("while (!skips_line(\"{line}\")) {}", body(round))
            }
        })
    }
}
