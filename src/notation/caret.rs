//! What a `^` is: a power as statements print it, Python's xor, or too unclear to be either.

use super::number::is_decimal;
use super::token::{Token, is_name};
use crate::base::error::{Error, Result};
use crate::base::source::Source;

/// Turns each `^` that is a power into `**`, and the braces of LaTeX's `10^{5}` into parentheses.
pub(super) fn settle(source: Source<'_>, tokens: &mut [Token<'_>]) -> Result<()> {
    let mut closers: Vec<&str> = Vec::new();
    for at in 0..tokens.len() {
        match tokens[at].text {
            "{" if at > 0 && tokens[at - 1].text == "^" => {
                tokens[at - 1].text = "**";
                tokens[at].text = "(";
                closers.push(")");
            }
            "{" => closers.push("}"),
            "}" => tokens[at].text = closers.pop().unwrap_or("}"),
            "^" if at > 0 && tokens.get(at + 1).is_some_and(|next| next.text != "{") => {
                tokens[at].text =
                    reading(tokens, at).ok_or_else(|| unclear(source, &tokens[at - 1..]))?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether a number would make sense in a power. `x^1` flips a bit, and `0b10` is a mask.
pub(super) fn suggests_a_power(token: &str) -> bool {
    is_decimal(token) && !["0", "1"].contains(&token)
}

/// The operator that the `^` at this place stands for, if that is clear.
fn reading(tokens: &[Token<'_>], at: usize) -> Option<&'static str> {
    let (base, caret, exponent) = (&tokens[at - 1], &tokens[at], &tokens[at + 1]);
    let touching = [base.touches(caret), caret.touches(exponent)];
    let telling = [base, exponent].map(|side| suggests_a_power(side.text));
    let is_unclear = if !is_decimal(base.text) || !is_decimal(exponent.text) {
        let is_mask = |side: &Token<'_>| side.text.starts_with('0') && !is_decimal(side.text);
        touching.contains(&true) && telling.contains(&true) && !is_mask(base) && !is_mask(exponent)
    } else if touching == [true; 2] {
        // `x^1^2` and `x%4^1` have the look of a power by chance.
        let goes_on_with_bits = at.checked_sub(2).is_some_and(|before| {
            let before = &tokens[before];
            (before.text == "^" && before.touches(base))
                || (!telling[1] && ["%", "/", "//", "&", "|", "<<", ">>"].contains(&before.text))
        });
        return (!goes_on_with_bits).then_some("**");
    } else {
        telling == [true; 2]
    };
    (!is_unclear).then_some("^")
}

/// `tokens` start with the one before the `^`.
fn unclear(source: Source<'_>, tokens: &[Token<'_>]) -> Error {
    let [base, exponent] = [&tokens[0], &tokens[2]].map(|side| {
        let is_whole = is_name(side.text) || is_decimal(side.text);
        if is_whole { side.text } else { "(...)" }
    });
    let xor = if is_decimal(base) && is_decimal(exponent) {
        format!("xor({base}, {exponent})")
    } else {
        format!("{base} ^ {exponent}")
    };
    source.mistake(
        tokens[0].span.start..tokens[2].span.end,
        "this `^` could be a power or xor",
        &format!("write `{base}**{exponent}` for the power, or `{xor}` for xor"),
    )
}
