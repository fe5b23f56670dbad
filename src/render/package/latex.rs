//! Text that stays text in LaTeX, and simple formulas as mathematics.

use crate::base::text::printable;
use crate::render::statement::Markup;

pub(super) const LATEX: Markup = Markup {
    text: escaped,
    verbatim,
    formula: |text, lists| mathematics(text, lists).unwrap_or_else(|| verbatim(text)),
    bullets: |items| {
        let items = items.iter().map(|item| format!("  \\item {item}\n"));
        format!(
            "\\begin{{itemize}}\n{}\\end{{itemize}}\n",
            String::from_iter(items)
        )
    },
};

fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '"' => "\\textquotedbl{}".into(),
        '\'' => "\\textquotesingle{}".into(),
        '`' => "\\textasciigrave{}".into(),
        _ => character.to_string(),
    };
    let mut text: String = printable(text).chars().map(escape).collect();
    // Two dashes, or two commas, would be set as one sign.
    for (pair, apart) in [("--", "-\\mbox{}-"), (",,", ",\\mbox{},")] {
        while text.contains(pair) {
            text = text.replace(pair, apart);
        }
    }
    text
}

fn verbatim(text: &str) -> String {
    format!("\\texttt{{{}}}", escaped(text))
}

/// `text` between dollars, if it only adds, multiplies and compares numbers and short names.
/// Each of `lists` gets an index.
fn mathematics(text: &str, lists: &[&str]) -> Option<String> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let is_sign = |byte: &u8| b"<>=!*".contains(byte);
    let joins = |a: &u8, b: &u8| (is_word(a) && is_word(b)) || (is_sign(a) && is_sign(b));
    let tokens = text.as_bytes().chunk_by(joins).map(str::from_utf8);
    let mut tokens = tokens.collect::<Result<Vec<&str>, _>>().ok()?;
    tokens.retain(|token| *token != " ");
    let is_number = |token: &str| token.bytes().all(|byte| byte.is_ascii_digit());
    let is_operand = |token: &str| token.as_bytes().iter().all(is_word);
    let mut formula = String::new();
    for (at, &token) in tokens.iter().enumerate() {
        let (before, next) = (at.checked_sub(1).map(|at| tokens[at]), tokens.get(at + 1));
        formula += &match token {
            // A word such as `in`, or a call.
            _ if is_operand(token) && next.is_some_and(|&next| is_operand(next) || next == "(") => {
                return None;
            }
            _ if before == Some("**") => {
                let is_whole = is_number(token) && next != Some(&"**");
                is_whole.then(|| format!("{{{token}}}"))?
            }
            "**" if before.is_some_and(|base| is_number(base) || base.len() == 1) => "^".into(),
            "<=" => " \\le ".into(),
            ">=" => " \\ge ".into(),
            "!=" => " \\ne ".into(),
            "==" | "=" => " = ".into(),
            "*" => " \\cdot ".into(),
            "-" if before.is_none_or(|before| !is_operand(before) && before != ")") => "-".into(),
            "<" | ">" | "+" | "-" => format!(" {token} "),
            "(" | ")" => token.into(),
            _ if is_number(token) => number(token),
            _ if let Some((first, zeros)) = token.split_once('e')
                && [first, zeros]
                    .iter()
                    .all(|own| !own.is_empty() && is_number(own)) =>
            {
                scientific(first, zeros)
            }
            _ if token.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                let index = if lists.contains(&token) { "_i" } else { "" };
                match token.len() {
                    1 => format!("{token}{index}"),
                    _ => format!("\\mathit{{{}}}{index}", escaped(token)),
                }
            }
            _ => return None,
        };
    }
    (!formula.is_empty()).then(|| format!("${formula}$"))
}

fn number(digits: &str) -> String {
    let first = digits.trim_end_matches('0');
    match (first.len(), digits.len() - first.len()) {
        (1, zeros @ 5..) => scientific(first, &zeros.to_string()),
        _ => digits.into(),
    }
}

fn scientific(first: &str, zeros: &str) -> String {
    match first {
        "1" => format!("10^{{{zeros}}}"),
        _ => format!("{first} \\cdot 10^{{{zeros}}}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_means_the_same_becomes_mathematics() {
        for (text, latex) in [
            ("1 <= a <= 2e5", r"$1 \le a_i \le 2 \cdot 10^{5}$"),
            (
                "-1e9 <= k1 < 2**31 - 1",
                r"$-10^{9} \le \mathit{k1} < 2^{31} - 1$",
            ),
            ("n*(m + 1) != 1000000", r"$n \cdot (m + 1) \ne 10^{6}$"),
            ("1 in a", r"\texttt{1 in a}"),
            ("gcd(a) == 1", r"\texttt{gcd(a) == 1}"),
            ("a**b", r"\texttt{a**b}"),
            ("2**3**2", r"\texttt{2**3**2}"),
            ("n % 2", r"\texttt{n \% 2}"),
            ("n ≤ 5", r"\texttt{n ≤ 5}"),
            (
                "'---'",
                r"\texttt{\textquotesingle{}-\mbox{}-\mbox{}-\textquotesingle{}}",
            ),
        ] {
            assert_eq!((LATEX.formula)(text, &["a"]), latex);
        }
    }
}
