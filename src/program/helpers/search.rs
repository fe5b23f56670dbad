//! Helpers for a search: numbering positions, and solving them from the moves between them.
//!
//! Position `k` is the numbers of `keys` from `starts[k]` up to `starts[k + 1]`. A question numbers the new positions
//! that it reaches, from `first` on; the moves of the `k`-th of those are the `targets` from `ends[k]` up to `ends[k + 1]`.

use super::sketch::Sketch;
use crate::program::tree::Holds::{Numbers, SmallNumbers};
use crate::program::tree::Returns;

pub(super) fn position_number(code: &mut Sketch) {
    code.about("The number of the position `key`, which is a new one if the hash table `heads` does not hold it.");
    code.signature(&[], Returns::Number);
    code.takes(&[
        ("key", Numbers),
        ("keys", Numbers),
        ("starts", SmallNumbers),
        ("heads", SmallNumbers),
        ("chain", SmallNumbers),
    ]);
    code.declare("size", "len(key)");
    code.declare("mixed", "0");
    code.for_range("at", ["0", "size", "1"], |code| {
        code.set(
            "mixed",
            "(mixed + key[at] % 2147483647 + 2147483647) * 1103515245 % 2147483647",
        );
    });
    code.declare("slot", "mixed & (len(heads) - 1)");
    code.declare("number", "heads[slot] - 1");
    code.repeat_while("number >= 0", |code| {
        code.declare("start", "starts[number]");
        code.when("starts[number + 1] - start == size", |code| {
            code.declare("same", "0");
            code.repeat_while("same < size and keys[start + same] == key[same]", |code| {
                code.set("same", "same + 1")
            });
            code.when("same == size", |code| code.give("number"));
        });
        code.set("number", "chain[number] - 1");
    });
    code.for_range("place", ["0", "size", "1"], |code| {
        code.push("keys", "key[place]")
    });
    code.push("starts", "len(keys)");
    code.push("chain", "heads[slot]");
    code.store("heads", "slot", "len(chain)");
    code.give("len(chain) - 1");
}

pub(super) fn settle_winners(code: &mut Sketch) {
    code.about("Works backwards from the ends: 0 is a loss for the player to move and 1 a win. What is never forced stays 2, a draw.");
    code.signature(&["first"], Returns::Number);
    code.takes(&[
        ("values", SmallNumbers),
        ("targets", SmallNumbers),
        ("ends", SmallNumbers),
    ]);
    code.declare("count", "len(values) - first");
    code.zeros("latest", SmallNumbers, "count");
    code.zeros("unwon", SmallNumbers, "count");
    code.zeros("earlier", SmallNumbers, "len(targets)");
    code.zeros("sources", SmallNumbers, "len(targets)");
    code.zeros("stack", SmallNumbers, "0");
    code.for_range("own", ["0", "count", "1"], |code| {
        code.for_range("at", ["ends[own]", "ends[own + 1]", "1"], |code| {
            code.declare("target", "targets[at]");
            code.when("target >= first", |code| {
                code.store("earlier", "at", "latest[target - first]");
                code.store("sources", "at", "own");
                code.store("latest", "target - first", "at + 1");
            });
            code.when("target >= first or values[target] != 1", |code| {
                code.store("unwon", "own", "unwon[own] + 1")
            });
            code.when("target < first and values[target] == 0", |code| {
                code.store("values", "first + own", "1")
            });
        });
        code.when("unwon[own] == 0 and ends[own] < ends[own + 1]", |code| {
            code.store("values", "first + own", "0")
        });
        code.when("values[first + own] != 2", |code| code.push("stack", "own"));
    });
    code.repeat_while("len(stack) > 0", |code| {
        code.declare("top", "len(stack) - 1");
        code.declare("fate", "values[first + stack[top]]");
        code.declare("edge", "latest[stack[top]]");
        code.truncate("stack", "top");
        code.repeat_while("edge > 0", |code| {
            code.declare("source", "sources[edge - 1]");
            code.set("edge", "earlier[edge - 1]");
            code.store("unwon", "source", "unwon[source] - 1");
            code.when(
                "values[first + source] == 2 and (fate == 0 or unwon[source] == 0)",
                |code| {
                    code.store("values", "first + source", "1 - fate");
                    code.push("stack", "source");
                },
            );
        });
    });
    code.give("values[first]");
}

pub(super) fn settle_values(code: &mut Sketch) {
    code.about("Grundy values, depth first, or -1 if play can repeat. A move is its parts and then -1; a pile on the stack has -2.");
    code.signature(&["first"], Returns::Number);
    code.takes(&[
        ("values", SmallNumbers),
        ("targets", SmallNumbers),
        ("ends", SmallNumbers),
    ]);
    code.zeros("passed", SmallNumbers, "len(values) - first");
    code.zeros("seen", SmallNumbers, "len(targets) + 1");
    code.zeros("stack", SmallNumbers, "1");
    code.repeat_while("len(stack) > 0", |code| {
        code.declare("top", "len(stack) - 1");
        code.declare("own", "stack[top]");
        code.declare("stop", "ends[own + 1]");
        code.declare("at", "ends[own] + passed[own]");
        code.store("values", "first + own", "-2");
        code.repeat_while(
            "at < stop and (targets[at] < 0 or values[targets[at]] >= 0)",
            |code| code.set("at", "at + 1"),
        );
        code.store("passed", "own", "at - ends[own]");
        code.when("at < stop", |code| {
            code.when("values[targets[at]] == -2", |code| code.give("-1"));
            code.push("stack", "targets[at] - first");
        });
        code.when("at == stop", |code| {
            code.declare("total", "0");
            code.for_range("place", ["ends[own]", "stop", "1"], |code| {
                code.declare("part", "targets[place]");
                code.when("part < 0 and total < len(seen)", |code| {
                    code.store("seen", "total", "own + 1")
                });
                code.set("total", "0 if part < 0 else total ^ values[part]");
            });
            code.declare("mex", "0");
            code.repeat_while("seen[mex] == own + 1", |code| code.set("mex", "mex + 1"));
            code.store("values", "first + own", "mex");
            code.truncate("stack", "top");
        });
    });
    code.give("values[first]");
}
