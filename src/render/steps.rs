//! The induction, case by case: where each move leads, as worked out on automata.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::base::text;
use crate::find::rule::{Rule, in_words};
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::Expr;
use crate::kernel::{Claim, MoveRelation, Prover, set_of};

/// The positions of one case of a rule that share a verdict.
pub(super) struct Part {
    label: String,
    words: String,
    region: Expr,
    set: Automaton,
    wins: bool,
}

/// Splits a rule into parts that each win or lose throughout, labelled `prefix` and a number.
pub(super) fn parts(
    prover: &Prover,
    rule: &Rule,
    prefix: &str,
    show: &dyn Fn(&Expr) -> String,
    budget: &Budget,
) -> Result<Vec<Part>> {
    let ordinary = Expr::all([false, true].map(|wins| !rule.exception_set(wins)));
    let mut found: Vec<(String, Expr, bool)> = Vec::new();
    for wins in [true, false] {
        found.extend(rule.listed_exceptions(wins, show).map(|listed| {
            (
                format!("As an exception, {listed}"),
                rule.exception_set(wins),
                wins,
            )
        }));
    }
    for (index, case) in rule.regions().into_iter().enumerate() {
        for (wins, verdict) in [(true, case.wins.clone()), (false, !case.wins)] {
            let words = match (verdict.as_bool(), rule.clauses.is_empty()) {
                (Some(_), true) => "every position".into(),
                (Some(_), false) => rule.label(index, show),
                (None, true) => in_words(&verdict, show),
                (None, false) => format!(
                    "{}, when {}",
                    rule.label(index, show),
                    in_words(&verdict, show)
                ),
            };
            found.push((
                capitalised(&words),
                Expr::all([ordinary.clone(), case.when.clone(), verdict]),
                wins,
            ));
        }
    }
    let mut parts: Vec<Part> = Vec::new();
    for (words, region, wins) in found {
        let set = set_of(&region, budget)?.and(&prover.legal, budget)?;
        if !set.is_empty() {
            parts.push(Part {
                label: format!("{prefix}{}", parts.len() + 1),
                words,
                region,
                set,
                wins,
            });
        }
    }
    Ok(parts)
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(characters)
        .collect()
}

/// A list item for each of the player's parts, saying which of the opponent's its moves reach.
pub(super) fn steps(
    prover: &Prover,
    player: Player,
    own: &[Part],
    theirs: &[Part],
    code: &dyn Fn(String) -> String,
    budget: &Budget,
) -> Result<String> {
    // For each move and each of the opponent's parts: the positions from which it can lead there.
    let leading_to = |relation: &MoveRelation, part: &Part| {
        prover.wins_by(relation, &Claim::Formula(!part.region.clone()), budget)
    };
    let moves = &prover.moves[player];
    let sources: Vec<Vec<Automaton>> = moves
        .iter()
        .map(|relation| {
            theirs
                .iter()
                .map(|part| leading_to(relation, part))
                .collect()
        })
        .collect::<Result<_>>()?;
    let stuck = prover.stuck(player, budget)?;
    let mut text = String::new();
    for part in own {
        text += &format!(
            "- **{}.** {}: a {}.\n",
            part.label,
            part.words,
            if part.wins { "win" } else { "loss" }
        );
        let (mut open, mut is_first) = (part.set.without(&stuck, budget)?, true);
        if !part.set.and(&stuck, budget)?.is_empty() {
            let place = if open.is_empty() {
                "There is no move"
            } else {
                "Where there is no move"
            };
            text += &format!(
                "  - {place}, {}that {}.\n",
                if open.is_empty() { "and " } else { "" },
                if part.wins {
                    "wins under misère play"
                } else {
                    "loses at once"
                }
            );
        }
        for (relation, sources) in moves.iter().zip(&sources) {
            let (mut reached, mut covered): (Vec<String>, _) =
                (Vec::new(), Automaton::constant(false));
            for (target, sources) in theirs
                .iter()
                .zip(sources)
                .filter(|(target, _)| target.wins != part.wins)
            {
                if !open.and(sources, budget)?.is_empty() {
                    reached.push(target.label.clone());
                    covered = covered.or(sources, budget)?;
                }
            }
            if reached.is_empty() {
                continue;
            }
            let (words, reached) = (relation.family.describe(code), text::list(reached, "or"));
            if !part.wins {
                text += &format!("  - To {words} leaves {reached}, a win for the opponent.\n");
                continue;
            }
            open = open.without(&covered, budget)?;
            let lead = match (std::mem::replace(&mut is_first, false), open.is_empty()) {
                (true, true) => capitalised(&words),
                (true, false) => format!("If possible, {words}"),
                (false, true) => format!("Everywhere else, {words}"),
                (false, false) => format!("Failing that, and if possible, {words}"),
            };
            text += &format!("  - {lead}, so as to leave {reached}, a loss for the opponent.\n");
        }
    }
    Ok(text)
}
