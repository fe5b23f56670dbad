//! Finding the Grundy function of a sum from a table of its values.

mod cases;
mod graph;
mod periodic;
mod samples;

use super::Found;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::forecast::Forecast;
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::repeats::repeats;

use crate::kernel::expr::{Expr, List};
use crate::kernel::game::Sum;
use crate::kernel::grundy::{Function, KnownValues, MexProver, OctalTable, Recurrence};
use crate::table::GrundyTable;

/// The most piles in a table: with a proof in prospect, without one, and with Guy and Smith to turn to.
const MAX_PROVABLE: usize = 1 << 17;
const MAX_UNPROVABLE: usize = 1 << 13;
const MAX_BEFORE_OCTAL: usize = 1 << 11;
/// The work of one doubling of the table, beyond which a rule is not worth the wait.
const TABLE_STEPS: u64 = 300_000_000;
/// The share of the time left that one attempt at a proof may take.
const PROOF_SHARE: f64 = 0.6;

/// A formula for the values, and how they repeat if they do.
pub(crate) struct ValueFormula {
    pub value: Expr,
    pub recurrence: Option<Recurrence>,
}

pub(crate) type FoundValues = Found<KnownValues, ValueFormula>;

impl FoundValues {
    /// The formula, unless there is none or it holds a long table.
    pub fn readable_formula(&self) -> Option<&Expr> {
        let formula = match self {
            Self::Theorem(known) => known.theorem.statement().function.formula()?,
            Self::Guess(guess) => &guess.rule.value,
        };
        Some(formula).filter(|formula| is_readable(formula))
    }
}

/// Whether no long table stands in `expr`.
pub(crate) fn is_readable(expr: &Expr) -> bool {
    let is_long = |node: &&Expr| matches!(node.list(), Some(List::Values(table)) if table.len() > Recurrence::MAX_READABLE);
    !expr.nodes().iter().any(is_long)
}

/// Finding nothing is an undecided error.
pub(crate) fn find(sum: &Sum, budget: &Budget) -> Result<FoundValues> {
    if !sum.heap().has_few_parameters() {
        return Err(Error::undecided(
            "values are not fitted with more than three parameters, or two that are lists",
        ));
    }
    if sum.heap().width() > 1 || sum.heap().has_parameters() {
        return samples::find(sum, budget);
    }
    find_in(&mut GrundyTable::new(sum), usize::MAX, budget)
}

/// For one pile without parameters. It gives up once the table holds the pile `reach`, which is all that the caller needs.
pub(crate) fn find_in(
    table: &mut GrundyTable,
    reach: usize,
    budget: &Budget,
) -> Result<FoundValues> {
    if let Some(known) = samples::of_large_constants(table.sum(), &budget.share(0.4)) {
        return Ok(Found::Theorem(Box::new(known)));
    }
    let has_splits = !table.sum().splits().is_empty();
    let most = match table.octal() {
        Some(octal) if has_splits => return by_guy_smith(octal, reach, budget),
        Some(_) => MAX_BEFORE_OCTAL,
        None => MAX_PROVABLE,
    };
    // A short formula reads better than a table, so the mex step has the first try.
    let found = by_mex_step(
        table,
        most.min(reach),
        &budget.share(if most == MAX_PROVABLE { 1.0 } else { 0.3 }),
    );
    match (found, table.octal()) {
        (found @ Ok(Found::Theorem(_)), _) | (found, None) => found,
        (_, Some(octal)) => by_guy_smith(octal, reach, budget),
    }
}

fn by_guy_smith(table: &mut OctalTable, reach: usize, budget: &Budget) -> Result<FoundValues> {
    loop {
        let count =
            (table.values().len() + table.values().len() / 4).clamp(256, OctalTable::MAX_HEAPS);
        let filled = table.extend(count, budget);
        let values = table.values();
        let repeat = repeats(values).min_by_key(|(start, period)| start + period);
        if let Some(theorem) = repeat.and_then(|(start, period)| table.prove(start, period)) {
            return Ok(Found::Theorem(Box::new(KnownValues {
                theorem,
                options: None,
            })));
        }
        let none = format!(
            "the first {} heaps show no period that the theorem of Guy and Smith accepts",
            values.len()
        );
        filled.map_err(|error| error.after_finding(&none))?;
        if count > reach || count == OctalTable::MAX_HEAPS {
            return Err(Error::stopped(Obstacle::NoRule, none));
        }
    }
}

fn by_mex_step(table: &mut GrundyTable, most: usize, budget: &Budget) -> Result<FoundValues> {
    let prover = MexProver::new(table.sum(), &budget.share(PROOF_SHARE));
    let mut search = MexAttempts {
        obstacle: prover.as_ref().err().cloned(),
        prover: prover.ok(),
        has_splits: !table.sum().splits().is_empty(),
        standing: None,
        refuted_at: 0,
    };
    let mut size: usize = 64;
    let mut forecast = Forecast::default();
    let stop = loop {
        let fill = || table.below(size, &budget.at_most(TABLE_STEPS));
        let values = match forecast.measure(size as f64, budget, fill) {
            Ok(values) => values,
            Err(error) if size == 64 || !error.is_undecided() => return Err(error),
            Err(error) => {
                size /= 2;
                break Some(error);
            }
        };
        if let Some(known) = search.try_table(&values, budget) {
            return Ok(Found::Theorem(Box::new(known)));
        }
        if size >= most
            || forecast.rules_out(2.0 * size as f64, &Budget::of_steps(TABLE_STEPS))
            || (search.prover.is_none() && size >= MAX_UNPROVABLE)
        {
            break None;
        }
        size *= 2;
    };
    match (search.standing, search.obstacle) {
        // A guess counts only if it has outlived much growth of the table.
        (Some((formula, recurrence, since)), Some(obstacle))
            if size >= 8 * since && search.refuted_at < size =>
        {
            Ok(Found::guess(
                ValueFormula {
                    value: formula,
                    recurrence,
                },
                Some(size),
                obstacle,
            ))
        }
        (_, obstacle) => {
            let none = format!(
                "no formula, period or automaton fits the Grundy values of the piles below {size} and holds beyond"
            );
            Err(match stop.or(obstacle) {
                Some(error) => error.after_finding(&none),
                None => Error::stopped(Obstacle::NoRule, none),
            })
        }
    }
}

struct MexAttempts {
    prover: Option<MexProver>,
    has_splits: bool,
    /// What kept the latest guess from a proof.
    obstacle: Option<Error>,
    /// The latest formula, and the size of the table that first gave it.
    standing: Option<(Expr, Option<Recurrence>, usize)>,
    /// The pile at which that formula is known to be wrong, or 0.
    refuted_at: usize,
}

impl MexAttempts {
    fn try_table(&mut self, values: &[Option<u32>], budget: &Budget) -> Option<KnownValues> {
        let guess = periodic::fit(values);
        let is_new = guess.as_ref().map(|guess| &guess.0)
            != self.standing.as_ref().map(|standing| &standing.0);
        if is_new {
            self.refuted_at = 0;
            self.standing = guess
                .clone()
                .map(|(formula, recurrence)| (formula, recurrence, values.len()));
        }
        if let Some((formula, recurrence)) = guess.filter(|_| is_new) {
            match self.attempt(Function::Formula(formula), recurrence, budget)? {
                Ok(known) => return Some(known),
                Err(pile) => self.refuted_at = pile.index().unwrap_or(usize::MAX),
            }
        }
        // An automaton is the last resort: a period may need a long table to show.
        if values.len() < 2048 || (self.standing.is_some() && self.refuted_at == 0) {
            return None;
        }
        let forms: &[bool] = if self.has_splits {
            &[false]
        } else {
            &[false, true]
        };
        forms.iter().find_map(|&is_power| {
            let pairs = graph::learn(values, is_power, budget)?;
            self.attempt(Function::Graph { pairs, is_power }, None, budget)?
                .ok()
        })
    }

    /// The theorem or the least pile where `function` is wrong, unless that is undecided.
    fn attempt(
        &mut self,
        function: Function,
        recurrence: Option<Recurrence>,
        budget: &Budget,
    ) -> Option<Result<KnownValues, Int>> {
        let prover = self.prover.as_ref()?;
        match prover.prove(function, &budget.share(PROOF_SHARE)) {
            Ok(Ok(mut known)) => {
                let periodic = recurrence.and_then(|guess| {
                    prover.with_recurrence(&known.theorem, guess, budget).ok()?
                });
                known.theorem = periodic.unwrap_or(known.theorem);
                Some(Ok(known))
            }
            Ok(Err(mut pile)) => Some(Err(pile.swap_remove(0))),
            Err(obstacle) => {
                self.obstacle = Some(obstacle);
                None
            }
        }
    }
}
