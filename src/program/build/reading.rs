//! The code that reads the lines of one round.

use super::builder::Builder;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::bounds::conditions::{defined, is_sure};
use crate::bounds::intervals::Bounds;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Fold, List, Op};
use crate::kernel::game::{Field, Level, Line};
use crate::program::plan::reliance::Admitted;
use crate::program::tree::{Instruction, Slot};

pub(super) struct ReadingCode<'a> {
    pub input: &'a Input,
    pub admitted: &'a Admitted,
}

impl ReadingCode<'_> {
    /// At its line of zeros, this leaves the loop around it.
    pub fn lines(&self, builder: &mut Builder, level: &Level) -> Result<()> {
        for (index, line) in level.lines.iter().enumerate() {
            let may_be_zeros = index == 0 && level.zero_line().is_some();
            let may_be_lone = may_be_zeros && line.has_long_zeros(|list| builder.lengths[list]);
            if line.is_records && line.fields.len() > 1 {
                self.member_by_member(builder, &Vec::from_iter(line.lists()), false)?;
                continue;
            }
            for (place, &field) in line.fields.iter().enumerate() {
                self.field(builder, field, may_be_lone && place == 0)?;
            }
            if may_be_zeros {
                stop_at_zeros(builder, line)?;
            }
        }
        // What is left is the count of the next level.
        level.fields.iter().try_for_each(|field| match *field {
            Field::Number(variable) => self.work_out(builder, variable),
            Field::List(_) => Ok(()),
        })
    }

    /// `may_be_lone` says that a last 0 here ends the cases.
    fn field(&self, builder: &mut Builder, field: Field, may_be_lone: bool) -> Result<()> {
        let range = self.admitted.range(field).clone();
        match field {
            Field::Number(variable) => read(builder, variable, range, may_be_lone),
            Field::List(list) if may_be_lone => self.member_by_member(builder, &[list], true)?,
            Field::List(list) => {
                let length = builder.lengths[list];
                self.work_out(builder, length)?;
                builder.push(Instruction::ReadArray(list, Expr::Var(length), range));
            }
        }
        Ok(())
    }

    /// Reads the first member of each of `lists`, then the second, and so on.
    fn member_by_member(
        &self,
        builder: &mut Builder,
        lists: &[usize],
        may_be_lone: bool,
    ) -> Result<()> {
        let length = builder.lengths[lists[0]];
        self.work_out(builder, length)?;
        let mut members: Vec<(usize, usize)> = Vec::new();
        for &list in lists {
            builder.push(Instruction::Zeros(list, Expr::int(0)));
            let name = format!("one_{}", builder.program.arrays[list].name);
            members.push((
                list,
                builder.named(name, self.admitted.lists[list].members.clone()),
            ));
        }
        let record = |builder: &mut Builder, may_be_lone: bool| {
            for &(list, member) in &members {
                read(
                    builder,
                    member,
                    self.admitted.lists[list].members.clone(),
                    may_be_lone,
                );
                builder.push(Instruction::Push(list, Expr::Var(member)));
            }
            Ok(())
        };
        if may_be_lone {
            builder.when(Expr::Var(length).with(Op::Gt, 0), |builder| {
                record(builder, true)
            })?;
        }
        let indices = List::Range([Expr::int(may_be_lone), Expr::Var(length), Expr::int(1)]);
        let bounds = self.admitted.variables[length]
            .clone()
            .union(Interval::new(0, 1));
        builder.for_each("i", bounds, indices, |builder, _| record(builder, false))
    }

    /// Declares a length or a count that has a formula, unless that is done.
    fn work_out(&self, builder: &mut Builder, variable: usize) -> Result<()> {
        let is_declared = builder
            .open
            .iter()
            .any(|block| block.declared.contains(&Slot::Number(variable)));
        let Some(formula) = self.input.layout.formula(variable).filter(|_| !is_declared) else {
            return Ok(());
        };
        let bounds = Bounds::new(&self.admitted.variables, &self.admitted.lists);
        let needs = Expr::all([defined(formula), formula.clone().with(Op::Ge, 0).folded()]);
        for condition in needs
            .conjuncts()
            .into_iter()
            .filter(|own| !is_sure(own, &bounds))
        {
            builder.require(condition, &self.input.problem.variables)?;
        }
        let value = builder.lower(formula)?;
        builder.push(Instruction::Let(variable, value.into()));
        Ok(())
    }
}

impl Builder {
    /// Ends the program unless `condition`, whose variables have these `names`, holds.
    pub(super) fn require(&mut self, condition: &Expr, names: &[String]) -> Result<()> {
        let holds = self.lower(condition)?;
        let message = format!("this program needs {}", condition.show_condition(names));
        self.push_if(!holds, Instruction::Fail(message));
        Ok(())
    }
}

fn read(builder: &mut Builder, variable: usize, range: Interval, may_be_lone: bool) {
    builder.push(Instruction::Read(variable, range));
    if may_be_lone {
        builder.push_if(Expr::Var(variable).with(Op::Eq, 0), Instruction::BreakAtEnd);
    }
}

fn stop_at_zeros(builder: &mut Builder, line: &Line) -> Result<()> {
    let line = &line.fields;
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
