//! `run` on the real rustnn. It needs `ORT_DYLIB_PATH`; see the README.

use std::process::Command;

use webnn_wg::{DataType, GraphJson, Tensor, Tensors, check, wg};
use wg_rustnn::run;

/// The API of release 87f7783. If this stops compiling, so does some user's program.
const _: () = {
    const fn require<E>(_: fn(&GraphJson, &Tensors) -> Result<Tensors, E>)
    where
        E: std::error::Error + From<webnn_wg::Diagnostics> + Send + Sync + Unpin + 'static,
        E: std::panic::UnwindSafe + std::panic::RefUnwindSafe,
    {
    }
    require::<wg_rustnn::Error>(run);
    assert!(matches!(env!("CARGO_PKG_VERSION").as_bytes(), [b'0', b'.', b'1', b'.', ..]));
};

fn tensors<const N: usize>(named: [(&str, Tensor); N]) -> Tensors {
    named.into_iter().map(|(name, tensor)| (name.to_owned(), tensor)).collect()
}

fn ones(shape: &[usize]) -> Tensor {
    Tensor::new(shape, &vec![1.0; shape.iter().product()]).unwrap()
}

fn graph(body: &str) -> GraphJson {
    check(&format!("webnn_graph \"g\" v2 {{ {body} }}")).unwrap().into_graph()
}

#[track_caller]
fn assert_fails(graph: &GraphJson, inputs: Tensors, reason: &str) {
    let said = run(graph, &inputs).unwrap_err().to_string();
    assert!(said.contains(reason), "{said}");
}

fn grow() -> GraphJson {
    wg! {
        webnn_graph "grow" v2 {
            inputs { a: f32[dyn("n", 4), 2]; b: f32[dyn("n", 4), 2]; }
            nodes { both = concat([a, b], axis = 0); best = argMax(b, axis = 1); }
            outputs { both; best; }
        }
    }
}

#[test]
fn whole_bytes_pass_through_unchanged() {
    use DataType::*;
    let widths = [(Float32, 4), (Float16, 2), (Int64, 8), (Uint64, 8), (Int32, 4), (Uint32, 4)];
    for (data_type, width) in widths.into_iter().chain([(Int8, 1), (Uint8, 1)]) {
        let bytes = Vec::from_iter((0..2 * width).map(|index| 0xc1 + index as u8));
        let swapped = [&bytes[width..], &bytes[..width]].concat();
        let graph = graph(&format!(
            "inputs {{ x: {data_type}[2]; }} nodes {{ y = reverse(x); }} outputs {{ y; }}"
        ));
        let tensor = |bytes| Tensor::from_bytes(data_type, &[2], bytes).unwrap();
        let outputs = run(&graph, &tensors([("x", tensor(bytes))])).unwrap();
        assert_eq!(outputs, tensors([("y", tensor(swapped))]));
    }
}

#[test]
fn four_bit_tensors_go_in_and_come_out_packed() {
    for (data_type, wide) in
        [(DataType::Int4, [-8.0, 7.0, -1.0]), (DataType::Uint4, [8.0, 7.0, 15.0])]
    {
        let graph = graph(&format!(
            "inputs {{ q: {data_type}[3]; }}
             consts {{ scale: f32[1] @scalar(1); zero: {data_type}[1] @values([0]); }}
             nodes {{ wide = dequantizeLinear(q, scale, zero); again = quantizeLinear(wide, scale, zero); }}
             outputs {{ wide; again; }}"
        ));
        let packed = Tensor::from_bytes(data_type, &[3], vec![0x78, 0x0f]).unwrap();
        let outputs = run(&graph, &tensors([("q", packed.clone())])).unwrap();
        assert_eq!((outputs["wide"].to_f64(), &outputs["again"]), (wide.into(), &packed));
    }
}

#[test]
fn dynamic_sizes_come_from_the_inputs() {
    for rows in [1, 4] {
        let b = Tensor::new(&[rows, 2], &[0.0, 2.0].repeat(rows)).unwrap();
        let outputs = run(&grow(), &tensors([("a", ones(&[rows, 2])), ("b", b)])).unwrap();
        assert_eq!(outputs["both"].shape(), [2 * rows, 2]);
        assert_eq!(outputs["best"], Tensor::new(&[rows], &vec![1; rows]).unwrap());
    }
}

#[test]
fn a_wrong_input_is_named() {
    let with_b = |b| tensors([("a", ones(&[1, 2])), ("b", b)]);
    let declared = "but the graph takes f32[dyn(\"n\", 4), 2]";
    for shape in [&[5, 2][..], &[1, 3], &[2]] {
        assert_fails(&grow(), with_b(ones(shape)), &format!("`b` is f32{shape:?}, {declared}"));
    }
    assert_fails(&grow(), with_b(Tensor::new(&[1, 2], &[1, 2]).unwrap()), "`b` is i32[1, 2]");
    assert_fails(&grow(), with_b(ones(&[2, 2])), "`n` is given both 1 and 2");
    assert_fails(&grow(), tensors([("a", ones(&[1, 2]))]), "the input `b` is missing");
    assert_fails(&grow(), tensors([("c", ones(&[1, 2]))]), "no input `c`");
}

#[test]
fn a_constant_needs_data_of_any_length() {
    for length in [2, 5000] {
        let mut graph = graph(&format!(
            "inputs {{ x: f32[dyn(\"n\", 2), 1]; }} consts {{ w: f32[{length}] @weights(\"fc.w\"); }}
             nodes {{ y = reduceSum(mul(x, w)); }} outputs {{ y; }}"
        ));
        let inputs = tensors([("x", ones(&[2, 1]))]);
        assert_fails(&graph, inputs.clone(), "the constant `w` has no data");
        graph.set_const("w", ones(&[length])).unwrap();
        assert_eq!(run(&graph, &inputs).unwrap()["y"].to_f64(), [2.0 * length as f64]);
    }
}

#[test]
fn a_refusal_and_a_panic_are_errors() {
    let twice = graph("inputs { x: f32[2]; } nodes { y = relu(x); } outputs { a = y; b = y; }");
    assert_fails(&twice, tensors([("x", ones(&[2]))]), "rustnn cannot run the graph: ");
    let no_zero_point = graph(
        "inputs { x: f32[2]; s: f32[1]; } nodes { y = quantizeLinear(x, s); } outputs { y; }",
    );
    let inputs = tensors([("x", ones(&[2])), ("s", ones(&[1]))]);
    assert_fails(&no_zero_point, inputs, "rustnn panicked: index out of bounds");
}

/// A process loads the library once, so this test starts itself again with a wrong path.
#[test]
fn a_missing_library_is_an_error_each_time() {
    const NOWHERE: &str = "no-such-folder/libonnxruntime.so";
    if std::env::var("ORT_DYLIB_PATH").is_ok_and(|path| path == NOWHERE) {
        for reason in [NOWHERE, "help: set ORT_DYLIB_PATH"] {
            assert_fails(&grow(), tensors([("a", ones(&[1, 2])), ("b", ones(&[1, 2]))]), reason);
        }
        return;
    }
    let child = Command::new(std::env::current_exe().unwrap())
        .arg("a_missing_library")
        .env("ORT_DYLIB_PATH", NOWHERE)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&child.stdout);
    assert!(child.status.success() && said.contains("1 passed"), "{said}");
}

/// The cases of the file that `WG_LAYERS` names, and the committed ones.
#[test]
fn the_layers_give_pytorchs_numbers() {
    let listed = std::env::var("WG_LAYERS").into_iter();
    let options = webnn_wg::Options::new().target("rustnn-0.6").allow("needs_static_sizes");
    let mut failures = Vec::new();
    for path in listed.chain(["../tests/cases/layers.jsonl".to_owned()]) {
        for line in std::fs::read_to_string(path).unwrap().lines() {
            let case: serde_json::Value = serde_json::from_str(line).unwrap();
            let judge = || -> Result<(), Box<dyn std::error::Error>> {
                let checked = webnn_wg::check_with(case["source"].as_str().unwrap(), &options)?;
                checked.warnings().try_for_each(|warning| Err(warning.clone()))?;
                for test in checked.cases() {
                    test.verify(&wg_rustnn::run(test.graph(), test.inputs())?)?;
                }
                Ok(())
            };
            if case["expect"] == "accept" {
                failures.extend(judge().err().map(|error| format!("{}: {error}", case["id"])));
            }
        }
    }
    assert!(failures.is_empty(), "{} failed\n{}", failures.len(), failures.join("\n"));
}
