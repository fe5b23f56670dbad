//! How many cases a file may have, where its limits do not say.

use super::{Export, Plan, cost};
use crate::judge::input::Rounds;

/// A file gets this share of the steps, since the answers to many such must be worked out in one run.
const SHARE: f64 = 0.3;

impl Export {
    /// As many as the program is quick enough for, as a power of ten; unless its work keeps in step with reading.
    pub(crate) fn most_cases(&self) -> Option<usize> {
        let unlimited = Rounds {
            most: 1.0,
            is_limited: false,
        };
        let most = match &self.plan {
            Plan::Table(plan) if !plan.tables(&self.input).is_limited => {
                SHARE * cost::MAX_STEPS / plan.steps
            }
            _ if self.is_plain() => return None,
            _ => unlimited.to_expect(),
        };
        Some(10_usize.pow(most.log10().clamp(0.0, 6.0) as u32))
    }
}
