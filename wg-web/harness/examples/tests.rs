//! What `tools/chromium/typed.mjs` calls. A failed assertion is reported on the console.

#[path = "../../../tests/suite/typed/churn.rs"]
mod churn;
#[path = "../../../tests/suite/typed/on_any_engine.rs"]
mod on_any_engine;

use on_any_engine::{counter, file_of};
use wasm_bindgen::prelude::*;
use webnn_wg::run::{Error, ErrorKind, Weights, once};
use webnn_wg::{Options, check_with};
use wg_web::{Device, Engine};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
    /// Destroys the newest context, behind the engine's back.
    #[wasm_bindgen(js_name = loseContext)]
    fn lose_context();
    /// Notes the memory that the browser has.
    async fn look();
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

fn kind_and_words<T>(outcome: Result<T, Error>) -> String {
    outcome.map_or_else(|error| format!("{error:?}"), |_| "no error".to_owned())
}

/// The tests that all engines share.
#[wasm_bindgen]
pub async fn on_any_engine() -> Result<(), JsError> {
    Ok(on_any_engine::all(&Engine::on(Device::Cpu).await?).await?)
}

/// What asking for an engine comes to.
#[wasm_bindgen]
pub async fn engine() -> String {
    kind_and_words(Engine::new().await)
}

/// What fetching weights comes to.
#[wasm_bindgen]
pub async fn fetch(url: &str) -> String {
    kind_and_words(wg_web::fetch(url).await)
}

/// What a run comes to with another engine's state, and then with a context that is lost.
#[wasm_bindgen]
pub async fn mishaps() -> Result<Vec<String>, JsError> {
    let (weights, inputs) =
        (Weights::from_bytes(file_of("w"))?, counter::Inputs { x: &[1.0, 2.0] });
    let build = async || {
        counter::Model::build(&Engine::new().await?, &weights, counter::Sizes { n: 1 }).await
    };
    let mut foreign = build().await?.state().await?;
    let mut model = build().await?;
    let mut state = model.state().await?;
    let first = kind_and_words(model.run(inputs, &mut foreign).await);
    lose_context();
    Ok(vec![first, kind_and_words(model.run(inputs, &mut state).await)])
}

/// For each test of a file of the operator suite, its verdict, a space and its name.
#[wasm_bindgen]
pub async fn verdicts(text: &str, common: &str) -> Result<Vec<String>, JsError> {
    let mut verdicts = Vec::new();
    for case in check_with(text, &Options::new().file("common.webnn", common))?.cases() {
        let verdict = match once(&Engine::new().await?, case.graph(), case.inputs()).await {
            Ok(outputs) if case.verify(&outputs).is_ok() => "passed",
            Err(error) if error.kind() == ErrorKind::Unsupported => "unsupported",
            _ => "failed",
        };
        verdicts.push(format!("{verdict} {}", case.name()));
    }
    Ok(verdicts)
}

/// For the benchmark.
#[wasm_bindgen]
pub async fn churn(builds: u32, runs: u32) -> Result<(), JsError> {
    Ok(churn::churn(&Engine::new().await?, (builds, runs), look).await?)
}
