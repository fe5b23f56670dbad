//! Splitting a game file into `key: value` statements.

use crate::base::error::Result;
use crate::base::source::{Source, Span, suggest};
use crate::base::text::{self, quote};

const SETTINGS: [&str; 13] = [
    "piles", "players", "const", "def", "where", "play", "input", "limits", "start", "octal",
    "signed", "end", "output",
];
const REPEATED: [&str; 4] = ["limits", "def", "end", "output"];
const MOVES: [&str; 3] = ["both", "left", "right"];
const MAX_STATEMENTS: usize = 1000;

pub(super) struct Statement {
    /// In lower case.
    pub key: &'static str,
    pub value: Span,
    pub line: usize,
}

impl Statement {
    pub fn is_move(&self) -> bool {
        MOVES.contains(&self.key)
    }
}

pub(super) fn split(source: Source<'_>) -> Result<Vec<Statement>> {
    let mut statements: Vec<Statement> = Vec::new();
    let mut next_line: usize = 0;
    for (index, line) in source.text.split('\n').enumerate() {
        let end = next_line + line.len();
        let mut start = std::mem::replace(&mut next_line, end + 1);
        loop {
            let stop = start + statement_length(&source.text[start..end]);
            if let Some(statement) =
                read(source, trimmed(source, start..stop), index + 1, &statements)?
            {
                expect_whole_names(source, &statement, stop..end)?;
                statements.push(statement);
            }
            if !source.text[stop..end].starts_with(';') {
                break;
            }
            start = stop + 1;
        }
    }
    Ok(statements)
}

/// Where the first `;` or `#` outside quotes is. A quote opens only a name, so `O'Neil` is text.
fn statement_length(line: &str) -> usize {
    let mut rest = line;
    while let Some(at) = rest.find([';', '#', ':', ',']) {
        let length = line.len() - rest.len() + at;
        if rest[at..].starts_with([';', '#']) {
            return length;
        }
        let is_the_key = |key: &str| {
            rest[at..].starts_with(':')
                && rest.len() == line.len()
                && line[..at].trim().eq_ignore_ascii_case(key)
        };
        if is_the_key("limits") {
            return length + limits_length(&rest[at..]);
        }
        if is_the_key("output") {
            return length + output_length(&rest[at..]);
        }
        rest = &rest[at + 1..];
        match text::unquote(rest.trim_start()) {
            Some(Ok((_, after))) => rest = after,
            Some(Err(_)) => break,
            None => {}
        }
    }
    line.len()
}

/// The same for limits, where `(1 <= n; 1 <= m)` and LaTeX's `\;` go on.
fn limits_length(text: &str) -> usize {
    let mut depth: isize = 0;
    let end = text.char_indices().find(|&(at, character)| {
        depth += isize::from(character == '(') - isize::from(character == ')');
        character == '#' || (character == ';' && depth <= 0 && !text[..at].ends_with('\\'))
    });
    end.map_or(text.len(), |(at, _)| at)
}

/// The same for `output`, where any quote opens a text.
fn output_length(text: &str) -> usize {
    let mut rest = text;
    while let Some(next) = rest.chars().next().filter(|next| !";#".contains(*next)) {
        rest = match text::unquote(rest) {
            Some(quoted) => quoted.map_or("", |(_, after)| after),
            None => &rest[next.len_utf8()..],
        };
    }
    text.len() - rest.len()
}

/// Refuses `Player #2` and `C#`, which `rest` of the line would cut short as a comment.
fn expect_whole_names(source: Source<'_>, statement: &Statement, rest: Span) -> Result<()> {
    let Some(comment) = source.text[rest.clone()].strip_prefix('#') else {
        return Ok(());
    };
    let is_quoted = source.text[statement.value.clone()].ends_with(['"', '\'', '”', '’']);
    let ends_a_word = statement.value.end == rest.start
        && comment
            .trim_start()
            .chars()
            .next()
            .is_none_or(|next| ",;".contains(next));
    let is_in_a_name = ends_a_word || comment.starts_with(|c: char| c.is_ascii_digit());
    if statement.key != "players" || is_quoted || !is_in_a_name {
        return Ok(());
    }
    Err(source.mistake(
        rest,
        "this `#` could be part of a name, or start a comment",
        "put the name in quotes, as in `\"Player #2\"`, or blanks round a comment's `#`",
    ))
}

fn trimmed(source: Source<'_>, span: Span) -> Span {
    let text = source.text[span.clone()].trim_start();
    let start = span.end - text.len();
    start..start + text.trim_end().len()
}

fn read(
    source: Source<'_>,
    span: Span,
    line: usize,
    earlier: &[Statement],
) -> Result<Option<Statement>> {
    if span.is_empty() {
        return Ok(None);
    }
    source.expect_utf8(span.clone())?;
    let Some(colon) = source.text[span.clone()]
        .find(':')
        .map(|at| span.start + at)
    else {
        return Err(source.mistake(
            span,
            "expected `key: value`",
            "write, say, `piles: x, y` or `both: x -= 1`; a comment starts with `#`",
        ));
    };
    let place = trimmed(source, span.start..colon);
    let (word, keys) = (
        &source.text[place.clone()],
        SETTINGS.into_iter().chain(MOVES),
    );
    let Some(key) = keys.clone().find(|key| key.eq_ignore_ascii_case(word)) else {
        return Err(source.mistake(
            place,
            &format!("unknown key {}", quote(word)),
            &suggest(word, keys),
        ));
    };
    if let Some(first) = earlier
        .iter()
        .find(|first| first.key == key && !REPEATED.contains(&key) && !first.is_move())
    {
        let message = format!("`{key}` is already given on line {}", first.line);
        return Err(source.mistake(
            place,
            &message,
            "join the two; only moves, `def`, `end`, `limits` and `output` may be repeated",
        ));
    }
    if earlier.len() == MAX_STATEMENTS {
        return Err(source.mistake(
            place,
            &format!("the game is past the limit of {MAX_STATEMENTS} statements"),
            "",
        ));
    }
    Ok(Some(Statement {
        key,
        value: trimmed(source, colon + 1..span.end),
        line,
    }))
}
