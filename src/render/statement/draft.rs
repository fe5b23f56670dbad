//! A statement while it is being written, in Markdown or in LaTeX.

use std::cell::RefCell;

use crate::base::player::Player;
use crate::judge::input::Input;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;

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

    pub(super) fn name(&self, player: Player) -> String {
        (self.markup.text)(self.game.name(player))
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
