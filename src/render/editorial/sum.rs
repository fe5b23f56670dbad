//! Why the xor of Grundy values decides a sum, and why those values are right.

use super::markdown::{code, fenced, table};
use crate::check::GrundyFunction;
use crate::kernel::Grounds;
use crate::kernel::expr::Expr;
use crate::kernel::grundy::{Method, Recurrence};
use crate::render::words::{grundy, rule};
use crate::report::editorial::Editorial;

pub(super) const HOW_TO_WIN: &str = "\
Always move so that the xor of the piles' Grundy values becomes 0. If the xor is `s`, and not 0, then some pile's value `v`
has the top binary digit of `s`. So `v ^ s < v`, and that pile has a move to the value `v ^ s`, which makes the xor 0.

The opponent cannot do the same. No move keeps a pile's value, so from a xor of 0 every move leaves one that is not 0. You
therefore always have a reply, and it is the opponent who runs out of moves.
";

impl Editorial {
    pub(super) fn idea_of_a_sum(&self) -> String {
        let splits = match self
            .game
            .list
            .as_ref()
            .is_some_and(|list| list.changes_length())
        {
            true => " Several piles together have the xor of their values.",
            false => "",
        };
        let text = format!(
            "A move changes one pile and looks at no other, so each pile is a game of its own. Give a pile its *Grundy value*:\n\
             the least number, from 0 up, that is not the value of anything that one move can make of it.{splits}\n\
             \n\
             By the theorem of Sprague and Grundy, the game is then Nim on those values: the player to move wins exactly when\n\
             their xor is not 0. What is left is to find the value of one pile.\n"
        );
        match &self.first_values {
            Some(values) => format!("{text}\n{}", fenced("text", &values.table())),
            None => text,
        }
    }

    pub(super) fn rule_of_values(&self, values: &GrundyFunction) -> String {
        let game = &self.of_one_pile;
        let show = |expr: &Expr| self.show_of_one_pile(expr);
        let pile = &game.piles[0];
        let value = code(format!("g({pile})"));
        let mut paragraphs: Vec<String> = Vec::new();
        match values.readable_formula() {
            Some(mut formula @ Expr::If(_)) => {
                let mut rows: Vec<[String; 2]> = Vec::new();
                while let Expr::If(parts) = formula {
                    rows.push([rule::condition(&parts[0], &show), show(&parts[1])]);
                    formula = &parts[2];
                }
                rows.push(["otherwise".into(), show(formula)]);
                paragraphs.push(format!("The Grundy value {value} of one pile is:\n"));
                paragraphs.push(table(["First case that applies", &value], rows));
            }
            Some(formula) => paragraphs.push(format!(
                "The Grundy value {value} of one pile is {}.\n",
                show(formula)
            )),
            None => paragraphs.push(format!(
                "{}The code holds the table of the values {value}.\n",
                grundy::function(game, values)
            )),
        }
        if let Some(Recurrence {
            start,
            period: period @ 2..,
            saltus: 0,
        }) = values.readable_formula().and(values.recurrence)
        {
            paragraphs.push(format!(
                "So from a pile of {start} on, the values repeat with period {period}.\n"
            ));
        }
        paragraphs.push(format!(
            "The player to move wins exactly when the xor of {value} over all the piles is not 0.\n"
        ));
        paragraphs.join("\n")
    }

    /// The proof of a rule that comes from the values, or was compared with them.
    pub(super) fn values_proof(&self, theorem: &Grounds, method: Method, scope: &str) -> String {
        let argument = match method {
            Method::MexStep => format!(
                "Use induction on {}, which is less in whatever a move leaves of a pile. Assume that the formula gives the\n\
                 value of all that one move can leave. Then two facts make it right for the pile too:\n\
                 \n\
                 - No move leaves the value that the formula gives the pile.\n\
                 - For each smaller value, some move leaves it.\n\
                 \n\
                 Both hold for a pile of any size.",
                self.weight(&theorem.ending().weight())
            ),
            Method::GuySmith { heaps } => format!(
                "Work out the values of the first {heaps} piles from the definition. This is an octal game: a move takes a few stones, and\n\
                 may split what is left. By the theorem of Guy and Smith, the values of such a game, once they have repeated for as\n\
                 long as these have, repeat for ever."
            ),
        };
        format!(
            "{argument}\nIn this way the rule was {} by `oneortwo` {scope}{}.\n",
            theorem.status(),
            self.assumptions(theorem)
        )
    }
}
