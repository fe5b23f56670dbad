//! A game on a list: its small positions, how to win by its rule, and why that is right for every length.

use super::markdown::{fenced, prose};
use crate::base::text;
use crate::kernel::Grounds;
use crate::kernel::lists::{Argument, Step};
use crate::play::Position;
use crate::render::words::{capitalised, lists};
use crate::report::editorial::Editorial;
use crate::report::small_lists::SmallLists;

impl Editorial {
    pub(super) fn small_lists(&self, sample: &SmallLists) -> String {
        let with = match super::parameters(&sample.parameters) {
            values if values.is_empty() => values,
            values => format!("with {values}, "),
        };
        let mover = self.mover(self.players[0]);
        let (verb, shown) = match sample.lost.len() <= sample.won.len() {
            true => ("loses", &sample.lost),
            false => ("wins", &sample.won),
        };
        let lead = capitalised(&format!(
            "{with}take the lists of up to {}, each of {} to {} stones, that the limits allow.",
            text::plural(sample.longest, "pile"),
            sample.sizes[0],
            sample.sizes[1]
        ));
        let order = match sample.is_unordered {
            true => ", in any order",
            false => "",
        };
        let rows = text::wrapped(shown.iter().map(Position::to_string), "");
        let mut text = match rows.strip_suffix(',') {
            Some(rows) => format!(
                "{lead}\n{mover} {verb} just these{order}:\n\n{}",
                fenced("text", &format!("{rows}\n"))
            ),
            None => format!("{lead}\n{mover} {verb} none of them.\n"),
        };
        if let Some([from, to]) = &sample.winning_move {
            let step = prose(&self.game.step(from, to));
            text += &format!("\nFor example, a way to win from {from} is to {step}.\n");
        }
        text
    }

    pub(super) fn list_strategy(&self, argument: Argument) -> String {
        let how = match argument.step {
            Step::Tokens => {
                "Work out the xor of the tokens' values, and move a token whose value has the highest bit of that xor, so that\n\
                 the xor becomes 0. Any token of a cell will do."
            }
            Step::FiniteTotals => {
                "To find one, go through the piles once, and keep track of the values that the rule's totals can have after a move."
            }
            Step::OneMoving => {
                "To find one, take each pile in turn: the totals of the other piles tell what it must become."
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
                "For the first, all that matters of the piles that a move leaves alone is their totals, and it holds whatever those are.\n\
                 For the second, suppose that a won list had no winning move. Then none of its piles would have one; but piles that have\n\
                 none under those totals never add up to them."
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
