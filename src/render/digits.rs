//! Numbers in decimal, for output that has millions of them.

use crate::base::int::Int;

pub(super) fn with_digits<T>(number: &Int, then: impl FnOnce(&str) -> T) -> T {
    match number.small() {
        Some(small) => then(itoa::Buffer::new().format(small)),
        None => then(&number.to_string()),
    }
}
