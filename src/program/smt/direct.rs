//! The proof of a linear rule. It is built from the game's moves and the rule's text.
//! Our automata only suggest which moves of a family to try, and the solver need not trust them.

use std::collections::BTreeSet;

use super::terms::{Terms, apply, check, constants, declarations, number};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::find::Solved;
use crate::find::witness::{self, Choice};
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Move, Range};
use crate::kernel::rule::Rule;

const HEADER: &str = "\
; Written by oneortwo. Each check looks for a counterexample, so each must answer unsat.
; Together they show that the game ends and that both players' induction steps hold:
; left-wins and right-wins then say who wins moving first, for all pile sizes.
(set-info :smt-lib-version 2.6)
";

pub(super) fn script(solved: &Solved, rules: &[Rule; 2], budget: &Budget) -> Result<String> {
    let game = solved.game();
    let prover = &solved.prover;
    let solution = solved.solution();
    let piles = Terms::new(game.variables());
    let (here, parameters) = (piles.symbols.join(" "), declarations(&piles.symbols));
    let natural = (0..game.width()).map(|pile| Expr::Var(pile).with(Op::Ge, 0));
    let define = |name: &str, sort: &str, body: String| {
        format!("(define-fun {name} ({parameters}) {sort}\n  {body})\n")
    };
    let invariant = solved.theorem.invariant();
    let assumes = solved.theorem.assumes().conjuncts().into_iter();
    let of_parameters = assumes.filter(|own| game.of_the_piles(own) == Expr::TRUE);
    let legal = natural
        .chain(of_parameters.cloned())
        .chain([game.legal.clone()]);
    let mut text = define("legal", "Bool", piles.truth(&Expr::all(legal))?);
    text += &define("weight", "Int", piles.value(&prover.ending().weight())?);
    for player in Player::BOTH {
        text += &define(
            &format!("{}-wins", side(player)),
            "Bool",
            piles.truth(&rules[player].formula())?,
        );
    }
    text += &constants(&piles.symbols);
    text += &format!("(assert (legal {here}))\n");

    if invariant != Expr::TRUE {
        text += "; All this is only about the positions that meet this condition.\n";
        text += &define("in-play", "Bool", piles.truth(&invariant)?);
        text += &format!("(assert (in-play {here}))\n");
    }

    let mut checks: Vec<(String, String)> = Vec::new();
    checks.push((
        "The weight is bounded below.".into(),
        format!(
            "(assert (< (weight {here}) {}))\n",
            number(&prover.ending().floor)
        ),
    ));
    for player in Player::BOTH {
        let (own, other) = (side(player), side(player.opponent()));
        let written: Vec<Written> = prover
            .moves(player)
            .iter()
            .map(|relation| Written::of(relation.family()))
            .collect::<Result<_>>()?;
        for (
            relation,
            Written {
                names,
                exists,
                target,
            },
        ) in prover.moves(player).iter().zip(&written)
        {
            let about = |claim: &str| {
                format!(
                    "When {own} plays \"{}\", {claim}.",
                    relation.family().describe(game.piles.len(), &|text| text)
                )
            };
            let given = format!("{}(assert {exists})\n", constants(names));
            checks.push((
                about("the weight falls"),
                format!("{given}(assert (>= (weight {target}) (weight {here})))\n"),
            ));
            if invariant != Expr::TRUE {
                let breaks = format!("{given}(assert (not (in-play {target})))\n");
                checks.push((about("the condition still holds"), breaks));
            }
            let escapes = format!(
                "{given}(assert (not ({own}-wins {here})))\n(assert (not ({other}-wins {target})))\n"
            );
            checks.push((about("a lost position becomes a won one"), escapes));
        }
        // Asserts that no move from `positions` meets `goal`, in the solver's terms `denial`.
        let deny = |positions: Automaton,
                    goal: &Expr,
                    denial: &dyn Fn(&Written) -> String|
         -> Result<String> {
            let mut goals: Vec<(&Move, Expr)> = Vec::new();
            for relation in prover.moves(player) {
                let family = relation.family();
                let exists = family.exists(&game.legal, budget)?;
                goals.push((
                    family,
                    Expr::all([exists, goal.at(&family.results, budget)?]),
                ));
            }
            let has_families = goals.iter().any(|goal| !goal.0.is_single());
            let choices = if has_families {
                witness::cover(positions, &goals, budget)?
            } else {
                None
            };
            let claims: Vec<String> = match choices {
                None => written.iter().map(|one| one.for_all(denial(one))).collect(),
                Some(choices) => {
                    let instance = |(number, values): &Choice| {
                        written[*number].for_one(
                            goals[*number].0,
                            values,
                            denial(&written[*number]),
                        )
                    };
                    choices.iter().map(instance).collect::<Result<_>>()?
                }
            };
            Ok(claims
                .iter()
                .map(|claim| format!("(assert {claim})\n"))
                .collect())
        };
        let (won, movable) = (
            solution.claim(player).set(budget)?,
            prover
                .legal()
                .without(&prover.stuck(player, budget)?, budget)?,
        );
        let always_won =
            |one: &Written| format!("(=> {} ({other}-wins {}))", one.exists, one.target);
        let mut no_way = deny(
            movable.and(&won, budget)?,
            &!rules[player.opponent()].formula(),
            &always_won,
        )?;
        let when_stuck = game.wins_when_stuck(player);
        if when_stuck != Expr::FALSE {
            let favoured = piles.truth(&when_stuck)?;
            let stuck = deny(
                movable
                    .without(&won, budget)?
                    .and_where(&when_stuck, budget)?,
                &Expr::TRUE,
                &|one| format!("(not {})", one.exists),
            )?;
            checks.push((
                format!("From a lost position where having no move would win, {own} has a move."),
                format!("(assert (not ({own}-wins {here})))\n(assert {favoured})\n{stuck}"),
            ));
            let names: BTreeSet<String> =
                written.iter().flat_map(|one| one.names.clone()).collect();
            let any = apply(
                "or",
                &written
                    .iter()
                    .map(|one| one.exists.clone())
                    .collect::<Vec<String>>(),
                "false",
            );
            no_way = format!(
                "{}(assert (=> {favoured} {any}))\n{no_way}",
                constants(&Vec::from_iter(names))
            );
        }
        let about = format!(
            "From a won position{}, {own} can leave a lost one.",
            if when_stuck == Expr::FALSE {
                ""
            } else {
                " that is not won for having no move"
            }
        );
        checks.push((about, format!("(assert ({own}-wins {here}))\n{no_way}")));
    }
    text.extend(
        checks
            .iter()
            .map(|(about, assertions)| check(about, assertions)),
    );
    Ok(format!("{HEADER}(set-logic ALL)\n\n{text}"))
}

fn side(player: Player) -> &'static str {
    ["left", "right"][player]
}

/// A move in SMT-LIB.
struct Written {
    names: Vec<String>,
    exists: String,
    /// The piles after it.
    target: String,
}

impl Written {
    fn of(family: &Move) -> Result<Self> {
        let terms = Terms::new(&family.variables);
        let target = family
            .results
            .iter()
            .map(|result| terms.value(result))
            .collect::<Result<Vec<String>>>()?
            .join(" ");
        let chosen = Expr::all(
            family
                .ranges
                .iter()
                .map(Range::contains)
                .chain([family.condition.clone()]),
        );
        let legal = format!("(legal {target})");
        let exists = if chosen == Expr::TRUE {
            legal
        } else {
            format!("(and {} {legal})", terms.truth(&chosen)?)
        };
        Ok(Self {
            names: family
                .ranges
                .iter()
                .map(|range| terms.symbols[range.variable].clone())
                .collect(),
            exists,
            target,
        })
    }

    /// `claim` with these values for the family's names.
    fn for_one(&self, family: &Move, values: &[Expr], claim: String) -> Result<String> {
        let terms = Terms::new(&family.variables);
        let binding = |range: &Range| {
            Ok(format!(
                "({} {})",
                terms.symbols[range.variable],
                terms.value(&values[range.variable])?
            ))
        };
        let bindings: Vec<String> = family.ranges.iter().map(binding).collect::<Result<_>>()?;
        Ok(if self.names.is_empty() {
            claim
        } else {
            format!("(let ({}) {claim})", bindings.join(" "))
        })
    }

    fn for_all(&self, claim: String) -> String {
        if self.names.is_empty() {
            claim
        } else {
            format!("(forall ({}) {claim})", declarations(&self.names))
        }
    }
}
