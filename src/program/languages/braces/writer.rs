//! A program's functions and statements, in any language with braces.

use super::dialect::{Binding, Dialect, Sections};
use super::infix::{Binds, Code, Infix};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, List};
use crate::program::helpers::{self, Definitions};
use crate::program::languages::text::{comment, indented};
use crate::program::tree::{
    Array, Instruction, Printed, Program, Routine, Rvalue, Slot, Storage, Usage,
};

pub(in crate::program::languages) fn write<D: Dialect>(program: &Program) -> Result<String> {
    let (dialect, sections) = sections::<D>(program, &|block| block(&program.main))?;
    Ok(dialect.file(program, sections))
}

/// Writes some instructions, indented.
pub(super) type WriteBlock<'a> = &'a dyn Fn(&[Instruction]) -> String;

/// The parts of a file, where `main` writes the body of its function.
pub(super) fn sections<D: Dialect>(
    program: &Program,
    main: &dyn Fn(WriteBlock<'_>) -> String,
) -> Result<(D, Sections)> {
    let dialect = D::new(match program.widest() {
        Some(..=63) => false,
        Some(..=126) => true,
        _ => {
            return Err(Error::undecided(
                "within the limits, a value may need more than 128 bits; export python instead",
            ));
        }
    });
    let writer = BraceWriter::new(program, dialect);
    let functions = writer.functions();
    let main = main(&|block| writer.block(block));
    let mut support = writer.arrays();
    support.extend(helpers::needed(
        program,
        &writer.infix.calls.take(),
        &mut |helper| {
            let writer = BraceWriter::new(helper, dialect);
            let functions = writer.functions();
            Definitions {
                texts: [writer.arrays(), functions].concat(),
                calls: writer.infix.calls.take(),
            }
        },
    ));
    Ok((
        dialect,
        Sections {
            support,
            functions,
            main,
        },
    ))
}

struct BraceWriter<'a, D> {
    program: &'a Program,
    dialect: D,
    infix: Infix<'a, D>,
}

impl<'a, D: Dialect> BraceWriter<'a, D> {
    fn new(program: &'a Program, dialect: D) -> Self {
        Self {
            program,
            dialect,
            infix: Infix::new(program, dialect),
        }
    }

    /// Those that stand above the functions: the program's own, and then the sets that were met.
    fn arrays(&self) -> Vec<String> {
        let constant = |name: &str, members: &[Int]| {
            self.dialect
                .constant_array(name, members.len(), &self.infix.listed(members))
        };
        let own = |array: &Array| match &array.storage {
            Storage::Local => None,
            Storage::Constant { about, members } => {
                Some(comment("//", about) + &constant(&array.name, members))
            }
            Storage::Computed(call) => Some(self.dialect.computed_array(
                &array.name,
                array.holds,
                &self.infix.call(call),
            )),
        };
        let mut all: Vec<String> = self.program.arrays.iter().filter_map(own).collect();
        for (index, members) in self.infix.sets.take().iter().enumerate() {
            all.push(constant(&format!("SET_{}", index + 1), members));
        }
        all
    }

    fn functions(&self) -> Vec<String> {
        self.program
            .functions
            .iter()
            .map(|one| self.function(one))
            .collect()
    }

    fn function(&self, function: &Routine) -> String {
        let body = &function.body;
        self.infix.parameters.replace(function.parameters.clone());
        let parameter = |&slot: &Slot| {
            let holds = match slot {
                Slot::Number(_) => None,
                Slot::Array(array) => Some(self.program.arrays[array].holds),
            };
            self.dialect.parameter(self.binding(slot, body), holds)
        };
        let parameters: Vec<String> = function.parameters.iter().map(parameter).collect();
        let line = |at: usize| match &body[at..] {
            [Instruction::Return(value)] => self.dialect.result(&self.infix.rvalue(value)),
            _ => self.statement(&body[at], &body[at + 1..]),
        };
        let lines: String = (0..body.len()).map(|at| indented(&line(at))).collect();
        self.infix.parameters.take();
        let signature =
            self.dialect
                .signature(&function.name, &parameters.join(", "), function.returns);
        format!(
            "{}{signature} {{\n{lines}}}",
            comment("//", &function.about)
        )
    }

    fn binding(&self, slot: Slot, scope: &[Instruction]) -> Binding<'a> {
        Binding {
            name: self.program.name(slot),
            usage: Usage::of(slot, scope),
        }
    }

    fn block(&self, block: &[Instruction]) -> String {
        (0..block.len())
            .map(|at| indented(&self.statement(&block[at], &block[at + 1..])))
            .collect()
    }

    /// A head with its block, on one line if that is a short jump.
    fn headed(&self, head: &str, block: &[Instruction]) -> String {
        match block {
            [
                only @ (Instruction::Return(_)
                | Instruction::Break
                | Instruction::Fail(_)
                | Instruction::Abort(_)),
            ] if D::HAS_BARE_JUMPS && !head.contains('\n') => {
                format!("{head} {}", self.statement(only, &[]))
            }
            _ => format!("{head} {{\n{}}}", self.block(block)),
        }
    }

    /// `rest` is what follows in its block.
    fn statement(&self, instruction: &Instruction, rest: &[Instruction]) -> String {
        let (dialect, infix) = (&self.dialect, &self.infix);
        let number = |variable: usize| self.binding(Slot::Number(variable), rest);
        let list = |array: usize| self.binding(Slot::Array(array), rest);
        let name = |array: usize| &self.program.arrays[array].name;
        let holds = |array: usize| self.program.arrays[array].holds;
        let head = |keyword: &str, condition: &Expr| {
            dialect.head(keyword, &infix.truth(condition, Binds::Loosely))
        };
        match instruction {
            Instruction::Let(variable, value) => {
                dialect.declare_number(number(*variable), &infix.as_number(value).0)
            }
            Instruction::Set(variable, value) => infix.assignment(*variable, value),
            Instruction::Zeros(array, length) => dialect.declare_zeros(
                list(*array),
                holds(*array),
                infix.as_number(&length.clone().into()),
            ),
            Instruction::Fill(array, call) => {
                dialect.declare_array(list(*array), holds(*array), &infix.call(call))
            }
            Instruction::Refill(array, call) => {
                let (free, name) = (dialect.free(name(*array), holds(*array)), name(*array));
                format!("{free}\n{name} = {};", infix.call(call))
            }
            Instruction::Copy(array, source) => dialect.copy(name(*array), name(*source)),
            Instruction::Push(array, member) => {
                let member = infix.as_member(*array, &member.clone().into());
                format!("{}.{}({member});", name(*array), D::PUSH)
            }
            Instruction::Store(array, index, member) => {
                let member = infix.as_member(*array, member);
                format!("{}[{}] = {member};", name(*array), infix.index(index))
            }
            Instruction::Sort(array) => dialect.sort(name(*array)),
            Instruction::If(condition, block) => self.headed(&head("if", condition), block),
            Instruction::For(variable, list, block) => self.for_each(*variable, list, block),
            Instruction::While(condition, block) => self.headed(&head("while", condition), block),
            Instruction::Break => "break;".into(),
            Instruction::Return(value) => format!("return {};", infix.rvalue(value)),
            Instruction::Read(variable, range) => {
                dialect.read(number(*variable), &infix.ends(range))
            }
            Instruction::ReadArray(array, length, range) => dialect.read_array(
                list(*array),
                &infix.value(length, Binds::Loosely),
                &infix.ends(range),
            ),
            Instruction::Truncate(array, length) => {
                format!("{}.{}({});", name(*array), D::TRUNCATE, infix.index(length))
            }
            Instruction::Abort(message) => dialect.abort(&dialect.string(message)),
            Instruction::Fail(message) => dialect.fail(&dialect.string(message)),
            Instruction::WhileInput(block) => {
                self.headed(&dialect.head("while", D::HAS_INPUT), block)
            }
            Instruction::BreakAtEnd => {
                self.headed(&dialect.head("if", D::HAS_ENDED), &[Instruction::Break])
            }
            Instruction::Print { parts, ends_line } => dialect.print(
                parts.iter().map(|part| self.printed(part)).collect(),
                *ends_line,
            ),
        }
    }

    fn for_each(&self, variable: usize, list: &List, block: &[Instruction]) -> String {
        let binding = self.binding(Slot::Number(variable), block);
        let source = match list {
            List::Range(range) => {
                return self.headed(&D::head_of_range(&self.infix, binding, range), block);
            }
            List::Items(items) => D::items(&self.infix, items),
            List::Call(builtin, number) => self.infix.apply(builtin.row().name, [number]).0,
            _ => self.dialect.members(&list.show(&self.program.names)),
        };
        self.dialect.for_each(binding, &source, &self.block(block))
    }

    fn printed(&self, part: &Printed) -> Code {
        match part {
            Printed::Text(text) => (self.dialect.string(text), Binds::Tightly),
            Printed::Number(Rvalue::Number(constant @ Expr::Const(_))) => {
                (self.infix.typed(constant, Binds::Sum), Binds::Sum)
            }
            Printed::Number(value) => self.infix.as_number(value),
            Printed::Either(condition, texts) => {
                let condition = self.infix.as_truth(condition, D::BRANCHES);
                let [then, otherwise] = texts.each_ref().map(|text| self.dialect.string(text));
                (
                    self.dialect.conditional(&condition, &then, &otherwise),
                    Binds::Loosely,
                )
            }
        }
    }
}
