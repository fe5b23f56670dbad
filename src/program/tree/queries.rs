//! Questions about a program: what its parts read, change and call, and how wide its numbers get.

use std::collections::BTreeSet;

use super::{Call, Instruction, Printed, Program, Routine, Rvalue, Slot, Storage};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::Bounds;
use crate::kernel::expr::{Expr, List};

/// The most that some code does with a variable or an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::program) enum Usage {
    Unused,
    Read,
    Changed,
}

impl Usage {
    pub fn of(slot: Slot, block: &[Instruction]) -> Self {
        let all = instructions(block);
        if all.iter().any(|one| one.changes().contains(&slot)) {
            Self::Changed
        } else if all.iter().any(|one| one.reads().contains(&slot)) {
            Self::Read
        } else {
            Self::Unused
        }
    }
}

/// The instructions of `block`, at every depth.
fn instructions(block: &[Instruction]) -> Vec<&Instruction> {
    block
        .iter()
        .flat_map(|one| [vec![one], instructions(one.inner())].concat())
        .collect()
}

impl Routine {
    /// At every depth.
    pub fn instructions(&self) -> Vec<&Instruction> {
        instructions(&self.body)
    }
}

impl Rvalue {
    /// Itself and its arguments, at every depth.
    fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Call(call) => [vec![self], call.parts()].concat(),
            _ => vec![self],
        }
    }
}

impl Call {
    fn parts(&self) -> Vec<&Rvalue> {
        self.arguments.iter().flat_map(Rvalue::parts).collect()
    }
}

/// These look at the instruction itself, and not at those in its block.
impl Instruction {
    pub fn inner(&self) -> &[Self] {
        match self {
            Self::If(_, block)
            | Self::For(_, _, block)
            | Self::While(_, block)
            | Self::WhileInput(block) => block,
            _ => &[],
        }
    }

    /// Whether what follows it in its block is never reached.
    pub fn is_a_jump(&self) -> bool {
        matches!(
            self,
            Self::Return(_) | Self::Break | Self::Fail(_) | Self::Abort(_)
        )
    }

    pub fn declares(&self) -> Option<Slot> {
        match *self {
            Self::Let(variable, _) | Self::For(variable, ..) | Self::Read(variable, _) => {
                Some(Slot::Number(variable))
            }
            Self::Zeros(array, _) | Self::Fill(array, _) | Self::ReadArray(array, ..) => {
                Some(Slot::Array(array))
            }
            _ => None,
        }
    }

    fn changes(&self) -> Vec<Slot> {
        let own = match *self {
            Self::Set(variable, _) => Some(Slot::Number(variable)),
            Self::Push(array, _)
            | Self::Refill(array, _)
            | Self::Copy(array, _)
            | Self::Store(array, ..)
            | Self::Sort(array)
            | Self::Truncate(array, _) => Some(Slot::Array(array)),
            _ => None,
        };
        let lent = self.rvalues().into_iter().filter_map(|value| match value {
            Rvalue::Changed(array) => Some(Slot::Array(*array)),
            _ => None,
        });
        lent.chain(own).collect()
    }

    fn rvalues(&self) -> Vec<&Rvalue> {
        match self {
            Self::Let(_, value) | Self::Store(_, _, value) | Self::Return(value) => value.parts(),
            Self::Fill(_, call) | Self::Refill(_, call) => call.parts(),
            Self::Print { parts, .. } => parts
                .iter()
                .flat_map(|part| match part {
                    Printed::Text(_) => Vec::new(),
                    Printed::Number(value) | Printed::Either(value, _) => value.parts(),
                })
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Every part of every expression.
    pub fn nodes(&self) -> Vec<&Expr> {
        let own = match self {
            Self::Set(_, expr)
            | Self::Zeros(_, expr)
            | Self::Push(_, expr)
            | Self::Truncate(_, expr)
            | Self::Store(_, expr, _)
            | Self::If(expr, _)
            | Self::While(expr, _)
            | Self::ReadArray(_, expr, _) => vec![expr],
            Self::For(_, list, _) => list.expressions(),
            _ => Vec::new(),
        };
        let in_rvalues = self.rvalues().into_iter().filter_map(|value| match value {
            Rvalue::Truth(expr) | Rvalue::Number(expr) => Some(expr),
            _ => None,
        });
        own.into_iter()
            .chain(in_rvalues)
            .flat_map(Expr::nodes)
            .collect()
    }

    fn reads(&self) -> Vec<Slot> {
        let array = |list: &List| match list {
            List::Var(array, _) => Some(Slot::Array(*array)),
            _ => None,
        };
        let in_nodes = self.nodes().into_iter().filter_map(|node| match node {
            Expr::Var(variable) => Some(Slot::Number(*variable)),
            _ => node.list().and_then(array),
        });
        let whole = self.rvalues().into_iter().filter_map(|value| match value {
            Rvalue::Array(array) => Some(Slot::Array(*array)),
            _ => None,
        });
        let looped = match self {
            Self::For(_, list, _) => array(list),
            Self::Copy(_, source) => Some(Slot::Array(*source)),
            _ => None,
        };
        in_nodes.chain(whole).chain(looped).collect()
    }

    /// The calls that are no part of an expression.
    pub fn whole_calls(&self) -> Vec<&Call> {
        let in_rvalues = self.rvalues().into_iter().filter_map(|value| match value {
            Rvalue::Call(call) => Some(call),
            _ => None,
        });
        let own = match self {
            Self::Fill(_, call) | Self::Refill(_, call) => Some(call),
            _ => None,
        };
        in_rvalues.chain(own).collect()
    }

    fn calls(&self) -> Vec<&str> {
        let builtins = self.nodes().into_iter().filter_map(|node| match node {
            Expr::Call(builtin, _) => Some(builtin.row().name),
            _ => None,
        });
        let looped = match self {
            Self::For(_, List::Call(builtin, _), _) => Some(builtin.row().name),
            _ => None,
        };
        let whole = self.whole_calls().into_iter().map(|call| &call.name[..]);
        whole
            .chain(looped)
            .chain(builtins.collect::<Vec<&str>>())
            .collect()
    }
}

impl Program {
    pub fn name(&self, slot: Slot) -> &str {
        match slot {
            Slot::Number(variable) => &self.names[variable],
            Slot::Array(array) => &self.arrays[array].name,
        }
    }

    /// The program's own function of this name. A helper is none.
    pub fn function(&self, name: &str) -> Option<&Routine> {
        self.functions.iter().find(|function| function.name == name)
    }

    pub fn bounds_of(&self, expr: &Expr) -> Interval {
        Bounds::new(&self.bounds, &self.array_bounds).of(expr)
    }

    pub fn instructions(&self) -> Vec<&Instruction> {
        let bodies = self.functions.iter().map(|function| &function.body);
        bodies
            .chain([&self.main])
            .flat_map(|block| instructions(block))
            .collect()
    }

    /// Every part of every expression.
    pub fn nodes(&self) -> Vec<&Expr> {
        self.instructions()
            .into_iter()
            .flat_map(Instruction::nodes)
            .collect()
    }

    /// The names of all that it calls, the notation's functions among them.
    pub fn calls(&self) -> BTreeSet<String> {
        let for_arrays = self.arrays.iter().filter_map(|array| match &array.storage {
            Storage::Computed { call, .. } => Some(&call.name[..]),
            _ => None,
        });
        let in_code = self.instructions().into_iter().flat_map(Instruction::calls);
        in_code.chain(for_arrays).map(String::from).collect()
    }

    /// What `block` uses but does not declare, less what stands above the functions.
    pub fn free_in(&self, block: &[Instruction]) -> Vec<Slot> {
        let all = instructions(block);
        let mut slots: BTreeSet<Slot> = all
            .iter()
            .flat_map(|one| [one.reads(), one.changes()].concat())
            .collect();
        for declared in all.into_iter().filter_map(Instruction::declares) {
            slots.remove(&declared);
        }
        slots.retain(|slot| match *slot {
            Slot::Number(_) => true,
            Slot::Array(array) => self.arrays[array].storage == Storage::Local,
        });
        slots.into_iter().collect()
    }

    /// The most binary digits in the magnitude of any value, if that is known.
    pub fn widest(&self) -> Option<usize> {
        let nodes = self.nodes();
        let in_sets = nodes.iter().flat_map(|node| {
            if let Expr::In(_, members) = node {
                &members[..]
            } else {
                &[]
            }
        });
        let known = in_sets.map(Int::bits).fold(self.widest_input(), usize::max);
        nodes.iter().try_fold(known, |widest, node| {
            Some(widest.max(self.bounds_of(node).bits()?))
        })
    }

    /// The same for the numbers that are read.
    pub fn widest_input(&self) -> usize {
        let bits = |instruction: &Instruction| match instruction {
            Instruction::Read(_, range) | Instruction::ReadArray(_, _, range) => {
                range.bits().unwrap_or(usize::MAX)
            }
            _ => 0,
        };
        instructions(&self.main)
            .into_iter()
            .map(bits)
            .max()
            .unwrap_or(0)
    }

    pub fn prints(&self, is_wanted: impl Fn(&Printed) -> bool) -> bool {
        instructions(&self.main).into_iter().any(
            |one| matches!(one, Instruction::Print { parts, .. } if parts.iter().any(&is_wanted)),
        )
    }

    pub fn prints_a_number(&self) -> bool {
        self.prints(|part| matches!(part, Printed::Number(_)))
    }
}
