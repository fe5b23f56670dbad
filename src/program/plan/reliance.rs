//! What the plan relies on in a case, which is often far less than the limits say.

use super::table::TablePlan;
use super::{Export, Plan, steps};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::conditions::{defined, for_all, is_sure, subject_first};
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Label, List, Op};
use crate::kernel::game::{Field, Level, Move};

/// A range for each number of a case, and for the members of each list.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Ranges {
    pub variables: Vec<Interval>,
    pub members: Vec<Interval>,
}

/// The cases that a program answers. It reads each number within a range, and then makes some checks.
pub(crate) struct Admitted {
    /// For a pile of `start`, these hold once it is checked.
    pub variables: Vec<Interval>,
    pub lists: Vec<ListBounds>,
    /// Each has a value where those before it hold, and the piles that it reads have one.
    pub checks: Vec<Expr>,
    /// The binary digits by which a pile of a search may pass what its plan has seen.
    pub headroom: usize,
}

impl Ranges {
    /// Those of the limits, and the zeros that may end the input.
    pub fn stated(input: &Input) -> Self {
        let mut ranges = Self {
            variables: input.variables.clone(),
            members: input
                .lists
                .iter()
                .map(|list| list.members.clone())
                .collect(),
        };
        let zero_lines = input.layout.levels.iter().filter_map(Level::zero_line);
        for &field in zero_lines.flat_map(|line| &line.fields) {
            let range = ranges.of(field);
            *range = range.clone().union(Interval::new(0, 0));
        }
        ranges
    }

    pub fn of(&mut self, field: Field) -> &mut Interval {
        match field {
            Field::Number(variable) => &mut self.variables[variable],
            Field::List(list) => &mut self.members[list],
        }
    }
}

impl Admitted {
    /// The cases within `ranges` that meet the conditions `relied_on`.
    pub fn new(input: &Input, ranges: &Ranges, relied_on: &[Expr]) -> Self {
        let mut variables = ranges.variables.clone();
        let mut lists: Vec<ListBounds> = Vec::new();
        for field in input.layout.fields() {
            match field {
                // A program refuses a length below zero as it works it out.
                Field::Number(variable) if let Some(formula) = input.layout.formula(variable) => {
                    let values = Bounds::new(&variables, &lists).of(formula);
                    variables[variable] = values.intersection(Interval::at_least(0));
                }
                Field::Number(_) => {}
                Field::List(list) => lists.push(ListBounds {
                    length: variables[input.problem.lists[list].length].clone(),
                    members: ranges.members[list].clone(),
                }),
            }
        }
        let mut checks: Vec<Expr> = Vec::new();
        let mut check = |condition: &Expr, variables: &[Interval]| {
            let condition = subject_first(condition);
            if !is_sure(&condition, &Bounds::new(variables, &lists)) && !checks.contains(&condition)
            {
                checks.push(condition);
            }
        };
        for (pile, value) in &input.problem.start {
            let range = &ranges.variables[*pile];
            variables[*pile] = Bounds::new(&variables, &lists).of(value);
            for end in range.conditions(&Expr::Var(*pile)) {
                check(&end, &variables);
            }
            variables[*pile] = variables[*pile].clone().intersection(range.clone());
        }
        for condition in relied_on {
            check(condition, &variables);
        }
        for (_, value) in &input.problem.start {
            for condition in defined(value).conjuncts() {
                check(condition, &variables);
            }
        }
        Self {
            variables,
            lists,
            checks,
            headroom: 2,
        }
    }

    pub fn range(&self, field: Field) -> &Interval {
        match field {
            Field::Number(variable) => &self.variables[variable],
            Field::List(list) => &self.lists[list].members,
        }
    }
}

impl Export {
    /// Conditions under which the plan gives the right answer, if no pile is negative and no number
    /// is negative that the limits keep from it. Each has a value where those before it hold.
    pub(crate) fn relied_on(&self) -> Vec<Expr> {
        let game = &self.game;
        let mut conditions = match (&self.plan, self.assumptions()) {
            _ if !self.is_plain() && !game.problem.open.is_empty() => self.limits_on_a_case(),
            _ if !self.is_plain() => [self.limits_on_a_case(), vec![game.legal.clone()]].concat(),
            (Plan::Table(plan), _) => self.within_the_table(plan),
            (Plan::Runs(plan), _) => {
                let ends = plan.piles.conditions(&Expr::Var(0));
                let ends = ends.iter().map(|end| self.of_each_pile(end));
                ends.chain([game.legal.clone()]).collect()
            }
            (_, Some(assumes)) => [
                self.negative_ends(),
                vec![assumes.clone(), game.legal.clone()],
            ]
            .concat(),
            (_, None) => [self.limits_on_a_case(), vec![game.legal.clone()]].concat(),
        };
        for piles in game
            .lists()
            .iter()
            .filter(|list| !list.is_signed && game.problem.open.is_empty())
            .filter_map(|list| list.start.clone())
        {
            conditions.insert(0, for_all(piles, |pile| pile.clone().with(Op::Ge, 0)));
        }
        let whole = game.on_the_input(&Expr::all(conditions));
        let in_order = whole
            .conjuncts()
            .into_iter()
            // A guess promises nothing, so it waits for no slow check.
            .filter(|condition| !self.is_unproved() || self.is_quick_to_check(condition))
            .flat_map(|condition| [defined(condition), condition.clone()]);
        Expr::all(in_order)
            .conjuncts()
            .into_iter()
            .cloned()
            .collect()
    }

    fn is_quick_to_check(&self, condition: &Expr) -> bool {
        let work = self.with_starts(vec![condition.clone()]);
        let level = self.input.layout.level_read_by(condition);
        self.is_like_reading(level, steps(&work, &self.input.bounds()))
    }

    /// What the theorem assumes, if the plan is one on every position.
    fn assumptions(&self) -> Option<&Expr> {
        let proof = self
            .known()?
            .proof()
            .filter(|proof| proof.given().is_none())?;
        Some(proof.grounds().assumes())
    }

    /// The parameters, and whatever else the rule reads.
    fn bears_on_the_rule(&self, field: Field) -> bool {
        let is_played = match field {
            Field::Number(variable) => variable < self.game.width(),
            Field::List(list) => self.game.problem.lists[list].is_parameter,
        };
        is_played
            || self
                .rule()
                .is_some_and(|rule| field.is_read_by(&rule.formula()))
    }

    /// A theorem reaches only as far below zero as the limits do.
    fn negative_ends(&self) -> Vec<Expr> {
        let mut stated = Ranges::stated(&self.input);
        let fields = self.input.layout.fields();
        let end = |field: Field| {
            let low = stated.of(field).low.clone().filter(Int::is_negative)?;
            Some(self.within(field, &Interval::at_least(low)))
        };
        fields
            .filter(|&field| self.bears_on_the_rule(field))
            .filter_map(end)
            .collect()
    }

    /// For a rule that is known only where a case can start. The number of cases is nothing to it.
    fn limits_on_a_case(&self) -> Vec<Expr> {
        let input = &self.input;
        let problem = &self.game.problem;
        let is_idle = |field: Field| {
            input.layout.is_count(field)
                && !self.bears_on_the_rule(field)
                && !problem.start.iter().any(|start| field.is_read_by(&start.1))
        };
        let range = |field: Field| match field {
            Field::Number(variable) => self.within(field, &problem.bounds[variable]),
            Field::List(list) => self.within(field, &problem.lists[list].bounds),
        };
        let piles = problem.start.iter().map(|start| Field::Number(start.0));
        let fields = input.layout.fields().chain(piles);
        let mut conditions: Vec<Expr> =
            fields.filter(|&field| !is_idle(field)).map(range).collect();
        let limits = problem.limits.iter().map(|limit| &limit.condition);
        let given = self
            .known()
            .and_then(|known| known.proof()?.given())
            .map(Expr::conjuncts)
            .unwrap_or_default();
        let is_start = |condition: &Expr| {
            let mut starts = problem.start.iter();
            starts.any(|(pile, value)| *condition == Expr::Var(*pile).op(Op::Eq, value.clone()))
        };
        // A table or a search needs only bounds, so it waits for no slow check.
        let is_worth_it =
            |condition: &Expr| self.known().is_some() || self.is_quick_to_check(condition);
        let matters = |condition: &&Expr| {
            !condition.mentions(|variable| is_idle(Field::Number(variable)))
                && !is_start(condition)
                && !input.layout.is_tie(condition)
                && is_worth_it(condition)
        };
        conditions.extend(limits.chain(given).filter(matters).cloned());
        conditions
    }

    /// No move leaves the cells that are filled, so any of them may start a case.
    fn within_the_table(&self, plan: &TablePlan) -> Vec<Expr> {
        let (game, input) = (&self.game, &self.input);
        let parameter = |variable| self.within(Field::Number(variable), &input.variables[variable]);
        let mut conditions: Vec<Expr> = (game.piles.len()..game.width()).map(parameter).collect();
        if let Some(list) = game.list_parameter() {
            let ListBounds { length, members } = &input.lists[list];
            let end = game.wins_when_stuck(self.first);
            let moves = game.moves.iter().flatten().flat_map(Move::expressions);
            let mut parts = moves.chain([&game.legal, &end]);
            // Moves that only go through the list take one of any length.
            let is_measured = game.list.is_some() || parts.any(|part| part.reads_list(|_| true));
            let length = Interval {
                low: length.low.clone(),
                high: length.high.clone().filter(|_| is_measured),
            };
            conditions.push(self.within(Field::Number(input.problem.lists[list].length), &length));
            conditions.push(self.within(Field::List(list), members));
        }
        let piles = plan
            .axes
            .iter()
            .filter(|axis| axis.variable < game.piles.len());
        let on_axes = piles.flat_map(|axis| {
            let own = match axis.is_clipped {
                true => plan.variables[axis.variable].clone(),
                false => Interval::new(axis.low.clone(), axis.high.clone()),
            };
            own.conditions(&Expr::Var(axis.variable))
        });
        // The table's code takes each number to be on its axis, so that is checked first.
        conditions.extend(on_axes.map(|end| self.of_each_pile(&end)));
        conditions.push(game.lasting_limits());
        let is_filled = plan.within.conjuncts().into_iter();
        conditions.extend(is_filled.map(|condition| self.of_each_pile(condition)));
        conditions
    }

    /// In a sum, a table's `condition` is on one pile, and must hold for each.
    fn of_each_pile(&self, condition: &Expr) -> Expr {
        let game = &self.game;
        if game.list.is_none() {
            return condition.clone();
        }
        let member = Expr::Var(game.member());
        for_all(game.whole_list(0), |pile| {
            condition.rewrite(&|node| (*node == member).then(|| pile.clone()))
        })
    }

    /// That a number, or each member of a list, is in `range`.
    fn within(&self, field: Field, range: &Interval) -> Expr {
        match field {
            Field::Number(variable) => Expr::all(range.conditions(&Expr::Var(variable))),
            Field::List(list) => {
                let name = Label(self.input.problem.lists[list].name.as_str().into());
                for_all(List::Var(list, name), |member| {
                    Expr::all(range.conditions(member))
                })
            }
        }
    }
}
