//! The library's own form of Grundy values.

use std::time::Duration;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::game::Game;
use crate::report::grundy;

/// What [`grundy()`] found.
pub struct GrundyValues(grundy::GrundyValues);

/// The Grundy values of the piles below `count`, and what gives them all. The game must be impartial and in normal
/// play, and a sum if it is on a list. Parameters that are left open take their least values in the table.
///
/// ```
/// let game = oneortwo::Game::bundled("kayles")?;
/// let found = oneortwo::grundy(&game, 5, std::time::Duration::from_secs(10))?;
/// assert_eq!(found.values(), [0, 1, 2, 3, 1].map(Some));
/// assert!(found.is_proved() && found.period() == Some(12));
/// # Ok::<(), oneortwo::Error>(())
/// ```
pub fn grundy(game: &Game, count: usize, time_limit: Duration) -> Result<GrundyValues> {
    grundy::GrundyValues::with_rule(game, Some(count), &Budget::new(time_limit)).map(GrundyValues)
}

impl GrundyValues {
    /// The exact values, the last pile running fastest. An illegal position has none.
    pub fn values(&self) -> &[Option<u32>] {
        &self.0.values
    }

    /// Whether the formula and the period are proved for every size. If not, they only match a table.
    pub fn is_proved(&self) -> bool {
        self.0
            .rule
            .iter()
            .flatten()
            .any(|known| known.proof().is_some())
    }

    /// A Python expression for the value, if a short one was found.
    pub fn formula(&self) -> Option<String> {
        Some(self.0.formula()?.show(self.0.game.variables()))
    }

    /// The `def` lines that the formula needs beside the game's own.
    pub fn definitions(&self) -> Vec<String> {
        self.0.definitions()
    }

    /// The least period with which the values end up repeating, if they were seen to, without rising.
    pub fn period(&self) -> Option<usize> {
        let recurrence = self.0.recurrence().filter(|own| own.saltus == 0)?;
        Some(recurrence.period)
    }
}
