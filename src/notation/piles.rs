//! Reading the keys `piles` and `octal`.

use crate::kernel::game::{Field, ListRules, MAX_DECLARED, MAX_PILES, PileList, Problem};
use std::collections::BTreeSet;

use super::lex::{Cursor, more};
use super::number::{is_number, value_of};
use super::parse::new_name;
use super::token::Token;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::source::{Source, Span, suggest};
use crate::base::text::quote;

/// The most digits after the point of an octal code.
const MAX_DIGITS: usize = 100;

/// A name, and where it is declared.
#[derive(Clone)]
pub(super) struct Declared<'a> {
    pub name: &'a str,
    pub place: Span,
}

pub(super) struct DeclaredPiles<'a> {
    pub singles: Vec<Declared<'a>>,
    pub lists: Vec<DeclaredList<'a>>,
    /// The names of those that may be negative.
    pub signed: Vec<&'a str>,
}

pub(super) struct DeclaredList<'a> {
    pub named: Declared<'a>,
    /// A name, or digits.
    pub length: Declared<'a>,
    /// How many single piles stand before it.
    pub place: usize,
    /// The number of the list that holds the first field of the same piles.
    pub first_field: usize,
}

impl DeclaredList<'_> {
    /// Its length, if that is written as a number.
    pub fn fixed_length(&self) -> Option<Int> {
        value_of(self.length.name).filter(|_| is_number(self.length.name))
    }
}

impl<'a> DeclaredPiles<'a> {
    pub fn read(mut cursor: Cursor<'a>) -> Result<Self> {
        let mut piles = Self {
            singles: Vec::new(),
            lists: Vec::new(),
            signed: Vec::new(),
        };
        while cursor.at == 0 || more(&mut cursor)? {
            let has_fields = cursor.eat("(");
            let mut names = vec![piles.new_name(&mut cursor, &[])?];
            while has_fields && !cursor.eat(")") {
                cursor.eat(",");
                names.push(piles.new_name(&mut cursor, &names)?);
            }
            if !has_fields && cursor.peek() != "[" {
                piles.singles.extend(names);
                continue;
            }
            let length = piles.length(&mut cursor, &names)?;
            let (place, first_field) = (piles.singles.len(), piles.lists.len());
            let list = |named: Declared<'a>| DeclaredList {
                named,
                length: length.clone(),
                place,
                first_field,
            };
            piles.lists.extend(names.into_iter().map(list));
        }
        Ok(piles)
    }

    /// What an octal code implies, which stands at `place`.
    pub fn implied(place: Span) -> Self {
        let [named, length] = ["a", "n"].map(|name| Declared {
            name,
            place: place.clone(),
        });
        Self {
            singles: Vec::new(),
            lists: vec![DeclaredList {
                named,
                length,
                place: 0,
                first_field: 0,
            }],
            signed: Vec::new(),
        }
    }

    /// Reads the key `signed`.
    pub fn read_signed(&mut self, mut cursor: Cursor<'a>) -> Result<()> {
        let names = self.names();
        while cursor.at == 0 || more(&mut cursor)? {
            let name = cursor.peek();
            if !names.iter().any(|own| own == name) {
                let nearest = suggest(name, names.iter().map(String::as_str));
                let help = format!(
                    "{nearest}; a parameter may be negative if `limits` gives it a negative lower end"
                );
                return Err(cursor.unexpected("the name of a pile").with_fix(help));
            }
            self.signed.push(cursor.advance());
        }
        Ok(())
    }

    /// `pending` are the names that stand before it in the same brackets.
    fn new_name(&self, cursor: &mut Cursor<'a>, pending: &[Declared<'a>]) -> Result<Declared<'a>> {
        let start = cursor.at;
        if self.names().len() + pending.len() == MAX_DECLARED {
            let help = "for any number of piles write a list, as in `piles: a[n]`";
            return Err(cursor.mistake(start, "a game has at most eight names of piles", help));
        }
        let is_taken =
            self.has_name(cursor.peek()) || pending.iter().any(|own| own.name == cursor.peek());
        Ok(Declared {
            name: new_name(cursor, is_taken)?,
            place: cursor.span_from(start),
        })
    }

    /// Reads the brackets after the `lists`. Several may share a length.
    fn length(&self, cursor: &mut Cursor<'a>, lists: &[Declared<'a>]) -> Result<Declared<'a>> {
        let with_help = |error: Error| {
            error.with_fix("the bracket holds one name or number, as in `a[n]`; a length such as `2*n` goes in `input`")
        };
        cursor.expect("[").map_err(with_help)?;
        let (start, name) = (cursor.at, cursor.peek());
        if is_number(name) && value_of(name).is_some() {
            cursor.advance();
        } else {
            let is_taken = self.names().iter().any(|own| own == name)
                || lists.iter().any(|own| own.name == name);
            new_name(cursor, is_taken).map_err(with_help)?;
        }
        let place = cursor.span_from(start);
        cursor.expect("]").map_err(with_help)?;
        Ok(Declared { name, place })
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names().iter().any(|own| own == name)
            || self.lists.iter().any(|list| list.length.name == name)
    }

    /// Those of the single piles, and then the lists'.
    pub fn names(&self) -> Vec<String> {
        let all = self
            .singles
            .iter()
            .chain(self.lists.iter().map(|list| &list.named));
        all.map(|named| named.name.into()).collect()
    }

    /// The general form of a game on these piles, still without starts, moves and ends. `in_play` are the names that play reads.
    pub fn rules(&self, problem: &Problem, in_play: &BTreeSet<String>) -> ListRules {
        let mut unread = problem.lists.len()..;
        let list = |list: &DeclaredList<'_>| PileList {
            id: problem
                .lists
                .iter()
                .position(|own| own.name == list.named.name)
                .or_else(|| unread.next())
                .unwrap_or_default(),
            length: list.length.name.into(),
            is_rigid: list.fixed_length().is_none() && in_play.contains(list.length.name),
            is_signed: self.signed.contains(&list.named.name),
            start: None,
            place: list.place,
            first_field: list.first_field,
        };
        ListRules {
            lists: self.lists.iter().map(list).collect(),
            signed: (0..self.singles.len())
                .filter(|&pile| self.signed.contains(&self.singles[pile].name))
                .collect(),
            ..ListRules::default()
        }
    }

    /// The variables and lists that may be negative in a game with these `rules`.
    pub fn signed_fields(&self, rules: &ListRules) -> Vec<Field> {
        let lists = rules
            .lists
            .iter()
            .zip(self.singles.len()..)
            .filter(|(list, _)| list.is_signed);
        let lists = lists.flat_map(|(list, member)| [Field::List(list.id), Field::Number(member)]);
        rules
            .signed
            .iter()
            .copied()
            .map(Field::Number)
            .chain(lists)
            .collect()
    }

    /// The input of a game that states none, unless plain lines of piles will do: `t, t times (n, a[n])`,
    /// with a line for the single piles but those in `started`. `count` stands for `t`.
    pub fn implied_input(
        &self,
        source: Source<'a>,
        count: &'a str,
        started: &BTreeSet<&str>,
    ) -> Option<Cursor<'a>> {
        if self.lists.is_empty() && self.singles.len() <= MAX_PILES && self.signed.is_empty() {
            return None;
        }
        let first = self
            .lists
            .first()
            .map(|list| &list.length)
            .or(self.singles.first())?;
        let word = |text: &'a str| Token {
            text,
            span: first.place.clone(),
        };
        let named = |named: &Declared<'a>| Token {
            text: named.name,
            span: named.place.clone(),
        };
        let mut lines: Vec<Vec<Token<'a>>> = Vec::new();
        for (number, list) in self.lists.iter().enumerate() {
            let is_new = self.lists[..number]
                .iter()
                .all(|other| other.length.name != list.length.name);
            lines.extend(
                (is_new && list.fixed_length().is_none()).then(|| vec![named(&list.length)]),
            );
            lines.push(vec![
                named(&list.named),
                word("["),
                named(&list.length),
                word("]"),
            ]);
        }
        lines.push(
            self.singles
                .iter()
                .filter(|single| !started.contains(single.name))
                .map(named)
                .collect(),
        );
        lines.retain(|line| !line.is_empty());
        let head = [count, ",", count, "times", "("].map(word);
        let tokens = head
            .into_iter()
            .chain(lines.join(&word(",")))
            .chain([word(")")]);
        Some(Cursor::of(source, tokens.collect(), first.place.start))
    }
}

/// The digits of a code such as `0.77`, the one before the point first.
pub(super) fn octal_digits(source: Source<'_>, span: Span) -> Result<Vec<u8>> {
    let text = &source.text[span.clone()];
    // Books raise the point, and leave it out of `4`.
    let point = text.find(['.', '·']).unwrap_or(text.len());
    if point > 1 || !text.contains(|c: char| c.is_ascii_digit()) {
        return Err(source.mistake(
            span,
            "expected an octal code",
            "write one digit, a point and more digits, as in `0.77` or `4.07`",
        ));
    }
    let mut digits: Vec<u8> = vec![0; 1 - point];
    for (at, character) in text.char_indices().filter(|&(at, _)| at != point) {
        let place = span.start + at..span.start + at + character.len_utf8();
        match character.to_digit(8) {
            Some(digit) if at > point || digit % 4 == 0 => digits.push(digit as u8),
            Some(digit) => {
                let help = format!(
                    "a move that takes nothing can only split, so that digit is 0 or 4; for taking one, write `0.{digit}`"
                );
                return Err(source.mistake(
                    place,
                    &format!("the digit before the point is {digit}"),
                    &help,
                ));
            }
            None => {
                let message = format!("{} is not an octal digit", quote(character.to_string()));
                return Err(source.mistake(place, &message, "each digit is 0 to 7"));
            }
        }
    }
    if digits.len() > 1 + MAX_DIGITS {
        return Err(source.mistake(
            span,
            &format!("the code is past the limit of {MAX_DIGITS} digits"),
            "",
        ));
    }
    Ok(digits)
}
