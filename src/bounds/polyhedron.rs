//! Linear inequalities over integers, and how large they let a sum be.

use std::collections::BTreeMap;

use num_integer::Integer;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::expr::Expr;

/// Inequalities past this many are dropped, which can only loosen a bound.
const MAX_ROWS: usize = 300;
/// Stands for the sum that is asked about.
const GOAL: Expr = Expr::Bound(usize::MAX);

/// Each row says that its terms and its constant add up to zero or more.
#[derive(Clone, Default)]
pub(crate) struct Polyhedron(BTreeMap<BTreeMap<Expr, Int>, Int>);

pub(crate) enum Greatest {
    /// No point meets the inequalities.
    Impossible,
    AtMost(Int),
    Unbounded,
}

impl Polyhedron {
    /// Adds `sum >= 0`, rounded to what it says of integers.
    pub fn require(&mut self, mut sum: Linear<Expr>) {
        let sizes = sum
            .terms
            .values()
            .map(|factor| factor.small().and_then(i64::checked_abs).unwrap_or(1));
        let divisor = Int::from(
            sizes
                .fold(0, |divisor: i64, size| divisor.gcd(&size))
                .max(1),
        );
        // A large coefficient counts as 1 above, so this divides them all.
        sum.terms
            .values_mut()
            .for_each(|factor| *factor = factor.div_floor(&divisor));
        let constant = sum.constant.div_floor(&divisor);
        if self.0.len() < MAX_ROWS || sum.terms.is_empty() {
            let known = self.0.entry(sum.terms).or_insert(constant.clone());
            *known = constant.min(known.clone());
        }
    }

    /// Fourier-Motzkin elimination of every unknown but the goal, the cheapest first.
    pub fn greatest(&self, sum: &Linear<Expr>, budget: &Budget) -> Result<Greatest> {
        let mut system = self.clone();
        system.require(sum.clone().minus(&Linear::unknown(GOAL)));
        while let Some(unknown) = system.cheapest() {
            system = system.without(&unknown, budget)?;
        }
        if system.0.get(&BTreeMap::new()).is_some_and(Int::is_negative) {
            return Ok(Greatest::Impossible);
        }
        let bound = system.0.remove(&BTreeMap::from([(GOAL, Int::from(-1))]));
        Ok(bound.map_or(Greatest::Unbounded, Greatest::AtMost))
    }

    fn cheapest(&self) -> Option<Expr> {
        let mut signs: BTreeMap<&Expr, [usize; 2]> = BTreeMap::new();
        for (unknown, factor) in self.0.keys().flatten().filter(|term| *term.0 != GOAL) {
            signs.entry(unknown).or_default()[usize::from(factor.is_negative())] += 1;
        }
        let cheapest = signs
            .into_iter()
            .min_by_key(|(_, [lower, upper])| lower * upper);
        cheapest.map(|(unknown, _)| unknown.clone())
    }

    fn without(self, unknown: &Expr, budget: &Budget) -> Result<Self> {
        let mut rest = Self::default();
        let mut bounds: [Vec<Linear<Expr>>; 2] = Default::default();
        for (terms, constant) in self.0 {
            match terms.get(unknown) {
                Some(factor) => {
                    bounds[usize::from(factor.is_negative())].push(Linear { terms, constant })
                }
                None => drop(rest.0.insert(terms, constant)),
            }
        }
        let [lower, upper] = &bounds;
        budget.spend(100 * (1 + lower.len() * upper.len()))?;
        for low in lower {
            for up in upper {
                rest.require(
                    low.times(&-&up.terms[unknown])
                        .plus_times(&low.terms[unknown], up),
                );
            }
        }
        Ok(rest)
    }
}
