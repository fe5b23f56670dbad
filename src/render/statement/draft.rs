//! A statement while it is being written, in Markdown or in LaTeX.

use std::cell::RefCell;

use crate::base::player::Player;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Fold, List};
use crate::kernel::game::{Field, Game};

/// How a language of documents sets what is not our own prose.
pub(in crate::render) struct Markup {
    /// Any text, so that it stays text.
    pub text: fn(&str) -> String,
    /// A text that is to be printed just so.
    pub verbatim: fn(&str) -> String,
    /// A formula, in which these names of lists stand for a member.
    pub formula: fn(&str, &[&str]) -> String,
    pub bullets: fn(Vec<String>) -> String,
}

pub(in crate::render) struct Statement<'a> {
    pub(super) game: &'a Game,
    pub(super) input: &'a Input,
    pub(super) first: Player,
    pub(super) markup: &'a Markup,
    /// The formulas that have been shown since their words were last explained.
    pub(super) shown: RefCell<Vec<String>>,
}

impl<'a> Statement<'a> {
    pub fn new(game: &'a Game, input: &'a Input, first: Player, markup: &'a Markup) -> Self {
        Self {
            game,
            input,
            first,
            markup,
            shown: RefCell::default(),
        }
    }

    /// Where the two have the same moves, a mere verdict such as `YES` is no name for a player.
    pub(super) fn has_names(&self) -> bool {
        let is_a_name = |player: Player| is_a_name(self.game.name(player));
        !self.game.is_impartial() || Player::BOTH.into_iter().all(is_a_name)
    }

    pub fn name(&self, player: Player) -> String {
        match self.has_names() {
            true => (self.markup.text)(self.game.name(player)),
            false if player == self.first => "the first player".into(),
            false => "the second player".into(),
        }
    }

    /// How many numbers make one pile of the first list.
    pub(super) fn fields(&self) -> usize {
        self.game.list.as_ref().map_or(0, |rules| rules.fields())
    }

    /// The list of piles whose length at the start is all that `variable` stands for.
    pub(super) fn measured_by(&self, variable: usize) -> Option<&str> {
        let start = self
            .input
            .problem
            .start
            .iter()
            .find(|own| own.0 == variable)?;
        let is_its_length = |list: &List| match list {
            List::Var(list, _) => start.1 == Expr::Var(self.input.problem.lists[*list].length),
            _ => start.1 == Expr::Fold(Fold::Len, Box::new(list.clone())),
        };
        let mut lists = self.game.lists().iter();
        let number = lists.position(|list| list.start.as_ref().is_some_and(is_its_length))?;
        let is_played =
            variable < self.game.singles() || self.game.is_parameter(Field::Number(variable));
        (!is_played).then(|| &self.game.piles[self.game.singles() + number][..])
    }

    pub(super) fn code(&self, formula: String) -> String {
        self.of_members(formula, &[])
    }

    pub(super) fn of_members(&self, formula: String, lists: &[&str]) -> String {
        let marked = (self.markup.formula)(&formula, lists);
        self.shown.borrow_mut().push(formula);
        marked
    }

    /// A formula that is set just as it was written.
    pub(super) fn as_written(&self, formula: &str) -> String {
        self.shown.borrow_mut().push(formula.into());
        (self.markup.verbatim)(formula)
    }

    pub(super) fn show(&self, expr: &Expr) -> String {
        self.code(expr.show(&self.input.problem.variables))
    }
}

fn is_a_name(text: &str) -> bool {
    const VERDICTS: &str = "yes no true false win wins winner winning lose loses loser losing loss first second possible impossible";
    let is_a_verdict = |word: &str| {
        VERDICTS
            .split(' ')
            .any(|own| own.eq_ignore_ascii_case(word))
    };
    text.len() > 2
        && text.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase())
        && !text
            .split(|own: char| !own.is_alphabetic())
            .any(is_a_verdict)
}
