//! What the case reader needs from a game, and the default game's way to supply it.

use super::verdicts::VerdictLines;
use std::sync::Arc;

use crate::base::error::Result;
use crate::base::player::Player;
use crate::base::wide::widen;
use crate::solver::closed_form;

/// Says whether the starting player wins a case.
pub(super) trait Decider: Send {
    /// Appends the answer for piles in decimal digits, however long it takes.
    fn answer(
        &mut self,
        piles: &[&[u8]],
        verdicts: &VerdictLines,
        output: &mut Vec<u8>,
    ) -> Result<()>;

    /// What can be answered in bulk so far.
    fn bulk(&self) -> Arc<dyn BulkDecider>;

    /// What the user must be told of the latest answer.
    fn take_note(&mut self) -> Option<String> {
        None
    }
}

/// Answers many short cases at once, on any thread.
pub(super) trait BulkDecider: Send + Sync {
    /// Sets `wins` to 1 or 0 for the cases in `piles`, up to the first that needs the [`Decider`].
    /// Returns how many it answered.
    fn decide(&self, piles: &[i64], wins: &mut [u8]) -> usize;
}

/// ONEORTWO, started by this player.
#[derive(Clone, Copy)]
pub(super) struct ClosedForm(pub Player);

impl Decider for ClosedForm {
    fn answer(
        &mut self,
        piles: &[&[u8]],
        verdicts: &VerdictLines,
        output: &mut Vec<u8>,
    ) -> Result<()> {
        let wins =
            closed_form::wins_in_decimal(piles[self.0 as usize], piles[self.0.opponent() as usize]);
        verdicts.write(&[wins.into()], output);
        Ok(())
    }

    fn bulk(&self) -> Arc<dyn BulkDecider> {
        Arc::new(*self)
    }
}

impl BulkDecider for ClosedForm {
    fn decide(&self, piles: &[i64], wins: &mut [u8]) -> usize {
        let cases = piles.as_chunks().0;
        widen(
            #[inline(always)]
            || match self.0 {
                Player::Left => wins
                    .iter_mut()
                    .zip(cases)
                    .for_each(|(wins, &[x, y])| *wins = closed_form::wins(x, y).into()),
                Player::Right => wins
                    .iter_mut()
                    .zip(cases)
                    .for_each(|(wins, &[x, y])| *wins = closed_form::wins(y, x).into()),
            },
        );
        cases.len()
    }
}
