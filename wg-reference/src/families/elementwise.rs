//! Operators whose every element comes from the elements at the same place.

use super::prelude::*;

fn binary(node: &Node, function: &dyn Fn(Wide, Wide) -> Wide) -> Outcome {
    let (a, b) = (node.broadcast("a"), node.broadcast("b"));
    node.each(&|index| function(a.get(index), b.get(index)))
}

fn test(node: &Node, holds: fn(Wide) -> bool) -> Outcome {
    let a = node.operand("a");
    node.each(&|index| holds(a.get(index)).into())
}

pub(super) fn add(node: &Node) -> Outcome {
    binary(node, &|a, b| a + b)
}

pub(super) fn sub(node: &Node) -> Outcome {
    binary(node, &|a, b| a - b)
}

pub(super) fn mul(node: &Node) -> Outcome {
    binary(node, &|a, b| a * b)
}

pub(super) fn div(node: &Node) -> Outcome {
    binary(node, &|a, b| {
        let (Integer(a), Integer(b)) = (a, b) else { return Float(a.float() / b.float()) };
        let exact = a.checked_div(b);
        let quotient = saturate(exact.unwrap_or(0), node.result.data_type());
        if exact != Some(quotient) {
            node.meet(OpenRule::IntegerDivision);
        }
        Integer(quotient)
    })
}

pub(super) fn max(node: &Node) -> Outcome {
    binary(node, &|a, b| node.extreme(a.max(b)))
}

pub(super) fn min(node: &Node) -> Outcome {
    binary(node, &|a, b| node.extreme(a.min(b)))
}

pub(super) fn pow(node: &Node) -> Outcome {
    binary(node, &|base, exponent| match exponent {
        Float(exponent) => Float(libm::pow(base.float(), exponent)),
        Integer(exponent @ 0..) => power(base, exponent),
        Integer(exponent) => {
            node.meet(OpenRule::NegativeExponent);
            if base.abs() == ONE { power(base, -exponent) } else { ZERO }
        }
    })
}

fn power(base: Wide, exponent: i128) -> Wide {
    match exponent {
        0 => ONE,
        _ if exponent & 1 == 0 => power(base * base, exponent >> 1),
        _ => power(base * base, exponent >> 1) * base,
    }
}

pub(super) fn equal(node: &Node) -> Outcome {
    binary(node, &|a, b| (a == b).into())
}

pub(super) fn not_equal(node: &Node) -> Outcome {
    binary(node, &|a, b| (a != b).into())
}

pub(super) fn greater(node: &Node) -> Outcome {
    binary(node, &|a, b| (a > b).into())
}

pub(super) fn greater_or_equal(node: &Node) -> Outcome {
    binary(node, &|a, b| (a >= b).into())
}

pub(super) fn lesser(node: &Node) -> Outcome {
    binary(node, &|a, b| (a < b).into())
}

pub(super) fn lesser_or_equal(node: &Node) -> Outcome {
    binary(node, &|a, b| (a <= b).into())
}

pub(super) fn logical_and(node: &Node) -> Outcome {
    binary(node, &|a, b| (a != ZERO && b != ZERO).into())
}

pub(super) fn logical_or(node: &Node) -> Outcome {
    binary(node, &|a, b| (a != ZERO || b != ZERO).into())
}

pub(super) fn logical_xor(node: &Node) -> Outcome {
    binary(node, &|a, b| ((a != ZERO) != (b != ZERO)).into())
}

pub(super) fn logical_not(node: &Node) -> Outcome {
    test(node, |a| a == ZERO)
}

pub(super) fn is_nan(node: &Node) -> Outcome {
    test(node, Wide::is_nan)
}

pub(super) fn is_infinite(node: &Node) -> Outcome {
    test(node, |a| a.float().is_infinite())
}

pub(super) fn abs(node: &Node) -> Outcome {
    node.map(&Wide::abs)
}

pub(super) fn neg(node: &Node) -> Outcome {
    node.map(&|x| -x)
}

pub(super) fn sign(node: &Node) -> Outcome {
    node.map(&|x| Wide::from(x > ZERO) - Wide::from(x < ZERO))
}

pub(super) fn ceil(node: &Node) -> Outcome {
    node.map_floats(&f64::ceil)
}

pub(super) fn floor(node: &Node) -> Outcome {
    node.map_floats(&f64::floor)
}

pub(super) fn round_even(node: &Node) -> Outcome {
    node.map_floats(&f64::round_ties_even)
}

pub(super) fn cos(node: &Node) -> Outcome {
    node.map_floats(&libm::cos)
}

pub(super) fn sin(node: &Node) -> Outcome {
    node.map_floats(&libm::sin)
}

pub(super) fn tan(node: &Node) -> Outcome {
    node.map_floats(&libm::tan)
}

pub(super) fn erf(node: &Node) -> Outcome {
    node.map_floats(&libm::erf)
}

pub(super) fn exp(node: &Node) -> Outcome {
    node.map_floats(&libm::exp)
}

pub(super) fn log(node: &Node) -> Outcome {
    node.map_floats(&libm::log)
}

pub(super) fn reciprocal(node: &Node) -> Outcome {
    node.map_floats(&|x| 1.0 / x)
}

pub(super) fn sqrt(node: &Node) -> Outcome {
    node.map_floats(&f64::sqrt)
}

pub(super) fn r#where(node: &Node) -> Outcome {
    let condition = node.broadcast("condition");
    let (if_true, if_false) = (node.broadcast("trueValue"), node.broadcast("falseValue"));
    node.each_moved(&|i| if condition.bits(i) != 0 { if_true.bits(i) } else { if_false.bits(i) })
}
