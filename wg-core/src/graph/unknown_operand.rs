//! What text and JSON say alike about an operand's name that leads nowhere.

use crate::diagnostic::{Code, Diagnostic, Location, Quoted, clip};
use crate::ops::Op;
use crate::source::Part;

pub(crate) fn used_before_definition(name: &str, definition: impl Into<Location>) -> Diagnostic {
    let name = Quoted(name);
    Diagnostic::new(Code::UseBeforeDefinition, format!("{name} is used before it is defined"))
        .related(definition, format!("{name} is defined"))
        .advise("a node can use only what comes before it")
}

/// An unknown name past the operands, as in `cast(x, "int32")`, was likely meant for an option.
pub(crate) fn with_meant_option(
    error: Diagnostic,
    name: &str,
    op: Option<&Op>,
    part: Part,
) -> Diagnostic {
    let is_past = |op: &&Op| matches!(part, Part::Operand(at) if op.is_past_operands(at));
    match op.filter(is_past).and_then(|op| Some(op.options_by_position().first()?.name)) {
        None => error,
        Some(key) => error.advise(format_args!(
            "arguments that are not tensors are named, as in `{key}=\"{}\"`",
            clip(name)
        )),
    }
}
