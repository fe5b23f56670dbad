//! The small cases of any game, with who wins each.

use super::grundy::GrundyValues;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::obstacle::Obstacle;
use crate::base::player::{Fate, Player};
use crate::base::setting::Setting;
use crate::kernel::game::{Field, Game, Output, State, Sum};
use crate::play::cases::{Batch, LeastCases, MAX_ASKED};
use crate::solver::Solver;

/// The steps of a list of the usual size.
const STEPS: u64 = 40_000_000;
/// The cases of one length that are enough, and those that are worth any wait.
const ENOUGH: usize = 250;
const FEW: usize = 12;

pub struct CaseList {
    pub(crate) game: Game,
    pub(crate) first: Player,
    /// What a user gives for a case.
    pub(crate) fields: Vec<Field>,
    /// The numbers that set the lengths of the lists.
    pub(crate) lengths: Vec<usize>,
    /// A list whose order does not matter, and which is only taken rising.
    pub(crate) rising: Option<usize>,
    /// By length, the shortest first. None is empty.
    pub(crate) groups: Vec<Group>,
    pub(crate) values: Option<PileValues>,
}

/// The cases of one length, the least first.
pub(crate) struct Group {
    pub cases: Vec<(State, Answer)>,
    /// Whether it has every case whose numbers lie among those that it has.
    pub is_whole: bool,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Answer {
    /// That of the starter.
    Fate(Fate),
    /// The output, where that names the starts and a case has none of its own.
    Printed(String),
}

/// In a sum, the Grundy values of one pile.
pub(crate) struct PileValues {
    pub table: GrundyValues,
    /// They are for the parameters of this case.
    pub case: State,
}

struct Lister {
    solver: Solver,
    first: Player,
    output: Option<Output>,
    answered: usize,
}

impl CaseList {
    /// Whether it shows more of `game` than a picture of the positions would.
    pub fn suits(game: &Game) -> bool {
        let starts_far_out =
            |pile: usize| game.problem.bounds[pile].never_below(game.handy_side() as i64);
        let works_piles_out =
            !game.problem.start.is_empty() && !LeastCases::new(game).fields.is_empty();
        game.expect_single_piles("a map").is_err()
            || game.has_parameters()
            || works_piles_out
            || (0..game.piles.len()).any(starts_far_out)
    }

    /// The cases with every number below `size`, in each length that has few enough; or else as many as a moment allows.
    pub fn new(game: &Game, first: Player, size: Option<usize>, budget: &Budget) -> Result<Self> {
        let mut list = Self::without_values(game, first, size, 6, budget)?;
        list.values = list.pile_values(&budget.at_most(STEPS / 4));
        Ok(list)
    }

    /// A few short lengths, unless they are out of reach.
    pub(super) fn brief(game: &Game, first: Player, budget: &Budget) -> Option<Self> {
        Self::without_values(game, first, None, 4, &budget.at_most(STEPS / 2)).ok()
    }

    fn without_values(
        game: &Game,
        first: Player,
        size: Option<usize>,
        most_groups: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let least = LeastCases::new(game);
        let mut lister = Lister {
            solver: Solver::new(game.clone()).helper(),
            first,
            output: (!game.problem.open.is_empty()).then(|| game.output(&game.names, first)),
            answered: 0,
        };
        let (outlines, usual) = (least.outlines(), budget.at_most(STEPS));
        let mut groups: Vec<Group> = Vec::new();
        for (index, outline) in outlines.iter().enumerate() {
            let to_come = (most_groups - groups.len()).min(outlines.len() - index);
            if to_come == 0 {
                break;
            }
            let share = usual.share(1.0 / to_come as f64);
            let group = match size.map(|size| least.below(outline, size, budget)) {
                None => {
                    let batch = least.first(outline, ENOUGH, &share.share(0.5));
                    lister.group(batch, &share, budget)?
                }
                Some(Err(error)) if error.obstacle() == Some(Obstacle::Memory) => {
                    if !groups.is_empty() {
                        break;
                    }
                    let message = format!("a map lists at most {MAX_ASKED} cases of one length");
                    return Err(Error::input(message).with_setting(Setting::MapSize, "lower {}"));
                }
                Some(batch) => lister.whole_group(batch?, budget)?,
            };
            groups.extend(Some(group).filter(|group| !group.cases.is_empty()));
        }
        budget.expect_time()?;
        if groups.is_empty() {
            let error = Error::undecided("no small case meets the limits");
            return Err(error.with_setting(Setting::MapSize, "{} sets how far to look"));
        }
        Ok(Self {
            game: game.clone(),
            first,
            fields: least.fields,
            lengths: least.lengths,
            rising: least.rising,
            groups,
            values: None,
        })
    }

    /// As many as the steps allow. The least parameters make most games trivial, so it takes those of a middling case.
    fn pile_values(&self, budget: &Budget) -> Option<PileValues> {
        self.game.lists().first()?;
        Sum::of(&self.game).ok()?;
        let cases = &self.groups[self.groups.len() / 2].cases;
        let case = cases[cases.len() * 3 / 4].0.clone();
        let game = match self.game.has_parameters() {
            true => self.game.played_in(&case, budget).ok()?,
            false => self.game.clone(),
        };
        let side = *[100, 12, 4, 3].get(game.piles.len() - 1)?;
        let table = [side, side / 2, side / 4]
            .into_iter()
            .filter(|&side| side > 1)
            .find_map(|side| GrundyValues::first(&game, side, &budget.share(0.6)).ok())?;
        Some(PileValues { table, case })
    }

    pub(crate) fn cases(&self) -> impl Iterator<Item = &(State, Answer)> {
        self.groups.iter().flat_map(|group| &group.cases)
    }

    pub(crate) fn count(&self, fate: Fate) -> usize {
        self.cases()
            .filter(|own| own.1 == Answer::Fate(fate))
            .count()
    }

    /// Whether its cases have outputs in place of winners.
    pub(crate) fn is_of_outputs(&self) -> bool {
        !self.game.problem.open.is_empty()
    }
}

impl Group {
    pub fn with_fate(&self, fate: Fate) -> impl Iterator<Item = &State> {
        let cases = self.cases.iter();
        cases.filter_map(move |(case, answer)| (*answer == Answer::Fate(fate)).then_some(case))
    }
}

impl Lister {
    fn answer(&mut self, case: &State, budget: &Budget) -> Result<Answer> {
        let (solver, first) = (&mut self.solver, self.first);
        let answer = match &self.output {
            Some(output) => Answer::Printed(solver.answer(output, case, first, None, budget)?),
            None => Answer::Fate(solver.fate_of_case(case, first, budget)?),
        };
        self.answered += 1;
        Ok(answer)
    }

    fn whole_group(&mut self, batch: Batch, budget: &Budget) -> Result<Group> {
        let mut cases: Vec<(State, Answer)> = Vec::new();
        for (_, case) in batch.cases {
            let answer = self.answer(&case, budget)?;
            cases.push((case, answer));
        }
        Ok(Group {
            cases,
            is_whole: batch.is_whole,
        })
    }

    /// The cases of `batch` that its `share` of the `whole` budget answers.
    fn group(&mut self, batch: Batch, share: &Budget, whole: &Budget) -> Result<Group> {
        let mut group = Group {
            cases: Vec::new(),
            is_whole: batch.is_whole,
        };
        for (furthest, case) in &batch.cases {
            let patient = (self.answered < FEW).then(|| whole.share(0.5));
            let budget = patient.as_ref().unwrap_or(share);
            match budget.check().and_then(|()| self.answer(case, budget)) {
                Ok(answer) => group.cases.push((case.clone(), answer)),
                Err(error)
                    if self.answered > 0
                        && matches!(error.obstacle(), Some(Obstacle::Steps | Obstacle::Memory)) =>
                {
                    let nearer = batch.cases.partition_point(|own| own.0 < *furthest);
                    match nearer >= FEW.min(group.cases.len()) {
                        true => group.cases.truncate(nearer),
                        false => group.is_whole = false,
                    }
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(group)
    }
}
