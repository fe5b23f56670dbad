//! The functions that programs share, such as `divisors`: each is written once, as a tree, for every language.

mod library;
mod lists;
mod octal;
mod packing;
mod search;
mod sieve;
mod sketch;

use std::collections::BTreeSet;

use self::library::HELPERS;
pub(super) use self::octal::{MAX_OCTAL_VALUE, Rarity};
pub(super) use self::packing::packed;
pub(super) use self::sieve::sieve_length;
use self::sketch::Sketch;
use super::tree::{Program, Width};

/// Names that are called, each with the width of its numbers. A language with one kind of number has only narrow ones.
pub(super) type Needs = BTreeSet<(String, Width)>;

/// A tree's arrays and functions in some language, and the names of what that text calls.
pub(super) struct Definitions {
    pub texts: Vec<String>,
    pub calls: Needs,
}

pub(super) fn is_helper(name: &str) -> bool {
    HELPERS.iter().any(|helper| helper.0 == name)
}

/// The helpers among `calls`, which `program` makes, as `write` gives them. Each comes after those that it calls.
pub(super) fn needed(
    program: &Program,
    calls: &Needs,
    write: &mut dyn FnMut(&Program, Width) -> Definitions,
) -> Vec<String> {
    let mut linker = Linker {
        sieve: sieve_length(program),
        write,
        met: BTreeSet::new(),
        texts: Vec::new(),
    };
    linker.add(calls);
    linker.texts
}

struct Linker<'a> {
    sieve: Option<i64>,
    write: &'a mut dyn FnMut(&Program, Width) -> Definitions,
    met: Needs,
    texts: Vec<String>,
}

impl Linker<'_> {
    fn add(&mut self, calls: &Needs) {
        for &(name, define) in HELPERS {
            for need in calls.iter().filter(|need| need.0 == name) {
                if !self.met.insert(need.clone()) {
                    continue;
                }
                let mut own = (self.write)(&Sketch::tree(name, self.sieve, define), need.1);
                self.add(&own.calls);
                // A helper has the same array above it in both widths.
                own.texts.retain(|text| !self.texts.contains(text));
                self.texts.extend(own.texts);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::expr::{Builtin, ListBuiltin};
    use crate::program::tree::{Holds, Returns};

    #[test]
    fn each_function_of_the_notation_has_a_helper_of_its_type() {
        let of_numbers = Builtin::ALL.iter().map(|builtin| builtin.row()).map(|row| {
            (
                row.name,
                row.arity,
                if row.is_truth {
                    Returns::Truth
                } else {
                    Returns::Number
                },
            )
        });
        let of_lists = ListBuiltin::ALL
            .iter()
            .map(|builtin| (builtin.row().name, 1, Returns::Array(Holds::Numbers)));
        for (name, arity, returns) in of_numbers.chain(of_lists) {
            let helper = HELPERS.iter().find(|helper| helper.0 == name).expect(name);
            let function = &Sketch::tree(name, None, helper.1).functions[0];
            assert!(
                function.parameters.len() == arity && function.returns == returns,
                "{name}"
            );
        }
    }

    #[test]
    fn a_helper_calls_only_helpers_and_reads_only_its_own_names() {
        for &(name, define) in HELPERS {
            for sieve in [None, Some(100)] {
                let tree = Sketch::tree(name, sieve, define);
                let function = &tree.functions[0];
                assert!(tree.calls().iter().all(|call| is_helper(call)), "{name}");
                let mut parameters = function.parameters.clone();
                parameters.sort();
                assert!(tree.free_in(&function.body) == parameters, "{name}");
            }
        }
    }
}
