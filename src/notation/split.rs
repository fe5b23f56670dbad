//! Text to words, numbers and symbols, each in its one spelling.

use super::caret;
use super::number::{SUPERSCRIPTS, is_decimal};
use super::token::{Token, is_name};
use crate::base::error::Result;
use crate::base::source::{Source, Span};
use crate::base::text::{quote, unquote};

/// Longer ones first.
const SYMBOLS: [&str; 37] = [
    "//=", "%=", "[", "]", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "..", "+=",
    "-=", "*=", "/=", "+", "-", "*", "/", "%", "&", "|", "^", "<", ">", "=", "!", "(", ")", "{",
    "}", ",", ":",
];

/// A token, and other ways to write it. What spells the empty token is passed over.
pub(super) type Spellings = (&'static str, &'static [&'static str]);

const TYPESET: &[Spellings] = &[
    ("<=", &["≤", "≦", "⩽"]),
    (">=", &["≥", "≧", "⩾"]),
    ("!=", &["≠"]),
    ("<", &["＜"]),
    (">", &["＞"]),
    ("-=", &["−=", "–="]),
    ("-", &["−", "–"]),
    ("*", &["×", "·", "⋅", "∙", "∗"]),
    ("(", &["（"]),
    (")", &["）"]),
    (",", &["，"]),
];

/// The tokens in the `span` of `source`, which may use `further` spellings.
pub(super) fn split<'a>(
    source: Source<'a>,
    span: Span,
    further: &[Spellings],
) -> Result<Vec<Token<'a>>> {
    tokens_of(source, span, further, false)
}

/// The same where text in quotes is one token, quotes and all.
pub(super) fn split_with_text(source: Source<'_>, span: Span) -> Result<Vec<Token<'_>>> {
    tokens_of(source, span, &[], true)
}

fn tokens_of<'a>(
    source: Source<'a>,
    span: Span,
    further: &[Spellings],
    has_text: bool,
) -> Result<Vec<Token<'a>>> {
    let mut tokens: Vec<Token<'a>> = Vec::new();
    let mut rest = source.text[span.clone()].trim_start();
    while let Some(first) = rest.chars().next() {
        let start = span.end - rest.len();
        let (text, length) = if first.is_ascii_alphanumeric() || first == '_' {
            let length = word_length(rest);
            (&rest[..length], length)
        } else if has_text && let Some(quoted) = unquote(rest) {
            let (_, after) =
                quoted.map_err(|error| source.mistake(start..span.end, &error.to_string(), ""))?;
            (&rest[..rest.len() - after.len()], rest.len() - after.len())
        } else if SUPERSCRIPTS.contains(&first) {
            tokens.push(Token {
                text: "**",
                span: start..start,
            });
            let length = rest.len() - rest.trim_start_matches(SUPERSCRIPTS).len();
            (&rest[..length], length)
        } else if let Some(respelled) = respelled(rest, further) {
            respelled
        } else if rest.strip_prefix('.').is_some_and(is_name)
            && tokens.last().is_some_and(|last| !is_decimal(last.text))
        {
            (".", 1)
        } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            (*symbol, symbol.len())
        } else {
            let place = start..start + first.len_utf8();
            source.expect_utf8(place.clone())?;
            let message = format!("unexpected {}", quote(first.to_string()));
            return Err(source.mistake(place, &message, stray_help(rest)));
        };
        if !text.is_empty() {
            tokens.push(Token {
                text,
                span: start..start + length,
            });
        }
        rest = rest[length..].trim_start();
    }
    caret::settle(source, &mut tokens)?;
    Ok(tokens)
}

/// The token whose other spelling starts `text`, and the length of that.
fn respelled(text: &str, further: &[Spellings]) -> Option<(&'static str, usize)> {
    let spellings = TYPESET.iter().chain(further);
    spellings
        .flat_map(|&(token, others)| others.iter().map(move |other| (token, other)))
        .filter(|(_, other)| text.starts_with(**other))
        .map(|(token, other)| (token, other.len()))
        .max_by_key(|&(_, length)| length)
}

/// The length of the name or number that starts `text`. A point or a plus belongs to it only as in `2.5e+5`.
fn word_length(text: &str) -> usize {
    let word_end = |from: usize| {
        let length = text[from..].find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        length.map_or(text.len(), |length| from + length)
    };
    let digits_follow = |end: usize, mark: char| {
        let rest = text[end..].strip_prefix(mark);
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let mut end = word_end(0);
    if !is_decimal(&text[..end]) {
        return end;
    }
    if digits_follow(end, '.') && text[end..word_end(end + 1)].contains(['e', 'E']) {
        end = word_end(end + 1);
    }
    if text[..end].ends_with(['e', 'E']) && digits_follow(end, '+') {
        end = word_end(end + 1);
    }
    end
}

/// What to write for the character that starts `text`.
fn stray_help(text: &str) -> &'static str {
    let starts_with = |starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
    match text.chars().next().unwrap_or_default() {
        _ if starts_with(&["∑", "Σ", "\\sum"]) => {
            "write `sum(a)` for a list, or `total(n)` for all the cases of a file"
        }
        _ if starts_with(&["…", "\\dots", "\\ldots", "\\cdots"]) => {
            "a range is `a..b`, and a limit on each member is `1 <= a_i <= 9`"
        }
        '.' => "values are whole numbers, such as `2.5e5`, and a range is `a..b`",
        '"' => "text belongs in `output` and `players`",
        '?' => "write `a if condition else b`",
        '~' => "write `-x - 1`",
        '—' => "write `-`",
        '\\' | '$' => "only `limits` reads LaTeX, and only its comparisons, products and powers",
        '\0' => "save the file as UTF-8",
        character if character.is_alphabetic() => "a name is made of ASCII letters, digits and `_`",
        _ => "",
    }
}
