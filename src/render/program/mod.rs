//! A solution to submit. It is built once, as a [`tree`], and each language then writes that out.

mod automaton;
mod builder;
mod cpp;
mod folds;
mod header;
mod infix;
mod names;
mod python;
mod rule;
mod rust;
mod table;
mod text;
mod tree;
mod values;

use self::builder::{Builder, Frame};
pub(super) use self::header::cost;
use self::table::TableCode;
use self::tree::{Program, Returns, Statement};
use crate::base::error::{Error, Result};
use crate::kernel::expr::{Expr, Fold, List, Op};
use crate::kernel::game::{Field, Repetition};
use crate::report::export::{Export, Means};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Python,
    Rust,
}

/// A program that reads the judge's input and prints each case's winner.
pub fn program(export: &Export, language: Language) -> Result<String> {
    let program = build(export)?;
    let verdicts = [export.first, export.first.opponent()].map(|player| export.game.name(player));
    let is_wide = || match program.widest() {
        Some(..=63) => Ok(false),
        Some(..=126) => Ok(true),
        _ => Err(Error::undecided(
            "within the limits, a value may need more than 128 bits; export python instead",
        )),
    };
    let (mark, code) = match language {
        Language::Cpp => ("//", cpp::write(&program, is_wide()?, verdicts)),
        Language::Python => ("#", python::write(&program, verdicts)),
        Language::Rust => ("//", rust::write(&program, is_wide()?, verdicts)),
    };
    let header: String = header::lines(export)
        .iter()
        .map(|line| text::comment(mark, line))
        .collect();
    Ok(header + &code)
}

fn build(export: &Export) -> Result<Program> {
    let game = &export.game;
    let mut builder = Builder::new(&export.input);
    let table = match &export.means {
        Means::Table(plan) => Some(TableCode::new(&mut builder, game, plan)?),
        _ => None,
    };
    let first_wins = builder.function("first_wins", "", Returns::Truth, |builder| {
        let rule = export.rule();
        write_start(
            builder,
            export,
            rule.as_ref().map(|rule| game.on_the_input(&rule.formula())),
        )?;
        match (
            &table,
            rule,
            export
                .solved()
                .and_then(|solved| solved.solution().machines()),
        ) {
            (Some(table), ..) => table.look_up(builder, export.first)?,
            (_, Some(rule), _) => rule::write(builder, game, &rule)?,
            (.., Some(machines)) => automaton::write(builder, &machines[export.first])?,
            _ => return Err(Error::undecided("the rule has no cases to write out")),
        }
        Ok(())
    })?;
    builder.program.main = builder.block(Frame::default(), |builder| {
        export
            .input
            .layout
            .header
            .iter()
            .for_each(|line| read(builder, line));
        table
            .iter()
            .for_each(|table| table.before_the_cases(builder));
        write_cases(builder, export, first_wins)
    })?;
    Ok(builder.program)
}

/// Works out the piles of `start`: those that `formula` reads, or else all.
fn write_start(builder: &mut Builder, export: &Export, formula: Option<Expr>) -> Result<()> {
    let mut readers = formula.map_or_else(|| export.game.here(), |formula| vec![formula]);
    let mut needed: Vec<(usize, Expr)> = Vec::new();
    for (pile, value) in export.input.problem.start.iter().rev() {
        if readers
            .iter()
            .any(|reader| Field::Number(*pile).is_read_by(reader))
        {
            readers.push(value.clone());
            needed.push((*pile, export.game.on_the_input(value)));
        }
    }
    for (pile, value) in needed.into_iter().rev() {
        let value = builder.lower(&value)?;
        builder.push(Statement::Let(pile, value));
    }
    Ok(())
}

fn read(builder: &mut Builder, line: &[Field]) {
    for field in line {
        builder.push(match *field {
            Field::Number(variable) => Statement::Read(variable),
            Field::List(list) => Statement::ReadArray(list, Expr::Var(builder.lengths[list])),
        });
    }
}

fn write_cases(builder: &mut Builder, export: &Export, first_wins: usize) -> Result<()> {
    let layout = &export.input.layout;
    let case = |builder: &mut Builder| {
        for (index, line) in layout.case.iter().enumerate() {
            read(builder, line);
            if index == 0 && layout.repetition == Repetition::UntilZero {
                // A list on that line is empty if its length, which stands before it, is zero.
                let is_zero = |field: &Field| match *field {
                    Field::Number(variable) => Some(Expr::Var(variable).with(Op::Eq, 0)),
                    Field::List(list) if line.contains(&Field::Number(builder.lengths[list])) => {
                        None
                    }
                    Field::List(list) => Some(!Expr::Fold(Fold::Any, Box::new(builder.list(list)))),
                };
                let are_zeros = Expr::all(line.iter().filter_map(is_zero));
                let are_zeros = builder.lower(&are_zeros)?;
                builder.push_if(are_zeros, Statement::Break);
            }
        }
        builder.push(Statement::Answer(first_wins));
        Ok(())
    };
    match layout.repetition {
        Repetition::Once => case(builder),
        Repetition::Times(count) => {
            let rounds = List::Range([Expr::int(0), Expr::Var(count), Expr::int(1)]);
            builder.for_each(
                "test",
                export.input.variables[count].clone(),
                rounds,
                |builder, _| case(builder),
            )
        }
        Repetition::UntilEnd | Repetition::UntilZero => {
            let block = builder.block(
                Frame {
                    is_loop: true,
                    ..Frame::default()
                },
                case,
            )?;
            builder.push(Statement::WhileInput(block));
            Ok(())
        }
    }
}
