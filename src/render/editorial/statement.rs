//! The problem as a statement would put it: the game, and the judge's input.

use super::markdown::{bullets, code};
use crate::base::text;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Repetition};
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
        let case = self.lines(&input.layout.case);
        let mut text = match input.layout.repetition {
            Repetition::Once => format!("The input is {case}."),
            Repetition::Times(count) => format!(
                "Then come {} cases, each of them {case}.",
                self.show(&Expr::Var(count))
            ),
            Repetition::UntilEnd => format!("Cases follow to the end, each of them {case}."),
            Repetition::UntilZero => {
                format!("Cases follow up to a line of zeros, each of them {case}.")
            }
        };
        if !input.layout.header.is_empty() {
            text = format!(
                "The input starts with {}. {text}",
                self.lines(&input.layout.header)
            );
        }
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
    fn lines(&self, lines: &[Vec<Field>]) -> String {
        let field = |field: &Field| match *field {
            Field::Number(variable) => self.show(&Expr::Var(variable)),
            Field::List(list) => {
                let list = &self.input.problem.lists[list];
                let length = self.show(&Expr::Var(list.length));
                format!("the {length} numbers of {}", code(list.name.clone()))
            }
        };
        let line = |line: &Vec<Field>| {
            format!("a line with {}", text::list(line.iter().map(field), "and"))
        };
        lines
            .iter()
            .map(line)
            .collect::<Vec<String>>()
            .join(", then ")
    }
}
