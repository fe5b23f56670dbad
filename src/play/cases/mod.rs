//! The one source of valid cases: small ones in turn, drawn ones, and ones that start at a given position.
//! Nothing here knows who wins.

mod draw;
mod ends;
mod magnitude;
mod parameters;
mod positions;
mod reached;
mod realise;
mod repair;
mod small;

pub(crate) use self::draw::Sampler;
pub(crate) use self::ends::MAX_STEPS;
pub(crate) use self::magnitude::Magnitude;
pub(crate) use self::realise::realise;
pub(crate) use self::small::SmallCases;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::game::{Game, Problem, State};

impl Game {
    /// Works out the start of `case`, and returns whether it is within the limits and starts at a legal position.
    pub(crate) fn complete_case(&self, case: &mut State, budget: &Budget) -> Result<bool> {
        self.complete_case_of(&self.problem, case, budget)
    }

    /// The same by the limits and the start of `problem`.
    fn complete_case_of(
        &self,
        problem: &Problem,
        case: &mut State,
        budget: &Budget,
    ) -> Result<bool> {
        let completed = problem.complete(case, budget);
        unless_refused(
            completed.and_then(|()| self.expect_legal_start(case, budget).map(|()| true)),
        )
    }

    /// Whether `variable` sets the length of a list: one of the input, or the list of piles.
    pub(crate) fn is_a_length(&self, variable: usize) -> bool {
        let problem = &self.problem;
        problem.sets_a_length(variable)
            || self
                .lists()
                .iter()
                .any(|list| list.length == problem.variables[variable])
    }
}

/// Where an expression fails, `solve` refuses the case, so it is none. Running out of steps says nothing of it.
fn unless_refused(test: Result<bool>) -> Result<bool> {
    match test {
        Err(error) if !error.is_undecided() => Ok(false),
        test => test,
    }
}

/// The value within `bounds` that is nearest to `wanted`.
fn nearest(bounds: &Interval, wanted: i64) -> Int {
    let raised = bounds.low.iter().cloned().fold(wanted.into(), Int::max);
    bounds.high.iter().cloned().fold(raised, Int::min)
}

/// The part of `bounds` within `spread` of its value nearest to `wanted`.
pub(crate) fn around(bounds: &Interval, wanted: i64, spread: impl Into<Int>) -> Interval {
    let (centre, spread) = (nearest(bounds, wanted), spread.into());
    Interval::new(&centre - &spread, &centre + &spread).intersection(bounds.clone())
}

/// The values of a short interval, rising.
fn values_in(Interval { low, high }: Interval) -> impl DoubleEndedIterator<Item = Int> {
    let low = low.unwrap_or_default();
    let last = (&high.unwrap_or_default() - &low).index();
    (0..last.map_or(0, |last| last + 1)).map(move |step| &low + &step.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(limits: &str) -> Game {
        let text = format!("piles: a[n]; input: n k, a[n]; limits: {limits}; both: any -= 1..k");
        text.parse().unwrap()
    }

    #[test]
    fn small_cases_are_all_the_valid_ones() {
        let game = game("1 <= n <= 2, 1 <= k <= n, 1 <= a <= 3, sum(a) != 4");
        let mut count = 0;
        let mut visit = |_: &State| {
            count += 1;
            Ok(())
        };
        let cases = SmallCases::new(&game, &[]);
        cases.each(8, &Budget::default(), &mut visit).unwrap();
        assert_eq!(count, 3 + 2 * (9 - 3));
    }

    #[test]
    fn drawn_cases_meet_limits_that_chance_would_not() {
        let game =
            game("1 <= n <= 5, 1 <= k <= 1e9, 999 <= k - n <= 1000, 0 <= a <= 1e9, sum(a) <= 50");
        let mut sampler = Sampler::new(&game, &game.problem, Vec::new(), 0);
        let budget = Budget::default();
        let cases = (0..100).filter_map(|_| sampler.case(Magnitude::Large, &budget).unwrap());
        let mut cases: Vec<State> = cases.collect();
        assert!(cases.len() > 50, "{}", cases.len());
        assert!(
            cases
                .iter_mut()
                .all(|case| game.problem.complete(case, &budget).is_ok())
        );
    }

    #[test]
    fn drawn_lists_are_repaired() {
        for limits in [
            "1 <= a <= n, len(set(a)) == n",
            "2 <= a <= 1e9, gcd(a) == 1",
            "0 <= a <= 60, all(a[i] < a[i + 1] for i in range(n - 1)), 7 in a",
            "0 <= a <= 60, all(a[i] >= a[i + 1] for i in range(n - 1)), k not in a",
            "1 <= a <= 1e9, a[0] == 1, a % 2 == 1",
            "1 <= a < b <= c <= k + 9",
            "a <= 1e9, (a + c) % 3 != 0",
        ] {
            let text = format!(
                "piles: p; input: n k p, (a b c)[n]; limits: 20 <= n <= 30, p <= 9, k <= 60, b <= 1e9, c <= 1e9, {limits}; both: p -= 1"
            );
            let game: Game = text.parse().unwrap();
            let mut sampler = Sampler::new(&game, &game.problem, Vec::new(), 0);
            for size in [Magnitude::Least, Magnitude::Large, Magnitude::Greatest] {
                let budget = Budget::default();
                let cases = (0..20).filter_map(|_| sampler.case(size, &budget).unwrap());
                assert!(cases.count() >= 14, "{limits}");
            }
        }
    }

    #[test]
    fn small_cases_work_out_their_lengths() {
        let text = "piles: a[m]; input: n, a[2*n - 1]; limits: 1 <= n <= 2, a <= 1; both: any -= 1";
        let game: Game = text.parse().unwrap();
        let mut lengths: Vec<usize> = Vec::new();
        let mut visit = |case: &State| {
            lengths.push(case.lists[0].len());
            Ok(())
        };
        let cases = SmallCases::new(&game, &[]);
        cases.each(2, &Budget::default(), &mut visit).unwrap();
        assert_eq!(lengths, [1, 1, 3, 3, 3, 3, 3, 3, 3, 3]);
    }
}
