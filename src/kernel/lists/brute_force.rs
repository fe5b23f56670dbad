//! Random games on a list, played out by code that shares nothing with the notation, the search or the proofs.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;

use crate::base::player::Player;

#[derive(Clone, Copy, Debug)]
enum Move {
    /// Takes from one pile, between these amounts.
    Any(u64, u64),
    Some(u64),
    Every(u64),
    /// Moves up to so many stones from a pile to the one this far after it.
    Stair(u64, isize),
    Split,
    /// Removes a pile of this size.
    Remove(u64),
}

/// An amount that no pile reaches, and that the game's text leaves open.
const UNBOUNDED: u64 = 999;

type Test = fn(&[u64]) -> bool;

const ENDS: [(&str, Test); 6] = [
    ("0 in a", |piles| piles.contains(&0)),
    ("2 in a", |piles| piles.contains(&2)),
    ("all(x <= 1 for x in a)", |piles| {
        piles.iter().all(|&pile| pile <= 1)
    }),
    ("sum(x == 0 for x in a) >= 2", |piles| {
        piles.iter().filter(|&&pile| pile == 0).count() >= 2
    }),
    ("sum(a) % 3 == 1", |piles| {
        piles.iter().sum::<u64>() % 3 == 1
    }),
    ("xor(a) == 0", |piles| {
        piles.iter().fold(0, |xor, pile| xor ^ pile) == 0
    }),
];

#[derive(Clone, Debug)]
pub(crate) struct BruteForce {
    /// Left's and Right's.
    moves: [Vec<Move>; 2],
    is_misere: bool,
    illegal: Option<u64>,
    /// Numbers in [`ENDS`], each with who then wins: the last mover, the other, or Left.
    ends: Vec<(usize, usize)>,
    known: HashMap<(Vec<u64>, bool), bool>,
}

impl Move {
    fn text(self) -> String {
        let end = |most: u64| {
            if most == UNBOUNDED {
                String::new()
            } else {
                most.to_string()
            }
        };
        match self {
            Self::Any(least, most) => format!("any -= {least}..{}", end(most)),
            Self::Some(take) => format!("some -= {take}"),
            Self::Every(take) => format!("every -= {take}"),
            Self::Stair(most, step) => format!(
                "a[i] -= k, a[i + {step}] += k for i in {}..n - 1 - {}, k in 1..{}",
                0.max(-step),
                0.max(step),
                end(most)
            ),
            Self::Split => "any = [i, any - i] for i in 1..any - 1".into(),
            Self::Remove(size) => format!("any = [] if any == {size}"),
        }
    }

    fn targets(self, piles: &[u64]) -> Vec<Vec<u64>> {
        let of_one = |options: &dyn Fn(u64) -> Vec<Vec<u64>>| {
            let at = |at: usize| {
                let options = options(piles[at]).into_iter();
                options.map(move |parts| [&piles[..at], &parts, &piles[at + 1..]].concat())
            };
            (0..piles.len()).flat_map(at).collect()
        };
        let of_choice = |choice: usize, take: u64| -> Option<Vec<u64>> {
            let taken = |at: usize| piles[at].checked_sub(take * (choice as u64 >> at & 1));
            (0..piles.len()).map(taken).collect()
        };
        let choices = 1..1 << piles.len();
        match self {
            Self::Any(least, most) => of_one(&|pile| {
                (least..=most.min(pile))
                    .map(|take| vec![pile - take])
                    .collect()
            }),
            Self::Some(take) => choices
                .filter_map(|choice| of_choice(choice, take))
                .collect(),
            Self::Every(take) => {
                Vec::from_iter(choices.last().and_then(|all| of_choice(all, take)))
            }
            Self::Stair(most, step) => {
                let mut targets = Vec::new();
                for from in 0..piles.len() {
                    let to = from.checked_add_signed(step).filter(|&to| to < piles.len());
                    for (to, take) in to
                        .into_iter()
                        .flat_map(|to| (1..=most.min(piles[from])).map(move |take| (to, take)))
                    {
                        let mut target = piles.to_vec();
                        target[from] -= take;
                        target[to] += take;
                        targets.push(target);
                    }
                }
                targets
            }
            Self::Split => of_one(&|pile| (1..pile).map(|part| vec![part, pile - part]).collect()),
            Self::Remove(size) => of_one(&|pile| Vec::from_iter((pile == size).then(Vec::new))),
        }
    }
}

impl BruteForce {
    pub fn text(&self) -> String {
        let mut lines = vec!["piles: a[n]".to_string()];
        for (key, moves) in ["left", "right"].iter().zip(&self.moves) {
            lines.extend(moves.iter().map(|one| format!("{key}: {}", one.text())));
        }
        lines.extend(
            self.illegal
                .map(|size| format!("where: all(x != {size} for x in a)")),
        );
        lines.extend(self.is_misere.then(|| "play: misere".into()));
        for &(end, winner) in &self.ends {
            let result = ["last mover wins", "last mover loses", "left wins"][winner];
            lines.push(format!("end: {result} if {}", ENDS[end].0));
        }
        lines.join("\n")
    }

    pub fn is_legal(&self, piles: &[u64]) -> bool {
        self.illegal.is_none_or(|size| !piles.contains(&size))
    }

    pub fn targets(&self, piles: &[u64], mover: Player) -> BTreeSet<Vec<u64>> {
        let targets = self.moves[mover].iter().flat_map(|one| one.targets(piles));
        let goes_on = self.winner(piles).is_none();
        targets
            .filter(|target| goes_on && self.is_legal(target))
            .collect()
    }

    fn winner(&self, piles: &[u64]) -> Option<usize> {
        self.ends
            .iter()
            .find(|end| ENDS[end.0].1(piles))
            .map(|end| end.1)
    }

    pub fn wins(&mut self, piles: &[u64], mover: Player) -> bool {
        if let Some(winner) = self.winner(piles) {
            return [false, true, mover == Player::Left][winner];
        }
        let key = (piles.to_vec(), mover == Player::Left);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let targets = self.targets(piles, mover);
        let wins = (targets.is_empty() && self.is_misere)
            || targets
                .iter()
                .any(|target| !self.wins(target, mover.opponent()));
        self.known.insert(key, wins);
        wins
    }
}

/// Games that end, most of them of a kind that the prover takes.
pub(crate) fn games() -> impl Strategy<Value = BruteForce> {
    let most = || prop_oneof![1..4_u64, Just(UNBOUNDED)];
    let any = (1..3_u64, most()).prop_map(|(least, most)| Move::Any(least, most.max(least)));
    let in_place = prop_oneof![
        2 => any.clone(),
        2 => (1..4_u64).prop_map(Move::Some),
        1 => (1..3_u64).prop_map(Move::Every),
    ];
    let of_any_length = prop_oneof![
        in_place.clone(),
        Just(Move::Split),
        (1..3_u64).prop_map(Move::Remove)
    ];
    let stair = |sign: isize| {
        (most(), 1..3_isize).prop_map(move |(most, step)| Move::Stair(most, sign * step))
    };
    let sides = |one: BoxedStrategy<Move>| {
        let side = || prop::collection::vec(one.clone(), 1..3);
        (side(), prop::option::weighted(0.25, side()))
            .prop_map(|(left, right)| [left.clone(), right.unwrap_or(left)])
    };
    let moves = prop_oneof![
        4 => sides(in_place.boxed()),
        2 => sides(of_any_length.boxed()),
        1 => sides(prop_oneof![3 => stair(-1), 1 => any.clone()].boxed()),
        1 => sides(stair(1).boxed()),
    ];
    (
        moves,
        prop::bool::weighted(0.4),
        prop::option::weighted(0.1, 3..6_u64),
    )
        .prop_map(|(moves, is_misere, illegal)| BruteForce {
            moves,
            is_misere,
            illegal,
            ends: Vec::new(),
            known: HashMap::new(),
        })
}

/// The same with one `end` or two.
pub(crate) fn games_with_ends() -> impl Strategy<Value = BruteForce> {
    let end = (
        0..ENDS.len(),
        prop::sample::select(vec![0, 0, 0, 1, 1, 1, 2]),
    );
    (games(), prop::collection::vec(end, 1..3)).prop_map(|(game, ends)| BruteForce { ends, ..game })
}

/// Short lists of small piles, and longer ones of smaller piles.
pub(crate) fn lists() -> impl Strategy<Value = Vec<u64>> {
    prop_oneof![
        prop::collection::vec(0..9_u64, 0..3),
        prop::collection::vec(0..5_u64, 3..5),
        prop::collection::vec(0..3_u64, 5..7),
    ]
}
