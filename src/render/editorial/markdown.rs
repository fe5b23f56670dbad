//! Text that stays text in Markdown.

use crate::render::statement::Markup;

pub(super) const MARKDOWN: Markup = Markup {
    text: escaped,
    verbatim: |text| code(text.into()),
    formula: |formula, _| code(formula.into()),
    bullets,
};

fn longest_run_of_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

pub(super) fn code(text: String) -> String {
    match longest_run_of_backticks(&text) {
        0 => format!("`{text}`"),
        run => format!("{0} {text} {0}", "`".repeat(run + 1)),
    }
}

/// A table of two columns. A `|` would end a cell even within code.
pub(super) fn table(heads: [&str; 2], rows: impl IntoIterator<Item = [String; 2]>) -> String {
    let row = |cells: [String; 2]| {
        let [left, right] = cells.map(|cell| cell.replace('|', "\\|"));
        format!("| {left} | {right} |\n")
    };
    let rows: String = rows.into_iter().map(row).collect();
    format!("| {} | {} |\n|---|---|\n{rows}", heads[0], heads[1])
}

/// A name as plain text, whatever Markdown, HTML or TeX would make of its characters.
pub(super) fn escaped(name: &str) -> String {
    let escape = |c: char| match c {
        '<' | '>' | '&' => format!("&#{};", u32::from(c)),
        _ if c.is_ascii_punctuation() => format!("\\{c}"),
        _ => c.to_string(),
    };
    name.trim().chars().map(escape).collect()
}

/// A block whose fence is longer than any run of backticks in it.
pub(super) fn fenced(language: &str, body: &str) -> String {
    let fence = "`".repeat(longest_run_of_backticks(body).max(2) + 1);
    format!("{fence}{language}\n{body}{fence}\n")
}

pub(super) fn bullets(items: impl IntoIterator<Item = String>) -> String {
    items
        .into_iter()
        .map(|item| format!("- {item}\n"))
        .collect()
}
