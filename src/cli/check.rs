//! `oneortwo check`.

use clap::Args;
use serde_json::{Value, json};

use super::explain::step;
use super::options::GameOptions;
use super::terminal::{self, BOLD, Status};
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::game::Game;
use crate::report::check::{Verdict, check};

#[derive(Args)]
pub struct Check {
    /// An expression that should be true just where the starting player wins
    #[arg(allow_hyphen_values = true)]
    claim: String,
    /// Ask only about the positions that meet this
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    given: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

/// What a proof consists of.
pub fn proof_lines(game: &Game, weight: &str) -> String {
    let [left, right] = Player::BOTH.map(|player| game.name(player));
    let stuck = if game.misere {
        ", or there is no move"
    } else {
        ""
    };
    format!(
        "  The game ends: every move lowers {weight}, which cannot fall for ever.\n  \
         The induction step holds for both {left} and {right}: a position is won\n  \
         just when some move leaves a lost one{stuck}.\n"
    )
}

/// What "checked" amounts to. `given` narrows the piles meant, or is empty.
pub fn checked_lines(below: usize, given: &str, reason: &str) -> String {
    format!(
        "{BOLD}Checked{BOLD:#} for all piles below {below}{given}, and may be wrong beyond.\n  There is no proof: {reason}.\n"
    )
}

impl Check {
    pub fn run(&self) -> Result<Status> {
        let (game, first) = self.game.load()?;
        let report = |verdict: Verdict| {
            let status = match verdict {
                Verdict::Proved { .. } => Status::Done,
                Verdict::Refuted { .. } => Status::Refuted,
                Verdict::Checked { .. } => Status::Undecided,
            };
            if self.json {
                terminal::finish_json(&as_json(&game, &verdict), status)
            } else {
                terminal::finish(&self.in_words(&game, first, &verdict), status)
            }
        };
        terminal::or_unknown(
            self.json,
            check(
                &game,
                first,
                &self.claim,
                self.given.as_deref(),
                self.game.time_limit,
            )
            .and_then(report),
        )
    }

    fn in_words(&self, game: &Game, first: Player, verdict: &Verdict) -> String {
        let (starter, given) = (
            game.name(first),
            if self.given.is_some() {
                " that meet --given"
            } else {
                ""
            },
        );
        match verdict {
            Verdict::Proved {
                weight,
                through_derived_rule,
            } => {
                let route = if *through_derived_rule {
                    "  There the claim equals the whole game's rule, which was derived and proved.\n"
                } else {
                    ""
                };
                format!(
                    "{BOLD}Proved{BOLD:#} for all pile sizes{given}.\n{route}{}",
                    proof_lines(game, weight)
                )
            }
            Verdict::Refuted {
                position,
                winner,
                winning_move,
            } => {
                let why = match winning_move {
                    Some(target) => format!("The winning move: {}.", step(game, position, target)),
                    None if *winner == first => {
                        format!("{starter} has no move, and under misère play that wins.")
                    }
                    None => format!("{starter} has no move that leaves a lost position."),
                };
                let piles: Vec<String> = game
                    .piles
                    .iter()
                    .zip(position.piles())
                    .map(|(name, pile)| format!("{name} = {pile}"))
                    .collect();
                let (claimed, winner) = (
                    if *winner == first { "loses" } else { "wins" },
                    game.name(*winner),
                );
                format!(
                    "{BOLD}Refuted{BOLD:#} at {}.\n  The claim says that {starter}, moving first, {claimed}. In fact {winner} wins.\n  {why}\n",
                    piles.join(", ")
                )
            }
            Verdict::Checked { below, reason } => checked_lines(*below, given, reason),
        }
    }
}

fn as_json(game: &Game, verdict: &Verdict) -> Value {
    match verdict {
        Verdict::Proved { .. } => json!({"status": "proved"}),
        Verdict::Refuted {
            position, winner, ..
        } => {
            json!({"status": "refuted", "position": position.piles(), "winner": game.name(*winner)})
        }
        Verdict::Checked { below, reason } => {
            json!({"status": "checked", "below": below, "reason": reason})
        }
    }
}
