//! Reading a move.

mod lists;

use super::lex::Cursor;
use super::number::is_decimal;
use super::parse::{Parser, new_name};
use super::print::Level;
use crate::base::error::{Error, Result};
use crate::base::source::{Span, suggest};
use crate::base::text::quote;
use crate::bounds::cutoff;
use crate::kernel::expr::{Expr, List, Op, Term, TermRef, Unary};
use crate::kernel::game::{
    Field, ListChange, ListMove, MAX_NAMES, Move, PileList, Range, Selection, Values,
};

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

/// The words that pick members. Only the first means anything without a list.
const SELECTIONS: [(&str, Selection); 3] = [
    ("any", Selection::Any),
    ("some", Selection::Some),
    ("every", Selection::Every),
];

/// Whether `= [...]` comes next, with a whole list and not an item of one.
pub(super) fn is_at_parts(cursor: &Cursor<'_>) -> bool {
    cursor.peek() == "=" && cursor.look(1) == "[" && cursor.look(1 + cursor.group_length(1)) != "["
}

pub(super) struct MoveReader<'p, 'a, 's> {
    pub parser: &'p mut Parser<'a, 's>,
    /// The names of the piles and then of the parameters.
    pub variables: &'p [String],
    pub piles: usize,
    /// The last of the piles each stand for a member of one of these.
    pub lists: &'p [PileList],
    /// What holds of every position in play.
    pub known: &'p Expr,
    /// The piles and parameters that may be negative.
    pub signed: &'p [Field],
    pub line: usize,
}

/// A move as far as it has been read, and the place of each of its ranges.
struct Draft {
    family: Move,
    selection: Selection,
    rewrites: Vec<(usize, ListChange)>,
    places: Vec<Span>,
}

impl MoveReader<'_, '_, '_> {
    /// The move; without a list, once for each pile if it says `any`.
    pub fn copies(mut self) -> Result<Vec<ListMove>> {
        let cursor = &self.parser.cursor;
        let clauses = cursor.find_clauses();
        let words = if !self.lists.is_empty() {
            &SELECTIONS[..]
        } else {
            &SELECTIONS[..1]
        };
        let free = cursor.free_names();
        let mut used = words
            .iter()
            .filter(|(word, _)| free.contains(word) && !self.parser.is_taken(word));
        let Some((word, selection)) = used.next() else {
            return Ok(vec![self.one(clauses, Selection::Indices(Vec::new()))?]);
        };
        if let Some((other, _)) = used.next() {
            let place = (0..).find(|&at| cursor.token(at) == *other).unwrap_or(0);
            self.parser.cursor.at = place;
            return Err(self.parser.cursor.mistake(
                place,
                &format!("one move says both `{word}` and `{other}`"),
                "to change several piles in different ways, pick them by index",
            ));
        }
        if !self.lists.is_empty() {
            let meaning = match self.fields() {
                fields if fields.len() == 1 => Expr::Var(fields.start).into(),
                fields => List::Items(fields.map(Expr::Var).collect()).into(),
            };
            self.parser.local.insert(word, meaning);
            return Ok(vec![self.one(clauses, selection.clone())?]);
        }
        let mut copies: Vec<ListMove> = Vec::new();
        for pile in 0..self.piles {
            self.parser.local.clear();
            self.parser.local.insert(word, Expr::Var(pile).into());
            copies.push(self.one(clauses, Selection::Indices(Vec::new()))?);
        }
        Ok(copies)
    }

    /// The variables for the fields of the member in view.
    fn fields(&self) -> std::ops::Range<usize> {
        let first = self.piles - self.lists.len();
        first
            ..first
                + self
                    .lists
                    .iter()
                    .filter(|list| list.first_field == 0)
                    .count()
    }

    /// Reads the clauses from token `clauses` on, and then the changes, which use their names.
    fn one(&mut self, clauses: usize, selection: Selection) -> Result<ListMove> {
        let family = Move {
            variables: self.variables.to_vec(),
            ranges: Vec::new(),
            condition: Expr::TRUE,
            results: (0..self.variables.len()).map(Expr::Var).collect(),
            line: self.line,
        };
        let mut draft = Draft {
            family,
            selection,
            rewrites: Vec::new(),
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
        self.expect_one_choice_for_all(&draft)?;
        self.with_cutoffs(draft)
    }

    /// Under `some` and `every`, only the members' own results and the condition can differ between members.
    fn expect_one_choice_for_all(&self, draft: &Draft) -> Result<()> {
        if !matches!(draft.selection, Selection::Some | Selection::Every) {
            return Ok(());
        }
        let fields = self.fields();
        let shared = ListMove {
            base: Move {
                condition: Expr::TRUE,
                results: draft.family.results[..fields.start].to_vec(),
                ..draft.family.clone()
            },
            selection: Selection::Every,
            rewrites: draft.rewrites.clone(),
        };
        let is_a_field = |term: TermRef<'_>| matches!(term, TermRef::Number(Expr::Var(variable)) if fields.contains(variable));
        if shared
            .terms()
            .into_iter()
            .flat_map(TermRef::terms)
            .any(is_a_field)
        {
            let message = "amounts and single piles are chosen once for all the members, so they cannot depend on one";
            return Err(self.parser.cursor.mistake(
                0,
                message,
                "say what each member must meet after `if`",
            ));
        }
        Ok(())
    }

    /// The new values of members that may not be negative, other than the results of the member in view.
    fn natural_results<'m>(
        &self,
        selection: &'m Selection,
        rewrites: &'m [(usize, ListChange)],
    ) -> Vec<&'m Expr> {
        let by_index = |changes: &'m [[Expr; 2]], list: usize| {
            changes.iter().map(move |[_, value]| (list, value))
        };
        let mut results: Vec<(usize, &Expr)> = Vec::new();
        match selection {
            Selection::Split(List::Items(parts)) => {
                results.extend(parts.iter().map(|part| (0, part)))
            }
            Selection::Split(List::Rows { rows, .. }) => {
                for row in rows {
                    if let List::Items(fields) = row {
                        results.extend(fields.iter().enumerate());
                    }
                }
            }
            Selection::Indices(changes) => results.extend(by_index(changes, 0)),
            _ => {}
        }
        for (list, change) in rewrites {
            if let ListChange::Indices(changes) = change {
                results.extend(by_index(changes, *list));
            }
        }
        results
            .into_iter()
            .filter(|result| !self.lists[result.0].is_signed)
            .map(|result| result.1)
            .collect()
    }

    fn with_cutoffs(
        &self,
        Draft {
            mut family,
            selection,
            rewrites,
            places,
        }: Draft,
    ) -> Result<ListMove> {
        let others = self.natural_results(&selection, &rewrites);
        for (index, place) in places.into_iter().enumerate() {
            let cutoff = cutoff::find(&family, &others, index, self.known, self.signed);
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
                    if !self.lists.is_empty() || !self.signed.is_empty() {
                        "100"
                    } else {
                        &self.variables[0]
                    }
                );
                return Err(self.parser.cursor.source.mistake(place, &message, &help));
            }
            range.cutoff = cutoff.map(|cutoff| cutoff.condition);
        }
        Ok(ListMove {
            base: family,
            selection,
            rewrites,
        })
    }

    fn named_range(&mut self, draft: &mut Draft) -> Result<()> {
        let start = self.parser.cursor.at;
        let is_taken = self.parser.is_taken(self.parser.cursor.peek());
        let name = new_name(&mut self.parser.cursor, is_taken)?;
        self.parser.cursor.expect("in")?;
        let first = self.parser.cursor.at;
        let term = self.parser.term(Level::Or)?;
        let Ok(values) = self.choices(first, term)? else {
            let help = "write `a..b`, `a..`, `{a, b, c}`, a list or `divisors(n)`";
            return Err(self.parser.cursor.mistake(
                start,
                "expected `..` or a list to choose from",
                help,
            ));
        };
        let depth = match &values {
            Values::List(list) => list.depth() - 1,
            _ => 0,
        };
        let variable = self.add_range(draft, name, values, start)?;
        let meaning = match depth {
            0 => variable.into(),
            _ => List::Chosen { variable, depth }.into(),
        };
        self.parser.local.insert(name, meaning);
        Ok(())
    }

    /// Reads the rest of a range whose `first` term began at token `start`. One number alone is the error.
    fn choices(&mut self, start: usize, first: Term) -> Result<Result<Values, Expr>> {
        let from = match first {
            Term::List(List::Repeat(..)) if self.parser.cursor.token(start) != "[" => {
                let help = "to multiply each member write, say, `[2*v for v in s]`";
                return Err(self.parser.cursor.mistake(
                    start,
                    "`*` repeats a list, which gives no new choice",
                    help,
                ));
            }
            Term::List(list) => return Ok(Ok(Values::of(list))),
            Term::Number(from) => from,
        };
        self.expect_one_amount(start, &from)?;
        if !self.parser.cursor.eat("..") {
            return Ok(Err(from));
        }
        if matches!(self.parser.cursor.peek(), "" | "," | "for" | "if") {
            return Ok(Ok(Values::Span { from, to: None }));
        }
        let second = self.parser.cursor.at;
        let to = self.parser.plain_expression()?;
        self.expect_one_amount(second, &to)?;
        self.parser.check_span(start, &from, &to)?;
        Ok(Ok(Values::Span { from, to: Some(to) }))
    }

    /// Refuses a choice that is offered as the number which began at token `start`.
    fn expect_one_amount(&self, start: usize, amount: &Expr) -> Result<()> {
        let parameters = self.piles..self.variables.len();
        self.parser
            .check_one_value(start, amount, |meaning| match meaning {
                Expr::Var(variable) => parameters.contains(variable),
                _ => meaning.as_int().is_some(),
            })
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
        let mut changed = vec![false; self.piles];
        loop {
            let name = self.parser.cursor.peek();
            match self.variables[self.fields().start..self.piles]
                .iter()
                .position(|list| list == name)
            {
                Some(number) => self.change_list(draft, number)?,
                None => self.change(draft, clauses, &mut changed)?,
            }
            if self.parser.cursor.at == clauses {
                return Ok(());
            }
            self.parser.cursor.expect(",")?;
            self.expect_no_further_amount(clauses)?;
        }
    }

    /// Refuses `n -= 2, 5, 7`, after its first comma.
    fn expect_no_further_amount(&self, clauses: usize) -> Result<()> {
        let cursor = &self.parser.cursor;
        let is_change = |at: &usize| CHANGES.iter().any(|change| change.0 == cursor.token(*at));
        let end = cursor.find_outside_groups(&[","]).min(clauses);
        if end == cursor.at || (cursor.at..end).any(|at| is_change(&at)) {
            return Ok(());
        }
        let first = (0..cursor.at).rfind(is_change).map_or(0, |at| at + 1);
        let help = if cursor.peek().starts_with("00") {
            "write the number without commas".into()
        } else if (first..clauses).any(|at| is_change(&at) || cursor.token(at) == "..") {
            "a choice of amounts is a set, as in `{2, 5, 7}`, or a move for each".into()
        } else {
            format!(
                "a choice of amounts needs braces: `{{{}}}`",
                cursor.written(first..clauses)
            )
        };
        Err(cursor.mistake(cursor.at, "expected another change after the comma", &help))
    }

    fn change(&mut self, draft: &mut Draft, clauses: usize, changed: &mut [bool]) -> Result<()> {
        let start = self.parser.cursor.at;
        let piles = self.changed_piles(clauses)?;
        let is_member = self.fields().contains(&piles.start);
        if let Some(pile) = piles.clone().find(|&pile| changed[pile]) {
            let help = if is_member {
                "to change two piles, pick them by index"
            } else if self.lists.is_empty() && self.parser.local.contains_key("any") {
                "`any` is each pile in turn; write those moves out"
            } else {
                "join the two changes"
            };
            let message = format!("the move changes `{}` twice", self.variables[pile]);
            return Err(self.parser.cursor.mistake(start, &message, help));
        }
        changed[piles.clone()].fill(true);
        if piles.len() > 1 {
            return self.change_all_fields(draft, start);
        }
        if is_member
            && self.fields().len() == 1
            && let Some(parts) = self.parts()?
        {
            return self.split(draft, parts, start);
        }
        draft.family.results[piles.start] = self.result(draft, Expr::Var(piles.start))?;
        Ok(())
    }

    /// Reads the name of a pile: its variable, or those of all its fields.
    fn changed_piles(&mut self, clauses: usize) -> Result<std::ops::Range<usize>> {
        let cursor = &self.parser.cursor;
        let name = cursor.peek();
        let has_fields = self.fields().len() > 1
            && SELECTIONS.iter().any(|own| own.0 == name)
            && self.parser.local.contains_key(name);
        match self.parser.lookup(name) {
            Some(&Expr::Var(pile)) if pile < self.piles => {
                self.parser.cursor.advance();
                Ok(pile..pile + 1)
            }
            _ if has_fields => self.changed_fields(),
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
    fn result(&mut self, draft: &mut Draft, old: Expr) -> Result<Expr> {
        let cursor = &mut self.parser.cursor;
        let operator = cursor.at;
        let Some(&(_, op)) = CHANGES.iter().find(|change| cursor.eat(change.0)) else {
            return Err(cursor.unexpected("`-=`, `+=`, `=`, `*=`, `//=` or `%=`"));
        };
        if op.is_none() && ["*", "/", "//", "%"].contains(&cursor.peek()) {
            return Err(self.reversed(operator));
        }
        let first = self.parser.flat_term(Level::Or)?;
        let amount = match self.choices(operator + 1, first)? {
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
        if op.is_none() && self.is_reversed(operator, &old, &amount) {
            return Err(self.reversed(operator));
        }
        self.expect_no_dash_for_a_range(operator + 1, &amount)?;
        if matches!(op, Some(Op::Div | Op::Mod))
            && amount == Expr::int(0)
            && !self.parser.unreachable
        {
            return Err(self.parser.cursor.mistake(operator, "division by zero", ""));
        }
        Ok(match op {
            Some(op) => old.op(op, amount),
            None => amount,
        })
    }

    /// Whether the `=` at token `operator` and a sign after it are meant as `-=` or `+=`.
    fn is_reversed(&self, operator: usize, old: &Expr, value: &Expr) -> bool {
        let cursor = &self.parser.cursor;
        let sign = cursor.token(operator + 1);
        if !["-", "+"].contains(&sign) {
            return false;
        }
        let is_negative = match value {
            Expr::Unary(Unary::Neg, operand) => matches!(**operand, Expr::Var(_)),
            _ => value.as_int().is_some_and(|value| value.is_negative()),
        };
        // As in `t=-t+1`.
        let is_reflection = sign == "-"
            && cursor.touches_the_last(operator + 2)
            && matches!(value, Expr::Binary(Op::Add, first, _) if **first == old.clone().apply(Unary::Neg));
        is_negative || (cursor.touches_the_last(operator + 1) && !is_reflection)
    }

    fn reversed(&self, operator: usize) -> Error {
        let cursor = &self.parser.cursor;
        let sign = cursor.token(operator + 1);
        let mut help = format!("to change the pile by an amount, write `{sign}=`");
        if ["-", "+"].contains(&sign) {
            help += "; to set it, start the value with no sign, as in `x = 9 - x`";
        }
        cursor.mistake(operator, &format!("`={sign}` is not `{sign}=`"), &help)
    }

    /// Refuses `1-3` as the amount that began at token `start`.
    fn expect_no_dash_for_a_range(&self, start: usize, amount: &Expr) -> Result<()> {
        let cursor = &self.parser.cursor;
        let [from, dash, to] = [0, 1, 2].map(|ahead| cursor.token(start + ahead));
        let is_dashed = cursor.at == start + 3 && is_decimal(from) && dash == "-" && is_decimal(to);
        match amount.as_int() {
            Some(value) if is_dashed && value.is_negative() => Err(cursor.mistake(
                start,
                &format!("this is the number {value}, not a range"),
                &format!("write `{from}..{to}`"),
            )),
            _ => Ok(()),
        }
    }
}
