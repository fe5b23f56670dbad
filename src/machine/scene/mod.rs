//! The notation's expressions as code. All of it is one function of two kinds of term, numbers and lists.
//!
//! The code evaluates all that the tree walker would, so it loses no error. It may evaluate more, since
//! a fault only hands the question back to the walker.

mod lists;
mod numbers;

use super::builder::Builder;
use super::memory::WalkedCall;
use super::routine::Number;
use crate::kernel::expr::{Expr, List, Term, TermRef};

/// The registers that hold the values of names. One whose value fits no word has none.
#[derive(Clone, Default)]
pub(crate) struct Scene {
    pub(super) variables: Vec<Option<Number>>,
    pub(super) lists: Vec<Option<Number>>,
    /// Each with its binder, the innermost last.
    bound: Vec<(usize, Number)>,
}

fn named(builder: &mut Builder, register: Option<&Option<Number>>) -> Number {
    (register.copied().flatten()).unwrap_or_else(|| builder.give_up())
}

impl Scene {
    /// The same with `value` for a variable.
    pub(super) fn with(&self, variable: usize, value: Number) -> Self {
        let mut scene = self.clone();
        (scene.variables).resize(self.variables.len().max(variable + 1), None);
        scene.variables[variable] = Some(value);
        scene
    }

    /// With these as its first variables.
    pub fn of(piles: &[Number]) -> Self {
        Self::default().with_piles(piles)
    }

    pub(super) fn with_piles(&self, piles: &[Number]) -> Self {
        let piles = piles.iter().enumerate();
        piles.fold(self.clone(), |scene, (pile, &value)| {
            scene.with(pile, value)
        })
    }

    pub(super) fn set_list(&mut self, list: usize, members: Number) {
        self.lists.resize(self.lists.len().max(list + 1), None);
        self.lists[list] = Some(members);
    }

    fn binding(&self, binder: usize, value: Number) -> Self {
        let mut scene = self.clone();
        scene.bound.push((binder, value));
        scene
    }

    fn bound(&self, builder: &mut Builder, binder: usize) -> Number {
        let found = self.bound.iter().rfind(|own| own.0 == binder);
        found.map_or_else(|| builder.give_up(), |own| own.1)
    }

    /// The value of `term`, a call with these arguments, by the tree walker.
    fn walked(&self, builder: &mut Builder, term: Term, arguments: &[Term]) -> Number {
        let mut operands: Vec<Number> = (arguments.iter())
            .map(|argument| match argument {
                Term::Number(number) => self.number(builder, number),
                Term::List(list) => self.list(builder, list),
            })
            .collect();
        // The body of a definition may read any pile or parameter.
        let mut names = [0, 0];
        if !matches!(term, Term::List(List::Apply(..))) {
            names = [self.variables.len(), self.lists.len()];
            let read = term.as_ref().terms();
            for variable in 0..names[0] {
                let is_read = read.contains(&TermRef::Number(&Expr::Var(variable)));
                operands.push(match is_read {
                    true => named(builder, self.variables.get(variable)),
                    false => builder.literal(0),
                });
            }
            for list in 0..names[1] {
                let is_it = |own: &TermRef<'_>| matches!(own, TermRef::List(List::Var(id, _)) if *id == list);
                operands.push(match read.iter().any(is_it) {
                    true => named(builder, self.lists.get(list)),
                    false => builder.literal(0),
                });
            }
        }
        let call = WalkedCall {
            term,
            depths: arguments.iter().map(|own| own.as_ref().depth()).collect(),
            variables: names[0],
            lists: names[1],
        };
        builder.walk(call, &operands)
    }
}
