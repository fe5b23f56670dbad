//! How hard to look for a rule, given what answers cost without one.

/// The steps of the first look.
const LEAST: u64 = 1_000_000;
/// Answers take so many steps for each one that a look may take, and each look has so many times the steps of the last.
const RATIO: u64 = 16;
const GROWTH: u64 = 4;
/// A look with so many steps is the last, and takes all that it may have.
const LAST: u64 = 250_000_000;

/// Looks get a small share of the work, so where there is no rule they cost little, and where there is one it is soon found.
#[derive(Default)]
pub(super) struct Patience {
    /// The steps that answers have taken.
    work: u64,
    /// Those of the latest look.
    tried: u64,
}

impl Patience {
    pub fn add_work(&mut self, steps: u64) {
        self.work = self.work.saturating_add(steps);
    }

    fn next_look(&self) -> u64 {
        self.tried.saturating_mul(GROWTH).max(LEAST)
    }

    /// The steps for a look, if one is due before an answer that is `expected` to take so many.
    pub fn due(&mut self, expected: u64) -> Option<u64> {
        self.due_up_to(expected, u64::MAX)
    }

    /// The same, with at most so many steps.
    pub fn due_up_to(&mut self, expected: u64, most: u64) -> Option<u64> {
        let steps = self.work.saturating_add(expected) / RATIO;
        (steps >= self.next_look()).then(|| self.look_with(steps.min(most)))?
    }

    /// The same steps, unless a look has had as many.
    pub fn look_with(&mut self, steps: u64) -> Option<u64> {
        let steps = if steps >= LAST { u64::MAX } else { steps };
        (steps > self.tried).then(|| {
            self.tried = steps;
            steps
        })
    }

    /// The steps that answers may take before the next look is due.
    pub fn until_due(&self) -> u64 {
        (self.next_look().saturating_mul(RATIO)).saturating_sub(self.work)
    }

    pub fn is_over(&self) -> bool {
        self.tried == u64::MAX
    }
}
