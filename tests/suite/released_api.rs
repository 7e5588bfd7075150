//! The public API of the releases cedab91 and 87f7783, spelled out. If this file stops compiling, so
//! does some user's program: mend the API, not the test.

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
    Case, Checked, ConstDecl, ConstInit, DataType, Diagnostic, Diagnostics, Dimension,
    DynamicDimension, GraphJson, Mismatch, Node, OperandDesc, Options, Tensor, TensorType, Tensors,
    Token, TokenClass, include_wg, wg, wg_module,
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
    webnn_wg::check_json => fn(&str, &Options) -> Outcome<Checked>;
    webnn_wg::tokenize => fn(&str) -> Vec<Token>;
    webnn_wg::highlight_ansi => fn(&str) -> String;
    webnn_wg::highlight_html => fn(&str) -> String;

    GraphJson::check => fn(&GraphJson) -> Outcome<Checked>;
    GraphJson::check_with => fn(&GraphJson, &Options) -> Outcome<Checked>;
    GraphJson::to_wg_text => fn(&GraphJson) -> Outcome<String>;
    GraphJson::set_const => fn(&mut GraphJson, &str, Tensor) -> Outcome<()>;
    Node::results => fn(&Node) -> &[String];
    str::parse => fn(&str) -> Result<DataType, Diagnostic>;

    Options::target => fn(Options, &str) -> Options;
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
    Checked::conditions => fn(&Checked) -> Vec<String>;
    Checked::cases => fn(&Checked) -> &[Case];
    Checked::to_js => fn(&Checked) -> Outcome<String>;

    Case::name => fn(&Case) -> &str;
    Case::graph => fn(&Case) -> &GraphJson;
    Case::inputs => fn(&Case) -> &BTreeMap<String, Tensor>;
    Case::expected => fn(&Case) -> &Tensors;
    Case::verify => fn(&Case, &Tensors) -> Result<(), Mismatch>;

    Tensor::new::<f32> => fn(&[usize], &[f32]) -> Outcome<Tensor>;
    Tensor::new => fn(&[usize], &[i64]) -> Outcome<Tensor>;
    Tensor::new => fn(&[usize], &[u64]) -> Outcome<Tensor>;
    Tensor::new => fn(&[usize], &[i32]) -> Outcome<Tensor>;
    Tensor::new => fn(&[usize], &[u32]) -> Outcome<Tensor>;
    Tensor::new => fn(&[usize], &[i8]) -> Outcome<Tensor>;
    Tensor::new => fn(&[usize], &[u8]) -> Outcome<Tensor>;
    Tensor::from_bytes => fn(DataType, &[usize], Vec<u8>) -> Outcome<Tensor>;
    Tensor::data_type => fn(&Tensor) -> DataType;
    Tensor::shape => fn(&Tensor) -> &[usize];
    Tensor::bytes => fn(&Tensor) -> &[u8];
    Tensor::to_f64 => fn(&Tensor) -> Vec<f64>;

    TensorType::rank => fn(&TensorType) -> usize;
    TensorType::data_type => fn(&TensorType) -> DataType;
    TensorType::static_shape => fn(&TensorType) -> Option<Vec<u32>>;
    TensorType::max_shape => fn(&TensorType) -> Vec<u32>;

    Diagnostic::code => fn(&Diagnostic) -> &str;
    Diagnostic::message => fn(&Diagnostic) -> &str;
    Diagnostic::line => fn(&Diagnostic) -> Option<usize>;
    Diagnostic::column => fn(&Diagnostic) -> Option<usize>;
    Diagnostic::is_error => fn(&Diagnostic) -> bool;
    Diagnostic::help => fn(&Diagnostic) -> Option<&str>;
    Diagnostic::range => fn(&Diagnostic) -> Option<Range<usize>>;
    IntoIterator::into_iter => fn(&'static Diagnostics) -> std::slice::Iter<'static, Diagnostic>;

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

    fn root(options: Options, folder: impl Into<PathBuf>) -> Options {
        options.root(folder)
    }

    fn set(options: Options, name: &str, value: impl Display) -> Options {
        options.set(name, value)
    }

    fn warnings(checked: &Checked) -> impl Iterator<Item = &Diagnostic> + Send + Sync {
        checked.warnings()
    }

    fn edges(checked: &Checked) -> impl Iterator<Item = (usize, usize)> + Send + Sync {
        checked.edges()
    }

    fn errors(diagnostics: &Diagnostics) -> impl Iterator<Item = &Diagnostic> + Send + Sync {
        diagnostics.errors().chain(diagnostics.warnings())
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
    [Diagnostic, Diagnostics, Mismatch]: [Error];
    [Tensor]: [Eq];
    [Case]: [PartialEq];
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

/// A runner's error need only be `Debug`.
fn echo(_: &GraphJson, inputs: &Tensors) -> Result<Tensors, ()> {
    Ok([("y".to_owned(), inputs.get("x").ok_or(())?.clone())].into())
}

wg_module! {
    #[set(N = 1 + 1, T = i32)]
    #[target = "portable"]
    #[target = "rustnn-0.6"]
    #[runner(echo)]
    mod tested {
        webnn_graph "g" v2 {
            params { N = 1; T = f32; RATE = 0.5; IS_ON = true; TITLE = "a"; }
            inputs { x: T[N]; }
            nodes { y = identity(x); }
            outputs { y; }
            test "is copied" @ulp(1) @atol(0.1) @rtol(0.1) { inputs { x = 1; } outputs { y = 1; } }
            test "is empty" @error(invalid_shape) { params { N = 0; } }
        }
    }
    #[expect(unknown_name)]
    mod expected { webnn_graph "g" v1 { inputs { x: f32[2]; } outputs { y; } } }
}

#[test]
fn a_module_keeps_its_parameters_and_cases() {
    use tested::params::{IS_ON, N, RATE, T, TITLE};
    let parameters: (usize, DataType, f64, bool, &str) = (N, T, RATE, IS_ON, TITLE);
    assert_eq!(parameters, (2, DataType::Int32, 0.5, true, "a"));
    let (checked, cases): (Checked, Vec<Case>) = (tested::checked(), tested::cases());
    assert_eq!(checked.cases(), cases);
    assert_eq!(cases[0].name(), "is copied");
    assert!(expected::graph().check().is_err());
}

#[test]
fn a_dependency_on_the_first_version_still_matches() {
    let version = env!("CARGO_PKG_VERSION");
    assert!(version.strip_prefix("0.1.").is_some_and(|patch| patch.parse::<u32>().is_ok()));
}

#[test]
fn a_float_without_a_suffix_is_an_f32() {
    assert_eq!(Tensor::new(&[1], &[0.5]).unwrap().data_type(), DataType::Float32);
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
    let joined = include_wg!(
        concat!(env!("CARGO_MANIFEST_DIR"), "/examples/models/", stringify!(tiny), ".webnn"),
        target = "portable"
    );
    assert_eq!(joined.outputs, embedded.outputs);
}

const ERRORS: &str = "syntax limit invalid_json unreadable_file invalid_setting \
    unsupported_version unknown_dtype invalid_number literal_operand invalid_name duplicate_name \
    duplicate_option unknown_name use_before_definition invalid_shape invalid_constant \
    conflicting_bounds operand_count result_count missing_option invalid_option dtype_mismatch \
    rank_mismatch shape_mismatch type_assertion unknown_type invalid_weights missing_weight \
    weight_mismatch invalid_size unprintable name_collision unsupported invalid_expression \
    invalid_call failed_assertion invalid_test";
const ALLOWABLE: &str = "unknown_op unknown_option fixed_dynamic_size no_outputs \
    passthrough_output implied_splits ignored_bound dyn_in_v1 unused size_limit unknown_size \
    unproven_sizes suspect_value duplicate_id odd_weights needs_static_sizes";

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
