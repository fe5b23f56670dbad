//! Reading the keys `play` and `end`.

use super::lex::Cursor;
use super::parse::Parser;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::base::source::{Source, Span, suggest};
use crate::base::text::quote;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Convention, End, EndResult};

const RESULTS: [(&str, EndResult); 7] = [
    ("last mover wins", EndResult::LastMoverWins),
    ("last mover loses", EndResult::LastMoverLoses),
    ("left wins", EndResult::Wins(Player::Left)),
    ("right wins", EndResult::Wins(Player::Right)),
    ("left loses", EndResult::Wins(Player::Right)),
    ("right loses", EndResult::Wins(Player::Left)),
    ("draw", EndResult::Draw),
];

/// For `RESULT if CONDITION`: the result, and the place of the condition.
pub(super) fn result_and_condition(source: Source<'_>, span: Span) -> Option<(EndResult, Span)> {
    let mut cursor = Cursor::new(source, span.clone()).ok()?;
    let words: Vec<String> = (0..4)
        .map(|ahead| cursor.look(ahead).to_lowercase())
        .collect();
    let length = words.iter().position(|word| word == "if")?;
    let (_, result) = RESULTS
        .into_iter()
        .find(|own| own.0 == words[..length].join(" "))?;
    cursor.at = length + 1;
    Some((result, cursor.span_from(length).end..span.end))
}

/// Reads the condition at a place.
pub(super) type ReadCondition<'a> = &'a dyn Fn(Span) -> Result<Expr>;

pub(super) fn whole_condition(parser: &mut Parser<'_, '_>) -> Result<Expr> {
    let condition = parser.expression()?;
    parser.cursor.expect("").map(|()| condition)
}

pub(super) fn read_end(
    source: Source<'_>,
    span: Span,
    has_a_draw: bool,
    condition: ReadCondition<'_>,
) -> Result<End> {
    let Some((result, place)) = result_and_condition(source, span.clone()) else {
        // A stray character in the condition is the better message.
        Cursor::new(source, span.clone())?;
        let help = "write `last mover wins`, `last mover loses`, `left wins`, `right wins` or `draw`, then `if` and a condition";
        return Err(source.mistake(span, "expected who wins, and where", help));
    };
    expect_a_name_for(
        result == EndResult::Draw,
        has_a_draw,
        source,
        span.start..place.start,
    )?;
    Ok(End {
        condition: condition(place)?,
        result,
    })
}

pub(super) fn read_play(
    source: Source<'_>,
    span: Span,
    has_a_draw: bool,
    condition: ReadCondition<'_>,
) -> Result<Convention> {
    if let Some((EndResult::Wins(winner), place)) = result_and_condition(source, span.clone()) {
        let condition = condition(place)?;
        return Ok(Convention::left_wins_if(if winner == Player::Left {
            condition
        } else {
            !condition
        }));
    }
    match source.text[span.clone()].to_lowercase().as_str() {
        "normal" => Ok(Convention::Normal),
        "misere" | "misère" => Ok(Convention::Misere),
        "draw" => expect_a_name_for(true, has_a_draw, source, span).map(|()| Convention::Draw),
        word => {
            if word.contains("wins") {
                Cursor::new(source, span.clone())?;
            }
            let help = match word.starts_with("last mover") || word.starts_with("draw if") {
                true => "that belongs after `end:`".into(),
                false => suggest(word, ["normal", "misere", "draw", "left wins if CONDITION"]),
            };
            Err(source.mistake(span, &format!("unknown way to play {}", quote(word)), &help))
        }
    }
}

fn expect_a_name_for(
    is_a_draw: bool,
    has_a_name: bool,
    source: Source<'_>,
    place: Span,
) -> Result<()> {
    if is_a_draw && !has_a_name {
        return Err(source.mistake(
            place,
            "a draw has no verdict to print",
            "give it a third name, as in `players: Alice, Bob, Draw`",
        ));
    }
    Ok(())
}
