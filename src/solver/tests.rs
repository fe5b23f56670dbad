use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;

use super::sum::{options, values};
use super::*;
use crate::base::testing::config;
use crate::find::{Found, grundy};
use crate::kernel::expr::Scope;
use crate::kernel::game::Sum;
use std::ops::ControlFlow;

/// A game on a list, played out on whole lists by code that knows nothing of xor or of the notation.
#[derive(Clone, Debug)]
struct BruteForce {
    takes: BTreeSet<u64>,
    /// What is taken before a pile is split in two.
    split: Option<u64>,
    /// Into how many halves an even pile may turn.
    halves: Option<usize>,
    illegal: Option<u64>,
    is_misere: bool,
}

impl BruteForce {
    fn game(&self) -> Game {
        let mut lines = vec![format!("piles: a[n]; both: any -= {:?}", self.takes)];
        lines.extend(
            self.split.map(|take| {
                format!("both: any = [i, any - {take} - i] for i in 1..any - {take} - 1")
            }),
        );
        lines.extend(
            self.halves.map(|count| {
                format!("both: any = [any // 2] * {count} if any > 0 and any % 2 == 0")
            }),
        );
        lines.extend(
            self.illegal
                .map(|size| format!("where: all(x != {size} for x in a)")),
        );
        lines.extend(self.is_misere.then(|| "play: misere".into()));
        lines.join("; ").parse().unwrap()
    }

    fn targets(&self, piles: &[u64]) -> BTreeSet<Vec<u64>> {
        let mut targets = BTreeSet::new();
        for (index, &pile) in piles.iter().enumerate() {
            let mut options: Vec<Vec<u64>> = self
                .takes
                .range(..=pile)
                .map(|take| vec![pile - take])
                .collect();
            let rest = self.split.map_or(0, |take| pile.saturating_sub(take));
            options.extend((1..rest).map(|part| vec![part, rest - part]));
            options.extend(
                self.halves
                    .filter(|_| pile > 0 && pile % 2 == 0)
                    .map(|count| vec![pile / 2; count]),
            );
            options.retain(|parts| self.illegal.is_none_or(|size| !parts.contains(&size)));
            targets.extend(
                options
                    .iter()
                    .map(|parts| [&piles[..index], parts, &piles[index + 1..]].concat()),
            );
        }
        targets
    }

    fn wins(&self, piles: &[u64], known: &mut HashMap<Vec<u64>, bool>) -> bool {
        let mut piles: Vec<u64> = piles.iter().copied().filter(|&pile| pile > 0).collect();
        piles.sort();
        if let Some(&wins) = known.get(&piles) {
            return wins;
        }
        let targets = self.targets(&piles);
        let wins = (targets.is_empty() && self.is_misere)
            || targets.iter().any(|target| !self.wins(target, known));
        known.insert(piles, wins);
        wins
    }
}

fn games(misere: f64) -> impl Strategy<Value = BruteForce> {
    let takes = prop::collection::btree_set(1..6_u64, 1..4);
    let others = (
        prop::option::weighted(0.4, 0..3_u64),
        prop::option::weighted(0.3, 1..4_usize),
        prop::option::weighted(0.2, 7..9_u64),
    );
    (takes, others, prop::bool::weighted(misere)).prop_map(
        |(takes, (split, halves, illegal), is_misere)| BruteForce {
            takes,
            split,
            halves,
            illegal,
            is_misere,
        },
    )
}

pub(super) fn position(piles: &[u64]) -> Position {
    Position::flat(piles.iter().map(|&pile| Int::from(pile as i64)).collect())
}

pub(super) fn solver(game: &Game) -> Solver {
    Solver::new(game.clone())
}

pub(super) fn endless() -> Budget {
    Budget::of_steps(u64::MAX)
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn winners_and_moves_are_those_of_a_brute_force(brute in games(0.3), piles in prop::collection::vec(0..6_u64, 0..4)) {
        let (mut solver, mut known) = (solver(&brute.game()), HashMap::new());
        let (from, targets) = (position(&piles), brute.targets(&piles));
        prop_assert_eq!(solver.wins(&from, Player::Left, &endless()).unwrap(), brute.wins(&piles, &mut known));
        let winning: BTreeSet<_> = targets.iter().filter(|target| !brute.wins(target, &mut known)).map(|target| position(target)).collect();
        let found = solver.moves(&from, Player::Left, true, 999, &endless()).unwrap();
        prop_assert_eq!(BTreeSet::from_iter(found), winning);
        let further: BTreeSet<_> = targets.iter().flat_map(|target| brute.targets(target)).collect();
        for to in targets.iter().chain(further.iter().take(9)).chain([&piles]) {
            prop_assert_eq!(solver.is_move(&from, Player::Left, &position(to), &endless()).unwrap(), targets.contains(to));
        }
    }
}

proptest! {
    #![proptest_config(config(25))]

    #[test]
    fn a_derived_rule_is_that_of_a_brute_force(brute in games(0.0), lists in prop::collection::vec(prop::collection::vec(0..7_u64, 0..3), 20)) {
        let game = brute.game();
        let found = grundy::find(&Sum::of(&game).unwrap(), &Budget::of_steps(100_000_000));
        prop_assume!(matches!(found, Ok(Found::Theorem(_))));
        let Ok(Found::Theorem(known)) = found else { unreachable!() };
        let (rule, mut outcomes) = (known.theorem.winning_condition(), HashMap::new());
        let mut solver = solver(&game);
        solver.learn_values(*known);
        for piles in lists {
            let (wins, at) = (brute.wins(&piles, &mut outcomes), position(&piles));
            prop_assert_eq!(solver.wins(&at, Player::Left, &endless()).unwrap(), wins);
            if let Some(rule) = &rule {
                prop_assert_eq!(!rule.eval_in(&Scope::new(&[], &[at.0.into()]), &endless()).unwrap().is_zero(), wins);
            }
        }
    }

    #[test]
    fn batches_give_the_xor_of_single_piles(take in 1..9_u32, piles in prop::collection::vec(0..u64::MAX / 2, 64..1500), shift in 0..50_u32) {
        let mut solver = solver(&format!("piles: a[n]; both: any -= 1..{take}").parse().unwrap());
        let mut piles: Vec<u64> = piles.iter().map(|pile| pile >> shift).collect();
        let xor = piles.iter().fold(0, |xor, pile| xor ^ (pile % u64::from(take + 1)));
        prop_assert_eq!(solver.wins(&position(&piles), Player::Left, &endless()).unwrap(), xor != 0);
        piles.extend((0..4).map(|place| xor & (1 << place)));
        prop_assert!(!solver.wins(&position(&piles), Player::Left, &endless()).unwrap());
    }
}

#[test]
fn the_options_that_a_proof_names_are_those_of_a_walk() {
    for game in [
        "piles: a[n]; both: any -= 1..; both: any = [i, any - i] for i in 1..any - 1",
        "piles: a[n]; both: any -= 300..1900",
        "piles: a[n]; octal: 0.137",
    ] {
        let sum = Sum::of(&game.parse().unwrap()).unwrap();
        let Ok(Found::Theorem(known)) = grundy::find(&sum, &endless()) else {
            panic!("{game}")
        };
        let pile = Int::from(2403);
        let mut by_rule = values::Values::new(sum.clone(), Some(*known));
        let mut table = crate::table::GrundyTable::new(&sum);
        let mut walked: HashMap<u32, BTreeSet<options::Runs>> = HashMap::new();
        for family in sum.families() {
            let from = crate::kernel::game::Point::new([pile.clone()]);
            let _ = sum.each_option(family, &from, &endless(), &mut |parts| {
                let value = parts.iter().fold(0, |xor, part| {
                    xor ^ table.value(&part.0, &endless()).unwrap()
                });
                let runs = parts
                    .iter()
                    .map(|(part, count)| (part.values()[0].clone(), count.clone()));
                walked.entry(value).or_default().insert(runs.collect());
                Ok(ControlFlow::Continue(()))
            });
        }
        for value in (0..10).chain(2400..2406) {
            let all = walked.remove(&value).unwrap_or_default();
            let found = by_rule
                .options_worth(&pile, &i64::from(value).into(), 5, &endless())
                .unwrap();
            assert_eq!(found.len(), all.len().min(5), "{game}: {value}");
            assert!(
                found.iter().all(|runs| all.contains(runs)),
                "{game}: {value}"
            );
        }
    }
}
