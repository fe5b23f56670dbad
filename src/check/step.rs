//! Lists where the induction step of a claim fails. The claim is then wrong there or one move later.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::question::Question;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Shape, State};
use crate::kernel::lists::{ListProver, Suspect};
use crate::kernel::rule::Rule;
use crate::play::{ListGame, Play, Position};
use crate::solver::Solver;

/// The most moves that are followed from one list.
const MAX_TARGETS: usize = 4096;

pub(super) enum StepTest {
    /// A search shows the claim to be wrong in this case.
    Wrong(State),
    /// The step fails at this position, and the claim is made of it and of all that its moves leave.
    Fail(String),
    Unknown,
}

/// A list where the step of `rules` fails, if the game is on a list and the kernel finds one.
pub(super) fn failure(game: &Game, rules: &[Rule; 2], budget: &Budget) -> Option<Suspect> {
    matches!(game.shape(), Shape::List).then_some(())?;
    ListProver::new(game, budget)
        .ok()?
        .prove(rules.clone(), budget)
        .ok()?
        .err()
}

impl Question<'_> {
    pub(super) fn try_steps(
        &self,
        suspects: &[Suspect],
        solver: &mut Solver,
        budget: &Budget,
    ) -> StepTest {
        let mut steps = StepTest::Unknown;
        for suspect in suspects {
            match self.try_step(suspect, solver, budget) {
                wrong @ StepTest::Wrong(_) => return wrong,
                fail @ StepTest::Fail(_) if matches!(steps, StepTest::Unknown) => steps = fail,
                _ => {}
            }
        }
        steps
    }

    fn try_step(&self, suspect: &Suspect, solver: &mut Solver, budget: &Budget) -> StepTest {
        let Some(rules) = self.game.list.as_deref() else {
            return StepTest::Unknown;
        };
        let (parameters, members) = suspect.position(self.game);
        let (play, position) = (
            ListGame::new(self.game, rules, &parameters),
            Position::flat(members),
        );
        // The kernel's word stands for a rule over the list. In a sum it is about one pile's value, not the claim.
        let is_known_to_fail = matches!(self.game.shape(), Shape::List);
        let targets = targets(play, &position, budget).filter(|_| is_known_to_fail);
        let mut are_all_cases = targets.is_some();
        for position in std::iter::once(&position).chain(targets.iter().flatten()) {
            match self.case_starting_at(suspect, position, budget) {
                Ok(None) => are_all_cases = false,
                Ok(Some(case))
                    if matches!(self.is_wrong(&case, solver, budget), Ok(Some(true))) =>
                {
                    return StepTest::Wrong(case);
                }
                // What there was no time to look at may be a case.
                Ok(Some(_)) | Err(_) => {}
            }
        }
        let is_of_all_lists = self.given == Expr::TRUE
            && !self.game.problem.restricts_starts()
            && !self.game.starts_a_list();
        match is_known_to_fail && (is_of_all_lists || are_all_cases) {
            true => StepTest::Fail(position.brief()),
            false => StepTest::Unknown,
        }
    }

    /// A case that the claim is about, with the parameters of `suspect`.
    fn case_starting_at(
        &self,
        suspect: &Suspect,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<State>> {
        let Ok(list) = self.game.plain_list() else {
            return Ok(None);
        };
        let suspect = Suspect {
            values: suspect.values.clone(),
            list: Some((list.id, position.0.clone())),
        };
        let Some(case) = self.real_case(suspect, budget)? else {
            return Ok(None);
        };
        let starts_there = self.game.start_of(&case, budget)? == *position;
        Ok(
            (starts_there && self.holds(&self.given, Setting::Given, &case, budget)?)
                .then_some(case),
        )
    }
}

/// What the moves of either player leave, unless those are too many.
fn targets(play: ListGame<'_>, position: &Position, budget: &Budget) -> Option<BTreeSet<Position>> {
    let mut targets: BTreeSet<Position> = BTreeSet::new();
    for mover in Player::BOTH {
        let mut add = |target: Position| {
            targets.insert(target);
            if targets.len() < MAX_TARGETS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        play.each_move(position, mover, budget, &mut add).ok()?;
    }
    (targets.len() < MAX_TARGETS).then_some(targets)
}
