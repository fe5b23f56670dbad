//! The proof for an SMT solver to redo. It is built from the game's moves and the rule's text.
//! Our automata only suggest which moves of a family to try, and the solver need not trust them.

use std::cell::Cell;
use std::collections::BTreeSet;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find::witness::{self, Choice};
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::kernel::game::{Move, Range};
use crate::report::export::Export;

const HEADER: &str = "\
; Written by oneortwo. Each check looks for a counterexample, so each must answer unsat.
; Together they show that the game ends and that both players' induction steps hold:
; left-wins and right-wins then say who wins moving first, for all pile sizes.
(set-info :smt-lib-version 2.6)
";

pub fn smt(export: &Export, budget: &Budget) -> Result<String> {
    let solved = export.needs_solved("a proof for an SMT solver")?;
    let game = solved.game();
    let prover = &solved.prover;
    let solution = solved.solution();
    let rules = solution.rules().ok_or_else(|| {
        Error::undecided("the rule is an automaton, and only a formula has an SMT-LIB form")
    })?;
    let is_power = |node: &Expr| matches!(node, Expr::Binary(Op::Pow | Op::Shl, _, exponent) if exponent.as_int().is_none());
    let families = Player::BOTH
        .map(|player| game.listed_moves(player))
        .concat();
    if families
        .iter()
        .flat_map(Move::expressions)
        .flat_map(Expr::nodes)
        .any(is_power)
    {
        return Err(Error::undecided(
            "a move uses a power, which SMT-LIB's linear arithmetic lacks",
        ));
    }
    let piles = Terms::new(game.variables());
    let (here, parameters) = (piles.symbols.join(" "), declarations(&piles.symbols));
    let natural = (0..game.width()).map(|pile| Expr::Var(pile).with(Op::Ge, 0));
    let define = |name: &str, sort: &str, body: String| {
        format!("(define-fun {name} ({parameters}) {sort}\n  {body})\n")
    };
    let mut text = define(
        "legal",
        "Bool",
        piles.truth(&Expr::all(
            natural.chain([solved.theorem.assumes().clone(), game.legal.clone()]),
        ))?,
    );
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
    text.extend(checks.into_iter().map(|(about, assertions)| {
        format!("\n; {about}\n(push 1)\n{assertions}(check-sat)\n(pop 1)\n")
    }));
    Ok(format!("{HEADER}(set-logic ALL)\n\n{text}"))
}

fn side(player: Player) -> &'static str {
    ["left", "right"][player]
}

fn declarations(symbols: &[String]) -> String {
    symbols
        .iter()
        .map(|symbol| format!("({symbol} Int)"))
        .collect::<Vec<String>>()
        .join(" ")
}

fn constants(symbols: &[String]) -> String {
    symbols
        .iter()
        .map(|symbol| format!("(declare-const {symbol} Int)\n"))
        .collect()
}

fn number(value: &Int) -> String {
    if value.is_negative() {
        format!("(- {})", value.abs())
    } else {
        value.to_string()
    }
}

/// SMT-LIB's `and` and `or` take two operands or more.
fn apply(function: &str, operands: &[String], none: &str) -> String {
    match operands {
        [] => none.into(),
        [only] => only.clone(),
        _ => format!("({function} {})", operands.join(" ")),
    }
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

/// Writes expressions over some variables.
struct Terms {
    symbols: Vec<String>,
    /// How many values `let` has named.
    bound: Cell<usize>,
}

impl Terms {
    /// A longer name gets a prefix, since it could be one of SMT-LIB's own.
    fn new(names: &[String]) -> Self {
        let symbol = |name: &String| {
            if name.len() == 1 && name != "_" {
                name.clone()
            } else {
                format!("v.{name}")
            }
        };
        Self {
            symbols: names.iter().map(symbol).collect(),
            bound: Cell::new(0),
        }
    }

    fn truth(&self, expr: &Expr) -> Result<String> {
        let all = |parts: &[Expr]| {
            parts
                .iter()
                .map(|part| self.truth(part))
                .collect::<Result<Vec<String>>>()
        };
        Ok(match expr {
            Expr::Const(value) => (!value.is_zero()).to_string(),
            Expr::Unary(Unary::Not, operand) => format!("(not {})", self.truth(operand)?),
            Expr::And(parts) => apply("and", &all(parts)?, "true"),
            Expr::Or(parts) => apply("or", &all(parts)?, "false"),
            Expr::If(parts) => format!("(ite {})", all(&parts[..])?.join(" ")),
            Expr::In(term, members) => self.sharing(term, |term| {
                Ok(apply(
                    "or",
                    &members
                        .iter()
                        .map(|member| format!("(= {term} {})", number(member)))
                        .collect::<Vec<String>>(),
                    "false",
                ))
            })?,
            Expr::Binary(op, left, right) if op.is_comparison() => {
                let symbol = match op {
                    Op::Eq => "=",
                    Op::Ne => "distinct",
                    _ => op.symbol(),
                };
                format!("({symbol} {} {})", self.value(left)?, self.value(right)?)
            }
            _ => format!("(distinct {} 0)", self.value(expr)?),
        })
    }

    /// `body` with a name for `expr`, so that nesting does not double the text at each level.
    fn sharing(&self, expr: &Expr, body: impl FnOnce(&str) -> Result<String>) -> Result<String> {
        let value = self.value(expr)?;
        if !value.starts_with('(') {
            return body(&value);
        }
        let name = format!("t.{}", self.bound.replace(self.bound.get() + 1));
        Ok(format!("(let (({name} {value})) {})", body(&name)?))
    }

    fn value(&self, expr: &Expr) -> Result<String> {
        let nonlinear = |what: &str| {
            Err(Error::undecided(format!(
                "the rule or a move uses {what}, which SMT-LIB's linear arithmetic lacks"
            )))
        };
        let power_of_two = |bits: &Expr| {
            Some(Expr::int(Int::ONE.shift_left(
                bits.as_int()?.index().filter(|&bits| bits < 1 << 16)?,
            )))
        };
        Ok(match expr {
            Expr::Const(value) => number(value),
            Expr::Var(variable) => self.symbols[*variable].clone(),
            Expr::Unary(Unary::Prime, _) => return nonlinear("prime()"),
            Expr::Unary(Unary::Isqrt, _) => return nonlinear("isqrt()"),
            Expr::Bound(_) | Expr::Item(..) | Expr::Fold(..) => return nonlinear("a list"),
            _ if expr.is_boolean() => format!("(ite {} 1 0)", self.truth(expr)?),
            Expr::Unary(unary, operand) => {
                format!(
                    "({} {})",
                    if *unary == Unary::Abs { "abs" } else { "-" },
                    self.value(operand)?
                )
            }
            Expr::If(parts) => {
                format!(
                    "(ite {} {} {})",
                    self.truth(&parts[0])?,
                    self.value(&parts[1])?,
                    self.value(&parts[2])?
                )
            }
            Expr::And(parts) | Expr::Or(parts) if parts.len() > 1 => {
                let is_and = matches!(expr, Expr::And(_));
                let (first, rest) = parts.split_at(parts.len() / 2);
                let [first, rest] = [first, rest].map(|parts| {
                    if is_and {
                        Expr::And(parts.to_vec())
                    } else {
                        Expr::Or(parts.to_vec())
                    }
                });
                let rest = self.value(&rest)?;
                self.sharing(&first, |first| {
                    Ok(if is_and {
                        format!("(ite (= {first} 0) 0 {rest})")
                    } else {
                        format!("(ite (= {first} 0) {rest} {first})")
                    })
                })?
            }
            Expr::Binary(op, left, right) => {
                let (left, right) = (&**left, &**right);
                let prefix = |symbol: &str| {
                    Ok::<String, Error>(format!(
                        "({symbol} {} {})",
                        self.value(left)?,
                        self.value(right)?
                    ))
                };
                match (op, right.as_int()) {
                    (Op::Add | Op::Sub, _) => prefix(op.symbol())?,
                    (Op::Mul, _) if left.as_int().or(right.as_int()).is_some() => prefix("*")?,
                    (Op::Div | Op::Mod, Some(divisor)) if divisor.is_positive() => {
                        prefix(if *op == Op::Div { "div" } else { "mod" })?
                    }
                    // SMT-LIB's remainder is never negative, where ours has the divisor's sign.
                    (Op::Div | Op::Mod, Some(divisor)) if divisor.is_negative() => {
                        let mirrored = left.clone().apply(Unary::Neg).with(*op, -divisor);
                        self.value(&if *op == Op::Div {
                            mirrored
                        } else {
                            mirrored.apply(Unary::Neg)
                        })?
                    }
                    (Op::Shl | Op::Shr, _) if let Some(factor) = power_of_two(right) => self
                        .value(
                            &left
                                .clone()
                                .op(if *op == Op::Shl { Op::Mul } else { Op::Div }, factor),
                        )?,
                    (Op::BitAnd, Some(mask))
                        if mask.is_positive() && (mask & &(mask + &Int::ONE)).is_zero() =>
                    {
                        self.value(&left.clone().with(Op::Mod, mask + &Int::ONE))?
                    }
                    (Op::Min | Op::Max, _) => {
                        let order = if *op == Op::Min { "<=" } else { ">=" };
                        self.sharing(left, |left| {
                            self.sharing(right, |right| {
                                Ok(format!("(ite ({order} {left} {right}) {left} {right})"))
                            })
                        })?
                    }
                    _ => return nonlinear(&format!("`{}`", op.symbol())),
                }
            }
            _ => self.value(expr.children().next().unwrap_or(&Expr::FALSE))?,
        })
    }
}
