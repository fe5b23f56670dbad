//! The theorems that say who wins, as one type.

use super::expr::Expr;
use super::grundy::Grundy;
use super::induction::{Claimed, Route, Solution};
use super::lists::ListRule;
use super::rule::Rule;
use super::theorem::{Grounds, Theorem};
use crate::base::player::Player;

#[derive(Clone, Debug)]
pub(crate) enum Proof {
    Piles(Box<Theorem<Solution>>),
    Values(Theorem<Grundy>),
    List(Theorem<ListRule>),
    Claim(Theorem<Claimed>),
}

impl Proof {
    pub fn grounds(&self) -> &Grounds {
        match self {
            Self::Piles(theorem) => theorem,
            Self::Values(theorem) => theorem,
            Self::List(theorem) => theorem,
            Self::Claim(theorem) => theorem,
        }
    }

    /// Where `player` wins moving first, if the theorem has a formula for that.
    pub fn rule(&self, player: Player) -> Option<Rule> {
        match self {
            Self::Piles(theorem) => Some(theorem.statement().rules()?[player].clone()),
            Self::Values(theorem) => theorem.winning_condition().map(Rule::from),
            Self::List(theorem) => Some(theorem.statement().rules[player].clone()),
            Self::Claim(theorem) => {
                let claimed = theorem.statement();
                (claimed.player == player).then(|| claimed.formula.clone().into())
            }
        }
    }

    /// The condition on the cases that it speaks of, unless it speaks of every position.
    pub fn given(&self) -> Option<&Expr> {
        match self {
            Self::Claim(theorem) => {
                Some(&theorem.statement().given).filter(|&given| *given != Expr::TRUE)
            }
            _ => None,
        }
    }

    /// How it was shown, if it is about a list.
    pub fn route(&self) -> Option<Route> {
        match self {
            Self::Piles(_) => None,
            Self::Values(theorem) => Some(Route::Values(theorem.statement().method)),
            Self::List(theorem) => Some(Route::Rule(theorem.statement().argument)),
            Self::Claim(theorem) => theorem.statement().route,
        }
    }
}
