//! `oneortwo derive`.

use clap::Args;
use serde_json::{Value, json};

use super::check::{checked_lines, proof_lines};
use super::options::GameOptions;
use super::terminal::{self, BOLD, Status};
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::find::rule::Rule;
use crate::find::{Derivation, Standing};
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;

#[derive(Args)]
pub struct Derive {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

/// The proved rule that a command cannot do without.
pub fn proved(game: &Game, budget: &Budget) -> Result<Derivation> {
    let needed = |error: Error| {
        if error.kind() == ErrorKind::Undecided {
            error.at("this needs a proved rule")
        } else {
            error
        }
    };
    Derivation::prove(game, budget).map_err(|error| pointing_to_map(needed(error)))
}

/// Adds where to look next to an undecided result.
fn pointing_to_map(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Undecided => error.with_setting(Setting::Map, "{} draws the exact table"),
        _ => error,
    }
}

impl Derive {
    pub fn run(&self) -> Result<Status> {
        let ((game, first), budget) = (self.game.load()?, self.game.budget());
        let report = |found: Derivation| {
            let status = if found.is_proved() {
                Status::Done
            } else {
                Status::Undecided
            };
            if self.json {
                terminal::finish_json(&as_json(&found), status)
            } else {
                terminal::finish(&self.in_words(&found, first, &budget), status)
            }
        };
        terminal::or_unknown(
            self.json,
            Derivation::find(&game, &budget)
                .map_err(pointing_to_map)
                .and_then(report),
        )
    }

    fn in_words(&self, found: &Derivation, first: Player, budget: &Budget) -> String {
        let (game, mut text) = (&found.game, String::new());
        let players = if game.is_impartial() || self.game.names_a_starter() {
            vec![first]
        } else {
            Player::BOTH.to_vec()
        };
        if let Some(states) = found.states() {
            text += &format!(
                "No short formula was found. The rule is an automaton of {states} states that reads the piles'\n\
                 binary digits; `solve`, `explain`, `play` and `export` use it.\n\n"
            );
        }
        for player in players {
            let mut lines = found
                .rules
                .as_ref()
                .map_or_else(Vec::new, |rules| rule_lines(&rules[player], &game.piles));
            if let Some(steps) = found.strategy_in_words(player, &|text| text, budget) {
                lines.push("To win:".into());
                lines.extend(steps.into_iter().map(|step| format!("  {step}")));
            }
            if !lines.is_empty() {
                let heading = if game.is_impartial() {
                    "The player to move".into()
                } else {
                    format!("{}, moving first", game.name(player))
                };
                text += &format!("{BOLD}{heading}:{BOLD:#}\n  {}\n\n", lines.join("\n  "));
            }
        }
        if let Some(period) = found.period {
            text += &format!(
                "The outcomes repeat with least period {}, from {} = {} on.\n",
                period.length, game.piles[0], period.start
            );
        }
        text + &match &found.standing {
            Standing::Proved(prover, _) => format!(
                "{BOLD}Proved{BOLD:#} for all pile sizes.\n{}",
                proof_lines(game, &prover.ending.weight().show(&game.piles))
            ),
            Standing::Checked { below, reason } => checked_lines(*below, "", reason),
        }
    }
}

fn rule_lines(rule: &Rule, piles: &[String]) -> Vec<String> {
    let show = |expr: &Expr| expr.show(piles);
    let labels: Vec<String> = (0..=rule.clauses.len())
        .map(|index| rule.label(index, &show))
        .collect();
    let width = labels
        .iter()
        .map(String::len)
        .filter(|&length| length <= 40)
        .max()
        .unwrap_or(0);
    let line = |(index, label): (usize, &String)| match rule.verdict(index, &show) {
        verdict if rule.clauses.is_empty() => verdict,
        verdict => format!("{label:width$}    {verdict}"),
    };
    let exceptions = [(true, "wins"), (false, "loses")].map(|(wins, verb)| {
        Some(format!(
            "Exception: {verb} {}",
            rule.listed_exceptions(wins, &show)?
        ))
    });
    labels
        .iter()
        .enumerate()
        .map(line)
        .chain(exceptions.into_iter().flatten())
        .collect()
}

fn as_json(found: &Derivation) -> Value {
    let mut object = match &found.standing {
        Standing::Proved(..) => json!({"status": "proved"}),
        Standing::Checked { below, reason } => {
            json!({"status": "checked", "below": below, "reason": reason})
        }
    };
    if let [Some(left), Some(right)] = Player::BOTH.map(|player| found.formula(player)) {
        (object["form"], object["left"], object["right"]) =
            ("formula".into(), left.into(), right.into());
    } else {
        (object["form"], object["states"]) = ("automaton".into(), found.states().into());
    }
    if let Some(period) = found.period {
        (object["period"], object["start"]) = (period.length.into(), period.start.into());
    }
    object
}
