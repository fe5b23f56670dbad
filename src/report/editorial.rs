//! All that a write-up says of a game, its rule and its program.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::case_list::CaseList;
use super::grundy::GrundyValues;
use super::guide::AutomatonGuide;
use super::map::{SmallMap, TELLING_PARAMETERS};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::{Fate, Player};
use crate::check::Known;
use crate::find::explain::Induction;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Fold, List};
use crate::kernel::game::{Field, Game, Shape, State};
use crate::kernel::{Strategy, Theorem};
use crate::play::Position;
use crate::program::plan::{Export, Plan};
use crate::program::{self, Language};
use crate::solver::Solver;

/// How many Grundy values are shown.
const FIRST_VALUES: usize = 40;
const EXAMPLE_STEPS: u64 = 1 << 22;

pub(crate) struct Editorial {
    pub game: Game,
    /// The same with `pile` for a member of its list, as the moves are described.
    pub of_one_pile: Game,
    pub input: Input,
    /// The starting player, and then the other unless the game is impartial.
    pub players: Vec<Player>,
    pub answers: AnswersFrom,
    /// In a sum.
    pub first_values: Option<GrundyValues>,
    /// For each player whose rule is an automaton.
    pub guides: [Option<AutomatonGuide>; 2],
    pub small_map: Option<SmallMap>,
    /// Where there is no map.
    pub small_cases: Option<CaseList>,
    /// One of those that is won, and what a winning move leaves of it.
    pub winning_move: Option<[Position; 2]>,
    /// With a theorem on every position: each player, and how to win if that was found.
    pub strategies: Vec<(Player, Option<Theorem<Strategy>>)>,
    pub induction: Option<Induction>,
    pub work: Work,
    /// C++, unless that cannot hold the numbers.
    pub language: Language,
    pub program: String,
}

/// How the program's work grows.
#[derive(Clone, Copy)]
pub(crate) enum Work {
    Constant,
    /// With the digits of the piles.
    Digits,
    /// With the length of the input.
    Linear,
    Table {
        cells: f64,
        is_filled_once: bool,
    },
    Search {
        positions: f64,
    },
    /// In no way that is simple to tell.
    Other,
}

/// What the program answers by.
pub(crate) enum AnswersFrom {
    Rule(Box<Known>),
    TableOfValues,
    TableOfOutcomes,
    Runs,
    Subsets,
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
        let of_one_pile = of_one_pile(game);
        let in_language = |language| Ok((language, program::program(export, language)?));
        let (language, program) =
            in_language(Language::Cpp).or_else(|_: Error| in_language(Language::Python))?;
        let small_map = SmallMap::new(game, budget);
        let small_cases = small_map
            .is_none()
            .then(|| CaseList::brief(game, export.first, budget))
            .flatten();
        Ok(Self {
            game: game.clone(),
            input: export.input.clone(),
            answers: match &export.plan {
                Plan::Rule(known) => AnswersFrom::Rule(known.clone()),
                Plan::Table(plan) if plan.holds_values => AnswersFrom::TableOfValues,
                Plan::Table(_) => AnswersFrom::TableOfOutcomes,
                Plan::Runs(_) => AnswersFrom::Runs,
                Plan::Subsets(_) => AnswersFrom::Subsets,
                Plan::Search(_) => AnswersFrom::Search,
            },
            first_values: is_a_sum
                .then(|| first_values(&of_one_pile, budget).ok())
                .flatten(),
            guides: Player::BOTH.map(guide),
            small_map,
            winning_move: small_cases
                .as_ref()
                .and_then(|cases| winning_move(cases, budget)),
            small_cases,
            strategies: players.iter().filter_map(strategy).collect(),
            induction: solved
                .map(|solved| Induction::new(solved, &players, budget))
                .transpose()?,
            work: Work::of(export),
            language,
            program,
            of_one_pile,
            players,
        })
    }

    /// The rule that the program rests on, unless it fills a table.
    pub fn known(&self) -> Option<&Known> {
        match &self.answers {
            AnswersFrom::Rule(known) => Some(known),
            _ => None,
        }
    }
}

/// For parameters that do not make the game trivial, if the limits allow those.
fn first_values(game: &Game, budget: &Budget) -> Result<GrundyValues> {
    let case = game.parameters_near(TELLING_PARAMETERS);
    if game.parameters.is_empty()
        || game.list_parameter().is_some()
        || !case.holds(&game.lasting_limits(), budget)?
    {
        return GrundyValues::first(game, FIRST_VALUES, budget);
    }
    Ok(GrundyValues {
        game: game.clone(),
        parameters: game.parameters_in(&case).to_vec(),
        ..GrundyValues::first(&game.played_in(&case, budget)?, FIRST_VALUES, budget)?
    })
}

/// An example for a game whose case is just its list of piles. Piles that differ make the clearest one.
fn winning_move(cases: &CaseList, budget: &Budget) -> Option<[Position; 2]> {
    const LONGEST: usize = 3;
    let (game, budget) = (&cases.game, &budget.at_most(EXAMPLE_STEPS));
    let is_plain = game.piles.len() == 1 && game.lists().first()?.start.is_none();
    let mut fields = cases.fields.iter();
    if !is_plain || game.has_parameters() || !fields.all(|&field| field == Field::List(0)) {
        return None;
    }
    let won = cases
        .groups
        .iter()
        .flat_map(|group| group.with_fate(Fate::Wins));
    let variety = |case: &State| {
        BTreeSet::from_iter(case.lists[0].iter().filter(|pile| pile.is_positive())).len()
    };
    let short = won.filter(|case| case.lists[0].len() <= LONGEST);
    let case = short.min_by_key(|case| Reverse(variety(case)))?;
    let moves = Solver::new(game.clone()).winning_from(case, cases.first, 1, budget);
    Some([game.start_of(case, budget).ok()?, moves.ok()?.pop()?])
}

fn of_one_pile(game: &Game) -> Game {
    const NAME: &str = "pile";
    let mut game = game.clone();
    if game.lists().len() == 1 && !game.problem.has_name(NAME) {
        let member = game.member();
        game.piles[member] = NAME.into();
        Arc::make_mut(&mut game.problem).variables[member] = NAME.into();
    }
    game
}

impl Work {
    fn of(export: &Export) -> Self {
        match &export.plan {
            Plan::Table(plan) => Self::Table {
                cells: plan.cells(),
                is_filled_once: plan.level == 0 || export.input.layout.is_one_case(),
            },
            Plan::Search(plan) => Self::Search {
                positions: plan.positions,
            },
            Plan::Runs(_) | Plan::Subsets(_) => Self::Other,
            Plan::Rule(_) if !export.is_plain() => Self::Other,
            Plan::Rule(_) if export.solved().is_some() && export.rule().is_none() => Self::Digits,
            Plan::Rule(_) => {
                let work = Expr::And(export.work_of_a_case());
                if export.rule().is_none() || !work.nodes().into_iter().all(is_quick) {
                    Self::Other
                } else if export.input.lists.is_empty() {
                    Self::Constant
                } else {
                    Self::Linear
                }
            }
        }
    }
}

/// Whether the operation itself takes constant time, or one pass over a list of the input.
fn is_quick(node: &Expr) -> bool {
    let is_read_once = |list: &List| match list {
        List::Generator(each) => match &each.source {
            List::Range([Expr::Const(_), Expr::Fold(Fold::Len, _), Expr::Const(_)]) => true,
            source => matches!(source, List::Var(..)),
        },
        _ => matches!(list, List::Var(..)),
    };
    match node {
        Expr::Fold(Fold::Gcd | Fold::Lcm, _) => false,
        Expr::Fold(_, list) => is_read_once(list) && !node.has_free_names(),
        Expr::Item(list, _) => matches!(**list, List::Var(..) | List::Values(_) | List::Items(_)),
        Expr::Call(..) | Expr::Defined(_) | Expr::Compare(..) => false,
        _ => true,
    }
}
