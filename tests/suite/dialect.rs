//! Which spellings the checked graph replaces, and which it leaves.

use crate::common::{codes, graph};
use crate::spellings;
use webnn_wg::{ConstInit, Options, check, check_with, parse_wg_text};

const INPUTS: &str = r#"x: f32[1, 2, 5, 6]; w: f32[2, 2, 2, 3]; v: f32[2]; m: f32[2, 2];
    i: i32[2]; u: u8[2]; half: f16[2]; g: f32[6, 2]; b: f32[6]; d: f32[dyn("n", 8), 1];"#;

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
        ("layerNormalization(m, v, v, scale=v)", "layerNormalization(m, scale=v, bias=v)"),
        ("layerNormalization(m, v, scale=null, bias=v)", "layerNormalization(m, bias=v)"),
        (
            "gruCell(m, g, g, m, b, hiddenSize=2)",
            "gruCell(m, g, g, m, bias=b, hiddenSize=2, resetAfter=true)",
        ),
        (
            "gruCell(m, g, g, m, b, hiddenSize=2, bias=null, recurrentBias=b, resetAfter=false)",
            "gruCell(m, g, g, m, hiddenSize=2, recurrentBias=b, resetAfter=false)",
        ),
        (
            "gruCell(m, g, g, m, b, hiddenSize=2, recurrentBias=b, resetAfter=null)",
            "gruCell(m, g, g, m, hiddenSize=2, bias=b, recurrentBias=b, resetAfter=true)",
        ),
        (
            "globalAveragePool(x, layout=nhwc, padding=[], label=\"p\")",
            "averagePool2d(x, layout=nhwc, label=\"p\")",
        ),
        ("resample2d(x, axes=null, mode=linear)", "resample2d(x, mode=linear)"),
        ("resample2d(x, scales=[1.5, 2], sizes=null)", "resample2d(x, sizes=[7, 12])"),
        ("resample2d(x, scales=[1.4, 1], axes=[2, 1])", "resample2d(x, sizes=[6, 2], axes=[2, 1])"),
        ("clamp(i, minValue=-1.5, maxValue=\"2.7\")", "clamp(i, minValue=-2, maxValue=3)"),
        ("clamp(u, maxValue=nan)", "clamp(u, maxValue=0)"),
        ("clamp(half, maxValue=1.00048829)", "clamp(half, maxValue=1.0009765625)"),
        (
            "pad(u, beginningPadding=[1], endingPadding=[0], value=0.6)",
            "pad(u, beginningPadding=[1], endingPadding=[0], value=1)",
        ),
        (
            "slice(g, starts=[1, 0], ends=[6, 2], steps=[2, 1])",
            "slice(g, starts=[1, 0], sizes=[5, 2], strides=[2, 1])",
        ),
        (
            "slice(x, starts=[2, 1], ends=[5, 2], axes=[3, 1], strides=[2.0, 1])",
            "slice(x, starts=[0, 1, 0, 2], sizes=[1, 1, 5, 3], strides=[1, 1, 1, 2])",
        ),
        (
            "slice(d, starts=[0], ends=[1], axes=[1], steps=[])",
            "slice(d, starts=[0, 0], sizes=[dyn(\"n\", 8), 1])",
        ),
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
        "gruCell(m, g, g, m, b, b, hidden_size=2, resetAfter=false)",
        "gruCell(m, g, g, m, b, hiddenSize=2, bias=b, recurrentBias=null, resetAfter=true)",
        "convTranspose2d(x, w, v, bias=v)",
        "batchNormalization(m, v, v, v, bias=v)",
        "globalMaxPool(x, layout=nchw, strides=null, outputShapeRounding=\"\")",
        "reduceSum(x, axes=null, keepDimensions=true)",
        "resample2d(x, scales=[1.25, 0.5])",
        "resample2d(reshape(d, newShape=[1, 1, dyn(\"n\", 8), 1]), scales=[1.5, 1])",
        "clamp(u, minValue=-1, maxValue=2.5)",
        "clamp(i, minValue=-inf, maxValue=1e12)",
        "clamp(half, minValue=nan, maxValue=0.1)",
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
fn the_spellings_that_engines_run_are_replaced_once_or_kept() {
    for (list, is_kept) in [(spellings::replaced(), false), (spellings::kept(), true)] {
        for spellings::Spelling { name, text, .. } in list {
            let checked = check(&text).unwrap_or_else(|errors| panic!("{errors}")).into_graph();
            assert_eq!(checked == parse_wg_text(&text).unwrap(), is_kept, "{name}");
            assert_eq!(checked.check().unwrap().graph(), &checked, "{name}");
        }
    }
}

#[test]
fn a_rewrite_that_needs_no_types_happens_behind_an_unknown_operator() {
    let lenient = Options::new().allow("unknown_op").allow("unknown_option");
    let last = |call: &str| {
        let checked = check_with(&graph(INPUTS, "", &format!("y = {call};")), &lenient).unwrap();
        checked.into_graph().nodes.pop().unwrap()
    };
    assert_eq!(last("gruCell(mine(m), g, g, m, hiddenSize=2)").options["resetAfter"], true);
    assert_eq!(
        last("globalMaxPool(mine(x), layout=nhwc, padding=[1, 1, 1, 1])"),
        last("maxPool2d(mine(x), layout=nhwc)")
    );
}

#[test]
fn a_graph_that_has_lost_its_allow_is_told_how_to_check() {
    let graph = parse_wg_text(&graph("x: f32[2];", "", "y = mish(x);")).unwrap();
    let shown = graph.check().unwrap_err().to_string();
    assert!(shown.contains("check_with(&Options::new().allow(\"unknown_op\"))"), "{shown}");
    assert!(shown.contains("`checked()`"), "{shown}");
    assert!(!graph.check_with(&Options::new()).unwrap_err().to_string().contains("check_with"));
}

#[test]
fn each_recipe_is_offered_and_checks() {
    let (_, table) = include_str!("../../docs/operators.md").split_once("| Function of").unwrap();
    let rows =
        Vec::from_iter(table.lines().filter_map(|row| row.strip_prefix("| ")?.split_once(" | `")));
    assert!(rows.len() > 10);
    for (names, rest) in rows {
        let (recipe, _) = rest.split_once('`').unwrap();
        let call = |call: &str| check(&graph("x: f32[2, 3];", "", &format!("y = {call};")));
        assert_eq!(call(recipe).unwrap().type_of("y").unwrap().max_shape(), [2, 3]);
        for name in names.split(", ") {
            assert!(
                call(&format!("{name}(x)")).unwrap_err().to_string().contains(recipe),
                "{name}"
            );
        }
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
        ("reshape(tile(d, repetitions=[1, 2]), newShape=[-1])", "write `dyn(\"2 * n\", 16)`"),
        ("reshape(x, newShape=[7, 9])", "which has 60, but [7, 9] has 63"),
        ("add(v, cast(v, to=\"int32\"))", "to=\"float32\""),
        ("add(x, m)", "axis 2 of `x` (5) and axis 0 of `m` (2)"),
        ("layerNormalization(x, scale=b)", "`axes=[3]`"),
        (
            "slice(v, starts=[0], sizes=[1], ends=[1])",
            "belongs to `slice(input, starts=..., ends=...)`",
        ),
        ("slice(v, starts=[0], sizes=[1], steps=[1])", "`strides`"),
        ("slice(b, starts=[0], ends=[-2])", "write 4"),
        ("slice(b, starts=[-2], ends=[6])", "write 4"),
        ("slice(b, starts=[0], ends=[9223372036854775807])", "ends at 6"),
        ("slice(b, starts=[3], ends=[3])", "is empty"),
        ("slice(g, starts=[0], ends=[1])", "the axes are [0, 1]"),
        ("slice(d, starts=[0, 0], ends=[-1, 1])", "write `sizes`"),
        (
            "slice(v, starts=[dyn(\"n\", 8)], sizes=[1])",
            "`starts` cannot be dynamic, but has `dyn(\"n\", 8)`",
        ),
        ("softmax(v, axis=[dyn(\"n\", 8)])", "not `[dyn(\"n\", 8)]`"),
        ("reshape(d, newShape=dyn(\"n\", 8))", "a list of sizes, not `dyn(\"n\", 8)`"),
        ("conv2d(x, w, v, bias=b)", "one value by position and another by name"),
        ("conv2d(x, w, padding=[1, 1])", "`[top, bottom, left, right]`"),
        ("batchNormalization(m, v, v, v)", "pass other operands by name"),
        ("globalMaxPool(x, strides=[2, 2])", "belongs to `maxPool2d`"),
        ("pad(v, beginningPadding=[1], endingPadding=[1], mode=reflect)", "write `\"reflection\"`"),
        ("x.relu()", "write `relu(x)`"),
        ("x.add(neg(x))", "write `add(x, neg(..))`"),
        ("x.sum(axes=[1])", "write `reduceSum(x, ...)`"),
        ("torch.maximum(x, x)", "write `max(x, x)`"),
        ("silu(x)", "write `mul(x, sigmoid(x))`"),
        ("F.log_softmax(x)", "reduceLogSumExp"),
    ];
    for (call, expected) in advice {
        let errors = check(&graph(INPUTS, "", &format!("y = {call};"))).unwrap_err();
        assert!(errors.errors().next().unwrap().message().contains(expected), "{errors}");
    }
}
