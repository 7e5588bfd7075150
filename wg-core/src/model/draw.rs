//! The numbers of `random`. Tests in users' code rest on them, so they never change.

use super::{Number, Tensor, pack};

/// All that a drawn tensor depends on.
#[derive(Clone)]
pub(crate) struct Draw {
    /// The lowest and the highest element, in the tensor's type.
    pub ends: Tensor,
    pub seed: u64,
    pub name: String,
    pub shape: Vec<usize>,
}

/// One step of SplitMix64.
fn next(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mut bits = *state;
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Draw {
    pub(crate) fn tensor(&self) -> Tensor {
        /// Elements that are packed at once. It is even, so 4-bit ones fill their bytes.
        const RUN: usize = 4096;
        let mut state = self.seed;
        for byte in self.name.bytes() {
            state = next(&mut state) ^ u64::from(byte);
        }
        let (data_type, ends) = (self.ends.data_type(), (self.ends.number(0), self.ends.number(1)));
        let (mut left, mut bytes) = (self.shape.iter().product::<usize>(), Vec::new());
        let mut run = Vec::with_capacity(left.min(RUN));
        while left > 0 {
            run.clear();
            for _ in 0..left.min(RUN) {
                run.push(between(ends, next(&mut state)).cast(data_type).exact_bits(data_type));
            }
            left -= run.len();
            bytes.append(&mut pack(&run, data_type));
        }
        Tensor::from_parts(data_type, self.shape.clone(), bytes)
    }
}

fn between(ends: (Number, Number), bits: u64) -> Number {
    match ends {
        (Number::Integer(low), Number::Integer(high)) => {
            Number::Integer(low + (((high - low + 1) as u128 * u128::from(bits)) >> 64) as i128)
        }
        (low, high) => {
            let (low, high) = (low.to_f64(), high.to_f64());
            let share = (bits >> 11) as f64 / (1_u64 << 53) as f64;
            Number::Float((low + (high - low) * share).min(high))
        }
    }
}
