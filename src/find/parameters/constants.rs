//! A game's large constants, taken for parameters so that small tables can show its rule.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, MAX_PARAMETERS, Move};

/// A game has large constants if one reaches this. All beyond `SMALL` then count.
const LARGE: i64 = 256;
const SMALL: i64 = 16;
/// A constant of `where` alone counts only from here on, since one table holds a smaller game whole.
const LARGE_BOUND: i64 = 1 << 14;
/// The largest multiple of one constant that another is taken for, give or take `SMALL`.
const MAX_TIMES: i64 = 8;

pub(in crate::find) struct LargeConstants {
    /// The parameters' values in the game, in increasing order.
    pub values: Vec<Int>,
    /// Each constant's size as a parameter, a factor and something added.
    forms: BTreeMap<Int, (usize, i64, i64)>,
}

impl LargeConstants {
    pub fn of(game: &Game) -> Option<Self> {
        let sizes_in = |expr: &Expr| -> Vec<Int> {
            let constants = expr.nodes().into_iter().filter_map(Expr::as_int);
            constants.map(Int::abs).collect()
        };
        let moves = game.moves.iter().flatten().flat_map(Move::expressions);
        let mut sizes: BTreeSet<Int> = moves.flat_map(sizes_in).collect();
        let bounds = sizes_in(&game.legal);
        if sizes.iter().all(|size| *size < LARGE.into())
            && bounds.iter().all(|size| *size < LARGE_BOUND.into())
        {
            return None;
        }
        sizes.extend(bounds);
        let mut constants = Self {
            values: Vec::new(),
            forms: BTreeMap::new(),
        };
        for size in sizes.into_iter().filter(|size| *size > SMALL.into()) {
            let form = constants.form_of(&size).unwrap_or_else(|| {
                constants.values.push(size.clone());
                (constants.values.len() - 1, 1, 0)
            });
            constants.forms.insert(size, form);
            if constants.values.len() > MAX_PARAMETERS {
                return None;
            }
        }
        Some(constants)
    }

    fn form_of(&self, size: &Int) -> Option<(usize, i64, i64)> {
        let mut multiples = (0..self.values.len())
            .flat_map(|parameter| (1..=MAX_TIMES).map(move |times| (parameter, times)));
        multiples.find_map(|(parameter, times)| {
            let added = (size - &(&self.values[parameter] * &times.into())).small()?;
            (added.abs() <= SMALL).then_some((parameter, times, added))
        })
    }

    /// The least value of a parameter at which every constant is still positive.
    pub fn least(&self) -> usize {
        let least = |&(_, times, added): &(usize, i64, i64)| 1 + (-added).max(0) / times;
        self.forms.values().map(least).max().unwrap_or(1) as usize
    }

    /// The game with these values for the parameters, if they keep their order.
    pub fn shrunk(&self, game: &Game, values: &[usize]) -> Result<Option<Game>> {
        if !values.is_sorted_by(|a, b| a < b) {
            return Ok(None);
        }
        let shrink = |expr: &Expr| {
            expr.rewrite(&|node| {
                let constant = node.as_int()?;
                let (parameter, times, added) = self.forms.get(&constant.abs())?;
                let size = times * values[*parameter] as i64 + added;
                Some(Expr::int(if constant.is_negative() { -size } else { size }))
            })
        };
        let mut shrunk = game.clone();
        shrunk.legal = shrink(&game.legal);
        for family in shrunk.moves.iter_mut().flatten() {
            *family = family.map(&|expr| Ok(shrink(expr)))?;
        }
        Ok(Some(shrunk))
    }
}
