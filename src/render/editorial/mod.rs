//! A write-up in Markdown.

mod grounds;
mod induction;
mod lists;
mod markdown;
mod proof_case;
mod rule;
mod statement;
mod sum;

use self::markdown::{code, escaped, fenced};
use super::picture::{MapFormat, Picture};
use crate::base::player::Player;
use crate::base::text;
use crate::check::Known;
use crate::kernel::expr::Expr;
use crate::kernel::game::Shape;
use crate::kernel::{Proof, Route};
use crate::report::editorial::Editorial;
use crate::report::map::SmallMap;

pub(super) fn editorial(editorial: &Editorial) -> String {
    let (game, known) = (&editorial.game, editorial.known());
    let mut sections: Vec<(&str, String)> = vec![("The game", editorial.game())];
    if game.is_set_as_a_problem() {
        sections.push(("The input", editorial.input()));
    }
    if matches!(game.shape(), Shape::Sum(_)) {
        sections.push(("The xor", editorial.xor()));
    }
    if let Some(known) = known {
        sections.push(("The rule", editorial.rule(known)));
    }
    if let Some(sample) = &editorial.small_map {
        sections.push(("The small positions", small_positions(sample)));
    }
    if !editorial.strategies.is_empty() {
        sections.push(("How to win", editorial.strategy()));
    }
    let of_all_positions = known
        .and_then(Known::proof)
        .filter(|proof| proof.given().is_none());
    if let Some(Route::Rule(argument)) = of_all_positions.and_then(Proof::route) {
        sections.push(("How to win", editorial.list_strategy(argument)));
    }
    sections.push(editorial.grounds());
    // A cost may hold a `*`, which Markdown would take for a mark.
    sections.push(("Cost", editorial.cost.replace('*', "\\*") + "\n"));
    sections.push(("Code", fenced("cpp", &editorial.program)));

    let mut text = String::from("# Editorial\n");
    if known.is_some_and(Known::is_a_guess) {
        text += &format!("\n{}", grounds::WARNING);
    }
    for (title, body) in sections {
        text += &format!("\n## {title}\n\n{body}");
    }
    text
}

fn small_positions(sample: &SmallMap) -> String {
    let map = fenced(
        "text",
        &Picture::new(&sample.map, MapFormat::Text).text(false),
    );
    let values = sample
        .parameters
        .iter()
        .map(|(name, value)| code(format!("{name} = {value}")));
    match text::list(values, "and") {
        values if values.is_empty() => map,
        values => format!("With {values}:\n\n{map}"),
    }
}

impl Editorial {
    fn name(&self, player: Player) -> String {
        escaped(self.game.name(player))
    }

    fn subject(&self, player: Player) -> String {
        if self.players.len() == 1 {
            "the player to move".into()
        } else {
            self.name(player)
        }
    }

    fn show(&self, expr: &Expr) -> String {
        code(expr.show(&self.input.problem.variables))
    }
}
