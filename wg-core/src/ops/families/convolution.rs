//! Convolution and its transpose.

use super::prelude::*;
use super::window::*;

const OPERANDS: &[Operand] =
    &[operand("input", FLOATS).rank(4), operand("filter", same_as("input")).rank(4)];
const GROUPS: Param = param("groups", Kind::Unsigned(1), Preset::Int(1));
const INPUT_LAYOUT: Param =
    choice("inputLayout", IMAGE_LAYOUTS).never_empty().known_as(&["layout", "dataformat"]);
const BIAS: Param = operand("bias", same_as("input")).rank(1).by_name().position(Position::Kept);

pub(super) const OPS: &[Op] = &[
    op("conv2d", "Slides a filter over the height and width of an image.")
        .operands(OPERANDS)
        .params(&[
            PADDING,
            STRIDES,
            DILATIONS,
            GROUPS,
            INPUT_LAYOUT,
            choice("filterLayout", &["oihw", "hwio", "ohwi", "ihwo"]).never_empty(),
            BIAS,
            AUTO_PAD,
        ])
        .known_as(&["conv", "convolution", "conv1d", "depthwiseconv2d"])
        .result(conv2d),
    op("convTranspose2d", "Spreads each element over a filter's area; the gradient of `conv2d`.")
        .operands(OPERANDS)
        .params(&[
            PADDING,
            STRIDES,
            DILATIONS,
            numbers("outputPadding", 0, &[0, 0]).items(HEIGHT_AND_WIDTH),
            OUTPUT_SIZES,
            GROUPS,
            INPUT_LAYOUT,
            choice("filterLayout", &["iohw", "hwoi", "ohwi"]).never_empty(),
            BIAS,
            AUTO_PAD,
        ])
        .known_as(&["convtranspose", "conv2dtranspose", "deconv"])
        .result(conv_transpose2d),
];

fn conv2d(call: &mut Call) -> Outcome {
    let input = Image::new(call, "input", "inputLayout");
    let filter = Image::new(call, "filter", "filterLayout");
    let groups = call.int("groups");
    let (channels, per_group, out_channels) = (input.axis('c'), filter.axis('i'), filter.axis('o'));
    call.unify(channels.size, &(per_group.size * groups), |code| {
        let message = format!("input channels differ: {} but {}", input.tensor, filter.tensor);
        call.error(code, message)
            .advise(format_args!("{channels} must equal {per_group} times `groups` ({groups})"))
            .note(format_args!("the layouts are \"{}\" and \"{}\"", input.layout, filter.layout))
    })?;
    call.require_multiple(out_channels.size, &Size::Fixed(groups), || {
        let message =
            format!("`groups` ({groups}) does not divide the output channels: {}", filter.tensor);
        let error = call.option_error(Code::ShapeMismatch, "groups", message);
        error.advise(format_args!("{out_channels} must be a multiple of {groups}"))
    })?;
    require_bias(call, out_channels.size)?;
    let mut slides = Slide::both(call, input, &filter.extent());
    apply_auto_pad(call, &mut slides, |_, slide| slide.same_padding())?;
    Ok(input.with(out_channels.size, &extent(call, &slides, false)?))
}

fn conv_transpose2d(call: &mut Call) -> Outcome {
    let input = Image::new(call, "input", "inputLayout");
    let filter = Image::new(call, "filter", "filterLayout");
    call.same_size(input.axis('c'), filter.axis('i'), "input channels")?;
    let out_channels = filter.axis('o').size * call.int("groups");
    require_bias(call, &out_channels)?;

    let mut slides = Slide::both(call, input, &filter.extent());
    let extra = call.ints("outputPadding").to_vec();
    let asked = call.optional_ints("outputSizes").map(<[_]>::to_vec);
    apply_auto_pad(call, &mut slides, |i, slide| match &asked {
        Some(sizes) => spread(slide) + extra[i] - sizes[i],
        None => spread(slide) + extra[i] - &(slide.input.size * slide.stride),
    })?;
    let output = |i: usize| match &asked {
        Some(sizes) => asked_size(call, &slides[i], sizes[i]),
        None => padded_size(call, &slides[i], extra[i]),
    };
    Ok(input.with(&out_channels, &[output(0)?, output(1)?]))
}

fn require_bias(call: &Call, channels: &Size) -> Outcome<()> {
    call.require_shape("bias", std::slice::from_ref(channels), "[output channels]")
}

/// The size of a transposed convolution's output, before `outputPadding`.
fn spread(slide: &Slide) -> Size {
    (slide.input.size - 1) * slide.stride + &slide.reach - slide.padding
}

fn padded_size(call: &Call, slide: &Slide, extra: i128) -> Outcome<Size> {
    let Slide { direction, stride, .. } = slide;
    if extra >= *stride {
        let message = format!(
            "`outputPadding` ({extra}) must be less than the stride ({stride}) along the {direction}"
        );
        return Err(call.option_error(Code::InvalidOption, "outputPadding", message));
    }
    Ok(spread(slide) + extra)
}

fn asked_size(call: &Call, slide: &Slide, asked: i128) -> Outcome<Size> {
    let (least, asked) = (spread(slide), Size::Fixed(asked));
    // The asked size picks one of the outputs that convolve back to the input's size.
    let strides_short = (&asked - &least).floor_div(slide.stride);
    let implied_input = slide.input.size + &strides_short;
    call.unify(slide.input.size, &implied_input, |code| {
        let (direction, most) = (slide.direction, &least + (slide.stride - 1));
        let message =
            format!("`outputSizes` asks for a {direction} of {asked}, but {}", slide.input.tensor);
        let error = call.option_error(code, "outputSizes", message);
        error.advise(format_args!("it can be from {least} to {most}"))
    })?;
    Ok(asked)
}
