//! An open rule is reported when the data meets it, and only then.

use webnn_wg::check;
use wg_reference::OpenRule::{self, *};

use crate::common::graph;

fn met(consts: &str, nodes: &str) -> Option<OpenRule> {
    let plan = check(&graph("", consts, nodes)).unwrap().plan().unwrap();
    wg_reference::run(&plan, &|_| None).unwrap()[0].open_rule
}

#[test]
#[rustfmt::skip]
fn each_rule_is_met_by_one_element_and_not_by_its_neighbour() {
    let image = "reshape(x, newShape = [1, 1, 1, 2])";
    let scale = "expand(abs(gather(x, cast(0 * reduceMin(x), to = i32))), newShape = [1])";
    for (rule, ty, call, meets, misses) in [
        (IntegerDivision, "i32", "x / reverse(x)", "5, 0", "5, 1"),
        (IntegerDivision, "i8", "x / reverse(x)", "-128, -1", "-127, -1"),
        (IntegerOverflow, "u8", "x + x", "1, 128", "1, 127"),
        (IntegerOverflow, "i64", "neg(x)", "1, -9223372036854775808", "1, -9223372036854775807"),
        (IntegerOverflow, "u64", "reduceProduct(tile(x, repetitions = [4]))", "1, 4294967296", "0, 4294967296"),
        (IntegerOverflow, "u64", "pow(x, reverse(x))", "2, 256", "2, 63"),
        (NegativeExponent, "i32", "pow(x, x)", "2, -1", "2, 0"),
        (CastOutOfRange, "f32", "cast(x, to = u8)", "-1, 3", "-0.9, 255.9"),
        (CastOutOfRange, "f16", "cast(x, to = i64)", "nan, 3", "65504, 3"),
        (ScatteredTwice, "i32", "scatterElements(x, x, x)", "1, -1", "1, -2"),
        (NanInExtreme, "f32", "relu(x)", "nan, 1", "inf, 1"),
        (NanInExtreme, "f32", "argMax(x, axis = 0)", "1, nan", "1, 1"),
        (NanInExtreme, "f32", "isNaN(exp(reduceMin(x)))", "1, nan", "1, -inf"),
        (IntegerInterpolation, "u8", &format!("resample2d({image}, mode = \"linear\", sizes = [1, 4])"), "0, 2", "0, 4"),
        (QuantizedNan, "f32", &format!("quantizeLinear(x, {scale})"), "0, 1", "1, 2"),
    ] {
        let with = |values| met(&format!("x: {ty}[2] @values([{values}]);"), &format!("y = {call};"));
        assert_eq!((with(meets), with(misses)), (Some(rule), None), "{call}");
    }
    let pool = |top| format!("y = l2Pool2d({image}, windowDimensions = [2, 2], padding = [{top}, 0, 0, 0]);");
    let with = |top| met("x: f32[2] @scalar(1);", &pool(top));
    assert_eq!((with(2), with(1)), (Some(EmptyWindow), None));
    assert_eq!(met("x: i32[] @scalar(300);", "y = cast(x, to = u8);"), None);
}

#[test]
fn a_rule_reaches_only_the_outputs_that_depend_on_its_node() {
    let text = "webnn_graph \"g\" v2 { consts { x: u8[] @scalar(200); } \
        nodes { a = cast(x + x, to = f32); b = x - x; } outputs { a; b; } }";
    let outputs = wg_reference::run(&check(text).unwrap().plan().unwrap(), &|_| None).unwrap();
    assert!(outputs.iter().map(|output| output.open_rule).eq([Some(IntegerOverflow), None]));
}
