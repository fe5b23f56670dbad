//! A write-up in Markdown.

mod code;
mod grounds;
mod idea;
mod induction;
mod lists;
mod markdown;
mod proof_case;
mod rule;
mod sum;

use self::markdown::{MARKDOWN, code, escaped, fenced};
use super::picture::{MapFormat, Picture};
use super::statement::Statement;
use super::words::capitalised;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::text;
use crate::check::Known;
use crate::kernel::expr::Expr;
use crate::kernel::game::Shape;
use crate::kernel::{Proof, Route};
use crate::report::case_list::CaseList;
use crate::report::editorial::Editorial;
use crate::report::map::SmallMap;

pub(super) fn editorial(editorial: &Editorial) -> String {
    let (game, known) = (&editorial.game, editorial.known());
    let statement = editorial.statement();
    let is_a_sum = matches!(game.shape(), Shape::Sum(_));
    let mut sections: Vec<(&str, String)> = vec![("The game", statement.rules())];
    if game.is_set_as_a_problem() {
        let text = format!("{}\n{}", statement.input(), statement.output());
        sections.push(("Input and output", text));
    }
    sections.extend(editorial.idea().map(|idea| ("The idea", idea)));
    if let Some(known) = known {
        sections.push(("The rule", editorial.rule(known)));
    }
    if let Some(sample) = &editorial.small_map {
        sections.push(("The small positions", small_positions(sample)));
    }
    if let Some(cases) = &editorial.small_cases {
        sections.push(("The small cases", editorial.small_cases(cases)));
    }
    if is_a_sum {
        sections.push(("How to win", sum::HOW_TO_WIN.into()));
    }
    if !editorial.strategies.is_empty() {
        sections.push(("How to win", editorial.strategy()));
    }
    let of_all_positions = known
        .and_then(Known::proof)
        .filter(|proof| proof.given().is_none());
    if let Some(Route::Rule(argument)) = of_all_positions.and_then(Proof::route)
        && !is_a_sum
    {
        sections.push(("How to win", editorial.list_strategy(argument)));
    }
    sections.push(editorial.grounds());
    sections.push(("Code", editorial.code()));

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
    match parameters(&sample.parameters) {
        values if values.is_empty() => map,
        values => format!("With {values}:\n\n{map}"),
    }
}

/// "`k = 3` and `m = 4`".
fn parameters(values: &[(String, Int)]) -> String {
    let value = |(name, value): &(String, Int)| code(format!("{name} = {value}"));
    text::list(values.iter().map(value), "and")
}

impl Editorial {
    fn statement(&self) -> Statement<'_> {
        Statement::new(&self.game, &self.input, self.players[0], &MARKDOWN)
    }

    fn small_cases(&self, cases: &CaseList) -> String {
        let starter = self.statement().name(self.players[0]);
        let [lead, rows] = cases.for_an_editorial(&starter, &code);
        let mut text = format!("{lead}\n{}", fenced("text", &rows));
        if let Some([from, to]) = &self.winning_move {
            text += &format!("\nFor example, one way to win from {from} is to move to {to}.\n");
        }
        text
    }

    /// Whether the rule says nothing of the positions that play reaches later.
    fn is_of_starts(&self) -> bool {
        self.known()
            .is_some_and(|known| known.scope().is_of_starts())
    }

    fn name(&self, player: Player) -> String {
        escaped(self.game.name(player))
    }

    fn subject(&self, player: Player) -> String {
        match self.players.len() {
            1 if self.is_of_starts() => self.statement().name(player),
            1 => "the player to move".into(),
            _ => self.name(player),
        }
    }

    /// The subject of a sentence on who wins: "Moving first, Chef".
    fn mover(&self, player: Player) -> String {
        match self.players.len() {
            1 => capitalised(&self.subject(player)),
            _ => format!("Moving first, {}", self.name(player)),
        }
    }

    /// What moves lower in a pile.
    fn weight(&self, weight: &Expr) -> String {
        match weight {
            Expr::Var(_) if self.game.piles.len() == 1 => "the number of stones".into(),
            _ => self.show_of_one_pile(weight),
        }
    }

    fn show_of_one_pile(&self, expr: &Expr) -> String {
        code(expr.show(self.of_one_pile.variables()))
    }

    fn show(&self, expr: &Expr) -> String {
        code(expr.show(&self.input.problem.variables))
    }
}
