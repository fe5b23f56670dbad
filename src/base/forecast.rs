//! Foreseeing the steps of work that is done at ever larger sizes, so that what cannot finish is not begun.

use super::budget::Budget;
use super::error::Result;

/// Work is still begun if it seems to take up to so many times the steps that are left.
const DOUBT: f64 = 1.25;
/// Steps that grow faster than this power of the size are put down to work that is done only once.
const MAX_POWER: f64 = 2.0;

/// The size and the steps of each piece of work so far. The sizes rise.
#[derive(Default)]
pub(crate) struct Forecast(Vec<[f64; 2]>);

impl Forecast {
    /// Does `work` of this `size`, and learns from it if it succeeds.
    pub fn measure<T>(
        &mut self,
        size: f64,
        budget: &Budget,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let before = budget.spent();
        let done = work()?;
        if self.0.last().map_or(0.0, |last| last[0]) < size {
            self.0.push([size, (budget.spent() - before).max(1) as f64]);
        }
        Ok(done)
    }

    /// Whether work of this `size` is too much for `budget`. Each of the last two rises must say so, since one
    /// alone may be chance.
    pub fn rules_out(&self, size: f64, budget: &Budget) -> bool {
        let Some(latest) = self.0.last_chunk::<3>() else {
            return false;
        };
        latest.windows(2).all(|pair| {
            let [[smaller, fewer], [larger, more]] = [pair[0], pair[1]];
            let power = (more / fewer).log(larger / smaller).min(MAX_POWER);
            more * (size / larger).powf(power) > DOUBT * budget.left() as f64
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether 1,000,000 steps are too few for the size 64, after these steps at the sizes 1, 2, 4 and so on.
    fn rules_out(steps: &[usize]) -> bool {
        let (mut forecast, budget) = (Forecast::default(), Budget::of_steps(u64::MAX - 1));
        for (doublings, &steps) in (0..).zip(steps) {
            let work = || budget.spend(steps);
            forecast
                .measure(2_f64.powi(doublings), &budget, work)
                .unwrap();
        }
        forecast.rules_out(64.0, &budget.at_most(1_000_000))
    }

    #[test]
    fn only_steady_growth_rules_work_out() {
        assert!(rules_out(&[1000, 4000, 16_000]));
        assert!(rules_out(&[30_000, 60_000, 120_000]));
        assert!(!rules_out(&[16_000, 32_000, 64_000]));
        assert!(!rules_out(&[1000, 4000]));
        assert!(!rules_out(&[1000, 2000, 900_000]));
        assert!(!rules_out(&[1000, 900_000, 4000]));
    }
}
