//! The public API of release 0.1.0, spelled out. If this file stops compiling, so does some user's
//! program: mend the API, not the test.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use webnn_wg::{
    Checked, ConstDecl, ConstInit, DataType, Diagnostic, Diagnostics, Dimension, DynamicDimension,
    GraphJson, Node, OperandDesc, Options, TensorType, Token, TokenClass, include_wg, wg,
    wg_module,
};

type Outcome<T> = Result<T, Diagnostics>;
type NamedSize<'a> = (&'a str, u32);

macro_rules! signatures {
    ($($function:expr => $signature:ty;)*) => { $(const _: $signature = $function;)* };
}

signatures! {
    webnn_wg::parse_wg_text => fn(&str) -> Outcome<GraphJson>;
    webnn_wg::check => fn(&str) -> Outcome<Checked>;
    webnn_wg::check_with => fn(&str, &Options) -> Outcome<Checked>;
    webnn_wg::tokenize => fn(&str) -> Vec<Token>;
    webnn_wg::highlight_ansi => fn(&str) -> String;
    webnn_wg::highlight_html => fn(&str) -> String;

    GraphJson::check => fn(&GraphJson) -> Outcome<Checked>;
    GraphJson::check_with => fn(&GraphJson, &Options) -> Outcome<Checked>;
    GraphJson::to_wg_text => fn(&GraphJson) -> Outcome<String>;

    Options::new => fn() -> Options;
    Options::allow => fn(Options, &str) -> Options;
    Options::embed => fn(Options) -> Options;

    Checked::graph => fn(&Checked) -> &GraphJson;
    Checked::into_graph => fn(Checked) -> GraphJson;
    Checked::type_of => for<'a> fn(&'a Checked, &str) -> Option<&'a TensorType>;
    Checked::to_dot => fn(&Checked) -> String;
    Checked::producer => fn(&Checked, &str) -> Option<usize>;
    Checked::consumers => for<'a> fn(&'a Checked, &str) -> Option<&'a [usize]>;
    Checked::predecessors => fn(&Checked, usize, Option<usize>) -> Option<Vec<usize>>;
    Checked::successors => fn(&Checked, usize, Option<usize>) -> Option<Vec<usize>>;
    Checked::in_degree => fn(&Checked, usize) -> Option<usize>;
    Checked::out_degree => fn(&Checked, usize) -> Option<usize>;
    Checked::has_edge => fn(&Checked, usize, usize) -> bool;
    Checked::subgraph => fn(&Checked, &[&str], &[&str]) -> Outcome<Checked>;
    Checked::specialize => fn(&Checked, &[NamedSize]) -> Outcome<Checked>;

    TensorType::data_type => fn(&TensorType) -> DataType;
    TensorType::static_shape => fn(&TensorType) -> Option<Vec<u32>>;
    TensorType::max_shape => fn(&TensorType) -> Vec<u32>;

    Diagnostic::code => fn(&Diagnostic) -> &str;
    Diagnostic::message => fn(&Diagnostic) -> &str;
    Diagnostic::line => fn(&Diagnostic) -> Option<usize>;
    Diagnostic::column => fn(&Diagnostic) -> Option<usize>;

    Token::class => fn(&Token) -> TokenClass;
    Token::range => fn(&Token) -> Range<usize>;
    Token::line => fn(&Token) -> usize;
    Token::column => fn(&Token) -> usize;
}

/// The signatures with `impl Trait`, which no pointer can spell.
#[expect(dead_code, reason = "it only has to compile")]
mod generic {
    use super::*;

    fn check_file(path: impl AsRef<Path>, options: &Options) -> Outcome<Checked> {
        webnn_wg::check_file(path, options)
    }

    fn weights(options: Options, path: impl Into<PathBuf>) -> Options {
        options.weights(path)
    }

    fn warnings(checked: &Checked) -> impl Iterator<Item = &Diagnostic> + Send + Sync {
        checked.warnings()
    }

    fn edges(checked: &Checked) -> impl Iterator<Item = (usize, usize)> + Send + Sync {
        checked.edges()
    }

    fn errors(diagnostics: &Diagnostics) -> impl Iterator<Item = &Diagnostic> + Send + Sync {
        diagnostics.errors()
    }
}

macro_rules! implement {
    ($([$($type:ty),+]: [$($bounds:tt)+];)*) => {
        $(const _: () = {
            const fn require<T>()
            where
                T: $($bounds)+ + Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe,
                T: 'static,
            {
            }
            $(require::<$type>();)+
        };)*
    };
}

implement! {
    [GraphJson, Node]: [PartialEq + Serialize + DeserializeOwned];
    [OperandDesc, ConstDecl, ConstInit]: [Eq + Serialize + DeserializeOwned];
    [Dimension, DynamicDimension]: [Ord + Serialize + DeserializeOwned];
    [DataType]: [Copy + Eq + Hash + Display + Serialize + DeserializeOwned];
    [TensorType]: [Eq + Hash + Display];
    [Checked]: [Sized];
    [Options]: [Default];
    [Diagnostic]: [Display];
    [Diagnostics]: [Error];
    [Token]: [Eq];
    [TokenClass]: [Copy + Eq + Hash];
}

/// Literals and matches that name every field and variant: a new one would break them.
#[test]
fn a_graph_is_built_and_matched_field_by_field() {
    let size = DynamicDimension { name: String::from("n"), max_size: 8_u32 };
    let shape: Vec<Dimension> = vec![Dimension::Dynamic(size), Dimension::Static(1_u32)];
    let constant = |init| ConstDecl { data_type: DataType::Uint8, shape: vec![1_u32], init };
    let graph = GraphJson {
        format: String::from("webnn-graph-json"),
        version: 2_u32,
        name: None::<String>,
        quantized: false,
        inputs: BTreeMap::from([("x".into(), OperandDesc { data_type: DataType::Uint8, shape })]),
        consts: BTreeMap::from([
            ("a".into(), constant(ConstInit::Weights { r#ref: String::from("w") })),
            ("b".into(), constant(ConstInit::Scalar { value: Value::from(1) })),
            ("c".into(), constant(ConstInit::InlineBytes { bytes: vec![7_u8] })),
        ]),
        nodes: vec![Node {
            id: String::from("y"),
            op: String::from("add"),
            inputs: vec![String::from("x"), String::from("a")],
            options: Map::<String, Value>::new(),
            outputs: None::<Vec<String>>,
        }],
        outputs: BTreeMap::from([(String::from("z"), String::from("y"))]),
    };
    let constant = |init| json!({"dataType": "uint8", "shape": [1], "init": init});
    let expected = json!({
        "format": "webnn-graph-json", "version": 2, "quantized": false,
        "inputs": {"x": {"dataType": "uint8", "shape": [{"name": "n", "maxSize": 8}, 1]}},
        "consts": {
            "a": constant(json!({"kind": "weights", "ref": "w"})),
            "b": constant(json!({"kind": "scalar", "value": 1})),
            "c": constant(json!({"kind": "inlineBytes", "bytes": [7]})),
        },
        "nodes": [{"id": "y", "op": "add", "inputs": ["x", "a"], "options": {}, "outputs": null}],
        "outputs": {"z": "y"},
    });
    assert_eq!(serde_json::to_value(&graph).unwrap(), expected);

    let (Dimension::Static(_) | Dimension::Dynamic(_)) = graph.inputs["x"].shape[0];
    let (ConstInit::Weights { .. } | ConstInit::Scalar { .. } | ConstInit::InlineBytes { .. }) =
        graph.consts["a"].init;
}

#[test]
fn enums_keep_their_variants_and_numbers() {
    use DataType::*;
    let all = [Float32, Float16, Int4, Uint4, Int32, Uint32, Int64, Uint64, Int8, Uint8];
    let (Float32 | Float16 | Int4 | Uint4 | Int32 | Uint32 | Int64 | Uint64 | Int8 | Uint8) =
        all[0];
    assert_eq!(all.map(|variant| variant as usize), std::array::from_fn(|index| index));

    use TokenClass::*;
    let all = [Keyword, Operator, Dtype, Name, Option, Number, String, Annotation, Comment];
    assert_eq!(all.map(|variant| variant as usize), std::array::from_fn(|index| index));
}

wg_module! {
    /// Comments and lints pass through.
    #[allow(unused)]
    pub(crate) mod inline {
        webnn_graph "g" v2 {
            inputs { "in:0": f32[2, 3]; type: i64[dyn("n", 16)]; spare: f16[]; }
            nodes { y = gather("in:0", type); }
            outputs { y; }
        }
    }
    #[weights = "examples/models/tiny.safetensors"]
    #[embed]
    mod with_attributes = "examples/models/tiny.webnn";
    pub mod with_arguments = "examples/models/tiny.webnn",
        weights = "examples/models/tiny.safetensors", embed;
    #[unchecked]
    mod invalid { webnn_graph "g" v1 { inputs { x: f32[2]; } outputs { y; } } }
}

#[test]
fn a_module_keeps_its_items() {
    use inline::inputs::{in_0, type_};
    let fixed: (&str, DataType, [usize; 2], usize) =
        (in_0::NAME, in_0::DATA_TYPE, in_0::SHAPE, in_0::LEN);
    assert_eq!(fixed, ("in:0", DataType::Float32, [2, 3], 6));
    let dynamic: ([usize; 2], usize) = (inline::outputs::y::MAX_SHAPE, inline::outputs::y::MAX_LEN);
    assert_eq!(dynamic, ([16, 3], 48));
    let _: (in_0::Elem, type_::Elem) = (0_f32, 0_i64);

    let embedded: fn() -> GraphJson = with_attributes::graph;
    assert_eq!(embedded(), with_arguments::graph());
    assert_eq!(invalid::outputs::y::NAME, "y");
}

#[test]
fn the_macros_keep_their_forms_and_settings() {
    let text =
        r#"webnn_graph "g" v1 { inputs { x: f32[2]; } nodes { y = mish(x); } outputs { y; } }"#;
    let forms: [GraphJson; 3] = [
        wg! {
            #[unchecked]
            webnn_graph "g" v1 { inputs { x: f32[2]; } nodes { y = mish(x); } outputs { y; } }
        },
        wg!(#[allow(unknown_op, unused)] <
            webnn_graph "g" v1 { inputs { x: f32[2]; } nodes { y = mish(x); } outputs { y; } }
        >),
        wg!(
            #[allow(unknown_op)]
            r#"
            webnn_graph "g" v1 { inputs { x: f32[2]; } nodes { y = mish(x); } outputs { y; } } # c
        "#
        ),
    ];
    assert_eq!(forms, [(); 3].map(|()| webnn_wg::parse_wg_text(text).unwrap()));

    let from_files: [GraphJson; 2] = [
        include_wg!("tests/forms/everything.webnn", allow(unused),),
        include_wg!("tests/forms/everything.json", unchecked),
    ];
    assert_eq!(from_files[0].outputs, from_files[1].outputs);
    let embedded: GraphJson = include_wg!(
        "examples/models/tiny.webnn",
        weights = "examples/models/tiny.safetensors",
        embed
    );
    assert_eq!(embedded, with_arguments::graph());
}

const ERRORS: &str = "syntax limit invalid_json unreadable_file invalid_setting \
    unsupported_version unknown_dtype invalid_number literal_operand invalid_name duplicate_name \
    duplicate_option unknown_name use_before_definition invalid_shape invalid_constant \
    conflicting_bounds operand_count result_count missing_option invalid_option dtype_mismatch \
    rank_mismatch shape_mismatch type_assertion unknown_type invalid_weights missing_weight \
    weight_mismatch invalid_size unprintable";
const ALLOWABLE: &str = "unknown_op unknown_option fixed_dynamic_size no_outputs \
    passthrough_output implied_splits ignored_bound dyn_in_v1 unused";

/// Other tests hold each heading of the page to a code, and its example to the checker.
#[test]
fn every_code_is_kept_and_can_be_allowed_as_before() {
    let page = include_str!("../../docs/diagnostics.md");
    for code in ERRORS.split(' ').chain(ALLOWABLE.split(' ')) {
        assert!(page.contains(&format!("\n### {code}\n")), "{code}");
    }
    for code in ALLOWABLE.split(' ') {
        inline::graph().check_with(&Options::new().allow(code)).unwrap();
    }
}
