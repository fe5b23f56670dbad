//! The three engines against a naive solver.

use std::collections::HashMap;
use std::ops::ControlFlow;

use fastrand::Rng;

use super::*;
use crate::notation::game_tests::random;

/// The definition of winning, with a memo.
pub(crate) struct Naive<'a>(pub &'a Game, pub HashMap<(Position, Player), bool>);

impl Naive<'_> {
    pub fn wins(&mut self, position: &Position, mover: Player) -> bool {
        if let Some(&wins) = self.1.get(&(position.clone(), mover)) {
            return wins;
        }
        let targets = self.targets(position, mover);
        let wins = if targets.is_empty() {
            self.0.misere
        } else {
            targets
                .iter()
                .any(|target| !self.wins(target, mover.opponent()))
        };
        self.1.insert((position.clone(), mover), wins);
        wins
    }

    pub fn targets(&self, position: &Position, mover: Player) -> Vec<Position> {
        let mut targets = Vec::new();
        let mut visit = |target| {
            targets.push(target);
            ControlFlow::Continue(())
        };
        self.0
            .each_move(position, mover, &Budget::default(), &mut visit)
            .unwrap();
        targets
    }
}

/// The legal positions of a box, in order.
pub(crate) fn positions(game: &Game, sizes: &[usize]) -> Vec<Position> {
    let mut positions = Vec::new();
    each_cell(sizes, |_, piles| {
        let position = Position::of(piles);
        game.is_legal(position.values(), &Budget::default())
            .map(|legal| positions.extend(legal.then_some(position)))
    })
    .unwrap();
    positions
}

#[test]
fn every_engine_agrees_with_the_naive_solver() {
    let budget = Budget::new(std::time::Duration::MAX);
    let mut used = [0; 2];
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let (piles, wild) = (1 + seed as usize % 4, seed % 5 > 0);
        let text = random(rng, piles, wild);
        let game: Game = text.parse().unwrap();
        let most = [200, if wild { 22 } else { 150 }, 8, 5][piles - 1];
        let sizes: Vec<usize> = (0..piles).map(|_| rng.usize(most / 2..=most)).collect();
        let empty = || Table {
            sizes: sizes.clone(),
            counts: Counts::default(),
            words: vec![0; volume(&sizes).unwrap() / 32 + 2],
        };
        let (mut expected, mut naive) = (empty(), Naive(&game, HashMap::new()));
        for position in positions(&game, &sizes) {
            let outcome = Outcome::new(Player::BOTH.map(|mover| naive.wins(&position, mover)));
            expected.set(
                expected
                    .cell(position.values().iter().map(Int::index))
                    .unwrap(),
                outcome,
            );
            expected.counts.0[usize::from(outcome.0)] += 1;
        }
        let check = |table: Table, engine| {
            assert!(
                table.words == expected.words && table.counts == expected.counts,
                "{engine}:\n{text}"
            )
        };
        let [mut by_rows, mut by_sweep, mut by_search] = [(); 3].map(|()| empty());
        if let Some(rows) = rows::Rows::plan(&game, &sizes) {
            by_rows.counts = rows.fill(Some(&mut by_rows), &budget).unwrap();
            check(by_rows, "rows");
            used[0] += 1;
        }
        if sweep::fill(&game, &mut by_sweep, &budget).unwrap() {
            check(by_sweep, "sweep");
            used[1] += 1;
        }
        search::fill(&game, &mut by_search, &budget).unwrap();
        check(by_search, "search");
    }
    assert!(used.iter().all(|&count| count > 100), "{used:?}");
}

#[test]
fn long_rows_with_families_and_uneven_weights_match_the_search() {
    for moves in [
        "both: any -= i for i in 1..; both: x -= i, y -= i for i in 1..; play: misere",
        "left: x -= i, y += 2*i for i in 1..; right: y -= 3; both: x -= 2*i + 1 for i in 0..",
        "left: x += 3, y -= 2; right: x -= 1; both: y -= i for i in 2..; where: x >= 2 and y != 70",
    ] {
        let game: Game = format!("piles: x, y; {moves}").parse().unwrap();
        let (sizes, budget) = ([75, 70], Budget::new(std::time::Duration::MAX));
        assert!(rows::Rows::plan(&game, &sizes).is_some());
        let (table, mut search) = (
            Table::build(&game, &sizes, &budget).unwrap(),
            Search::new(&game),
        );
        for position in positions(&game, &sizes) {
            assert_eq!(
                table.get(&position).unwrap().wins(Player::Left),
                search
                    .wins(&game, &position, Player::Left, &budget)
                    .unwrap()
            );
        }
    }
}

#[test]
fn a_growing_pile_is_exact_at_the_edge() {
    let game = Game::bundled("alice-brown").unwrap();
    let table = Table::build(&game, &[9, 3], &Budget::default()).unwrap();
    for position in positions(&game, &[9, 3]) {
        let [x, y] = position.values() else { panic!() };
        assert_eq!(
            table.get(&position).unwrap().wins(Player::Left),
            (x - y).abs() > Int::ONE,
            "{position}"
        );
    }
}

#[test]
fn three_pile_wythoff_has_project_eulers_sum() {
    let table = Table::build(
        &Game::bundled("three-pile-wythoff").unwrap(),
        &[101; 3],
        &Budget::default(),
    )
    .unwrap();
    let sorted = (0..=100).flat_map(|z| (0..=z).flat_map(move |y| (0..=y).map(move |x| [x, y, z])));
    let losing = sorted.filter(|piles| table.get(&Position::of(piles)) == Some(Outcome(0)));
    assert_eq!(losing.flatten().sum::<usize>(), 173_895);
}

#[test]
fn a_deep_search_needs_no_call_stack_and_a_cycle_is_shown() {
    let game: Game = "piles: n; both: n -= 1".parse().unwrap();
    assert!(
        Search::new(&game)
            .wins(
                &game,
                &Position::of(&[300_001]),
                Player::Left,
                &Budget::default()
            )
            .unwrap()
    );
    let game: Game = "piles: n; both: n = 0 if n > 0; both: n = 5 - n if n > 0"
        .parse()
        .unwrap();
    let error = Search::new(&game)
        .wins(&game, &Position::of(&[2]), Player::Left, &Budget::default())
        .unwrap_err();
    assert!(error.to_string().ends_with("(2) -> (3) -> (2)"), "{error}");
    assert!(Table::build(&game, &[9], &Budget::default()).is_err());
}
