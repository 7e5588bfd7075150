//! The macro forms, as users write them.
#![deny(warnings, missing_docs, clippy::pedantic)]

use webnn_wg::{
    ConstInit, DataType, GraphJson, Options, check, check_file, include_wg, parse_wg_text, wg,
    wg_module,
};

const TEXT: &str = include_str!("../forms/everything.webnn");

#[test]
fn every_form_equals_check() {
    let forms: [GraphJson; 6] = [
        include_wg!("tests/forms/everything.webnn"),
        include_wg!("tests/forms/everything.json",),
        wg! {
            webnn_graph "every \"form\"" v2 @quantized {
                inputs { /enc/layer.0: f32[dyn("n", 8), 2,]; "in:0": u8[]; }
                consts {
                    w.1.weight: f32[2] @weights("é\n");
                    low: f32[3, 1, 2] @scalar(-inf);
                    zero: f32[] @scalar(-0);
                    table: f32[2] @values([1., -2.5e-3]);
                }
                nodes {
                    // Respelled, since rustnn would drop the operands.
                    $_t: f32[_, 2] = layerNormalization(/enc/layer.0, w.1.weight, table, epsilon = .5);
                    [a, b] = split(where("in:0", $_t, max(low, zero)), splits = 2, axis = 2);
                    y = clamp(add(a, b), maxValue = inf, metadata = { k: [null, true, -9, 18446744073709551615] });
                }
                outputs { y; first = a; }
            }
        },
        wg!(<
            webnn_graph "every \"form\"" v2 @quantized {
                inputs { /enc/layer.0: f32[dyn("n", 8), 2,]; "in:0": u8[]; }
                consts {
                    w.1.weight: f32[2] @weights("é\n");
                    low: f32[3, 1, 2] @scalar(-inf);
                    zero: f32[] @scalar(-0);
                    table: f32[2] @values([1., -2.5e-3]);
                }
                nodes {
                    // Respelled, since rustnn would drop the operands.
                    $_t: f32[_, 2] = layerNormalization(/enc/layer.0, w.1.weight, table, epsilon = .5);
                    [a, b] = split(where("in:0", $_t, max(low, zero)), splits = 2, axis = 2);
                    y = clamp(add(a, b), maxValue = inf, metadata = { k: [null, true, -9, 18446744073709551615] });
                }
                outputs { y; first = a; }
            }
        >),
        wg!(r#"
            # Only a string can have this comment: don't
            webnn_graph "every \"form\"" v2 @quantized {
                inputs { /enc/layer.0: f32[dyn("n", 8), 2,]; "in:0": u8[]; }
                consts {
                    w.1.weight: f32[2] @weights("é\n");
                    low: f32[3, 1, 2] @scalar(-inf);
                    zero: f32[] @scalar(-0);
                    table: f32[2] @values([1., -2.5e-3]);
                }
                nodes {
                    // Respelled, since rustnn would drop the operands.
                    $_t: f32[_, 2] = layerNormalization(/enc/layer.0, w.1.weight, table, epsilon = .5);
                    [a, b] = split(where("in:0", $_t, max(low, zero)), splits = 2, axis = 2);
                    y = clamp(add(a, b), maxValue = inf, metadata = { k: [null, true, -9, 18446744073709551615] });
                }
                outputs { y; first = a; }
            }
        "#),
        from_file::graph(),
    ];
    let expected = serde_json::to_string(check(TEXT).unwrap().graph()).unwrap();
    for graph in forms {
        assert_eq!(serde_json::to_string(&graph).unwrap(), expected);
    }
}

#[test]
fn rusts_own_spellings_work_as_tokens() {
    let graph = wg! {
        /// Doc comments are comments.
        webnn_graph "g"v1 {
            inputs { r#type: f32[2]; }
            nodes {
                /** Here too. */
                y = relu(r#type, label = r"C:\dir", metadata = "\x41\0"); /* and these */
            }
            outputs { y }
        }
    };
    assert_eq!(graph.nodes[0].inputs, ["type"]);
    assert_eq!(graph.nodes[0].options["label"], "C:\\dir");
    assert_eq!(graph.nodes[0].options["metadata"], "A\0");
}

#[test]
fn unchecked_rewrites_nothing() {
    let graph = wg! { #[unchecked] webnn_graph "g" v1 { nodes { y = triangular(nothing, k=1); } } };
    assert_eq!(
        graph,
        parse_wg_text("webnn_graph \"g\" v1 { nodes { y = triangular(nothing, k=1); } }").unwrap()
    );
    assert_eq!(
        include_wg!("tests/forms/everything.webnn", unchecked),
        parse_wg_text(TEXT).unwrap()
    );
}

#[test]
fn allow_waives_and_silences() {
    let graph = wg!(#[allow(unknown_op)] #[allow(unused, passthrough_output)] < webnn_graph "g" v1 {
        inputs { x: f32[2]; } nodes { y = mine(x); } outputs { x; }
    } >);
    assert_eq!(graph.nodes[0].op, "mine");
    // Only a real compiler warning fulfils the expectation.
    #[expect(deprecated)]
    let warned = wg!("webnn_graph \"g\" v1 { inputs { x: f32[2]; } outputs { x; } }");
    assert_eq!(warned.outputs["x"], "x");
}

#[test]
fn macro_rules_can_fill_in_any_part() {
    macro_rules! chain {
        ($title:literal, $dtype:ty, $size:expr, $alpha:literal, $($from:ident -> $op:ident -> $to:ident),+) => {
            wg! { webnn_graph $title v1 {
                inputs { x: $dtype[$size, 2]; }
                nodes { $($to = $op($from);)+ y = elu(last, alpha = $alpha); }
                outputs { y; }
            } }
        };
    }
    macro_rules! forward {
        ($macro:ident, $argument:expr) => {
            $macro!($argument)
        };
    }
    let text = "webnn_graph \"c\" v1 { inputs { x: f16[3, 2]; }
        nodes { a = neg(x); last = exp(a); y = elu(last, alpha=-0.5); } outputs { y; } }";
    assert_eq!(
        &chain!("c", f16, 3, -0.5, x -> neg -> a, a -> exp -> last),
        check(text).unwrap().graph()
    );
    assert_eq!(forward!(include_wg, "examples/models/tiny.webnn").nodes.len(), 2);
    let string = forward!(
        wg,
        "webnn_graph \"s\" v1 { inputs { x: f32[]; } nodes { y = x; } outputs { y } }"
    );
    assert_eq!(string.nodes[0].op, "identity");
}

#[test]
fn embed_makes_a_graph_self_contained() {
    let graph = include_wg!(
        "examples/models/tiny.webnn",
        weights = "examples/models/tiny.safetensors",
        embed
    );
    let bias = [0.5_f32, -0.5].map(f32::to_le_bytes).concat();
    assert_eq!(graph.consts["b"].init, ConstInit::InlineBytes { bytes: bias });
    let options = Options::new().weights("examples/models/tiny.safetensors").embed();
    assert_eq!(&graph, check_file("examples/models/tiny.webnn", &options).unwrap().graph());
    assert_eq!(graph, embedded::graph());

    let checked_only = wg! {
        #[weights = "examples/models/tiny.safetensors"]
        #[allow(unread_weights)]
        webnn_graph "g" v1 { consts { fc_bias: f32[2]; } nodes { y = neg(fc_bias); } outputs { y; } }
    };
    assert_eq!(checked_only.consts["fc_bias"].init, ConstInit::Weights { r#ref: "fc_bias".into() });
}

#[test]
fn a_path_may_be_put_together() {
    macro_rules! model {
        ($name:ident, $folder:expr) => {
            include_wg!(
                ::core::concat!($folder, '/', stringify!($name), ".webnn",),
                weights = concat!(concat!($folder, "/"), stringify!($name), ".safetensors"),
                embed
            )
        };
    }
    let folder = model!(tiny, concat!(env!("CARGO_MANIFEST_DIR"), "/examples/models"));
    assert_eq!([folder, joined::graph()], [embedded::graph(), embedded::graph()]);
}

wg_module! {
    #[weights = concat!(std::env!("CARGO_MANIFEST_DIR", "use cargo"), "/examples/models/tiny.safetensors")]
    #[allow(unused, reason = "rustc would warn of a reason without a lint")]
    mod joined = concat!("examples/models/", "tiny.webnn"), embed;

    /// The user's own documentation comes first.
    pub mod from_file = "tests/forms/everything.webnn";

    #[weights = "examples/models/tiny.safetensors"]
    #[allow(clippy::all, unknown_op, dead_code)]
    pub(crate) mod embedded = "examples/models/tiny.webnn", embed;

    pub mod names {
        #[allow(unused, unknown_op)]
        webnn_graph "`names`\n```" v2 {
            inputs {
                /enc/layer.0: f32[2, 3];
                "in:0": i64[dyn("n", 8), 4];
                type: f16[];
                self: u4[3];
                inputIds: u8[1];
                "高": u8[2];
                "幅": u8[3];
            }
            nodes { "683" = concat(["in:0", "in:0"], axis = 0); hidden = mine(type); }
            outputs { "683"; hidden; renamed = "683"; }
        }
    }
}

#[test]
fn a_module_has_the_types_as_constants() {
    use names::{inputs, outputs};

    let rows: [[inputs::enc_layer_0::Elem; inputs::enc_layer_0::SHAPE[1]]; 2] = [[0_f32; 3]; 2];
    assert_eq!(rows.as_flattened().len(), inputs::enc_layer_0::LEN);
    let buffer: [inputs::in_0::Elem; inputs::in_0::MAX_LEN] = [0_i64; 32];
    assert_eq!((buffer.len(), inputs::in_0::NAME), (32, "in:0"));
    assert_eq!(
        (inputs::type_::DATA_TYPE, inputs::type_::SHAPE, inputs::type_::LEN),
        (DataType::Float16, [], 1)
    );
    assert_eq!((inputs::self_::LEN, inputs::inputIds::NAME), (3, "inputIds"));
    assert_eq!((inputs::高::LEN, inputs::幅::NAME), (2, "幅"));
    assert_eq!((outputs::_683::MAX_SHAPE, outputs::renamed::MAX_LEN), ([16, 4], 64));
    assert_eq!((outputs::hidden::NAME, names::graph().nodes.len()), ("hidden", 2));
}

wg_module! {
    #[allow(unknown_op)]
    mod custom {
        webnn_graph "custom" v2 {
            inputs { x: f32[dyn("n", 8), 2]; }
            nodes { h: f16[dyn("n", 8), _, 3] = mish(x); y = neg(h); }
            outputs { y; }
        }
    }

    #[expect(invalid_option, non_snake_case, reason = "the lint is rustc's")]
    mod Invalid {
        webnn_graph "g" v1 { inputs { x: f32[2]; } nodes { y = softmax(x, axis = 1); } outputs { y; } }
    }
}

#[test]
fn checked_keeps_the_settings_and_the_assertions() {
    let shown = custom::graph().check().unwrap_err().to_string();
    assert!(shown.contains(r#"allow("unknown_op")"#) && shown.contains("`checked()`"), "{shown}");
    let checked = custom::checked();
    assert_eq!(checked.graph(), &custom::graph());
    assert_eq!(checked.type_of("y").unwrap().to_string(), "f16[n, ?, 3]");
    assert_eq!(checked.specialize(&[("n", 5)]).unwrap().type_of("y").unwrap().max_shape()[0], 5);
    assert_eq!(embedded::checked().into_graph(), embedded::graph());
    assert_eq!(from_file::checked().type_of("y"), check(TEXT).unwrap().type_of("y"));
}

#[test]
fn expect_keeps_an_invalid_graph_as_it_is_written() {
    let text = "webnn_graph \"g\" v1 { inputs { x: f32[2]; } nodes { y = softmax(x, axis = 1); } outputs { y; } }";
    assert_eq!(Invalid::graph(), parse_wg_text(text).unwrap());
    let twice = wg! {
        #[expect(unknown_op, missing_weight)]
        #[weights = "examples/models/tiny.safetensors"]
        webnn_graph "g" v1 { consts { w: f32[2]; } nodes { y = mish(w); } outputs { y; } }
    };
    assert_eq!(twice.nodes[0].op, "mish");
    assert_eq!(
        include_wg!("tests/ui/files/misspelt.webnn", expect(unknown_op)).nodes[0].op,
        "rleu"
    );
}

#[test]
fn embed_takes_each_tensor_from_its_shard() {
    let graph = wg! {
        #[weights = "tests/forms/sharded/model.safetensors.index.json"]
        #[embed]
        webnn_graph "g" v1 {
            consts { a: u8[2] @weights("third"); b: u8[2] @weights("second"); }
            nodes { y = add(a, b); }
            outputs { y; }
        }
    };
    let bytes = |bytes: [u8; 2]| ConstInit::InlineBytes { bytes: bytes.into() };
    assert_eq!(
        [&graph.consts["a"].init, &graph.consts["b"].init],
        [&bytes([3, 3]), &bytes([2, 2])]
    );
}

wg_module! {
    #[target = "portable"]
    #[target = concat!("tests/forms/", "only_relu.json")]
    #[expect(deprecated, reason = "this is how `needs_static_sizes` reaches rustc")]
    mod held {
        webnn_graph "g" v2 { inputs { x: f32[dyn("n", 8)]; } nodes { y = relu(x); } outputs { y; } }
    }
}

#[test]
fn a_target_is_held_at_build_time_and_kept_by_checked() {
    let checked = held::checked();
    assert_eq!(
        checked.warnings().map(webnn_wg::Diagnostic::code).collect::<Vec<_>>(),
        ["needs_static_sizes"]
    );
    assert_eq!(checked.specialize(&[("n", 2)]).unwrap().warnings().count(), 0);
    include_wg!("examples/models/tiny.webnn", target = "portable", target = "chromium-158-litert");
    include_wg!(
        "examples/models/tiny.webnn",
        target = "tests/forms/only_relu.json",
        expect(unsupported)
    );
}
