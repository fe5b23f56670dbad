//! What programs, proofs and write-ups are written from: the best exact means that fits the limits.

mod apart;
pub(crate) mod asks;
mod capacity;
mod census;
mod choice;
pub(crate) mod cost;
mod forward;
pub(crate) mod loops;
mod reachable;
pub(crate) mod reliance;
mod running;
pub(crate) mod runs;
mod sampling;
pub(crate) mod search;
pub(crate) mod shared;
pub(crate) mod subsets;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
pub(crate) mod value_machine;
mod values;
mod winners;

use self::asks::OutputCost;
use self::choice::best_plan;
use self::reliance::{Admitted, Ranges};
use self::runs::RunsPlan;
use self::search::SearchPlan;
use self::subsets::SubsetsPlan;
use self::table::TablePlan;
use self::value_machine::ValueMachine;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::bounds::intervals::Bounds;
use crate::check::{self, Known};
use crate::find::Solved;
use crate::judge::Framing;
use crate::judge::input::{Input, most};
use crate::kernel::Proof;
use crate::kernel::expr::{Builtin, Expr, Fold, List, ListFunction, Op, Term, TermRef};
use crate::kernel::game::{Field, Game, Output, Shape};
use crate::kernel::grundy::{Grundy, Method, xor_is_not_zero};
use crate::kernel::rule::Rule;
use crate::solver::Solver;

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
    pub(crate) output: Output,
    pub(crate) plan: Plan,
    /// The proof with its prover, for the formats that redo it.
    solved: Option<Solved>,
}

/// Where a program's answers come from.
pub(crate) enum Plan {
    /// It is a guess only if the user accepts one.
    Rule(Box<Known>),
    Table(Box<TablePlan>),
    Runs(Box<RunsPlan>),
    Subsets(Box<SubsetsPlan>),
    Search(Box<SearchPlan>),
}

impl Export {
    pub fn new(game: &Game, options: Options, budget: &Budget) -> Result<Self> {
        options.framing.expect_to_suit(game)?;
        let (input, mut solver) = (Input::new(game, options.framing), Solver::new(game.clone()));
        let plan = best_plan(&mut solver, &input, options, budget)?;
        let reads_the_start = matches!(plan, Plan::Rule(_)) && game.starts_a_list();
        match Self::with(&solver, input, plan, options, budget) {
            Err(too_slow) if reads_the_start && too_slow.obstacle() == Some(Obstacle::Outside) => {
                Self::in_the_input(too_slow, &mut solver, options, budget)
            }
            export => export,
        }
    }

    /// From a guess in the input's names, where the game's rule was `too_slow` on the piles that `start` makes.
    fn in_the_input(
        too_slow: Error,
        solver: &mut Solver,
        options: Options,
        budget: &Budget,
    ) -> Result<Self> {
        let guess = check::guess_in_the_input(solver, options.first, budget);
        let export = guess.and_then(|known| Self::of_rule(solver, known, options, budget).ok());
        match export.as_ref().and_then(Self::known) {
            Some(guess) if guess.is_a_guess() && !options.accepts_unproved => {
                Err(guess.offered_after(too_slow, solver.game(), options.first))
            }
            _ => export.ok_or(too_slow),
        }
    }

    /// From a user's rule that was accepted.
    pub fn of_claim(game: &Game, known: Known, options: Options, budget: &Budget) -> Result<Self> {
        options.framing.expect_to_suit(game)?;
        let mut solver = Solver::new(game.clone());
        let known = check::with_whole_induction(known, &mut solver, budget);
        Self::of_rule(&solver, known, options, budget)
    }

    fn of_rule(solver: &Solver, known: Known, options: Options, budget: &Budget) -> Result<Self> {
        let (game, first) = (solver.game(), options.first);
        asks::expect_to_answer(&known, game, &game.output(&game.names, first), first)?;
        let (input, plan) = (
            Input::new(game, options.framing),
            Plan::Rule(Box::new(known)),
        );
        Self::with(solver, input, plan, options, budget)
    }

    fn with(
        solver: &Solver,
        input: Input,
        plan: Plan,
        options: Options,
        budget: &Budget,
    ) -> Result<Self> {
        // A search that the limit cut short may have settled for less than it would find.
        budget.expect_time()?;
        let is_solved = matches!(&plan, Plan::Rule(known) if known.solution().is_some());
        let solved = solver.solution().filter(|_| is_solved).cloned();
        Self {
            game: solver.game().clone(),
            first: options.first,
            input,
            output: solver.game().output(&solver.game().names, options.first),
            plan,
            solved,
        }
        .if_quick()
    }

    /// The rule that it rests on, unless it fills a table or searches.
    pub fn known(&self) -> Option<&Known> {
        match &self.plan {
            Plan::Rule(known) => Some(known),
            Plan::Table(_) | Plan::Runs(_) | Plan::Subsets(_) | Plan::Search(_) => None,
        }
    }

    /// Whether a program has one function that says who wins a case, and prints one of two verdicts by it.
    /// Any other puts the output's questions one by one, and takes no case beyond the limits.
    pub(crate) fn is_plain(&self) -> bool {
        let has_one_function = match &self.plan {
            Plan::Rule(_) => true,
            Plan::Runs(_) => true,
            Plan::Table(plan) => plan.kinds.is_empty() && self.game.lists().len() < 2,
            Plan::Subsets(_) | Plan::Search(_) => false,
        };
        has_one_function && self.output.verdicts().is_some()
    }

    /// The Grundy value of one pile, if the plan is a formula for that.
    pub(crate) fn value_of_a_pile(&self) -> Option<&Expr> {
        match &self.plan {
            Plan::Runs(plan) => Some(&plan.value),
            _ => self.known()?.values()?.function.formula(),
        }
    }

    /// The automaton that gives it, if the plan is that.
    pub(crate) fn value_machine(&self) -> Option<ValueMachine<'_>> {
        ValueMachine::of(self.known()?)
    }

    /// As dear as the xor of the piles' values by that automaton. Like a `gcd`, each takes a few steps a digit.
    fn like_the_value_machine(&self) -> Option<Expr> {
        let value = Builtin::Gcd.of([Expr::Var(0), Expr::Var(0)]);
        let xor = |_| xor_is_not_zero(&self.game, &value, self.game.whole_list(0));
        self.value_machine().map(xor)
    }

    /// The digits of an octal game, if its formula looks its values up in a table from the empty heap on; with that table.
    pub(crate) fn octal_table(&self) -> Option<(Vec<u8>, &[Int])> {
        let (Shape::Sum(sum), Proof::Values(theorem)) = (self.game.shape(), self.known()?.proof()?)
        else {
            return None;
        };
        let Grundy {
            function, method, ..
        } = theorem.statement();
        match (function.formula()?, method) {
            (Expr::Item(list, index), Method::GuySmith { .. })
                if let (List::Values(table), Expr::Binary(Op::Min, ..)) = (&**list, &**index) =>
            {
                let code = sum.octal_code()?;
                let digits =
                    (0..=*code.keys().last()?).map(|taken| code.get(&taken).copied().unwrap_or(0));
                Some((digits.collect(), table))
            }
            _ => None,
        }
    }

    /// For the output of the largest case, less the filling of a table and the searching.
    fn steps_of_the_output(&self) -> f64 {
        let game = &self.game;
        let through = |fold: Fold, list: List| Expr::Fold(fold, Box::new(list));
        let spelt = |number: usize| {
            through(
                Fold::Sum,
                List::Apply(
                    ListFunction::Accumulate,
                    vec![Term::List(game.whole_list(number))],
                ),
            )
        };
        let question = match &self.plan {
            _ if let Some(xor) = self.like_the_value_machine() => xor,
            Plan::Rule(known) => Expr::all(
                asks::movers(&self.output, self.first)
                    .into_iter()
                    .filter_map(|mover| Some(asks::rule_of(known, game, mover)?.formula())),
            ),
            Plan::Runs(plan) => plan.wins(game),
            Plan::Table(_) if game.list.is_some() => through(Fold::Xor, game.whole_list(0)),
            // Like a step of a `gcd`, the look-up of a token takes some tens of steps.
            Plan::Search(plan) if plan.tokens.is_some() => through(Fold::Gcd, game.whole_list(0)),
            // The search of a start has been measured.
            Plan::Subsets(_) | Plan::Search(_) if self.output.leaves_the_start() => {
                (0..game.lists().len())
                    .map(spelt)
                    .fold(Expr::FALSE, |all, list| all + list)
            }
            Plan::Table(_) | Plan::Subsets(_) | Plan::Search(_) => Expr::FALSE,
        };
        let is_like_nim = self.value_of_a_pile() == Some(&Expr::Var(0))
            && matches!(game.shape(), Shape::Sum(sum) if sum.splits().is_empty());
        OutputCost {
            game,
            input: &self.input,
            question,
            is_like_nim,
            loops_only_on_winning: self
                .output
                .terms()
                .all(|term| term.depth() < 3 || term == TermRef::List(&List::Winning)),
        }
        .of(&self.output)
    }

    /// Whether the rule may be wrong.
    pub fn is_unproved(&self) -> bool {
        self.known().is_some_and(Known::is_a_guess)
    }

    /// The theorem on every position, if the plan rests on one.
    pub(crate) fn solved(&self) -> Option<&Solved> {
        self.solved.as_ref()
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

    /// Where the starting player wins a case, unless the plan is an automaton or a table.
    pub(crate) fn rule(&self) -> Option<Rule> {
        match &self.plan {
            Plan::Runs(plan) => Some(plan.wins(&self.game).into()),
            _ => self.known()?.rule(self.first).cloned(),
        }
    }

    /// What a program works out for each case, besides a table or an automaton.
    pub(crate) fn work_of_a_case(&self) -> Vec<Expr> {
        self.work_with(self.admitted_as_stated().checks)
    }

    /// What a program takes that goes no further than the limits.
    pub(crate) fn admitted_as_stated(&self) -> Admitted {
        Admitted::new(&self.input, &Ranges::stated(&self.input), &self.relied_on())
    }

    fn work_with(&self, checks: Vec<Expr>) -> Vec<Expr> {
        let formula = self.rule().map(|rule| rule.formula());
        let formula = formula
            .or_else(|| self.like_the_value_machine())
            .filter(|_| self.is_plain());
        match formula {
            Some(formula) => {
                self.with_starts([checks, vec![self.game.on_the_input(&formula)]].concat())
            }
            None => {
                let starts = self.input.problem.start.iter().map(|start| start.1.clone());
                starts.chain(checks).collect()
            }
        }
    }

    /// `work`, after what `start` must work out for it.
    fn with_starts(&self, mut work: Vec<Expr>) -> Vec<Expr> {
        for (pile, value) in self.input.problem.start.iter().rev() {
            if work
                .iter()
                .any(|part| Field::Number(*pile).is_read_by(part))
            {
                work.insert(0, value.clone());
            }
        }
        work
    }

    /// For that work, in the largest case.
    pub(crate) fn steps_of_a_case(&self) -> f64 {
        let output = if self.is_plain() {
            0.0
        } else {
            self.steps_of_the_output()
        };
        output + steps(&self.work_of_a_case(), &self.input.bounds())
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

    /// Whether so many steps are in proportion to the numbers that the largest round of `level` holds.
    fn is_like_reading(&self, level: usize, steps: f64) -> bool {
        let lists = self.input.layout.levels[level].lists();
        let lengths = lists.map(|list| most(&self.input.lists[list].length));
        steps <= STEPS_PER_NUMBER * (lengths.sum::<f64>() + 1.0)
    }

    /// For each level, the steps of its largest round. What cases share is worked out once for them all.
    fn steps_by_level(&self) -> Vec<f64> {
        let (layout, bounds) = (&self.input.layout, self.input.bounds());
        let mut steps = vec![0.0; layout.levels.len()];
        steps[layout.depth()] = self.steps_of_a_case();
        for fold in self
            .work_of_a_case()
            .iter()
            .flat_map(|part| shared::folds(part, layout))
        {
            let own = cost::of_expr(fold, &bounds);
            steps[layout.level_read_by(fold)] += own;
            steps[layout.depth()] -= own;
        }
        if let (Plan::Table(_), [_]) = (&self.plan, self.game.lists()) {
            let xor = self
                .game
                .on_the_input(&Expr::Fold(Fold::Xor, Box::new(self.game.whole_list(0))));
            steps[layout.depth()] += cost::of_expr(&xor, &bounds);
        }
        steps
    }

    /// For each level, the steps of its largest round, and those of all its rounds.
    fn steps_of_the_rounds(&self) -> Vec<(f64, f64)> {
        let is_length = |variable: usize| self.input.problem.sets_a_length(variable);
        let with_all = |(level, steps): (usize, f64)| {
            let rounds = self.input.rounds(level, &is_length);
            let rounds = if self.is_plain() {
                rounds.most
            } else {
                rounds.to_expect()
            };
            (steps, steps * rounds)
        };
        self.steps_by_level()
            .into_iter()
            .enumerate()
            .map(with_all)
            .collect()
    }

    /// The steps for the largest input, and the numbers in it. Lists of no stated length count for nothing.
    pub(crate) fn work_at_the_limits(&self) -> (f64, f64) {
        let input = &self.input;
        let is_length = |variable: usize| input.problem.sets_a_length(variable);
        let filling = match &self.plan {
            Plan::Rule(_) | Plan::Runs(_) => 0.0,
            Plan::Table(plan) => plan.steps,
            Plan::Subsets(plan) => plan.steps,
            Plan::Search(plan) => plan.steps,
        };
        let is_open =
            |field: &Field| matches!(*field, Field::Number(variable) if is_length(variable));
        if input.unlimited.iter().any(is_open) {
            return (filling, 0.0);
        }
        let numbers = input
            .layout
            .levels
            .iter()
            .enumerate()
            .map(|(number, level)| {
                let members = level.lists().map(|list| most(&input.lists[list].length));
                (members.sum::<f64>() + level.fields.len() as f64)
                    * input.rounds(number, &is_length).most
            });
        let cases = self.steps_of_the_rounds().into_iter().map(|steps| steps.1);
        (filling + cases.sum::<f64>(), numbers.sum())
    }

    fn if_quick(self) -> Result<Self> {
        let what = if self.is_plain() {
            "the rule"
        } else {
            "the output"
        };
        for (level, (steps, in_all)) in self.steps_of_the_rounds().into_iter().enumerate() {
            if in_all > cost::MAX_STEPS && !self.is_like_reading(level, steps) {
                return Err(cost::too_slow(
                    &format!("on the largest input, {what}"),
                    in_all,
                ));
            }
        }
        Ok(self)
    }
}

fn steps(work: &[Expr], bounds: &Bounds<'_>) -> f64 {
    work.iter().map(|part| cost::of_expr(part, bounds)).sum()
}
