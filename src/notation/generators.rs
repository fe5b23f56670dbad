//! Reading generators: `element for name in list if condition`, with any number of loops and conditions.

use super::parse::{Parsed, Parser, new_name};
use super::print::Level;
use super::typed::{ParsedList, Typed};
use crate::base::error::Result;
use crate::kernel::expr::{Expr, Gather, Generator, Label, List, Term};

/// One loop, with the conditions that follow it.
pub(super) struct Clause {
    binder: usize,
    name: Label,
    source: ParsedList,
    condition: Parsed,
}

impl Clause {
    pub fn new(binder: usize, name: &str, source: ParsedList) -> Self {
        Self {
            binder,
            name: Label(name.into()),
            source,
            condition: Expr::TRUE.into(),
        }
    }

    /// The generator, and the nodes that are about its clause.
    pub fn around<E>(self, element: E) -> (Box<Generator<E>>, Vec<Parsed>) {
        let generator = Generator {
            element,
            binder: self.binder,
            name: self.name,
            source: self.source.list,
            condition: self.condition.expr.clone(),
        };
        (Box::new(generator), vec![self.source.about, self.condition])
    }
}

impl<'a> Parser<'a, '_> {
    /// Reads the group that opens here, if it is a generator.
    pub(super) fn generator(&mut self, close: &str) -> Result<Option<ParsedList>> {
        let start = self.cursor.at;
        match self.loops(close, |parser| parser.typed(Level::Conditional))? {
            Some((element, clauses)) => self.nested(start, element, clauses),
            None => Ok(None),
        }
    }

    /// The same in its parts: first the clauses are read, and then the `element`, which uses their names.
    pub(super) fn loops<E>(
        &mut self,
        close: &str,
        element: impl FnOnce(&mut Self) -> Result<E>,
    ) -> Result<Option<(E, Vec<Clause>)>> {
        let start = self.cursor.at;
        let Some(ahead) = self.cursor.find_within_group("for") else {
            return Ok(None);
        };
        self.cursor.at += ahead;
        let mut clauses: Vec<Clause> = Vec::new();
        let mut hidden: Vec<(&'a str, Option<Typed>)> = Vec::new();
        // As in a move, a comma may stand for a further `for`.
        while self.cursor.eat("for") || (self.cursor.look(2) == "in" && self.cursor.eat(",")) {
            self.descend(start)?;
            clauses.push(self.clause(&mut hidden)?);
        }
        self.cursor.expect(close)?;
        let end = std::mem::replace(&mut self.cursor.at, start + 1);
        let element = element(self)?;
        self.cursor.expect("for")?;
        self.cursor.at = end;
        self.binders -= clauses.len();
        self.nesting -= clauses.len();
        for (name, meaning) in hidden.into_iter().rev() {
            self.local.remove(name);
            self.local.extend(meaning.map(|meaning| (name, meaning)));
        }
        Ok(Some((element, clauses)))
    }

    /// Reads what follows a `for`, and adds the meaning that its name hides to `hidden`.
    fn clause(&mut self, hidden: &mut Vec<(&'a str, Option<Typed>)>) -> Result<Clause> {
        const SOURCES: &str = "a generator runs over a list, `a..b` or `range(...)`";
        let name = new_name(&mut self.cursor, false)?;
        if self.cursor.peek() == "," {
            let help = "a loop has one name; where that is a list, take its items, as in `p[0]`";
            return Err(self.cursor.unexpected("`in`").with_fix(help));
        }
        self.cursor.expect("in")?;
        let start = self.cursor.at;
        if self.cursor.peek() == "{" {
            return Err(self
                .cursor
                .mistake(start, SOURCES, "write a list, as in `[1, 2, 3]`"));
        }
        let source = self.typed(Level::Span)?;
        let mut clause = Clause::new(self.binders, name, self.list(start, source, SOURCES)?);
        self.binders += 1;
        let meaning = Typed::bound(clause.binder, clause.source.list.depth() - 1);
        hidden.push((name, self.local.insert(name, meaning)));
        let mut conditions: Vec<Parsed> = Vec::new();
        while self.cursor.eat("if") {
            conditions.push(self.parse(Level::Or)?);
        }
        match conditions.len() {
            0 => {}
            1 => clause.condition = conditions.remove(0),
            _ => clause.condition = self.build(start, conditions, Expr::And)?,
        }
        Ok(clause)
    }

    /// `element` within all these loops, the outermost first.
    fn nested(
        &mut self,
        start: usize,
        element: Typed,
        mut clauses: Vec<Clause>,
    ) -> Result<Option<ParsedList>> {
        let Some(innermost) = clauses.pop() else {
            return Ok(None);
        };
        let mut inner = self.comprehension(start, element, innermost)?;
        for clause in clauses.into_iter().rev() {
            let (each, mut parts) = clause.around(inner.list);
            parts.push(inner.about);
            inner = self.list_node(start, List::Loop(Gather::Members, each), parts)?;
        }
        Ok(Some(inner))
    }

    /// The list of `element` for each turn of one loop.
    pub(super) fn comprehension(
        &mut self,
        start: usize,
        element: Typed,
        clause: Clause,
    ) -> Result<ParsedList> {
        let (element, about) = element.split();
        let (list, mut parts) = match element {
            Term::Number(element) => {
                let (each, parts) = clause.around(element);
                (List::Generator(each), parts)
            }
            Term::List(element) => {
                let (each, parts) = clause.around(element);
                (List::Loop(Gather::Rows, each), parts)
            }
        };
        parts.push(about);
        self.list_node(start, list, parts)
    }
}
