//! What every layer needs: errors, budgets, integers, players and safe text.

pub(crate) mod budget;
pub(crate) mod cells;
pub(crate) mod clock;
pub(crate) mod decimal;
pub(crate) mod error;
pub(crate) mod forecast;
pub(crate) mod int;
pub(crate) mod interval;
pub(crate) mod linear;
pub(crate) mod obstacle;
pub(crate) mod place;
pub(crate) mod player;
pub(crate) mod point;
pub(crate) mod primes;
pub(crate) mod random;
pub(crate) mod repeats;
pub(crate) mod setting;
pub(crate) mod source;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod text;
pub(crate) mod wide;
