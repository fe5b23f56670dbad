//! The names that an expression may use.

use super::token::is_name;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::kernel::expr::{Expr, Fold, Label, List};
use crate::kernel::game::{Definition, PileList, Problem};

#[derive(Clone, Default)]
pub(crate) struct Vocabulary {
    pub numbers: BTreeMap<String, Expr>,
    pub lists: BTreeMap<String, List>,
    /// For each list, the name of its length. Those with the same can be compared member by member.
    pub lengths: BTreeMap<String, String>,
    pub definitions: Arc<[Definition]>,
    /// The name of a length that moves change, which play may not use, and its list.
    pub unstable: Option<(String, String)>,
    /// In a move: the fields of `any` pile, which is a list of them.
    pub fields: Vec<String>,
    /// In `output`: the piles, in the order of their declaration. They are the fields of a position.
    pub asked: Vec<AskedPile>,
}

#[derive(Clone)]
pub(crate) struct AskedPile {
    pub name: String,
    /// Its place among the game's piles.
    pub pile: usize,
    pub is_list: bool,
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
            vocabulary
                .lengths
                .insert(list.name.clone(), problem.variables[list.length].clone());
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

    /// The same with each list of piles, and its length, as it is at the position in view. `piles` has the names.
    pub fn with_lists(mut self, piles: &[String], lists: &[PileList]) -> Self {
        for (own, name) in lists.iter().zip(&piles[piles.len() - lists.len()..]).rev() {
            let list = List::Var(own.id, Label(name.as_str().into()));
            self.numbers.remove(name);
            if is_name(&own.length) {
                self.numbers.insert(
                    own.length.clone(),
                    Expr::Fold(Fold::Len, Box::new(list.clone())),
                );
            }
            self.lists.insert(name.clone(), list);
            self.lengths.insert(name.clone(), own.length.clone());
        }
        self
    }

    /// The same where moves change the length of the list `name`.
    pub fn without_length(mut self, name: &str, length: &str) -> Self {
        self.numbers.remove(length);
        Self {
            unstable: Some((length.into(), name.into())),
            ..self
        }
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
