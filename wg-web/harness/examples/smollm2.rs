//! SmolLM2 in a browser. CI holds its size, its memory and its tokens.

#[path = "../../../tests/suite/typed/greedy.rs"]
mod greedy;

use wasm_bindgen::prelude::*;
use wg_web::Engine;

webnn_wg::wg_module! {
    mod smollm2 = "../../examples/models/smollm2_fixed.webnn", model, target = "portable";
}

/// The tokens that follow the prompt.
#[wasm_bindgen]
pub async fn tokens(url: &str) -> Result<Vec<i32>, JsError> {
    Ok(greedy::tokens(&Engine::new().await?, &wg_web::fetch(url).await?).await?)
}

/// A build for single tokens, for the benchmark.
#[wasm_bindgen]
pub struct Decoder(smollm2::Model<Engine>, smollm2::State<Engine>);

#[wasm_bindgen]
impl Decoder {
    /// With the weights at `url`.
    pub async fn build(url: &str) -> Result<Self, JsError> {
        let (engine, weights) = (Engine::new().await?, wg_web::fetch(url).await?);
        let model = smollm2::Model::build(&engine, &weights, smollm2::Sizes { seq: 1 }).await?;
        let state = model.state().await?;
        Ok(Self(model, state))
    }

    /// The first logit after this token.
    pub async fn step(&mut self, token: i32, position: i32) -> Result<f32, JsError> {
        let inputs = smollm2::Inputs { input_ids: &[token], positions: &[position] };
        Ok(self.0.run(inputs, &mut self.1).await?.logits[0])
    }
}
