//! Where an expression has no value.

use super::{Expr, List, Op};
use crate::base::error::{Error, Result};

impl Expr {
    /// True just where evaluation stops at a division by zero or an index outside its list.
    /// It is to be read with `x // 0` and `x % 0` as 0. Any other way to fail is undecided.
    pub fn failure(&self) -> Result<Self> {
        let outside = |what: &str| Error::undecided(format!("{what} is outside linear arithmetic"));
        let own = match self {
            Self::If(parts) => {
                let in_branch = parts[0]
                    .clone()
                    .choose(parts[1].failure()?, parts[2].failure()?);
                return Ok(Self::any([parts[0].failure()?, in_branch]));
            }
            Self::And(parts) | Self::Or(parts) => {
                let mut later = Self::FALSE;
                for part in parts.iter().rev() {
                    let goes_on = if matches!(self, Self::And(_)) {
                        part.clone()
                    } else {
                        !part.clone()
                    };
                    later = Self::any([part.failure()?, Self::all([goes_on, later])]);
                }
                return Ok(later);
            }
            Self::Binary(Op::Div | Op::Mod, _, divisor) => match divisor.as_int() {
                Some(divisor) => Self::int(divisor.is_zero()),
                None => (**divisor).clone().with(Op::Eq, 0),
            },
            Self::Item(list, index) => {
                let length = match &**list {
                    List::Values(values) => values.len(),
                    List::Items(items) => items.len(),
                    _ => return Err(outside("a list that cannot be written out")),
                };
                Self::any([
                    (**index).clone().with(Op::Lt, 0),
                    (**index).clone().with(Op::Ge, length),
                ])
            }
            Self::Binary(Op::Shl | Op::Shr | Op::Pow, _, amount)
                if amount.as_int().is_none_or(|amount| amount.is_negative()) =>
            {
                return Err(outside("a power or a shift by an unknown"));
            }
            Self::Call(builtin, _) => return Err(outside(&format!("{}()", builtin.row().name))),
            Self::Fold(..) if !self.unrolled().has_lists() => return self.unrolled().failure(),
            Self::Fold(..)
            | Self::Bound(_)
            | Self::Compare(..)
            | Self::Defined(_)
            | Self::Ask(_) => {
                return Err(outside("a list that cannot be written out"));
            }
            _ => Self::FALSE,
        };
        let inner: Vec<Self> = self.children().map(Self::failure).collect::<Result<_>>()?;
        Ok(Self::any(inner.into_iter().chain([own])))
    }
}
