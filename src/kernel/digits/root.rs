//! The square roots that automata can take: `isqrt(K * e**2)`, for a linear `e`.
//!
//! In metallic digits the places grow by `β = (a + √D) / 2`, with `D = a² + 4`, and an automaton
//! can divide by `β`. That gives `√K` whenever `K·D` is a square.

use num_integer::Integer;

use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::expr::{Expr, Op};

/// The most products of two terms in a square.
const MAX_PRODUCTS: usize = 64;

/// `factor * base**2`, with a positive factor.
pub(crate) struct Square {
    pub factor: Int,
    pub base: Expr,
}

/// A sum of products of up to two terms. The constant 1 is a term too.
type Quadratic = Linear<[Expr; 2]>;

impl Square {
    /// `expr` in this form, however its product is written or multiplied out.
    pub fn of(expr: &Expr) -> Option<Self> {
        let quadratic = quadratic(expr).filter(|_| expr.is_total())?;
        // The products with one term that is squared show the base, up to a factor.
        let ([first, _], leading) = quadratic
            .terms
            .iter()
            .find(|([left, right], _)| left == right)?;
        let mut base: Linear<Expr> = Linear::unknown(first.clone()).times(leading);
        for (pair, coefficient) in &quadratic.terms {
            if let Some(at) = pair.iter().position(|term| term == first) {
                base = base.plus_times(coefficient, &Linear::unknown(pair[1 - at].clone()));
            }
        }
        let common = base.terms.values().fold(Int::ZERO, |common, coefficient| {
            common.big().gcd(&coefficient.big()).into()
        });
        base.terms
            .values_mut()
            .for_each(|coefficient| *coefficient = coefficient.div_floor(&common));
        let factor = leading.div_floor(&base.terms[first].pow(2));
        let is_exact = factor.is_positive() && product(&base, &base)?.times(&factor) == quadratic;
        is_exact.then(|| Self {
            factor,
            base: Expr::sum(&Expr::sum(&base).linear()),
        })
    }

    /// The `r` and `s` with `√factor = √discriminant · r / s`, in lowest terms, if there are any.
    pub fn ratio_to(&self, discriminant: &Int) -> Option<(Int, Int)> {
        let product = &self.factor * discriminant;
        let root = Some(product.isqrt()).filter(|root| root.pow(2) == product)?;
        let common: Int = root.big().gcd(&discriminant.big()).into();
        Some((root.div_floor(&common), discriminant.div_floor(&common)))
    }
}

/// The `D` of metallic digits.
pub(crate) fn discriminant(factor: u8) -> Int {
    (usize::from(factor).pow(2) + 4).into()
}

fn quadratic(expr: &Expr) -> Option<Quadratic> {
    let one = Linear::unknown(Expr::TRUE);
    let mut total: Quadratic = Linear::constant(Int::ZERO);
    for (term, coefficient) in homogeneous(expr).terms {
        let part = match &term {
            Expr::Binary(Op::Mul, left, right) => product(&homogeneous(left), &homogeneous(right))?,
            Expr::Binary(Op::Pow, base, exponent) if **exponent == Expr::int(2) => {
                product(&homogeneous(base), &homogeneous(base))?
            }
            _ => product(&Linear::unknown(term), &one)?,
        };
        total = total.plus_times(&coefficient, &part);
    }
    Some(total)
}

/// `expr` as a sum whose constant is a multiple of the term 1.
fn homogeneous(expr: &Expr) -> Linear<Expr> {
    let mut sum = expr.linear();
    let constant = std::mem::take(&mut sum.constant);
    sum.plus_times(&constant, &Linear::unknown(Expr::TRUE))
}

fn product(left: &Linear<Expr>, right: &Linear<Expr>) -> Option<Quadratic> {
    if left.terms.len() * right.terms.len() > MAX_PRODUCTS {
        return None;
    }
    let mut total: Quadratic = Linear::constant(Int::ZERO);
    for (first, a) in &left.terms {
        for (second, b) in &right.terms {
            let pair = [first.min(second).clone(), first.max(second).clone()];
            total = total.plus_times(&(a * b), &Linear::unknown(pair));
        }
    }
    Some(total)
}
