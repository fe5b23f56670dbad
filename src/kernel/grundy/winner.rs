//! The theorem of Sprague and Grundy: the player to move wins a sum just when the xor of its piles' values is not 0.

use super::Grundy;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::kernel::expr::{Expr, Fold, Generator, List, Op};
use crate::kernel::game::Game;
use crate::kernel::induction::{Claimed, Route};
use crate::kernel::lists::{FewValues, Suspect};
use crate::kernel::theorem::Theorem;

impl Theorem<Grundy> {
    /// Where the player to move wins, if the game is on a list and its values have a formula.
    pub fn winning_condition(&self) -> Option<Expr> {
        winning_condition(self.game(), self.statement().function.formula()?)
    }

    /// Proves a claim by comparing it with that, or finds a short list where it may be wrong.
    pub fn compare_with_hint(
        &self,
        claimed: Claimed,
        has_few_values: FewValues,
        budget: &Budget,
    ) -> Result<Result<Theorem<Claimed>, Suspect>> {
        let truth = self.winning_condition().ok_or_else(|| {
            Error::undecided("the Grundy values have no formula to compare the claim with")
        })?;
        let route = Route::Values(self.statement().method);
        self.compared(&truth, route, claimed, has_few_values, budget)
    }
}

/// Where the player to move would win a game on a list if `value` gave each pile's.
pub(crate) fn winning_condition(game: &Game, value: &Expr) -> Option<Expr> {
    /// No text nests generators so deep.
    const BINDER: usize = 1 << 16;
    let fields = game.lists().len();
    if fields <= 1 {
        return (fields == 1).then(|| xor_is_not_zero(game, value, game.whole_list(0)));
    }
    let element = value.rewrite(&|node| match *node {
        Expr::Var(field) if field < fields => Some(Expr::Item(
            Box::new(game.whole_list(field)),
            Box::new(Expr::Bound(BINDER)),
        )),
        _ => None,
    });
    let length = Expr::Fold(Fold::Len, Box::new(game.whole_list(0)));
    let values = List::Generator(Box::new(Generator {
        element,
        binder: BINDER,
        name: game.unused_name(["i", "at"]),
        source: List::Range([Expr::int(0), length, Expr::int(1)]),
        condition: Expr::TRUE,
    }));
    Some(Expr::Fold(Fold::Xor, Box::new(values)).with(Op::Ne, 0))
}

/// `xor(value for x in piles) != 0`, where `value` has the pile as variable 0.
pub(crate) fn xor_is_not_zero(game: &Game, value: &Expr, piles: List) -> Expr {
    Expr::Fold(Fold::Xor, Box::new(game.over_members(value, piles))).with(Op::Ne, 0)
}
