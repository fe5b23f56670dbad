//! Cutting a long rule into short functions, for a language that limits their size.

use super::{Instruction, Program, Returns, Rvalue};
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Unary};

/// A function of so many parts stays below the 8,000 bytes past which Java's machine only interprets it.
const MAX_NODES: usize = 1000;

fn size(block: &[Instruction]) -> usize {
    let one = |own: &Instruction| 1 + own.nodes().len() + size(own.inner());
    block.iter().map(one).sum()
}

fn give(truth: Expr) -> Instruction {
    Instruction::Return(Rvalue::Truth(truth))
}

fn is_divisible(condition: &Expr) -> bool {
    matches!(
        condition,
        Expr::And(_) | Expr::Or(_) | Expr::If(_) | Expr::Unary(Unary::Not, _)
    ) && condition.nodes().len() > MAX_NODES
}

/// The same as returning `condition`, a part at a time.
fn in_steps(condition: Expr) -> Vec<Instruction> {
    let decides = matches!(condition, Expr::Or(_));
    match condition {
        Expr::And(parts) | Expr::Or(parts) => {
            let step = |part: Expr| {
                Instruction::If(
                    if decides { part } else { !part },
                    vec![give(Expr::int(decides))],
                )
            };
            parts
                .into_iter()
                .map(step)
                .chain([give(Expr::int(!decides))])
                .collect()
        }
        Expr::If(parts) => {
            let [test, then, otherwise] = *parts;
            vec![Instruction::If(test, vec![give(then)]), give(otherwise)]
        }
        Expr::Unary(Unary::Not, opposite) => vec![
            Instruction::If(*opposite, vec![give(Expr::FALSE)]),
            give(Expr::TRUE),
        ],
        _ => vec![give(condition)],
    }
}

impl Program {
    /// Splits each long function that returns a truth.
    pub fn split_long_functions(&mut self) {
        for mut function in std::mem::take(&mut self.functions) {
            if function.returns == Returns::Truth {
                function.body = self.shortened(&function.name, function.body);
            }
            self.functions.push(function);
        }
    }

    /// `body`, which ends with a `Return`, with calls of new functions in place of most of it.
    fn shortened(&mut self, name: &str, body: Vec<Instruction>) -> Vec<Instruction> {
        if size(&body) <= MAX_NODES {
            return body;
        }
        let (mut waiting, mut rest, mut taken) = (body, Vec::new(), 0);
        while let Some(last) = waiting.pop() {
            match last {
                Instruction::Return(Rvalue::Truth(condition)) if is_divisible(&condition) => {
                    waiting.extend(in_steps(condition));
                }
                Instruction::If(condition, block) if is_divisible(&condition) => {
                    let (body, holds) = (
                        self.shortened(name, vec![give(condition)]),
                        self.names.len(),
                    );
                    self.names.push("holds".into());
                    self.bounds.push(Interval::new(0, 1));
                    let call = self.part(name, body);
                    waiting.extend([
                        Instruction::Let(holds, call),
                        Instruction::If(Expr::Var(holds), block),
                    ]);
                }
                Instruction::If(condition, block)
                    if size(&block) > MAX_NODES
                        && matches!(block.last(), Some(Instruction::Return(_))) =>
                {
                    let body = self.shortened(name, block);
                    waiting.push(Instruction::If(
                        condition,
                        vec![Instruction::Return(self.part(name, body))],
                    ));
                }
                _ => {
                    let own = size(std::slice::from_ref(&last));
                    if taken > 0 && taken + own > MAX_NODES {
                        (rest, taken) = (vec![Instruction::Return(self.part(name, rest))], 0);
                    }
                    rest.insert(0, last);
                    taken += own;
                }
            }
        }
        rest
    }

    /// Adds a function with this body, and gives its call.
    fn part(&mut self, of: &str, body: Vec<Instruction>) -> Rvalue {
        let name = format!("{of}_part_{}", self.functions.len() + 1);
        Rvalue::Call(self.add_function(&name, "", Returns::Truth, body))
    }
}
