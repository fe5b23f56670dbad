//! The functions of the public library. Their types are meant to last, so they show little of ours.

mod derivation;
mod export;
mod judging;
mod values;
mod verdict;

pub use self::derivation::{Derivation, derive};
pub use self::export::{Export, Test};
pub use self::values::{GrundyValues, grundy};
pub use self::verdict::{Verdict, check};
use crate::kernel::Proof;
use crate::kernel::expr::Expr;

/// What a proof takes from the limits, as an expression, if anything.
fn assumptions(proof: &Proof) -> Option<String> {
    let theorem = proof.grounds();
    let assumes = Some(theorem.assumes()).filter(|&own| *own != Expr::TRUE)?;
    Some(assumes.show(&theorem.game().problem.variables))
}
