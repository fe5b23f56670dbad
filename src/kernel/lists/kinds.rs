//! Sorting piles into finitely many kinds: by what a pile adds to the totals, and what it can add after a move.
//!
//! Which kinds there are depends on the parameters, and so do the conditions on the totals. So the
//! parameters are sorted too, into finitely many situations.

use std::collections::{BTreeMap, BTreeSet};

use super::{Action, Change, Condition, Monoid, Total, Value};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::formula::Formula;
use crate::kernel::frame::{Frame, Space};

/// The most values of one pile alone, ways to give them to the parts of a split, and kinds or situations.
const MAX_OF_ONE: usize = 130;
const MAX_SPLITS: usize = 1024;
const MAX_CLASSES: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PileKind {
    pub value: Value,
    /// For each action, the values of what it can leave of the pile.
    pub after: Vec<Vec<Value>>,
}

/// Values of the parameters that cannot be told apart.
pub(super) struct Situation {
    /// The variables at one such value.
    pub numbers: Vec<Int>,
    /// All the kinds of pile there, each with one pile of it.
    pub kinds: BTreeMap<PileKind, Int>,
    /// For each value of a list, whether each condition holds; unless one cannot be evaluated.
    pub truths: Vec<Option<Vec<bool>>>,
}

pub(super) struct Classifier<'a> {
    /// Of the member and the other numbers. It must not narrow the numbers through the member.
    pub space: Space,
    /// How many variables that is.
    pub variables: usize,
    pub is_member: Expr,
    pub totals: &'a [Total],
    /// They leave only members.
    pub actions: &'a [&'a Action],
    pub conditions: &'a [&'a Condition],
    pub budget: &'a Budget,
}

/// What is asked of one pile: whether it has this value, or whether this action can leave it.
struct PileTest {
    action: Option<usize>,
    value: Value,
    formula: Formula,
}

/// For each value of a list, where a condition fails to evaluate, and then where each holds.
type TruthConditions = Vec<Vec<Expr>>;

fn too_many(things: &str) -> Error {
    Error::undecided(format!("the rule tells too many {things} apart"))
}

impl Classifier<'_> {
    /// The values that lists have, and situations that cover all the numbers.
    pub fn classify(&self) -> Result<(Monoid, Vec<Situation>)> {
        let mut monoid = Monoid::new(self.totals);
        let of_one = self.values_of_one(&mut monoid)?;
        let mut next: Value = 0;
        while next < monoid.count() {
            self.budget.spend(16 * of_one.len())?;
            for &value in &of_one {
                monoid.join(next, value)?;
            }
            next += 1;
        }
        let questions = self.questions(&of_one, &mut monoid)?;
        let verdicts = self.verdicts(&monoid)?;
        let tests: BTreeSet<&Expr> = verdicts.iter().flatten().collect();
        let tests: Vec<&Expr> = tests.into_iter().collect();

        let mut formulas: Vec<Formula> = vec![Expr::TRUE.into(), self.is_member.clone().into()];
        formulas.extend(questions.iter().map(|question| question.formula.clone()));
        formulas.extend(tests.iter().map(|&test| test.clone().into()));
        let mut situations: Vec<Situation> = Vec::new();
        for frame in self.space.frames(formulas, self.budget)? {
            for new in self.situations(&frame, &questions, &tests, &verdicts)? {
                let is_same = |old: &Situation| {
                    old.truths == new.truths && old.kinds.keys().eq(new.kinds.keys())
                };
                if !situations.iter().any(is_same) {
                    situations.push(new);
                }
            }
        }
        Ok((monoid, situations))
    }

    /// Asks for a member with a new value until there is none.
    fn values_of_one(&self, monoid: &mut Monoid) -> Result<Vec<Value>> {
        let example = |condition: Expr| {
            let formula = Formula::from(self.is_member.clone()).and(condition);
            self.space.example(formula, self.variables, self.budget)
        };
        let failures = self.totals.iter().map(|total| total.term.failure());
        if example(Expr::any(failures.collect::<Result<Vec<Expr>>>()?))?.is_some() {
            return Err(Error::undecided(
                "the rule can fail at some pile, as by dividing by zero",
            ));
        }
        let mut values: Vec<Value> = Vec::new();
        let mut is_known: Vec<Expr> = Vec::new();
        while let Some(variables) = example(!Expr::any(is_known.clone()))? {
            if values.len() == MAX_OF_ONE {
                return Err(too_many("piles"));
            }
            let terms = self.totals.iter();
            let terms = terms.map(|total| total.term.eval(&variables, self.budget));
            let value = monoid.number(terms.collect::<Result<_>>()?)?;
            is_known.push(self.has_value(&Expr::Var(0), value, monoid)?);
            values.push(value);
        }
        Ok(values)
    }

    fn has_value(&self, member: &Expr, value: Value, monoid: &Monoid) -> Result<Expr> {
        let mut conditions: Vec<Expr> = Vec::new();
        for (total, wanted) in self
            .totals
            .iter()
            .zip(monoid.totals(value).unwrap_or_default())
        {
            let term = total.term_of(member, 0, self.budget)?;
            conditions.push(match wanted.as_bool() {
                Some(true) if term.is_boolean() => term,
                Some(false) if term.is_boolean() => !term,
                _ => term.op(Op::Eq, wanted),
            });
        }
        Ok(Expr::all(conditions))
    }

    fn questions(&self, of_one: &[Value], monoid: &mut Monoid) -> Result<Vec<PileTest>> {
        let mut questions: Vec<PileTest> = Vec::new();
        for &value in of_one {
            questions.push(PileTest {
                action: None,
                value,
                formula: self.has_value(&Expr::Var(0), value, monoid)?.into(),
            });
        }
        for (number, action) in self.actions.iter().enumerate() {
            let mut ways: BTreeMap<Value, Vec<Formula>> = BTreeMap::new();
            for change in &action.changes {
                for (value, leaves_it) in self.leavings(change, of_one, monoid)? {
                    ways.entry(value).or_default().push(Formula::Exists {
                        names: change.names.clone(),
                        such_that: change.exists.clone(),
                        body: Box::new(leaves_it.into()),
                    });
                }
            }
            questions.extend(ways.into_iter().map(|(value, ways)| PileTest {
                action: Some(number),
                value,
                formula: Formula::Any(ways),
            }));
        }
        Ok(questions)
    }

    /// Each way to give values to the parts of `change`: what they add up to, and where they have them.
    fn leavings(
        &self,
        change: &Change,
        of_one: &[Value],
        monoid: &mut Monoid,
    ) -> Result<Vec<(Value, Expr)>> {
        let mut ways: Vec<(Value, Expr)> = vec![(Monoid::EMPTY, Expr::TRUE)];
        for part in &change.parts {
            if ways.len() * of_one.len() > MAX_SPLITS {
                return Err(too_many("splits"));
            }
            for (so_far, condition) in std::mem::take(&mut ways) {
                for &value in of_one {
                    let has_it = self.has_value(part, value, monoid)?;
                    let condition = Expr::all([condition.clone(), has_it]);
                    ways.push((monoid.join(so_far, value)?, condition));
                }
            }
        }
        Ok(ways)
    }

    fn verdicts(&self, monoid: &Monoid) -> Result<TruthConditions> {
        let mut verdicts: TruthConditions = Vec::new();
        for value in 0..monoid.count() {
            let totals = monoid.totals(value);
            let mut row: Vec<Expr> = vec![Expr::FALSE];
            for condition in self.conditions {
                let holds = condition.at(totals.as_deref());
                self.budget.spend(8 * holds.size())?;
                match holds.failure() {
                    Ok(failure) => {
                        row[0] = Expr::any([row[0].clone(), failure]);
                        row.push(holds.as_test());
                    }
                    // Such as the `min` of no piles.
                    Err(_) if totals.is_none() => row[0] = Expr::TRUE,
                    Err(outside) => return Err(outside),
                }
            }
            verdicts.push(row);
        }
        Ok(verdicts)
    }

    /// The formulas of `frame` are true, that of a member, the `questions` and the `tests`, which are sorted.
    fn situations(
        &self,
        frame: &Frame,
        questions: &[PileTest],
        tests: &[&Expr],
        verdicts: &TruthConditions,
    ) -> Result<Vec<Situation>> {
        let budget = self.budget;
        let sets = frame.sets(budget)?;
        let (answers, passes) = sets[2..].split_at(questions.len());
        let of_member = frame.tracks_of(0);
        let for_some_pile = |set: &Automaton| {
            set.clone()
                .exists(|track| of_member.contains(&track), budget)
        };
        let kinds = classes(&sets[1], answers, budget)?;
        let marks = kinds.iter().map(|kind| &kind.0).chain(passes);
        let marks: Vec<Automaton> = marks.map(for_some_pile).collect::<Result<_>>()?;

        let mut situations: Vec<Situation> = Vec::new();
        for (region, marked) in classes(&for_some_pile(&sets[0])?, &marks, budget)? {
            let (occurs, passed) = marked.split_at(kinds.len());
            let point = one_of(&region, budget)?;
            let mut situation = Situation {
                numbers: frame.example(&point.and(&sets[0], budget)?, self.variables, budget)?,
                kinds: BTreeMap::new(),
                truths: Vec::new(),
            };
            for ((piles, answers), _) in kinds.iter().zip(occurs).filter(|kind| *kind.1) {
                let pile = frame.example(&piles.and(&point, budget)?, 1, budget)?;
                let kind = self.kind(questions, answers);
                situation.kinds.insert(kind, pile[0].clone());
            }
            let holds = |test: &Expr| passed[tests.partition_point(|&other| other < test)];
            for row in verdicts {
                let truths = (!holds(&row[0])).then(|| row[1..].iter().map(holds).collect());
                situation.truths.push(truths);
            }
            situations.push(situation);
        }
        Ok(situations)
    }

    fn kind(&self, questions: &[PileTest], answers: &[bool]) -> PileKind {
        let mut kind = PileKind {
            value: Monoid::EMPTY,
            after: vec![Vec::new(); self.actions.len()],
        };
        for (question, _) in questions.iter().zip(answers).filter(|pair| *pair.1) {
            match question.action {
                Some(action) => kind.after[action].push(question.value),
                None => kind.value = question.value,
            }
        }
        kind
    }
}

/// The parts of `whole` that no set of `marks` cuts, each with whether it lies in each of those.
fn classes(
    whole: &Automaton,
    marks: &[Automaton],
    budget: &Budget,
) -> Result<Vec<(Automaton, Vec<bool>)>> {
    let mut classes: Vec<(Automaton, Vec<bool>)> = vec![(whole.clone(), Vec::new())];
    classes.retain(|class| !class.0.is_empty());
    for mark in marks {
        for (class, marked) in std::mem::take(&mut classes) {
            let sides = [class.without(mark, budget)?, class.and(mark, budget)?];
            for (side, is_in) in sides.into_iter().zip([false, true]) {
                if !side.is_empty() {
                    classes.push((side, [&marked[..], &[is_in]].concat()));
                }
            }
        }
        if classes.len() > MAX_CLASSES {
            return Err(too_many("piles and parameters"));
        }
    }
    Ok(classes)
}

/// The set of just one member of a set that is not empty.
fn one_of(set: &Automaton, budget: &Budget) -> Result<Automaton> {
    let count = set.tracks().last().map_or(0, |last| last + 1);
    let tuple = set.example(count).unwrap_or_default();
    set.tracks().iter().try_fold(set.clone(), |set, &track| {
        set.and_where(&Expr::Var(track).with(Op::Eq, tuple[track].clone()), budget)
    })
}
