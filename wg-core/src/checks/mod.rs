//! What needs the whole graph.

pub(crate) mod model;
pub(crate) mod node_ids;
pub(crate) mod sizes;
pub(crate) mod suite;
pub(crate) mod targets;
pub(crate) mod usage;
pub(crate) mod values;
pub(crate) mod weights;
pub(crate) mod work;
