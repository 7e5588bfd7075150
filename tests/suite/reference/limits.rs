//! Memory, and options as large as a valid graph can have.

use webnn_wg::run::ErrorKind;
use webnn_wg::{Tensor, Tensors, check, reference};

use crate::common::graph;

fn run(consts: &str, nodes: &str) -> Result<Tensor, webnn_wg::run::Error> {
    let checked = check(&graph("", consts, nodes)).unwrap();
    Ok(reference::run(checked.graph(), &Tensors::new())?.remove("y").unwrap())
}

#[test]
fn huge_strides_and_padding_cost_nothing() {
    let x = "x: f32[1, 1, 1, 2] @values([3, 5]); w: f32[1, 1, 1, 1] @scalar(2);";
    let far = "padding = [0, 0, 1000000000, 0], strides = [4294967295, 1000000001]";
    for (call, expected) in [
        (format!("conv2d(x, w, {far})"), &[0.0, 10.0][..]),
        (format!("convTranspose2d(x, w, {far})"), &[0.0, 10.0]),
        (format!("averagePool2d(x, windowDimensions = [1, 1000000002], {far})"), &[4.0]),
        (format!("maxPool2d(x, windowDimensions = [1, 2], dilations = [1, 1000000000], {far})"), &[3.0]),
        ("slice(x, starts = [0, 0, 0, 1], sizes = [1, 1, 1, 1], strides = [4294967295, 1, 1, 4294967295])".into(), &[5.0]),
        ("triangular(x, diagonal = -2147483648)".into(), &[3.0, 5.0]),
    ] {
        assert_eq!(run(x, &format!("y = {call};")).unwrap().to_f64(), expected, "{call}");
    }
}

#[test]
fn a_computed_nan_is_the_positive_quiet_one_and_a_moved_one_is_kept() {
    let x = "x: f32[1] @bytes([1, 0, 192, 255]);";
    assert_eq!(run(x, "y = neg(neg(x));").unwrap().bytes(), 0x7fc0_0000_u32.to_le_bytes());
    assert_eq!(run(x, "y = cast(x, to = f16);").unwrap().bytes(), 0x7e00_u16.to_le_bytes());
    assert_eq!(run(x, "y = reverse(x);").unwrap().bytes(), [1, 0, 192, 255]);
}

#[test]
fn cost_follows_the_work_and_not_the_size_of_what_is_skipped() {
    let cost = |inputs: &str, nodes: &str| {
        wg_reference::total_cost(&check(&graph(inputs, "", nodes)).unwrap().plan().unwrap())
    };
    let product = |side| cost(&format!("x: f32[{side}, {side}];"), "y = matmul(x, x);");
    assert!(product(4096) > 6 * product(2048) && product(2) < 100_000);
    let pool = |side| {
        cost(
            "x: f32[1, 1, 400, 400];",
            &format!("y = maxPool2d(x, windowDimensions = [{side}, {side}]);"),
        )
    };
    assert!(pool(200) > 100 * pool(2));
    assert!(cost("x: f32[1000000, 4]; i: i32[2];", "y = gather(x, i);") < 100_000);
}

#[test]
#[cfg(target_os = "linux")]
fn under_a_cap_values_are_freed_and_too_much_is_an_error() {
    const NAME: &str = "reference::limits::under_a_cap_values_are_freed_and_too_much_is_an_error";
    if std::env::var_os("WG_CAPPED").is_none() {
        let mut again = std::process::Command::new("sh");
        again.args(["-c", "ulimit -v 524288; exec \"$0\" --exact $1"]);
        again.arg(std::env::current_exe().unwrap()).arg(NAME);
        let done = again.env("WG_CAPPED", "1").env("MALLOC_ARENA_MAX", "1").output().unwrap();
        assert!(String::from_utf8_lossy(&done.stdout).contains(" 1 passed"), "{done:?}");
        return;
    }
    // 80 copies of 16 MB, of which two are needed at a time.
    let mut copies = check(&graph(
        "",
        "x: u8[16000000] @weights(\"x\");",
        "let h = x; for i in 0..40 { h = reshape(reshape(h, newShape = [4000, 4000]), newShape = x.shape); } y = h;",
    ))
    .unwrap()
    .into_graph();
    let x =
        Tensor::from_bytes(webnn_wg::DataType::Uint8, &[16_000_000], vec![7; 16_000_000]).unwrap();
    copies.set_const("x", x.clone()).unwrap();
    assert!(reference::run(&copies, &Tensors::new()).unwrap()["y"] == x);

    for (consts, nodes, needs) in [
        (
            "x: f32[] @scalar(1);",
            "y = expand(x, newShape = [500000000]);",
            "the `expand` that gives `y`",
        ),
        ("x: f32[500000000] @scalar(1);", "y = reduceSum(x);", "the constant `x`"),
    ] {
        let error = run(consts, nodes).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Other);
        assert_eq!(
            error.to_string(),
            format!("out of memory: {needs} needs 2000000000 bytes more")
        );
    }
}
