//! Helpers that compare lists, and that step through lists of choices.
//!
//! A list of lists is one `pool` of numbers, in which row `k` runs from `starts[k]` up to `starts[k + 1]`.

use super::sketch::Sketch;
use crate::program::tree::Holds::Numbers;
use crate::program::tree::Returns;

pub(super) fn list_order(code: &mut Sketch) {
    code.about("Below, at or above zero as one list is before, equal to or after the other, in dictionary order.");
    code.signature(&[], Returns::Number);
    code.takes(&[("one", Numbers), ("other", Numbers)]);
    code.for_range("at", ["0", "min(len(one), len(other))", "1"], |code| {
        code.when("one[at] != other[at]", |code| {
            code.give("-1 if one[at] < other[at] else 1")
        });
    });
    code.give("len(one) - len(other)");
}

pub(super) fn row_order(code: &mut Sketch) {
    code.about("Below, at or above zero as one row is before, equal to or after the other, in dictionary order.");
    code.signature(&["one", "other"], Returns::Number);
    code.takes(&[("pool", Numbers), ("starts", Numbers)]);
    code.declare("own", "starts[one + 1] - starts[one]");
    code.declare("others", "starts[other + 1] - starts[other]");
    code.for_range("at", ["0", "min(own, others)", "1"], |code| {
        code.declare("member", "pool[starts[one] + at]");
        code.declare("rival", "pool[starts[other] + at]");
        code.when("member != rival", |code| {
            code.give("-1 if member < rival else 1")
        });
    });
    code.give("own - others");
}

pub(super) fn sorted_rows(code: &mut Sketch) {
    code.about("The numbers of the rows in their rising order, by merging; without repeats if that is asked for.");
    code.signature(&["distinct"], Returns::Array(Numbers));
    code.takes(&[("pool", Numbers), ("starts", Numbers)]);
    code.declare("rows", "len(starts) - 1");
    code.zeros("order", Numbers, "0");
    code.for_range("row", ["0", "rows", "1"], |code| code.push("order", "row"));
    code.declare("width", "1");
    code.repeat_while("width < rows", |code| {
        code.zeros("merged", Numbers, "0");
        code.repeat_while("len(merged) < rows", |code| {
            code.declare("low", "len(merged)");
            code.declare("middle", "min(low + width, rows)");
            code.declare("high", "middle");
            code.declare("stop", "min(middle + width, rows)");
            code.repeat_while("len(merged) < stop", |code| {
                code.declare("side", "1 if low == middle else 0");
                code.when("low < middle and high < stop", |code| {
                    code.declare_by(
                        "sign",
                        "row_order",
                        &["pool", "starts", "order[low]", "order[high]"],
                    );
                    code.set("side", "1 if sign > 0 else 0");
                });
                code.push("merged", "order[high if side == 1 else low]");
                code.set("high", "high + side");
                code.set("low", "low + (1 - side)");
            });
        });
        code.for_range("at", ["0", "rows", "1"], |code| {
            code.store("order", "at", "merged[at]")
        });
        code.set("width", "width * 2");
    });
    code.zeros("kept", Numbers, "0");
    code.for_range("place", ["0", "rows", "1"], |code| {
        code.declare_by(
            "gap",
            "row_order",
            &["pool", "starts", "order[max(place - 1, 0)]", "order[place]"],
        );
        code.when("place == 0 or distinct == 0 or gap != 0", |code| {
            code.push("kept", "order[place]")
        });
    });
    code.give("kept");
}

pub(super) fn next_combination(code: &mut Sketch) {
    code.about(
        "Moves rising places below `length` on to the next such choice, unless this is the last.",
    );
    code.signature(&["length"], Returns::Truth);
    code.takes(&[("places", Numbers)]);
    code.declare("size", "len(places)");
    code.for_range("moved", ["size - 1", "-1", "-1"], |code| {
        code.when("places[moved] < length - size + moved", |code| {
            code.declare("start", "places[moved] + 1");
            code.for_range("at", ["moved", "size", "1"], |code| {
                code.store("places", "at", "start + at - moved")
            });
            code.give("True");
        });
    });
    code.give("False");
}

pub(super) fn next_partition(code: &mut Sketch) {
    code.about("Moves rising parts on to the next with the same sum, unless this is the last.");
    code.signature(&[], Returns::Truth);
    code.takes(&[("parts", Numbers)]);
    code.declare("size", "len(parts)");
    code.when("size < 2", |code| code.give("False"));
    code.declare("least", "parts[size - 2] + 1");
    code.declare("rest", "parts[size - 2] + parts[size - 1]");
    code.truncate("parts", "size - 2");
    code.repeat_while("rest - least >= least", |code| {
        code.push("parts", "least");
        code.set("rest", "rest - least");
    });
    code.push("parts", "rest");
    code.give("True");
}

pub(super) fn next_product(code: &mut Sketch) {
    code.about("Moves a place in each row on to the next such choice, unless this is the last.");
    code.signature(&[], Returns::Truth);
    code.takes(&[("places", Numbers), ("starts", Numbers)]);
    code.for_range("row", ["len(places) - 1", "-1", "-1"], |code| {
        code.when("starts[row] + places[row] + 1 < starts[row + 1]", |code| {
            code.store("places", "row", "places[row] + 1");
            code.give("True");
        });
        code.store("places", "row", "0");
    });
    code.give("False");
}
