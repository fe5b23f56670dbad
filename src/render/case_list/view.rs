//! Small cases for a front end that sets them out itself.

use serde_json::{Value, json};

use super::{named, participle};
use crate::kernel::game::{Field, State};
use crate::play::name;
use crate::report::case_list::{Answer, CaseList, Group};

impl CaseList {
    /// A case is its values as text, in the order of the names, and then its fate or its output.
    pub(in crate::render) fn view(&self) -> Value {
        let game = &self.game;
        let case = |(case, answer): &(State, Answer)| {
            let values = named(game, &self.fields, case);
            let values = Vec::from_iter(values.iter().map(|own| own.1.to_string()));
            match answer {
                Answer::Fate(fate) => json!({"values": values, "fate": participle(*fate)}),
                Answer::Printed(lines) => json!({"values": values, "output": lines}),
            }
        };
        let group = |group: &Group| json!({"extent": self.extent(group), "cases": group.cases.iter().map(case).collect::<Value>()});
        json!({
            "names": self.fields.iter().map(|&field| name(game, field)).collect::<Value>(),
            "rising": self.rising.map(|list| name(game, Field::List(list))),
            "groups": self.groups.iter().map(group).collect::<Value>(),
            "values": self.values_in_words(),
        })
    }
}
