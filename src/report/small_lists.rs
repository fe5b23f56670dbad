//! Who wins the shortest lists of small piles, for a reader to try a rule on.

use std::collections::BTreeMap;

use super::map::TELLING_PARAMETERS;
use crate::base::budget::Budget;
use crate::base::cells::each_cell;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::game::{Field, Game, State};
use crate::play::Position;
use crate::solver::Solver;

const LONGEST: usize = 3;
/// How many sizes a pile may have.
const SIZES: usize = 4;

const STEPS: u64 = 1 << 22;

/// The cases within the limits, but for their parameters, which are fixed.
pub(crate) struct SmallLists {
    pub parameters: Vec<(String, Int)>,
    pub longest: usize,
    /// The least and the greatest pile.
    pub sizes: [Int; 2],
    /// Whether order made no difference, so that only sorted lists are kept.
    pub is_unordered: bool,
    pub won: Vec<Position>,
    pub lost: Vec<Position>,
    /// One of the won lists, and what a winning move leaves of it.
    pub winning_move: Option<[Position; 2]>,
}

impl SmallLists {
    /// None unless a case is one list of piles with some numbers as parameters, and the small ones are quick to solve.
    pub fn new(game: &Game, first: Player, budget: &Budget) -> Option<Self> {
        let problem = &game.problem;
        let list = game.plain_list().ok()?;
        let [read] = &problem.lists[..] else {
            return None;
        };
        let is_plain = |field: Field| {
            game.is_parameter(field)
                || [Field::Number(read.length), Field::List(0)].contains(&field)
                || problem.counts().any(|count| field == Field::Number(count))
        };
        let mut fields = problem.layout.iter().flat_map(|layout| layout.fields());
        if game.piles.len() > 1 || list.start.is_some() || !fields.all(is_plain) {
            return None;
        }
        let mut case = game.parameters_near(TELLING_PARAMETERS);
        for count in problem.counts() {
            case.values[count] = Int::ONE;
        }
        let least = read.bounds.low.clone()?.max(Int::ONE);
        let mut small = Self {
            parameters: (game.parameters.iter().cloned())
                .zip(game.parameters_in(&case).iter().cloned())
                .filter(|(name, _)| *name != problem.variables[read.length])
                .collect(),
            longest: LONGEST,
            sizes: [least.clone(), &least + &Int::from(SIZES - 1)],
            is_unordered: true,
            won: Vec::new(),
            lost: Vec::new(),
            winning_move: None,
        };
        small
            .solve(game, case, first, &budget.at_most(STEPS))
            .ok()?;
        (small.won.len() + small.lost.len() > 1).then_some(small)
    }

    fn solve(
        &mut self,
        game: &Game,
        mut case: State,
        first: Player,
        budget: &Budget,
    ) -> Result<()> {
        let mut solver = Solver::new(game.clone());
        let mut solved: Vec<(State, bool)> = Vec::new();
        for length in 1..=self.longest {
            each_cell(&vec![SIZES; length], |_, sizes| {
                let pile = |&size: &usize| &self.sizes[0] + &Int::from(size);
                case.lists[0] = sizes.iter().map(pile).collect();
                case.values[game.problem.lists[0].length] = length.into();
                if game.problem.complete(&mut case, budget).is_ok()
                    && game.expect_legal_start(&case, budget).is_ok()
                {
                    solved.push((case.clone(), solver.wins_case(&case, first, budget)?));
                }
                budget.check()
            })?;
        }
        // For each choice of piles, who wins its orders.
        let mut orders: BTreeMap<Vec<Int>, Vec<bool>> = BTreeMap::new();
        for (case, wins) in &solved {
            let mut piles = case.lists[0].to_vec();
            piles.sort();
            orders.entry(piles).or_default().push(*wins);
        }
        let has_sorted = |piles: &Vec<Int>| solved.iter().any(|own| *own.0.lists[0] == **piles);
        self.is_unordered = orders
            .iter()
            .all(|(piles, wins)| has_sorted(piles) && !wins.contains(&!wins[0]));
        solved.retain(|(case, _)| !self.is_unordered || case.lists[0].is_sorted());
        for (case, wins) in &solved {
            let position = game.start_of(case, budget)?;
            match wins {
                true => self.won.push(position),
                false => self.lost.push(position),
            }
        }
        // Piles that differ make the clearest example.
        let variety = |case: &State| case.lists[0].chunk_by(Int::eq).count();
        let won = solved.iter().filter(|own| own.1).map(|own| &own.0);
        if let Some(case) = won.max_by_key(|case| variety(case)) {
            let from = game.start_of(case, budget)?;
            let to = solver.winning_from(case, first, 1, budget)?.pop();
            self.winning_move = to.map(|to| [from, to]);
        }
        Ok(())
    }
}
