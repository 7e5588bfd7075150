//! What only `wg_module!` asks for.

use std::ops::Range;

use super::{Blob, Compiled};
use crate::checks::model;
use crate::checks::sizes;
use crate::checks::suite::StoredCase;
use crate::types::TensorType;

/// An input or an output, with its type if that is known.
pub type Port<'a> = (&'a String, Option<TensorType>);

/// A test with data.
pub struct Test<'a> {
    /// As it is written.
    pub name: &'a str,
    /// Where the name is in the graph's text.
    pub range: Range<usize>,
    /// Under `skip(unsupported)`, why a target refuses it.
    pub refusal: Option<&'a str>,
}

impl Compiled {
    /// The graph's name.
    pub fn name(&self) -> Option<&str> {
        self.graph.json.name.as_deref()
    }

    /// The graph's inputs.
    pub fn inputs(&self) -> Vec<Port<'_>> {
        let inputs = self.graph.json.inputs.iter();
        inputs.map(|(name, input)| (name, Some(TensorType::of_input(input)))).collect()
    }

    /// The graph's outputs.
    pub fn outputs(&self) -> Vec<Port<'_>> {
        let type_of = |value: &str| self.graph[self.graph.find(value)?].ty.clone();
        self.graph.json.outputs.iter().map(|(name, value)| (name, type_of(value))).collect()
    }

    /// What a caller must keep to when choosing the dynamic sizes.
    pub fn conditions(&self) -> Vec<String> {
        sizes::conditions(&self.graph.symbols)
    }

    /// The sizes that the caller of a model chooses, each with its maximum.
    pub fn chosen_sizes(&self) -> Vec<(String, i128)> {
        let chosen = model::chosen(&self.graph);
        chosen.iter().map(|symbol| (symbol.name().to_owned(), symbol.bounds().most)).collect()
    }

    /// The tests with data.
    pub fn tests(&self) -> Vec<Test<'_>> {
        let mut tests = Vec::new();
        for StoredCase { name, range, refusal, .. } in &self.suite.cases {
            tests.push(Test { name, range: range.clone(), refusal: refusal.as_deref() });
        }
        tests
    }

    /// Whether any has a `reference()`.
    pub fn needs_reference(&self) -> bool {
        self.suite.cases.iter().any(|case| !case.computed.is_empty())
    }

    /// Those tests, for `decode_suite`.
    pub fn cases_blob(&self) -> Blob {
        Blob::of_suite(&self.suite)
    }

    /// What `recheck` needs beside the graph. `None` if the graph was not accepted as valid.
    pub fn recheck_blob(&self) -> Option<Blob> {
        Some(Blob::of_recheck(&self.graph, self.terms.as_ref()?))
    }
}
