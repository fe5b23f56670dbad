//! Identifiers for a program's variables that are safe in all the languages, and close to the user's own.
//!
//! While a program is built, a name is only a wish. It is granted unless one scope would hold it twice.

use std::collections::{BTreeMap, BTreeSet};

use crate::program::helpers::is_helper;
use crate::program::tree::{Instruction, Program, Slot, Storage};

/// Keywords, macros in small letters, and the names that the programs themselves use, but for the helpers'.
const RESERVED: &str = "\
    abs abstract alignas alignof alloca and args as asm assert async auto await become big bitand bitor bool boolean box break \
    byte bytearray bytes case catch char class compl concept const consteval constexpr constinit continue crate decltype def \
    default del delete do double dyn elif else enum environ errno except explicit export extends extern fail false final \
    finally float fn for friend from gen global goto i128 i32 i386 i64 if impl implements import in inf inline input \
    instanceof int interface is lambda len let linux list long loop macro main major match max min minor mips mod move mut \
    mutable namespace native new noexcept nonlocal not null nullptr offsetof open operator or output override package pass \
    print priv private protected pub public raise range read ref register requires return reversed self setjmp short signed \
    sizeof sort sorted sparc static std stderr stdin stdout strictfp struct sun super switch synchronized sys table template \
    this throw throws trait transient true try type typedef typeid typename typeof union unix unsafe unsigned unsized use \
    using usize virtual void volatile wait where while with words xor yield";

/// What tells the later ones apart, of several that wish for one name.
const ORDINALS: [&str; 5] = ["other", "third", "fourth", "fifth", "sixth"];

pub(in crate::program) fn is_reserved(name: &str) -> bool {
    is_helper(name) || RESERVED.split(' ').any(|reserved| reserved == name)
}

/// Only small letters and digits are kept, so a name with `_` in it is one of our own.
pub(super) fn word(wish: &str) -> String {
    let mut word: String = wish.chars().filter(char::is_ascii_alphanumeric).collect();
    word.make_ascii_lowercase();
    if !word.starts_with(|first: char| first.is_ascii_lowercase()) {
        word.insert(0, 'v');
    }
    word
}

/// `wish`, or else the nearest name that is neither reserved nor taken.
pub(super) fn free_name(wish: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let own = if is_reserved(wish) {
        format!("{wish}_")
    } else {
        wish.into()
    };
    let ordinal = ORDINALS.iter().map(|ordinal| format!("{ordinal}_{wish}"));
    let numbered = (ORDINALS.len() + 2..).map(|number| format!("{wish}_{number}"));
    let mut names = std::iter::once(own).chain(ordinal).chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// For each variable and local array, the others that are in scope together with it.
#[derive(Default)]
struct Scopes {
    rivals: BTreeMap<Slot, Vec<Slot>>,
    counters: BTreeSet<Slot>,
    open: Vec<Slot>,
}

impl Scopes {
    fn declare(&mut self, slot: Slot) {
        self.rivals.entry(slot).or_default().extend(&self.open);
        for &outer in &self.open {
            self.rivals.entry(outer).or_default().push(slot);
        }
        self.open.push(slot);
    }

    /// `own` are the parameters of a function, or the variable of a loop.
    fn enter(&mut self, own: &[Slot], block: &[Instruction]) {
        let outer = self.open.len();
        own.iter().for_each(|&slot| self.declare(slot));
        for instruction in block {
            match (instruction, instruction.declares()) {
                (Instruction::For(.., inner), Some(counter)) => {
                    self.counters.insert(counter);
                    self.enter(&[counter], inner);
                }
                (_, Some(slot)) => self.declare(slot),
                (_, None) => self.enter(&[], instruction.inner()),
            }
        }
        self.open.truncate(outer);
    }
}

/// Gives each variable and array its name. Those of the input, whose arrays are the first `lists`, choose first.
pub(in crate::program) fn assign(program: &mut Program, lists: usize) {
    let mut scopes = Scopes::default();
    for function in &program.functions {
        scopes.enter(&function.parameters, &function.body);
    }
    scopes.enter(&[], &program.main);

    let arrays = |range: std::ops::Range<usize>| range.map(Slot::Array);
    let numbers = (0..program.names.len()).map(Slot::Number);
    let slots = arrays(0..lists)
        .chain(numbers)
        .chain(arrays(lists..program.arrays.len()));
    let wishes: BTreeSet<&str> = scopes
        .rivals
        .keys()
        .map(|&slot| program.name(slot))
        .collect();
    let mut names: BTreeMap<Slot, String> = BTreeMap::new();
    for slot in slots.filter(|slot| scopes.rivals.contains_key(slot)) {
        let rivals = scopes.rivals[&slot]
            .iter()
            .filter_map(|rival| names.get(rival));
        let taken: BTreeSet<&str> = rivals
            .chain(program.functions.iter().map(|own| &own.name))
            .map(String::as_str)
            .collect();
        let wish = program.name(slot);
        let letters: &[&str] = match wish {
            _ if !scopes.counters.contains(&slot) => &[],
            "at" | "i" => &["i", "j", "k"],
            "x" => &["x", "y", "z"],
            _ => &[],
        };
        // Another letter must not look like one that the user chose.
        let is_free = |letter: &&&str| {
            !taken.contains(**letter) && (**letter == letters[0] || !wishes.contains(**letter))
        };
        let name = match letters.iter().find(is_free) {
            Some(letter) => letter.to_string(),
            None => free_name(wish, |name| taken.contains(name)),
        };
        names.insert(slot, name);
    }
    for (slot, name) in names {
        match slot {
            Slot::Number(variable) => program.names[variable] = name,
            Slot::Array(array) => program.arrays[array].name = name,
        }
    }

    let mut constants: Vec<String> = Vec::new();
    for array in program
        .arrays
        .iter_mut()
        .filter(|array| array.storage != Storage::Local)
    {
        let name = free_name(&array.name, |name| constants.iter().any(|own| own == name));
        array.name = name.to_ascii_uppercase();
        constants.push(name);
    }
}
