//! Pooling and resampling.

use super::prelude::*;
use super::window::*;
use crate::diagnostic::{clip, list};

const FLOAT_IMAGE: &[Operand] = &[operand("input", FLOATS).rank(4)];
const NUMBER_IMAGE: &[Operand] = &[operand("input", NUMBERS).rank(4)];
const POOL_PARAMS: &[Param] = &[
    param("windowDimensions", Kind::List(Length::Exactly(2), 1), Preset::WholeImage)
        .nullable()
        .items(HEIGHT_AND_WIDTH)
        .known_as(&["kernel", "kernelsize", "kernelshape", "window"]),
    PADDING,
    STRIDES,
    DILATIONS,
    LAYOUT,
    choice("outputShapeRounding", &["floor", "ceil"])
        .misread_alias("roundingType")
        .known_as(&["ceilmode"]),
    OUTPUT_SIZES,
    AUTO_PAD,
];
const RESAMPLED: Dtypes =
    Dtypes::OneOf(&[DataType::Float32, DataType::Float16, DataType::Int8, DataType::Uint8]);

pub(super) const OPS: &[Op] = &[
    pool("averagePool2d", "The mean of each window.", FLOAT_IMAGE).known_as(&[
        "averagepool",
        "avgpool",
        "avgpool2d",
    ]),
    pool("l2Pool2d", "The L2 norm of each window.", FLOAT_IMAGE).known_as(&["lppool", "l2pool"]),
    pool("maxPool2d", "The largest of each window.", NUMBER_IMAGE).known_as(&["maxpool"]),
    global_pool("globalAveragePool", "The mean over height and width.", FLOAT_IMAGE)
        .stands_for(StandsFor::Call("averagePool2d"))
        .known_as(&["adaptiveavgpool2d"]),
    global_pool("globalMaxPool", "The largest over height and width.", NUMBER_IMAGE)
        .stands_for(StandsFor::Call("maxPool2d")),
    op("resample2d", "Resizes two axes, to `sizes` or else by `scales`, rounding down.")
        .operands(&[operand("input", RESAMPLED).rank(4)])
        .params(&[
            choice("mode", &["nearest-neighbor", "linear"])
                .words_known_as(&[("nearest", "nearest-neighbor"), ("bilinear", "linear")]),
            param("scales", Kind::Scales, Preset::Scales(&[1.0, 1.0]))
                .or_empty()
                .known_as(&["scalefactor"])
                .used_if(|call| !call.is_given("sizes")),
            optional("sizes", Kind::List(Length::Exactly(2), 1), "from `scales`")
                .nullable()
                .known_as(&["shape", "size"]),
            param("axes", Kind::Axes(Length::Exactly(2)), Preset::Ints(&[2, 3])).or_empty(),
        ])
        .known_as(&["resize", "upsample", "interpolate", "resample"])
        .result(resample2d),
];

const fn pool(name: &'static str, summary: &'static str, input: &'static [Operand]) -> Op {
    op(name, summary).operands(input).params(POOL_PARAMS).result(pool2d)
}

const fn global_pool(name: &'static str, summary: &'static str, input: &'static [Operand]) -> Op {
    op(name, summary)
        .operands(input)
        .params(&[LAYOUT])
        .misread_if(|call| call.word("layout") == "nhwc")
        .result(|call| {
            let input = Image::new(call, "input", "layout");
            Ok(input.with(input.axis('c').size, &[Size::ONE, Size::ONE]))
        })
}

fn pool2d(call: &mut Call) -> Outcome {
    let input = Image::new(call, "input", "layout");
    let window = call.window(input.tensor.ty);
    let mut slides = Slide::both(call, input, &window);
    apply_auto_pad(call, &mut slides, |_, slide| slide.same_padding())?;
    let sizes = match call.optional_ints("outputSizes") {
        Some(sizes) => asked_extent(call, &slides, [0, 1].map(|i| Size::Fixed(sizes[i])))?,
        None => rounded_extent(call, &slides)?,
    };
    Ok(input.with(input.axis('c').size, &sizes))
}

fn rounded_extent(call: &mut Call, slides: &[Slide; 2]) -> Outcome<[Size; 2]> {
    let rounded = extent(call, slides, call.word("outputShapeRounding") == "ceil")?;
    if call.word("autoPad") == "explicit" {
        return Ok(rounded);
    }
    // "Same" padding fixes the sizes; rounding up could add a window past the input.
    let same = extent(call, slides, false)?;
    if same != rounded {
        call.edits.push(Edit::Set("outputShapeRounding", "floor".into()));
    }
    Ok(same)
}

/// `outputSizes` only picks the rounding, which is the same for both directions. The specification's
/// steps for it are garbled, so this follows Chromium, for which the window must also fit whole.
fn asked_extent(call: &Call, slides: &[Slide; 2], asked: [Size; 2]) -> Outcome<[Size; 2]> {
    let (down, up) = (extent(call, slides, false)?, extent(call, slides, true)?);
    let mismatch = |code| {
        let [asked, down, up] = [&asked, &down, &up].map(list);
        let message = format!("`outputSizes` is {asked}, but {}", call.input());
        let error = call.option_error(code, "outputSizes", message);
        error.advise(format_args!("it must be {down} to round down, or {up} to round up"))
    };
    call.require_either(&asked, [&down, &up], mismatch)?;
    Ok(asked)
}

fn resample2d(call: &mut Call) -> Outcome {
    let input = call.input();
    let mut shape = input.shape().to_vec();
    for (i, &axis) in call.ints("axes").iter().enumerate() {
        let size = &mut shape[axis as usize];
        match (call.optional_ints("sizes"), call.argument("scales")) {
            (Some(sizes), _) => *size = Size::Fixed(sizes[i]),
            (None, _) if !call.is_given("scales") => {}
            (None, Argument::Scales(scales)) if scales.len() == 2 && scales[i] > 0.0 => {
                *size = scale(size, scales[i]);
            }
            (None, Argument::Scales(scales)) => {
                let message =
                    format!("`scales` takes {}, not {}", Kind::Scales, clip(&list(scales)));
                return Err(call.option_error(Code::InvalidOption, "scales", message));
            }
            (None, _) => {}
        }
    }
    name_misrounded_sizes(call, &shape);
    Ok(input.reshaped(shape))
}

/// rustnn rounds a scaled size to the nearest: as an `f32` for the type, and as an `f64` for the data.
fn name_misrounded_sizes(call: &mut Call, result: &[Size]) -> Option<()> {
    call.key("scales")?;
    let (None, Argument::Scales(scales)) = (call.optional_ints("sizes"), call.argument("scales"))
    else {
        return None;
    };
    let (mut sizes, mut is_misrounded) = (Vec::new(), false);
    for (&axis, &scale) in call.ints("axes").iter().zip(scales) {
        let before = call.input().shape()[axis as usize].fixed()?;
        let after = u32::try_from(result[axis as usize].fixed()?).ok()?;
        let readings = [f64::from(before as f32 * scale), before as f64 * f64::from(scale)];
        is_misrounded |= readings.iter().any(|reading| reading.round() != f64::from(after));
        sizes.push(after);
    }
    is_misrounded
        .then(|| call.edits.extend([Edit::Remove("scales"), Edit::Set("sizes", sizes.into())]))
}

/// Exact, since an `f32` is a fraction over a power of two: 10 times 0.7 rounds down to 6.
fn scale(size: &Size, factor: f32) -> Size {
    let (mut numerator, mut denominator) = (f64::from(factor), 1_i128);
    while numerator.fract() != 0.0 && denominator < 1 << 60 {
        numerator *= 2.0;
        denominator *= 2;
    }
    (size * numerator as i128).floor_div(denominator)
}
