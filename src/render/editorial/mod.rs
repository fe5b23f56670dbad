//! A write-up in Markdown.

mod grounds;
mod induction;
mod lists;
mod markdown;
mod rule;
mod statement;
mod steps;
mod sum;

use self::markdown::{code, escaped, fenced};
use super::picture::{MapFormat, Picture};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::base::text;
use crate::check::Known;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Shape};
use crate::kernel::{Proof, Route};
use crate::program;
use crate::program::Language;
use crate::program::plan::{Export, Plan};
use crate::report::map::Sample;

struct Editorial<'a> {
    export: &'a Export,
    game: &'a Game,
    /// One player if the game is impartial.
    players: Vec<Player>,
    budget: &'a Budget,
}

pub fn editorial(export: &Export, budget: &Budget) -> Result<String> {
    let game = &export.game;
    let mut players = vec![export.first];
    if !game.is_impartial() {
        players.push(export.first.opponent());
    }
    let editorial = Editorial {
        export,
        game,
        players,
        budget,
    };
    let mut sections: Vec<(&str, String)> = vec![("The game", editorial.game())];
    if game.is_set_as_a_problem() {
        sections.push(("The input", editorial.input()));
    }
    if matches!(game.shape(), Shape::Sum(_)) {
        sections.push(("The xor", editorial.xor()));
    }
    if !matches!(export.plan, Plan::Table(_)) {
        sections.push(("The rule", editorial.rule()));
    }
    if let Some(sample) = Sample::new(game, budget) {
        sections.push(("The small positions", small_positions(&sample)));
    }
    if let Some(solved) = export.solved() {
        sections.push(("How to win", editorial.strategy(solved)));
    }
    let of_all_positions = export
        .known()
        .and_then(Known::proof)
        .filter(|proof| proof.given().is_none());
    if let Some(Route::Rule(argument)) = of_all_positions.and_then(Proof::route) {
        sections.push(("How to win", editorial.list_strategy(argument)));
    }
    sections.push(editorial.grounds()?);
    // A cost may hold a `*`, which Markdown would take for a mark.
    sections.push(("Cost", program::cost(export).replace('*', "\\*") + "\n"));
    sections.push((
        "Code",
        fenced("cpp", &program::program(export, Language::Cpp)?),
    ));

    let mut text = String::from("# Editorial\n");
    if export.is_unproved() {
        text += &format!("\n{}", grounds::WARNING);
    }
    for (title, body) in sections {
        text += &format!("\n## {title}\n\n{body}");
    }
    Ok(text)
}

fn small_positions(sample: &Sample) -> String {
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

impl Editorial<'_> {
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
        code(expr.show(&self.export.input.problem.variables))
    }

    /// A paragraph for each player.
    fn for_each_player(&self, paragraph: impl Fn(Player) -> String) -> String {
        let paragraphs: Vec<String> = self.players.iter().copied().map(paragraph).collect();
        paragraphs.join("\n")
    }
}
