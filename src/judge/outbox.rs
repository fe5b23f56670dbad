//! The answers to a layout's cases on their way out. Dear cases that share nothing wait here, and are answered on several threads.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::answers::Answers;
use super::flush_verdicts;
use super::verdicts::VerdictLines;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::place::Place;
use crate::kernel::game::State;

/// From so many steps on, cases repay a thread.
const DEAR: u64 = 2500;
/// A helper knows no rule, and so leaves a case that takes more steps than this.
const MAX_HELP: u64 = 500_000_000;
/// Each has its own tables, so more would take too much memory.
const MAX_THREADS: usize = 4;
/// The most cases that wait, and the most numbers in their lists.
const MAX_WAITING: usize = 64;
const MAX_MEMBERS: usize = 1 << 16;

pub(super) struct Outbox {
    pub answers: Answers,
    verdicts: VerdictLines,
    unwritten: Vec<u8>,
    waiting: Vec<(State, Place)>,
    /// One for each further thread, once they are wanted.
    helpers: Option<Vec<Answers>>,
    /// The latest case, if it was dear.
    dear: Option<State>,
}

/// The lines of one case, and the steps that they took.
type Answered = Result<(Vec<u8>, u64)>;

fn answer(answers: &mut Answers, case: &State, verdicts: &VerdictLines, most: u64) -> Answered {
    let (mut lines, budget) = (Vec::new(), answers.solver.budget().at_most(most));
    answers.append(case, verdicts, &mut lines, &budget)?;
    Ok((lines, budget.spent()))
}

impl Outbox {
    pub fn new(answers: Answers, verdicts: VerdictLines) -> Self {
        Self {
            answers,
            verdicts,
            unwritten: Vec::new(),
            waiting: Vec::new(),
            helpers: None,
            dear: None,
        }
    }

    /// Whether every case so far has its answer, so that [`add_verdicts`](Self::add_verdicts) may follow.
    pub fn is_settled(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn add_verdicts(&mut self, wins: &[u8]) {
        self.verdicts.write(wins, &mut self.unwritten);
    }

    /// Takes the case that starts at `place`. An error says its place, which may be that of an earlier case.
    pub fn add(&mut self, case: &State, place: Place, budget: &Budget) -> Result<()> {
        let latest = self.waiting.last().map(|own| &own.0).or(self.dear.as_ref());
        let game = self.answers.solver.game();
        if latest.is_some_and(|latest| !game.has_same_parameters(latest, case))
            && is_short(case)
            && self.answers.could_use_help()
            && self.has_helpers()
        {
            self.waiting.push((case.clone(), place));
            return match self.waiting.len() {
                MAX_WAITING => self.settle(),
                _ => Ok(()),
            };
        }
        self.settle()?;
        let before = budget.spent();
        (self.answers)
            .append(case, &self.verdicts, &mut self.unwritten, budget)
            .map_err(|error| error.at(place))?;
        self.dear = (budget.spent() - before >= DEAR && is_short(case)).then(|| case.clone());
        Ok(())
    }

    fn has_helpers(&mut self) -> bool {
        let helpers = self.helpers.get_or_insert_with(|| {
            let threads = std::thread::available_parallelism().map_or(1, usize::from);
            (1..threads.min(MAX_THREADS))
                .map(|_| self.answers.helper())
                .collect()
        });
        !helpers.is_empty()
    }

    /// Answers the cases that wait, up to the first that fails.
    fn settle(&mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        let Some((last, _)) = waiting.last() else {
            return Ok(());
        };
        let (next, verdicts) = (AtomicUsize::new(0), &self.verdicts);
        let work = |answers: &mut Answers, most: u64| {
            let mut done: Vec<(usize, Answered)> = Vec::new();
            while let number = next.fetch_add(1, Ordering::Relaxed)
                && let Some((case, _)) = waiting.get(number)
            {
                let answered = answer(answers, case, verdicts, most);
                // After a helper's failure too, since the rest may need the rule that this case leads to.
                if answered.is_err() {
                    next.fetch_max(waiting.len(), Ordering::Relaxed);
                }
                done.push((number, answered));
            }
            done
        };
        let mut answered: Vec<Option<Answered>> = waiting.iter().map(|_| None).collect();
        let mut own_steps: Vec<u64> = Vec::new();
        std::thread::scope(|scope| {
            let helpers = self.helpers.iter_mut().flatten();
            // A thread that cannot start only costs speed.
            let threads: Vec<_> = helpers
                .filter_map(|helper| {
                    std::thread::Builder::new()
                        .spawn_scoped(scope, || work(helper, MAX_HELP))
                        .ok()
                })
                .collect();
            for (number, own) in work(&mut self.answers, u64::MAX) {
                own_steps.extend(own.iter().map(|own| own.1));
                answered[number] = Some(own);
            }
            // A helper knows less, so its failure is not the last word.
            let helped = threads
                .into_iter()
                .flat_map(|thread| thread.join().unwrap_or_default());
            for (number, helped) in helped.filter(|helped| helped.1.is_ok()) {
                answered[number] = Some(helped);
            }
        });
        let is_dear = own_steps.iter().sum::<u64>() >= DEAR * own_steps.len() as u64;
        self.dear = is_dear.then(|| last.clone());
        for ((case, place), answered) in waiting.into_iter().zip(answered) {
            let answered = answered
                .unwrap_or_else(|| answer(&mut self.answers, &case, &self.verdicts, u64::MAX));
            self.unwritten
                .extend(answered.map_err(|error| error.at(place))?.0);
        }
        Ok(())
    }

    /// Writes the answers to all the cases so far, or to those before one that fails.
    pub fn flush(&mut self, output: &mut dyn Write) -> Result<()> {
        let settled = self.settle();
        flush_verdicts(output, &mut self.unwritten).and(settled)
    }
}

fn is_short(case: &State) -> bool {
    case.lists.iter().map(|list| list.len()).sum::<usize>() <= MAX_MEMBERS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::player::Player;
    use crate::kernel::game::Game;
    use crate::solver::Solver;

    /// What is written for these values of n and k with so many helpers, and any error.
    fn answers(cases: &[[i64; 2]], helpers: usize) -> (String, Option<String>) {
        let game: Game = "piles: n; input: t, t times (n k); both: n -= {1, 3}; both: n -= 1 + 60 // k % 7 if n % 11 > 2"
            .parse()
            .unwrap();
        let mut case = game.problem.blank_case();
        let answers = Answers::new(Solver::new(game).helper(), Player::Left, None);
        let mut outbox = Outbox::new(answers, VerdictLines::new("W", "L"));
        outbox.helpers = Some((0..helpers).map(|_| outbox.answers.helper()).collect());
        let (mut written, mut has_waited) = (Vec::new(), false);
        let added = (1..).zip(cases).try_for_each(|(line, &[n, k])| {
            case.values[..2].clone_from_slice(&[n.into(), k.into()]);
            has_waited |= !outbox.is_settled();
            outbox.add(&case, Place::Line(line), &Budget::default())
        });
        let error = outbox.flush(&mut written).and(added).err();
        assert_eq!(has_waited, helpers > 0);
        (
            String::from_utf8(written).unwrap(),
            error.map(|error| error.to_string()),
        )
    }

    #[test]
    fn several_threads_give_the_answers_and_the_error_of_one() {
        let mut cases: Vec<[i64; 2]> = (0..80)
            .map(|at| {
                [
                    (if at % 9 == 8 { 50 } else { 150_000 }) + at,
                    1 + at * at / 50,
                ]
            })
            .collect();
        cases[..8]
            .iter_mut()
            .for_each(|case| case[1] += case[0] % 2);
        let alone = answers(&cases, 0);
        assert!(alone.0.lines().count() == 80 && alone.0.contains('W') && alone.0.contains('L'));
        assert_eq!(answers(&cases, 3), alone);
        for failing in [20, 25] {
            cases[failing] = [100, 0];
        }
        let (written, error) = answers(&cases, 3);
        assert_eq!(written, alone.0[..40]);
        assert!(
            error
                .as_ref()
                .is_some_and(|error| error.contains("line 21")),
            "{error:?}"
        );
        assert_eq!((written, error), answers(&cases, 0));
    }
}
