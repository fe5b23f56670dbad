//! Running code as the processor's own.
//!
//! The contract of the `unsafe` here: [`translate`] makes a function of the type [`Entry`], which touches only
//! the [`Frame`], one word for each register of its code, and places in a bank below the length that the frame
//! has for it. It reads a bank's address anew after each call of [`help`]. So no code, however wrong, can go outside its memory.

#![allow(unsafe_code)]

mod translate;

use std::mem::offset_of;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cranelift_jit::JITModule;
use rustc_hash::FxHashMap;

use self::translate::FramePlaces;
use super::code::{Code, Ending, Opcode};
use super::memory::Host;

/// Interpreting so many steps takes about as long as compiling a short routine.
const WORTH_COMPILING: u64 = 50_000;
/// The first also brings the compiler into memory, some megabytes of it, and so must be worth this many times more.
const FIRST_FACTOR: u64 = 2;
/// Compiling takes time and memory in the square of the length, so longer code stays interpreted.
const MAX_INSTRUCTIONS: usize = 3000;
/// The most routines that are remembered.
const MAX_KNOWN: usize = 256;
/// In the order of their numbers.
const ENDINGS: [Ending; 3] = [Ending::Done, Ending::Paused, Ending::Fault];

type Entry = unsafe extern "C" fn(*mut Frame<'_, '_>, *mut i64) -> i64;

#[repr(C)]
struct Frame<'a, 'h> {
    /// The address and the length of each bank.
    banks: [[usize; 2]; 5],
    /// The ending that a helper asks for, or -1.
    ending: i64,
    code: &'a Code,
    host: &'a mut Host<'h>,
}

const PLACES: FramePlaces = FramePlaces {
    banks: offset_of!(Frame<'_, '_>, banks),
    ending: offset_of!(Frame<'_, '_>, ending),
};

pub(super) struct Native {
    code: Code,
    entry: Entry,
    /// Owns the memory that `entry` points into.
    module: Mutex<Option<JITModule>>,
}

/// What has become of some code, in all the routines that have it.
enum Progress {
    Interpreted {
        steps: u64,
    },
    /// There is none where the processor or the system does not allow it.
    Compiled(Option<Arc<Native>>),
}

impl Native {
    /// Counts so many more steps of work for `code`, and gives its native form once that has paid.
    pub fn after(steps: u64, code: &Code) -> Option<Arc<Self>> {
        static KNOWN: LazyLock<Mutex<FxHashMap<Code, Progress>>> = LazyLock::new(Mutex::default);
        if code.instructions.len() > MAX_INSTRUCTIONS {
            return None;
        }
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(code) {
            if known.len() == MAX_KNOWN {
                known.clear();
            }
            known.insert(code.clone(), Progress::Interpreted { steps: 0 });
        }
        let is_first = !(known.values()).any(|progress| matches!(progress, Progress::Compiled(_)));
        let worth = WORTH_COMPILING
            * (1 + code.instructions.len() as u64 / 64)
            * if is_first { FIRST_FACTOR } else { 1 };
        let progress = known.get_mut(code)?;
        if let Progress::Interpreted { steps: so_far } = progress {
            *so_far = so_far.saturating_add(steps);
            if *so_far >= worth {
                *progress = Progress::Compiled(Self::of(code).map(Arc::new));
            }
        }
        match progress {
            Progress::Compiled(native) => native.clone(),
            Progress::Interpreted { .. } => None,
        }
    }

    fn of(code: &Code) -> Option<Self> {
        let (module, address) = translate::translate(code, &PLACES, help as *const () as usize)?;
        Some(Self {
            code: code.clone(),
            // SAFETY: the function at that address has this type, and `module` keeps it there.
            entry: unsafe { std::mem::transmute::<*const u8, Entry>(address) },
            module: Mutex::new(Some(module)),
        })
    }

    pub fn run(&self, registers: &mut [i64], host: &mut Host<'_>) -> Ending {
        assert_eq!(registers.len(), self.code.registers.len());
        let mut frame = Frame {
            banks: Default::default(),
            ending: -1,
            code: &self.code,
            host,
        };
        frame.locate_banks();
        // SAFETY: the frame has the banks as they are, and there is a word for each register.
        let ending = unsafe { (self.entry)(&mut frame, registers.as_mut_ptr()) };
        ENDINGS[ending as usize]
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        if let Ok(module) = self.module.get_mut()
            && let Some(module) = module.take()
        {
            // SAFETY: a run borrows `self`, so none is under way, and `entry` goes with it.
            unsafe { module.free_memory() }
        }
    }
}

impl Frame<'_, '_> {
    /// In the order of [`Bank`](super::code::Bank).
    fn locate_banks(&mut self) {
        fn locate<T>(bank: &mut [T]) -> [usize; 2] {
            [bank.as_mut_ptr().expose_provenance(), bank.len()]
        }
        let memory = &mut *self.host.memory;
        self.banks = [
            locate(&mut memory.heap),
            locate(&mut memory.stack),
            locate(&mut memory.cells),
            locate(&mut memory.values),
            locate(&mut memory.marks),
        ];
    }
}

/// Makes the call of the instruction with this number.
extern "C" fn help(frame: &mut Frame<'_, '_>, instruction: usize, a: i64, b: i64, c: i64) -> i64 {
    let value = match frame.code.instructions[instruction].opcode {
        Opcode::Call(helper) => frame.host.call(helper, [a, b, c]),
        _ => Err(Ending::Fault),
    };
    frame.locate_banks();
    value.unwrap_or_else(|ending| {
        frame.ending = ending as i64;
        0
    })
}
