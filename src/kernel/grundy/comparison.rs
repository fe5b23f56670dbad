//! Settling a claim about a sum by comparing it with the xor of the values, for every length.
//!
//! Both are conditions on a few totals of the list. The tuples of totals that lists can have are found by
//! adding one member at a time until no tuple is new, and the two conditions must agree on all of them.

use std::cell::RefCell;

use super::totals::{MAX_TOTALS, Total, Totals, at_length, track};
use super::{Grundy, xor_is_not_zero};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Fold, Label, List, Op};
use crate::kernel::frame::Space;
use crate::kernel::game::{Game, on_each_member};
use crate::kernel::induction::Claimed;
use crate::kernel::theorem::Theorem;
use crate::kernel::translate::set_of;

/// Totals that still take new values on lists this long are taken to do so for ever.
const MAX_LENGTH: usize = 40;
/// The small piles that are tried beside one to which a claim gives a wrong value.
const PARTNERS: usize = 200;

/// Where a claim differs from the truth. It may break a condition that automata cannot express.
#[derive(Debug)]
pub(crate) struct Suspect {
    /// For each variable of a case. Those that the claim and play do not read mean nothing.
    pub values: Vec<Int>,
    /// The number of the case's list that the piles come from, and its members.
    pub list: Option<(usize, Vec<Int>)>,
}

impl Theorem<Grundy> {
    /// Proves a claim about a game on a list, or finds a short list where it may be wrong.
    pub fn compare(
        &self,
        claimed: Claimed,
        budget: &Budget,
    ) -> Result<Result<Theorem<Claimed>, Suspect>> {
        let game = self.game();
        let (Some(rules), Some(value)) = (&game.list, self.statement().function.formula()) else {
            return Err(Error::undecided(
                "the Grundy values have no formula to compare the claim with",
            ));
        };
        let own = List::Var(rules.id, Label("".into()));
        // With no condition the claim is about every position, not only those that `start` gives.
        let is_of_starts = claimed.given != Expr::TRUE;
        let start = rules.start.as_ref().filter(|_| is_of_starts);
        // In `[e] * k` each member is e, which is all that need be known of it.
        let repeated = match start {
            Some(List::Repeat(one, times))
                if let List::Items(items) = &**one
                    && let [pile] = &items[..] =>
            {
                Some((pile, times))
            }
            _ => None,
        };
        let piles = start.filter(|_| repeated.is_none()).cloned().unwrap_or(own);
        let put = |expr: &Expr| expr.with_list(rules.id, &piles).unrolled();
        let truth = xor_is_not_zero(game, value, piles.clone()).unrolled();
        let differs = truth.op(Op::Ne, put(&claimed.formula).with(Op::Ne, 0));
        let known = Expr::all([
            self.assumes().clone(),
            put(&game.legal),
            put(&claimed.given),
        ]);
        let list = match piles.origin() {
            List::Var(list, _) => Some(*list),
            _ => None,
        };
        let length = match repeated {
            Some((_, &Expr::Var(times))) => {
                Some(times).filter(|&times| game.problem.bounds[times].never_below(0))
            }
            _ => list
                .and_then(|list| game.problem.lists.get(list))
                .map(|input| input.length),
        };
        // A length that play depends on stays a number, and its tie to the list is forgotten.
        let length = length.filter(|&variable| variable >= game.width());
        let mut comparison = Comparison::new(game, list, length, &differs, &known, budget);
        comparison
            .of_member
            .extend(repeated.map(|(pile, _)| Expr::Var(0).op(Op::Eq, pile.clone())));
        let mut suspect = comparison.suspect()?;
        if let (
            Some(Suspect {
                values,
                list: Some((_, members)),
            }),
            Some(length),
        ) = (&mut suspect, length)
        {
            values[length] = members.len().into();
        }
        Ok(match suspect {
            Some(suspect) => Err(suspect),
            None => Ok(self.corollary(Claimed {
                through: Some(self.statement().method),
                ..claimed
            })),
        })
    }
}

struct Comparison<'a> {
    game: &'a Game,
    list: Option<usize>,
    differs: Expr,
    /// What is known of the numbers, of each member, of the length, and otherwise of the list.
    of_numbers: Vec<Expr>,
    of_member: Vec<Expr>,
    of_length: Vec<Expr>,
    of_list: Vec<Expr>,
    budget: &'a Budget,
}

impl<'a> Comparison<'a> {
    /// `variable` holds the length of `list`.
    fn new(
        game: &'a Game,
        list: Option<usize>,
        variable: Option<usize>,
        differs: &Expr,
        known: &Expr,
        budget: &'a Budget,
    ) -> Self {
        let input = list.and_then(|list| game.problem.lists.get(list));
        let length =
            list.map(|list| Expr::Fold(Fold::Len, Box::new(List::Var(list, Label("".into())))));
        let by_len = |expr: &Expr| {
            expr.rewrite(&|node| {
                length
                    .clone()
                    .filter(|_| Some(node) == variable.map(Expr::Var).as_ref())
            })
        };
        let natural = |variable: usize| Expr::Var(variable).with(Op::Ge, 0);
        let is_natural = input.is_none_or(|input| input.bounds.never_below(0));
        let mut comparison = Self {
            game,
            list,
            differs: by_len(differs),
            of_numbers: (1..game.width()).map(natural).collect(),
            of_member: is_natural.then(|| natural(0)).into_iter().collect(),
            of_length: Vec::new(),
            of_list: Vec::new(),
            budget,
        };
        for condition in known.conjuncts().into_iter().map(by_len) {
            if !condition.reads_list(|_| true) {
                comparison.of_numbers.push(condition);
            } else if let Some(of_one) = list.and_then(|list| on_each_member(&condition, list)) {
                comparison.of_member.push(of_one);
            } else if condition
                .nodes()
                .iter()
                .all(|node| node.list().is_none() || Some(*node) == length.as_ref())
            {
                comparison.of_length.push(condition);
            } else {
                comparison.of_list.push(condition);
            }
        }
        comparison
    }

    fn suspect(&self) -> Result<Option<Suspect>> {
        let Some(list) = self.list else {
            return self.without_members(&self.differs);
        };
        if self.allows(list, 0)
            && let Some(suspect) = self.without_members(&at_length(&self.differs, list, 0))?
        {
            return Ok(Some(suspect));
        }
        let suspect = self.with_members(list, &self.differs)?;
        if suspect.is_none() || self.of_list.is_empty() {
            return Ok(suspect);
        }
        // Each further total costs much, so these conditions wait until they may matter.
        let narrowed = Expr::all(self.of_list.iter().chain([&self.differs]).cloned());
        Ok(self.with_members(list, &narrowed).unwrap_or(suspect))
    }

    /// The tuples of `set` that meet what automata can express of `conditions`.
    fn narrowed(&self, mut set: Automaton, conditions: &[Expr]) -> Result<Automaton> {
        for condition in conditions {
            match set.and_where(condition, self.budget) {
                Ok(narrowed) => set = narrowed,
                Err(_) => self.budget.check()?,
            }
        }
        Ok(set)
    }

    fn without_members(&self, differs: &Expr) -> Result<Option<Suspect>> {
        let wrong = self.narrowed(set_of(differs, self.budget)?, &self.of_numbers)?;
        Ok(wrong
            .example(self.game.problem.variables.len())
            .map(|values| Suspect {
                values,
                list: self.list.map(|list| (list, Vec::new())),
            }))
    }

    /// A member, with the parameters, for which `other` fails or differs from `term`. Both may divide by a parameter.
    fn difference(&self, term: &Expr, other: &Expr) -> Result<Option<Vec<Int>>> {
        let width = self.game.width();
        let is_of_play = |condition: &&Expr| !condition.mentions(|variable| variable >= width);
        let known = self
            .of_numbers
            .iter()
            .chain(&self.of_member)
            .filter(is_of_play);
        let space = Space {
            parameters: 1..width,
            domain: Expr::all(known.cloned()),
        };
        let differs = Expr::any([other.failure()?, term.clone().op(Op::Ne, other.clone())]);
        space.example(
            differs.into(),
            self.game.problem.variables.len(),
            &self.budget.share(0.3),
        )
    }

    /// The member of `values`, alone or beside one other, if that makes a list where `differs` holds.
    fn near(&self, list: usize, differs: &Expr, values: &[Int]) -> Option<Suspect> {
        let lists = std::iter::once(vec![values[0].clone()])
            .chain((0..PARTNERS).map(|other| vec![other.into(), values[0].clone()]));
        let conditions = Expr::all(
            self.of_length
                .iter()
                .chain(&self.of_list)
                .chain([differs])
                .cloned(),
        );
        let is_member = |member: &Int| {
            let values = [std::slice::from_ref(member), &values[1..]].concat();
            self.of_member
                .iter()
                .all(|condition| condition.holds(&values, self.budget).unwrap_or(false))
        };
        let mut wrong = lists.filter(|members: &Vec<Int>| {
            let conditions = conditions.with_list(list, &List::Values(members[..].into()));
            members.iter().all(is_member) && conditions.holds(values, self.budget).unwrap_or(false)
        });
        wrong.next().map(|members| Suspect {
            values: values.to_vec(),
            list: Some((list, members)),
        })
    }

    fn with_members(&self, list: usize, differs: &Expr) -> Result<Option<Suspect>> {
        let budget = self.budget;
        let strays: RefCell<Vec<Vec<Int>>> = RefCell::default();
        let agree = |term: &Expr, other: &Expr| {
            let difference = self.difference(term, other);
            strays
                .borrow_mut()
                .extend(difference.iter().flatten().cloned());
            matches!(difference, Ok(None))
        };
        let totals = Totals::new(list, &agree);
        let on_tracks = totals.on_tracks(differs);
        if let Some(suspect) = strays
            .borrow()
            .iter()
            .find_map(|values| self.near(list, differs, values))
        {
            return Ok(Some(suspect));
        }
        let (differs, totals) = (on_tracks, totals.all());
        // Where the claim has the truth's own xor and no other, its terms need no automaton.
        let is_one_xor = totals.len() == 1 && totals[0].op == Op::BitXor;
        if is_one_xor
            && set_of(
                &Expr::all([Expr::Var(track(0)).with(Op::Ge, 0), differs.clone()]),
                budget,
            )?
            .is_empty()
        {
            return Ok(None);
        }
        let wrong = self.narrowed(set_of(&differs, budget)?, &self.of_numbers)?;
        let mut single = self.narrowed(Automaton::constant(true), &self.of_member)?;
        for (index, total) in totals.iter().enumerate() {
            single = single.and_where(
                &Expr::Var(track(index)).op(Op::Eq, total.term.clone()),
                budget,
            )?;
        }
        let lists = Lists {
            totals,
            single,
            budget,
        };
        let mut by_length = vec![lists.single.clone().exists(|track| track == 0, budget)?];
        let mut seen = Automaton::constant(false);
        let shortest = (1..MAX_LENGTH / 2)
            .find(|&length| self.allows(list, length))
            .unwrap_or(1);
        while let Some(latest) = by_length.last().filter(|_| by_length.len() <= MAX_LENGTH) {
            if by_length.len() >= shortest {
                if latest.without(&seen, budget)?.is_empty() {
                    return Ok(None);
                }
                if let Some(tuple) = latest.and(&wrong, budget)?.example(track(MAX_TOTALS)) {
                    let values = tuple[..self.game.problem.variables.len()].to_vec();
                    return Ok(Some(Suspect {
                        values,
                        list: Some((list, lists.members(&by_length, tuple)?)),
                    }));
                }
                seen = seen.or(latest, budget)?;
            }
            by_length.push(lists.longer(latest, &by_length[0])?);
        }
        Err(Error::undecided(
            "the totals in the claim take new values on ever longer lists",
        ))
    }

    /// False only if no list of this length meets the conditions.
    fn allows(&self, list: usize, length: usize) -> bool {
        self.of_length
            .iter()
            .all(|condition| at_length(condition, list, length).as_bool() != Some(false))
    }
}

/// The totals that lists can have. Each set holds the case's numbers too.
struct Lists<'a> {
    totals: Vec<Total>,
    /// Each member, on track 0, with the totals of the list that holds it alone.
    single: Automaton,
    budget: &'a Budget,
}

impl Lists<'_> {
    /// The totals after one more member, whose own are in `one`.
    fn longer(&self, lists: &Automaton, one: &Automaton) -> Result<Automaton> {
        let spare = track(2 * MAX_TOTALS);
        let mut set = lists.and(&aside(one), self.budget)?;
        for (index, total) in self.totals.iter().enumerate() {
            let [own, added] = [track(index), track(MAX_TOTALS + index)];
            set = set
                .and_where(
                    &Expr::Var(spare).op(Op::Eq, total.joined(Expr::Var(own), Expr::Var(added))),
                    self.budget,
                )?
                .exists(|track| track == own || track == added, self.budget)?
                .renamed(|track| if track == spare { own } else { track });
        }
        Ok(set)
    }

    /// A list that has the numbers and totals of `tuple`, which is in the last of the sets `by_length`.
    fn members(&self, by_length: &[Automaton], mut tuple: Vec<Int>) -> Result<Vec<Int>> {
        let lost = || Error::undecided("a list with the totals that were found was lost");
        let mut members: Vec<Int> = Vec::new();
        for before in (0..by_length.len()).rev() {
            let mut ways = aside(&self.single);
            if before > 0 {
                ways = ways.and(&by_length[before - 1], self.budget)?;
            }
            for number in ways
                .tracks()
                .to_vec()
                .into_iter()
                .filter(|own| (1..track(0)).contains(own))
            {
                ways = ways.and_where(
                    &Expr::Var(number).with(Op::Eq, tuple[number].clone()),
                    self.budget,
                )?;
            }
            for (index, total) in self.totals.iter().enumerate() {
                let added = Expr::Var(track(MAX_TOTALS + index));
                let whole = if before > 0 {
                    total.joined(Expr::Var(track(index)), added)
                } else {
                    added
                };
                ways = ways.and_where(
                    &whole.with(Op::Eq, tuple[track(index)].clone()),
                    self.budget,
                )?;
            }
            let way = ways.example(track(MAX_TOTALS)).ok_or_else(lost)?;
            tuple[track(0)..].clone_from_slice(&way[track(0)..]);
            members.push(way[0].clone());
        }
        members.sort();
        Ok(members)
    }
}

/// The same set with its totals on the spare tracks.
fn aside(set: &Automaton) -> Automaton {
    set.renamed(|own| {
        if own >= track(0) {
            own + MAX_TOTALS
        } else {
            own
        }
    })
}
