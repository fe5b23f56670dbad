//! A definition that calls itself, as a function of the program.

use super::builder::{Builder, OpenBlock, unwritten};
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::kernel::expr::{self, Expr, List, Recursion, Term, TermRef};
use crate::program::tree::{Call, Instruction, Returns, Routine, Rvalue, Slot, Storage};

impl Builder {
    pub fn recursive_call(&mut self, call: &expr::Call, guard: &Expr) -> Result<Expr> {
        let refusal = || {
            unwritten(&format!(
                "`{}`, which calls itself with a list",
                call.name.0
            ))
        };
        let mut arguments: Vec<Expr> = Vec::new();
        for argument in &call.arguments {
            let Term::Number(argument) = argument else {
                return Err(refusal());
            };
            arguments.push(self.lower_under(argument, guard)?);
        }
        let (mut function, bounds) = match &call.definition {
            Some(definition) => self.define(call, definition, &arguments)?,
            None => self.recursion.clone().ok_or_else(refusal)?,
        };
        function
            .arguments
            .splice(..arguments.len(), arguments.into_iter().map(Rvalue::from));
        self.guarded("value", guard, |builder| {
            Ok(builder.helped(
                "value",
                bounds,
                &function.name,
                function.arguments,
                Returns::Number,
            ))
        })
    }

    /// Adds the function for a call with these `arguments`. They are its first parameters, and all else that it reads follows.
    fn define(
        &mut self,
        call: &expr::Call,
        definition: &Recursion,
        arguments: &[Expr],
    ) -> Result<(Call, Interval)> {
        let Term::Number(body) = &definition.body else {
            return Err(unwritten(&format!(
                "`{}`, which calls itself and gives a list",
                call.name.0
            )));
        };
        let lowered = expr::Call {
            arguments: arguments.iter().cloned().map(Term::Number).collect(),
            ..call.clone()
        };
        let (given, value) = match self.bounds().of_recursion(&lowered) {
            Some(bounds) => (bounds.arguments, bounds.value),
            None => (
                vec![Interval::default(); arguments.len()],
                Interval::default(),
            ),
        };
        let mut outside: Vec<Slot> = Vec::new();
        for term in TermRef::Number(body).terms() {
            match term {
                TermRef::Number(Expr::Var(variable)) => outside.push(Slot::Number(*variable)),
                TermRef::List(List::Var(array, _))
                    if self.program.arrays[*array].storage == Storage::Local =>
                {
                    outside.push(Slot::Array(*array));
                    outside.extend(self.lengths.get(*array).copied().map(Slot::Number));
                }
                _ => {}
            }
        }
        outside.sort();
        outside.dedup();
        let own: Vec<usize> = given
            .into_iter()
            .map(|bounds| self.variable("x", bounds))
            .collect();
        let body = (own.iter().zip(definition.binder..))
            .fold(body.clone(), |body, (&variable, binder)| {
                body.bind(binder, &Expr::Var(variable))
            });
        let parameters: Vec<Slot> = own.into_iter().map(Slot::Number).chain(outside).collect();
        let function = Call {
            name: self.function_name(&call.name.0),
            arguments: parameters.iter().copied().map(Rvalue::from).collect(),
            returns: Returns::Number,
        };
        let outer = (
            std::mem::take(&mut self.open),
            self.recursion.replace((function.clone(), value.clone())),
        );
        let body = self.block(OpenBlock::default(), |builder| {
            let result = builder.lower(&body)?;
            builder.push(Instruction::Return(result.into()));
            Ok(())
        })?;
        (self.open, self.recursion) = outer;
        self.program.functions.push(Routine {
            name: function.name.clone(),
            about: String::new(),
            parameters,
            returns: Returns::Number,
            body,
        });
        Ok((function, value))
    }
}
