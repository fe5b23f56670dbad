//! The body of `main`: reading each case, working out its start, and refusing one that cannot be answered.

use super::builder::{Builder, OpenBlock};
use crate::base::error::Result;
use crate::kernel::expr::{Expr, Fold, List, Op};
use crate::kernel::game::{Field, Repetition};
use crate::program::plan::Export;
use crate::program::plan::reliance::Admitted;
use crate::program::tree::{Call, Instruction, Printed, Rvalue, Slot};

pub(super) struct CaseCode<'a> {
    pub export: &'a Export,
    pub admitted: &'a Admitted,
}

/// When all that a check reads is known.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CheckTime {
    Header,
    State,
    /// Once this pile is worked out.
    Start(usize),
}

impl CaseCode<'_> {
    /// The lines that all the cases share.
    pub fn header(&self, builder: &mut Builder) -> Result<()> {
        for line in &self.export.input.layout.header {
            self.line(builder, line);
        }
        self.check(builder, CheckTime::Header)
    }

    pub fn each(&self, builder: &mut Builder, first_wins: &Call) -> Result<()> {
        let case = |builder: &mut Builder| self.case(builder, first_wins);
        match self.export.input.layout.repetition {
            Repetition::Once => case(builder),
            Repetition::Times(count) => {
                let rounds = List::Range([Expr::int(0), Expr::Var(count), Expr::int(1)]);
                let bounds = self.admitted.variables[count].clone();
                builder.for_each("test", bounds, rounds, |builder, _| case(builder))
            }
            Repetition::UntilEnd | Repetition::UntilZero => {
                let body = OpenBlock {
                    is_loop: true,
                    ..OpenBlock::default()
                };
                let block = builder.block(body, case)?;
                builder.push(Instruction::WhileInput(block));
                Ok(())
            }
        }
    }

    fn case(&self, builder: &mut Builder, first_wins: &Call) -> Result<()> {
        let layout = &self.export.input.layout;
        for (index, line) in layout.case.iter().enumerate() {
            self.line(builder, line);
            if index == 0 && layout.repetition == Repetition::UntilZero {
                stop_at_zeros(builder, line)?;
            }
        }
        self.check(builder, CheckTime::State)?;
        for (pile, value) in self.needed_starts(first_wins) {
            let value = builder.lower(&value)?;
            builder.push(Instruction::Let(pile, value.into()));
            self.check(builder, CheckTime::Start(pile))?;
        }
        let Export { game, first, .. } = self.export;
        let verdicts = [*first, first.opponent()].map(|player| game.name(player).into());
        builder.push(Instruction::Print {
            parts: vec![Printed::Either(Rvalue::Call(first_wins.clone()), verdicts)],
            ends_line: true,
        });
        Ok(())
    }

    fn line(&self, builder: &mut Builder, line: &[Field]) {
        for &field in line {
            let range = self.admitted.range(field).clone();
            builder.push(match field {
                Field::Number(variable) => Instruction::Read(variable, range),
                Field::List(list) => {
                    Instruction::ReadArray(list, Expr::Var(builder.lengths[list]), range)
                }
            });
        }
    }

    /// The piles of `start` that the answer or a check reads, in their order.
    fn needed_starts(&self, first_wins: &Call) -> Vec<(usize, Expr)> {
        let mut readers = self.admitted.checks.clone();
        let mut needed: Vec<(usize, Expr)> = Vec::new();
        for (pile, value) in self.export.input.problem.start.iter().rev() {
            let reads = |reader: &Expr| Field::Number(*pile).is_read_by(reader);
            if first_wins.arguments.contains(&Slot::Number(*pile).into())
                || readers.iter().any(reads)
            {
                let value = self.export.game.on_the_input(value);
                readers.push(value.clone());
                needed.insert(0, (*pile, value));
            }
        }
        needed
    }

    fn time_of(&self, check: &Expr) -> CheckTime {
        let input = &self.export.input;
        let is_read = |field: Field| field.is_read_by(check);
        let mut piles = input.problem.start.iter().map(|start| start.0);
        match piles.rfind(|&pile| is_read(Field::Number(pile))) {
            Some(pile) => CheckTime::Start(pile),
            None if input.layout.case.iter().flatten().copied().any(is_read) => CheckTime::State,
            None => CheckTime::Header,
        }
    }

    fn check(&self, builder: &mut Builder, time: CheckTime) -> Result<()> {
        for check in self
            .admitted
            .checks
            .iter()
            .filter(|check| self.time_of(check) == time)
        {
            let holds = builder.lower(check)?;
            let needs = check.show_condition(&self.export.input.problem.variables);
            builder.push_if(
                !holds,
                Instruction::Fail(format!("this program needs {needs}")),
            );
        }
        Ok(())
    }
}

fn stop_at_zeros(builder: &mut Builder, line: &[Field]) -> Result<()> {
    // A list on that line is empty if its length, which stands before it, is zero.
    let is_zero = |field: &Field| match *field {
        Field::Number(variable) => Some(Expr::Var(variable).with(Op::Eq, 0)),
        Field::List(list) if line.contains(&Field::Number(builder.lengths[list])) => None,
        Field::List(list) => Some(!Expr::Fold(Fold::Any, Box::new(builder.list(list)))),
    };
    let are_zeros = Expr::all(line.iter().filter_map(is_zero));
    let are_zeros = builder.lower(&are_zeros)?;
    builder.push_if(are_zeros, Instruction::Break);
    Ok(())
}
