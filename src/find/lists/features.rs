//! The yes-or-no questions about a list that a rule may be made of.

use std::collections::BTreeSet;

use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::find::{self, grundy};
use crate::kernel::expr::{Expr, Fold, Generator, List, Op};
use crate::kernel::game::{Convention, Game, ListRules, Sum};
use crate::kernel::lists::{ListMoves, Order};

/// What a feature costs if it has finitely many totals, if it is proved only where one pile moves, and if never.
const FINITE: u32 = 10;
const ONE_MOVING: u32 = 12;
const UNPROVABLE: u32 = 20;
const MAX_AMOUNTS: usize = 4;
/// The most nodes in a formula about one pile that features are built on.
const MAX_SIZE: usize = 80;
/// The work and the share of the time for each look at the game on one pile.
const HEAP_STEPS: u64 = 200_000_000;
const HEAP_SHARE: f64 = 0.15;
/// The name of an index. No formula about one pile can capture it.
const INDEX: usize = 1 << 17;

pub(super) struct Feature {
    pub holds: Expr,
    /// The opposite, as a person would put it.
    pub fails: Expr,
    pub cost: u32,
}

/// The constants above 1 and the parameters that the moves use.
pub(super) fn amounts(game: &Game, rules: &ListRules) -> Vec<Expr> {
    let expressions = rules
        .moves
        .iter()
        .flatten()
        .flat_map(|one| one.expressions());
    let constants: BTreeSet<Int> = expressions
        .flat_map(Expr::nodes)
        .filter_map(|node| Some(node.as_int()?.abs()))
        .filter(|constant| *constant > Int::ONE)
        .collect();
    let parameters = (game.piles.len()..game.width()).map(Expr::Var);
    let amounts = parameters.chain(constants.into_iter().rev().map(Expr::Const));
    amounts.take(MAX_AMOUNTS).collect()
}

/// The likelier come first.
pub(super) fn of(game: &Game, rules: &ListRules, budget: &Budget) -> Vec<Feature> {
    let moves = ListMoves::of(game, Order::FromTheLast, budget).ok();
    let has_choices = moves.as_ref().is_some_and(ListMoves::has_choices);
    let mut list = Catalogue {
        game,
        piles: game.whole_list(0),
        may_be_empty: !game.starts_with_members() || rules.changes_length(),
        one_moving: if has_choices { UNPROVABLE } else { ONE_MOVING },
        has_order: !game.ignores_order(rules),
        features: Vec::new(),
    };
    let pile = Expr::Var(game.member());
    let (mut values, mut tests) = moves.map_or_else(Default::default, |moves| {
        of_one_pile(game, &moves.heap, budget)
    });
    values.push(pile.clone());
    tests.extend([0, 1].map(|size| pile.clone().with(Op::Gt, size)));
    tests.push(is_odd(pile.clone()));
    for amount in amounts(game, rules) {
        let modulus = amount.clone().with(Op::Add, 1).folded();
        let remainder = pile.clone().op(Op::Mod, modulus.clone());
        tests.push(pile.clone().op(Op::Ge, amount.clone()));
        tests.push(is_odd(pile.clone().op(Op::Div, amount)));
        tests.extend([0, 1].map(|size| remainder.clone().with(Op::Gt, size)));
        values.push(remainder);
        let total = list.fold(Fold::Sum, &pile).op(Op::Mod, modulus);
        list.add(total.with(Op::Ne, 0), FINITE + 1);
    }
    list.add(is_odd(list.fold(Fold::Sum, &pile)), FINITE);
    values.iter().for_each(|value| list.add_xors(value));
    tests.iter().for_each(|test| list.add_counts(test));
    list.add_extremes();
    list.add_numbers();
    if list.has_order {
        list.add_xors(&pile.with(Op::Mod, 2));
        list.add_places();
    }
    list.features
}

/// What the game on one pile suggests: values of a pile, and tests of it.
fn of_one_pile(game: &Game, heap: &Game, budget: &Budget) -> (Vec<Expr>, Vec<Expr>) {
    let allowance = || budget.share(HEAP_SHARE).at_most(HEAP_STEPS);
    let in_normal_play = Game {
        convention: Convention::Normal,
        ..game.clone()
    };
    let has_moves = heap.moves.iter().any(|moves| !moves.is_empty());
    let sum = Sum::of(&in_normal_play).ok();
    let sum = sum.or_else(|| Sum::of(heap).ok().filter(|_| has_moves));
    let found = sum.and_then(|sum| grundy::find(&sum, &allowance()).ok());
    let value = found.and_then(|found| found.readable_formula().cloned());
    let mut values: Vec<Expr> = value.into_iter().collect();
    let mut tests: Vec<Expr> = Vec::new();
    if has_moves
        && let Ok(solved) = find::solve(heap, &allowance())
        && let Some(rules) = solved.solution().rules()
    {
        let [left, right] = rules.each_ref().map(|rule| rule.formula());
        if left != right {
            tests.push(Expr::all([left.clone(), !right.clone()]));
            tests.push(Expr::all([right.clone(), !left.clone()]));
        }
        tests.splice(0..0, [left, right]);
    }
    values.retain(|value| value.size() <= MAX_SIZE);
    tests.retain(|test| test.size() <= MAX_SIZE && test.as_bool().is_none());
    for value in &values {
        tests.extend([0, 1].map(|size| value.clone().with(Op::Gt, size)));
    }
    (values, tests)
}

fn is_odd(number: Expr) -> Expr {
    number.with(Op::Mod, 2).with(Op::Eq, 1)
}

struct Catalogue<'a> {
    game: &'a Game,
    piles: List,
    may_be_empty: bool,
    /// The cost of an `xor`, a `min` or a `max`.
    one_moving: u32,
    has_order: bool,
    features: Vec<Feature>,
}

impl Catalogue<'_> {
    fn add(&mut self, holds: Expr, cost: u32) {
        let fails = !holds.clone();
        self.features.push(Feature { holds, fails, cost });
    }

    /// For a question that an empty list has no answer to.
    fn add_unless_empty(&mut self, holds: Expr, cost: u32) {
        let has_members = self.may_be_empty.then(|| self.length().with(Op::Gt, 0));
        self.add(Expr::all(has_members.into_iter().chain([holds])), cost);
    }

    fn length(&self) -> Expr {
        Expr::Fold(Fold::Len, Box::new(self.piles.clone()))
    }

    /// Of a `term` that is written of the member.
    fn fold(&self, fold: Fold, term: &Expr) -> Expr {
        let terms = self.game.over_members(term, self.piles.clone());
        Expr::Fold(fold, Box::new(terms))
    }

    /// The same for a `term` and a `condition` that may also read [`INDEX`].
    fn fold_by_index(&self, fold: Fold, term: &Expr, condition: &Expr) -> Expr {
        let member = Expr::Item(Box::new(self.piles.clone()), Box::new(Expr::Bound(INDEX)));
        let at_the_index = |expr: &Expr| {
            expr.rewrite(&|node| (*node == Expr::Var(self.game.member())).then(|| member.clone()))
        };
        let each = Generator {
            element: at_the_index(term),
            binder: INDEX,
            name: self.game.unused_name(["i", "j"]),
            source: List::Range([Expr::int(0), self.length(), Expr::int(1)]),
            condition: at_the_index(condition),
        };
        Expr::Fold(fold, Box::new(List::Generator(Box::new(each))))
    }

    /// Over all the piles, and as on a staircase over every other one, counted from either end.
    fn add_xors(&mut self, value: &Expr) {
        let all = self.fold(Fold::Xor, value);
        self.add(all.clone().with(Op::Ne, 0), self.one_moving);
        for single in 0..self.game.member() {
            self.add(all.clone().op(Op::Ne, Expr::Var(single)), UNPROVABLE);
        }
        if self.has_order {
            for place in [Expr::Bound(INDEX), self.length() - Expr::Bound(INDEX)] {
                for is_counted in [is_odd(place.clone()), !is_odd(place)] {
                    let stairs = self.fold_by_index(Fold::Xor, value, &is_counted);
                    self.add(stairs.with(Op::Ne, 0), self.one_moving + 1);
                }
            }
        }
    }

    fn add_counts(&mut self, test: &Expr) {
        for (test, cost) in [(test.clone(), FINITE), (!test.clone(), FINITE + 1)] {
            self.features.push(Feature {
                holds: self.fold(Fold::Any, &test),
                fails: self.fold(Fold::All, &!test),
                cost,
            });
        }
        let count = self.fold(Fold::Sum, test);
        self.add(count.clone().with(Op::Gt, 1), FINITE + 1);
        self.add(is_odd(count), FINITE + 1);
    }

    fn add_extremes(&mut self) {
        let pile = Expr::Var(self.game.member());
        let [least, most, sum] =
            [Fold::Min, Fold::Max, Fold::Sum].map(|fold| self.fold(fold, &pile));
        self.add(is_odd(self.length()), FINITE);
        self.add(self.length().with(Op::Gt, 1), FINITE + 1);
        self.add(self.length().with(Op::Gt, 2), FINITE + 2);
        self.add(self.length().with(Op::Gt, 0), FINITE + 2);
        self.add_unless_empty(is_odd(least.clone()), self.one_moving);
        self.add_unless_empty(is_odd(most.clone()), self.one_moving);
        self.add_unless_empty(least.op(Op::Ne, most.clone()), self.one_moving + 2);
        let outweighs_the_rest = Expr::int(2).op(Op::Mul, most).op(Op::Gt, sum);
        self.add_unless_empty(outweighs_the_rest, UNPROVABLE);
    }

    /// Of the single piles and the parameters.
    fn add_numbers(&mut self) {
        let numbers = (0..self.game.width()).filter(|&own| own != self.game.member());
        let numbers: Vec<Expr> = numbers.map(Expr::Var).collect();
        for (index, number) in numbers.iter().enumerate() {
            self.add(is_odd(number.clone()), FINITE);
            self.add(number.clone().with(Op::Gt, 0), FINITE + 1);
            self.add(number.clone().with(Op::Gt, 1), FINITE + 1);
            for other in &numbers[index + 1..] {
                self.add(number.clone().op(Op::Lt, other.clone()), FINITE);
                self.add(number.clone().op(Op::Gt, other.clone()), FINITE);
            }
        }
    }

    /// Where the first or the last pile of some kind stands.
    fn add_places(&mut self) {
        let (pile, index) = (Expr::Var(self.game.member()), Expr::Bound(INDEX));
        let last = self.length().with(Op::Sub, 1);
        let least = self.fold(Fold::Min, &pile);
        for test in [pile.clone().with(Op::Gt, 1), pile.op(Op::Eq, least)] {
            for (fold, end) in [(Fold::Min, last.clone()), (Fold::Max, Expr::int(0))] {
                let always_finds_one = test.has_lists();
                let or_the_end = (!always_finds_one).then(|| index.clone().op(Op::Eq, end));
                let is_wanted = Expr::any([test.clone()].into_iter().chain(or_the_end));
                let place = self.fold_by_index(fold, &index, &is_wanted);
                self.add_unless_empty(is_odd(place), UNPROVABLE);
            }
        }
    }
}
