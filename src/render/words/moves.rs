//! Moves in words.

use super::{Code, unmarked};
use crate::base::player::Player;
use crate::base::text;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::kernel::game::{Convention, Game, Move, Position, Values};

impl Game {
    /// The move from one position to another: "take two from x".
    pub(crate) fn change(&self, from: &Position, to: &Position) -> String {
        let pairs = from.values().iter().zip(to.values()).enumerate();
        let results: Vec<Expr> = pairs
            .map(|(pile, (from, to))| Expr::Var(pile) + Expr::Const(to - from))
            .collect();
        changes(&results, &self.piles, &unmarked)
    }

    /// "take two from x, leaving (3, 4)".
    pub(crate) fn step(&self, from: &Position, to: &Position) -> String {
        format!("{}, leaving {to}", self.change(from, to))
    }

    /// Who wins once the mover has no move, as a sentence. `name` gives a player's name.
    pub(crate) fn aim(&self, name: &dyn Fn(Player) -> String, code: Code<'_>) -> String {
        match &self.convention {
            Convention::Normal => "A player who cannot move loses.".into(),
            Convention::Misere => "A player who cannot move wins.".into(),
            Convention::LeftWinsIf(condition) => format!(
                "Once the player to move has no move, {} wins if {}, and {} otherwise.",
                name(Player::Left),
                code(condition.show_condition(self.variables())),
                name(Player::Right)
            ),
        }
    }

    /// What else makes a position a win, to follow "some move leaves a lost one".
    pub(crate) fn win_without_a_move(&self) -> &'static str {
        match self.convention {
            Convention::Normal => "",
            Convention::Misere => ", or there is no move",
            Convention::LeftWinsIf(_) => {
                ", or there is no move and the game ends in the mover's favour"
            }
        }
    }

    /// How a game ends in which `stuck` has no move.
    pub(crate) fn end(&self, stuck: Player, winner: Player) -> String {
        let result = if winner != stuck {
            "loses"
        } else if self.is_misere() {
            "so wins under misère play"
        } else {
            "wins"
        };
        format!("{} cannot move, and {result}", self.name(stuck))
    }
}

impl Move {
    /// The move with its ranges and condition, in a game of so many piles.
    pub(crate) fn describe(&self, piles: usize, code: Code<'_>) -> String {
        let show = |expr: &Expr| code(expr.show(&self.variables));
        let mut words = changes(&self.results[..piles], &self.variables, code);
        for (index, range) in self.ranges.iter().enumerate() {
            let values = match &range.values {
                Values::Span { from, to: None } => format!("from {} up", show(from)),
                Values::Span { from, to: Some(to) } => {
                    format!("from {} to {}", show(from), show(to))
                }
                Values::List(list) => format!("in {}", code(list.show(&self.variables))),
                Values::Set(members) => {
                    format!("among {}", text::list(members.iter().map(show), "and"))
                }
            };
            let lead = if index == 0 { ", for" } else { " and" };
            words += &format!("{lead} any {} {values}", show(&Expr::Var(range.variable)));
        }
        if self.condition.as_bool() != Some(true) {
            words += &format!(
                ", if {}",
                code(self.condition.show_condition(&self.variables))
            );
        }
        words
    }
}

/// What a move does to one pile.
enum Change {
    Nothing,
    Take(Expr),
    Add(Expr),
    Set,
}

impl Change {
    /// An amount that is negative on its face goes with the opposite verb.
    fn of(pile: usize, result: &Expr) -> Self {
        if let Some(gain) = result
            .linear()
            .minus(&Expr::Var(pile).linear())
            .as_constant()
        {
            return match gain {
                _ if gain.is_zero() => Self::Nothing,
                _ if gain.is_negative() => Self::Take(Expr::Const(-gain)),
                _ => Self::Add(Expr::Const(gain.clone())),
            };
        }
        let Expr::Binary(op @ (Op::Add | Op::Sub), left, amount) = result else {
            return Self::Set;
        };
        if **left != Expr::Var(pile) {
            return Self::Set;
        }
        let sum = amount.linear();
        let is_negative =
            !sum.constant.is_positive() && sum.terms.values().all(|factor| factor.is_negative());
        let amount = if is_negative {
            Expr::sum(&(**amount).clone().apply(Unary::Neg).linear())
        } else {
            (**amount).clone()
        };
        if is_negative == (*op == Op::Add) {
            Self::Take(amount)
        } else {
            Self::Add(amount)
        }
    }
}

/// What leaves the piles at `results`.
pub(super) fn changes(results: &[Expr], names: &[String], code: Code<'_>) -> String {
    const NUMBERS: [&str; 10] = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    let amount = |expr: &Expr| match expr.as_int() {
        Some(value) if let Some(word) = value.index().and_then(|value| NUMBERS.get(value)) => {
            word.to_string()
        }
        Some(value) => value.to_string(),
        None => code(expr.show(names)),
    };
    let mut takes: Vec<(String, String)> = Vec::new();
    let mut phrases: Vec<String> = Vec::new();
    for (pile, result) in results.iter().enumerate() {
        let name = code(names[pile].clone());
        match Change::of(pile, result) {
            Change::Nothing => {}
            Change::Take(taken) => takes.push((amount(&taken), name)),
            Change::Add(added) => phrases.push(format!("add {} to {name}", amount(&added))),
            Change::Set => phrases.push(format!("set {name} to {}", code(result.show(names)))),
        }
    }
    if let Some((first, _)) = takes.first() {
        let is_even = takes.len() == results.len() && takes.iter().all(|take| take.0 == *first);
        let taken = match takes.len() {
            1 if is_even => first.clone(),
            2 if is_even => format!("{first} from both piles"),
            _ if is_even => format!("{first} from every pile"),
            _ => text::list(
                takes
                    .iter()
                    .map(|(amount, pile)| format!("{amount} from {pile}")),
                "and",
            ),
        };
        phrases.insert(0, format!("take {taken}"));
    }
    if phrases.is_empty() {
        "pass".into()
    } else {
        text::list(phrases, "and")
    }
}
