//! Choosing the quickest plan for a table of winners, for a game whose limits are small.

use super::cost::{self, MAX_BYTES, MAX_STEPS};
use super::reachable::{CellOrder, Reachable};
use super::table::{Axis, TablePlan};
use super::{running, sampling};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Convention, Field, Game, MAX_NAMES};
use crate::table::Table;

/// A plan that takes fewer steps is not worth bettering.
const QUICK: f64 = 2e8;

impl TablePlan {
    /// The error says what is too large, or what else stands in the way.
    pub fn new(game: &Game, input: &Input, budget: &Budget) -> Result<Self> {
        let reachable = Reachable::new(game, &input.variables, &input.lists, budget)?;
        let bound = running::bounding_pile(game).filter(|_| game.convention == Convention::Normal);
        Self::with_or_without(bound, |bound| {
            Self::of_winners(game, input, &reachable, bound, budget)
        })
    }

    /// The running table along the pile `bound` if that will do, and else one whose cells stand alone.
    pub(super) fn with_or_without(
        bound: Option<usize>,
        plan: impl Fn(Option<usize>) -> Result<Self>,
    ) -> Result<Self> {
        match bound.map(|pile| plan(Some(pile))) {
            Some(Ok(running)) => Ok(running),
            _ => plan(None),
        }
    }

    fn of_winners(
        game: &Game,
        input: &Input,
        reachable: &Reachable<'_>,
        bound: Option<usize>,
        budget: &Budget,
    ) -> Result<Self> {
        let mut plain = Self::plain(game, input, reachable, bound)?;
        if plain.is_running {
            plain = plain.running(reachable)?;
            plain.expect_room(game)?;
        }
        let mut plans = plain.alternatives(game, input, budget)?;
        // Many groups of small cases are better served by tables that are no larger than each needs.
        if plans[0].steps > QUICK && (1..input.layout.depth()).contains(&plain.level) {
            let mut following = plain.clone().following_the_case(input, reachable)?;
            following.estimate(game, input, None, budget)?;
            plans.push(following);
        }
        if plans[0].steps > QUICK
            && !plain.is_running
            && let Some(exact) = plain.exact(game, budget)
        {
            plans.extend(plain.forward(game, reachable, budget).ok().flatten());
            for plan in &mut plans {
                plan.estimate(game, input, Some(&exact), budget)?;
            }
        }
        Self::quickest(plans, game)
    }

    /// This plan first, and then those whose tables serve more cases, each with its steps.
    pub(super) fn alternatives(
        &self,
        game: &Game,
        input: &Input,
        budget: &Budget,
    ) -> Result<Vec<Self>> {
        let mut plans = vec![self.clone()];
        plans.extend(
            (0..self.level).filter_map(|level| self.for_all_parameters(level, game, input)),
        );
        for plan in plans.iter_mut().filter(|plan| plan.bytes() <= MAX_BYTES) {
            plan.estimate(game, input, None, budget)?;
        }
        Ok(plans)
    }

    pub(super) fn quickest(plans: Vec<Self>, game: &Game) -> Result<Self> {
        let best = plans
            .into_iter()
            .min_by(|a, b| a.steps.total_cmp(&b.steps))
            .expect("the plain plan is among them");
        if best.steps > MAX_STEPS {
            return Err(cost::too_slow(
                &format!("filling a table for {}", best.extent(game)),
                best.steps,
            ));
        }
        Ok(best)
    }

    /// Each cell tries its moves, and the table is filled at the level that its parameters come from.
    /// The pile `bound` gets the last axis, and the plan must then be made [running](Self::running).
    pub(super) fn plain(
        game: &Game,
        input: &Input,
        reachable: &Reachable<'_>,
        bound: Option<usize>,
    ) -> Result<Self> {
        let piles = game.piles.len();
        let layout = &input.layout;
        let parameters = layout.fields().filter(|&field| game.is_parameter(field));
        let outermost = usize::from(layout.is_one_case());
        let level = parameters
            .map(|field| layout.level_of(field))
            .fold(outermost, usize::max);
        let mut variables = [&reachable.piles, &input.variables[piles..game.width()]].concat();
        variables.resize(game.width() + MAX_NAMES, Interval::new(0, 0));
        variables.extend_from_within(..game.width());
        let mut plan = Self {
            axes: (0..piles)
                .map(|pile| Axis::new(game, pile, &reachable.piles[pile]))
                .collect(),
            weights: None,
            within: Expr::all([reachable.cap.clone(), game.legal.clone()]),
            moves: vec![Vec::new(); if game.is_impartial() { 1 } else { 2 }],
            marks_forward: false,
            is_running: bound.is_some(),
            holds_values: false,
            kinds: Vec::new(),
            level,
            variables,
            steps: f64::INFINITY,
        };
        if bound.is_none() {
            plan.expect_room(game)?;
        }
        for (player, moves) in Player::BOTH.into_iter().zip(&mut plan.moves) {
            *moves = reachable.loops(player)?;
        }
        let cells = reachable.cells()?;
        if !cells.is_safe(&plan.within)?
            || !reachable
                .positions()?
                .is_safe(&game.wins_when_stuck(Player::Left))?
            || !reachable
                .positions()?
                .is_safe(&game.wins_when_stuck(Player::Right))?
        {
            return Err(Error::undecided(
                "`where` or `play` may fail at a position that the table would hold",
            ));
        }
        plan.within = cells.simplify(&plan.within)?;
        let order = match bound {
            None => reachable.order()?,
            Some(bound) => {
                let others = Vec::from_iter((0..piles).filter(|&pile| pile != bound));
                let outer = reachable
                    .nested(&others)?
                    .ok_or_else(|| Error::undecided("the other piles give no order"))?;
                CellOrder::Nested([outer, vec![(bound, false)]].concat())
            }
        };
        match order {
            CellOrder::Total(weights) => plan.weights = Some(weights),
            CellOrder::Nested(order) => {
                let axis = |(pile, is_falling): (usize, bool)| Axis {
                    is_falling,
                    ..plan.axes[pile].clone()
                };
                plan.axes = order.into_iter().map(axis).collect();
            }
        }
        if level == layout.depth() {
            plan = plan.following_the_case(input, reachable)?;
        }
        Ok(plan.with_loop_bounds())
    }

    /// This plan with a table for each case, whose axes end at the case's own piles where those never grow.
    fn following_the_case(mut self, input: &Input, reachable: &Reachable<'_>) -> Result<Self> {
        self.level = input.layout.depth();
        let free = self.axes.len() - usize::from(self.is_running);
        for axis in &mut self.axes[..free] {
            // The questions of an output go beyond the piles of the case.
            axis.follows_case =
                input.problem.output.is_empty() && reachable.always(axis.variable, Op::Le)?;
        }
        Ok(self)
    }

    /// One table for all the cases in a round of `level`, with an axis for each parameter that they do not share.
    fn for_all_parameters(&self, level: usize, game: &Game, input: &Input) -> Option<Self> {
        let layout = &input.layout;
        let is_own = |field: Field| game.is_parameter(field) && layout.level_of(field) > level;
        if layout.is_one_case()
            || layout
                .fields()
                .any(|field| field.list().is_some() && is_own(field))
        {
            return None;
        }
        let own =
            (game.piles.len()..game.width()).filter(|&variable| is_own(Field::Number(variable)));
        let piles = self.axes.iter().map(|axis| Axis {
            follows_case: false,
            ..axis.clone()
        });
        let lasting = game.lasting_limits();
        let related = lasting
            .conjuncts()
            .into_iter()
            .filter(|limit| !is_plain_end(limit))
            .cloned();
        let within = Expr::all(related.chain([self.within.clone()]));
        (lasting.is_total()).then(|| Self {
            axes: own
                .map(|variable| Axis::new(game, variable, &input.variables[variable]))
                .chain(piles)
                .collect(),
            within,
            level,
            ..self.clone()
        })
    }

    /// The outcomes, if there is one game for all the cases and its table is soon filled.
    fn exact(&self, game: &Game, budget: &Budget) -> Option<Table> {
        game.expect_fixed().ok()?;
        let size = |pile: &Interval| Some(pile.high.as_ref()?.index()? + 1);
        let sizes: Vec<usize> = self.variables[..game.piles.len()]
            .iter()
            .map(size)
            .collect::<Option<_>>()?;
        Table::build(game, &sizes, &budget.share(0.7)).ok()
    }

    fn estimate(
        &mut self,
        game: &Game,
        input: &Input,
        exact: Option<&Table>,
        budget: &Budget,
    ) -> Result<()> {
        let tables = self.tables(input).most;
        self.steps = tables * sampling::steps_to_fill(self, game, input, exact, budget)?;
        Ok(())
    }
}

/// Whether `limit` only compares a variable with a constant, as the ends of its axis do.
fn is_plain_end(limit: &Expr) -> bool {
    matches!(limit, Expr::Binary(Op::Le | Op::Lt | Op::Ge | Op::Gt, left, right)
        if matches!((&**left, &**right), (Expr::Var(_), Expr::Const(_)) | (Expr::Const(_), Expr::Var(_))))
}
