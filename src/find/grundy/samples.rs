//! Finding a Grundy function of several variables: a pile with parameters, or several single piles.

use super::cases::{CaseFitter, ValueColumn};
use super::{FoundValues, PROOF_SHARE, ValueFormula, periodic};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::find::Found;
use crate::find::parameters::LargeConstants;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::kernel::game::{Game, Sum};
use crate::kernel::grundy::{Function, KnownValues, MexProver};
use crate::table::{GrundyTable, each_cell};

/// How many of the likely moduli go into terms.
const MAX_MODULI: usize = 6;

/// Positions with their parameters, and their values.
struct Samples {
    points: Vec<Vec<Int>>,
    values: Vec<i64>,
    piles: usize,
    parameters: usize,
    /// Every pile is below it.
    side: usize,
    /// Every position is here whose piles and parameters are below it.
    below: usize,
}

impl Samples {
    /// `scale` is 1 for the tables that a guess comes from. The count is of each parameter's values.
    fn blank(piles: usize, parameters: usize, scale: usize) -> (Self, usize) {
        let side = [if parameters == 1 { 96 } else { 64 }, 16, 8, 5][piles - 1] * scale;
        let count = [side / scale, 14, 7, 5][parameters] * scale;
        let samples = Self {
            points: Vec::new(),
            values: Vec::new(),
            piles,
            parameters,
            side,
            below: side.min(count),
        };
        (samples, count)
    }

    fn new(sum: &Sum, scale: usize, budget: &Budget) -> Result<Self> {
        let heap = sum.heap();
        let (mut samples, count) = Self::blank(heap.piles.len(), heap.parameters.len(), scale);
        for case in heap.first_parameters(count, &heap.lasting_limits(), budget)? {
            let parameters = &case.values[heap.piles.len()..heap.width()];
            samples.add(&sum.game().played_in(&case, budget)?, parameters, budget)?;
        }
        Ok(samples)
    }

    /// Adds the table of the game that these values of the parameters make.
    fn add(&mut self, game: &Game, parameters: &[Int], budget: &Budget) -> Result<()> {
        let values = GrundyTable::new(&Sum::of(game)?).below(self.side, budget)?;
        each_cell(&vec![self.side; self.piles], |cell, piles| {
            if let Some(value) = values[cell] {
                let piles = piles.iter().map(|&pile| Int::from(pile));
                self.points
                    .push(piles.chain(parameters.iter().cloned()).collect());
                self.values.push(value.into());
            }
            Ok(())
        })
    }

    fn agree_with(&self, formula: &Expr, budget: &Budget) -> Result<bool> {
        Ok(ValueColumn::of(formula.clone(), &self.points, budget)?.values == self.values)
    }

    fn fit(&self, budget: &Budget) -> Result<Option<Expr>> {
        let term = |expr: Expr| ValueColumn::of(expr, &self.points, budget);
        let constant = |value: i64| ValueColumn::constant(value, self.points.len());
        let small: Vec<ValueColumn> = (2..=5).map(constant).collect();
        let mut forms: Vec<ValueColumn> = linear_forms(self.piles, self.parameters)
            .into_iter()
            .map(term)
            .collect::<Result<_>>()?;
        forms.retain(|form| form.values.iter().all(|&value| value >= 0));
        let mut divisors: Vec<&ValueColumn> = forms
            .iter()
            .filter(|form| !form.values.contains(&0))
            .collect();
        let mut bases: Vec<ValueColumn> = self
            .of_piles(self.piles)
            .into_iter()
            .map(term)
            .collect::<Result<_>>()?;
        let mut moduli = divisors.clone();
        moduli.sort_by_cached_key(|modulus| std::cmp::Reverse(self.periodic_tables(modulus)));
        let remainders = moduli
            .iter()
            .take(MAX_MODULI)
            .map(|modulus| bases[0].op(Op::Mod, modulus));
        bases.extend(remainders.collect::<Vec<ValueColumn>>());
        divisors.retain(|divisor| divisor.expr.size() <= 5);

        let mut cases = CaseFitter::new(&self.values);
        (0..=4).for_each(|value| cases.add_term(&constant(value)));
        for base in &bases {
            budget.spend(self.points.len() * (8 * divisors.len() + 2 * forms.len()))?;
            let quotients = divisors
                .iter()
                .copied()
                .chain(&small[..2])
                .map(|divisor| base.op(Op::Div, divisor));
            for whole in std::iter::once(base.clone()).chain(quotients) {
                cases.add_term(&whole);
                small
                    .iter()
                    .for_each(|modulus| cases.add_term(&whole.op(Op::Mod, modulus)));
            }
            for bound in forms.iter().chain(&[0, 1, 2].map(constant)) {
                cases.add_condition(&base.op(Op::Eq, bound));
                cases.add_condition(&base.op(Op::Lt, bound));
            }
        }
        let variables: Vec<ValueColumn> = (0..self.piles + self.parameters)
            .map(Expr::Var)
            .map(term)
            .collect::<Result<_>>()?;
        for (index, variable) in variables.iter().enumerate() {
            for modulus in 2..=4 {
                let remainder = variable.op(Op::Mod, &constant(modulus));
                (0..modulus)
                    .for_each(|value| cases.add_condition(&remainder.op(Op::Eq, &constant(value))));
            }
            for other in variables[..index].iter().chain(&[1, 2, 3].map(constant)) {
                for op in [Op::Eq, Op::Lt, Op::Gt] {
                    cases.add_condition(&variable.op(op, other));
                }
            }
        }
        cases.fit(budget)
    }

    /// What the value of a position may go by.
    fn of_piles(&self, piles: usize) -> Vec<Expr> {
        let each = || (0..piles).map(Expr::Var);
        let mut terms: Vec<Expr> = each().collect();
        if piles == 1 {
            return terms;
        }
        for op in [Op::Add, Op::BitXor, Op::Min, Op::Max] {
            terms.extend(each().reduce(|all, pile| all.op(op, pile)));
        }
        terms.push((Expr::Var(0) - Expr::Var(1)).apply(Unary::Abs));
        let alone = (0..piles)
            .map(|pile| self.of_pile_alone(pile))
            .collect::<Option<Vec<Expr>>>();
        terms.extend(
            alone.and_then(|alone| alone.into_iter().reduce(|all, one| all.op(Op::BitXor, one))),
        );
        terms
    }

    /// A formula for the values where the other piles are empty.
    fn of_pile_alone(&self, pile: usize) -> Option<Expr> {
        let mut values: Vec<Option<u32>> = vec![None; self.side];
        for (point, &value) in self.points.iter().zip(&self.values) {
            if point
                .iter()
                .enumerate()
                .all(|(other, size)| other == pile || size.is_zero())
            {
                values[point[pile].index()?] = Some(value as u32);
            }
        }
        let (formula, _) = periodic::fit(&values)?;
        Some(formula.rewrite(&|node| (*node == Expr::Var(0)).then_some(Expr::Var(pile))))
    }

    /// For how many values of the parameters the later values repeat after `modulus`.
    fn periodic_tables(&self, modulus: &ValueColumn) -> usize {
        let mut count: usize = 0;
        let mut first: usize = 0;
        for table in self.points.chunk_by(|a, b| a[1..] == b[1..]) {
            let values = &self.values[first + table.len() / 4..first + table.len()];
            let later = values
                .get(modulus.values[first] as usize..)
                .unwrap_or_default();
            count += usize::from(later.len() >= 8 && values.starts_with(later));
            first += table.len();
        }
        count
    }
}

/// Small sums of the parameters, the shortest first.
fn linear_forms(piles: usize, parameters: usize) -> Vec<Expr> {
    let mut forms: Vec<Expr> = Vec::new();
    let _ = each_cell(&vec![3; parameters], |cell, factors| {
        let of_piles = (0..piles).map(|_| Int::ZERO);
        let sum = Expr::weighted(of_piles.chain(factors.iter().map(|&factor| factor.into())));
        let constants = [0, 1, -1, 2].into_iter().filter(|_| cell > 0);
        forms.extend(
            constants.map(|constant| Expr::sum(&sum.clone().with(Op::Add, constant).linear())),
        );
        Ok::<(), Error>(())
    });
    forms.sort_by_key(Expr::size);
    forms
}

pub(super) fn find(sum: &Sum, budget: &Budget) -> Result<FoundValues> {
    let heap = sum.heap();
    if heap.list_parameter().is_some() {
        return Err(Error::undecided("no proof covers a list as a parameter"));
    }
    let prover = MexProver::new(sum, &budget.share(PROOF_SHARE));
    for scale in 1..=2 {
        let Some(formula) = Samples::new(sum, scale, budget)?.fit(budget)? else {
            continue;
        };
        let prove = |prover: &MexProver| {
            prover.prove(
                Function::Formula(formula.clone()),
                &budget.share(PROOF_SHARE),
            )
        };
        match prover.as_ref().map_err(Error::clone).and_then(prove) {
            Ok(Ok(known)) => return Ok(Found::Theorem(Box::new(known))),
            Ok(Err(_)) => {}
            Err(obstacle) => {
                let wider = Samples::new(sum, 2 * scale, budget)?;
                if wider.agree_with(&formula, budget)? {
                    return Ok(Found::guess(
                        ValueFormula {
                            value: formula,
                            recurrence: None,
                        },
                        Some(wider.below),
                        obstacle,
                    ));
                }
            }
        }
    }
    Err(Error::stopped(
        Obstacle::NoRule,
        "no short formula fits the Grundy values of the small positions and holds beyond",
    ))
}

/// For one pile: fits a formula with the game's large constants as parameters, and proves it with them put back.
pub(super) fn of_large_constants(sum: &Sum, budget: &Budget) -> Option<KnownValues> {
    let heap = sum.heap();
    let constants = LargeConstants::of(heap).filter(|_| sum.splits().is_empty())?;
    let parameters = constants.values.len();
    let (mut samples, count) = Samples::blank(1, parameters, 1);
    let filled = each_cell(&vec![count; parameters], |_, steps| {
        let values: Vec<usize> = steps.iter().map(|step| step + constants.least()).collect();
        let point: Vec<Int> = values.iter().map(|&value| value.into()).collect();
        constants
            .shrunk(heap, &values)?
            .map_or(Ok(()), |game| samples.add(&game, &point, budget))
    });
    let formula = filled.and_then(|()| samples.fit(budget)).ok()??;
    let values: Vec<Expr> = std::iter::once(Expr::Var(0))
        .chain(constants.values.into_iter().map(Expr::Const))
        .collect();
    let function = Function::Formula(formula.at(&values, budget).ok()?);
    MexProver::new(sum, budget)
        .ok()?
        .prove(function, budget)
        .ok()?
        .ok()
}
