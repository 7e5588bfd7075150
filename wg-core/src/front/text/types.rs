//! Tensor types in declarations and assertions.

use super::Lowered;
use super::values::{dynamic_dimension, is_dyn, whole_u32};
use crate::diagnostic::limits::check_rank;
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::graph::Assertion;
use crate::model::DataType;
use crate::model::{Dimension, OperandDesc};
use crate::syntax::tree::{Expr, Name, Type};

pub(super) fn input(ty: &Type) -> Lowered<OperandDesc> {
    Ok(OperandDesc { data_type: data_type(&ty.dtype)?, shape: sizes(ty, dimension)? })
}

pub(super) fn constant(ty: &Type) -> Lowered<(DataType, Vec<u32>)> {
    let fixed = |expr: &Expr| match dimension(expr)? {
        Dimension::Static(size) => Ok(size),
        Dimension::Dynamic(_) => {
            let message = "a constant's sizes are fixed, so it cannot use `dyn`";
            Err(Diagnostic::new(Code::InvalidShape, message).at(expr.span()))
        }
    };
    Ok((data_type(&ty.dtype)?, sizes(ty, fixed)?))
}

pub(super) fn assertion(ty: &Type) -> Lowered<Assertion> {
    let pattern = |expr: &Expr| match expr {
        Expr::Name(name) if name.as_word() == Some("_") => Ok(None),
        _ => dimension(expr).map(Some),
    };
    Ok(Assertion {
        data_type: data_type(&ty.dtype)?,
        sizes: sizes(ty, pattern)?,
        is_only_source: false,
    })
}

fn data_type(name: &Name) -> Lowered<DataType> {
    DataType::from_short_name(&name.text).ok_or_else(|| DataType::unknown(&name.text).at(name.span))
}

fn sizes<T>(ty: &Type, size: impl Fn(&Expr) -> Lowered<T>) -> Lowered<Vec<T>> {
    check_rank(ty.sizes.len()).map_err(|error| error.at(ty.span))?;
    ty.sizes.iter().map(size).collect()
}

fn dimension(expr: &Expr) -> Lowered<Dimension> {
    let dynamic_name = match expr {
        Expr::Call(call) if is_dyn(call) => return dynamic_dimension(call).map(Dimension::Dynamic),
        Expr::Number(digits) if digits.text != "-1" => {
            return whole_u32(*digits, "a size").map(Dimension::Static);
        }
        Expr::Name(name) if name.text != "_" => &name.text,
        _ => "batch",
    };
    let example = format!("dyn(\"{dynamic_name}\", 8)");
    Err(Diagnostic::new(Code::InvalidShape, "expected a size").at(expr.span()).advise(
        format_args!(
            "write a number, or a name and a maximum for a dynamic size: {}",
            Quoted(&example)
        ),
    ))
}
