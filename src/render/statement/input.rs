//! The judge's input and its limits.

use super::draft::Statement;
use super::pasted::in_python;
use crate::base::text;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Line, Repetition};

impl Statement<'_> {
    pub fn input(&self) -> String {
        self.layout() + &self.starts() + &self.limits() + &self.glossary()
    }

    fn layout(&self) -> String {
        let layout = &self.input.layout;
        let mut sentences: Vec<String> = Vec::new();
        for (depth, level) in layout.levels.iter().enumerate() {
            let lines = self.lines(&level.lines);
            let (rounds, each) = match depth == layout.depth() {
                true => ("cases", format!(" Each case is {lines}.")),
                false if lines.is_empty() => ("groups", String::new()),
                false => ("groups", format!(" Each group starts with {lines}.")),
            };
            let come = match depth {
                _ if sentences.is_empty() => "The input holds",
                1 => "Then come",
                _ => "In a group then come",
            };
            sentences.push(match level.repetition {
                Repetition::Once if lines.is_empty() => continue,
                Repetition::Once if depth == 0 => format!("The input starts with {lines}."),
                Repetition::Once => format!("The input is {lines}."),
                Repetition::Times(count) => {
                    let count = self.show(&layout.as_written(count));
                    format!("{come} {count} {rounds}.{each}")
                }
                Repetition::UntilEnd => {
                    format!("{come} one or more {rounds}, up to the end of the file.{each}")
                }
                Repetition::UntilZero => {
                    let zeros = level.zero_line().map(Line::zeros).unwrap_or_default();
                    let zeros = (self.markup.verbatim)(&zeros);
                    format!("{come} some {rounds}, and after them the line {zeros}.{each}")
                }
            });
        }
        sentences.join("\n") + "\n"
    }

    fn starts(&self) -> String {
        let problem = &self.input.problem;
        let start = |(pile, value): &(usize, Expr)| {
            self.code(format!(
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
            Some(self.code(format!(
                "{name} = {}",
                list.start.as_ref()?.show(&problem.variables)
            )))
        });
        let singles = problem
            .start
            .iter()
            .filter(|own| self.measured_by(own.0).is_none());
        let starts = text::list(singles.map(start).chain(of_list), "and");
        match starts.is_empty() {
            true => starts,
            false => format!("\nPlay starts from {starts}.\n"),
        }
    }

    fn limits(&self) -> String {
        let (problem, layout) = (&self.input.problem, &self.input.layout);
        let lists = Vec::from_iter(problem.lists.iter().map(|list| &list.name[..]));
        let limit = |text: &str| {
            let total = problem.totals.iter().find(|total| total.text == text);
            match total {
                Some(total) if total.term == Expr::int(1) => {
                    format!(
                        "The input has at most {}.",
                        text::plural(&total.most, "case")
                    )
                }
                Some(total) => format!(
                    "The sum of {} over the whole input is at most {}.",
                    self.show(&total.term),
                    self.code(total.most.to_string())
                ),
                None => self.of_members(in_python(text, problem), &lists),
            }
        };
        let limits = Vec::from_iter(self.input.limits().into_iter().map(limit));
        let signed = layout
            .fields()
            .filter(|&field| layout.is_read(field) && !problem.is_natural(field));
        let name = |field: Field| match field {
            Field::Number(variable) => self.show(&Expr::Var(variable)),
            Field::List(list) => self.code(problem.lists[list].name.clone()),
        };
        let signs = match text::list(signed.map(name), "and") {
            signed if signed.is_empty() => "none is negative".into(),
            signed => format!("only {signed} may be negative"),
        };
        let text = format!("\nAll numbers are integers, and {signs}.");
        match limits.is_empty() {
            true => text + "\n",
            false => format!(
                "{text} The limits are:\n\n{}",
                (self.markup.bullets)(limits)
            ),
        }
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
                self.code(lists[list].name.clone())
            ),
        };
        let line = |line: &Line| match line.lists().next().filter(|_| line.is_records) {
            Some(first) => {
                let names = line.lists().map(|list| self.code(lists[list].name.clone()));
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
