//! The plan of a program that searches only the positions that play reaches. Many problems have huge numbers and few
//! positions, which no bound shows, so its cost is measured: on cases that are drawn at the limits.

use crate::base::player::{Fate, Player};
use crate::kernel::game::{
    Game, ListMove, Output, Selection, Split, State, Sum, Text, written_out,
};
use std::cell::RefCell;

use super::census::{Census, Work};
use super::cost::{self, MAX_BYTES};
use super::tokens::{LENGTH, TokenSum};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::obstacle::Obstacle;
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::judge::input::Input;
use crate::kernel::expr::{CallCost, Expr, List, TermRef};
use crate::play::cases::{Magnitude, Sampler};
use crate::solver::Solver;

/// A drawn case need not be the worst, so a search gets only part of the usual time.
const MAX_STEPS: f64 = 6e8;
/// Our own steps for all the cases that are drawn, and those after which no more is drawn once a few were.
const MEASURING_STEPS: u64 = 450_000_000;
const ENOUGH_STEPS: u64 = 100_000_000;
const FEW_CASES: usize = 3;
const CASES: usize = 40;
const DRAWS: usize = 60;
const SIZES: [Magnitude; 8] = [
    Magnitude::Greatest,
    Magnitude::Large,
    Magnitude::Corner,
    Magnitude::Huge,
    Magnitude::Corner,
    Magnitude::Any,
    Magnitude::Corner,
    Magnitude::Corner,
];

#[derive(Clone)]
pub(crate) struct SearchPlan {
    /// What is searched, in the general form. In a sum, one pile with the moves that leave one.
    pub game: Game,
    /// In a sum, its other moves.
    pub splits: Option<Vec<Split>>,
    /// Where the piles of the sum are the tokens that a list counts.
    pub tokens: Option<TokenSum>,
    /// The level of the layout whose rounds have parameters of their own, and so share no positions.
    pub level: usize,
    /// Holds each pile as far as it was seen to go.
    piles: Vec<Interval>,
    /// The most that are held at once, and the bytes for them.
    pub positions: f64,
    pub bytes: f64,
    /// For a whole file.
    pub steps: f64,
}

impl SearchPlan {
    /// The error says what is too large.
    pub(super) fn new(
        game: &Game,
        input: &Input,
        output: &Output,
        first: Player,
        budget: &Budget,
    ) -> Result<Self> {
        let tokens = TokenSum::of(game, input, output, budget);
        let sum = match &tokens {
            Some(tokens) => Some(Sum::of(&tokens.game(game, &Expr::Var(LENGTH), budget)?)?),
            None => Sum::of(game).ok().filter(|_| game.list.is_some()),
        };
        let parameters = input
            .layout
            .fields()
            .filter(|&field| game.is_parameter(field));
        let mut plan = Self {
            game: sum.as_ref().map_or(game, Sum::heap).in_general_form(),
            splits: sum.map(|sum| sum.splits().to_vec()),
            level: parameters
                .map(|field| input.layout.level_of(field))
                .chain(tokens.as_ref().map(|_| input.layout.depth()))
                .max()
                .unwrap_or(0),
            tokens,
            piles: Vec::new(),
            positions: 0.0,
            bytes: 0.0,
            steps: 0.0,
        };
        let measuring = budget.at_most(MEASURING_STEPS);
        plan.measure(game, input, (output, first), &measuring)
            .map_err(|error| match error.obstacle() {
                Some(Obstacle::Steps) => {
                    Error::undecided("at the limits, play has too many moves for a search")
                }
                _ => error,
            })?;
        Ok(plan)
    }

    /// Bounds that go so many binary digits past what was seen.
    pub fn piles_with(&self, headroom: usize) -> Vec<Interval> {
        let wider = |end: &Option<Int>| end.as_ref().map(|end| end.shift_left(headroom));
        self.piles
            .iter()
            .map(|pile| Interval {
                low: wider(&pile.low),
                high: wider(&pile.high),
            })
            .collect()
    }

    /// The length of the hash table.
    pub fn slots(&self) -> usize {
        ((2.0 * self.positions) as usize)
            .clamp(64, 1 << 22)
            .next_power_of_two()
    }

    /// With more positions than this, a case begins by forgetting them.
    pub fn most_kept(&self) -> usize {
        (MAX_BYTES / 2.0 / (self.bytes / self.positions.max(1.0)).max(100.0)) as usize
    }

    fn measure(
        &mut self,
        game: &Game,
        input: &Input,
        asking: (&Output, Player),
        budget: &Budget,
    ) -> Result<()> {
        let rounds = input.rounds(input.layout.depth(), &|variable| {
            input.problem.sets_a_length(variable)
        });
        let cases = rounds.to_expect();
        let are_apart = game.has_parameters() || self.tokens.is_some();
        let searched = self.game.clone();
        let census = RefCell::new(Census::new(&searched));
        let (mut solver, mut sampler) = solver_and_sampler(game, input, budget);
        let (began, mut costs, mut held) = (budget.spent(), Vec::<f64>::new(), Work::default());
        // Cases that share their positions go by the latest draws, so those must not all be small.
        let mut lacks_a_large_one = !are_apart && cases > FEW_CASES as f64;
        for mut size in SIZES.into_iter().cycle().take(CASES) {
            if costs.len() >= FEW_CASES && budget.spent() - began > ENOUGH_STEPS {
                if !std::mem::take(&mut lacks_a_large_one) {
                    break;
                }
                size = Magnitude::Huge;
            }
            let Some(case) = draw(&mut sampler, size, budget)? else {
                continue;
            };
            if are_apart {
                census.borrow_mut().forget();
                held = Work::default();
            }
            self.count(&census, &mut solver, &case, asking, budget)?;
            let census = &mut *census.borrow_mut();
            let work = std::mem::take(&mut census.work);
            let starts = (0..game.piles.len()).map(|pile| self.starting_bounds(game, input, pile));
            self.piles = starts
                .zip(&census.piles)
                .map(|(start, seen)| start.union(seen.clone()))
                .collect();
            held.positions += work.positions;
            held.kept_numbers += work.kept_numbers;
            self.positions = self.positions.max(held.positions);
            // A growing array takes up to three times its length.
            self.bytes = self
                .bytes
                .max(2.5 * (8.0 * held.kept_numbers + 28.0 * held.positions) + 20.0 * work.moves);
            costs.push(self.cost(work, census.longest, input));
            self.steps = self.total(&costs, cases, are_apart, false);
            self.expect_to_fit()?;
        }
        if costs.is_empty() {
            return Err(Error::undecided(
                "no case was drawn that meets the limits, so the cost of a search is not known",
            ));
        }
        self.steps = self.total(&costs, cases, are_apart, true);
        self.expect_to_fit()?;
        expect_an_end(&mut solver, &mut sampler, asking, budget)
    }

    fn expect_to_fit(&self) -> Result<()> {
        match (self.steps > MAX_STEPS, self.bytes > MAX_BYTES) {
            (true, _) => Err(Error::undecided(format!(
                "at the limits, a search would take about {:.0e} steps, and 2 s allow {MAX_STEPS:.0e} such",
                self.steps
            ))),
            (_, true) => Err(Error::undecided(
                "at the limits, a search would pass 256 MB",
            )),
            _ => Ok(()),
        }
    }

    /// The steps for so many `cases`, from the `costs` of those that were drawn. Cases that share their positions
    /// cost less as they go on, so once the draws are `whole` the later half stands for the rest.
    fn total(&self, costs: &[f64], cases: f64, are_apart: bool, is_whole: bool) -> f64 {
        let most = |costs: &[f64]| costs.iter().copied().fold(0.0, f64::max);
        if are_apart {
            return cases * (most(costs) + self.slots() as f64 / 4.0);
        }
        let rest = if is_whole {
            most(&costs[costs.len().div_ceil(2).min(costs.len() - 1)..])
        } else {
            0.0
        };
        (costs.iter().sum::<f64>() + rest * (cases - costs.len() as f64).max(0.0))
            .min(cases * most(costs))
    }

    /// Counts what the output asks about in `case`.
    fn count(
        &self,
        census: &RefCell<Census<'_>>,
        solver: &mut Solver,
        case: &State,
        (output, first): (&Output, Player),
        budget: &Budget,
    ) -> Result<()> {
        let game = solver.game();
        if let Some(tokens) = &self.tokens {
            // Any cell may hold a token.
            let length = written_out(game.lists()[0].starting_runs(case, budget)?)?.len();
            let played = tokens
                .game(game, &Expr::int(length), budget)?
                .played_in(case, budget)?;
            let cells = (0..length).map(|ahead| (ahead.into(), Int::ONE)).collect();
            return census
                .borrow_mut()
                .start_a_sum(&Sum::of(&played)?, &[cells], budget);
        }
        let sum = self
            .splits
            .as_ref()
            .map(|_| Sum::of(&game.played_in(case, budget)?))
            .transpose()?;
        // Where what is asked next depends on the answers so far, those must be right.
        let made_up = is_blind(&output.0).then_some(Fate::Loses);
        let listener = |singles: &[Int], lists: &[Vec<(Int, Int)>], mover: Player| {
            let counted = match &sum {
                Some(sum) => census.borrow_mut().start_a_sum(sum, lists, budget),
                None => census
                    .borrow_mut()
                    .start(case, singles, lists, mover, budget),
            };
            counted.map(|()| made_up)
        };
        if output.asks().any(|ask| !ask.replaced.is_empty()) {
            return solver
                .answer(output, case, first, Some(&listener), budget)
                .map(drop);
        }
        let lists: Vec<Vec<(Int, Int)>> = game
            .lists()
            .iter()
            .map(|list| list.starting_runs(case, budget))
            .collect::<Result<_>>()?;
        let mut movers = output
            .asks()
            .map(|ask| ask.first.unwrap_or(first))
            .chain([first]);
        movers
            .try_for_each(|mover| listener(&case.values[..game.singles()], &lists, mover).map(drop))
    }

    /// Holds the value of a single pile, or each pile of a list, wherever a question starts.
    fn starting_bounds(&self, game: &Game, input: &Input, pile: usize) -> Interval {
        let Some(number) = pile.checked_sub(game.singles()) else {
            return input.variables[pile].clone();
        };
        let list = game.lists()[number]
            .start
            .clone()
            .unwrap_or_else(|| game.whole_list(number));
        let ListBounds { length, members } = input.bounds().of_list(&list);
        match self.tokens {
            Some(_) => length.union(Interval::new(0, 0)),
            None if game.is_signed(pile) => members,
            None => members.intersection(Interval::at_least(0)),
        }
    }

    /// A program's steps for `work`, on positions of up to `longest` numbers.
    fn cost(&self, work: Work, longest: usize, input: &Input) -> f64 {
        /// With more positions than this, finding one misses the cache.
        const CACHED: f64 = 1e5;
        let moves = || {
            self.game
                .list
                .iter()
                .flat_map(|rules| rules.moves.iter().flatten())
        };
        let variables = [
            &self.piles_with(2),
            &input.variables[self.piles.len()..self.game.width()],
        ]
        .concat();
        let bounds = Bounds::new(&variables, &input.lists);
        let largest = variables
            .iter()
            .filter_map(|own| own.high.clone())
            .max()
            .map(Expr::Const);
        // We factor by other means than a program does.
        let factoring = |term: TermRef<'_>| match term {
            TermRef::Number(Expr::Call(builtin, _))
                if builtin.row().cost == CallCost::Factoring =>
            {
                work.steps / 10.0
            }
            TermRef::List(List::Call(..)) => work.positions,
            _ => 0.0,
        };
        let splits = self.splits.iter().flatten().map(|split| {
            ListMove::new(split.family.clone(), Selection::Split(split.parts.clone()))
        });
        let all: Vec<ListMove> = moves().cloned().chain(splits).collect();
        let ends = self
            .game
            .ends()
            .iter()
            .map(|end| &end.condition)
            .chain([&self.game.legal])
            .map(TermRef::Number);
        let calls: f64 = all
            .iter()
            .flat_map(|one| one.terms())
            .chain(ends)
            .flat_map(TermRef::terms)
            .map(factoring)
            .sum();
        let subsets = if moves().any(|one| one.selection == Selection::Some) {
            8.0 * longest as f64 * 2_f64.powi(longest.min(64) as i32)
        } else {
            0.0
        };
        let lists = if self.game.lists().is_empty() {
            0.0
        } else {
            80.0
        };
        0.25 * work.steps
            + work.moves * (lists + if self.positions > CACHED { 70.0 } else { 12.0 })
            + 8.0 * work.spelt_numbers
            + work.positions * (40.0 + lists + subsets)
            + calls * cost::of_call(CallCost::Factoring, &largest, &bounds)
    }
}

/// Whether the answers to the questions of `text` only choose between literals.
fn is_blind(text: &Text) -> bool {
    let is_a_question = |term: TermRef<'_>| {
        matches!(
            term,
            TermRef::Number(Expr::Ask(_)) | TermRef::List(List::Winning)
        )
    };
    let asks_nothing = |term: TermRef<'_>| !term.terms().into_iter().any(is_a_question);
    let is_whole = |number: &Expr| {
        matches!(number, Expr::Ask(_))
            && TermRef::Number(number)
                .operands()
                .into_iter()
                .all(asks_nothing)
    };
    match text {
        Text::Number(number) if is_whole(number) => true,
        Text::If(condition, texts) if is_whole(condition) => {
            matches!(&texts[0], Text::Literal(_)) && is_blind(&texts[1])
        }
        Text::If(condition, texts) => {
            asks_nothing(TermRef::Number(condition)) && texts.iter().all(is_blind)
        }
        Text::Several(texts) => texts.iter().all(is_blind),
        Text::Join(_, text) => is_blind(text),
        Text::Loop(each) => {
            [
                TermRef::List(&each.source),
                TermRef::Number(&each.condition),
            ]
            .into_iter()
            .all(asks_nothing)
                && is_blind(&each.element)
        }
        _ => text.terms().into_iter().all(asks_nothing),
    }
}

/// A solver that looks for no rule, and a sampler of cases within the limits.
fn solver_and_sampler<'a>(
    game: &'a Game,
    input: &'a Input,
    budget: &Budget,
) -> (Solver, Sampler<'a>) {
    let mut solver = Solver::new(game.clone());
    solver.learn_no_rule(&Error::undecided("no rule was found"), budget);
    let mut sampler = Sampler::new(game, &input.problem, Vec::new(), 0);
    sampler.numbers.clone_from(&input.variables);
    sampler.members = input
        .lists
        .iter()
        .map(|list| list.members.clone())
        .collect();
    (solver, sampler)
}

/// Refuses a game whose play is seen to fail in small cases, as by an index outside its list.
pub(super) fn expect_no_fault(
    game: &Game,
    input: &Input,
    asking: (&Output, Player),
    budget: &Budget,
) -> Result<()> {
    let (mut solver, mut sampler) = solver_and_sampler(game, input, budget);
    expect_an_end(&mut solver, &mut sampler, asking, budget)
}

fn draw(sampler: &mut Sampler<'_>, size: Magnitude, budget: &Budget) -> Result<Option<State>> {
    let draws = if size == Magnitude::Greatest {
        1
    } else {
        DRAWS
    };
    (0..draws)
        .find_map(|_| sampler.case(size, budget).transpose())
        .transpose()
}

/// Refuses a game whose play is seen to repeat in small cases, unless that is a draw.
fn expect_an_end(
    solver: &mut Solver,
    sampler: &mut Sampler<'_>,
    (output, first): (&Output, Player),
    budget: &Budget,
) -> Result<()> {
    const STEPS: u64 = 10_000_000;
    let budget = &budget.unshared().at_most(STEPS);
    for reach in [2, 4, 8, 16] {
        let case = draw(sampler, Magnitude::Small(reach), budget)
            .ok()
            .flatten();
        match case.map(|case| solver.answer(output, &case, first, None, budget)) {
            Some(Err(error)) if error.obstacle().is_none_or(|own| own == Obstacle::Cycle) => {
                return Err(error);
            }
            _ => {}
        }
    }
    Ok(())
}
