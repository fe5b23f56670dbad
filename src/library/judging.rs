//! The library's way to answers that rest on a rule.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::judge::Judge;
use crate::kernel::game::Game;
use crate::notation::bundled::DEFAULT;
use crate::program::plan::Options;
use crate::report::answering::with_rules;
use crate::report::check::Check;

impl Judge<'_> {
    /// Takes the answers from a `claim` of your own, once it is settled as by [`check()`](crate::check()). Without one, it turns to
    /// the rule of [`derive()`](crate::derive()) where no exact answer is in reach. A rule that is only checked answers only if you
    /// `accept_unproved`, and [`on_note`](Self::on_note) then hears of it. Call this after [`first`](Self::first).
    ///
    /// ```
    /// use oneortwo::{Game, Judge, Solver};
    ///
    /// let judge = Judge::new(Solver::new(Game::bundled("nim")?)).rule(Some("(x ^ y) != z"), false)?;
    /// let mut verdicts = Vec::new();
    /// judge.run("1 2 3\n".as_bytes(), &mut verdicts)?;
    /// assert_eq!(verdicts, b"Right\n");
    /// # Ok::<(), oneortwo::Error>(())
    /// ```
    pub fn rule(self, claim: Option<&str>, accept_unproved: bool) -> Result<Self> {
        let (solver, first, framing) = self.setting();
        let options = Options {
            first,
            framing,
            accepts_unproved: accept_unproved,
        };
        let settle = |claim: &str| match solver {
            Some(solver) => Check::for_use(solver.game(), claim, options, &solver.budget()),
            None => Check::for_use(&Game::bundled(DEFAULT)?, claim, options, &Budget::default()),
        };
        let own = claim.map(|claim| settle(claim)?.into_known()).transpose()?;
        with_rules(self, own.as_ref(), accept_unproved)
    }
}
