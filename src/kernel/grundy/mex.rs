//! The mex step: a function is the Grundy function if, at every legal pile, its value is the least
//! that it gives to no option. That is an induction on the weight that every part of every move has less of.

use std::sync::Arc;

use super::options::{HeapMove, OF_PART, Options, at};
use super::{Function, Grundy, Method, Recurrence, VALUE};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::automaton::Automaton;
use crate::kernel::claim::Claim;
use crate::kernel::ending::{WeightGuesser, greatest};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::formula::Formula;
use crate::kernel::game::{MAX_NAMES, Part, Sum};
use crate::kernel::prover::Prover;
use crate::kernel::theorem::Theorem;

/// A sum that is known to end, ready to have functions tested.
pub(crate) struct MexProver {
    sum: Sum,
    /// Of the moves that leave one pile.
    prover: Prover,
    splits: Vec<Arc<HeapMove>>,
}

/// A theorem, and the options that its proof worked out unless that went through frames.
#[derive(Clone)]
pub(crate) struct KnownValues {
    pub theorem: Theorem<Grundy>,
    pub options: Option<Arc<Options>>,
}

impl MexProver {
    /// Its theorems hold where the parameters meet `assumes`.
    pub fn with_hints(
        sum: &Sum,
        assumes: Expr,
        guesser: WeightGuesser,
        budget: &Budget,
    ) -> Result<Self> {
        let prover = Prover::with_hints(sum.heap(), assumes, guesser, budget)?;
        let mut splits: Vec<Arc<HeapMove>> = Vec::new();
        for split in sum.splits() {
            let (parts, exists) = prover.lighter_parts(split, budget)?;
            splits.push(Arc::new(HeapMove { parts, exists }));
        }
        Ok(Self {
            sum: sum.clone(),
            prover,
            splits,
        })
    }

    /// Proves that `function` gives the Grundy values, or finds the least pile, with its parameters, where it does not.
    pub fn prove(
        &self,
        function: Function,
        budget: &Budget,
    ) -> Result<Result<KnownValues, Vec<Int>>> {
        let width = self.sum.heap().width();
        let in_frames = match &function {
            Function::Formula(formula) if self.splits.is_empty() => {
                self.prover
                    .in_frames([&Claim::Formula(formula.clone())], &[], |_| {
                        self.prover
                            .least_where(self.broken(formula, budget)?, width, budget)
                    })?
            }
            _ => None,
        };
        let (least, options) = match in_frames {
            Some(least) => (least, None),
            None => {
                let (broken, options) = self.broken_set(&function, budget)?;
                (
                    self.prover.ending().least(&broken, width, budget)?,
                    Some(Arc::new(options)),
                )
            }
        };
        if let Some(pile) = least {
            return Ok(Err(pile));
        }
        let statement = Grundy {
            function,
            recurrence: None,
            method: Method::MexStep,
        };
        let theorem = self.prover.theorem(()).about(self.sum.game(), statement);
        Ok(Ok(KnownValues { theorem, options }))
    }

    /// True where `formula` is not the mex of its values at the options, in a game without splits.
    fn broken(&self, formula: &Expr, budget: &Budget) -> Result<Formula> {
        let heap = self.sum.heap();
        let reaches = |value: &Expr| {
            let has_it =
                |option: &[Expr]| Ok(formula.at(option, budget)?.op(Op::Eq, value.clone()).into());
            self.prover
                .some_move(Player::Left, &heap.here(), &has_it, budget)
        };
        let name = heap.width() + MAX_NAMES;
        let smaller = Expr::Var(name);
        let misses_a_smaller = Formula::Exists {
            names: vec![name],
            body: Box::new(!reaches(&smaller)?),
            such_that: Expr::all([
                smaller.clone().with(Op::Ge, 0),
                smaller.op(Op::Lt, formula.clone()),
            ]),
        };
        let is_no_value = Expr::any([formula.failure()?, formula.clone().with(Op::Lt, 0)]);
        Ok(Formula::Any(vec![
            is_no_value.into(),
            reaches(formula)?,
            misses_a_smaller,
        ]))
    }

    /// The same as a set, for any function and any moves.
    fn broken_set(&self, function: &Function, budget: &Budget) -> Result<(Automaton, Options)> {
        let width = self.sum.heap().width();
        if (function.formula().is_none() && width > 1)
            || (function.is_power() && !self.splits.is_empty())
        {
            return Err(Error::undecided("no proof covers this automaton"));
        }
        let legal = self.prover.legal();
        let graph = function.graph(budget)?.and(legal, budget)?;
        let options = Options::new(&self.steps()?, width, function, &graph, budget)?;

        let value = || Expr::Var(VALUE);
        let is_value = if function.is_power() {
            let lowest_bit_cleared = value().op(Op::BitAnd, value().with(Op::Sub, 1));
            Expr::all([value().with(Op::Gt, 0), lowest_bit_cleared.with(Op::Eq, 0)])
        } else {
            value().with(Op::Ge, 0)
        };
        let missing = legal
            .and_where(&is_value, budget)?
            .without(&options.reached, budget)?;
        let past_a_missing = missing
            .renamed(|track| if track == VALUE { OF_PART } else { track })
            .and_where(&Expr::Var(OF_PART).op(Op::Lt, value()), budget)?
            .exists(|track| track == OF_PART, budget)?;
        let mex = missing.without(&past_a_missing, budget)?;
        // Comparing whole graphs shows too that each pile has just one value. A pile with no mex has none in either.
        let valued = graph.clone().exists(|track| track == VALUE, budget)?;
        let broken = graph
            .differs(&mex, budget)?
            .exists(|track| track == VALUE, budget)?
            .or(&legal.without(&valued, budget)?, budget)?;
        Ok((broken, options))
    }

    fn steps(&self) -> Result<Vec<Arc<HeapMove>>> {
        let mut steps: Vec<Arc<HeapMove>> = Vec::new();
        for relation in self.prover.moves(Player::Left) {
            let parts = vec![Part::left_by(relation.family())];
            steps.push(Arc::new(HeapMove {
                parts,
                exists: relation.exists()?.clone(),
            }));
        }
        steps.extend(self.splits.iter().cloned());
        Ok(steps)
    }

    /// The theorem with the least recurrence of its values, if they obey `guess` and do not end.
    pub fn with_recurrence(
        &self,
        theorem: &Theorem<Grundy>,
        guess: Recurrence,
        budget: &Budget,
    ) -> Result<Option<Theorem<Grundy>>> {
        assert!(std::ptr::eq(theorem.game(), &**self.sum.game()));
        let Grundy { function, .. } = theorem.statement();
        let legal = self.prover.legal();
        if self.sum.heap().width() > 1
            || function.is_power()
            || guess.period == 0
            || greatest(legal, 0, budget)?.is_some()
        {
            return Ok(None);
        }
        let graph = function.graph(budget)?.and(legal, budget)?;
        let later = at(
            &graph,
            &[Expr::Var(0).with(Op::Add, guess.period)],
            Expr::Var(VALUE).with(Op::Add, guess.saltus),
            budget,
        )?;
        if !graph
            .differs(&later, budget)?
            .and_where(&Expr::Var(0).with(Op::Ge, guess.start), budget)?
            .is_empty()
        {
            return Ok(None);
        }
        let mut values: Vec<Option<i64>> = Vec::new();
        for pile in (0..guess.start + 2 * guess.period).map(|pile| [Int::from(pile)]) {
            values.push(if legal.contains(&pile) {
                let Some(value) = function.value(&pile, budget)?.small() else {
                    return Ok(None);
                };
                Some(value)
            } else {
                None
            });
        }
        let recurrence = Some(guess.least(&|pile| values[pile]));
        Ok(Some(theorem.corollary(Grundy {
            recurrence,
            ..theorem.statement().clone()
        })))
    }
}
