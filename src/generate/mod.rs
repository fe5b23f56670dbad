//! Tests for a problem's setter: valid inputs that wrong solutions fail, with their answers.

mod balance;
mod catching;
mod edge_cases;
mod file;
mod guided;
mod handy;
mod least;
mod misses;
pub(crate) mod mistakes;
mod nesting;
mod progress;
mod search;
mod stand_ins;

pub use self::file::TestFile;
use self::file::{FileMaker, MAX_MEMBERS, Purpose};
pub(super) use self::handy::handy_case;
use self::least::LeastCase;
use self::nesting::Nesting;
use self::progress::Progress;
use self::search::{AnswerKey, CaseFinder};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::base::setting::Setting;

use crate::check::{self, Known, RuleSearch};
use crate::judge::Framing;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Fold, List};
use crate::kernel::game::{Field, Game};
use crate::kernel::rule::Rule;
use crate::play::cases::{Magnitude, Sampler};
use crate::solver::Solver;

/// The most cases in a file, and the most files.
pub const MAX_COUNT: u64 = 2_000_000;
pub const MAX_FILES: u64 = 999;
/// The most members in the lists of a file, where its limits or its count leave no choice.
const MAX_FORCED_MEMBERS: usize = 1 << 25;
/// The most bits in one number, and in all the piles of a file.
const MAX_PILE_BITS: usize = 10_000;
const MAX_BITS: usize = 1 << 30;
/// Where nothing else says: the cases in a file, the largest number and the longest list.
const COUNT: usize = 100;
const MAX: i64 = 1_000_000_000;
const MAX_LENGTH: usize = 100;
/// The most cases in the file that has as many as the limits allow.
const MANY: usize = 200_000;
/// A file that equals an earlier one is made again so often.
const FILE_TRIES: usize = 8;

#[derive(Default)]
pub struct Options<'a> {
    pub first: Player,
    /// For each file.
    pub count: Option<usize>,
    /// The largest number, as a constant expression.
    pub max: Option<&'a str>,
    pub given: Option<&'a str>,
    pub seed: u64,
    pub framing: Framing,
    /// So many different files, small ones first, in place of one.
    pub files: Option<usize>,
    /// A user's rule that gives the answers.
    pub rule: Option<&'a Known>,
    /// Whether a derived rule that is only checked will do, where nothing exact does.
    pub accepts_unproved: bool,
    /// Whether a rule was looked for already, in vain.
    pub has_no_rule: bool,
    /// The most cases in a file where neither the limits nor `count` say.
    pub most_cases: Option<usize>,
}

pub struct TestSuite {
    pub(crate) game: Game,
    pub(crate) input: Input,
    pub(crate) first: Player,
    pub files: Vec<TestFile>,
    pub notes: Vec<Note>,
    /// The rule that gave the answers, if one did.
    pub rule: Option<Known>,
}

/// What a setter should know of the tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// The input allows this many cases in a file, and not as many as were asked for.
    Count(usize),
    MoreWouldCover,
    /// This player wins every case.
    SameAnswers(Player),
    /// Only so many different files were found.
    Files(usize),
}

/// The names of the input and the answers of each of so many tests: `01.in`, `01.out` and so on.
pub fn file_names(count: usize) -> impl Iterator<Item = [String; 2]> {
    let digits = count.to_string().len().max(2);
    (1..=count).map(move |number| ["in", "out"].map(|kind| format!("{number:0digits$}.{kind}")))
}

impl TestSuite {
    /// A watcher of the budget is told what share of the cases is made.
    pub fn new(game: &Game, options: &Options<'_>, watched: &Budget) -> Result<Self> {
        /// Of the steps for exact answers, before a long search for a rule.
        const FIRST_SHARE: f64 = 0.2;
        options.framing.expect_to_suit(game)?;
        let solver = &mut Solver::new(game.clone());
        if options.rule.is_some() || options.has_no_rule {
            return Self::answered(solver, options.rule.cloned(), options, watched);
        }
        let budget = &watched.clone().unwatched();
        if !game.is_set_as_a_problem() && !options.accepts_unproved {
            return Self::after(check::prove(solver, budget), solver, options, watched);
        }
        let mut search = RuleSearch::default();
        // Small limits need no rule.
        if search
            .briefly(solver, budget)
            .is_err_and(|error| error.is_undecided())
        {
            match Self::answered(solver, None, options, &watched.share(FIRST_SHARE)) {
                Err(error) if error.is_undecided() => {}
                exact => return exact,
            }
        }
        Self::after(search.whole(solver, budget), solver, options, watched)
    }

    /// With the surest answers that there are, now that a rule was `derived` or was not.
    fn after(
        derived: Result<Known>,
        solver: &mut Solver,
        options: &Options<'_>,
        watched: &Budget,
    ) -> Result<Self> {
        /// Of the steps for exact answers, where a guess stands by.
        const EXACT_SHARE: f64 = 0.3;
        let guess = match derived {
            Ok(guess) if guess.is_a_guess() => guess,
            Err(error) if !error.is_undecided() => return Err(error),
            sure => return Self::answered(solver, sure.ok(), options, watched),
        };
        let game = &solver.game().clone();
        let takes_the_guess = options.accepts_unproved && guess.rule(options.first).is_some();
        let share = takes_the_guess.then(|| watched.share(EXACT_SHARE));
        match Self::answered(solver, None, options, share.as_ref().unwrap_or(watched)) {
            Err(error) if error.is_undecided() && takes_the_guess => Self::answered(
                &mut Solver::new(game.clone()),
                Some(guess),
                options,
                watched,
            ),
            Err(error) if error.is_undecided() => {
                Err(guess.offered_after(error, game, options.first))
            }
            exact => exact,
        }
    }

    /// With the answers of `known`, or else those of the solver.
    fn answered(
        solver: &mut Solver,
        known: Option<Known>,
        options: &Options<'_>,
        watched: &Budget,
    ) -> Result<Self> {
        let (game, budget) = (&solver.game().clone(), &watched.clone().unwatched());
        let input = Input::new(game, options.framing);
        let nesting = Nesting::new(&input)?;
        let allowed = nesting.counts();
        let least = LeastCase::new(sampler(game, &input, options)?, &input.layout);
        let sampler = sampler(game, &input, options)?;
        let counts = match options.count {
            Some(asked) => [asked.clamp(allowed[0], allowed[1]); 2],
            None => [
                allowed[0],
                handy_count(&input, &least, allowed, options.most_cases),
            ],
        };
        let count = COUNT.clamp(counts[0], counts[1]);
        expect_room(&input, &sampler, count, least.members[input.layout.depth()])?;

        let solved = solver.solution().cloned();
        let rule: Option<&Rule> = known.as_ref().and_then(|known| known.rule(options.first));
        let formula = rule.as_ref().map(|rule| game.on_the_input(&rule.formula()));
        let answers = AnswerKey {
            solver,
            first: options.first,
            formula,
        };
        let is_a_pile = |field: &Field| matches!(*field, Field::Number(variable) if variable < game.piles.len());
        let layout = &input.layout;
        let has_only_piles =
            layout
                .fields()
                .all(|field| match layout.level_of(field) == layout.depth() {
                    true => is_a_pile(&field),
                    false => layout.is_count(field),
                });
        let plan: Vec<(Purpose, usize)> = match options.files {
            None => vec![(Purpose::Mixed, count)],
            Some(files) => (0..files)
                .map(|index| planned(index, files, counts))
                .collect(),
        };
        let mut maker = FileMaker {
            progress: Progress::new(watched, plan.iter().map(|file| file.1)),
            turn: (options.seed % 2) as usize,
            search: CaseFinder::new(game, &input.layout, sampler, answers),
            layout,
            nesting,
            first: options.first,
            solved: solved
                .as_ref()
                .filter(|solved| has_only_piles && !solved.is_in_frames()),
            least,
            has_rule: known.is_some(),
            regions: rule
                .into_iter()
                .flat_map(Rule::regions)
                .map(|clause| game.on_the_input(&clause.when))
                .collect(),
        };
        let mut files = different_files(&mut maker, &plan, budget)?;
        let output = game.output(&game.names, options.first);
        let asks_only_who_wins = !output.leaves_the_start()
            && output
                .asks()
                .all(|ask| ask.first.is_none() && !ask.is_of_a_draw);
        for file in files.iter_mut().filter(|_| output.verdicts().is_none()) {
            let (solver, first) = (&mut *maker.search.answers.solver, options.first);
            let lines =
                file.cases
                    .iter()
                    .zip(&file.wins)
                    .map(|(case, &wins)| match asks_only_who_wins {
                        true => solver.answer_by(&|_, _| Ok(wins), &output, case, first, budget),
                        false => solver.answer(&output, case, first, None, budget),
                    });
            file.lines =
                lines
                    .collect::<Result<_>>()
                    .map_err(|error| match error.is_undecided() {
                        true => {
                            error.with_setting(Setting::LargestPile, "{} sets the largest number")
                        }
                        false => error,
                    })?;
        }
        // A search that the limit cut short may have settled for other cases than its seed gives.
        budget.check()?;
        let mut cases = Self {
            game: game.clone(),
            input,
            first: options.first,
            files,
            notes: Vec::new(),
            rule: known,
        };
        cases.add_notes(options);
        Ok(cases)
    }

    fn add_notes(&mut self, options: &Options<'_>) {
        let mut counts = self.files.iter().map(|file| file.cases.len());
        let other = options
            .count
            .and_then(|asked| counts.find(|&count| count != asked));
        self.notes.extend(other.map(Note::Count));
        match options.files {
            Some(asked) if self.files.len() < asked => {
                self.notes.push(Note::Files(self.files.len()))
            }
            None if !self.files[0].is_complete && !self.input.layout.is_one_case() => {
                self.notes.push(Note::MoreWouldCover)
            }
            _ => {}
        }
        let all: Vec<bool> = self
            .files
            .iter()
            .flat_map(|file| &file.wins)
            .copied()
            .collect();
        if let [wins, rest @ ..] = &all[..]
            && !rest.is_empty()
            && self.files[0].lines.is_empty()
            && !rest.contains(&!wins)
        {
            self.notes.push(Note::SameAnswers(self.first.winner(*wins)));
        }
    }
}

/// The most cases in a file where no count is asked for: so few that the totals have room for them,
/// and that their lists can differ in length.
fn handy_count(
    input: &Input,
    least: &LeastCase,
    [fewest, most]: [usize; 2],
    if_unlimited: Option<usize>,
) -> usize {
    let depth = input.layout.depth();
    let totals = input.problem.totals.iter();
    let own = totals.filter(|total| input.layout.level_read_by(&total.term) == depth);
    let by_totals = own.filter_map(|total| {
        let least = Some(least.of(&total.term)).filter(Int::is_positive)?;
        total.most.div_floor(&least).index()
    });
    let by_lists = MAX_MEMBERS / (2 * least.members[depth]).max(1);
    let many = if most == usize::MAX {
        if_unlimited.unwrap_or(usize::MAX).min(10 * COUNT)
    } else {
        MANY
    };
    by_totals
        .fold(by_lists.min(many), usize::min)
        .clamp(fewest, most)
}

fn sampler<'a>(game: &'a Game, input: &'a Input, options: &Options<'_>) -> Result<Sampler<'a>> {
    let problem = &input.problem;
    let max = options.max.map(|text| largest(game, text)).transpose()?;
    let capped = |bounds: &Interval, otherwise: Int| {
        let most = max
            .clone()
            .or_else(|| bounds.high.clone())
            .unwrap_or_else(|| otherwise.max(bounds.low.clone().unwrap_or_default()));
        let least = bounds
            .low
            .clone()
            .unwrap_or_else(|| (-&most.abs()).min(&most - &Int::ONE));
        bounds.clone().intersection(Interval::new(least, most))
    };
    let mut numbers: Vec<Interval> = problem
        .bounds
        .iter()
        .map(|bounds| capped(bounds, MAX.into()))
        .collect();
    for variable in (0..numbers.len()).filter(|&variable| problem.sets_a_length(variable)) {
        let (bounds, readable) = (&problem.bounds[variable], input.variables[variable].clone());
        let length = capped(bounds, MAX_LENGTH.into());
        let most = bounds.high.clone().unwrap_or(MAX_LENGTH.into());
        let most = most.max(length.low.clone().unwrap_or_default());
        numbers[variable] = match problem.formula(variable) {
            Some(_) => readable,
            None => length
                .intersection(Interval::at_most(most))
                .intersection(readable),
        };
    }
    let members: Vec<Interval> = problem
        .lists
        .iter()
        .map(|list| capped(&list.bounds, MAX.into()))
        .collect();
    let given = game.claim(Setting::Given, options.given.unwrap_or("True"))?;
    // A claim calls the length `len(a)`, but it is drawn as a number before the list.
    let as_number = |node: &Expr| match node {
        Expr::Fold(Fold::Len, list) if let List::Var(list, _) = **list => {
            Some(Expr::Var(problem.lists.get(list)?.length))
        }
        _ => None,
    };
    let given = given
        .conjuncts()
        .into_iter()
        .map(|part| game.on_the_input(part).rewrite(&as_number));
    let mut sampler = Sampler::new(game, problem, given.collect(), options.seed);
    (sampler.numbers, sampler.members) = (numbers, members);
    Ok(sampler)
}

/// Refuses a number that has no value, and a file too large for `count` cases with so many `members` each.
fn expect_room(input: &Input, sampler: &Sampler<'_>, count: usize, members: usize) -> Result<()> {
    let problem = &input.problem;
    let ends = |field: Field| match field {
        Field::Number(variable) => (&problem.variables[variable], &sampler.numbers[variable]),
        Field::List(list) => (&problem.lists[list].name, &sampler.members[list]),
    };
    let own = input
        .layout
        .fields()
        .filter(|&field| !input.layout.is_count(field));
    let mut bits: usize = 0;
    for (name, bounds) in own.map(ends) {
        if bounds.is_empty() {
            return Err(
                Error::input(format!("the limits leave `{name}` no value this small"))
                    .at(Setting::LargestPile),
            );
        }
        bits = bits.saturating_add(
            bounds
                .bits()
                .filter(|&bits| bits <= MAX_PILE_BITS)
                .unwrap_or(MAX_BITS + 1),
        );
    }
    if bits.saturating_mul(count) > MAX_BITS {
        return Err(Error::input(
            "a pile is limited to 3,000 digits, and all the piles together to 2^30 bits",
        )
        .at(Setting::LargestPile));
    }
    if members.saturating_mul(count) > MAX_FORCED_MEMBERS {
        return Err(Error::input(format!(
            "the lists of {count} cases would pass the limit of 2^25 numbers in a file"
        ))
        .with_setting(
            Setting::CaseCount,
            "lower {}, or the lower ends of the limits",
        ));
    }
    Ok(())
}

fn largest(game: &Game, text: &str) -> Result<Int> {
    let refuse = |message: &str| Err(Error::input(message).at(Setting::LargestPile));
    if text.contains('^') {
        return refuse("`^` is xor; write a power as in `10**9`");
    }
    match game.expression(Setting::LargestPile, text)? {
        Expr::Const(max) if !max.is_negative() => Ok(max),
        _ => refuse("expected a constant, zero or more"),
    }
}

/// The purpose and the count of one of the `wanted` files: small ones, then the boundaries, then ever larger ones.
/// `counts` are the fewest and the most cases in a file.
fn planned(index: usize, wanted: usize, counts: [usize; 2]) -> (Purpose, usize) {
    let (purpose, count) = match (wanted - index, 10 * index / wanted) {
        (1, _) if wanted > 1 => (Purpose::Only(Magnitude::Greatest), 1),
        (2, _) if wanted > 3 => (Purpose::Only(Magnitude::Huge), counts[1]),
        (3 | 4, 6..) => (Purpose::Only(Magnitude::Huge), wanted - index - 2),
        _ if index == 0 => (Purpose::Only(Magnitude::Least), 5),
        (_, 0..=2) => (
            Purpose::Only(Magnitude::Small(4 << index.min(8))),
            10 * index,
        ),
        (_, 3) => (Purpose::Only(Magnitude::Corner), 20),
        (_, 4) if counts[1] > 1 => (Purpose::Mixed, COUNT),
        (_, 4 | 5) => (Purpose::Only(Magnitude::Any), COUNT),
        _ => (Purpose::Only(Magnitude::Large), COUNT),
    };
    (purpose, count.clamp(counts[0], counts[1]))
}

/// A file for each of the `plan`, unless none is found that differs from those before.
fn different_files(
    maker: &mut FileMaker<'_>,
    plan: &[(Purpose, usize)],
    budget: &Budget,
) -> Result<Vec<TestFile>> {
    let mut files: Vec<TestFile> = Vec::new();
    for &(mut purpose, count) in plan {
        maker.progress.begin_file(count);
        for _ in 0..FILE_TRIES {
            let file = maker.file(purpose, count, budget)?;
            if files.iter().all(|earlier| earlier.cases != file.cases) {
                files.push(file);
                break;
            }
            purpose = match purpose {
                Purpose::Only(Magnitude::Small(reach)) => {
                    Purpose::Only(Magnitude::Small(2 * reach))
                }
                Purpose::Only(Magnitude::Greatest) => Purpose::Only(Magnitude::Huge),
                _ => Purpose::Only(Magnitude::Large),
            };
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use super::*;

    #[test]
    fn a_verdict_that_the_limits_rule_out_takes_few_steps_to_miss() {
        // So many cases leave one pile to each, and that always wins.
        for moves in ["any -= 1..", "any -= 1..; play: misere", "some -= 1"] {
            let steps = |count: usize| {
                let limits = format!("1 <= n, 3 <= a <= 1e9, a % 2 == 1, total(n) <= {count}");
                let text = format!(
                    "piles: a[n]; input: t, t times (n, a[n]); limits: {limits}; both: {moves}"
                );
                let options = Options {
                    count: Some(count),
                    ..Options::default()
                };
                let budget = Budget::of_steps(1 << 32);
                let suite = TestSuite::new(&text.parse().unwrap(), &options, &budget);
                assert_eq!(suite.unwrap().files[0].wins, vec![true; count]);
                budget.spent()
            };
            let each = (steps(1500) - steps(500)) / 1000;
            assert!(each < 2000, "{moves}: {each}");
        }
    }

    #[test]
    fn a_file_is_made_though_a_winning_move_is_dear_or_neighbours_must_differ() {
        for (limits, moves) in [
            (
                "n == 200, a <= 9",
                "a[i] -= 1, a[j] += 1 for i in 1..n - 1, j in 0..i - 1",
            ),
            (
                "n == 200, a <= 1e9",
                "any -= k for k in 1..any if 2*k >= any",
            ),
            (
                "n == 200, a <= 2, all(a[i] != a[i + 1] for i in range(n - 1))",
                "any -= 1",
            ),
        ] {
            let text = format!(
                "piles: a[n]; input: t, t times (n, a[n]); limits: {limits}; both: {moves}"
            );
            let suite = TestSuite::new(
                &text.parse().unwrap(),
                &Options::default(),
                &Budget::of_steps(200_000_000),
            );
            assert_eq!(suite.unwrap().files[0].wins.len(), COUNT, "{text}");
        }
    }

    #[test]
    fn a_watcher_sees_the_share_of_the_cases_rise_to_the_whole() {
        let told: Rc<RefCell<Vec<f64>>> = Rc::default();
        let shares = Rc::clone(&told);
        let budget =
            Budget::of_steps(1 << 32).watched(move |share| shares.borrow_mut().push(share));
        let options = Options {
            files: Some(5),
            ..Options::default()
        };
        TestSuite::new(&Game::bundled("bachet").unwrap(), &options, &budget).unwrap();
        let told = told.borrow();
        assert!(
            told.len() > 20 && told.is_sorted() && told[0] < 0.1,
            "{told:?}"
        );
        assert_eq!(told.last(), Some(&1.0));
    }

    #[test]
    fn one_budget_is_for_all_the_cases() {
        let game: Game =
            "piles: a[n]; input: t, t times (n, a[n]); limits: n == 1000, a <= 1; both: any -= 1"
                .parse()
                .unwrap();
        let cases = |count: usize| {
            let options = Options {
                count: Some(count),
                ..Options::default()
            };
            TestSuite::new(&game, &options, &Budget::of_steps(1_000_000))
        };
        assert!(cases(2).is_ok());
        assert!(cases(2000).is_err_and(|error| error.is_undecided()));
    }
}
