//! Checks the number, data types and ranks of a call's operands.

use serde_json::Value;

use super::bind::{Context, Given, Site, Used};
use super::call::Tensor;
use super::entry::{Count, Dtypes, Op, Operand, Param, Rank};
use super::respell::Edit;
use super::trailing::Trailing;
use crate::diagnostic::limits::MAX_TENSOR_COUNT;
use crate::diagnostic::{Code, Diagnostic, count, one_of};
use crate::model::DataType;
use crate::source::Part;

pub(super) struct Bound<'a> {
    /// The operands that passed, under their names in the table.
    pub operands: Vec<(&'static str, Tensor<'a>)>,
    /// The name in the table of each operand, whether it passed or not.
    pub roles: Vec<(Part<'static>, &'static str)>,
    /// The first operand, if it passed.
    pub input: Option<Tensor<'a>>,
    /// Whether all of them passed.
    pub is_complete: bool,
    pub has_stray_operand: bool,
}

pub(super) fn bind<'a>(
    op: &Op,
    site: &Site<'a>,
    given: &[Given],
    context: &mut Context,
    edits: &mut Vec<Edit>,
) -> Bound<'a> {
    let mut bound = Bound {
        operands: Vec::with_capacity(site.node.inputs.len()),
        roles: Vec::with_capacity(site.operands.len()),
        input: None,
        is_complete: true,
        has_stray_operand: false,
    };
    let trailing = Trailing::new(op, site.node, given);
    if let Err(error) = check_count(op, site, trailing.options.len()) {
        bound.is_complete = false;
        bound.has_stray_operand = site.node.inputs.len() > op.operands.len();
        // A stray word that names no value has its error already.
        if !(bound.has_stray_operand
            && matches!(site.operands[op.operands.len()], Used::Unresolved))
        {
            context.report.add(error);
        }
        return bound;
    }
    trailing.respell(op, edits);

    let mut has_reported = false;
    let mut add = |operand: &Operand, part| {
        bound.roles.push((part, operand.name));
        let checked = site.tensor(part).map(|t| check(operand, t, &bound.operands, site));
        match checked {
            Some(Ok(tensor)) => bound.operands.push((operand.name, tensor)),
            // One operand of the wrong kind often makes the rest look wrong too.
            Some(Err(error)) if !has_reported => {
                context.report.add(error);
                (bound.is_complete, has_reported) = (false, true);
            }
            _ => bound.is_complete = false,
        }
    };
    let declared = op.operands.iter();
    let declared = declared.chain(trailing.options.iter().filter_map(|param| param.operand()));
    for (position, operand) in declared.cycle().take(site.node.inputs.len()).enumerate() {
        add(operand, Part::Operand(position));
    }
    for (param, written) in op.params.iter().zip(given) {
        if let (Some(operand), Some((key, Value::String(_)))) = (param.operand(), written) {
            add(operand, Part::Value(key));
        }
    }
    if let Some(name) = trailing.contradicted {
        let message = format!("`{name}` is given one value by position and another by name");
        let error = site.error(Code::DuplicateOption, Part::Key(name), message);
        context.report.add(error.advise("keep one"));
    }
    let first = bound.operands.first().map(|(_, tensor)| *tensor);
    bound.input = first.filter(|tensor| tensor.part == Part::Operand(0));
    bound
}

fn check_count(op: &Op, site: &Site, trailing: usize) -> Result<(), Diagnostic> {
    let given = site.node.inputs.len();
    let needed = op.operands.iter().filter(|o| !matches!(o.count, Count::ZerosLike(_)));
    let (least, most) = match op.is_variadic() {
        true => (1, MAX_TENSOR_COUNT),
        false => (needed.count(), op.operands.len() + trailing),
    };
    if (least..=most).contains(&given) {
        return Ok(());
    }
    let takes = match op.is_variadic() {
        true => format!("from 1 to {most} operands"),
        false => count(op.operands.len(), "operand"),
    };
    let part = if given > most { Part::Operand(most) } else { Part::Whole };
    let error = site
        .error(Code::OperandCount, part, format!("expected {takes}, found {given}"))
        .advise(format_args!("write `{}`", op.signature()));
    let named = op.params.iter().filter_map(Param::operand);
    let named: Vec<_> = named.map(|operand| format!("`{}=`", operand.name)).collect();
    Err(match given > most && !named.is_empty() {
        true => error.advise(format_args!("pass other operands by name: {}", one_of(named))),
        false => error,
    })
}

fn check<'a>(
    operand: &Operand,
    tensor: Tensor<'a>,
    earlier: &[(&'static str, Tensor<'a>)],
    site: &Site,
) -> Result<Tensor<'a>, Diagnostic> {
    let role = operand.name;
    let named = |name: &str| Some(earlier.iter().find(|(role, _)| *role == name)?.1);
    let error = |code, message: String| {
        site.with_definition(site.error(code, tensor.part, message), tensor)
    };
    // Each of a list of operands is like the first.
    let is_repeat = operand.count == Count::OneOrMore && named(role).is_some();
    let (dtypes, rank) = match is_repeat {
        true => (Dtypes::SameAs(role), Rank::SameAs(role)),
        false => (operand.dtypes, operand.rank),
    };
    match dtypes {
        Dtypes::OneOf(allowed) if !allowed.contains(&tensor.dtype()) => {
            let message = format!("{tensor}, but the operand `{role}` must be {dtypes}");
            let nearest = nearest_type(tensor.dtype(), allowed);
            return Err(error(Code::DtypeMismatch, message).advise(cast(tensor, nearest)));
        }
        Dtypes::SameAs(other) => {
            if let Some(other) = named(other).filter(|other| other.dtype() != tensor.dtype()) {
                let message = format!("data types differ: {other} but {tensor}");
                return Err(error(Code::DtypeMismatch, message).advise(cast(tensor, other.dtype())));
            }
        }
        Dtypes::OneOf(_) => {}
    }
    match rank {
        Rank::Within(least, most) if !(least..=most).contains(&tensor.rank()) => {
            let found = tensor.rank();
            let message =
                format!("{tensor}, of rank {found}, but the operand `{role}` must have {rank}");
            Err(error(Code::RankMismatch, message).advise(RESHAPE))
        }
        Rank::SameAs(other) => match named(other).filter(|other| other.rank() != tensor.rank()) {
            Some(other) => {
                let message = format!("ranks differ: {other} but {tensor}");
                Err(error(Code::RankMismatch, message).advise(RESHAPE))
            }
            None => Ok(tensor),
        },
        Rank::Within(..) => Ok(tensor),
    }
}

const RESHAPE: &str = "`reshape` can add or remove axes of size 1";

/// The allowed type that loses the least.
fn nearest_type(found: DataType, allowed: &[DataType]) -> DataType {
    let is_integer = |data_type: DataType| data_type.integer_range().is_some();
    let distance =
        |other: &DataType| (is_integer(*other) != is_integer(found), other.bits() <= found.bits());
    allowed.iter().copied().min_by_key(distance).unwrap_or(found)
}

fn cast(tensor: Tensor, to: DataType) -> String {
    let (value, to) = (tensor.label.code(), to.long_name());
    format!("convert it with `cast({value}, to=\"{to}\")`")
}
