//! A `def` as it is written. It is read again wherever it is used, so a claim may use it too.

use std::sync::Arc;

use crate::base::place::Origin;
use crate::base::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub name: String,
    /// A value has none.
    pub parameters: Vec<String>,
    /// Its place in `text`.
    pub body: Span,
    /// The whole game file.
    pub text: Arc<str>,
    pub origin: Origin,
}

impl Definition {
    /// As in `f(x) = x + 1`, on one line.
    pub fn show(&self) -> String {
        let body = Vec::from_iter(self.text[self.body.clone()].split_whitespace()).join(" ");
        match &self.parameters[..] {
            [] => format!("{} = {body}", self.name),
            names => format!("{}({}) = {body}", self.name, names.join(", ")),
        }
    }
}
