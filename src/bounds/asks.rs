//! The values that the questions of `output` give to piles.

use super::intervals::Bounds;
use crate::base::interval::Interval;
use crate::kernel::expr::{Ask, Expr, List, Term, TermRef};
use crate::kernel::game::Text;

/// Each pile that a question in `text` replaces, with an interval that holds its value or its members there.
pub(crate) fn replaced_in(text: &Text, bounds: &Bounds<'_>) -> Vec<(usize, Interval)> {
    let number = |number: &Expr, bounds: &Bounds<'_>| in_term(TermRef::Number(number), bounds);
    match text {
        Text::Winner(ask) => number(&ask.clone().expr(), bounds),
        Text::Several(texts) => texts
            .iter()
            .flat_map(|text| replaced_in(text, bounds))
            .collect(),
        Text::Loop(each) => {
            let inner = bounds.within(each);
            [
                in_term(TermRef::List(&each.source), bounds),
                number(&each.condition, &inner),
                replaced_in(&each.element, &inner),
            ]
            .concat()
        }
        Text::If(condition, texts) => [
            number(condition, bounds),
            replaced_in(&texts[0], bounds),
            replaced_in(&texts[1], bounds),
        ]
        .concat(),
        Text::Join(_, text) => replaced_in(text, bounds),
        Text::Literal(_) | Text::Number(_) | Text::List(_) => text
            .terms()
            .into_iter()
            .flat_map(|term| in_term(term, bounds))
            .collect(),
    }
}

fn in_term(term: TermRef<'_>, bounds: &Bounds<'_>) -> Vec<(usize, Interval)> {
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

fn replaced(ask: &Ask, bounds: &Bounds<'_>) -> Vec<(usize, Interval)> {
    let values = |term: &Term| match term {
        Term::Number(number) => bounds.of(number),
        Term::List(list) => bounds.of_list(list).members,
    };
    ask.replaced
        .iter()
        .map(|(pile, term)| (*pile, values(term)))
        .collect()
}
