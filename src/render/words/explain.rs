//! One position in words.

use super::moves::{MAX_SHOWN, by_pile};
use super::{Words, automaton, description, rule, unmarked};
use crate::base::int::Int;
use crate::base::text;
use crate::find::explain::Reason;
use crate::find::grundy::is_readable;
use crate::kernel::Grounds;
use crate::kernel::expr::Expr;
use crate::kernel::game::brief;
use crate::play::CaseEntry;
use crate::render::Style;
use crate::report::explain::{Explanation, Listed, Turn};

impl Words for Explanation {
    fn words(&self, style: &Style) -> String {
        let game = &self.game;
        let verdict = style.stress(&self.winner.map_or("It is a draw".into(), |winner| {
            format!("{} wins", game.name(winner))
        }));
        let position = match self.position.0.len() {
            ..=MAX_SHOWN => self.position.to_string(),
            _ => brief(&self.position.0),
        };
        let mut text = format!(
            "{verdict} from {position} with {} to move.\n",
            game.name(self.mover)
        );
        if let Some(case) = case_in_words(&self.case) {
            text += &format!("That is where the case {case} starts.\n");
        }
        if let Some(reason) = self
            .reason
            .as_ref()
            .and_then(|reason| self.reason_in_words(reason))
        {
            text += &reason;
        }
        if let Some(theorem) = &self.list_rule {
            let rule = &theorem.statement().rules[self.mover];
            text += &format!(
                "By the {} rule,{} {}:\n",
                theorem.status(),
                as_long_as(theorem),
                game.name(self.mover)
            );
            let by_size = |size: String| vec![format!("wins by a condition of {size}")];
            for line in rule::lines(rule, game.variables()).unwrap_or_else(by_size) {
                text += &format!("  {line}\n");
            }
        }
        text += &self.digits_in_words().unwrap_or_default();
        text += &self.values_in_words();
        let plural = if self.winning_moves.items.len() == 1 {
            ""
        } else {
            "s"
        };
        text += &section(
            &format!("Winning move{plural}"),
            &self.winning_moves,
            "and more",
            |splice| game.step_by(&self.position, splice),
        );
        text += &section(
            "Every try has a reply",
            &self.tries,
            "and so on",
            |(tried, reply)| {
                let reply = match reply {
                    Some(reply) => format!(
                        "{} replies: {}",
                        game.name(reply.mover),
                        game.step_by(&reply.from, &reply.splice)
                    ),
                    None => game.end(tried.mover.opponent(), self.winner),
                };
                format!("{}\n    {reply}", game.step_by(&tried.from, &tried.splice))
            },
        );
        if let Some(line) = &self.best_play {
            text += "\nBest play:\n";
            for Turn {
                mover,
                from,
                splice,
            } in &line.items
            {
                text += &format!("  {}: {}\n", game.name(*mover), game.step_by(from, splice));
            }
            let stuck = line
                .items
                .last()
                .map_or(self.mover, |last| last.mover.opponent());
            text += &if line.has_more {
                "  and so on\n".into()
            } else {
                format!("  {}.\n", game.end(stuck, self.winner))
            };
        }
        text
    }
}

impl Explanation {
    /// In a sum, a table of the piles and their values, and their xor.
    fn values_in_words(&self) -> String {
        let Some((values, known)) = self.values.as_ref().filter(|own| !own.0.is_empty()) else {
            return String::new();
        };
        let source = match known {
            Some(known) => {
                let formula = known
                    .statement()
                    .function
                    .formula()
                    .filter(|formula| is_readable(formula));
                let formula = formula.map_or(String::new(), |formula| {
                    format!(" {}", formula.show(self.game.variables()))
                });
                format!("the {} rule{formula}", known.status())
            }
            None => "an exact table".into(),
        };
        let mut text = format!("\nGrundy values, by {source}:\n");
        let line = |(index, value): (usize, &Int)| {
            let fields = (0..self.game.lists().len())
                .map(|field| self.game.members(field, &self.position)[index].to_string());
            format!(
                "g({}) = {value}",
                fields.collect::<Vec<String>>().join(", ")
            )
        };
        text += &by_pile(values.iter().enumerate().map(line), "  ");
        let xor = values.iter().fold(Int::ZERO, |xor, value| &xor ^ value);
        let meaning = if xor.is_zero() {
            "and every move changes that"
        } else {
            "and a winning move makes it 0"
        };
        text + &format!("Their xor is {xor}, {meaning}.\n")
    }

    /// An automaton's description, and the digits to try it on.
    fn digits_in_words(&self) -> Option<String> {
        let theorem = self.description.as_ref()?;
        let mut text = format!(
            "By the {} rule,{} {} {}.\n",
            theorem.status(),
            as_long_as(theorem),
            self.game.name(self.mover),
            description::verdict(theorem, &unmarked)
        );
        for exception in description::exceptions(theorem, &unmarked) {
            text += &format!("Exception: {exception}.\n");
        }
        let digits = description::spoken_digits(theorem.statement());
        text += &format!("In {}:\n", automaton::system(digits));
        let width = self.game.piles.iter().map(String::len).max()?;
        for (name, spelt) in self
            .game
            .piles
            .iter()
            .zip(automaton::spelt(digits, &self.position.0))
        {
            text += &format!("  {name:width$} = {spelt}\n");
        }
        Some(text)
    }

    fn reason_in_words(&self, Reason { theorem, clause }: &Reason) -> Option<String> {
        let status = theorem.status();
        let Some((index, condition)) = clause else {
            return Some(format!(
                "This position is one of the {status} rule's exceptions.\n"
            ));
        };
        let rule = &theorem.statement().rules()?[self.mover];
        let show = |expr: &Expr| expr.show(&self.game.piles);
        let place = if rule.clauses.is_empty() {
            String::new()
        } else {
            format!(" in the case {},", rule::condition(condition, &show))
        };
        let verdict = rule::verdict(rule, *index, &show);
        if let Some(size) = text::size_if_long(&(place.clone() + &verdict)) {
            return Some(format!(
                "That follows from a clause of the {status} rule, which has {size}.\n"
            ));
        }
        let scope = as_long_as(theorem);
        Some(format!(
            "By the {status} rule,{scope}{place} {} {verdict}.\n",
            self.game.name(self.mover)
        ))
    }
}

/// What a theorem assumes, to follow "By the proved rule,".
fn as_long_as(theorem: &Grounds) -> String {
    match theorem.assumes() {
        assumes if *assumes == Expr::TRUE => String::new(),
        assumes => format!(" as long as {},", assumes.show(theorem.game().variables())),
    }
}

/// "k = 2, a = [1, 3]", unless no case was given.
pub(super) fn case_in_words(case: &[CaseEntry]) -> Option<String> {
    let entry = |entry: &CaseEntry| {
        let shown = brief(&entry.numbers);
        match shown.trim_matches(['(', ')']) {
            members if entry.is_list => format!("{} = [{members}]", entry.name),
            number => format!("{} = {number}", entry.name),
        }
    };
    (!case.is_empty()).then(|| case.iter().map(entry).collect::<Vec<String>>().join(", "))
}

/// A heading over a line for each item, if there are any.
fn section<T>(
    heading: &str,
    listed: &Listed<T>,
    more: &str,
    line: impl Fn(&T) -> String,
) -> String {
    if listed.items.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{heading}:\n");
    for item in &listed.items {
        text += &format!("  {}\n", line(item));
    }
    if listed.has_more {
        text += &format!("  {more}\n");
    }
    text
}
