//! Dropping the declarations that nothing uses and the code that nothing reaches, which a compiler may refuse.

use super::{Instruction, Program, Rvalue, Usage};

impl Program {
    pub fn prune(&mut self) {
        self.functions
            .iter_mut()
            .for_each(|function| prune(&mut function.body));
        prune(&mut self.main);
    }
}

/// From the end, since what is dropped may have been the only use of something before it.
fn prune(block: &mut Vec<Instruction>) {
    if let Some(jump) = block
        .iter()
        .position(|one| matches!(one, Instruction::Break | Instruction::Return(_)))
    {
        block.truncate(jump + 1);
    }
    for at in (0..block.len()).rev() {
        let has_no_effect = match &mut block[at] {
            Instruction::If(_, inner)
            | Instruction::For(_, _, inner)
            | Instruction::While(_, inner)
            | Instruction::WhileInput(inner) => {
                prune(inner);
                false
            }
            own => matches!(
                own,
                Instruction::Let(_, Rvalue::Number(_) | Rvalue::Truth(_)) | Instruction::Zeros(..)
            ),
        };
        if has_no_effect
            && block[at]
                .declares()
                .is_some_and(|slot| Usage::of(slot, &block[at + 1..]) == Usage::Unused)
        {
            block.remove(at);
        }
    }
}
