//! What terms start from: a game's names, small numbers, and the constants and phrases of its own text.

use crate::base::int::Int;
use crate::kernel::expr::{Expr, Fold, Label, List, Op, TermRef};
use crate::kernel::game::{Field, Game};

/// The cost of a name.
pub(super) const NAME: u8 = 2;
/// The most constants, and the most phrases, that are taken from a game.
const MAX_BORROWED: usize = 6;
/// The most nodes in such a phrase.
const MAX_PHRASE: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Atom {
    pub kind: Kind,
    pub cost: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Number(Expr),
    List(List),
    /// The places of a list's members, counted from 0 at its start or else at its end.
    Places { of: List, from_the_end: bool },
}

impl Atom {
    pub fn number(expr: Expr, cost: u8) -> Self {
        let kind = Kind::Number(expr);
        Self { kind, cost }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.kind, Kind::Number(Expr::Const(_)))
    }
}

impl Game {
    /// The numbers and lists that a case brings, and that bear on who wins it.
    pub(crate) fn telling_fields(&self) -> Vec<Field> {
        let problem = &self.problem;
        let starts = || problem.start.iter().map(|start| &start.1);
        let list_starts = || self.lists().iter().flat_map(|list| &list.start);
        let is_a_pile = |id: usize| self.lists().iter().any(|list| list.id == id);
        let lists = (0..problem.lists.len()).filter(|&id| {
            problem.lists[id].fixed.is_none()
                && (is_a_pile(id)
                    || problem.lists[id].is_parameter
                    || starts().any(|start| Field::List(id).is_read_by(start))
                    || list_starts().any(|start| start.reads_list(|own| own == id)))
        });
        let lists: Vec<usize> = lists.collect();
        let is_read = |variable: usize| {
            let mut readers = starts().chain(list_starts().flat_map(List::expressions));
            variable < self.singles()
                || (self.piles.len()..self.width()).contains(&variable)
                || readers.any(|expr| Field::Number(variable).is_read_by(expr))
                || lists.iter().any(|&id| {
                    let length = problem.lists[id].length;
                    let formula = problem.formula(length);
                    formula.map_or(length == variable, |own| own.mentions(|v| v == variable))
                })
        };
        let is_given = |variable: usize| {
            !problem.is_worked_out(variable)
                && problem.formula(variable).is_none()
                
        };
        let numbers = (0..problem.variables.len()).filter(|&own| is_read(own) && is_given(own));
        let numbers: Vec<Field> = numbers.map(Field::Number).collect();
        [numbers, lists.into_iter().map(Field::List).collect()].concat()
    }

    /// Every expression of the moves, the ends, `where`, `play` and `start`.
    fn phrases(&self) -> Vec<&Expr> {
        let plain = self.moves.iter().flatten().flat_map(|one| one.expressions());
        let general = self.list.iter().flat_map(|rules| rules.moves.iter().flatten());
        let terms = general.flat_map(|one| one.terms()).flat_map(TermRef::terms);
        let numbers = terms.filter_map(|term| match term {
            TermRef::Number(expr) => Some(expr),
            TermRef::List(_) => None,
        });
        let whole = (self.ends().iter().map(|end| &end.condition))
            .chain(self.convention.conditions())
            .chain([&self.legal])
            .chain(self.problem.start.iter().map(|start| &start.1))
            .chain(plain);
        whole.flat_map(Expr::nodes).chain(numbers).collect()
    }

    /// The sizes of the numbers that are written in the rules of play, rising.
    pub(crate) fn written_numbers(&self) -> Vec<Int> {
        numbers_in(self.phrases())
    }
}

/// The sizes of the constants that these very nodes hold, rising.
pub(crate) fn numbers_in(nodes: Vec<&Expr>) -> Vec<Int> {
    let mut numbers: Vec<Int> = Vec::new();
    for node in nodes {
        match node {
            Expr::Const(number) => numbers.push(number.abs()),
            Expr::In(_, members) => numbers.extend(members.iter().map(Int::abs)),
            _ => {}
        }
    }
    numbers.sort();
    numbers.dedup();
    numbers
}

/// The atoms for terms over these fields of `game`.
pub(super) fn of(game: &Game, fields: &[Field]) -> Vec<Atom> {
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
                add(Kind::List(of.clone()), NAME);
                for from_the_end in [false, true] {
                    let of = of.clone();
                    add(Kind::Places { of, from_the_end }, NAME + 1);
                }
            }
        }
    }
    for phrase in own_phrases(game, fields) {
        add(Kind::Number(phrase.clone()), NAME + 1);
    }
    let written = game.written_numbers().into_iter().rev();
    let written = written.filter(|number| number.bits() < 24).take(MAX_BORROWED);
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
    let is_foreign = |variable: usize| {
        variable >= game.width() || !fields.contains(&Field::Number(variable))
    };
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
