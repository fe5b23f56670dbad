//! Settling a claim by comparing it with a rule that is known to be true, for every length.
//!
//! Both are conditions on a few totals of the list. The tuples of totals that lists can have are found by
//! adding one member at a time until no tuple is new, and the two conditions must agree on all of them.

use std::cell::RefCell;

use super::finite::SummarySearch;
use super::growth::{Growth, MAX_LENGTH, endless};
use super::kinds::Classifier;
use super::members::at_length;
use super::window::is_present;
use super::{Condition, FewValues, MAX_TOTALS, Suspect, Total, Totals, track};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Fold, Label, List, Op};
use crate::kernel::frame::Space;
use crate::kernel::game::{Field, Game, on_each_member};
use crate::kernel::induction::{Claimed, Route};
use crate::kernel::theorem::Theorem;
use crate::kernel::translate::set_of;

/// The small piles that are tried beside one to which a claim gives a wrong value.
const PARTNERS: usize = 200;

impl<S> Theorem<S> {
    /// Proves a claim about a game on a list, or finds a short list where it may be wrong. The caller has
    /// shown `through` this theorem that the claim's player wins just where `truth` holds.
    pub(in crate::kernel) fn compared(
        &self,
        truth: &Expr,
        route: Route,
        claimed: Claimed,
        has_few_values: FewValues,
        budget: &Budget,
    ) -> Result<Result<Theorem<Claimed>, Suspect>> {
        let game = self.game();
        let rules = game.plain_list()?;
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
        let [truth, claim] = [truth, &claimed.formula].map(|own| put(own).with(Op::Ne, 0));
        let differs = truth.op(Op::Ne, claim);
        let known = Expr::all([put(self.assumes()), put(&game.legal), put(&claimed.given)]);
        let list = match piles.origin() {
            List::Var(list, _) => Some(*list),
            _ => None,
        };
        let length = match repeated {
            Some((_, &Expr::Var(times))) => {
                Some(times).filter(|&times| game.problem.is_natural(Field::Number(times)))
            }
            _ => list
                .and_then(|list| game.problem.lists.get(list))
                .map(|input| input.length),
        };
        // A length that play depends on stays a number, and its tie to the list is forgotten.
        let length = length.filter(|&variable| variable >= game.width());
        let mut comparison =
            ClaimComparison::new(game, list, length, &differs, &known, has_few_values, budget);
        comparison
            .of_member
            .extend(repeated.map(|(pile, _)| Expr::Var(0).op(Op::Eq, pile.clone())));
        comparison.has_values = matches!(route, Route::Values(_));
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
                route: Some(route),
                ..claimed
            })),
        })
    }
}

struct ClaimComparison<'a> {
    game: &'a Game,
    list: Option<usize>,
    differs: Expr,
    /// What is known of the numbers, of each member, of the length, and otherwise of the list.
    of_numbers: Vec<Expr>,
    of_member: Vec<Expr>,
    /// That a member is not negative, if that is known. It is among the former.
    least_member: Expr,
    of_length: Vec<Expr>,
    of_list: Vec<Expr>,
    /// Whether the truth is an xor of Grundy values, which are never negative.
    has_values: bool,
    has_few_values: FewValues,
    budget: &'a Budget,
}

impl<'a> ClaimComparison<'a> {
    /// `variable` holds the length of `list`.
    fn new(
        game: &'a Game,
        list: Option<usize>,
        variable: Option<usize>,
        differs: &Expr,
        known: &Expr,
        has_few_values: FewValues,
        budget: &'a Budget,
    ) -> Self {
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
        let is_natural = list.is_none_or(|list| game.problem.is_natural(Field::List(list)));
        let mut comparison = Self {
            game,
            list,
            differs: by_len(differs),
            of_numbers: (1..game.width()).map(natural).collect(),
            of_member: is_natural.then(|| natural(0)).into_iter().collect(),
            least_member: Expr::all(is_natural.then(|| natural(0))),
            of_length: Vec::new(),
            of_list: Vec::new(),
            has_values: false,
            has_few_values,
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
                .all(|node| !node.takes_lists() || Some(*node) == length.as_ref())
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
        let totals = Totals::merging(list, &agree);
        let condition = totals.condition(differs);
        if let Some(suspect) = strays
            .borrow()
            .iter()
            .find_map(|values| self.near(list, differs, values))
        {
            return Ok(Some(suspect));
        }
        let (condition, totals) = (condition?, totals.all());
        let differs = condition.on_tracks();
        // Where the claim has the truth's own xor and no other, its terms need no automaton.
        let is_one_xor = self.has_values && totals.len() == 1 && totals[0].op == Op::BitXor;
        if is_one_xor
            && set_of(
                &Expr::all([Expr::Var(track(0)).with(Op::Ge, 0), differs.clone()]),
                budget,
            )?
            .is_empty()
        {
            return Ok(None);
        }
        let by_kinds = Total::can_be_listed(&totals, self.has_few_values)
            .then(|| self.by_kinds(list, &totals, &condition, &budget.share(0.5)));
        // Sets heed more of the limits, but cannot divide by a parameter.
        match by_kinds {
            Some(Ok(None)) => Ok(None),
            Some(Ok(suspect)) => Ok(self.by_growth(list, &totals, differs).unwrap_or(suspect)),
            _ => self.by_growth(list, &totals, differs),
        }
    }

    /// Goes through the finitely many values of the totals.
    fn by_kinds(
        &self,
        list: usize,
        totals: &[Total],
        differs: &Condition,
        budget: &Budget,
    ) -> Result<Option<Suspect>> {
        // An end such as 10^9 costs frames much, and few claims need it.
        let is_cheap = |condition: &&Expr| {
            let is_large = |node: &&Expr| node.as_int().is_some_and(|value| value.bits() > 8);
            condition.is_total() && !condition.nodes().iter().any(is_large)
        };
        let cheap = |conditions: &[Expr]| Expr::all(conditions.iter().filter(is_cheap).cloned());
        let classifier = Classifier {
            space: Space {
                parameters: 1..self.game.width(),
                domain: Expr::all([cheap(&self.of_numbers), self.least_member.clone()]),
            },
            variables: self.game.problem.variables.len(),
            is_member: cheap(&self.of_member),
            totals,
            actions: &[],
            conditions: &[differs],
            budget,
        };
        let (mut monoid, situations) = classifier.classify()?;
        for situation in &situations {
            let mut search = SummarySearch {
                monoid: &mut monoid,
                situation,
                actions: &[],
                may_be_empty: false,
                budget,
            };
            let truths = &situation.truths;
            if let Some(members) = search
                .shortest(|list| truths[usize::from(list.value)].as_deref() != Some(&[false]))?
            {
                return Ok(Some(Suspect {
                    values: situation.numbers.clone(),
                    list: Some((list, members)),
                }));
            }
        }
        Ok(None)
    }

    /// Adds members to sets of totals until none is new.
    fn by_growth(&self, list: usize, totals: &[Total], differs: &Expr) -> Result<Option<Suspect>> {
        let budget = self.budget;
        let wrong = self.narrowed(set_of(differs, budget)?, &self.of_numbers)?;
        let mut members = self.narrowed(Automaton::constant(true), &self.of_member)?;
        if totals.iter().any(Total::reads_the_place) {
            members = members.and_where(&is_present(0), budget)?;
        }
        let growth = Growth::new(totals, budget)?;
        let mut by_length = vec![growth.alone(&members)?];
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
                        list: Some((list, growth.list_with(tuple, &members, &by_length)?)),
                    }));
                }
                seen = seen.or(latest, budget)?;
            }
            by_length.push(growth.longer(latest, &members)?);
        }
        Err(endless())
    }

    /// False only if no list of this length meets the conditions.
    fn allows(&self, list: usize, length: usize) -> bool {
        (self.of_length.iter().chain(&self.of_list))
            .all(|condition| at_length(condition, list, length).as_bool() != Some(false))
    }
}
