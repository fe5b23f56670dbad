//! Limits on long work, and a way to watch it.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use crate::base::clock;
use crate::base::error::{Error, Result};
use crate::base::obstacle::Obstacle;
use crate::base::setting::Setting;

/// The time limit unless one is set.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The most memory that a table or a search may take, in bytes.
pub(crate) const MEMORY: usize = 1 << 30;
/// Steps between looks at the clock. A step is some nanoseconds of work.
const INTERVAL: u64 = 1 << 14;

/// The steps that a run shares out for each second of the default limit. A step takes 2 to 10 ns, so they
/// leave some of that time to spare.
const STEPS_PER_SECOND: f64 = 7e7;
/// Where the clock is stopped, the steps that count as a second.
const STEPS_OF_A_SECOND: f64 = 2e8;

/// How long a piece of work may go on.
///
/// The parts of a run get shares of its steps, so they end the same way on any machine. The time limit only stops
/// the whole run.
#[derive(Clone)]
pub struct Budget {
    run: Rc<Run>,
    /// The count of the run's steps at which this part ends.
    end: u64,
    /// Whether a longer time limit would move that end.
    is_a_share: bool,
    next_look: Cell<u64>,
    watcher: Option<Rc<dyn Fn(f64)>>,
}

/// What all the parts of a run have in common.
struct Run {
    limit: Duration,
    deadline: Option<Duration>,
    /// The steps that it has to share out.
    allowance: u64,
    steps: Cell<u64>,
}

/// Past the default, the steps grow more slowly than the limit. So a longer one helps a slow machine too.
fn allowance(limit: Duration) -> u64 {
    let (seconds, usual) = (limit.as_secs_f64(), DEFAULT_TIME.as_secs_f64());
    (STEPS_PER_SECOND * seconds.min((seconds * usual).sqrt())) as u64
}

impl Budget {
    /// A budget that ends after this long.
    pub fn new(limit: Duration) -> Self {
        let run = Run {
            limit,
            deadline: (limit < Duration::MAX)
                .then(clock::now)
                .flatten()
                .and_then(|now| now.checked_add(limit)),
            allowance: allowance(limit),
            steps: Cell::new(0),
        };
        Self {
            run: Rc::new(run),
            end: u64::MAX,
            is_a_share: false,
            next_look: Cell::new(INTERVAL),
            watcher: None,
        }
    }

    /// A budget that ends after this many steps, however long they take.
    pub(crate) fn of_steps(steps: u64) -> Self {
        Self::new(Duration::MAX).at_most(steps)
    }

    /// The same budget, telling `watcher` what share of the work is done.
    pub fn watched(self, watcher: impl Fn(f64) + 'static) -> Self {
        Self {
            watcher: Some(Rc::new(watcher)),
            ..self
        }
    }

    /// The same budget, telling nobody.
    pub fn unwatched(self) -> Self {
        Self {
            watcher: None,
            ..self
        }
    }

    pub(crate) fn limit(&self) -> Duration {
        self.run.limit
    }

    /// The steps of the whole run so far.
    pub(crate) fn spent(&self) -> u64 {
        self.run.steps.get()
    }

    /// The steps that it has left. For a whole run, those are the most that its time is likely to hold.
    pub(crate) fn left(&self) -> u64 {
        let whole = (self.limit().as_secs_f64() * STEPS_OF_A_SECOND) as u64;
        self.end.min(whole).saturating_sub(self.spent())
    }

    /// A budget with the same time limit, counted from now.
    pub(crate) fn renewed(&self) -> Self {
        Self::new(self.limit())
    }

    /// A budget with this share of the steps that are left. A run always has some left, until its time is up.
    pub(crate) fn share(&self, share: f64) -> Self {
        let Run {
            allowance, steps, ..
        } = &*self.run;
        let left = match self.end {
            u64::MAX => allowance.saturating_sub(steps.get()).max(allowance / 8),
            end => end.saturating_sub(steps.get()),
        };
        Self {
            is_a_share: self.is_a_share || self.end == u64::MAX,
            ..self.at_most((left as f64 * share) as u64)
        }
    }

    /// For a table, whose steps are quick: this share of all that is [left](Self::left). A run always has some left, until its time is up.
    pub(crate) fn for_a_table(&self, share: f64) -> Self {
        let least = if self.end == u64::MAX {
            self.run.allowance
        } else {
            0
        };
        self.at_most((self.left().max(least) as f64 * share) as u64)
    }

    /// Fails now if its steps would run out within so many more. Those of a whole run never do.
    pub(crate) fn expect_room(&self, steps: u64) -> Result<()> {
        match steps > self.end.saturating_sub(self.spent()) {
            true => Err(self.out_of_steps()),
            false => Ok(()),
        }
    }

    /// Passes on the `error` of a part of this budget, unless it was only that part's steps that ran out.
    pub(crate) fn expect_more_after(&self, error: Error) -> Result<()> {
        match error.obstacle() {
            Some(Obstacle::Steps) => self.check(),
            _ => Err(error),
        }
    }

    fn out_of_steps(&self) -> Error {
        let error = Error::stopped(Obstacle::Steps, "the work grew past its limit");
        match self.is_a_share {
            true => error.with_setting(Setting::TimeLimit, "{} raises it"),
            false => error,
        }
    }

    /// The whole run's budget, for work that nothing need follow.
    pub(crate) fn unshared(&self) -> Self {
        Self {
            end: u64::MAX,
            is_a_share: false,
            ..self.clone()
        }
    }

    /// A budget that also ends after this many steps.
    pub(crate) fn at_most(&self, steps: u64) -> Self {
        let end = self.run.steps.get().saturating_add(steps);
        Self {
            end: self.end.min(end),
            is_a_share: self.is_a_share && self.end <= end,
            next_look: Cell::new(0),
            ..self.clone()
        }
    }

    #[inline]
    pub(crate) fn spend(&self, steps: usize) -> Result<()> {
        let steps = self.run.steps.get().saturating_add(steps as u64);
        self.run.steps.set(steps);
        if steps < self.next_look.get() {
            Ok(())
        } else {
            self.check()
        }
    }

    /// Fails if the budget is used up.
    #[cold]
    pub(crate) fn check(&self) -> Result<()> {
        self.expect_time()?;
        let steps = self.run.steps.get();
        if steps > self.end {
            return Err(self.out_of_steps());
        }
        self.next_look.set(steps.saturating_add(INTERVAL));
        Ok(())
    }

    /// Fails if the whole run's time is up.
    pub(crate) fn expect_time(&self) -> Result<()> {
        if self.limit() == Duration::MAX {
            return Ok(());
        }
        let seconds = self.limit().as_secs_f64();
        let is_up = match clock::now() {
            Some(now) => self.run.deadline.is_some_and(|deadline| now >= deadline),
            None => self.run.steps.get() as f64 >= seconds * STEPS_OF_A_SECOND,
        };
        if !is_up {
            return Ok(());
        }
        let error = Error::stopped(
            Obstacle::Time,
            format!("the time limit of {seconds} s ran out"),
        );
        Err(error.with_setting(Setting::TimeLimit, "{} raises it"))
    }

    pub(crate) fn report(&self, done: usize, total: usize) {
        if let Some(watcher) = &self.watcher {
            watcher(done as f64 / total as f64);
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(DEFAULT_TIME)
    }
}

/// The error for `work` that would pass [`MEMORY`].
pub(crate) fn out_of_memory(work: &str) -> Error {
    Error::stopped(
        Obstacle::Memory,
        format!("{work} would pass the memory limit of 1 GiB"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_of(budget: &Budget) -> (u64, Error) {
        let mut steps = 0;
        loop {
            match budget.spend(1 << 16) {
                Ok(()) => steps += 1 << 16,
                Err(error) => return (steps, error),
            }
        }
    }

    #[test]
    fn a_share_ends_by_steps_and_only_the_whole_by_time() {
        let whole = Budget::new(DEFAULT_TIME);
        let (first, error) = steps_of(&whole.share(0.5));
        assert_eq!(error.obstacle(), Some(Obstacle::Steps));
        assert!(!error.to_string().contains("ran out") && error.to_string().contains("time limit"));
        assert_eq!(first / 1_000_000, 349);
        assert_eq!(steps_of(&whole.share(0.5)).0 / 1_000_000, 174);
        let (_, fixed) = steps_of(&whole.share(0.5).at_most(1 << 20).share(0.5));
        assert_eq!(fixed.to_string(), "the work grew past its limit");
        assert_eq!(steps_of(&whole).1.obstacle(), Some(Obstacle::Time));
    }

    #[test]
    fn a_longer_limit_gives_more_steps_and_more_time_for_each() {
        assert_eq!(allowance(4 * DEFAULT_TIME), 2 * allowance(DEFAULT_TIME));
        assert_eq!(2 * allowance(DEFAULT_TIME / 2), allowance(DEFAULT_TIME));
    }
}
