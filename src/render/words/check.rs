//! A settled claim in words.

use std::fmt;

use super::{Words, grundy, lists, status};
use crate::base::setting::Setting;
use crate::check::{Check, Finding, Mistake, Value};
use crate::kernel::Route;
use crate::kernel::expr::Expr;
use crate::render::Style;

impl Words for Check {
    fn words(&self, style: &Style) -> String {
        let scope = if self.is_restricted {
            format!(" that meet {}", (style.naming)(Setting::Given))
        } else {
            String::new()
        };
        match &self.finding {
            Finding::Theorem(theorem) if let Some(route) = theorem.statement().route => {
                let given = &theorem.statement().given;
                let (scope, region) = match given {
                    _ if *given == Expr::TRUE => (String::new(), String::new()),
                    _ if !self.game.problem.restricts_starts() && self.is_restricted => {
                        (scope, String::new())
                    }
                    _ => (
                        format!("{scope}, where a case can start"),
                        format!(
                            "  It answers starting positions only: {}.\n",
                            given.show(&self.game.problem.variables)
                        ),
                    ),
                };
                let grounds = match route {
                    Route::Values(method) => format!(
                        "{}{}  The claim agrees with that xor at every length.\n",
                        grundy::argument(theorem, method),
                        grundy::XOR
                    ),
                    Route::Rule(argument) if *given == Expr::TRUE => {
                        lists::grounds(theorem, argument)
                    }
                    Route::Rule(argument) => format!(
                        "  There the claim equals the whole game's rule.\n{}",
                        lists::grounds(theorem, argument)
                    ),
                };
                status::scope(theorem, "all lists of piles", &scope, style) + &region + &grounds
            }
            Finding::Theorem(theorem) if theorem.statement().given == Expr::TRUE => {
                status::theorem(theorem, &scope, "", style)
            }
            Finding::Theorem(theorem) => {
                let mut route = format!(
                    "  There the claim equals the whole game's rule, which was derived and {}.\n",
                    theorem.status()
                );
                if !self.game.problem.restricts_starts() {
                    return status::theorem(theorem, &scope, &route, style);
                }
                let region = theorem.statement().given.show(&self.game.problem.variables);
                route = format!("  It answers starting positions only: {region}.\n{route}");
                status::theorem(
                    theorem,
                    &format!("{scope}, where a case can start"),
                    &route,
                    style,
                )
            }
            Finding::Verified { cases } => status::verified(
                *cases,
                &scope.replacen(" that meet", " and that meets", 1),
                style,
            ),
            Finding::Mistake(mistake) if mistake.is_drawn => {
                self.refutation(mistake, style)
                    + "  This position was drawn from a proved rule of the game, and may not be the least that fails.\n"
            }
            Finding::Mistake(mistake) => self.refutation(mistake, style),
            Finding::Agreement { reach, obstacle } => {
                status::checked(&self.game, *reach, &scope, obstacle, style)
            }
        }
    }
}

impl Check {
    fn refutation(&self, mistake: &Mistake, style: &Style) -> String {
        let game = &self.game;
        let starter = game.name(self.first);
        let starter_wins = mistake.winner == self.first;
        let why = match &mistake.winning_move {
            Some(target) => format!(
                "The winning move: {}.",
                game.step(&mistake.position, target)
            ),
            None if starter_wins && !mistake.wins_when_stuck => {
                format!("{starter} has a way to win.")
            }
            None if starter_wins && !game.is_misere() => {
                format!("{starter} has no move, and the game ends in {starter}'s favour.")
            }
            None if starter_wins => {
                format!("{starter} has no move, and under misère play that wins.")
            }
            None => format!("{starter} has no move that leaves a lost position."),
        };
        let values = game
            .variables()
            .iter()
            .zip(&mistake.case.values)
            .enumerate();
        let piles: Vec<String> = values
            .map(|(variable, (name, value))| match &game.list {
                Some(list) if variable == game.member() => format!(
                    "{name} = {}",
                    Value::List(&list.position(variable, &mistake.position.0).members)
                ),
                _ => format!("{name} = {value}"),
            })
            .collect();
        let input: Vec<String> = mistake
            .input(game)
            .into_iter()
            .map(|(name, value)| format!("{name} = {value}"))
            .collect();
        let input = if input.is_empty() {
            String::new()
        } else {
            format!("  The case has {}.\n", input.join(", "))
        };
        format!(
            "{} at {}.\n{input}  The claim says that {starter}, moving first, {}. In fact {} wins.\n  {why}\n",
            style.stress("Refuted"),
            piles.join(", "),
            if starter_wins { "loses" } else { "wins" },
            game.name(mistake.winner)
        )
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) => write!(formatter, "{value}"),
            Self::List(values) => write!(formatter, "{values:?}"),
        }
    }
}
