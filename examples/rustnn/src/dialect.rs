//! Each spelling that the checked graph replaces. As written, rustnn would misread or refuse it.

use webnn_wg::wg;

use crate::Case;

/// `x` is `[[1, 2], [3, 5]]`, in the shape given.
macro_rules! case {
    ($name:literal, $shape:tt, { $($consts:tt)* }, { $($nodes:tt)* }, $expected:expr) => {
        Case {
            name: $name,
            graph: wg! {
                #[allow(implied_splits)]
                webnn_graph "dialect" v1 {
                    inputs { x: f32 $shape; }
                    consts { $($consts)* }
                    nodes { $($nodes)* }
                    outputs { y; }
                }
            },
            inputs: vec![("x", vec![1.0, 2.0, 3.0, 5.0])],
            expected: Vec::from($expected),
        }
    };
}

#[rustfmt::skip]
pub fn cases() -> Vec<Case> {
    // The four numbers have the mean 2.75 and the variance 2.1875.
    let standardized = [1.0, 2.0, 3.0, 5.0].map(|x: f32| (x - 2.75) / 2.1875_f32.sqrt());
    vec![
        case!("positional scale and bias", [2, 2], { s: f32[2] @scalar(10); b: f32[2] @scalar(100); },
            { y = layerNormalization(x, s, b, axes = [1], epsilon = 0); }, [90.0, 110.0, 90.0, 110.0]),
        case!("positional scale and bias, by instance", [1, 1, 2, 2], { s: f32[1] @scalar(2); b: f32[1] @scalar(1); },
            { y = instanceNormalization(x, s, b, epsilon = 0); }, standardized.map(|x| 2.0 * x + 1.0)),
        case!("positional c", [2, 2], { c: f32[2] @values([10, 20]); },
            { y = gemm(x, x, c); }, [17.0, 32.0, 28.0, 51.0]),
        case!("k", [2, 2], {},
            { y = triangular(x, k = 1); }, [0.0, 2.0, 0.0, 0.0]),
        case!("roundingType", [1, 1, 1, 4], {},
            { y = maxPool2d(x, windowDimensions = [1, 3], strides = [1, 2], roundingType = "ceil"); }, [3.0, 5.0]),
        case!("autoPad, upper", [1, 1, 2, 2], { w: f32[1, 1, 2, 2] @scalar(1); },
            { y = conv2d(x, w, autoPad = "same-upper"); }, [11.0, 7.0, 8.0, 5.0]),
        case!("autoPad, lower", [1, 1, 2, 2], { w: f32[1, 1, 2, 2] @scalar(1); },
            { y = conv2d(x, w, autoPad = "same-lower"); }, [1.0, 3.0, 4.0, 11.0]),
        case!("autoPad, transposed", [1, 1, 1, 4], { w: f32[1, 1, 1, 2] @values([1, 10]); },
            { y = convTranspose2d(x, w, autoPad = "same-upper"); }, [1.0, 12.0, 23.0, 35.0]),
        case!("autoPad, pooling", [1, 1, 1, 4], {},
            { y = maxPool2d(x, windowDimensions = [1, 2], autoPad = "same-upper"); }, [2.0, 3.0, 5.0, 5.0]),
        // From 2048 on, f16 has only even numbers.
        case!("type=f16", [4], { k: f32[] @scalar(2048.25); },
            { y = cast(cast(add(x, k), type = f16), type = f32); }, [2050.0, 2050.0, 2052.0, 2054.0]),
        case!("a short type name", [4], { k: f32[] @scalar(2); },
            { y = cast(cast(div(x, k), to = i32), to = f32); }, [0.0, 1.0, 1.0, 2.0]),
        case!("reshape with axes", [2, 1, 2], {},
            { y = transpose(reshape(x, axes = [1])); }, [1.0, 3.0, 2.0, 5.0]),
        case!("a constant node", [2, 2], {},
            { y = mul(x, constant(dataType = "float32", shape = [2], data = "AAAAQAAAgL8=")); }, [2.0, -2.0, 6.0, -5.0]),
        // Narrowing keeps the low byte, which is 1; through f32 it would be 0.
        case!("an integer that f32 cannot hold", [4], { odd: i32[] @scalar(16777217); },
            { y = add(x, cast(cast(odd, to = "uint8"), to = "float32")); }, [2.0, 3.0, 4.0, 6.0]),
        case!("split without splits", [4], {},
            { [a, b] = split(x); y = sub(b, a); }, [2.0, 3.0]),
        case!("an integer written as a float", [2, 2], {},
            { y = cumulativeSum(x, axis = 1.0); }, [1.0, 3.0, 3.0, 8.0]),
        case!("an empty layout", [1, 1, 1, 4], { w: f32[1, 1, 1, 1] @scalar(1); },
            { y = conv2d(x, w, inputLayout = "", strides = [1, 2]); }, [1.0, 3.0]),
        case!("an alias, and infinite bounds", [4], { low: f32[] @scalar(-inf); },
            { same = x; y = clamp(max(same, low), minValue = 2, maxValue = inf); }, [2.0, 2.0, 3.0, 5.0]),
    ]
}
