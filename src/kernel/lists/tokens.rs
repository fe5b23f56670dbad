//! A list that counts the tokens in each cell. A move takes one token and puts any number in cells further on,
//! and looks at no other. So each token is a game of its own, and two in one cell cancel in the xor of their values.

use std::sync::Arc;

use super::change::outside;
use super::members::length_of;
use super::window::is_present;
use super::{Argument, INDEX, LENGTH, ListRule, Order, Step};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::ending::{Ending, WeightGuesser};
use crate::kernel::expr::{Expr, Fold, Generator, List, Op};
use crate::kernel::game::{Convention, Game, ListMove, Move, Range, Selection, Split, Sum, Values};
use crate::kernel::grundy::{Function, MexProver};
use crate::kernel::rule::Rule;
use crate::kernel::theorem::Theorem;
use crate::kernel::translate::set_of;

/// The most tokens that a move puts in one cell.
const MAX_COPIES: usize = 4;

pub(crate) struct Tokens {
    game: Arc<Game>,
    /// Tokens move away from the end that this order starts from.
    order: Order,
    /// A condition on the parameters alone.
    assumes: Expr,
    /// The moves of one token. Variable 0 and each part is how many cells a token has ahead. They may read [`LENGTH`].
    moves: Vec<Split>,
}

fn no_tokens() -> Error {
    outside("a move does more than take one token further on")
}

impl Tokens {
    pub fn of(game: &Game, order: Order, assumes: Expr, budget: &Budget) -> Result<Self> {
        let id = game.plain_list()?.id;
        let is_plain = game.singles() == 0
            && game.is_impartial()
            && game.convention == Convention::Normal
            && game.legal == Expr::TRUE
            && game.ends().is_empty();
        let rules = game
            .list
            .as_ref()
            .filter(|_| is_plain)
            .ok_or_else(no_tokens)?;
        let mut tokens = Self {
            game: Arc::new(game.clone()),
            order,
            assumes,
            moves: Vec::new(),
        };
        for one in &rules.moves[Player::Left] {
            tokens.moves.push(tokens.of_one_token(one, id, budget)?);
        }
        Ok(tokens)
    }

    pub fn moves(&self) -> &[Split] {
        &self.moves
    }

    /// From an index to the cells that are ahead of it, and back.
    fn ahead(&self, index: Expr, length: Expr) -> Expr {
        match self.order {
            Order::FromTheFirst => length.with(Op::Sub, 1) - index,
            Order::FromTheLast => index,
        }
    }

    /// Fails unless `one` is `a[i] -= 1` for a name `i`, beside some `a[j] += c` in different cells further on.
    fn of_one_token(&self, one: &ListMove, list: usize, budget: &Budget) -> Result<Split> {
        let (Selection::Indices(changes), []) = (&one.selection, &one.rewrites[..]) else {
            return Err(no_tokens());
        };
        let is_count = |expr: &Expr, index: &Expr| matches!(expr, Expr::Item(own, at) if matches!(**own, List::Var(id, _) if id == list) && **at == *index);
        let on_tracks = |expr: &Expr| {
            let expr =
                expr.rewrite(&|node| (length_of(node) == Some(list)).then_some(Expr::Var(LENGTH)));
            let is_plain = expr.is_total() && !expr.has_lists() && !expr.mentions(|own| own == 0);
            is_plain.then_some(expr).ok_or_else(no_tokens)
        };
        let (mut sources, mut targets): (Vec<&Expr>, Vec<(Expr, usize)>) = Default::default();
        for [index, result] in changes {
            match result {
                Expr::Binary(Op::Sub, count, taken)
                    if is_count(count, index) && **taken == Expr::int(1) =>
                {
                    sources.push(index)
                }
                Expr::Binary(Op::Add, count, added)
                    if is_count(count, index)
                        && let Some(copies @ 1..=MAX_COPIES) =
                            added.as_int().and_then(Int::index) =>
                {
                    targets.push((on_tracks(index)?, copies));
                }
                _ => return Err(no_tokens()),
            }
        }
        let [source @ &Expr::Var(name)] = sources[..] else {
            return Err(no_tokens());
        };
        // No count may fall below zero, so this much is asked anyway.
        let is_a_token = |test: &&Expr| match test {
            Expr::Binary(Op::Gt | Op::Ne, count, end) => {
                is_count(count, source) && **end == Expr::int(0)
            }
            Expr::Binary(Op::Ge, count, end) => is_count(count, source) && **end == Expr::int(1),
            count => is_count(count, source),
        };
        let tests = one
            .base
            .condition
            .conjuncts()
            .into_iter()
            .filter(|test| !is_a_token(test));
        let mut family = Move {
            condition: Expr::all(tests.map(on_tracks).collect::<Result<Vec<Expr>>>()?),
            results: self.game.here(),
            ..one.base.clone()
        };
        for range in &mut family.ranges {
            range.cutoff = None;
            range.values = match &range.values {
                Values::Span { from, to } => Values::Span {
                    from: on_tracks(from)?,
                    to: to.as_ref().map(on_tracks).transpose()?,
                },
                Values::Set(members) => {
                    Values::Set(members.iter().map(on_tracks).collect::<Result<_>>()?)
                }
                Values::List(_) => return Err(no_tokens()),
            };
        }
        self.expect_further_on(&family, source, &targets, budget)?;

        let ahead = |index: &Expr| self.ahead(index.clone(), Expr::Var(LENGTH));
        let own = family
            .ranges
            .iter_mut()
            .find(|range| range.variable == name)
            .ok_or_else(no_tokens)?;
        family.condition = Expr::all([own.contains(), family.condition]);
        own.values = Values::Set(vec![ahead(&Expr::Var(0))]);
        let parts = targets
            .iter()
            .flat_map(|(index, copies)| vec![ahead(index); *copies]);
        Ok(Split {
            family,
            parts: List::Items(parts.collect()),
        })
    }

    /// Fails unless every choice has its source in the list, and every move its targets in different cells ahead of that.
    fn expect_further_on(
        &self,
        family: &Move,
        source: &Expr,
        targets: &[(Expr, usize)],
        budget: &Budget,
    ) -> Result<()> {
        let is_inside = |index: &Expr| is_present(0).substitute(INDEX, index, budget);
        let ahead = |index: &Expr| self.ahead(index.clone(), Expr::Var(LENGTH));
        let mut are_right: Vec<Expr> = Vec::new();
        for (number, (index, _)) in targets.iter().enumerate() {
            are_right.extend([is_inside(index)?, ahead(index).op(Op::Lt, ahead(source))]);
            are_right.extend(
                targets[..number]
                    .iter()
                    .map(|other| index.clone().op(Op::Ne, other.0.clone())),
            );
        }
        let strays = Expr::any([
            !is_inside(source)?,
            Expr::all([family.condition.clone(), !Expr::all(are_right)]),
        ]);
        let natural = (1..self.game.width())
            .chain([LENGTH])
            .map(|own| Expr::Var(own).with(Op::Ge, 0));
        let chosen = natural
            .chain([self.assumes.clone()])
            .chain(family.ranges.iter().map(Range::contains));
        let is_right = set_of(&Expr::all(chosen.chain([strays])), budget)?.is_empty();
        is_right.then_some(()).ok_or_else(no_tokens)
    }

    /// The game of one token, with the length as its last parameter.
    fn sum(&self, budget: &Budget) -> Result<Sum> {
        let width = self.game.width();
        let renamed = |variable: usize| match variable {
            LENGTH => Expr::Var(width),
            _ => Expr::Var(variable + usize::from(variable >= width)),
        };
        let values: Vec<Expr> = (0..=LENGTH).map(renamed).collect();
        let put = |expr: &Expr| expr.at(&values, budget);
        let (mut moves, mut splits): (Vec<Move>, Vec<Split>) = Default::default();
        for Split { family, parts } in &self.moves {
            let mut family = family.map(&put)?;
            family.variables.insert(width, "length".into());
            family.results.push(Expr::Var(width));
            family
                .ranges
                .iter_mut()
                .for_each(|range| range.variable += 1);
            let parts: Vec<Expr> = parts
                .expressions()
                .into_iter()
                .map(put)
                .collect::<Result<_>>()?;
            if let [only] = &parts[..] {
                family.results[0] = only.clone();
                moves.push(family);
            } else {
                splits.push(Split {
                    family,
                    parts: List::Items(parts),
                });
            }
        }
        let mut heap = Game {
            list: None,
            legal: Expr::Var(0).op(Op::Lt, Expr::Var(width)),
            moves: [moves.clone(), moves],
            ..(*self.game).clone()
        };
        heap.parameters.push("length".into());
        Arc::make_mut(&mut heap.problem)
            .variables
            .insert(width, "length".into());
        Ok(Sum::of_one_pile(heap, splits))
    }

    /// The rule for every list, if `value` gives the Grundy value of a token by the cells that it has ahead.
    pub fn prove(&self, value: &Expr, budget: &Budget) -> Result<Option<Theorem<ListRule>>> {
        /// No text nests generators so deep.
        const BINDER: usize = 1 << 16;
        let game = &self.game;
        assert!(
            value.variable_count() <= game.width()
                && !self.assumes.mentions(|own| own >= game.width())
        );
        let weight: WeightGuesser = |_, test| test(&Expr::Var(0)).map(drop);
        let prover =
            MexProver::with_hints(&self.sum(budget)?, self.assumes.clone(), weight, budget)?;
        if prover
            .prove(Function::Formula(value.clone()), budget)?
            .is_err()
        {
            return Ok(None);
        }
        let (list, index) = (Box::new(game.whole_list(0)), Expr::Bound(BINDER));
        let length = Expr::Fold(Fold::Len, list.clone());
        let ahead = self.ahead(index.clone(), length.clone());
        let values = Generator {
            element: value.rewrite(&|node| (*node == Expr::Var(0)).then(|| ahead.clone())),
            binder: BINDER,
            name: game.unused_name(["i", "at"]),
            source: List::Range([Expr::int(0), length, Expr::int(1)]),
            condition: Expr::Item(list, Box::new(index))
                .with(Op::Mod, 2)
                .with(Op::Eq, 1),
        };
        let xor = Expr::Fold(Fold::Xor, Box::new(List::Generator(Box::new(values))));
        let rule = Rule::from(xor.with(Op::Ne, 0));
        let statement = ListRule {
            rules: [rule.clone(), rule],
            argument: Argument {
                step: Step::Tokens,
                order: Some(self.order),
            },
        };
        Ok(Some(Theorem::new(
            Arc::clone(game),
            self.assumes.clone(),
            Ending::of_one_pile(),
            statement,
        )))
    }
}
