//! The least that runs a model with fetched weights. CI holds its size.

use wasm_bindgen::prelude::*;

webnn_wg::wg_module! {
    mod tiny = "../../examples/models/tiny.webnn", model;
}

/// The model's output.
#[wasm_bindgen]
pub async fn run(url: &str) -> Result<Vec<f32>, JsError> {
    let (engine, weights) = (wg_web::Engine::new().await?, wg_web::fetch(url).await?);
    let mut model = tiny::Model::build(&engine, &weights).await?;
    Ok(model.run(tiny::Inputs { x: &[1.0, 2.0, 3.0, 4.0] }).await?.probs)
}
