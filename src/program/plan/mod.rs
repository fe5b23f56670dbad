//! What programs, proofs and write-ups are written from: the best exact means that fits the limits.

pub(crate) mod cost;
mod forward;
pub(crate) mod loops;
mod reachable;
pub(crate) mod reliance;
mod sampling;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod values;
mod winners;

use self::reliance::{Admitted, Ranges};
use self::table::TablePlan;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::check::{Check, Finding};
use crate::find::{self, Solved, grundy};
use crate::judge::Framing;
use crate::judge::input::Input;
use crate::kernel::Route;
use crate::kernel::expr::{Bounds, Expr};
use crate::kernel::game::{Game, Sum};
use crate::kernel::lists::Argument;
use crate::kernel::rule::Rule;
use crate::report::derive;
use crate::report::derive::Basis;
use crate::report::diagram::Diagram;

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
                    && let Some(Route::Rule(argument)) = theorem.statement().route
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

    /// What a program works out for each case, besides a table or an automaton.
    pub(crate) fn work_of_a_case(&self) -> Vec<Expr> {
        let stated = Admitted::new(&self.input, &Ranges::stated(&self.input), &self.relied_on());
        self.work_with(stated.checks)
    }

    fn work_with(&self, checks: Vec<Expr>) -> Vec<Expr> {
        let starts = self.input.problem.start.iter().map(|start| start.1.clone());
        let formula = self
            .rule()
            .map(|rule| self.game.on_the_input(&rule.formula()));
        starts.chain(checks).chain(formula).collect()
    }

    /// For that work, in the largest case.
    pub(crate) fn steps_of_a_case(&self) -> f64 {
        steps(&self.work_of_a_case(), &self.input.bounds())
    }

    /// Whether no case that is `admitted` makes a program hang. A longer list pays its way by being read.
    pub(crate) fn stays_quick(&self, admitted: &Admitted) -> bool {
        let (mut variables, mut lists) = (admitted.variables.clone(), admitted.lists.clone());
        for (list, bounds) in self.input.problem.lists.iter().zip(&mut lists) {
            bounds.length = self.input.variables[list.length].clone();
            variables[list.length] = bounds.length.clone();
        }
        let work = self.work_with(admitted.checks.clone());
        steps(&work, &Bounds::new(&variables, &lists))
            <= steps(&work, &self.input.bounds()).max(cost::MAX_STEPS)
    }

    /// Whether so many steps are in proportion to the numbers that the largest case holds.
    fn is_like_reading(&self, steps: f64) -> bool {
        let lengths = self
            .input
            .lists
            .iter()
            .map(|list| crate::judge::input::most(&list.length));
        steps <= STEPS_PER_NUMBER * (lengths.sum::<f64>() + 1.0)
    }

    fn if_quick(self) -> Result<Self> {
        let input = &self.input;
        let steps = self.steps_of_a_case();
        let is_length = |variable: usize| {
            input
                .problem
                .lists
                .iter()
                .any(|list| list.length == variable)
        };
        let in_all = steps * input.most_cases(is_length);
        if in_all > cost::MAX_STEPS && !self.is_like_reading(steps) {
            return Err(cost::too_slow("on the largest input, the rule", in_all));
        }
        Ok(self)
    }
}

fn steps(work: &[Expr], bounds: &Bounds<'_>) -> f64 {
    work.iter().map(|part| cost::of_expr(part, bounds)).sum()
}

fn best_means(game: &Game, input: &Input, options: Options, budget: &Budget) -> Result<Means> {
    let has_limits = !game.problem.limits.is_empty();
    let found = if has_limits || options.accepts_unproved || game.list.is_some() {
        Basis::find(game, budget)
    } else {
        derive::needed(game, budget).map(|solved| Basis::Theorem(Box::new(solved)))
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
