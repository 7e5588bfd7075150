//! Writes the compact form, in the macro.

use serde_json::{Map, Value};

use super::{PERIOD, Terms, tag};
use crate::checks::suite::{Stored, StoredCase, Suite};
use crate::checks::weights::{Extent, Extents};
use crate::graph::{Graph, Whereabouts};
use crate::model::{ConstInit, Dimension, GraphJson, Node, Tensor, Tolerance};

/// The two literals that stand for a graph.
#[derive(Default)]
pub struct Blob {
    /// Every string.
    pub text: String,
    /// Everything else.
    pub bytes: Vec<u8>,
}

impl Blob {
    /// The constants in `embedded` become ranges of the weights files.
    pub(crate) fn new(graph: &GraphJson, embedded: &Extents) -> Self {
        let mut blob = Self::default();
        blob.graph(graph, embedded);
        blob
    }

    pub(crate) fn of_suite(Suite { graphs, cases, .. }: &Suite) -> Self {
        let mut blob = Self::default();
        blob.length(graphs.len());
        graphs.iter().for_each(|(graph, embedded)| blob.graph(graph, embedded));
        blob.length(cases.len());
        for StoredCase { name, graph, inputs, consts, expected, computed, tolerance, .. } in cases {
            blob.string(name);
            blob.length(*graph);
            blob.stored(inputs);
            blob.stored(consts);
            blob.length(expected.len());
            for (name, tensor) in expected {
                blob.string(name);
                blob.tensor(tensor);
            }
            blob.strings(computed);
            let Tolerance { ulp, atol, rtol } = *tolerance;
            [ulp, atol.to_bits(), rtol.to_bits()].into_iter().for_each(|bits| blob.number(bits));
        }
        blob
    }

    /// What `Checked` has and `GraphJson` lacks: settings, type assertions and manifest offsets.
    pub(crate) fn of_recheck(graph: &Graph, Terms { allowed, targets }: &Terms) -> Self {
        let mut blob = Self::default();
        blob.length(allowed.len());
        allowed.iter().for_each(|&code| blob.length(code as usize));
        blob.length(targets.len());
        for (name, dump) in targets {
            blob.string(name);
            blob.flag(dump.is_some());
            dump.iter().for_each(|dump| blob.string(dump));
        }
        let asserted = graph.values.iter().filter_map(|v| Some((&v.name, v.assertion.as_ref()?)));
        blob.length(asserted.clone().count());
        for (name, assertion) in asserted {
            blob.string(name);
            blob.bytes.push(assertion.data_type as u8);
            blob.length(assertion.sizes.len());
            for size in &assertion.sizes {
                blob.flag(size.is_some());
                size.iter().for_each(|size| blob.dimension(size));
            }
            blob.flag(assertion.is_only_source);
        }
        blob.length(graph.whereabouts.len());
        for (name, whereabouts) in &graph.whereabouts {
            blob.string(name);
            blob.flag(matches!(whereabouts, Whereabouts::Offset(_)));
            match whereabouts {
                Whereabouts::Offset(offset) => blob.number(*offset),
                Whereabouts::Shard { stored_as, header_hash } => {
                    blob.string(stored_as);
                    blob.number((*header_hash).into());
                }
            }
        }
        blob
    }

    fn graph(&mut self, graph: &GraphJson, embedded: &Extents) {
        self.string(&graph.format);
        self.number(graph.version.into());
        self.flag(graph.name.is_some());
        graph.name.iter().for_each(|name| self.string(name));
        self.flag(graph.quantized);
        self.length(graph.inputs.len());
        for (name, input) in &graph.inputs {
            self.string(name);
            self.bytes.push(input.data_type as u8);
            self.length(input.shape.len());
            input.shape.iter().for_each(|dimension| self.dimension(dimension));
        }
        self.length(graph.consts.len());
        for (name, constant) in &graph.consts {
            self.string(name);
            self.bytes.push(constant.data_type as u8);
            self.length(constant.shape.len());
            constant.shape.iter().for_each(|&size| self.number(size.into()));
            self.init(&constant.init, embedded.get(name));
        }
        self.length(graph.nodes.len());
        graph.nodes.iter().for_each(|node| self.node(node));
        self.length(graph.outputs.len());
        for (name, value) in &graph.outputs {
            self.string(name);
            self.string(value);
        }
    }

    fn stored(&mut self, all: &[(String, Stored)]) {
        self.length(all.len());
        for (name, stored) in all {
            self.string(name);
            self.flag(matches!(stored, Stored::Drawn(_)));
            match stored {
                Stored::Written(tensor) => self.tensor(tensor),
                Stored::Drawn(draw) => {
                    self.tensor(&draw.ends);
                    self.number(draw.seed);
                    self.string(&draw.name);
                    self.shape(&draw.shape);
                }
            }
        }
    }

    fn tensor(&mut self, tensor: &Tensor) {
        self.bytes.push(tensor.data_type() as u8);
        self.shape(tensor.shape());
        self.data(tensor.bytes());
    }

    fn shape(&mut self, shape: &[usize]) {
        self.length(shape.len());
        shape.iter().for_each(|&size| self.length(size));
    }

    fn data(&mut self, bytes: &[u8]) {
        let repeats = bytes.len() > PERIOD && bytes.starts_with(&bytes[PERIOD..]);
        self.bytes.push(if repeats { tag::REPEATED } else { tag::BYTES });
        self.length(bytes.len());
        self.bytes.extend_from_slice(if repeats { &bytes[..PERIOD] } else { bytes });
    }

    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn length(&mut self, length: usize) {
        self.number(length as u64);
    }

    fn flag(&mut self, flag: bool) {
        self.bytes.push(flag.into());
    }

    fn string(&mut self, text: &str) {
        self.length(text.len());
        self.text.push_str(text);
    }

    fn strings(&mut self, strings: &[String]) {
        self.length(strings.len());
        strings.iter().for_each(|text| self.string(text));
    }

    fn dimension(&mut self, dimension: &Dimension) {
        self.flag(matches!(dimension, Dimension::Dynamic(_)));
        match dimension {
            Dimension::Static(size) => self.number((*size).into()),
            Dimension::Dynamic(dynamic) => {
                self.string(&dynamic.name);
                self.number(dynamic.max_size.into());
            }
        }
    }

    fn init(&mut self, init: &ConstInit, embedded: Option<&Extent>) {
        match (init, embedded) {
            (_, Some(extent)) => {
                self.bytes.push(tag::EMBEDDED);
                self.length(extent.file);
                self.number(extent.bytes.start);
                self.number(extent.bytes.end);
                self.flag(extent.is_bf16);
            }
            (ConstInit::Weights { r#ref }, None) => {
                self.bytes.push(tag::WEIGHTS);
                self.string(r#ref);
            }
            (ConstInit::Scalar { value }, None) => {
                self.bytes.push(tag::SCALAR);
                self.value(value);
            }
            (ConstInit::InlineBytes { bytes }, None) => self.data(bytes),
        }
    }

    fn node(&mut self, node: &Node) {
        self.string(&node.id);
        self.string(&node.op);
        self.strings(&node.inputs);
        self.map(&node.options);
        self.flag(node.outputs.is_some());
        node.outputs.iter().for_each(|names| self.strings(names));
    }

    fn map(&mut self, map: &Map<String, Value>) {
        self.length(map.len());
        for (key, value) in map {
            self.string(key);
            self.value(value);
        }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Null => self.bytes.push(tag::NULL),
            Value::Bool(flag) => self.bytes.push(if *flag { tag::TRUE } else { tag::FALSE }),
            Value::Number(number) => {
                let (tag, bits) = match (number.as_u64(), number.as_i64()) {
                    (Some(unsigned), _) => (tag::UNSIGNED, unsigned),
                    (_, Some(negative)) => (tag::NEGATIVE, !negative as u64),
                    _ => (tag::FLOAT, number.as_f64().unwrap_or(f64::NAN).to_bits()),
                };
                self.bytes.push(tag);
                self.number(bits);
            }
            Value::String(text) => {
                self.bytes.push(tag::STRING);
                self.string(text);
            }
            Value::Array(items) => {
                self.bytes.push(tag::ARRAY);
                self.length(items.len());
                items.iter().for_each(|item| self.value(item));
            }
            Value::Object(map) => {
                self.bytes.push(tag::OBJECT);
                self.map(map);
            }
        }
    }
}
