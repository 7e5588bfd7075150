//! From a file to the model's input, as the checkpoint's `preprocessor_config.json` has it.

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, File, HtmlCanvasElement, ImageBitmap};

use crate::resnet::params::SIDE;
use crate::{Outcome, page};

/// The part of the shorter side that is kept.
const CROP: f64 = 0.875;
/// For red, green and blue: ImageNet's mean, and its standard deviation.
const COLOURS: [(f32, f32); 3] = [(0.485, 0.229), (0.456, 0.224), (0.406, 0.225)];

/// Draws the picture's middle on `canvas`, and gives its planes. `None` for a file that is no picture.
pub async fn pixels(file: &File, canvas: &HtmlCanvasElement) -> Outcome<Option<Vec<f32>>> {
    let decoded = JsFuture::from(page::window()?.create_image_bitmap_with_blob(file)?).await;
    canvas.set_hidden(decoded.is_err());
    let Ok(picture) = decoded.map(JsValue::unchecked_into::<ImageBitmap>) else { return Ok(None) };

    let (width, height, side) =
        (f64::from(picture.width()), f64::from(picture.height()), SIDE as f64);
    let kept = width.min(height) * CROP;
    let pen: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
    js_sys::Reflect::set(&pen, &"imageSmoothingQuality".into(), &"high".into())?;
    pen.set_fill_style_str("white");
    pen.fill_rect(0.0, 0.0, side, side);
    pen.draw_image_with_image_bitmap_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
        &picture,
        (width - kept) / 2.0,
        (height - kept) / 2.0,
        kept,
        kept,
        0.0,
        0.0,
        side,
        side,
    )?;
    picture.close();

    let (rgba, mut planes) = (pen.get_image_data(0.0, 0.0, side, side)?.data(), Vec::new());
    for (colour, (mean, deviation)) in COLOURS.into_iter().enumerate() {
        let levels = rgba.iter().skip(colour).step_by(4);
        planes.extend(levels.map(|&level| (f32::from(level) / 255.0 - mean) / deviation));
    }
    Ok(Some(planes))
}
