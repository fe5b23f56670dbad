//! Limits on long work, and a way to watch it.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use crate::base::clock;
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;

/// The time limit unless one is set.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The most memory that a table or a search may take, in bytes.
pub(crate) const MEMORY: usize = 1 << 30;
/// Steps between looks at the clock. A step is some nanoseconds of work.
const INTERVAL: u64 = 1 << 14;

/// How long a piece of work may go on. A limit in steps ends the same way on every run.
#[derive(Clone)]
pub struct Budget {
    limit: Duration,
    deadline: Option<Duration>,
    max_steps: u64,
    steps: Cell<u64>,
    next_look: Cell<u64>,
    watcher: Option<Rc<dyn Fn(f64)>>,
}

impl Budget {
    /// A budget that ends after this long.
    pub fn new(limit: Duration) -> Self {
        let deadline = clock::now().checked_add(limit);
        Self {
            limit,
            deadline,
            max_steps: u64::MAX,
            steps: Cell::new(0),
            next_look: Cell::new(INTERVAL),
            watcher: None,
        }
    }

    /// A budget that ends after this many steps, however long they take.
    pub(crate) fn of_steps(steps: u64) -> Self {
        Self::new(Duration::MAX).at_most(steps)
    }

    /// The same budget, telling `watcher` what share of a table is filled.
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
        self.limit
    }

    /// A budget with the same time limit, counted from now.
    pub(crate) fn renewed(&self) -> Self {
        Self::new(self.limit)
    }

    /// A budget with this share of the time that is left.
    pub fn share(&self, share: f64) -> Self {
        let now = clock::now();
        let deadline = self
            .deadline
            .map(|deadline| now + deadline.saturating_sub(now).mul_f64(share));
        Self {
            deadline,
            ..self.clone()
        }
    }

    /// A budget that also ends after this many steps.
    pub(crate) fn at_most(&self, steps: u64) -> Self {
        let max_steps = steps.min(self.max_steps.saturating_sub(self.steps.get()));
        Self {
            max_steps,
            steps: Cell::new(0),
            next_look: Cell::new(0),
            ..self.clone()
        }
    }

    #[inline]
    pub(crate) fn spend(&self, steps: usize) -> Result<()> {
        let steps = self.steps.get().saturating_add(steps as u64);
        self.steps.set(steps);
        if steps < self.next_look.get() {
            Ok(())
        } else {
            self.check()
        }
    }

    /// Fails if the budget is used up.
    #[cold]
    pub(crate) fn check(&self) -> Result<()> {
        if self.steps.get() > self.max_steps {
            return Err(Error::undecided("the work grew past its limit"));
        }
        if self
            .deadline
            .is_some_and(|deadline| clock::now() >= deadline)
        {
            let seconds = self.limit.as_secs_f64();
            return Err(
                Error::undecided(format!("the time limit of {seconds} s ran out"))
                    .with_setting(Setting::TimeLimit, "{} raises it"),
            );
        }
        self.next_look
            .set(self.steps.get().saturating_add(INTERVAL));
        Ok(())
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
    Error::undecided(format!("{work} would pass the memory limit of 1 GiB"))
}
