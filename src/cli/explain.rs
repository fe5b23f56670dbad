//! `oneortwo explain`.

use clap::Args;
use serde_json::json;

use super::options::GameOptions;
use super::terminal::{self, BOLD, Status};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::find::rule::in_words;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Position};
use crate::kernel::set_of;
use crate::solver::Solver;

/// How many winning moves are listed, how many tries from a lost position, and how many moves of best play.
const MAX_WINNING: usize = 20;
const MAX_TRIES: usize = 12;
const MAX_LINE: usize = 8;

#[derive(Args)]
pub struct Explain {
    /// The size of each pile
    #[arg(value_name = "PILE", required = true, allow_negative_numbers = true)]
    piles: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

/// "take two from x, leaving (3, 4)".
pub fn step(game: &Game, from: &Position, to: &Position) -> String {
    format!("{}, leaving {to}", game.describe_step(from, to))
}

/// How a game ends with `mover` to move.
pub fn ending(game: &Game, mover: Player) -> String {
    format!(
        "{} cannot move, and {}",
        game.name(mover),
        if game.misere {
            "so wins under misère play"
        } else {
            "loses"
        }
    )
}

impl Explain {
    pub fn run(&self) -> Result<Status> {
        terminal::or_unknown(self.json, self.explain())
    }

    fn explain(&self) -> Result<Status> {
        let ((game, mover), budget) = (self.game.load()?, self.game.budget());
        let (position, mut solver) = (game.position(&self.piles)?, self.game.solver(&game));
        let winner = mover.winner(solver.wins(&position, mover, &budget)?);
        let mut winning = solver.moves(&position, mover, true, MAX_WINNING + 1, &budget)?;
        let more = winning.len() > MAX_WINNING;
        winning.truncate(MAX_WINNING);
        if self.json {
            let winning: Vec<Vec<String>> = winning.iter().map(Position::piles).collect();
            let mut object = json!({"position": position.piles(), "to_move": game.name(mover), "winner": game.name(winner), "winning_moves": winning});
            if more {
                object["more"] = true.into();
            }
            return terminal::finish_json(&object, Status::Done);
        }
        let mut lines = vec![format!(
            "{BOLD}{} wins{BOLD:#} from {position} with {} to move.",
            game.name(winner),
            game.name(mover)
        )];
        solver.glance_for_rule(&budget);
        lines.extend(rule_case(&solver, &position, mover, &budget));
        if !winning.is_empty() {
            lines.push(format!(
                "\nWinning {}:",
                if winning.len() == 1 { "move" } else { "moves" }
            ));
            lines.extend(
                winning
                    .iter()
                    .map(|target| format!("  {}", step(&game, &position, target))),
            );
            lines.extend(more.then(|| "  and more".into()));
        }
        // The verdict stands even if the rest cannot be worked out in time.
        let mut details = || {
            if winner != mover {
                lines.extend(tries(&mut solver, &position, mover, &budget)?);
            }
            best_play(&mut solver, position.clone(), mover, &budget).map(|play| lines.extend(play))
        };
        if let Err(error) = details() {
            terminal::note(&format!("the lines of play are left out: {error}"));
        }
        terminal::finish(&(lines.join("\n") + "\n"), Status::Done)
    }
}

/// The case of the proved rule that decides the position.
fn rule_case(
    solver: &Solver,
    position: &Position,
    mover: Player,
    budget: &Budget,
) -> Option<String> {
    let (game, rule) = (&solver.game, &solver.rule.as_ref()?.rules.as_ref()?[mover]);
    let (show, holds) = (
        |expr: &Expr| expr.show(&game.piles),
        |expr: &Expr| expr.holds(position.values(), budget).ok(),
    );
    if holds(&rule.body())? != holds(&rule.formula())? {
        return Some("This position is one of the proved rule's exceptions.".into());
    }
    let (index, region) = rule
        .regions()
        .into_iter()
        .enumerate()
        .find(|(_, region)| holds(&region.when) == Some(true))?;
    let case = match rule.clauses.get(index) {
        _ if rule.clauses.is_empty() => String::new(),
        Some(_) => format!(" in the case {},", rule.label(index, &show)),
        None => format!(
            " in the case {},",
            in_words(&without_implied(&region.when, budget), &show)
        ),
    };
    Some(format!(
        "By the proved rule,{case} {} {}.",
        game.name(mover),
        rule.verdict(index, &show)
    ))
}

/// The condition less those of its parts that the others imply, as far as is quickly seen.
fn without_implied(condition: &Expr, budget: &Budget) -> Expr {
    const STEPS: u64 = 3_000_000;
    let budget = budget.at_most(STEPS);
    let mut parts: Vec<Expr> = condition.conjuncts().into_iter().cloned().collect();
    for at in (0..parts.len()).rev() {
        let mut flipped = parts.clone();
        flipped[at] = !parts[at].clone();
        if set_of(&Expr::all(flipped), &budget).is_ok_and(|set| set.is_empty()) {
            parts.remove(at);
        }
    }
    Expr::all(parts)
}

/// The reply to each move from a lost position.
fn tries(
    solver: &mut Solver,
    position: &Position,
    mover: Player,
    budget: &Budget,
) -> Result<Vec<String>> {
    let (game, targets) = (
        solver.game.clone(),
        solver.moves(position, mover, false, MAX_TRIES + 1, budget)?,
    );
    let mut lines: Vec<String> = targets
        .first()
        .map(|_| "\nEvery try has a reply:".into())
        .into_iter()
        .collect();
    for target in targets.iter().take(MAX_TRIES) {
        let reply = match solver.best_move(target, mover.opponent(), budget)? {
            Some(reply) => format!(
                "{} replies: {}",
                game.name(mover.opponent()),
                step(&game, target, &reply)
            ),
            None => ending(&game, mover.opponent()),
        };
        lines.push(format!("  {}\n    {reply}", step(&game, position, target)));
    }
    lines.extend((targets.len() > MAX_TRIES).then(|| "  and so on".into()));
    Ok(lines)
}

fn best_play(
    solver: &mut Solver,
    mut position: Position,
    mut mover: Player,
    budget: &Budget,
) -> Result<Vec<String>> {
    let mut lines: Vec<String> = vec!["\nBest play:".into()];
    while let Some(target) = solver.best_move(&position, mover, budget)? {
        if lines.len() > MAX_LINE {
            lines.push("  and so on".into());
            return Ok(lines);
        }
        lines.push(format!(
            "  {}: {}",
            solver.game.name(mover),
            step(&solver.game, &position, &target)
        ));
        (position, mover) = (target, mover.opponent());
    }
    lines.push(format!("  {}.", ending(&solver.game, mover)));
    Ok(lines)
}
