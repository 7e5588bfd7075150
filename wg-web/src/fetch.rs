//! Downloads weights, and leaves them in JavaScript's memory: wasm's never shrinks.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use webnn_wg::run::{Error, ErrorKind, Source, Weights};

use crate::browser::{self, failure, get, settled};

/// Downloads a safetensors file. The tensors come into wasm's memory one at a time, as a model is built.
///
/// # Errors
///
/// `Weights`, if the download fails or the file is damaged.
pub async fn fetch(url: &str) -> Result<Weights, Error> {
    fetch_with_progress(url, |_, _| {}).await
}

/// [`fetch`], which tells `progress` the bytes so far, and those in all if the server says.
///
/// # Errors
///
/// As [`fetch`].
pub async fn fetch_with_progress(
    url: &str,
    mut progress: impl FnMut(u64, Option<u64>),
) -> Result<Weights, Error> {
    let what = format!("cannot fetch `{url}`");
    if !cfg!(target_family = "wasm") {
        return Err(Error::new(
            ErrorKind::Unavailable,
            what + " outside a browser: use `Weights::open`",
        ));
    }
    let failed = |thrown| failure(ErrorKind::Weights, &what, &thrown);
    let response = settled(browser::fetch(url)).await.map_err(failed)?;
    if !get(&response, "ok").is_truthy() {
        let status = get(&response, "status").as_f64().unwrap_or_default() as u32;
        return Err(Error::new(ErrorKind::Weights, format!("{what}: the server answers {status}")));
    }
    let file = download(&response, &mut progress).await.map_err(failed)?;
    Weights::named(url, Box::new(file))
}

async fn download(
    response: &JsValue,
    progress: &mut dyn FnMut(u64, Option<u64>),
) -> Result<Pieces, JsValue> {
    let stated =
        browser::call(&get(response, "headers"), "get", &Array::of1(&"content-length".into()))?;
    let total: Option<u64> = stated.as_string().and_then(|digits| digits.parse().ok());
    let reader = browser::call(&get(response, "body"), "getReader", &Array::new())?;
    let mut file = Pieces { pieces: Vec::new(), length: 0 };
    loop {
        // The header counts bytes as they are sent, which may be compressed.
        progress(file.length, total.filter(|total| *total >= file.length));
        let step =
            settled(browser::call(&reader, "read", &Array::new()).map(Promise::unchecked_from_js))
                .await?;
        if get(&step, "done").is_truthy() {
            return Ok(file);
        }
        let piece: Uint8Array = get(&step, "value").unchecked_into();
        let start = file.length;
        file.length += u64::from(piece.length());
        file.pieces.push((start, piece));
    }
}

/// A file as it came, since one buffer could not be as large.
struct Pieces {
    /// Each with its offset.
    pieces: Vec<(u64, Uint8Array)>,
    length: u64,
}

impl Source for Pieces {
    fn length(&self) -> u64 {
        self.length
    }

    fn read(&self, mut offset: u64, mut buffer: &mut [u8]) -> Result<(), Error> {
        let first = self.pieces.partition_point(|(start, _)| *start <= offset).saturating_sub(1);
        for (start, piece) in &self.pieces[first..] {
            if buffer.is_empty() {
                break;
            }
            let from = (offset - start) as u32;
            let length = buffer.len().min((piece.length() - from) as usize);
            piece.subarray(from, from + length as u32).copy_to(&mut buffer[..length]);
            (offset, buffer) = (offset + length as u64, &mut buffer[length..]);
        }
        Ok(())
    }
}
