//! A page that labels a picture with ResNet-50. `main.rs` builds and serves it.

mod page;
mod picture;

use wasm_bindgen::prelude::*;
use webnn_wg::reference;
use webnn_wg::run::{Engine, Weights};

use crate::page::Page;

webnn_wg::wg_module! {
    mod resnet = "../models/resnet50.webnn", model, target = "portable";
}

type Outcome<T = ()> = Result<T, JsValue>;

#[wasm_bindgen(start)]
async fn start() -> Outcome {
    let page = Page::new()?;
    run(&page).await.or_else(|error| page.fail(&page::describe(&error)))
}

async fn run(page: &Page) -> Outcome {
    let labels = page::fetch_labels().await?;
    let progress = |done, total| _ = page.show_progress(done, total);
    let weights =
        wg_web::fetch_with_progress("model.safetensors", progress).await.map_err(JsError::from)?;
    page.wait("Building the model…").await?;
    let in_browser = async { resnet::Model::build(&wg_web::Engine::new().await?, &weights).await };
    match in_browser.await {
        Ok(model) => {
            drop(weights);
            page.show_engine("It runs on this browser's WebNN.")?;
            label_pictures(page, model, "WebNN", &labels).await
        }
        Err(why) => {
            page.show_engine(&format!(
                "It runs on the reference engine, which is slow, since {why}."
            ))?;
            let model = on_the_reference(weights).await.map_err(JsError::from)?;
            label_pictures(page, model, "the reference engine", &labels).await
        }
    }
}

async fn on_the_reference(
    weights: Weights,
) -> Result<resnet::Model<reference::Engine>, webnn_wg::run::Error> {
    resnet::Model::build(&reference::Engine::new().await?, &weights).await
}

/// The same code serves both engines.
async fn label_pictures(
    page: &Page,
    mut model: resnet::Model<impl Engine>,
    engine: &str,
    labels: &[String],
) -> Outcome {
    page.say("Ready.")?;
    loop {
        let file = page.next_file().await;
        page.show_labels(&[])?;
        let Some(pixel_values) = &picture::pixels(&file, &page.element("picture")?).await? else {
            page.fail(&format!("“{}” is no picture that this browser can read.", file.name()))?;
            continue;
        };
        page.wait("Looking…").await?;
        let start = js_sys::Date::now();
        let outputs = model.run(resnet::Inputs { pixel_values }).await.map_err(JsError::from)?;
        page.say(&format!("That took {:.2} s on {engine}.", (js_sys::Date::now() - start) / 1e3))?;
        page.show_labels(&best_five(&outputs.logits, labels))?;
    }
}

/// Each with its probability.
fn best_five<'a>(logits: &[f32], labels: &'a [String]) -> Vec<(&'a str, f32)> {
    let mut ranked = Vec::from_iter(labels.iter().map(String::as_str).zip(logits.iter().copied()));
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let highest = ranked.first().map_or(0.0, |(_, logit)| *logit);
    let total: f32 = logits.iter().map(|logit| (logit - highest).exp()).sum();
    ranked
        .into_iter()
        .take(5)
        .map(|(label, logit)| (label, (logit - highest).exp() / total))
        .collect()
}
