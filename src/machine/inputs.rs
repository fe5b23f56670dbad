//! The parameters of a game as inputs of a routine, which then serves every case.

use super::builder::{ANY, Bounds, Builder};
use super::routine::{Number, Routine};
use super::scene::Scene;
use crate::base::int::Int;
use crate::kernel::game::{Game, State};

pub(crate) struct Inputs {
    /// Each with its variable, or with its list's number.
    numbers: Vec<(usize, Number)>,
    lists: Vec<(usize, Number)>,
}

impl Inputs {
    /// The code may rely on the limits of each number.
    pub fn new(builder: &mut Builder, game: &Game) -> Self {
        let number = |variable: usize| {
            let (limits, end) = (&game.problem.bounds[variable], Int::small);
            let bounds: Bounds = [
                limits.low.as_ref().and_then(end).unwrap_or(i64::MIN),
                limits.high.as_ref().and_then(end).unwrap_or(i64::MAX),
            ];
            (variable, builder.input(bounds[0], bounds))
        };
        let numbers = (game.piles.len()..game.width()).map(number).collect();
        let lists = game
            .list_parameters()
            .map(|list| (list, builder.input(0, ANY)));
        Self {
            numbers,
            lists: lists.collect(),
        }
    }

    pub fn scene(&self) -> Scene {
        let numbers = self.numbers.iter();
        let mut scene = numbers.fold(Scene::default(), |scene, &(variable, input)| {
            scene.with(variable, input)
        });
        for &(list, input) in &self.lists {
            scene.set_list(list, input);
        }
        scene
    }

    /// Gives them the values of `case`, unless one is outside its limits or fits no word.
    pub fn fill(&self, routine: &mut Routine, case: &State) -> Option<()> {
        for &(variable, input) in &self.numbers {
            let value = case.values[variable].small();
            routine.set(
                input,
                value.filter(|own| (input.low..=input.high).contains(own))?,
            );
        }
        routine.set_lists(
            self.lists
                .iter()
                .map(|&(list, input)| (input, &case.lists[list][..])),
        )
    }
}
