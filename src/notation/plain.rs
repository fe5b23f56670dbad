//! The plainest form of a game, so that how it is spelt does not decide what can be proved of it.
//!
//! Each step keeps every move and every winner, for the parameters that any theorem assumes.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::{Fate, Player};

use crate::bounds::descent::guess_weights;
use crate::kernel::Prover;
use crate::kernel::expr::{Expr, Fold, List, Op, Unary};
use crate::kernel::game::{
    Convention, EndResult, Game, ListMove, ListRules, MAX_PILES, Move, Selection, Values,
    on_each_member,
};
use crate::kernel::lists::{ListHints, ListProver, Order};

/// For each question to the kernel. A game that takes more stays as it is.
const STEPS: u64 = 4_000_000;

/// `game` is in the general form.
pub(super) fn plainest(game: Game) -> Game {
    let rules = rules_of(&game);
    let states_a_draw = game.convention == Convention::Draw
        || rules.ends.iter().any(|end| end.result == EndResult::Draw);
    if states_a_draw || game.has_signed_piles() || !game.has_few_parameters() {
        return game;
    }
    let decisive = with_rules(
        &game,
        ListRules {
            has_draws: false,
            ..rules.clone()
        },
    );
    let plain = match rules.lists.len() {
        0 if game.piles.len() <= MAX_PILES => on_single_piles(&decisive),
        1 => without_idle_ends(&decisive).unwrap_or(decisive),
        _ => return game,
    };
    if rules.has_draws && !is_sure_to_end(&plain) {
        game
    } else {
        plain
    }
}

fn rules_of(game: &Game) -> &ListRules {
    game.list
        .as_deref()
        .expect("the game is in the general form")
}

fn with_rules(game: &Game, rules: ListRules) -> Game {
    Game {
        list: Some(Arc::new(rules)),
        ..game.clone()
    }
}

fn prover(game: &Game, budget: &Budget) -> Result<Prover> {
    Prover::with_hints(game, game.usual_assumptions(), guess_weights, budget)
}

fn is_sure_to_end(game: &Game) -> bool {
    let budget = Budget::of_steps(STEPS);
    let hints = |order: Order| ListHints {
        assumes: game.usual_assumptions(),
        has_members: false,
        order,
        weights: guess_weights,
        has_few_values: |_| false,
    };
    match game.list {
        None => prover(game, &budget).is_ok(),
        Some(_) => [Order::FromTheLast, Order::FromTheFirst]
            .into_iter()
            .any(|order| ListProver::with_hints(game, hints(order), &budget).is_ok()),
    }
}

/// An end is a position without a move, where the convention names the winner.
fn on_single_piles(general: &Game) -> Game {
    let rules = rules_of(general);
    let mut game = Game {
        list: None,
        moves: rules
            .moves
            .each_ref()
            .map(|moves| moves.iter().map(|one| one.base.clone()).collect()),
        ..general.clone()
    };
    if rules.ends.is_empty() {
        return game;
    }
    let is_over = general.is_over();
    let wins = Player::BOTH.map(|mover| {
        rules
            .ends
            .iter()
            .rev()
            .fold(game.wins_when_stuck(mover), |later, end| {
                end.condition
                    .clone()
                    .choose(Expr::int(end.result.fate(mover) == Fate::Wins), later)
            })
    });
    game.convention = match stuck_wins(&game, &is_over, &wins) {
        Ok(Some(wins)) => Convention::of(wins),
        _ => {
            game.moves
                .iter_mut()
                .flatten()
                .for_each(|family| stop_where(&is_over, family));
            Convention::of(wins)
        }
    };
    game
}

/// If `game` has no move anyway where it `is_over`: `wins`, or a constant that equals it wherever there is no move.
fn stuck_wins(game: &Game, is_over: &Expr, wins: &[Expr; 2]) -> Result<Option<[Expr; 2]>> {
    let budget = &Budget::of_steps(STEPS);
    let prover = prover(game, budget)?;
    let over = prover.legal().and_where(is_over, budget)?;
    let mut simpler = wins.clone();
    for (player, wins) in Player::BOTH.into_iter().zip(&mut simpler) {
        let stuck = prover.stuck(player, budget)?;
        if !is_over.is_total() || !over.without(&stuck, budget)?.is_empty() {
            return Ok(None);
        }
        if wins.is_total() && stuck.and_where(wins, budget)?.is_empty() {
            *wins = Expr::FALSE;
        } else if wins.is_total() && stuck.and_where(&!wins.clone(), budget)?.is_empty() {
            *wins = Expr::TRUE;
        }
    }
    Ok(Some(simpler))
}

/// Takes the moves away where the game `is_over`. A range that could fail is not worked out there.
fn stop_where(is_over: &Expr, family: &mut Move) {
    family.condition = Expr::all([!is_over.clone(), family.condition.clone()]);
    let guard = |end: &mut Expr| {
        if !end.is_total() {
            *end = Expr::If(Box::new([is_over.clone(), Expr::int(0), end.clone()]));
        }
    };
    for range in &mut family.ranges {
        match &mut range.values {
            Values::Span { from, to } => std::iter::once(from).chain(to).for_each(guard),
            Values::Set(members) => members.iter_mut().for_each(guard),
            Values::List(list) if list.is_total() => {}
            Values::List(List::Call(_, number)) => guard(number),
            Values::List(list) => {
                let none = match list.depth() {
                    1 => List::Items(Vec::new()),
                    depth => List::Rows {
                        rows: Vec::new(),
                        depth,
                    },
                };
                *list = List::If(is_over.clone(), Box::new([none, list.clone()]));
            }
        }
    }
}

/// The same game on one list without its one end, if that holds only where no move is left.
fn without_idle_ends(game: &Game) -> Option<Game> {
    let rules = rules_of(game);
    let [end] = &rules.ends[..] else { return None };
    let mut plain = with_rules(
        game,
        ListRules {
            ends: Vec::new(),
            ..rules.clone()
        },
    );
    let id = plain
        .plain_list()
        .ok()
        .filter(|_| game.singles() == 0 && game.legal == Expr::TRUE)?
        .id;
    let is_picked = |selection: &Selection| !matches!(selection, Selection::Indices(_));
    if !rules
        .moves
        .iter()
        .flatten()
        .all(|one| is_picked(&one.selection) && !one.reads_list(id))
    {
        return None;
    }
    let of_each = asked_of_each(&end.condition, &game.whole_list(0), is_never_empty(game))?;
    let budget = &Budget::of_steps(STEPS);
    // The members that have no move of the kinds that are `wanted`. A split is taken to leave legal parts.
    let stuck = |wanted: fn(&Selection) -> bool, player: Player| {
        let moves = rules.moves[player]
            .iter()
            .filter(|one| wanted(&one.selection));
        let moves: Vec<Move> = moves.map(|one| one.base.clone()).collect();
        let heap = Game {
            list: None,
            moves: [moves.clone(), moves],
            ..plain.clone()
        };
        Prover::stuck_in(&heap, game.usual_assumptions(), budget).ok()
    };
    let mut is_the_only_end = true;
    for player in Player::BOTH {
        let [legal, without_any] = stuck(|_| true, player)?;
        let over = legal.and_where(&of_each, budget).ok()?;
        over.without(&without_any, budget)
            .ok()?
            .is_empty()
            .then_some(())?;
        let [_, without_its_own] = stuck(
            |selection| matches!(selection, Selection::Any | Selection::Some),
            player,
        )?;
        is_the_only_end &= without_its_own.without(&over, budget).ok()?.is_empty();
    }
    let at_the_end =
        Convention::of(Player::BOTH.map(|mover| Expr::int(end.result.fate(mover) == Fate::Wins)));
    (is_the_only_end || at_the_end == game.convention).then_some(())?;
    plain.convention = at_the_end;
    Some(plain)
}

/// Whether the limits give the one list a member, and each move leaves it one.
fn is_never_empty(game: &Game) -> bool {
    let leaves_a_part = |one: &ListMove| match &one.selection {
        Selection::Split(parts) => matches!(parts, List::Items(items) if !items.is_empty()),
        _ => true,
    };
    game.starts_with_members() && rules_of(game).moves.iter().flatten().all(leaves_a_part)
}

/// What `condition` asks of each member of `list`, as variable 0, if that is all that it asks.
fn asked_of_each(condition: &Expr, list: &List, has_members: bool) -> Option<Expr> {
    let is_empty = Expr::Var(0).with(Op::Eq, 0);
    let (total, zero) = match condition {
        Expr::Unary(Unary::Not, total) => (&**total, Expr::int(0)),
        Expr::Binary(Op::Eq | Op::Le, total, zero) => (&**total, (**zero).clone()),
        _ => {
            let List::Var(id, _) = list else { return None };
            return on_each_member(condition, *id).filter(|own| {
                matches!(condition, Expr::Fold(..))
                    && own.is_total()
                    && condition.reads_list(|own| own == *id)
            });
        }
    };
    match total {
        Expr::Fold(_, own) if **own != *list || zero != Expr::int(0) => None,
        Expr::Fold(Fold::Sum | Fold::Any, _) => Some(is_empty),
        // The `max` of nothing is an error.
        Expr::Fold(Fold::Max, _) => has_members.then_some(is_empty),
        Expr::Fold(Fold::Len, _) => Some(Expr::FALSE),
        _ => None,
    }
}
