//! What a solver must see before the rule makes sense.

use super::markdown::{bullets, code};
use crate::base::text;
use crate::check::Known;
use crate::kernel::expr::{Expr, Fold, Generator, List};
use crate::kernel::game::{Field, Shape};
use crate::render::words::rule;
use crate::report::editorial::Editorial;

/// A rule that reads more totals than this has no one idea.
const MAX_TOTALS: usize = 5;

impl Editorial {
    pub(super) fn idea(&self) -> Option<String> {
        if matches!(self.game.shape(), Shape::Sum(_)) {
            return Some(self.idea_of_a_sum());
        }
        let known = self.known()?;
        let pattern = format!(
            "Solve the small positions by brute force: one is won just when some move leaves a lost one{}.\n\
             Then look for a pattern in the answers.\n",
            self.game.win_without_a_move()
        );
        let paragraphs = known.proof().is_none().then_some(pattern).into_iter();
        let paragraphs = Vec::from_iter(paragraphs.chain(self.totals(known)));
        (!paragraphs.is_empty()).then(|| paragraphs.join("\n"))
    }

    /// The few numbers that the rule reads of the lists.
    fn totals(&self, known: &Known) -> Option<String> {
        let formula = known.rule(self.players[0])?.formula();
        let mut totals: Vec<&Expr> = Vec::new();
        outermost_totals(&formula, &mut totals);
        let reads_more =
            formula.mentions(|variable| !self.game.is_parameter(Field::Number(variable)));
        if self.game.singles() > 0 || reads_more || totals.len() > MAX_TOTALS {
            return None;
        }
        let words = totals.iter().map(|total| match self.in_words(total) {
            Some(words) => format!("{words} ({})", self.show(total)),
            None => self.show(total),
        });
        let matters = match known.is_a_guess() {
            true => "seems to matter",
            false => "matters",
        };
        let lead = format!("All that {matters} of the piles, however many there are,");
        match &Vec::from_iter(words)[..] {
            [] => None,
            [only] => Some(format!("{lead} is one total: {only}.\n")),
            several => Some(format!(
                "{lead} is a few totals:\n\n{}",
                bullets(several.to_vec())
            )),
        }
    }

    fn in_words(&self, total: &Expr) -> Option<String> {
        let is_the_piles =
            |list: &List| self.game.piles.len() == 1 && *list == self.game.whole_list(0);
        let Expr::Fold(fold, list) = total else {
            return None;
        };
        if let List::Generator(each) = &**list {
            return self
                .counted(*fold, each)
                .filter(|_| is_the_piles(&each.source));
        }
        let words = match fold {
            _ if !is_the_piles(list) => return None,
            Fold::Sum => "the number of stones in all",
            Fold::Xor => "the xor of their sizes",
            Fold::Min => "the smallest one",
            Fold::Max => "the largest one",
            Fold::Len => "their number",
            Fold::Gcd => "their greatest common divisor",
            Fold::Any | Fold::All | Fold::Lcm => return None,
        };
        Some(words.into())
    }

    /// A total that counts the piles of some kind, or asks whether there is one.
    fn counted(&self, fold: Fold, each: &Generator) -> Option<String> {
        let kind = match fold {
            // A test such as `0 in a` has no name for a pile, and is plain as it stands.
            _ if &*each.name.0 == "_member" => return None,
            Fold::Len => each.condition.clone(),
            Fold::Sum if each.element == Expr::TRUE => each.condition.clone(),
            Fold::Sum | Fold::Any | Fold::All
                if each.element.is_boolean() && each.condition == Expr::TRUE =>
            {
                each.element.clone()
            }
            _ => return None,
        };
        let mut names = self.input.problem.variables.clone();
        let kind = kind.bind(each.binder, &Expr::Var(names.len()));
        names.push(each.name.0.to_string());

        let kind = rule::condition(&kind, &|expr| code(expr.show(&names)));
        let pile = code(text::printable(&each.name.0));
        Some(match fold {
            Fold::Any => format!("whether {kind} for some pile {pile}"),
            Fold::All => format!("whether {kind} for every pile {pile}"),
            _ => format!("the number of piles {pile} where {kind}"),
        })
    }
}

/// Adds each different part of `expr` that reads a list, and stands in no other such part.
fn outermost_totals<'a>(expr: &'a Expr, totals: &mut Vec<&'a Expr>) {
    let is_a_total = matches!(
        expr,
        Expr::Fold(..) | Expr::Item(..) | Expr::Compare(..) | Expr::Defined(_)
    );
    if !is_a_total || !expr.reads_list(|_| true) {
        expr.children()
            .for_each(|child| outermost_totals(child, totals));
    } else if !totals.contains(&expr) {
        totals.push(expr);
    }
}
