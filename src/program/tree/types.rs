//! The types that a program's values need where numbers have a fixed width and arrays a fixed length.
//!
//! Each value is only as wide as its own bounds ask, so one large product leaves the rest of a program in 64 bits.

use std::collections::BTreeSet;

use super::{Call, Holds, Instruction, Program, Routine, Rvalue, Slot, Storage};
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Fold, List, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::program) enum Width {
    /// Fits 64 bits.
    Narrow,
    Wide,
}

impl Width {
    fn of_bits(bits: Option<usize>) -> Self {
        match bits {
            Some(..=63) => Self::Narrow,
            _ => Self::Wide,
        }
    }

    fn of(bounds: &Interval) -> Self {
        Self::of_bits(bounds.bits())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::program) struct ArrayType {
    pub holds: Holds,
    pub width: Width,
    /// Whether its length changes.
    pub grows: bool,
}

pub(in crate::program) struct Types<'a> {
    program: &'a Program,
    /// A helper has no bounds, and is written once for each width that it is called with.
    uniform: Option<Width>,
    variables: Vec<Width>,
    /// That of every local array of numbers, so that a helper can take any two.
    members: Width,
    growing: BTreeSet<usize>,
}

impl<'a> Types<'a> {
    pub fn new(program: &'a Program) -> Self {
        let instructions = program.instructions();
        let of_members = |instruction: &&Instruction| match (instruction, instruction.declares()) {
            (Instruction::ReadArray(array, _, range), _) => {
                Width::of(range).max(Width::of(&program.array_bounds[*array].members))
            }
            (_, Some(Slot::Array(array))) => Width::of(&program.array_bounds[array].members),
            _ => Width::Narrow,
        };
        let members = instructions.iter().map(of_members).max();
        let mut types = Self {
            program,
            uniform: None,
            variables: program.bounds.iter().map(Width::of).collect(),
            members: members.unwrap_or(Width::Narrow),
            growing: growing(program),
        };
        for instruction in instructions {
            let (variable, given) = match instruction {
                Instruction::Read(variable, range) => (*variable, Width::of(range)),
                Instruction::For(variable, list @ List::Var(..), _) => {
                    types.variables[*variable] = Width::Narrow;
                    (*variable, types.of_list(list))
                }
                Instruction::For(variable, list, _) => (*variable, types.of_list(list)),
                _ => continue,
            };
            types.variables[variable] = types.variables[variable].max(given);
        }
        types
    }

    pub fn of_helper(helper: &'a Program, width: Width) -> Self {
        let parameters = helper.functions.iter().flat_map(|one| &one.parameters);
        let mut growing = growing(helper);
        growing.extend(parameters.filter_map(|slot| match *slot {
            Slot::Array(array) if helper.arrays[array].holds != Holds::Text => Some(array),
            _ => None,
        }));
        Self {
            program: helper,
            uniform: Some(width),
            variables: vec![width; helper.names.len()],
            members: width,
            growing,
        }
    }

    pub fn of_variable(&self, variable: usize) -> Width {
        self.variables[variable]
    }

    pub fn of_array(&self, array: usize) -> ArrayType {
        let own = &self.program.arrays[array];
        let width = match (own.holds, &own.storage) {
            (Holds::Numbers, Storage::Local) => self.members,
            (Holds::Numbers, _) => Width::of(&self.program.array_bounds[array].members),
            _ => Width::Narrow,
        };
        ArrayType {
            holds: own.holds,
            width,
            grows: self.growing.contains(&array),
        }
    }

    /// That of the members which a loop takes from it, and of a range's ends.
    fn of_list(&self, list: &List) -> Width {
        match list {
            List::Var(array, _) => self.of_array(*array).width,
            _ => self.holding(list.expressions()),
        }
    }

    /// The least that holds all these values.
    pub fn holding<'e>(&self, values: impl IntoIterator<Item = &'e Expr>) -> Width {
        let one = |value: &Expr| match value {
            Expr::Const(value) => Width::of_bits(Some(value.bits())),
            Expr::Var(variable) => self.variables[*variable],
            Expr::Fold(Fold::Len, _) => Width::Narrow,
            _ if value.is_boolean() => Width::Narrow,
            _ => self
                .uniform
                .unwrap_or_else(|| Width::of(&self.program.bounds_of(value))),
        };
        values.into_iter().map(one).max().unwrap_or(Width::Narrow)
    }

    /// The one in which `expr` is worked out, which must hold its operands too.
    pub fn of(&self, expr: &Expr) -> Width {
        match expr {
            Expr::Item(list, _) => self.of_list(list),
            _ if expr.is_boolean() => Width::Narrow,
            Expr::Binary(Op::Shl | Op::Shr, value, _) => self.holding([expr, &**value]),
            Expr::Unary(..) | Expr::Binary(..) | Expr::Call(..) => {
                self.holding(expr.children().chain([expr]))
            }
            _ => self.holding([expr]),
        }
    }

    /// That of the number which `function` returns.
    pub fn of_result(&self, function: &Routine) -> Width {
        let results = function.instructions().into_iter();
        self.uniform.unwrap_or_else(|| {
            self.holding(results.filter_map(|one| match one {
                Instruction::Return(Rvalue::Number(result)) => Some(result),
                _ => None,
            }))
        })
    }

    /// That of the numbers which `call` returns. A helper takes them in the same.
    pub fn of_call(&self, call: &Call) -> Width {
        if let Some(function) = self.program.function(&call.name) {
            return self.of_result(function);
        }
        let takes_an_array = call.arguments.iter().any(|one| {
            matches!(one, Rvalue::Array(array) | Rvalue::Changed(array) if self.program.arrays[*array].holds == Holds::Numbers)
        });
        match takes_an_array {
            true => self.members,
            false => self.holding(call.arguments.iter().filter_map(|one| match one {
                Rvalue::Number(number) => Some(number),
                _ => None,
            })),
        }
    }

    /// How many of the program's declarations and operations are wide.
    pub fn count_wide(&self) -> usize {
        let declared = self.program.instructions().into_iter();
        let declared = declared
            .filter_map(Instruction::declares)
            .map(|slot| match slot {
                Slot::Number(variable) => self.of_variable(variable),
                Slot::Array(array) => self.of_array(array).width,
            });
        let operations = self.program.nodes().into_iter().map(|node| self.of(node));
        let widths = declared.chain(operations);
        widths.filter(|&width| width == Width::Wide).count()
    }
}

/// The arrays whose length changes, and those that must be of one type with such an array. A helper takes no other.
fn growing(program: &Program) -> BTreeSet<usize> {
    let is_a_helper = |call: &Call| program.function(&call.name).is_none();
    let mut growing: BTreeSet<usize> = BTreeSet::new();
    let mut twins: Vec<[usize; 2]> = Vec::new();
    for instruction in program.instructions() {
        match instruction {
            Instruction::Push(array, _) | Instruction::Truncate(array, _) => {
                growing.insert(*array);
            }
            Instruction::Fill(array, call) if is_a_helper(call) => drop(growing.insert(*array)),
            Instruction::Copy(array, source) => twins.push([*array, *source]),
            _ => {}
        }
        for call in instruction.whole_calls() {
            for (place, argument) in call.arguments.iter().enumerate() {
                let (Rvalue::Array(array) | Rvalue::Changed(array)) = *argument else {
                    continue;
                };
                match program
                    .function(&call.name)
                    .map(|own| own.parameters[place])
                {
                    Some(Slot::Array(parameter)) => twins.push([array, parameter]),
                    _ => drop(growing.insert(array)),
                }
            }
        }
    }
    while let Some(pair) = twins
        .iter()
        .find(|[one, other]| growing.contains(one) != growing.contains(other))
    {
        growing.extend(pair);
    }
    growing
}
