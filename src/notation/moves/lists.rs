//! Reading what a move does to a list: by index, as a whole, or by putting parts in place of a pile.

use super::{Draft, MoveReader, is_at_parts};
use crate::base::error::Result;
use crate::base::source::suggest;
use crate::base::text::{plural, quote};
use crate::kernel::expr::{Expr, Label, List, ListBuiltin, Term};
use crate::kernel::game::{ListChange, Selection};
use crate::notation::print::Level;

impl MoveReader<'_, '_, '_> {
    /// Reads `a[i] -= e` or `a = ...`, for the list with this number.
    pub(super) fn change_list(&mut self, draft: &mut Draft, number: usize) -> Result<()> {
        let start = self.parser.cursor.at;
        let name = self.parser.cursor.advance();
        let change = match self.parser.cursor.peek() {
            "[" => ListChange::Indices(vec![
                self.at_an_index(draft, List::Var(self.lists[number].id, Label(name.into())))?,
            ]),
            _ => ListChange::Whole(self.whole(start, name)?),
        };
        let is_picked = self.lists[number].first_field == 0
            && !matches!(draft.selection, Selection::Indices(_));
        let earlier = draft.rewrites.iter_mut().find(|own| own.0 == number);
        let message = match (change, earlier, &mut draft.selection) {
            (ListChange::Indices(_), ..) if is_picked => {
                "a move picks its piles by a word or by index, not both".into()
            }
            (ListChange::Indices(changes), None, Selection::Indices(all)) if number == 0 => {
                all.extend(changes);
                return Ok(());
            }
            (ListChange::Indices(changes), Some((_, ListChange::Indices(all))), _) => {
                all.extend(changes);
                return Ok(());
            }
            (change, None, selection)
                if !is_picked && (number > 0 || *selection == Selection::Indices(Vec::new())) =>
            {
                draft.rewrites.push((number, change));
                return Ok(());
            }
            _ => format!("the move changes `{name}` twice"),
        };
        Err(self.parser.cursor.mistake(
            start,
            &message,
            "make all its changes in one way: by `any`, by index, or as a whole",
        ))
    }

    /// Reads `[i] -= e` after `list`: the index, and the new value there.
    fn at_an_index(&mut self, draft: &mut Draft, list: List) -> Result<[Expr; 2]> {
        self.parser.cursor.advance();
        let first = self.parser.cursor.at;
        let index = self.parser.expression()?;
        let (list, index) = match self.parser.written_back(first, &index) {
            Some(back) => list.counting_back(&back),
            None => (list, index),
        };
        self.parser.cursor.expect("]").map_err(|error| {
            error.with_fix(
                "to replace a slice, assign the whole list, as in `a = a[:i] + [v] + a[j:]`",
            )
        })?;
        let value = self.result(draft, Expr::Item(Box::new(list), Box::new(index.clone())))?;
        Ok([index, value])
    }

    /// Reads `= ...` or `+= ...` after the list `name`, which is token `start`.
    fn whole(&mut self, start: usize, name: &str) -> Result<List> {
        let is_appended = self.parser.cursor.eat("+=");
        if (is_appended || self.parser.cursor.eat("="))
            && let Term::List(list) = self.parser.flat_term(Level::Or)?
        {
            let old = self
                .parser
                .lookup_list(name)
                .filter(|_| is_appended)
                .cloned();
            return Ok(old
                .into_iter()
                .fold(list, |new, old| List::Join(Box::new([old, new]))));
        }
        self.parser.cursor.at = start + 1;
        let help = format!(
            "say which piles: `any`, `some`, `every` or `{name}[i]`; or assign a list, as in `{name} = {name}[1:]`"
        );
        Err(self
            .parser
            .cursor
            .mistake(start, &format!("`{name}` is the whole list"), &help))
    }

    /// Reads `= [...]` or any other list of parts, if one comes next. Some lists are a choice of one instead.
    pub(super) fn parts(&mut self) -> Result<Option<List>> {
        let operator = self.parser.cursor.at;
        if is_at_parts(&self.parser.cursor) {
            self.parser.cursor.advance();
            return self.parser.collection().map(Some);
        }
        if self.parser.cursor.eat("=")
            && !["{", "*", "/", "//", "%"].contains(&self.parser.cursor.peek())
        {
            let term = self.parser.flat_term(Level::Or)?;
            let cursor = &self.parser.cursor;
            let words: Vec<&str> = (operator + 1..cursor.at)
                .map(|at| cursor.token(at))
                .filter(|word| !["(", ")"].contains(word))
                .collect();
            let is_a_choice = |list: &List| match list {
                _ if self.parser.definition(words[0]).is_some() => false,
                List::Var(..) | List::Values(_) => words.len() == 1,
                List::Generator(_) => cursor.token(operator + 1) == "(" && words[0] != "[",
                _ => matches!(list, List::Call(ListBuiltin::Divisors, _) | List::Range(_)),
            };
            if let Term::List(parts) = term
                && !is_a_choice(&parts)
            {
                return Ok(Some(parts));
            }
        }
        self.parser.cursor.at = operator;
        Ok(None)
    }

    /// Makes the change that began at token `start` one that leaves `parts`.
    pub(super) fn split(&self, draft: &mut Draft, parts: List, start: usize) -> Result<()> {
        if draft.selection != Selection::Any {
            return Err(self.parser.cursor.mistake(
                start,
                "only `any` pile can be replaced by parts",
                "",
            ));
        }
        draft.selection = Selection::Split(parts);
        Ok(())
    }

    /// Reads `any.x`, or `any` for all the fields, and returns their variables.
    pub(super) fn changed_fields(&mut self) -> Result<std::ops::Range<usize>> {
        let fields = self.fields();
        let cursor = &mut self.parser.cursor;
        cursor.advance();
        if !cursor.eat(".") {
            return Ok(fields);
        }
        let Some(field) = fields
            .clone()
            .find(|&field| self.variables[field] == cursor.peek())
        else {
            let help = suggest(
                cursor.peek(),
                self.variables[fields].iter().map(String::as_str),
            );
            return Err(cursor.mistake(
                cursor.at,
                &format!("{} is not a field", quote(cursor.peek())),
                &help,
            ));
        };
        cursor.advance();
        Ok(field..field + 1)
    }

    /// Reads `= (x, c)` or `= [(x, c), ...]` after a pile with fields, which is token `start`.
    pub(super) fn change_all_fields(&mut self, draft: &mut Draft, start: usize) -> Result<()> {
        let fields = self.fields();
        let names = &self.variables[fields.clone()];
        let help = format!(
            "change a field, as in `any.{} -= 1`, or give parts, as in `any = [({})]`",
            names[0],
            names
                .iter()
                .map(|name| format!("any.{name}"))
                .collect::<Vec<String>>()
                .join(", ")
        );
        self.parser
            .cursor
            .expect("=")
            .map_err(|error| error.with_fix(&help))?;
        let is_one_pile = self.parser.cursor.peek() == "(";
        let written = |row: &List| match row {
            List::Items(items) => Some(items.clone()),
            List::Values(values) => Some(values.iter().cloned().map(Expr::Const).collect()),
            _ => None,
        };
        let parts = match self.parser.term(Level::Or)? {
            Term::List(parts) if parts.depth() == 2 => parts,
            Term::List(pile)
                if is_one_pile
                    && let Some(results) =
                        written(&pile).filter(|own| own.len() == names.len()) =>
            {
                draft.family.results.splice(fields, results);
                return Ok(());
            }
            Term::List(none) if written(&none).is_some_and(|own| own.is_empty()) => List::Rows {
                rows: Vec::new(),
                depth: 2,
            },
            _ => {
                return Err(self.parser.cursor.mistake(
                    start,
                    &format!("a pile has {} fields", names.len()),
                    &help,
                ));
            }
        };
        if let List::Rows { rows, .. } = &parts
            && let Some(row) = rows
                .iter()
                .filter_map(written)
                .find(|row| row.len() != names.len())
        {
            let message = format!(
                "a part has {}, and a pile has {} fields",
                plural(row.len(), "number"),
                names.len()
            );
            return Err(self.parser.cursor.mistake(start, &message, &help));
        }
        self.split(draft, parts, start)
    }
}
