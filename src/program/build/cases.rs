//! The body of `main`: reading each case, working out its start, and refusing one that cannot be answered.

use crate::kernel::expr::{Expr, List, Op, TermRef};
use std::rc::Rc;

use super::asks::{AskCode, Means};
use super::builder::{Builder, OpenBlock};
use super::reading::ReadingCode;
use super::table::TableCode;
use crate::base::error::Result;
use crate::kernel::game::{Field, Repetition};
use crate::program::plan::reliance::Admitted;
use crate::program::plan::{Export, shared};
use crate::program::tree::{Call, Instruction, Printed, Rvalue, Slot};

pub(super) struct CaseCode<'a> {
    pub export: &'a Export,
    pub admitted: &'a Admitted,
    pub table: Option<TableCode<'a>>,
    pub answering: Answering,
}

pub(super) enum Answering {
    /// One of two lines, by one function.
    Verdict {
        shared: Vec<SharedFold>,
        first_wins: Call,
        verdicts: [String; 2],
    },
    Questions(Rc<AskCode>),
}

/// A fold of the rule that is the same for all the cases of a group, and the variable that holds it.
pub(super) struct SharedFold(Expr, usize);

impl SharedFold {
    pub fn all(builder: &mut Builder, export: &Export) -> Vec<Self> {
        let formula = export
            .rule()
            .map(|rule| export.game.on_the_input(&rule.formula()));
        let mut all: Vec<Self> = Vec::new();
        for fold in formula
            .iter()
            .flat_map(|formula| shared::folds(formula, &export.input.layout))
        {
            if all.iter().all(|known| known.0 != *fold) {
                let bounds = builder.program.bounds_of(fold);
                all.push(Self(fold.clone(), builder.variable("shared", bounds)));
            }
        }
        all
    }

    /// The fold, and what takes its place.
    pub fn stand_in(&self) -> (Expr, Expr) {
        let value = match self.0.is_boolean() {
            true => Expr::Var(self.1).with(Op::Ne, 0),
            false => Expr::Var(self.1),
        };
        (self.0.clone(), value)
    }
}

/// When all that a check reads is known.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CheckTime {
    /// Once the lines of this level are read.
    Level(usize),
    /// Once this pile is worked out.
    Start(usize),
}

impl CaseCode<'_> {
    /// All the rounds of `level`.
    pub fn rounds(&self, builder: &mut Builder, level: usize) -> Result<()> {
        let layout = &self.export.input.layout;
        let round = |builder: &mut Builder| self.round(builder, level);
        match layout.levels[level].repetition {
            Repetition::Once => round(builder),
            Repetition::Times(count) => {
                let rounds = List::Range([Expr::int(0), Expr::Var(count), Expr::int(1)]);
                let bounds = self.admitted.variables[count].clone();
                let name = if level == layout.depth() {
                    "test"
                } else {
                    "group"
                };
                builder.for_each(name, bounds, rounds, |builder, _| round(builder))
            }
            Repetition::UntilEnd | Repetition::UntilZero => {
                let body = OpenBlock {
                    is_loop: true,
                    ..OpenBlock::default()
                };
                let block = builder.block(body, round)?;
                builder.push(Instruction::WhileInput(block));
                Ok(())
            }
        }
    }

    fn round(&self, builder: &mut Builder, level: usize) -> Result<()> {
        let (input, admitted) = (&self.export.input, self.admitted);
        let is_a_case = level == input.layout.depth();
        ReadingCode { input, admitted }.lines(builder, &input.layout.levels[level])?;
        self.check(builder, CheckTime::Level(level))?;
        let shared = match &self.answering {
            Answering::Verdict { shared, .. } => &shared[..],
            Answering::Questions(_) => &[],
        };
        for SharedFold(fold, variable) in shared {
            if input.layout.level_read_by(fold) == level && self.is_passed(*variable) {
                let value = builder.lower(fold)?;
                builder.push(Instruction::Let(*variable, value.into()));
            }
        }
        if is_a_case {
            self.start(builder)?;
        }
        if let Some(table) = &self.table {
            table.after_reading(builder, level)?;
        }
        if let Answering::Questions(asks) = &self.answering
            && let Means::Search(search) = &asks.means
        {
            search.after_reading(builder, level, is_a_case)?;
        }
        if is_a_case {
            self.answer(builder)
        } else {
            self.rounds(builder, level + 1)
        }
    }

    fn start(&self, builder: &mut Builder) -> Result<()> {
        for (pile, value) in self.needed_starts() {
            let value = builder.lower(&value)?;
            builder.push(Instruction::Let(pile, value.into()));
            self.check(builder, CheckTime::Start(pile))?;
        }
        Ok(())
    }

    /// Prints what a case asks for.
    fn answer(&self, builder: &mut Builder) -> Result<()> {
        let asks = match &self.answering {
            Answering::Questions(asks) => asks,
            Answering::Verdict {
                first_wins,
                verdicts,
                ..
            } => {
                let verdict = Printed::Either(Rvalue::Call(first_wins.clone()), verdicts.clone());
                builder.push(Instruction::Print {
                    parts: vec![verdict],
                    ends_line: true,
                });
                return Ok(());
            }
        };
        self.table
            .iter()
            .for_each(|table| table.make_ready(builder));
        if let Means::Subsets(search) = &asks.means {
            search.make_ready(builder)?;
        }
        builder.asks = Some(asks.clone());
        builder.floor = builder.open.len() - 1;
        if self.export.output.reads_winning() {
            asks.find_winning(builder)?;
        }
        builder.print(&self.export.output.0, None)
    }

    /// Whether the answer may read it. What turns out to be unused is pruned.
    fn is_passed(&self, variable: usize) -> bool {
        match &self.answering {
            Answering::Verdict { first_wins, .. } => first_wins
                .arguments
                .contains(&Slot::Number(variable).into()),
            Answering::Questions(_) => true,
        }
    }

    /// The piles of `start` that the answer or a check reads, in their order.
    fn needed_starts(&self) -> Vec<(usize, Expr)> {
        let mut readers = self.admitted.checks.clone();
        let mut needed: Vec<(usize, Expr)> = Vec::new();
        for (pile, value) in self.export.input.problem.start.iter().rev() {
            let reads = |reader: &Expr| Field::Number(*pile).is_read_by(reader);
            let is_a_length = *pile >= self.export.game.piles.len()
                && matches!(self.answering, Answering::Questions(_));
            let is_printed = self
                .export
                .output
                .terms()
                .any(|term| term == TermRef::Number(&Expr::Var(*pile)));
            if (self.is_passed(*pile) && (is_printed || !is_a_length)) || readers.iter().any(reads)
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
            None => CheckTime::Level(input.layout.level_read_by(check)),
        }
    }

    fn check(&self, builder: &mut Builder, time: CheckTime) -> Result<()> {
        for check in self
            .admitted
            .checks
            .iter()
            .filter(|check| self.time_of(check) == time)
        {
            builder.require(check, &self.export.input.problem.variables)?;
        }
        Ok(())
    }
}
