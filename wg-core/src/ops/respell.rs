//! Changes that turn a dialect spelling which rustnn would misread into the standard one.

use serde_json::Value;

use crate::model::{ConstDecl, Node};

pub(crate) enum Edit {
    Set(&'static str, Value),
    Remove(&'static str),
    Rename {
        from: &'static str,
        to: &'static str,
    },
    /// Moves the last positional operand to this option.
    NameLastOperand(&'static str),
    Operator(&'static str),
    /// The node is a constant in disguise.
    Declare(Box<ConstDecl>),
}

impl Edit {
    /// Returns the constant that replaces the node, if there is one.
    pub(crate) fn apply(self, node: &mut Node) -> Option<ConstDecl> {
        let entry = match self {
            Self::Set(key, value) => Some((key, value)),
            Self::Rename { from, to } => node.options.remove(from).map(|value| (to, value)),
            Self::NameLastOperand(key) => node.inputs.pop().map(|name| (key, name.into())),
            Self::Remove(key) => {
                node.options.remove(key);
                None
            }
            Self::Operator(op) => {
                node.op = op.to_owned();
                None
            }
            Self::Declare(constant) => return Some(*constant),
        };
        let entry = entry.map(|(key, value)| (key.to_owned(), value));
        node.options.extend(entry);
        None
    }
}

/// Whether rustnn reads this way of asking for a default. Given one that it does not, it falls
/// back to the defaults for all of the node's options.
pub(super) fn rustnn_reads_marker(key: &str, marker: &Value) -> bool {
    const NULLABLE: [&str; 10] = [
        "activations",
        "axes",
        "maxValue",
        "metadata",
        "minValue",
        "outputSizes",
        "sizes",
        "upper",
        "value",
        "windowDimensions",
    ];
    match marker {
        Value::Null => NULLABLE.contains(&key) || crate::model::OPERAND_KEYS.contains(&key),
        Value::String(_) => !matches!(key, "inputLayout" | "filterLayout"),
        _ => true,
    }
}
