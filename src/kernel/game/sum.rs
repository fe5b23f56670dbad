//! Deciding whether a game on a list is a sum: one game played on each pile, with a move in any one.
//! Only then does the xor of the piles' Grundy values say who wins (Sprague and Grundy).

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Convention, Game, MAX_PILES, Move, PileList, Selection};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Fold, Generator, List, Op};

/// The game on one pile of a sum. The pile is variable 0, or its fields are the first few, and the parameters follow.
/// A game on single piles is a sum of one, whose "pile" is the whole position.
#[derive(Clone, Debug)]
pub(crate) struct Sum {
    whole: Arc<Game>,
    heap: Arc<Game>,
    splits: Arc<[Split]>,
}

/// A move that replaces the pile by `parts`, if none is negative and each is a legal pile.
#[derive(Clone, Debug)]
pub(crate) struct Split {
    pub family: Move,
    pub parts: List,
}

impl Sum {
    /// The error says why the game is no sum.
    pub fn of(game: &Game) -> Result<Self> {
        let refuse = |reason: &str| {
            Err(Error::input(format!(
                "Grundy values do not decide this game, since {reason}"
            )))
        };

        if game.convention != Convention::Normal {
            return refuse("play is not normal");
        }
        if !game.is_impartial() {
            return refuse("the players have different moves");
        }
        let whole = Arc::new(game.clone());
        let Some(list) = &game.list else {
            return Ok(Self {
                heap: Arc::clone(&whole),
                whole,
                splits: Arc::default(),
            });
        };
        if game.has_draws() || !list.ends.is_empty() {
            return refuse("it can end while moves are left, or be drawn");
        }
        if list.lists.is_empty() || game.has_signed_piles() {
            return refuse("no table holds its piles");
        }
        if game.singles() > 0 {
            return refuse("a single pile stands beside the list");
        }
        if list.fields() < list.lists.len() || list.fields() > MAX_PILES {
            return refuse("it has several lists, or more than four fields");
        }
        let Some(legal) = on_each_pile(&game.legal, &list.lists) else {
            return refuse("`where` is not a condition on each pile");
        };
        let mut moves: Vec<Move> = Vec::new();
        let mut splits: Vec<Split> = Vec::new();
        for one in &list.moves[Player::Left] {
            match &one.selection {
                _ if !one.rewrites.is_empty() => return refuse("a move is not on `any` one pile"),
                Selection::Any | Selection::Split(_)
                    if list.lists.iter().any(|field| one.reads_list(field.id)) =>
                {
                    return refuse("a move looks at other piles");
                }
                Selection::Any => moves.push(one.base.clone()),
                Selection::Split(parts) => splits.push(Split {
                    family: one.base.clone(),
                    parts: parts.clone(),
                }),
                _ => return refuse("a move is not on `any` one pile"),
            }
        }
        let heap = Game {
            list: None,
            legal,
            moves: [moves.clone(), moves],
            ..game.clone()
        };
        Ok(Self {
            whole,
            heap: Arc::new(heap),
            splits: splits.into(),
        })
    }

    /// For a caller who has shown that some game is a sum of these, and asks only for their values.
    pub(in crate::kernel) fn of_one_pile(heap: Game, splits: Vec<Split>) -> Self {
        let heap = Arc::new(heap);
        Self {
            whole: Arc::clone(&heap),
            heap,
            splits: splits.into(),
        }
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.whole
    }

    /// One pile with the moves that leave one pile. It keeps the whole game's parameters and limits.
    /// Unless there are no splits, it is not the whole game on that pile.
    pub fn heap(&self) -> &Game {
        &self.heap
    }

    pub fn splits(&self) -> &[Split] {
        &self.splits
    }

    /// The digits of the game's octal code that are not zero, by the amount taken. A game in which every
    /// move takes a fixed amount has a code of threes.
    pub fn octal_code(&self) -> Option<BTreeMap<usize, u8>> {
        /// A table must be longer than the largest take, so a larger one is of no use.
        const MAX_TAKE: usize = 1 << 22;
        if self.heap.width() > 1 || self.heap.has_parameters() || self.heap.legal != Expr::TRUE {
            return None;
        }
        if let Some(digits) = self
            .whole
            .list
            .as_ref()
            .and_then(|list| list.octal.as_ref())
        {
            return Some(
                digits
                    .iter()
                    .copied()
                    .enumerate()
                    .filter(|digit| digit.1 != 0)
                    .collect(),
            );
        }
        let take = |one: &Move| {
            let taken = (Expr::Var(0) - one.results[0].clone()).linear();
            let taken = taken
                .as_constant()?
                .index()
                .filter(|taken| (1..=MAX_TAKE).contains(taken))?;
            let is_plain =
                one.is_single() && one.condition == Expr::TRUE && one.results[0].is_total();
            is_plain.then_some((taken, 3))
        };
        let moves = self
            .splits
            .is_empty()
            .then(|| self.heap.listed_moves(Player::Left))?;
        moves.iter().map(take).collect()
    }
}

/// What a move leaves `count` times over, or not at all if that is below 1.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// The pile and the parameters.
    pub variables: Vec<Expr>,
    pub count: Expr,
}

impl Part {
    /// What a move leaves that is no split.
    pub fn left_by(family: &Move) -> Self {
        Self {
            variables: family.results.clone(),
            count: Expr::int(1),
        }
    }

    /// True where the part has a say in an xor.
    pub fn is_odd(&self) -> Expr {
        let parity = self.count.clone().with(Op::Mod, 2).folded();
        Expr::all([
            self.count.clone().with(Op::Gt, 0).folded(),
            parity.with(Op::Eq, 1).folded(),
        ])
    }
}

impl Split {
    /// The parts, if the form says how many different ones there are.
    pub fn listed_parts(&self) -> Result<Vec<Part>> {
        let (list, count) = match &self.parts {
            List::Repeat(list, times) => (&**list, times.clone()),
            list => (list, Expr::int(1)),
        };
        let sizes: Vec<Expr> = match list {
            _ if list.depth() > 1 => {
                return Err(Error::undecided("no proof covers parts with fields"));
            }
            List::Items(items) => items.clone(),
            List::Values(values) => values.iter().cloned().map(Expr::Const).collect(),
            _ => {
                return Err(Error::undecided(
                    "no proof covers parts that are not written out, as in `[i, j]` or `[i] * k`",
                ));
            }
        };
        let part = |size: Expr| Part {
            variables: [&[size], &self.family.results[1..]].concat(),
            count: count.clone(),
        };
        Ok(sizes.into_iter().map(part).collect())
    }

    /// True, over the pile and the names, where the move exists in a game with this `where`.
    pub fn exists(&self, legal: &Expr, budget: &Budget) -> Result<Expr> {
        let mut conditions: Vec<Expr> = vec![self.family.exists(&Expr::TRUE, budget)?];
        for Part { variables, count } in self.listed_parts()? {
            let is_pile = Expr::all([
                variables[0].clone().with(Op::Ge, 0),
                legal.at(&variables, budget)?,
            ]);
            conditions.push(Expr::any([is_pile, count.with(Op::Le, 0).folded()]));
        }
        Ok(Expr::all(conditions))
    }
}

/// The loop of `all(e for x in a if c)`, and what must hold in each of its turns.
fn for_all(condition: &Expr) -> Option<(&Generator<Expr>, Expr)> {
    let Expr::Fold(Fold::All, list) = condition else {
        return None;
    };
    let List::Generator(each) = &**list else {
        return None;
    };
    let parts = [each.condition.clone(), each.element.clone(), Expr::TRUE];
    Some((each, Expr::If(Box::new(parts)).folded()))
}

/// What `condition` asks of one pile, if it asks only that of each member of the list number `id`.
pub(crate) fn on_each_member(condition: &Expr, id: usize) -> Option<Expr> {
    let reads_the_list = |expr: &Expr| expr.reads_list(|index| index == id);
    let of_one = |part: &Expr| {
        if !reads_the_list(part) {
            return Some(part.clone());
        }
        let (each, whole) = for_all(part)?;
        // A generator within could bind the same number.
        if !matches!(each.source, List::Var(index, _) if index == id) || whole.has_lists() {
            return None;
        }
        Some(whole.rewrite(&|node| (*node == Expr::Bound(each.binder)).then_some(Expr::Var(0))))
    };
    condition
        .conjuncts()
        .into_iter()
        .map(of_one)
        .collect::<Option<Vec<Expr>>>()
        .map(Expr::all)
}

/// The same for piles with these fields, of which field `i` is then variable `i`.
fn on_each_pile(condition: &Expr, fields: &[PileList]) -> Option<Expr> {
    if let [only] = fields {
        return on_each_member(condition, only.id);
    }
    let field = |list: &List| {
        fields
            .iter()
            .position(|field| matches!(list, List::Var(id, _) if *id == field.id))
    };
    let reads_a_field =
        |expr: &Expr| expr.reads_list(|id| fields.iter().any(|field| field.id == id));
    let of_one = |part: &Expr| {
        if !reads_a_field(part) {
            return Some(part.clone());
        }
        let (each, whole) = for_all(part)?;
        let name = Expr::Bound(each.binder);
        let of_the_pile = match &each.source {
            List::Range([from, Expr::Fold(Fold::Len, list), step])
                if [from, step] == [&Expr::int(0), &Expr::int(1)] =>
            {
                field(list)?;
                whole.rewrite(&|node| match node {
                    Expr::Item(list, index) if **index == name => field(list).map(Expr::Var),
                    _ => None,
                })
            }
            list => whole.bind(each.binder, &Expr::Var(field(list)?)),
        };
        // A generator within could bind the same number.
        (!of_the_pile.has_lists() && !of_the_pile.has_free_names()).then_some(of_the_pile)
    };
    let parts = condition.conjuncts().into_iter().map(of_one);
    parts.collect::<Option<Vec<Expr>>>().map(Expr::all)
}
