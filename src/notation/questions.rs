//! Reading what `output` asks of the game: `wins`, `winning`, and the piles of a position.

use super::parse::{Parsed, Parser};
use super::print::Level;
use super::typed::{ParsedList, Typed};
use crate::base::error::Result;
use crate::base::player::Player;
use crate::base::source::suggest;
use crate::base::text::quote;
use crate::kernel::expr::{Ask, Expr, List};

impl Parser<'_, '_> {
    /// Whether the next word is ours and not the user's own.
    pub(super) fn is_at_a_question(&self) -> bool {
        let word = self.cursor.peek();
        !self.shared.asked.is_empty()
            && ["wins", "winner", "winning"].contains(&word)
            && (self.cursor.look(1) == "(" || !self.is_taken(word))
    }

    pub(super) fn question(&mut self) -> Result<Typed> {
        let start = self.cursor.at;
        match self.cursor.advance() {
            "wins" => {
                let (ask, parts) = self.ask()?;
                self.build(start, parts, |_| ask.expr()).map(Typed::from)
            }
            "winning" if self.cursor.peek() != "(" => Ok(List::Winning.into()),
            "winning" => Err(self.cursor.mistake(
                start,
                "`winning` is a list, and is of the case's own start",
                "write, say, `len(winning)` or `winning[0]`",
            )),
            _ => Err(self.cursor.mistake(
                start,
                "`winner` is text, which can only be printed",
                "for a condition or a number write `wins`",
            )),
        }
    }

    /// Reads any `(n=i, first=right)` after `wins` or `winner`, and returns the nodes that are about its values too.
    pub(super) fn ask(&mut self) -> Result<(Ask, Vec<Parsed>)> {
        let (mut ask, mut parts) = (Ask::default(), Vec::new());
        let has_arguments = self.cursor.eat("(");
        while has_arguments && !self.cursor.eat(")") {
            let (start, name) = (self.cursor.at, self.cursor.peek());
            let asked = self
                .shared
                .asked
                .iter()
                .find(|own| own.name == name)
                .cloned();
            if self.cursor.look(1) != "=" || (asked.is_none() && name != "first") {
                let nearest = suggest(
                    name,
                    self.shared
                        .asked
                        .iter()
                        .map(|own| own.name.as_str())
                        .chain(["first"]),
                );
                let help = format!(
                    "write, say, `wins({}=...)` or `wins(first=right)`; {nearest}",
                    self.shared.asked[0].name
                );
                return Err(self.cursor.unexpected("a pile and `=`").with_fix(help));
            }
            self.cursor.at += 2;
            let is_repeated = match asked {
                Some(asked) => {
                    let value = self.typed(Level::Conditional)?;
                    let (term, about) = self
                        .of_depth(start + 2, value, asked.is_list.into())?
                        .split();
                    parts.push(about);
                    let is_repeated = ask.replacement(asked.pile).is_some();
                    ask.replaced.push((asked.pile, term));
                    is_repeated
                }
                None => ask.first.replace(self.side()?).is_some(),
            };
            if is_repeated {
                return Err(self.cursor.mistake(
                    start,
                    &format!("{} is given twice", quote(name)),
                    "",
                ));
            }
            if self.cursor.peek() != ")" && !self.cursor.eat(",") {
                return Err(self.cursor.unexpected("`,` or `)`"));
            }
        }
        Ok((ask, parts))
    }

    fn side(&mut self) -> Result<Player> {
        let side = ["left", "right"]
            .iter()
            .position(|side| side.eq_ignore_ascii_case(self.cursor.peek()));
        let side = side.ok_or_else(|| self.cursor.unexpected("`left` or `right`"))?;
        self.cursor.advance();
        Ok(Player::BOTH[side])
    }

    /// Reads `.n` after one of the `winning` positions.
    pub(super) fn pile_of(&mut self, start: usize, operand: Typed) -> Result<Typed> {
        if operand.depth() != 2 {
            return Err(self.cursor.mistake(
                start,
                "only a position has piles",
                "take one of `winning`, as in `winning[0]` or `for w in winning`",
            ));
        }
        let ParsedList { list, about, .. } = self.list(start, operand, "")?;
        self.cursor.advance();
        let (name, piles) = (self.cursor.peek(), &self.shared.asked);
        let Some(number) = piles.iter().position(|own| own.name == name) else {
            let help = suggest(name, piles.iter().map(|own| own.name.as_str()));
            return Err(self.cursor.mistake(
                self.cursor.at,
                &format!("{} is not a pile", quote(name)),
                &help,
            ));
        };
        self.cursor.advance();
        let pile = List::Row(Box::new(list), Expr::int(number));
        match piles[number].is_list {
            true => self.list_node(start, pile, vec![about]).map(Typed::from),
            false => self.member(start, pile, Expr::int(0), vec![about]),
        }
    }
}
