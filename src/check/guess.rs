//! The general guesser's turn: it gets ever more examples and steps, and each fit goes to the kernel and then
//! to cases that it has not seen. Where one is wrong, that case is an example from then on.

use super::examples::Source;
use super::known::{Known, Scope};
use super::offer::{self, Offer, Rejection};
use crate::base::budget::Budget;
use crate::base::player::Player;
use crate::find::guess::{Fit, Guesser, Sought};
use crate::kernel::game::Game;
use crate::play::has_start;
use crate::solver::Solver;

/// The steps of one stage.
struct Stage {
    /// For exact answers.
    examples: u64,
    /// For one set of terms, and for all its sets together.
    terms: u64,
    fitting: u64,
}

const fn stage(examples: u64, terms: u64, fitting: u64) -> Stage {
    Stage {
        examples,
        terms,
        fitting,
    }
}

/// More steps than these find few more rules. More operators would.
const STAGES: [Stage; 4] = [
    stage(3_000_000, 600_000, 8_000_000),
    stage(6_000_000, 4_000_000, 24_000_000),
    stage(20_000_000, 20_000_000, 70_000_000),
    stage(60_000_000, 70_000_000, 130_000_000),
];
/// Those for a search that only improves on what is known, or on a table.
const BRIEF: usize = 2;
/// A fit with no more demerit is taken at once. Any other waits a stage for a better one.
const PLAIN: u8 = 16;
/// The more fits are tried, the more likely is one to pass by chance.
const MAX_OFFERS: usize = 4;
/// A rule that is no harder to read than this is left as it is.
const READABLE: usize = 20;

/// How long to go on without a rule. A brief search is the start of a whole one, so it finds no other rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Patience {
    Brief,
    Whole,
}

/// One search for one player's rule.
struct Quest<'a> {
    source: Source,
    stages: &'a [Stage],
    patience: Patience,
    /// Whether a rule that is not proved is of use.
    takes_unproved: bool,
    /// Where a rule is known already: how hard to read one of use is, at most. It may then have no tricks.
    most_to_read: Option<usize>,
}

/// A rule for each player that has one, if Left does.
pub(super) fn guess(solver: &mut Solver, patience: Patience, budget: &Budget) -> Option<Known> {
    let game = &solver.game().clone();
    let of_cases =
        |first: Player, stages: usize| Quest::for_any_rule(Source::of_cases(game, first), stages);
    let values = Source::of_values(game);
    // Few sums have a rule that is shorter than that of their values.
    let has_a_second_way = values.is_some() && patience == Patience::Whole;
    let source = values.unwrap_or_else(|| Source::of_cases(game, Player::Left));
    let quest = Quest {
        patience,
        ..Quest::for_any_rule(source, STAGES.len())
    };
    let second_way = |solver: &mut Solver| of_cases(Player::Left, BRIEF).run(solver, budget);
    let known =
        (quest.run(solver, budget)).or_else(|| has_a_second_way.then(|| second_way(solver))?)?;
    if !game.is_impartial() {
        let right = of_cases(Player::Right, BRIEF + 1).run(solver, budget);
        return Some(right.map_or(known.clone(), |right| {
            offer::of_both(known, right, solver, budget)
        }));
    }
    // The kernel needs the rule of every position, which may take another clause.
    let is_worth_proving = known.proof().is_none()
        && game.problem.restricts_starts()
        && offer::has_a_prover(game, budget);
    let of_all = is_worth_proving.then(|| of_all_positions(game, None, solver, budget));
    Some(of_all.flatten().unwrap_or(known))
}

/// A formula for the value of any pile in a list, whatever the limits.
pub(super) fn guess_values(game: &Game, budget: &Budget) -> Option<Known> {
    let anywhere = game.started_anywhere()?;
    let quest = Quest::for_any_rule(Source::of_values(&anywhere)?, STAGES.len());
    quest.run(&mut Solver::new(anywhere), budget)
}

/// A proved rule of every position of an impartial game.
fn of_all_positions(
    game: &Game,
    most_to_read: Option<usize>,
    solver: &mut Solver,
    budget: &Budget,
) -> Option<Known> {
    let anywhere = &game.started_anywhere()?;
    let quest = Quest {
        source: Source::of_values(anywhere)
            .unwrap_or_else(|| Source::of_cases(anywhere, Player::Left)),
        stages: &STAGES[..BRIEF],
        patience: Patience::Whole,
        takes_unproved: false,
        most_to_read,
    };
    quest
        .run(solver, budget)
        .filter(|known| known.scope() == Scope::All)
}

/// `known`, or else a rule that is much easier to read and is as sure.
pub(super) fn shortened(known: Known, solver: &mut Solver, budget: &Budget) -> Known {
    let game = &solver.game().clone();
    let to_read = known.reading_cost();
    if to_read <= READABLE || !game.is_impartial() {
        return known;
    }
    let most_to_read = Some(to_read - to_read / 5 * 2);
    let of_starts = |solver: &mut Solver| {
        let quest = Quest {
            source: Source::of_cases(game, Player::Left),
            stages: &STAGES[..BRIEF],
            patience: Patience::Whole,
            takes_unproved: known.proof().is_none(),
            most_to_read,
        };
        quest
            .run(solver, budget)
            .filter(|own| known.is_a_guess() || !own.is_a_guess())
    };
    // A rule of the starts alone says less. It is worth that only where the input does not hold the piles.
    let is_of_the_input = has_start(game) && game.problem.output.is_empty();
    let shorter = match known.proof() {
        Some(_) if is_of_the_input => of_starts(solver),
        Some(_) => of_all_positions(game, most_to_read, solver, budget),
        None => of_starts(solver),
    };
    shorter.unwrap_or(known)
}

impl Quest<'_> {
    fn for_any_rule(source: Source, stages: usize) -> Self {
        Self {
            source,
            stages: &STAGES[..stages],
            patience: Patience::Whole,
            takes_unproved: true,
            most_to_read: None,
        }
    }

    fn is_of_use(&self, fit: &Fit) -> bool {
        (self.most_to_read).is_none_or(|most| fit.reading_cost() <= most && fit.tricks() == 0)
    }

    fn run(mut self, solver: &mut Solver, budget: &Budget) -> Option<Known> {
        let game = &self.source.game().clone();
        let mut guesser = Guesser::new(game, self.source.sought, self.source.fields());
        guesser.is_for_a_proof = !self.takes_unproved;
        let (mut waiting, mut offers): (Option<Fit>, usize) = (None, 0);
        for (number, stage) in self.stages.iter().enumerate() {
            budget.check().ok()?;
            (self.patience == Patience::Whole || number < BRIEF).then_some(())?;
            self.source.extend(
                &mut guesser.examples,
                solver,
                &budget.share(0.5).at_most(stage.examples),
            );
            let earlier = waiting.take().filter(|fit| guesser.still_fits(fit, budget));
            let bound = earlier.as_ref().map_or(u8::MAX, Fit::demerit);
            let fitting = &budget.share(0.6).at_most(stage.fitting);
            let found = guesser.fit(stage.terms, bound, fitting);
            let may_wait = earlier.is_none() && number + 1 < self.stages.len().min(BRIEF + 1);
            let Some(fit) = found.or(earlier) else {
                continue;
            };
            if may_wait && fit.demerit() > PLAIN {
                waiting = Some(fit);
                continue;
            }
            let mut next = Some(fit);
            while let Some(fit) = next.filter(|fit| self.is_of_use(fit)) {
                if let Some(known) = self.offer(&fit, &mut guesser, solver, budget) {
                    return Some(known);
                }
                offers += 1;
                (offers < MAX_OFFERS).then_some(())?;
                guesser.refuse(&fit);
                // The next stage tries again with more to go on.
                let is_last = number + 1 == self.stages.len();
                next = is_last
                    .then(|| {
                        guesser.fit(
                            stage.terms / 4,
                            u8::MAX,
                            &budget.share(0.3).at_most(stage.terms),
                        )
                    })
                    .flatten();
            }
        }
        None
    }

    fn offer(
        &mut self,
        fit: &Fit,
        guesser: &mut Guesser<'_>,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Option<Known> {
        let (sought, first) = (self.source.sought, self.source.first);
        // Who wins a few piles says little of their values, so those are first tried on larger piles.
        let (fitted, fitted_below) = (guesser.examples.count(), guesser.examples.complete_below);
        if sought == Sought::Values {
            self.source.extend(
                &mut guesser.examples,
                solver,
                &budget.share(0.3).at_most(offer::effort(fit)),
            );
            guesser.still_fits(fit, budget).then_some(())?;
        }
        let offer = Offer {
            fit,
            sought,
            first,
            examples: &guesser.examples,
            fitted_below,
            foretold: (guesser.examples.count() - fitted) as u64,
            takes_unproved: self.takes_unproved,
        };
        match offer.graded(solver, budget) {
            Ok(known) => return Some(known),
            Err(Rejection::WrongIn(case)) if sought == Sought::Wins => {
                let claimed = case.holds(&fit.formula(), budget).ok()?;
                guesser.examples.add_hard(case, (!claimed).into());
            }
            Err(_) => {}
        }
        None
    }
}
