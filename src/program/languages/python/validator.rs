//! An input validator in Python, as the ICPC package format runs it: it exits with 42 for a valid file.

use super::{ANY_DIGITS, PythonWriter, definitions, ends};
use crate::program::languages::text::indented;
use crate::program::tree::Slot;
use crate::program::tree::validator::{Step, Validator};

const READER: &str = r#"class StrictInput:
    """Takes no blank, sign, leading zero or line end that the layout does not call for."""

    NUMBER = re.compile(rb"0|-?[1-9][0-9]*")

    def __init__(self) -> None:
        self.text = sys.stdin.buffer.read()
        self.at = 0

    def refuse(self, expected: str) -> None:
        line = self.text.count(b"\n", 0, self.at) + 1
        sys.exit(f"line {line}: expected {expected}")

    def skips(self, text: bytes) -> bool:
        is_next = self.text.startswith(text, self.at)
        if is_next:
            self.at += len(text)
        return is_next

    def blank(self) -> None:
        if not self.skips(b" "):
            self.refuse("a blank")

    def line_end(self) -> None:
        if not self.skips(b"\n"):
            self.refuse("the end of the line")

    def has_ended(self) -> bool:
        return self.at == len(self.text)

    def number(self, low: int, high: int, name: str) -> int:
        digits = self.NUMBER.match(self.text, self.at)
        if not digits or not low <= int(digits.group()) <= high:
            self.refuse(f"{name}, a number from {low} to {high}")
        self.at = digits.end()
        return int(digits.group())

    def numbers(self, length: int, low: int, high: int, name: str) -> list:
        members: list = []
        while len(members) < length:
            if members:
                self.blank()
            members.append(self.number(low, high, name))
        return members"#;

const START: &str = "def main() -> None:\n    stdin = StrictInput()\n";

const END: &str = r#"    if not stdin.has_ended():
        stdin.refuse("the end of the file")
    sys.exit(42)


if __name__ == "__main__":
    main()
"#;

pub(in crate::program) fn write(validator: &Validator) -> String {
    let writer = PythonWriter {
        program: &validator.program,
    };
    let parts = [
        vec![format!(
            "import re\nimport sys\n\n{}",
            ANY_DIGITS.trim_end()
        )],
        vec![READER.into()],
        definitions(&validator.program),
        writer.arrays(),
        writer.functions(),
        vec![format!("{START}{}{END}", writer.steps(&validator.steps))],
    ];
    parts.concat().join("\n\n\n")
}

impl PythonWriter<'_> {
    fn steps(&self, steps: &[Step]) -> String {
        steps.iter().map(|step| self.step(step)).collect()
    }

    fn step(&self, step: &Step) -> String {
        let program = self.program;
        let list = |array: &usize| program.name(Slot::Array(*array));
        indented(&match step {
            Step::Code(places) => return self.block(&program.main[places.clone()]),
            Step::Number(variable, range) => {
                let name = &program.names[*variable];
                format!("{name} = stdin.number({}, \"{name}\")", ends(range))
            }
            Step::List {
                array,
                length,
                range,
            } => {
                let (name, length) = (list(array), &program.names[*length]);
                format!(
                    "{name} = stdin.numbers({length}, {}, \"{name}\")",
                    ends(range)
                )
            }
            Step::Member(array, range) => {
                let name = list(array);
                format!("{name}.append(stdin.number({}, \"{name}\"))", ends(range))
            }
            Step::Blank(groups) if groups.is_empty() => "stdin.blank()".into(),
            Step::Blank(groups) => format!(
                "if {}:\n    stdin.blank()",
                Step::blank_condition(groups, program, " and ")
            ),
            Step::LineEnd => "stdin.line_end()".into(),
            Step::Times(count, round) => {
                let count = &program.names[*count];
                format!("for _ in range({count}):\n{}", self.steps(round))
            }
            Step::UntilEnd(round) => format!(
                "while True:\n{}    if stdin.has_ended():\n        break",
                self.steps(round)
            ),
            Step::UntilLine(line, round) => format!(
                "while not stdin.skips(b\"{line}\\n\"):\n{}",
                self.steps(round)
            ),
        })
    }
}
