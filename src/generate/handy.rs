//! One real case that is small enough to play by hand.

use super::misses::WantedCase;
use super::nesting::Nesting;
use super::search::{AnswerKey, CaseFinder};
use super::{Options, sampler};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::judge::Framing;
use crate::judge::input::Input;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Game, State};
use crate::play::cases::{Magnitude, Sampler, around};
use crate::solver::Solver;

/// How far from a handy size the numbers may be, until the limits allow a case. The last is any distance.
const SPREADS: [Option<i64>; 5] = [Some(2), Some(8), Some(64), Some(4096), None];
/// One search keeps its shared numbers, and tries few parameters.
const SEARCHES: usize = 8;

/// A case within the limits, which `first` wins or loses as `wins` says if a few draws find one.
pub(crate) fn handy_case(
    game: &Game,
    first: Player,
    wins: bool,
    budget: &Budget,
) -> Result<Option<State>> {
    let input = Input::new(game, Framing::Detect);
    let nesting = Nesting::new(&input)?;
    for spread in SPREADS {
        let mut sampler = sampler(game, &input, &Options::default())?;
        if let Some(spread) = spread {
            narrow(&mut sampler, game, &input, spread);
        }
        let answers = AnswerKey {
            solver: &mut Solver::new(game.clone()),
            first,
            formula: None,
        };
        let mut search = CaseFinder::new(game, &input.layout, sampler, answers);
        let aim = WantedCase {
            size: spread.map_or(Magnitude::Any, |_| Magnitude::Large),
            wins: Some(wins),
            region: Expr::TRUE,
        };
        let groups = nesting.groups(nesting.counts()[0], aim.size, &mut search.sampler.rng);
        let mut found: Option<State> = None;
        'searches: for _ in 0..SEARCHES {
            let mut shared = input.problem.blank_case();
            for group in &groups[..input.layout.depth()] {
                match search.open(&shared, group, &[], aim.size, budget)? {
                    Some(opened) => shared = opened,
                    None => continue 'searches,
                }
            }
            let Some((case, verdict)) = search.find(&shared, &aim, &[], &|_| true, budget)? else {
                break;
            };
            found = Some(case);
            if verdict == wins {
                break;
            }
        }
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

/// Keeps each number within `spread` of the allowed value that is nearest to a handy one.
fn narrow(sampler: &mut Sampler<'_>, game: &Game, input: &Input, spread: i64) {
    let is_parameter = |variable| (game.piles.len()..game.width()).contains(&variable);
    let is_alone = input.layout.case().fields.len() == 1 && game.list.is_none();
    for field in input
        .layout
        .fields()
        .filter(|&field| input.layout.is_read(field))
    {
        match field {
            Field::List(list) => sampler.members[list] = around(&sampler.members[list], 3, spread),
            Field::Number(variable) => {
                let (handy, spread) = match variable {
                    _ if input.problem.sets_a_length(variable) => (4, spread / 2),
                    _ if is_parameter(variable) => (3, spread),
                    _ if is_alone => (21, spread),
                    _ => (6, spread),
                };
                sampler.numbers[variable] = around(&sampler.numbers[variable], handy, spread);
            }
        }
    }
}
