//! Settling a claimed rule: by proof if possible, and otherwise against exact answers.

mod cases;
mod far;
mod list;
mod probes;
mod proof;
mod realise;
mod starts;
mod step;
mod table;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::place::Origin;
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::find::Solved;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Game, Point, Repetition, State, brief};
use crate::kernel::rule::Rule;
use crate::kernel::{Claimed, Theorem};
use crate::report::Conclusion;
use crate::solver::{CaseSolver, Piles};

/// The share of the time that proofs may take before exact answers have their turn.
const PROOF_SHARE: f64 = 0.75;
/// The share of the rest for small positions. They would take it all, and leave none for far ones.
const NEAR_SHARE: f64 = 0.85;

pub struct Check {
    pub(crate) game: Game,
    pub(crate) first: Player,
    pub(crate) claim: Expr,
    /// Whether the user made the claim of some positions only.
    pub(crate) is_restricted: bool,
    pub(crate) finding: Finding,
}

pub(crate) enum Finding {
    Theorem(Theorem<Claimed>),
    /// The claim is right in every case that the limits allow, of which so many were told apart.
    Verified {
        cases: u64,
    },
    Mistake(Mistake),
    /// The claim is right within `reach`, and `obstacle` kept it from a proof.
    Agreement {
        reach: Reach,
        obstacle: Error,
    },
}

/// How far a rule was compared with exact answers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    /// What `below` bounds.
    pub of: Measure,
    pub below: usize,
    /// The most members of a list.
    pub length: Option<usize>,
}

impl Reach {
    /// That of a table.
    pub fn of_positions(below: usize) -> Self {
        Self {
            of: Measure::Positions,
            below,
            length: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// The piles and parameters of every legal position.
    Positions,
    /// The size of each number of a case.
    Cases,
    /// The same, and the piles that the case starts from.
    CasesAndPiles,
}

/// The smallest case found where a claim is wrong.
pub(crate) struct Mistake {
    pub case: State,
    pub position: Piles,
    pub winner: Player,
    pub winning_move: Option<Piles>,
    /// Whether the starter wins for having no move. A winning move may also be missing since none was found in time.
    pub wins_when_stuck: bool,
    /// Whether it was drawn from far positions, so that there may well be a smaller one.
    pub is_drawn: bool,
}

/// What a name of the input stands for in a case.
pub(crate) enum Value<'a> {
    Number(&'a Int),
    List(&'a [Int]),
}

impl Mistake {
    /// Each parameter with its value.
    pub fn parameters<'a>(&'a self, game: &'a Game) -> Vec<(&'a str, Value<'a>)> {
        let numbers = (game.piles.len()..game.width()).map(Field::Number);
        numbers
            .chain(game.list_parameter().map(Field::List))
            .map(|field| self.named(game, field))
            .collect()
    }

    /// The case's own input, where the piles and the parameters that are numbers do not tell it.
    pub fn input<'a>(&'a self, game: &'a Game) -> Vec<(&'a str, Value<'a>)> {
        let Some(layout) = &game.problem.layout else {
            return Vec::new();
        };
        let is_count = |field: &Field| matches!((field, layout.repetition), (Field::Number(own), Repetition::Times(count)) if *own == count);
        let fields: Vec<Field> = layout.fields().filter(|field| !is_count(field)).collect();
        let is_the_piles = |field: &Field| {
            let list = game.list.as_ref().filter(|list| list.start.is_none());
            list.is_some_and(|list| {
                [
                    Field::List(list.id),
                    Field::Number(game.problem.lists[list.id].length),
                ]
                .contains(field)
            })
        };
        if fields.iter().all(|field| {
            is_the_piles(field)
                || matches!(field, Field::Number(variable) if *variable < game.width())
        }) {
            return Vec::new();
        }
        fields
            .into_iter()
            .map(|field| self.named(game, field))
            .collect()
    }

    fn named<'a>(&'a self, game: &'a Game, field: Field) -> (&'a str, Value<'a>) {
        match field {
            Field::Number(variable) => (
                &game.problem.variables[variable],
                Value::Number(&self.case.values[variable]),
            ),
            Field::List(list) => (
                &game.problem.lists[list].name,
                Value::List(&self.case.lists[list]),
            ),
        }
    }
}

impl Check {
    /// Settles `claim`, which should be true where `first` wins moving first, in the cases that meet `given`.
    pub fn new(
        game: &Game,
        first: Player,
        claim: &str,
        given: Option<&str>,
        budget: &Budget,
    ) -> Result<Self> {
        let question = Question {
            game,
            first,
            claim: game.claim("claim", claim)?,
            given: game.claim(Setting::Given, given.unwrap_or("True"))?,
            may_take_all_the_time: true,
        };
        Ok(Self {
            game: game.clone(),
            first,
            is_restricted: given.is_some(),
            finding: question.settle(&budget.share(1.0))?,
            claim: question.claim,
        })
    }

    pub fn conclusion(&self) -> Conclusion {
        match self.finding {
            Finding::Theorem(_) | Finding::Verified { .. } => Conclusion::Settled,
            Finding::Mistake(_) => Conclusion::Refuted,
            Finding::Agreement { .. } => Conclusion::Undecided,
        }
    }
}

/// How many cases were told apart, if `claim` is right in all that the limits allow.
pub(crate) fn verify(
    solver: &mut CaseSolver,
    first: Player,
    claim: Expr,
    budget: &Budget,
) -> Option<u64> {
    let game = &solver.game().clone();
    let question = Question {
        game,
        first,
        claim,
        given: Expr::TRUE,
        may_take_all_the_time: false,
    };
    question.whole_side(&starts::Starts::new(game, &[&question.claim]))?;
    match question.by_cases(
        solver,
        Error::undecided("the claim is not verified"),
        budget,
    ) {
        Ok(Finding::Verified { cases }) => Some(cases),
        _ => None,
    }
}

/// What real cases say of rules that `obstacle` has kept from a proof: the lesser of the two players' findings.
/// Rules that are wrong somewhere, or that met no case, are an undecided error.
pub(crate) fn grade(
    game: &Game,
    rules: &[Rule; 2],
    obstacle: &Error,
    budget: &Budget,
) -> Result<Finding> {
    let mut solver = CaseSolver::new(game.clone(), budget.limit()).with_rule(None);
    if let Some(list) = &mut solver.list {
        list.learn_rule(None, budget);
    }
    let failed_step = step::failure(game, rules, &budget.share(0.2));
    let mut grade = |first: Player, budget: &Budget| {
        let question = Question {
            game,
            first,
            claim: rules[first].formula(),
            given: Expr::TRUE,
            may_take_all_the_time: false,
        };
        match question.without_proof(
            &mut solver,
            obstacle.clone(),
            failed_step.as_slice(),
            budget,
        )? {
            Finding::Mistake(mistake) => Err(Error::stopped(
                Obstacle::NoRule,
                format!(
                    "no rule was found: the one that fits the small positions is wrong at {}",
                    brief(&mistake.position.0)
                ),
            )),
            finding => Ok(finding),
        }
    };
    if game.is_impartial() && rules[0] == rules[1] {
        return grade(Player::Left, budget);
    }
    let findings = [
        grade(Player::Left, &budget.share(0.5))?,
        grade(Player::Right, budget)?,
    ];
    Ok(match findings {
        [
            Finding::Agreement { reach: left, .. },
            Finding::Agreement {
                reach: right,
                obstacle,
            },
        ] => Finding::Agreement {
            reach: Reach {
                below: left.below.min(right.below),
                length: left.length.min(right.length),
                ..left
            },
            obstacle,
        },
        [Finding::Verified { .. }, other] | [other, _] => other,
    })
}

/// Fails unless the rules of a sum, whose values fit a table, are right in some real cases and wrong in none of them.
pub(crate) fn expect_real_cases(
    game: &Game,
    rules: &[Rule; 2],
    obstacle: &Error,
    budget: &Budget,
) -> Result<()> {
    /// The table has gone further than the small cases can, so few need be tried.
    const STEPS: u64 = 20_000_000;
    grade(game, rules, obstacle, &budget.at_most(STEPS)).map(drop)
}

struct Question<'a> {
    game: &'a Game,
    first: Player,
    claim: Expr,
    given: Expr,
    /// Whether going through all the cases may pass the shares of steps, since nothing follows.
    may_take_all_the_time: bool,
}

/// What an attempt at a proof leaves behind for the exact answers.
struct Leavings {
    /// Of each pile, by which a mistake is the least.
    weights: Vec<Int>,
    /// The whole game's rule, once it was looked for.
    rule: Option<Option<Solved>>,
}

impl Question<'_> {
    fn settle(&self, budget: &Budget) -> Result<Finding> {
        if self.game.list.is_some() {
            return self.on_a_list(budget);
        }
        let mut leavings = Leavings {
            weights: vec![Int::ONE; self.game.piles.len()],
            rule: None,
        };
        let obstacle = match self.by_proof(&mut leavings, budget) {
            Err(obstacle) if obstacle.is_undecided() => obstacle,
            settled => return settled,
        };
        let near_budget = &budget.share(NEAR_SHARE);
        let near = if self.game.is_set_as_a_problem() {
            let mut solver = CaseSolver::new(self.game.clone(), budget.limit());
            if let Some(rule) = &leavings.rule {
                solver = solver.with_rule(rule.clone());
            }
            self.without_proof(&mut solver, obstacle, &[], near_budget)
        } else {
            self.by_table(&leavings.weights, obstacle, near_budget)
        };
        self.or_far(near, leavings.rule, budget)
    }

    /// The finding for a case where the claim is wrong.
    fn mistake(
        &self,
        case: State,
        winning_move: impl FnOnce() -> Result<Option<Piles>>,
        budget: &Budget,
    ) -> Result<Finding> {
        // The mistake is known, so the end of a share must not lose it.
        let budget = &budget.unshared();
        let wins = !self.holds(&self.claim, "the claim", &case, budget)?;
        let winning_move = wins.then(winning_move).and_then(Result::ok);
        Ok(Finding::Mistake(Mistake {
            position: Piles::at_start(self.game, &case, budget)?,
            case,
            winner: self.first.winner(wins),
            wins_when_stuck: winning_move == Some(None),
            winning_move: winning_move.flatten(),
            is_drawn: false,
        }))
    }

    fn holds(
        &self,
        expr: &Expr,
        origin: impl Into<Origin>,
        case: &State,
        budget: &Budget,
    ) -> Result<bool> {
        let holds = match &self.game.list {
            Some(list) if list.start.is_some() => case.holds(&self.game.on_the_input(expr), budget),
            _ => case.holds(expr, budget),
        };
        holds.or_else(|error| {
            let start = Piles::at_start(self.game, case, budget)?;
            let parameters = self
                .game
                .parameters
                .iter()
                .zip(&case.values[self.game.piles.len()..]);
            let parameters: String = parameters
                .map(|(name, value)| format!(", {name} = {value}"))
                .collect();
            Err(error.in_evaluation(origin, &|| brief(&start.0) + &parameters))
        })
    }
}

fn first_of(targets: Vec<Point>) -> Option<Piles> {
    targets.into_iter().next().map(Piles::from)
}
