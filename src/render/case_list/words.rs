//! Small cases for a person to look at.

use std::collections::BTreeMap;

use super::{named, participle, written};
use crate::base::int::Int;
use crate::base::player::Fate;
use crate::base::text::{self, plural};
use crate::kernel::game::{Field, State};
use crate::play::{name, parameter_fields};
use crate::render::words::{Code, unmarked};
use crate::render::{Style, Words};
use crate::report::case_list::{Answer, CaseList, Group};
use crate::report::derive::NoRule;

const WIDTH: usize = 100;

/// How much is shown, and under what name.
struct View {
    subject: &'static str,
    /// About so many lines of cases.
    lines: usize,
    /// Whether a length where most cases would be listed has the others instead.
    shows_exceptions: bool,
}

const MAP: View = View {
    subject: "The small cases",
    lines: 24,
    shows_exceptions: true,
};
const UNDER_A_FAILURE: View = View {
    subject: "The smallest cases",
    lines: 8,
    shows_exceptions: false,
};

const IN_AN_EDITORIAL: View = View {
    subject: "Here are the smallest cases",
    lines: 4,
    shows_exceptions: true,
};

impl Words for CaseList {
    fn words(&self, style: &Style) -> String {
        self.in_words(&MAP, &self.rarer_fates(), style) + &self.values_in_words()
    }
}

impl CaseList {
    /// In a sum, the values of one pile.
    pub(super) fn values_in_words(&self) -> String {
        let Some(values) = &self.values else {
            return String::new();
        };
        let mut text =
            "\nThe starter loses just where the xor of the piles' values is 0.\n".to_string();
        let parameters = self.assigned(&parameter_fields(&self.game), &values.case);
        if !parameters.is_empty() {
            text += &format!("These are for {}.\n", parameters.join(", "));
        }
        if let [_, .., last] = &self.game.piles[..] {
            text += &format!("Along a row, {last} rises from 0.\n");
        }
        text + &values.table.table()
    }
}

/// The failure itself is for a front end to tell.
impl Words for NoRule {
    fn words(&self, style: &Style) -> String {
        let words = |list: &CaseList| list.in_words(&UNDER_A_FAILURE, &[Fate::Loses], style);
        self.cases.as_ref().map(words).unwrap_or_default()
    }
}

impl CaseList {
    /// The commonest goes without saying.
    fn rarer_fates(&self) -> Vec<Fate> {
        let mut fates = vec![Fate::Loses, Fate::Wins];
        fates.extend(self.game.has_draws().then_some(Fate::Draws));
        let commonest = fates.iter().copied().max_by_key(|&fate| self.count(fate));
        fates.retain(|&fate| Some(fate) != commonest);
        fates
    }

    /// A sentence that calls the starter so, and a few lines of cases.
    pub(in crate::render) fn for_an_editorial(&self, starter: &str, code: Code<'_>) -> [String; 2] {
        let (view, fates) = (&IN_AN_EDITORIAL, self.rarer_fates());
        let rows = self.rows(view, &fates);
        [
            self.heading(view, &fates, starter, code, &Style::PLAIN),
            rows.trim_start().replace("\n\n", "\n"),
        ]
    }

    /// The cases with these `fates`.
    fn in_words(&self, view: &View, fates: &[Fate], style: &Style) -> String {
        let starter = match self.game.is_impartial() {
            true => "the starter".into(),
            false => format!("{}, moving first,", self.game.name(self.first)),
        };
        self.heading(view, fates, &starter, &unmarked, style) + &self.rows(view, fates)
    }

    fn heading(
        &self,
        view: &View,
        fates: &[Fate],
        starter: &str,
        code: Code<'_>,
        style: &Style,
    ) -> String {
        let subject = view.subject;
        let verb = |fate: &Fate| match fate {
            Fate::Wins => "wins".to_string(),
            Fate::Loses => "loses".into(),
            Fate::Draws => "draws".into(),
        };
        let mut text = match self.is_of_outputs() {
            true => format!("{subject}, with their output"),
            false => {
                let verbs = style.stress(&text::list(fates.iter().map(verb), "or"));
                format!("{subject} that {starter} {verbs}")
            }
        };
        if self.fields.len() > 1 && (self.is_of_outputs() || self.row_and_column().is_none()) {
            let names = self.fields.iter().map(|&field| name(&self.game, field));
            text += &format!(
                ", as {}",
                code(format!("({})", Vec::from_iter(names).join(", ")))
            );
        }
        text += ".";
        if let Some(list) = self.rising {
            let list = name(&self.game, Field::List(list));
            text += &format!(" The order of `{list}` does not matter.");
        }
        text + "\n"
    }

    fn rows(&self, view: &View, fates: &[Fate]) -> String {
        let mut text = String::new();
        let room = (view.lines / self.groups.len()).max(1);
        for group in &self.groups {
            text += &format!("\n{}", self.extent(group));
            if self.is_of_outputs() {
                text += &format!(":\n{}", self.outputs(group, room));
                continue;
            }
            for (index, &fate) in fates.iter().enumerate() {
                let cases: Vec<&State> = group.with_fate(fate).collect();
                let (all, fate) = (group.cases.len(), participle(fate));
                text += if index == 0 { ": " } else { "and " };
                text += &match cases.len() {
                    0 => format!("none of {all} {fate}\n"),
                    count if count == all && all > 1 => format!("all {all} {fate}\n"),
                    count
                        if view.shows_exceptions
                            && fates.len() == 1
                            && count < all
                            && 4 * count > 3 * all =>
                    {
                        let others = group
                            .cases
                            .iter()
                            .filter(|own| own.1 != Answer::Fate(fates[0]));
                        let others = Vec::from_iter(others.map(|own| &own.0));
                        format!(
                            "{count} of {all} {fate}, all but these\n{}",
                            self.listed(&others, room)
                        )
                    }
                    count => {
                        let listed = self.listed(&cases, room.div_ceil(fates.len()));
                        format!("{count} of {all} {fate}\n{listed}")
                    }
                };
            }
        }
        text
    }

    fn assigned(&self, fields: &[Field], case: &State) -> Vec<String> {
        let values = named(&self.game, fields, case).into_iter();
        values
            .map(|(name, value)| format!("{name} = {}", written(&value, ", ")))
            .collect()
    }

    /// "n = 2, a in 1..20".
    pub(super) fn extent(&self, group: &Group) -> String {
        let lengths = Vec::from_iter(self.lengths.iter().copied().map(Field::Number));
        let mut parts = self.assigned(&lengths, &group.cases[0].0);
        for &field in self.fields.iter().filter(|field| !lengths.contains(field)) {
            let numbers = group.cases.iter().flat_map(|(case, _)| match field {
                Field::Number(variable) => &case.values[variable..=variable],
                Field::List(list) => &case.lists[list][..],
            });
            if let Some((low, high)) = numbers.clone().min().zip(numbers.max()) {
                let name = name(&self.game, field);
                parts.push(match field {
                    Field::Number(_) if low == high => format!("{name} = {low}"),
                    _ => format!("{name} in {low}..{high}"),
                });
            }
        }
        match (parts.join(", "), group.is_whole) {
            (parts, _) if parts.is_empty() => "The only case".into(),
            (parts, true) => parts,
            (parts, false) => parts + ", the least only",
        }
    }

    /// In a case of two numbers, the one that names a row and the one that runs along it. A parameter names the rows.
    fn row_and_column(&self) -> Option<[usize; 2]> {
        let [Field::Number(one), Field::Number(other)] = self.fields[..] else {
            return None;
        };
        let [first, second] = [0, 1].map(|index| self.game.is_parameter(self.fields[index]));
        Some(if second && !first {
            [other, one]
        } else {
            [one, other]
        })
    }

    fn item(&self, case: &State) -> String {
        let values = named(&self.game, &self.fields, case);
        let values = Vec::from_iter(values.iter().map(|own| written(&own.1, ",")));
        match &values[..] {
            [only] => only.clone(),
            _ => format!("({})", values.join(",")),
        }
    }

    fn listed(&self, cases: &[&State], room: usize) -> String {
        let Some([row, column]) = self.row_and_column() else {
            return filled(
                &Vec::from_iter(cases.iter().map(|case| self.item(case))),
                " ",
                room,
            );
        };
        let mut rows: BTreeMap<&Int, Vec<&Int>> = BTreeMap::new();
        for case in cases {
            rows.entry(&case.values[row])
                .or_default()
                .push(&case.values[column]);
        }
        let names = &self.game.problem.variables;
        let width = rows
            .keys()
            .take(room)
            .map(|own| own.to_string().len())
            .max()
            .unwrap_or(0);
        let mut text = String::new();
        for (label, values) in rows.iter_mut().take(room) {
            values.sort();
            let lead = format!(
                "  {} = {:>width$}:  {} =",
                names[row],
                label.to_string(),
                names[column]
            );
            text += &filled(
                &Vec::from_iter(values.iter().map(ToString::to_string)),
                &lead,
                1,
            );
        }
        if rows.len() > room {
            text += &format!("  and {}\n", plural(rows.len() - room, "more row"));
        }
        text
    }

    fn outputs(&self, group: &Group, room: usize) -> String {
        // The very least say little, so the lines are spread over the first few times as many.
        let step = (group.cases.len() / room).clamp(1, 7);
        let shown = group.cases.iter().skip(step - 1).step_by(step).take(room);
        let mut text = String::new();
        for (case, answer) in shown.clone() {
            if let Answer::Printed(lines) = answer {
                let lines = Vec::from_iter(lines.lines().map(text::printable)).join(" / ");
                let shown: String = lines.chars().take(WIDTH).collect();
                let cut = if shown.len() < lines.len() { "..." } else { "" };
                text += &format!("  {}  {shown}{cut}\n", self.item(case));
            }
        }
        match group.cases.len() - shown.count() {
            0 => text,
            more => text + &format!("  and {more} more\n"),
        }
    }
}

/// `items` with blanks between them, in at most so many `lines` that start with `lead`.
fn filled(items: &[String], lead: &str, lines: usize) -> String {
    let mut text: Vec<String> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let is_full = text.len() == lines;
        match text.last_mut() {
            Some(line) if line.len() + item.len() < WIDTH => *line += &format!(" {item}"),
            Some(line) if is_full => {
                *line += &format!(" and {} more", items.len() - index);
                break;
            }
            _ => text.push(format!("{lead} {item}")),
        }
    }
    text.join("\n") + "\n"
}
