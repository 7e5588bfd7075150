//! Holds a value to the type that is written after its name.

use super::{Builder, Mode, ValueId};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::model::{DataType, Dimension};
use crate::source::Place;
use crate::types::{
    Cause, Condition, Need, Restatement, Role, Size, Symbols, TensorType, Verdict, check_maximum,
};

#[derive(Debug, Clone)]
pub(crate) struct Assertion {
    pub data_type: DataType,
    /// `None` stands for `_`.
    pub sizes: Vec<Option<Dimension>>,
    /// The checker found no type to hold it against, so it is the value's type.
    pub is_only_source: bool,
}

impl Builder {
    /// `shown` is what the user calls the value here. Gives whether the assertion holds.
    pub(crate) fn assert_type(
        &mut self,
        id: ValueId,
        shown: &str,
        mut assertion: Assertion,
        place: Place,
    ) -> bool {
        if self.mode == Mode::Untyped {
            return true;
        }
        let (value, mut warnings) = (&mut self.graph.values[id.0], Vec::new());
        let (inferred, symbols) = (value.ty.clone(), &mut self.graph.symbols);
        assertion.is_only_source = inferred.is_none();
        let outcome =
            check(&value.name, shown, inferred, &assertion, place, symbols, &mut warnings);
        warnings.into_iter().for_each(|warning| self.report.add(warning.at(place)));
        value.assertion.get_or_insert_with(|| Box::new(assertion));
        value.ty = self.report.take(outcome.map_err(|error| error.at(place)));
        value.ty.is_some()
    }
}

/// The value's type: the inferred one if it matches, or else the asserted one if there is no other.
fn check(
    name: &str,
    shown: &str,
    inferred: Option<TensorType>,
    assertion: &Assertion,
    place: Place,
    symbols: &mut Symbols,
    warnings: &mut Vec<Diagnostic>,
) -> Result<TensorType, Diagnostic> {
    let mut sizes = Vec::new();
    for (axis, size) in assertion.sizes.iter().enumerate() {
        sizes.push(match size {
            None => Size::unknown((name, axis)),
            Some(Dimension::Static(size)) => Size::from(*size),
            Some(Dimension::Dynamic(dynamic)) => {
                check_maximum(dynamic)?;
                let (size, warning) = symbols.used_size(dynamic, Role::Assertion, place);
                warnings.extend(warning);
                size
            }
        });
    }
    let asserted = TensorType::new(assertion.data_type, sizes);
    let name = Quoted(shown);
    let Some(inferred) = inferred else {
        asserted.validate(&format_args!("{name} is")).map_err(|fault| fault.1)?;
        symbols.needs.add_tensor(&asserted, Cause::Declaration, place);
        return Ok(asserted);
    };
    let mut pairs = inferred.shape.iter().zip(&*asserted.shape).enumerate();
    let difference = if inferred.data_type != asserted.data_type {
        "the data types differ".to_owned()
    } else if inferred.shape.len() != asserted.shape.len() {
        "the ranks differ".to_owned()
    } else if let Some((axis, (is, said))) =
        pairs.find(|(axis, (is, said))| !fits(is, said, *axis, place, symbols))
    {
        format!("axis {axis} is {is}, not {said}; `_` stands for any size")
    } else {
        return Ok(inferred);
    };
    let written = asserted.to_string().replace('?', "_");
    let message = format!("{name} is {inferred}, but is asserted to be {written}");
    Err(Diagnostic::new(Code::TypeAssertion, message).advise(difference))
}

fn fits(
    inferred: &Size,
    asserted: &Size,
    axis: usize,
    place: Place,
    symbols: &mut Symbols,
) -> bool {
    // `[batch, seq]` for `[seq, batch]` is just what an assertion is there to catch, but a name may
    // stand for a computed size such as `past + 1`.
    let is_plain = |size: &Size| size.as_symbol().is_some() || size.fixed().is_some();
    match symbols.compare(inferred, asserted) {
        Verdict::Always => true,
        Verdict::Related if inferred.is_opaque() || asserted.is_opaque() => true,
        Verdict::Related if !(is_plain(inferred) && is_plain(asserted)) => {
            let condition = Condition::equal(inferred, asserted);
            let known = symbols.needs.list.len();
            symbols.needs.add(Need { condition, cause: Cause::Assertion, place: Some(place) });
            let (inferred, asserted) = (symbols.resolve(inferred), symbols.resolve(asserted));
            if symbols.needs.list.len() > known && !is_plain(&inferred) && !is_plain(&asserted) {
                symbols.needs.restatements.push(Restatement { inferred, asserted, axis, place });
            }
            true
        }
        _ => false,
    }
}
