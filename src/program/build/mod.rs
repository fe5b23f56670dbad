//! From a plan to a program's tree.

mod asks;
mod automaton;
mod builder;
mod cases;
mod folds;
mod keys;
mod members;
mod moves;
pub(super) mod names;
mod output;
mod reading;
mod recursion;
mod rows;
mod rule;
mod search;
mod subsets;
mod table;
pub(super) mod unaided;
pub(super) mod validator;
mod value_machine;

use crate::base::int::Int;
use crate::base::interval::Interval;
use std::rc::Rc;

use self::asks::{AskCode, Means};
use self::builder::{Builder, OpenBlock};
use self::cases::{Answering, CaseCode, SharedFold};
use self::search::SearchCode;
use self::subsets::SubsetsCode;
use self::table::TableCode;
use self::value_machine::ValueCode;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::expr::List;
use crate::kernel::game::Game;
use crate::program::plan::asks::{movers, rule_of};
use crate::program::plan::reliance::Admitted;
use crate::program::plan::{Export, Plan};
use crate::program::tree::{Call, Instruction, Program, Returns, Rvalue};

pub(super) fn build(export: &Export, admitted: &Admitted) -> Result<Program> {
    let game = &export.game;
    let mut builder = Builder::new(game, &export.input, admitted);
    let table = match &export.plan {
        Plan::Table(plan) => Some(TableCode::new(
            &mut builder,
            game,
            plan,
            &export.input.layout,
        )?),
        _ => None,
    };
    let answering = match export.output.verdicts().filter(|_| export.is_plain()) {
        Some(verdicts) => {
            let shared = SharedFold::all(&mut builder, export);
            let first_wins = first_wins(&mut builder, export, table.as_ref(), &shared)?;
            Answering::Verdict {
                shared,
                first_wins,
                verdicts,
            }
        }
        None => Answering::Questions(Rc::new(questions(
            &mut builder,
            export,
            admitted,
            table.as_ref(),
        )?)),
    };
    let cases = CaseCode {
        export,
        admitted,
        table,
        answering,
    };
    builder.program.main =
        builder.block(OpenBlock::default(), |builder| cases.rounds(builder, 0))?;
    builder.program.prune();
    Ok(builder.program)
}

/// Adds the function that says whether the starter wins a case.
fn first_wins(
    builder: &mut Builder,
    export: &Export,
    table: Option<&TableCode<'_>>,
    shared: &[SharedFold],
) -> Result<Call> {
    let machines = export
        .solved()
        .and_then(|solved| solved.solution().machines());
    if let Some(machine) = export.value_machine() {
        let piles = starting_piles(&export.game);
        let values = ValueCode::new(
            builder,
            &machine,
            builder.bounds().of_list(&piles).members.high,
        )?;
        return builder.function("first_wins", "", Returns::Truth, |builder| {
            let wins = values.wins(builder, &piles)?;
            builder.push(Instruction::Return(Rvalue::Truth(wins)));
            Ok(())
        });
    }
    builder.function("first_wins", "", Returns::Truth, |builder| {
        builder.open[0].known = shared.iter().map(SharedFold::stand_in).collect();
        match (table, export.rule(), machines) {
            (Some(table), ..) => table.look_up(builder, export.first),
            (_, Some(rule), _) => rule::write(builder, &export.game, &rule),
            (.., Some(machines)) => automaton::write(builder, &machines[export.first]),
            _ => Err(Error::undecided("the rule has no cases to write out")),
        }
    })
}

/// Adds the functions that the output's questions need.
fn questions(
    builder: &mut Builder,
    export: &Export,
    admitted: &Admitted,
    table: Option<&TableCode<'_>>,
) -> Result<AskCode> {
    let (game, first) = (&export.game, export.first);
    let (mut value, mut piles) = (export.value_of_a_pile().cloned(), None);
    let means = match (
        &export.plan,
        table,
        export
            .solved()
            .and_then(|solved| solved.solution().machines()),
    ) {
        (Plan::Search(plan), ..) => {
            piles = plan
                .tokens
                .is_none()
                .then(|| plan.piles_with(admitted.headroom));
            Means::Search(Box::new(SearchCode::new(
                builder,
                game,
                plan,
                admitted.headroom,
            )?))
        }
        (Plan::Subsets(plan), ..) => {
            piles = Some(plan.piles.clone());
            Means::Subsets(Box::new(SubsetsCode::new(builder, game, plan)?))
        }
        (Plan::Runs(plan), ..) => Means::Formula(Player::BOTH.map(|_| Some(plan.wins(game)))),
        (_, Some(table), _) => {
            value = Some(table.entry(builder, first));
            Means::Formula(Player::BOTH.map(|mover| Some(table.formula(builder, mover))))
        }
        _ if let Some(machine) = export.value_machine() => {
            // A move, or a question, may lead somewhat past the piles of a case.
            let most = builder.bounds().of_list(&starting_piles(game)).members.high;
            Means::Values(ValueCode::new(
                builder,
                &machine,
                most.map(|most| &most * &Int::from(2)),
            )?)
        }
        (.., Some(machines)) if export.rule().is_none() => {
            // The functions take any piles that leave their own values room in 64 bits.
            for pile in &mut builder.program.bounds[..game.piles.len()] {
                *pile = pile.clone().union(Interval::new(0, 2 * 10_i64.pow(18)));
            }
            let mut calls: [Option<Call>; 2] = Default::default();
            for mover in movers(&export.output, first) {
                let name = ["left_wins", "right_wins"][mover];
                calls[mover as usize] =
                    Some(builder.function(name, "", Returns::Truth, |builder| {
                        automaton::write(builder, &machines[mover])
                    })?);
            }
            Means::Call(calls)
        }
        _ => Means::Formula(
            Player::BOTH.map(|mover| Some(rule_of(export.known()?, game, mover)?.formula())),
        ),
    };
    Ok(AskCode::new(game, first, means, value, piles))
}

fn starting_piles(game: &Game) -> List {
    let start = game.lists()[0].start.clone();
    start.unwrap_or_else(|| game.whole_list(0))
}
