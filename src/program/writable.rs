//! Which expressions a program can be written from.

use crate::base::error::{Error, Result};
use crate::kernel::expr::{Expr, Fold, List, TermRef};

/// Refuses `term` if it has a form that no writer knows.
pub(super) fn expect_writable(term: TermRef<'_>) -> Result<()> {
    match term.terms().into_iter().find_map(unwritten) {
        Some(what) => Err(Error::undecided(format!(
            "no program can be written with {what}"
        ))),
        None => Ok(()),
    }
}

fn unwritten(term: TermRef<'_>) -> Option<String> {
    Some(match term {
        TermRef::Number(Expr::Fold(Fold::Gcd | Fold::Lcm, _)) => {
            "the `gcd` or `lcm` of a list".into()
        }
        TermRef::Number(Expr::Compare(..)) => "a comparison of lists".into(),
        TermRef::Number(Expr::Defined(call)) | TermRef::List(List::Defined(call)) => {
            format!("`{}`, which calls itself", call.name.0)
        }
        TermRef::Number(_) => return None,
        TermRef::List(list) => match list {
            List::Var(..)
            | List::Values(_)
            | List::Items(_)
            | List::Repeat(..)
            | List::Range(_)
            | List::Call(..)
            | List::Generator(_) => return None,
            List::Apply(function, _) => format!("`{}`", function.row().name),
            List::Join(_) => "`+` on lists".into(),
            List::Slice(_) => "a slice".into(),
            List::If(..) => "a conditional between lists".into(),
            List::Loop(..) if list.depth() == 1 => "several loops in one generator".into(),
            _ => "a list of lists".into(),
        },
    })
}
