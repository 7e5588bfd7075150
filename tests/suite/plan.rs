//! The plan, held to the specification's signatures and to the graph that it was made from.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value as Json, json};
use webnn_wg::run::{Argument, Call, Error, ErrorKind, Plan, Value};
use webnn_wg::{Checked, DataType, GraphJson, Options, check, check_with};

use crate::common::cases::all_cases;
use crate::common::{codes, graph};

/// Operators: the arguments in order / those in the dictionary, with `?` if they have no default.
const SIGNATURES: &str = "
add sub mul div max min pow equal notEqual greater greaterOrEqual lesser lesserOrEqual: a b /
logicalAnd logicalOr logicalXor matmul: a b /
logicalNot isNaN isInfinite: a /
abs ceil cos erf exp floor identity log neg reciprocal roundEven sin sign sqrt tan: input /
gelu hardSwish relu sigmoid softplus softsign tanh: input /
argMin argMax: input axis / keepDimensions outputDataType
batchNormalization: input mean variance / scale? bias? axis epsilon
cast: input dataType /
clamp: input / minValue maxValue
concat: inputs axis /
conv2d: input filter / padding strides dilations groups inputLayout filterLayout bias?
convTranspose2d: input filter / padding strides dilations outputPadding outputSizes? groups inputLayout filterLayout bias?
cumulativeSum: input axis / exclusive reversed
dequantizeLinear quantizeLinear: input scale zeroPoint /
elu leakyRelu: input / alpha
expand reshape: input newShape /
gather gatherElements: input indices / axis
gatherND: input indices /
gemm: a b / c? alpha beta aTranspose bTranspose
gru: input weight recurrentWeight steps hiddenSize / bias? recurrentBias? initialHiddenState? resetAfter returnSequence direction layout activations
gruCell: input weight recurrentWeight hiddenState hiddenSize / bias? recurrentBias? resetAfter layout activations
hardSigmoid linear: input / alpha beta
instanceNormalization: input / scale? bias? epsilon layout
layerNormalization: input / scale? bias? axes epsilon
lstm: input weight recurrentWeight steps hiddenSize / bias? recurrentBias? peepholeWeight? initialHiddenState? initialCellState? returnSequence direction layout activations
lstmCell: input weight recurrentWeight hiddenState cellState hiddenSize / bias? recurrentBias? peepholeWeight? layout activations
pad: input beginningPadding endingPadding / mode value
averagePool2d l2Pool2d maxPool2d: input / windowDimensions padding strides dilations layout outputShapeRounding outputSizes?
prelu: input slope /
reduceL1 reduceL2 reduceLogSum reduceLogSumExp reduceMax reduceMean: input / axes keepDimensions
reduceMin reduceProduct reduceSum reduceSumSquare: input / axes keepDimensions
resample2d: input / mode scales sizes? axes
reverse: input / axes
scatterElements: input indices updates / axis
scatterND: input indices updates /
slice: input starts sizes / strides
softmax: input axis /
split: input splits / axis
tile: input repetitions /
transpose: input / permutation
triangular: input / upper diagonal
where: condition trueValue falseValue /";

fn signatures() -> BTreeMap<&'static str, (&'static str, &'static str)> {
    let mut all = BTreeMap::new();
    for (operators, arguments) in SIGNATURES.lines().filter_map(|line| line.split_once(':')) {
        all.extend(operators.split(' ').map(|name| (name, arguments.split_once('/').unwrap())));
    }
    all
}

fn assert_standard(call: Call, (positional, dictionary): (&str, &str)) {
    assert!(call.positional().eq(positional.split_whitespace()), "{call:?}");
    let operands = call.operands().map(|(name, _)| name);
    let mut found = Vec::from_iter(operands.chain(call.options().map(|(name, _)| name)));
    if call.operator() == "concat" {
        found.dedup();
    }
    let declared = positional.split_whitespace().chain(dictionary.split_whitespace());
    let mut wanted = Vec::from_iter(declared.filter_map(|name| match name.strip_suffix('?') {
        Some(optional) => found.contains(&optional).then_some(optional),
        None => Some(name),
    }));
    found.sort_unstable();
    wanted.sort_unstable();
    assert_eq!(found, wanted, "{call:?}");
}

fn id(value: Value) -> String {
    format!("v{}", value.index())
}

fn descriptor(value: Value) -> Json {
    json!({ "dataType": value.data_type(), "shape": value.shape() })
}

fn as_json(argument: Argument) -> Json {
    match argument {
        Argument::Bool(flag) => json!(flag),
        Argument::Int(number) => json!(number),
        Argument::Ints(numbers) => json!(numbers),
        Argument::Float(number) if number.is_finite() => json!(number),
        Argument::Float(number) => json!(number.to_string()),
        Argument::Floats(numbers) => json!(numbers),
        Argument::Word(word) => json!(word),
        Argument::Words(words) => json!(words),
        Argument::DataType(data_type) => json!(data_type),
        other => panic!("{other:?}"),
    }
}

/// The graph that a builder would get from the plan. Its constants are inputs.
fn replay(plan: &Plan) -> GraphJson {
    let node = |call: Call| {
        let mut options =
            Map::from_iter(call.options().map(|(name, value)| (name.to_owned(), as_json(value))));
        let mut inputs = Vec::new();
        for (name, value) in call.operands() {
            match call.positional().any(|positional| positional == name) {
                true => inputs.push(id(value)),
                false => drop(options.insert(name.to_owned(), id(value).into())),
            }
        }
        let outputs = Vec::from_iter(call.results().map(id));
        let op = call.operator();
        json!({ "id": outputs[0], "op": op, "inputs": inputs, "options": options, "outputs": outputs })
    };
    let given = plan.inputs().chain(plan.constants()).map(|value| (id(value), descriptor(value)));
    let outputs = plan.outputs().map(|(name, value)| (name.to_owned(), id(value).into()));
    let graph = json!({
        "format": "webnn-graph-json",
        "version": 1,
        "inputs": Map::from_iter(given),
        "nodes": Vec::from_iter(plan.calls().map(node)),
        "outputs": Map::from_iter(outputs),
    });
    serde_json::from_value(graph).unwrap()
}

fn assert_whole(checked: &Checked, plan: &Plan) {
    let results = plan.calls().flat_map(Call::results);
    let values = Vec::from_iter(plan.inputs().chain(plan.constants()).chain(results));
    assert!(values.iter().map(|value| value.index()).eq(0..values.len()));
    let again = replay(plan).check().unwrap();
    let type_of = |value: Value| format!("{}{:?}", value.data_type(), value.shape());
    for value in values {
        assert_eq!(again.type_of(&id(value)).unwrap().to_string(), type_of(value));
    }
    assert!(again.warnings().all(|warning| warning.code() != "passthrough_output"));
    let exported = BTreeSet::from_iter(plan.outputs().map(|(_, value)| value.index()));
    assert_eq!(exported.len(), checked.graph().outputs.len());
    for (name, value) in plan.outputs() {
        let ty = checked.type_of(&checked.graph().outputs[name]).unwrap();
        assert_eq!(ty.to_string(), type_of(value));
    }
}

#[test]
fn every_accepted_case_has_standard_calls_that_check_again() {
    let (signatures, mut seen) = (signatures(), BTreeSet::new());
    for case in all_cases() {
        let Ok(checked) = case.check() else { continue };
        let plan = checked.plan();
        let Ok(plan) = plan else {
            assert_eq!(codes(&plan), ["invalid_size"], "{}", case.id);
            assert!(case.source.contains("dyn") || !case.set.is_empty(), "{}", case.id);
            continue;
        };
        println!("{}", case.id);
        for call in plan.calls() {
            let (name, signature) = signatures.get_key_value(call.operator()).unwrap();
            assert_standard(call, *signature);
            seen.insert(*name);
        }
        assert_whole(&checked, &plan);
    }
    assert_eq!(seen.len(), 95);
}

fn plan_of(inputs: &str, consts: &str, nodes: &str) -> Plan {
    check(&graph(inputs, consts, nodes)).unwrap().plan().unwrap()
}

#[test]
fn dialect_and_defaults_are_spelt_out() {
    let inputs =
        "x: f32[1, 2, 3, 4]; v: f32[4]; w: f32[1, 2, 1, 1]; b: f32[1]; i: i8[2]; h: f16[2];";
    for (written, ending) in [
        ("squeeze(x)", r#"reshape input="x" newShape=Ints([2, 3, 4])"#),
        ("unsqueeze(v, axes=[0])", r#"reshape input="v" newShape=Ints([1, 4])"#),
        ("reshape(x, new_shape=[24])", r#"reshape input="x" newShape=Ints([24])"#),
        ("round(v)", r#"roundEven input="v""#),
        ("cast(v, to=i8)", "dataType=DataType(Int8)"),
        ("transpose(x)", "permutation=Ints([3, 2, 1, 0])"),
        ("reduceSum(x)", "axes=Ints([0, 1, 2, 3]) keepDimensions=Bool(false)"),
        ("reduceSum(x, axes=[])", "axes=Ints([]) keepDimensions=Bool(false)"),
        ("layerNormalization(x)", "axes=Ints([1, 2, 3]) epsilon=Float(1e-5)"),
        ("layerNormalization(v)", "axes=Ints([]) epsilon=Float(1e-5)"),
        ("slice(v, starts=[1], ends=[3])", "starts=Ints([1]) sizes=Ints([2]) strides=Ints([1])"),
        ("linear(v, beta=2)", "alpha=Float(1.0) beta=Float(2.0)"),
        ("hardSigmoid(h)", "alpha=Float(0.2) beta=Float(0.5)"),
        ("clamp(v, maxValue=6)", "minValue=Float(-inf) maxValue=Float(6.0)"),
        ("clamp(i, minValue=2.5)", "minValue=Int(2) maxValue=Int(127)"),
        ("pad(v, beginningPadding=[0], endingPadding=[1], mode=edge, value=3)", "value=Float(0.0)"),
        (
            "resample2d(x, sizes=[1, 1], scales=[0, 9])",
            "scales=Floats([1.0, 1.0]) sizes=Ints([1, 1]) axes=Ints([2, 3])",
        ),
    ] {
        let plan = plan_of(inputs, "", &format!("y = {written};"));
        let call = format!("{:?}", plan.calls().last().unwrap());
        assert!(call.ends_with(ending), "{written}: {call}");
    }
    for (written, window) in [("maxPool2d(x)", [3, 4]), ("globalMaxPool(x, layout=nhwc)", [2, 3])] {
        let plan = plan_of(inputs, "", &format!("y = {written};"));
        let found = plan.calls().next().unwrap().option("windowDimensions");
        assert_eq!(found, Some(Argument::Ints(&window)));
    }
    for written in ["conv2d(x, w, b)", "conv2d(x, w, bias=b)", "conv2d(x, w, b, bias=b)"] {
        let plan = plan_of(inputs, "", &format!("y = {written};"));
        let operands = plan.calls().flat_map(Call::operands);
        let operands = Vec::from_iter(operands.map(|(role, value)| (role, value.name())));
        assert_eq!(operands, [("input", "x"), ("filter", "w"), ("bias", "b")]);
    }
}

#[test]
fn constants_have_their_bytes_or_their_name() {
    let plan = plan_of(
        "x: f32[2, 3]; spare: f32[];",
        r#"n: i4[3] @scalar(-2); s: f16[3] @scalar(1); w: f32[3] @weights("fc");"#,
        "a = dequantizeLinear(n, s); b = reduceSum(cast(shape(x), to=f32)); y = cast(a, to=f32) * w * b;",
    );
    assert_eq!(plan.inputs().len(), 0);
    let found =
        plan.constants().map(|value| (plan.bytes(value).map(Vec::from), plan.weights_name(value)));
    let mut found = Vec::from_iter(found);
    found.sort();
    let sizes = [2_i64, 3].map(i64::to_le_bytes).concat();
    let bytes = [vec![0, 0], [0, 0x3c].repeat(3), sizes, vec![0xee, 0x0e]];
    assert_eq!(found[0], (None, Some("fc")));
    assert_eq!(found[1..], bytes.map(|bytes| (Some(bytes), None)));

    let (result, other) = (plan.outputs().next().unwrap().1, plan.clone());
    assert_eq!((plan.bytes(result), plan.weights_name(result)), (None, None));
    assert!(other.constants().all(|foreign| plan.bytes(foreign).is_none()));
}

#[test]
fn each_output_is_a_result_of_its_own() {
    let text = r#"webnn_graph "t" v2 {
        inputs { x: u8[2]; }
        nodes { y = max(x, x, label = "both"); }
        outputs { x; y; again = y; }
    }"#;
    let plan = check(text).unwrap().plan().unwrap();
    let calls = Vec::from_iter(plan.calls().map(|call| (call.operator(), call.label())));
    assert_eq!(calls, [("max", "both"), ("identity", "x"), ("identity", "again")]);
    let outputs = plan.outputs().map(|(name, value)| (name, value.index(), value.data_type()));
    assert!(outputs.eq([("x", 2), ("y", 1), ("again", 3)].map(|(n, i)| (n, i, DataType::Uint8))));
}

#[test]
fn what_webnn_cannot_build_is_refused() {
    let options = Options::new().allow("unknown_op").allow("unknown_option");
    for (inputs, nodes, refused) in [
        (r#"x: f32[dyn("n", 4)];"#, "y = relu(x);", &["invalid_size"][..]),
        (r#"x: f32[dyn("n", 4)];"#, "y = shape(x);", &["invalid_size"]),
        ("x: f32[2];", "a = fused(x); y = relu(a);", &["unknown_op"]),
        ("x: f32[2];", "a = fused(x); y = shape(a);", &["unknown_op"]),
        ("x: f32[2];", "y = relu(x, fast = true);", &["unknown_option"]),
        ("x: f32[2];", "a = fused(x); y = relu(x);", &[]),
    ] {
        let checked = check_with(&graph(inputs, "", nodes), &options).unwrap();
        assert_eq!(codes(&checked.plan()), refused, "{nodes}");
    }
}

#[test]
fn plans_and_errors_cross_threads() {
    let plan = plan_of("x: f32[2];", "", "y = relu(x);");
    let error = std::thread::scope(|scope| {
        let name = || plan.inputs().next().unwrap().name();
        scope.spawn(move || Error::new(ErrorKind::Input, name())).join().unwrap()
    });
    assert_eq!((error.kind(), error.to_string()), (ErrorKind::Input, "x".to_owned()));
}
