//! The argument for a rule by Grundy values, in words.

use crate::kernel::Grounds;
use crate::kernel::grundy::Method;

/// Why the xor decides, in an indented line.
pub const XOR: &str = "  The game is a sum, so by the theorem of Sprague and Grundy the xor of its piles' values decides it.\n";

/// Why the values behind a theorem are right, in indented lines.
pub fn argument(theorem: &Grounds, method: Method) -> String {
    let game = theorem.game();
    let weight = theorem.ending().weight().show(game.variables());
    let ending = match &game.list {
        Some(list) if list.changes_length() => {
            format!("each part that a move leaves has less of {weight} than its pile, and that")
        }
        Some(_) => format!("every move lowers {weight} in one pile, and that"),
        None => format!("every move lowers {weight}, which"),
    };
    match method {
        Method::MexStep => format!(
            "  The game ends: {ending} cannot fall for ever.\n  The mex step holds: each value is the least that no option has.\n"
        ),
        Method::GuySmith { heaps } => format!(
            "  This rests on the exact table of the first {heaps} heaps. By the theorem of Guy and Smith,\n  an octal game that has repeated for so long repeats for ever.\n"
        ),
    }
}
