//! A graph's tests with data, once they are checked. What is drawn or computed is made only when a
//! case is asked for.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use wg_runtime::Error;

use super::weights::Extents;
use crate::model::{Case, ConstInit, Draw, GraphJson, Tensor, Tensors, Tolerance};

/// The type of `reference::run`.
pub type Reference = fn(&GraphJson, &Tensors) -> Result<Tensors, Error>;

/// All that a graph's cases are made from.
#[derive(Default)]
pub struct Suite {
    /// Each has static sizes. Beside it is where its weights are.
    pub(crate) graphs: Vec<(Arc<GraphJson>, Extents)>,
    pub(crate) cases: Vec<StoredCase>,
    /// The tests that are only checked.
    pub(crate) without_data: usize,
    /// Only a program with a `reference()` links the engine and the checker that it needs.
    pub(crate) reference: Option<Reference>,
}

/// A [`Case`] whose graph is an index, so that weights go into each graph only once.
#[derive(Default)]
pub(crate) struct StoredCase {
    pub name: String,
    /// Where the name is in the graph's text.
    pub range: Range<usize>,
    pub graph: usize,
    /// These are sorted by name, as is `computed`.
    pub inputs: Vec<(String, Stored)>,
    pub consts: Vec<(String, Stored)>,
    pub expected: Tensors,
    /// The outputs that are `reference()`.
    pub computed: Vec<String>,
    pub tolerance: Tolerance,
    /// Under `skip(unsupported)`, why a target refuses it.
    pub refusal: Option<String>,
}

pub(crate) enum Stored {
    Written(Tensor),
    Drawn(Draw),
}

impl Stored {
    pub(crate) fn tensor(&self) -> Cow<'_, Tensor> {
        match self {
            Self::Written(tensor) => Cow::Borrowed(tensor),
            Self::Drawn(draw) => Cow::Owned(draw.tensor()),
        }
    }
}

impl StoredCase {
    pub(crate) fn fills(&self, constant: &str) -> bool {
        self.consts.binary_search_by(|(name, _)| name.as_str().cmp(constant)).is_ok()
    }
}

impl Suite {
    /// Every case, in order.
    pub fn cases(&self) -> Vec<Case> {
        (0..self.cases.len()).map(|index| self.case(index)).collect()
    }

    /// Makes the data of this case alone.
    pub fn case(&self, index: usize) -> Case {
        let stored @ StoredCase { name, consts, computed, tolerance, .. } = &self.cases[index];
        let (mut graph, mut inputs) = (self.graphs[stored.graph].0.clone(), Tensors::new());
        for (name, input) in &stored.inputs {
            inputs.insert(name.clone(), input.tensor().into_owned());
        }
        for (name, data) in consts {
            let constant = Arc::make_mut(&mut graph).consts.get_mut(name);
            let bytes = data.tensor().into_owned().into_bytes();
            constant.expect("it was checked").init = ConstInit::InlineBytes { bytes };
        }
        let (mut expected, mut uncomputed) = (stored.expected.clone(), Vec::new());
        match self.compute(&graph, &inputs, computed) {
            Ok(outputs) => {
                outputs.into_iter().for_each(|(name, tensor)| _ = expected.insert(name, tensor))
            }
            Err(why) => {
                computed.iter().for_each(|name| uncomputed.push((name.clone(), why.to_string())))
            }
        }
        let mut case = Case::new(name.clone(), graph, inputs, expected, *tolerance);
        case.uncomputed = uncomputed;
        case
    }

    fn compute(
        &self,
        graph: &GraphJson,
        inputs: &Tensors,
        names: &[String],
    ) -> Result<Tensors, Error> {
        if names.is_empty() {
            return Ok(Tensors::new());
        }
        // The other outputs may need what the reference lacks.
        let mut graph = Cow::Borrowed(graph);
        if names.len() < graph.outputs.len() {
            let GraphJson { outputs, .. } = graph.to_mut();
            let all = std::mem::take(outputs);
            names.iter().for_each(|name| _ = outputs.insert(name.clone(), all[name].clone()));
        }
        self.reference.expect("a suite with `reference()` is given it")(&graph, inputs)
    }
}
