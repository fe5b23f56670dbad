//! A game whose rule is proved, and what else can then be proved of it.

use crate::kernel::rule::Rule;
use num_integer::Integer;

use super::learn::PartialMachine;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::automaton::{Automaton, Digits, Letter, Machine, StateId};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::frame::Unit;
use crate::kernel::game::Game;
use crate::kernel::{Claim, Period, Prover, Solution, Theorem};

/// The steps for proving one period, and the longest one tried.
const PERIOD_STEPS: u64 = 200_000_000;
const MAX_PERIOD: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Solved {
    pub theorem: Theorem<Solution>,
    /// The prover that made the theorem.
    pub prover: Prover,
    /// For each pile, its size if `where` keeps it small.
    pub(super) bounds: Vec<Option<usize>>,
}

impl Solved {
    pub(super) fn new(theorem: Theorem<Solution>, prover: Prover) -> Self {
        let bounds = vec![None; prover.game().width()];
        Self {
            theorem,
            prover,
            bounds,
        }
    }

    /// Whether the proof divided by a parameter or a large constant. No automaton then holds the rule's positions.
    pub fn is_in_frames(&self) -> bool {
        let formulas = self.solution().claims().iter().filter_map(Claim::formula);
        self.prover.units(formulas).iter().any(Unit::is_needed)
    }

    pub fn game(&self) -> &Game {
        self.theorem.game()
    }

    pub fn solution(&self) -> &Solution {
        self.theorem.statement()
    }

    /// The legal positions that `player` wins moving first, or those that it loses.
    pub fn positions(&self, player: Player, wins: bool, budget: &Budget) -> Result<Automaton> {
        let won = self.prover.set(self.solution().claim(player), budget)?;
        let wanted = if wins { won } else { won.complement() };
        wanted.and(self.prover.legal(), budget)
    }

    /// A machine that, of the legal positions, accepts those that `player` wins moving first.
    pub fn machine(&self, player: Player, budget: &Budget) -> Result<Machine> {
        if let Some(machines) = self.solution().machines() {
            return Ok(machines[player].clone());
        }
        if self.is_in_frames() {
            return Err(Error::undecided(
                "the rule divides by a parameter or a large number, which no automaton does",
            ));
        }
        let wins = self.positions(player, true, budget)?;
        let numbers = self.game().width();
        let whole = Machine::of_set(&wins, numbers, budget)?;
        let machine = PartialMachine::of(&whole).completed(wins.digits(), numbers, budget)?;
        match self
            .prover
            .prove_machine(&self.theorem, player, machine, budget)?
        {
            Some(theorem) => Ok(theorem.statement().1.clone()),
            None => Err(Error::undecided(
                "the rule's automaton could not be confirmed",
            )),
        }
    }

    /// With one pile, the least period of the outcomes. The moduli of the rule suggest a multiple.
    pub fn period(&self, budget: &Budget) -> Option<Theorem<Period>> {
        let mut multiple = cycle(&self.game().legal, 1)?;
        for player in Player::BOTH {
            let Claim::Formula(formula) = self.solution().claim(player) else {
                return None;
            };
            multiple = common_multiple(multiple, cycle(formula, 1)?)?;
        }
        let budget = budget.at_most(PERIOD_STEPS);
        self.prover
            .prove_period(&self.theorem, multiple, &budget)
            .ok()?
    }
}

impl Machine {
    /// A machine for the natural members of `set`, whose tracks are among the first `numbers`.
    pub fn of_set(set: &Automaton, numbers: usize, budget: &Budget) -> Result<Self> {
        let digits = set.digits();
        let mut set = set.clone();
        if let Digits::Metallic(_) = digits {
            for value in 0..numbers {
                let written = Automaton::transcription(digits, value, numbers, budget)?;
                set = set
                    .and(&written, budget)?
                    .exists(|track| track == value, budget)?
                    .renamed(|track| if track == numbers { value } else { track });
            }
        }
        let tracks: Vec<usize> = (0..numbers).collect();
        let own_letters = set.letters_within(&tracks);
        let step = |&state: &StateId, letter: Letter| set.step(state, own_letters[letter]);
        let accepts = |&state: &StateId| set.accepts(state);
        Self::new(digits, numbers, set.step(0, 0), step, accepts, budget)
    }
}

/// A length after which `expr % modulus` is likely to repeat in the end, unless it is too long.
fn cycle(expr: &Expr, modulus: usize) -> Option<usize> {
    let constant = |expr: &Expr| {
        expr.as_int()?
            .index()
            .filter(|value| (1..=MAX_PERIOD).contains(value))
    };
    let length = match expr {
        Expr::Const(_) => 1,
        Expr::Var(_) => modulus,
        Expr::Binary(Op::Mod, operand, by) => cycle(operand, constant(by)?)?,
        Expr::Binary(Op::BitAnd, operand, mask) => {
            cycle(operand, (constant(mask)? + 1).next_power_of_two())?
        }
        Expr::Binary(Op::Div, operand, by) if modulus > 1 => cycle(
            operand,
            modulus
                .checked_mul(constant(by)?)
                .filter(|&whole| whole <= MAX_PERIOD)?,
        )?,
        _ => {
            let mut length: usize = 1;
            for child in expr.children() {
                length = common_multiple(length, cycle(child, modulus)?)?;
            }
            length
        }
    };
    (length <= MAX_PERIOD).then_some(length)
}

/// The least one, unless it is too long a period.
fn common_multiple(one: usize, other: usize) -> Option<usize> {
    let multiple = (one / one.gcd(&other)).checked_mul(other)?;
    (multiple <= MAX_PERIOD).then_some(multiple)
}

/// The theorem that these are the rules of all positions, unless the kernel refutes that.
pub(crate) fn confirm(game: &Game, rules: [Rule; 2], budget: &Budget) -> Result<Option<Solved>> {
    let solution = Solution::of_rules(rules);
    let prover = Prover::new(game, budget)?.in_digits(solution.digits(), budget)?;
    let theorem = prover.prove(solution, budget)?.ok();
    Ok(theorem.map(|theorem| Solved::new(theorem, prover)))
}
