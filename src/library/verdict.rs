//! The library's own form of a settled claim.

use std::time::Duration;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::check::{self, Evidence};
use crate::kernel::game::Game;
use crate::kernel::lists::Order;
use crate::kernel::{Proof, Route};
use crate::play::Position;

/// What [`check()`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// The claim is true for every size.
    #[non_exhaustive]
    Proved {
        /// The weight that every move lowers, as an expression. It is a list, read from either end, where play ends
        /// because that falls in dictionary order.
        weight: String,
        /// Whether the proof went through the whole game's derived rule.
        through_derived_rule: bool,
        /// The condition, taken from the limits, under which it is true.
        assumes: Option<String>,
    },
    /// The claim is true in every case that the game's limits allow, each of which was worked out.
    #[non_exhaustive]
    Verified {
        /// How many cases were told apart.
        cases: u64,
    },
    /// The claim is false.
    #[non_exhaustive]
    Refuted {
        /// The smallest position found where it is wrong.
        position: Position,
        /// The value there of each parameter, in decimal.
        parameters: Vec<(String, String)>,
        /// Who really wins there. In a draw, the starter's opponent.
        winner: Player,
        /// Whether nobody does.
        is_a_draw: bool,
        /// A position that the starting player can move to and win, if there is one.
        winning_move: Option<Position>,
    },
    /// The claim matches the exact answers that were tried, and is not proved.
    #[non_exhaustive]
    Checked {
        /// Those are the cases within the game's limits whose numbers and piles are all below this in
        /// size, and whose lists are within `length`.
        below: usize,
        /// In a game with a list, the most members that were tried.
        length: Option<usize>,
        /// How many real cases were compared in all, larger ones among them.
        tried: u64,
        /// At how many larger positions the claim agreed with its own verdicts one move on.
        steps: u64,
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
    Ok(
        match check::claim(game, first, claim, given, false, &Budget::new(time_limit))? {
            Ok(known) => match known.evidence() {
                Evidence::Proved(proof) => Verdict::Proved {
                    weight: weight(proof),
                    assumes: super::assumptions(proof),
                    through_derived_rule: proof.given().is_some(),
                },
                &Evidence::Verified { cases } => Verdict::Verified { cases },
                Evidence::Checked { reach, obstacle } => Verdict::Checked {
                    below: reach.below,
                    length: reach.length, tried: reach.tried, steps: reach.steps,
                    reason: obstacle.to_string(),
                },
            },
            Err(mistake) => {
                let values = mistake.case.values[game.piles.len()..]
                    .iter()
                    .map(ToString::to_string);
                Verdict::Refuted {
                    parameters: game.parameters.iter().cloned().zip(values).collect(),
                    position: mistake.position,
                    winner: mistake.winner.unwrap_or(first.opponent()),
                    is_a_draw: mistake.winner.is_none(),
                    winning_move: mistake.winning_move,
                }
            }
        },
    )
}

fn weight(proof: &Proof) -> String {
    let game = proof.grounds().game();
    let order = match proof.route() {
        Some(Route::Rule(argument)) => argument.order,
        _ => None,
    };
    match order {
        Some(Order::FromTheFirst) => game.piles[0].clone(),
        Some(Order::FromTheLast) => format!("reversed({})", game.piles[0]),
        None => proof.grounds().ending().weight().show(game.variables()),
    }
}
