//! The names that an expression may use.

use std::collections::BTreeMap;

use crate::kernel::expr::{Expr, Label, List};
use crate::kernel::game::Problem;

#[derive(Default)]
pub(crate) struct Vocabulary {
    pub numbers: BTreeMap<String, Expr>,
    pub lists: BTreeMap<String, List>,
}

impl Vocabulary {
    /// A constant goes before a variable of its name, which is then a parameter that the user fixed.
    pub fn of_numbers(variables: &[String], constants: &BTreeMap<String, Expr>) -> Self {
        let mut numbers: BTreeMap<String, Expr> = variables
            .iter()
            .cloned()
            .zip((0..).map(Expr::Var))
            .collect();
        numbers.extend(constants.clone());
        Self {
            numbers,
            lists: BTreeMap::new(),
        }
    }

    /// For limits, the start and claims: every name of the game.
    pub fn of_case(problem: &Problem, constants: &BTreeMap<String, Expr>) -> Self {
        let mut vocabulary = Self::of_numbers(&problem.variables, constants);
        for (index, list) in problem.lists.iter().enumerate() {
            let meaning = match &list.fixed {
                Some(values) => List::Values(values.clone()),
                None => List::Var(index, Label(list.name.as_str().into())),
            };
            vocabulary.lists.insert(list.name.clone(), meaning);
        }
        vocabulary
    }

    /// For moves: of the variables, only the first `width`.
    pub fn of_play(problem: &Problem, width: usize, constants: &BTreeMap<String, Expr>) -> Self {
        let mut vocabulary = Self::of_case(problem, constants);
        vocabulary
            .numbers
            .retain(|_, meaning| !meaning.mentions(|variable| variable >= width));
        vocabulary.lists.retain(|_, meaning| !matches!(meaning, List::Var(index, _) if !problem.lists[*index].is_parameter));
        vocabulary
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.numbers
            .keys()
            .chain(self.lists.keys())
            .map(String::as_str)
    }
}
