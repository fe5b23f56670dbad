//! How sure a result is.

use super::{capitalised, lists, sums};
use crate::base::error::Error;
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::base::text;
use crate::check::{Coverage, Evidence, Known, Measure, Scope};
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::kernel::{Grounds, Proof, Route};
use crate::render::Style;

/// How sure `known` is and why, where `positions` names all that a game has.
pub fn of(game: &Game, known: &Known, positions: &str, style: &Style) -> String {
    let given = match known.scope() {
        Scope::Given { .. } => (style.naming)(Setting::Given),
        _ => "",
    };
    let meeting = |verb: &str| {
        if given.is_empty() {
            String::new()
        } else {
            format!(" {verb} {given}")
        }
    };
    let proof = match known.evidence() {
        Evidence::Proved(proof) => proof,
        &Evidence::Verified { cases } => return verified(cases, &meeting("and that meets"), style),
        Evidence::Checked { reach, obstacle } => {
            return checked(game, *reach, &meeting("that meet"), obstacle, style);
        }
    };
    let mut narrowing = meeting("that meet");
    let mut starts = String::new();
    if let Some(region) = proof.given().filter(|_| known.scope().is_of_starts()) {
        narrowing += ", where a case can start";
        starts = format!(
            "  It answers starting positions only: {}.\n",
            region.show(&game.problem.variables)
        );
    }
    scope(proof.grounds(), positions, &narrowing, style) + &starts + &argument(proof)
}

/// What a game's positions are called.
pub fn all_positions(game: &Game) -> &'static str {
    if game.list.is_some() {
        "all lists of piles"
    } else {
        "all pile sizes"
    }
}

/// What a proof consists of, in indented lines.
fn argument(proof: &Proof) -> String {
    let theorem = proof.grounds();
    let by_comparison = |rest: &str| match proof.given() {
        Some(_) => format!("  There the claim equals the whole game's rule{rest}.\n"),
        None => String::new(),
    };
    match proof.route() {
        Some(Route::Values(method)) if matches!(proof, Proof::Claim(_)) => {
            let values = sums::argument(theorem, method);
            format!(
                "{values}{}  The claim agrees with that xor at every length.\n",
                sums::XOR
            )
        }
        Some(Route::Values(method)) => sums::argument(theorem, method),
        Some(Route::Rule(argument)) => by_comparison("") + &lists::grounds(theorem, argument),
        None => {
            by_comparison(&format!(", which was derived and {}", theorem.status()))
                + &induction(theorem)
        }
    }
}

fn induction(theorem: &Grounds) -> String {
    let game = theorem.game();
    let weight = theorem.ending().weight().show(game.variables());
    let [left, right] = Player::BOTH.map(|player| game.name(player));
    let stuck = game.win_without_a_move();
    format!(
        "  The game ends: every move lowers {weight}, which cannot fall for ever.\n  \
         The induction step holds for both {left} and {right}: a position is won\n  \
         just when some move leaves a lost one{stuck}.\n"
    )
}

/// That a theorem holds for `positions` and all parameters, narrowed by `scope`, and what it assumes.
fn scope(theorem: &Grounds, positions: &str, scope: &str, style: &Style) -> String {
    let game = theorem.game();
    let status = style.stress(&capitalised(theorem.status()));
    let parameters = if game.parameters.is_empty() {
        String::new()
    } else {
        format!(
            " and all {}",
            text::list(game.parameters.iter().cloned(), "and")
        )
    };
    if theorem.invariant() != Expr::TRUE {
        return format!(
            "{status} for {positions}{parameters}{scope}, as long as {}.\n  Every case starts so, and no move breaks that.\n",
            theorem.assumes().show(game.variables())
        );
    }
    let assumes = match theorem.assumes() {
        assumes if *assumes == Expr::TRUE => String::new(),
        assumes => format!(
            "  It assumes, from the limits, that {}.\n",
            assumes.show(game.variables())
        ),
    };
    format!("{status} for {positions}{parameters}{scope}.\n{assumes}")
}

/// What working out every case amounts to.
fn verified(cases: u64, scope: &str, style: &Style) -> String {
    format!(
        "{} for every case that the limits allow{scope}: {} worked out.\n  That rests on exact tables, and says nothing beyond the limits.\n",
        style.stress("Verified"),
        text::plural(cases, "starting position")
    )
}

/// What agreeing with exact answers amounts to.
fn checked(game: &Game, reach: Coverage, scope: &str, obstacle: &Error, style: &Style) -> String {
    format!(
        "{} for all {}{scope}, and may be wrong beyond.\n{}  There is no proof: {}.\n",
        style.stress("Checked"),
        covered(game, reach),
        trials(reach),
        obstacle.describe(style.naming)
    )
}

/// "piles below 64", to follow "for all".
pub(in crate::render) fn covered(game: &Game, reach: Coverage) -> String {
    let what = match reach.of {
        Measure::Positions if game.has_parameters() => "piles and parameters",
        Measure::Positions => "piles",
        Measure::Cases => "cases with numbers",
        Measure::CasesAndPiles => "cases with numbers and piles",
    };
    let problem = &game.problem;
    let mut all = problem
        .bounds
        .iter()
        .chain(problem.lists.iter().map(|list| &list.bounds));
    let size = if all.all(|bounds| bounds.never_below(0)) {
        ""
    } else {
        " in size"
    };
    let member = if game.list.is_some() {
        "pile"
    } else {
        "list member"
    };
    let length = reach.length.map_or(String::new(), |length| {
        format!(" and up to {}", text::plural(length, member))
    });
    format!("{what} below {}{size}{length}", reach.below)
}

/// What else a checked rule was tried on, as an indented line.
fn trials(Coverage { tried, steps, .. }: Coverage) -> String {
    let mut parts: Vec<String> = Vec::new();
    if tried > 0 {
        let cases = text::plural(tried, "case");
        parts.push(format!(
            "the exact answers of {cases} that it was not fitted to"
        ));
    }
    if steps > 0 {
        let positions = text::plural(steps, "larger position");
        parts.push(format!("its own verdicts one move on at {positions}"));
    }
    match parts.is_empty() {
        true => String::new(),
        false => format!("  It agrees with {}.\n", parts.join(",\n  and with ")),
    }
}
