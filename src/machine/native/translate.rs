//! From the machine's code to the processor's, by Cranelift.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, SigRef, Value};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use crate::machine::code::{Bank, Code, Ending, Helper, Instruction, Opcode, Role, Test};

/// The offsets of a frame's fields.
pub(super) struct FramePlaces {
    pub banks: usize,
    pub ending: usize,
}

/// A function of a frame and the registers, which calls `help` for its helpers, with the module that holds it.
pub(super) fn translate(
    code: &Code,
    places: &FramePlaces,
    help: usize,
) -> Option<(JITModule, *const u8)> {
    let mut flags = settings::builder();
    flags.set("opt_level", "speed").ok()?;
    let verifies = if cfg!(test) { "true" } else { "false" };
    flags.set("enable_verifier", verifies).ok()?;
    let processor = cranelift_native::builder().ok()?;
    let processor = processor.finish(settings::Flags::new(flags)).ok()?;
    (processor.pointer_type() == I64).then_some(())?;
    let mut module = JITModule::new(JITBuilder::with_isa(processor, default_libcall_names()));
    let of_words = |count: usize| {
        let mut signature = module.make_signature();
        signature.params = vec![AbiParam::new(I64); count];
        signature.returns = vec![AbiParam::new(I64)];
        signature
    };
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    context.func.signature = of_words(2);
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    let help = (builder.import_signature(of_words(5)), help);
    Translation::new(&mut builder, code, places, help).write();
    builder.seal_all_blocks();
    builder.finalize(module.target_config());
    let function = module.declare_anonymous_function(&context.func.signature);
    let function = function.ok()?;
    module.define_function(function, &mut context).ok()?;
    module.finalize_definitions().ok()?;
    let address = module.get_finalized_function(function);
    Some((module, address))
}

struct Translation<'a, 'f> {
    builder: &'a mut FunctionBuilder<'f>,
    code: &'a Code,
    places: &'a FramePlaces,
    help: (SigRef, usize),
    frame: Value,
    /// Where the registers lie in memory.
    saved: Value,
    registers: Vec<Variable>,
    /// The address and the length of each bank that is used.
    banks: BTreeMap<usize, [Variable; 2]>,
    /// For each instruction that is jumped to.
    blocks: BTreeMap<usize, Block>,
    fault: Block,
    /// Takes the ending.
    exit: Block,
}

fn condition(test: Test) -> IntCC {
    match test {
        Test::Equal => IntCC::Equal,
        Test::Unequal => IntCC::NotEqual,
        Test::Less => IntCC::SignedLessThan,
        Test::AtLeast => IntCC::SignedGreaterThanOrEqual,
        Test::Below => IntCC::UnsignedLessThan,
        Test::NotBelow => IntCC::UnsignedGreaterThanOrEqual,
    }
}

impl<'a, 'f> Translation<'a, 'f> {
    fn new(
        builder: &'a mut FunctionBuilder<'f>,
        code: &'a Code,
        places: &'a FramePlaces,
        help: (SigRef, usize),
    ) -> Self {
        let entry = builder.create_block();
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        let (mut banks, mut blocks) = (BTreeMap::new(), BTreeMap::new());
        for &Instruction { opcode, to, .. } in &code.instructions {
            if let Opcode::Load(bank) | Opcode::Store(bank) = opcode {
                let variables = || [(); 2].map(|()| builder.declare_var(I64));
                banks.entry(bank as usize).or_insert_with(variables);
            }
            if let Opcode::Jump | Opcode::JumpIf(_) = opcode {
                (blocks.entry(to as usize)).or_insert_with(|| builder.create_block());
            }
        }
        Self {
            frame: builder.block_params(entry)[0],
            saved: builder.block_params(entry)[1],
            registers: (code.registers.iter())
                .map(|_| builder.declare_var(I64))
                .collect(),
            fault: builder.create_block(),
            exit: builder.create_block(),
            builder,
            code,
            places,
            help,
            banks,
            blocks,
        }
    }

    fn write(mut self) {
        let ending = self.builder.append_block_param(self.exit, I64);
        for (register, role) in self.code.registers.iter().enumerate() {
            if let Role::Input | Role::Kept = role {
                let value = self.load(self.saved, 8 * register);
                self.builder.def_var(self.registers[register], value);
            }
        }
        self.locate_banks();
        let mut is_open = true;
        for (number, instruction) in self.code.instructions.iter().enumerate() {
            if let Some(&block) = self.blocks.get(&number) {
                if is_open {
                    self.builder.ins().jump(block, &[]);
                }
                self.builder.switch_to_block(block);
                is_open = true;
            }
            if is_open {
                self.instruction(number, instruction);
                is_open = !matches!(instruction.opcode, Opcode::Jump | Opcode::Stop(_));
            }
        }
        self.builder.switch_to_block(self.fault);
        self.stop(Ending::Fault);
        self.builder.switch_to_block(self.exit);
        self.builder.set_cold_block(self.exit);
        for (register, role) in self.code.registers.iter().enumerate() {
            if *role == Role::Kept {
                let value = self.builder.use_var(self.registers[register]);
                let (flags, offset) = (MemFlagsData::trusted(), 8 * register as i32);
                self.builder.ins().store(flags, value, self.saved, offset);
            }
        }
        self.builder.ins().return_(&[ending]);
    }

    fn load(&mut self, address: Value, offset: usize) -> Value {
        (self.builder.ins()).load(I64, MemFlagsData::trusted(), address, offset as i32)
    }

    fn locate_banks(&mut self) {
        for (bank, variables) in self.banks.clone() {
            for (half, variable) in variables.into_iter().enumerate() {
                let value = self.load(self.frame, self.places.banks + 16 * bank + 8 * half);
                self.builder.def_var(variable, value);
            }
        }
    }

    fn mark_as_rare(&mut self) {
        if let Some(block) = self.builder.current_block() {
            self.builder.set_cold_block(block);
        }
    }

    fn stop(&mut self, ending: Ending) {
        self.mark_as_rare();
        let ending = self.builder.ins().iconst(I64, ending as i64);
        self.builder.ins().jump(self.exit, &[ending.into()]);
    }

    fn jump_if(&mut self, condition: Value, block: Block, argument: Option<Value>) {
        let next = self.builder.create_block();
        let arguments = Vec::from_iter(argument.map(Into::into));
        (self.builder.ins()).brif(condition, block, &arguments, next, &[]);
        self.builder.switch_to_block(next);
    }

    fn checked(&mut self, (value, overflows): (Value, Value)) -> Value {
        self.jump_if(overflows, self.fault, None);
        value
    }

    /// The address of a place. Unless the bank has it, this jumps to `outside`.
    fn address(&mut self, bank: Bank, place: Value, outside: Block) -> Value {
        let [start, length] = self.banks[&(bank as usize)].map(|own| self.builder.use_var(own));
        let is_outside = (self.builder.ins()).icmp(condition(Test::NotBelow), place, length);
        self.jump_if(is_outside, outside, None);
        let shift = match bank {
            Bank::Cells => 0,
            Bank::Values | Bank::Marks => 2,
            Bank::Heap | Bank::Stack => 3,
        };
        let shift = self.builder.ins().iconst(I64, shift);
        let offset = self.builder.ins().ishl(place, shift);
        self.builder.ins().iadd(start, offset)
    }

    fn cell(&mut self, place: Value) -> Value {
        let [outside, end] = [(); 2].map(|()| self.builder.create_block());
        let address = self.address(Bank::Cells, place, outside);
        let cell = (self.builder.ins()).uload8(I64, MemFlagsData::trusted(), address, 0);
        self.builder.ins().jump(end, &[cell.into()]);
        self.builder.switch_to_block(outside);
        self.mark_as_rare();
        let zero = self.builder.ins().iconst(I64, 0);
        self.builder.ins().jump(end, &[zero.into()]);
        let cell = self.builder.append_block_param(end, I64);
        self.builder.switch_to_block(end);
        cell
    }

    fn call(&mut self, number: usize, [a, b, c]: [Value; 3]) -> Value {
        let (signature, help) = self.help;
        let [help, number] = [help, number].map(|own| self.builder.ins().iconst(I64, own as i64));
        let arguments = [self.frame, number, a, b, c];
        let call = self
            .builder
            .ins()
            .call_indirect(signature, help, &arguments);
        let value = self.builder.inst_results(call)[0];
        let ending = self.load(self.frame, self.places.ending);
        let zero = self.builder.ins().iconst(I64, 0);
        let ends = (self.builder.ins()).icmp(condition(Test::AtLeast), ending, zero);
        self.jump_if(ends, self.exit, Some(ending));
        self.locate_banks();
        value
    }

    fn instruction(&mut self, number: usize, instruction: &Instruction) {
        let (to, flags) = (instruction.to as usize, MemFlagsData::trusted());
        let [a, b, c] =
            instruction
                .operands
                .map(|register| match self.code.registers[register as usize] {
                    Role::Literal(value) => self.builder.ins().iconst(I64, value),
                    _ => self.builder.use_var(self.registers[register as usize]),
                });
        let add = self.builder.ins();
        let value = match instruction.opcode {
            Opcode::Copy => a,
            Opcode::Add => add.iadd(a, b),
            Opcode::Sub => add.isub(a, b),
            Opcode::Mul => add.imul(a, b),
            Opcode::CheckedAdd => {
                let sum = add.sadd_overflow(a, b);
                self.checked(sum)
            }
            Opcode::CheckedSub => {
                let difference = add.ssub_overflow(a, b);
                self.checked(difference)
            }
            Opcode::CheckedMul => {
                let product = add.smul_overflow(a, b);
                self.checked(product)
            }
            Opcode::Div => {
                let zero = add.iconst(I64, 0);
                let is_zero = self.builder.ins().icmp(IntCC::Equal, b, zero);
                self.jump_if(is_zero, self.fault, None);
                self.builder.ins().udiv(a, b)
            }
            Opcode::And => add.band(a, b),
            Opcode::Or => add.bor(a, b),
            Opcode::Xor => add.bxor(a, b),
            Opcode::Shl => add.ishl(a, b),
            Opcode::Shr => add.sshr(a, b),
            Opcode::Min => add.smin(a, b),
            Opcode::Max => add.smax(a, b),
            Opcode::BitCount => add.popcnt(a),
            Opcode::BitLength => {
                let (zeros, all) = (add.clz(a), self.builder.ins().iconst(I64, 64));
                self.builder.ins().isub(all, zeros)
            }
            Opcode::Is(test) => {
                let holds = add.icmp(condition(test), a, b);
                self.builder.ins().uextend(I64, holds)
            }
            Opcode::Select => add.select(a, b, c),
            Opcode::Jump => {
                add.jump(self.blocks[&to], &[]);
                return;
            }
            Opcode::JumpIf(test) => {
                let holds = add.icmp(condition(test), a, b);
                return self.jump_if(holds, self.blocks[&to], None);
            }
            Opcode::Load(Bank::Cells) => self.cell(a),
            Opcode::Load(bank @ (Bank::Values | Bank::Marks)) => {
                let address = self.address(bank, a, self.fault);
                self.builder.ins().uload32(flags, address, 0)
            }
            Opcode::Load(bank) => {
                let address = self.address(bank, a, self.fault);
                self.load(address, 0)
            }
            Opcode::Store(bank) => {
                let address = self.address(bank, a, self.fault);
                let add = self.builder.ins();
                match bank {
                    Bank::Cells => add.istore8(flags, b, address, 0),
                    Bank::Values | Bank::Marks => add.istore32(flags, b, address, 0),
                    Bank::Heap | Bank::Stack => add.store(flags, b, address, 0),
                };
                return;
            }
            Opcode::Call(Helper::Refuel | Helper::GrowStack) => {
                self.mark_as_rare();
                let value = self.call(number, [a, b, c]);
                self.mark_as_rare();
                value
            }
            Opcode::Call(_) => self.call(number, [a, b, c]),
            Opcode::Stop(ending) => return self.stop(ending),
        };
        self.builder.def_var(self.registers[to], value);
    }
}
