//! What convolution and pooling share: images, and a window that slides over them.

use super::prelude::*;
use crate::ops::call::Axis;

pub(super) const IMAGE_LAYOUTS: &[&str] = &["nchw", "nhwc"];
pub(super) const LAYOUT: Param = choice("layout", IMAGE_LAYOUTS).known_as(&["dataformat"]);
pub(super) const HEIGHT_AND_WIDTH: &str = "[height, width]";
pub(super) const PADDING: Param = numbers("padding", 0, &[0, 0, 0, 0])
    .items("[top, bottom, left, right]")
    .known_as(&["pad", "pads"]);
pub(super) const STRIDES: Param = numbers("strides", 1, &[1, 1]).items(HEIGHT_AND_WIDTH);
pub(super) const DILATIONS: Param = numbers("dilations", 1, &[1, 1]).items(HEIGHT_AND_WIDTH);
pub(super) const OUTPUT_SIZES: Param =
    optional("outputSizes", Kind::List(Length::Exactly(2), 1), "worked out")
        .nullable()
        .items(HEIGHT_AND_WIDTH);
pub(super) const AUTO_PAD: Param = choice("autoPad", &["explicit", "same-upper", "same-lower"])
    .words_known_as(&[("notset", "explicit")])
    .respelled_by_rule();

const DIRECTIONS: [&str; 2] = ["height", "width"];

/// A 4-D tensor whose axes are named by the letters of a layout, such as `nchw` or `oihw`.
#[derive(Clone, Copy)]
pub(super) struct Image<'a> {
    pub tensor: Tensor<'a>,
    pub layout: &'static str,
}

impl<'a> Image<'a> {
    pub(super) fn new(call: &Call<'a>, operand: &str, layout: &str) -> Self {
        let (tensor, layout) = (call.operand(operand), call.word(layout));
        Self { tensor, layout }
    }

    pub(super) fn axis(self, letter: char) -> Axis<'a> {
        let before = self.layout.chars().take_while(|&other| other != letter);
        self.tensor.axis(before.count())
    }

    pub(super) fn extent(self) -> [Size; 2] {
        ['h', 'w'].map(|letter| self.axis(letter).size.clone())
    }

    /// The same batch and layout, with other channels, height and width.
    pub(super) fn with(self, channels: &Size, [height, width]: &[Size; 2]) -> TensorType {
        let sizes = self.layout.chars().map(|letter| match letter {
            'c' => channels,
            'h' => height,
            'w' => width,
            _ => self.axis(letter).size,
        });
        self.tensor.reshaped(sizes.cloned())
    }
}

/// The window's motion along the height or the width.
pub(super) struct Slide<'a> {
    pub direction: &'static str,
    pub input: Axis<'a>,
    /// From the window's first element to its last, with dilation.
    pub reach: Size,
    pub stride: i128,
    /// On both sides together.
    pub padding: i128,
}

impl<'a> Slide<'a> {
    pub(super) fn both(call: &Call, image: Image<'a>, window: &[Size; 2]) -> [Self; 2] {
        [0, 1].map(|i| Self {
            direction: DIRECTIONS[i],
            input: image.axis(['h', 'w'][i]),
            reach: (&window[i] - 1) * call.ints("dilations")[i] + 1,
            stride: call.ints("strides")[i],
            padding: call.ints("padding")[2 * i..][..2].iter().sum(),
        })
    }

    /// The number of places that the window takes, counting a partial last one if `round_up`.
    fn output(&self, call: &Call, round_up: bool) -> Outcome<Size> {
        let travel = self.input.size + self.padding - &self.reach;
        let steps = match round_up {
            true => travel.ceil_div(self.stride) + 1,
            false => travel.floor_div(self.stride) + 1,
        };
        call.require_at_most(&Size::ONE, &steps, || {
            let Self { direction, input, reach, padding, .. } = self;
            let message =
                format!("the window is larger than the input's {direction}: {}", input.tensor);
            call.error(Code::ShapeMismatch, message).advise(format_args!(
                "the window spans {reach} with dilation, but there is only {input} and {padding} of padding"
            ))
        })?;
        Ok(steps)
    }

    /// The padding with which the output is the input divided by the stride, rounded up.
    pub(super) fn same_padding(&self) -> Size {
        let last_start = (self.input.size.ceil_div(self.stride) - 1) * self.stride;
        match last_start + &self.reach - self.input.size {
            // A window of one element needs none, whatever the dynamic size.
            _ if self.reach.bounds().most == 1 => Size::Fixed(0),
            Size::Fixed(padding) => Size::Fixed(padding.max(0)),
            padding => padding,
        }
    }
}

/// The output's height and width.
pub(super) fn extent(call: &Call, slides: &[Slide; 2], round_up: bool) -> Outcome<[Size; 2]> {
    Ok([slides[0].output(call, round_up)?, slides[1].output(call, round_up)?])
}

/// Replaces `autoPad` with `padding`. `total` gives the padding of both sides together.
pub(super) fn apply_auto_pad(
    call: &mut Call,
    slides: &mut [Slide; 2],
    total: impl Fn(usize, &Slide) -> Size,
) -> Outcome<()> {
    let mode = call.word("autoPad");
    if call.is_given("autoPad") {
        call.edits.push(Edit::Remove("autoPad"));
    }
    if mode == "explicit" {
        return Ok(());
    }
    let refuse = |why: &str| call.option_error(Code::InvalidOption, "autoPad", why);
    if slides.iter().any(|slide| slide.padding != 0) {
        return Err(refuse("`autoPad` and `padding` contradict each other").advise("keep one"));
    }
    let mut sides = Vec::new();
    for (index, slide) in slides.iter_mut().enumerate() {
        let needed = total(index, slide);
        let Some(padding) = needed.fixed().and_then(|sum| u32::try_from(sum).ok()) else {
            let why = format!("`autoPad` would pad the {} by {needed}", slide.direction);
            return Err(refuse(&why).advise("write `padding=[top, bottom, left, right]` instead"));
        };
        slide.padding = padding.into();
        let (less, more) = (padding / 2, padding.div_ceil(2));
        sides.extend(if mode == "same-upper" { [less, more] } else { [more, less] });
    }
    call.edits.push(Edit::Set("padding", sides.into()));
    Ok(())
}
