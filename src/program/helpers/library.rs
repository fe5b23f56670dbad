//! The helpers themselves. A function of the notation has the one of its own name.
//!
//! A program's numbers are only as wide as its own values need, so no value in a helper may be larger than
//! its arguments and its result. Division is the language's own, so it is for natural numbers, but for
//! `floor_div` and `floor_mod`, which only languages that round towards zero take.

use super::sketch::{Define, Sketch};
use super::{lists, octal, packing, search};
use crate::program::tree::{Holds, Returns};

pub(super) const HELPERS: &[(&str, Define)] = &[
    ("magnitude", magnitude),
    ("floor_div", floor_div),
    ("floor_mod", floor_mod),
    ("power", power),
    ("isqrt", isqrt),
    ("factor_sieve", factor_sieve),
    ("prime_factor", prime_factor),
    ("prime", prime),
    ("divisors", divisors),
    ("factors", factors),
    ("gcd", gcd),
    ("lcm", lcm),
    ("bit_length", bit_length),
    ("bit_count", bit_count),
    ("list_order", lists::list_order),
    ("row_order", lists::row_order),
    ("sorted_rows", lists::sorted_rows),
    ("next_combination", lists::next_combination),
    ("next_partition", lists::next_partition),
    ("next_product", lists::next_product),
    ("position_number", search::position_number),
    ("settle_winners", search::settle_winners),
    ("settle_values", search::settle_values),
    ("octal_values", octal::octal_values),
    ("unpack", packing::unpack),
];

fn magnitude(code: &mut Sketch) {
    code.signature(&["value"], Returns::Number);
    code.give("-value if value < 0 else value");
}

fn floor_div(code: &mut Sketch) {
    code.signature(&["value", "by"], Returns::Number);
    code.when("value % by != 0 and (value < 0) != (by < 0)", |code| {
        code.give("value // by - 1")
    });
    code.give("value // by");
}

fn floor_mod(code: &mut Sketch) {
    code.signature(&["value", "by"], Returns::Number);
    code.declare("rest", "value % by");
    code.give("rest + by if rest != 0 and (rest < 0) != (by < 0) else rest");
}

fn power(code: &mut Sketch) {
    code.signature(&["base", "exponent"], Returns::Number);
    code.declare("result", "1");
    code.repeat_while("exponent > 0", |code| {
        code.when("exponent % 2 == 1", |code| {
            code.set("result", "result * base")
        });
        code.set("exponent", "exponent // 2");
        code.when("exponent > 0", |code| code.set("base", "base * base"));
    });
    code.give("result");
}

fn isqrt(code: &mut Sketch) {
    code.about(
        "The square root, rounded down, by Newton's method from a power of two just above it.",
    );
    code.signature(&["value"], Returns::Number);
    code.declare("root", "1");
    code.declare("rest", "value");
    code.repeat_while("rest >= 65536", |code| {
        code.set("rest", "rest >> 16");
        code.set("root", "root * 256");
    });
    code.repeat_while("rest > 0", |code| {
        code.set("rest", "rest >> 2");
        code.set("root", "root * 2");
    });
    code.repeat_while("root > 0 and root > value // root", |code| {
        code.set("root", "(root + value // root) // 2")
    });
    code.give("root");
}

fn factor_sieve(code: &mut Sketch) {
    let length = code.sieve.unwrap_or_default();
    let [past_root, length] = [length.isqrt() + 1, length].map(|number| number.to_string());
    code.about("A prime factor of each composite number, and 0 for the others.");
    code.signature(&[], Returns::Array(Holds::SmallNumbers));
    code.zeros("factors", Holds::SmallNumbers, &length);
    code.for_range("factor", ["2", &past_root, "1"], |code| {
        code.when("factors[factor] == 0", |code| {
            code.for_range("multiple", ["factor * factor", &length, "factor"], |code| {
                code.store("factors", "multiple", "factor")
            });
        });
    });
    code.give("factors");
}

/// Some prime factor of a number above 1: not always the least.
fn prime_factor(code: &mut Sketch) {
    code.signature(&["value"], Returns::Number);
    if code.sieve.is_some() {
        code.computed("PRIME_FACTORS", Holds::SmallNumbers, "factor_sieve");
        code.declare("factor", "PRIME_FACTORS[value]");
        return code.give("factor if factor > 0 else value");
    }
    code.when("value % 2 == 0", |code| code.give("2"));
    code.declare("factor", "3");
    code.repeat_while("factor <= value // factor", |code| {
        code.when("value % factor == 0", |code| code.give("factor"));
        code.set("factor", "factor + 2");
    });
    code.give("value");
}

fn prime(code: &mut Sketch) {
    code.signature(&["value"], Returns::Truth);
    code.when("value < 2", |code| code.give("False"));
    code.declare_by("factor", "prime_factor", &["value"]);
    code.give("factor == value");
}

fn divisors(code: &mut Sketch) {
    code.signature(&["value"], Returns::Array(Holds::Numbers));
    code.zeros("found", Holds::Numbers, "0");
    code.when("value > 0", |code| code.push("found", "1"));
    code.repeat_while("value > 1", |code| {
        code.declare_by("factor", "prime_factor", &["value"]);
        code.declare("coprime", "len(found)");
        code.repeat_while("value % factor == 0", |code| {
            code.set("value", "value // factor");
            code.declare("size", "len(found)");
            code.for_range("at", ["size - coprime", "size", "1"], |code| {
                code.push("found", "found[at] * factor")
            });
        });
    });
    code.sort("found");
    code.give("found");
}

fn factors(code: &mut Sketch) {
    code.signature(&["value"], Returns::Array(Holds::Numbers));
    code.zeros("found", Holds::Numbers, "0");
    code.repeat_while("value > 1", |code| {
        code.declare_by("factor", "prime_factor", &["value"]);
        code.push("found", "factor");
        code.set("value", "value // factor");
    });
    code.sort("found");
    code.give("found");
}

fn gcd(code: &mut Sketch) {
    code.signature(&["one", "other"], Returns::Number);
    code.repeat_while("other != 0", |code| {
        code.declare("rest", "one % other");
        code.set("one", "other");
        code.set("other", "rest");
    });
    code.give("-one if one < 0 else one");
}

fn lcm(code: &mut Sketch) {
    code.signature(&["one", "other"], Returns::Number);
    code.when("one == 0", |code| code.give("0"));
    code.declare_by("common", "gcd", &["one", "other"]);
    code.declare("multiple", "one // common * other");
    code.give("-multiple if multiple < 0 else multiple");
}

fn bit_length(code: &mut Sketch) {
    code.signature(&["value"], Returns::Number);
    code.when("value < 0", |code| code.set("value", "-value"));
    code.declare("digits", "0");
    code.repeat_while("value > 0", |code| {
        code.set("digits", "digits + 1");
        code.set("value", "value >> 1");
    });
    code.give("digits");
}

fn bit_count(code: &mut Sketch) {
    code.signature(&["value"], Returns::Number);
    code.when("value < 0", |code| code.set("value", "-value"));
    code.declare("ones", "0");
    code.repeat_while("value > 0", |code| {
        code.set("ones", "ones + 1");
        code.set("value", "value & (value - 1)");
    });
    code.give("ones");
}
