//! What programs, proofs and write-ups are written from: the best exact means that fits the limits.

pub(crate) mod cost;
mod facts;
mod polyhedron;
mod reach;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod values;
pub(crate) mod walk;

use self::table::TablePlan;
use super::check::{Check, Finding};
use super::derive::{self, Basis};
use super::diagram::Diagram;
use super::input::Input;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::find::{self, Solved, grundy};
use crate::judge::Framing;
use crate::kernel::Through;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Sum};
use crate::kernel::lists::Argument;
use crate::kernel::rule::Rule;

/// The share of the time for a rule, where a table may serve instead.
const RULE_SHARE: f64 = 0.6;
/// A rule may take this many steps for each number that is read, however long the input.
const STEPS_PER_NUMBER: f64 = 200.0;

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub first: Player,
    pub framing: Framing,
    /// Whether a rule that is only checked will do.
    pub accepts_unproved: bool,
}

pub struct Export {
    pub(crate) game: Game,
    pub(crate) first: Player,
    pub(crate) input: Input,
    pub(crate) means: Means,
}

pub(crate) enum Means {
    /// A rule that was derived. It is a conjecture only if the user accepts one.
    Derived(Basis),
    /// The user's own rule, in which no mistake was found.
    Claimed(Box<Check>),
    Table(Box<TablePlan>),
}

impl Export {
    /// A stage may search until its time is up and still have a result, so each gets this share of what is left.
    pub const SEARCH_SHARE: f64 = 0.9;

    pub fn new(game: &Game, options: Options, budget: &Budget) -> Result<Self> {
        options.framing.expect_to_suit(game)?;
        let input = Input::new(game, options.framing);
        let means = best_means(game, &input, options, budget)?;
        Self {
            game: game.clone(),
            first: options.first,
            input,
            means,
        }
        .if_quick()
    }

    /// From a claim that was not refuted.
    pub fn of_claim(check: Check, options: Options, budget: &Budget) -> Result<Self> {
        let game = check.game.clone();
        options.framing.expect_to_suit(&game)?;
        let means = match &check.finding {
            Finding::Mistake(_) => return Err(Error::input("the rule is wrong")),
            Finding::Agreement { obstacle, .. } if !options.accepts_unproved => {
                let error = obstacle
                    .clone()
                    .at("no mistake was found in the rule, but there is no proof");
                return Err(error.with_setting(Setting::Unproved, "{} writes it all the same"));
            }
            // With the whole induction, it can be written up like a rule that was derived.
            Finding::Theorem(theorem)
                if theorem.statement().given == Expr::TRUE
                    && game.list.is_none()
                    && let Some(solved) = find::confirm(&game, &check.claim, budget) =>
            {
                Means::Derived(Basis::Theorem(Box::new(solved)))
            }
            _ => Means::Claimed(Box::new(check)),
        };
        Self {
            input: Input::new(&game, options.framing),
            game,
            first: options.first,
            means,
        }
        .if_quick()
    }

    /// Whether the rule may be wrong.
    pub fn is_unproved(&self) -> bool {
        match &self.means {
            Means::Derived(basis) => basis.is_a_guess(),
            Means::Claimed(check) => matches!(check.finding, Finding::Agreement { .. }),
            Means::Table(_) => false,
        }
    }

    /// The theorem on every position, if that is the means.
    pub(crate) fn solved(&self) -> Option<&Solved> {
        match &self.means {
            Means::Derived(Basis::Theorem(solved)) => Some(solved),
            _ => None,
        }
    }

    /// How the rule was proved, if it is one over a list that is no sum.
    pub(crate) fn list_argument(&self) -> Option<Argument> {
        match &self.means {
            Means::Derived(Basis::List(theorem)) => Some(theorem.statement().argument),
            Means::Claimed(check)
                if let Finding::Theorem(theorem) = &check.finding
                    && let Some(Through::Rule(argument)) = theorem.statement().through
                    && theorem.statement().given == Expr::TRUE =>
            {
                Some(argument)
            }
            _ => None,
        }
    }

    /// The theorem on every position, for `what`, which cannot do without.
    pub(crate) fn needs_solved(&self, what: &str) -> Result<&Solved> {
        let missing = || {
            Error::undecided(format!(
                "{what} needs a proved rule for every position, and for both players"
            ))
        };
        self.solved().ok_or_else(missing)
    }

    /// The automaton of the starting player's wins, or in a sum that of the Grundy values.
    pub fn diagram(&self, budget: &Budget) -> Result<Diagram> {
        if self.game.list.is_some() {
            let no_automaton = || {
                Error::undecided(
                    "a list of piles has an automaton only where one gives its Grundy values",
                )
            };
            let sum = Sum::of(&self.game).map_err(|_| no_automaton())?;
            let values = grundy::find(&sum, budget)?;
            return Diagram::of_values(&self.game, &values).ok_or_else(no_automaton);
        }
        let machine = match self.solved() {
            Some(solved) => solved.machine(self.first, budget)?,
            None => derive::needed(&self.game, budget)?.machine(self.first, budget)?,
        };
        Ok(Diagram::new(&machine, self.game.variables()))
    }

    /// Where the starting player wins a case, unless the means is an automaton or a table.
    pub(crate) fn rule(&self) -> Option<Rule> {
        match &self.means {
            Means::Derived(basis) => Some(basis.rules()?[self.first].clone()),
            Means::Claimed(check) => Some(check.claim.clone().into()),
            Means::Table(_) => None,
        }
    }

    /// For the start and the formula, in the largest case.
    pub(crate) fn steps_of_a_case(&self) -> f64 {
        let starts = self.input.problem.start.iter().map(|start| start.1.clone());
        let parts = starts.chain(self.rule().map(|rule| rule.formula()));
        parts
            .map(|part| cost::of_expr(&self.game.on_the_input(&part), &self.input.bounds()))
            .sum()
    }

    fn if_quick(self) -> Result<Self> {
        let input = &self.input;
        let steps = self.steps_of_a_case();
        let numbers: f64 = input
            .lists
            .iter()
            .map(|list| super::input::most(&list.length))
            .sum();
        let is_length = |variable: usize| {
            input
                .problem
                .lists
                .iter()
                .any(|list| list.length == variable)
        };
        let in_all = steps * input.most_cases(is_length);
        if in_all > cost::MAX_STEPS && steps > STEPS_PER_NUMBER * (numbers + 1.0) {
            return Err(cost::too_slow("on the largest input, the rule", in_all));
        }
        Ok(self)
    }
}

fn best_means(game: &Game, input: &Input, options: Options, budget: &Budget) -> Result<Means> {
    let has_limits = !game.problem.limits.is_empty();
    let found = if has_limits || options.accepts_unproved || game.list.is_some() {
        Basis::find(game, &budget.share(RULE_SHARE))
    } else {
        derive::needed(game, &budget.share(0.9)).map(|solved| Basis::Theorem(Box::new(solved)))
    };
    // A sum's values may be a long table or an automaton, and the code that fills a table reads better.
    let is_plain = |basis: &Basis| {
        basis
            .values()
            .is_none_or(|values| values.readable_formula().is_some())
    };
    let found = match found {
        Ok(basis) if !basis.is_a_guess() && is_plain(&basis) => return Ok(Means::Derived(basis)),
        found => found,
    };
    let plan = match game.list {
        Some(_) => match Sum::of(game) {
            Ok(sum) => TablePlan::of_values(&sum, input, budget),
            Err(_) => Err(Error::undecided(
                "of the games on a list, only a sum has a table",
            )),
        },
        None => TablePlan::new(game, input, budget),
    };
    let no_table = match plan {
        Ok(plan) => return Ok(Means::Table(Box::new(plan))),
        Err(error) => error,
    };
    let too_large = |no_rule: &str| no_table.clone().at(no_rule);
    match found {
        Ok(basis) if basis.values().is_some() && basis.rules().is_none() => Err(too_large(
            "the Grundy values have no formula, and no table will do",
        )),
        Ok(basis) if options.accepts_unproved || !basis.is_a_guess() => Ok(Means::Derived(basis)),
        Ok(_) => Err(too_large(
            "a rule fits the small cases but has no proof, and no table will do",
        )
        .with_setting(Setting::Unproved, "{} writes that rule all the same")),
        Err(error) if !error.is_undecided() || (!has_limits && game.list.is_none()) => Err(error),
        Err(_) => Err(too_large("no rule was found, and no table will do")
            .with_setting(Setting::Rule, "{} takes a rule of your own")),
    }
}
