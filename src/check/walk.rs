//! The step test. At a position too large to search, a rule must say won just when some move leaves a position
//! that it says is lost. Losses are rare and tell the most, so it walks towards them.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::draws::{Draws, Reach};
use super::question::Question;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Fate;
use crate::base::random::below;
use crate::find::guess::Examples;
use crate::kernel::game::State;
use crate::machine::{Listed, Mover};
use crate::play::{Position, Setting, has_start};
use crate::solver::Solver;

/// The walks of a round, and the most positions of one.
const WALKS: usize = 40;
const STRIDES: usize = 6;
/// So many positions that are no cases must bear a guess out, before it is taken to speak of them all.
const TRIALS: usize = 200;

pub(super) enum Walked {
    /// The step holds at so many positions that no exact answer was sought for.
    Holds(u64),
    /// It fails at this case, so the claim is wrong there or at one of these, which its moves leave.
    Fails(State, Vec<State>),
}

/// What the moves from one case show.
enum Step {
    /// It holds, and the walk may go on to this case.
    Holds(Option<State>),
    Unknown(Option<State>),
    Fails(Vec<State>),
}

/// The most successors that are kept to look for the mistake in.
const MAX_SUSPECTS: usize = 16;

struct Walker<'a> {
    question: &'a Question<'a>,
    /// Whether the claim is held to be right even at positions where no case starts.
    speaks_of_all: bool,
}

impl Question<'_> {
    /// A guess `may_be_stretched` to the positions beyond the limits, if it is right in small ones: at worst it is then
    /// withheld. What a user claims is tested only where it is made.
    pub(super) fn walk(
        &self,
        may_be_stretched: bool,
        is_known: impl Fn(&State) -> bool,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Walked {
        let game = self.game;
        // The step needs the rule of the one who moves next, where that one stands.
        if !game.is_impartial() || game.has_draws() || has_start(game) {
            return Walked::Holds(0);
        }
        let walker = Walker {
            question: self,
            speaks_of_all: may_be_stretched
                && self.is_right_beyond_the_limits(solver, &budget.share(0.1)),
        };
        let mut held = Examples::new(game.telling_fields());

        let mut draws = Draws::new(game, &self.constants(), Reach::Far, 1 << 32);
        let failure = draws.each(WALKS, budget, |mut case, rng, budget| {
            for _ in 0..STRIDES {
                if is_known(&case) || held.has(&case) {
                    break;
                }
                let next = match walker.step(&case, rng, budget)? {
                    Step::Fails(suspects) => return Ok(Some(Walked::Fails(case, suspects))),
                    Step::Holds(next) => {
                        held.add(case, 0);
                        next
                    }
                    Step::Unknown(next) => next,
                };
                let Some(next) = next else { break };
                case = next;
            }
            Ok(None)
        });
        failure.unwrap_or(Walked::Holds(held.count() as u64))
    }

    /// Shows `visit` each position that a move leaves of `case`, until it breaks. There is no result if numbers are
    /// too large for the machine.
    fn each_target(
        &self,
        case: &State,
        budget: &Budget,
        mut visit: impl FnMut(Position) -> Result<ControlFlow<()>>,
    ) -> Result<Option<Listed>> {
        let game = self.game;
        let words = game.words_of(&game.start_of(case, budget)?);
        let Some(words) = words.iter().map(Int::small).collect::<Option<Vec<i64>>>() else {
            return Ok(None);
        };
        let setting = Setting {
            game,
            case: Some(case),
            is_unordered: false,
        };
        let mut error: Option<Error> = None;
        budget.spend(3000)?;
        let listed = Mover::new(setting, self.first).each_move(&words, budget, |words| {
            let words: Vec<Int> = words.iter().map(|&word| word.into()).collect();
            let flow = budget
                .spend(40 + 4 * words.len())
                .and_then(|()| visit(game.position_from(&words)));
            flow.unwrap_or_else(|own| {
                error = Some(own);
                ControlFlow::Break(())
            })
        })?;
        error.map_or(Ok(listed), Err)
    }

    /// Whether the claim gives the exact answers at the positions that small cases lead to and that are no cases.
    fn is_right_beyond_the_limits(&self, solver: &mut Solver, budget: &Budget) -> bool {
        let (game, mut trials) = (self.game, 0);
        let verdict =
            Draws::new(game, &[], Reach::Short, 1 << 33).each(WALKS, budget, |case, _, budget| {
                let mut is_wrong = false;
                solver.enter(&case);
                self.each_target(&case, budget, |target| {
                    if game.case_at(&case, &target, budget)?.is_none() {
                        let claimed = game
                            .moved_to(&case, &target)
                            .holds(&self.claim, budget)
                            .ok();
                        is_wrong = claimed != Some(solver.wins(&target, self.first, budget)?);
                        trials += 1;
                    }
                    Ok(if is_wrong {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    })
                })?;
                Ok((is_wrong || trials >= TRIALS).then_some(!is_wrong))
            });
        verdict == Some(true)
    }
}

impl Walker<'_> {
    /// What the claim says of `target`, which a move leaves of `case`, if it speaks of it; and the case that starts there, if any.
    fn verdict(
        &self,
        case: &State,
        target: &Position,
        budget: &Budget,
    ) -> Result<(Option<bool>, Option<State>)> {
        let Question { game, claim, .. } = self.question;
        let next = match game.case_at(case, target, budget)? {
            Some(next) if self.question.is_asked(&next, budget)? => Some(next),
            _ => None,
        };
        let claimed = match &next {
            Some(next) => next.holds(claim, budget).ok(),
            None if self.speaks_of_all => game.moved_to(case, target).holds(claim, budget).ok(),
            None => None,
        };
        Ok((claimed, next))
    }

    fn step(&self, case: &State, rng: &mut Rng, budget: &Budget) -> Result<Step> {
        let question = self.question;
        if !question.is_asked(case, budget)? {
            return Ok(Step::Unknown(None));
        }
        let wins = case.holds(&question.claim, budget)?;
        let (mut are_all_spoken_of, mut count) = (true, 0);
        let mut lost: Option<Option<State>> = None;
        let mut some: Vec<State> = Vec::new();
        let listed = question.each_target(case, budget, |target| {
            let (claimed, next) = self.verdict(case, &target, budget)?;
            are_all_spoken_of &= claimed.is_some();
            if claimed == Some(false) {
                lost = Some(next);
                return Ok(ControlFlow::Break(()));
            }
            // Each of the cases is as likely to be kept.
            if let Some(next) = next {
                count += 1;
                some.push(next);
                let place = below(rng, count);
                let last = some.len() - 1;
                some.swap(place.min(last), last);
                some.truncate(MAX_SUSPECTS);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(match (lost, listed) {
            (Some(next), _) if wins => Step::Holds(next),
            (Some(next), _) => Step::Fails(Vec::from_iter(next)),
            (None, Some(Listed::Stuck(fate))) if wins == (fate == Fate::Wins) => Step::Holds(None),
            (None, Some(Listed::Stuck(_))) => Step::Fails(Vec::new()),
            (None, Some(Listed::All)) if are_all_spoken_of && wins => Step::Fails(some),
            (None, Some(Listed::All)) if are_all_spoken_of => Step::Holds(some.into_iter().next()),
            _ => Step::Unknown(some.into_iter().next()),
        })
    }
}
