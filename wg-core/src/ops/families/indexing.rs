//! Gather and scatter.

use super::prelude::*;

const INDEX: Dtypes = Dtypes::OneOf(&[DataType::Int32, DataType::Uint32, DataType::Int64]);
const INPUT: Operand = operand("input", ANY).min_rank(1);
const INDICES: Operand = operand("indices", INDEX).purpose(Purpose::Indices { axis: AXIS.name });
const COORDINATES: Operand = operand("indices", INDEX).min_rank(1).purpose(Purpose::Coordinates);
const UPDATES: Operand = operand("updates", same_as("input"));
const AXIS: Param = param("axis", Kind::Axis, Preset::Int(0));
const BATCH_DIMENSIONS: Param =
    param("batchDimensions", Kind::Unsigned(0), Preset::Int(0)).alias("batch_dimensions").dialect();

pub(super) const OPS: &[Op] = &[
    op("gather", "Picks slices along an axis, which the shape of `indices` replaces.")
        .operands(&[INPUT, INDICES])
        .params(&[AXIS, BATCH_DIMENSIONS, ignored("shape")])
        .known_as(&["embedding", "indexselect", "take"])
        .result(|call| {
            refuse_batches(call)?;
            let (shape, axis) = (call.input().shape(), call.axis("axis"));
            let picked = [&shape[..axis], call.operand("indices").shape(), &shape[axis + 1..]];
            Ok(call.input().reshaped(picked.concat()))
        }),
    op("gatherElements", "Picks one element along an axis for each index.")
        .operands(&[INPUT, INDICES.rank_of("input")])
        .params(&[AXIS, BATCH_DIMENSIONS])
        .known_as(&["takealongdim", "takealongaxis"])
        .result(|call| {
            refuse_batches(call)?;
            Ok(call.input().reshaped(element_shape(call)?))
        }),
    op("gatherND", "Picks slices by coordinates, which lie along the last axis of `indices`.")
        .operands(&[INPUT, COORDINATES])
        .result(|call| Ok(call.input().reshaped(slice_shape(call)?))),
    op("scatterElements", "A copy with the elements that `gatherElements` would pick replaced.")
        .operands(&[INPUT, INDICES.rank_of("input"), UPDATES.rank_of("input")])
        .params(&[AXIS])
        .known_as(&["scatter"])
        .result(|call| {
            call.require_shape("updates", &element_shape(call)?, "that of `indices`")?;
            Ok(call.input().ty.clone())
        }),
    op("scatterND", "A copy with the slices that `gatherND` would pick replaced.")
        .operands(&[INPUT, COORDINATES, UPDATES])
        .result(|call| {
            let layout = "that of `indices` without its last axis, then the input's unindexed axes";
            call.require_shape("updates", &slice_shape(call)?, layout)?;
            Ok(call.input().ty.clone())
        }),
];

/// rustnn stores the option but leaves it out of its shapes, so only 0 has a certain meaning.
fn refuse_batches(call: &Call) -> Outcome<()> {
    if call.int("batchDimensions") == 0 {
        return Ok(());
    }
    let message = "WebNN has no batched gather, so `batchDimensions` can only be 0";
    let error = call.option_error(Code::InvalidOption, "batchDimensions", message);
    Err(error.advise("use `gatherND`, with the batch among the coordinates"))
}

/// The shape of `indices`, which is the input's except along the axis.
fn element_shape(call: &Call) -> Outcome<Vec<Size>> {
    let (input, indices, along) = (call.input(), call.operand("indices"), call.axis("axis"));
    let size = |axis: usize| match axis == along {
        true => Ok(indices.shape()[axis].clone()),
        false => call.same_size(input.axis(axis), indices.axis(axis), "sizes off the indexed axis"),
    };
    (0..input.rank()).map(size).collect()
}

/// The shape of the slices that the coordinates in `indices` pick.
fn slice_shape(call: &Call) -> Outcome<Vec<Size>> {
    let (input, indices) = (call.input(), call.operand("indices"));
    let coordinates = indices.axis_from_end(1);
    let fixed = coordinates.size.fixed().and_then(|size| usize::try_from(size).ok());
    let Some(unindexed) = fixed.and_then(|count| input.shape().get(count..)) else {
        let message = format!("the coordinates do not fit: {input} but {indices}");
        let advice =
            format!("{coordinates} must be a static size from 1 to the rank, {}", input.rank());
        return Err(call.operand_error(Code::ShapeMismatch, indices, message).advise(advice));
    };
    Ok([&indices.shape()[..coordinates.index], unindexed].concat())
}
