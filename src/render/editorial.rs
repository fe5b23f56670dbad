//! A write-up in Markdown.

use super::picture::{MapFormat, Picture};
use super::words::rule;
use super::{Language, program, steps};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::base::text;
use crate::find::Solved;
use crate::kernel::expr::Expr;
use crate::kernel::rule::Rule;
use crate::report::editorial::{self, Part};
use crate::report::export::Export;
use crate::report::map::Map;

/// Beyond this many cases and moves, nobody would read the induction case by case.
const MAX_STEPS: usize = 400;

fn code(text: String) -> String {
    format!("`{text}`")
}

/// A name as plain text, whatever Markdown, HTML or TeX would make of its characters.
fn escaped(name: &str) -> String {
    let escape = |c: char| match c {
        '<' | '>' | '&' => format!("&#{};", u32::from(c)),
        _ if c.is_ascii_punctuation() => format!("\\{c}"),
        _ => c.to_string(),
    };
    name.trim().chars().map(escape).collect()
}

/// A block whose fence is longer than any run of backticks in it.
fn fenced(language: &str, body: &str) -> String {
    let fence = "`".repeat(
        body.split(|c| c != '`')
            .map(str::len)
            .max()
            .unwrap_or(0)
            .max(2)
            + 1,
    );
    format!("{fence}{language}\n{body}{fence}\n")
}

struct Editorial<'a> {
    solved: &'a Solved,
    first: Player,
    /// One player if the game is impartial.
    players: Vec<Player>,
    budget: &'a Budget,
}

pub fn editorial(export: &Export, budget: &Budget) -> Result<String> {
    let solved = export.needs_solved("the editorial")?;
    let game = solved.game();
    let first = export.first;
    let players = if game.is_impartial() {
        vec![first]
    } else {
        vec![first, first.opponent()]
    };
    let editorial = Editorial {
        solved,
        first,
        players,
        budget,
    };
    let size = [100, 16, 6, 3][game.piles.len() - 1];
    let map = Picture::new(&Map::new(game, size, budget)?, MapFormat::Text).text(false);
    let cost = match solved.solution().states() {
        Some(states) => format!(
            "Each case takes one table look-up for each binary digit of the piles, and the table has {states} rows."
        ),
        None => {
            "Each case takes a fixed number of arithmetic operations: O(1) time and memory.".into()
        }
    };
    let sections = [
        ("The game", editorial.game()),
        ("The rule", editorial.rule()),
        ("The small positions", fenced("text", &map)),
        ("How to win", editorial.strategy()),
        ("Proof", editorial.proof()?),
        ("Cost", cost + "\n"),
        ("Code", fenced("cpp", &program(export, Language::Cpp)?)),
    ];
    Ok(sections
        .iter()
        .fold("# Editorial\n".into(), |text: String, (title, body)| {
            format!("{text}\n## {title}\n\n{body}")
        }))
}

impl Editorial<'_> {
    fn name(&self, player: Player) -> String {
        escaped(self.solved.game().name(player))
    }

    fn subject(&self, player: Player) -> String {
        if self.players.len() == 1 {
            "the player to move".into()
        } else {
            self.name(player)
        }
    }

    fn show(&self, expr: &Expr) -> String {
        code(expr.show(self.solved.game().variables()))
    }

    fn game(&self) -> String {
        let game = self.solved.game();
        let piles = [
            "One pile holds",
            "Two piles hold",
            "Three piles hold",
            "Four piles hold",
        ][game.piles.len() - 1];
        let [first, second] = [self.first, self.first.opponent()].map(|player| self.name(player));
        let names = text::list(game.piles.iter().cloned().map(code), "and");
        let mut text = format!(
            "{piles} {names} stones. {first} and {second} move in turn, and {first} starts.\n"
        );
        for &player in &self.players {
            let moves: String = game.moves[player]
                .iter()
                .map(|family| format!("- {}\n", family.describe(game.piles.len(), &code)))
                .collect();
            let rest = if moves.is_empty() {
                "has no move.\n".into()
            } else {
                format!("may:\n\n{moves}")
            };
            text += &format!("\nIn one move, {} {rest}", self.subject(player));
        }
        let also = if game.legal == Expr::TRUE {
            String::new()
        } else {
            format!(", and {} must always hold", self.show(&game.legal))
        };
        text + &format!(
            "\nNo pile may go below zero{also}. {}\n",
            game.aim(&|player| self.name(player), &code)
        )
    }

    fn rule(&self) -> String {
        let Some(rules) = self.solved.solution().rules() else {
            return "No short formula is known. The winner is decided by a finite automaton that reads the piles' binary\n\
                    digits, most significant first. Its table is in the code below.\n"
                .into();
        };
        let show = |expr: &Expr| self.show(expr);
        let one = |&player: &Player| {
            let (rule, subject) = (&rules[player], self.subject(player));
            let mut text = if rule.clauses.is_empty() {
                format!(
                    "Moving first, {subject} {}.\n",
                    rule::verdict(rule, 0, &show)
                )
            } else {
                let rows: String = (0..=rule.clauses.len())
                    .map(|index| {
                        format!(
                            "| {} | {} |\n",
                            rule::label(rule, index, &show),
                            rule::verdict(rule, index, &show)
                        )
                    })
                    .collect();
                format!("| First case that applies | Moving first, {subject} |\n|---|---|\n{rows}")
            };
            for (wins, verb) in [(true, "wins"), (false, "loses")] {
                text.extend(
                    rule::exceptions(rule, wins, &show)
                        .map(|listed| format!("\nAs an exception, {subject} {verb} {listed}.\n")),
                );
            }
            text
        };
        self.players
            .iter()
            .map(one)
            .collect::<Vec<String>>()
            .join("\n")
    }

    fn strategy(&self) -> String {
        let one = |&player: &Player| match self.solved.strategy(player, self.budget) {
            Some(strategy) => {
                let steps = rule::advice(&strategy, &code);
                let steps: String = steps.iter().map(|step| format!("- {step}\n")).collect();
                format!(
                    "From a won position, {} should:\n\n{steps}",
                    self.subject(player)
                )
            }
            None => format!(
                "From a won position, {} should move to one that the rule calls lost for the opponent.\n",
                self.subject(player)
            ),
        };
        self.players
            .iter()
            .map(one)
            .collect::<Vec<String>>()
            .join("\n")
    }

    fn proof(&self) -> Result<String> {
        let game = self.solved.game();
        let ending = self.solved.theorem.ending();
        let mut text = format!(
            "Every move lowers {}, which is never below {}. So the game ends, and we may use induction on that\n\
             quantity: assume the rule for every position that one move can reach. It remains to show that from a\n\
             position called a win some move leaves a loss{}, and that from one called a loss no move does.\n",
            self.show(&ending.weight()),
            ending.floor,
            game.win_without_a_move()
        );
        let is_readable = |rules: &&[Rule; 2]| {
            let size = |player: Player| {
                (rules[player].clauses.len() + 3) * self.solved.prover.moves(player).len()
            };
            Player::BOTH
                .into_iter()
                .all(|player| size(player) <= MAX_STEPS)
        };
        if let Some(rules) = self.solved.solution().rules().filter(is_readable) {
            let parts =
                |player: Player| editorial::parts(&self.solved.prover, &rules[player], self.budget);
            let parts = [parts(Player::Left)?, parts(Player::Right)?];
            for &player in &self.players {
                text += &self.steps(player, &rules[player], &parts)?;
            }
        }
        Ok(text + "\nThe `oneortwo` prover confirmed these steps for all pile sizes.\n")
    }

    fn steps(&self, player: Player, rule: &Rule, parts: &[Vec<Part>; 2]) -> Result<String> {
        let is_impartial = self.players.len() == 1;
        let prefix = |player: Player| {
            if is_impartial {
                "C"
            } else {
                ["L", "R"][player]
            }
        };
        let mut text = if is_impartial {
            "\n### The cases\n\n".into()
        } else {
            format!("\n### With {} to move\n\n", self.name(player))
        };
        let own = &parts[player];
        let all = editorial::steps(
            &self.solved.prover,
            player,
            own,
            &parts[player.opponent()],
            self.budget,
        )?;
        for (index, (part, step)) in own.iter().zip(&all).enumerate() {
            text += &format!(
                "- **{}{}.** {}: a {}.\n",
                prefix(player),
                index + 1,
                steps::part(rule, part, &|expr| self.show(expr)),
                if part.wins { "win" } else { "loss" }
            );
            text += &steps::items(
                step,
                part.wins,
                prefix(player.opponent()),
                self.solved.game(),
                &code,
            );
        }
        Ok(text)
    }
}
