//! Short lists of clauses that give the answers in some rows, by a beam search.

use rustc_hash::FxHashMap;

use super::conditions::{Condition, Question};
use super::pairs;
use super::rows::Rows;
use super::terms::Terms;
use crate::base::budget::Budget;
use crate::base::error::Result;

const MAX_CLAUSES: usize = 5;
/// How many lists are carried on at each length, and for how many of those two terms are compared.
const BEAM: usize = 12;
const COMPARED: usize = 4;
/// The most conditions that are tried before a verdict, and the most that are tried in an xor with any other.
const MAX_GUARDS: usize = 60_000;
const MAX_PARTNERS: usize = 1000;
/// The most that a verdict may cost, unless it is the last, and how many such are tried in one place.
const MAX_EARLY_VERDICT: u8 = 12;
const EARLY_VERDICTS: usize = 4;
/// The rules that are kept, and how much more than the cheapest they may cost. A cheap one may be wrong elsewhere, or obscure.
const MAX_FOUND: usize = 40;
const SLACK: u8 = 10;
/// About what it costs to decide all the rows.
const WHOLE_COST: f64 = 26.0;

/// A question, or its opposite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Literal {
    pub question: Question,
    pub is_negated: bool,
    /// Those where it holds.
    rows: Rows,
    cost: u8,
}

/// The first clause whose condition holds gives the answer, and else the xor of `last`.
#[derive(Clone, Debug, Default)]
pub(super) struct Clauses {
    /// Each condition with its verdict.
    pub first: Vec<[Literal; 2]>,
    pub last: Vec<Literal>,
    pub cost: u8,
}

/// The first clauses of a rule, and the rows that they leave.
#[derive(Clone)]
struct Draft {
    clauses: Clauses,
    left: Rows,
}

/// What the rows are to be told.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    /// That just these are won.
    Wins(Rows),
    /// Their values. Each of these is a term, with the rows where it is right.
    Values(&'a [Condition]),
}

pub(super) struct Search<'a> {
    pub terms: &'a Terms<'a>,
    /// Cheapest first.
    pub conditions: &'a [Condition],
    pub goal: Goal<'a>,
    /// Only a rule that costs less is of interest.
    pub bound: u8,
    pub found: Vec<Clauses>,
}

impl Condition {
    fn literal(&self, is_negated: bool) -> Literal {
        Literal {
            question: self.question,
            is_negated,
            rows: self.rows.unless(is_negated),
            cost: self.cost,
        }
    }
}

fn below(conditions: &[Condition], cost: u8) -> &[Condition] {
    &conditions[..conditions.partition_point(|own| own.cost < cost)]
}

/// The bits that it takes to list so many won rows among all these.
pub(super) fn information(won: f64, all: f64) -> f64 {
    let bits = |count: f64| {
        if count > 0.0 {
            count * (all / count).log2()
        } else {
            0.0
        }
    };
    bits(won) + bits(all - won)
}

impl<'a> Search<'a> {
    /// Adds rules that are right in `rows`, until the budget runs out.
    pub fn run(&mut self, rows: Rows, budget: &Budget) -> Result<()> {
        let for_pairs = budget.left() / (4 * COMPARED as u64);
        let mut beam: Vec<Draft> = vec![Draft {
            clauses: Clauses::default(),
            left: rows,
        }];
        for length in 1..=MAX_CLAUSES {
            let mut next: Vec<Draft> = Vec::new();
            for (rank, draft) in beam.iter().enumerate() {
                self.finish(draft, budget)?;
                if length <= 2 && rank < COMPARED {
                    self.finish_by_comparing(draft, &budget.at_most(for_pairs));
                }
                if length < MAX_CLAUSES {
                    next.extend(self.extended(draft, budget)?);
                }
            }
            let promise = |draft: &Draft| {
                let share = self.doubt(draft.left) / self.doubt(rows);
                f64::from(draft.clauses.cost) + WHOLE_COST * share.sqrt()
            };
            next.sort_by(|one, other| promise(one).total_cmp(&promise(other)));
            beam.clear();
            for draft in next {
                if beam.len() < BEAM && beam.iter().all(|own| own.left != draft.left) {
                    beam.push(draft);
                }
            }
        }
        Ok(())
    }

    /// How much is still to be said of these rows.
    fn doubt(&self, rows: Rows) -> f64 {
        match self.goal {
            Goal::Wins(won) => information((rows & won).count().into(), rows.count().into()),
            Goal::Values(_) => rows.count().into(),
        }
    }

    /// The verdicts, the rows where each is to hold, and whether it may be negated.
    fn verdicts(&self) -> (&'a [Condition], Rows, &'static [bool]) {
        match self.goal {
            Goal::Wins(won) => (self.conditions, won, &[false, true]),
            Goal::Values(values) => (values, Rows::ALL, &[false]),
        }
    }

    /// What the rest of `draft` must cost less than.
    fn room(&self, draft: &Draft) -> u8 {
        self.bound.saturating_sub(draft.clauses.cost)
    }

    fn keep(&mut self, draft: &Draft, last: Vec<Literal>, cost: u8) {
        if cost >= self.room(draft) {
            return;
        }
        let (first, cost) = (draft.clauses.first.clone(), draft.clauses.cost + cost);
        let place = self.found.partition_point(|own| own.cost <= cost);
        self.found.insert(place, Clauses { first, last, cost });
        self.found.truncate(MAX_FOUND);
        let dearest = self
            .found
            .get(MAX_FOUND - 1)
            .map_or(u8::MAX, |own| own.cost);
        self.bound = self.bound.min(cost + SLACK).min(dearest);
    }

    /// Keeps the rules that end `draft` with one verdict, or with the xor of two.
    fn finish(&mut self, draft: &Draft, budget: &Budget) -> Result<()> {
        const XOR: u8 = 3;
        const MAX_ENDINGS: usize = 3;
        let (verdicts, wanted, negations) = self.verdicts();
        let (left, room) = (draft.left, self.room(draft));
        budget.spend(below(verdicts, room).len() / 2)?;
        let all = below(verdicts, room).iter();
        let endings = all.filter_map(|verdict| {
            let is_right = |&&is_negated: &&bool| {
                ((verdict.rows ^ wanted).unless(is_negated) & left).is_empty()
            };
            Some((verdict, *negations.iter().find(is_right)?))
        });
        for (verdict, is_negated) in endings.take(MAX_ENDINGS) {
            self.keep(draft, vec![verdict.literal(is_negated)], verdict.cost);
        }
        let (Goal::Wins(_), Some(row)) = (self.goal, left.members().next()) else {
            return Ok(());
        };
        // A set and its opposite have one key.
        let key = |rows: Rows| rows.unless(rows.has(row)) & left;
        let partners = verdicts.iter().take(MAX_PARTNERS).skip(1).rev();
        let partners: FxHashMap<Rows, &Condition> =
            partners.map(|own| (key(own.rows ^ wanted), own)).collect();
        let others = below(verdicts, self.room(draft).saturating_sub(2 * XOR));
        let others = &others[..others.len().min(MAX_GUARDS)];
        budget.spend(2 * others.len() + 4 * MAX_PARTNERS)?;
        let endings =
            (others.iter().skip(1)).filter_map(|own| Some([own, partners.get(&key(own.rows))?]));
        for [one, other] in endings.take(MAX_ENDINGS) {
            let is_negated = (one.rows ^ other.rows ^ wanted).has(row);
            let last = vec![one.literal(false), other.literal(is_negated)];
            self.keep(draft, last, one.cost + other.cost + XOR);
        }
        Ok(())
    }

    fn finish_by_comparing(&mut self, draft: &Draft, budget: &Budget) {
        if let Goal::Wins(won) = self.goal
            && self.doubt(draft.left) > 0.0
        {
            for found in pairs::deciding(self.terms, draft.left, won, self.room(draft), budget) {
                self.keep(draft, vec![found.literal(false)], found.cost);
            }
        }
    }

    /// Adds each rule that was found with the cheapest conditions that serve as well. The search took those that decide the most.
    pub fn tidy(&mut self, rows: Rows) {
        const TIDIED: usize = 8;
        let wanted = self.verdicts().1;
        for mut clauses in self.found.clone().into_iter().take(TIDIED) {
            let before = clauses.cost;
            // Where the clauses after the one in hand are wrong.
            let mut later = clauses
                .last
                .iter()
                .fold(wanted, |wrong, own| wrong ^ own.rows);
            for at in (0..clauses.first.len()).rev() {
                let reaching =
                    (clauses.first[..at].iter()).fold(rows, |left, own| left & !own[0].rows);
                let [guard, verdict] = &mut clauses.first[at];
                let wrong = verdict.rows ^ wanted;
                let cheaper = below(self.conditions, guard.cost)
                    .iter()
                    .take(MAX_PARTNERS)
                    .skip(1);
                let mut both = cheaper.flat_map(|own| [own.literal(false), own.literal(true)]);
                let mistakes = |guard: &Literal| (guard.rows & wrong) ^ (!guard.rows & later);
                if let Some(plainer) = both.find(|own| (mistakes(own) & reaching).is_empty()) {
                    clauses.cost -= guard.cost - plainer.cost;
                    *guard = plainer;
                }
                later = mistakes(guard);
            }
            if clauses.cost < before {
                let place = self.found.partition_point(|own| own.cost <= clauses.cost);
                self.found.insert(place, clauses);
            }
        }
    }

    /// The verdicts that are right in the most of `rows` for their costs, each with its cost and the rows where it is wrong.
    fn early_verdicts(&self, rows: Rows) -> Vec<(Literal, u8, Rows)> {
        let (verdicts, wanted, negations) = self.verdicts();
        let cheap = below(verdicts, MAX_EARLY_VERDICT + 1)
            .iter()
            .take(MAX_GUARDS / 8);
        let both = cheap.flat_map(|verdict| {
            negations.iter().map(move |&is_negated| {
                let wrong = (verdict.rows ^ wanted).unless(is_negated) & rows;
                (verdict.literal(is_negated), verdict.cost, wrong)
            })
        });
        // A constant is tried whatever it gets wrong.
        let (mut plain, mut rest): (Vec<_>, Vec<_>) = both.partition(|own| own.1 <= 2);
        plain.retain(|own| own.2 != rows);
        let demerit =
            |own: &(Literal, u8, Rows)| 16 * own.2.count() + u32::from(own.1) * rows.count() / 3;
        rest.sort_by_cached_key(demerit);
        rest.dedup_by_key(|own| own.2);
        plain.extend(rest.into_iter().take(EARLY_VERDICTS));
        plain
    }

    /// `draft` with one more clause: for each verdict and each cost, the one that decides the most rows.
    fn extended(&self, draft: &Draft, budget: &Budget) -> Result<Vec<Draft>> {
        /// The least that a last verdict can cost after it.
        const ENDING: u8 = 2;
        let mut drafts: Vec<Draft> = Vec::new();
        budget.spend(MAX_GUARDS.min(4 * self.conditions.len()))?;
        for (verdict, verdict_cost, wrong) in self.early_verdicts(draft.left) {
            let own_cost = verdict_cost + if verdict_cost == 0 { 1 } else { 3 };
            let guards = below(
                self.conditions,
                self.room(draft).saturating_sub(own_cost + ENDING),
            );
            let guards = &guards[..guards.len().min(MAX_GUARDS)];
            budget.spend(guards.len() / 2)?;
            let mut most: u32 = 0;
            for level in guards.chunk_by(|one, other| one.cost == other.cost) {
                let safe = level.iter().filter_map(|guard| {
                    let hits = guard.rows & wrong;
                    let is_negated = hits == wrong;
                    let decided = (is_negated || hits.is_empty())
                        .then(|| guard.rows.unless(is_negated) & draft.left)?;
                    Some((decided.count(), guard.literal(is_negated), decided))
                });
                let best = safe.rev().max_by_key(|own| own.0);
                let Some((count, guard, decided)) =
                    best.filter(|own| own.0 > most && own.2 != draft.left)
                else {
                    continue;
                };
                most = count;
                let mut clauses = draft.clauses.clone();
                clauses.first.push([guard, verdict]);
                clauses.cost += level[0].cost + own_cost;
                drafts.push(Draft {
                    clauses,
                    left: draft.left ^ decided,
                });
            }
        }
        Ok(drafts)
    }
}
