//! Modules that take their constants from a file.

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

#[test]
#[ignore = "needs Chromium"]
fn shards_are_given_as_a_list() {
    let shards =
        [("a", 1.0), ("b", 2.0)].map(|(name, n)| file(&[(name, Dtype::F32, &floats(&[n]))]));
    let module = to_js(&graph("", "a: f32[1]; b: f32[1];", "y = sub(a, b);"));
    let cut = shards[0].len();
    let module = module.replace("export async function build", "async function buildFrom")
        + &format!(
            "export const build = (context, all) => buildFrom(context, [all.slice({cut}), all.slice(0, {cut})]);"
        );
    run([Job::new(module, json!({})).weights(&shards.concat()).giving(json!({"y": [-1]}))]);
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
    std::fs::write(&path, file(&[("w", Dtype::F32, &floats(&[1.0, -2.0]))])).unwrap();
    let options = Options::new().weights(path).embed();
    let module = check_with(&graph("", "w: f32[2];", "y = neg(w);"), &options).unwrap().to_js();
    run([Job::new(module.unwrap(), json!({})).giving(json!({"y": [-1, 2]}))]);
}
