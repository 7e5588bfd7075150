//! One function for each operator, and one file for each family, as in the checker's table.

mod activation;
mod convolution;
mod elementwise;
mod indexing;
mod lane;
mod layout;
mod matrix;
mod normalization;
mod pooling;
mod quantization;
mod recurrent;
mod reduction;
mod slicing;
mod values;
mod window;

use crate::node::{Node, Outcome};

/// Whether the operator with this name in the specification can be computed.
pub fn has_operator(name: &str) -> bool {
    find(name).is_some()
}

pub(crate) fn find(name: &str) -> Option<fn(&Node) -> Outcome> {
    Some(match name {
        "add" => elementwise::add,
        "sub" => elementwise::sub,
        "mul" => elementwise::mul,
        "div" => elementwise::div,
        "max" => elementwise::max,
        "min" => elementwise::min,
        "pow" => elementwise::pow,
        "equal" => elementwise::equal,
        "notEqual" => elementwise::not_equal,
        "greater" => elementwise::greater,
        "greaterOrEqual" => elementwise::greater_or_equal,
        "lesser" => elementwise::lesser,
        "lesserOrEqual" => elementwise::lesser_or_equal,
        "logicalAnd" => elementwise::logical_and,
        "logicalOr" => elementwise::logical_or,
        "logicalXor" => elementwise::logical_xor,
        "logicalNot" => elementwise::logical_not,
        "isNaN" => elementwise::is_nan,
        "isInfinite" => elementwise::is_infinite,
        "abs" => elementwise::abs,
        "neg" => elementwise::neg,
        "sign" => elementwise::sign,
        "ceil" => elementwise::ceil,
        "floor" => elementwise::floor,
        "roundEven" => elementwise::round_even,
        "cos" => elementwise::cos,
        "sin" => elementwise::sin,
        "tan" => elementwise::tan,
        "erf" => elementwise::erf,
        "exp" => elementwise::exp,
        "log" => elementwise::log,
        "reciprocal" => elementwise::reciprocal,
        "sqrt" => elementwise::sqrt,
        "where" => elementwise::r#where,

        "clamp" => activation::clamp,
        "elu" => activation::elu,
        "gelu" => activation::gelu,
        "hardSigmoid" => activation::hard_sigmoid,
        "hardSwish" => activation::hard_swish,
        "leakyRelu" => activation::leaky_relu,
        "linear" => activation::linear,
        "prelu" => activation::prelu,
        "relu" => activation::relu,
        "sigmoid" => activation::sigmoid,
        "softmax" => activation::softmax,
        "softplus" => activation::softplus,
        "softsign" => activation::softsign,
        "tanh" => activation::tanh,

        "matmul" => matrix::matmul,
        "gemm" => matrix::gemm,

        "conv2d" => convolution::conv2d,
        "convTranspose2d" => convolution::conv_transpose2d,

        "averagePool2d" => pooling::average_pool2d,
        "l2Pool2d" => pooling::l2_pool2d,
        "maxPool2d" => pooling::max_pool2d,
        "resample2d" => pooling::resample2d,

        "batchNormalization" => normalization::batch_normalization,
        "instanceNormalization" => normalization::instance_normalization,
        "layerNormalization" => normalization::layer_normalization,

        "reduceL1" => reduction::reduce_l1,
        "reduceL2" => reduction::reduce_l2,
        "reduceLogSum" => reduction::reduce_log_sum,
        "reduceLogSumExp" => reduction::reduce_log_sum_exp,
        "reduceMax" => reduction::reduce_max,
        "reduceMean" => reduction::reduce_mean,
        "reduceMin" => reduction::reduce_min,
        "reduceProduct" => reduction::reduce_product,
        "reduceSum" => reduction::reduce_sum,
        "reduceSumSquare" => reduction::reduce_sum_square,
        "argMax" => reduction::arg_max,
        "argMin" => reduction::arg_min,
        "cumulativeSum" => reduction::cumulative_sum,

        "reshape" => layout::reshape,
        "transpose" => layout::transpose,
        "expand" => layout::expand,
        "tile" => layout::tile,
        "reverse" => layout::reverse,
        "triangular" => layout::triangular,

        "concat" => slicing::concat,
        "split" => slicing::split,
        "slice" => slicing::slice,
        "pad" => slicing::pad,

        "gather" => indexing::gather,
        "gatherElements" => indexing::gather_elements,
        "gatherND" => indexing::gather_nd,
        "scatterElements" => indexing::scatter_elements,
        "scatterND" => indexing::scatter_nd,

        "quantizeLinear" => quantization::quantize_linear,
        "dequantizeLinear" => quantization::dequantize_linear,

        "gru" => recurrent::gru,
        "gruCell" => recurrent::gru_cell,
        "lstm" => recurrent::lstm,
        "lstmCell" => recurrent::lstm_cell,

        "identity" => values::identity,
        "cast" => values::cast,

        _ => return None,
    })
}

/// What every family's file starts with.
mod prelude {
    pub(super) use super::lane::{Lane, map_lanes, reduce};
    pub(super) use crate::array::{Array, Output, element_or, low_bits, round, saturate};
    pub(super) use crate::layout::{Layout, count};
    pub(super) use crate::memory::{OutOfMemory, zeros};
    pub(super) use crate::node::{Node, Outcome};
    pub(super) use crate::open_rule::OpenRule;
    pub(super) use crate::product::{Lines, multiply};
    pub(super) use crate::wide::Wide::{self, Float, Integer};
    pub(super) use crate::wide::{ONE, ZERO};
}
