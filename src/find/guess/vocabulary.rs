//! What a game's text offers a guess: the fields that bear on the winner, its phrases and its numbers.

use crate::base::int::Int;
use crate::kernel::expr::{Expr, List, TermRef};
use crate::kernel::game::{Field, Game};

impl Game {
    /// The numbers and lists that a case brings, and that bear on who wins it.
    pub(crate) fn telling_fields(&self) -> Vec<Field> {
        let problem = &self.problem;
        let starts = || problem.start.iter().map(|start| &start.1);
        let list_starts = || self.lists().iter().flat_map(|list| &list.start);
        let is_a_pile = |id: usize| self.lists().iter().any(|list| list.id == id);
        let lists = (0..problem.lists.len()).filter(|&id| {
            problem.lists[id].fixed.is_none()
                && (is_a_pile(id)
                    || problem.lists[id].is_parameter
                    || starts().any(|start| Field::List(id).is_read_by(start))
                    || list_starts().any(|start| start.reads_list(|own| own == id)))
        });
        let lists: Vec<usize> = lists.collect();
        let is_read = |variable: usize| {
            let mut readers = starts().chain(list_starts().flat_map(List::expressions));
            variable < self.singles()
                || (self.piles.len()..self.width()).contains(&variable)
                || readers.any(|expr| Field::Number(variable).is_read_by(expr))
                || lists.iter().any(|&id| {
                    let length = problem.lists[id].length;
                    let formula = problem.formula(length);
                    formula.map_or(length == variable, |own| own.mentions(|v| v == variable))
                })
        };
        let is_given = |variable: usize| {
            !problem.is_worked_out(variable) && problem.formula(variable).is_none()
        };
        let numbers = (0..problem.variables.len()).filter(|&own| is_read(own) && is_given(own));
        let numbers: Vec<Field> = numbers.map(Field::Number).collect();
        [numbers, lists.into_iter().map(Field::List).collect()].concat()
    }

    /// Every expression of the moves, the ends, `where`, `play` and `start`.
    pub(super) fn phrases(&self) -> Vec<&Expr> {
        let plain = self
            .moves
            .iter()
            .flatten()
            .flat_map(|one| one.expressions());
        let general = self
            .list
            .iter()
            .flat_map(|rules| rules.moves.iter().flatten());
        let terms = general.flat_map(|one| one.terms()).flat_map(TermRef::terms);
        let numbers = terms.filter_map(|term| match term {
            TermRef::Number(expr) => Some(expr),
            TermRef::List(_) => None,
        });
        let whole = (self.ends().iter().map(|end| &end.condition))
            .chain(self.convention.conditions())
            .chain([&self.legal])
            .chain(self.problem.start.iter().map(|start| &start.1))
            .chain(plain);
        whole.flat_map(Expr::nodes).chain(numbers).collect()
    }

    /// The sizes of the numbers that are written in the rules of play, rising.
    pub(crate) fn written_numbers(&self) -> Vec<Int> {
        numbers_in(self.phrases())
    }
}

/// The sizes of the constants that these very nodes hold, rising.
pub(crate) fn numbers_in(nodes: Vec<&Expr>) -> Vec<Int> {
    let mut numbers: Vec<Int> = Vec::new();
    for node in nodes {
        match node {
            Expr::Const(number) => numbers.push(number.abs()),
            Expr::In(_, members) => numbers.extend(members.iter().map(Int::abs)),
            _ => {}
        }
    }
    numbers.sort();
    numbers.dedup();
    numbers
}
