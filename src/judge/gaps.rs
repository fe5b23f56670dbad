//! What spreadsheets and scripts write where a number is missing. It looks like a comment or a
//! heading, and taking it for one would lose a case.

use crate::base::decimal::pile;
use crate::base::error::Error;
use crate::base::text::quote;

/// Error cells that are no comment even alone on a line: the English ones, and those of other
/// languages that have none of the marks that [`is_error_cell`] looks for.
const ERROR_CELLS: [&str; 13] = [
    "#DIV/0!",
    "#N/A",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#REF!",
    "#VALUE!",
    "#GETTING_DATA",
    "#NV",
    "#YOK",
    "#HIÁNYZIK",
    "#NENÍ_K_DISPOZICI",
    "#NEDOSTUPNÝ",
];
const MISSING_VALUES: [&str; 12] = [
    "inf",
    "infinity",
    "missing",
    "n.a.",
    "n/a",
    "NA",
    "NaN",
    "NaT",
    "nil",
    "None",
    "null",
    "undefined",
];

/// The cells of a row, whatever parts them, without their quotes.
pub(super) fn cells(row: &[u8]) -> Vec<String> {
    let is_between =
        |character: char| character.is_whitespace() || ",;\"'“”‘’`".contains(character);
    let row = String::from_utf8_lossy(row);
    row.split(is_between)
        .filter(|cell| !cell.is_empty())
        .map(String::from)
        .collect()
}

fn is_among(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// In every language, an error cell is `#` and capitals, nearly always with a `!`, `?` or `/`.
fn is_error_cell(cell: &str) -> bool {
    let has_the_form = cell.strip_prefix('#').is_some_and(|word| {
        word.contains(|character: char| {
            character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER
        }) && !word.contains(char::is_lowercase)
            && (word.ends_with(['!', '?']) || word.contains('/'))
    });
    has_the_form || is_among(cell, &ERROR_CELLS)
}

/// What a column shows that is too narrow for its number.
fn is_overflow(cell: &str) -> bool {
    cell.len() > 1 && cell.bytes().all(|byte| byte == b'#')
}

fn is_missing_value(cell: &str) -> bool {
    is_among(cell, &MISSING_VALUES) || cell.strip_prefix("Err:").is_some_and(is_number)
}

fn is_gap(cell: &str) -> bool {
    is_error_cell(cell) || is_overflow(cell) || is_missing_value(cell)
}

fn is_number(cell: &str) -> bool {
    pile(cell.as_bytes()).is_ok()
}

fn has_columns(row: &[u8]) -> bool {
    row.iter().any(|byte| b",;\t".contains(byte))
}

/// Whether the `#` at this place starts a comment, in a line that should hold `wanted` numbers.
pub(super) fn is_comment(line: &[u8], at: usize, wanted: usize) -> bool {
    if matches!(line.get(at + 1), None | Some(b' ')) {
        return true;
    }
    let rest = cells(&line[at..]);
    if !is_gap(&rest[0]) || !rest.iter().all(|cell| is_gap(cell) || is_number(cell)) {
        return true;
    }
    if is_among(&rest[0], &ERROR_CELLS) {
        return false;
    }
    let row = cells(line);
    if is_overflow(&rest[0]) && !has_columns(line) {
        // A ruler, or a title as in `## 2`.
        return rest[0].len() < 3
            || row.len() != wanted
            || row.iter().all(|cell| is_overflow(cell));
    }
    row.len() > wanted || (row.len() < wanted && !has_columns(line))
}

/// Whether a line that starts with a letter is a case of `wanted` numbers, with some missing.
pub(super) fn is_damaged_case(content: &[u8], wanted: usize) -> bool {
    let row = cells(content);
    row.iter().all(|cell| is_gap(cell) || is_number(cell))
        || (has_columns(content) && row.len() == wanted && row.iter().any(|cell| is_number(cell)))
}

/// A better message than `error` for a cell that is no number, if there is one.
pub(super) fn explain(cell: &[u8], error: Error) -> Error {
    let (cause, fix) = match &cells(cell)[..] {
        [word] if is_error_cell(word) => (
            "a spreadsheet's error",
            "mend the cell; if it is a comment, put a blank after the `#`",
        ),
        [word] if is_overflow(word) => (
            "what a narrow column shows",
            "widen the column, and save the file again",
        ),
        [word] if is_missing_value(word) => ("a missing value", ""),
        _ => return error,
    };
    Error::input(format!("{} is not a number, but {cause}", quote(cell))).with_fix(fix)
}
