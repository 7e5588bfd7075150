//! Typed models on rustnn and in Chromium, against the same calls made by hand; and `cargo wg pack`.

use std::fs;

use serde_json::{Value, from_value};

use crate::Outcome;
use crate::engines::{checkpoint, programs};
use crate::scratch::{Crate, REPOSITORY};
use crate::table::{self, as_large, as_long};

/// SmolLM2's largest tensor, in `f32`.
const EMBEDDING_MEGABYTES: f64 = 49_152.0 * 576.0 * 4.0 / 1e6;

fn figures(program: &Crate, command: &str) -> Outcome<Value> {
    program.run(&format!("{command} '{}' >figures.json", checkpoint("smollm2_fixed")?))?;
    Ok(serde_json::from_slice(&fs::read(program.path("figures.json"))?)?)
}

fn speed_and_memory(engine: &str, figures: &Value) -> Outcome {
    let [typed, by_hand] = table::medians(&from_value::<Vec<[f64; 2]>>(figures["tokens"].clone())?);
    as_long(&format!("A token of SmolLM2, {engine}"), typed, "by hand", by_hand);
    for (key, count) in [("runs", "1,000"), ("builds", "20")] {
        let seen =
            Vec::from_iter(from_value::<Vec<f64>>(figures[key].clone())?.iter().map(|it| [*it]));
        let ([early], [late]) = (table::medians(&seen[5..10]), table::medians(&seen[15..]));
        as_large(
            &format!("Memory in the last quarter of {count} {key}"),
            late,
            "the second",
            early,
            " MB",
        );
    }
    Ok(())
}

pub fn on_each_engine() -> Outcome {
    let program = programs()?;
    speed_and_memory("on rustnn", &figures(&program, "target/release/typed")?)?;
    let browser = figures(&program, &format!("node '{REPOSITORY}/tools/chromium/bench.mjs'"))?;
    speed_and_memory("in Chromium", &browser)?;
    let bytes = |key: &str| browser[key].as_f64().ok_or("a figure is missing");
    let memory = bytes("memory")? / 1e6;
    as_large(
        "wasm's memory, loading SmolLM2",
        memory,
        "its largest tensor",
        EMBEDDING_MEGABYTES,
        " MB",
    );
    for (model, key) in [("a small model", "small"), ("SmolLM2", "size")] {
        let size = format!("{:.0} KiB", bytes(key)? / 1024.0);
        table::row([&format!("A stripped wasm program with {model}"), &size, "", ""]);
    }
    let pack = format!(
        "'{}' pack smollm2_fixed.webnn --set T=f16 --weights '{}' -o half.safetensors; rm half.safetensors",
        crate::scratch::cargo_wg()?,
        checkpoint("smollm2_fixed")?
    );
    let peak = program.run(&pack)?.megabytes;
    as_large(
        "Memory of `cargo wg pack`, SmolLM2 to `f16`",
        peak,
        "its largest tensor",
        EMBEDDING_MEGABYTES / 2.0,
        " MB",
    );
    Ok(())
}
