//! Mistakes that a contestant might make, each as the output that it leads to.

use crate::base::int::Int;
use crate::base::player::Player;
use crate::check::Known;
use crate::kernel::expr::{Ask, Expr, Fold, Generator, List, Op, Term, TermRef};
use crate::kernel::game::{Game, Output, Text};
use crate::kernel::rule::Rule;

/// The most mistakes of one kind that are tried.
const MAX_TRIED: usize = 12;

/// The most plausible come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MistakeKind {
    /// The rule without its exceptions, or without one of its cases.
    MissedCase,
    /// `<` for `<=`, or the like.
    Boundary,
    /// A constant of the rule is off by one.
    Constant,
    /// A draw is taken for a loss.
    NoDraws,
    /// At most one winning move is counted.
    OneMove,
    /// The xor of the piles decides.
    Nim,
    /// The parity of all the stones decides.
    Parity,
    /// The starter always wins, or always loses.
    OneVerdict,
    /// Each number that is printed is one too large.
    OneMore,
}

impl MistakeKind {
    pub const ALL: [Self; 9] = [
        Self::MissedCase,
        Self::Boundary,
        Self::Constant,
        Self::NoDraws,
        Self::OneMove,
        Self::Nim,
        Self::Parity,
        Self::OneVerdict,
        Self::OneMore,
    ];
}

/// What a right solution knows and prints.
pub(crate) struct RightSolution<'a> {
    pub game: &'a Game,
    pub first: Player,
    pub output: &'a Output,
    pub known: Option<&'a Known>,
}

impl RightSolution<'_> {
    /// The outputs of solutions with a mistake of this kind. Some may be right after all.
    pub(super) fn mistaken(&self, kind: MistakeKind) -> Vec<Output> {
        let game = self.game;
        let rule = self.known.and_then(|known| known.rule(self.first));
        let formula = rule.map(Rule::formula);
        let of_all = |fold: Fold, op: Op| {
            let singles = (0..game.singles()).map(Expr::Var);
            let lists = (0..game.lists().len())
                .map(|number| Expr::Fold(fold, Box::new(game.whole_list(number))));
            singles.chain(lists).reduce(|all, own| all.op(op, own))
        };
        let rules: Vec<Expr> = match kind {
            MistakeKind::MissedCase => rule.map(with_a_case_missed).unwrap_or_default(),
            MistakeKind::Boundary => mutants(formula, &with_the_other_boundary),
            MistakeKind::Constant => mutants(formula, &with_a_near_constant),
            MistakeKind::Nim if game.piles.len() == 1 && game.singles() == 1 => Vec::new(),
            MistakeKind::Nim => {
                Vec::from_iter(of_all(Fold::Xor, Op::BitXor).map(|xor| xor.with(Op::Ne, 0)))
            }
            MistakeKind::Parity => {
                let parity = of_all(Fold::Sum, Op::Add).map(|sum| sum.with(Op::Mod, 2));
                let either = |parity: Expr| [1, 0].map(|rest| parity.clone().with(Op::Eq, rest));
                parity.into_iter().flat_map(either).collect()
            }
            MistakeKind::OneVerdict => vec![Expr::TRUE, Expr::FALSE],
            MistakeKind::NoDraws => {
                let is_a_draw = |node: &Expr| matches!(node, Expr::Ask(ask) if ask.is_of_a_draw);
                return self.changed(&|node| is_a_draw(node).then_some(Expr::FALSE));
            }
            MistakeKind::OneMove => {
                let count = Expr::Fold(Fold::Len, Box::new(List::Winning));
                return self
                    .changed(&|node| (*node == count).then(|| count.clone().with(Op::Min, 1)));
            }
            MistakeKind::OneMore => return vec![Output(with_one_more(&self.output.0))],
        };
        let answered_by = |rule: &Expr| {
            self.changed(&|node| match node {
                Expr::Ask(ask) => Some(self.answer(ask, rule)),
                _ => None,
            })
        };
        rules.iter().take(MAX_TRIED).flat_map(answered_by).collect()
    }

    /// What `rule` says to a question.
    fn answer(&self, ask: &Ask, rule: &Expr) -> Expr {
        let game = self.game;
        if ask.is_of_a_draw {
            return Expr::FALSE;
        }
        let number = |node: &Expr| match node {
            Expr::Var(pile) if let Some(Term::Number(value)) = ask.replacement(*pile) => {
                Some(value.clone())
            }
            _ => None,
        };
        let list = |list: &List| {
            let number = (0..game.lists().len()).find(|&own| game.whole_list(own) == *list)?;
            match ask.replacement(game.singles() + number)? {
                Term::List(members) => Some(members.clone()),
                Term::Number(_) => None,
            }
        };
        game.on_the_input(&rule.replacing(&number, &list))
    }

    /// The output with the parts that `change` picks replaced, if it picks any.
    fn changed(&self, change: &dyn Fn(&Expr) -> Option<Expr>) -> Vec<Output> {
        let is_picked = |term| matches!(term, TermRef::Number(node) if change(node).is_some());
        let changed = || Output(rewritten(&self.output.0, change));
        Vec::from_iter(self.output.terms().any(is_picked).then(changed))
    }
}

fn with_a_case_missed(rule: &Rule) -> Vec<Expr> {
    let mut formulas: Vec<Expr> = Vec::new();
    if rule.exceptions.iter().any(|own| !own.is_empty()) {
        formulas.push(rule.body());
    }
    for missed in 0..rule.clauses.len().min(MAX_TRIED) {
        let mut rule = rule.clone();
        rule.clauses.remove(missed);
        formulas.push(rule.formula());
    }
    let without_a_part = |node: &Expr| match node {
        Expr::If(parts) => vec![parts[2].clone()],
        Expr::And(parts) | Expr::Or(parts) => {
            let without = |missed: usize| {
                let rest = [&parts[..missed], &parts[missed + 1..]].concat();
                match node {
                    Expr::And(_) => Expr::all(rest),
                    _ => Expr::any(rest),
                }
            };
            (0..parts.len().min(MAX_TRIED)).map(without).collect()
        }
        _ => Vec::new(),
    };
    formulas.extend(mutants(Some(rule.formula()), &without_a_part));
    formulas
}

fn with_the_other_boundary(node: &Expr) -> Vec<Expr> {
    let Expr::Binary(op, left, right) = node else {
        return Vec::new();
    };
    let other = match op {
        Op::Lt => Op::Le,
        Op::Le => Op::Lt,
        Op::Gt => Op::Ge,
        Op::Ge => Op::Gt,
        _ => return Vec::new(),
    };
    vec![Expr::Binary(other, left.clone(), right.clone())]
}

fn with_a_near_constant(node: &Expr) -> Vec<Expr> {
    // Nobody gets the 2 of a parity wrong, or the 0 that an xor is compared with.
    let is_worth_it = |constant: &Int| !node.is_parity() && !constant.is_zero();
    let near = |constant: &Int| [constant + &Int::ONE, constant - &Int::ONE];
    match node {
        Expr::Binary(_, left, _) if left.is_parity() => Vec::new(),
        Expr::Binary(op, left, right) if !op.is_comparison() || matches!(op, Op::Eq | Op::Ne) => {
            let constants = right.as_int().filter(|own| is_worth_it(own)).into_iter();
            let with = |constant: Int| (**left).clone().with(*op, constant);
            constants.flat_map(near).map(with).collect()
        }
        Expr::In(term, members) => {
            let moved = |(at, member): (usize, &Int)| {
                near(member).map(|member| {
                    let mut members = members.to_vec();
                    members[at] = member;
                    (**term).clone().among(members)
                })
            };
            members.iter().enumerate().take(2).flat_map(moved).collect()
        }
        _ => Vec::new(),
    }
}

/// The first few formulas that differ from `formula` in one part, wherever that stands.
fn mutants(formula: Option<Expr>, variants: &dyn Fn(&Expr) -> Vec<Expr>) -> Vec<Expr> {
    let Some(formula) = &formula else {
        return Vec::new();
    };
    let of_part = |part| {
        variants(part)
            .into_iter()
            .map(move |variant| formula.rewrite(&|node| (node == part).then(|| variant.clone())))
    };
    let all = formula.nodes().into_iter().flat_map(of_part);
    all.take(MAX_TRIED).collect()
}

fn rewritten(text: &Text, change: &dyn Fn(&Expr) -> Option<Expr>) -> Text {
    let list = |list: &List| list.map(&mut |expr| expr.rewrite(change));
    let inner = |text: &Text| rewritten(text, change);
    match text {
        Text::Number(number) => Text::Number(number.rewrite(change)),
        Text::List(members) => Text::List(list(members)),
        Text::Several(texts) => Text::Several(texts.iter().map(inner).collect()),
        Text::Loop(each) => Text::Loop(Box::new(Generator {
            element: inner(&each.element),
            source: list(&each.source),
            condition: each.condition.rewrite(change),
            binder: each.binder,
            name: each.name.clone(),
        })),
        Text::If(condition, texts) => match condition.rewrite(change) {
            Expr::Const(value) => inner(&texts[usize::from(value.is_zero())]),
            condition => Text::If(condition, Box::new(texts.each_ref().map(inner))),
        },
        Text::Join(separator, text) => Text::Join(separator.clone(), Box::new(inner(text))),
        Text::Literal(_) | Text::Winner(_) => text.clone(),
    }
}

fn with_one_more(text: &Text) -> Text {
    match text {
        Text::Number(number) if !number.is_boolean() => {
            Text::Number(number.clone().with(Op::Add, 1))
        }
        Text::Several(texts) => Text::Several(texts.iter().map(with_one_more).collect()),
        Text::If(condition, texts) => Text::If(
            condition.clone(),
            Box::new(texts.each_ref().map(with_one_more)),
        ),
        Text::Join(separator, text) => Text::Join(separator.clone(), Box::new(with_one_more(text))),
        _ => text.clone(),
    }
}
