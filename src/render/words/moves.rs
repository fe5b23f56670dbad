//! Moves in words.

use std::ops::Range;

use super::{Code, unmarked};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::text;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::kernel::game::{
    Convention, End, EndResult, Game, ListChange, ListMove, Move, Selection, Values,
};
use crate::play::Position;
use crate::solver::splice::Splice;

/// Words name no more piles than this in one position or move.
pub(super) const MAX_SHOWN: usize = 40;

impl Game {
    /// The move from one position to another: "take two from x".
    pub(crate) fn change(&self, from: &Position, to: &Position) -> String {
        let is_resized =
            |list: usize| self.members(list, from).len() != self.members(list, to).len();
        if self.lists().len() > 1 && (0..self.lists().len()).any(is_resized) {
            let changed = self
                .declared_order()
                .into_iter()
                .filter(|&pile| self.pile_in(pile, from) != self.pile_in(pile, to));
            return format!(
                "change {}",
                text::list(changed.map(|pile| self.piles[pile].clone()), "and")
            );
        }
        self.change_within(from, 0..from.0.len(), &to.0)
    }

    /// The same where the piles in `span` become `new`, and the rest stay.
    fn change_within(&self, from: &Position, span: Range<usize>, new: &[Int]) -> String {
        let old = &from.0[span.clone()];
        let name = |index: usize| self.pile_name(from, span.start + index);
        if old.len() != new.len() {
            return replacement(old, new, &name);
        }
        let effect = |(index, (old, new)): (usize, (&Int, &Int))| match self.sets_afresh(index) {
            true => Some((index, PileEffect::Set(Expr::Const(new.clone())))),
            false => (old != new).then(|| (index, PileEffect::of_gain(&(new - old)))),
        };
        let effects = old.iter().zip(new).enumerate().filter_map(effect);
        effects_in_words(effects, from.0.len(), &name, &[], &unmarked)
    }

    /// Whether no move builds on what `pile` held, as with the limit in Fibonacci nim.
    pub(crate) fn sets_afresh(&self, pile: usize) -> bool {
        let mut moves = self.moves.iter().flatten();
        self.list.is_none() && moves.all(|one| !one.results[pile].mentions(|own| own == pile))
    }

    /// "take two from x, leaving (3, 4)".
    pub(crate) fn step(&self, from: &Position, to: &Position) -> String {
        match to.0.len() {
            ..=MAX_SHOWN => format!("{}, leaving {to}", self.change(from, to)),
            _ => self.change(from, to),
        }
    }

    /// The same for a move that is kept as a splice.
    pub(crate) fn step_by(&self, from: &Position, splice: &Splice) -> String {
        match splice.is_whole(&from.0) || splice.length(&from.0) <= MAX_SHOWN {
            true => self.step(from, &splice.target(from)),
            false => self.change_within(from, splice.span.clone(), &splice.piles.0),
        }
    }

    /// Each move of `player` with its ranges and condition.
    pub(crate) fn describe_moves(&self, player: Player, code: Code<'_>) -> Vec<String> {
        match &self.list {
            Some(list) => list.moves[player]
                .iter()
                .map(|one| one.describe(self, code))
                .collect(),
            None => self.moves[player]
                .iter()
                .map(|one| one.describe(self.piles.len(), code))
                .collect(),
        }
    }

    /// How the game ends, in sentences. `name` gives a player's name.
    pub(crate) fn aim(&self, name: &dyn Fn(Player) -> String, code: Code<'_>) -> String {
        let show = |condition: &Expr| code(condition.show_condition(self.variables()));
        let end = |end: &End| {
            let result = match end.result {
                EndResult::LastMoverWins => "the last to move wins".into(),
                EndResult::LastMoverLoses => "the last to move loses".into(),
                EndResult::Wins(winner) => format!("{} wins", name(winner)),
                EndResult::Draw => "it is a draw".into(),
            };
            format!("Once {}, {result}. ", show(&end.condition))
        };
        let [left, right] = Player::BOTH.map(name);
        let stuck = match &self.convention {
            Convention::Normal => "A player who cannot move loses.".into(),
            Convention::Misere => "A player who cannot move wins.".into(),
            Convention::Draw => "A player who cannot move draws.".into(),
            Convention::WinsIf([wins, other]) if *other == !wins.clone() => {
                format!(
                    "Once the player to move has no move, {left} wins if {}, and {right} otherwise.",
                    show(wins)
                )
            }
            Convention::WinsIf([wins, other]) if wins == other => {
                format!(
                    "A player who cannot move wins if {}, and loses otherwise.",
                    show(wins)
                )
            }
            Convention::WinsIf([wins, other]) => {
                format!(
                    "A player who cannot move loses, but {left} then wins if {}, and {right} if {}.",
                    show(wins),
                    show(other)
                )
            }
        };
        let endless = if self.has_draws() {
            " Play that neither can force to a win is a draw."
        } else {
            ""
        };
        self.ends().iter().map(end).collect::<String>() + &stuck + endless
    }

    /// What else makes a position a win, to follow "some move leaves a lost one".
    pub(crate) fn win_without_a_move(&self) -> &'static str {
        match self.convention {
            _ if !self.ends().is_empty() => ", or the game is over in the mover's favour",
            Convention::Normal | Convention::Draw => "",
            Convention::Misere => ", or there is no move",
            Convention::WinsIf(_) => {
                ", or there is no move and the game ends in the mover's favour"
            }
        }
    }

    /// How a game ends in which `stuck` has no move.
    pub(crate) fn end(&self, stuck: Player, winner: Option<Player>) -> String {
        let Some(winner) = winner else {
            return "The game ends in a draw".into();
        };
        if !self.ends().is_empty() {
            return format!("The game is over, and {} wins", self.name(winner));
        }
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
        changes(&self.results[..piles], &self.variables, code) + &self.describe_clauses(code)
    }

    fn describe_clauses(&self, code: Code<'_>) -> String {
        let show = |expr: &Expr| code(expr.show(&self.variables));
        let mut words = String::new();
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

impl ListMove {
    /// In these words the member in view is "pile".
    fn describe(&self, game: &Game, code: Code<'_>) -> String {
        let (mut base, singles) = (self.base.clone(), game.singles());
        let fields = singles..singles + game.list.as_ref().map_or(0, |rules| rules.fields());
        for name in &mut base.variables[fields.clone()] {
            *name = if fields.len() == 1 {
                "pile".into()
            } else {
                format!("pile.{name}")
            };
        }
        let show = |expr: &Expr| code(expr.show(&base.variables));
        let phrase = |old: &Expr, new: &Expr, whom: &str| match PileEffect::between(old, new) {
            PileEffect::Nothing => format!("pick {whom}"),
            PileEffect::Take(taken) => {
                format!("take {} from {whom}", amount(&taken, &base.variables, code))
            }
            PileEffect::Add(added) => {
                format!("add {} to {whom}", amount(&added, &base.variables, code))
            }
            PileEffect::Set(new) => format!("set {whom} to {}", show(&new)),
        };
        let of_piles = |piles: std::ops::Range<usize>| -> Vec<String> {
            let changed = piles.filter(|&pile| base.results[pile] != Expr::Var(pile));
            changed
                .map(|pile| {
                    phrase(
                        &Expr::Var(pile),
                        &base.results[pile],
                        &show(&Expr::Var(pile)),
                    )
                })
                .collect()
        };
        let of_members = |whom: &str| match fields.len() {
            1 => vec![phrase(&Expr::Var(singles), &base.results[singles], whom)],
            _ => [vec![format!("pick {whom}")], of_piles(fields.clone())].concat(),
        };
        let by_index = |number: usize, changes: &[[Expr; 2]]| -> Vec<String> {
            let one = |[index, value]: &[Expr; 2]| {
                let old = Expr::Item(Box::new(game.whole_list(number)), Box::new(index.clone()));
                phrase(&old, value, &show(&old))
            };
            changes.iter().map(one).collect()
        };
        let mut phrases: Vec<String> = match &self.selection {
            Selection::Any => of_members("any one pile"),
            Selection::Some => of_members("each of one or more piles"),
            Selection::Every => of_members("every pile"),
            Selection::Split(parts) => vec![format!(
                "replace any one pile by {}",
                code(parts.show(&base.variables))
            )],
            Selection::Indices(changes) => by_index(0, changes),
        };
        for (number, change) in &self.rewrites {
            match change {
                ListChange::Whole(list) => phrases.push(format!(
                    "set {} to {}",
                    code(game.piles[singles + number].clone()),
                    code(list.show(&base.variables))
                )),
                ListChange::Indices(changes) => phrases.extend(by_index(*number, changes)),
            }
        }
        phrases.extend(of_piles(0..singles));
        if phrases.is_empty() {
            phrases.push("pass".into());
        }
        text::list(phrases, "and") + &base.describe_clauses(code)
    }
}

/// What makes one row of piles another of a different length.
fn replacement(from: &[Int], to: &[Int], name: &dyn Fn(usize) -> String) -> String {
    let same = |(a, b): &(&Int, &Int)| a == b;
    if from.is_empty() {
        return format!("add {}", text::list(to.iter().map(Int::to_string), "and"));
    }
    // At least one pile is replaced, even if a part is as large as it was.
    let before = from
        .iter()
        .zip(to)
        .take_while(same)
        .count()
        .min(from.len() - 1);
    let rest = from
        .iter()
        .skip(before + 1)
        .rev()
        .zip(to[before..].iter().rev());
    let after = rest.take_while(same).count();
    let old = text::list((before..from.len() - after).map(name), "and");
    match &to[before..to.len() - after] {
        [] => format!("remove {old}"),
        parts => format!(
            "replace {old} by {}",
            text::list(parts.iter().map(Int::to_string), "and")
        ),
    }
}

/// What a move does to one pile.
enum PileEffect {
    Nothing,
    Take(Expr),
    Add(Expr),
    Set(Expr),
}

impl PileEffect {
    fn of_gain(gain: &Int) -> Self {
        match gain {
            _ if gain.is_zero() => Self::Nothing,
            _ if gain.is_negative() => Self::Take(Expr::Const(-gain)),
            _ => Self::Add(Expr::Const(gain.clone())),
        }
    }

    /// An amount that is negative on its face goes with the opposite verb.
    fn between(old: &Expr, result: &Expr) -> Self {
        if let Some(gain) = result.linear().minus(&old.linear()).as_constant() {
            return Self::of_gain(gain);
        }
        let Expr::Binary(op @ (Op::Add | Op::Sub), left, amount) = result else {
            return Self::Set(result.clone());
        };
        if **left != *old {
            return Self::Set(result.clone());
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
    let effect = |(pile, result)| (pile, PileEffect::between(&Expr::Var(pile), result));
    let effects = results.iter().enumerate().map(effect);
    let name = |pile: usize| names[pile].clone();
    effects_in_words(effects, results.len(), &name, names, code)
}

/// A move on so many `piles`, from what it does to each. The amounts speak of `variables`.
fn effects_in_words(
    effects: impl Iterator<Item = (usize, PileEffect)>,
    piles: usize,
    name: &dyn Fn(usize) -> String,
    variables: &[String],
    code: Code<'_>,
) -> String {
    let amount = |expr: &Expr| amount(expr, variables, code);
    let name = |pile: usize| code(name(pile));
    let (mut takes, mut phrases) = (Shown::default(), Shown::default());
    let (mut first, mut are_alike): (Option<Expr>, bool) = (None, true);
    for (pile, effect) in effects {
        match effect {
            PileEffect::Nothing => {}
            PileEffect::Take(taken) => {
                takes.push(|| format!("{} from {}", amount(&taken), name(pile)));
                are_alike &= *first.get_or_insert_with(|| taken.clone()) == taken;
            }
            PileEffect::Add(added) => {
                phrases.push(|| format!("add {} to {}", amount(&added), name(pile)))
            }
            PileEffect::Set(new) => {
                phrases.push(|| format!("set {} to {}", name(pile), code(new.show(variables))))
            }
        }
    }
    let is_even = are_alike && takes.count == piles;
    let taken = first.map(|first| match piles {
        1 if is_even => amount(&first),
        2 if is_even => format!("{} from both piles", amount(&first)),
        _ if is_even => format!("{} from every pile", amount(&first)),
        _ => text::list(takes.and_more("from"), "and"),
    });
    if taken.is_none() && phrases.count == 0 {
        return "pass".into();
    }
    let take = taken.map(|taken| format!("take {taken}"));
    text::list(take.into_iter().chain(phrases.and_more("change")), "and")
}

/// Phrases for the first of some piles.
#[derive(Default)]
struct Shown {
    phrases: Vec<String>,
    count: usize,
}

impl Shown {
    fn push(&mut self, phrase: impl FnOnce() -> String) {
        self.count += 1;
        if self.count <= MAX_SHOWN {
            self.phrases.push(phrase());
        }
    }

    /// The phrases, and one that begins with `lead` for all the other piles.
    fn and_more(mut self, lead: &str) -> Vec<String> {
        let more = self.count - self.phrases.len();
        let more = (more > 0).then(|| format!("{lead} {}", text::plural(more, "more pile")));
        self.phrases.extend(more);
        self.phrases
    }
}

fn amount(expr: &Expr, names: &[String], code: Code<'_>) -> String {
    const NUMBERS: [&str; 10] = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    match expr.as_int() {
        Some(value) if let Some(word) = value.index().and_then(|value| NUMBERS.get(value)) => {
            word.to_string()
        }
        Some(value) => value.to_string(),
        None => code(expr.show(names)),
    }
}

/// A line for each of the first piles, and one for all the others.
pub(super) fn by_pile(lines: impl ExactSizeIterator<Item = String>, indent: &str) -> String {
    let more = lines.len().saturating_sub(MAX_SHOWN);
    let more = (more > 0).then(|| format!("and {}", text::plural(more, "more pile")));
    let lines = lines.take(MAX_SHOWN).chain(more);
    lines.map(|line| format!("{indent}{line}\n")).collect()
}
