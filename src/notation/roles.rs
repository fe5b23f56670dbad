//! Which names of the input are piles, which are parameters, and which are neither.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::layout::DeclaredInput;
use super::overrides::{Overrides, refusal};
use super::piles::{Declared, DeclaredList, DeclaredPiles};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::source::Source;
use crate::kernel::expr::{Expr, Fold, List, Op};
use crate::kernel::game::{Definition, Field, InputList, Layout, Limit, MAX_DECLARED, Problem};

pub(super) struct Roles {
    /// Without its start, its own limits and its bounds.
    pub problem: Problem,
    /// Those that are numbers.
    pub parameters: Vec<String>,
}

pub(super) fn without_input(piles: &[String]) -> Roles {
    Roles {
        problem: Problem {
            variables: piles.to_vec(),
            ..Problem::default()
        },
        parameters: Vec::new(),
    }
}

/// A name that is `in_play` is a parameter, unless an override makes it one of the `constants`.
pub(super) fn assign(
    source: Source<'_>,
    input: &DeclaredInput<'_>,
    all_piles: &DeclaredPiles<'_>,
    in_play: &BTreeSet<&str>,
    definitions: &Arc<[Definition]>,
    constants: &mut BTreeMap<String, Expr>,
    overrides: &mut Overrides,
) -> Result<Roles> {
    let piles = &all_piles.names();
    let is_pile = |named: &Declared<'_>| piles.iter().any(|pile| pile == named.name);
    let is_parameter =
        |named: &Declared<'_>| in_play.contains(named.name) && !all_piles.has_name(named.name);
    expect_sound(source, input, all_piles, &is_parameter, constants)?;

    let mut fixed: BTreeMap<&str, Int> = BTreeMap::new();
    for named in input.numbers.iter().filter(|named| is_parameter(named)) {
        fixed.extend(
            overrides
                .number(named.name)?
                .map(|value| (named.name, value)),
        );
    }
    let mut lists: Vec<InputList> = Vec::new();
    for (named, length) in &input.lists {
        let values = if is_parameter(named) {
            overrides.list(named.name)?
        } else {
            None
        };
        if let Some(values) = &values {
            let name = input.numbers[*length].name;
            if *fixed.entry(name).or_insert(values.len().into()) != values.len().into() {
                return Err(refusal(format!(
                    "`{name}` is the length of `{}`",
                    named.name
                )));
            }
        }
        let is_parameter = is_parameter(named) && values.is_none();
        lists.push(InputList {
            name: named.name.into(),
            length: *length,
            is_parameter,
            bounds: Interval {
                low: match &values {
                    Some(values) => values.iter().min().cloned(),
                    None => (is_pile(named) && !all_piles.signed.contains(&named.name))
                        .then_some(Int::ZERO),
                },
                high: None,
            },
            fixed: values,
        });
    }

    let is_open = |named: &&Declared<'_>| is_parameter(named) && !fixed.contains_key(named.name);
    let parameters: Vec<String> = input
        .numbers
        .iter()
        .filter(is_open)
        .map(|named| named.name.into())
        .collect();
    let others = input
        .numbers
        .iter()
        .filter(|named| !is_pile(named) && !is_open(named))
        .map(|named| named.name.into());
    let mut variables: Vec<String> = piles
        .iter()
        .chain(&parameters)
        .cloned()
        .chain(others)
        .collect();

    // The length of a list of piles is a number of the case, even if the input calls it otherwise.
    for list in all_piles
        .lists
        .iter()
        .filter(|list| list.fixed_length().is_none())
    {
        if !variables.iter().any(|name| name == list.length.name) {
            variables.push(list.length.name.into());
        }
    }
    let variable_named = |name: &str| {
        variables
            .iter()
            .position(|variable| variable == name)
            .unwrap_or_default()
    };
    let variable = |number: usize| variable_named(input.numbers[number].name);

    // The input still holds a fixed number, so a limit pins it there.
    let mut limits: Vec<Limit> = Vec::new();
    for (name, value) in fixed {
        limits.push(Limit {
            condition: Expr::Var(variable_named(name)).with(Op::Eq, value.clone()),
            text: format!("{name} == {value}"),
        });
        if !all_piles.has_name(name) {
            constants.insert(name.into(), Expr::Const(value));
        }
    }
    lists
        .iter_mut()
        .for_each(|list| list.length = variable(list.length));
    let numbered: Vec<usize> = (0..input.numbers.len()).map(variable).collect();
    let mut problem = Problem {
        variables,
        lists,
        limits,
        ..Problem::default()
    };
    input.lay_out(source, &mut problem, &numbered, definitions, constants)?;
    Ok(Roles {
        problem,
        parameters,
    })
}

fn expect_sound(
    source: Source<'_>,
    input: &DeclaredInput<'_>,
    piles: &DeclaredPiles<'_>,
    is_parameter: &dyn Fn(&Declared<'_>) -> bool,
    constants: &BTreeMap<String, Expr>,
) -> Result<()> {
    let refuse = |named: &Declared<'_>, message: &str, help: &str| {
        Err(source.mistake(named.place.clone(), message, help))
    };
    let lists = || input.lists.iter().map(|list| &list.0);
    let all = || input.numbers.iter().chain(lists());
    if let Some(named) = all().find(|named| constants.contains_key(named.name)) {
        return refuse(
            named,
            &format!("`{}` is a constant", named.name),
            "drop it from `const`, so that each case brings its own",
        );
    }
    let is_the_list =
        |named: &Declared<'_>| piles.lists.iter().any(|list| list.named.name == named.name);
    if let Some(named) = input.numbers.iter().find(|named| is_the_list(named)) {
        return refuse(
            named,
            &format!("`{}` is a list of piles", named.name),
            "give its length, as in `n, a[n]`",
        );
    }
    if let Some(named) = lists().find(|named| piles.has_name(named.name) && !is_the_list(named)) {
        return refuse(
            named,
            &format!("`{}` is one number, not a list", named.name),
            "choose another name",
        );
    }
    match all().filter(|named| is_parameter(named)).nth(MAX_DECLARED) {
        Some(named) => refuse(
            named,
            "a game has at most eight parameters",
            "a parameter is a name of `input` that a move, `where`, `end` or `play` uses",
        ),
        None => Ok(()),
    }
}

/// The piles that `start` has to work out.
pub(super) fn piles_outside_input(problem: &Problem, piles: usize) -> Vec<usize> {
    let is_outside =
        |layout: &Layout, pile: usize| !layout.fields().any(|field| field == Field::Number(pile));
    (0..piles)
        .filter(|&pile| {
            problem
                .layout
                .as_ref()
                .is_some_and(|layout| is_outside(layout, pile))
        })
        .collect()
}

/// Makes the length that `piles` names agree with the list that a case starts from.
pub(super) fn tie_length(
    source: Source<'_>,
    problem: &mut Problem,
    list: &DeclaredList<'_>,
    starting: &List,
) -> Result<()> {
    let name = list.length.name;
    let length = match starting {
        List::Var(index, _) => Expr::Var(problem.lists[*index].length),
        _ => Expr::Fold(Fold::Len, Box::new(starting.clone())),
    };
    let variable = problem
        .variables
        .iter()
        .position(|own| own == name)
        .unwrap_or_default();
    let is_read = problem
        .layout
        .iter()
        .flat_map(Layout::fields)
        .any(|field| field == Field::Number(variable));
    let stated = list.fixed_length().map(Expr::Const);
    let stated = stated
        .or_else(|| (is_read || problem.is_worked_out(variable)).then_some(Expr::Var(variable)));
    let is_same = |stated: &Expr| {
        *stated == length
            || matches!(length, Expr::Var(own) if problem.formula(own) == Some(stated))
            || problem.start.iter().any(|(own, value)| {
                (*stated == Expr::Var(*own) && *value == length)
                    || (length == Expr::Var(*own) && value == stated)
            })
    };
    if let Some(stated) = stated {
        if !is_same(&stated) {
            let text = format!("{name} == len({})", list.named.name);
            problem.limits.push(Limit {
                condition: stated.op(Op::Eq, length),
                text,
            });
        }
    } else {
        // It is worked out as soon as the piles that it needs are.
        let is_needed = |own: &(usize, Expr)| length.mentions(|other| other == own.0);
        let place = problem
            .start
            .iter()
            .rposition(is_needed)
            .map_or(0, |at| at + 1);
        let needs_it = |value: &Expr| value.mentions(|other| other == variable);
        if needs_it(&length) || problem.start[..place].iter().any(|own| needs_it(&own.1)) {
            return Err(source.mistake(
                list.length.place.clone(),
                &format!("the input does not give `{name}`"),
                "name it in `input`",
            ));
        }
        problem.start.insert(place, (variable, length));
    }
    Ok(())
}
