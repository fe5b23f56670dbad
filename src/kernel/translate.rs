//! From a condition to the set where it holds. Variable `i` is track `i`.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::automaton::{Automaton, MAX_STATES, Track};
use crate::kernel::expr::{Expr, List, Op, StepFunction, Unary};

/// Tracks from here on hold helper values, and are gone from every finished set.
const HELPERS: Track = 64;
/// The most pieces of one value.
const MAX_PIECES: usize = 512;
/// The largest constant factor, divisor or power of two, in bits.
const MAX_FACTOR_BITS: usize = 4096;

/// The set where `condition` holds.
pub(crate) fn set_of(condition: &Expr, budget: &Budget) -> Result<Automaton> {
    Translator {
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
        self.and(&set_of(condition, budget)?, budget)
    }
}

/// The set where the tuple of `values` is in `set`.
pub(super) fn set_at(set: &Automaton, values: &[Expr], budget: &Budget) -> Result<Automaton> {
    /// Above every variable, and below the helpers.
    const COPIES: Track = HELPERS / 2;
    let changes = |track: &Track| values[*track] != Expr::Var(*track);
    let copy = |track: Track| Expr::Var(COPIES + track);
    // Every track is renamed, to keep their order; an unchanged one then only has to equal its copy.
    let mut tracks = set.tracks().to_vec();
    tracks.sort_by_key(changes);
    tracks
        .into_iter()
        .try_fold(set.renamed(|track| COPIES + track), |set, track| {
            let link = set_of(&copy(track).op(Op::Eq, values[track].clone()), budget)?;
            set.and(&link, budget)?
                .exists(|other| other == COPIES + track, budget)
        })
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
                self.truth(&((**left).clone() - (**right).clone()).with(*op, 0))
            }
            _ => self.truth(&expr.clone().with(Op::Ne, 0)),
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
                    Some(modulus) => Automaton::residue(&sum, modulus, holds, budget)?,
                    None => Automaton::linear(&sum, cuts, holds, budget)?,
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
            Expr::Unary(Unary::Prime, _) => Err(outside("prime()")),
            Expr::Unary(Unary::Isqrt, _) => Err(outside("isqrt()")),
            Expr::Item(list, index) => self.item(list, index),
            Expr::Fold(..) if !expr.unrolled().has_lists() => self.pieces(&expr.unrolled()),
            Expr::Fold(..) | Expr::Bound(_) => Err(outside("a list that cannot be written out")),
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
                let (first, rest) = parts.split_at(parts.len() / 2);
                let [first, rest] = [first, rest].map(|parts| {
                    if is_and {
                        Expr::And(parts.to_vec())
                    } else {
                        Expr::Or(parts.to_vec())
                    }
                });
                if is_and {
                    self.branches(&first, &rest, &Expr::FALSE)
                } else {
                    self.branches(&first, &first, &rest)
                }
            }
            _ => self.pieces(expr.children().next().unwrap_or(&Expr::FALSE)),
        }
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

    fn binary(
        &mut self,
        op: Op,
        guard: Automaton,
        left: Linear<Track>,
        right: Linear<Track>,
    ) -> Result<Vec<Piece>> {
        let budget = self.budget;
        let constant = |sum: &Linear<Track>| {
            sum.as_constant()
                .filter(|value| value.bits() <= MAX_FACTOR_BITS)
                .cloned()
        };
        let power_of_two = |sum: &Linear<Track>| {
            Some(
                Int::ONE.shift_left(
                    constant(sum)?
                        .index()
                        .filter(|&bits| bits < MAX_FACTOR_BITS)?,
                ),
            )
        };
        let (guard, sum) = match op {
            Op::Add => (guard, left.plus(&right)),
            Op::Sub => (guard, left.minus(&right)),
            Op::Mul => match (constant(&left), constant(&right)) {
                (Some(factor), _) => (guard, right.times(&factor)),
                (_, Some(factor)) => (guard, left.times(&factor)),
                _ => return Err(outside("a product of two unknowns")),
            },
            Op::Shl | Op::Shr => {
                let factor =
                    power_of_two(&right).ok_or_else(|| outside("a shift by an unknown"))?;
                return self.binary(
                    if op == Op::Shl { Op::Mul } else { Op::Div },
                    guard,
                    left,
                    Linear::constant(factor),
                );
            }
            Op::Div | Op::Mod => {
                let divisor = constant(&right)
                    .filter(|divisor| !divisor.is_zero())
                    .ok_or_else(|| outside("a division by an unknown"))?;
                let below = &divisor - &Int::ONE;
                // A quotient costs a state for each remainder, and a mask only a few for each digit.
                if op == Op::Mod && divisor > Int::from(256) && (&divisor & &below).is_zero() {
                    return self.binary(Op::BitAnd, guard, left, Linear::constant(below));
                }
                let quotient = Linear::unknown(self.helper());
                let remainder = left.plus_times(&-&divisor, &quotient);
                let (low, high) = if divisor.is_positive() {
                    (Int::ZERO, below)
                } else {
                    (&divisor + &Int::ONE, Int::ZERO)
                };
                let fits = Automaton::linear(
                    &remainder,
                    &[&low - &Int::ONE, high.clone()],
                    &|value| (&low..=&high).contains(&value),
                    budget,
                )?;
                (
                    guard.and(&fits, budget)?,
                    if op == Op::Div { quotient } else { remainder },
                )
            }
            Op::BitAnd | Op::BitOr | Op::BitXor => {
                let (guard, left) = self.on_a_track(guard, left)?;
                let (guard, right) = self.on_a_track(guard, right)?;
                let join: fn(bool, bool) -> bool = match op {
                    Op::BitAnd => |a, b| a & b,
                    Op::BitOr => |a, b| a | b,
                    _ => |a, b| a ^ b,
                };
                let result = self.helper();
                (
                    guard.and(
                        &Automaton::digitwise(left, right, result, join, budget)?,
                        budget,
                    )?,
                    Linear::unknown(result),
                )
            }
            Op::Min | Op::Max => return self.larger(&guard, left, right, op == Op::Max),
            Op::Pow if constant(&right) == Some(Int::ONE) => (guard, left),
            _ => return Err(outside("a power with an unknown in it")),
        };
        Ok(self.piece(guard, sum)?.into_iter().collect())
    }

    /// The larger of two sums, or the smaller if not `wanted`.
    fn larger(
        &self,
        guard: &Automaton,
        left: Linear<Track>,
        right: Linear<Track>,
        wanted: bool,
    ) -> Result<Vec<Piece>> {
        let left_is_larger = Automaton::natural(&left.clone().minus(&right), self.budget)?;
        let (if_so, if_not) = if wanted { (left, right) } else { (right, left) };
        let sides = [
            (left_is_larger.clone(), if_so),
            (left_is_larger.complement(), if_not),
        ];
        sides
            .into_iter()
            .filter_map(|(side, sum)| {
                guard
                    .and(&side, self.budget)
                    .and_then(|guard| self.piece(guard, sum))
                    .transpose()
            })
            .collect()
    }

    /// A track that equals `sum` under the guard returned.
    fn on_a_track(&mut self, guard: Automaton, sum: Linear<Track>) -> Result<(Automaton, Track)> {
        if let Some(&track) = sum
            .terms
            .keys()
            .next()
            .filter(|&&track| sum == Linear::unknown(track))
        {
            return Ok((guard, track));
        }
        let track = self.helper();
        Ok((
            guard.and(
                &Automaton::zero(&sum.minus(&Linear::unknown(track)), self.budget)?,
                self.budget,
            )?,
            track,
        ))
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
