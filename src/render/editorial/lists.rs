//! A game on a list: how to win by its rule, and why that is right for every length.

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
                "To find such a move, go through the piles once, and keep track of the values that the rule's totals can have after a move."
            }
            Step::OneMoving => {
                "To find such a move, try each pile in turn: the rule and the other piles tell what it would have to become."
            }
        };
        format!(
            "From a won list, always move to one that the rule calls lost for the opponent.\n{how}\n"
        )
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
                "The rule cannot tell two piles apart if they add the same to its totals, before a move and after one. So there are only\n\
                 a few *kinds* of pile, and the totals too can take only a few values. Building a list up one pile at a time therefore\n\
                 meets only finitely many situations, and both facts hold in each."
            }
            Step::OneMoving => {
                "The rule reads only a few totals, and a move changes them only through the piles that it touches. So the first fact is\n\
                 about those piles and the totals of the rest, and it holds whatever these are.\n\
                 \n\
                 For the second, fix the totals of a list that the rule calls won, and ask which piles offer no winning move under them.\n\
                 No list made of such piles alone has those totals. So some pile of the list does offer one."
            }
        };
        format!(
            "The game ends, since {}.\n\
             So by induction it is enough to show two facts:\n\
             \n\
             - From a list that the rule calls lost, every move leaves one that it calls won.\n\
             - From a list that it calls won, some move leaves one that it calls lost{}.\n\
             \n\
             {step}\n\
             \n\
             `oneortwo` went through these cases, and so the rule is {} {scope}{}.\n",
            lists::ending(theorem, argument, &|expr| self.weight(expr)),
            self.game.win_without_a_move(),
            theorem.status(),
            self.assumptions(theorem)
        )
    }
}
