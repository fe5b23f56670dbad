//! Limits as statements print them, rewritten into the tokens of plain conditions.

use std::collections::{BTreeMap, BTreeSet};

use super::lex::Cursor;
use super::split::{Spellings, split};
use super::token::{Token, is_comparison, is_name, nesting};
use super::vocabulary::Vocabulary;
use crate::base::error::{Error, Result};
use crate::base::source::{Source, Span};
use crate::kernel::game::Problem;

const PRINTED: &[Spellings] = &[
    ("", &["$", r"\(", r"\)", r"\left", r"\right", "{,}"]),
    ("", &[r"\,", r"\;", r"\!", r"\ ", r"\quad"]),
    ("<=", &[r"\le", r"\leq", r"\leqq", r"\leqslant"]),
    (">=", &[r"\ge", r"\geq", r"\geqq", r"\geqslant"]),
    ("<", &[r"\lt"]),
    (">", &[r"\gt"]),
    ("!=", &[r"\ne", r"\neq"]),
    ("*", &[r"\cdot", r"\times"]),
    ("_i", &["ᵢ"]),
    ("_j", &["ⱼ"]),
    (",", &[";"]),
];

/// What may stand between groups of digits besides a comma, and can mean nothing else there.
const GROUP_GAPS: [&str; 6] = [r"\,", r"\ ", "{,}", "\u{a0}", "\u{2009}", "\u{202f}"];

/// The tokens of the limits in `span`.
pub(super) fn cursor<'a>(
    source: Source<'a>,
    span: Span,
    problem: &Problem,
    vocabulary: &Vocabulary,
) -> Result<Cursor<'a>> {
    // A sentence's full stop comes along with its last limit.
    let text = &source.text[span.clone()];
    let end = span.start + text.strip_suffix(['.', ',']).unwrap_or(text).len();
    let mut limits = Limits {
        source,
        problem,
        tokens: split(source, span.start..end, PRINTED)?,
    };
    limits.tokens = limits.without_subscripts(vocabulary)?;
    limits.tokens = limits.with_whole_numbers()?;
    Ok(Cursor::of(source, limits.with_shared_ends()?, span.start))
}

struct Limits<'a, 'p> {
    source: Source<'a>,
    problem: &'p Problem,
    tokens: Vec<Token<'a>>,
}

/// The places in `1 <= x, y <= 9` of its first token, its two comparisons and the token after it.
struct SharedEnds {
    start: usize,
    first: usize,
    second: usize,
    end: usize,
}

impl<'a> Limits<'a, '_> {
    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn span(&self, first: usize, last: usize) -> Span {
        self.tokens[first].span.start..self.tokens[last].span.end
    }

    /// `a_i`, `a_{i}` and `a[i]` become `a`, which stands for each member, unless `i` has a meaning.
    fn without_subscripts(&self, vocabulary: &Vocabulary) -> Result<Vec<Token<'a>>> {
        let bound = (0..self.tokens.len()).filter(|&at| self.text(at) == "for");
        let mut known: BTreeSet<&str> = vocabulary.names().collect();
        known.extend(bound.map(|at| self.text(at + 1)));
        let mut indices: BTreeMap<&str, &str> = BTreeMap::new();
        let mut tokens: Vec<Token<'a>> = Vec::new();
        let mut at: usize = 0;
        while at < self.tokens.len() {
            let subscripted = self.subscripted(at).filter(|&(name, index, _)| {
                ["i", "j"].contains(&index) && !known.contains(index) && known.contains(name)
            });
            let Some((name, index, length)) = subscripted.filter(|&(.., length)| {
                // A name of the user's own may end in `_i`.
                length > 1 || !known.contains(self.text(at))
            }) else {
                tokens.push(self.tokens[at].clone());
                at += 1;
                continue;
            };
            let span = self.span(at, at + length - 1);
            if *indices.entry(name).or_insert(index) != index {
                let help = format!(
                    "say which, as in `all({name}[i] < {name}[i + 1] for i in range(len({name}) - 1))`"
                );
                let message = format!("the limits name two members of `{name}`");
                return Err(self.source.mistake(span, &message, &help));
            }
            tokens.push(Token { text: name, span });
            at += length;
        }
        Ok(tokens)
    }

    /// The name and the index that start here, and how many tokens they take.
    fn subscripted(&self, at: usize) -> Option<(&'a str, &'a str, usize)> {
        match [0, 1, 2, 3].map(|ahead| self.text(at + ahead)) {
            [name, "[", index, "]"] => Some((name, index, 4)),
            [name, "{", index, "}"] => Some((name.strip_suffix('_')?, index, 4)),
            [name, index @ ("_i" | "_j"), ..] => Some((name, &index[1..], 2)),
            [word, ..] => word.rsplit_once('_').map(|(name, index)| (name, index, 1)),
        }
    }

    /// For each token, whether it is outside all sets, lists and calls.
    fn in_the_open(&self) -> Vec<bool> {
        let mut outer: Vec<bool> = Vec::new();
        let mut is_open = true;
        let mut all: Vec<bool> = Vec::new();
        for (at, token) in self.tokens.iter().enumerate() {
            let before = self.text(at.wrapping_sub(1));
            if nesting(token.text) > 0 {
                let only_groups = match token.text {
                    "(" => !is_name(before) || ["and", "or", "not"].contains(&before),
                    "[" if outer.is_empty() && ["", ","].contains(&before) => {
                        ["", ","].contains(&self.text(self.after_group(at)))
                    }
                    _ => false,
                };
                outer.push(is_open);
                is_open &= only_groups;
            } else if nesting(token.text) < 0 {
                is_open = outer.pop().unwrap_or(true);
            }
            all.push(is_open);
        }
        all
    }

    fn after_group(&self, opening: usize) -> usize {
        let mut depth: isize = 0;
        let inside = self.tokens[opening..].iter().take_while(|token| {
            depth += nesting(token.text);
            depth > 0
        });
        opening + inside.count() + 1
    }

    /// `200,000` becomes one token.
    fn with_whole_numbers(&self) -> Result<Vec<Token<'a>>> {
        let is_open = self.in_the_open();
        let mut tokens: Vec<Token<'a>> = Vec::new();
        let mut has_compared = false;
        let mut at: usize = 0;
        while at < self.tokens.len() {
            let text = self.text(at);
            let mut last = at;
            // The first comma that a limit of its own could follow.
            let mut parting: Option<usize> = None;
            while let Some(next) = self.next_group(last, is_open[at])
                && !text.starts_with('0')
            {
                if self.text(next - 1) == "," && !self.text(next).starts_with('0') {
                    parting.get_or_insert(next - 1);
                }
                last = next;
            }
            if let Some(comma) = parting.filter(|_| has_compared && self.compares_from(last)) {
                return Err(self.ambiguous_comma(at, comma, last));
            }
            if is_open[at] {
                has_compared = is_comparison(text) || (has_compared && !parts_conditions(text));
            }
            let span = self.span(at, last);
            let whole = &self.source.text[span.clone()];
            let text = if last == at { text } else { whole };
            tokens.push(Token { text, span });
            at = last + 1;
        }
        Ok(tokens)
    }

    /// The place of three digits that go on with the group of digits at this place.
    fn next_group(&self, at: usize, commas_join: bool) -> Option<usize> {
        let digits = |at: usize| {
            let text = self.text(at);
            text.bytes()
                .all(|byte| byte.is_ascii_digit())
                .then_some(text.len())
        };
        let next = at + 1 + usize::from(self.text(at + 1) == ",");
        if !matches!((digits(at), digits(next)), (Some(1..=3), Some(3))) {
            return None;
        }
        let gap = &self.source.text[self.tokens[at].span.end..self.tokens[next].span.start];
        (GROUP_GAPS.contains(&gap) || (gap == "," && commas_join)).then_some(next)
    }

    /// Whether a comparison comes between this place and the end of its condition.
    fn compares_from(&self, at: usize) -> bool {
        let rest = (at..self.tokens.len()).map(|at| self.text(at));
        rest.take_while(|text| !parts_conditions(text))
            .any(is_comparison)
    }

    fn ambiguous_comma(&self, first: usize, comma: usize, last: usize) -> Error {
        let digits = |from: usize, to: usize| {
            self.source.text[self.span(from, to)].replace(|c: char| !c.is_ascii_digit(), "")
        };
        let help = format!(
            "write `{}` for one number, or `{}, {}` for two limits",
            digits(first, last),
            digits(first, comma - 1),
            digits(comma + 1, last)
        );
        let message = "this comma could join one number or part two limits";
        self.source.mistake(self.span(first, last), message, &help)
    }

    /// `1 <= x, y <= 9` becomes `1 <= x <= 9 and 1 <= y <= 9`.
    fn with_shared_ends(&self) -> Result<Vec<Token<'a>>> {
        let is_open = self.in_the_open();
        // A comma binds more loosely than `or`, and `and` more tightly.
        let and_parts = !self
            .tokens
            .iter()
            .any(|token| ["or", "||", "if"].contains(&token.text));
        let capped = self.capped_names();
        let mut tokens: Vec<Token<'a>> = Vec::new();
        let mut done: usize = 0;
        for comma in (2..self.tokens.len()).filter(|&at| self.text(at) == "," && is_open[at]) {
            let Some(shared) = self
                .shape(comma, and_parts)
                .filter(|shared| shared.start >= done)
            else {
                continue;
            };
            if !self.shares_its_ends(&shared, &capped)? {
                continue;
            }
            tokens.extend_from_slice(&self.tokens[done..shared.start]);
            for name in (shared.first + 1..shared.second).step_by(2) {
                tokens.extend_from_slice(&self.tokens[shared.start..=shared.first]);
                tokens.push(self.tokens[name].clone());
                tokens.extend_from_slice(&self.tokens[shared.second..shared.end]);
                tokens.extend((name + 1 < shared.second).then(|| Token {
                    text: "and",
                    span: self.tokens[name + 1].span.clone(),
                }));
            }
            done = shared.end;
        }
        tokens.extend_from_slice(&self.tokens[done..]);
        Ok(tokens)
    }

    /// One end, distinct names of the case and the other end, if this is the first comma of that.
    fn shape(&self, comma: usize, and_parts: bool) -> Option<SharedEnds> {
        let first = comma - 2;
        let is_rising = direction(self.text(first))?;
        let mut names: BTreeSet<&str> = BTreeSet::new();
        let mut second = first;
        while second == first || self.text(second) == "," {
            let name = self.text(second + 1);
            if !self.problem.has_name(name) || !names.insert(name) {
                return None;
            }
            second += 2;
        }
        direction(self.text(second)).filter(|&other| other == is_rising)?;
        let length = |places: &mut dyn Iterator<Item = usize>, inward: isize| {
            let (mut depth, mut length): (isize, usize) = (0, 0);
            for text in places.map(|at| self.text(at)) {
                depth += inward * nesting(text);
                let is_and = and_parts && ["and", "&&"].contains(&text);
                if depth < 0 || (depth == 0 && (text == "," || is_and)) {
                    break;
                }
                let is_logic = ["and", "&&", "or", "||", "not", "if"].contains(&text);
                if is_comparison(text) || is_logic || names.contains(text) {
                    return None;
                }
                length += 1;
            }
            (length > 0).then_some(length)
        };
        Some(SharedEnds {
            start: first - length(&mut (0..first).rev(), -1)?,
            first,
            second,
            end: second + 1 + length(&mut (second + 1..self.tokens.len()), 1)?,
        })
    }

    /// The names that some limit keeps below a number.
    fn capped_names(&self) -> BTreeSet<&'a str> {
        let is_capped = |at: &usize| {
            direction(self.text(at + 1)) == Some(true) && !self.problem.has_name(self.text(at + 2))
        };
        (0..self.tokens.len())
            .filter(is_capped)
            .map(|at| self.text(at))
            .collect()
    }

    /// `x <= n, y <= m` has the shape too, and is two limits if `n` has its upper end elsewhere.
    fn shares_its_ends(&self, shared: &SharedEnds, capped: &BTreeSet<&str>) -> Result<bool> {
        let &SharedEnds {
            start,
            first,
            second,
            end,
        } = shared;
        let could_be_limited = self.text(start) != "-"
            && (start..first).any(|at| self.problem.has_name(self.text(at)));
        if !could_be_limited || second > first + 4 {
            return Ok(true);
        }
        if capped.contains(self.text(first + 1)) {
            return Ok(false);
        }
        let written = |from: usize, to: usize| &self.source.text[self.span(from, to)];
        let [low, high] = [written(start, first), written(second, end - 1)];
        let [x, y] = [first + 1, first + 3].map(|at| self.text(at));
        Err(self.source.mistake(
            self.span(start, end - 1),
            "this could be two limits, or two ends for both names",
            &format!("write `{low} {x} and {y} {high}`, or `{low} {x} {high}, {low} {y} {high}`"),
        ))
    }
}

fn parts_conditions(token: &str) -> bool {
    matches!(token, "," | "and" | "&&" | "or" | "||")
}

/// For a comparison of order, whether the smaller side comes first.
fn direction(token: &str) -> Option<bool> {
    match token {
        "<" | "<=" => Some(true),
        ">" | ">=" => Some(false),
        _ => None,
    }
}
