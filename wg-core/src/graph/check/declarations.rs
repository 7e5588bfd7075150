//! Checks the header, the inputs and the constants.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::graph::place::{DeclPart, Locator, Place};
use crate::model::DataType;
use crate::model::{
    ConstDecl, ConstInit, Dimension, DynamicDimension, FORMAT, GraphJson, OperandDesc,
};
use crate::model::{Filler, Number};
use crate::types::TensorType;
use crate::types::{Symbols, check_maximum, dynamic_in_v1};

pub(super) struct Declared {
    /// Of the inputs and then the constants; `None` where the declaration is refused.
    pub types: Vec<Option<TensorType>>,
    /// The `@scalar` constants that rustnn would misread, as bytes.
    pub filled: Vec<(String, Vec<u8>)>,
}

/// An error, and the part of the declaration that it is about.
type Fault = Box<(DeclPart, Diagnostic)>;

pub(super) fn check(
    graph: &GraphJson,
    symbols: &mut Symbols,
    locator: &Locator,
    report: &mut Report,
) -> Declared {
    report.take(check_header(graph).map_err(|error| error.at(locator.span(Place::Version))));
    let conflicted = check_dynamic_sizes(graph, symbols, locator, report);
    let mut declared = Declared {
        types: Vec::with_capacity(graph.inputs.len() + graph.consts.len() + graph.nodes.len()),
        filled: Vec::new(),
    };
    for (name, input) in &graph.inputs {
        let locate = |fault: Fault| fault.1.at(locator.span(Place::Input(name, fault.0)));
        let ty = report.take(check_input(name, input).map_err(locate));
        declared.types.push(ty.filter(|_| !conflicted.contains(name.as_str())));
    }
    let mut filler = Filler::default();
    for (name, constant) in &graph.consts {
        let locate = |fault: Fault| fault.1.at(locator.span(Place::Const(name, fault.0)));
        let checked = validate(name, TensorType::of_const(constant)).and_then(|ty| {
            let contents = check_contents(name, constant, &ty, &mut filler);
            let bytes = contents.map_err(|error| (DeclPart::Init, error))?;
            declared.filled.extend(bytes.map(|bytes| (name.clone(), bytes)));
            Ok(ty)
        });
        declared.types.push(report.take(checked.map_err(locate)));
    }
    declared
}

fn check_header(graph: &GraphJson) -> Result<(), Diagnostic> {
    let message = match graph.version {
        _ if graph.format != FORMAT => {
            format!("the format is {}, not `{FORMAT}`", Quoted(&graph.format))
        }
        1 | 2 => return Ok(()),
        version => format!("the version is {version}, but only 1 and 2 exist"),
    };
    Err(Diagnostic::new(Code::UnsupportedVersion, message))
}

/// Registers the inputs' dynamic sizes. Returns the inputs that give one a second maximum.
fn check_dynamic_sizes<'g>(
    graph: &'g GraphJson,
    symbols: &mut Symbols,
    locator: &Locator,
    report: &mut Report,
) -> HashSet<&'g str> {
    let mut uses: Vec<(&str, usize, &DynamicDimension)> = Vec::new();
    for (name, input) in &graph.inputs {
        for (axis, dimension) in input.shape.iter().enumerate() {
            match dimension {
                Dimension::Dynamic(dynamic) if dynamic.max_size > 0 => {
                    uses.push((name, axis, dynamic))
                }
                _ => {}
            }
        }
    }
    let span = |&(input, axis, _): &(&str, usize, _)| {
        locator.span(Place::Input(input, DeclPart::Size(axis)))
    };
    let mut maxima = HashMap::new();
    let has_conflict = (uses.iter())
        .any(|(_, _, size)| *maxima.entry(&size.name).or_insert(size.max_size) != size.max_size);
    // Inputs are kept by name; source order matters only when there is something to report.
    if has_conflict || graph.version == 1 {
        uses.sort_by_key(|used| span(used).map(|span| span.start));
    }
    if let (1, Some(first)) = (graph.version, uses.first()) {
        report.add(dynamic_in_v1().at(span(first)));
    }
    let (mut firsts, mut conflicted) = (HashMap::new(), HashSet::new());
    for used @ (input, _, size) in &uses {
        let first = *firsts.entry(&size.name).or_insert(used);
        symbols.size(first.2);
        if first.2.max_size != size.max_size {
            let (name, was, is) = (Quoted(&size.name), first.2.max_size, size.max_size);
            let message = format!(
                "{name} has the maximum {is} in {}, but {was} in {}",
                Quoted(input),
                Quoted(first.0)
            );
            let error = Diagnostic::new(Code::ConflictingBounds, message)
                .at(span(used))
                .related(span(first), format!("{name} is first given a maximum"));
            report.add(error.help("one name is one size; use one maximum, or two names"));
            conflicted.insert(*input);
        }
    }
    conflicted
}

fn check_input(name: &str, input: &OperandDesc) -> Result<TensorType, Fault> {
    if name.is_empty() {
        let error = Diagnostic::new(Code::InvalidName, "an input's name cannot be empty");
        return Err((DeclPart::Name, error).into());
    }
    for (axis, dimension) in input.shape.iter().enumerate() {
        if let Dimension::Dynamic(dynamic) = dimension {
            check_maximum(dynamic).map_err(|error| (DeclPart::Size(axis), error))?;
        }
    }
    validate(name, TensorType::of_input(input))
}

fn validate(name: &str, ty: TensorType) -> Result<TensorType, Fault> {
    match ty.validate(&format_args!("{} is", Quoted(name))) {
        Ok(()) => Ok(ty),
        Err(fault) => Err((fault.0.map_or(DeclPart::Type, DeclPart::Size), fault.1).into()),
    }
}

/// Returns bytes to replace a `@scalar` that rustnn, which reads it through `f32`, would change.
fn check_contents(
    name: &str,
    constant: &ConstDecl,
    ty: &TensorType,
    filler: &mut Filler,
) -> Result<Option<Vec<u8>>, Diagnostic> {
    let ConstDecl { data_type, shape, init } = constant;
    let error = |code, why: String| Diagnostic::new(code, format!("{}: {why}", Quoted(name)));
    match init {
        ConstInit::Weights { .. } => Ok(None),
        ConstInit::InlineBytes { bytes } => match data_type.byte_length(shape) {
            needed if needed == bytes.len() as u64 => Ok(None),
            needed => {
                let why = format!("{ty} takes {needed} bytes, but there are {}", bytes.len());
                Err(error(Code::InvalidConstant, why)
                    .help("to give elements instead of bytes, use `@values`"))
            }
        },
        ConstInit::Scalar { value } => {
            let number =
                Number::from_json_or_string(value).filter(|n| value.is_number() || !n.is_finite());
            let number = number
                .ok_or_else(|| error(Code::InvalidConstant, "a scalar must be a number".into()))?;
            let bits =
                number.to_bits(*data_type).map_err(|why| error(Code::InvalidConstant, why))?;
            let through_f32 = number.cast(DataType::Float32).to_f64() as i128;
            let is_kept =
                data_type.integer_range().is_none() || number.whole() == Some(through_f32);
            if is_kept && number.is_finite() {
                return Ok(None);
            }
            let bytes = filler.fill(bits, *data_type, shape);
            bytes.map(Some).map_err(|why| error(Code::Limit, why))
        }
    }
}
