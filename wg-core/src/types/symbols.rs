//! The dynamic sizes that a graph names. The first maximum seen for a name is the one that holds.

use std::collections::HashMap;

use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::model::{Dimension, DynamicDimension};
use crate::types::Size;

#[derive(Clone, Default)]
pub(crate) struct Symbols {
    known: HashMap<String, (u32, Size)>,
}

impl Symbols {
    pub(crate) fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    /// The dimension to write for a size that the graph's text computes. From now on its name
    /// stands for just that size, where a name that only reads as a formula might be only a name.
    #[allow(dead_code, reason = "for the evaluator of expressions")]
    pub(crate) fn define(&mut self, size: &Size) -> Dimension {
        let mut dimension = size.to_dimension();
        if let (Dimension::Dynamic(dynamic), None) = (&mut dimension, size.as_symbol()) {
            let entry = self.known.entry(dynamic.name.clone());
            dynamic.max_size = entry.or_insert((dynamic.max_size, size.clone())).0;
        }
        dimension
    }

    /// The size, and a warning if the name already has another maximum.
    pub(crate) fn size(&mut self, dimension: &DynamicDimension) -> (Size, Option<Diagnostic>) {
        let DynamicDimension { name, max_size } = dimension;
        let Some((max, size)) = self.known.get(name) else {
            let size = Size::symbol(name, *max_size);
            self.known.insert(name.clone(), (*max_size, size.clone()));
            return (size, None);
        };
        let warning = (max != max_size).then(|| {
            let name = Quoted(name);
            let message = format!("{name} has the maximum {max}, so this {max_size} is ignored");
            Diagnostic::new(Code::IgnoredBound, message).advise(format_args!("write {max}"))
        });
        (size.clone(), warning)
    }
}

pub(crate) fn check_maximum(dimension: &DynamicDimension) -> Result<(), Diagnostic> {
    if dimension.max_size > 0 {
        return Ok(());
    }
    let name = Quoted(&dimension.name);
    let message = format!("the maximum of {name} is 0, but a size is at least 1");
    Err(Diagnostic::new(Code::InvalidShape, message))
}

pub(crate) fn dynamic_in_v1() -> Diagnostic {
    Diagnostic::new(Code::DynInV1, "a `v1` graph has no dynamic sizes")
        .advise("write `v2` in the header")
}
