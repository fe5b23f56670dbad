//! Reading the key `limits`.

use super::lex::more;
use super::parse::Parser;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::setting::Setting;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Limit, Problem, Total};

/// Reads limits up to the end, or to the bracket that closes them.
/// `has_overrides` says that a limit which never holds may be the fault of an override.
pub(super) fn read_limits(
    parser: &mut Parser<'_, '_>,
    problem: &mut Problem,
    has_overrides: bool,
) -> Result<()> {
    const CLOSERS: [&str; 3] = ["", ")", "]"];
    loop {
        let cursor = &parser.cursor;
        let (start, first) = (cursor.at, cursor.peek());
        let ends_a_limit = |token: &str| token == "," || CLOSERS.contains(&token);
        if ["(", "["].contains(&first) && ends_a_limit(cursor.look(cursor.group_length(0))) {
            parser.descend(start)?;
            parser.cursor.advance();
            read_limits(parser, problem, has_overrides)?;
            parser.cursor.expect(if first == "(" { ")" } else { "]" })?;
            parser.nesting -= 1;
        } else if first == "total"
            && cursor.look(1) == "("
            && parser.defined_function(first).is_none()
        {
            let (term, most) = total(parser)?;
            let text = parser.cursor.written(start..parser.cursor.at);
            problem.totals.push(Total { term, most, text });
        } else {
            problem.limits.extend(conditions(parser, has_overrides)?);
        }
        if parser.cursor.peek() == "(" {
            let help = "part limits with commas, and leave out the range of an index, such as `(1 <= i <= n)`";
            return Err(parser.cursor.unexpected("`,` or the end").with_fix(help));
        }
        if CLOSERS.contains(&parser.cursor.peek()) || !more(&mut parser.cursor)? {
            return Ok(());
        }
    }
}

/// Reads one limit, and splits it into its comparisons.
fn conditions(parser: &mut Parser<'_, '_>, has_overrides: bool) -> Result<Vec<Limit>> {
    let start = parser.cursor.at;
    let conditions = parser.conditions_on_members()?;
    let (cursor, places) = (&parser.cursor, start..parser.cursor.at);
    let is_a_value = parser.is_written_out(places.clone())
        || (places.len() == 1
            && parser.is_taken(cursor.token(start))
            && parser.definition(cursor.token(start)).is_none());
    if is_a_value || !conditions.iter().all(Expr::is_boolean) {
        let help = "write both ends, as in `1 <= n <= 200,000` or `1 <= x, y <= 9`";
        return Err(cursor.mistake(start, "a limit is a condition, not a number", help));
    }
    let never_holds = |condition: &Expr| {
        condition
            .constant_value()
            .is_some_and(|value| value.is_zero())
    };
    if conditions.iter().any(never_holds) {
        let error = cursor.mistake(start, "no case can meet this limit", "");
        return Err(if has_overrides {
            error.with_setting(Setting::Overrides, "keep {} within it")
        } else {
            error
        });
    }
    let text = cursor.written(places);
    let limit = |condition: Expr| Limit {
        condition,
        text: text.clone(),
    };
    Ok(conditions.into_iter().map(limit).collect())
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
