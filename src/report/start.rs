//! Where `explain` and `play` begin: a position, or the start of a case, as a user gives it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::typed::{natural, pile_words};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::source::suggest;
use crate::base::text::{self, plural, quote};
use crate::kernel::game::{Field, Game, Limit, State};
use crate::play::Position;
use crate::solver::Solver;

pub struct Start {
    pub(crate) piles: Position,
    /// The case that starts here. It is empty if a position was given.
    pub(crate) case: Vec<Entry>,
    /// Holds the values of any parameters that the game leaves open.
    parameters: Option<State>,
}

/// One name of a case, with its value.
pub(crate) struct Entry {
    pub name: String,
    pub numbers: Arc<[Int]>,
    pub is_list: bool,
}

impl From<Position> for Start {
    fn from(piles: Position) -> Self {
        Self {
            piles,
            case: Vec::new(),
            parameters: None,
        }
    }
}

impl Start {
    /// Reads bare numbers such as `3 4`, or names with values such as `a=[1, 2] last=0`.
    pub fn read(game: &Game, text: &str, budget: &Budget) -> Result<Self> {
        if text.contains('=') {
            Reader::new(game, budget).by_name(&named_words(text)?)
        } else {
            Self::of_numbers(game, &pile_words(text).collect::<Vec<&str>>(), budget)
        }
    }

    /// In a game with `start` these are a case, and in any other the piles.
    pub(crate) fn of_numbers(game: &Game, words: &[&str], budget: &Budget) -> Result<Self> {
        if words.is_empty() {
            return Err(Error::input("no numbers were given").with_fix(ways_to_give(game)));
        }
        let reader = Reader::new(game, budget);
        if has_start(game) {
            return reader.in_order(words);
        }
        game.expect_fixed()?;
        let piles = reader.numbers(words, &Interval::at_least(0))?;
        game.expect_piles(piles.len())?;
        Ok(Position(piles).into())
    }

    /// The start of a complete case.
    pub(super) fn of_case(game: &Game, case: State, budget: &Budget) -> Result<Self> {
        let entry = |field: Field| Entry {
            name: name(game, field).into(),
            numbers: match field {
                Field::Number(variable) => case.values[variable..=variable].into(),
                Field::List(list) => Arc::clone(&case.lists[list]),
            },
            is_list: is_list(&field),
        };
        Ok(Self {
            piles: game.start_of(&case, budget)?,
            case: open_fields(game).into_iter().map(entry).collect(),
            parameters: game.has_parameters().then_some(case),
        })
    }

    /// Whether it brings parameters, so that its solver serves no other start.
    pub fn has_parameters(&self) -> bool {
        self.parameters.is_some()
    }

    /// A solver for the game that is played from here.
    pub fn solver(&self, game: &Game, time_limit: Duration) -> Result<Solver> {
        let mut solver = Solver::new(game.clone()).time_limit(time_limit);
        match &self.parameters {
            Some(case) => solver.enter(case),
            None => game.expect_fixed()?,
        }
        Ok(solver)
    }
}

pub(super) fn has_start(game: &Game) -> bool {
    !game.problem.start.is_empty() || game.list.iter().any(|list| list.start.is_some())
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

fn ways_to_give(game: &Game) -> String {
    let piles = game
        .piles
        .iter()
        .enumerate()
        .map(|(index, name)| named_form(name, game.list.is_some() && index == game.member()));
    let parameters = parameter_fields(game)
        .into_iter()
        .map(|field| named_form(name(game, field), is_list(&field)));
    let position = piles.chain(parameters).collect::<Vec<String>>().join(" ");
    match form_of_a_case(game) {
        Some(case) => format!("give a case as `{case}`, or a position as `{position}`"),
        None => format!("give the size of each pile, in order or as `{position}`"),
    }
}

fn name(game: &Game, field: Field) -> &str {
    match field {
        Field::Number(variable) => &game.problem.variables[variable],
        Field::List(list) => &game.problem.lists[list].name,
    }
}

fn is_list(field: &Field) -> bool {
    matches!(field, Field::List(_))
}

fn has_several_lists(fields: &[Field]) -> bool {
    fields.iter().copied().filter(is_list).count() > 1
}

/// The input less its count and the lengths of its lists.
fn case_fields(game: &Game) -> Vec<Field> {
    let problem = &game.problem;
    let is_implied = |field: &Field| {
        let lengths = problem.lists.iter().map(|list| list.length);
        let mut implied = lengths.chain(problem.count());
        implied.any(|variable| *field == Field::Number(variable))
    };
    let fields = problem.layout.iter().flat_map(|layout| layout.fields());
    fields.filter(|field| !is_implied(field)).collect()
}

/// The same less the parameters that an override has set.
fn open_fields(game: &Game) -> Vec<Field> {
    let mut fields = case_fields(game);
    fields.retain(|&field| match field {
        Field::Number(_) => !game.constants.contains_key(name(game, field)),
        Field::List(list) => game.problem.lists[list].fixed.is_none(),
    });
    fields
}

/// What a position needs beside its piles.
fn parameter_fields(game: &Game) -> Vec<Field> {
    let list = game.list_parameter();
    let length = list.map(|list| game.problem.lists[list].length);
    let numbers = (game.piles.len()..game.width()).filter(|&variable| Some(variable) != length);
    let numbers = numbers.map(Field::Number);
    numbers.chain(list.map(Field::List)).collect()
}

/// Each name with the words of its value.
type Named<'a> = BTreeMap<&'a str, Vec<&'a str>>;

fn named_words(text: &str) -> Result<Named<'_>> {
    let unnamed = |word: &str| {
        Error::input(format!("{} has no name", quote(word)))
            .with_fix("name all the numbers or none, as in `a=[1, 2] k=3`")
    };
    // Each piece between two signs holds a value, and then the next name.
    let pieces: Vec<&str> = text.split('=').collect();
    let mut named = Named::new();
    let mut current: Option<&str> = None;
    for (index, piece) in pieces.iter().enumerate() {
        let (inside, after) = piece.split_once(']').unwrap_or((piece, ""));
        let [mut words, mut rest] =
            [inside, after].map(|part| pile_words(part).collect::<Vec<&str>>());
        let mut next: Option<&str> = None;
        if index + 1 < pieces.len() {
            let missing = || Error::input("expected a name before `=`");
            next = Some(rest.pop().or_else(|| words.pop()).ok_or_else(missing)?);
        }
        if let Some(word) = rest.first().or(words.first().filter(|_| current.is_none())) {
            return Err(unnamed(word));
        }
        if let Some(name) = current
            && named.insert(name, words).is_some()
        {
            return Err(Error::input(format!("{} is given twice", quote(name))));
        }
        current = next;
    }
    Ok(named)
}

/// Fills in a case from words.
struct Reader<'a> {
    game: &'a Game,
    budget: &'a Budget,
    case: State,
    /// The variables that have a value, from the user or from the length of a list.
    settled: Vec<usize>,
}

impl<'a> Reader<'a> {
    /// It begins with what the overrides have set.
    fn new(game: &'a Game, budget: &'a Budget) -> Self {
        let problem = &game.problem;
        let mut case = problem.blank_case();
        let mut settled: Vec<usize> = Vec::new();
        if let Some(count) = problem.count() {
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
    fn in_order(mut self, mut words: &[&str]) -> Result<Start> {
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
    fn by_name(mut self, named: &Named<'_>) -> Result<Start> {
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
        let length = game.list.as_ref().and_then(|list| variable(&list.length));
        let optional = length.map(Field::Number).into_iter().collect();
        self.put_named(named, &game.piles, parameter_fields(game), optional)?;
        self.into_position(named, length)
    }

    /// Takes the `needed` fields and any `optional` ones. The names must be those and all the `piles`.
    fn put_named(
        &mut self,
        named: &Named<'_>,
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
    fn numbers(&self, words: &[&str], bounds: &Interval) -> Result<Vec<Int>> {
        let number = |word: &&str| {
            self.budget.spend(word.len())?;
            match word.strip_prefix('-').filter(|_| !bounds.never_below(0)) {
                Some(size) => natural(self.game, size).map(|size| -&size),
                None => natural(self.game, word),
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

    /// Rules may assume the limits on parameters. Those on piles say only what a judge will ask.
    fn expect_allowed_parameters(&self) -> Result<()> {
        let (game, case) = (self.game, &self.case);
        let numbers = game.piles.len()..game.width();
        let is_on_parameters = |Limit { condition, .. }: &&Limit| {
            !condition.mentions(|variable| !numbers.contains(&variable))
                && !condition.reads_list(|list| Some(list) != game.list_parameter())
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

    fn into_case(mut self) -> Result<Start> {
        self.expect_allowed_parameters()?;
        let mut unlimited = (*self.game.problem).clone();
        unlimited.limits.clear();
        unlimited.complete(&mut self.case, self.budget)?;
        Start::of_case(self.game, self.case, self.budget)
    }

    /// `length` is the variable for the length of the list of piles.
    fn into_position(mut self, named: &Named<'_>, length: Option<usize>) -> Result<Start> {
        let (game, natural) = (self.game, Interval::at_least(0));
        let singles = game.piles.len() - usize::from(game.list.is_some());
        let pile = |name: &String| self.one(name, &named[name.as_str()], &natural);
        let mut piles: Vec<Int> = game.piles[..singles]
            .iter()
            .map(pile)
            .collect::<Result<_>>()?;
        if let Some(list) = &game.list {
            let members = self.numbers(&named[game.piles[singles].as_str()], &natural)?;
            if let Some(length) = length.filter(|_| named.contains_key(list.length.as_str())) {
                self.settle(length, members.len().into())?;
            }
            piles.splice(list.place..list.place, members);
        }
        self.expect_allowed_parameters()?;
        Ok(Start {
            parameters: game.has_parameters().then_some(self.case),
            ..Position(piles).into()
        })
    }
}
