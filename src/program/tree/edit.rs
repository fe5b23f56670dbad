//! Changing a program: adding a function, and rewriting its expressions where they stand.

use super::{Call, Instruction, Printed, Program, Returns, Routine, Rvalue, Slot, Usage};
use crate::kernel::expr::Expr;

type Change<'a> = &'a mut dyn FnMut(&Expr) -> Expr;

impl Program {
    /// Its parameters are whatever `body` reads from outside. Gives the call that passes those.
    pub fn add_function(
        &mut self,
        name: &str,
        about: &str,
        returns: Returns,
        body: Vec<Instruction>,
    ) -> Call {
        let parameters = self.free_in(&body);
        let argument = |&slot: &Slot| match (slot, Usage::of(slot, &body)) {
            (Slot::Array(array), Usage::Changed) => Rvalue::Changed(array),
            _ => slot.into(),
        };
        let arguments = parameters.iter().map(argument).collect();
        self.functions.push(Routine {
            name: name.into(),
            about: about.into(),
            parameters,
            returns,
            body,
        });
        Call {
            name: name.into(),
            arguments,
            returns,
        }
    }

    /// Puts each whole expression through `change`.
    pub fn rewrite(&mut self, change: Change<'_>) {
        let bodies = self.functions.iter_mut().map(|function| &mut function.body);
        for instruction in bodies.chain([&mut self.main]).flatten() {
            instruction.rewrite(change);
        }
    }
}

impl Instruction {
    fn rewrite(&mut self, change: Change<'_>) {
        match self {
            Self::Set(_, expr)
            | Self::Zeros(_, expr)
            | Self::Push(_, expr)
            | Self::Truncate(_, expr)
            | Self::If(expr, _)
            | Self::While(expr, _)
            | Self::ReadArray(_, expr, _) => *expr = change(expr),
            Self::For(_, list, _) => *list = list.map(change),
            Self::Let(_, value) | Self::Return(value) => value.rewrite(change),
            Self::Store(_, index, member) => {
                *index = change(index);
                member.rewrite(change);
            }
            Self::Fill(_, call) | Self::Refill(_, call) => {
                call.arguments
                    .iter_mut()
                    .for_each(|one| one.rewrite(change));
            }
            Self::Print { parts, .. } => {
                for part in parts {
                    if let Printed::Number(value) | Printed::Either(value, _) = part {
                        value.rewrite(change);
                    }
                }
            }
            _ => {}
        }
        if let Self::If(_, block)
        | Self::While(_, block)
        | Self::For(_, _, block)
        | Self::WhileInput(block) = self
        {
            block.iter_mut().for_each(|inner| inner.rewrite(change));
        }
    }
}

impl Rvalue {
    fn rewrite(&mut self, change: Change<'_>) {
        match self {
            Self::Truth(expr) | Self::Number(expr) => *expr = change(expr),
            Self::Call(call) => call
                .arguments
                .iter_mut()
                .for_each(|one| one.rewrite(change)),
            Self::Array(_) | Self::Changed(_) | Self::Text(_) => {}
        }
    }
}
