//! What `output` prints for a case.

use crate::base::obstacle::Obstacle;
use std::cell::{OnceCell, RefCell};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Engine, Solver};
use crate::base::budget::{self, Budget};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::{Fate, Player};
use crate::kernel::expr::{Ask, List, Oracle, Scope, Term, Value};
use crate::kernel::game::{Game, Output, State, Text, written_out};
use crate::play::Position;

/// The most bytes for one case, and the most numbers in all the positions of `winning`.
const MAX_BYTES: usize = 1 << 28;
const MAX_NUMBERS: usize = 1 << 24;

/// Is told of each start that is asked about: its single piles, the runs of its lists, and its starter.
/// A fate that it gives is taken for the answer.
pub(crate) type Listener<'a> =
    &'a dyn Fn(&[Int], &[Vec<(Int, Int)>], Player) -> Result<Option<Fate>>;

/// Says in the solver's place whether a player wins moving first: from the case's start, or from another position.
pub(crate) type Verdicts<'a> = &'a dyn Fn(Option<&Position>, Player) -> Result<bool>;

impl Solver {
    /// The lines for a case that is complete and within the limits.
    pub(crate) fn answer(
        &mut self,
        output: &Output,
        case: &State,
        first: Player,
        listener: Option<Listener<'_>>,
        budget: &Budget,
    ) -> Result<String> {
        self.lines(output, case, first, listener, None, budget)
    }

    /// The same if `verdicts` are right. The solver only lists moves, and keeps nothing of them.
    pub(crate) fn answer_by(
        &mut self,
        verdicts: Verdicts<'_>,
        output: &Output,
        case: &State,
        first: Player,
        budget: &Budget,
    ) -> Result<String> {
        self.lines(output, case, first, None, Some(verdicts), budget)
    }

    /// The positions that `first` can leave of the start of `case`, and that the verdicts call lost.
    fn winning_by(
        &mut self,
        wins: Verdicts<'_>,
        case: &State,
        first: Player,
        budget: &Budget,
    ) -> Result<Vec<Position>> {
        let mut winning: Vec<Position> = Vec::new();
        if wins(None, first)? {
            self.enter(case);
            let start = self.game.start_of(case, budget)?;
            for target in self.moves(&start, first, false, usize::MAX, budget)? {
                if !wins(Some(&target), first.opponent())? {
                    winning.push(target);
                }
            }
        }
        Ok(winning)
    }

    fn lines(
        &mut self,
        output: &Output,
        case: &State,
        first: Player,
        listener: Option<Listener<'_>>,
        verdicts: Option<Verdicts<'_>>,
        budget: &Budget,
    ) -> Result<String> {
        if self.game.problem.open.is_empty() {
            self.game.expect_legal_start(case, budget)?;
        }
        let answers = CaseOracle {
            solver: RefCell::new(self),
            case,
            first,
            listener,
            verdicts,
            winning: OnceCell::new(),
            running_xors: OnceCell::new(),
        };
        let oracle: &dyn Oracle = &answers;
        let mut lines = String::new();
        let mut printer = Printer {
            text: &mut lines,
            separator: "",
            is_empty: true,
            budget,
        };
        printer
            .print(
                &output.0,
                &Scope::new(&case.values, &case.lists).asking(&oracle),
            )
            .map_err(|error| match error.obstacle() {
                None => error.at("in `output`"),
                Some(_) => error,
            })?;
        Ok(lines)
    }
}

/// Writes items with a separator between them.
struct Printer<'a> {
    text: &'a mut String,
    separator: &'a str,
    is_empty: bool,
    budget: &'a Budget,
}

impl Printer<'_> {
    fn item(&mut self, item: &str) -> Result<()> {
        if !std::mem::take(&mut self.is_empty) {
            self.text.push_str(self.separator);
        }
        self.text.push_str(item);
        self.budget.spend(2 + item.len() / 8)?;
        if self.text.len() > MAX_BYTES {
            return Err(budget::out_of_memory("the output of one case"));
        }
        Ok(())
    }

    fn print(&mut self, text: &Text, scope: &Scope<'_>) -> Result<()> {
        let budget = self.budget;
        match text {
            Text::Literal(literal) => self.item(literal),
            Text::Number(number) => self.item(&number.eval_in(scope, budget)?.to_string()),
            Text::List(list) => list
                .each(scope, budget, &mut |value, count| {
                    repeat(count, || self.spread(&value))
                })
                .map(drop),
            Text::Several(texts) => texts.iter().try_for_each(|text| self.print(text, scope)),
            Text::Loop(each) => each
                .each_turn(scope, budget, |inner, count| {
                    repeat(count, || {
                        budget
                            .spend(1)
                            .and_then(|()| self.print(&each.element, inner))
                    })
                })
                .map(drop),
            Text::If(condition, texts) => self.print(
                &texts[usize::from(condition.eval_in(scope, budget)?.is_zero())],
                scope,
            ),
            Text::Join(separator, items) => {
                self.item("")?;
                Printer {
                    text: self.text,
                    separator,
                    is_empty: true,
                    budget,
                }
                .print(items, scope)
            }
            Text::Winner(_) => unreachable!("an output spells its verdicts out"),
        }
    }

    fn spread(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Number(number) => self.item(&number.to_string()),
            list => {
                self.budget.spend(1)?;
                list.runs().try_for_each(|(member, count)| {
                    repeat(&count, || self.spread(&member)).map(drop)
                })
            }
        }
    }
}

fn repeat(count: &Int, mut work: impl FnMut() -> Result<()>) -> Result<ControlFlow<()>> {
    (0..count.index().unwrap_or(usize::MAX)).try_for_each(|_| work())?;
    Ok(ControlFlow::Continue(()))
}

struct CaseOracle<'a> {
    solver: RefCell<&'a mut Solver>,
    case: &'a State,
    first: Player,
    listener: Option<Listener<'a>>,
    verdicts: Option<Verdicts<'a>>,
    winning: OnceCell<Value>,
    /// In a sum: the xor of the values of the first so many piles, from none up.
    running_xors: OnceCell<Vec<Int>>,
}

impl CaseOracle<'_> {
    fn singles(
        &self,
        game: &Game,
        ask: &Ask,
        scope: &Scope<'_>,
        budget: &Budget,
    ) -> Result<Vec<Int>> {
        let value = |pile: usize| match ask.replacement(pile) {
            Some(Term::Number(value)) => value.eval_in(scope, budget),
            _ => Ok(self.case.values[pile].clone()),
        };
        (0..game.singles()).map(value).collect()
    }

    fn lists(
        &self,
        game: &Game,
        ask: &Ask,
        scope: &Scope<'_>,
        budget: &Budget,
    ) -> Result<Vec<Vec<(Int, Int)>>> {
        let runs = |number: usize| match ask.replacement(game.singles() + number) {
            Some(Term::List(list)) => list.runs(scope, budget),
            _ => game.lists()[number].starting_runs(self.case, budget),
        };
        (0..game.lists().len()).map(runs).collect()
    }

    fn tell(&self, ask: &Ask, scope: &Scope<'_>, budget: &Budget) -> Result<Option<Fate>> {
        let Some(listener) = self.listener else {
            return Ok(None);
        };
        let game = Arc::clone(&self.solver.borrow().game);
        listener(
            &self.singles(&game, ask, scope, budget)?,
            &self.lists(&game, ask, scope, budget)?,
            ask.first.unwrap_or(self.first),
        )
    }

    /// In a sum, the xor of the values of a prefix of the starting piles, if that is what `ask` is about.
    fn prefix_xor(&self, ask: &Ask, scope: &Scope<'_>, budget: &Budget) -> Result<Option<Int>> {
        let (whole, end) = match &ask.replaced[..] {
            [(_, Term::List(list))] if let Some(prefix) = list.as_prefix() => prefix,
            _ => return Ok(None),
        };
        let is_the_start = {
            let solver = self.solver.borrow();
            matches!(solver.engine, Engine::Sum(..))
                && matches!(whole, List::Var(id, _) if *id == solver.game.lists()[0].id)
        };
        let end = is_the_start
            .then(|| end.eval_in(scope, budget))
            .transpose()?;
        let Some(end) = end.and_then(|end| end.index()) else {
            return Ok(None);
        };
        if self.running_xors.get().is_none() {
            let mut solver = self.solver.borrow_mut();
            solver.enter(self.case);
            let start = solver.game.start_of(self.case, budget)?;
            solver.wins(&start, self.first, budget)?;
            let mut xors = vec![Int::ZERO];
            for pile in &start.0 {
                let Engine::Sum(_, sum) = &mut solver.engine else {
                    return Ok(None);
                };
                xors.push(
                    &xors[xors.len() - 1]
                        ^ &sum.xor(self.case, std::slice::from_ref(pile), budget)?,
                );
            }
            self.running_xors.get_or_init(|| xors);
        }
        Ok(self
            .running_xors
            .get()
            .map(|xors| xors[end.min(xors.len() - 1)].clone()))
    }

    fn fate(&self, ask: &Ask, scope: &Scope<'_>, budget: &Budget) -> Result<Fate> {
        let first = ask.first.unwrap_or(self.first);
        if ask.replaced.is_empty() {
            return match self.verdicts {
                Some(wins) => wins(None, first).map(Fate::of),
                None => self
                    .solver
                    .borrow_mut()
                    .fate_of_case(self.case, first, budget),
            };
        }
        if self.verdicts.is_none()
            && let Some(xor) = self.prefix_xor(ask, scope, budget)?
        {
            return Ok(Fate::of(!xor.is_zero()));
        }
        // A value may itself ask, so the solver is not held meanwhile.
        let game = Arc::clone(&self.solver.borrow().game);
        let singles = self.singles(&game, ask, scope, budget)?;
        let lists: Vec<Vec<Int>> = self
            .lists(&game, ask, scope, budget)?
            .into_iter()
            .map(written_out)
            .collect::<Result<_>>()?;
        let position = game.position_with(&singles, &lists);
        game.expect_legal(self.case, &position, budget)?;
        if let Some(wins) = self.verdicts {
            return wins(Some(&position), first).map(Fate::of);
        }
        let mut solver = self.solver.borrow_mut();
        if game.lists().is_empty() {
            return solver.fate_of_case(&game.state_at(self.case, &position), first, budget);
        }
        solver.enter(self.case);
        solver.fate(&position, first, budget)
    }
}

impl Oracle for CaseOracle<'_> {
    fn ask(&self, ask: &Ask, scope: &Scope<'_>, budget: &Budget) -> Result<bool> {
        let told = self.tell(ask, scope, budget)?;
        Ok(told.map_or_else(|| self.fate(ask, scope, budget), Ok)?
            == if ask.is_of_a_draw {
                Fate::Draws
            } else {
                Fate::Wins
            })
    }

    fn winning(&self, budget: &Budget) -> Result<Value> {
        if let Some(known) = self.winning.get() {
            return Ok(known.clone());
        }
        self.tell(&Ask::default(), &Scope::new(&[], &[]), budget)?;
        let mut solver = self.solver.borrow_mut();
        let most = MAX_NUMBERS
            / (4 * solver.game.piles.len() + solver.game.start_of(self.case, budget)?.0.len());
        let targets = match self.verdicts {
            Some(wins) => solver.winning_by(wins, self.case, self.first, budget)?,
            None => solver.winning_from(self.case, self.first, most + 1, budget)?,
        };
        if targets.len() > most {
            return Err(Error::stopped(
                Obstacle::Memory,
                "`winning` is past the limit of 2^24 numbers in all",
            ));
        }
        let order = solver.game.declared_order();
        let piles = |target: &Position| {
            Value::list(
                order
                    .iter()
                    .map(|&pile| Value::Numbers(solver.game.pile_in(pile, target).into())),
            )
        };
        let mut positions: Vec<Value> = targets.iter().map(piles).collect();
        positions.sort();
        Ok(self
            .winning
            .get_or_init(|| Value::list(positions.into_iter()))
            .clone())
    }

    fn count_winning(&self, budget: &Budget) -> Result<Int> {
        if self.listener.is_none() && self.verdicts.is_none() && self.winning.get().is_none() {
            let solver = &mut **self.solver.borrow_mut();
            solver.enter(self.case);
            if let Engine::Sum(rules, sum) = &mut solver.engine
                && !rules.changes_length()
            {
                return sum
                    .count_winning(
                        self.case,
                        &solver.game.start_of(self.case, budget)?.0,
                        budget,
                    )
                    .map(Int::from);
            }
        }
        Ok(self.winning(budget)?.length())
    }
}
