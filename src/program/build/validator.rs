//! From a layout and its limits to the tree of an input validator.

use super::builder::{Builder, OpenBlock};
use super::names::word;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::conditions::{defined, for_all, is_sure};
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Label, List, Op};
use crate::kernel::game::{Field, Game, Level, Line, Repetition};
use crate::program::plan::reliance::{Admitted, Ranges};
use crate::program::tree::Instruction;
use crate::program::tree::validator::{Step, Validator};

/// No file has more rounds, which bounds a total whose terms may be negative.
const MAX_ROUNDS: i64 = 1 << 31;

pub(in crate::program) fn validator(game: &Game, input: &Input) -> Result<Validator> {
    let ranges = Ranges {
        variables: input.variables.clone(),
        members: Vec::from_iter(input.lists.iter().map(|list| list.members.clone())),
    };
    let admitted = &Admitted::new(input, &ranges, &conditions(game, input));
    let mut code = ValidatorCode {
        game,
        input,
        admitted,
        builder: Builder::new(game, input, admitted),
        totals: Vec::new(),
        worked_out: Vec::new(),
    };
    let steps = code.file()?;
    Ok(Validator {
        program: code.builder.program,
        steps,
    })
}

/// All that a case must meet. Each has a value where those before it hold.
fn conditions(game: &Game, input: &Input) -> Vec<Expr> {
    let (problem, layout) = (&input.problem, &input.layout);
    let mut conditions: Vec<Expr> = Vec::new();
    // Elsewhere a line of zeros is the very line that ends the rounds.
    let zero_lines = layout.levels.iter().filter_map(Level::zero_line);
    for line in zero_lines.filter(|line| line.lists().next().is_some()) {
        let is_zero = |field: &Field| match *field {
            Field::Number(variable) => Expr::Var(variable).with(Op::Eq, 0),
            Field::List(list) => {
                let whole = List::Var(list, Label(problem.lists[list].name.as_str().into()));
                for_all(whole, |member| member.clone().with(Op::Eq, 0))
            }
        };
        conditions.push(!Expr::all(line.fields.iter().map(is_zero)));
    }
    let limits = problem.limits.iter().map(|limit| &limit.condition);
    conditions.extend(limits.filter(|limit| !layout.is_tie(limit)).cloned());
    if problem.open.is_empty() {
        let natural = game.lists().iter().filter(|list| !list.is_signed);
        for piles in natural.filter_map(|list| list.start.clone()) {
            conditions.push(for_all(piles, |pile| pile.clone().with(Op::Ge, 0)));
        }
        conditions.push(game.legal.clone());
    }
    let whole = game.on_the_input(&Expr::all(conditions));
    let parts = whole.conjuncts().into_iter();
    let terms = problem.totals.iter().map(|total| defined(&total.term));
    let in_order = parts.flat_map(|part| [defined(part), part.clone()]);
    let all = Expr::all(in_order.chain(terms));
    all.conjuncts().into_iter().cloned().collect()
}

struct ValidatorCode<'a> {
    game: &'a Game,
    input: &'a Input,
    admitted: &'a Admitted,
    builder: Builder,
    /// The variable of each total.
    totals: Vec<usize>,
    /// The lengths and counts with a formula that have their values by now.
    worked_out: Vec<usize>,
}

impl ValidatorCode<'_> {
    fn file(&mut self) -> Result<Vec<Step>> {
        let mut declarations: Vec<Instruction> = Vec::new();
        for total in &self.input.problem.totals {
            let term = self.builder.bounds().of(&total.term);
            let bounds = Interval {
                low: term.low.map(|low| &low.min(Int::ZERO) * &MAX_ROUNDS.into()),
                high: Some(total.most.clone().max(Int::ZERO)),
            };
            let name = match total.term {
                Expr::Var(variable) => {
                    format!("total_{}", word(&self.input.problem.variables[variable]))
                }
                _ => "total".into(),
            };
            let variable = self.builder.named(name, bounds);
            declarations.push(Instruction::Let(variable, Expr::int(0).into()));
            self.totals.push(variable);
        }
        let mut steps = Vec::from_iter(self.piece(declarations));
        steps.extend(self.rounds(0)?);
        Ok(steps)
    }

    fn rounds(&mut self, depth: usize) -> Result<Vec<Step>> {
        let level = &self.input.layout.levels[depth];
        let mut round: Vec<Step> = Vec::new();
        for line in &level.lines {
            self.line(line, &mut round)?;
        }
        for field in &level.fields {
            if let Field::Number(variable) = *field {
                round.extend(self.work_out(variable)?);
            }
        }
        round.extend(self.checks(depth)?);
        if depth < self.input.layout.depth() {
            round.extend(self.rounds(depth + 1)?);
        }
        Ok(match level.repetition {
            Repetition::Once => round,
            Repetition::Times(count) => vec![Step::Times(count, round)],
            Repetition::UntilEnd => vec![Step::UntilEnd(round)],
            Repetition::UntilZero => {
                let zeros = level.zero_line().map(Line::zeros);
                vec![Step::UntilLine(zeros.unwrap_or_default(), round)]
            }
        })
    }

    fn line(&mut self, line: &Line, steps: &mut Vec<Step>) -> Result<()> {
        if line.is_records {
            return self.records(&Vec::from_iter(line.lists()), steps);
        }
        // The lengths of the lists so far, while the line may still be empty.
        let mut before: Option<Vec<usize>> = Some(Vec::new());
        for (place, &field) in line.fields.iter().enumerate() {
            let range = self.admitted.range(field).clone();
            let (read, may_be_empty) = match field {
                Field::Number(variable) => {
                    self.piece(vec![Instruction::Read(variable, range.clone())]);
                    (Step::Number(variable, range), None)
                }
                Field::List(array) => {
                    let length = self.builder.lengths[array];
                    steps.extend(self.work_out(length)?);
                    self.piece(vec![Instruction::ReadArray(
                        array,
                        Expr::Var(length),
                        range.clone(),
                    )]);
                    let read = Step::List {
                        array,
                        length,
                        range,
                    };
                    let may_be_zero = !self.admitted.variables[length].never_below(1);
                    (read, may_be_zero.then_some(length))
                }
            };
            let own = may_be_empty.map(|length| vec![length]);
            if place > 0 {
                steps.push(Step::Blank(before.iter().chain(&own).cloned().collect()));
            }
            steps.push(read);
            before = before.zip(own).map(|(before, own)| [before, own].concat());
        }
        steps.push(Step::LineEnd);
        Ok(())
    }

    /// A line for each place in `lists`.
    fn records(&mut self, lists: &[usize], steps: &mut Vec<Step>) -> Result<()> {
        let length = self.builder.lengths[lists[0]];
        steps.extend(self.work_out(length)?);
        let empty = |&list: &usize| Instruction::Zeros(list, Expr::int(0));
        steps.extend(self.piece(lists.iter().map(empty).collect()));
        let mut record: Vec<Step> = Vec::new();
        for (place, &list) in lists.iter().enumerate() {
            record.extend((place > 0).then(|| Step::Blank(Vec::new())));
            let range = self.admitted.lists[list].members.clone();
            record.push(Step::Member(list, range));
        }
        record.push(Step::LineEnd);
        steps.push(Step::Times(length, record));
        Ok(())
    }

    /// Declares a length or a count that has a formula, unless that is done.
    fn work_out(&mut self, variable: usize) -> Result<Option<Step>> {
        let input = self.input;
        let formula = input.layout.formula(variable);
        let Some(formula) = formula.filter(|_| !self.worked_out.contains(&variable)) else {
            return Ok(None);
        };
        self.worked_out.push(variable);
        self.code(|builder| {
            let needs = Expr::all([defined(formula), formula.clone().with(Op::Ge, 0).folded()]);
            for condition in needs.conjuncts() {
                if !is_sure(condition, &builder.bounds()) {
                    expect(builder, condition, input)?;
                }
            }
            let value = builder.lower(formula)?;
            builder.push(Instruction::Let(variable, value.into()));
            Ok(())
        })
    }

    /// The limits and the totals that a round of this level settles.
    fn checks(&mut self, depth: usize) -> Result<Option<Step>> {
        let (input, admitted) = (self.input, self.admitted);
        let layout = &input.layout;
        let starts = self.needed_starts();
        let last_start = |check: &Expr| {
            let mut piles = starts.iter().map(|start| start.0);
            piles.rfind(|&pile| Field::Number(pile).is_read_by(check))
        };
        let check_after = |builder: &mut Builder, start: Option<usize>| {
            let is_due =
                |check: &&Expr| layout.level_read_by(check) == depth && last_start(check) == start;
            let mut due = admitted.checks.iter().filter(is_due);
            due.try_for_each(|check| expect(builder, check, input))
        };
        let totals = self.totals.clone();
        self.code(|builder| {
            check_after(builder, None)?;
            for (pile, value) in starts.iter().filter(|_| depth == layout.depth()) {
                let value = builder.lower(value)?;
                builder.push(Instruction::Let(*pile, value.into()));
                check_after(builder, Some(*pile))?;
            }
            for (total, variable) in input.problem.totals.iter().zip(totals) {
                if layout.level_read_by(&total.term) == depth {
                    let sum = Expr::Var(variable).op(Op::Add, builder.lower(&total.term)?);
                    let is_too_much = sum.clone().with(Op::Gt, total.most.clone());
                    builder.push_if(is_too_much, broken(&total.text));
                    builder.push(Instruction::Set(variable, sum));
                }
            }
            Ok(())
        })
    }

    /// The piles of `start` that a check or a total reads, in their order.
    fn needed_starts(&self) -> Vec<(usize, Expr)> {
        let problem = &self.input.problem;
        let mut readers = self.admitted.checks.clone();
        readers.extend(problem.totals.iter().map(|total| total.term.clone()));
        let mut needed: Vec<(usize, Expr)> = Vec::new();
        for (pile, value) in problem.start.iter().rev() {
            if readers
                .iter()
                .any(|own| Field::Number(*pile).is_read_by(own))
            {
                let value = self.game.on_the_input(value);
                readers.push(value.clone());
                needed.insert(0, (*pile, value));
            }
        }
        needed
    }

    fn code(&mut self, write: impl FnOnce(&mut Builder) -> Result<()>) -> Result<Option<Step>> {
        let block = self.builder.block(OpenBlock::default(), write)?;
        Ok(self.piece(block))
    }

    fn piece(&mut self, block: Vec<Instruction>) -> Option<Step> {
        let main = &mut self.builder.program.main;
        let places = main.len()..main.len() + block.len();
        main.extend(block);
        (!places.is_empty()).then_some(Step::Code(places))
    }
}

fn expect(builder: &mut Builder, condition: &Expr, input: &Input) -> Result<()> {
    let holds = builder.lower(condition)?;
    let text = condition.show_condition(&input.problem.variables);
    builder.push_if(!holds, broken(&text));
    Ok(())
}

fn broken(limit: &str) -> Instruction {
    Instruction::Fail(format!("expected {limit}"))
}
