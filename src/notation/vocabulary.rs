//! The names that an expression may use.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::kernel::expr::{Expr, Fold, Label, List};
use crate::kernel::game::{Definition, Game, Problem};

#[derive(Clone, Default)]
pub(crate) struct Vocabulary {
    pub numbers: BTreeMap<String, Expr>,
    pub lists: BTreeMap<String, List>,
    /// For each list, a number that those of one length share. They can be compared member by member.
    pub lengths: BTreeMap<String, usize>,
    pub definitions: Arc<[Definition]>,
    /// The name of a length that moves change, which nothing may use, and its list.
    pub unstable: Option<(String, String)>,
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
            ..Self::default()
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
            vocabulary.lengths.insert(list.name.clone(), list.length);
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

    /// The same with the list of piles, if the game has one, as it is at the position in view.
    pub fn with_list_of(self, game: &Game) -> Self {
        match &game.list {
            Some(list) => self.with_list(
                &game.piles[game.member()],
                &list.length,
                list.id,
                list.changes_length(),
            ),
            None => self,
        }
    }

    pub fn with_list(mut self, name: &str, length: &str, id: usize, changes_length: bool) -> Self {
        let list = List::Var(id, Label(name.into()));
        self.numbers.remove(name);
        self.numbers.remove(length);
        if changes_length {
            self.unstable = Some((length.into(), name.into()));
        } else {
            self.numbers
                .insert(length.into(), Expr::Fold(Fold::Len, Box::new(list.clone())));
        }
        self.lists.insert(name.into(), list);
        self
    }

    pub fn with_definitions(self, definitions: &Arc<[Definition]>) -> Self {
        Self {
            definitions: Arc::clone(definitions),
            ..self
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.numbers
            .keys()
            .chain(self.lists.keys())
            .chain(self.definitions.iter().map(|own| &own.name))
            .map(String::as_str)
    }
}
