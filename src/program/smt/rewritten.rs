//! The proof of a rule that divides by a parameter, in the coordinates that make it linear.

use super::terms::{Terms, apply, check, constants, declarations};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::find::Solved;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::formula::Formula;
use crate::kernel::frame::Frame;
use crate::kernel::rule::Rule;

const HEADER: &str = "\
; Written by oneortwo. Each check looks for a counterexample, so each must answer unsat.
; Together they show that the game ends and that the induction step holds for all piles and parameters.
; A number that is divided by a modulus is written as a quotient and a remainder, which makes the step
; linear. The solver checks that step, and takes the rewriting on trust.
(set-info :smt-lib-version 2.6)
(set-logic ALL)
";

pub(super) fn script(solved: &Solved, rules: &[Rule; 2], budget: &Budget) -> Result<String> {
    let game = solved.game();
    let prover = &solved.prover;
    let weight = prover.ending().weight();
    let claims = rules.each_ref().map(Rule::formula);
    let is_too_light = weight.clone().with(Op::Lt, prover.ending().floor.clone());
    let mut faults: Vec<(String, Formula)> =
        vec![("The weight is bounded below".into(), is_too_light.into())];
    let players = if game.is_impartial() && rules[0] == rules[1] {
        1
    } else {
        2
    };
    for (&player, side) in Player::BOTH[..players].iter().zip(["left", "right"]) {
        let is_no_lighter = |results: &[Expr]| {
            Ok(weight
                .at(results, budget)?
                .op(Op::Ge, weight.clone())
                .into())
        };
        let unlowered = prover.some_move(player, &game.here(), &is_no_lighter, budget)?;
        faults.push((format!("Every move of {side} lowers the weight"), unlowered));
        let invariant = solved.theorem.invariant();
        if invariant != Expr::TRUE {
            let breaks = |results: &[Expr]| Ok((!invariant.at(results, budget)?).into());
            let about = format!(
                "Every move of {side} keeps {}",
                invariant.show(game.variables())
            );
            faults.push((
                about,
                prover.some_move(player, &game.here(), &breaks, budget)?,
            ));
        }
        let broken = prover.broken(
            player,
            &claims[player],
            Some(&claims[player.opponent()]),
            budget,
        )?;
        faults.push((format!("The step holds for {side}"), broken));
    }
    let mut text = String::from(HEADER);
    for (about, fault) in faults {
        for frame in prover.space().frames(vec![fault], budget)? {
            text += &in_frame(&about, &frame, game.variables())?;
        }
    }
    Ok(text)
}

fn in_frame(about: &str, frame: &Frame, variables: &[String]) -> Result<String> {
    if !frame.is_exact() {
        return Err(Error::undecided(
            "the step turns on how a parameter divides a large constant, which has no linear form",
        ));
    }
    let fault = &frame.formulas[0];
    let count = fault
        .variable_count()
        .max(frame.domain.variable_count())
        .max(variables.len());
    let mut names: Vec<String> = variables.to_vec();
    names.extend((names.len()..count).map(|track| format!("{track}")));
    let mut about = about.to_string();
    if frame.region != Expr::TRUE {
        about += &format!(", where {}", frame.region.show(&names));
    }
    let terms = Terms::new(&names);
    for stage in &frame.stages {
        for (&variable, &quotient) in &stage.quotients {
            let [whole, quotient] = [variable, quotient]
                .map(|track| terms.symbols.get(track).map_or("_", String::as_str));
            let unit = stage.unit.show(&terms.symbols);
            about += &format!(
                ".\n; {whole} is now its remainder by {unit}, and {quotient} its quotient"
            );
        }
    }
    let assertions = format!(
        "{}(assert {})\n(assert {})\n",
        constants(&terms.symbols),
        terms.truth(&frame.domain)?,
        truth(fault, &terms)?
    );
    Ok(check(&format!("{about}."), &assertions))
}

fn truth(formula: &Formula, terms: &Terms) -> Result<String> {
    let all = |parts: &[Formula]| {
        parts
            .iter()
            .map(|part| truth(part, terms))
            .collect::<Result<Vec<String>>>()
    };
    Ok(match formula {
        Formula::Holds(condition) => terms.truth(condition)?,
        Formula::Not(part) => format!("(not {})", truth(part, terms)?),
        Formula::All(parts) => apply("and", &all(parts)?, "true"),
        Formula::Any(parts) => apply("or", &all(parts)?, "false"),
        Formula::Differ(parts) => apply("xor", &all(&parts[..])?, "false"),
        Formula::Exists {
            names,
            such_that,
            body,
        } => {
            let both = format!("(and {} {})", terms.truth(such_that)?, truth(body, terms)?);
            let symbols: Vec<String> = names
                .iter()
                .map(|&name| terms.symbols[name].clone())
                .collect();
            if symbols.is_empty() {
                both
            } else {
                format!("(exists ({}) {both})", declarations(&symbols))
            }
        }
    })
}
