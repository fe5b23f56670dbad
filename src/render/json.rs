//! Reports as JSON. The keys are a contract; `docs/commands.md` lists them.

use serde::Serialize;

use super::Style;
use crate::base::error::Error;
use crate::base::player::Player;
use crate::find;
use crate::kernel::game::Position;
use crate::report::check::{self, Check};
use crate::report::derive::Derived;
use crate::report::explain::Explanation;
use crate::report::map::Census;
use crate::table::Outcome;

pub trait Json {
    /// The report as serde sees it.
    fn data(&self, style: &Style) -> impl Serialize;

    /// One object on one line.
    fn json(&self, style: &Style) -> String {
        serde_json::to_string(&self.data(style)).expect("every key is a string") + "\n"
    }
}

/// How sure a result is.
#[derive(Default, Serialize)]
struct Status {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    below: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Status {
    fn named(status: &'static str) -> Self {
        Self {
            status,
            ..Self::default()
        }
    }

    fn checked(below: usize, obstacle: &Error, style: &Style) -> Self {
        Self {
            below: Some(below),
            reason: Some(obstacle.describe(style.naming)),
            ..Self::named("checked")
        }
    }
}

/// An undecided error is a result like any other.
impl Json for Error {
    fn data(&self, style: &Style) -> impl Serialize {
        Status {
            reason: Some(self.describe(style.naming)),
            ..Status::named("unknown")
        }
    }
}

impl Json for Check {
    fn data(&self, style: &Style) -> impl Serialize {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Data<'a> {
            Status(Status),
            Refuted {
                status: &'static str,
                position: Vec<String>,
                winner: &'a str,
            },
        }
        match &self.finding {
            check::Finding::Theorem(theorem) => Data::Status(Status::named(theorem.status())),
            check::Finding::Mistake(mistake) => Data::Refuted {
                status: "refuted",
                position: mistake.position.piles(),
                winner: self.game.name(mistake.winner),
            },
            check::Finding::Agreement { below, obstacle } => {
                Data::Status(Status::checked(*below, obstacle, style))
            }
        }
    }
}

impl Json for Derived {
    fn data(&self, style: &Style) -> impl Serialize {
        #[derive(Serialize)]
        struct Data {
            #[serde(flatten)]
            status: Status,
            #[serde(flatten)]
            form: Form,
            #[serde(flatten)]
            period: Option<Period>,
        }
        #[derive(Serialize)]
        #[serde(tag = "form", rename_all = "lowercase")]
        enum Form {
            Formula {
                left: Option<String>,
                right: Option<String>,
            },
            Automaton {
                states: usize,
            },
        }
        #[derive(Serialize)]
        struct Period {
            period: usize,
            start: usize,
        }
        let (status, states) = match &self.finding {
            find::Finding::Theorem(solved) => (
                Status::named(solved.theorem.status()),
                solved.solution().states(),
            ),
            find::Finding::Conjecture(guess) => {
                (Status::checked(guess.below, &guess.obstacle, style), None)
            }
        };
        let form = match states {
            Some(states) => Form::Automaton { states },
            None => Form::Formula {
                left: self.finding.formula(Player::Left),
                right: self.finding.formula(Player::Right),
            },
        };
        let period = self.period.as_ref().map(|theorem| Period {
            period: theorem.statement().length,
            start: theorem.statement().start,
        });
        Data {
            status,
            form,
            period,
        }
    }
}

impl Json for Explanation {
    fn data(&self, _: &Style) -> impl Serialize {
        #[derive(Serialize)]
        struct Data<'a> {
            position: Vec<String>,
            to_move: &'a str,
            winner: &'a str,
            winning_moves: Vec<Vec<String>>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            more: bool,
        }
        Data {
            position: self.position.piles(),
            to_move: self.game.name(self.mover),
            winner: self.game.name(self.winner),
            winning_moves: self
                .winning_moves
                .items
                .iter()
                .map(Position::piles)
                .collect(),
            more: self.winning_moves.has_more,
        }
    }
}

impl Json for Census {
    fn data(&self, _: &Style) -> impl Serialize {
        #[derive(Serialize)]
        struct Data {
            size: usize,
            counts: Counts,
        }
        #[derive(Serialize)]
        #[serde(rename_all = "UPPERCASE")]
        struct Counts {
            l: u64,
            r: u64,
            n: u64,
            p: u64,
        }
        let [l, r, n, p] = Outcome::ALL.map(|outcome| self.counts.of(outcome));
        Data {
            size: self.size,
            counts: Counts { l, r, n, p },
        }
    }
}
