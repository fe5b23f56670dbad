//! Reports as JSON. The keys are a contract; `docs/commands.md` lists them.

use std::io::{self, Write};
use std::ops::Range;
use std::rc::Rc;

use serde::{Serialize, Serializer};

use super::Style;
use super::digits::with_digits;
use super::json_diagram::Automaton;
use super::json_lists::{ListText, Spliced, Verbatim};
use crate::base::error::Error;

use crate::base::player::Player;
use crate::check::{Evidence, Known, NamedValue};
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::play::Position;
use crate::report::check::Check;
use crate::report::derive::Derived;
use crate::report::explain::Explanation;
use crate::report::map::OutcomeCounts;
use crate::solver::splice::Splice;
use crate::table::Outcome;

pub trait Json {
    /// The report as serde sees it.
    fn data(&self, style: &Style) -> impl Serialize;

    /// One object on one line.
    fn json(&self, style: &Style) -> String {
        let mut text: Vec<u8> = Vec::new();
        self.write_json(style, &mut text)
            .expect("every key is a string");
        String::from_utf8(text).expect("JSON is UTF-8")
    }

    /// The same, written as it is made.
    fn write_json(&self, style: &Style, output: &mut impl Write) -> io::Result<()> {
        let mut serializer = serde_json::Serializer::with_formatter(&mut *output, Verbatim);
        self.data(style).serialize(&mut serializer)?;
        writeln!(output)
    }
}

/// How sure a result is.
#[derive(Default, Serialize)]
pub(super) struct Status {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    below: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
#[serde(skip_serializing_if = "Option::is_none")]
tried: Option<u64>,
#[serde(skip_serializing_if = "Option::is_none")]
steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<String>,
}

/// Names with their values, as an object in this order.
pub(super) struct Named<'a>(pub Vec<(&'a str, NamedValue<'a>)>);

impl Named<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// A position: a flat list, or an object by name where that could not tell its lists apart.
#[derive(Serialize)]
#[serde(untagged)]
enum Piles<'a> {
    Flat(NamedValue<'a>),
    Spliced(Spliced<'a>),
    Named(Named<'a>),
}

impl<'a> Piles<'a> {
    fn of(game: &'a Game, position: &'a Position) -> Self {
        match game.lists().len() {
            ..=1 => Self::Flat(NamedValue::List(&position.0)),
            _ => Self::Named(Named(NamedValue::of_piles(game, position))),
        }
    }
}

/// Numbers are decimal strings, since they may be of any size.
impl Serialize for NamedValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(value) => with_digits(value, |digits| serializer.serialize_str(digits)),
            Self::List(values) => serializer.collect_seq(values.iter().map(Self::Number)),
        }
    }
}

impl Status {
    fn named(status: &'static str) -> Self {
        Self {
            status,
            ..Self::default()
        }
    }

    pub fn of(game: &Game, known: &Known, style: &Style) -> Self {
        let show = |condition: &Expr| condition.show(&game.problem.variables);
        match known.evidence() {
            Evidence::Proved(proof) => Self {
                assumes: Some(proof.grounds().assumes())
                    .filter(|&own| *own != Expr::TRUE)
                    .map(show),
                given: proof
                    .given()
                    .filter(|_| known.scope().is_of_starts())
                    .map(show),
                ..Self::named(proof.grounds().status())
            },
            Evidence::Verified { .. } => Self::named("verified"),
            Evidence::Checked { reach, obstacle } => Self {
                below: Some(reach.below),
                length: reach.length, tried: Some(reach.tried), steps: Some(reach.steps),
                reason: Some(obstacle.describe(style.naming)),
                ..Self::named("checked")
            },
        }
    }

    pub fn unknown(error: &Error, style: &Style) -> Self {
        Self {
            reason: Some(error.describe(style.naming)),
            ..Self::named("unknown")
        }
    }
}

/// An undecided error is a result like any other.
impl Json for Error {
    fn data(&self, style: &Style) -> impl Serialize {
        Status::unknown(self, style)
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
                position: Piles<'a>,
                #[serde(skip_serializing_if = "Named::is_empty")]
                parameters: Named<'a>,
                #[serde(skip_serializing_if = "Named::is_empty")]
                input: Named<'a>,
                winner: &'a str,
                #[serde(skip_serializing_if = "Option::is_none")]
                least: Option<bool>,
            },
        }
        match &self.outcome {
            Ok(known) => Data::Status(Status::of(&self.game, known, style)),
            Err(mistake) => Data::Refuted {
                status: "refuted",
                position: Piles::of(&self.game, &mistake.position),
                parameters: Named(mistake.parameters(&self.game)),
                input: Named(mistake.input(&self.game)),
                winner: self.game.names.verdict(mistake.winner),
                least: mistake.is_drawn.then_some(false),
            },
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
#[serde(skip_serializing_if = "Vec::is_empty")]
defs: Vec<String>,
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
            Automaton(Automaton),
        }
        #[derive(Serialize)]
        struct Period {
            period: usize,
            start: usize,
        }
        let status = Status::of(&self.game, &self.known, style);
        let formula = |player: Player| {
            Some(
                self.known
                    .rule(player)?
                    .formula()
                    .show_condition(&self.game.problem.variables),
            )
        };
        let form = match Automaton::of(self) {
            Some(automaton) => Form::Automaton(automaton),
            None => Form::Formula {
                left: formula(Player::Left),
                right: formula(Player::Right),
            },
        };
        let period = self.period.as_ref().map(|theorem| Period {
            period: theorem.statement().length,
            start: theorem.statement().start,
        });
        Data { status, form, defs: self.known.definitions(&self.game), period, }
    }
}

impl Json for Explanation {
    fn data(&self, _: &Style) -> impl Serialize {
        #[derive(Serialize)]
        struct Data<'a> {
            position: Piles<'a>,
            to_move: &'a str,
            winner: &'a str,
            winning_moves: Vec<Piles<'a>>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            more: bool,
        }
        let (game, from) = (&self.game, &self.position);
        let list = (game.lists().len() == 1).then(|| ListText::new(&from.0));
        let spliced = |span: Range<usize>, piles| {
            let list = Rc::clone(list.as_ref()?);
            Some(Piles::Spliced(Spliced { list, span, piles }))
        };
        let targets = self
            .winning_moves
            .items
            .iter()
            .map(|Splice { span, piles }| {
                spliced(span.clone(), &piles.0[..]).unwrap_or_else(|| Piles::of(game, piles))
            });
        Data {
            winning_moves: targets.collect(),
            position: spliced(0..0, &[]).unwrap_or_else(|| Piles::of(game, from)),
            to_move: game.name(self.mover),
            winner: game.names.verdict(self.winner),
            more: self.winning_moves.has_more,
        }
    }
}

impl Json for OutcomeCounts {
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
            #[serde(skip_serializing_if = "Option::is_none")]
            d: Option<u64>,
        }
        let [l, r, n, p, d] = Outcome::ALL.map(|outcome| self.counts.of(outcome));
        Data {
            size: self.size,
            counts: Counts {
                l,
                r,
                n,
                p,
                d: self.game.names.draw().map(|_| d),
            },
        }
    }
}
