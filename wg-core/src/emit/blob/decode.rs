//! Reads the compact form, in the user's program.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde_json::{Map, Value};

use super::{PERIOD, Terms, tag};
use crate::checks::suite::{Reference, Stored, StoredCase, Suite};
use crate::checks::weights::{Extent, Extents};
use crate::diagnostic::Code;
use crate::graph::{Assertion, Whereabouts};
use crate::model::{
    ConstDecl, ConstInit, DataType, Dimension, Draw, DynamicDimension, GraphJson, Node,
    OperandDesc, Tensor, Tolerance,
};

/// Builds the graph from a macro's two literals and, with `embed`, the weights files.
pub fn decode(text: &str, bytes: &[u8], weights: &[&[u8]]) -> GraphJson {
    Reader { text, bytes, weights }.graph()
}

/// Reads a module's tests, in the same way.
pub fn decode_suite(
    text: &str,
    bytes: &[u8],
    weights: &[&[u8]],
    reference: Option<Reference>,
) -> Suite {
    let mut reader = Reader { text, bytes, weights };
    let graphs = reader.list(|reader| (Arc::new(reader.graph()), Extents::new()));
    let cases = reader.list(|reader| StoredCase {
        name: reader.string(),
        range: 0..0,
        refusal: None,
        graph: reader.length(),
        inputs: reader.list(|reader| (reader.string(), reader.stored())),
        consts: reader.list(|reader| (reader.string(), reader.stored())),
        expected: reader.named(Reader::tensor),
        computed: reader.list(Reader::string),
        tolerance: Tolerance {
            ulp: reader.number(),
            atol: f64::from_bits(reader.number()),
            rtol: f64::from_bits(reader.number()),
        },
    });
    Suite { graphs, cases, without_data: 0, reference }
}

/// Reads `Blob::of_recheck`.
pub(crate) fn decode_recheck(
    text: &str,
    bytes: &[u8],
) -> (Terms, HashMap<String, Assertion>, BTreeMap<String, Whereabouts>) {
    let mut reader = Reader { text, bytes, weights: &[] };
    let allowed = reader.list(|reader| Code::ALL[reader.length()]);
    let targets = reader.list(|reader| (reader.string(), reader.flag().then(|| reader.string())));
    let assertions =
        reader.list(|reader| (reader.string(), reader.assertion())).into_iter().collect();
    (Terms { allowed, targets }, assertions, reader.named(Reader::whereabouts))
}

struct Reader<'a> {
    text: &'a str,
    bytes: &'a [u8],
    weights: &'a [&'a [u8]],
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a [u8] {
        let taken;
        (taken, self.bytes) = self.bytes.split_at(length);
        taken
    }

    fn byte(&mut self) -> u8 {
        self.take(1)[0]
    }

    fn flag(&mut self) -> bool {
        self.byte() != 0
    }

    fn number(&mut self) -> u64 {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.byte();
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number;
            }
            shift += 7;
        }
    }

    fn length(&mut self) -> usize {
        self.number() as usize
    }

    fn size(&mut self) -> u32 {
        self.number() as u32
    }

    fn string(&mut self) -> String {
        let taken;
        (taken, self.text) = self.text.split_at(self.length());
        taken.to_owned()
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.length()).map(|_| item(self)).collect()
    }

    fn named<T>(&mut self, item: impl Fn(&mut Self) -> T) -> BTreeMap<String, T> {
        // Collecting would bring a copy of the sort for each type.
        let mut named = BTreeMap::new();
        for _ in 0..self.length() {
            named.insert(self.string(), item(self));
        }
        named
    }

    fn data_type(&mut self) -> DataType {
        DataType::ALL[usize::from(self.byte())]
    }

    fn graph(&mut self) -> GraphJson {
        GraphJson {
            format: self.string(),
            version: self.size(),
            name: self.flag().then(|| self.string()),
            quantized: self.flag(),
            inputs: self.named(Self::input),
            consts: self.named(Self::constant),
            nodes: self.list(Self::node),
            outputs: self.named(Self::string),
        }
    }

    fn stored(&mut self) -> Stored {
        if !self.flag() {
            return Stored::Written(self.tensor());
        }
        let (ends, seed, name) = (self.tensor(), self.number(), self.string());
        Stored::Drawn(Draw { ends, seed, name, shape: self.list(Self::length) })
    }

    fn tensor(&mut self) -> Tensor {
        let (data_type, shape, tag) = (self.data_type(), self.list(Self::length), self.byte());
        Tensor::from_bytes(data_type, &shape, self.data(tag))
            .expect("it was a tensor at build time")
    }

    fn data(&mut self, tag: u8) -> Vec<u8> {
        let length = self.length();
        if tag == tag::BYTES {
            return self.take(length).to_vec();
        }
        let mut bytes = self.take(PERIOD).repeat(length.div_ceil(PERIOD));
        bytes.truncate(length);
        bytes
    }

    fn input(&mut self) -> OperandDesc {
        OperandDesc { data_type: self.data_type(), shape: self.list(Self::dimension) }
    }

    fn dimension(&mut self) -> Dimension {
        match self.flag() {
            true => {
                Dimension::Dynamic(DynamicDimension { name: self.string(), max_size: self.size() })
            }
            false => Dimension::Static(self.size()),
        }
    }

    fn assertion(&mut self) -> Assertion {
        Assertion {
            data_type: self.data_type(),
            sizes: self.list(|reader| reader.flag().then(|| reader.dimension())),
            is_only_source: self.flag(),
        }
    }

    fn whereabouts(&mut self) -> Whereabouts {
        match self.flag() {
            true => Whereabouts::Offset(self.number()),
            false => Whereabouts::Shard { stored_as: self.string(), header_hash: self.size() },
        }
    }

    fn constant(&mut self) -> ConstDecl {
        ConstDecl { data_type: self.data_type(), shape: self.list(Self::size), init: self.init() }
    }

    fn init(&mut self) -> ConstInit {
        let bytes = match self.byte() {
            tag::WEIGHTS => return ConstInit::Weights { r#ref: self.string() },
            tag::SCALAR => return ConstInit::Scalar { value: self.value() },
            tag::EMBEDDED => {
                let (file, bytes) = (self.length(), self.number()..self.number());
                let stored = &self.weights[file][bytes.start as usize..bytes.end as usize];
                Extent { file, bytes, is_bf16: self.flag() }.widen(stored)
            }
            other => self.data(other),
        };
        ConstInit::InlineBytes { bytes }
    }

    fn node(&mut self) -> Node {
        Node {
            id: self.string(),
            op: self.string(),
            inputs: self.list(Self::string),
            options: self.map(),
            outputs: self.flag().then(|| self.list(Self::string)),
        }
    }

    fn map(&mut self) -> Map<String, Value> {
        let mut map = Map::new();
        for _ in 0..self.length() {
            map.insert(self.string(), self.value());
        }
        map
    }

    fn value(&mut self) -> Value {
        match self.byte() {
            tag::UNSIGNED => self.number().into(),
            tag::NEGATIVE => (!self.number() as i64).into(),
            tag::FLOAT => f64::from_bits(self.number()).into(),
            tag::STRING => self.string().into(),
            tag::ARRAY => Value::Array(self.list(Self::value)),
            tag::OBJECT => self.map().into(),
            tag::FALSE => false.into(),
            tag::TRUE => true.into(),
            _ => Value::Null,
        }
    }
}
