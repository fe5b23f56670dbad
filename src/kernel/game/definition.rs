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
