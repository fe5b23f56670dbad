//! Text that stays text in Markdown.

pub(super) fn code(text: String) -> String {
    format!("`{text}`")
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
    let fence = "`".repeat(
        body.split(|c| c != '`')
            .map(str::len)
            .max()
            .unwrap_or(0)
            .max(2)
            + 1,
    );
    format!("{fence}{language}\n{body}{fence}\n")
}

pub(super) fn bullets(items: impl IntoIterator<Item = String>) -> String {
    items
        .into_iter()
        .map(|item| format!("- {item}\n"))
        .collect()
}
