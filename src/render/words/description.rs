//! A proved description of an automaton, in words.

use super::Code;
use super::rule::condition;
use crate::base::int::Int;
use crate::base::text;
use crate::kernel::Theorem;
use crate::kernel::automaton::Digits;
use crate::kernel::digits::description::{Description, Fact, Pattern, Property};
use crate::kernel::expr::Expr;

const NUMBERS: [&str; 11] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

/// The digits that its words speak of: base 4, where it counts binary zeros in pairs.
pub fn spoken_digits(description: &Description) -> Digits {
    let facts = description.alternatives.iter().flatten();
    let mut properties = facts.filter_map(|fact| match fact {
        Fact::Plain(_) => None,
        Fact::Digits { property, .. } => Some(property),
    });
    match (description.digits, properties.next(), properties.next()) {
        (Digits::Base(base), Some(Property::OddZeroGroups(size)), None) => {
            Digits::Base(base.checked_pow((*size).into()).unwrap_or(base))
        }
        _ => description.digits,
    }
}

/// As in "loses exactly when n + 1 is three times a power of two".
pub fn verdict(theorem: &Theorem<Description>, code: Code<'_>) -> String {
    let description = theorem.statement();
    let verb = verb(description.wins);
    if description.alternatives.iter().any(Vec::is_empty) {
        return format!("always {verb}");
    }
    let show = |expr: &Expr| code(expr.show(theorem.game().variables()));
    let in_words = |fact: &Fact| match fact {
        Fact::Plain(plain) => condition(plain, &show),
        Fact::Digits {
            property,
            terms,
            holds,
        } => {
            let terms: Vec<String> = terms.iter().map(show).collect();
            phrase(property, &terms, *holds, description.digits, code)
        }
    };
    let alternative = |facts: &Vec<Fact>| {
        let all = facts
            .iter()
            .map(in_words)
            .collect::<Vec<String>>()
            .join(" and ");
        if facts.len() > 1 && description.alternatives.len() > 1 {
            format!("({all})")
        } else {
            all
        }
    };
    let alternatives: Vec<String> = description.alternatives.iter().map(alternative).collect();
    format!("{verb} exactly when {}", alternatives.join(" or "))
}

/// As in "At the start, where q == n - 1", if it describes only those positions.
pub fn start(theorem: &Theorem<Description>, code: Code<'_>) -> Option<String> {
    let given = Some(&theorem.statement().given).filter(|&given| *given != Expr::TRUE)?;
    let given = code(given.show(theorem.game().variables()));
    Some(format!("At the start, where {given}"))
}

/// As in "wins at n = 1", for each verdict that has exceptions.
pub fn exceptions(theorem: &Theorem<Description>, code: Code<'_>) -> Vec<String> {
    let names = theorem.game().variables();
    let listed = |wins: bool| {
        let positions = &theorem.statement().exceptions[usize::from(wins)];
        let listed = positions.iter().map(|values| code(position(names, values)));
        (!positions.is_empty()).then(|| format!("{} at {}", verb(wins), text::list(listed, "and")))
    };
    [true, false].into_iter().filter_map(listed).collect()
}

/// `n = 5` for one number, and `(3, 5)` for more.
pub fn position(names: &[String], values: &[Int]) -> String {
    let values: Vec<String> = values.iter().map(Int::to_string).collect();
    match names {
        [name] => format!("{name} = {}", values[0]),
        _ => format!("({})", values.join(", ")),
    }
}

fn verb(wins: bool) -> &'static str {
    if wins { "wins" } else { "loses" }
}

fn number(value: usize) -> String {
    NUMBERS
        .get(value)
        .map_or(value.to_string(), |word| word.to_string())
}

/// As in "an odd number of ...".
fn many(digit: u8) -> String {
    match digit {
        0..=2 => format!("{}s", number(digit.into())),
        _ => format!("digits {digit}"),
    }
}

fn phrase(
    property: &Property,
    terms: &[String],
    holds: bool,
    digits: Digits,
    code: Code<'_>,
) -> String {
    let (first, last) = (&terms[0], &terms[terms.len() - 1]);
    let either = |yes: &'static str, no: &'static str| if holds { yes } else { no };
    let (is, parity) = (either("is", "is not"), either("odd", "even"));
    let exceeds = either("exceeds", "does not exceed");
    let base = number(digits.radix());
    let statement = match (property, digits) {
        (Property::Round(1), Digits::Base(_)) => return format!("{first} {is} a power of {base}"),
        (Property::Round(head), Digits::Base(_)) => {
            return format!("{first} {is} {} times a power of {base}", number(*head));
        }
        (Property::Round(1), Digits::FIBONACCI) => {
            return format!("{first} {is} a Fibonacci number");
        }
        (Property::LowestPlaceExceeds, Digits::Base(_)) => {
            return format!("the largest power of {base} that divides {first} {exceeds} {last}");
        }
        (Property::LowestPlaceExceeds, Digits::FIBONACCI) => {
            return format!("the lowest Fibonacci term of {first} {exceeds} {last}");
        }
        (Property::LowestPlaceExceeds, _) => {
            let system = digits.in_words();
            return format!("the lowest place that {first} uses, in {system}, {exceeds} {last}");
        }
        (Property::OddZeroGroups(size), Digits::Base(base)) => {
            let power = Int::from(usize::from(base)).pow((*size).into());
            return format!("{first} ends in an {parity} number of zeros in base {power}");
        }
        (Property::OddZeroGroups(size), _) => {
            format!("{first} ends in an {parity} number of whole groups of {size} zeros")
        }
        (Property::Round(head), _) => format!("{first} {is} {head} followed only by zeros"),
        (Property::OddEnding(digit), _) => {
            format!("{first} ends in an {parity} number of {}", many(*digit))
        }
        (Property::OddCount(digit), _) => {
            format!("{first} has an {parity} number of {}", many(*digit))
        }
        (Property::OddLength, _) => format!("{first} has an {parity} number of digits"),
        (Property::StartsWith(digit), _) => {
            format!(
                "{first} {} with {digit}",
                either("starts", "does not start")
            )
        }
        (Property::EndsIn(digit), _) => {
            format!("{first} {} in {digit}", either("ends", "does not end"))
        }
        (Property::Has(digit), _) => format!("{first} has {} digit {digit}", either("a", "no")),
        (Property::Matches(pattern), _) => {
            let matches = either("matches", "does not match");
            format!("{first} {matches} the pattern {}", code(written(pattern)))
        }
        (Property::SameZeros, _) => {
            let count = either("equally many", "different numbers of");
            format!("{first} and {last} end in {count} zeros")
        }
        (Property::SameLength, _) => {
            let count = either("equally many", "different numbers of");
            format!("{first} and {last} have {count} digits")
        }
        (Property::Shifted, _) => format!("{last} {is} {first} with a 0 appended"),
        (Property::Overlap, _) => {
            let count = either("some", "no");
            format!("{count} place has a nonzero digit of both {first} and {last}")
        }
    };
    format!("{statement} in {}", digits.in_words())
}

/// As a regular expression.
fn written(pattern: &Pattern) -> String {
    let is_empty = |part: &Pattern| *part == Pattern::Row(Vec::new());
    // A mark applies to one digit, one class or one group.
    let marked = |part: &Pattern, mark: char| match part {
        Pattern::Digit(_) => format!("{}{mark}", written(part)),
        Pattern::Either(parts) if !parts.iter().any(is_empty) => format!("{}{mark}", written(part)),
        _ => format!("({}){mark}", written(part)),
    };
    match pattern {
        Pattern::Digit(digits) => {
            let digits: Vec<u8> = digits.iter().copied().collect();
            let run = |run: &[u8]| match run {
                [first, _, _, .., last] => format!("{first}-{last}"),
                _ => run.iter().map(u8::to_string).collect(),
            };
            let class: String = digits.chunk_by(|a, b| a + 1 == *b).map(run).collect();
            if digits.len() == 1 {
                class
            } else {
                format!("[{class}]")
            }
        }
        Pattern::Row(parts) => parts.iter().map(written).collect(),
        Pattern::Repeated(part) => marked(part, '*'),
        Pattern::Either(parts) => {
            let mut others: Vec<Pattern> =
                parts.iter().filter(|own| !is_empty(own)).cloned().collect();
            match others.len() {
                count if count == parts.len() => {
                    format!(
                        "({})",
                        parts.iter().map(written).collect::<Vec<String>>().join("|")
                    )
                }
                1 => marked(&others.remove(0), '?'),
                _ => marked(&Pattern::Either(others), '?'),
            }
        }
    }
}
