//! The graph model. Its fields and JSON form are those of the crate webnn-graph.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::diagnostic::limits::{MAX_NESTING, too_deep};
use crate::diagnostic::{Diagnostic, Quoted};
use crate::model::{DataType, Number};

pub(crate) const FORMAT: &str = "webnn-graph-json";

/// The options whose string value names an operand, whatever the operator.
pub(crate) const OPERAND_KEYS: [&str; 7] = [
    "bias",
    "c",
    "initialCellState",
    "initialHiddenState",
    "peepholeWeight",
    "recurrentBias",
    "scale",
];

/// A WebNN graph. It serializes to, and deserializes from, webnn-graph's JSON.
///
/// A key that the format does not have is an error when deserializing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a graph object")]
pub struct GraphJson {
    /// Always `"webnn-graph-json"`.
    pub format: String,
    /// 1, or 2 for a graph that may have dynamic dimensions.
    pub version: u32,
    /// The name in the header.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Whether the header says `@quantized`.
    #[serde(default)]
    pub quantized: bool,
    /// The inputs, by name.
    pub inputs: BTreeMap<String, OperandDesc>,
    /// The constants, by name.
    #[serde(default)]
    pub consts: BTreeMap<String, ConstDecl>,
    /// The operations, each after those whose results it uses.
    pub nodes: Vec<Node>,
    /// For each output's name, the value that it exports.
    pub outputs: BTreeMap<String, String>,
}

/// The type of an input.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OperandDesc {
    /// The type of each element.
    pub data_type: DataType,
    /// The size of each axis; empty for a scalar.
    pub shape: Vec<Dimension>,
}

/// The size of one axis of an input.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a size must be a whole number from 0 to 4294967295, or an object with just `name` and `maxSize`"
)]
pub enum Dimension {
    /// A size that is known when the graph is built.
    Static(u32),
    /// A size that is chosen when the graph runs.
    Dynamic(DynamicDimension),
}

/// A named size from 1 to a maximum, written `dyn("name", max)`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DynamicDimension {
    /// Dimensions with the same name have the same size.
    pub name: String,
    /// The largest size allowed.
    pub max_size: u32,
}

/// A constant's type and contents.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConstDecl {
    /// The type of each element.
    pub data_type: DataType,
    /// The size of each axis; empty for a scalar.
    pub shape: Vec<u32>,
    /// Where the elements come from.
    pub init: ConstInit,
}

impl ConstDecl {
    /// The number that fills it, as written.
    pub(crate) fn scalar(&self) -> Option<Number> {
        match &self.init {
            ConstInit::Scalar { value } => Number::from_json_or_string(value),
            ConstInit::Weights { .. } | ConstInit::InlineBytes { .. } => None,
        }
    }
}

/// Where a constant's elements come from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", deny_unknown_fields)]
pub enum ConstInit {
    /// A tensor in a separate weights file.
    Weights {
        /// The tensor's name in that file.
        r#ref: String,
    },
    /// One number that fills the whole constant.
    Scalar {
        /// The number.
        value: Value,
    },
    /// The elements themselves.
    InlineBytes {
        /// Little-endian and row-major; 4-bit types have the low nibble first.
        bytes: Vec<u8>,
    },
}

/// One call of an operator.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// The node's name, which also names its result unless `outputs` is set.
    pub id: String,
    /// The operator, such as `conv2d`.
    pub op: String,
    /// The names of the positional operands.
    pub inputs: Vec<String>,
    /// The named arguments. An operand among them is a string that holds its name.
    #[serde(default)]
    pub options: Map<String, Value>,
    /// The names of the results, for a node written `[a, b] = ...`.
    #[serde(default)]
    pub outputs: Option<Vec<String>>,
}

/// The index of a node, and the key of one of its options.
pub(crate) type OptionKey<'a> = (usize, &'a str);

impl GraphJson {
    pub(crate) fn empty() -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: 2,
            name: None,
            quantized: false,
            inputs: BTreeMap::new(),
            consts: BTreeMap::new(),
            nodes: Vec::new(),
            outputs: BTreeMap::new(),
        }
    }

    /// Holds the graph to the limit that text has, before anything recurses into it. The error
    /// comes with the option that it is in, if it is in one.
    pub(crate) fn check_nesting(&self) -> Result<(), (Diagnostic, Option<OptionKey<'_>>)> {
        // In text, the call's own parenthesis is the first level.
        let is_too_deep = |value| nests_deeper_than(value, MAX_NESTING - 1);
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some((key, _)) = node.options.iter().find(|(_, value)| is_too_deep(value)) {
                let error = too_deep().note(format_args!("in node {index}, {}", Quoted(&node.id)));
                return Err((error, Some((index, key))));
            }
        }
        let mut scalars = self.consts.values().filter_map(|constant| match &constant.init {
            ConstInit::Scalar { value } => Some(value),
            _ => None,
        });
        if scalars.any(is_too_deep) { Err((too_deep(), None)) } else { Ok(()) }
    }
}

impl Node {
    /// The names of the values that the node defines: `outputs`, or else the `id`.
    pub fn results(&self) -> &[String] {
        match &self.outputs {
            Some(names) => names,
            None => std::slice::from_ref(&self.id),
        }
    }

    /// Each option that names an operand, with that name.
    pub(crate) fn named_operands(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.options.iter().filter_map(|(key, value)| {
            let name = value.as_str()?;
            Some((OPERAND_KEYS.into_iter().find(|known| known == key)?, name))
        })
    }
}

impl DynamicDimension {
    /// The form that the dimension takes inside an option.
    pub(crate) fn to_value(&self) -> Value {
        serde_json::json!({ "name": self.name, "maxSize": self.max_size })
    }

    pub(crate) fn from_value(value: &Value) -> Option<Self> {
        let object = value.as_object().filter(|object| object.len() == 2)?;
        Some(Self {
            name: object.get("name")?.as_str()?.to_owned(),
            max_size: object.get("maxSize")?.as_u64()?.try_into().ok()?,
        })
    }
}

/// Whether lists and objects nest more than `levels` deep. It recurses no further than that.
fn nests_deeper_than(value: &Value, levels: usize) -> bool {
    let deeper = |inner| nests_deeper_than(inner, levels - 1);
    match value {
        Value::Array(items) => levels == 0 || items.iter().any(deeper),
        Value::Object(entries) => levels == 0 || entries.values().any(deeper),
        _ => false,
    }
}
