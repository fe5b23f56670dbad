//! The finder of last resort: the smallest automaton that the table allows.
//!
//! The leading digits of a position pick out a cube of the table at each depth. Prefixes whose
//! cubes agree as deep as the table goes are taken for one state (Trakhtenbrot and Barzdin).

use std::hash::Hasher;
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHasher};

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::automaton::{Digits, Machine, State};
use crate::kernel::game::MAX_PILES;
use crate::kernel::game::{Game, Position};
use crate::table::{Outcome, Table};

const MAX_STATES: usize = 50_000;

type Prefix = [usize; MAX_PILES];

/// Both players' winning sets. Every size of `table` is `side`, a power of two, or holds its whole pile.
pub(super) fn find(table: &Table, side: usize, budget: &Budget) -> Result<Option<[Machine; 2]>> {
    let piles = table.sizes.len();
    // Fewer cells than this say too little about a prefix.
    let least_depth = [4, 2, 1, 1][piles - 1];
    let mut states: Vec<(Prefix, Outcome)> = Vec::new();
    let mut next: Vec<State> = Vec::new();
    // The first state with each signature, at each depth.
    let mut known: FxHashMap<(usize, u64), State> = FxHashMap::default();
    for edge in 0.. {
        let prefix: Prefix =
            match usize::checked_sub(edge, 1).map(|edge| (states.get(edge >> piles), edge)) {
                None => Prefix::default(),
                Some((Some((parent, _)), edge)) => std::array::from_fn(|pile| {
                    if pile < piles {
                        2 * parent[pile] + (edge >> pile & 1)
                    } else {
                        0
                    }
                }),
                Some((None, _)) => break,
            };
        let depth = (side.ilog2()
            - prefix
                .iter()
                .max()
                .and_then(|max| max.checked_ilog2())
                .map_or(0, |digit| digit + 1)) as usize;
        if depth < least_depth || states.len() > MAX_STATES {
            return Ok(None);
        }
        let mut hasher = FxHasher::default();
        let mut signatures: Vec<(usize, u64)> = Vec::new();
        for level in 0..=depth {
            budget.spend(8 + (1 << (level * (piles - 1))) + (1 << (level * piles)) / 64)?;
            hash_cube(table, &prefix[..piles], level, 0, &mut hasher);
            signatures.push((level, hasher.finish()));
        }
        let state = known.get(&signatures[depth]).copied().unwrap_or_else(|| {
            let state = states.len() as State;
            for signature in signatures {
                known.entry(signature).or_insert(state);
            }
            states.push((
                prefix,
                table
                    .cell(prefix.map(Some))
                    .map_or(Outcome(0), |cell| table.at(cell)),
            ));
            state
        });
        next.extend((edge > 0).then_some(state));
    }
    let step = |&state: &State, letter: usize| next[(state as usize) << piles | letter];
    let set = |player: Player| {
        Machine::new(
            Digits::BINARY,
            piles,
            0,
            step,
            |&state| states[state as usize].1.wins(player),
            budget,
        )
    };
    Ok(Some([set(Player::Left)?, set(Player::Right)?]))
}

/// Tries the induction step at random positions just beyond the table. A wrong automaton has no
/// structure, so its proof would take long to fail.
pub(super) fn is_plausible(
    game: &Game,
    sets: &[Machine; 2],
    side: usize,
    budget: &Budget,
) -> Result<bool> {
    const STEPS: u64 = 1_000_000;
    const POSITIONS: usize = 2000;
    let (mut rng, trial) = (fastrand::Rng::with_seed(0), budget.at_most(STEPS));
    let mut holds = |mover: Player| -> Result<bool> {
        let position = Position::new(
            game.piles
                .iter()
                .map(|_| i64::from(rng.u32(..4 * side as u32) >> rng.u32(..3)).into()),
        );
        if !game.is_legal(position.values(), &trial)? {
            return Ok(true);
        }
        let mut wins: Option<bool> = None;
        game.each_move(&position, mover, &trial, &mut |target| {
            wins = Some(!sets[mover.opponent()].contains(target.values()));
            if wins == Some(true) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let wins = wins.map_or_else(|| game.stuck_mover_wins(&position, mover, &trial), Ok)?;
        Ok(wins == sets[mover].contains(position.values()))
    };
    let trials = (0..POSITIONS.min(20 * sets[0].states()))
        .map_while(|round| holds(Player::BOTH[round % 2]).ok());
    let is_plausible = trials.into_iter().all(|holds| holds);
    budget.check().map(|()| is_plausible)
}

/// Hashes the cells that have `depth` more digits after `prefix`, which is for the last piles;
/// `row` numbers the choice of the others. Cells beyond a bounded pile read as P.
fn hash_cube(table: &Table, prefix: &[usize], depth: usize, row: usize, hasher: &mut FxHasher) {
    let (size, start) = (
        table.sizes[table.sizes.len() - prefix.len()],
        prefix[0] << depth,
    );
    let end = size.min(start + (1 << depth));
    for pile in (start..end).step_by(if prefix.len() == 1 { 32 } else { 1 }) {
        if prefix.len() > 1 {
            hasher.write_usize(pile - start);
            hash_cube(table, &prefix[1..], depth, row * size + pile, hasher);
        } else {
            let run = table.run(row * size + pile, 32.min(end - pile));
            // The hasher alone would let differences in high bits cancel.
            hasher.write_u64(run);
            hasher.write_u64(run.rotate_left(29) ^ hasher.finish());
        }
    }
}
