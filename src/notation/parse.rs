//! Reading expressions, with Python's precedence.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::definitions::Signature;
use super::lex::Cursor;
use super::lists::MEMBER;
use super::print::{Level, OPERATORS};
use super::typed::Typed;
use super::vocabulary::Vocabulary;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::text::quote;
use crate::kernel::expr::{Expr, Label, List, Op, Term, TermRef, Unary};

/// The deepest nesting of operations or of parentheses.
const MAX_DEPTH: usize = 200;
/// How many parts `a < b < c`, `a in {b, c}` and definitions may repeat in all.
const MAX_REPEATED: usize = 200_000;
/// How many bits the constants of one line may hold in all.
const MAX_CONSTANT_BITS: usize = 1 << 25;
pub(super) const FUNCTIONS: [&str; 4] = ["abs", "min", "max", "prime"];
const KEYWORDS: [&str; 36] = [
    "False", "None", "True", "and", "any", "as", "assert", "async", "await", "break", "class",
    "continue", "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if",
    "import", "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try",
    "while", "with", "yield",
];

pub(super) fn is_reserved(word: &str) -> bool {
    KEYWORDS.contains(&word) || FUNCTIONS.contains(&word)
}

/// Reads a name that is being introduced.
pub(super) fn new_name<'a>(cursor: &mut Cursor<'a>, is_taken: bool) -> Result<&'a str> {
    const MAX_NAME: usize = 64;
    let name = cursor.peek();
    let fault = if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        return Err(cursor.unexpected("a name"));
    } else if is_reserved(name) {
        "is reserved"
    } else if is_taken {
        "is already in use"
    } else if name.len() > MAX_NAME {
        "is longer than 64 characters"
    } else {
        return Ok(cursor.advance());
    };
    Err(cursor.mistake(
        cursor.at,
        &format!("the name {} {fault}", quote(name)),
        "choose another name",
    ))
}

/// An expression with what the parser must know about it.
#[derive(Clone)]
pub(super) struct Parsed {
    pub expr: Expr,
    pub depth: usize,
    /// Whether its outermost operation is an unparenthesised `&`, `|` or `^`.
    pub bare_bitwise: bool,
    /// An operation in it that always fails. It is no error if a constant condition avoids it.
    pub fault: Option<Error>,
}

impl Parsed {
    /// For a list, or a part that is held elsewhere. It is no constant, so it is never worked out.
    pub fn without_value() -> Self {
        Expr::Bound(MEMBER).into()
    }

    pub fn with_value(self, expr: Expr) -> Self {
        Self { expr, ..self }
    }
}

/// An expression and the places of its tokens.
pub(super) struct Operand<'e> {
    pub expr: &'e Expr,
    pub places: std::ops::Range<usize>,
}

impl From<Expr> for Parsed {
    fn from(expr: Expr) -> Self {
        Self {
            expr,
            depth: 0,
            bare_bitwise: false,
            fault: None,
        }
    }
}

pub(crate) struct Parser<'a, 's> {
    pub cursor: Cursor<'a>,
    /// Names that the whole game shares, and names of this line alone.
    pub(super) shared: Cow<'s, Vocabulary>,
    pub(super) local: BTreeMap<&'a str, Typed>,

    /// Set while reading what will never be evaluated.
    pub unreachable: bool,
    /// While a list's bare name may stand for each member: the lists that have been named so.
    pub(super) members: Option<Vec<(Label, List)>>,
    /// The number of the definition whose body this is, and its types if it calls itself.
    pub(super) defining: Option<usize>,
    pub(super) signature: Option<Signature>,
    /// The first binder that no name around this place has.
    pub(super) binders: usize,
    pub(super) nesting: usize,
    pub(super) budget: &'s Budget,
    pub(super) repeated: usize,
    pub(super) constant_bits: usize,
}

impl<'a, 's> Parser<'a, 's> {
    pub fn new(cursor: Cursor<'a>, shared: &'s Vocabulary, budget: &'s Budget) -> Self {
        Self {
            cursor,
            shared: Cow::Borrowed(shared),
            local: BTreeMap::new(),
            defining: None,
            signature: None,

            unreachable: false,
            budget,
            nesting: 0,
            members: None,
            binders: 0,
            repeated: 0,
            constant_bits: 0,
        }
    }

    pub fn expression(&mut self) -> Result<Expr> {
        self.finish(Level::Conditional)
    }

    /// An expression that leaves a following `if` alone.
    pub fn plain_expression(&mut self) -> Result<Expr> {
        self.finish(Level::Or)
    }

    /// The number that has this name.
    pub fn lookup(&self, name: &str) -> Option<&Expr> {
        match self.local.get(name) {
            Some(Typed::Number(node)) => Some(&node.expr),
            Some(Typed::List(_)) => None,
            None => self.shared.numbers.get(name),
        }
    }

    pub(super) fn lookup_list(&self, name: &str) -> Option<&List> {
        self.shared.lists.get(name)
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.local.contains_key(name)
            || self.lookup(name).is_some()
            || self.lookup_list(name).is_some()
            || self.definition(name).is_some()
    }

    /// An expression where a writer might try to offer a choice.
    pub fn one_value(&mut self) -> Result<Expr> {
        let start = self.cursor.at;
        let value = self.expression()?;
        self.check_one_value(start, &value, |_| false)
            .map(|()| value)
    }

    /// Reads a number, a list or a set in braces, with operators that bind at least as tightly as `level`.
    pub(super) fn term(&mut self, level: Level) -> Result<Term> {
        let typed = self.typed_or_set(level)?;
        self.finished(typed)
    }

    /// The same where a list is to hold numbers.
    pub(super) fn flat_term(&mut self, level: Level) -> Result<Term> {
        let start = self.cursor.at;
        let typed = self.typed_or_set(level)?;
        let depth = typed.depth().min(1);
        self.finished(self.of_depth(start, typed, depth)?)
    }

    /// Reads a list of numbers that leaves a following `if` alone.
    pub fn collection(&mut self) -> Result<List> {
        let start = self.cursor.at;
        let typed = self.typed_or_set(Level::Or)?;
        let node = self.list_of_depth(start, typed, 1)?;
        node.about.fault.map_or(Ok(node.list), Err)
    }

    pub(super) fn typed_or_set(&mut self, level: Level) -> Result<Typed> {
        match self.cursor.peek() {
            "{" => self.display("{", "}").map(Typed::from),
            _ => self.typed(level),
        }
    }

    fn finished(&self, typed: Typed) -> Result<Term> {
        let (term, about) = typed.split();
        about
            .fault
            .filter(|_| !self.unreachable)
            .map_or(Ok(term), Err)
    }

    /// Goes one level deeper.
    pub(super) fn descend(&mut self, start: usize) -> Result<()> {
        self.nesting += 1;
        if self.nesting > MAX_DEPTH {
            return Err(self.too_deep(start));
        }
        Ok(())
    }

    fn finish(&mut self, level: Level) -> Result<Expr> {
        let node = self.parse(level)?;
        node.fault
            .filter(|_| !self.unreachable)
            .map_or(Ok(node.expr), Err)
    }

    /// Reads a number whose operators bind at least as tightly as `level`.
    pub(super) fn parse(&mut self, level: Level) -> Result<Parsed> {
        let start = self.cursor.at;
        let typed = self.typed(level)?;
        self.number(start, typed)
    }

    /// The same for a number or a list.
    pub(super) fn typed(&mut self, level: Level) -> Result<Typed> {
        let start = self.cursor.at;
        self.descend(start)?;
        let mut left = self.prefixed(level)?;
        while let Some((found, op)) = self.operator().filter(|operator| operator.0 >= level) {
            left = match (found, op) {
                (Level::Conditional, _) => self.conditional(start, left),
                (Level::Span, _) => self.span(start, left),
                (Level::Or | Level::And, _) => self.connected(start, left, found).map(Typed::from),
                (Level::Comparison, _) | (_, None) => {
                    self.comparisons(start, left).map(Typed::from)
                }
                (_, Some(op)) => self.arithmetic(start, left, op, found),
            }?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    /// Reads the operator `op`, which binds at `level`, and its right operand.
    fn arithmetic(&mut self, start: usize, left: Typed, op: Op, level: Level) -> Result<Typed> {
        let at = self.cursor.at;
        self.cursor.advance();
        let right = self.typed(if op == Op::Pow {
            Level::Sign
        } else {
            level.tighter()
        })?;
        let (left, right) = match (op, left, right) {
            (Op::Add, Typed::List(left), Typed::List(right)) => {
                return self.join(start, *left, *right);
            }
            (Op::Mul, Typed::List(list), Typed::Number(times)) => {
                return self.repeated(start, *list, times, true);
            }
            (Op::Mul, Typed::Number(times), Typed::List(list)) => {
                return self.repeated(start, *list, times, false);
            }
            (_, left, right) => (self.number(start, left)?, self.number(at + 1, right)?),
        };
        if self.cursor.token(at) == "/" {
            self.check_fraction(
                &Operand {
                    expr: &left.expr,
                    places: start..at,
                },
                &Operand {
                    expr: &right.expr,
                    places: at + 1..self.cursor.at,
                },
            )?;
        }
        Ok(Parsed {
            bare_bitwise: op.is_bitwise(),
            ..self.binary(start, op, left, right)?
        }
        .into())
    }

    /// The operator that comes next, if one does.
    pub(super) fn operator(&self) -> Option<(Level, Option<Op>)> {
        match (self.cursor.peek(), self.cursor.look(1)) {
            ("if", _) => Some((Level::Conditional, None)),
            ("..", _) => Some((Level::Span, None)),
            ("or" | "||", _) => Some((Level::Or, None)),
            ("and" | "&&", _) => Some((Level::And, None)),
            ("in", _) | ("not", "in") => Some((Level::Comparison, None)),
            ("/", _) => Some((Level::Product, Some(Op::Div))),
            (token, _) => OPERATORS
                .iter()
                .find(|entry| entry.1 == token)
                .map(|&(op, _, level)| (level, Some(op))),
        }
    }

    fn prefixed(&mut self, level: Level) -> Result<Typed> {
        let start = self.cursor.at;
        if matches!(self.cursor.peek(), "-" | "+" | "!")
            || (level <= Level::Not && self.cursor.peek() == "not")
        {
            return self.unary().map(Typed::from);
        }
        let atom = self.atom()?;
        self.trailers(start, atom)
    }

    fn unary(&mut self) -> Result<Parsed> {
        let start = self.cursor.at;
        let (unary, operand) = if self.cursor.eat("not") {
            (Unary::Not, self.parse(Level::Not)?)
        } else if self.cursor.eat("-") {
            (Unary::Neg, self.parse(Level::Sign)?)
        } else if self.cursor.eat("+") {
            return self.parse(Level::Sign);
        } else {
            self.cursor.advance();
            let unclear = |parser: &Self| {
                parser.cursor.mistake(
                    start,
                    "C and Python read this `!` differently",
                    "write `!(...)` or `not ...` around all that it negates, or `(!x)`",
                )
            };
            if !matches!(self.cursor.peek(), "(" | "True" | "False")
                && self.lookup(self.cursor.peek()).is_none()
                && self.definition(self.cursor.peek()).is_none()
            {
                return Err(unclear(self));
            }
            let operand = self.atom()?;
            let operand = self.number(start + 1, operand)?;
            if self
                .operator()
                .is_some_and(|operator| operator.0 >= Level::Comparison)
            {
                return Err(unclear(self));
            }
            (Unary::Not, operand)
        };
        self.build(start, vec![operand], |mut parts| {
            parts.remove(0).apply(unary)
        })
    }

    pub(super) fn arguments(&mut self, open: &str, close: &str) -> Result<Vec<Typed>> {
        self.cursor.expect(open)?;
        let mut items: Vec<Typed> = Vec::new();
        while !self.cursor.eat(close) {
            let start = self.cursor.at;
            let item = self.typed(Level::Conditional)?;
            if let ("{", Typed::Number(item)) = (open, &item) {
                self.check_one_value(start, &item.expr, |_| false)?;
            }
            items.push(item);
            if self.cursor.peek() != close && !self.cursor.eat(",") {
                return Err(self.cursor.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn conditional(&mut self, start: usize, mut then: Typed) -> Result<Typed> {
        self.cursor.advance();
        let condition = self.parse(Level::Or)?;
        self.cursor.expect("else")?;
        let mut otherwise = self.typed(Level::Conditional)?;
        match condition.expr.as_bool() {
            Some(true) => otherwise.about().fault = None,
            Some(false) => then.about().fault = None,
            None => {}
        }
        let parts = match (then, otherwise) {
            (Typed::List(then), Typed::List(otherwise)) => {
                return self.either(start, condition, *then, *otherwise);
            }
            (then, otherwise) => vec![
                condition,
                self.number(start, then)?,
                self.number(start, otherwise)?,
            ],
        };
        let node = self.build(start, parts, |mut parts| {
            Expr::If(Box::new([(); 3].map(|()| parts.remove(0))))
        });
        node.map(Typed::from)
    }

    fn connected(&mut self, start: usize, first: Typed, level: Level) -> Result<Parsed> {
        let first = self.number(start, first)?;
        let mut parts: Vec<Parsed> = vec![first];
        let mut ends: Vec<usize> = vec![self.cursor.at];
        while self.operator().is_some_and(|operator| operator.0 == level) {
            self.cursor.advance();
            parts.push(self.parse(level.tighter())?);
            ends.push(self.cursor.at);
        }
        let mut next = start;
        let operands = parts.iter().zip(ends).map(|(part, end)| Operand {
            expr: &part.expr,
            places: std::mem::replace(&mut next, end + 1)..end,
        });
        self.check_connective(&operands.collect::<Vec<Operand<'_>>>(), level == Level::Or)?;
        if let Some(deciding) = parts
            .iter()
            .position(|part| part.expr.as_bool() == Some(level == Level::Or))
        {
            parts.truncate(deciding + 1);
        }
        self.build(
            start,
            parts,
            if level == Level::Or {
                Expr::Or
            } else {
                Expr::And
            },
        )
    }

    /// Counts a further copy of `term` against the limit.
    pub(super) fn count_copy(&mut self, start: usize, term: TermRef<'_>) -> Result<()> {
        self.count_parts(start, term.terms().len())
    }

    pub(super) fn count_parts(&mut self, start: usize, parts: usize) -> Result<()> {
        self.repeated += parts;
        if self.repeated > MAX_REPEATED {
            return Err(self.cursor.mistake(
                start,
                "written out, these definitions and chained comparisons are too large: past the limit of 200,000 parts",
                "name a value that is used often, as in `sum(v*v for v in [f(x)])`",
            ));
        }
        self.budget.spend(parts).map_err(|_| self.too_slow(start))
    }

    pub(super) fn binary(
        &mut self,
        start: usize,
        op: Op,
        left: Parsed,
        right: Parsed,
    ) -> Result<Parsed> {
        // These fail whatever stands on their left.
        let doomed = right
            .expr
            .as_int()
            .filter(|_| matches!(op, Op::Div | Op::Mod | Op::Pow | Op::Shl | Op::Shr));
        let fault = doomed.and_then(|right| op.apply(&Int::ZERO, right).err());
        let fault = fault.map(|error| self.cursor.mistake(start, &error.to_string(), ""));
        self.budget
            .spend(fault.as_ref().map_or(0, |_| self.cursor.source.text.len()))
            .map_err(|_| self.too_slow(start))?;
        let node = self.build(start, vec![left, right], |mut parts| {
            parts.remove(0).op(op, parts.remove(0))
        })?;
        Ok(Parsed {
            fault: node.fault.or(fault),
            ..node
        })
    }

    /// Joins `parts` into the node that began at token `start`, working it out if it is constant.
    pub(super) fn build(
        &mut self,
        start: usize,
        mut parts: Vec<Parsed>,
        join: impl FnOnce(Vec<Expr>) -> Expr,
    ) -> Result<Parsed> {
        let depth = 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return Err(self.too_deep(start));
        }
        let mut fault = parts.iter_mut().find_map(|part| part.fault.take());
        let mut expr = join(parts.into_iter().map(|part| part.expr).collect()).folded();
        let is_constant = match expr.takes_lists() {
            true => expr.is_closed(),
            false => {
                expr.children().next().is_some()
                    && expr.children().all(|child| child.as_int().is_some())
            }
        };
        if is_constant {
            match expr.eval(&[], self.budget) {
                Ok(value) => expr = Expr::Const(value),
                Err(error)
                    if matches!(error.obstacle(), Some(Obstacle::Steps | Obstacle::Time)) =>
                {
                    return Err(self.too_slow(start));
                }
                Err(error) => fault = Some(self.cursor.mistake(start, &error.to_string(), "")),
            }
            self.budget.check().map_err(|_| self.too_slow(start))?;
            self.count_bits(start, &expr)?;
        }
        Ok(Parsed {
            depth: if expr.as_int().is_some() { 0 } else { depth },
            expr,
            bare_bitwise: false,
            fault,
        })
    }

    pub(super) fn count_bits(&mut self, start: usize, expr: &Expr) -> Result<()> {
        self.constant_bits += expr.as_int().map_or(0, Int::bits);
        if self.constant_bits > MAX_CONSTANT_BITS {
            return Err(self.cursor.mistake(
                start,
                "the constants here are past the limit of 2^25 bits in all",
                "",
            ));
        }
        Ok(())
    }

    fn too_deep(&self, start: usize) -> Error {
        self.cursor.mistake(
            start,
            &format!("the nesting is past the limit of {MAX_DEPTH} levels"),
            "",
        )
    }

    fn too_slow(&self, start: usize) -> Error {
        self.cursor
            .mistake(start, "working out the constants takes too long", "")
    }
}
