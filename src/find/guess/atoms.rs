//! What terms start from: a game's names, small numbers, and the constants and phrases of its own text.

use super::operators::applied;
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Fold, Label, List, ListFunction, Op};
use crate::kernel::game::{Field, Game};

/// The cost of a name.
pub(super) const NAME: u8 = 2;
/// The most constants, and the most phrases, that are taken from a game.
const MAX_BORROWED: usize = 6;
/// The most nodes in such a phrase.
const MAX_PHRASE: usize = 5;
/// Whether places are counted from the end, and from what number. The last is how a statement counts.
const COUNTINGS: [(bool, i32); 3] = [(false, 0), (true, 0), (false, 1)];

#[derive(Clone, Debug)]
pub(super) struct Atom {
    pub kind: Kind,
    pub cost: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Number(Expr),
    List(List),
    /// The places of a list's members, counted from `first` at its start or else at its end.
    Places {
        of: List,
        from_the_end: bool,
        first: i32,
    },
}

impl Atom {
    pub fn number(expr: Expr, cost: u8) -> Self {
        let kind = Kind::Number(expr);
        Self { kind, cost }
    }

    /// Whether it is a phrase of the game.
    pub fn is_a_phrase(&self) -> bool {
        !matches!(
            self.kind,
            Kind::Number(Expr::Const(_) | Expr::Var(_)) | Kind::List(_) | Kind::Places { .. }
        )
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.kind, Kind::Number(Expr::Const(_)))
    }
}

/// The atoms for terms over these fields of `game`. No term is spent on an order that makes no difference: a lone
/// list is then taken sorted, and lists of records have no places.
pub(super) fn of(
    game: &Game,
    fields: &[Field],
    ignores_order: impl Fn(&[usize]) -> bool,
) -> Vec<Atom> {
    let mut atoms: Vec<Atom> = Vec::new();
    let mut add = |kind: Kind, cost: u8| {
        if atoms.iter().all(|atom| atom.kind != kind) {
            atoms.push(Atom { kind, cost });
        }
    };
    for &field in fields {
        match field {
            Field::Number(variable) => add(Kind::Number(Expr::Var(variable)), NAME),
            Field::List(id) => {
                let of = List::Var(id, Label(game.problem.lists[id].name.as_str().into()));
                let length = |list: usize| game.problem.lists[list].length;
                let lists = fields.iter().filter_map(|field| field.list());
                let alike = Vec::from_iter(lists.filter(|&other| length(other) == length(id)));
                let (members, countings) = match (ignores_order(&alike), alike.len()) {
                    (true, 1) => (applied(ListFunction::Sorted, of.clone()), &COUNTINGS[..2]),
                    (true, _) => (of.clone(), &COUNTINGS[..0]),
                    (false, _) => (of.clone(), &COUNTINGS[..]),
                };
                add(Kind::List(members), NAME);
                for &(from_the_end, first) in countings {
                    let of = of.clone();
                    add(
                        Kind::Places {
                            of,
                            from_the_end,
                            first,
                        },
                        NAME + 1,
                    );
                }
            }
        }
    }
    // Several piles are often alike, and a total then says at once what would take a term for each.
    let piles = (0..game.singles()).filter(|&pile| fields.contains(&Field::Number(pile)));
    if let piles @ [_, _, _, ..] = &Vec::from_iter(piles.map(Expr::Var))[..] {
        add(Kind::List(List::Items(piles.to_vec())), NAME + 2);
    }
    for phrase in own_phrases(game, fields) {
        add(Kind::Number(phrase.clone()), NAME + 1);
    }
    let written = game.written_numbers().into_iter().rev();
    let written = written
        .filter(|number| number.bits() < 24)
        .take(MAX_BORROWED);
    // A period is often one more than the largest move.
    let borrowed = written.flat_map(|number| [&number + &Int::ONE, number]);
    let small = [(1, NAME), (2, NAME), (0, NAME), (3, NAME + 2)];
    let constants = (small.into_iter().map(|(small, cost)| (small.into(), cost)))
        .chain(borrowed.map(|number| (number, NAME + 2)))
        .chain([4, 5, 6].map(|small| (small.into(), NAME + 4)));
    constants.for_each(|(number, cost)| add(Kind::Number(Expr::Const(number)), cost));
    atoms
}

/// Short expressions of the game that read only these fields: what a game speaks of, its rule often does.
fn own_phrases<'a>(game: &'a Game, fields: &[Field]) -> Vec<&'a Expr> {
    let is_arithmetic = |expr: &Expr| match expr {
        Expr::Binary(Op::Add | Op::Sub, _, right) => right.as_int().is_none(),
        Expr::Binary(op, ..) => !op.is_comparison(),
        Expr::Fold(fold, _) => *fold != Fold::Len && !expr.is_boolean(),
        Expr::Call(..) => true,
        _ => false,
    };
    // The variables after the parameters are a move's own names.
    let is_foreign =
        |variable: usize| variable >= game.width() || !fields.contains(&Field::Number(variable));
    let mut phrases = game.phrases();
    phrases.retain(|&expr| {
        is_arithmetic(expr)
            && expr.nodes().len() <= MAX_PHRASE
            && expr.is_closed()
            && !expr.mentions(is_foreign)
            && !expr.reads_list(|id| !fields.contains(&Field::List(id)))
    });
    phrases.sort_by_cached_key(|&expr| (expr.nodes().len(), expr));
    phrases.dedup();
    phrases.truncate(MAX_BORROWED);
    phrases
}
