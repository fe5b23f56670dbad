//! Reading expressions, with Python's precedence.

use std::collections::BTreeMap;

use super::lex::Cursor;
use super::lists::ListNode;

use super::number::{is_number, value_of};
use super::print::{FOLDS, Level, OPERATORS};
use super::vocabulary::Vocabulary;
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::int::Int;
use crate::base::source::suggest;
use crate::base::text::quote;
use crate::kernel::expr::{Builtin, Expr, Label, List, Op, Unary};

/// The deepest nesting of operations or of parentheses.
const MAX_DEPTH: usize = 200;
/// How many parts `a < b < c` and `a in {b, c}` may repeat in all.
const MAX_REPEATED: usize = 200_000;
/// How many bits the constants of one line may hold in all.
const MAX_CONSTANT_BITS: usize = 1 << 25;
const FUNCTIONS: [&str; 4] = ["abs", "min", "max", "prime"];
const KEYWORDS: [&str; 36] = [
    "False", "None", "True", "and", "any", "as", "assert", "async", "await", "break", "class",
    "continue", "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if",
    "import", "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try",
    "while", "with", "yield",
];

fn is_reserved(word: &str) -> bool {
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
pub(super) struct Parsed {
    pub expr: Expr,
    pub depth: usize,
    /// Whether its outermost operation is an unparenthesised `&`, `|` or `^`.
    bare_bitwise: bool,
    /// An operation in it that always fails. It is no error if a constant condition avoids it.
    fault: Option<Error>,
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
    pub(super) shared: &'s Vocabulary,
    pub local: BTreeMap<&'a str, Expr>,
    /// The list of piles and its name, while `start` is read.
    pub(super) starting: Option<(String, List)>,
    /// Set while reading what will never be evaluated.
    pub unreachable: bool,
    /// While a list's bare name may stand for each member: the lists that have been named so.
    pub(super) members: Option<Vec<(Label, List)>>,
    /// How many generators enclose this place.
    pub(super) binders: usize,
    pub(super) nesting: usize,
    budget: &'s Budget,
    repeated: usize,
    constant_bits: usize,
}

impl<'a, 's> Parser<'a, 's> {
    pub fn new(cursor: Cursor<'a>, shared: &'s Vocabulary, budget: &'s Budget) -> Self {
        Self {
            cursor,
            shared,
            local: BTreeMap::new(),
            starting: None,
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

    pub fn lookup(&self, name: &str) -> Option<&Expr> {
        self.local
            .get(name)
            .or_else(|| self.shared.numbers.get(name))
    }

    pub(super) fn lookup_list(&self, name: &str) -> Option<&List> {
        let own = self.starting.as_ref().filter(|starting| starting.0 == name);
        own.map(|starting| &starting.1)
            .or_else(|| self.shared.lists.get(name))
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.lookup(name).is_some() || self.lookup_list(name).is_some()
    }

    /// An expression where a writer might try to offer a choice.
    pub fn one_value(&mut self) -> Result<Expr> {
        let start = self.cursor.at;
        let value = self.expression()?;
        self.check_one_value(start, &value, |_| false)
            .map(|()| value)
    }

    /// Reads a list, or a set in braces.
    pub fn collection(&mut self) -> Result<List> {
        let ListNode { list, about } = if self.cursor.peek() == "{" {
            self.display("{", "}")?
        } else {
            self.list()?
        };
        about.fault.map_or(Ok(list), Err)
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

    /// Reads an expression whose operators bind at least as tightly as `level`.
    pub(super) fn parse(&mut self, level: Level) -> Result<Parsed> {
        let start = self.cursor.at;
        self.descend(start)?;
        let mut node = self.prefixed(level)?;
        while let Some((found, op)) = self.operator().filter(|operator| operator.0 >= level) {
            node = match (found, op) {
                (Level::Conditional, _) => self.conditional(start, node)?,
                (Level::Or | Level::And, _) => self.connected(start, node, found)?,
                (Level::Comparison, _) | (_, None) => self.comparisons(start, node)?,
                (_, Some(op)) => {
                    let at = self.cursor.at;
                    self.cursor.advance();
                    let right = self.parse(if op == Op::Pow {
                        Level::Sign
                    } else {
                        found.tighter()
                    })?;
                    if self.cursor.token(at) == "/" {
                        self.check_fraction(
                            &Operand {
                                expr: &node.expr,
                                places: start..at,
                            },
                            &Operand {
                                expr: &right.expr,
                                places: at + 1..self.cursor.at,
                            },
                        )?;
                    }
                    Parsed {
                        bare_bitwise: op.is_bitwise(),
                        ..self.binary(start, op, node, right)?
                    }
                }
            };
        }
        self.nesting -= 1;
        Ok(node)
    }

    /// The operator that comes next, if one does.
    fn operator(&self) -> Option<(Level, Option<Op>)> {
        match (self.cursor.peek(), self.cursor.look(1)) {
            ("if", _) => Some((Level::Conditional, None)),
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

    fn prefixed(&mut self, level: Level) -> Result<Parsed> {
        let start = self.cursor.at;
        let (unary, operand) = if level <= Level::Not && self.cursor.eat("not") {
            (Unary::Not, self.parse(Level::Not)?)
        } else if self.cursor.eat("-") {
            (Unary::Neg, self.parse(Level::Sign)?)
        } else if self.cursor.eat("+") {
            return self.parse(Level::Sign);
        } else if self.cursor.eat("!") {
            let unclear = |parser: &Self| {
                parser.cursor.mistake(
                    start,
                    "C and Python read this `!` differently",
                    "write `!(...)` or `not ...` around all that it negates, or `(!x)`",
                )
            };
            if !matches!(self.cursor.peek(), "(" | "True" | "False")
                && self.lookup(self.cursor.peek()).is_none()
            {
                return Err(unclear(self));
            }
            let operand = self.atom()?;
            if self
                .operator()
                .is_some_and(|operator| operator.0 >= Level::Comparison)
            {
                return Err(unclear(self));
            }
            (Unary::Not, operand)
        } else {
            return self.atom();
        };
        self.build(start, vec![operand], |mut parts| {
            parts.remove(0).apply(unary)
        })
    }

    fn atom(&mut self) -> Result<Parsed> {
        let (start, token) = (self.cursor.at, self.cursor.peek());
        if self.cursor.eat("(") {
            let node = self.parse(Level::Conditional)?;
            return self.cursor.expect(")").map(|()| Parsed {
                bare_bitwise: false,
                ..node
            });
        }
        if let Some(node) = self.fold()? {
            return Ok(node);
        }
        if FUNCTIONS.contains(&token)
            || ((token == "xor" || Builtin::named(token).is_some()) && self.cursor.look(1) == "(")
        {
            return self.call();
        }
        if self.starts_with_list() {
            return self.item();
        }
        let expr = match token {
            "True" | "False" => Expr::int(token == "True"),
            "000" if self.cursor.token(start.wrapping_sub(1)) == "," && self.cursor.touches_the_last(start) => {
                return Err(self.cursor.mistake(start, "a comma does not group digits here", "write the number without commas"));
            }
            _ if is_number(token) => Expr::Const(value_of(token).ok_or_else(|| {
                let help = "write whole numbers with no leading zero, as in `1e9` or `10**9`, and `2*i` for 2i";
                self.cursor.mistake(start, &format!("{} is not a number", quote(token)), help)
            })?),
            _ if let Some(expr) = self.lookup(token) => expr.clone(),
            _ if let Some((length, list)) = &self.shared.unstable && length == token => {
                let help = format!("`len({list})` is the length at the position in view");
                return Err(self.cursor.mistake(start, &format!("a move changes the list's length, so `{length}` has no one value"), &help));
            }
            "any" => {
                return Err(self.cursor.mistake(start, "`any` stands for a pile only in a move", "name each pile"));
            }
            _ if !token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') || is_reserved(token) => {
                return Err(self.cursor.unexpected("a value"));
            }
            _ => {
                let names = self.local.keys().copied().chain(self.shared.names());
                let help = match token {
                    "total" if self.cursor.look(1) == "(" => "a total stands alone in `limits`, as in `total(n) <= 2e5`".into(),
                    "true" | "false" => suggest(token, ["True", "False"]),
                    _ if self.cursor.look(1) == "(" => {
                        let builtins = Builtin::ALL.iter().map(|builtin| builtin.row().name);
                        suggest(token, builtins.chain(["abs"]).chain(FOLDS.map(|fold| fold.1)))
                    }
                    _ => suggest(token, names),
                };
                return Err(self.cursor.mistake(start, &format!("unknown name {}", quote(token)), &help));
            }
        };
        self.cursor.advance();
        self.count_bits(start, &expr).map(|()| expr.into())
    }

    fn call(&mut self) -> Result<Parsed> {
        let (start, name) = (self.cursor.at, self.cursor.advance());
        let arguments = self.arguments("(", ")")?;
        match (name, arguments.len()) {
            ("abs", 1) => self.build(start, arguments, |mut parts| {
                parts.remove(0).apply(Unary::Abs)
            }),
            (_, count) if let Some(builtin) = Builtin::named(name) => match builtin.row().arity {
                arity if arity == count => self.build(start, arguments, |parts| builtin.of(parts)),
                arity => {
                    let values = match arity {
                        1 => "one value".into(),
                        _ => format!("{arity} values"),
                    };
                    Err(self
                        .cursor
                        .mistake(start, &format!("`{name}` takes {values}"), ""))
                }
            },
            ("min" | "max" | "xor", 2..) => {
                let op = match name {
                    "min" => Op::Min,
                    "max" => Op::Max,
                    _ => Op::BitXor,
                };
                let mut arguments = arguments;
                let first = arguments.remove(0);
                arguments
                    .into_iter()
                    .try_fold(first, |left, right| self.binary(start, op, left, right))
            }
            ("min" | "max" | "xor", _) => {
                Err(self
                    .cursor
                    .mistake(start, &format!("`{name}` takes two values or more"), ""))
            }
            _ => Err(self
                .cursor
                .mistake(start, &format!("`{name}` takes one value"), "")),
        }
    }

    pub(super) fn arguments(&mut self, open: &str, close: &str) -> Result<Vec<Parsed>> {
        self.cursor.expect(open)?;
        let mut items: Vec<Parsed> = Vec::new();
        while !self.cursor.eat(close) {
            let start = self.cursor.at;
            let item = self.parse(Level::Conditional)?;
            if open == "{" {
                self.check_one_value(start, &item.expr, |_| false)?;
            }
            items.push(item);
            if self.cursor.peek() != close && !self.cursor.eat(",") {
                return Err(self.cursor.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn conditional(&mut self, start: usize, mut then: Parsed) -> Result<Parsed> {
        self.cursor.advance();
        let condition = self.parse(Level::Or)?;
        self.cursor.expect("else")?;
        let mut otherwise = self.parse(Level::Conditional)?;
        match condition.expr.as_bool() {
            Some(true) => otherwise.fault = None,
            Some(false) => then.fault = None,
            None => {}
        }
        self.build(start, vec![condition, then, otherwise], |mut parts| {
            Expr::If(Box::new([(); 3].map(|()| parts.remove(0))))
        })
    }

    fn connected(&mut self, start: usize, first: Parsed, level: Level) -> Result<Parsed> {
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

    /// Reads `a < b <= c` as `a < b and b <= c`.
    fn comparisons(&mut self, start: usize, mut left: Parsed) -> Result<Parsed> {
        let mut links: Vec<Parsed> = Vec::new();
        while let Some((Level::Comparison, op)) = self.operator() {
            let negated = self.cursor.eat("not");
            self.cursor.advance();
            let right_start = self.cursor.at;
            let right = op
                .map(|_| self.parse(Level::Comparison.tighter()))
                .transpose()?;
            if let (Some(Op::Eq | Op::Ne), Some(right)) = (op, &right) {
                self.check_one_value(right_start, &right.expr, |_| false)?;
            }
            if left.bare_bitwise || right.as_ref().is_some_and(|right| right.bare_bitwise) {
                let message = "C and Python read a comparison beside `&`, `|` or `^` differently";
                let help = if (start..self.cursor.at).any(|at| self.cursor.token(at) == "^") {
                    "add parentheses, as in `(x ^ y) == 0`; for a power write `**`"
                } else {
                    "add parentheses, as in `(x & 1) == 0`"
                };
                return Err(self.cursor.mistake(start, message, help));
            }
            let (Some(op), Some(right)) = (op, right) else {
                links.push(self.membership(start, left, negated)?);
                if self
                    .operator()
                    .is_some_and(|operator| operator.0 >= Level::Comparison)
                {
                    return Err(self.cursor.mistake(
                        self.cursor.at,
                        "a set takes no operator",
                        "put `a in {...}` in parentheses",
                    ));
                }
                break;
            };
            let chained = self
                .operator()
                .is_some_and(|operator| operator.0 == Level::Comparison);
            let next = if chained {
                self.repeat(start, &right)?
            } else {
                Expr::FALSE.into()
            };
            links.push(self.binary(start, op, std::mem::replace(&mut left, next), right)?);
        }
        if links.len() == 1 {
            Ok(links.remove(0))
        } else {
            self.build(start, links, Expr::And)
        }
    }

    fn membership(&mut self, start: usize, value: Parsed, negated: bool) -> Result<Parsed> {
        let found = if self.is_at_list() {
            self.list_membership(start, value)?
        } else {
            self.set_membership(start, value)?
        };
        if negated {
            self.build(start, vec![found], |mut parts| {
                parts.remove(0).apply(Unary::Not)
            })
        } else {
            Ok(found)
        }
    }

    fn set_membership(&mut self, start: usize, value: Parsed) -> Result<Parsed> {
        let (mut tests, mut constants): (Vec<Parsed>, Vec<Int>) = (Vec::new(), Vec::new());
        for member in self.arguments("{", "}")? {
            if let Expr::Const(constant) = member.expr {
                constants.push(constant);
            } else {
                let copy = self.repeat(start, &value)?;
                tests.push(self.binary(start, Op::Eq, copy, member)?);
            }
        }
        tests.push(self.build(start, vec![value], |mut parts| {
            parts.remove(0).among(constants)
        })?);
        if tests.len() == 1 {
            Ok(tests.remove(0))
        } else {
            self.build(start, tests, Expr::Or)
        }
    }

    fn repeat(&mut self, start: usize, node: &Parsed) -> Result<Parsed> {
        self.repeated += node.expr.nodes().len();
        if self.repeated > MAX_REPEATED {
            return Err(self.cursor.mistake(
                start,
                "these chained comparisons are too large",
                "write them out with `and`",
            ));
        }
        Ok(Parsed {
            expr: node.expr.clone(),
            fault: None,
            ..*node
        })
    }

    fn binary(&mut self, start: usize, op: Op, left: Parsed, right: Parsed) -> Result<Parsed> {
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
        let is_constant = match expr.list() {
            Some(_) => expr.is_closed(),
            None => {
                expr.children().next().is_some()
                    && expr.children().all(|child| child.as_int().is_some())
            }
        };
        if is_constant {
            match expr.eval(&[], self.budget) {
                Ok(value) => expr = Expr::Const(value),
                Err(error) if error.kind() == ErrorKind::Undecided => {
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

    fn count_bits(&mut self, start: usize, expr: &Expr) -> Result<()> {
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
