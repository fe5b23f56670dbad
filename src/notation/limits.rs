//! Reading the keys `limits` and `start`.

use super::game::more;
use super::parse::Parser;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::setting::Setting;
use crate::base::source::suggest;
use crate::base::text::{printable, quote};
use crate::kernel::expr::{Expr, Fold, List};
use crate::kernel::game::{Limit, Problem, Total};

/// `has_overrides` says that a limit which never holds may be the fault of an override.
pub(super) fn read_limits(
    parser: &mut Parser<'_, '_>,
    problem: &mut Problem,
    has_overrides: bool,
) -> Result<()> {
    loop {
        let start = parser.cursor.at;
        let text = |parser: &Parser<'_, '_>| {
            printable(&parser.cursor.source.text[parser.cursor.span_from(start)])
        };
        if parser.cursor.peek() == "total" && parser.cursor.look(1) == "(" {
            let (term, most) = total(parser)?;
            problem.totals.push(Total {
                term,
                most,
                text: text(parser),
            });
        } else {
            for condition in parser.conditions_on_members()? {
                if !condition.is_boolean() {
                    let help =
                        "write a comparison, as in `1 <= n <= 1e5`, and a chain for each name";
                    return Err(parser.cursor.mistake(
                        start,
                        "a limit is a condition, not a number",
                        help,
                    ));
                }
                if condition
                    .constant_value()
                    .is_some_and(|value| value.is_zero())
                {
                    let error = parser
                        .cursor
                        .mistake(start, "no case can meet this limit", "");
                    return Err(if has_overrides {
                        error.with_setting(Setting::Overrides, "keep {} within it")
                    } else {
                        error
                    });
                }
                problem.limits.push(Limit {
                    condition,
                    text: text(parser),
                });
            }
        }
        if !more(&mut parser.cursor)? {
            return Ok(());
        }
    }
}

/// Reads `total(term) <= most`.
fn total(parser: &mut Parser<'_, '_>) -> Result<(Expr, Int)> {
    let start = parser.cursor.at;
    parser.cursor.at += 2;
    let term = parser.expression()?;
    parser.cursor.expect(")")?;
    let is_strict = parser.cursor.eat("<");
    let most = (is_strict || parser.cursor.eat("<="))
        .then(|| parser.expression())
        .transpose()?;
    match most {
        Some(Expr::Const(most)) => Ok((term, &most - &Int::from(is_strict))),
        _ => Err(parser.cursor.mistake(
            start,
            "a total takes a constant upper end",
            "write, say, `total(n) <= 2e5`",
        )),
    }
}

/// Reads `odd = ..., even = n - odd`. `unknown` holds the piles that the input does not, and loses those that are read.
/// `member` stands for the list of piles, whose start is returned.
pub(super) fn read_start(
    parser: &mut Parser<'_, '_>,
    problem: &mut Problem,
    piles: usize,
    unknown: &mut Vec<usize>,
    member: Option<usize>,
) -> Result<Option<List>> {
    let mut list: Option<List> = None;
    let piles = &problem.variables[..piles];
    loop {
        let start = parser.cursor.at;
        let name = parser.cursor.peek();
        let Some(pile) = piles.iter().position(|pile| pile == name) else {
            let help = suggest(name, piles.iter().map(String::as_str));
            return Err(parser.cursor.mistake(
                start,
                &format!("{} is not a pile", quote(name)),
                &help,
            ));
        };
        if !unknown.contains(&pile) {
            let help = "each pile comes once, from `input` or from `start`";
            return Err(parser.cursor.mistake(
                start,
                &format!("{} has its value already", quote(name)),
                help,
            ));
        }
        parser.cursor.advance();
        parser.cursor.expect("=")?;
        let value = if Some(pile) != member {
            parser.expression()?
        } else if parser.is_at_list() {
            let own = list.insert(parser.collection()?);
            Expr::Fold(Fold::Len, Box::new(own.clone()))
        } else {
            return Err(parser.cursor.unexpected("a list").with_fix(format!(
                "write, say, `{name} = [m] * n` or `{name} = [x - 1 for x in p]`"
            )));
        };
        if let Some(&early) = unknown
            .iter()
            .find(|&&other| value.mentions(|variable| variable == other))
        {
            let message = format!("`{}` has no value yet", piles[early]);
            return Err(parser.cursor.mistake(
                start,
                &message,
                "`start` is worked out from left to right",
            ));
        }
        unknown.retain(|&other| other != pile);
        if Some(pile) != member {
            problem.start.push((pile, value));
        }
        if !more(&mut parser.cursor)? {
            return Ok(list);
        }
    }
}
