//! A state, the moves from it, and valid cases.

mod case;
mod fixed;
mod form;
mod legal;
mod list;
mod list_fixed;
mod piles;
mod sum;
mod walk;

pub(crate) use self::list::ListGame;
pub(crate) use self::sum::Family;
pub(crate) use self::walk::{Choice, Site};
