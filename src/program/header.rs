//! A program's first lines: what it rests on, what it reads and what it costs.

use super::languages::Language;
use super::plan::reliance::Admitted;
use super::plan::{Export, Plan};
use crate::base::text;
use crate::check::{Evidence, Known, Scope};
use crate::kernel::Grounds;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Game, Repetition};

/// The lines, without comment marks.
pub(super) fn lines(export: &Export, admitted: &Admitted, language: Language) -> Vec<String> {
    let limits = export.input.limits();
    let mut lines = vec![
        grounds(export),
        format!("Input: {}.{}", layout(export), unlimited(export, admitted)),
    ];
    lines.extend((!limits.is_empty()).then(|| format!("Limits: {}.", limits.join(", "))));
    lines.push(cost(export));
    lines.extend(slowness(export, language).map(|slowness| format!("At the limits {slowness}.")));
    lines
}

/// What to say of a program that may pass a judge's 2 s, though the same in C++ would not.
pub(super) fn slowness(export: &Export, language: Language) -> Option<&'static str> {
    /// What CPython reads in 2 s.
    const NUMBERS: f64 = 5e6;
    let (steps, numbers) = export.work_at_the_limits();
    (language == Language::Python && steps / language.most_steps() + numbers / NUMBERS > 1.0)
        .then_some("Python may take more than 2 s; PyPy or another language is quicker")
}

fn grounds(export: &Export) -> String {
    const VERIFIED: &str =
        "Written by oneortwo from a rule verified on every case that the limits allow.";
    const UNPROVED: &str = "UNPROVED. Written by oneortwo from a rule that was only checked on small cases, and may be wrong.";
    let known = match &export.plan {
        Plan::Rule(known) => known,
        Plan::Subsets(_) => {
            return "Written by oneortwo. It searches the subsets of the list that play uses up."
                .into();
        }
        Plan::Search(_) => {
            return "Written by oneortwo. It searches every position that play reaches from a case."
                .into();
        }
        Plan::Runs(plan) => {
            return format!(
                "Written by oneortwo from the Grundy value of every pile within the limits. Those come in {}.",
                text::plural(plan.runs, "run")
            );
        }
        Plan::Table(plan) => {
            let what = if plan.holds_values {
                "the Grundy value of every pile"
            } else {
                "every position that play can reach"
            };
            return format!("Written by oneortwo. It works out {what} within the limits.");
        }
    };
    match known.evidence() {
        Evidence::Proved(proof) => theorem(proof.grounds(), known.positions(&export.game)),
        Evidence::Verified { .. } => VERIFIED.into(),
        Evidence::Checked { .. } => UNPROVED.into(),
    }
}

impl Known {
    /// What a proof of it speaks of.
    pub(crate) fn positions(&self, game: &Game) -> &'static str {
        match self.scope() {
            Scope::All if !game.lists().is_empty() => "for all lists of piles",
            Scope::All => "for all pile sizes",
            _ => "for every position where a case can start",
        }
    }
}

fn theorem(theorem: &Grounds, scope: &str) -> String {
    let assumes = match theorem.assumes() {
        assumes if *assumes == Expr::TRUE => String::new(),
        assumes => format!(
            ", where {}",
            assumes.show(&theorem.game().problem.variables)
        ),
    };
    format!(
        "Written by oneortwo from a rule {} {scope}{assumes}.",
        theorem.status()
    )
}

fn layout(export: &Export) -> String {
    let input = &export.input;
    let piles = export.game.piles.join(" ");
    match input.layout.case().repetition {
        _ if export.game.problem.layout.is_some() => input.layout.show(&input.problem),
        Repetition::UntilEnd => format!("lines \"{piles}\" until the end"),
        Repetition::UntilZero => format!("lines \"{piles}\" until a line of zeros"),
        _ => format!("a count, then that many lines \"{piles}\""),
    }
}

/// The bound that stands in for missing limits.
fn unlimited(export: &Export, admitted: &Admitted) -> String {
    let input = &export.input;
    let name = |field: &Field| match *field {
        _ if admitted.range(*field).high.is_none() => None,
        _ if input.layout.is_count(*field) || !input.layout.is_read(*field) => None,
        Field::Number(variable) => Some(input.problem.variables[variable].clone()),
        Field::List(list) => Some(format!("each of {}", input.problem.lists[list].name)),
    };
    match text::list(input.unlimited.iter().filter_map(name), "and") {
        names if names.is_empty() => names,
        _ if !export.game.is_set_as_a_problem() => " Piles are at most 10^18.".into(),
        names => format!(" It takes {names} to be at most 10^18."),
    }
}

/// What the program costs, as a sentence.
fn cost(export: &Export) -> String {
    match &export.plan {
        Plan::Table(plan) => format!(
            "It fills a table of up to {} {}: about {} {}, and {:.0} MB.",
            text::plural(
                plan.cells(),
                if plan.holds_values {
                    "value"
                } else {
                    "position"
                }
            ),
            match plan.level {
                level if level == 0 || export.input.layout.is_one_case() => "once",
                level if level == export.input.layout.depth() =>
                    "for each case that needs a new one",
                _ => "for each group that needs a new one",
            },
            roughly(plan.steps),
            match plan.tables(&export.input).is_limited {
                true => "in all",
                false if export.input.layout.depth() == 1 => "a case",
                false => "a group",
            },
            (plan.bytes() / 1e6).ceil()
        ),
        Plan::Subsets(plan) => format!(
            "It keeps up to {}: at most about {} in all, and {:.0} MB.",
            text::plural(plan.positions, "position"),
            roughly(plan.steps),
            (plan.bytes() / 1e6).ceil()
        ),
        Plan::Search(plan) => format!(
            "On cases drawn at the limits, it keeps up to {}: about {} in all, and {:.0} MB.",
            text::plural(plan.positions, "position"),
            roughly(plan.steps),
            (plan.bytes / 1e6).ceil()
        ),
        _ if !export.is_plain() => format!(
            "The largest case takes about {}.",
            roughly(export.steps_of_a_case())
        ),
        _ if export.rule().is_none() => {
            "Each case takes one step for each digit of the piles.".into()
        }
        _ if export.work_of_a_case().iter().any(|part| {
            part.nodes()
                .iter()
                .any(|node| matches!(node, Expr::Fold(..)))
        }) =>
        {
            format!(
                "The largest case takes about {}.",
                roughly(export.steps_of_a_case())
            )
        }
        _ if !export.input.lists.is_empty() => {
            "Each case takes constant time once it is read.".into()
        }
        _ => "Each case takes constant time.".into(),
    }
}

/// A count of steps to one significant digit.
pub(super) fn roughly(steps: f64) -> String {
    match steps.max(1.0) {
        few if few < 1000.0 => text::plural(few.ceil(), "step"),
        many => {
            let count = format!("{many:.0e}").replace('e', "*10^");
            format!("{} steps", count.trim_start_matches("1*"))
        }
    }
}
