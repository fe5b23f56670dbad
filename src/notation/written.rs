//! Where things stand in a game's text, for a front end that edits it.

use super::lex::Cursor;
use super::statement;
use crate::base::error::Result;
use crate::base::source::{Source, Span};
use crate::base::text::without_ctrl_z;

/// The name of each constant and the span of its value, in a text that reads as a game.
pub(crate) fn written_constants(text: &str) -> Result<Vec<(String, Span)>> {
    let origin = &"the game".into();
    let text = &text[..without_ctrl_z(text.as_bytes()).len()];
    let source = Source { origin, text };
    let mut constants: Vec<(String, Span)> = Vec::new();
    for statement in statement::split(source)?
        .into_iter()
        .filter(|own| own.key == "const")
    {
        let mut cursor = Cursor::new(source, statement.value)?;
        while !cursor.peek().is_empty() {
            let name = cursor.advance().to_string();
            cursor.expect("=")?;
            let start = cursor.at;
            cursor.at = cursor.find_outside_groups(&[","]);
            constants.push((name, cursor.span_from(start)));
            cursor.eat(",");
        }
    }
    Ok(constants)
}
