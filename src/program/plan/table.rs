//! The plan of a program that fills a table of winners, for a game whose limits are small.

use super::cost::{self, MAX_BYTES, MAX_STEPS};
use super::reach::{Order, Reach};
use super::walk::Walk;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::bounds::cutoff;
use crate::bounds::facts::Facts;
use crate::judge::input::{Input, approximate};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Convention, Field, Game, MAX_NAMES, Move, Range, Repetition, Values};
use crate::table::Table;

/// An axis starts at its least value if that is negative or at least this much, and else at zero.
const OFFSET_FROM: i64 = 1000;
/// A plan that takes fewer steps is not worth bettering.
const QUICK: f64 = 2e8;

/// Its expressions are over the piles, the parameters, the names of a move, and then the axes' tops.
#[derive(Clone)]
pub(crate) struct TablePlan {
    /// The outermost first.
    pub axes: Vec<Axis>,
    /// If there are any, the cells go by the total of the piles with these weights, and not axis by axis.
    pub weights: Option<Vec<Int>>,
    /// Which cells are filled.
    pub within: Expr,
    /// For each player; for one alone if the game is impartial.
    pub walks: Vec<Vec<Walk>>,
    /// Whether the walks lead from a loss to the positions that win by moving there.
    pub marks_forward: bool,
    /// Whether a cell holds the Grundy value of one pile of a sum. A walk's target is then, for each part
    /// that its move leaves, the pile, the parameters and how many times it stands.
    pub holds_values: bool,
    pub is_per_case: bool,
    pub variables: Vec<Interval>,
    /// For a whole file, or for one case if nothing limits their number.
    pub steps: f64,
}

#[derive(Clone)]
pub(crate) struct Axis {
    pub variable: usize,
    pub low: Int,
    pub high: Int,
    /// Whether the axis need only go up to the case's own value.
    pub follows_case: bool,
    /// Stands for where it ends.
    pub top_variable: usize,
    pub is_falling: bool,
}

impl TablePlan {
    /// The error says what is too large, or what else stands in the way.
    pub fn new(game: &Game, input: &Input, budget: &Budget) -> Result<Self> {
        let reach = Reach::new(game, &input.variables, &input.lists, budget)?;
        let plain = Self::plain(game, input, &reach)?;
        let mut plans = plain.alternatives(game, input, budget)?;
        if plans[0].steps > QUICK
            && let Some(exact) = plain.exact(game, budget)
        {
            plans.extend(plain.forward(game, &reach, budget).ok().flatten());
            for plan in &mut plans {
                plan.estimate(game, input, Some(&exact), budget)?;
            }
        }
        Self::quickest(plans, game)
    }

    /// This plan first, and then one table for all the cases if there is such a plan, each with its steps.
    pub(super) fn alternatives(
        &self,
        game: &Game,
        input: &Input,
        budget: &Budget,
    ) -> Result<Vec<Self>> {
        let mut plans = vec![self.clone()];
        plans.extend(self.for_all_parameters(game, input));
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

    /// Each cell tries its moves, and each case with parameters of its own has its own table.
    pub(super) fn plain(game: &Game, input: &Input, reach: &Reach<'_>) -> Result<Self> {
        let piles = game.piles.len();
        let parameters = (piles..game.width())
            .map(Field::Number)
            .chain(game.list_parameter().map(Field::List));
        let is_per_case = input.layout.repetition == Repetition::Once
            || parameters.into_iter().any(|field| !input.is_shared(field));
        let mut variables = [&reach.piles, &input.variables[piles..game.width()]].concat();
        variables.resize(game.width() + MAX_NAMES, Interval::new(0, 0));
        variables.extend_from_within(..game.width());
        let mut plan = Self {
            axes: (0..piles)
                .map(|pile| Axis::new(game, pile, &reach.piles[pile]))
                .collect(),
            weights: None,
            within: Expr::all([reach.cap.clone(), game.legal.clone()]),
            walks: vec![Vec::new(); if game.is_impartial() { 1 } else { 2 }],
            marks_forward: false,
            holds_values: false,
            is_per_case,
            variables,
            steps: f64::INFINITY,
        };
        plan.expect_room(game)?;
        for (player, walks) in Player::BOTH.into_iter().zip(&mut plan.walks) {
            *walks = reach.walks(player)?;
        }
        let cells = reach.cells()?;
        if !cells.is_safe(&plan.within)?
            || !reach
                .positions()?
                .is_safe(&game.wins_when_stuck(Player::Left))?
        {
            return Err(Error::undecided(
                "`where` or `play` may fail at a position that the table would hold",
            ));
        }
        plan.within = cells.simplify(&plan.within)?;
        for axis in &mut plan.axes {
            axis.follows_case = is_per_case && reach.always(axis.variable, Op::Le)?;
        }
        match reach.order()? {
            Order::Total(weights) => plan.weights = Some(weights),
            Order::Nested(order) => {
                let axis = |(pile, is_falling): (usize, bool)| Axis {
                    is_falling,
                    ..plan.axes[pile].clone()
                };
                plan.axes = order.into_iter().map(axis).collect();
            }
        }
        Ok(plan.with_loop_bounds())
    }

    /// One table for all the cases, with an axis for each parameter that they do not share.
    fn for_all_parameters(&self, game: &Game, input: &Input) -> Option<Self> {
        let has_own_list = game
            .list_parameter()
            .is_some_and(|list| !input.is_shared(Field::List(list)));
        if !self.is_per_case || has_own_list || input.layout.repetition == Repetition::Once {
            return None;
        }
        let own = (game.piles.len()..game.width())
            .filter(|&variable| !input.is_shared(Field::Number(variable)));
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
            is_per_case: false,
            ..self.clone()
        })
    }

    /// Where every move takes amounts that do not depend on the piles, each loss can mark the positions
    /// above it as won. That is far less work when losses are rare.
    fn forward(&self, game: &Game, reach: &Reach<'_>, budget: &Budget) -> Result<Option<Self>> {
        let only_shrinks = (0..game.piles.len())
            .map(|pile| reach.always(pile, Op::Le))
            .collect::<Result<Vec<bool>>>()?;
        if game.convention != Convention::Normal
            || only_shrinks.contains(&false)
            || self.weights.is_some()
        {
            return Ok(None);
        }
        let mut facts: Facts<'_> = reach.positions()?;
        let mut tops: Vec<Expr> = vec![Expr::FALSE; game.piles.len()];
        for axis in &self.axes {
            let top = Expr::Var(axis.top_variable);
            facts = facts
                .within(&top, &self.variables[axis.variable])?
                .with(&Expr::Var(axis.variable).op(Op::Le, top.clone()))?;
            tops[axis.variable] = top;
        }
        let mut plan = Self {
            marks_forward: true,
            ..self.clone()
        };
        for (player, walks) in Player::BOTH.into_iter().zip(&mut plan.walks) {
            walks.clear();
            for family in &game.moves[player] {
                let Some((reversed, exists)) = reversed(game, family, &tops, reach, budget)? else {
                    return Ok(None);
                };
                walks.extend(Walk::new(&reversed, &exists, &facts)?);
            }
        }
        Ok(Some(plan.with_loop_bounds()))
    }

    pub(super) fn with_loop_bounds(mut self) -> Self {
        for one in self.walks.iter().flatten().flat_map(|walk| &walk.loops) {
            self.variables[one.variable] = self.variables[one.variable]
                .clone()
                .union(one.bounds.clone());
        }
        self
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
        let tables = self.tables(input).unwrap_or(1.0);
        self.steps = tables * cost::of_table(self, game, input, exact, budget)?;
        Ok(())
    }

    /// How many of the largest tables a file is worth, if the limits say.
    pub fn tables(&self, input: &Input) -> Option<f64> {
        let follows = |variable: usize| {
            self.axes
                .iter()
                .any(|axis| axis.variable == variable && axis.follows_case)
        };
        if self.is_per_case {
            input.limit_on_cases(follows)
        } else {
            Some(1.0)
        }
    }

    pub fn cells(&self) -> f64 {
        self.axes
            .iter()
            .map(|axis| approximate(&(&axis.high - &axis.low)) + 1.0)
            .product()
    }

    pub fn bytes(&self) -> f64 {
        self.cells()
            * if self.holds_values {
                8.0
            } else {
                self.walks.len() as f64
            }
    }

    pub(super) fn expect_room(&self, game: &Game) -> Result<()> {
        if self.bytes() <= MAX_BYTES {
            return Ok(());
        }
        Err(Error::undecided(format!(
            "a table for {} would have {:.0e} positions, past 256 MB",
            self.extent(game),
            self.cells()
        )))
    }

    /// "n up to 1000 and k up to 5".
    fn extent(&self, game: &Game) -> String {
        let one =
            |axis: &Axis| format!("`{}` up to {}", game.variables()[axis.variable], axis.high);
        crate::base::text::list(self.axes.iter().map(one), "and")
    }
}

impl Axis {
    fn new(game: &Game, variable: usize, bounds: &Interval) -> Self {
        Self {
            variable,
            low: bounds.low.clone().unwrap_or_default(),
            high: bounds.high.clone().unwrap_or_default(),
            follows_case: false,
            top_variable: game.width() + MAX_NAMES + variable,
            is_falling: false,
        }
    }

    /// The value at the axis's first place in the table.
    pub fn origin(&self) -> Int {
        if !self.low.is_negative() && self.low < OFFSET_FROM.into() {
            Int::ZERO
        } else {
            self.low.clone()
        }
    }
}

/// Whether `limit` only compares a variable with a constant, as the ends of its axis do.
fn is_plain_end(limit: &Expr) -> bool {
    matches!(limit, Expr::Binary(Op::Le | Op::Lt | Op::Ge | Op::Gt, left, right)
        if matches!((&**left, &**right), (Expr::Var(_), Expr::Const(_)) | (Expr::Const(_), Expr::Var(_))))
}

/// The family read backwards, from where it leads to where it starts, with its whole condition.
fn reversed(
    game: &Game,
    family: &Move,
    tops: &[Expr],
    reach: &Reach<'_>,
    budget: &Budget,
) -> Result<Option<(Move, Expr)>> {
    let piles = game.piles.len();
    let reads_a_pile = |expr: &Expr| expr.mentions(|variable| variable < piles);
    let amounts: Vec<Expr> = (0..piles)
        .map(|pile| Expr::sum(&(Expr::Var(pile) - family.results[pile].clone()).linear()))
        .collect();
    if amounts.iter().any(reads_a_pile) {
        return Ok(None);
    }
    let source = |pile: usize| Expr::sum(&(Expr::Var(pile) + amounts[pile].clone()).linear());
    let sources: Vec<Expr> = (0..piles).map(source).collect();
    let mut conditions: Vec<Expr> = Vec::new();
    let mut ranges: Vec<Range> = Vec::new();
    for range in &family.ranges {
        let values = match &range.values {
            _ if !range.expressions().into_iter().any(reads_a_pile) => range.values.clone(),
            Values::Span { from, .. } if !reads_a_pile(from) => {
                conditions.push(range.contains());
                Values::Span {
                    from: from.clone(),
                    to: None,
                }
            }
            _ => return Ok(None),
        };
        ranges.push(Range {
            variable: range.variable,
            values,
            cutoff: None,
        });
    }
    // A range can stop once the room above some pile is used up, as it did once a pile was.
    let room = |pile: usize| {
        Expr::Const(reach.piles[pile].high.clone().unwrap_or_default()) - sources[pile].clone()
    };
    let in_room = Move {
        ranges: ranges.clone(),
        condition: Expr::TRUE,
        results: (0..piles)
            .map(room)
            .chain(family.results[piles..].iter().cloned())
            .collect(),
        ..family.clone()
    };
    for (index, range) in ranges.iter_mut().enumerate() {
        range.cutoff = cutoff::find(&in_room, &[], index, &Expr::TRUE, &game.problem.signed)
            .map(|cutoff| cutoff.condition);
    }
    let on_axes = (0..piles).flat_map(|pile| {
        [
            Expr::Var(pile).op(Op::Le, sources[pile].clone()),
            sources[pile].clone().op(Op::Le, tops[pile].clone()),
        ]
    });
    let at_source = Expr::all(
        [game.legal.clone()]
            .into_iter()
            .chain(conditions)
            .chain([family.condition.clone()]),
    )
    .at(&sources, budget)?;
    let exists = Expr::all(on_axes.chain([at_source]));
    Ok(Some((
        Move {
            ranges,
            results: sources,
            ..family.clone()
        },
        exists,
    )))
}
