//! Limits that were pasted from a statement, in the notation's plain form.

use crate::kernel::expr::{Expr, Fold, List};
use crate::kernel::game::Problem;

/// The limit that was written as `text`. Signs such as `≤`, `\le` and the `^` of a power mean nothing in a formula.
pub(super) fn in_python(text: &str, problem: &Problem) -> String {
    let is_plain = text.is_ascii() && !text.contains(['\\', '$', '^', '_']);
    if is_plain {
        return text.into();
    }
    let mut chains: Vec<String> = Vec::new();
    let mut last_side: Option<String> = None;
    for limit in problem.limits.iter().filter(|limit| limit.text == text) {
        let (condition, names) = of_a_member(&limit.condition, &problem.variables);
        let whole = condition.show_condition(&names);
        let sides = match &condition {
            Expr::Binary(op, left, right) if op.is_comparison() => {
                Some([left, right].map(|side| side.show(&names)))
            }
            _ => None,
        };
        let (left, right) = sides.map(|[left, right]| (left, right)).unzip();
        let link = left.filter(|left| last_side.as_ref() == Some(left));
        match (
            chains.last_mut(),
            link.and_then(|left| whole.strip_prefix(&left)),
        ) {
            (Some(chain), Some(rest)) => *chain += rest,
            _ => chains.push(whole.clone()),
        }
        last_side = right.filter(|right| whole.ends_with(right));
    }
    chains.join(" and ")
}

/// A condition on each member of one list, with the list's bare name for the member.
fn of_a_member(condition: &Expr, names: &[String]) -> (Expr, Vec<String>) {
    let mut names = names.to_vec();
    if let Expr::Fold(Fold::All, each) = condition
        && let List::Generator(each) = &**each
        && let List::Var(list, name) = &each.source
        && each.condition == Expr::TRUE
        && !each.element.reads_list(|own| own == *list)
    {
        let element = each.element.bind(each.binder, &Expr::Var(names.len()));
        names.push(name.0.to_string());
        return (element, names);
    }
    (condition.clone(), names)
}
