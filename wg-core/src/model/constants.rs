//! Gives constants their bytes.

use crate::diagnostic::limits::{MAX_FILL_BYTES, MAX_TOTAL_FILL_BYTES, MIB};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Quoted, list, nearest};
use crate::model::{ConstInit, DataType, GraphJson, Tensor, pack};

impl GraphJson {
    /// Gives the constant `name` these elements, in place of whatever it had.
    ///
    /// # Errors
    ///
    /// If there is no such constant, or if it has another data type or shape. The graph is then
    /// unchanged.
    pub fn set_const(&mut self, name: &str, value: Tensor) -> Result<(), Diagnostics> {
        let Some(constant) = self.consts.get_mut(name) else {
            return Err(Diagnostics::single(self.unknown_const(name)));
        };
        let shape = Vec::from_iter(constant.shape.iter().map(|&size| size as usize));
        let code = if value.data_type() != constant.data_type {
            Code::DtypeMismatch
        } else if value.shape() != shape {
            Code::ShapeMismatch
        } else {
            constant.init = ConstInit::InlineBytes { bytes: value.into_bytes() };
            return Ok(());
        };
        let message = format!(
            "the constant {} is {}{}, but the tensor is {}",
            Quoted(name),
            constant.data_type,
            list(&shape),
            value.type_name()
        );
        Err(Diagnostics::single(Diagnostic::new(code, message)))
    }

    fn unknown_const(&self, name: &str) -> Diagnostic {
        let message = format!("the graph has no constant {}", Quoted(name));
        let error = Diagnostic::new(Code::UnknownName, message);
        let stored_as_name = ConstInit::Weights { r#ref: name.to_owned() };
        match self.consts.iter().find(|(_, constant)| constant.init == stored_as_name) {
            Some((own_name, _)) => error.suggest(Some(own_name)),
            None if self.inputs.contains_key(name) => {
                error.advise("it is an input, which gets its data when the graph runs")
            }
            None => error.suggest(nearest(name, self.consts.keys().map(String::as_str))),
        }
    }
}

/// Turns `@scalar`s into bytes, within the limits for one graph.
#[derive(Default)]
pub(crate) struct Filler {
    used: usize,
}

impl Filler {
    /// Repeats one element of a type that is at least a byte wide.
    pub(crate) fn fill(
        &mut self,
        bits: u64,
        data_type: DataType,
        shape: &[u32],
    ) -> Result<Vec<u8>, Diagnostic> {
        let length = usize::try_from(data_type.byte_length(shape)).unwrap_or(usize::MAX);
        if length > MAX_FILL_BYTES || self.used + length > MAX_TOTAL_FILL_BYTES {
            let (one, all) = (MAX_FILL_BYTES / MIB, MAX_TOTAL_FILL_BYTES / MIB);
            let message = format!(
                "this `@scalar` has to be stored as bytes, and the limit is {one} MiB for one and {all} MiB for a graph"
            );
            return Err(Diagnostic::new(Code::Limit, message)
                .advise("declare it with the shape `[]` and `expand` it"));
        }
        self.used += length;
        let element = pack(&[bits], data_type);
        Ok(element.repeat(length / element.len()))
    }
}
