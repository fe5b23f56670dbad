//! Families over the divisors of a pile, as in `n -= i for i in 1..n - 1 if n % i == 0`.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::{Expr, List, ListBuiltin, Op, Unary};
use crate::kernel::game::{MAX_PILES, Move, Values};

/// A family that cannot fail, with a sieve that lists its choices without trying any others.
pub(super) struct Divisors {
    pub family: Move,
    pub pile: usize,
    from: Expr,
    to: Option<Expr>,
    /// The rest of the condition.
    condition: Expr,
    /// A prime factor of each value of the pile from 2 on, or 0 for a prime.
    factors: Vec<u32>,
}

impl Divisors {
    /// Without its sieve yet, if the family has one name and that must divide a pile.
    pub fn of(family: &Move) -> Option<Self> {
        let [range] = &family.ranges[..] else {
            return None;
        };
        let piles = family.results.len();
        let (from, to) = match &range.values {
            Values::Span { from, to } => (from, to),
            Values::List(List::Call(ListBuiltin::Divisors, Expr::Var(pile)))
                if range.variable == piles =>
            {
                return Some(Self {
                    family: family.clone(),
                    pile: *pile,
                    from: Expr::int(1),
                    to: None,
                    condition: family.condition.clone(),
                    factors: Vec::new(),
                });
            }
            _ => return None,
        };
        let mut parts = family.condition.conjuncts();
        let (place, pile) = parts.iter().enumerate().find_map(|(place, part)| {
            let pile = (0..piles).find(|&pile| says_divides(part, range.variable, pile))?;
            Some((place, pile))
        })?;
        parts.remove(place);
        (range.variable == piles).then(|| Self {
            family: family.clone(),
            pile,
            from: from.clone(),
            to: to.clone(),
            condition: Expr::all(parts.into_iter().cloned()),
            factors: Vec::new(),
        })
    }

    /// Factors the values below `size`.
    pub fn sieve(&mut self, size: usize, budget: &Budget) -> Result<()> {
        self.factors = vec![0; size];
        for prime in 2..=size.isqrt() {
            if self.factors[prime] == 0 {
                budget.spend(size / prime)?;
                for multiple in (prime * prime..size).step_by(prime) {
                    self.factors[multiple] = prime as u32;
                }
            }
        }
        Ok(())
    }

    /// The divisors of a positive value, in no order.
    fn list(&self, mut value: usize) -> Vec<usize> {
        let mut divisors: Vec<usize> = Vec::with_capacity(64);
        divisors.push(1);
        while value > 1 {
            let prime = match self.factors[value] {
                0 => value,
                factor => factor as usize,
            };
            let coprime = divisors.len();
            while value.is_multiple_of(prime) {
                value /= prime;
                for index in divisors.len() - coprime..divisors.len() {
                    divisors.push(divisors[index] * prime);
                }
            }
        }
        divisors
    }

    /// Shows `visit` the piles after each move, legal or not, but none negative. Returns false,
    /// having shown nothing, where the choices are not just positive divisors.
    pub fn each_result(
        &self,
        piles: &[usize],
        budget: &Budget,
        mut visit: impl FnMut(&[Int]) -> Result<()>,
    ) -> Result<bool> {
        let mut variables: [Int; MAX_PILES + 1] = Default::default();
        for (variable, &pile) in variables.iter_mut().zip(piles) {
            *variable = pile.into();
        }
        let from = self.from.eval(&variables, budget)?;
        if piles[self.pile] == 0 || from.is_negative() {
            return Ok(false);
        }
        let to = self
            .to
            .as_ref()
            .map(|to| to.eval(&variables, budget))
            .transpose()?;
        let mut results: [Int; MAX_PILES] = Default::default();
        let results = &mut results[..piles.len()];
        for divisor in self.list(piles[self.pile]) {
            let divisor = Int::from(divisor);
            if divisor < from || to.as_ref().is_some_and(|to| divisor > *to) {
                continue;
            }
            variables[piles.len()] = divisor;
            if !self.condition.holds(&variables, budget)? {
                continue;
            }
            for (result, change) in results.iter_mut().zip(&self.family.results) {
                *result = change.eval(&variables, budget)?;
            }
            if !results.iter().any(Int::is_negative) {
                visit(results)?;
            }
        }
        Ok(true)
    }
}

fn says_divides(condition: &Expr, name: usize, pile: usize) -> bool {
    let remainder = || Expr::Var(pile).op(Op::Mod, Expr::Var(name));
    let forms = [
        remainder().with(Op::Eq, 0),
        Expr::int(0).op(Op::Eq, remainder()),
        remainder().apply(Unary::Not),
    ];
    forms.contains(condition)
}
