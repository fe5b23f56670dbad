//! Making a program's long tables, and its long conditions, short enough for a judge.

use std::cell::RefCell;

use super::header::roughly;
use super::helpers::{MAX_OCTAL_VALUE, Rarity, packed};
use super::plan::Export;
use super::tree::{Array, Call, Holds, Instruction, Program, Returns, Rvalue, Storage};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::kernel::expr::{Expr, Label, List, Op, StepFunction};

/// The most bytes of source that some judges take.
pub(super) const MAX_SOURCE: usize = 50_000;
/// A longer text may leave too few of them for the code.
const MAX_PACKED: usize = 40_000;

/// A shorter table stays as it can be read, and so does a condition that changes less often.
const MIN_LENGTH: usize = 256;
/// The longest table that is made of a condition.
const MAX_SPAN: usize = 1 << 22;

/// Packs each long table of small natural numbers, and each long condition on one term as such a table.
/// An octal game's table that stays too long is worked out instead, if that takes at most so many steps.
pub(super) fn pack(program: &mut Program, export: &Export, most_steps: f64) {
    conditions_to_tables(program);
    for array in &mut program.arrays {
        let Storage::Constant { about, members } = &array.storage else {
            continue;
        };
        let Some(values) = small_values(members).filter(|_| members.len() >= MIN_LENGTH) else {
            continue;
        };
        let text = packed(&values);
        let octal = export
            .octal_table()
            .filter(|(_, table)| text.len() > MAX_PACKED && table.starts_with(members));
        array.holds = Holds::SmallNumbers;
        array.storage = octal
            .and_then(|(digits, _)| worked_out(&digits, &values, most_steps))
            .unwrap_or_else(|| computed(about.clone(), "unpack", text, &[values.len()]));
    }
}

/// Drops the end of each table that no index reaches. Gives the members that are left in all.
pub(super) fn clip(program: &mut Program) -> usize {
    let mut reached: Vec<Option<usize>> = vec![Some(0); program.arrays.len()];
    for node in program.nodes() {
        if let Expr::Item(list, index) = node
            && let List::Var(array, _) = **list
        {
            let most = program.bounds_of(index).high.and_then(|high| high.index());
            reached[array] = reached[array].zip(most).map(|(one, other)| one.max(other));
        }
    }
    for instruction in program.instructions() {
        if let Instruction::For(_, List::Var(array, _), _) = instruction {
            reached[*array] = None;
        }
    }
    let mut left = 0;
    for (array, most) in program.arrays.iter_mut().zip(reached) {
        if let Storage::Constant { members, .. } = &mut array.storage {
            members.truncate(most.map_or(usize::MAX, |most| most.saturating_add(1)));
            left += members.len();
        }
    }
    left
}

fn small_values(members: &[Int]) -> Option<Vec<u32>> {
    let small = |member: &Int| {
        u32::try_from(member.small()?)
            .ok()
            .filter(|_| member.bits() < 32)
    };
    members.iter().map(small).collect()
}

/// The call that works out the `values` of the octal game with these `digits`.
fn worked_out(digits: &[u8], values: &[u32], most_steps: f64) -> Option<Storage> {
    if digits.len() > MIN_LENGTH || values.iter().any(|&value| value >= MAX_OCTAL_VALUE) {
        return None;
    }
    let takes: Vec<usize> = (0..digits.len())
        .filter(|&taken| digits[taken] >= 4)
        .collect();
    let (rarity, steps) = Rarity::best(values, &takes);
    let about = format!(
        "Too many to write out. Working them out takes about {}.",
        roughly(steps)
    );
    let text = digits
        .iter()
        .map(|digit| char::from(b'0' + digit))
        .collect();
    let numbers = [values.len(), rarity.mask as usize, rarity.common as usize];
    (steps <= most_steps).then(|| computed(about, "octal_values", text, &numbers))
}

fn computed(about: String, helper: &str, text: String, numbers: &[usize]) -> Storage {
    let numbers = numbers.iter().map(|&number| Expr::int(number).into());
    let call = Call {
        name: helper.into(),
        arguments: std::iter::once(Rvalue::Text(text)).chain(numbers).collect(),
        returns: Returns::Array(Holds::SmallNumbers),
    };
    Storage::Computed { about, call }
}

fn conditions_to_tables(program: &mut Program) {
    let (variables, lists) = (program.bounds.clone(), program.array_bounds.clone());
    let tables = ConditionTables {
        bounds: Bounds::new(&variables, &lists),
        first: program.arrays.len(),
        all: RefCell::default(),
    };
    program.rewrite(&mut |expr| tables.rewritten(expr));
    for members in tables.all.take() {
        program.array_bounds.push(ListBounds {
            length: Interval::new(members.len(), members.len()),
            members: Interval::new(0, 1),
        });
        let about = "Where a long condition holds.".into();
        program.arrays.push(Array {
            name: "holds".into(),
            holds: Holds::Numbers,
            storage: Storage::Constant { about, members },
        });
    }
}

struct ConditionTables<'a> {
    bounds: Bounds<'a>,
    /// They are to be the arrays from this on.
    first: usize,
    all: RefCell<Vec<Vec<Int>>>,
}

impl ConditionTables<'_> {
    fn rewritten(&self, expr: &Expr) -> Expr {
        expr.rewrite(&|node| match node {
            Expr::In(..) => self.look_up(node),
            Expr::And(parts) if node.is_boolean() => {
                Some(Expr::And(self.of_parts(parts, Expr::And)).folded())
            }
            Expr::Or(parts) if node.is_boolean() => {
                Some(Expr::Or(self.of_parts(parts, Expr::Or)).folded())
            }
            _ => None,
        })
    }

    /// Parts in a row that are about one term become one look-up, if together they are long.
    fn of_parts(&self, parts: &[Expr], join: fn(Vec<Expr>) -> Expr) -> Vec<Expr> {
        fn term(part: &Expr) -> Option<&Expr> {
            StepFunction::of(part).map(|steps| steps.term)
        }

        let rows = parts.chunk_by(|one, next| term(one).is_some() && term(one) == term(next));
        rows.flat_map(|row| match self.look_up(&join(row.to_vec())) {
            Some(look_up) => vec![look_up],
            None => row.iter().map(|part| self.rewritten(part)).collect(),
        })
        .collect()
    }

    /// The table's two ends stand for all that is beyond them.
    fn look_up(&self, condition: &Expr) -> Option<Expr> {
        let steps = StepFunction::of(condition).filter(|steps| steps.flips.len() >= MIN_LENGTH)?;
        let own = self.bounds.of(steps.term);
        let (mut low, mut high) = (steps.flips[0].clone(), steps.flips.last()? + &Int::ONE);
        let is_near = |gap: Int| gap <= MIN_LENGTH.into();
        let mut index = steps.term.clone();
        match own.low.filter(|end| is_near(&low - end)) {
            Some(end) => low = low.min(end),
            None => index = index.with(Op::Max, low.clone()),
        }
        match own.high.filter(|end| is_near(end - &high)) {
            Some(end) => high = high.max(end),
            None => index = index.with(Op::Min, high.clone()),
        }
        let span = (&high - &low).index().filter(|&span| span < MAX_SPAN)?;
        let members = (0..=span).map(|place| steps.holds(&(&low + &place.into())).into());
        let index = if low.is_zero() {
            index
        } else {
            index.with(Op::Sub, low.clone())
        };
        let mut all = self.all.borrow_mut();
        let table = List::Var(self.first + all.len(), Label("".into()));
        all.push(members.collect());
        Some(Expr::Item(Box::new(table), Box::new(index)).with(Op::Eq, 1))
    }
}
