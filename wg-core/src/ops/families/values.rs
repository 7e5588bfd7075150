//! Operators that copy, convert, describe or spell out a value.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::prelude::*;
use crate::model::{ConstDecl, ConstInit};

const ANY_TYPE: Kind = Kind::DataType(&DataType::ALL);

pub(super) const OPS: &[Op] = &[
    op("identity", "A copy. `y = x;` is short for it.")
        .operands(ANY_INPUT)
        .known_as(&["copy", "clone", "dropout"]),
    op("cast", "Converts each element to another type.")
        .operands(&[operand("input", ANY).purpose(Purpose::Converted)])
        .params(&[required("to", ANY_TYPE)
            .specified_as("dataType")
            .alias("dataType")
            .misread_alias("type")])
        .known_as(&["astype", "to"])
        .result(|call| Ok(call.input().ty.with_data_type(call.data_type("to")))),
    op("shape", "The input's sizes, as `i64[rank]`.")
        .operands(&[operand("input", ANY).min_rank(1)])
        .stands_for(StandsFor::Sizes)
        .result(|call| {
            Ok(TensorType::new(DataType::Int64, [Size::Fixed(call.input().rank() as i128)]))
        }),
    op("constant", "A constant, with its bytes in base64. The checked graph has it in `consts`.")
        .params(&[
            required("dataType", ANY_TYPE),
            required("shape", Kind::List(Length::Any, 1)),
            required("data", Kind::Text),
            ignored("init"),
        ])
        .stands_for(StandsFor::Declaration)
        .result(constant),
];

fn constant(call: &mut Call) -> Outcome {
    let data_type = call.data_type("dataType");
    let shape: Vec<u32> = call.ints("shape").iter().map(|&size| size as u32).collect();
    let invalid = |message: String| call.option_error(Code::InvalidConstant, "data", message);
    let bytes = STANDARD
        .decode(call.text("data"))
        .map_err(|error| invalid(format!("`data` is not base64: {error}")))?;
    let (found, needed) = (bytes.len(), data_type.byte_length(&shape));
    let init = ConstInit::InlineBytes { bytes };
    let constant = ConstDecl { data_type, shape, init };
    let ty = TensorType::of_const(&constant);
    if found as u64 != needed {
        return Err(invalid(format!("{ty} takes {needed} bytes, but `data` has {found}")));
    }
    call.edits.push(Edit::Declare(Box::new(constant)));
    Ok(ty)
}
