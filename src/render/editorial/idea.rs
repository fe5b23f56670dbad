//! What a solver must see before the rule makes sense.

use super::markdown::{bullets, code};
use crate::base::text;
use crate::check::Known;
use crate::kernel::expr::{End, Expr, Fold, Generator, List};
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
        self.game.lists().first()?;
        let formula = known.rule(self.players[0])?.formula();
        let mut totals: Vec<&Expr> = Vec::new();
        outermost_totals(&formula, &mut totals);
        let reads_more =
            formula.mentions(|variable| !self.game.is_parameter(Field::Number(variable)));
        let is_telling = totals.iter().any(|total| self.in_words(total).is_some());
        if reads_more || !is_telling || totals.len() > MAX_TOTALS {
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
            [only] => Some(format!("{lead} is one thing: {only}.\n")),
            several => Some(format!("{lead} is this:\n\n{}", bullets(several.to_vec()))),
        }
    }

    fn in_words(&self, total: &Expr) -> Option<String> {
        let (fold, list) = match total {
            Expr::Fold(fold, list) => (*fold, &**list),
            Expr::Item(list, index) => return self.by_its_place(list, index),
            _ => return None,
        };
        if let List::Generator(each) = list {
            return match self.is_the_piles(&each.source) {
                true => self.counted(fold, each),
                false => self.first_index(fold, each),
            };
        }
        let words = match fold {
            Fold::Sum => "the number of stones in all",
            Fold::Xor => "the xor of their sizes",
            Fold::Min => "the smallest one",
            Fold::Max => "the largest one",
            Fold::Len => "their number",
            Fold::Gcd => "their greatest common divisor",
            Fold::Any | Fold::All | Fold::Lcm => return None,
        };
        match list {
            _ if self.is_the_piles(list) => Some(words.into()),
            List::Slice(slice) if self.is_the_piles(&slice.list) && slice.step == Expr::int(2) => {
                let parity = match &slice.ends {
                    [End::Open, End::Open] => "even",
                    [End::At(start), End::Open] if *start == Expr::int(1) => "odd",
                    _ => return None,
                };
                Some(format!("for the piles with an {parity} index, {words}"))
            }
            _ => None,
        }
    }

    fn is_the_piles(&self, list: &List) -> bool {
        self.game.lists().len() == 1 && *list == self.game.whole_list(0)
    }

    /// A pile at either end of the list.
    fn by_its_place(&self, list: &List, index: &Expr) -> Option<String> {
        let (list, place) = match list.counted_back(index) {
            Some((list, back)) => (
                list,
                ["last one", "last but one"].get((-&back).index()?.checked_sub(1)?)?,
            ),
            None => (
                list,
                ["first one", "second one"].get(index.as_int()?.index()?)?,
            ),
        };
        self.is_the_piles(list).then(|| format!("the {place}"))
    }

    /// The least or the greatest of the indices that meet a condition.
    fn first_index(&self, fold: Fold, each: &Generator) -> Option<String> {
        let end = match fold {
            Fold::Min => "first",
            Fold::Max => "last",
            _ => return None,
        };
        let length = Expr::Fold(Fold::Len, Box::new(self.game.whole_list(0)));
        let indices = List::Range([Expr::int(0), length, Expr::int(1)]);
        let (index, kind) = self.kind_of(each, &each.condition);
        (each.source == indices && each.element == Expr::Bound(each.binder))
            .then(|| format!("the {end} index {index} where {kind}"))
    }

    /// The name of a loop, and a condition on it.
    fn kind_of(&self, each: &Generator, condition: &Expr) -> (String, String) {
        let mut names = self.input.problem.variables.clone();
        let condition = condition.bind(each.binder, &Expr::Var(names.len()));
        names.push(each.name.0.to_string());
        (
            code(text::printable(&each.name.0)),
            rule::condition(&condition, &|expr| code(expr.show(&names))),
        )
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
        let (pile, kind) = self.kind_of(each, &kind);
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
