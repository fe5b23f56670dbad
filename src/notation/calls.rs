//! Reading calls of the notation's own functions.

use super::parse::{Parsed, Parser};
use super::print::FOLDS;
use super::typed::{ParsedList, Typed};
use crate::base::error::{Error, Result};
use crate::base::text::quote;
use crate::kernel::expr::{
    Builtin, Expr, Fold, List, ListBuiltin, ListFunction, Op, Takes, Term, Unary,
};

pub(super) fn function_names() -> impl Iterator<Item = &'static str> {
    let builtins = Builtin::ALL.iter().map(|one| one.row().name);
    let folds = FOLDS.into_iter().map(|fold| fold.1);
    builtins
        .chain(["abs", "range"])
        .chain(folds.filter(|name| Builtin::named(name).is_none()))
        .chain(ListBuiltin::ALL.iter().map(|one| one.row().name))
        .chain(ListFunction::ALL.iter().map(|one| one.row().name))
}

impl Parser<'_, '_> {
    /// Reads a call of one of the [`function_names`].
    pub(super) fn call(&mut self) -> Result<Typed> {
        let (start, name) = (self.cursor.at, self.cursor.advance());
        if name == "sorted" && self.cursor.find_within_group("=").is_some() {
            return Err(self.cursor.mistake(
                start,
                "`sorted` takes only a list",
                "for falling order write `sorted(a)[::-1]`",
            ));
        }
        let arguments = self.call_arguments()?;
        if let Some(function) = ListFunction::named(name) {
            return self
                .list_function(start, function, arguments)
                .map(Typed::from);
        }
        if let Some(&(fold, _)) = FOLDS.iter().find(|entry| entry.1 == name) {
            return self.total(start, fold, arguments);
        }
        let arguments = self.numbers(start, arguments)?;
        self.of_numbers(start, name, arguments)
    }

    /// Reads values between parentheses, or one generator.
    pub(super) fn call_arguments(&mut self) -> Result<Vec<Typed>> {
        match self.generator(")")? {
            Some(generator) => Ok(vec![generator.into()]),
            None => self.arguments("(", ")"),
        }
    }

    /// The mistake of a call, which began at token `start`, with other than `count` arguments.
    pub(super) fn miscounted(&self, start: usize, count: usize, help: &str) -> Error {
        let values = match count {
            1 => "one value".into(),
            _ => format!("{count} values"),
        };
        self.cursor.mistake(
            start,
            &format!("`{}` takes {values}", self.cursor.token(start)),
            help,
        )
    }

    fn of_numbers(&mut self, start: usize, name: &str, arguments: Vec<Parsed>) -> Result<Typed> {
        let builtin = Builtin::named(name);
        let arity = builtin.map_or(1, |builtin| builtin.row().arity);
        if name == "range" {
            return self.range(start, arguments).map(Typed::from);
        }
        if arguments.len() != arity {
            return Err(self.miscounted(start, arity, ""));
        }
        if let Some(builtin) = ListBuiltin::named(name) {
            let list = List::Call(builtin, arguments[0].expr.clone());
            return self.list_node(start, list, arguments).map(Typed::from);
        }
        let call = self.build(start, arguments, |mut parts| match builtin {
            Some(builtin) => builtin.of(parts),
            None => parts.remove(0).apply(Unary::Abs),
        });
        call.map(Typed::from)
    }

    fn range(&mut self, start: usize, arguments: Vec<Parsed>) -> Result<ParsedList> {
        let values: Vec<Expr> = arguments.iter().map(|node| node.expr.clone()).collect();
        let ends = match &values[..] {
            [stop] => [Expr::int(0), stop.clone(), Expr::int(1)],
            [from, stop] => [from.clone(), stop.clone(), Expr::int(1)],
            [from, stop, step] => [from.clone(), stop.clone(), step.clone()],
            _ => {
                return Err(self
                    .cursor
                    .mistake(start, "`range` takes one to three values", ""));
            }
        };
        self.check_range(start, &ends)?;
        self.list_node(start, List::Range(ends), arguments)
    }

    /// `sum(list)` and its kin, some of which take several values instead.
    fn total(&mut self, start: usize, fold: Fold, mut arguments: Vec<Typed>) -> Result<Typed> {
        let takes_several = !matches!(fold, Fold::Sum | Fold::Any | Fold::All | Fold::Len);
        let are_numbers = arguments.iter().any(|one| one.depth() == 0)
            || arguments.iter().all(Typed::may_be_a_number);
        let list: Typed = match arguments.len() {
            1 if arguments[0].depth() > 0 => arguments.remove(0),
            2.. if matches!(fold, Fold::Min | Fold::Max) && !are_numbers => {
                self.listed(start, arguments)?.into()
            }
            2.. if takes_several => return self.pairwise(start, fold, arguments).map(Typed::from),
            _ => {
                let name = self.cursor.token(start);
                let several = if takes_several {
                    "two values or more, "
                } else {
                    ""
                };
                let help = format!("write, say, `{name}([x, y])` or `{name}(i % 2 for i in 1..n)`");
                let message = format!(
                    "expected a list: {} takes {several}a list or a generator",
                    quote(name)
                );
                return Err(self.cursor.mistake(start, &message, &help));
            }
        };
        let depth = if matches!(fold, Fold::Min | Fold::Max | Fold::Len) {
            list.depth()
        } else {
            1
        };
        let list = self.list_of_depth(start, list, depth)?;
        if depth == 1 || fold == Fold::Len {
            return self.fold(start, fold, list).map(Typed::from);
        }
        let op = if fold == Fold::Min { Op::Min } else { Op::Max };
        self.list_node(
            start,
            List::Extreme(op, Box::new(list.list)),
            vec![list.about],
        )
        .map(Typed::from)
    }

    /// `min(x, y, z)` as `min(min(x, y), z)`, and so on.
    fn pairwise(&mut self, start: usize, fold: Fold, arguments: Vec<Typed>) -> Result<Parsed> {
        let mut arguments = self.numbers(start, arguments)?;
        let first = arguments.remove(0);
        arguments
            .into_iter()
            .try_fold(first, |left, right| match fold {
                Fold::Min => self.binary(start, Op::Min, left, right),
                Fold::Max => self.binary(start, Op::Max, left, right),
                Fold::Gcd => self.build(start, vec![left, right], |parts| Builtin::Gcd.of(parts)),
                Fold::Lcm => self.build(start, vec![left, right], |parts| Builtin::Lcm.of(parts)),
                _ => self.binary(start, Op::BitXor, left, right),
            })
    }

    fn list_function(
        &mut self,
        start: usize,
        function: ListFunction,
        mut arguments: Vec<Typed>,
    ) -> Result<ParsedList> {
        let row = function.row();
        let help = format!("write, say, `{}`", row.example);
        // Python's own spelling, `product(a, b)`.
        if row.takes == [Takes::Lists] && arguments.len() > 1 {
            arguments = vec![self.listed(start, arguments)?.into()];
        }
        if arguments.len() != row.takes.len() {
            return Err(self.miscounted(start, row.takes.len(), &help));
        }
        let mut typed: Vec<(Term, Parsed)> = Vec::new();
        for (argument, takes) in arguments.into_iter().zip(row.takes) {
            let depth = match takes {
                Takes::Number => 0,
                Takes::Numbers => 1,
                Takes::AnyList => argument.depth().max(1),
                Takes::Lists => argument.depth().max(2),
            };
            let argument = self.of_depth(start, argument, depth);
            typed.push(argument.map_err(|error| error.with_fix(&help))?.split());
        }
        let (terms, parts) = typed.into_iter().unzip();
        self.list_node(start, List::Apply(function, terms), parts)
    }
}
