//! Reading a move.

use super::parse::{Parser, new_name};
use crate::base::error::Result;
use crate::base::source::{Span, suggest};
use crate::base::text::quote;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{MAX_NAMES, MAX_PILES, Move, Range, Values, cutoff};

/// Each way to change a pile, and what it does to the old value.
const CHANGES: [(&str, Option<Op>); 7] = [
    ("-=", Some(Op::Sub)),
    ("+=", Some(Op::Add)),
    ("=", None),
    ("*=", Some(Op::Mul)),
    ("//=", Some(Op::Div)),
    ("/=", Some(Op::Div)),
    ("%=", Some(Op::Mod)),
];

pub(super) struct MoveReader<'p, 'a, 's> {
    pub parser: &'p mut Parser<'a, 's>,
    /// The names of the piles and then of the parameters.
    pub variables: &'p [String],
    pub piles: usize,
    /// What holds of every position in play.
    pub known: &'p Expr,
    pub line: usize,
}

/// A move as far as it has been read, and the place of each of its ranges.
struct Draft {
    family: Move,
    places: Vec<Span>,
}

impl MoveReader<'_, '_, '_> {
    /// The move, once for each pile if it says `any`.
    pub fn copies(mut self) -> Result<Vec<Move>> {
        let cursor = &self.parser.cursor;
        let has_any = cursor.names().any(|name| name == "any");
        let clauses = cursor.find_outside_groups(&["for", "if"]);
        let mut copies: Vec<Move> = Vec::new();
        for pile in 0..if has_any { self.piles } else { 1 } {
            self.parser.local.clear();
            self.parser
                .local
                .extend(has_any.then_some(("any", Expr::Var(pile))));
            copies.push(self.one(clauses)?);
        }
        Ok(copies)
    }

    /// Reads the clauses from token `clauses` on, and then the changes, which use their names.
    fn one(&mut self, clauses: usize) -> Result<Move> {
        let family = Move {
            variables: self.variables.to_vec(),
            ranges: Vec::new(),
            condition: Expr::TRUE,
            results: (0..self.variables.len()).map(Expr::Var).collect(),
            line: self.line,
        };
        let mut draft = Draft {
            family,
            places: Vec::new(),
        };
        self.parser.cursor.at = clauses;
        self.parser.unreachable = false;
        while self.parser.cursor.eat("for")
            || (!draft.places.is_empty() && self.parser.cursor.eat(","))
        {
            self.named_range(&mut draft)?;
        }
        if self.parser.cursor.eat("if") {
            let cursor = &self.parser.cursor;
            let late = cursor.find_outside_groups(&["for"]);
            if cursor.token(late) == "for" {
                return Err(cursor.mistake(
                    late,
                    "`for` comes before `if`",
                    "write `CHANGES for ... if ...`",
                ));
            }
            draft.family.condition = self.parser.plain_expression()?;
        }
        self.parser.cursor.expect("")?;
        self.parser.cursor.at = 0;
        self.parser.unreachable = draft.family.condition == Expr::FALSE;
        self.changes(&mut draft, clauses)?;
        self.with_cutoffs(draft)
    }

    fn with_cutoffs(&self, Draft { mut family, places }: Draft) -> Result<Move> {
        for (index, place) in places.into_iter().enumerate() {
            let cutoff = cutoff::find(&family, index, self.known);
            let range = &mut family.ranges[index];
            let is_endless = matches!(range.values, Values::Span { to: None, .. });
            if is_endless && !cutoff.as_ref().is_some_and(|cutoff| cutoff.is_reached) {
                let name = &family.variables[range.variable];
                let what = if self.parser.lookup(name).is_some() {
                    quote(name)
                } else {
                    "the amount".into()
                };
                let message = format!("no pile is sure to fall without bound as {what} grows");
                let help = format!(
                    "give the range an upper end, as in `1..{}`",
                    self.variables[0]
                );
                return Err(self.parser.cursor.source.mistake(place, &message, &help));
            }
            range.cutoff = cutoff.map(|cutoff| cutoff.condition);
        }
        Ok(family)
    }

    fn named_range(&mut self, draft: &mut Draft) -> Result<()> {
        let start = self.parser.cursor.at;
        let is_taken = self.parser.is_taken(self.parser.cursor.peek());
        let name = new_name(&mut self.parser.cursor, is_taken)?;
        self.parser.cursor.expect("in")?;
        let Ok(values) = self.choices()? else {
            let help = "write `a..b`, `a..`, `{a, b, c}`, a list or `divisors(n)`";
            return Err(self.parser.cursor.mistake(
                start,
                "expected `..` or a list to choose from",
                help,
            ));
        };
        let variable = self.add_range(draft, name, values, start)?;
        self.parser.local.insert(name, variable);
        Ok(())
    }

    /// Reads a range, a set or a list; or else one number, which is the error.
    fn choices(&mut self) -> Result<Result<Values, Expr>> {
        let parser = &mut *self.parser;
        if parser.cursor.peek() == "{" || parser.is_at_list() {
            return Ok(Ok(Values::of(parser.collection()?)));
        }
        let from = parser.amount()?;
        if !parser.cursor.eat("..") {
            return Ok(Err(from));
        }
        let is_open = matches!(parser.cursor.peek(), "" | "," | "for" | "if");
        let to = if is_open {
            None
        } else {
            Some(parser.amount()?)
        };
        Ok(Ok(Values::Span { from, to }))
    }

    fn add_range(
        &mut self,
        draft: &mut Draft,
        name: &str,
        values: Values,
        start: usize,
    ) -> Result<Expr> {
        if draft.places.len() == MAX_NAMES {
            return Err(self.parser.cursor.mistake(
                start,
                &format!("a move has at most {MAX_NAMES} ranges"),
                "",
            ));
        }
        let variable = draft.family.variables.len();
        draft.family.variables.push(name.into());
        draft.family.ranges.push(Range {
            variable,
            values,
            cutoff: None,
        });
        draft.places.push(self.parser.cursor.span_from(start));
        Ok(Expr::Var(variable))
    }

    fn changes(&mut self, draft: &mut Draft, clauses: usize) -> Result<()> {
        let mut changed = [false; MAX_PILES];
        loop {
            let start = self.parser.cursor.at;
            let pile = self.changed_pile(clauses)?;
            if std::mem::replace(&mut changed[pile], true) {
                let help = if self.parser.local.contains_key("any") {
                    "`any` is each pile in turn; write those moves out"
                } else {
                    "join the two changes"
                };
                let message = format!("the move changes `{}` twice", self.variables[pile]);
                return Err(self.parser.cursor.mistake(start, &message, help));
            }
            draft.family.results[pile] = self.result(draft, pile)?;
            if self.parser.cursor.at == clauses {
                return Ok(());
            }
            self.parser.cursor.expect(",")?;
        }
    }

    fn changed_pile(&mut self, clauses: usize) -> Result<usize> {
        let cursor = &self.parser.cursor;
        let name = cursor.peek();
        match self.parser.lookup(name) {
            Some(&Expr::Var(pile)) if pile < self.piles => {
                self.parser.cursor.advance();
                Ok(pile)
            }
            _ if name.is_empty() || cursor.at == clauses => {
                Err(cursor.unexpected("a change such as `x -= 1`"))
            }
            _ => {
                let piles = self.variables[..self.piles].iter().map(String::as_str);
                Err(cursor.mistake(
                    cursor.at,
                    &format!("{} is not a pile", quote(name)),
                    &suggest(name, piles.chain(["any"])),
                ))
            }
        }
    }

    /// Reads an operator and an amount, and returns the pile's new value.
    fn result(&mut self, draft: &mut Draft, pile: usize) -> Result<Expr> {
        let cursor = &mut self.parser.cursor;
        let operator = cursor.at;
        let Some(&(_, op)) = CHANGES.iter().find(|change| cursor.eat(change.0)) else {
            return Err(cursor.unexpected("`-=`, `+=`, `=`, `*=`, `//=` or `%=`"));
        };
        let sign = cursor.peek();
        let is_reversed = op.is_none() && matches!(sign, "-" | "+") && cursor.touches_the_last();
        let amount = match self.choices()? {
            Ok(values) => {
                let is_free = |name: &&str| {
                    !self.parser.is_taken(name)
                        && !draft.family.variables.iter().any(|used| used == name)
                };
                let name = ["i", "j", "k", "t", "u", "v", "w", "i1", "i2", "i3"]
                    .into_iter()
                    .find(is_free);
                self.add_range(draft, name.unwrap_or("_amount"), values, operator + 1)?
            }
            Err(amount) => amount,
        };
        let name = &self.variables[pile];
        if is_reversed || (op.is_none() && amount.as_int().is_some_and(|value| value.is_negative()))
        {
            let verb = if sign == "+" { "+" } else { "-" };
            let reading = format!(
                "this is read as setting `{name}` to `{}`",
                amount.show(&draft.family.variables)
            );
            self.parser.warn(
                operator,
                &reading,
                &format!("to change the pile by an amount, write `{verb}=`"),
            );
        }
        if matches!(op, Some(Op::Div | Op::Mod))
            && amount == Expr::int(0)
            && !self.parser.unreachable
        {
            return Err(self.parser.cursor.mistake(operator, "division by zero", ""));
        }
        Ok(match op {
            Some(op) => Expr::Var(pile).op(op, amount),
            None => amount,
        })
    }
}
