//! Conditions with "there is", and the sets where they hold.

use std::collections::BTreeMap;

use super::automaton::Automaton;
use super::expr::{Expr, Op, StepFunction, Unary};
use super::translate::set_of;
use crate::base::budget::Budget;
use crate::base::error::Result;

/// A statement about integers. In it `x // 0` and `x % 0` are 0, and an item outside its list is
/// arbitrary; whoever needs Python's meaning also asks about [`Expr::failure`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Formula {
    Holds(Expr),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    /// Just one of the two is true.
    Differ(Box<[Formula; 2]>),
    /// No variable of a surrounding formula is among the names.
    Exists {
        names: Vec<usize>,
        such_that: Expr,
        body: Box<Formula>,
    },
}

impl From<Expr> for Formula {
    fn from(condition: Expr) -> Self {
        Self::Holds(condition)
    }
}

impl std::ops::Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

impl Formula {
    pub fn and(self, other: impl Into<Self>) -> Self {
        Self::All(vec![self, other.into()])
    }

    pub fn or(self, other: impl Into<Self>) -> Self {
        Self::Any(vec![self, other.into()])
    }

    pub fn differs(self, other: impl Into<Self>) -> Self {
        Self::Differ(Box::new([self, other.into()]))
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Holds(_) => &[],
            Self::Not(part) | Self::Exists { body: part, .. } => std::slice::from_ref(part),
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Differ(parts) => &parts[..],
        }
    }

    /// Its conditions, from left to right.
    pub fn conditions(&self) -> Vec<&Expr> {
        let own = match self {
            Self::Holds(condition)
            | Self::Exists {
                such_that: condition,
                ..
            } => Some(condition),
            _ => None,
        };
        own.into_iter()
            .chain(self.parts().iter().flat_map(Self::conditions))
            .collect()
    }

    /// A number above all its variables and names.
    pub fn variable_count(&self) -> usize {
        let own = match self {
            Self::Holds(condition) => condition.variable_count(),
            Self::Exists {
                names, such_that, ..
            } => names
                .iter()
                .map(|name| name + 1)
                .fold(such_that.variable_count(), usize::max),
            _ => 0,
        };
        self.parts()
            .iter()
            .map(Self::variable_count)
            .fold(own, usize::max)
    }

    /// A copy with each condition changed.
    pub fn map(&self, change: &dyn Fn(&Expr) -> Expr) -> Self {
        let map = |part: &Self| part.map(change);
        match self {
            Self::Holds(condition) => Self::Holds(change(condition)),
            Self::Not(part) => !map(part),
            Self::All(parts) => Self::All(parts.iter().map(map).collect()),
            Self::Any(parts) => Self::Any(parts.iter().map(map).collect()),
            Self::Differ(parts) => Self::Differ(Box::new(parts.each_ref().map(map))),
            Self::Exists {
                names,
                such_that,
                body,
            } => Self::Exists {
                names: names.clone(),
                such_that: change(such_that),
                body: Box::new(map(body)),
            },
        }
    }
}

impl Expr {
    /// A number above all its variables.
    pub fn variable_count(&self) -> usize {
        match self {
            Self::Var(variable) => variable + 1,
            _ => self.children().map(Self::variable_count).max().unwrap_or(0),
        }
    }

    /// The same truth, with constants folded away and each number that is tested compared with 0.
    /// It may drop a part that can fail, so [`Self::failure`] must be asked of the original.
    pub fn as_test(&self) -> Self {
        match self {
            Self::Const(value) => Self::int(!value.is_zero()),
            Self::And(parts) => Self::all(parts.iter().map(Self::as_test)),
            Self::Or(parts) => Self::any(parts.iter().map(Self::as_test)),
            Self::Unary(Unary::Not, operand) => !operand.as_test(),
            Self::If(parts) => parts[0]
                .as_test()
                .branch(parts[1].as_test(), parts[2].as_test()),
            _ if self.is_boolean() => self.clone(),
            _ => self.clone().with(Op::Ne, 0),
        }
    }

    /// [`Self::choose`], where the condition may be a constant.
    pub fn branch(self, then: Self, otherwise: Self) -> Self {
        match self.as_bool() {
            Some(true) => then,
            Some(false) => otherwise,
            None => self.choose(then, otherwise),
        }
    }
}

/// Turns linear formulas into sets. Each part is cut down to the tuples that matter as soon as it is
/// built, since relations between many tracks are large until something ties the tracks together.
pub(crate) struct SetBuilder<'a> {
    atoms: BTreeMap<Expr, Automaton>,
    budget: &'a Budget,
}

impl<'a> SetBuilder<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            atoms: BTreeMap::new(),
            budget,
        }
    }

    /// The members of `within` where `formula` holds.
    pub fn formula(&mut self, formula: &Formula, within: &Automaton) -> Result<Automaton> {
        let budget = self.budget;
        match formula {
            Formula::Holds(condition) => self.condition(condition, within),
            Formula::Not(part) => within.without(&self.formula(part, within)?, budget),
            Formula::All(parts) => parts
                .iter()
                .try_fold(within.clone(), |set, part| self.formula(part, &set)),
            Formula::Any(parts) => parts
                .iter()
                .try_fold(Automaton::constant(false), |set, part| {
                    set.or(&self.formula(part, within)?, budget)
                }),
            Formula::Differ(parts) => self
                .formula(&parts[0], within)?
                .differs(&self.formula(&parts[1], within)?, budget),
            Formula::Exists {
                names,
                such_that,
                body,
            } => {
                assert!(!names.iter().any(|name| within.tracks().contains(name)));
                let chosen = self.condition(such_that, within)?;
                self.formula(body, &chosen)?
                    .exists(|track| names.contains(&track), budget)
            }
        }
    }

    /// The members of `within` where `condition` holds.
    pub fn condition(&mut self, condition: &Expr, within: &Automaton) -> Result<Automaton> {
        /// A condition on so few tracks is built whole, which lets it be reused.
        const FEW_TRACKS: usize = 3;
        let budget = self.budget;
        if within.is_empty() || *condition == Expr::TRUE {
            return Ok(within.clone());
        }
        let variables = (0..condition.variable_count())
            .filter(|&variable| condition.mentions(|other| other == variable));
        if variables.count() > FEW_TRACKS && StepFunction::of(condition).is_none() {
            match condition {
                Expr::Unary(Unary::Not, part) => {
                    return within.without(&self.condition(part, within)?, budget);
                }
                Expr::And(parts) => {
                    return parts
                        .iter()
                        .try_fold(within.clone(), |set, part| self.condition(part, &set));
                }
                Expr::Or(parts) => {
                    return parts
                        .iter()
                        .try_fold(Automaton::constant(false), |set, part| {
                            set.or(&self.condition(part, within)?, budget)
                        });
                }
                Expr::If(parts) => {
                    let then = self.condition(&parts[0], within)?;
                    let otherwise = within.without(&then, budget)?;
                    return self
                        .condition(&parts[1], &then)?
                        .or(&self.condition(&parts[2], &otherwise)?, budget);
                }
                _ => {}
            }
        }
        if !self.atoms.contains_key(condition) {
            self.atoms
                .insert(condition.clone(), set_of(condition, budget)?);
        }
        within.and(&self.atoms[condition], budget)
    }
}
