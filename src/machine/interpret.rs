//! Running code one instruction at a time: for short work, and wherever there is no native compiler.

use super::code::{Bank, Code, Ending, Opcode, Test};
use super::memory::Host;

pub(super) fn run(code: &Code, registers: &mut [i64], host: &mut Host<'_>) -> Ending {
    until_a_fault(code, registers, host).unwrap_or(Ending::Fault)
}

#[inline(always)]
fn holds(test: Test, a: i64, b: i64) -> bool {
    match test {
        Test::Equal => a == b,
        Test::Unequal => a != b,
        Test::Less => a < b,
        Test::AtLeast => a >= b,
        Test::Below => (a as u64) < b as u64,
        Test::NotBelow => a as u64 >= b as u64,
    }
}

fn until_a_fault(code: &Code, registers: &mut [i64], host: &mut Host<'_>) -> Option<Ending> {
    let mut next: usize = 0;
    loop {
        let instruction = &code.instructions[next];
        next += 1;
        let (operands, to) = (&instruction.operands, instruction.to as usize);
        let a = registers[operands[0] as usize];
        let b = registers[operands[1] as usize];
        let memory = &mut *host.memory;
        registers[to] = match instruction.opcode {
            Opcode::Copy => a,
            Opcode::Add => a.wrapping_add(b),
            Opcode::Sub => a.wrapping_sub(b),
            Opcode::Mul => a.wrapping_mul(b),
            Opcode::CheckedAdd => a.checked_add(b)?,
            Opcode::CheckedSub => a.checked_sub(b)?,
            Opcode::CheckedMul => a.checked_mul(b)?,
            Opcode::Div => (a as u64).checked_div(b as u64)? as i64,
            Opcode::And => a & b,
            Opcode::Or => a | b,
            Opcode::Xor => a ^ b,
            Opcode::Shl => a.wrapping_shl(b as u32),
            Opcode::Shr => a.wrapping_shr(b as u32),
            Opcode::Min => a.min(b),
            Opcode::Max => a.max(b),
            Opcode::BitCount => a.count_ones().into(),
            Opcode::BitLength => (i64::BITS - a.leading_zeros()).into(),
            Opcode::Is(test) => holds(test, a, b).into(),
            Opcode::Select if a != 0 => b,
            Opcode::Select => registers[operands[2] as usize],
            Opcode::Jump => {
                next = to;
                continue;
            }
            Opcode::JumpIf(test) => {
                if holds(test, a, b) {
                    next = to;
                }
                continue;
            }
            Opcode::Load(Bank::Cells) if a as u64 >= memory.cells.len() as u64 => 0,
            Opcode::Load(bank) => {
                let place = usize::try_from(a).ok()?;
                match bank {
                    Bank::Heap => *memory.heap.get(place)?,
                    Bank::Stack => *memory.stack.get(place)?,
                    Bank::Cells => (*memory.cells.get(place)?).into(),
                    Bank::Values => (*memory.values.get(place)?).into(),
                    Bank::Marks => (*memory.marks.get(place)?).into(),
                }
            }
            Opcode::Store(bank) => {
                let place = usize::try_from(a).ok()?;
                match bank {
                    Bank::Heap => *memory.heap.get_mut(place)? = b,
                    Bank::Stack => *memory.stack.get_mut(place)? = b,
                    Bank::Cells => *memory.cells.get_mut(place)? = b as u8,
                    Bank::Values => *memory.values.get_mut(place)? = b as u32,
                    Bank::Marks => *memory.marks.get_mut(place)? = b as u32,
                }
                continue;
            }
            Opcode::Call(helper) => {
                match host.call(helper, [a, b, registers[operands[2] as usize]]) {
                    Ok(value) => value,
                    Err(ending) => return Some(ending),
                }
            }
            Opcode::Stop(ending) => return Some(ending),
        };
    }
}
