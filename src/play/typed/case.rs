//! Filling in a case or a position from typed words.

use std::sync::Arc;

use super::named::NamedWords;
use super::numbers::{integer, natural};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::source::suggest;
use crate::base::text::{self, plural, quote};
use crate::kernel::game::{Field, Game, Limit, State};
use crate::play::StartingPosition;
use crate::play::fields::{
    case_fields, has_several_lists, has_start, is_list, name, open_fields, parameter_fields,
    told_by, ways_to_give,
};

pub(super) struct CaseBuilder<'a> {
    game: &'a Game,
    budget: &'a Budget,
    case: State,
    /// The variables that have a value, from the user or from the length of a list.
    settled: Vec<usize>,
}

impl<'a> CaseBuilder<'a> {
    /// It begins with what the overrides have set.
    pub fn new(game: &'a Game, budget: &'a Budget) -> Self {
        let problem = &game.problem;
        let mut case = problem.blank_case();
        let mut settled: Vec<usize> = Vec::new();
        for count in problem.counts() {
            case.values[count] = Int::ONE;
        }
        for (variable, name) in problem.variables.iter().enumerate() {
            if let Some(value) = game.constants.get(name).and_then(|value| value.as_int()) {
                case.values[variable] = value.clone();
                settled.push(variable);
            }
        }
        for (index, list) in problem.lists.iter().enumerate() {
            if let Some(members) = &list.fixed {
                case.lists[index] = Arc::clone(members);
                case.values[list.length] = members.len().into();
                settled.push(list.length);
            }
        }
        Self {
            game,
            budget,
            case,
            settled,
        }
    }

    fn refusal(&self, message: impl Into<String>) -> Error {
        Error::input(message).with_fix(ways_to_give(self.game))
    }

    /// A case from bare numbers. Its one list takes those that the other names leave.
    pub fn in_order(mut self, mut words: &[&str]) -> Result<StartingPosition> {
        let whole = case_fields(self.game);
        let fields = if whole.len() == words.len() && !whole.iter().any(is_list) {
            whole
        } else {
            open_fields(self.game)
        };
        if has_several_lists(&fields) {
            return Err(self.refusal("bare numbers do not tell where each list of a case ends"));
        }
        let has_list = fields.iter().any(is_list);
        let singles = fields.len() - usize::from(has_list);
        let spare = words.len().checked_sub(singles);
        let Some(spare) = spare.filter(|&spare| has_list || spare == 0) else {
            return Err(self.refusal(format!(
                "a case has {}{}, not {}",
                if has_list { "at least " } else { "" },
                plural(singles, "number"),
                words.len()
            )));
        };
        for field in fields {
            let (own, rest) = words.split_at(if is_list(&field) { spare } else { 1 });
            self.put(field, own)?;
            words = rest;
        }
        self.into_case()
    }

    /// A case, unless a pile that `start` works out is named.
    pub fn by_name(mut self, named: &NamedWords<'_>) -> Result<StartingPosition> {
        let game = self.game;
        let input = case_fields(game);
        let is_worked_out = |pile: &&String| input.iter().all(|&field| name(game, field) != *pile);
        let mut worked_out = game.piles.iter().filter(is_worked_out);
        if has_start(game) && !worked_out.any(|pile| named.contains_key(pile.as_str())) {
            let numbers = game
                .problem
                .layout
                .iter()
                .flat_map(|layout| layout.fields());
            let optional = numbers.filter(|field| !is_list(field)).collect();
            self.put_named(named, &[], open_fields(game), optional)?;
            return self.into_case();
        }
        let variable = |name: &String| game.problem.variables.iter().position(|own| own == name);
        let lengths: Vec<Option<usize>> = game
            .lists()
            .iter()
            .map(|list| variable(&list.length))
            .collect();
        let optional = lengths
            .iter()
            .flatten()
            .copied()
            .map(Field::Number)
            .collect();
        self.put_named(named, &game.piles, parameter_fields(game), optional)?;
        self.into_position(named, &lengths)
    }

    /// Takes the `needed` fields and any `optional` ones. The names must be those and all the `piles`.
    fn put_named(
        &mut self,
        named: &NamedWords<'_>,
        piles: &[String],
        needed: Vec<Field>,
        optional: Vec<Field>,
    ) -> Result<()> {
        let game = self.game;
        let names = |fields: &[Field]| -> Vec<&str> {
            let piles = piles.iter().map(String::as_str);
            piles
                .chain(fields.iter().map(|&field| name(game, field)))
                .collect()
        };
        let fields = [&needed[..], &optional].concat();
        let known = names(&fields);
        if let Some(word) = named.keys().find(|word| !known.contains(word)) {
            let whole = if piles.is_empty() { "case" } else { "position" };
            let nearest = suggest(word, names(&needed));
            return Err(self.refusal(format!("a {whole} has no {}; {nearest}", quote(word))));
        }
        let mut missing = names(&needed);
        missing.retain(|name| !named.contains_key(name));
        if !missing.is_empty() {
            let missing = text::list(missing.iter().map(quote), "and");
            return Err(self.refusal(format!("no value was given for {missing}")));
        }
        for field in fields {
            if let Some(words) = named.get(name(game, field)) {
                self.put(field, words)?;
            }
        }
        Ok(())
    }

    /// They may be negative only if `bounds` allow that.
    pub fn numbers(&self, words: &[&str], bounds: &Interval) -> Result<Vec<Int>> {
        let number = |word: &&str| {
            self.budget.spend(word.len())?;
            match bounds.never_below(0) {
                true => natural(self.game, word),
                false => integer(self.game, word),
            }
        };
        words.iter().map(number).collect()
    }

    fn one(&self, name: &str, words: &[&str], bounds: &Interval) -> Result<Int> {
        match &self.numbers(words, bounds)?[..] {
            [value] => Ok(value.clone()),
            all => Err(Error::input(format!(
                "`{name}` is one number, not {}",
                plural(all.len(), "number")
            ))),
        }
    }

    fn put(&mut self, field: Field, words: &[&str]) -> Result<()> {
        let problem = &self.game.problem;
        match field {
            Field::Number(variable) => {
                let value = self.one(name(self.game, field), words, &problem.bounds[variable])?;
                self.settle(variable, value)
            }
            Field::List(index) => {
                let list = &problem.lists[index];
                self.case.lists[index] = self.numbers(words, &list.bounds)?.into();
                self.settle(list.length, words.len().into())
            }
        }
    }

    fn settle(&mut self, variable: usize, value: Int) -> Result<()> {
        let old = &mut self.case.values[variable];
        if self.settled.contains(&variable) && *old != value {
            let name = &self.game.problem.variables[variable];
            return Err(Error::input(format!(
                "`{name}` cannot be both {old} and {value}"
            )));
        }
        *old = value;
        self.settled.push(variable);
        Ok(())
    }

    /// Holds each list to the formula for its length. A number that the length tells gets its value so.
    fn tie_lengths(&mut self) -> Result<()> {
        let problem = &self.game.problem;
        for list in &problem.lists {
            let Some(formula) = problem.formula(list.length) else {
                continue;
            };
            let length = self.case.values[list.length].clone();
            if let Some((variable, factor, constant)) = told_by(problem, list.length)
                && !self.settled.contains(&variable)
            {
                self.settle(
                    variable,
                    (&length - &constant).div_floor(&factor).max(Int::ZERO),
                )?;
            }
            if self.case.eval(formula, self.budget)? != length {
                return Err(Error::input(format!(
                    "`{}` has `{}` numbers, which is not {length}",
                    list.name,
                    formula.show(&problem.variables)
                )));
            }
        }
        Ok(())
    }

    /// Rules may assume the limits on parameters. Those on piles say only what a judge will ask.
    fn expect_allowed_parameters(&self) -> Result<()> {
        let (game, case) = (self.game, &self.case);
        let numbers = game.piles.len()..game.width();
        let is_on_parameters = |Limit { condition, .. }: &&Limit| {
            !condition.mentions(|variable| !numbers.contains(&variable))
                && !condition.reads_list(|list| !game.problem.lists[list].is_parameter)
        };
        for limit in game.problem.limits.iter().filter(is_on_parameters) {
            limit.expect(case, self.budget)?;
        }
        let is_allowed = |field: &Field| match *field {
            Field::Number(variable) => {
                game.problem.bounds[variable].contains(&case.values[variable])
            }
            Field::List(list) => {
                let bounds = &game.problem.lists[list].bounds;
                case.lists[list]
                    .iter()
                    .all(|member| bounds.contains(member))
            }
        };
        match parameter_fields(game)
            .iter()
            .find(|field| !is_allowed(field))
        {
            Some(&field) => Err(Error::input(format!(
                "the limits allow no case with this `{}`",
                name(game, field)
            ))),
            None => Ok(()),
        }
    }

    fn into_case(mut self) -> Result<StartingPosition> {
        self.tie_lengths()?;
        self.expect_allowed_parameters()?;
        let mut unlimited = (*self.game.problem).clone();
        unlimited.limits.clear();
        unlimited.complete(&mut self.case, self.budget)?;
        StartingPosition::of_case(self.game, self.case, self.budget)
    }

    /// `lengths` has the variable for the length of each list of piles, if that has a name.
    fn into_position(
        mut self,
        named: &NamedWords<'_>,
        lengths: &[Option<usize>],
    ) -> Result<StartingPosition> {
        let game = self.game;
        let bounds = |pile: usize| Interval {
            low: (!game.is_signed(pile)).then_some(Int::ZERO),
            high: None,
        };
        let words = |pile: usize| &named[game.piles[pile].as_str()];
        let single = |pile: usize| self.one(&game.piles[pile], words(pile), &bounds(pile));
        let singles: Vec<Int> = (0..game.singles()).map(single).collect::<Result<_>>()?;
        let list = |pile: usize| self.numbers(words(pile), &bounds(pile));
        let lists: Vec<Vec<Int>> = (game.singles()..game.piles.len())
            .map(list)
            .collect::<Result<_>>()?;
        for (length, members) in lengths.iter().zip(&lists) {
            if let Some(length) =
                length.filter(|&length| named.contains_key(game.problem.variables[length].as_str()))
            {
                self.settle(length, members.len().into())?;
            }
        }
        self.expect_allowed_parameters()?;
        Ok(StartingPosition {
            parameters: game.has_parameters().then_some(self.case),
            ..game.position_with(&singles, &lists).into()
        })
    }
}
