//! A list of any length and size, by a proved rule over it.

use std::sync::OnceLock;

use super::winning::{Goal, Winning};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::Theorem;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::State;
use crate::kernel::lists::{Change, ListMoves, ListRule, Order, Reach, Step};
use crate::solver::splice::{Distinct, Splice};
use crate::solver::view::{View, Wanted, replaceable};

pub(in crate::solver) struct RuleSolver {
    pub theorem: Theorem<ListRule>,
    /// Where each player wins moving first.
    wins: [Expr; 2],
    /// Missing for counts of tokens.
    moves: Option<ListMoves>,
    /// For each player: any move, and a winning one.
    goals: [[OnceLock<Goal>; 2]; 2],
}

/// Each position is a case as it stands there.
impl RuleSolver {
    pub fn new(theorem: Theorem<ListRule>, budget: &Budget) -> Result<Self> {
        let ListRule { rules, argument } = theorem.statement();
        let order = argument.order.unwrap_or(Order::FromTheLast);
        Ok(Self {
            wins: [rules[0].formula(), rules[1].formula()],
            moves: (argument.step != Step::Tokens)
                .then(|| ListMoves::of(theorem.game(), order, budget))
                .transpose()?,
            goals: Default::default(),
            theorem,
        })
    }

    /// Whether the theorem speaks of `here`. It then speaks of all that follows.
    pub fn covers(&self, here: &State, budget: &Budget) -> bool {
        here.holds(self.theorem.assumes(), budget).unwrap_or(false)
    }

    pub fn wins(&self, here: &State, mover: Player, budget: &Budget) -> Result<bool> {
        here.holds(&self.wins[mover], budget)
    }

    /// Whether it can also be asked about the moves from `here`.
    pub fn knows_the_moves(&self, here: &State, budget: &Budget) -> bool {
        self.moves.is_some()
            && matches!(
                here.holds(&self.theorem.game().is_over(), budget),
                Ok(false)
            )
    }

    fn moves(&self) -> &ListMoves {
        self.moves.as_ref().expect("it knows the moves")
    }

    fn view<'a>(&'a self, here: &'a State) -> View<'a> {
        let variables = &here.values[..self.theorem.game().width()];
        View::new(
            &here.lists[self.moves().list],
            self.moves().offsets(),
            variables,
        )
    }

    fn goal(&self, mover: Player, winning: bool, budget: &Budget) -> Result<&Goal> {
        let known = &self.goals[mover][usize::from(winning)];
        if let Some(goal) = known.get() {
            return Ok(goal);
        }
        let avoided = match winning {
            true => &self.wins[mover.opponent()],
            false => &Expr::int(false),
        };
        let goal = Goal::new(self.moves(), mover, avoided, budget)?;
        Ok(known.get_or_init(|| goal))
    }

    /// Up to `limit` distinct lists that a winning move leaves.
    pub fn winning_moves(
        &self,
        here: &State,
        mover: Player,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Int>>> {
        let members = &here.lists[self.moves().list];
        let splices = self.splices(here, mover, true, limit, budget)?;
        Ok(splices.iter().map(|own| own.applied(members)).collect())
    }

    /// Up to `limit` distinct moves; only those that win if `winning`.
    pub fn splices(
        &self,
        here: &State,
        mover: Player,
        winning: bool,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Splice>> {
        let view = self.view(here);
        let mut search = Winning {
            goal: self.goal(mover, winning, budget)?,
            targets: Distinct::new(view.members, limit),
            view,
            budget,
        };
        for action in &self.moves().actions[mover] {
            if search.targets.room() > 0 && !action.changes.is_empty() {
                search.add_targets(action)?;
            }
        }
        Ok(search.targets.found)
    }

    /// Whether a move of `mover` leaves the list `to`.
    pub fn is_move(
        &self,
        here: &State,
        mover: Player,
        to: &[Int],
        budget: &Budget,
    ) -> Result<bool> {
        let mut view = self.view(here);
        for action in &self.moves().actions[mover] {
            for change in &action.changes {
                let is_found = match action.reach {
                    Reach::One => by_one(&mut view, change, to, budget)?,
                    reach => by_several(&mut view, change, reach, to, budget)?,
                };
                if is_found {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

fn by_several(
    view: &mut View<'_>,
    change: &Change,
    reach: Reach,
    to: &[Int],
    budget: &Budget,
) -> Result<bool> {
    if view.members.len() != to.len() || view.members == to {
        return Ok(false);
    }
    for (index, pile) in to.iter().enumerate() {
        view.look_at(index);
        let stays = reach == Reach::Some && *pile == view.members[index];
        if !stays && view.result(change, budget)?.as_ref() != Some(pile) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn by_one(view: &mut View<'_>, change: &Change, to: &[Int], budget: &Budget) -> Result<bool> {
    let from = view.members;
    if from.is_empty() || from.len() + change.parts.len() != to.len() + 1 {
        return Ok(false);
    }
    let mut indices: Vec<usize> = replaceable(from, to).collect();
    if indices.is_empty() {
        // A move by index changes the member in view, and others only to one side of it.
        let mut changed = (0..from.len().min(to.len())).filter(|&at| from[at] != to[at]);
        indices.extend(changed.next().into_iter().chain(changed.next_back()));
    }
    for index in indices {
        view.look_at(index);
        let parts = change.parts.iter().zip(&to[index..]);
        let neighbours = (change.neighbours.iter())
            .filter_map(|(number, result)| Some((result, to.get(view.place_of(*number)?)?)));
        let same = parts
            .chain(neighbours)
            .map(|(result, pile)| result.clone().with(Op::Eq, pile.clone()));
        let wanted = Expr::all(std::iter::once(change.exists.clone()).chain(same));
        let targets = view.targets(change, &Wanted::once(wanted), 1, budget)?;
        if targets.iter().any(|target| target.applied(from) == to) {
            return Ok(true);
        }
    }
    Ok(false)
}
