//! The mex step: a function is the Grundy function if, at every legal pile, its value is the least
//! that it gives to no option. That is an induction on the weight that every part of every move has less of.

use std::sync::Arc;

use super::{Function, Grundy, Method, Recurrence, VALUE};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::automaton::{Automaton, Track};
use crate::kernel::ending::greatest;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Part, Sum};
use crate::kernel::prover::Prover;
use crate::kernel::theorem::Theorem;
use crate::kernel::translate::{set_at, set_of};

/// The tracks of a part's value, and of the xor of those before it.
const OF_PART: Track = VALUE + 1;
const SO_FAR: Track = VALUE + 2;
/// Values with at most this many binary digits are followed digit by digit through a split.
const MAX_DIGITS: usize = 7;

/// A sum that is known to end, ready to have functions tested.
pub(crate) struct MexProver {
    sum: Sum,
    /// Of the moves that leave one pile.
    prover: Prover,
    steps: Vec<Arc<Step>>,
}

/// A move, by what it leaves.
pub(crate) struct Step {
    pub parts: Vec<Part>,
    /// The legal piles and the values of the move's names for which it exists.
    exists: Automaton,
}

/// The values of the options of every pile, which a proof has worked out.
pub(crate) struct Options {
    steps: Vec<(Arc<Step>, Worth)>,
    /// Each legal pile with what [`VALUE`] holds for each of its options.
    reached: Automaton,
    is_power: bool,
}

/// The value that a move leaves, by the pile and the move's names.
enum Worth {
    OnTrack(Automaton),
    /// Where each binary digit is 1, the lowest first. With a track for each part's value, the states of
    /// two long periods would be multiplied by those of the values.
    ByDigit(Vec<Automaton>),
}

impl MexProver {
    pub fn new(sum: &Sum, budget: &Budget) -> Result<Self> {
        let prover = Prover::new(sum.heap(), budget)?;
        let mut steps: Vec<Arc<Step>> = Vec::new();
        for relation in prover.moves(Player::Left) {
            let whole = Part {
                variables: relation.family().results.clone(),
                count: Expr::int(1),
            };
            steps.push(Arc::new(Step {
                parts: vec![whole],
                exists: relation.exists()?.clone(),
            }));
        }
        for split in sum.splits() {
            let exists = prover
                .legal()
                .and_where(&split.exists(&sum.heap().legal, budget)?, budget)?;
            let parts = split.listed_parts()?;
            prover.expect_lighter(&parts, &exists, split.family.line, budget)?;
            steps.push(Arc::new(Step { parts, exists }));
        }
        Ok(Self {
            sum: sum.clone(),
            prover,
            steps,
        })
    }

    /// Proves that `function` gives the Grundy values, or finds the least pile, with its parameters, where it does not.
    pub fn prove(
        &self,
        function: Function,
        budget: &Budget,
    ) -> Result<Result<(Theorem<Grundy>, Options), Vec<Int>>> {
        let width = self.sum.heap().width();
        if (function.formula().is_none() && width > 1)
            || (function.is_power() && !self.sum.splits().is_empty())
        {
            return Err(Error::undecided("no proof covers this automaton"));
        }
        let legal = self.prover.legal();
        let graph = function.graph(budget)?.and(legal, budget)?;
        let options = self.options(&function, &graph, budget)?;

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

        if let Some(pile) = self.prover.ending().least(&broken, width, budget)? {
            return Ok(Err(pile));
        }
        let statement = Grundy {
            function,
            recurrence: None,
            method: Method::MexStep,
        };
        Ok(Ok((
            self.prover.theorem(()).about(self.sum.game(), statement),
            options,
        )))
    }

    fn options(&self, function: &Function, graph: &Automaton, budget: &Budget) -> Result<Options> {
        let digits = if self.steps.iter().any(|step| step.parts.len() > 1) {
            digits_of(graph, budget)?
        } else {
            None
        };
        let width = self.sum.heap().width();
        let without_names =
            |set: Automaton| set.exists(|track| (width..VALUE).contains(&track), budget);
        let mut reached = Automaton::constant(false);
        let mut steps: Vec<(Arc<Step>, Worth)> = Vec::new();
        for step in &self.steps {
            let worth = match &digits {
                Some(digits) => Worth::ByDigit(
                    digits
                        .iter()
                        .map(|digit| step.xor_of(digit, budget))
                        .collect::<Result<_>>()?,
                ),
                None => Worth::OnTrack(step.worth(function, graph, budget)?),
            };
            match &worth {
                Worth::OnTrack(set) => {
                    reached = reached.or(&without_names(set.clone())?, budget)?
                }
                Worth::ByDigit(digits) => {
                    for value in (0..1_usize << digits.len()).map(Int::from) {
                        let piles = without_names(worth.equal_to(&value, &step.exists, budget)?)?;
                        reached = reached.or(
                            &piles.and_where(&Expr::Var(VALUE).with(Op::Eq, value), budget)?,
                            budget,
                        )?;
                    }
                }
            }
            steps.push((Arc::clone(step), worth));
        }
        Ok(Options {
            steps,
            reached,
            is_power: function.is_power(),
        })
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

impl Prover {
    /// Fails unless each part weighs less than the pile, wherever the move on this line `exists`.
    pub(in crate::kernel) fn expect_lighter(
        &self,
        parts: &[Part],
        exists: &Automaton,
        line: usize,
        budget: &Budget,
    ) -> Result<()> {
        let weight = self.ending().weight();
        for Part { variables, count } in parts {
            let is_no_lighter = weight.at(variables, budget)?.op(Op::Ge, weight.clone());
            if !exists
                .and_where(
                    &Expr::all([is_no_lighter, count.clone().with(Op::Gt, 0)]),
                    budget,
                )?
                .is_empty()
            {
                return Err(Error::undecided(format!(
                    "play may never end: the move on line {line} can leave a part that is no smaller than its pile"
                )));
            }
        }
        Ok(())
    }
}

impl Step {
    /// Where the move exists, with the xor of its parts' values on [`VALUE`].
    fn worth(&self, function: &Function, graph: &Automaton, budget: &Budget) -> Result<Automaton> {
        let value = Expr::Var(VALUE);
        if let [Part { variables, count }] = &self.parts[..]
            && *count == Expr::int(1)
        {
            let leaves = match function {
                Function::Formula(formula) => {
                    set_of(&value.op(Op::Eq, formula.at(variables, budget)?), budget)?
                }
                Function::Graph { .. } => at(graph, variables, value, budget)?,
            };
            return self.exists.and(&leaves, budget);
        }
        let mut worth = self
            .exists
            .and_where(&value.clone().with(Op::Eq, 0), budget)?;
        for part in &self.parts {
            let if_odd = at(graph, &part.variables, Expr::Var(OF_PART), budget)?
                .and_where(&part.is_odd(), budget)?;
            let if_even = set_of(
                &Expr::all([!part.is_odd(), Expr::Var(OF_PART).with(Op::Eq, 0)]),
                budget,
            )?;
            let total = Expr::Var(SO_FAR).op(Op::BitXor, Expr::Var(OF_PART));
            worth = worth
                .renamed(|track| if track == VALUE { SO_FAR } else { track })
                .and(&if_odd.or(&if_even, budget)?, budget)?
                .and_where(&value.clone().op(Op::Eq, total), budget)?
                .exists(|track| track > VALUE, budget)?;
        }
        Ok(worth)
    }

    /// Where an odd number of the parts are in `piles`.
    fn xor_of(&self, piles: &Automaton, budget: &Budget) -> Result<Automaton> {
        let mut xor = Automaton::constant(false);
        for part in &self.parts {
            xor = xor.differs(
                &set_at(piles, &part.variables, budget)?.and_where(&part.is_odd(), budget)?,
                budget,
            )?;
        }
        Ok(xor)
    }
}

impl Worth {
    /// The members of `choices` that leave `value`.
    fn equal_to(&self, value: &Int, choices: &Automaton, budget: &Budget) -> Result<Automaton> {
        match self {
            Self::OnTrack(set) => {
                let with_value =
                    choices.and_where(&Expr::Var(VALUE).with(Op::Eq, value.clone()), budget)?;
                with_value
                    .and(set, budget)?
                    .exists(|track| track == VALUE, budget)
            }
            Self::ByDigit(digits) => {
                let mut set =
                    choices.and(&Automaton::constant(value.bits() <= digits.len()), budget)?;
                for (place, digit) in digits.iter().enumerate() {
                    set = if value.bit(place) {
                        set.and(digit, budget)?
                    } else {
                        set.without(digit, budget)?
                    };
                }
                Ok(set)
            }
        }
    }
}

impl Options {
    fn held(&self, value: &Int) -> Option<Int> {
        /// No pile has as many digits as this, so none has such a value.
        const MAX_EXPONENT: usize = 1 << 24;
        if self.is_power {
            Some(Int::ONE.shift_left(value.index().filter(|&value| value < MAX_EXPONENT)?))
        } else {
            Some(value.clone())
        }
    }

    /// Whether the pile in `variables` has an option with this value.
    pub fn reaches(&self, variables: &[Int], value: &Int) -> bool {
        let mut tracks: [Int; VALUE + 1] = Default::default();
        tracks[..variables.len()].clone_from_slice(variables);
        self.held(value).is_some_and(|held| {
            tracks[VALUE] = held;
            self.reached.contains(&tracks)
        })
    }

    /// Each move's parts, with the values of its names that lead from that pile to an option with this value.
    pub fn leading_to(
        &self,
        variables: &[Int],
        value: &Int,
        budget: &Budget,
    ) -> Result<Vec<(&[Part], Automaton)>> {
        let Some(held) = self.held(value) else {
            return Ok(Vec::new());
        };
        let here = set_of(&Expr::equal_to(variables), budget)?;
        let mut moves: Vec<(&[Part], Automaton)> = Vec::new();
        for (step, worth) in &self.steps {
            moves.push((
                &step.parts,
                worth.equal_to(&held, &step.exists.and(&here, budget)?, budget)?,
            ));
        }
        Ok(moves)
    }
}

/// Where `graph` gives `value` to the pile with these variables.
fn at(graph: &Automaton, variables: &[Expr], value: Expr, budget: &Budget) -> Result<Automaton> {
    let mut values = variables.to_vec();
    values.resize(VALUE, Expr::int(0));
    values.push(value);
    set_at(graph, &values, budget)
}

/// For each binary digit, the piles whose value has it, if the values are few.
fn digits_of(graph: &Automaton, budget: &Budget) -> Result<Option<Vec<Automaton>>> {
    let exceeds =
        |digits: usize| graph.and_where(&Expr::Var(VALUE).with(Op::Ge, 1_usize << digits), budget);
    if !exceeds(MAX_DIGITS)?.is_empty() {
        return Ok(None);
    }
    let mut count: usize = 0;
    while !exceeds(count)?.is_empty() {
        count += 1;
    }
    let digit = |place: usize| {
        let is_set = Expr::Var(VALUE)
            .with(Op::BitAnd, 1_usize << place)
            .with(Op::Ne, 0);
        graph
            .and_where(&is_set, budget)?
            .exists(|track| track == VALUE, budget)
    };
    (0..count).map(digit).collect::<Result<_>>().map(Some)
}
