//! Proving who wins a game on a list, by induction: the ending, and then each player's step for every length.

use std::sync::Arc;

use super::change::outside;
use super::finite::{Summary, SummarySearch};
use super::kinds::{Classifier, Situation};
use super::one_moving::OneMoving;
use super::window::no_order;
use super::{
    Action, Argument, Condition, FewValues, LENGTH, ListMoves, ListRule, Order, Reach, Step,
    Suspect, Total, Totals, Value,
};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::automaton::Automaton;
use crate::kernel::ending::WeightGuesser;
use crate::kernel::expr::{Expr, Fold, Label, List, Op};
use crate::kernel::frame::Space;
use crate::kernel::game::Game;
use crate::kernel::induction::{Claimed, Route};
use crate::kernel::prover::Prover;
use crate::kernel::rule::Rule;
use crate::kernel::theorem::Theorem;
use crate::kernel::translate::set_of;

/// A game on a list that is known to end, ready to have rules tested.
pub(crate) struct ListProver {
    game: Arc<Game>,
    moves: ListMoves,
    /// Of one member alone.
    heap: Prover,
    /// Whether a theorem may leave out the empty list. No move then changes the length.
    has_members: bool,
    has_few_values: FewValues,
}

/// What a [`ListProver`] is to try. A poor hint costs a proof, or makes it assume more.
pub(crate) struct ListHints {
    /// A condition on the parameters alone.
    pub assumes: Expr,
    /// Whether a theorem may assume, and then say, that the list is not empty.
    pub has_members: bool,
    pub order: Order,
    pub weights: WeightGuesser,
    pub has_few_values: FewValues,
}

/// The conditions of a step, each for Left and for Right.
struct Conditions {
    totals: Vec<Total>,
    wins: [Condition; 2],
    /// Where an `end` holds, a list counts as having no move.
    wins_when_stuck: [Condition; 2],
    is_over: Condition,
    /// Those whose step must be shown.
    players: &'static [Player],
}

impl ListProver {
    /// A move puts lighter members in place of those that it changes, which cannot go on for ever.
    /// One by index need only lower the list in the hinted order, as the others then do too.
    pub fn with_hints(game: &Game, hints: ListHints, budget: &Budget) -> Result<Self> {
        let moves = ListMoves::of(game, hints.order, budget)?;
        let heap = Prover::with_hints(&moves.heap, hints.assumes, hints.weights, budget)?;
        for split in &moves.splits {
            heap.lighter_parts(split, budget)?;
        }
        let prover = Self {
            game: Arc::new(game.clone()),
            has_members: hints.has_members && moves.splits.is_empty(),
            has_few_values: hints.has_few_values,
            moves,
            heap,
        };
        if let Some(window) = &prover.moves.window {
            let factors = prover.heap.ending().factors();
            if !prover.moves.splits.is_empty() || !factors.is_some_and(|own| own[0].is_positive()) {
                return Err(no_order());
            }
            let is_length = Expr::Var(LENGTH).with(Op::Ge, prover.has_members);
            window.expect_to_end(
                &prover.parameters(budget)?.and_where(&is_length, budget)?,
                budget,
            )?;
        }
        Ok(prover)
    }

    /// Whether it may assume that a list is not empty.
    pub fn has_members(&self) -> bool {
        self.has_members
    }

    /// Proves both players' rules, or finds a list where a step fails. Then a rule is wrong there, or after one move.
    pub fn prove(
        &self,
        rules: [Rule; 2],
        budget: &Budget,
    ) -> Result<Result<Theorem<ListRule>, Suspect>> {
        let conditions = self.conditions(&rules)?;
        let is_finite = self.moves.window.is_none()
            && Total::can_be_listed(&conditions.totals, self.has_few_values);
        // An empty list is left out only where that is needed. A move by index was only seen to exist without it.
        let may_be_empty = !self.has_members
            || (self.moves.window.is_none() && self.is_right_if_empty(&conditions, budget));
        let step = if is_finite {
            if let Some(suspect) = self.by_finite_totals(&conditions, may_be_empty, budget)? {
                return Ok(Err(suspect));
            }
            Step::FiniteTotals
        } else {
            self.by_one_moving(&conditions, may_be_empty, budget)?;
            Step::OneMoving
        };
        let argument = Argument {
            step,
            order: self.moves.window.as_ref().map(|window| window.order),
        };
        let list = List::Var(self.moves.list, Label(self.game.piles[0].as_str().into()));
        let has_members = Expr::Fold(Fold::Len, Box::new(list)).with(Op::Ge, 1);
        let assumes = Expr::all(
            std::iter::once(self.heap.assumes().clone())
                .chain((!may_be_empty).then_some(has_members)),
        );
        Ok(Ok(Theorem::new(
            Arc::clone(&self.game),
            assumes,
            self.heap.ending().clone(),
            ListRule { rules, argument },
        )))
    }

    fn conditions(&self, rules: &[Rule; 2]) -> Result<Conditions> {
        let totals = Totals::new(self.moves.list);
        let condition = |expr: Expr| {
            if expr.mentions(|variable| !(1..self.game.width()).contains(&variable)) {
                return Err(Error::undecided(
                    "the rule reads a number that play does not depend on",
                ));
            }
            totals.condition(&expr)
        };
        let wins = |player: Player| condition(rules[player].formula());
        let wins_when_stuck = |player: Player| condition(self.game.wins_at_the_end(player));
        let is_one_step = rules[0] == rules[1] && self.game.is_impartial();
        Ok(Conditions {
            wins: [wins(Player::Left)?, wins(Player::Right)?],
            wins_when_stuck: [
                wins_when_stuck(Player::Left)?,
                wins_when_stuck(Player::Right)?,
            ],
            is_over: condition(self.game.is_over())?,
            totals: totals.all(),
            players: if is_one_step {
                &[Player::Left]
            } else {
                &Player::BOTH
            },
        })
    }

    /// The legal parameters, beside any natural number as the member.
    fn space(&self) -> Space {
        let anywhere = Game {
            legal: Expr::TRUE,
            ..self.moves.heap.clone()
        };
        Space::of(&anywhere, self.heap.assumes())
    }

    fn parameters(&self, budget: &Budget) -> Result<Automaton> {
        set_of(&self.space().domain, budget)?.exists(|track| track == 0, budget)
    }

    /// Only a guess, on which nothing rests.
    fn is_right_if_empty(&self, conditions: &Conditions, budget: &Budget) -> bool {
        let pairs = conditions.wins.iter().zip(&conditions.wins_when_stuck);
        let differs = pairs.map(|(claimed, truth)| {
            let [claimed, truth] = [claimed, truth].map(|own| own.at(None).with(Op::Ne, 0));
            claimed.op(Op::Ne, truth)
        });
        let wrong = self.space().example(Expr::any(differs).into(), 0, budget);
        matches!(wrong, Ok(None))
    }

    fn by_finite_totals(
        &self,
        conditions: &Conditions,
        may_be_empty: bool,
        budget: &Budget,
    ) -> Result<Option<Suspect>> {
        let owned = |&player: &Player| {
            let actions = self.moves.actions[player].iter();
            actions.map(move |action| (player, action))
        };
        let (owners, actions): (Vec<Player>, Vec<&Action>) =
            conditions.players.iter().flat_map(owned).unzip();
        let [wins, when_stuck] = [&conditions.wins, &conditions.wins_when_stuck];
        let classifier = Classifier {
            space: self.space(),
            variables: self.game.width(),
            is_member: self.moves.heap.legal.clone(),
            totals: &conditions.totals,
            actions: &actions,
            conditions: &[
                &wins[0],
                &wins[1],
                &when_stuck[0],
                &when_stuck[1],
                &conditions.is_over,
            ],
            budget,
        };
        let (mut monoid, situations) = classifier.classify()?;
        for situation in &situations {
            for &player in conditions.players {
                let own = (0..actions.len()).filter(|&action| owners[action] == player);
                let own: Vec<(usize, Reach)> =
                    own.map(|action| (action, actions[action].reach)).collect();
                let mut search = SummarySearch {
                    monoid: &mut monoid,
                    situation,
                    actions: &own,
                    may_be_empty,
                    budget,
                };
                let fails = |list: &Summary| step_holds(situation, player, list) != Some(true);
                if let Some(list) = search.shortest(fails)? {
                    return Ok(Some(Suspect {
                        values: situation.numbers.clone(),
                        list: Some((self.moves.list, list)),
                    }));
                }
            }
        }
        Ok(None)
    }

    fn by_one_moving(
        &self,
        conditions: &Conditions,
        may_be_empty: bool,
        budget: &Budget,
    ) -> Result<()> {
        if self.moves.has_choices() {
            return Err(outside(
                "`some` piles change, unless the rule is made of `any`, `all`, capped counts and remainders",
            ));
        }
        if !self.moves.splits.is_empty() && conditions.totals.iter().any(Total::reads_the_place) {
            return Err(outside("piles split and the rule reads their places"));
        }
        for &player in conditions.players {
            let step = OneMoving {
                moves: &self.moves,
                numbers: self.parameters(budget)?,
                may_be_empty,
                totals: &conditions.totals,
                player,
                wins: &conditions.wins[player],
                opponent_wins: &conditions.wins[player.opponent()],
                wins_when_stuck: &conditions.wins_when_stuck[player],
                is_over: &conditions.is_over,
                budget,
            };
            step.expect_the_step()?;
        }
        Ok(())
    }
}

/// Missing if a condition has no value. The truths are in the order that the classifier was given.
fn step_holds(situation: &Situation, player: Player, list: &Summary) -> Option<bool> {
    let truths = |value: Value| situation.truths[usize::from(value)].as_ref();
    let wins = |value: Value, mover: Player| Some([truths(value)?[0], truths(value)?[1]][mover]);
    let here = truths(list.value)?;
    let mut can_win: Option<bool> = None;
    let is_over = here[4];
    for &target in list.after.iter().flatten().filter(|_| !is_over) {
        *can_win.get_or_insert(false) |= !wins(target, player.opponent())?;
    }
    Some(wins(list.value, player)? == can_win.unwrap_or([here[2], here[3]][player]))
}

impl Theorem<ListRule> {
    /// One player's half of it.
    pub fn claimed(&self, player: Player) -> Theorem<Claimed> {
        let ListRule { rules, argument } = self.statement();
        self.corollary(Claimed {
            player,
            formula: rules[player].formula(),
            given: Expr::TRUE,
            route: Some(Route::Rule(*argument)),
        })
    }

    /// Proves a claim by comparing it with the rule, or finds a short list where it may be wrong.
    pub fn compare_with_hint(
        &self,
        claimed: Claimed,
        has_few_values: FewValues,
        budget: &Budget,
    ) -> Result<Result<Theorem<Claimed>, Suspect>> {
        let ListRule { rules, argument } = self.statement();
        let truth = rules[claimed.player].formula();
        self.compared(
            &truth,
            Route::Rule(*argument),
            claimed,
            has_few_values,
            budget,
        )
    }
}
