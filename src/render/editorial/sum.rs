//! Why the xor of Grundy values decides a sum, and why those values are right.

use super::markdown::fenced;
use crate::kernel::Grounds;
use crate::kernel::grundy::Method;
use crate::report::editorial::Editorial;

impl Editorial {
    pub(super) fn xor(&self) -> String {
        let text = "A move changes one pile and looks at no other, so each pile is a game of its own. The *Grundy value* of a pile is\n\
                    the least number, from 0 up, that none of its options has; an option of several piles has the xor of theirs.\n\
                    \n\
                    The player to move wins exactly when the xor of all the piles' values is not 0 (Sprague and Grundy):\n\
                    \n\
                    - No option has its pile's own value, so every move changes the xor. From 0 it cannot stay 0.\n\
                    - If the xor is `s` and not 0, some pile's value `v` has the top binary digit of `s`. Then `v ^ s < v`, so that pile\n  \
                    has an option of value `v ^ s`. That move makes the xor 0, and is the way to win.\n\
                    - With no move left, every value is 0.\n";
        match &self.first_values {
            Some(values) => format!("{text}\n{}", fenced("text", &values.table())),
            None => text.into(),
        }
    }

    /// The proof of a rule that comes from the values, or was compared with them.
    pub(super) fn values_proof(&self, theorem: &Grounds, method: Method, scope: &str) -> String {
        let argument = match method {
            Method::MexStep => format!(
                "Whatever a move leaves of a pile has less of {} than the pile, so play ends. The formula for the values gives each\n\
                 pile the least number that it gives to none of the pile's options, so by induction it is the Grundy value.",
                self.show(&theorem.ending().weight())
            ),
            Method::GuySmith { heaps } => format!(
                "The values come from an exact table of the first {heaps} heaps. By the theorem of Guy and Smith, an octal game that has\n\
                 repeated for so long repeats for ever."
            ),
        };
        format!(
            "{argument} In this way the rule was {} by `oneortwo` {scope}{}.\n",
            theorem.status(),
            self.assumptions(theorem)
        )
    }
}
