//! Operators that arrange, or repeat, all of a tensor's elements.

use serde_json::Value;

use super::prelude::*;
use crate::diagnostic::list;
use crate::model::Dimension;
use crate::source::Part;

pub(super) const OPS: &[Op] = &[
    op("reshape", "The same elements in another shape.")
        .operands(ANY_INPUT)
        .params(&[
            param("newShape", Kind::Reshaping, Preset::RequiredUnless("axes")).alias("new_shape"),
            optional(
                "axes",
                Kind::Axes(Length::Any),
                "none; squeezes these, in place of `newShape`",
            )
            .nullable()
            .respelled_by_rule(),
        ])
        .known_as(&["view", "flatten"])
        .result(reshape),
    op("squeeze", "Removes axes of size 1.")
        .operands(ANY_INPUT)
        .params(&[optional("axes", Kind::Axes(Length::Any), "all of size 1").or_empty()])
        .stands_for(StandsFor::Call("reshape"))
        .result(|call| squeeze(call)),
    op("unsqueeze", "Inserts axes of size 1.")
        .operands(ANY_INPUT)
        .params(&[required("axes", Kind::NewAxes)])
        .known_as(&["expanddims"])
        .stands_for(StandsFor::Call("reshape"))
        .result(|call| {
            let (mut shape, mut axes) = (call.input().shape().to_vec(), call.ints("axes").to_vec());
            wg_runtime::sort(&mut axes);
            for axis in axes {
                shape.insert(axis as usize, Size::ONE);
            }
            Ok(call.input().reshaped(shape))
        }),
    op("transpose", "Reorders the axes.")
        .operands(ANY_INPUT)
        .params(&[param("permutation", Kind::Axes(Length::PerAxis), Preset::AxesReversed)
            .or_empty()
            .known_as(&["perm", "order", "dim", "dims", "dimension", "axis", "axes"])])
        .known_as(&["permute", "swapaxes"])
        .result(|call| {
            let (input, order) = (call.input(), call.ints("permutation"));
            Ok(input.reshaped(order.iter().map(|&axis| input.shape()[axis as usize].clone())))
        }),
    op("expand", "Broadcasts the input to a shape.")
        .operands(ANY_INPUT)
        .params(&[
            required("newShape", Kind::Sizes(Length::Any)).alias("new_shape"),
            ignored("axes").nullable(),
        ])
        .known_as(&["broadcastto", "broadcast"])
        .result(|call| {
            let (input, shape) = (call.input(), call.sizes("newShape"));
            call.broadcast_to(input, shape, Part::Whole)?;
            Ok(input.reshaped(shape.iter().cloned()))
        }),
    op("tile", "Repeats the input along each axis.")
        .operands(ANY_INPUT)
        .params(&[
            required("repetitions", Kind::List(Length::PerAxis, 1)).known_as(&["reps", "repeats"])
        ])
        .known_as(&["repeat"])
        .result(|call| {
            let sizes = call.input().shape().iter().zip(call.ints("repetitions"));
            Ok(call.input().reshaped(sizes.map(|(size, &times)| size * times)))
        }),
    op("reverse", "Reverses the order along axes.")
        .operands(ANY_INPUT)
        .params(&[axes_from(0).nullable()])
        .known_as(&["flip"]),
    op("triangular", "Zeroes one side of a diagonal in the last two axes.")
        .operands(&[operand("input", ANY).min_rank(2)])
        .params(&[
            flag("upper", true).nullable(),
            param("diagonal", Kind::Signed, Preset::Int(0)).misread_alias("k"),
        ])
        .known_as(&["trilu", "triu", "tril"]),
];

/// A copy of a longer name in each node would make the checked graph far larger than its text.
const LONGEST_COPIED_NAME: usize = 256;

fn reshape(call: &mut Call) -> Outcome {
    if call.is_given("axes") {
        return reshape_as_squeeze(call);
    }
    let (input, shape) = (call.input(), call.sizes("newShape"));
    call.require_same_count(input.shape(), shape, |code| {
        let (before, after) = (Size::product(input.shape()), Size::product(shape));
        let message = format!(
            "element counts differ: {input}, which has {before}, but {} has {after}",
            list(shape)
        );
        let error = call.option_error(code, "newShape", message);
        call.site.with_definition(error, input)
    })?;
    Ok(input.reshaped(shape.iter().cloned()))
}

/// webnn-graph's converter writes ONNX's Squeeze as `reshape(x, axes=...)`.
fn reshape_as_squeeze(call: &mut Call) -> Outcome {
    if call.is_given("newShape") {
        let message = "`axes` stands in place of `newShape`, but both are given";
        return Err(call.option_error(Code::InvalidOption, "axes", message).advise("keep one"));
    }
    let result = squeeze(call)?;
    let new_shape = result.shape.iter().map(|size| match size.as_symbol() {
        Some(symbol) if symbol.name().len() > LONGEST_COPIED_NAME => None,
        _ => Some(match size.as_dimension()? {
            Dimension::Static(size) => Value::from(size),
            Dimension::Dynamic(dimension) => dimension.to_value(),
        }),
    });
    match new_shape.collect() {
        Some(sizes) => call.edits.extend([Edit::Remove("axes"), Edit::Set("newShape", sizes)]),
        // `squeeze` needs no name for a computed size.
        None => call.edits.push(Edit::Operator("squeeze")),
    }
    Ok(result)
}

fn squeeze(call: &Call) -> Outcome {
    let input = call.input();
    let axes = match call.axes("axes") {
        axes if !axes.is_empty() => axes,
        _ => {
            input.shape().iter().for_each(|size| call.keep_axis(size));
            Vec::from_iter((0..input.rank()).filter(|&axis| input.shape()[axis].fixed() == Some(1)))
        }
    };
    for &index in &axes {
        let axis = input.axis(index);
        call.unify(axis.size, &Size::ONE, |code| {
            let error = call.option_error(code, "axes", format_args!("{axis} is not 1: {input}"));
            error.advise("only an axis of size 1 can be removed")
        })?;
    }
    let kept = (0..input.rank()).filter(|axis| !axes.contains(axis));
    Ok(input.reshaped(kept.map(|axis| input.shape()[axis].clone())))
}
