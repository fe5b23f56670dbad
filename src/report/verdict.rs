//! The library's own form of a settled claim.

use std::time::Duration;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::check::{Check, Finding, Mistake};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Point};
use crate::kernel::lists::Order;
use crate::kernel::{Claimed, Route, Theorem};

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
        position: Point,
        /// The value there of each parameter, in decimal.
        parameters: Vec<(String, String)>,
        /// Who really wins there.
        winner: Player,
        /// A position that the starting player can move to and win, if there is one.
        winning_move: Option<Point>,
    },
    /// The claim, about a game on a list of piles, is false.
    #[non_exhaustive]
    RefutedOnList {
        /// The smallest position found where it is wrong: each pile in decimal.
        piles: Vec<String>,
        /// The value there of each parameter, in decimal.
        parameters: Vec<(String, String)>,
        /// Who really wins there.
        winner: Player,
        /// The piles after a move with which the starting player wins, if there is one.
        winning_move: Option<Vec<String>>,
    },
    /// The claim matches the exact answers that were tried, and is not proved.
    #[non_exhaustive]
    Checked {
        /// Those are the cases within the game's limits whose numbers and piles are all below this in
        /// size, and whose lists are within `length`.
        below: usize,
        /// In a game with a list, the most members that were tried.
        length: Option<usize>,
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
    let check = Check::new(game, first, claim, given, &Budget::new(time_limit))?;
    Ok(match check.finding {
        Finding::Theorem(theorem) => Verdict::Proved {
            weight: weight(&theorem),
            through_derived_rule: theorem.statement().given != Expr::TRUE,
        },
        Finding::Verified { cases } => Verdict::Verified { cases },
        Finding::Mistake(Mistake {
            case,
            position,
            winner,
            winning_move,
            ..
        }) => {
            let values = case.values[game.piles.len()..]
                .iter()
                .map(ToString::to_string);
            let parameters = game.parameters.iter().cloned().zip(values).collect();
            match game.list {
                Some(_) => Verdict::RefutedOnList {
                    piles: position.decimal(),
                    parameters,
                    winner,
                    winning_move: winning_move.map(|target| target.decimal()),
                },
                None => Verdict::Refuted {
                    position: position.position(),
                    parameters,
                    winner,
                    winning_move: winning_move.map(|target| target.position()),
                },
            }
        }
        Finding::Agreement { reach, obstacle } => Verdict::Checked {
            below: reach.below,
            length: reach.length,
            reason: obstacle.to_string(),
        },
    })
}

fn weight(theorem: &Theorem<Claimed>) -> String {
    let game = theorem.game();
    let order = match theorem.statement().route {
        Some(Route::Rule(argument)) => argument.order,
        _ => None,
    };
    match order {
        Some(Order::FromTheFirst) => game.piles[0].clone(),
        Some(Order::FromTheLast) => format!("reversed({})", game.piles[0]),
        None => theorem.ending().weight().show(game.variables()),
    }
}
