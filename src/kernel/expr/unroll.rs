//! Folds of short lists, written out as plain arithmetic.

use super::{Expr, Fold, Gather, Generator, List, Op, TermRef};

/// The longest list that is written out, member by member.
const MAX_UNROLLED: usize = 256;
/// The most nodes in one member, which keeps nested generators from growing without bound.
const MAX_SIZE: usize = 1 << 12;

impl List {
    /// Each possible member with the condition for its being one, if they are few and can be listed.
    fn unrolled(&self) -> Option<Vec<(Expr, Expr)>> {
        let always = |item: Expr| (Expr::TRUE, item);
        let members: Vec<(Expr, Expr)> = match self {
            Self::Values(values) if values.len() <= MAX_UNROLLED => values
                .iter()
                .cloned()
                .map(Expr::Const)
                .map(always)
                .collect(),
            Self::Items(items) => items.iter().cloned().map(always).collect(),
            Self::Range([Expr::Const(start), Expr::Const(stop), Expr::Const(step)])
                if step.is_positive() =>
            {
                let values = std::iter::successors(Some(start.clone()), |value| Some(value + step));
                let values = values
                    .take_while(|value| value < stop)
                    .take(MAX_UNROLLED + 1);
                values.map(Expr::Const).map(always).collect()
            }
            Self::Generator(each) => each.unrolled()?,
            Self::Loop(Gather::Members, each) => each.unrolled()?,
            Self::Join(sides) => [sides[0].unrolled()?, sides[1].unrolled()?].concat(),
            _ => return None,
        };
        (members.len() <= MAX_UNROLLED).then_some(members)
    }
}

impl Generator {
    fn unrolled(&self) -> Option<Vec<(Expr, Expr)>> {
        // A generator within could bind the same number, so those must be gone by now.
        let body = [&self.condition, &self.element];
        if body.iter().any(|part| part.has_lists()) {
            return None;
        }
        let mut members: Vec<(Expr, Expr)> = Vec::new();
        for (is_member, item) in self.source.unrolled()? {
            if (self.condition.size() + self.element.size()).saturating_mul(item.size()) > MAX_SIZE
            {
                return None;
            }
            let [condition, element] = body.map(|part| {
                part.rewrite(&|node| (*node == Expr::Bound(self.binder)).then(|| item.clone()))
            });
            // Python evaluates the item even if nothing uses it, and that may fail.
            if !item.is_total() {
                return None;
            }
            members.push((Expr::And(vec![is_member, condition]).folded(), element));
        }
        Some(members)
    }
}

impl Generator<List> {
    /// The members of all its elements.
    fn unrolled(&self) -> Option<Vec<(Expr, Expr)>> {
        let size = self.condition.size() + TermRef::List(&self.element).terms().len();
        let mut members: Vec<(Expr, Expr)> = Vec::new();
        for (is_member, item) in self.source.unrolled()? {
            if size.saturating_mul(item.size()) > MAX_SIZE
                || !item.is_total()
                || item.has_free_names()
            {
                return None;
            }
            let condition = self.condition.bind(self.binder, &item);
            let mut inner = self.element.bind(self.binder, &item).unrolled()?;
            // An empty turn counts too: it takes time, and its condition may fail.
            if inner.is_empty() {
                inner.push((Expr::FALSE, Expr::int(0)));
            }
            for (is_inner, element) in inner {
                let conditions = vec![is_member.clone(), condition.clone(), is_inner];
                members.push((Expr::And(conditions).folded(), element));
            }
            if members.len() > MAX_UNROLLED {
                return None;
            }
        }
        Some(members)
    }
}

impl Expr {
    /// The same value, with each fold of a short list written out as plain arithmetic.
    pub fn unrolled(&self) -> Self {
        self.rewrite(&|node| {
            let Self::Fold(fold, list) = node else {
                return None;
            };
            let list = list.map(&mut Self::unrolled);
            let written = list
                .unrolled()
                .and_then(|members| fold.written_out(members));
            Some(written.unwrap_or_else(|| Self::Fold(*fold, Box::new(list))))
        })
    }
}

impl Fold {
    fn written_out(self, members: Vec<(Expr, Expr)>) -> Option<Expr> {
        let mut terms: Vec<Expr> = Vec::new();
        for (is_member, element) in members {
            // A term may be skipped, by a short cut or by `len`, only if it cannot fail.
            if !is_member.is_total() || !element.is_total() {
                return None;
            }
            let (term, neutral) = match self {
                Self::Sum | Self::Xor => (element, 0),
                Self::Len => (Expr::int(1), 0),
                Self::Any => (element.with(Op::Ne, 0), 0),
                Self::All => (element.with(Op::Ne, 0), 1),
                Self::Min | Self::Max if is_member == Expr::TRUE => (element, 0),
                Self::Min | Self::Max | Self::Gcd | Self::Lcm => return None,
            };
            terms.push(Expr::If(Box::new([is_member, term, Expr::int(neutral)])).folded());
        }
        match self {
            Self::Any => Some(Expr::any(terms)),
            Self::All => Some(Expr::all(terms)),
            Self::Sum | Self::Len => Some(joined(Op::Add, &terms).unwrap_or(Expr::int(0))),
            Self::Xor => Some(joined(Op::BitXor, &terms).unwrap_or(Expr::int(0))),
            Self::Min => joined(Op::Min, &terms),
            Self::Max => joined(Op::Max, &terms),
            Self::Gcd | Self::Lcm => None,
        }
    }
}

/// Joins by halves, which keeps the tree shallow.
fn joined(op: Op, terms: &[Expr]) -> Option<Expr> {
    if terms.len() <= 1 {
        return terms.first().cloned();
    }
    let (left, right) = terms.split_at(terms.len().div_ceil(2));
    Some(joined(op, left)?.op(op, joined(op, right)?).folded())
}
