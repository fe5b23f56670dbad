//! Reading the key `start`.

use super::lex::more;
use super::parse::Parser;
use super::print::Level;
use crate::base::error::Result;
use crate::base::source::suggest;
use crate::base::text::quote;
use crate::kernel::expr::{Expr, Fold, List, Term};
use crate::kernel::game::{PileList, Problem};

/// Reads `odd = ..., even = n - odd` into `problem` and the `lists`, which are the last of so many `piles`.
/// `unknown` holds the piles that the input does not, and loses those that are read.
pub(super) fn read_start(
    parser: &mut Parser<'_, '_>,
    problem: &mut Problem,
    piles: usize,
    lists: &mut [PileList],
    unknown: &mut Vec<usize>,
) -> Result<()> {
    let (singles, piles) = (piles - lists.len(), &problem.variables[..piles]);
    // Until it is made, a list stands in as one that needs its own value.
    for &pile in unknown.iter().filter(|&&pile| pile >= singles) {
        parser
            .shared
            .to_mut()
            .lists
            .insert(piles[pile].clone(), List::Items(vec![Expr::Var(pile)]));
    }
    loop {
        let (start, name) = (parser.cursor.at, parser.cursor.peek());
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
        let value = if pile < singles {
            let value = parser.one_value()?;
            problem.start.push((pile, value.clone()));
            value
        } else {
            let list = members(parser, name)?;
            parser
                .shared
                .to_mut()
                .lists
                .insert(name.into(), list.clone());
            lists[pile - singles].start = Some(list.clone());
            Expr::Fold(Fold::Len, Box::new(list))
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
        if !more(&mut parser.cursor)? {
            return Ok(());
        }
    }
}

/// Reads the members of the list `name`.
pub(super) fn members(parser: &mut Parser<'_, '_>, name: &str) -> Result<List> {
    let first = parser.cursor.at;
    match parser.flat_term(Level::Conditional)? {
        Term::List(list) => Ok(list),
        Term::Number(_) => {
            let help = format!("write, say, `{name} = [m] * n` or `{name} = [x - 1 for x in p]`");
            Err(parser
                .cursor
                .mistake(first, "expected a list, found a number", &help))
        }
    }
}
