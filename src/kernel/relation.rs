//! Positions and moves as sets.

use super::automaton::{Automaton, Digits, Track};
use super::claim::Claim;
use super::expr::{Expr, Op};
use super::frame::{Space, Unit};
use super::game::{Game, Move};
use super::translate::set_in;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// Tracks from here on are free of piles and of moves' names.
pub(crate) const SPARE: Track = 16;

/// The legal positions, with their parameters.
pub(crate) fn legal_set(game: &Game, budget: &Budget) -> Result<Automaton> {
    legal_set_in(Digits::BINARY, game, budget)
}

pub(super) fn legal_set_in(digits: Digits, game: &Game, budget: &Budget) -> Result<Automaton> {
    let natural = (0..game.width()).map(|pile| Expr::Var(pile).with(Op::Ge, 0));
    set_in(
        digits,
        &Expr::all(natural.chain([game.legal.clone()])),
        budget,
    )
}

/// A move, and the legal positions and values of its names for which it exists.
pub(crate) struct MoveRelation {
    family: Move,
    exists: Existence,
    /// The family's results, over the tracks of `exists`.
    results: Vec<Expr>,
}

enum Existence {
    Set(Automaton),
    /// For a move that is linear only in frames.
    Space(Space),
}

impl MoveRelation {
    pub(super) fn new(
        family: Move,
        game: &Game,
        space: &Space,
        legal: &Automaton,
        budget: &Budget,
    ) -> Result<Self> {
        let mut exists = family.exists(&game.legal, budget)?;
        let mut results = family.results.clone();
        if Unit::all_in([&exists], &space.parameters)
            .iter()
            .any(Unit::is_needed)
        {
            if space
                .example(exists.failure()?.into(), 0, budget)?
                .is_some()
            {
                return Err(Error::undecided(format!(
                    "the move on line {} can divide by zero",
                    family.line
                )));
            }
            let space = Space {
                domain: Expr::all([space.domain.clone(), exists]),
                ..space.clone()
            };
            return Ok(Self {
                family,
                exists: Existence::Space(space),
                results,
            });
        }
        if legal.digits() != Digits::BINARY {
            name_the_targets(&mut exists, &mut results, budget)?;
        }
        Ok(Self {
            family,
            exists: Existence::Set(legal.and_where(&exists, budget)?),
            results,
        })
    }

    pub fn family(&self) -> &Move {
        &self.family
    }

    pub fn exists(&self) -> Result<&Automaton> {
        match &self.exists {
            Existence::Set(set) => Ok(set),
            Existence::Space(_) => Err(Error::undecided(
                "a move that multiplies or divides by a parameter or a large number has no automaton",
            )),
        }
    }

    /// The family's variables in some move that meets `condition`, if there is one.
    pub(super) fn example(&self, condition: Expr, budget: &Budget) -> Result<Option<Vec<Int>>> {
        let count = self.family.variables.len();
        match &self.exists {
            Existence::Set(set) => Ok(set.and_where(&condition, budget)?.example(count)),
            Existence::Space(space) => space.example(condition.into(), count, budget),
        }
    }

    pub fn results(&self) -> &[Expr] {
        &self.results
    }

    /// The legal positions from which this move can reach one where `claim` does not hold.
    pub fn leaving(&self, claim: &Claim, budget: &Budget) -> Result<Automaton> {
        let claim = claim.in_digits(self.exists()?.digits(), budget)?;
        let holds_after = claim.after(&self.results, budget)?;
        self.without_names(self.exists()?.without(&holds_after, budget)?, budget)
    }

    /// The tuples that some values of the move's names complete to a member of `set`.
    pub fn without_names(&self, set: Automaton, budget: &Budget) -> Result<Automaton> {
        let names = self.family.results.len()..SPARE;
        set.exists(|track| names.contains(&track), budget)
    }
}

/// Lets a name stand for what a move leaves in a pile, where that is the name plus or minus the rest.
/// The choices correspond one to one, and a claim after the move then needs no arithmetic.
fn name_the_targets(exists: &mut Expr, results: &mut [Expr], budget: &Budget) -> Result<()> {
    let mut used: Vec<usize> = (0..results.len()).collect();
    for pile in 0..results.len() {
        let sum = results[pile].linear();
        let solved = sum.terms.iter().find_map(|(term, sign)| {
            let &Expr::Var(name) = term else { return None };
            let mut rest = sum.clone();
            rest.terms.remove(term);
            let rest = Expr::sum(&rest);
            let is_free = !used.contains(&name) && !rest.mentions(|other| other == name);
            (is_free && sign.abs() == Int::ONE)
                .then(|| (name, (term.clone() - rest).with(Op::Mul, sign.clone())))
        });
        if let Some((name, value)) = solved {
            used.push(name);
            *exists = exists.substitute(name, &value, budget)?;
            for result in results.iter_mut() {
                *result = Expr::sum(&result.substitute(name, &value, budget)?.linear());
            }
        }
    }
    Ok(())
}
