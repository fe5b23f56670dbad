//! The engines against a naive solver.

use crate::play::Play;
use std::collections::HashMap;
use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::int::Int;
use crate::base::testing::config;
use crate::machine::testing::both_ways;
use crate::notation::testing;

impl Table {
    pub(crate) fn get(&self, position: &Point) -> Option<Outcome> {
        let cell = self.cell(position.values().iter().map(Int::index))?;
        Some(self.at(cell))
    }
}

/// The definition of winning, with a memo.
pub(crate) struct Naive<'a>(pub &'a Game, pub HashMap<(Point, Player), bool>);

impl Naive<'_> {
    pub fn wins(&mut self, position: &Point, mover: Player) -> bool {
        self.try_wins(position, mover).unwrap()
    }

    pub fn targets(&self, position: &Point, mover: Player) -> Vec<Point> {
        self.try_targets(position, mover).unwrap()
    }

    /// Every move is followed, so that no error is missed.
    fn try_wins(&mut self, position: &Point, mover: Player) -> Result<bool> {
        if let Some(&wins) = self.1.get(&(position.clone(), mover)) {
            return Ok(wins);
        }
        let targets = self.try_targets(position, mover)?;
        let mut wins = targets.is_empty()
            && self.0.last_fate(position, mover, &Budget::default())? == Fate::Wins;
        for target in targets {
            wins |= !self.try_wins(&target, mover.opponent())?;
        }
        self.1.insert((position.clone(), mover), wins);
        Ok(wins)
    }

    fn try_targets(&self, position: &Point, mover: Player) -> Result<Vec<Point>> {
        let mut targets = Vec::new();
        let mut visit = |target| {
            targets.push(target);
            ControlFlow::Continue(())
        };
        self.0.each_move(
            position,
            mover,
            &Budget::default().at_most(1 << 20),
            &mut visit,
        )?;
        Ok(targets)
    }
}

/// The winner, unless an error could matter: one move to a loss wins, whatever the others do.
fn despite_errors(
    game: &Game,
    turn: (Point, Player),
    memo: &mut HashMap<(Point, Player), Option<bool>>,
) -> Option<bool> {
    if let Some(&wins) = memo.get(&turn) {
        return wins;
    }
    memo.insert(turn.clone(), None);
    let (mut targets, budget) = (Vec::new(), Budget::of_steps(1 << 20));
    let mut outcomes: Vec<Option<bool>> = Vec::new();
    for family in &game.moves[turn.1] {
        let listed = family.each_target(game, &turn.0, &budget, &mut |target| {
            targets.push(target);
            ControlFlow::Continue(())
        });
        outcomes.extend(listed.is_err().then_some(None));
    }
    outcomes.extend(
        targets
            .into_iter()
            .map(|target| despite_errors(game, (target, turn.1.opponent()), memo)),
    );
    let wins = match outcomes.is_empty() {
        true => game
            .last_fate(&turn.0, turn.1, &budget)
            .ok()
            .map(|fate| fate == Fate::Wins),
        false if outcomes.contains(&Some(false)) => Some(true),
        false => (!outcomes.contains(&None)).then_some(false),
    };
    memo.insert(turn, wins);
    wins
}

/// Asserts that each cell that `table` has is right, and does not depend on an error or a cycle.
fn assert_sound(game: &Game, table: &Outcomes, text: &str) {
    let sizes = &Vec::from_iter(table.sizes().iter().map(|&size| size.min(40)));
    let mut memo = HashMap::new();
    each_cell(sizes, |_, piles| -> Result<()> {
        let position = Point::of(piles);
        if let Some(outcome) = table.get(piles.iter().copied().map(Some))
            && game.is_legal(position.values(), &Budget::default())?
        {
            for mover in Player::BOTH {
                let expected = despite_errors(game, (position.clone(), mover), &mut memo);
                assert_eq!(Some(outcome.wins(mover)), expected, "{position}:\n{text}");
            }
        }
        Ok(())
    })
    .unwrap();
}

/// The legal positions of a box, in order.
pub(crate) fn positions(game: &Game, sizes: &[usize]) -> Vec<Point> {
    let mut positions = Vec::new();
    each_cell(sizes, |_, piles| {
        let position = Point::of(piles);
        game.is_legal(position.values(), &Budget::default())
            .map(|legal| positions.extend(legal.then_some(position)))
    })
    .unwrap();
    positions
}

/// The table that the definition gives, or an error that it meets.
fn by_definition(game: &Game, sizes: &[usize]) -> Result<Table> {
    let mut table = Table::empty(sizes)?;
    let mut naive = Naive(game, HashMap::new());
    each_cell(sizes, |cell, piles| -> Result<()> {
        let position = Point::of(piles);
        if game.is_legal(position.values(), &Budget::default())? {
            let left = naive.try_wins(&position, Player::Left)?;
            let right = naive.try_wins(&position, Player::Right)?;
            table.record(cell, Outcome::new([left, right]));
        }
        Ok(())
    })?;
    Ok(table)
}

/// Asserts that each engine that takes the game gives the definition's table, fails as it does, or passes by
/// only errors that cannot matter. Returns the names of those engines.
fn check_engines(text: &str, sizes: &[usize]) -> Vec<&'static str> {
    let game: Game = text.parse().unwrap();
    let budget = Budget::default();
    let expected = by_definition(&game, sizes);
    let mut used = Vec::new();
    // An endless range whose cutoff cannot be evaluated has no result to agree with.
    if expected
        .as_ref()
        .is_err_and(|error| error.kind() == crate::ErrorKind::Undecided)
    {
        return used;
    }
    let mut check = || {
        for (name, engine) in ENGINES {
            let mut table = Table::empty(sizes).unwrap();
            match (engine(&game, &mut table, &budget), &expected) {
                (Ok(false), _) => continue,
                (Ok(true), Ok(expected)) => {
                    assert!(table.words == expected.words, "{name}:\n{text}");
                    assert_eq!(table.counts, expected.counts, "{name}:\n{text}");
                }
                (Err(error), Err(expected)) => assert_eq!(error.kind(), expected.kind()),
                (Err(error), Ok(_)) => panic!("{name} invents \"{error}\":\n{text}"),
                (Ok(true), Err(_)) => assert_sound(&game, &Outcomes::Whole(table), text),
            }
            used.push(name);
        }
    };
    // Compiling takes far longer than such a table.
    match text.len() % 6 {
        0 => both_ways(check),
        _ => check(),
    }
    used
}

/// A game, and the sizes of a box that the definition fills quickly.
fn game_and_sizes(wild: bool) -> impl Strategy<Value = (String, Vec<usize>)> {
    (1..=4_usize).prop_flat_map(move |piles| {
        let most: usize = [200, if wild { 22 } else { 150 }, 8, 5][piles - 1];
        (testing::game(piles, wild), vec(1..=most, piles))
    })
}

/// A game that ends, with expressions that fail at some positions, at all or at none.
fn fallible_game() -> impl Strategy<Value = String> {
    const RISKS: &[&str] = &[
        "12 % x",
        "12 // y",
        "5 % (x - 4)",
        "7 // (x - y - 9)",
        "2 ** (x - 2)",
        "1 << (9 - y)",
        "8 >> (y - 1)",
        "6 % (x + 1)",
        "x // (x + y - 14)",
        "(x and 6 // x)",
    ];
    const RISKS_OF_A_NAME: &[&str] = &["x % i", "6 // (i - 3)", "6 % (i - 12)", "2 ** (y - i)"];
    const RANGES: &[&str] = &[
        "1..",
        "1..x",
        "1..3",
        "3..y",
        "2..abs(1)",
        "{1, 12}",
        "1..min(x, R)",
        "x + 1..2",
    ];
    const CONDITIONS: &[&str] = &[
        "1",
        "R != 1",
        "x > 4 and R",
        "R and x > 4",
        "i % 2 == 0 and R",
        "y == 0 or R",
        "R and 0",
        "i > 20 and R",
        "R - R == 0",
        "y > 0 and R",
    ];
    const CHANGES: &[&str] = &[
        "x -= i",
        "y -= i",
        "x -= i*i",
        "x -= i, y += i",
        "x -= i + R - R",
        "x -= i, y -= 0*R",
        "x -= i + abs(R)",
        "x -= i, y = i",
    ];
    const LEGAL: &[&str] = &[
        "1",
        "1",
        "1",
        "x >= 1",
        "y > 0 and R != 1",
        "R - R + x >= 0",
        "R != 1 and x > 4",
    ];
    let filled = |texts: &'static [&str], risks: Vec<&'static str>| {
        (select(texts), select(risks))
            .prop_map(|(text, risk)| text.replace('R', &format!("({risk})")))
    };
    let any_risk = [RISKS, RISKS_OF_A_NAME].concat();
    let one_move = (
        select(&["left", "right", "both"][..]),
        filled(CHANGES, any_risk.clone()),
        filled(RANGES, RISKS.to_vec()),
        filled(CONDITIONS, any_risk),
    )
        .prop_map(|(key, changes, range, condition)| {
            format!("{key}: {changes} for i in {range} if {condition}")
        });
    (filled(LEGAL, RISKS.to_vec()), vec(one_move, 1..3)).prop_map(|(legal, moves)| {
        format!(
            "piles: x, y; where: {legal}; both: x -= 2; {}",
            moves.join("; ")
        )
    })
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn every_engine_agrees_on_fixed_takes((text, sizes) in game_and_sizes(false)) {
        let used = check_engines(&text, &sizes);
        prop_assert!(used.contains(&"sweep"));
        prop_assert!(sizes.len() == 1 || text.contains("wins if") || used.contains(&"rows"));
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn every_engine_agrees_on_families((text, sizes) in game_and_sizes(true)) {
        check_engines(&text, &sizes);
    }

    #[test]
    fn the_sieve_agrees(
        takes in vec(select(&["i*i for i in 1..", "2**i for i in 0..", "i for i in 2.. if prime(i)", "i for i in {3, 63, 64, 65}", "128", "1"][..]), 3),
        sides in select(&[["both"; 3], ["left", "right", "both"], ["left"; 3]][..]),
        play in select(&["normal", "misere"][..]),
        legal in select(&["1", "n >= 70", "n % 5 != 2"][..]),
        size in 1..300_usize,
    ) {
        let mut text = format!("piles: n; play: {play}; where: {legal}; right: n -= 200");
        if sides[0] == "both" {
            text = text.replace("right", "both");
        }
        for (side, take) in sides.iter().zip(takes) {
            text += &format!("; {side}: n -= {take}");
        }
        prop_assert!(check_engines(&text, &[size]).contains(&"sieve"));
    }

    #[test]
    fn the_lists_of_a_last_move_agree(
        moves in vec((
            select(&["2*i", "i", "2*i + 1", "3*i - 4", "n % 3"][..]),
            select(&["1..q", "q + 1..", "1..2*q", "1.. if i != q", "1..3 if i != q", "q + 1..q + 2 if n > 3"][..]),
        ), 1..3),
        piles in select(&["n, q", "q, n"][..]),
        play in select(&["normal", "misere"][..]),
        legal in select(&["1", "q >= 1", "(n + q) % 5 != 2"][..]),
    ) {
        let mut text = format!("piles: {piles}; play: {play}; where: {legal}");
        for (side, (memory, range)) in ["both", "left"].iter().zip(moves) {
            text += &format!("; {side}: n -= i, q = {memory} for i in {range}");
        }
        prop_assert!(check_engines(&text, &[14, 11]).contains(&"last move"));
    }

    #[test]
    fn a_sweep_by_divisors_agrees(
        moves in vec(select(&[
            "n -= i for i in 1..n - 1 if n % i == 0",
            "n -= i for i in 2.. if n % i == 0 and i % 2",
            "n = n // i for i in 2..n if not n % i",
            "n = i for i in 3..n // 2 if n > 9 and 0 == n % i",
            "n -= 2*i for i in 1..100 if n % i == 0",
        ][..]), 2),
        play in select(&["normal", "misere"][..]),
        legal in select(&["1", "n >= 1", "n % 5 != 2"][..]),
        size in 1..100_usize,
    ) {
        let text = format!("piles: n; play: {play}; where: {legal}; both: {}; left: {}", moves[0], moves[1]);
        prop_assert!(check_engines(&text, &[size]).contains(&"sweep"));
    }

    #[test]
    fn tests_of_a_name_alone_agree(
        moves in vec(select(&[
            "n -= p for p in 2..n - 1 if prime(p)",
            "n -= p - 1 for p in 2..n + 1 if prime(p)",
            "n -= 2*i for i in 1.. if i % 3 != 1 and n % 5 != 0 and bit_count(i) == 2",
            "n -= i for i in 1..n // 2 if n != 7 and 9 % (i - 40) != 0",
            "n -= i for i in 1..(n*n) % 97 if i % 7 == 3",
            "n -= i for i in 5..n - 2 if 90 // (n - 50) and i % 9 == 0",
        ][..]), 2),
        size in 1..150_usize,
    ) {
        check_engines(&format!("piles: n; both: {}; left: {}", moves[0], moves[1]), &[size]);
    }

    #[test]
    fn piles_that_move_apart_agree(
        moves in vec(select(&[
            "any -= i*i for i in 1..",
            "any = d for d in divisors(any) if d < any",
            "y -= {2, 5}",
            "z //= 2 if z > 0",
            "x -= p[0] + len(p) for p in partitions(4)",
            "z -= i + j for i in 1..2, j in 0..z // 3",
        ][..]), 3),
        legal in select(&["True", "y != 3", "x % 5 != 4 and z < 7"][..]),
    ) {
        let text = format!("piles: x, y, z; where: {legal}; both: {}", moves.join("; both: "));
        let (game, budget): (Game, _) = (text.parse().unwrap(), Budget::default());
        let (mut apart, mut naive) = (PilesApart::of(&game, &budget).unwrap(), Naive(&game, HashMap::new()));
        for position in positions(&game, &[6, 7, 8]) {
            prop_assert_eq!(apart.wins(&position, &budget).unwrap(), naive.wins(&position, Player::Left), "{}", text);
        }
        for joined in ["both: x -= 1, y -= 1", "both: x -= 1 if y > 0", "left: x -= 7", "play: misere"] {
            let game: Game = format!("{text}; {joined}").parse().unwrap();
            prop_assert!(PilesApart::of(&game, &budget).is_none());
        }
    }

    #[test]
    fn piles_that_grow_agree(
        moves in vec(select(&[
            "x += 1",
            "x *= 2 if x > 0", "x += 1..y + 1",
            "y += 3 if x % 2 == 0",
            "x += 1, y -= 1",
            "x += 2, y = x % 4",
            "y -= 2 if x % 2",
            "x += 1 + 6 // y",
        ][..]), 3),
        end in select(&[
            "where: x <= 30 and y <= 9",
            "where: x*x + y*y <= 400; play: misere",
            "end: last mover loses if x > 25 or y > 11",
        ][..]),
        start in [0..9_usize, 0..6],
    ) {
        let text = format!("piles: x, y; {end}; both: {}; both: {}; left: {}", moves[0], moves[1], moves[2]);
        let (game, sizes): (Game, _) = (text.parse().unwrap(), start.map(|pile| pile + 1));
        if let Ok(Some(table)) = Outcomes::around(&game, &sizes, &start, &Budget::of_steps(1 << 22)) {
            prop_assert!(table.get(start.map(Some)).is_some());
            assert_sound(&game, &table, &text);
        }
        if let Ok(table) = Table::build(&game, &sizes, &Budget::of_steps(1 << 22)) {
            assert_sound(&game, &Outcomes::Whole(table), &text);
        }
    }

    #[test]
    fn every_engine_agrees_on_which_errors_exist(text in fallible_game(), sizes in vec(1..12_usize, 2)) {
        prop_assume!(text.parse::<Game>().is_ok());
        check_engines(&text, &sizes);
    }
}

#[test]
fn an_error_exists_only_where_the_order_of_evaluation_reaches_it() {
    let fails = |moves: &str| {
        let game: Game = format!("piles: n; both: {moves}").parse().unwrap();
        Table::build(&game, &[9], &Budget::default()).is_err()
    };
    assert!(!fails("n -= i for i in 1..n if 12 % n == 0"));
    assert!(!fails(
        "n -= i for i in 1..n if i % 2 == 0 and 12 % (n - 1) == 0"
    ));
    assert!(fails("n -= i for i in 1.. if 12 % n == 0"));
    assert!(fails("n -= 1 + 12 // n - 12 // n"));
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
        assert!(rows::Rows::plan(&game, &sizes, &budget).is_some());
        let (table, mut search) = (
            Table::build(&game, &sizes, &budget).unwrap(),
            Search::new(game.is_impartial()),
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
fn a_family_counts_though_it_has_no_move_within_the_box() {
    for player in ["both", "right"] {
        let text =
            format!("piles: x, y; {player}: x -= i*i, y += 1 for i in 2..; both: y -= 3, x += 1");
        for sizes in [[1, 20], [4, 31], [6, 9]] {
            check_engines(&text, &sizes);
        }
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
    let losing = sorted.filter(|piles| table.get(&Point::of(piles)) == Some(Outcome(0)));
    assert_eq!(losing.flatten().sum::<usize>(), 173_895);
}

#[test]
fn a_deep_search_needs_no_call_stack_and_a_cycle_is_shown() {
    let game: Game = "piles: n; both: n -= 1".parse().unwrap();
    assert!(
        Search::new(game.is_impartial())
            .wins(
                &game,
                &Point::of(&[300_001]),
                Player::Left,
                &Budget::default()
            )
            .unwrap()
    );
    let game: Game = "piles: n; both: n = 5 - n if n > 0".parse().unwrap();
    let error = Search::new(game.is_impartial())
        .wins(&game, &Point::of(&[2]), Player::Left, &Budget::default())
        .unwrap_err();
    assert!(
        error.to_string().contains(": (2) -> (3) -> (2)\n"),
        "{error}"
    );
    assert!(Table::build(&game, &[9], &Budget::default()).is_err());
}

#[test]
fn a_sweep_finds_the_box_and_the_order_of_a_pile_that_grows() {
    for end in ["where: x <= 5000", "end: last mover loses if x > 5000"] {
        let game: Game = format!("piles: x; {end}; both: x += 1; both: x *= 2")
            .parse()
            .unwrap();
        let table = Outcomes::around(&game, &[2], &[1], &Budget::of_steps(100_000));
        let (table, start) = (table.unwrap().unwrap(), Point::of(&[1]));
        assert!((5000..5300).contains(&table.sizes()[0]));
        let wins = Search::new(true).wins(&game, &start, Player::Left, &Budget::default());
        assert_eq!(
            table.get([Some(1)]).unwrap().wins(Player::Left),
            wins.unwrap()
        );
    }
}

#[test]
fn a_search_stops_at_a_winning_move_however_many_there_are() {
    let game = Game::bundled("euclid").unwrap();
    for piles in [[1_000_000, 1], [3, usize::MAX / 8], [1_000_003, 1000]] {
        let budget = Budget::of_steps(1_000_000);
        assert!(
            Search::new(true)
                .wins(&game, &Point::of(&piles), Player::Left, &budget)
                .unwrap()
        );
    }
}

#[test]
fn a_search_goes_on_where_numbers_outgrow_a_word() {
    let game: Game = "piles: n; both: n *= {2, 5} if n < 10**25".parse().unwrap();
    for start in 1..20 {
        let start = Point::of(&[start]);
        let wins = Search::new(true).wins(&game, &start, Player::Left, &Budget::default());
        assert_eq!(
            wins.unwrap(),
            Naive(&game, HashMap::new()).wins(&start, Player::Left)
        );
    }
}

#[test]
fn a_table_that_cannot_be_finished_is_soon_given_up() {
    let game: Game = "piles: n; both: n -= i for i in 1..n if (n + i) % 1000 == 7"
        .parse()
        .unwrap();
    let budget = Budget::of_steps(10_000_000);
    assert!(Table::build(&game, &[1_000_000], &budget).is_err_and(|error| error.is_undecided()));
    assert!(budget.spent() < 2_000_000);
}
