//! Going through the choices of a move's names. This defines which moves, and which errors, exist.

use std::ops::ControlFlow;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, List, Scope, Value};
use crate::kernel::game::{Game, MAX_NAMES, MAX_PARAMETERS, MAX_PILES, Move, Point, Range, Values};

/// What came of one choice that meets the move's condition.
pub(crate) enum Choice {
    NoMove,
    Move,
    /// No more choices are wanted.
    Enough,
}

impl From<ControlFlow<()>> for Choice {
    fn from(flow: ControlFlow<()>) -> Self {
        if flow.is_break() {
            Self::Enough
        } else {
            Self::Move
        }
    }
}

/// Where a move is made: the values of the piles and parameters, the lists, and how to say so in an error.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub values: &'a [Int],
    pub lists: &'a [Arc<[Int]>],
    pub brief: &'a dyn Fn() -> String,
}

impl Move {
    /// Shows `visit` each position that this move leads to, until it breaks.
    pub fn each_target(
        &self,
        game: &Game,
        position: &Point,
        budget: &Budget,
        visit: &mut dyn FnMut(Point) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let site = Site {
            values: position.values(),
            lists: &[],
            brief: &|| position.brief(),
        };
        self.each_choice(site, budget, |scope| {
            let mut target = Point::new([]);
            for result in &self.results {
                target.push(
                    result
                        .eval_in(scope, budget)
                        .map_err(|error| self.blame(site, error))?,
                );
            }
            if target.values().iter().any(Int::is_negative)
                || !game.is_legal(target.values(), budget)?
            {
                return Ok(Choice::NoMove);
            }
            Ok(visit(target).into())
        })
    }

    /// Shows `play` each choice of the names that meets the condition, until it has had enough.
    pub fn each_choice(
        &self,
        site: Site<'_>,
        budget: &Budget,
        play: impl FnMut(&Scope<'_>) -> Result<Choice>,
    ) -> Result<ControlFlow<()>> {
        let mut walk = ChoiceWalk {
            family: self,
            site,
            budget,
            variables: site.values.iter().cloned().collect(),
            chosen: Vec::new(),
            found: 0,
            play,
        };
        walk.variables
            .resize(self.variables.len().max(site.values.len()), Int::ZERO);
        walk.choose(&self.ranges)
    }

    /// Says that one of its expressions failed at `site`.
    pub fn blame(&self, site: Site<'_>, error: Error) -> Error {
        self.blame_at(site.brief, error)
    }

    #[cold]
    pub fn blame_at(&self, position: &dyn Fn() -> String, error: Error) -> Error {
        error.in_evaluation(
            format!("the move on line {} of the game,", self.line),
            position,
        )
    }
}

struct ChoiceWalk<'a, F> {
    family: &'a Move,
    site: Site<'a>,
    budget: &'a Budget,
    variables: SmallVec<[Int; MAX_PILES + MAX_PARAMETERS + MAX_NAMES]>,
    /// The values of the names that are lists, by variable.
    chosen: Vec<Value>,
    /// How many choices were moves.
    found: usize,
    play: F,
}

impl<F: FnMut(&Scope<'_>) -> Result<Choice>> ChoiceWalk<'_, F> {
    fn scope(&self) -> Scope<'_> {
        Scope::new(&self.variables, self.site.lists).choosing(&self.chosen)
    }

    #[inline]
    fn eval(&self, expr: &Expr) -> Result<Int> {
        expr.eval_in(&self.scope(), self.budget)
            .map_err(|error| self.family.blame(self.site, error))
    }

    fn choose(&mut self, ranges: &[Range]) -> Result<ControlFlow<()>> {
        self.budget.spend(8)?;
        let Some((range, inner)) = ranges.split_first() else {
            return self.try_choice();
        };
        match &range.values {
            Values::List(list) if list.depth() > 1 => {
                return self.choose_a_list(range.variable, list, inner);
            }
            Values::List(list) => {
                let runs = list.runs(&self.scope(), self.budget);
                for (value, _) in runs.map_err(|error| self.family.blame(self.site, error))? {
                    self.variables[range.variable] = value;
                    if self.choose(inner)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
            Values::Set(members) => {
                for member in members {
                    self.variables[range.variable] = self.eval(member)?;
                    if self.choose(inner)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
            Values::Span { from, to } => {
                let mut value = self.eval(from)?;
                let to = to.as_ref().map(|to| self.eval(to)).transpose()?;
                while to.as_ref().is_none_or(|to| value <= *to) {
                    let next = &value + &Int::ONE;
                    let found_before = self.found;
                    self.budget.spend(next.bits() / 64)?;
                    self.variables[range.variable] = std::mem::replace(&mut value, next);
                    if self.choose(inner)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                    if self.found == found_before && self.is_past_cutoff(range) {
                        break;
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Goes through a list of lists one member at a time, since it may be too large to hold.
    #[inline(never)]
    fn choose_a_list(
        &mut self,
        variable: usize,
        lists: &List,
        inner: &[Range],
    ) -> Result<ControlFlow<()>> {
        let (variables, chosen) = (self.variables.clone(), self.chosen.clone());
        let scope = Scope::new(&variables, self.site.lists).choosing(&chosen);
        let mut count: usize = 0;
        // Kept apart from the list's own errors, since it has had its blame.
        let mut outcome = Ok(ControlFlow::Continue(()));
        let flow = lists.each(&scope, self.budget, &mut |list, _| {
            self.chosen.resize(variable, Value::Number(Int::ZERO));
            self.chosen.push(list);
            self.variables[variable] = count.into();
            count += 1;
            outcome = self.choose(inner);
            Ok(*outcome.as_ref().unwrap_or(&ControlFlow::Break(())))
        });
        flow.map_err(|error| self.family.blame(self.site, error))
            .and(outcome)
    }

    /// A cutoff that cannot be evaluated proves nothing, and is no fault of the game.
    fn is_past_cutoff(&self, range: &Range) -> bool {
        let value = range
            .cutoff
            .as_ref()
            .map(|cutoff| cutoff.eval_in(&self.scope(), self.budget));
        matches!(value, Some(Ok(value)) if !value.is_zero())
    }

    fn try_choice(&mut self) -> Result<ControlFlow<()>> {
        if !self.eval(&self.family.condition)?.is_zero() {
            match (self.play)(&Scope::new(&self.variables, self.site.lists).choosing(&self.chosen))?
            {
                Choice::NoMove => {}
                Choice::Move => self.found += 1,
                Choice::Enough => return Ok(ControlFlow::Break(())),
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
