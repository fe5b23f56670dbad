//! Small cases as JSON. `docs/commands.md` lists the keys.

use serde::Serialize;

use super::named;
use crate::base::player::Fate;
use crate::play::parameter_fields;
use crate::render::Style;
use crate::render::json::{Json, Named, Status};
use crate::report::case_list::{Answer, CaseList};
use crate::report::derive::NoRule;

impl Json for CaseList {
    fn data(&self, _: &Style) -> impl Serialize {
        #[derive(Serialize)]
        struct Data<'a> {
            starter: &'a str,
            cases: Vec<Entry<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            values: Option<&'a [Option<u32>]>,
            #[serde(skip_serializing_if = "Named::is_empty")]
            parameters: Named<'a>,
        }
        #[derive(Serialize)]
        struct Entry<'a> {
            case: Named<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            winner: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            output: Option<&'a str>,
        }
        let game = &self.game;
        let cases = self.cases().map(|(case, answer)| {
            let (winner, output) = match answer {
                Answer::Fate(fate) => (Some(game.names.verdict(fate.winner(self.first))), None),
                Answer::Printed(lines) => (None, Some(lines.as_str())),
            };
            Entry {
                case: Named(named(game, &self.fields, case)),
                winner,
                output,
            }
        });
        let values = self.values.as_ref();
        let parameters = values.map(|own| named(game, &parameter_fields(game), &own.case));
        Data {
            starter: game.name(self.first),
            cases: cases.collect(),
            values: values.map(|own| &own.table.values[..]),
            parameters: Named(parameters.unwrap_or_default()),
        }
    }
}

impl Json for NoRule {
    fn data(&self, style: &Style) -> impl Serialize {
        /// Of each length.
        const SHOWN: usize = 50;
        #[derive(Serialize)]
        struct Data<'a> {
            #[serde(flatten)]
            status: Status,
            #[serde(skip_serializing_if = "Option::is_none")]
            losing: Option<Vec<Named<'a>>>,
        }
        let list = self.cases.as_ref().filter(|list| !list.is_of_outputs());
        let losing = list.map(|list| {
            let groups = list.groups.iter();
            let cases = groups.flat_map(|group| group.with_fate(Fate::Loses).take(SHOWN));
            Vec::from_iter(cases.map(|case| Named(named(&list.game, &list.fields, case))))
        });
        Data {
            status: Status::unknown(&self.error, style),
            losing,
        }
    }
}
