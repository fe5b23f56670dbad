//! The values that a function gives to the options of every pile, as sets.

use std::sync::Arc;

use super::{Function, VALUE};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::automaton::{Automaton, Track};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Part;
use crate::kernel::translate::{set_at, set_of};

/// The tracks of a part's value, and of the xor of those before it.
pub(super) const OF_PART: Track = VALUE + 1;
const SO_FAR: Track = VALUE + 2;
/// Values with at most this many binary digits are followed digit by digit through a split.
const MAX_DIGITS: usize = 7;

/// A move, by what it leaves.
pub(super) struct HeapMove {
    pub parts: Vec<Part>,
    /// The legal piles and the values of the move's names for which it exists.
    pub exists: Automaton,
}

/// The values of the options of every pile, which a proof has worked out.
pub(crate) struct Options {
    steps: Vec<(Arc<HeapMove>, OptionValue)>,
    /// Each legal pile with what [`VALUE`] holds for each of its options.
    pub(super) reached: Automaton,
    is_power: bool,
}

/// The value that a move leaves, by the pile and the move's names.
enum OptionValue {
    OnTrack(Automaton),
    /// Where each binary digit is 1, the lowest first. With a track for each part's value, the states of
    /// two long periods would be multiplied by those of the values.
    ByDigit(Vec<Automaton>),
}

impl HeapMove {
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

impl OptionValue {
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
    /// `graph` is that of `function`, and `width` counts the pile and the parameters.
    pub(super) fn new(
        moves: &[Arc<HeapMove>],
        width: usize,
        function: &Function,
        graph: &Automaton,
        budget: &Budget,
    ) -> Result<Self> {
        let digits = if moves.iter().any(|step| step.parts.len() > 1) {
            digits_of(graph, budget)?
        } else {
            None
        };
        let without_names =
            |set: Automaton| set.exists(|track| (width..VALUE).contains(&track), budget);
        let mut reached = Automaton::constant(false);
        let mut steps: Vec<(Arc<HeapMove>, OptionValue)> = Vec::new();
        for step in moves {
            let worth = match &digits {
                Some(digits) => OptionValue::ByDigit(
                    digits
                        .iter()
                        .map(|digit| step.xor_of(digit, budget))
                        .collect::<Result<_>>()?,
                ),
                None => OptionValue::OnTrack(step.worth(function, graph, budget)?),
            };
            match &worth {
                OptionValue::OnTrack(set) => {
                    reached = reached.or(&without_names(set.clone())?, budget)?
                }
                OptionValue::ByDigit(digits) => {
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
        Ok(Self {
            steps,
            reached,
            is_power: function.is_power(),
        })
    }

    fn held(&self, value: &Int) -> Option<Int> {
        /// No pile has as many digits as this, so none has such a value.
        const MAX_EXPONENT: usize = 1 << 24;
        if self.is_power {
            Some(Int::ONE.shift_left(value.index().filter(|&value| value < MAX_EXPONENT)?))
        } else {
            Some(value.clone())
        }
    }

    /// Each move's parts, with the values of its names that lead from the pile in `variables` to an option with this value.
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
pub(super) fn at(
    graph: &Automaton,
    variables: &[Expr],
    value: Expr,
    budget: &Budget,
) -> Result<Automaton> {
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
