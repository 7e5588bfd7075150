//! Copies and casts.

use super::prelude::*;

pub(super) fn identity(node: &Node) -> Outcome {
    Ok(vec![node.copy_of_input()?])
}

pub(super) fn cast(node: &Node) -> Outcome {
    let to = node.result.data_type();
    if to.integer_range().is_none() {
        // Storing it rounds it.
        return node.map(&|x| x);
    }
    node.map(&|x| match x {
        Integer(integer) => Integer(low_bits(integer as u64, to)),
        Float(float) => {
            let (truncated, saturated) = (x.integer(), saturate(x.integer(), to));
            if float.is_nan() || saturated != truncated {
                node.meet(OpenRule::CastOutOfRange);
            }
            Integer(saturated)
        }
    })
}
