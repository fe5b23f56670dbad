//! Reading the keys `piles` and `octal`.

use super::lex::{Cursor, more};
use super::parse::new_name;
use crate::base::error::Result;
use crate::base::source::{Source, Span};
use crate::base::text::quote;
use crate::kernel::game::MAX_PILES;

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
    pub list: Option<PileList<'a>>,
}

pub(super) struct PileList<'a> {
    pub named: Declared<'a>,
    pub length: Declared<'a>,
    /// How many single piles stand before it.
    pub place: usize,
}

impl<'a> DeclaredPiles<'a> {
    pub fn read(mut cursor: Cursor<'a>) -> Result<Self> {
        let mut piles = Self {
            singles: Vec::new(),
            list: None,
        };
        while cursor.at == 0 || more(&mut cursor)? {
            let start = cursor.at;
            if piles.names().len() == MAX_PILES {
                let help = "for any number of piles write a list, as in `piles: a[n]`; up to three single piles may stand beside it";
                return Err(cursor.mistake(start, "a game has at most four piles", help));
            }
            let named = piles.new_name(&mut cursor, "")?;
            if !cursor.eat("[") {
                piles.singles.push(named);
                continue;
            }
            if piles.list.is_some() {
                return Err(cursor.mistake(start, "a game has at most one list of piles", ""));
            }
            let length = piles
                .new_name(&mut cursor, named.name)
                .map_err(|error| error.with_fix("the bracket names the length, as in `a[n]`"))?;
            cursor.expect("]")?;
            piles.list = Some(PileList {
                named,
                length,
                place: piles.singles.len(),
            });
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
            list: Some(PileList {
                named,
                length,
                place: 0,
            }),
        }
    }

    fn new_name(&self, cursor: &mut Cursor<'a>, also_taken: &str) -> Result<Declared<'a>> {
        let start = cursor.at;
        let is_taken = self.has_name(cursor.peek()) || cursor.peek() == also_taken;
        Ok(Declared {
            name: new_name(cursor, is_taken)?,
            place: cursor.span_from(start),
        })
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names().iter().any(|own| own == name)
            || self
                .list
                .as_ref()
                .is_some_and(|list| list.length.name == name)
    }

    /// Those of the single piles, and then the list's.
    pub fn names(&self) -> Vec<String> {
        let all = self
            .singles
            .iter()
            .chain(self.list.as_ref().map(|list| &list.named));
        all.map(|named| named.name.into()).collect()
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
