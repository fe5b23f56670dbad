//! Who wins some random lists, by exact search.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use fastrand::Rng;

use super::features::amounts;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, ListRules, State};
use crate::kernel::lists::Suspect;
use crate::kernel::rule::Rule;
use crate::play::{ListGame, Play, Position};
use crate::table::Search;

/// The lists that are drawn in a round, and the work that may go into solving them.
const DRAWS: usize = 500;
const ROUND_STEPS: u64 = 12_000_000;
/// How far above its least value a parameter is drawn.
const PARAMETER_REACH: i64 = 4;
/// The most moves that are followed from a list where a step failed.
const MAX_TARGETS: usize = 256;

pub(super) struct Round {
    lengths: RangeInclusive<u32>,
    /// The largest member, in units of one of the game's amounts.
    reach: i64,
}

const fn round(lengths: RangeInclusive<u32>, reach: i64) -> Round {
    Round { lengths, reach }
}

/// Long lists and large piles take turns, since a search cannot afford both.
pub(super) const ROUNDS: [Round; 7] = [
    round(0..=3, 4),
    round(1..=4, 5),
    round(4..=6, 3),
    round(1..=3, 12),
    round(6..=9, 2),
    round(3..=5, 7),
    round(10..=14, 2),
];

#[derive(Clone, Copy)]
pub(super) enum Draw {
    /// Any legal list, whatever the limits say of its members.
    Anywhere {
        least_length: u32,
    },
    Starts,
}

pub(super) struct Row {
    /// As it stands at the position.
    pub case: State,
    pub wins: [bool; 2],
}

/// The numbers among a case's parameters, and the list if one is.
type Parameters = (Vec<Int>, Option<Arc<[Int]>>);

pub(super) struct ListSamples<'a> {
    game: &'a Game,
    rules: &'a ListRules,
    draw: Draw,
    is_unordered: bool,
    pub rows: Vec<Row>,
    seen: BTreeSet<State>,
    /// One for each choice of the parameters.
    searches: BTreeMap<Parameters, Search>,
    amounts: Vec<Expr>,
    assumptions: Expr,
    rng: Rng,
}

impl<'a> ListSamples<'a> {
    pub fn new(game: &'a Game, rules: &'a ListRules, draw: Draw) -> Self {
        Self {
            game,
            rules,
            draw,
            is_unordered: game.ignores_order(rules),
            rows: Vec::new(),
            seen: BTreeSet::new(),
            searches: BTreeMap::new(),
            amounts: amounts(game, rules),
            assumptions: game.usual_assumptions(),
            rng: Rng::with_seed(0),
        }
    }

    /// Adds as many of a round's lists as its work allows, the easiest first.
    pub fn extend(&mut self, round: &Round, budget: &Budget) -> Result<()> {
        let mut draws: Vec<(i64, State, Position)> = (0..DRAWS)
            .filter_map(|_| self.drawn(round, budget))
            .collect();
        draws.sort();
        let allowance = budget.at_most(ROUND_STEPS);
        for (_, case, position) in draws {
            match self.add(&case, &position, &allowance) {
                Err(_) if allowance.check().is_err() => break,
                added => added?,
            }
        }
        budget.check()
    }

    /// Adds a list where a step failed, and those that its moves leave. A rule is wrong at one of them.
    pub fn learn(&mut self, suspect: &Suspect, budget: &Budget) {
        let budget = budget.at_most(4 * ROUND_STEPS);
        let (case, members) = suspect.position(self.game);
        let position = Position::flat(members);
        let mut positions = BTreeSet::from([position.clone()]);
        for mover in Player::BOTH {
            let listed = ListGame {
                is_unordered: true,
                ..self.play(&case)
            }
            .each_move(&position, mover, &budget, &mut |target| {
                positions.insert(target);
                if positions.len() < MAX_TARGETS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            if listed.is_err() {
                return;
            }
        }
        // What is out of reach teaches nothing.
        let _ = positions
            .iter()
            .try_for_each(|position| self.add(&case, position, &budget));
    }

    /// Whether `rules` are right in every row from the number `first` on.
    pub fn agrees_from(&self, first: usize, rules: &[Rule; 2], budget: &Budget) -> bool {
        Player::BOTH.into_iter().all(|player| {
            let formula = rules[player].formula();
            let agrees =
                |row: &Row| row.case.holds(&formula, budget).ok() == Some(row.wins[player]);
            self.rows[first..].iter().all(agrees)
        })
    }

    fn play<'b>(&self, case: &'b State) -> ListGame<'b>
    where
        'a: 'b,
    {
        ListGame {
            is_unordered: self.is_unordered,
            ..ListGame::new(self.game, self.rules, case)
        }
    }

    fn add(&mut self, case: &State, position: &Position, budget: &Budget) -> Result<()> {
        let play = self.play(case);
        let case = self.game.state_at(case, position);
        if self.seen.contains(&case) {
            return Ok(());
        }
        let parameters = (
            case.values[self.game.piles.len()..self.game.width()].to_vec(),
            self.game
                .list_parameter()
                .map(|list| Arc::clone(&case.lists[list])),
        );
        let search = self
            .searches
            .entry(parameters)
            .or_insert_with(|| Search::new(self.game.is_impartial()));
        let wins = [
            search.wins(&play, position, Player::Left, budget)?,
            search.wins(&play, position, Player::Right, budget)?,
        ];
        self.seen.insert(case.clone());
        self.rows.push(Row { case, wins });
        Ok(())
    }

    /// A guess at how hard a list is to solve, its case and the list, unless the draw is not legal.
    fn drawn(&mut self, round: &Round, budget: &Budget) -> Option<(i64, State, Position)> {
        let problem = &self.game.problem;
        let least = |variable: usize| problem.bounds[variable].low.clone().unwrap_or_default();
        let length = self.rng.u32(round.lengths.clone());
        let mut case = problem.blank_case();
        for variable in (0..case.values.len()).filter(|&own| own != self.game.member()) {
            case.values[variable] = if self.game.is_a_length(variable) {
                least(variable).max(i64::from(length).into())
            } else {
                &least(variable) + &self.rng.i64(0..=PARAMETER_REACH).into()
            };
        }
        let unit = self.unit(&case, budget);
        let position = match self.draw {
            Draw::Anywhere { least_length } => {
                case.holds(&self.assumptions, budget)
                    .ok()
                    .filter(|&holds| holds)?;
                Position::flat(
                    self.members(length.max(least_length), &Int::ZERO, round, unit)
                        .to_vec(),
                )
            }
            Draw::Starts => {
                for (index, list) in problem.lists.iter().enumerate() {
                    let length = u8::try_from(problem.length_in(index, &mut case, budget)?).ok()?;
                    let least = list.bounds.low.clone().unwrap_or_default();
                    let drawn = self.members(length.into(), &least, round, unit);
                    case.lists[index] = list.fixed.clone().unwrap_or(drawn);
                }
                self.game
                    .complete_case(&mut case, budget)
                    .ok()
                    .filter(|&is_valid| is_valid)?;
                self.game.start_of(&case, budget).ok()?
            }
        };
        let sizes = self
            .game
            .members(0, &position)
            .iter()
            .map(|member| member.bits() as i64);
        let hardness: i64 = sizes.sum();
        let is_legal = self.play(&case).is_legal(&position, budget).ok()?;
        is_legal.then_some((hardness, case, position))
    }

    /// One of the game's amounts half of the time, and else 1.
    fn unit(&mut self, case: &State, budget: &Budget) -> i64 {
        let choice = self.rng.u32(0..=2 * self.amounts.len() as u32) as usize;
        let amount = self.amounts.get(choice);
        let value = amount.and_then(|amount| case.eval(amount, budget).ok()?.small());
        value.unwrap_or(1).clamp(1, 1 << 40)
    }

    /// Half of the lists have few distinct members, since a rule's rare cases tend to be of that kind.
    fn members(&mut self, length: u32, least: &Int, round: &Round, unit: i64) -> Arc<[Int]> {
        let rng = &mut self.rng;
        let size = |rng: &mut Rng| {
            let rest = [0, unit - 1, rng.i64(0..unit)][rng.u32(0..3) as usize];
            least + &Int::from(unit * rng.i64(0..=round.reach) + rest)
        };
        let few: Vec<Int> = (0..rng.u32(1..=3)).map(|_| size(rng)).collect();
        let has_few = rng.bool();
        let member = |_| {
            if has_few && rng.u32(0..8) > 0 {
                few[rng.u32(0..few.len() as u32) as usize].clone()
            } else {
                size(rng)
            }
        };
        let mut members: Vec<Int> = (0..length).map(member).collect();
        // Limits often want a list in order, which a long one would never be by chance.
        if rng.u32(0..4) == 0 {
            members.sort();
        }
        members.into()
    }
}
