//! The problem as a statement would put it: the game, and the judge's input.

use super::markdown::{bullets, code};
use crate::base::text;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Line, Repetition};
use crate::report::editorial::Editorial;

impl Editorial {
    pub(super) fn game(&self) -> String {
        let game = &self.game;
        let first = self.players[0];
        let [first, second] = [first, first.opponent()].map(|player| self.name(player));
        let mut text = format!(
            "{} {first} and {second} move in turn, and {first} starts.\n",
            self.piles()
        );
        for &player in &self.players {
            let moves = bullets(game.describe_moves(player, &code));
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

    fn piles(&self) -> String {
        let mut singles: Vec<String> = self.game.piles.iter().cloned().map(code).collect();
        let lists = singles.split_off(self.game.singles());
        let mut sentences: Vec<String> = Vec::new();
        match &lists[..] {
            [] => {}
            [list] => sentences.push(format!("There is a list of piles, {list}.")),
            _ => sentences.push(format!(
                "The piles are in the lists {}.",
                text::list(lists.clone(), "and")
            )),
        }
        let counts = [
            "One pile holds",
            "Two piles hold",
            "Three piles hold",
            "Four piles hold",
            "Five piles hold",
            "Six piles hold",
            "Seven piles hold",
            "Eight piles hold",
        ];
        if let Some(last) = singles.len().checked_sub(1) {
            sentences.push(format!(
                "{} {} stones.",
                counts[last],
                text::list(singles, "and")
            ));
        }
        sentences.join(" ")
    }

    pub(super) fn input(&self) -> String {
        let input = &self.input;
        let problem = &input.problem;
        let layout = &input.layout;
        let mut sentences: Vec<String> = Vec::new();
        for (depth, level) in layout.levels.iter().enumerate() {
            let lines = self.lines(&level.lines);
            let (rounds, each) = match depth == layout.depth() {
                true => ("cases", format!(", each of them {lines}")),
                false if lines.is_empty() => ("groups", String::new()),
                false => ("groups", format!(", each of which starts with {lines}")),
            };
            let follow = match depth {
                1 => format!("{}{} follow", rounds[..1].to_uppercase(), &rounds[1..]),
                _ => format!("In each group, {rounds} follow"),
            };
            let come = if depth == 1 {
                "Then come"
            } else {
                "In each group then come"
            };
            sentences.push(match level.repetition {
                Repetition::Once if lines.is_empty() => continue,
                Repetition::Once if depth == 0 => format!("The input starts with {lines}."),
                Repetition::Once => format!("The input is {lines}."),
                Repetition::Times(count) => {
                    format!(
                        "{come} {} {rounds}{each}.",
                        self.show(&layout.as_written(count))
                    )
                }
                Repetition::UntilEnd => format!("{follow} to the end{each}."),
                Repetition::UntilZero => format!("{follow} up to a line of zeros{each}."),
            });
        }
        let mut text = sentences.join(" ");
        text += " The answer to a case is the name of its winner.\n";
        let start = |(pile, value): &(usize, Expr)| {
            code(format!(
                "{} = {}",
                problem.variables[*pile],
                value.show(&problem.variables)
            ))
        };
        let lists = self
            .game
            .lists()
            .iter()
            .zip(&self.game.piles[self.game.singles()..]);
        let of_list = lists.filter_map(|(list, name)| {
            Some(code(format!(
                "{name} = {}",
                list.start.as_ref()?.show(&problem.variables)
            )))
        });
        let starts = text::list(problem.start.iter().map(start).chain(of_list), "and");
        if !starts.is_empty() {
            text += &format!("\nPlay starts from {starts}.\n");
        }
        let limits = bullets(input.limits().into_iter().map(|limit| code(limit.into())));
        if !limits.is_empty() {
            text += &format!("\nThe limits are:\n\n{limits}");
        }
        text
    }

    /// "a line with `n` and `k`, then a line with the `n` numbers of `a`".
    fn lines(&self, lines: &[Line]) -> String {
        let (lists, layout) = (&self.input.problem.lists, &self.input.layout);
        let length = |list: usize| self.show(&layout.as_written(lists[list].length));
        let field = |field: &Field| match *field {
            Field::Number(variable) => self.show(&Expr::Var(variable)),
            Field::List(list) => format!(
                "the {} numbers of {}",
                length(list),
                code(lists[list].name.clone())
            ),
        };
        let line = |line: &Line| match line.lists().next().filter(|_| line.is_records) {
            Some(first) => {
                let names = line.lists().map(|list| code(lists[list].name.clone()));
                format!(
                    "{} lines, each with a member of {}",
                    length(first),
                    text::list(names, "and")
                )
            }
            None => format!(
                "a line with {}",
                text::list(line.fields.iter().map(field), "and")
            ),
        };
        lines
            .iter()
            .map(line)
            .collect::<Vec<String>>()
            .join(", then ")
    }
}
