//! What the general guesser is asked for: a rule where the finders have none, Grundy values, or a shorter form.

use super::examples::Source;
use super::known::{Known, Scope};
use super::offer;
use super::quest::{BRIEF, Quest, WHOLE};
use crate::base::budget::Budget;
use crate::base::player::Player;
use crate::kernel::game::Game;
use crate::play::has_start;
use crate::solver::Solver;

/// A rule that is no harder to read than this is left as it is.
const READABLE: usize = 20;

/// The guesser's search for a game's rule: one for each player that has one, if Left does.
pub(super) struct Guessing(Quest);

impl Guessing {
    pub fn new(game: &Game) -> Self {
        Self(Quest::new(Source::of(game), WHOLE))
    }

    /// The start of the [whole](Self::whole) search, so it finds no other rule.
    pub fn briefly(&mut self, solver: &mut Solver, budget: &Budget) -> Option<Known> {
        let known = self.0.run_until(BRIEF, solver, budget)?;
        Some(completed(known, solver, budget))
    }

    pub fn whole(mut self, solver: &mut Solver, budget: &Budget) -> Option<Known> {
        let mut known = self.0.run(solver, budget);
        // Few sums have a rule that is shorter than that of their values.
        if known.is_none() && self.0.is_for_values() {
            let cases = Source::of_cases(solver.game(), Player::Left);
            known = Quest::new(cases, BRIEF).run(solver, budget);
        }
        Some(completed(known?, solver, budget))
    }
}

/// Left's rule with Right's, or else a proved one in its place, where those can be found.
fn completed(known: Known, solver: &mut Solver, budget: &Budget) -> Known {
    let game = &solver.game().clone();
    if !game.is_impartial() {
        let cases = Source::of_cases(game, Player::Right);
        return match Quest::new(cases, BRIEF + 1).run(solver, budget) {
            Some(right) => offer::of_both(known, right, solver, budget),
            None => known,
        };
    }
    // The kernel needs the rule of every position, which may take another clause.
    let is_worth_proving = known.proof().is_none()
        && game.problem.restricts_starts()
        && offer::has_a_prover(game, budget);
    let of_all = is_worth_proving.then(|| of_all_positions(game, None, solver, budget));
    of_all.flatten().unwrap_or(known)
}

/// A formula for the value of any pile in a list, whatever the limits.
pub(super) fn guess_values(game: &Game, budget: &Budget) -> Option<Known> {
    let anywhere = game.started_anywhere()?;
    Quest::new(Source::of_values(&anywhere)?, WHOLE).run(&mut Solver::new(anywhere), budget)
}

/// A rule for `first` in the names of the input, for a game whose own is too much work on the piles that `start` makes.
pub(crate) fn guess_in_the_input(
    solver: &mut Solver,
    first: Player,
    budget: &Budget,
) -> Option<Known> {
    Quest::new(Source::of_cases(solver.game(), first), WHOLE).run(solver, &budget.share(1.0))
}

/// A proved rule of every position of an impartial game.
fn of_all_positions(
    game: &Game,
    most_to_read: Option<usize>,
    solver: &mut Solver,
    budget: &Budget,
) -> Option<Known> {
    Quest::new(Source::of(&game.started_anywhere()?), BRIEF)
        .for_a_proof(true)
        .no_harder_to_read_than(most_to_read)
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
    let is_proved = known.proof().is_some();
    // A rule of the starts alone says less. It is worth that only where the input does not hold the piles.
    let is_of_the_input = has_start(game) && game.problem.output.is_empty();
    let shorter = match is_proved && !is_of_the_input {
        true => of_all_positions(game, most_to_read, solver, budget),
        false => Quest::new(Source::of_cases(game, Player::Left), BRIEF)
            .for_a_proof(is_proved)
            .no_harder_to_read_than(most_to_read)
            .run(solver, budget)
            .filter(|own| known.is_a_guess() || !own.is_a_guess()),
    };
    shorter.unwrap_or(known)
}
