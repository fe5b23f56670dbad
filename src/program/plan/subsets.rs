//! The plan of a search over the subsets of a short list of flags, of which each move uses some up.
//!
//! The flags are the bits of a number, and an array holds the fate of each position. So play is as short as the list,
//! and the cost needs no measuring: it is at most that of trying every move from every position.

use super::asks::starting_lists;
use super::cost::{self, MAX_BYTES, MAX_STEPS};
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::judge::input::{Input, approximate};
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::{Game, ListMove, MAX_NAMES, Output, Selection, Values};

/// No memory holds the subsets of a longer list.
const MAX_FLAGS: usize = 26;
/// The steps for a move and the look-up of where it leads, and the bytes past which that misses the cache.
const LOOKING_UP: f64 = 10.0;
const CACHE_BYTES: f64 = 4e6;

#[derive(Clone)]
pub(crate) struct SubsetsPlan {
    /// What a flag is until a move turns it.
    pub unused: i64,
    pub most_flags: usize,
    /// Holds each single pile all through play, and then a flag.
    pub piles: Vec<Interval>,
    /// The single piles that tell positions apart. The others follow from the flags.
    pub keyed: Vec<usize>,
    pub positions: f64,
    /// For a whole file.
    pub steps: f64,
}

impl SubsetsPlan {
    /// There is none if the game is of another kind or too large, or if `output` asks about positions that play need not reach.
    pub(super) fn of(game: &Game, input: &Input, output: &Output, budget: &Budget) -> Option<Self> {
        let ([list], rules) = (game.lists(), game.list.as_ref()?) else {
            return None;
        };
        let mut lists = starting_lists(game, input);
        let ListBounds { length, members } = lists[list.id].clone();
        let flag = Interval::new(0, 1);
        let most_flags = length
            .high
            .as_ref()?
            .index()
            .filter(|&most| most <= MAX_FLAGS)?;
        let is_of_flags = !list.is_signed && members.union(flag.clone()) == flag;
        (is_of_flags && output.asks().all(|ask| ask.replaced.is_empty())).then_some(())?;
        let players = if game.is_impartial() { 1 } else { 2 };
        let moves: Vec<&ListMove> = rules.moves[..players].iter().flatten().collect();
        let unused = [0, 1]
            .into_iter()
            .find(|&unused| moves.iter().all(|one| uses_up(game, one, unused, budget)))?;

        lists[list.id].members = flag.clone();
        let mut variables = input.variables[..game.width()].to_vec();
        variables[game.singles()] = flag;
        for _ in 0..most_flags {
            variables = after_a_move(game, &moves, &variables, &lists)?;
        }
        let keyed = Vec::from_iter(
            (0..game.singles()).filter(|&pile| !follows_the_flags(game, &moves, pile)),
        );
        let size = |&pile: &usize| {
            let Interval { low, high } = &variables[pile];
            Some(approximate(&(high.as_ref()? - low.as_ref()?)) + 1.0)
        };
        let places =
            (most_flags as f64).exp2() * keyed.iter().map(size).product::<Option<f64>>()?;
        let mut plan = Self {
            unused,
            most_flags,
            piles: variables[..game.piles.len()].to_vec(),
            keyed,
            positions: places * players as f64,
            steps: 0.0,
        };
        let looking_up = LOOKING_UP * if plan.bytes() > CACHE_BYTES { 2.0 } else { 1.0 };
        let of_a_move = |one: &&ListMove| steps_of(game, one, looking_up, &variables, &lists);
        let cases = input.rounds(input.layout.depth(), &|variable| {
            input.problem.sets_a_length(variable)
        });
        plan.steps =
            cases.to_expect() * places * moves.iter().map(of_a_move).sum::<Option<f64>>()?;
        (plan.bytes() <= MAX_BYTES && plan.steps <= MAX_STEPS).then_some(plan)
    }

    /// Holds the flags as the bits of a number.
    pub fn subsets(&self) -> Interval {
        Interval::new(0, (1_i64 << self.most_flags) - 1)
    }

    pub fn bytes(&self) -> f64 {
        4.0 * self.positions
    }
}

/// The indices that a move changes, each with its result.
pub(crate) fn changes(one: &ListMove) -> &[[Expr; 2]] {
    match &one.selection {
        Selection::Indices(changes) => changes,
        _ => &[],
    }
}

/// Whether the move changes some flags, and turns each of them just where it is `unused`.
fn uses_up(game: &Game, one: &ListMove, unused: i64, budget: &Budget) -> bool {
    let turns = |[index, result]: &[Expr; 2]| {
        let flag = Expr::Item(Box::new(game.whole_list(0)), Box::new(index.clone()));
        let value = |expr: &Expr, old: i64| {
            let known = expr.rewrite(&|node| (*node == flag).then(|| Expr::int(old)));
            let is_constant = !known.has_lists() && !known.mentions(|_| true);
            is_constant.then(|| known.eval(&[], budget).ok())?
        };
        let used = 1 - unused;
        let forbids = |test: &&Expr| value(test, used) == Some(Int::ZERO);
        value(result, unused) == Some(used.into())
            && (value(result, used).is_some_and(|new| new.is_negative())
                || one.base.condition.conjuncts().iter().any(forbids))
    };
    one.rewrites.is_empty() && !changes(one).is_empty() && changes(one).iter().all(turns)
}

/// `variables` with the bounds of the move's names, and how many choices those have. Each must be a number with an end.
fn with_names(
    one: &ListMove,
    variables: &[Interval],
    lists: &[ListBounds],
) -> Option<(Vec<Interval>, f64)> {
    let (mut variables, mut choices) = (variables.to_vec(), 1.0);
    for range in &one.base.ranges {
        let values = match &range.values {
            Values::Span { from, to } => List::span(from.clone(), to.clone()?),
            Values::Set(members) => List::Items(members.clone()),
            Values::List(list) => (list.depth() == 1).then(|| list.clone())?,
        };
        let known = Bounds::new(&variables, lists);
        let (turns, steps, once) = cost::of_list(&values, &known);
        choices *= turns.max(1.0) + (steps + once) / LOOKING_UP;
        variables.push(known.of_list(&values).members);
    }
    Some((variables, choices))
}

/// The least bounds that hold `variables` and wherever a move leads from them.
fn after_a_move(
    game: &Game,
    moves: &[&ListMove],
    variables: &[Interval],
    lists: &[ListBounds],
) -> Option<Vec<Interval>> {
    let mut wider = variables.to_vec();
    for one in moves {
        let (named, _) = with_names(one, variables, lists)?;
        for (pile, bounds) in wider[..game.singles()].iter_mut().enumerate() {
            let least = (!game.is_signed(pile)).then_some(Int::ZERO);
            let results = Bounds::new(&named, lists).of(&one.base.results[pile]);
            *bounds = bounds.clone().union(results.intersection(Interval {
                low: least,
                high: None,
            }));
            bounds.bits().filter(|&bits| bits < 64)?;
        }
    }
    Some(wider)
}

/// Whether the pile gains a fixed amount for each flag that is used, whoever uses it and when, as a shared score does.
fn follows_the_flags(game: &Game, moves: &[&ListMove], pile: usize) -> bool {
    let cell = Expr::Var(game.width() + MAX_NAMES);
    let is_a_name = |variable: usize| (game.width()..game.width() + MAX_NAMES).contains(&variable);
    let gain_by_cell = |one: &&ListMove| {
        let mut gain = Expr::sum(&(one.base.results[pile].clone() - Expr::Var(pile)).linear());
        if gain == Expr::int(0) {
            return Some(gain);
        }
        let [[index, _]] = changes(one) else {
            return None;
        };
        for name in one.base.names() {
            let offset = (index.clone() - Expr::Var(name)).linear();
            if let Some(offset) = offset.as_constant() {
                let value = cell.clone().with(Op::Sub, offset.clone());
                gain = gain.rewrite(&|node| (*node == Expr::Var(name)).then(|| value.clone()));
            }
        }
        let varies = gain.mentions(|variable| variable < game.piles.len() || is_a_name(variable))
            || gain.reads_list(|id| id == game.lists()[0].id);
        (!varies).then(|| Expr::sum(&gain.linear()))
    };
    let gains: Option<Vec<Expr>> = moves.iter().map(gain_by_cell).collect();
    gains.is_some_and(|gains| gains.iter().all(|gain| *gain == gains[0]))
}

/// For all the choices of a move, each with the ends of the position that it leaves.
fn steps_of(
    game: &Game,
    one: &ListMove,
    looking_up: f64,
    variables: &[Interval],
    lists: &[ListBounds],
) -> Option<f64> {
    let (variables, choices) = with_names(one, variables, lists)?;
    let bounds = Bounds::new(&variables, lists);
    let ends = game
        .ends()
        .iter()
        .map(|end| &end.condition)
        .chain(game.convention.conditions());
    let parts = (one.base.results.iter().chain(changes(one).iter().flatten()))
        .chain([&one.base.condition, &game.legal])
        .chain(ends);
    Some(choices * (looking_up + parts.map(|part| cost::of_expr(part, &bounds)).sum::<f64>()))
}
