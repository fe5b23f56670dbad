//! The options of one pile of a sum without parameters.

use super::list::Chosen;
use std::ops::ControlFlow;

use super::{Choice, Site};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::List;
use crate::kernel::game::{Move, Point, Sum};

/// A move, with its parts if it is a split.
pub(crate) type Family<'a> = (&'a Move, Option<&'a List>);

/// Is shown what a move leaves: positions, each with how many times in a row.
type Visit<'a> = &'a mut dyn FnMut(&[(Point, Int)]) -> Result<ControlFlow<()>>;

impl Sum {
    pub fn families(&self) -> impl Iterator<Item = Family<'_>> {
        let plain = self.heap().moves[Player::Left]
            .iter()
            .map(|one| (one, None));
        plain.chain(
            self.splits()
                .iter()
                .map(|split| (&split.family, Some(&split.parts))),
        )
    }

    /// Shows `visit` each option that one family gives `position`, until it breaks.
    pub fn each_option(
        &self,
        (one, parts): Family<'_>,
        position: &Point,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<ControlFlow<()>> {
        let site = Site {
            values: position.values(),
            lists: &[],
            brief: &|| position.brief(),
        };
        let mut left: Vec<(Point, Int)> = Vec::new();
        one.each_choice(site, budget, |scope| {
            let blame = |error| one.blame(site, error);
            left.clear();
            match parts {
                Some(parts) if parts.depth() > 1 => {
                    let chosen = Chosen {
                        scope,
                        budget,
                        blame: &blame,
                    };
                    let rows = chosen.records(parts, position.values().len())?;
                    left.extend(
                        rows.into_iter()
                            .map(|(fields, count)| (Point::new(fields), count)),
                    );
                }
                Some(parts) => {
                    let runs = parts.runs(scope, budget).map_err(blame)?;
                    left.extend(
                        runs.into_iter()
                            .map(|(size, count)| (Point::new([size]), count)),
                    );
                }
                None => {
                    let mut target = Point::new([]);
                    for result in &one.results {
                        target.push(result.eval_in(scope, budget).map_err(blame)?);
                    }
                    left.push((target, Int::ONE));
                }
            }
            if left
                .iter()
                .any(|(part, _)| part.values().iter().any(Int::is_negative))
            {
                return Ok(Choice::NoMove);
            }
            for (part, _) in &left {
                if !self.heap().is_legal(part.values(), budget)? {
                    return Ok(Choice::NoMove);
                }
            }
            Ok(visit(&left)?.into())
        })
    }
}
