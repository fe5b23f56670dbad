//! Settling a claimed rule: by proof if possible, and otherwise against the exact table.

use std::time::Duration;

use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::int::Int;
use crate::base::place::Origin;
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::find::Derivation;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Position, weight};
use crate::kernel::{Claim, Prover, Refutation, set_of};
use crate::solver::Solver;
use crate::table::Batch;
use crate::table::{Table, each_stretch};

/// By the number of piles, the side of the last table that a claim is compared with.
const LAST_SIDE: [usize; 4] = [1 << 20, 4096, 256, 64];
/// A table that takes more steps than this ends the comparison.
const TABLE_STEPS: u64 = 150_000_000;
/// The share of the time that proofs may take before the table has its turn.
const PROOF_SHARE: f64 = 0.75;

/// What [`check()`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// The claim is true for every size.
    #[non_exhaustive]
    Proved {
        /// The weight that every move lowers, as an expression.
        weight: String,
        /// Whether the proof went through the whole game's derived rule.
        through_derived_rule: bool,
    },
    /// The claim is false.
    #[non_exhaustive]
    Refuted {
        /// The smallest position found where it is wrong.
        position: Position,
        /// Who really wins there.
        winner: Player,
        /// A position that the starting player can move to and win, if there is one.
        winning_move: Option<Position>,
    },
    /// The claim matches a table, and is not proved.
    #[non_exhaustive]
    Checked {
        /// The table holds every position with all piles below this.
        below: usize,
        /// Why there is no proof.
        reason: String,
    },
}

/// Settles `claim`, an expression that should be true where `first` wins moving first, on the
/// positions that meet `given`.
///
/// ```
/// use oneortwo::{Game, Player, Verdict};
///
/// let game = Game::bundled("oneortwo")?;
/// let verdict = oneortwo::check(&game, Player::Left, "x > y", None, std::time::Duration::from_secs(10))?;
/// assert!(matches!(verdict, Verdict::Refuted { position, .. } if position.piles() == ["1", "0"]));
/// # Ok::<(), oneortwo::Error>(())
/// ```
pub fn check(
    game: &Game,
    first: Player,
    claim: &str,
    given: Option<&str>,
    time_limit: Duration,
) -> Result<Verdict> {
    let claim = game.expression("claim", claim)?;
    let given = given.map_or(Ok(Expr::TRUE), |given| {
        game.expression(Setting::Given, given)
    })?;
    let (check, budget) = (
        Check {
            game,
            first,
            claim,
            given,
        },
        Budget::new(time_limit),
    );
    let mut weights = vec![Int::ONE; game.piles.len()];
    let share = budget.share(PROOF_SHARE);
    let proof = Prover::new(game, &share).and_then(|prover| {
        weights.clone_from(&prover.ending.weights);
        check.by_proof(&prover, &share)
    });
    match proof {
        Err(obstacle) if obstacle.kind() == ErrorKind::Undecided => {
            check.by_table(&weights, obstacle, &budget)
        }
        settled => settled,
    }
}

struct Check<'a> {
    game: &'a Game,
    first: Player,
    claim: Expr,
    given: Expr,
}

impl Check<'_> {
    fn by_proof(&self, prover: &Prover, budget: &Budget) -> Result<Verdict> {
        let proved = |through_derived_rule: bool| Verdict::Proved {
            weight: prover.ending.weight().show(&self.game.piles),
            through_derived_rule,
        };
        let region: Result<Automaton> =
            set_of(&self.given, budget).and_then(|given| given.and(&prover.legal, budget));
        if region.as_ref().is_ok_and(Automaton::is_empty) {
            return Err(Error::input(format!(
                "there is no legal position{}",
                if prover.legal.is_empty() {
                    ""
                } else {
                    " that meets the given condition"
                }
            )));
        }
        let Err(refutation) =
            prover.prove_one(self.first, Claim::Formula(self.claim.clone()), budget)?
        else {
            return Ok(proved(false));
        };
        if self.holds(&self.given, Setting::Given, &refutation.position, budget)? {
            let Refutation { position, claims } = refutation;
            return self.refuted_by(prover, position, &claims[self.first.opponent()], budget);
        }
        // Play can leave the given region, so the induction needs the rule for the whole game.
        let region = region?;
        let derivation = Derivation::prove(self.game, budget).map_err(|error| {
            error.at("a claim about some positions needs the whole game's rule")
        })?;
        let (_, truth) = derivation.proof()?;
        let differs = truth
            .claim(self.first)
            .set(budget)?
            .differs(&set_of(&self.claim, budget)?, budget)?;
        match prover
            .ending
            .least(&differs.and(&region, budget)?, budget)?
        {
            None => Ok(proved(true)),
            Some(position) => {
                self.refuted_by(prover, position, truth.claim(self.first.opponent()), budget)
            }
        }
    }

    /// `opponent` is true at every position that `position` has a move to.
    fn refuted_by(
        &self,
        prover: &Prover,
        position: Position,
        opponent: &Claim,
        budget: &Budget,
    ) -> Result<Verdict> {
        self.refuted(
            position,
            |from| prover.targets(from, self.first, (&Expr::TRUE, Some(opponent)), 1, budget),
            budget,
        )
    }

    /// The verdict for a position where the claim is wrong.
    fn refuted(
        &self,
        position: Position,
        winning_moves: impl FnOnce(&Position) -> Result<Vec<Position>>,
        budget: &Budget,
    ) -> Result<Verdict> {
        let wins = !self.holds(&self.claim, "the claim", &position, budget)?;
        let winning = if wins {
            winning_moves(&position)?
        } else {
            Vec::new()
        };
        Ok(Verdict::Refuted {
            position,
            winner: self.first.winner(wins),
            winning_move: winning.into_iter().next(),
        })
    }

    fn holds(
        &self,
        expr: &Expr,
        place: impl Into<Origin>,
        position: &Position,
        budget: &Budget,
    ) -> Result<bool> {
        expr.holds(position.values(), budget)
            .map_err(|error| position.blame(place, error))
    }

    fn by_table(&self, weights: &[Int], obstacle: Error, budget: &Budget) -> Result<Verdict> {
        let piles = weights.len();
        let (mut below, mut has_compared): (usize, bool) = (0, false);
        for side in std::iter::successors(Some(2), |side| Some(2 * side))
            .take_while(|&side| side <= LAST_SIDE[piles - 1])
        {
            match self.least_mistake(weights, &vec![side; piles], &mut has_compared, budget) {
                Ok(None) => below = side,
                Ok(Some(mistake)) => return self.refuted_in_table(weights, mistake, budget),
                Err(error) if error.kind() != ErrorKind::Undecided || below == 0 => {
                    return Err(error);
                }
                Err(_) => break,
            }
        }
        if !has_compared {
            return Err(Error::undecided(format!(
                "{obstacle}, and no position with piles below {below} is covered by the claim"
            )));
        }
        Ok(Verdict::Checked {
            below,
            reason: obstacle.to_string(),
        })
    }

    fn least_mistake(
        &self,
        weights: &[Int],
        sizes: &[usize],
        has_compared: &mut bool,
        budget: &Budget,
    ) -> Result<Option<Position>> {
        let table = Table::build(self.game, sizes, &budget.at_most(TABLE_STEPS))?;
        let mut least: Option<(Int, Position)> = None;
        // Where the claim cannot fail or overflow, a batch passes over the positions at which it is right.
        let batch = Batch::new(&self.claim, sizes.len())
            .filter(|batch| sizes.iter().all(|&size| size as i64 <= batch.max));
        let nodes = self.claim.nodes().len();
        each_stretch(sizes, |first, rows| {
            budget.spend(rows.len() * nodes / 8)?;
            let claimed = batch
                .as_ref()
                .map_or_else(Vec::new, |batch| batch.values(rows));
            for (at, piles) in rows.chunks(sizes.len()).enumerate() {
                let wins = table.at(first + at).wins(self.first);
                if *has_compared
                    && claimed
                        .get(at)
                        .is_some_and(|&claimed| (claimed != 0) == wins)
                {
                    continue;
                }
                let position = Position::new(piles.iter().map(|&pile| pile.into()));
                if self.game.is_legal(position.values(), budget)?
                    && self.holds(&self.given, Setting::Given, &position, budget)?
                {
                    *has_compared = true;
                    if self.holds(&self.claim, "the claim", &position, budget)? != wins {
                        least = least
                            .take()
                            .into_iter()
                            .chain([(weight::dot(weights, position.values()), position)])
                            .min();
                    }
                }
            }
            Ok(())
        })?;
        Ok(least.map(|least| least.1))
    }

    fn refuted_in_table(
        &self,
        weights: &[Int],
        mistake: Position,
        budget: &Budget,
    ) -> Result<Verdict> {
        // A lighter mistake may lie outside the square that this one was found in.
        let total = weight::dot(weights, mistake.values());
        let size = |weight: &Int| {
            weight
                .is_positive()
                .then(|| total.div_floor(weight).index()?.checked_add(1))
                .flatten()
        };
        let sizes: Option<Vec<usize>> = weights.iter().map(size).collect();
        let lighter = sizes.and_then(|sizes| {
            self.least_mistake(weights, &sizes, &mut true, &budget.share(0.5))
                .ok()?
        });
        let winning_moves = |from: &Position| {
            Solver::new(self.game.clone()).moves(from, self.first, true, 1, budget)
        };
        self.refuted(lighter.unwrap_or(mistake), winning_moves, budget)
    }
}
