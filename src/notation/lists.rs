//! Reading lists and generators.

use super::parse::{Parsed, Parser, new_name};
use super::print::{FOLDS, Level};
use crate::base::error::Result;
use crate::base::text::quote;
use crate::kernel::expr::{Expr, Fold, Generator, Label, List, ListBuiltin, Op};

/// Binders from here on stand for "each member" of the list with the number that is added.
pub(super) const MEMBER: usize = 1 << 10;

/// A list, and a node without a value that carries its depth and its fault.
pub(super) struct ListNode {
    pub list: List,
    pub about: Parsed,
}

impl<'a> Parser<'a, '_> {
    /// How many tokens the list that starts here takes, unless a number starts here.
    fn list_length(&self) -> Option<usize> {
        match (self.cursor.peek(), self.cursor.look(1)) {
            ("[", _) => Some(self.cursor.group_length(0)),
            (name, "(") if name == "range" || ListBuiltin::named(name).is_some() => {
                Some(1 + self.cursor.group_length(1))
            }
            (name, _) if self.lookup(name).is_none() && self.lookup_list(name).is_some() => Some(1),
            _ => None,
        }
    }

    pub fn starts_with_list(&self) -> bool {
        self.list_length().is_some()
    }

    /// Whether a whole list comes next, rather than one of its items or another number.
    pub fn is_at_list(&self) -> bool {
        self.list_length()
            .is_some_and(|length| self.cursor.look(length) != "[")
    }

    /// Reads a list, which may be repeated as in `[e] * k`.
    pub(super) fn list(&mut self) -> Result<ListNode> {
        let start = self.cursor.at;
        let mut node = self.plain_list()?;
        while self.cursor.eat("*") {
            let times = self.parse(Level::Sign)?;
            let list = List::Repeat(Box::new(node.list), times.expr.clone());
            node = self.list_node(start, list, vec![node.about, times])?;
        }
        Ok(node)
    }

    fn plain_list(&mut self) -> Result<ListNode> {
        let start = self.cursor.at;
        if self.cursor.peek() == "[" {
            return self.display("[", "]");
        }
        let name = self.cursor.advance();
        if let Some(list) = self.lookup_list(name).filter(|_| self.cursor.peek() != "(") {
            return self.list_node(start, list.clone(), Vec::new());
        }
        let arguments = self.arguments("(", ")")?;
        let values: Vec<Expr> = arguments.iter().map(|node| node.expr.clone()).collect();
        let list = match (name, &values[..]) {
            (_, [number]) if let Some(builtin) = ListBuiltin::named(name) => {
                List::Call(builtin, number.clone())
            }
            ("range", [stop]) => List::Range([Expr::int(0), stop.clone(), Expr::int(1)]),
            ("range", [from, stop]) => List::Range([from.clone(), stop.clone(), Expr::int(1)]),
            ("range", [from, stop, step]) => {
                List::Range([from.clone(), stop.clone(), step.clone()])
            }
            ("range", _) => {
                return Err(self
                    .cursor
                    .mistake(start, "`range` takes one to three values", ""));
            }
            _ => {
                return Err(self
                    .cursor
                    .mistake(start, &format!("`{name}` takes one value"), ""));
            }
        };
        if let List::Range(ends) = &list {
            self.check_range(start, ends)?;
        }
        self.list_node(start, list, arguments)
    }

    /// Reads items or a generator between these brackets.
    pub(super) fn display(&mut self, open: &str, close: &str) -> Result<ListNode> {
        let start = self.cursor.at;
        if let Some(ahead) = self.cursor.find_within_group("for") {
            return self.generator(start + ahead, close);
        }
        let items = self.arguments(open, close)?;
        let constants: Option<Vec<_>> = items
            .iter()
            .map(|item| item.expr.as_int().cloned())
            .collect();
        let list = match constants {
            Some(values) => List::Values(values.into()),
            None => List::Items(items.iter().map(|item| item.expr.clone()).collect()),
        };
        self.list_node(start, list, items)
    }

    /// Reads the clauses from the `for` at token `clauses` on, and then the element, which uses their name.
    fn generator(&mut self, clauses: usize, close: &str) -> Result<ListNode> {
        let start = std::mem::replace(&mut self.cursor.at, clauses + 1);
        let name = new_name(&mut self.cursor, false)?;
        self.cursor.expect("in")?;
        self.descend(start)?;
        let source = self.source()?;
        let binder = self.binders;
        self.binders += 1;
        let hidden = self.local.insert(name, Expr::Bound(binder));
        let condition = if self.cursor.eat("if") {
            self.parse(Level::Or)?
        } else {
            Expr::TRUE.into()
        };
        if matches!(self.cursor.peek(), "for" | ",") {
            let help = "nest them, as in `sum(sum(... for j in b) for i in a)`";
            return Err(self
                .cursor
                .mistake(self.cursor.at, "a generator has one `for`", help));
        }
        self.cursor.expect(close)?;
        let end = std::mem::replace(&mut self.cursor.at, start + 1);
        let element = self.parse(Level::Conditional)?;
        self.cursor.expect("for")?;
        self.cursor.at = end;
        self.binders -= 1;
        self.nesting -= 1;
        self.local.remove(name);
        self.local.extend(hidden.map(|meaning| (name, meaning)));
        let generator = Generator {
            element: element.expr.clone(),
            binder,
            name: Label(name.into()),
            source: source.list,
            condition: condition.expr.clone(),
        };
        self.list_node(
            start,
            List::Generator(Box::new(generator)),
            vec![source.about, condition, element],
        )
    }

    /// What a generator runs over: a list, a set or `a..b`.
    fn source(&mut self) -> Result<ListNode> {
        let start = self.cursor.at;
        if self.is_at_list() {
            return self.list();
        }
        if self.cursor.peek() == "{" {
            let help = "write a list, as in `[1, 2, 3]`";
            return Err(self.cursor.mistake(
                start,
                "a generator runs over a list, `a..b` or `range(...)`",
                help,
            ));
        }
        let from = self.parse(Level::Or)?;
        self.cursor.expect("..")?;
        let to = self.parse(Level::Or)?;
        self.check_span(start, &from.expr, &to.expr)?;
        self.list_node(
            start,
            List::span(from.expr.clone(), to.expr.clone()),
            vec![from, to],
        )
    }

    fn list_node(&mut self, start: usize, list: List, parts: Vec<Parsed>) -> Result<ListNode> {
        let about = self.build(start, parts, |_| Expr::Bound(MEMBER))?;
        Ok(ListNode { list, about })
    }

    /// Reads `list[index]`; or, where that is allowed, a list's name for each of its members.
    pub(super) fn item(&mut self) -> Result<Parsed> {
        let start = self.cursor.at;
        let ListNode { list, about } = self.plain_list()?;
        if self.cursor.eat("[") {
            let index = self.parse(Level::Conditional)?;
            self.cursor.expect("]")?;
            return self.build(start, vec![about, index], |mut parts| {
                Expr::Item(Box::new(list), Box::new(parts.remove(1)))
            });
        }
        if let (Some(members), 1) = (&mut self.members, self.cursor.at - start) {
            let name = Label(self.cursor.token(start).into());
            let known = members.iter().position(|member| member.0.0 == name.0);
            let number = known.unwrap_or(members.len());
            members.extend(known.is_none().then_some((name, list)));
            return Ok(Expr::Bound(MEMBER + number).into());
        }
        let help =
            "take an item, as in `a[0]`, or use `sum`, `xor`, `min`, `max`, `any`, `all` or `len`";
        Err(self
            .cursor
            .mistake(start, "expected a number, found a list", help))
    }

    /// Reads `sum(list)` and its kin, if that comes next.
    pub(super) fn fold(&mut self) -> Result<Option<Parsed>> {
        let start = self.cursor.at;
        let name = self.cursor.peek();
        let Some(&(fold, _)) = FOLDS
            .iter()
            .find(|entry| entry.1 == name && self.cursor.look(1) == "(")
        else {
            return Ok(None);
        };
        self.cursor.advance();
        let is_generator = self.cursor.find_within_group("for").is_some();
        let has_several = self.cursor.find_within_group(",").is_some();
        let ListNode { list, about } = if is_generator {
            self.display("(", ")")?
        } else if has_several && matches!(fold, Fold::Min | Fold::Max | Fold::Xor) {
            self.cursor.at = start;
            return Ok(None);
        } else {
            self.cursor.advance();
            if !self.is_at_list() {
                let several = if matches!(fold, Fold::Min | Fold::Max | Fold::Xor) {
                    "two values or more, "
                } else {
                    ""
                };
                let help = format!("write, say, `{name}([x, y])` or `{name}(i % 2 for i in 1..n)`");
                return Err(self.cursor.mistake(
                    start,
                    &format!("{} takes {several}a list or a generator", quote(name)),
                    &help,
                ));
            }
            let list = self.list()?;
            self.cursor.expect(")")?;
            list
        };
        self.build(start, vec![about], |_| Expr::Fold(fold, Box::new(list)))
            .map(Some)
    }

    /// Reads the list after `value in`.
    pub(super) fn list_membership(&mut self, start: usize, value: Parsed) -> Result<Parsed> {
        let ListNode { list, about } = self.list()?;
        // Above the binder of every generator around it or within `value`.
        let binder = MEMBER - 1 - value.depth;
        self.build(start, vec![value, about], |mut parts| match list {
            List::Values(values) => parts.remove(0).among(values.iter().cloned()),
            source => {
                let element = Expr::Bound(binder).op(Op::Eq, parts.remove(0));
                let each = Generator {
                    element,
                    binder,
                    name: Label("_member".into()),
                    source,
                    condition: Expr::TRUE,
                };
                Expr::Fold(Fold::Any, Box::new(List::Generator(Box::new(each))))
            }
        })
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
