//! Operators that join tensors, cut them, or add a border.

use super::prelude::*;
use crate::diagnostic::limits::MAX_TENSOR_COUNT;
use crate::ops::bind::check_result_count;

const PER_AXIS: Kind = Kind::List(Length::PerAxis, 0);

pub(super) const OPS: &[Op] = &[
    op("concat", "Joins tensors along an axis. Their other sizes are equal.")
        .operands(&[operand("inputs", ANY).min_rank(1).count(Count::OneOrMore)])
        .params(&[required("axis", Kind::Axis)])
        .known_as(&["cat", "concatenate"])
        .result(concat),
    op("split", "Cuts along an axis, giving one result for each part.")
        .operands(&[operand("input", ANY).min_rank(1)])
        .params(&[
            param("splits", Kind::Splits, Preset::ResultCount),
            param("axis", Kind::Axis, Preset::Int(0)),
        ])
        .known_as(&["chunk"])
        .results(&["outputs"], split),
    op("slice", "A window of each axis. `sizes` is its length before striding.")
        .operands(ANY_INPUT)
        .params(&[
            required("starts", PER_AXIS),
            required("sizes", Kind::Sizes(Length::PerAxis)),
            optional("strides", Kind::List(Length::PerAxis, 1), "all 1").or_empty(),
        ])
        .known_as(&["narrow", "stridedslice"])
        .result(slice),
    op("pad", "Adds a border to each axis.")
        .operands(ANY_INPUT)
        .params(&[
            required("beginningPadding", PER_AXIS).alias("beginning_padding"),
            required("endingPadding", PER_AXIS).alias("ending_padding"),
            choice("mode", &["constant", "edge", "reflection"]),
            optional("value", Kind::Number, "0").used_if(|call| call.word("mode") == "constant"),
        ])
        .result(pad),
];

fn concat(call: &mut Call) -> Outcome {
    let (first, along) = (call.input(), call.axis("axis"));
    let mut shape = first.shape().to_vec();
    for (_, next) in &call.operands[1..] {
        for (axis, size) in shape.iter_mut().enumerate() {
            *size = match axis == along {
                true => &*size + &next.shape()[axis],
                false => {
                    call.same_size(first.axis(axis), next.axis(axis), "sizes off the joined axis")?
                }
            };
        }
    }
    Ok(first.reshaped(shape))
}

fn split(call: &mut Call) -> Outcome<Vec<TensorType>> {
    let input = call.input();
    let axis = input.axis(call.axis("axis"));
    let error = |code, message: String| call.option_error(code, "splits", message);
    let count = match call.argument("splits") {
        Argument::Ints(sizes) => sizes.len() as i128,
        _ => call.int("splits"),
    };
    if !(1..=MAX_TENSOR_COUNT as i128).contains(&count) {
        let message = format!("there must be from 1 to {MAX_TENSOR_COUNT} parts, not {count}");
        return Err(error(Code::InvalidOption, message));
    }
    // The driver would too, but only after thousands of types might have been made.
    check_result_count(call.site, count as usize)?;
    let parts = match call.argument("splits") {
        Argument::Ints(sizes) => {
            let total = Size::Fixed(sizes.iter().sum());
            call.unify(axis.size, &total, |code| {
                error(code, format!("the parts add up to {total}, but {input}"))
                    .advise(format_args!("they must add up to {axis}"))
            })?;
            sizes.iter().map(|&size| Size::Fixed(size)).collect()
        }
        _ => {
            call.require_multiple(axis.size, &Size::Fixed(count), || {
                let message = format!("{axis} does not divide into {count} equal parts: {input}");
                error(Code::ShapeMismatch, message).advise("give their sizes: `splits=[...]`")
            })?;
            vec![axis.size.floor_div(count); count as usize]
        }
    };
    let part = |size| {
        let mut shape = input.shape().to_vec();
        shape[axis.index] = size;
        input.reshaped(shape)
    };
    Ok(parts.into_iter().map(part).collect())
}

fn slice(call: &mut Call) -> Outcome {
    let input = call.input();
    let mut shape = Vec::with_capacity(input.rank());
    for (index, (size, &start)) in call.sizes("sizes").iter().zip(call.ints("starts")).enumerate() {
        let (axis, end) = (input.axis(index), size + start);
        call.require_at_most(&end, axis.size, || {
            let message = format!("the slice ends at {end}, past {axis}: {input}");
            call.error(Code::ShapeMismatch, message).advise(format_args!(
                "the start ({start}) plus the size ({size}) can be at most {}; `sizes` are lengths, not ends",
                axis.size
            ))
        })?;
        shape
            .push(size.ceil_div(call.optional_ints("strides").map_or(1, |strides| strides[index])));
    }
    Ok(input.reshaped(shape))
}

fn pad(call: &mut Call) -> Outcome {
    let input = call.input();
    let mut shape = input.shape().to_vec();
    for side in ["beginningPadding", "endingPadding"] {
        for (index, &padding) in call.ints(side).iter().enumerate() {
            let axis = input.axis(index);
            if call.word("mode") == "reflection" {
                call.require_at_most(&Size::Fixed(padding + 1), axis.size, || {
                    let message =
                        format!("a reflection of {padding} needs more than {axis}: {input}");
                    let error = call.option_error(Code::ShapeMismatch, side, message);
                    error.advise("a reflection is shorter than the axis that it mirrors")
                })?;
            }
            shape[index] = &shape[index] + padding;
        }
    }
    Ok(input.reshaped(shape))
}
