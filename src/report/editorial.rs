//! All that a write-up says of a game, its rule and its program.

use super::grundy::GrundyValues;
use super::guide::AutomatonGuide;
use super::map::SmallMap;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::check::Known;
use crate::find::explain::Induction;
use crate::judge::input::Input;
use crate::kernel::game::{Game, Shape};
use crate::kernel::{Strategy, Theorem};
use crate::program::plan::{Export, Plan};
use crate::program::{self, Language};

/// How many Grundy values are shown.
const FIRST_VALUES: usize = 40;

pub(crate) struct Editorial {
    pub game: Game,
    pub input: Input,
    /// The starting player, and then the other unless the game is impartial.
    pub players: Vec<Player>,
    pub answers: AnswersFrom,
    /// In a sum.
    pub first_values: Option<GrundyValues>,
    /// For each player whose rule is an automaton.
    pub guides: [Option<AutomatonGuide>; 2],
    pub small_map: Option<SmallMap>,
    /// With a theorem on every position: each player, and how to win if that was found.
    pub strategies: Vec<(Player, Option<Theorem<Strategy>>)>,
    pub induction: Option<Induction>,
    pub cost: String,
    /// In C++.
    pub program: String,
}

/// What the program answers by.
pub(crate) enum AnswersFrom {
    Rule(Box<Known>),
    TableOfValues,
    TableOfOutcomes,
    Search,
}

impl Editorial {
    pub fn new(export: &Export, budget: &Budget) -> Result<Self> {
        let (game, solved) = (&export.game, export.solved());
        let mut players = vec![export.first];
        if !game.is_impartial() {
            players.push(export.first.opponent());
        }
        let is_a_sum = matches!(game.shape(), Shape::Sum(_));
        let guide = |player: Player| {
            let solved = solved.filter(|_| players.contains(&player))?;
            AutomatonGuide::new(solved, player, budget)
        };
        let strategy = |&player: &Player| Some((player, solved?.strategy(player, budget)));
        Ok(Self {
            game: game.clone(),
            input: export.input.clone(),
            answers: match &export.plan {
                Plan::Rule(known) => AnswersFrom::Rule(known.clone()),
                Plan::Table(plan) if plan.holds_values => AnswersFrom::TableOfValues,
                Plan::Table(_) => AnswersFrom::TableOfOutcomes,
                Plan::Search(_) => AnswersFrom::Search,
            },
            first_values: is_a_sum
                .then(|| GrundyValues::first(game, FIRST_VALUES, budget).ok())
                .flatten(),
            guides: Player::BOTH.map(guide),
            small_map: SmallMap::new(game, budget),
            strategies: players.iter().filter_map(strategy).collect(),
            induction: solved
                .map(|solved| Induction::new(solved, &players, budget))
                .transpose()?,
            cost: program::cost(export),
            program: program::program(export, Language::Cpp)?,
            players,
        })
    }

    /// The rule that the program rests on, unless it fills a table.
    pub fn known(&self) -> Option<&Known> {
        match &self.answers {
            AnswersFrom::Rule(known) => Some(known),
            AnswersFrom::TableOfValues | AnswersFrom::TableOfOutcomes | AnswersFrom::Search => None,
        }
    }
}
