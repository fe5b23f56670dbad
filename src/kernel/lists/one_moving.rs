//! The step for totals with any number of values, where a move changes one pile, with its neighbours, or all.
//!
//! A list is the pile in view, its neighbours and a rest, of which only the totals matter. That no lost list
//! has a winning move is then one statement. That a won list has one is not, since it is about all its piles.
//! So call a pile *helpless* under some totals if a list with those totals can give it no winning move. If
//! piles that are helpless under a win never add up to that very win, every won list has a winning move.
//!
//! A pile may be helpless in one list and not in another, so a failure here refutes nothing.

use super::growth::Growth;
use super::window::is_present;
use super::{
    Change, Condition, INDEX, ListMoves, MAX_TOTALS, NEIGHBOURS, Reach, Total, Totals, track,
};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::automaton::{Automaton, Track};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::formula::SetBuilder;

/// The track that holds a total of the whole list, while its own holds that of a part.
fn whole(total: usize) -> Track {
    track(MAX_TOTALS + total)
}

pub(super) struct OneMoving<'a> {
    pub moves: &'a ListMoves,
    /// The parameters, and the length if anything reads it.
    pub numbers: Automaton,
    pub may_be_empty: bool,
    /// Those of the conditions below.
    pub totals: &'a [Total],
    pub player: Player,
    pub wins: &'a Condition,
    pub opponent_wins: &'a Condition,
    pub wins_when_stuck: &'a Condition,
    /// Such a list has no move, whatever its piles allow.
    pub is_over: &'a Condition,
    pub budget: &'a Budget,
}

/// What moves on every pile can do, by the totals of a list.
struct OnAll {
    /// The totals of all lists, with further ones that those moves need.
    lists: Automaton,
    can_move: Expr,
    can_win: Expr,
}

/// Piles, each with the totals of whole lists in which it is so.
struct LosingPiles {
    without_a_move: Automaton,
    helpless: Automaton,
    helpless_with_a_move: Automaton,
}

impl ListMoves {
    /// The totals of a list with the member in view after `change`, or as it is. They are missing
    /// for an empty list, and those of the rest are on their tracks if there is a rest.
    pub fn totals_with(
        &self,
        totals: &[Total],
        has_a_rest: bool,
        change: Option<&Change>,
        budget: &Budget,
    ) -> Result<Option<Vec<Expr>>> {
        let unchanged = [Expr::Var(0)];
        let parts = change.map_or(&unchanged[..], |change| &change.parts);
        if parts.is_empty() && !has_a_rest {
            return Ok(None);
        }
        let mut all: Vec<Expr> = Vec::new();
        for (index, total) in totals.iter().enumerate() {
            let mut terms: Vec<Expr> = Vec::new();
            for part in parts {
                terms.push(total.term_of(part, 0, budget)?);
            }
            terms.extend(has_a_rest.then(|| Expr::Var(track(index))));
            let joined = terms
                .into_iter()
                .reduce(|one, other| total.joined(one, other));
            let mut joined = joined.unwrap_or(Expr::FALSE);
            for (number, &offset) in self.offsets().iter().enumerate() {
                let mut changed = change.into_iter().flat_map(|change| &change.neighbours);
                let result = changed.find(|neighbour| neighbour.0 == number);
                let member = result.map_or(Expr::Var(NEIGHBOURS + number), |own| own.1.clone());
                let with_it = total.joined(joined.clone(), total.term_of(&member, offset, budget)?);
                joined = Expr::If(Box::new([is_present(offset), with_it, joined]));
            }
            all.push(joined);
        }
        Ok(Some(all))
    }

    /// Where each neighbour stands.
    pub fn offsets(&self) -> &[i64] {
        self.window.as_ref().map_or(&[], |window| &window.offsets)
    }

    /// True where `variable` holds a legal pile.
    pub(super) fn is_member(&self, variable: usize, budget: &Budget) -> Result<Expr> {
        let pile = Expr::Var(variable);
        let is_legal = self.heap.legal.substitute(0, &pile, budget)?;
        Ok(Expr::all([pile.with(Op::Ge, 0), is_legal]))
    }
}

impl OneMoving<'_> {
    /// Fails unless the player's step holds for every list.
    pub fn expect_the_step(&self) -> Result<()> {
        let budget = self.budget;
        let [wins, wins_when_stuck, is_over] = [self.wins, self.wins_when_stuck, self.is_over]
            .map(|condition| condition.on_tracks().clone());
        if self.may_be_empty {
            let [claimed, truth] = [self.wins, self.wins_when_stuck].map(|own| own.at(None));
            let differs = claimed.with(Op::Ne, 0).op(Op::Ne, truth.with(Op::Ne, 0));
            let wrong = self.numbers.and_where(&differs, budget);
            if !wrong.is_ok_and(|wrong| wrong.is_empty()) {
                return Err(Error::undecided("the rule is not right for an empty list"));
            }
        }
        let members = self.members()?;
        let on_all = self.on_all(&members)?;
        let lists_where = |conditions: &[&Expr]| {
            let conditions = Expr::all(conditions.iter().copied().cloned());
            let is_further = |own: Track| own >= track(self.totals.len());
            SetBuilder::new(budget)
                .condition(&conditions, &on_all.lists)?
                .exists(is_further, budget)
        };
        let loses = Expr::all([!is_over.clone(), !wins.clone()]);
        for condition in [self.wins, self.opponent_wins, self.wins_when_stuck] {
            expect_none(&lists_where(&[&condition.on_tracks().failure()?])?)?;
        }
        if is_over != Expr::FALSE {
            let [claimed, truth] = [&wins, &wins_when_stuck].map(|own| own.clone().with(Op::Ne, 0));
            expect_none(&lists_where(&[&is_over, &claimed.op(Op::Ne, truth)])?)?;
        }
        expect_none(&lists_where(&[&loses, &on_all.can_win])?)?;
        let piles = self.piles(&members, &lists_where(&[])?)?;

        let stuck = lists_where(&[&loses, &wins_when_stuck, &!on_all.can_move.clone()])?;
        self.expect_out_of_reach(&stuck, &piles.without_a_move, &piles.without_a_move)?;
        // A won list needs a winning move, unless it has no move at all and that wins.
        let is_open = Expr::all([!is_over, wins, !on_all.can_win.clone()]);
        let needs_one = Expr::any([!wins_when_stuck, on_all.can_move.clone()]);
        let always = lists_where(&[&is_open, &needs_one])?;
        self.expect_out_of_reach(&always, &piles.helpless, &piles.helpless)?;
        let if_a_pile_moves = lists_where(&[&is_open, &!needs_one])?;
        self.expect_out_of_reach(
            &if_a_pile_moves,
            &piles.helpless_with_a_move,
            &piles.helpless,
        )
    }

    /// The legal piles, with their indices if anything reads those.
    fn members(&self) -> Result<Automaton> {
        let mut conditions = vec![self.moves.is_member(0, self.budget)?];
        if self.moves.window.is_some() || self.totals.iter().any(Total::reads_the_place) {
            conditions.push(is_present(0));
        }
        self.numbers.and_where(&Expr::all(conditions), self.budget)
    }

    /// A move on every pile has one outcome, so the totals after it are totals of the list before it.
    fn on_all(&self, members: &Automaton) -> Result<OnAll> {
        let all = Totals::starting_with(self.moves.list, self.totals);
        let place = |total: Total| {
            all.place(total)
                .ok_or_else(|| Error::undecided("the moves on every pile need too many totals"))
        };
        let mut can_move: Vec<Expr> = Vec::new();
        let mut can_win: Vec<Expr> = Vec::new();
        for action in &self.moves.actions[self.player][1..] {
            assert!(action.reach == Reach::Every);
            let Change { exists, parts, .. } = &action.changes[0];
            let exists = place(Total::plain(Op::Min, exists.clone().with(Op::Ne, 0)))?;
            let after = self.totals.iter();
            let after = after.map(|total| place(total.after(&parts[0], self.budget)?));
            let after: Vec<Expr> = after.collect::<Result<_>>()?;
            can_win.push(Expr::all([
                exists.clone(),
                !self.opponent_wins.at(Some(&after)),
            ]));
            can_move.push(exists);
        }
        Ok(OnAll {
            lists: Growth::new(&all.all(), self.budget)?.all(members, members)?,
            can_move: Expr::any(can_move),
            can_win: Expr::any(can_win),
        })
    }

    /// Fails if one pile has a winning move in a list that the rule calls lost. `lists` are the totals of all lists.
    fn piles(&self, members: &Automaton, lists: &Automaton) -> Result<LosingPiles> {
        let budget = self.budget;
        let none = Automaton::constant(false);
        let mut piles = LosingPiles {
            without_a_move: none.clone(),
            helpless: none.clone(),
            helpless_with_a_move: none.clone(),
        };
        let mut in_view = members.clone();
        for (number, &offset) in self.moves.offsets().iter().enumerate() {
            let is_member = self.moves.is_member(NEIGHBOURS + number, budget)?;
            in_view = in_view.and_where(&Expr::any([!is_present(offset), is_member]), budget)?;
        }
        for (has_a_rest, here) in [
            (false, in_view.clone()),
            (true, in_view.and(lists, budget)?),
        ] {
            let totals_with = |change: Option<&Change>| {
                self.moves
                    .totals_with(self.totals, has_a_rest, change, budget)
            };
            let (mut can_move, mut can_win) = (none.clone(), none.clone());
            for change in &self.moves.actions[self.player][0].changes {
                let is_a_name = |own: Track| change.names.contains(&own);
                let exists = in_view.and_where(&change.exists, budget)?;
                let leaves_a_loss = !self.opponent_wins.at(totals_with(Some(change))?.as_deref());
                let winning = here
                    .and(&exists, budget)?
                    .and_where(&leaves_a_loss, budget)?;
                can_win = can_win.or(&winning.exists(is_a_name, budget)?, budget)?;
                can_move = can_move.or(&exists.exists(is_a_name, budget)?, budget)?;
            }
            let before = totals_with(None)?.unwrap_or_default();
            let loses = Expr::all([self.is_over, self.wins].map(|own| !own.at(Some(&before))));
            expect_none(&can_win.and_where(&loses, budget)?)?;
            let helpless = here.without(&can_win, budget)?;
            for (all, more) in [
                (&mut piles.without_a_move, here.without(&can_move, budget)?),
                (
                    &mut piles.helpless_with_a_move,
                    helpless.and(&can_move, budget)?,
                ),
                (&mut piles.helpless, helpless),
            ] {
                *all = all.or(&self.by_whole_totals(more, &before)?, budget)?;
            }
        }
        Ok(piles)
    }

    /// Puts the totals of the whole list in place of the neighbours and the rest.
    fn by_whole_totals(&self, mut piles: Automaton, totals: &[Expr]) -> Result<Automaton> {
        for (index, total) in totals.iter().enumerate() {
            piles = piles
                .and_where(
                    &Expr::Var(whole(index)).op(Op::Eq, total.clone()),
                    self.budget,
                )?
                .exists(|own| own == track(index), self.budget)?;
        }
        let is_a_neighbour = |own: Track| (NEIGHBOURS..track(0)).contains(&own);
        const { assert!(INDEX < NEIGHBOURS) };
        piles.exists(is_a_neighbour, self.budget)
    }

    /// Fails if, under some totals of `goals`, one of the piles `first` and any number of `others` have those totals.
    fn expect_out_of_reach(
        &self,
        goals: &Automaton,
        first: &Automaton,
        others: &Automaton,
    ) -> Result<()> {
        let budget = self.budget;
        let goals = goals.renamed(|own| {
            if own >= track(0) {
                whole(own - track(0))
            } else {
                own
            }
        });
        let [first, others] = [first.and(&goals, budget)?, others.and(&goals, budget)?];
        let mut reached = Growth::new(self.totals, budget)?.all(&first, &others)?;
        for index in 0..self.totals.len() {
            let is_whole = Expr::Var(track(index)).op(Op::Eq, Expr::Var(whole(index)));
            reached = reached.and_where(&is_whole, budget)?;
        }
        expect_none(&reached)
    }
}

fn expect_none(suspects: &Automaton) -> Result<()> {
    if suspects.is_empty() {
        return Ok(());
    }
    Err(Error::undecided(
        "the induction step could not be shown for every list",
    ))
}
