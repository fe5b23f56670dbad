//! Bytes as people's editors and shells save them: encodings, line ends, quotes.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::error::{Error, Result};

pub(crate) const NOT_UTF8: &str = "a byte is not UTF-8; save the file as UTF-8";

/// Whether a text that starts like this is sure to be the same once it is decoded.
fn needs_no_decoding(start: &[u8]) -> bool {
    start.first().is_none_or(u8::is_ascii)
}

/// Where a text with these first three bytes starts after its byte-order mark, if [`decode`] changes nothing else.
#[cfg(unix)]
pub(crate) fn utf8_start(start: &[u8; 3]) -> Option<usize> {
    match start {
        [0xEF, 0xBB, 0xBF] => Some(3),
        [0xFF, 0xFE, _] | [0xFE, 0xFF, _] => None,
        _ => Some(0),
    }
}

/// Wraps `input` so that it yields UTF-8 with no byte-order mark.
pub(crate) fn decode<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    // A browser decodes files itself, and the decoder's tables would be a tenth of the page's size.
    if cfg!(target_family = "wasm") {
        return Ok(Box::new(input));
    }
    let mut input = BufReader::new(input);
    // The decoder waits for three bytes, which a short first line on a pipe or a terminal lacks.
    if needs_no_decoding(input.fill_buf()?) {
        return Ok(Box::new(input));
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(
        decoder.utf8_passthru(true).strip_bom(true).build(input),
    ))
}

/// The text of `input`, or just enough of it to be past `most` bytes.
pub(crate) fn read(input: impl Read, most: usize) -> io::Result<String> {
    let mut bytes: Vec<u8> = Vec::new();
    decode(input)?
        .take(most as u64 + 1)
        .read_to_end(&mut bytes)?;
    let is_whole = bytes.len() <= most;
    let text = if is_whole {
        without_ctrl_z(&bytes)
    } else {
        &bytes
    };
    Ok(String::from_utf8_lossy(text).into())
}

/// A line or a text without the mark with which DOS-era tools end a file.
pub(crate) fn without_ctrl_z(text: &[u8]) -> &[u8] {
    text.trim_ascii_end().strip_suffix(b"\x1A").unwrap_or(text)
}

/// Refuses a byte that is not UTF-8, and the U+FFFD that a browser's decoder makes of one.
pub(crate) fn expect_utf8(text: &[u8]) -> Result<()> {
    if String::from_utf8_lossy(text).contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::input(NOT_UTF8));
    }
    Ok(())
}

/// Where the first line of `text` ends, and where the next one starts.
pub(crate) fn line_end(text: &[u8]) -> Option<(usize, usize)> {
    let end = memchr::memchr2(b'\n', b'\r', text)?;
    Some((
        end,
        end + if text[end..].starts_with(b"\r\n") {
            2
        } else {
            1
        },
    ))
}

/// Whether a character could move the cursor, recolour or reorder what a terminal shows.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// A user's text with its control characters spelled out.
pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .map(|c| {
            if is_control(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// A user's text for a message: in backticks, printable and short.
pub(crate) fn quote(text: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 60;
    let text = text.as_ref();
    let shown = printable(&String::from_utf8_lossy(&text[..text.len().min(SHOWN)]));
    format!("`{shown}{}`", if text.len() > SHOWN { "..." } else { "" })
}

/// If `text` starts with a quote: what the quotes hold, and the text after them.
/// A backslash escapes the closing quote and itself, and is otherwise text.
pub(crate) fn unquote(text: &str) -> Option<Result<(String, &str)>> {
    let mut characters = text.chars();
    let closing = match characters.next()? {
        quote @ ('"' | '\'') => quote,
        '“' => '”',
        '‘' => '’',
        _ => return None,
    };
    let mut inside = String::new();
    while let Some(character) = characters.next() {
        match character {
            '\\' if characters.as_str().starts_with([closing, '\\']) => {
                inside.extend(characters.next())
            }
            _ if character == closing => return Some(Ok((inside, characters.as_str()))),
            _ => inside.push(character),
        }
    }
    Some(Err(Error::input(format!(
        "the closing {closing} is missing"
    ))))
}

/// "1 case", "2 cases".
pub(crate) fn plural(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// "a, b and c", with `last` for "and".
pub(crate) fn list(items: impl IntoIterator<Item = String>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let end = items.pop().unwrap_or_default();
    if items.is_empty() {
        end
    } else {
        format!("{} {last} {end}", items.join(", "))
    }
}

/// "277,769 characters", if `text` is too long for anyone to read.
pub(crate) fn size_if_long(text: &str) -> Option<String> {
    /// A dozen full lines.
    const MAX_READ: usize = 1200;
    let digits = text.chars().count().to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    let groups: Vec<_> = groups.map(String::from_utf8_lossy).collect();
    text.chars().nth(MAX_READ)?;
    Some(format!("{} characters", groups.join(",")))
}

/// `items` with commas between them, in lines that start with `indent` and stay short.
pub(crate) fn wrapped(items: impl IntoIterator<Item = String>, indent: &str) -> String {
    const WIDTH: usize = 100;
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines
            .last_mut()
            .filter(|line| line.len() + item.len() + 2 <= WIDTH)
        {
            Some(line) => *line += &format!(" {item},"),
            None => lines.push(format!("{indent}{item},")),
        }
    }
    lines.join("\n")
}
