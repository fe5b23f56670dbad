//! Comparing a claim with exact tables of doubling size.

use super::known::{Coverage, Evidence};
use super::question::{Graded, Hints, Question};
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::forecast::Forecast;
use crate::base::int::Int;
use crate::base::linear::dot;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Point, State};
use crate::solver::Solver;
use crate::table::{Batch, Table, each_stretch};

/// By the number of piles, the side of the last table that a claim is compared with.
const LAST_SIDE: [usize; 4] = [1 << 20, 4096, 256, 64];
/// A table that takes more steps than this ends the comparison.
const TABLE_STEPS: u64 = 150_000_000;
/// The share of the effort for all the tables, and for the claim on them.
const TABLES_SHARE: f64 = 1.2;

/// How many positions a claim was compared at.
#[derive(Default)]
struct Compared {
    all: u64,
    /// Those with some pile of at least `fitted_below`.
    new: u64,
    fitted_below: usize,
}

impl Compared {
    fn add(&mut self, piles: &[i64]) {
        self.all += 1;
        self.new += u64::from(piles.iter().any(|&pile| pile as usize >= self.fitted_below));
    }
}

impl Question<'_> {
    pub(super) fn by_table(
        &self,
        solver: &mut Solver,
        hints: &Hints<'_>,
        obstacle: Error,
        budget: &Budget,
    ) -> Result<Graded> {
        let piles = self.game.piles.len();
        let weights = &hints
            .weights
            .clone()
            .unwrap_or_else(|| vec![Int::ONE; piles]);
        let last_side = hints.last_side.unwrap_or(LAST_SIDE[piles - 1]);
        let (mut below, mut compared): (usize, Compared) = (0, Compared::default());
        let (mut forecast, checking) = (Forecast::default(), hints.for_checking(budget, TABLES_SHARE));
        for side in std::iter::successors(Some(2), |side| Some(2 * side))
            .take_while(|&side| side <= last_side)
        {
            let cells = (side as f64).powi(piles as i32);
            if forecast.rules_out(cells, &checking) {
                break;
            }
            let mut own = Compared {
                fitted_below: hints.fitted_below.unwrap_or(0),
                ..Compared::default()
            };
            let compare = || self.least_mistake(weights, &vec![side; piles], &mut own, &checking);
            match forecast.measure(cells, budget, compare) {
                Ok(None) => (below, compared) = (side, own),
                Ok(Some(mistake)) => {
                    let least = self.lightest(weights, mistake, budget);
                    let case = State {
                        values: least.values().to_vec(),
                        lists: Vec::new(),
                    };
                    return self.wrong_in(case, solver, budget).map(Err);
                }
                Err(error) if error.kind() != ErrorKind::Undecided || below == 0 => {
                    return Err(error);
                }
                Err(_) => break,
            }
        }
        if compared.all == 0 {
            return Err(obstacle.reworded(|reason| {
                format!(
                    "{reason}, and no position with piles below {below} is covered by the claim"
                )
            }));
        }
        let examples = hints.examples.map_or(0, |own| own.count() as u64);
Ok(Ok(Evidence::Checked { reach: Coverage::of_positions(below, compared.new.saturating_sub(examples)),
            obstacle,
        }))
    }

    fn least_mistake(
        &self,
        weights: &[Int],
        sizes: &[usize],
        compared: &mut Compared,
        budget: &Budget,
    ) -> Result<Option<Point>> {
        let table = Table::build(self.game, sizes, &budget.at_most(TABLE_STEPS))?;
        let mut least: Option<(Int, Point)> = None;
        // Where the claim cannot fail or overflow, a batch passes over the positions at which it is right.
        let batch = |expr: &Expr| {
            Batch::new(expr, sizes.len()).filter(|own| sizes.iter().all(|&size| size as i64 <= own.max))
        };
        let asked = Expr::all([self.game.legal.clone(), self.given.clone()]);
        let batches = batch(&self.claim).zip(batch(&asked));
        let mut case = self.game.problem.blank_case();
        let nodes = self.claim.nodes().len();
        let passed = each_stretch(sizes, |first, rows| {
            budget.spend(rows.len() * nodes / 8)?;
            let values = batches.as_ref().map(|(claim, asked)| [claim.values(rows), asked.values(rows)]);
            for (at, piles) in rows.chunks(sizes.len()).enumerate() {
                let wins = table.at(first + at).wins(self.first);
                match &values {
                    Some([_, asked]) if asked[at] == 0 => continue,
                    Some([claimed, _]) if (claimed[at] != 0) == wins => {
                        compared.add(piles);
                        continue;
                    }
                    _ => {}
                }
                let position = Point::new(piles.iter().map(|&pile| pile.into()));
                case.values.clone_from_slice(position.values());
                if self.game.is_legal(position.values(), budget)?
                    && self.is_asked(&case, budget)? { compared.add(piles);
                    if self.holds(&self.claim, "the claim", &case, budget)? != wins {
                        least = least
                            .take()
                            .into_iter()
                            .chain([(dot(weights, position.values()), position)])
                            .min();
                    }
                }
            }
            Ok::<(), Error>(())
        });
        match passed {
            // A mistake stands though the comparison was cut short.
            Err(error) if least.is_none() || !error.is_undecided() => Err(error),
            _ => Ok(least.map(|least| least.1)),
        }
    }

    /// A lighter mistake may lie outside the square that this one was found in.
    fn lightest(&self, weights: &[Int], mistake: Point, budget: &Budget) -> Point {
        let total = dot(weights, mistake.values());
        let size = |weight: &Int| {
            weight
                .is_positive()
                .then(|| total.div_floor(weight).index()?.checked_add(1))
                .flatten()
        };
        let sizes: Option<Vec<usize>> = weights.iter().map(size).collect();
        let lighter = sizes.and_then(|sizes| {
            self.least_mistake(weights, &sizes, &mut Compared::default(), &budget.share(0.5))
                .ok()?
        });
        lighter.unwrap_or(mistake)
    }
}
