//! Which spellings the checked graph replaces, and which it leaves.

mod common;

use common::{codes, graph};
use webnn_wg::{ConstInit, Options, check, check_with, parse_wg_text};

const INPUTS: &str = r#"x: f32[1, 2, 5, 6]; w: f32[2, 2, 2, 3]; v: f32[2]; m: f32[2, 2];
    g: f32[6, 2]; b: f32[6]; d: f32[dyn("n", 8), 1];"#;

fn assert_checks_to(written: &str, standard: &str) {
    let [written, standard] =
        [written, standard].map(|call| graph(INPUTS, "", &format!("y = {call};")));
    assert_eq!(check(&written).unwrap().graph(), &parse_wg_text(&standard).unwrap());
}

#[test]
fn what_rustnn_would_misread_is_respelled() {
    let pairs = [
        (
            "layerNormalization(m, v, v, axes=[1])",
            "layerNormalization(m, scale=v, bias=v, axes=[1])",
        ),
        ("layerNormalization(m, v, scale=null)", "layerNormalization(m, scale=v)"),
        (
            "layerNormalization(m, v, hasScale=false)",
            "layerNormalization(m, bias=v, hasScale=false)",
        ),
        ("instanceNormalization(x, v, v)", "instanceNormalization(x, scale=v, bias=v)"),
        ("gemm(m, m, v)", "gemm(m, m, c=v)"),
        ("gruCell(m, g, g, m, b, hiddenSize=2)", "gruCell(m, g, g, m, bias=b, hiddenSize=2)"),
        ("triangular(m, k=-1)", "triangular(m, diagonal=-1)"),
        ("maxPool2d(x, roundingType=\"ceil\")", "maxPool2d(x, outputShapeRounding=\"ceil\")"),
        ("conv2d(x, w, autoPad=\"same-upper\")", "conv2d(x, w, padding=[0, 1, 1, 1])"),
        (
            "conv2d(x, w, autoPad=\"same-lower\", strides=[2, 2], padding=[])",
            "conv2d(x, w, padding=[1, 0, 1, 0], strides=[2, 2])",
        ),
        ("conv2d(x, w, autoPad=\"explicit\")", "conv2d(x, w)"),
        (
            "convTranspose2d(x, w, autoPad=\"same-upper\", strides=[2, 2])",
            "convTranspose2d(x, w, padding=[0, 0, 0, 1], strides=[2, 2])",
        ),
        (
            "averagePool2d(x, windowDimensions=[3, 3], dilations=[2, 1], autoPad=\"same-upper\")",
            "averagePool2d(x, windowDimensions=[3, 3], dilations=[2, 1], padding=[2, 2, 1, 1])",
        ),
        (
            "maxPool2d(x, windowDimensions=[1, 1], strides=[2, 2], autoPad=\"same-upper\", roundingType=\"ceil\")",
            "maxPool2d(x, windowDimensions=[1, 1], strides=[2, 2], padding=[0, 0, 0, 0], outputShapeRounding=\"floor\")",
        ),
        ("cast(x, type=f16)", "cast(x, to=\"float16\")"),
        ("cast(x, to=i32)", "cast(x, to=\"int32\")"),
        ("reshape(x, axes=[0])", "reshape(x, newShape=[2, 5, 6])"),
        ("reshape(d, axes=[1])", "reshape(d, newShape=[dyn(\"n\", 8)])"),
        ("reshape(concat([d, d], axis=0), axes=[1])", "squeeze(concat([d, d], axis=0), axes=[1])"),
        ("split(x)", "split(x, splits=1)"),
        ("softmax(x, axis=1.0)", "softmax(x, axis=1)"),
        (
            "conv2d(x, w, inputLayout=\"\", groups=null, strides=[2, 2])",
            "conv2d(x, w, strides=[2, 2])",
        ),
        ("\"\"(x)", "identity(x)"),
    ];
    for (written, standard) in pairs {
        assert_checks_to(written, standard);
    }
}

#[test]
fn everything_else_is_left_as_written() {
    let calls = [
        "conv2d(x, w, v, strides=[], bias=null, label=\"\")",
        "conv2d(x, w, inputLayout=\"\", padding=[])",
        "gruCell(m, g, g, m, b, b, hidden_size=2)",
        "maxPool2d(x, layout=\"\", windowDimensions=null, strides=[2, 2])",
        "cast(x, dataType=\"int8\")",
        "reshape(v, new_shape=[1, 2])",
        "round(x, metadata={a: [1]})",
        "clamp(x, minValue=\"-inf\", maxValue=\"6\")",
        "gather(x, cast(v, to=\"int32\"), shape=[9])",
    ];
    for call in calls {
        assert_checks_to(call, call);
    }
}

#[test]
fn a_constant_node_becomes_a_constant() {
    let nodes =
        r#"a = neg(x); c = constant(dataType="int8", shape=[2], data="Af8="); y = lesser(a, c);"#;
    let checked = check(&graph("x: i8[3, 1];", "", nodes)).unwrap();
    let standard =
        graph("x: i8[3, 1];", "c: i8[2] @values([1, -1]);", "a = neg(x); y = lesser(a, c);");
    assert_eq!(checked.graph(), &parse_wg_text(&standard).unwrap());
    let types = ["a", "c", "y"].map(|name| checked.type_of(name).unwrap().to_string());
    assert_eq!(types, ["i8[3, 1]", "i8[2]", "u8[3, 2]"]);
}

#[test]
fn a_scalar_becomes_bytes_only_if_f32_would_change_it() {
    let consts = "c: i32[2] @scalar(16777217); kept: i32[2] @scalar(16777216);";
    let mut checked = check(&graph("", consts, "y = add(c, kept);")).unwrap().into_graph();
    assert_eq!(
        checked.consts["c"].init,
        ConstInit::InlineBytes { bytes: vec![1, 0, 0, 1, 1, 0, 0, 1] }
    );
    assert_eq!(checked.consts["kept"].init, ConstInit::Scalar { value: 16777216.into() });

    checked = parse_wg_text(&graph("", "c: f16[];", "y = neg(c);")).unwrap();
    checked.consts.get_mut("c").unwrap().init = ConstInit::Scalar { value: "-Infinity".into() };
    assert_eq!(codes(&checked.to_wg_text()), ["unprintable"]);
    assert_eq!(
        checked.check().unwrap().graph().consts["c"].init,
        ConstInit::InlineBytes { bytes: vec![0, 0xfc] }
    );
}

#[test]
fn an_unknown_operator_hides_types_until_an_assertion() {
    let allowed = Options::new().allow("unknown_op");
    let run = |nodes| check_with(&graph("x: f32[2, 4]; w: f32[4, 3];", "", nodes), &allowed);
    assert_eq!(run("y = relu(mine(x));").unwrap().type_of("y"), None);
    let typed = run("a: f32[_, 4] = mine(x); b = add(a, x); y = matmul(a, w);").unwrap();
    assert_eq!(
        ["b", "y"].map(|name| typed.type_of(name).unwrap().to_string()),
        ["f32[2, 4]", "f32[?, 3]"]
    );
    assert_eq!(codes(&run("a: f32[_, 5] = mine(x); y = matmul(a, w);")), ["shape_mismatch"]);
    assert_eq!(codes(&run("y = gather(mine(x), w);")), ["dtype_mismatch"]);
    assert_eq!(codes(&run("y = relu(mine(x), axis=1);")), ["unknown_option"]);
    assert_eq!(codes(&run("y = mine(nothing, bias=missing);")), ["unknown_name"; 2]);
    assert_eq!(codes(&run("y = reshape(mine(x), axes=[0]);")), ["unknown_type"]);
    assert_eq!(
        run("y = triangular(mine(x), k=1);").unwrap().graph().nodes[1].options["diagonal"],
        1
    );
}

#[test]
fn allow_lifts_just_what_it_names() {
    let waived = [
        ("unknown_option", graph("x: f32[2];", "", "y = relu(x, fused=true);")),
        ("fixed_dynamic_size", graph("x: f32[dyn(\"n\", 8)]; c: f32[8];", "", "y = add(x, c);")),
        ("no_outputs", graph("x: f32[2];", "", "").replace("y;", "")),
    ];
    for (code, text) in &waived {
        for (other, _) in &waived {
            let result = check_with(text, &Options::new().allow(other));
            assert_eq!(codes(&result), if code == other { vec![] } else { vec![*code] });
        }
    }
    let warned = graph("y: f32[2];", "", "");
    assert_eq!(check(&warned).unwrap().warnings().count(), 1);
    assert_eq!(
        check_with(&warned, &Options::new().allow("passthrough_output"))
            .unwrap()
            .warnings()
            .count(),
        0
    );
    assert_eq!(
        codes(&check_with(&warned, &Options::new().allow("shape_mismatch"))),
        ["invalid_setting"]
    );
}

#[test]
fn errors_say_what_to_write() {
    let advice = [
        ("Conv(x, w)", "`conv2d`"),
        ("less(x, x)", "`lesser`"),
        ("batch_norm(x, v, v)", "`batchNormalization`"),
        ("leaky_relu(x)", "`leakyRelu`"),
        ("sofmax(x, axis=1)", "`softmax`"),
        ("softmax(x, dim=1)", "`axis`"),
        ("reduceSum(x, keepdims=true)", "`keepDimensions`"),
        ("transpose(m, perm=[1, 0])", "`permutation`"),
        ("conv2d(x, w, stride=[1, 1])", "`strides`"),
        ("conv2d(x, w, inputLayout=\"NHWC\")", "write `\"nhwc\"`"),
        ("softmax(x, axis=-1)", "write 3"),
        ("unsqueeze(v, axes=[-1])", "write 1"),
        ("softmax(x, 1)", "`axis=1`"),
        ("reshape(x, newShape=[2, -1])", "write 30"),
        ("reshape(d, newShape=[-1])", "dyn(\"n\", 8)"),
        (
            "reshape(tile(d, repetitions=[1, 2]), newShape=[-1])",
            "2 * n, which `newShape` cannot say",
        ),
        ("reshape(x, newShape=[7, 9])", "which has 60, but [7, 9] has 63"),
        ("add(v, cast(v, to=\"int32\"))", "to=\"float32\""),
        ("add(x, m)", "axis 2 of `x` (5) and axis 0 of `m` (2)"),
        ("layerNormalization(x, scale=b)", "`axes=[3]`"),
        ("slice(v, starts=[0], ends=[1])", "a size is the end minus the start"),
    ];
    for (call, expected) in advice {
        let errors = check(&graph(INPUTS, "", &format!("y = {call};"))).unwrap_err();
        assert!(errors.errors().next().unwrap().message().contains(expected), "{errors}");
    }
}
