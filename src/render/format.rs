//! What can be exported.

use super::dot::dot;
use super::editorial::editorial;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::check::Known;
use crate::program;
use crate::program::plan::Export;
use crate::program::{Language, smt};
use crate::report::diagram::Diagram;
use crate::report::editorial::Editorial;

#[derive(Clone)]
pub struct Format {
    pub name: &'static str,
    pub summary: &'static str,
    /// For a front end that names the file itself.
    pub file_name: &'static str,
    pub write: fn(&Export, &Budget) -> Result<String>,
}

impl Format {
    /// What may keep a judge from accepting `text`, which this format wrote.
    pub fn notes(&self, export: &Export, text: &str) -> Vec<String> {
        let language = Language::ALL
            .into_iter()
            .find(|own| own.name() == self.name);
        language.map_or_else(Vec::new, |language| program::notes(export, language, text))
    }
}

impl Language {
    /// That of a solution.
    pub(super) fn file_name(self) -> &'static str {
        let format = FORMATS.iter().find(|format| format.name == self.name());
        format.expect("each language has a format").file_name
    }
}

impl Known {
    /// What its user must be told, if the rule may be wrong.
    pub fn caution(&self) -> Option<&'static str> {
        self.is_a_guess()
            .then_some("the rule is unproved: it was only checked on small cases, and may be wrong")
    }
}

pub const FORMATS: &[Format] = &[
    Format {
        name: "cpp",
        summary: "A solution in C++",
        file_name: "solution.cpp",
        write: |export, _| program::program(export, Language::Cpp),
    },
    Format {
        name: "java",
        summary: "A solution in Java",
        file_name: "Main.java",
        write: |export, _| program::program(export, Language::Java),
    },
    Format {
        name: "python",
        summary: "A solution in Python",
        file_name: "solution.py",
        write: |export, _| program::program(export, Language::Python),
    },
    Format {
        name: "rust",
        summary: "A solution in Rust",
        file_name: "solution.rs",
        write: |export, _| program::program(export, Language::Rust),
    },
    Format {
        name: "smt2",
        summary: "The proof, for an SMT solver to confirm",
        file_name: "proof.smt2",
        write: smt,
    },
    Format {
        name: "editorial",
        summary: "A write-up in Markdown",
        file_name: "editorial.md",
        write: |export, budget| Ok(editorial(&Editorial::new(export, budget)?)),
    },
    Format {
        name: "dot",
        summary: "The rule's automaton, for Graphviz",
        file_name: "rule.dot",
        write: |export, budget| {
            let diagram = Diagram::of_export(export, budget)?;
            Ok(dot(&diagram, &export.game, export.first))
        },
    },
];
