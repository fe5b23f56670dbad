//! Reading what has no operator: a number, a name, a call or a group.

use super::calls::function_names;
use super::number::{is_number, value_of};
use super::parse::{FUNCTIONS, Parsed, Parser, is_reserved};
use super::print::Level;
use super::token::is_name;
use super::typed::Typed;
use crate::base::error::Result;
use crate::base::source::suggest;
use crate::base::text::quote;
use crate::kernel::expr::Expr;

const WHOLE_NUMBERS: &str =
    "write whole numbers with no leading zero, as in `1e9` or `10**9`, and `2*i` for 2i";

impl Parser<'_, '_> {
    pub(super) fn atom(&mut self) -> Result<Typed> {
        let token = self.cursor.peek();
        let is_called = self.cursor.look(1) == "(";
        match token {
            "(" => self.group(),
            "[" => self.display("[", "]").map(Typed::from),
            _ if is_called && let Some(number) = self.defined_function(token) => {
                self.defined(number)
            }
            _ if is_called && function_names().any(|name| name == token) => self.call(),
            _ if is_called && self.is_at_a_question() => self.question(),
            _ if self.local.contains_key(token) => self.local_name(),
            _ if let Some(number) = self.definition(token) => self.defined(number),
            _ if self.lookup(token).is_none()
                && let Some(list) = self.lookup_list(token).cloned() =>
            {
                self.cursor.advance();
                Ok(self.named_list(token, list))
            }
            _ if self.is_at_a_question() => self.question(),
            _ => self.plain_number().map(Typed::from),
        }
    }

    fn group(&mut self) -> Result<Typed> {
        if let Some(generator) = self.generator(")")? {
            return Ok(generator.into());
        }
        if !self.shared.fields.is_empty() && self.cursor.find_within_group(",").is_some() {
            return self.display("(", ")").map(Typed::from);
        }
        self.cursor.advance();
        let mut inside = self.typed(Level::Conditional)?;
        inside.about().bare_bitwise = false;
        self.cursor.expect(")").map(|()| inside)
    }

    /// Reads the name of a loop, a range or an argument.
    fn local_name(&mut self) -> Result<Typed> {
        let (start, name) = (self.cursor.at, self.cursor.advance());
        let mut meaning = self.local[name].clone();
        meaning.about().bare_bitwise = false;
        if self.defining.is_some() {
            self.count_copy(start, meaning.as_ref())?;
        }
        Ok(meaning)
    }

    /// Reads a number that is written out, or named by the game.
    fn plain_number(&mut self) -> Result<Parsed> {
        let (start, token) = (self.cursor.at, self.cursor.peek());
        let expr = match token {
            "True" | "False" => Expr::int(token == "True"),
            "000"
                if self.cursor.token(start.wrapping_sub(1)) == ","
                    && self.cursor.touches_the_last(start) =>
            {
                return Err(self.cursor.mistake(
                    start,
                    "a comma does not group digits here",
                    "write the number without commas",
                ));
            }
            _ if is_number(token) => Expr::Const(value_of(token).ok_or_else(|| {
                self.cursor.mistake(
                    start,
                    &format!("{} is not a number", quote(token)),
                    WHOLE_NUMBERS,
                )
            })?),
            _ if let Some(expr) = self.lookup(token) => expr.clone(),
            _ if let Some((length, list)) = &self.shared.unstable
                && length == token =>
            {
                let help = format!("`len({list})` is the length at the position in view");
                let message =
                    format!("a move changes the list's length, so `{length}` has no one value");
                return Err(self.cursor.mistake(start, &message, &help));
            }
            "any" => {
                return Err(self.cursor.mistake(
                    start,
                    "`any` stands for a pile only in a move",
                    "name each pile",
                ));
            }
            _ if FUNCTIONS.contains(&token) => {
                self.cursor.advance();
                return Err(self.cursor.unexpected("`(`"));
            }
            _ if !is_name(token) || is_reserved(token) => {
                return Err(self.cursor.unexpected("a value"));
            }
            _ => {
                let message = format!("unknown name {}", quote(token));
                return Err(self.cursor.mistake(start, &message, &self.help_with(token)));
            }
        };
        self.cursor.advance();
        self.count_bits(start, &expr).map(|()| expr.into())
    }

    /// For a name that means nothing here.
    fn help_with(&self, name: &str) -> String {
        let is_called = self.cursor.look(1) == "(";
        let defined = self.shared.definitions.iter().map(|own| own.name.as_str());
        match name {
            "total" if is_called => {
                "a total stands alone in `limits`, as in `total(n) <= 2e5`".into()
            }
            "print" if is_called => "`output` prints its line, so leave `print` out".into(),
            "wins" | "winner" | "winning" => "only `output` can ask who wins".into(),
            "true" | "false" => suggest(name, ["True", "False"]),
            _ if defined.clone().any(|own| own == name) => {
                "a definition may use only earlier ones".into()
            }
            _ if is_called => {
                let mut functions: Vec<&str> = defined.collect();
                function_names().for_each(|function| functions.push(function));
                suggest(name, functions)
            }
            _ => suggest(name, self.local.keys().copied().chain(self.shared.names())),
        }
    }
}
