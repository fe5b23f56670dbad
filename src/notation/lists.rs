//! Reading lists: their displays, operators, items and slices.

use super::generators::Clause;
use super::parse::{Parsed, Parser};
use super::print::Level;
use super::typed::{ParsedList, Typed};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::source::suggest;
use crate::base::text::quote;
use crate::kernel::expr::{
    Builtin, End, Expr, Fold, Generator, Label, List, ListFunction, Op, Scope, Slice, TermRef,
};

/// Binders from here on stand for "each member" of the list with the number that is added.
pub(super) const MEMBER: usize = 1 << 15;
/// The binder of the member that `in` and `count` compare with their value.
pub(crate) const SOUGHT: usize = MEMBER - 1;

impl Parser<'_, '_> {
    /// The list that began at token `start` and is made of `parts`.
    pub(super) fn list_node(
        &mut self,
        start: usize,
        list: List,
        parts: Vec<Parsed>,
    ) -> Result<ParsedList> {
        let about = self.build(start, parts, |_| Parsed::without_value().expr)?;
        Ok(ParsedList {
            list: self.constant_members(&list).unwrap_or(list),
            about,
            each: None,
        })
    }

    /// A short list that is worked out from constants, as one that provers can read.
    fn constant_members(&self, list: &List) -> Option<List> {
        const MAX_LENGTH: usize = 256;
        let is_worked_out = matches!(
            list,
            List::Join(_)
                | List::Slice(_)
                | List::Apply(..)
                | List::Row(..)
                | List::Extreme(..)
                | List::Defined(_)
        );
        if !is_worked_out || list.depth() > 1 || !TermRef::List(list).is_closed() {
            return None;
        }
        let runs = list
            .runs(&Scope::new(&[], &[]), &self.budget.at_most(1 << 14))
            .ok()?;
        let mut members: Vec<Int> = Vec::new();
        for (value, count) in runs {
            let count = count
                .index()
                .filter(|&count| count <= MAX_LENGTH - members.len())?;
            members.extend(std::iter::repeat_n(Int::from(value.small()?), count));
        }
        Some(List::Values(members.into()))
    }

    /// A list by its name, which may stand for each member where that is allowed.
    pub(super) fn named_list(&mut self, name: &str, list: List) -> Typed {
        let each = self.members.as_mut().map(|members| {
            let known = members.iter().position(|member| *member.0.0 == *name);
            let number = known.unwrap_or(members.len());
            members.extend(known.is_none().then(|| (Label(name.into()), list.clone())));
            Expr::Bound(MEMBER + number)
        });
        let about = Parsed {
            depth: 1,
            ..Parsed::without_value()
        };
        ParsedList { list, about, each }.into()
    }

    /// Reads items or a generator between these brackets.
    pub(super) fn display(&mut self, open: &str, close: &str) -> Result<ParsedList> {
        let start = self.cursor.at;
        if let Some(generator) = self.generator(close)? {
            return Ok(generator);
        }
        let items = self.arguments(open, close)?;
        self.listed(start, items)
    }

    /// The list of these items.
    pub(super) fn listed(&mut self, start: usize, items: Vec<Typed>) -> Result<ParsedList> {
        if !items.is_empty() && items.iter().all(|item| item.depth() > 0) {
            let rows = self.alike(start, items)?.into_iter();
            let (rows, parts): (Vec<List>, Vec<Parsed>) =
                rows.map(|row| (row.list, row.about)).unzip();
            let depth = rows[0].depth() + 1;
            return self.list_node(start, List::Rows { rows, depth }, parts);
        }
        let items = self.numbers(start, items)?;
        let constants: Option<Vec<Int>> = items
            .iter()
            .map(|item| item.expr.as_int().cloned())
            .collect();
        let list = match constants {
            Some(values) => List::Values(values.into()),
            None => List::Items(items.iter().map(|item| item.expr.clone()).collect()),
        };
        self.list_node(start, list, items)
    }

    pub(super) fn numbers(&self, start: usize, items: Vec<Typed>) -> Result<Vec<Parsed>> {
        items
            .into_iter()
            .map(|item| self.number(start, item))
            .collect()
    }

    /// Reads the rest of `from..to`.
    pub(super) fn span(&mut self, start: usize, from: Typed) -> Result<Typed> {
        let from = self.number(start, from)?;
        self.cursor.advance();
        let to = self.parse(Level::Or)?;
        self.check_span(start, &from.expr, &to.expr)?;
        let list = List::span(from.expr.clone(), to.expr.clone());
        self.list_node(start, list, vec![from, to]).map(Typed::from)
    }

    /// `left + right`, of two lists.
    pub(super) fn join(
        &mut self,
        start: usize,
        left: ParsedList,
        right: ParsedList,
    ) -> Result<Typed> {
        let each = left
            .each
            .clone()
            .zip(right.each.clone())
            .map(|(left, right)| left + right);
        let (sides, parts) = self.pair(start, left.into(), right.into())?;
        let joined = self.list_node(start, List::Join(sides), parts)?;
        Ok(ParsedList { each, ..joined }.into())
    }

    /// `list * times`, or the other way round.
    pub(super) fn repeated(
        &mut self,
        start: usize,
        list: ParsedList,
        times: Parsed,
        is_first: bool,
    ) -> Result<Typed> {
        let each = list.each.map(|member| match is_first {
            true => member.op(Op::Mul, times.expr.clone()),
            false => times.expr.clone().op(Op::Mul, member),
        });
        if each.is_some() {
            self.count_copy(start, TermRef::Number(&times.expr))?;
        }
        let repeat = List::Repeat(Box::new(list.list), times.expr.clone());
        let repeat = self.list_node(start, repeat, vec![list.about, times])?;
        Ok(ParsedList { each, ..repeat }.into())
    }

    /// `then if condition else otherwise`, of two lists.
    pub(super) fn either(
        &mut self,
        start: usize,
        condition: Parsed,
        then: ParsedList,
        otherwise: ParsedList,
    ) -> Result<Typed> {
        let each = then.each.clone().zip(otherwise.each.clone());
        if each.is_some() {
            self.count_copy(start, TermRef::Number(&condition.expr))?;
        }
        let each = each.map(|(then, otherwise)| {
            Expr::If(Box::new([condition.expr.clone(), then, otherwise])).folded()
        });
        let (sides, mut parts) = self.pair(start, then.into(), otherwise.into())?;
        let list = match condition.expr.as_bool() {
            Some(holds) => sides[usize::from(!holds)].clone(),
            None => List::If(condition.expr.clone(), sides),
        };
        parts.insert(0, condition);
        Ok(ParsedList {
            each,
            ..self.list_node(start, list, parts)?
        }
        .into())
    }

    /// `left op right`, of two numbers or two lists.
    pub(super) fn compared(
        &mut self,
        start: usize,
        op: Op,
        left: Typed,
        right: Typed,
    ) -> Result<Parsed> {
        if left.depth() == 0
            || right.depth() == 0
            || (left.may_be_a_number() && right.may_be_a_number())
        {
            let (left, right) = (self.number(start, left)?, self.number(start, right)?);
            return self.binary(start, op, left, right);
        }
        let (sides, parts) = self.pair(start, left, right)?;
        let is_set = |side: &List| matches!(side, List::Apply(ListFunction::Set, _));
        if sides.iter().all(is_set) && !matches!(op, Op::Eq | Op::Ne) {
            let help = "for a subset write `all(x in b for x in a)`; for dictionary order, `sorted(set(a))`";
            return Err(self.cursor.mistake(
                start,
                "Python compares sets as subsets, and here they are lists",
                help,
            ));
        }
        self.build(start, parts, |_| Expr::Compare(op, sides))
    }

    /// Whether `list` has `value`, by [`Fold::Any`]; or how often, by [`Fold::Sum`].
    pub(super) fn sought(
        &mut self,
        start: usize,
        fold: Fold,
        value: Typed,
        list: ParsedList,
    ) -> Result<Parsed> {
        let is_empty = matches!(&list.list, List::Values(values) if values.is_empty());
        let list = match is_empty && !value.may_be_a_number() {
            true => self.list_of_depth(start, list.into(), value.depth() + 1)?,
            false => list,
        };
        let depth = list.list.depth() - 1;
        let value = self.of_depth(start, value, depth)?;
        if let (Fold::Any, List::Values(values), Typed::Number(value)) = (fold, &list.list, &value)
        {
            let (values, parts) = (values.clone(), vec![value.clone(), list.about]);
            return self.build(start, parts, |mut parts| {
                parts.remove(0).among(values.iter().cloned())
            });
        }
        let is_it = self.compared(start, Op::Eq, Typed::bound(SOUGHT, depth), value)?;
        let hits = self.comprehension(start, is_it.into(), Clause::new(SOUGHT, "_member", list))?;
        self.fold(start, fold, hits)
    }

    pub(super) fn fold(&mut self, start: usize, fold: Fold, list: ParsedList) -> Result<Parsed> {
        self.build(start, vec![list.about], |_| {
            Expr::Fold(fold, Box::new(list.list))
        })
    }

    /// Reads any indices, slices and counts after `operand`.
    pub(super) fn trailers(&mut self, start: usize, mut operand: Typed) -> Result<Typed> {
        loop {
            operand = match self.cursor.peek() {
                "[" => {
                    let list = self.list(start, operand, "only a list has items")?;
                    self.subscript(start, list)?
                }
                "." if self.cursor.look(2) != "(" && !self.shared.fields.is_empty() => {
                    self.field(start, operand)?
                }
                "." if self.cursor.look(2) != "(" && !self.shared.asked.is_empty() => {
                    self.pile_of(start, operand)?
                }
                "." => self.method(start, operand)?.into(),
                _ => return Ok(operand),
            };
        }
    }

    /// Reads `.x` after a pile with fields.
    fn field(&mut self, start: usize, operand: Typed) -> Result<Typed> {
        let ParsedList { list, about, .. } = self.list(
            start,
            operand,
            "only a pile with fields, such as `any`, has them",
        )?;
        self.cursor.advance();
        let (name, fields) = (self.cursor.peek(), &self.shared.fields);
        let Some(number) = fields.iter().position(|field| field == name) else {
            let help = suggest(name, fields.iter().map(String::as_str));
            return Err(self.cursor.mistake(
                self.cursor.at,
                &format!("{} is not a field", quote(name)),
                &help,
            ));
        };
        self.cursor.advance();
        match list {
            List::Items(items) if items.len() == self.shared.fields.len() => {
                Ok(about.with_value(items[number].clone()).into())
            }
            list => self.member(start, list, Expr::int(number), vec![about]),
        }
    }

    fn method(&mut self, start: usize, operand: Typed) -> Result<Parsed> {
        let name = self.cursor.look(1);
        if name != "count" {
            let help = match Builtin::named(name) {
                Some(_) => format!("write it as a function, as in `{name}(n)`"),
                None => "a list has only `.count(x)`".into(),
            };
            self.cursor.advance();
            return Err(self.cursor.mistake(
                self.cursor.at,
                &format!("unknown method {}", quote(name)),
                &help,
            ));
        }
        let list = self.list(
            start,
            operand,
            "for the ones among a number's binary digits write `bit_count(n)`",
        )?;
        self.cursor.at += 2;
        self.cursor.expect("(")?;
        let value = self.typed(Level::Conditional)?;
        self.cursor.expect(")")?;
        self.sought(start, Fold::Sum, value, list)
    }

    /// Reads an index or an end of a slice, and adds its node to `parts`.
    fn end(&mut self, parts: &mut Vec<Parsed>) -> Result<End> {
        let start = self.cursor.at;
        if matches!(self.cursor.peek(), ":" | "]") {
            return Ok(End::Open);
        }
        let node = self.parse(Level::Conditional)?;
        let end = match self.written_back(start, &node.expr) {
            Some(back) => End::Back(back),
            None => End::At(node.expr.clone()),
        };
        parts.push(node);
        Ok(end)
    }

    /// How far from the end the index that began at token `start` counts, if it is a written-out negative number.
    pub(super) fn written_back(&self, start: usize, index: &Expr) -> Option<Int> {
        let is_written =
            self.cursor.token(start) == "-" && self.is_written_out(start..self.cursor.at);
        index
            .as_int()
            .filter(|place| place.is_negative() && is_written)
            .map(Int::abs)
    }

    fn subscript(
        &mut self,
        start: usize,
        ParsedList { list, about, .. }: ParsedList,
    ) -> Result<Typed> {
        self.cursor.advance();
        let mut parts: Vec<Parsed> = vec![about];
        let first = self.end(&mut parts)?;
        if self.cursor.eat(":") {
            return self.slice(start, list, first, parts);
        }
        let (list, index) = match first {
            End::Open => return Err(self.cursor.unexpected("an index")),
            End::At(index) => (list, index),
            End::Back(back) => list.counting_back(&back),
        };
        self.cursor.expect("]")?;
        self.member(start, list, index, parts)
    }

    /// `list[index]`.
    pub(super) fn member(
        &mut self,
        start: usize,
        list: List,
        index: Expr,
        parts: Vec<Parsed>,
    ) -> Result<Typed> {
        match list.depth() {
            1 => self
                .build(start, parts, |_| {
                    Expr::Item(Box::new(list), Box::new(index))
                })
                .map(Typed::from),
            _ => self
                .list_node(start, List::Row(Box::new(list), index), parts)
                .map(Typed::from),
        }
    }

    /// Reads what follows a slice's first colon.
    fn slice(
        &mut self,
        start: usize,
        list: List,
        first: End,
        mut parts: Vec<Parsed>,
    ) -> Result<Typed> {
        let ends = [first, self.end(&mut parts)?];
        let mut step = Expr::int(1);
        if self.cursor.eat(":") && self.cursor.peek() != "]" {
            let node = self.parse(Level::Conditional)?;
            step = node.expr.clone();
            parts.push(node);
        }
        self.cursor.expect("]")?;
        if step == Expr::int(0) && self.is_written_out(self.cursor.at - 2..self.cursor.at - 1) {
            return Err(self.cursor.mistake(
                start,
                "the step of a slice is zero",
                "write `a[i:j]` for a step of 1",
            ));
        }
        let slice = List::Slice(Box::new(Slice { list, ends, step }));
        self.list_node(start, slice, parts).map(Typed::from)
    }

    /// Reads conditions in which a list's bare name stands for each of its members.
    pub fn conditions_on_members(&mut self) -> Result<Vec<Expr>> {
        let start = self.cursor.at;
        self.members = Some(Vec::new());
        let whole = self.expression()?;
        let members = self.members.take().unwrap_or_default();
        let mut conditions: Vec<Expr> = Vec::new();
        for condition in whole.conjuncts() {
            let nodes = condition.nodes();
            let mut used = (MEMBER..)
                .zip(&members)
                .filter(|(binder, _)| nodes.contains(&&Expr::Bound(*binder)));
            conditions.push(match (used.next(), used.next()) {
                (None, _) => condition.clone(),
                (Some((binder, (name, list))), None) => {
                    let each = Generator {
                        element: condition.clone(),
                        binder,
                        name: name.clone(),
                        source: list.clone(),
                        condition: Expr::TRUE,
                    };
                    Expr::Fold(Fold::All, Box::new(List::Generator(Box::new(each))))
                }
                _ if let Some(each) = self.member_by_member(condition, &members) => each,
                _ => {
                    let help = "say which members, as in `all(a[i] <= b[i] for i in range(n))`";
                    return Err(self.cursor.mistake(
                        start,
                        "one comparison names two lists that may differ in length",
                        help,
                    ));
                }
            });
        }
        Ok(conditions)
    }

    /// `condition` at each place of the lists whose `members` it names, if they have one length.
    fn member_by_member(&self, condition: &Expr, members: &[(Label, List)]) -> Option<Expr> {
        let nodes = condition.nodes();
        let is_used = |member: &(usize, _)| nodes.contains(&&Expr::Bound(member.0));
        let used: Vec<(usize, &(Label, List))> = (MEMBER..).zip(members).filter(is_used).collect();
        let length = |name: &Label| self.shared.lengths.get(&*name.0);
        let &(binder, (name, list)) = used.first()?;
        let own = length(name)?;
        if used.iter().any(|(_, other)| length(&other.0) != Some(own)) {
            return None;
        }
        let item = |node: &Expr| {
            let (_, (_, list)) = used.iter().find(|member| *node == Expr::Bound(member.0))?;
            Some(Expr::Item(
                Box::new(list.clone()),
                Box::new(Expr::Bound(binder)),
            ))
        };
        let stop = Expr::Fold(Fold::Len, Box::new(list.clone()));
        let each = Generator {
            element: condition.rewrite(&item),
            binder,
            name: Label("_i".into()),
            source: List::Range([Expr::int(0), stop, Expr::int(1)]),
            condition: Expr::TRUE,
        };
        Some(Expr::Fold(
            Fold::All,
            Box::new(List::Generator(Box::new(each))),
        ))
    }
}
