//! The names that a user gives values to, for a case or for a position.

use crate::base::int::Int;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Game, Problem};

pub(crate) fn has_start(game: &Game) -> bool {
    game.problem.open.is_empty() && (!game.problem.start.is_empty() || game.starts_a_list())
}

/// How a case is typed, as in `k a...`, if bare numbers are a case.
pub(crate) fn form_of_a_case(game: &Game) -> Option<String> {
    let fields = open_fields(game);
    let needs_names = has_several_lists(&fields);
    let form = |&field: &Field| match (name(game, field), is_list(&field)) {
        (name, is_list) if needs_names => named_form(name, is_list),
        (name, true) => format!("{name}..."),
        (name, false) => name.into(),
    };
    has_start(game).then(|| fields.iter().map(form).collect::<Vec<String>>().join(" "))
}

fn named_form(name: &str, is_list: bool) -> String {
    format!("{name}={}", if is_list { "[...]" } else { "..." })
}

pub(super) fn ways_to_give(game: &Game) -> String {
    let piles = game
        .declared_order()
        .into_iter()
        .map(|pile| named_form(&game.piles[pile], pile >= game.singles()));
    let parameters = parameter_fields(game)
        .into_iter()
        .map(|field| named_form(name(game, field), is_list(&field)));
    let position = piles.chain(parameters).collect::<Vec<String>>().join(" ");
    match form_of_a_case(game) {
        Some(case) => format!("give a case as `{case}`, or a position as `{position}`"),
        None if game.lists().len() > 1 => format!("give a position as `{position}`"),
        None => format!("give the size of each pile, in order or as `{position}`"),
    }
}

pub(crate) fn name(game: &Game, field: Field) -> &str {
    match field {
        Field::Number(variable) => &game.problem.variables[variable],
        Field::List(list) => &game.problem.lists[list].name,
    }
}

pub(super) fn is_list(field: &Field) -> bool {
    matches!(field, Field::List(_))
}

pub(super) fn has_several_lists(fields: &[Field]) -> bool {
    fields.iter().copied().filter(is_list).count() > 1
}

/// The one variable that the length of a list tells, as `a[2*n + 1]` tells n, with that factor and constant.
pub(super) fn told_by(problem: &Problem, length: usize) -> Option<(usize, Int, Int)> {
    let sum = problem.formula(length)?.linear();
    match &Vec::from_iter(sum.terms)[..] {
        [(Expr::Var(variable), factor)] => Some((*variable, factor.clone(), sum.constant)),
        _ => None,
    }
}

/// The input less its counts, the lengths of its lists, and the numbers that those tell.
pub(super) fn case_fields(game: &Game) -> Vec<Field> {
    let problem = &game.problem;
    let is_implied = |field: &Field| {
        let lengths = problem.lists.iter().map(|list| list.length);
        let told = lengths
            .clone()
            .filter_map(|length| Some(told_by(problem, length)?.0));
        let mut implied = lengths.chain(told).chain(problem.counts());
        implied.any(|variable| *field == Field::Number(variable))
    };
    let fields = problem.layout.iter().flat_map(|layout| layout.fields());
    fields.filter(|field| !is_implied(field)).collect()
}

/// The same less the parameters that an override has set.
pub(super) fn open_fields(game: &Game) -> Vec<Field> {
    let mut fields = case_fields(game);
    fields.retain(|&field| match field {
        Field::Number(_) => !game.constants.contains_key(name(game, field)),
        Field::List(list) => game.problem.lists[list].fixed.is_none(),
    });
    fields
}

/// What a position needs beside its piles.
pub(crate) fn parameter_fields(game: &Game) -> Vec<Field> {
    let is_a_length = |variable: usize| {
        game.list_parameters()
            .any(|list| game.problem.lists[list].length == variable)
    };
    let numbers = (game.piles.len()..game.width()).filter(|&variable| !is_a_length(variable));
    numbers
        .map(Field::Number)
        .chain(game.list_parameters().map(Field::List))
        .collect()
}
