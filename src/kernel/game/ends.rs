//! How a game ends: where the mover has no move, and where `end` stops it.

use super::Game;
use crate::base::error::Result;
use crate::base::player::{Fate, Player};
use crate::kernel::expr::Expr;

/// Who wins once the mover has no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Convention {
    Normal,
    Misere,
    Draw,
    /// Where each player wins on having no move. Elsewhere that player loses.
    WinsIf([Expr; 2]),
}

/// The game is over where the condition holds, whatever moves are left.
#[derive(Clone, Debug)]
pub(crate) struct End {
    pub condition: Expr,
    pub result: EndResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndResult {
    LastMoverWins,
    LastMoverLoses,
    Wins(Player),
    Draw,
}

impl EndResult {
    /// For the player who would move next.
    pub fn fate(self, mover: Player) -> Fate {
        match self {
            Self::LastMoverWins => Fate::Loses,
            Self::LastMoverLoses => Fate::Wins,
            Self::Wins(winner) => Fate::of(winner == mover),
            Self::Draw => Fate::Draws,
        }
    }
}

impl Convention {
    pub fn left_wins_if(condition: Expr) -> Self {
        Self::WinsIf([condition.clone(), !condition])
    }

    /// The plainest form in which each player wins just there on having no move.
    pub fn of(wins: [Expr; 2]) -> Self {
        match wins.each_ref().map(Expr::as_bool) {
            [Some(false), Some(false)] => Self::Normal,
            [Some(true), Some(true)] => Self::Misere,
            _ => Self::WinsIf(wins),
        }
    }

    pub fn conditions(&self) -> &[Expr] {
        match self {
            Self::WinsIf(conditions) => conditions,
            _ => &[],
        }
    }

    /// The same with each of its conditions changed.
    pub fn map(&self, change: &dyn Fn(&Expr) -> Result<Expr>) -> Result<Self> {
        Ok(match self {
            Self::WinsIf([left, right]) => Self::WinsIf([change(left)?, change(right)?]),
            other => other.clone(),
        })
    }
}

impl Game {
    /// Where `mover` wins on having no move.
    pub(crate) fn wins_when_stuck(&self, mover: Player) -> Expr {
        match &self.convention {
            Convention::WinsIf(conditions) => conditions[mover].clone(),
            _ => Expr::int(self.is_misere()),
        }
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.convention == Convention::Misere
    }

    /// Those that are not part of the moves and the convention by now, in the order in which they are tried.
    pub(crate) fn ends(&self) -> &[End] {
        self.list.as_ref().map_or(&[], |rules| &rules.ends)
    }

    /// Where one of those stops play.
    pub(crate) fn is_over(&self) -> Expr {
        Expr::any(self.ends().iter().map(|end| end.condition.clone()))
    }

    /// Where `mover` wins without moving, once play is over or no move is left. It fails wherever an end does.
    pub(crate) fn wins_at_the_end(&self, mover: Player) -> Expr {
        self.ends()
            .iter()
            .rfold(self.wins_when_stuck(mover), |later, end| {
                let wins = Expr::int(end.result.fate(mover) == Fate::Wins);
                Expr::If(Box::new([end.condition.clone(), wins, later]))
            })
    }

    /// Whether play may end in a draw, or go on for ever as one.
    pub(crate) fn has_draws(&self) -> bool {
        self.list.as_ref().is_some_and(|rules| rules.has_draws)
    }
}
