//! A case where a claim is wrong.

use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::game::{Field, Game, State};
use crate::play::Position;

/// The smallest case found where a claim is wrong.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub case: State,
    pub position: Position,
    /// In a draw there is none.
    pub winner: Option<Player>,
    pub winning_move: Option<Position>,
    /// Whether the starter wins for having no move. A winning move may also be missing since none was found in time.
    pub wins_when_stuck: bool,
    /// Whether it was drawn from far positions, so that there may well be a smaller one.
    pub is_drawn: bool,
}

/// What a name of the input stands for in a case.
pub(crate) enum NamedValue<'a> {
    Number(&'a Int),
    List(&'a [Int]),
}

impl<'a> NamedValue<'a> {
    /// Each of the game's piles with its value at `position`, in the order in which it declares them.
    pub fn of_piles(game: &'a Game, position: &'a Position) -> Vec<(&'a str, Self)> {
        let named = |pile: usize| {
            let numbers = game.pile_in(pile, position);
            let value = if pile < game.singles() {
                Self::Number(&numbers[0])
            } else {
                Self::List(numbers)
            };
            (game.piles[pile].as_str(), value)
        };
        game.declared_order().into_iter().map(named).collect()
    }
}

impl Mistake {
    /// Each parameter with its value.
    pub fn parameters<'a>(&'a self, game: &'a Game) -> Vec<(&'a str, NamedValue<'a>)> {
        let numbers = (game.piles.len()..game.width()).map(Field::Number);
        numbers
            .chain(game.list_parameters().map(Field::List))
            .map(|field| self.named(game, field))
            .collect()
    }

    /// The case's own input, where the piles and the parameters that are numbers do not tell it.
    pub fn input<'a>(&'a self, game: &'a Game) -> Vec<(&'a str, NamedValue<'a>)> {
        let Some(layout) = &game.problem.layout else {
            return Vec::new();
        };
        let is_given = |&field: &Field| layout.is_read(field) && !layout.is_count(field);
        let fields: Vec<Field> = layout.fields().filter(is_given).collect();
        let is_the_piles = |field: &Field| {
            let mut lists = game.lists().iter().filter(|list| list.start.is_none());
            lists.any(|list| {
                [
                    Field::List(list.id),
                    Field::Number(game.problem.lists[list.id].length),
                ]
                .contains(field)
            })
        };
        if fields.iter().all(|field| {
            is_the_piles(field)
                || matches!(field, Field::Number(variable) if *variable < game.width())
        }) {
            return Vec::new();
        }
        fields
            .into_iter()
            .map(|field| self.named(game, field))
            .collect()
    }

    fn named<'a>(&'a self, game: &'a Game, field: Field) -> (&'a str, NamedValue<'a>) {
        match field {
            Field::Number(variable) => (
                &game.problem.variables[variable],
                NamedValue::Number(&self.case.values[variable]),
            ),
            Field::List(list) => (
                &game.problem.lists[list].name,
                NamedValue::List(&self.case.lists[list]),
            ),
        }
    }
}
