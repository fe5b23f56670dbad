//! The values that the questions of `output` give to piles.

use super::intervals::Bounds;
use crate::base::interval::Interval;
use crate::kernel::expr::{Ask, Expr, List, Term, TermRef};
use crate::kernel::game::Text;

/// What a question puts in place of a pile.
#[derive(Clone)]
struct Replacement {
    pile: usize,
    /// Holds the number, or each member of the list.
    values: Interval,
    may_be_empty: bool,
}

/// Each pile that a question in `text` replaces, with an interval that holds its value or its members there.
pub(crate) fn replaced_in(text: &Text, bounds: &Bounds<'_>) -> Vec<(usize, Interval)> {
    let all = in_text(text, bounds).into_iter();
    all.map(|own| (own.pile, own.values)).collect()
}

/// Whether a question in `text` may be about an empty list of piles.
pub(super) fn may_ask_of_no_piles(text: &Text, bounds: &Bounds<'_>) -> bool {
    in_text(text, bounds).iter().any(|own| own.may_be_empty)
}

fn in_text(text: &Text, bounds: &Bounds<'_>) -> Vec<Replacement> {
    let number = |number: &Expr, bounds: &Bounds<'_>| in_term(TermRef::Number(number), bounds);
    match text {
        Text::Winner(ask) => number(&ask.clone().expr(), bounds),
        Text::Several(texts) => texts
            .iter()
            .flat_map(|text| in_text(text, bounds))
            .collect(),
        Text::Loop(each) => {
            let inner = bounds.within(each);
            [
                in_term(TermRef::List(&each.source), bounds),
                number(&each.condition, &inner),
                in_text(&each.element, &inner),
            ]
            .concat()
        }
        Text::If(condition, texts) => [
            number(condition, bounds),
            in_text(&texts[0], bounds),
            in_text(&texts[1], bounds),
        ]
        .concat(),
        Text::Join(_, text) => in_text(text, bounds),
        Text::Literal(_) | Text::Number(_) | Text::List(_) => text
            .terms()
            .into_iter()
            .flat_map(|term| in_term(term, bounds))
            .collect(),
    }
}

fn in_term(term: TermRef<'_>, bounds: &Bounds<'_>) -> Vec<Replacement> {
    let (inner, mut found) = match term {
        TermRef::List(List::Generator(each)) => (bounds.within(each), Vec::new()),
        TermRef::List(List::Loop(_, each)) => (bounds.within(each), Vec::new()),
        TermRef::Number(Expr::Ask(ask)) => (bounds.clone(), replaced(ask, bounds)),
        _ => (
            term.binders().0.fold(bounds.clone(), |inner, binder| {
                inner.binding(binder, Interval::default())
            }),
            Vec::new(),
        ),
    };
    for (place, operand) in term.operands().into_iter().enumerate() {
        found.extend(in_term(
            operand,
            if place < term.binders().1 {
                bounds
            } else {
                &inner
            },
        ));
    }
    found
}

fn replaced(ask: &Ask, bounds: &Bounds<'_>) -> Vec<Replacement> {
    let replacement = |(pile, term): &(usize, Term)| {
        let (values, may_be_empty) = match term {
            Term::Number(number) => (bounds.of(number), false),
            Term::List(list) => {
                let list = bounds.of_list(list);
                (list.members, !list.length.never_below(1))
            }
        };
        Replacement {
            pile: *pile,
            values,
            may_be_empty,
        }
    };
    ask.replaced.iter().map(replacement).collect()
}
