//! The winner and the winning moves, from the best source there is: a proved rule, a table or a search.

pub(crate) mod closed_form;
mod fields;
mod fixed;
mod knowledge;
mod list;
mod opening;
mod output;
mod patience;
mod piles;
mod sizes;
pub(crate) mod splice;
mod spliced;
mod sum;
pub(crate) mod targets;
#[cfg(test)]
mod tests;
mod view;
mod walk;

use self::fields::FieldSolver;
use crate::base::error::{Error, Result};
use crate::base::player::{Fate, Player};
use crate::kernel::game::{Game, ListRules, Shape, State, Sum};
use crate::table::{CaseDescent, Retrograde};
use std::sync::Arc;
use std::time::Duration;

use self::list::ListSolver;
use self::piles::PileSolver;
use self::sum::SumSolver;
use crate::base::budget::{self, Budget};
use crate::base::int::Int;
use crate::play::{ListGame, Position};

/// Answers questions about one game, exactly or not at all, and keeps what it works out.
///
/// ```
/// use oneortwo::{Game, Player, Solver};
///
/// let game = Game::bundled("nim")?;
/// let position = game.position([1, 2, 10_u128.pow(30)])?;
/// let mut solver = Solver::new(game);
/// assert_eq!(solver.winner(&position, Player::Left)?, Player::Left);
/// assert_eq!(solver.winning_moves(&position, Player::Left, 5)?[0].piles(), ["1", "2", "3"]);
/// # Ok::<(), oneortwo::Error>(())
/// ```
pub struct Solver {
    game: Arc<Game>,
    time_limit: Duration,
    /// The latest case to be entered. Only its parameters matter.
    case: State,
    engine: Engine,
    /// For small cases that each have their own parameters.
    lone_cases: Option<Box<CaseDescent>>,
}

/// One for each [`Shape`], and two for kinds of the last.
enum Engine {
    Piles(Box<PileSolver>),
    Sum(Arc<ListRules>, Box<SumSolver>),
    List(Arc<ListRules>, Box<ListSolver>),
    Fields(Arc<ListRules>, Box<FieldSolver>),
    Draws(Arc<ListRules>, Box<Retrograde>),
}

impl Solver {
    /// A solver with a time limit of ten seconds for each question.
    pub fn new(game: Game) -> Self {
        let engine = match (game.list.clone(), game.shape()) {
            (None, _) => Engine::Piles(Box::default()),
            (Some(rules), Shape::Sum(sum)) => {
                Engine::Sum(rules, Box::new(SumSolver::new(sum.clone())))
            }
            (Some(rules), _) if rules.has_draws => {
                Engine::Draws(rules, Box::new(Retrograde::new(game.is_impartial())))
            }
            (Some(rules), _) if Sum::of(&game).is_ok() => Engine::Fields(rules, Box::default()),
            (Some(rules), _) => {
                let solver = ListSolver::new(&game, &rules);
                Engine::List(rules, Box::new(solver))
            }
        };
        Self {
            case: game.problem.blank_case(),
            lone_cases: CaseDescent::suits(&game).then(Box::default),
            game: Arc::new(game),
            time_limit: budget::DEFAULT_TIME,
            engine,
        }
    }

    /// Sets how long one question may take before it is undecided.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Who wins `position` when `mover` is to move. A draw is an error here.
    pub fn winner(&mut self, position: &Position, mover: Player) -> Result<Player> {
        let drawn = || Error::input(format!("{} is a draw", position.brief()));
        self.outcome(position, mover)?.ok_or_else(drawn)
    }

    /// The same for a game that may have draws, which nobody wins.
    pub fn outcome(&mut self, position: &Position, mover: Player) -> Result<Option<Player>> {
        let budget = self.budget();
        self.game.expect_fixed()?;
        self.expect_legal(position, &budget)?;
        Ok(self.fate(position, mover, &budget)?.winner(mover))
    }

    /// Up to `limit` distinct positions that `mover` can move to and win, in increasing order.
    pub fn winning_moves(
        &mut self,
        position: &Position,
        mover: Player,
        limit: usize,
    ) -> Result<Vec<Position>> {
        let budget = self.budget();
        self.game.expect_fixed()?;
        self.expect_legal(position, &budget)?;
        self.moves(position, mover, true, limit, &budget)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn shared_game(&self) -> &Arc<Game> {
        &self.game
    }

    /// A budget for one question.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.time_limit)
    }

    /// Takes the parameters of `case` for the questions that follow.
    pub(crate) fn enter(&mut self, case: &State) {
        if self.game.has_same_parameters(case, &self.case) {
            return;
        }
        self.case = case.clone();
        match &mut self.engine {
            Engine::Piles(piles) => piles.fixed = None,
            Engine::Sum(_, sum) => sum.forget(),
            Engine::List(_, list) => list.forget(),
            Engine::Fields(_, fields) => **fields = FieldSolver::default(),
            Engine::Draws(_, known) => **known = Retrograde::new(self.game.is_impartial()),
        }
    }

    pub(crate) fn state_at(&self, position: &Position) -> State {
        self.game.state_at(&self.case, position)
    }

    pub(crate) fn expect_legal(&self, position: &Position, budget: &Budget) -> Result<()> {
        self.game.expect_legal(&self.case, position, budget)
    }

    /// Whether `first` wins a case that is complete and within the limits. An illegal start is an error.
    /// Where a rule answers, the start is never written out.
    pub(crate) fn wins_case(
        &mut self,
        case: &State,
        first: Player,
        budget: &Budget,
    ) -> Result<bool> {
        if let Some(wins) = self.wins_a_lone_case(case, first, budget)? {
            return Ok(wins);
        }
        if let Some(xor) = self.xor_of_case(case, budget)? {
            return Ok(!xor.is_zero());
        }
        self.game.expect_legal_start(case, budget)?;
        if let Engine::Piles(piles) = &mut self.engine
            && let Some(solved) = piles.general_for(&self.game, case, budget)
        {
            return solved.solution().claim(first).holds(&case.values, budget);
        }
        if let Engine::List(_, list) = &self.engine
            && !self.game.starts_a_list()
            && let Some(ruled) = list.ruled(case, budget)
        {
            return ruled.wins(case, first, budget);
        }
        self.enter(case);
        if let Engine::Piles(piles) = &mut self.engine {
            return piles.wins(&self.game, case, first, budget);
        }
        self.wins(&self.game.start_of(case, budget)?, first, budget)
    }

    /// The same for one of many small cases with their own parameters, while there is no rule for them all.
    fn wins_a_lone_case(
        &mut self,
        case: &State,
        first: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        /// About the steps for taking a case by itself, which a rule would take in bulk.
        const READING: u64 = 500;
        let (has_a_rule, before) = (self.has_a_general_rule(), budget.spent());
        let Some(lone_cases) = self.lone_cases.as_mut().filter(|_| !has_a_rule) else {
            return Ok(None);
        };
        if !lone_cases.takes(&self.game, case) {
            return Ok(None);
        }
        self.game.expect_legal_start(case, budget)?;
        let wins = lone_cases.wins(&self.game, case, first, budget)?;
        let steps = READING + budget.spent() - before;
        match &mut self.engine {
            Engine::Piles(piles) => piles.add_work(steps, &self.game, budget),
            Engine::Sum(_, sum) => sum.add_work(steps, budget),
            _ => {}
        }
        Ok(wins)
    }

    /// As [`wins_case`](Self::wins_case), where there may be draws.
    pub(crate) fn fate_of_case(
        &mut self,
        case: &State,
        first: Player,
        budget: &Budget,
    ) -> Result<Fate> {
        if !self.game.has_draws() {
            return self.wins_case(case, first, budget).map(Fate::of);
        }
        self.game.expect_legal_start(case, budget)?;
        self.enter(case);
        self.fate(&self.game.start_of(case, budget)?, first, budget)
    }

    pub(crate) fn fate(
        &mut self,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<Fate> {
        match self.backwards(position, mover, budget)? {
            Some((fate, _)) => Ok(fate),
            None => self.wins(position, mover, budget).map(Fate::of),
        }
    }

    /// In a game with draws: the fate of `mover`, and a rank that falls as the end comes nearer.
    fn backwards(
        &mut self,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<(Fate, usize)>> {
        let Engine::Draws(rules, known) = &mut self.engine else {
            return Ok(None);
        };
        let play = ListGame {
            is_unordered: self.game.ignores_order(rules),
            ..ListGame::new(&self.game, rules, &self.case)
        };
        let solved = known
            .solve(&play, position, mover, budget)
            .map_err(|error| walk::out_of_reach(error, &position.0))?;
        Ok(Some((solved.fate, solved.rank)))
    }

    /// Up to `limit` positions that a winning move of `first` leaves of the start of `case`.
    pub(crate) fn winning_from(
        &mut self,
        case: &State,
        first: Player,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Position>> {
        self.enter(case);
        self.moves(
            &self.game.start_of(case, budget)?,
            first,
            true,
            limit,
            budget,
        )
    }

    pub(crate) fn wins(
        &mut self,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let (game, case) = (&self.game, &self.case);
        match &mut self.engine {
            Engine::Piles(piles) => {
                piles
                    .fixed(game, case, budget)?
                    .wins(&position.point(), mover, budget)
            }
            Engine::Sum(_, sum) => Ok(!sum.xor(case, &position.0, budget)?.is_zero()),
            Engine::List(rules, list) => {
                list.wins(ListGame::new(game, rules, case), position, mover, budget)
            }
            Engine::Fields(_, fields) => {
                let values = fields.values(game, case, position, budget)?;
                Ok(values.into_iter().fold(0, |xor, value| xor ^ value) != 0)
            }
            Engine::Draws(..) => Ok(self.fate(position, mover, budget)? == Fate::Wins),
        }
    }

    /// Up to `limit` distinct targets of `mover`, in increasing order; only those that win if `winning`.
    pub(crate) fn moves(
        &mut self,
        position: &Position,
        mover: Player,
        winning: bool,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Position>> {
        // This also settles that play from here ends, and fills a table once for all the targets.
        if winning && !self.wins(position, mover, budget)? {
            return Ok(Vec::new());
        }
        let (game, case) = (&self.game, &self.case);
        let mut targets: Vec<Position> = match &mut self.engine {
            Engine::Piles(piles) => {
                let points = piles.fixed(game, case, budget)?.moves(
                    &position.point(),
                    mover,
                    winning,
                    limit,
                    budget,
                )?;
                points.into_iter().map(Position::from).collect()
            }
            Engine::Sum(_, sum) if winning => {
                let lists = sum.winning_moves(case, &position.0, limit, budget)?;
                lists.into_iter().map(Position::flat).collect()
            }
            Engine::List(rules, list) if winning => list.winning_moves(
                ListGame::new(game, rules, case),
                position,
                mover,
                limit,
                budget,
            )?,
            Engine::Fields(..) | Engine::Draws(..) if winning => {
                let mut found: Vec<Position> = Vec::new();
                for target in self.moves(position, mover, false, usize::MAX, budget)? {
                    if found.len() < limit
                        && self.fate(&target, mover.opponent(), budget)? == Fate::Loses
                    {
                        found.push(target);
                    }
                }
                found
            }
            Engine::Sum(rules, _)
            | Engine::List(rules, _)
            | Engine::Fields(rules, _)
            | Engine::Draws(rules, _) => Vec::from_iter(walk::targets(
                &ListGame::new(game, rules, case),
                position,
                mover,
                limit,
                budget,
            )?),
        };
        targets.sort();
        Ok(targets)
    }

    /// Whether `mover` can move from one position to the other.
    pub(crate) fn is_move(
        &mut self,
        from: &Position,
        mover: Player,
        to: &Position,
        budget: &Budget,
    ) -> Result<bool> {
        let (game, case) = (&self.game, &self.case);
        match &mut self.engine {
            Engine::Piles(piles) => {
                piles
                    .fixed(game, case, budget)?
                    .is_move(&from.point(), mover, &to.point(), budget)
            }
            Engine::Sum(_, sum) => sum.is_move(case, &from.0, &to.0, budget),
            Engine::List(rules, list) => {
                list.is_move(ListGame::new(game, rules, case), from, mover, to, budget)
            }
            Engine::Fields(rules, _) | Engine::Draws(rules, _) => {
                walk::is_move(&ListGame::new(game, rules, case), from, mover, to, budget)
            }
        }
    }

    /// A move for perfect play: a winning one that leaves little, or else one that leaves much.
    pub(crate) fn best_move(
        &mut self,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<Position>> {
        /// The most moves that are compared, and the most piles in all their targets.
        const CONSIDERED: usize = 200;
        const ALL_PILES: usize = 1 << 14;
        if self.game.has_draws() {
            return self.best_of_all(position, mover, budget);
        }
        let wins = self.wins(position, mover, budget)?;
        let considered = (ALL_PILES / position.0.len().max(1)).clamp(1, CONSIDERED);
        let mut moves = self.moves(position, mover, wins, considered, budget)?;
        moves.sort_by_cached_key(|target| {
            target.0.iter().fold(Int::ZERO, |total, pile| &total + pile)
        });
        Ok(if wins {
            moves.into_iter().next()
        } else {
            moves.pop()
        })
    }
}

impl Solver {
    /// Where play may repeat: the quickest win, or else a draw, or else the slowest loss.
    fn best_of_all(
        &mut self,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<Position>> {
        self.fate(position, mover, budget)?;
        let mut ranked: Vec<((u8, usize), Position)> = Vec::new();
        for target in self.moves(position, mover, false, usize::MAX, budget)? {
            let rank = match self.backwards(&target, mover.opponent(), budget)? {
                Some((Fate::Loses, rank)) => (0, rank),
                Some((Fate::Wins, rank)) => (2, usize::MAX - rank),
                _ => (1, 0),
            };
            ranked.push((rank, target));
        }
        Ok(ranked.into_iter().min().map(|(_, target)| target))
    }
}
