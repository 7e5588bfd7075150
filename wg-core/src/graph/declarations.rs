//! Adds inputs and constants.

use super::{Builder, Definition, Mode, Naming, ValueId};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::model::{
    ConstDecl, ConstInit, DataType, Dimension, DynamicDimension, Filler, Number, OperandDesc,
};
use crate::source::{Origin, Part, Place};
use crate::types::{Cause, Role, Size, TensorType, check_maximum, dynamic_in_v1};

impl Builder {
    pub(crate) fn input(&mut self, name: String, input: OperandDesc, origin: Origin) -> ValueId {
        let checked = self.check_input(&name, &input, origin);
        let ty = self.report.take(checked);
        let id = self.define(&name, Naming::Written, ty, Definition::Input, origin.whole());
        self.graph.json.inputs.insert(name, input);
        id
    }

    pub(crate) fn constant(
        &mut self,
        name: String,
        constant: ConstDecl,
        naming: Naming,
        origin: Origin,
    ) -> ValueId {
        self.constant_shown_as(None, name, constant, naming, origin)
    }

    /// `shown` is what the user calls the constant, if not `name`.
    pub(crate) fn constant_shown_as(
        &mut self,
        shown: Option<&str>,
        name: String,
        mut constant: ConstDecl,
        naming: Naming,
        origin: Origin,
    ) -> ValueId {
        let shown = shown.unwrap_or(&name);
        let checked = validate(shown, TensorType::of_const(&constant), origin).and_then(|ty| {
            if self.mode == Mode::Checked {
                let contents = check_contents(shown, &constant, &ty, &mut self.filler);
                if let Some(init) = contents.map_err(|error| error.at(origin.part(Part::Init)))? {
                    constant.init = init;
                }
            }
            Ok(ty)
        });
        let ty = self.report.take(checked);
        let id = self.define(&name, naming, ty, Definition::Constant, origin.whole());
        self.graph.json.consts.insert(name, constant);
        id
    }

    fn check_input(
        &mut self,
        name: &str,
        input: &OperandDesc,
        origin: Origin,
    ) -> Result<TensorType, Diagnostic> {
        if name.is_empty() {
            let error = Diagnostic::new(Code::InvalidName, "an input's name cannot be empty");
            return Err(error.at(origin.whole()));
        }
        let sizes = input.shape.iter().enumerate().map(|(axis, dimension)| match dimension {
            Dimension::Static(size) => Ok(Size::from(*size)),
            Dimension::Dynamic(size) => {
                self.declare_size(name, size, origin.part(Part::Size(axis)))
            }
        });
        let shape: Vec<_> = sizes.collect::<Result<_, _>>()?;
        let ty = validate(name, TensorType::new(input.data_type, shape), origin)?;
        self.graph.symbols.needs.add_tensor(&ty, Cause::Declaration, origin.part(Part::Type));
        Ok(ty)
    }

    fn declare_size(
        &mut self,
        input: &str,
        size: &DynamicDimension,
        place: Place,
    ) -> Result<Size, Diagnostic> {
        check_maximum(size).map_err(|error| error.at(place))?;
        if self.graph.json.version == 1 && self.declared_sizes.is_empty() {
            self.report.add(dynamic_in_v1().at(place));
        }
        let first = self.declared_sizes.entry(size.name.clone());
        let (other, was, first) = first.or_insert_with(|| (input.to_owned(), size.max_size, place));
        if *was == size.max_size {
            return Ok(self.graph.symbols.used_size(size, Role::Input, place).0);
        }
        let (name, is, input, other) =
            (Quoted(&size.name), size.max_size, Quoted(input), Quoted(other));
        let message = format!("{name} has the maximum {is} in {input}, but {was} in {other}");
        Err(Diagnostic::new(Code::ConflictingBounds, message)
            .at(place)
            .related(*first, format!("{name} is first given a maximum"))
            .advise("one name is one size; use one maximum, or two names"))
    }
}

fn validate(name: &str, ty: TensorType, origin: Origin) -> Result<TensorType, Diagnostic> {
    match ty.validate(&format_args!("{} is", Quoted(name))) {
        Ok(()) => Ok(ty),
        Err(fault) => Err(fault.1.at(origin.part(fault.0.map_or(Part::Type, Part::Size)))),
    }
}

/// Returns what replaces a `@scalar` that rustnn, which reads it through `f32`, would change.
fn check_contents(
    name: &str,
    constant: &ConstDecl,
    ty: &TensorType,
    filler: &mut Filler,
) -> Result<Option<ConstInit>, Diagnostic> {
    let ConstDecl { data_type, shape, init } = constant;
    let error = |code, why: String| Diagnostic::new(code, format!("{}: {why}", Quoted(name)));
    match init {
        ConstInit::Weights { .. } => Ok(None),
        ConstInit::InlineBytes { bytes } => match data_type.byte_length(shape) {
            needed if needed == bytes.len() as u64 => Ok(None),
            needed => {
                let why = format!("{ty} takes {needed} bytes, but there are {}", bytes.len());
                Err(error(Code::InvalidConstant, why)
                    .advise("to give elements instead of bytes, use `@values`"))
            }
        },
        ConstInit::Scalar { value } => {
            let number =
                Number::from_json_or_string(value).filter(|n| value.is_number() || !n.is_finite());
            let number = number
                .ok_or_else(|| error(Code::InvalidConstant, "a scalar must be a number".into()))?;
            let bits = number.to_bits(*data_type).map_err(|error| error.about(Quoted(name)))?;
            let through_f32 = number.cast(DataType::Float32).to_f64() as i128;
            let is_kept =
                data_type.integer_range().is_none() || number.whole() == Some(through_f32);
            if is_kept && number.is_finite() {
                let safe = number.to_scalar(*data_type)?;
                return Ok((safe != number.to_json()).then_some(ConstInit::Scalar { value: safe }));
            }
            let bytes = filler.fill(bits, *data_type, shape);
            let bytes = bytes.map_err(|error| error.about(Quoted(name)))?;
            Ok(Some(ConstInit::InlineBytes { bytes }))
        }
    }
}
