//! Modules that take their constants from a file.

use std::fs;
use std::process::Command;

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::json;
use webnn_wg::{Options, check_with, wg_module};

use super::browser::{Job, run};
use super::to_js;
use crate::common::graph;

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// A safetensors file with vectors, which says that its 4-bit ones are packed.
fn file(tensors: &[(&str, Dtype, &[u8])]) -> Vec<u8> {
    let views = tensors.iter().map(|&(name, dtype, bytes)| {
        (name, TensorView::new(dtype, vec![bytes.len() * 8 / dtype.bitsize()], bytes).unwrap())
    });
    let marker = [("rustnn.webnn.packed4".to_owned(), "1".to_owned())];
    safetensors::serialize(views, Some(marker.into())).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn safetensors_are_read_as_at_build_time() {
    let text = graph("x: f32[2];", r#"w: f32[2] @weights("fc_w");"#, "y = add(x, w);");
    let adding = || Job::new(to_js(&text), json!({"x": [10, 20]}));
    let (w, y) = (&floats(&[1.0, -2.0])[..], || json!({"y": [11, 18]}));
    let whole = file(&[("fc_w", Dtype::F32, w)]);
    let mut in_lower_case = whole.clone();
    in_lower_case[whole.windows(3).position(|word| word == b"F32").unwrap()] = b'f';
    let mask = graph("", "m: u8[2];", "y = logicalNot(m);");
    let nibbles = graph("", "q: i4[3]; s: f32[1] @scalar(1);", "y = dequantizeLinear(q, s);");
    run([
        adding().weights(&whole).giving(y()),
        adding().weights(&file(&[("fc.w", Dtype::F32, w)])).giving(y()),
        adding()
            .weights(&file(&[("fc.w", Dtype::F32, &[0; 8]), ("fc_w", Dtype::F32, w)]))
            .giving(y()),
        adding().weights(&file(&[("fc_w", Dtype::BF16, &[0x80, 0x3f, 0, 0xc0])])).giving(y()),
        (Job::new(to_js(&nibbles), json!({})).weights(&file(&[("q", Dtype::U8, &[0x78, 0x0f])])))
            .giving(json!({"y": [-8, 7, -1]})),
        adding().weights(&in_lower_case).giving(y()),
        (Job::new(to_js(&mask), json!({})).weights(&file(&[("m", Dtype::BOOL, &[1, 0])])))
            .giving(json!({"y": [0, 1]})),
        adding().throwing(r#"no tensor "fc_w""#),
        adding().weights(&file(&[("other", Dtype::F32, w)])).throwing(r#"no tensor "fc_w""#),
        adding()
            .weights(&file(&[("fc_w", Dtype::I32, w)]))
            .throwing(r#""fc_w" is I32[2], not F32[2]"#),
        adding()
            .weights(&file(&[("fc_w", Dtype::F32, &w[4..])]))
            .throwing(r#""fc_w" is F32[1], not F32[2]"#),
        adding().weights(&whole[..whole.len() - 1]).throwing(r#""fc_w" has 7 bytes, not 8"#),
        adding()
            .weights(b"<html>Not found</html>")
            .throwing("not an ArrayBuffer of a safetensors file"),
    ]);
}

/// A shard with these tensors of one element.
fn shard(tensors: &[(&str, f32)]) -> Vec<u8> {
    let bytes = Vec::from_iter(tensors.iter().map(|(_, number)| number.to_le_bytes()));
    let named =
        tensors.iter().zip(&bytes).map(|((name, _), bytes)| (*name, Dtype::F32, &bytes[..]));
    file(&Vec::from_iter(named))
}

/// The module, given two shards in each order.
fn with_shards(module: &str, shards: &[Vec<u8>; 2]) -> [Job; 2] {
    let module = module.replace("export async function build", "async function buildFrom");
    let cut = shards[0].len();
    ["", ".reverse()"].map(|order| {
        let list = format!("[all.slice(0, {cut}), all.slice({cut})]{order}");
        let build = format!("export const build = (context, all) => buildFrom(context, {list});");
        Job::new(format!("{module}{build}"), json!({})).weights(&shards.concat())
    })
}

fn difference() -> String {
    graph("", r#"a: f32[1]; w: f32[1] @weights("fc_w");"#, "y = sub(a, w);")
}

#[test]
#[ignore = "needs Chromium"]
fn shards_are_given_as_a_list() {
    let jobs = |second| with_shards(&to_js(&difference()), &[shard(&[("a", 1.0)]), shard(second)]);
    let (apart, copied) = (jobs(&[("fc_w", 2.0)]), jobs(&[("a", 1.0), ("fc_w", 2.0)]));
    let clashing = jobs(&[("a", 5.0), ("fc_w", 2.0)]);
    let good = apart.into_iter().chain(copied).map(|job| job.giving(json!({"y": [-1]})));
    run(good.chain(clashing.map(|job| job.throwing(r#"several tensors "a""#))));
}

/// The module for two shards, whose index puts `a` and `stored_as` in the first, and `b` in the second.
fn indexed(shards: &[Vec<u8>; 2], stored_as: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = ("1.safetensors", "2.safetensors");
    fs::write(folder.path().join(first), &shards[0]).unwrap();
    fs::write(folder.path().join(second), &shards[1]).unwrap();
    let index = folder.path().join("m.safetensors.index.json");
    let map = json!({"weight_map": {"a": first, stored_as: first, "b": second}});
    fs::write(&index, map.to_string()).unwrap();
    check_with(&difference(), &Options::new().weights(index)).unwrap().to_js().unwrap()
}

#[test]
fn a_module_names_no_shard_unless_one_has_a_stale_tensor() {
    let first = || shard(&[("a", 1.0), ("fc.w", 2.0)]);
    let plain = r#"weight("fc_w", "float32", [1]);"#;
    assert!(indexed(&[first(), shard(&[("b", 0.0)])], "fc.w").contains(plain));
    let module = indexed(&[first(), shard(&[("b", 0.0), ("fc_w", 9.0)])], "fc.w");
    assert!(module.contains(r#"weight("fc.w", "float32", [1], 0x"#), "{module}");
}

#[test]
#[ignore = "needs Chromium"]
fn the_index_picks_among_stale_tensors() {
    let names = [("fc_w", "fc_w"), ("fc.w", "fc.w"), ("fc.w", "fc_w")];
    let jobs = names.into_iter().flat_map(|(stored_as, stale)| {
        let shards = [shard(&[("a", 1.0), (stored_as, 2.0)]), shard(&[("b", 0.0), (stale, 9.0)])];
        with_shards(&indexed(&shards, stored_as), &shards)
    });
    run(jobs.map(|job| job.giving(json!({"y": [-1]}))));
}

wg_module! {
    #[weights = "tests/suite/javascript/raw.manifest.json"]
    mod raw {
        webnn_graph "raw" v2 {
            inputs { x: f32[dyn("n", 4), 2]; }
            consts { w: f32[2] @weights("fc_w"); }
            nodes { y = add(x, w); }
            outputs { y; }
        }
    }
}

#[test]
fn a_manifest_is_remembered_by_what_is_made_from_the_graph() {
    let options = Options::new().weights("tests/suite/javascript/raw.manifest.json");
    for checked in [raw::checked(), raw::graph().check_with(&options).unwrap()] {
        let made = checked.specialize(&[("n", 1)]).unwrap().subgraph(&[], &["y"]).unwrap();
        assert!(made.to_js().unwrap().contains(r#"weight("fc_w", "float32", [2], 9, 8)"#));
    }
}

#[test]
fn a_manifest_is_remembered_when_a_constant_is_renamed() {
    let text = graph("", r#"y: f32[2] @weights("fc_w");"#, "");
    let options = Options::new().weights("tests/suite/javascript/raw.manifest.json");
    let module = check_with(&text, &options.target("rustnn-0.6")).unwrap().to_js().unwrap();
    assert!(module.contains(r#"weight("fc_w", "float32", [2], 9, 8)"#), "{module}");
}

#[test]
#[ignore = "needs Chromium"]
fn a_manifest_gives_the_offsets() {
    let module = raw::checked().specialize(&[("n", 1)]).unwrap().to_js().unwrap();
    let adding = || Job::new(module.clone(), json!({"x": [10, 20]}));
    let whole = [b"WGWT\x01\0\0\0\0", &floats(&[1.0, -2.0])[..]].concat();
    run([
        adding().weights(&whole).giving(json!({"y": [11, 18]})),
        adding()
            .weights(&whole[..16])
            .throwing(r#""fc_w" ends at byte 17, but the weights have 16"#),
        adding().throwing(r#""fc_w" needs an ArrayBuffer"#),
    ]);
}

#[test]
#[ignore = "needs Chromium"]
fn embedded_weights_need_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.safetensors");
    fs::write(&path, file(&[("w", Dtype::F32, &floats(&[1.0, -2.0]))])).unwrap();
    let options = Options::new().weights(path).embed();
    let module = check_with(&graph("", "w: f32[2];", "y = neg(w);"), &options).unwrap().to_js();
    run([Job::new(module.unwrap(), json!({})).giving(json!({"y": [-1, 2]}))]);
}

#[test]
#[ignore = "needs Chromium"]
fn an_embedded_tensor_of_113_mb_loads() {
    const LENGTH: usize = 113_250_000;
    let mut bytes = vec![1; LENGTH];
    bytes[LENGTH - 1] = 7;
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, content: &[u8]| {
        fs::write(folder.path().join(name), content).unwrap();
        folder.path().join(name)
    };
    let options =
        Options::new().weights(write("m.safetensors", &file(&[("w", Dtype::U8, &bytes)])));
    let last = format!("y = slice(w, starts=[{}], sizes=[2]);", LENGTH - 2);
    let checked = check_with(&graph("", &format!("w: u8[{LENGTH}];"), &last), &options.embed());
    let module = checked.unwrap().to_js().unwrap();
    // The driver is slow to pass so much text, so the module goes in the place of the weights.
    let importing = r#"export async function build(context, text) {
        const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
        return (await import(url)).build(context);
    }"#;
    let mut node = Command::new("node");
    node.arg("tools/chromium/run.mjs").arg(write("importing.js", importing.as_bytes()));
    node.arg(write("inputs.json", b"{}")).arg(write("module.js", module.as_bytes()));
    let output = node.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), r#"{"y":[1,7]}"#, "{said}");
}
