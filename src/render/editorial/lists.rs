//! How to win by a rule over a list, and why it is right for every length.

use crate::kernel::Grounds;
use crate::kernel::lists::{Argument, Step};
use crate::render::words::lists;
use crate::report::editorial::Editorial;

impl Editorial {
    pub(super) fn list_strategy(&self, argument: Argument) -> String {
        let how = match argument.step {
            Step::Tokens => {
                "Work out the xor of the tokens' values, and move a token whose value has the highest bit of that xor, so that\n\
                 the xor becomes 0. Any token of a cell will do."
            }
            Step::FiniteTotals => {
                "The rule reads only a few totals of the list, each with few values. Go through the piles once, keeping the\n\
                 values that the totals can have after a move, and pick a move that ends in a lost one."
            }
            Step::OneMoving => {
                "The rule reads only a few totals of the list. For each pile, work out the totals of the others, and look for\n\
                 a move on that pile that makes the whole a lost list. A move on every pile, if there is one, is tried by itself."
            }
        };
        format!("From a won list, move to one that the rule calls lost for the opponent.\n{how}\n")
    }

    pub(super) fn list_proof(&self, theorem: &Grounds, argument: Argument, scope: &str) -> String {
        let step = match argument.step {
            Step::Tokens => {
                "- Each pile counts the tokens in one cell. A move is made with one token and looks at no other, so the game is a\n  \
                 sum of tokens, and by the theorem of Sprague and Grundy the xor of their values decides it.\n\
                 - The rule's term for a cell is the value of a token there: the least value that none of its options has. Two\n  \
                 tokens in one cell cancel, so only the cells with an odd count matter."
            }
            Step::FiniteTotals => {
                "- Sort the piles into *kinds*, by what a pile adds to the rule's totals before a move and after one. There are\n  \
                 finitely many kinds.\n\
                 - For the step, all that matters of a list is its totals and those that its moves can leave. Adding one pile at a\n  \
                 time, of each kind, reaches only finitely many such summaries, and the step holds in each."
            }
            Step::OneMoving => {
                "- Of the piles that a move leaves alone, only the totals matter. Whatever those are, no move leads from a lost list\n  \
                 to a list that the opponent loses.\n\
                 - Take totals that the rule calls won, and the piles that can have no winning move under them. Adding such piles,\n  \
                 one at a time, never gives those totals. So every won list has a winning move."
            }
        };
        format!(
            "The game ends: {}.\n\n\
             So it is enough to show one step: a list is won just when some move leaves a lost one{}.\n\n\
             {step}\n\n\
             `oneortwo` worked this out with finite automata, and so the rule is {} {scope}{}.\n",
            lists::ending(theorem, argument, &|expr| self.show(expr)),
            self.game.win_without_a_move(),
            theorem.status(),
            self.assumptions(theorem)
        )
    }
}
