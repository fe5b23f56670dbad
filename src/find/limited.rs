//! Guessing a rule for the positions within a game's limits, whatever happens beyond them.

use super::grid::Grid;
use super::rule::Rule;
use super::shorten::Goal;
use super::{period, sectors};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::kernel::{legal_set, set_of};
use crate::table::{Table, volume};

const MAX_CELLS: usize = 1 << 23;
/// A rule that costs more to read is only a table in disguise.
const MAX_COST: usize = 400;

/// Rules that fit a table of all the piles and parameters that the limits allow.
pub(crate) fn fit_to_limits(game: &Game, budget: &Budget) -> Option<[Rule; 2]> {
    let lifted = game.lifted(&game.lasting_limits())?;
    let size = |variable: usize| {
        game.problem.bounds[variable]
            .high
            .as_ref()?
            .index()?
            .checked_add(1)
    };
    let sizes: Vec<usize> = (0..game.width()).map(size).collect::<Option<_>>()?;
    let longest = (0..sizes.len()).max_by_key(|&pile| sizes[pile])?;
    let fit = |sizes: &[usize], find: &dyn Fn(&Grid) -> Result<Option<Rule>>| {
        volume(sizes).filter(|&cells| cells <= MAX_CELLS)?;
        let table = Table::build(&lifted, sizes, budget).ok()?;
        let rule = |player: Player| find(&Grid::new(&lifted, &table, player, budget).ok()?).ok()?;
        let rules = shortened_to_limits(game, [rule(Player::Left)?, rule(Player::Right)?], budget);
        rules
            .iter()
            .all(|rule| rule.cost() <= MAX_COST)
            .then_some(rules)
    };
    let in_sectors = || {
        (sizes.len() == 2).then(|| {
            fit(&[sizes[longest].max(32); 2], &|grid| {
                sectors::find(grid, budget)
            })
        })?
    };
    in_sectors().or_else(|| fit(&sizes, &|grid| period::find(grid, longest, true, budget)))
}

/// The rules, as short as they can be made by caring only for what lies within the limits.
pub(crate) fn shortened_to_limits(game: &Game, rules: [Rule; 2], budget: &Budget) -> [Rule; 2] {
    let within = (0..game.width())
        .flat_map(|variable| game.problem.bounds[variable].conditions(&Expr::Var(variable)));
    let within = Expr::all(within);
    let shorten = |rule: &Rule| {
        let goal = Goal {
            care: &legal_set(game, budget)?.and_where(&within, budget)?,
            wins: &set_of(&rule.formula(), budget)?,
            bounds: &vec![None; game.width()],
            hint: Some(&rule.body()),
            has_exceptions: rule.reach().is_some(),
        };
        goal.shorten(rule.cost(), budget)
    };
    rules.map(|rule| shorten(&rule).ok().flatten().unwrap_or(rule))
}
