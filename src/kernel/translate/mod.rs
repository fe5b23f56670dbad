//! From a condition to the set where it holds. Variable `i` is track `i`.

mod operators;

use super::digits::root;
use super::digits::root::Square;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::automaton::{Automaton, Digits, MAX_STATES, Track};
use crate::kernel::expr::{Builtin, Expr, List, Op, StepFunction, Unary};

/// Tracks from here on hold helper values, and are gone from every finished set.
const HELPERS: Track = 64;
/// The most pieces of one value.
const MAX_PIECES: usize = 512;
/// The largest constant factor, divisor or power of two, in bits.
const MAX_FACTOR_BITS: usize = 4096;

/// The set where `condition` holds, in binary.
pub(crate) fn set_of(condition: &Expr, budget: &Budget) -> Result<Automaton> {
    set_in(Digits::BINARY, condition, budget)
}

/// The same in any digits.
pub(crate) fn set_in(digits: Digits, condition: &Expr, budget: &Budget) -> Result<Automaton> {
    Translator {
        digits,
        budget,
        next_helper: HELPERS,
    }
    .truth(condition)
}

impl Automaton {
    /// The members where `condition` holds.
    pub fn and_where(&self, condition: &Expr, budget: &Budget) -> Result<Self> {
        if *condition == Expr::TRUE {
            return Ok(self.clone());
        }
        self.and(&set_in(self.digits(), condition, budget)?, budget)
    }
}

/// The set where the tuple of `values` is in `set`.
pub(super) fn set_at(set: &Automaton, values: &[Expr], budget: &Budget) -> Result<Automaton> {
    /// Above every variable, and below the helpers.
    const COPIES: Track = HELPERS / 2;
    // A value that is a variable needs only a new name, unless an earlier track took that.
    let name = |track: Track| match values[track] {
        Expr::Var(variable) if !values[..track].contains(&values[track]) => variable,
        _ => COPIES + track,
    };
    let mut result = set.renamed(name);
    for &track in set.tracks().iter().filter(|&&track| name(track) >= COPIES) {
        let link = Expr::Var(name(track)).op(Op::Eq, values[track].clone());
        result = result
            .and_where(&link, budget)?
            .exists(|other| other == name(track), budget)?;
    }
    Ok(result)
}

/// Why an expression lies outside what automata can express, if it plainly does.
fn outside(what: &str) -> Error {
    Error::undecided(format!("{what} is outside linear arithmetic"))
}

/// Where `guard` holds, a value equals `sum`. The pieces of a value share out all tuples of
/// variables, and for each tuple, one guard holds for exactly one choice of its helpers.
#[derive(Clone)]
struct Piece {
    guard: Automaton,
    sum: Linear<Track>,
}

struct Translator<'a> {
    digits: Digits,
    budget: &'a Budget,
    next_helper: Track,
}

impl Translator<'_> {
    fn truth(&mut self, expr: &Expr) -> Result<Automaton> {
        let budget = self.budget;
        if let Some(steps) = StepFunction::of(expr) {
            return self.test(steps.term, &steps.flips, &|value| steps.holds(value));
        }
        match expr {
            Expr::Unary(Unary::Not, operand) => Ok(self.truth(operand)?.complement()),
            Expr::And(parts) => self.connect(parts, |a, b| a && b),
            Expr::Or(parts) => self.connect(parts, |a, b| a || b),
            Expr::If(parts) => {
                let condition = self.truth(&parts[0])?;
                let then = condition.and(&self.truth(&parts[1])?, budget)?;
                then.or(
                    &condition
                        .complement()
                        .and(&self.truth(&parts[2])?, budget)?,
                    budget,
                )
            }
            Expr::Binary(op @ (Op::Eq | Op::Ne), left, right)
                if left.is_boolean() && right.is_boolean() =>
            {
                self.truth(left)?.product(
                    &self.truth(right)?,
                    if *op == Op::Eq {
                        |a, b| a == b
                    } else {
                        |a, b| a != b
                    },
                    budget,
                )
            }
            Expr::Binary(op, left, right) if op.is_comparison() => {
                self.truth(&self.difference(left, right).with(*op, 0))
            }
            _ => self.truth(&expr.clone().with(Op::Ne, 0)),
        }
    }

    /// `left - right`. A track costs more in other digits than in binary, so there a small divisor is
    /// moved outermost, where its quotient needs none.
    fn difference(&self, left: &Expr, right: &Expr) -> Expr {
        let quotient = |expr: &Expr| match expr {
            Expr::Binary(Op::Div, operand, divisor) if self.digits != Digits::BINARY => {
                let divisor = divisor
                    .as_int()?
                    .small()
                    .filter(|divisor| (1..=64).contains(divisor))?;
                Some(((**operand).clone(), divisor))
            }
            _ => None,
        };
        let (left, right) = (left.clone(), right.clone());
        match (quotient(&left), quotient(&right)) {
            (Some((operand, by)), None) => (operand - right.with(Op::Mul, by)).with(Op::Div, by),
            (None, Some((operand, by))) => {
                (left.with(Op::Mul, by) - operand + Expr::int(by - 1)).with(Op::Div, by)
            }
            _ => left - right,
        }
    }

    /// Joins by halves, so that a long list makes few large products.
    fn connect(&mut self, parts: &[Expr], join: fn(bool, bool) -> bool) -> Result<Automaton> {
        if let [only] = parts {
            return self.truth(only);
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        self.connect(left, join)?
            .product(&self.connect(right, join)?, join, self.budget)
    }

    /// The set where `holds(expr)`, with `cuts` as for [`Automaton::linear`].
    fn test(
        &mut self,
        expr: &Expr,
        cuts: &[Int],
        holds: &dyn Fn(&Int) -> bool,
    ) -> Result<Automaton> {
        let budget = self.budget;
        // An outermost quotient or remainder needs no helper.
        let (operand, modulus) = match expr {
            Expr::Binary(Op::Div, operand, divisor)
                if let Some(divisor) = factor(divisor).filter(|divisor| divisor.is_positive()) =>
            {
                let cuts: Vec<Int> = cuts
                    .iter()
                    .map(|cut| &(&(cut + &Int::ONE) * divisor) - &Int::ONE)
                    .collect();
                return self.test(operand, &cuts, &|value| holds(&value.div_floor(divisor)));
            }
            _ if let Some((operand, modulus)) = small_remainder(expr) => {
                // A remainder of a remainder is a test on the inner one, which needs no cuts.
                if small_remainder(operand).is_some() {
                    return self.test(operand, &[], &|value| holds(&value.mod_floor(modulus)));
                }
                (operand, Some(modulus))
            }
            _ => (expr, None),
        };
        let sets = self
            .pieces(operand)?
            .into_iter()
            .map(|Piece { guard, sum }| {
                let passes = match modulus {
                    Some(modulus) => Automaton::residue(self.digits, &sum, modulus, holds, budget)?,
                    None => Automaton::linear(self.digits, &sum, cuts, holds, budget)?,
                };
                if guard.tracks().is_empty() {
                    Ok(passes)
                } else {
                    guard
                        .and(&passes, budget)?
                        .exists(|track| track >= HELPERS, budget)
                }
            });
        sets.reduce(|all, set| all?.or(&set?, budget))
            .unwrap_or(Ok(Automaton::constant(false)))
    }

    fn pieces(&mut self, expr: &Expr) -> Result<Vec<Piece>> {
        let whole = |sum: Linear<Track>| {
            Ok(vec![Piece {
                guard: Automaton::constant(true),
                sum,
            }])
        };
        match expr {
            Expr::Const(value) => whole(Linear::constant(value.clone())),
            Expr::Var(variable) => whole(Linear::unknown(*variable)),
            Expr::Call(Builtin::Isqrt, arguments) => self.root(&arguments[0]),
            Expr::Call(builtin, _) => Err(outside(&format!("{}()", builtin.row().name))),
            Expr::Item(list, index) => self.item(list, index),
            Expr::Fold(..) if !expr.unrolled().has_lists() => self.pieces(&expr.unrolled()),
            Expr::Fold(..) | Expr::Bound(_) => Err(outside("a list that cannot be written out")),
            Expr::Compare(..) => Err(outside("a comparison of lists")),
            Expr::Ask(_) => Err(outside("`wins`")),
            Expr::Defined(_) => Err(outside("a definition that calls itself")),
            Expr::Unary(Unary::Neg, operand) => self.pieces(&(Expr::int(0) - (**operand).clone())),
            Expr::Unary(Unary::Abs, operand) => {
                let mut pieces: Vec<Piece> = Vec::new();
                for Piece { guard, sum } in self.pieces(operand)? {
                    pieces.extend(self.larger(&guard, sum.times(&Int::from(-1)), sum, true)?);
                }
                Ok(pieces)
            }
            Expr::Binary(op, left, right) if !op.is_comparison() => {
                let (lefts, rights) = (self.pieces(left)?, self.pieces(right)?);
                let mut pieces: Vec<Piece> = Vec::new();
                for (left, right) in lefts
                    .iter()
                    .flat_map(|left| rights.iter().map(move |right| (left, right)))
                {
                    let guard = left.guard.and(&right.guard, self.budget)?;
                    if !guard.is_empty() {
                        pieces.extend(self.binary(
                            *op,
                            guard,
                            left.sum.clone(),
                            right.sum.clone(),
                        )?);
                    }
                    if pieces.len() > MAX_PIECES {
                        return Err(Error::undecided(
                            "an expression has too many cases for the state budget",
                        ));
                    }
                }
                Ok(pieces)
            }
            _ if expr.is_boolean() => self.branches(expr, &Expr::TRUE, &Expr::FALSE),
            Expr::If(parts) => self.branches(&parts[0], &parts[1], &parts[2]),
            // `a and b` is `b if a else a`, and `a or b` is `a if a else b`.
            Expr::And(parts) | Expr::Or(parts) if parts.len() > 1 => {
                let is_and = matches!(expr, Expr::And(_));
                let [first, rest] = Expr::halves(parts, is_and);
                if is_and {
                    self.branches(&first, &rest, &Expr::FALSE)
                } else {
                    self.branches(&first, &first, &rest)
                }
            }
            _ => self.pieces(expr.children().next().unwrap_or(&Expr::FALSE)),
        }
    }

    /// `isqrt(operand)`. With `√K = √D·r/s` and `√D = a + 2/β`, the root of `K·e²` is
    /// `(a·n + 2n/β) / s` for `n = r·|e|`, and the division by `β` may round down too.
    fn root(&mut self, operand: &Expr) -> Result<Vec<Piece>> {
        let square = Square::of(operand).ok_or_else(|| outside("isqrt()"))?;
        let size = square.base.clone().apply(Unary::Abs);
        if let Some((whole, _)) = square.ratio_to(&Int::ONE) {
            return self.pieces(&size.with(Op::Mul, whole));
        }
        let Digits::Metallic(a) = self.digits else {
            return Err(outside("isqrt()"));
        };
        let (r, s) = square
            .ratio_to(&root::discriminant(a))
            .ok_or_else(|| outside("isqrt()"))?;
        let division = Automaton::over_the_ratio(self.digits, self.budget)?;
        let mut pieces: Vec<Piece> = Vec::new();
        for Piece { guard, sum } in self.pieces(&size.with(Op::Mul, r))? {
            let (guard, doubled) = self.on_a_track(guard, sum.times(&2.into()))?;
            let quotient = self.helper();
            let guard = guard.and(
                &division.renamed(|track| [doubled, quotient][track]),
                self.budget,
            )?;
            let sum = Linear::unknown(quotient).plus_times(&usize::from(a).into(), &sum);
            if let Some(Piece { guard, sum }) = self.piece(guard, sum)? {
                pieces.extend(self.binary(Op::Div, guard, sum, Linear::constant(s.clone()))?);
            }
        }
        Ok(pieces)
    }

    /// An item of a list that is written out. An index that could be outside it has no value.
    fn item(&mut self, list: &List, index: &Expr) -> Result<Vec<Piece>> {
        let items: Vec<Expr> = match list {
            List::Values(values) if values.len() <= MAX_PIECES => {
                values.iter().cloned().map(Expr::Const).collect()
            }
            List::Items(items) if items.len() <= MAX_PIECES => items.clone(),
            _ => return Err(outside("a list that cannot be written out")),
        };
        let is_outside = Expr::any([
            index.clone().with(Op::Lt, 0),
            index.clone().with(Op::Ge, items.len()),
        ]);
        if !self.truth(&is_outside)?.is_empty() {
            return Err(outside("an index that could leave its list"));
        }
        let mut pieces: Vec<Piece> = Vec::new();
        for (at, item) in items.iter().enumerate() {
            let is_here = self.truth(&index.clone().with(Op::Eq, at))?;
            for Piece { guard, sum } in self.pieces(item)? {
                pieces.extend(self.piece(guard.and(&is_here, self.budget)?, sum)?);
            }
        }
        Ok(pieces)
    }

    fn branches(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Result<Vec<Piece>> {
        let condition = self.truth(condition)?;
        let mut pieces: Vec<Piece> = Vec::new();
        for (side, value) in [
            (condition.clone(), then),
            (condition.complement(), otherwise),
        ] {
            for Piece { guard, sum } in self.pieces(value)? {
                pieces.extend(self.piece(guard.and(&side, self.budget)?, sum)?);
            }
        }
        Ok(pieces)
    }

    /// A piece without the helpers that its sum does not use, unless its guard never holds.
    fn piece(&self, guard: Automaton, sum: Linear<Track>) -> Result<Option<Piece>> {
        let guard = guard.exists(
            |track| track >= HELPERS && !sum.terms.contains_key(&track),
            self.budget,
        )?;
        Ok((!guard.is_empty()).then_some(Piece { guard, sum }))
    }

    fn helper(&mut self) -> Track {
        self.next_helper += 1;
        self.next_helper
    }
}

/// The operand and the modulus of a remainder for which an automaton can have a state each.
fn small_remainder(expr: &Expr) -> Option<(&Expr, &Int)> {
    let Expr::Binary(Op::Mod, operand, modulus) = expr else {
        return None;
    };
    let modulus = modulus.as_int()?;
    (Int::ONE..MAX_STATES.into())
        .contains(modulus)
        .then_some((operand, modulus))
}

fn factor(expr: &Expr) -> Option<&Int> {
    expr.as_int()
        .filter(|value| value.bits() <= MAX_FACTOR_BITS)
}
