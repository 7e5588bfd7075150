//! The mark by which a graph says that some of its sizes were fixed after it was written.
//!
//! That can leave a node few choices for the others: `[n, m] + [m, m]` at `m = 2` lets `n` be only
//! 1 or 2. In a graph as it is written, that is taken for a mistake.

use serde_json::{Map, Value};

use crate::model::Node;

const KEY: &str = "partlyFixed";

/// The mark holds for the later nodes too.
pub(super) fn is_marked(node: &Node) -> bool {
    node.options.get("metadata").is_some_and(|metadata| metadata[KEY] == true)
}

/// `false` if the node's `metadata` has no room for it.
pub(crate) fn mark(node: &mut Node) -> bool {
    let metadata = node.options.entry("metadata").or_insert(Value::Null);
    if metadata.is_null() {
        *metadata = Value::Object(Map::new());
    }
    metadata.as_object_mut().map(|entries| entries.insert(KEY.to_owned(), true.into())).is_some()
}

pub(crate) fn unmark(node: &mut Node) {
    if let Some(Value::Object(entries)) = node.options.get_mut("metadata")
        && entries.remove(KEY).is_some()
        && entries.is_empty()
    {
        node.options.remove("metadata");
    }
}
