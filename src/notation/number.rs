//! Numbers in games, claims and options.

use num_bigint::BigInt;

use crate::base::int::Int;

/// The largest exponent, which keeps a number within the limit on values.
const MAX_EXPONENT: u32 = 2_000_000;

pub(super) const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Whether a token is meant as a number.
pub(super) fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit() || SUPERSCRIPTS.contains(&c))
}

/// The same, and not in another base.
pub(super) fn is_decimal(token: &str) -> bool {
    is_number(token)
        && !matches!(
            token.as_bytes(),
            [b'0', b'x' | b'X' | b'o' | b'O' | b'b' | b'B', ..]
        )
}

/// The value of a token, whose digits may be raised or in groups.
pub(super) fn value_of(token: &str) -> Option<Int> {
    let lowered = |c: char| {
        SUPERSCRIPTS
            .iter()
            .zip('0'..)
            .find(|pair| *pair.0 == c)
            .map_or(c, |pair| pair.1)
    };
    let is_kept = |c: &char| c.is_ascii_alphanumeric() || "_.".contains(*c);
    number(
        &token
            .chars()
            .map(lowered)
            .filter(is_kept)
            .collect::<String>(),
    )
}

/// Reads a literal as Python does, but for `1e9`, which is exact.
pub(crate) fn number(token: &str) -> Option<Int> {
    if token.ends_with('_') || token.contains("__") {
        return None;
    }
    let digits = token.replace('_', "").to_ascii_lowercase();
    match digits.as_bytes() {
        [b'0', b'x', digits @ ..] => BigInt::parse_bytes(digits, 16).map(Int::from),
        [b'0', b'o', digits @ ..] => BigInt::parse_bytes(digits, 8).map(Int::from),
        [b'0', b'b', digits @ ..] => BigInt::parse_bytes(digits, 2).map(Int::from),
        _ if let Some((mantissa, exponent)) = digits.split_once('e') => scaled(mantissa, exponent),
        [b'0', rest @ ..] => rest.iter().all(|&digit| digit == b'0').then_some(Int::ZERO),
        digits => decimal(digits),
    }
}

fn decimal(digits: &[u8]) -> Option<Int> {
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then(|| Int::from_digits(digits))
}

/// `2.5` and `5` make 250000. A result that is not whole is no number.
fn scaled(mantissa: &str, exponent: &str) -> Option<Int> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent: u32 = exponent
        .parse()
        .ok()
        .filter(|&exponent| exponent <= MAX_EXPONENT)?;
    let zeros = exponent.checked_sub(fraction.len().try_into().ok()?)?;
    Some(&decimal([whole, fraction].concat().as_bytes())? * &Int::from(10).pow(zeros))
}
