//! How a judge's file is laid out: groups within groups, the innermost of which are the cases.

use crate::kernel::expr::{Expr, Op};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// Two at least. The first is the file's own lines, which may be none, and a round of the last is a case.
    /// The rounds of each follow the lines of the one before.
    pub levels: Vec<Level>,
    /// The lengths and counts that the file does not hold, as in `a[2*n]`. Each has a variable, which a limit ties to this.
    pub formulas: Vec<(usize, Expr)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub repetition: Repetition,
    pub lines: Vec<Line>,
    /// All that gets its value in a round, in order: what the lines hold, and the variables of formulas.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub fields: Vec<Field>,
    /// Whether the fields are lists of one length, with a line for each place in them.
    pub is_records: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Number(usize),
    List(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repetition {
    Once,
    /// As often as this variable of an earlier level says.
    Times(usize),
    UntilEnd,
    /// Until a first line of zeros. If that line holds a list, a lone 0 at the end of the file will do.
    UntilZero,
}

impl Layout {
    /// Cases that share nothing but the `header`. Neither has records.
    pub fn flat(header: Vec<Vec<Field>>, repetition: Repetition, case: Vec<Vec<Field>>) -> Self {
        let level = |repetition, lines: Vec<Vec<Field>>| Level {
            repetition,
            fields: lines.concat(),
            lines: lines.into_iter().map(Line::plain).collect(),
        };
        Self {
            levels: vec![level(Repetition::Once, header), level(repetition, case)],
            formulas: Vec::new(),
        }
    }

    /// Every field, in the order of reading.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.levels.iter().flat_map(|level| &level.fields).copied()
    }

    /// The number of the level of the cases.
    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    pub fn case(&self) -> &Level {
        &self.levels[self.depth()]
    }

    pub fn is_one_case(&self) -> bool {
        self.case().repetition == Repetition::Once
    }

    /// The variables that say how often a level repeats.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.levels.iter().filter_map(Level::count)
    }

    pub fn is_count(&self, field: Field) -> bool {
        self.counts().any(|count| field == Field::Number(count))
    }

    pub fn formula(&self, variable: usize) -> Option<&Expr> {
        let own = self.formulas.iter().find(|own| own.0 == variable)?;
        Some(&own.1)
    }

    /// Whether the file holds this field.
    pub fn is_read(&self, field: Field) -> bool {
        !matches!(field, Field::Number(variable) if self.formula(variable).is_some())
    }

    /// A length or a count as the key `input` has it.
    pub fn as_written(&self, variable: usize) -> Expr {
        let formula = self.formula(variable).cloned();
        formula.unwrap_or(Expr::Var(variable))
    }

    /// The conditions that tie each formula to its variable. No file can break them.
    pub fn ties(&self) -> impl Iterator<Item = Expr> {
        let tie =
            |(variable, formula): &(usize, Expr)| Expr::Var(*variable).op(Op::Eq, formula.clone());
        self.formulas.iter().map(tie)
    }

    pub fn is_tie(&self, condition: &Expr) -> bool {
        self.ties().any(|tie| tie == *condition)
    }

    /// The level at which `field` gets its value. A pile of `start` belongs to the case.
    pub fn level_of(&self, field: Field) -> usize {
        let has_it = |level: &Level| level.fields.contains(&field);
        self.levels.iter().position(has_it).unwrap_or(self.depth())
    }

    /// The innermost level that `expr` reads. A constant belongs to the case.
    pub fn level_read_by(&self, expr: &Expr) -> usize {
        let reads = |&level: &usize| {
            expr.mentions(|variable| self.level_of(Field::Number(variable)) == level)
                || expr.reads_list(|list| self.level_of(Field::List(list)) == level)
        };
        (0..=self.depth()).rfind(reads).unwrap_or(self.depth())
    }
}

impl Level {
    pub fn count(&self) -> Option<usize> {
        match self.repetition {
            Repetition::Times(count) => Some(count),
            _ => None,
        }
    }

    /// The line whose zeros end its rounds, if that is how they end.
    pub fn zero_line(&self) -> Option<&Line> {
        let ends_so = self.repetition == Repetition::UntilZero;
        self.lines.first().filter(|_| ends_so)
    }

    pub fn lists(&self) -> impl Iterator<Item = usize> {
        self.fields.iter().filter_map(|field| field.list())
    }
}

impl Line {
    pub fn plain(fields: Vec<Field>) -> Self {
        Self {
            fields,
            is_records: false,
        }
    }

    pub fn lists(&self) -> impl Iterator<Item = usize> {
        self.fields.iter().filter_map(|field| field.list())
    }

    /// The line that is written for its zeros: a lone 0 if it holds a list.
    pub fn zeros(&self) -> String {
        let count = self.lists().next().map_or(self.fields.len(), |_| 1);
        vec!["0"; count].join(" ")
    }

    /// Whether it holds a list, and as a line of zeros would be more than one 0. `k s[k]` would not.
    pub fn has_long_zeros(&self, length_of: impl Fn(usize) -> usize) -> bool {
        let is_empty = |field: &Field| {
            field
                .list()
                .is_some_and(|list| self.fields[0] == Field::Number(length_of(list)))
        };
        self.lists().next().is_some()
            && (self.fields.len() == 1 || !self.fields[1..].iter().all(is_empty))
    }
}

impl Field {
    pub fn list(self) -> Option<usize> {
        match self {
            Self::List(list) => Some(list),
            Self::Number(_) => None,
        }
    }
}
