//! Exact outcomes, position by position. A table is filled by the first of [`ENGINES`] that suits the game.

mod apart;
mod batch;
mod bits;

mod descent;
mod grundy;
mod keys;
mod last_move;
mod line;
mod pace;
mod retrograde;
mod rows;
mod search;
mod sieve;
mod step;
mod sweep;
#[cfg(test)]
pub(crate) mod tests;
mod turns;

pub(crate) use self::apart::PilesApart;
pub(crate) use self::batch::{Batch, Column};
pub(crate) use self::descent::CaseDescent;
pub(crate) use self::grundy::GrundyTable;
pub(crate) use self::last_move::LastMove;
pub(crate) use self::retrograde::Retrograde;
pub(crate) use self::search::Search;
use self::sweep::Swept;
use crate::base::budget::{self, Budget};
pub(crate) use crate::base::cells::each_cell;
use crate::base::error::Result;
use crate::base::player::{Fate, Player};
use crate::kernel::game::{Game, Point};

/// Who wins a position: bit 0 is set if Left wins moving first, and bit 1 if Right does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome(pub u8);

impl Outcome {
    /// L, R, N and P, the order in which they are reported.
    pub const DECISIVE: [Self; 4] = [Self(1), Self(2), Self(3), Self(0)];
    /// A draw for either starter or both. No table holds one.
    pub const DRAWN: Self = Self(4);
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(0), Self::DRAWN];

    /// Those that `game` can have.
    pub fn all_of(game: &Game) -> &'static [Self] {
        if game.has_draws() {
            &Self::ALL
        } else {
            &Self::DECISIVE
        }
    }

    pub fn of(fates: [Fate; 2]) -> Self {
        if fates.contains(&Fate::Draws) {
            Self::DRAWN
        } else {
            Self::new(fates.map(|fate| fate == Fate::Wins))
        }
    }

    pub fn new(wins: [bool; 2]) -> Self {
        Self(u8::from(wins[0]) | u8::from(wins[1]) << 1)
    }

    pub fn wins(self, mover: Player) -> bool {
        self.0 >> mover as u8 & 1 == 1
    }

    pub fn letter(self) -> char {
        ['P', 'L', 'R', 'N', 'D'][usize::from(self.0)]
    }
}

/// How many legal positions have each outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts([u64; 5]);

impl FromIterator<Outcome> for Counts {
    fn from_iter<I: IntoIterator<Item = Outcome>>(outcomes: I) -> Self {
        let mut counts = Self::default();
        outcomes
            .into_iter()
            .for_each(|outcome| counts.0[usize::from(outcome.0)] += 1);
        counts
    }
}

impl Counts {
    pub fn of(&self, outcome: Outcome) -> u64 {
        self.0[usize::from(outcome.0)]
    }

    /// How many `mover` loses moving first.
    pub fn losses(&self, mover: Player) -> u64 {
        Outcome::DECISIVE
            .into_iter()
            .filter(|outcome| !outcome.wins(mover))
            .map(|outcome| self.of(outcome))
            .sum()
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Adds positions: so many legal ones, and so many that Left, Right and both win moving first.
    fn add(&mut self, [legal, left, right, both]: [u64; 4]) {
        let added = [legal + both - left - right, left - both, right - both, both];
        self.0
            .iter_mut()
            .zip(added)
            .for_each(|(count, added)| *count += added);
    }

    /// Counts the positions with each pile below its size, storing no table if it can.
    pub fn below(game: &Game, sizes: &[usize], budget: &Budget) -> Result<Self> {
        match rows::Rows::plan(game, sizes, budget) {
            Some(rows) => rows.fill(None, budget),
            None => Table::build(game, sizes, budget).map(|table| table.counts),
        }
    }
}

/// The outcome of every position with each pile below its size, in two bits each.
/// An illegal position reads as P.
pub(crate) struct Table {
    pub sizes: Vec<usize>,
    pub counts: Counts,
    /// Cells are in lexicographic order, the last pile changing fastest.
    words: Vec<u64>,
}

/// Fills an empty table, or leaves it so and returns false if it does not suit the game.
type Fill = fn(&Game, &mut Table, &Budget) -> Result<bool>;

/// From the fastest to the most general. The last suits every game.
const ENGINES: [(&str, Fill); 5] = [
    ("rows", rows::fill),
    ("sieve", sieve::fill),
    ("last move", last_move::fill),
    ("sweep", sweep::fill),
    ("search", search::fill),
];

/// How many of them are for one kind of game.
const SPECIAL: usize = 3;

impl Table {
    pub fn build(game: &Game, sizes: &[usize], budget: &Budget) -> Result<Self> {
        Ok(Self::by_any_of(&ENGINES, game, sizes, budget)?.expect("the search suits every game"))
    }

    fn by_any_of(
        engines: &[(&str, Fill)],
        game: &Game,
        sizes: &[usize],
        budget: &Budget,
    ) -> Result<Option<Self>> {
        assert!(game.list.is_none(), "no table holds the general form");
        let mut table = Self::empty(sizes)?;
        for (_, engine) in engines {
            if engine(game, &mut table, budget)? {
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    fn empty(sizes: &[usize]) -> Result<Self> {
        let cells = volume(sizes)
            .filter(|cells| cells / 4 <= budget::MEMORY / 2)
            .ok_or_else(|| budget::out_of_memory("the table"))?;
        Ok(Self {
            sizes: sizes.to_vec(),
            counts: Counts::default(),
            words: vec![0; cells / 32 + 2],
        })
    }

    pub fn cells(&self) -> usize {
        self.sizes.iter().product()
    }

    /// What `view` makes of each cell's outcome, in order; `None` where the position is illegal.
    pub fn legal_cells<T>(
        &self,
        game: &Game,
        view: impl Fn(Outcome) -> T,
        budget: &Budget,
    ) -> Result<Vec<Option<T>>> {
        let mut cells: Vec<Option<T>> = (0..self.cells())
            .map(|cell| Some(view(self.at(cell))))
            .collect();
        if self.counts.total() < cells.len() as u64 {
            each_cell(&self.sizes, |cell, piles| -> Result<()> {
                if !game.is_legal(Point::of(piles).values(), budget)? {
                    cells[cell] = None;
                }
                Ok(())
            })?;
        }
        Ok(cells)
    }

    /// The cell of these piles, if the table has one.
    pub fn cell(&self, piles: impl IntoIterator<Item = Option<usize>>) -> Option<usize> {
        cell_of(&self.sizes, piles)
    }

    #[inline]
    pub fn at(&self, cell: usize) -> Outcome {
        Outcome((self.words[cell / 32] >> (cell % 32 * 2) & 3) as u8)
    }

    /// The outcomes of 1 to 32 cells in a row, packed from the low bits up.
    pub fn run(&self, cell: usize, length: usize) -> u64 {
        let pair = u128::from(self.words[cell / 32]) | u128::from(self.words[cell / 32 + 1]) << 64;
        (pair >> (cell % 32 * 2)) as u64 & (u64::MAX >> (64 - 2 * length))
    }

    /// Sets and counts a legal cell that has not been set.
    #[inline]
    fn record(&mut self, cell: usize, outcome: Outcome) {
        self.words[cell / 32] |= u64::from(outcome.0) << (cell % 32 * 2);
        self.counts.0[usize::from(outcome.0)] += 1;
    }

    /// Makes every cell a win for whoever moves.
    fn set_all_won(&mut self) {
        let cells = self.cells();
        self.words[..cells / 32].fill(u64::MAX);
        self.words[cells / 32] = (1 << (cells % 32 * 2)) - 1;
    }

    /// Gives such a cell this outcome.
    #[inline]
    fn take_wins_back(&mut self, cell: usize, outcome: Outcome) {
        self.words[cell / 32] ^= u64::from(outcome.0 ^ 3) << (cell % 32 * 2);
    }
}

/// The outcomes in a box, for answers. It may lack those of positions that fail, repeat or lead out of it.
pub(crate) enum Outcomes {
    Whole(Table),
    Swept(Swept),
}

impl Outcomes {
    /// With at least these sizes, and with the outcome of `piles`. There are none where that takes a search.
    pub fn around(
        game: &Game,
        sizes: &[usize],
        piles: &[usize],
        budget: &Budget,
    ) -> Result<Option<Self>> {
        if let Some(table) = Table::by_any_of(&ENGINES[..SPECIAL], game, sizes, budget)? {
            return Ok(Some(Self::Whole(table)));
        }
        Ok(Swept::new(game, sizes, &|swept| swept.has(piles), budget)?.map(Self::Swept))
    }

    pub fn sizes(&self) -> &[usize] {
        match self {
            Self::Whole(table) => &table.sizes,
            Self::Swept(swept) => &swept.sizes,
        }
    }

    /// For legal piles.
    #[inline]
    pub fn get(&self, piles: impl IntoIterator<Item = Option<usize>>) -> Option<Outcome> {
        let cell = cell_of(self.sizes(), piles)?;
        match self {
            Self::Whole(table) => Some(table.at(cell)),
            Self::Swept(swept) => swept.outcome(cell),
        }
    }
}

/// The number of the cell with these piles, if the box has one.
#[inline]
fn cell_of(sizes: &[usize], piles: impl IntoIterator<Item = Option<usize>>) -> Option<usize> {
    let mut piles = piles.into_iter().zip(sizes);
    piles.try_fold(0, |cell: usize, (pile, &size)| {
        Some(cell * size + pile.filter(|&pile| pile < size)?)
    })
}

impl Game {
    /// The side of a table that fits a terminal.
    pub(crate) fn handy_side(&self) -> usize {
        [200, 32, 8, 4][self.piles.len().min(4) - 1]
    }
}

/// The number of positions with each pile below its size.
pub(crate) fn volume(sizes: &[usize]) -> Option<usize> {
    sizes
        .iter()
        .try_fold(1, |cells: usize, &size| cells.checked_mul(size))
}

/// Shows `visit` the first cell of each stretch of a box, and the piles of the stretch's cells one after another.
pub(crate) fn each_stretch<E>(
    sizes: &[usize],
    mut visit: impl FnMut(usize, &[i64]) -> Result<(), E>,
) -> Result<(), E> {
    const STRETCH: usize = 1024;
    let (mut rows, cells): (Vec<i64>, usize) = (Vec::new(), sizes.iter().product());
    each_cell(sizes, |cell, piles| {
        rows.extend(piles.iter().map(|&pile| pile as i64));
        if (cell + 1) % STRETCH == 0 || cell + 1 == cells {
            visit(cell / STRETCH * STRETCH, &rows)?;
            rows.clear();
        }
        Ok(())
    })
}
