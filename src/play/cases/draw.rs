//! Drawing the numbers of a case, each within what the limits leave for it after those before.

use fastrand::Rng;

use super::ends::{MAX_STEPS, end, inequalities};
use super::magnitude::Magnitude;
use super::repair::{Repair, spread};
use super::unless_refused;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::linear::Linear;
use crate::base::random::{below, shuffle};
use crate::kernel::expr::{Expr, Fold, Label, List};
use crate::kernel::game::{Field, Game, Problem, State};

/// How many lists in a chain such as `l < m < r <= n` pass an end on.
const CHAIN: usize = 3;

pub(crate) struct Sampler<'a> {
    game: &'a Game,
    pub problem: &'a Problem,
    /// The ends of each number, and of each list's members. Nothing is drawn for one that lacks an end.
    pub numbers: Vec<Interval>,
    pub members: Vec<Interval>,
    /// What every case must meet: the limits, and then the rest.
    conditions: Vec<Expr>,
    /// For each of them, what it says of one place of the lists, if it says the same of all.
    at_a_place: Vec<Option<Expr>>,
    /// Those that are linear, as `sum >= 0`. They narrow a range. For the others, a number is left to chance
    /// and a list is repaired.
    inequalities: Vec<Linear<Expr>>,
    inequalities_at_a_place: Vec<Linear<Expr>>,
    /// Lists that need no repair, each with the fields that are known before it.
    need_no_repair: Vec<(usize, Vec<Field>)>,
    /// The steps of repairs that no budget has paid for yet.
    pub unpaid: usize,
    pub rng: Rng,
}

impl<'a> Sampler<'a> {
    /// For the cases of `problem`, which is the game's own or adds a layout to it, that meet all that is `given`.
    pub fn new(game: &'a Game, problem: &'a Problem, given: Vec<Expr>, seed: u64) -> Self {
        let limits = problem.limits.iter().map(|limit| limit.condition.clone());
        let legal = game
            .legal
            .conjuncts()
            .into_iter()
            .filter(|_| game.lists().is_empty())
            .cloned();
        let conditions: Vec<Expr> = limits.chain(legal).chain(given).collect();
        let at_a_place: Vec<Option<Expr>> = conditions
            .iter()
            .map(|condition| problem.at_one_place(condition))
            .collect();
        Self {
            game,
            problem,
            inequalities_at_a_place: inequalities(
                at_a_place.iter().flatten().flat_map(Expr::conjuncts),
            ),
            at_a_place,
            need_no_repair: Vec::new(),
            unpaid: 0,
            numbers: problem.bounds.clone(),
            members: problem
                .lists
                .iter()
                .map(|list| list.bounds.clone())
                .collect(),
            inequalities: inequalities(&conditions),
            conditions,
            rng: Rng::with_seed(seed),
        }
    }

    pub fn conditions(&self) -> &[Expr] {
        &self.conditions
    }

    /// A whole valid case, unless this draw makes none.
    pub fn case(&mut self, size: Magnitude, budget: &Budget) -> Result<Option<State>> {
        let (fields, mut case) = (self.fields(), self.problem.blank_case());
        for (index, &field) in fields.iter().enumerate() {
            if let Field::List(list) = field {
                let length = &case.values[self.problem.lists[list].length];
                budget.spend(length.index().unwrap_or(0))?;
            }
            let drawn = self.draw(&mut case, &fields[..index], &[field], &[], size);
            budget.spend(std::mem::take(&mut self.unpaid))?;
            if drawn.is_none() {
                return Ok(None);
            }
        }
        Ok(self
            .complete(self.problem, &mut case, &[], budget)?
            .then_some(case))
    }

    /// All that a case brings, in the order of the input if there is one.
    fn fields(&self) -> Vec<Field> {
        let problem = self.problem;
        if let Some(layout) = &problem.layout {
            return layout.fields().collect();
        }
        let members = self.game.singles()..self.game.piles.len();
        let is_drawn =
            |&variable: &usize| !members.contains(&variable) && !problem.is_worked_out(variable);
        let numbers = (0..problem.variables.len())
            .filter(is_drawn)
            .map(Field::Number);
        numbers
            .chain((0..problem.lists.len()).map(Field::List))
            .collect()
    }

    /// Works out the start of `case`, and returns whether it is valid and meets all the conditions, `extra` too.
    /// `problem` is the sampler's own, less any limits that are known to hold.
    pub fn complete(
        &self,
        problem: &Problem,
        case: &mut State,
        extra: &[Expr],
        budget: &Budget,
    ) -> Result<bool> {
        if !self.game.complete_case_of(problem, case, budget)? {
            return Ok(false);
        }
        for condition in self.conditions[self.problem.limits.len()..]
            .iter()
            .chain(extra)
        {
            if !unless_refused(case.holds(condition, budget))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Draws `fields` into `case`, which holds those that are `known`. `extra` are further conditions.
    /// It fails if they leave some number no value.
    pub fn draw(
        &mut self,
        case: &mut State,
        known: &[Field],
        fields: &[Field],
        extra: &[Expr],
        size: Magnitude,
    ) -> Option<()> {
        let mut known = known.to_vec();
        let further = inequalities(extra);
        for &field in fields {
            let narrow = |bounds: &Interval, term: &Expr| {
                let sums = self.inequalities.iter().chain(&further);
                let ends = sums.filter_map(|sum| end(sum, term, case, &known));
                ends.fold(bounds.clone(), Interval::intersection)
            };
            match field {
                Field::Number(variable) => {
                    let range = narrow(&self.numbers[variable], &Expr::Var(variable));
                    case.values[variable] = self.number(variable, &range, case, size)?;
                }
                // A long list is not worth drawing for numbers that are wrong already.
                Field::List(_) if !self.allows(case, &known) => return None,
                Field::List(list) if let Some(fixed) = &self.problem.lists[list].fixed => {
                    case.lists[list] = fixed.clone();
                }
                Field::List(list) => {
                    let whole = List::Var(list, Label("".into()));
                    let sum = narrow(
                        &Interval::default(),
                        &Expr::Fold(Fold::Sum, Box::new(whole)),
                    );
                    let further: Vec<Expr> = extra
                        .iter()
                        .filter_map(|own| self.problem.at_one_place(own))
                        .collect();
                    let further = inequalities(further.iter().flat_map(Expr::conjuncts));
                    let range = self.member_range(list, &further, case, &known, CHAIN);
                    let length = case.values[self.problem.lists[list].length].index()?;
                    case.lists[list] = self.list_with_sum(length, &range, &sum, size)?.into();
                    self.repair(list, &range, case, &known, size)?;
                }
            }
            known.push(field);
        }
        Some(())
    }

    fn repair(
        &mut self,
        list: usize,
        range: &Interval,
        case: &mut State,
        known: &[Field],
        size: Magnitude,
    ) -> Option<()> {
        if self
            .need_no_repair
            .iter()
            .any(|own| own.0 == list && own.1 == known)
        {
            return Some(());
        }
        let conditions = self.conditions.iter().zip(&self.at_a_place);
        let mut repair = Repair::new(self.problem, list, range, known, conditions);
        if repair.is_needless() {
            self.need_no_repair.push((list, known.to_vec()));
        }
        let repaired = repair.run(case, size, &mut self.rng);
        self.unpaid += repair.steps;
        repaired
    }

    fn number(
        &mut self,
        variable: usize,
        range: &Interval,
        case: &State,
        size: Magnitude,
    ) -> Option<Int> {
        if let Some(formula) = self.problem.formula(variable) {
            let value = case.eval(formula, &Budget::of_steps(MAX_STEPS)).ok()?;
            return range.contains(&value).then_some(value);
        }
        match size {
            Magnitude::Huge if self.problem.sets_a_length(variable) => Magnitude::Greatest,
            _ => size,
        }
        .pick(range, &mut self.rng)
    }

    /// What the linear conditions, the `further` ones too, leave for every member of `list`. Up to `chain` other
    /// lists in a row are taken at the end that leaves the most.
    fn member_range(
        &self,
        list: usize,
        further: &[Linear<Expr>],
        case: &State,
        known: &[Field],
        chain: usize,
    ) -> Interval {
        let member = |list: usize| Expr::Var(self.problem.member_variable(list));
        let own_end = |sum: &Linear<Expr>| {
            sum.terms.get(&member(list))?;
            let mut sum = sum.clone();
            for other in (0..self.members.len()).filter(|&other| other != list) {
                if let Some(factor) = sum.terms.remove(&member(other)) {
                    let ends =
                        self.member_range(other, further, case, known, chain.checked_sub(1)?);
                    let best = if factor.is_negative() {
                        ends.low
                    } else {
                        ends.high
                    }?;
                    sum.constant = &sum.constant + &(&factor * &best);
                }
            }
            end(&sum, &member(list), case, known)
        };
        let ends = self
            .inequalities_at_a_place
            .iter()
            .chain(further)
            .filter_map(own_end);
        ends.fold(self.members[list].clone(), Interval::intersection)
    }

    fn list_with_sum(
        &mut self,
        length: usize,
        range: &Interval,
        sum: &Interval,
        size: Magnitude,
    ) -> Option<Vec<Int>> {
        let share = sum
            .high
            .as_ref()
            .map(|most| most.div_floor(&length.max(1).into()));
        let top = range.high.as_ref()?;
        let range = range.clone().intersection(Interval {
            low: None,
            high: share,
        });
        let mut members = self.list(length, &range, size)?;
        if let Some(least) = &sum.low {
            raise(&mut members, least, top);
        }
        Some(members)
    }

    /// Whether `case` breaks no condition that is on its `known` numbers alone.
    pub fn allows(&self, case: &State, known: &[Field]) -> bool {
        let budget = Budget::of_steps(MAX_STEPS);
        let is_broken = |condition: &Expr| {
            !condition.reads_list(|_| true)
                && !condition.mentions(|variable| !known.contains(&Field::Number(variable)))
                && case.holds(condition, &budget).is_ok_and(|holds| !holds)
        };
        !self.conditions.iter().any(is_broken)
    }

    /// A list in one of the shapes that decide games: random lists nearly all have the same winner.
    fn list(&mut self, length: usize, range: &Interval, size: Magnitude) -> Option<Vec<Int>> {
        let size = match size {
            Magnitude::Huge => Magnitude::Large,
            // Small members beside a large number make a game long.
            Magnitude::Large | Magnitude::Any if self.rng.u8(..6) == 0 => {
                Magnitude::Small(1 << self.rng.u32(..8))
            }
            other => other,
        };
        let mut members: Vec<Int> = (0..length)
            .map(|_| size.pick(range, &mut self.rng))
            .collect::<Option<_>>()?;
        let Some((low, first)) = range.low.clone().zip(members.first().cloned()) else {
            return Some(members);
        };
        if matches!(size, Magnitude::Least | Magnitude::Greatest) {
            return Some(members);
        }
        let rng = &mut self.rng;
        match rng.u8(..12) {
            0 => members.fill(first),
            // Equal pairs cancel in a sum of games.
            1..=3 => {
                (0..length / 2).for_each(|pair| members[2 * pair] = members[2 * pair + 1].clone());
                shuffle(rng, &mut members);
            }
            4 => {
                let step = Int::from([2, 2, 3, 4][below(rng, 4)]);
                for member in &mut members {
                    let down = &*member - &member.mod_floor(&step);
                    *member = if down < low { &down + &step } else { down };
                }
            }
            5 => members[..below(rng, length + 1)].fill(low),
            6 => members.sort(),
            7 => {
                members.sort();
                spread(&mut members, range);
            }
            _ => {}
        }
        Some(members)
    }

    /// Moves some numbers of `case`, or one member of a list, by about `gap`. Where that is the value of
    /// a remainder, a difference or an xor in the rule, it is likely to become zero.
    pub fn nudge(&mut self, case: &mut State, fields: &[Field], gap: &Int) {
        let rng = &mut self.rng;
        let slip = Int::from([0, 0, 0, 1, -1, 2][below(rng, 6)]);
        let step = &if rng.u8(..3) == 0 { gap.clone() } else { -gap } + &slip;
        let is_length = |field: &&Field| matches!(**field, Field::Number(variable) if self.problem.sets_a_length(variable));
        let open: Vec<&Field> = fields.iter().filter(|field| !is_length(field)).collect();
        let surely = below(rng, open.len().max(1));
        for (index, field) in open.into_iter().enumerate() {
            match *field {
                _ if index != surely && rng.u8(..3) > 0 => {}
                Field::Number(variable) => case.values[variable] = &case.values[variable] + &step,
                Field::List(list)
                    if !case.lists[list].is_empty() && self.problem.lists[list].fixed.is_none() =>
                {
                    let mut members = case.lists[list].to_vec();
                    let member = &mut members[below(rng, case.lists[list].len())];
                    *member = if rng.bool() {
                        &*member ^ gap
                    } else {
                        &*member + &step
                    };
                    case.lists[list] = members.into();
                }
                Field::List(_) => {}
            }
        }
    }

    /// Whether each of `fields` is within its ends.
    pub fn is_within(&self, case: &State, fields: &[Field]) -> bool {
        fields.iter().all(|field| match *field {
            Field::Number(variable) => self.numbers[variable].contains(&case.values[variable]),
            Field::List(list) => case.lists[list]
                .iter()
                .all(|member| self.members[list].contains(member)),
        })
    }
}

/// Raises the first members, as far as `top`, until they all add up to `least`.
fn raise(members: &mut [Int], least: &Int, top: &Int) {
    let mut lack = members
        .iter()
        .fold(least.clone(), |lack, member| &lack - member);
    for member in members {
        if !lack.is_positive() {
            break;
        }
        let step = (top - member).min(lack.clone());
        (*member, lack) = (&*member + &step, &lack - &step);
    }
}
