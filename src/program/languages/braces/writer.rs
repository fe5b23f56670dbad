//! A program's functions and statements, in any language with braces.

use super::dialect::{Binding, Dialect, Sections, Type};
use super::infix::{Infix, helper_name};
use super::spelling::{Binds, Code, within};
use crate::base::error::{Error, Result};
use crate::kernel::expr::{Expr, List};
use crate::program::helpers::{self, Definitions};
use crate::program::languages::text::{comment, indented};
use crate::program::tree::{
    Instruction, Printed, Program, Returns, Routine, Rvalue, Slot, Storage, Types, Usage, Width,
};

pub(in crate::program::languages) fn write(
    dialect: &dyn Dialect,
    program: &Program,
) -> Result<String> {
    dialect.file(sections(dialect, program, &|block| block(&program.main))?)
}

/// Writes some instructions of `main`, indented.
pub(super) type WriteBlock<'a> = &'a dyn Fn(&[Instruction]) -> String;

/// The parts of a file, where `main` writes the body of its function.
pub(super) fn sections(
    dialect: &dyn Dialect,
    program: &Program,
    main: &dyn Fn(WriteBlock<'_>) -> String,
) -> Result<Sections> {
    if let Some(most) = dialect.syntax().most_bits
        && program.widest().is_none_or(|bits| bits > most)
    {
        return Err(Error::undecided(
            "within the limits, a value may need more than 128 bits; export python or java instead",
        ));
    }
    let writer = BraceWriter::new(program, Types::new(program), dialect);
    let functions = writer.functions(Width::Narrow);
    let main = main(&|block| writer.block(block));
    let arrays = writer.arrays();
    let mut needs = writer.infix.needs.take();
    let helpers = helpers::needed(program, &needs.clone(), &mut |helper, width| {
        let writer = BraceWriter::new(helper, Types::of_helper(helper, width), dialect);
        let functions = writer.functions(width);
        let texts = [writer.arrays(), functions].concat();
        let calls = writer.infix.needs.take();
        needs.extend(calls.iter().cloned());
        Definitions { texts, calls }
    });
    Ok(Sections {
        support: [helpers, arrays].concat(),
        functions,
        main,
        needs,
    })
}

struct BraceWriter<'a> {
    program: &'a Program,
    dialect: &'a dyn Dialect,
    infix: Infix<'a>,
}

/// Writes the value of a `return`.
type WriteResult<'a> = &'a dyn Fn(&Rvalue) -> String;

impl<'a> BraceWriter<'a> {
    fn new(program: &'a Program, types: Types<'a>, dialect: &'a dyn Dialect) -> Self {
        Self {
            program,
            dialect,
            infix: Infix::new(program, types, dialect),
        }
    }

    /// Those that stand above the functions: the program's own, and then the sets that were met.
    fn arrays(&self) -> Vec<String> {
        let dialect = self.dialect;
        let own = |number: usize| {
            let array = self.infix.array(number);
            Some(match &self.program.arrays[number].storage {
                Storage::Local => return None,
                Storage::Constant { about, members } => {
                    comment("//", about)
                        + &dialect.constant_array(&array.name, array.kind.width, members)
                }
                Storage::Computed { about, call } => {
                    comment("//", about) + &dialect.computed_array(&array, &self.infix.call(call))
                }
            })
        };
        let mut all: Vec<String> = (0..self.program.arrays.len()).filter_map(own).collect();
        for (index, (members, width)) in self.infix.sets.take().iter().enumerate() {
            all.push(dialect.constant_array(&format!("SET_{}", index + 1), *width, members));
        }
        all
    }

    /// A wide helper is named for its `width`.
    fn functions(&self, width: Width) -> Vec<String> {
        let one = |function: &Routine| self.function(function, &helper_name(&function.name, width));
        self.program.functions.iter().map(one).collect()
    }

    fn function(&self, function: &Routine, name: &str) -> String {
        let (body, dialect, infix) = (&function.body, self.dialect, &self.infix);
        let returns = match (function.returns, body.last()) {
            (Returns::Truth, _) => Type::Truth,
            (_, Some(Instruction::Return(Rvalue::Array(array)))) => {
                Type::Array(infix.types.of_array(*array))
            }
            _ => Type::Number(infix.types.of_result(function)),
        };
        let result = |value: &Rvalue| match (value, returns) {
            (Rvalue::Array(array), _) => infix.array(*array).name,
            (_, Type::Number(width)) => infix.as_number(value, width).0,
            _ => infix.as_truth(value).0,
        };
        infix.parameters.replace(function.parameters.clone());
        let parameter = |&slot: &Slot| dialect.parameter(&self.binding(slot, body));
        let parameters: Vec<String> = function.parameters.iter().map(parameter).collect();
        let line = |at: usize| match &body[at..] {
            [Instruction::Return(value)] => dialect.result(&result(value)),
            _ => self.statement(&body[at], &body[at + 1..], &result),
        };
        let lines: String = (0..body.len()).map(|at| indented(&line(at))).collect();
        infix.parameters.take();
        let signature =
            dialect.signature(&dialect.identifier(name), &parameters.join(", "), returns);
        format!(
            "{}{signature} {{\n{lines}}}",
            comment("//", &function.about)
        )
    }

    fn binding(&self, slot: Slot, scope: &[Instruction]) -> Binding {
        Binding {
            name: self.infix.name(slot),
            kind: match slot {
                Slot::Number(variable) => Type::Number(self.infix.types.of_variable(variable)),
                Slot::Array(array) => Type::Array(self.infix.types.of_array(array)),
            },
            usage: Usage::of(slot, scope),
        }
    }

    /// That of `main`.
    fn block(&self, block: &[Instruction]) -> String {
        self.block_within(block, &|_| unreachable!("`main` returns nothing"))
    }

    fn block_within(&self, block: &[Instruction], result: WriteResult<'_>) -> String {
        (0..block.len())
            .map(|at| indented(&self.statement(&block[at], &block[at + 1..], result)))
            .collect()
    }

    /// A head with its block, on one line if that is a short jump.
    fn headed(&self, head: &str, block: &[Instruction], result: WriteResult<'_>) -> String {
        match block {
            [only]
                if only.is_a_jump()
                    && self.dialect.syntax().has_bare_jumps
                    && !head.contains('\n') =>
            {
                format!("{head} {}", self.statement(only, &[], result))
            }
            _ => format!("{head} {{\n{}}}", self.block_within(block, result)),
        }
    }

    /// `rest` is what follows in its block.
    fn statement(
        &self,
        instruction: &Instruction,
        rest: &[Instruction],
        result: WriteResult<'_>,
    ) -> String {
        let (dialect, infix, syntax) = (self.dialect, &self.infix, self.dialect.syntax());
        let number = |variable: usize| self.binding(Slot::Number(variable), rest);
        let list = |array: usize| self.binding(Slot::Array(array), rest);
        let name = |array: usize| infix.array(array).name;
        let headed = |keyword: &str, condition: &str, block: &[Instruction]| {
            self.headed(&dialect.head(keyword, condition), block, result)
        };
        match instruction {
            Instruction::Let(variable, value) => {
                let value = infix.as_number(value, infix.types.of_variable(*variable));
                dialect.declare(&number(*variable), &value.0)
            }
            Instruction::Set(variable, value) => infix.assignment(*variable, value) + ";",
            Instruction::Zeros(array, length) => dialect.declare_zeros(
                &list(*array),
                infix.types.of_array(*array),
                &infix.index(length),
            ),
            Instruction::Fill(array, call) => dialect.declare(&list(*array), &infix.call(call)),
            Instruction::Refill(array, call) => {
                let free = dialect.free(&infix.array(*array));
                format!("{free}\n{} = {};", name(*array), infix.call(call))
            }
            Instruction::Copy(array, source) => dialect.copy(&name(*array), &name(*source)),
            Instruction::Push(array, member) => {
                let member = infix.as_member(*array, &member.clone().into());
                format!("{}.{}({member});", name(*array), syntax.push)
            }
            Instruction::Store(array, index, member) => dialect.store(
                &infix.array(*array),
                infix.code(index, Width::Narrow),
                infix.is_small(index),
                &infix.as_member(*array, member),
            ),
            Instruction::Sort(array) => {
                infix.note("sort", infix.types.of_array(*array).width);
                dialect.sort(&infix.array(*array))
            }
            Instruction::Truncate(array, length) => {
                dialect.truncate(&name(*array), &infix.index(length))
            }
            Instruction::If(condition, block) => {
                headed("if", &infix.truth(condition, Binds::Loosely), block)
            }
            Instruction::While(condition, block) => {
                headed("while", &infix.truth(condition, Binds::Loosely), block)
            }
            Instruction::For(variable, list, block) => {
                self.for_each(*variable, list, block, result)
            }
            Instruction::Break => "break;".into(),
            Instruction::Return(value) => format!("return {};", result(value)),
            Instruction::Read(variable, range) => {
                let width = infix.types.of_variable(*variable);
                dialect.read(
                    &number(*variable),
                    &infix.helper("read", width),
                    &infix.ends(range, width),
                )
            }
            Instruction::ReadArray(array, length, range) => {
                let width = infix.types.of_array(*array).width;
                let (length, ends) = (
                    infix.code(length, Width::Narrow).0,
                    infix.ends(range, width),
                );
                dialect.read(
                    &list(*array),
                    &infix.helper("read_list", width),
                    &format!("{length}, {ends}"),
                )
            }
            Instruction::Abort(message) => {
                infix.note("fail", Width::Narrow);
                dialect.abort(&dialect.string(message))
            }
            Instruction::Fail(message) => {
                infix.note("fail", Width::Narrow);
                dialect.fail(&dialect.string(message))
            }
            Instruction::WhileInput(block) => headed("while", syntax.has_input, block),
            Instruction::BreakAtEnd => headed("if", syntax.has_ended, &[Instruction::Break]),
            Instruction::Print { parts, ends_line } => dialect.print(
                parts.iter().map(|part| self.printed(part)).collect(),
                *ends_line,
            ),
        }
    }

    fn for_each(
        &self,
        variable: usize,
        list: &List,
        block: &[Instruction],
        result: WriteResult<'_>,
    ) -> String {
        let (dialect, infix) = (self.dialect, &self.infix);
        let binding = self.binding(Slot::Number(variable), block);
        let width = infix.types.of_variable(variable);
        let source = match list {
            List::Range(range) => {
                let head = dialect.head_of_range(infix, variable, &binding, range);
                return self.headed(&head, block, result);
            }
            List::Items(items) => dialect.items(infix, items, width),
            List::Call(builtin, number) => {
                dialect.returned(&infix.apply(builtin.row().name, width, [number]).0)
            }
            List::Var(array, _) => dialect.members(&infix.array(*array)),
            _ => unreachable!("other lists are arrays by now"),
        };
        dialect.for_each(&binding, &source, &self.block_within(block, result))
    }

    fn printed(&self, part: &Printed) -> Code {
        match part {
            Printed::Text(text) => (self.dialect.string(text), Binds::Tightly),
            Printed::Number(value) => {
                let width = self.infix.width_of(value);
                self.infix.note("print", width);
                match value {
                    Rvalue::Number(constant @ Expr::Const(_)) => self.infix.typed(constant, width),
                    _ => self.infix.as_number(value, width),
                }
            }
            Printed::Either(condition, texts) => {
                let condition = within(
                    self.dialect.syntax().branches,
                    self.infix.as_truth(condition),
                );
                let [then, otherwise] = texts.each_ref().map(|text| self.dialect.string(text));
                (
                    self.dialect.conditional(&condition, &then, &otherwise),
                    Binds::Loosely,
                )
            }
        }
    }
}
