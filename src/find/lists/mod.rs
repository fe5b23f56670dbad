//! Finding the rule of a game on a list that is no sum: the fewest features that fit a table of short lists.

mod features;
mod fit;
mod formula;
mod table;
#[cfg(test)]
mod tests;

use self::features::Feature;
use self::table::{Draw, ListSamples, ROUNDS};
use super::{Found, Guess};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::Theorem;
use crate::kernel::game::{Game, ListRules};
use crate::kernel::lists::{ListProver, ListRule};
use crate::kernel::rule::Rule;

/// A rule is offered without a proof once it has foretold so many rounds of new lists in a row.
const ROUNDS_FORETOLD: usize = 5;
/// The most failed steps that are learnt from in one round.
const MAX_REPAIRS: usize = 24;
/// The share of the time left that one attempt at a proof may take.
const PROOF_SHARE: f64 = 0.4;

/// Finding nothing is an undecided error.
pub(crate) fn find(game: &Game, budget: &Budget) -> Result<Found<Theorem<ListRule>>> {
    let prover = ListProver::new(game, &budget.share(0.2));
    let finder = Finder::new(game, budget)?;
    let obstacle = match prover {
        Ok(prover) => match finder.run(Ok(&prover), &budget.share(0.8)) {
            // The starting positions may have a simpler rule than all the positions do.
            Err(obstacle) if obstacle.is_undecided() && game.problem.restricts_starts() => obstacle,
            found => return found,
        },
        Err(obstacle) => obstacle,
    };
    finder.run(Err(obstacle), budget)
}

/// A proved rule or none, without the search for a rule that could only be checked.
pub(crate) fn solve(game: &Game, budget: &Budget) -> Result<Theorem<ListRule>> {
    let prover = ListProver::new(game, budget)?;
    Finder::new(game, budget)?
        .run(Ok(&prover), budget)?
        .into_theorem()
}

struct Finder<'a> {
    game: &'a Game,
    rules: &'a ListRules,
    features: Vec<Feature>,
}

impl<'a> Finder<'a> {
    fn new(game: &'a Game, budget: &Budget) -> Result<Self> {
        game.plain_list()?;
        let rules = game.list.as_deref();
        let rules = rules.ok_or_else(|| Error::undecided("the game has no list"))?;
        Ok(Self {
            game,
            rules,
            features: features::of(game, rules, budget),
        })
    }

    /// With a prover it looks at all positions, and without one at those that start a case.
    fn run(
        &self,
        prover: Result<&ListProver>,
        budget: &Budget,
    ) -> Result<Found<Theorem<ListRule>>> {
        let draw = match &prover {
            Ok(prover) => Draw::Anywhere {
                least_length: prover.has_members().into(),
            },
            Err(_) => Draw::Starts,
        };
        let mut table = ListSamples::new(self.game, self.rules, draw);
        table.extend(&ROUNDS[0], budget)?;
        let mut rules = self.fitted(&table, budget)?;
        let mut foretold: usize = 0;
        let mut obstacle: Option<Error> = prover.as_ref().err().cloned();
        for round in ROUNDS.iter().cycle().take(3 * ROUNDS.len()).skip(1) {
            let known = table.rows.len();
            table.extend(round, budget)?;
            if !table.agrees_from(known, &rules, budget) {
                rules = self.fitted(&table, budget)?;
                foretold = 0;
                continue;
            }
            foretold += 1;
            if let (1, Ok(prover)) = (foretold, &prover) {
                // If that mends the rules, they still have the later rounds to foretell.
                match self.mended(prover, &mut rules, &mut table, budget)? {
                    Ok(theorem) => return Ok(Found::Theorem(Box::new(theorem))),
                    Err(error) => obstacle = Some(error),
                }
            }
            if let (ROUNDS_FORETOLD.., Some(obstacle)) = (foretold, &obstacle) {
                return Ok(Found::Guess(Box::new(Guess {
                    rule: rules,
                    fits_below: None,
                    samples: table.rows.into_iter().map(|row| row.case).collect(),
                    obstacle: obstacle.clone(),
                })));
            }
        }
        Err(fit::no_rule())
    }

    /// Mends `rules` by each list where a step fails. The inner error says why there is still no proof.
    fn mended(
        &self,
        prover: &ListProver,
        rules: &mut [Rule; 2],
        table: &mut ListSamples<'_>,
        budget: &Budget,
    ) -> Result<Result<Theorem<ListRule>>> {
        for _ in 0..MAX_REPAIRS {
            let suspect = match prover.prove(rules.clone(), &budget.share(PROOF_SHARE)) {
                Ok(Ok(theorem)) => return Ok(Ok(theorem)),
                Ok(Err(suspect)) => suspect,
                Err(obstacle) => return Ok(Err(obstacle)),
            };
            let known = table.rows.len();
            table.learn(&suspect, budget);
            if table.agrees_from(known, rules, budget) {
                break;
            }
            *rules = self.fitted(table, budget)?;
        }
        // It is wrong somewhere, so it is not to be offered.
        Err(fit::no_rule())
    }

    fn fitted(&self, table: &ListSamples<'_>, budget: &Budget) -> Result<[Rule; 2]> {
        let columns = fit::FeatureColumns::new(&self.features, &table.rows, budget)?;
        let rule = |player: Player| {
            let labels: Vec<bool> = table.rows.iter().map(|row| row.wins[player]).collect();
            let (features, cells) = columns.fewest(&labels, budget)?;
            Ok(formula::rule(&features, &cells))
        };
        let left: Rule = rule(Player::Left)?;
        if self.game.is_impartial() {
            return Ok([left.clone(), left]);
        }
        Ok([left, rule(Player::Right)?])
    }
}
