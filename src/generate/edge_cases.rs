//! The edge cases of a rule over a list, such as piles that are all even, which a random list almost never is.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::random::below;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Game, State};
use crate::kernel::lists::{Total, Totals};
use crate::play::cases::Sampler;

/// How far from a member another of the wanted kind is looked for, and how many members lend their kind.
const NEAR: i64 = 8;
const SAMPLES: usize = 8;
/// The most members that differ from all the others in kind.
const MAX_ODD_ONES: usize = 3;

/// What the terms of a rule make of one member.
type MemberKind = SmallVec<[Int; 4]>;

/// Sorts the members of the list of piles into the few kinds that a rule tells apart.
pub(super) struct EdgeCases {
    list: usize,
    terms: Vec<Expr>,
}

impl EdgeCases {
    /// There are some if `formula` tells kinds apart and each case has its own list of piles.
    pub fn new(game: &Game, formula: &Expr, own: &[Field]) -> Option<Self> {
        let list = game.lists().first().filter(|list| list.start.is_none())?.id;
        let totals = Totals::new(list);
        // The totals that it has are of use even if it asks more of the list.
        let _ = totals.condition(formula);
        let finite = totals.all().into_iter().filter(Total::is_finite);
        let terms: Vec<Expr> = finite.map(|total| total.term).collect();
        (own.contains(&Field::List(list)) && !terms.is_empty()).then_some(Self { list, terms })
    }

    /// Makes the members all of one kind, but for a few.
    pub fn shape(
        &self,
        case: &mut State,
        sampler: &mut Sampler<'_>,
        budget: &Budget,
    ) -> Option<()> {
        let mut members = case.lists[self.list].to_vec();
        let bounds = &sampler.members[self.list];
        let rng = &mut sampler.rng;
        let mut values = case.values.clone();
        let mut kind_of = |member: &Int| -> Option<MemberKind> {
            values[0] = member.clone();
            let terms = self
                .terms
                .iter()
                .map(|term| term.eval(&values, budget).ok());
            bounds.contains(member).then(|| terms.collect())?
        };
        let near = |member: Int| {
            let steps = (0..=NEAR).flat_map(|step| [step, -1 - step]);
            steps.map(move |step| &member + &Int::from(step))
        };

        let mut centres: Vec<Int> = vec![members.first()?.clone(), bounds.low.clone()?];
        centres.extend(
            (0..SAMPLES.min(members.len())).map(|_| members[below(rng, members.len())].clone()),
        );
        let nodes = self.terms.iter().flat_map(Expr::nodes);
        centres.extend(nodes.filter_map(|node| match node {
            _ if node.mentions(|variable| variable == 0) => None,
            _ => case.eval(node, budget).ok(),
        }));
        // In a short list most of them are the same.
        let centres: IndexSet<Int, FxBuildHasher> = centres.into_iter().collect();
        let mut kinds: Vec<(MemberKind, Int)> = Vec::new();
        for member in centres.into_iter().flat_map(near) {
            if let Some(kind) = kind_of(&member)
                && kinds.iter().all(|known| known.0 != kind)
            {
                kinds.push((kind, member));
            }
        }

        let common = kinds.get(below(rng, kinds.len().max(1)))?;
        let mut wanted: Vec<&(MemberKind, Int)> = vec![common; members.len()];
        for _ in 0..below(rng, 2 * MAX_ODD_ONES).saturating_sub(MAX_ODD_ONES - 1) {
            wanted[below(rng, members.len())] = &kinds[below(rng, kinds.len())];
        }
        for (member, (kind, example)) in members.iter_mut().zip(wanted) {
            let alike = near(member.clone()).find(|other| kind_of(other).as_ref() == Some(kind));
            *member = alike.unwrap_or_else(|| example.clone());
        }
        case.lists[self.list] = members.into();
        Some(())
    }
}
