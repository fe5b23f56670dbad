//! Limits that say the same of every place in some lists, as conditions on one place.
//!
//! Past a problem's own variables comes one for the member of each list, and then one for the index.

use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Fold, Label, List};
use crate::kernel::game::Problem;

impl Problem {
    pub fn member_variable(&self, list: usize) -> usize {
        self.variables.len() + list
    }

    pub fn index_variable(&self) -> usize {
        self.member_variable(self.lists.len())
    }

    /// The list for whose member `variable` stands.
    pub fn list_of_member(&self, variable: usize) -> Option<usize> {
        let list = variable.checked_sub(self.variables.len());
        list.filter(|&list| list < self.lists.len())
    }

    /// What `condition` says of one place, if it goes through a whole list or through all its indices.
    pub fn at_one_place(&self, condition: &Expr) -> Option<Expr> {
        let Expr::Fold(Fold::All, each) = condition else {
            return None;
        };
        let List::Generator(each) = &**each else {
            return None;
        };
        let test = Expr::any([!each.condition.clone(), each.element.clone()]);
        let member = |list: usize| Expr::Var(self.member_variable(list));
        let stop = match &each.source {
            List::Var(list, _) if *list < self.lists.len() => {
                return Some(test.bind(each.binder, &member(*list)));
            }
            List::Range([from, stop, step]) if *from == Expr::int(0) && *step == Expr::int(1) => {
                stop
            }
            _ => return None,
        };
        let at_the_index = |node: &Expr| match node {
            Expr::Item(list, index)
                if let List::Var(list, _) = **list
                    && **index == Expr::Bound(each.binder)
                    && self.is_length_of(stop, list) =>
            {
                Some(member(list))
            }
            _ => None,
        };
        let index = Expr::Var(self.index_variable());
        let test = test.rewrite(&at_the_index).bind(each.binder, &index);
        let has_a_member = test.mentions(|variable| self.list_of_member(variable).is_some());
        has_a_member.then_some(test)
    }

    fn is_length_of(&self, value: &Expr, list: usize) -> bool {
        let length_of = |list: usize| self.lists.get(list).map(|own| own.length);
        length_of(list).is_some_and(|length| match value {
            Expr::Fold(Fold::Len, other) if let List::Var(other, _) = **other => {
                length_of(other) == Some(length)
            }
            _ => *value == Expr::Var(length) || self.formula(length) == Some(value),
        })
    }

    /// The bounds of all the variables of a place.
    pub(super) fn bounds_at_a_place(&self) -> Vec<Interval> {
        let members = self.lists.iter().map(|list| list.bounds.clone());
        let own = self.bounds.iter().cloned();
        own.chain(members).chain([Interval::at_least(0)]).collect()
    }

    /// `expr`, which is about any one place, for the first.
    pub(super) fn at_the_first_place(&self, expr: &Expr) -> Expr {
        expr.rewrite(&|node| match *node {
            Expr::Var(variable) if let Some(list) = self.list_of_member(variable) => {
                let list = List::Var(list, Label(self.lists[list].name.as_str().into()));
                Some(Expr::Item(Box::new(list), Box::new(Expr::int(0))))
            }
            Expr::Var(variable) if variable == self.index_variable() => Some(Expr::int(0)),
            _ => None,
        })
    }
}

/// Whether `condition` is on a range of indices, rather than on the members of one list.
pub(super) fn goes_by_index(condition: &Expr) -> bool {
    matches!(condition, Expr::Fold(_, list) if matches!(list.origin(), List::Range(_)))
}
