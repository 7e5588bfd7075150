//! What each call of the library gave, so that the same call makes no new nodes.

use std::collections::HashMap;

use super::value::Value;
use crate::syntax::tree::FunctionId;

/// A call with more values in its arguments is not remembered.
const MAX_WEIGHT: usize = 256;

/// By a hash of the call.
#[derive(Default)]
pub(super) struct Memory(HashMap<u64, Remembered>);

struct Remembered {
    function: FunctionId,
    arguments: Vec<Option<Value>>,
    result: Value,
}

impl Memory {
    /// `None` for a call that is not worth remembering.
    pub(super) fn key(function: FunctionId, arguments: &[Option<Value>]) -> Option<u64> {
        let mut hash = function.index() as u64;
        for argument in arguments {
            match argument {
                Some(value) if value.weight() > MAX_WEIGHT => return None,
                Some(value) => mix(&mut hash, value),
                None => add(&mut hash, 0),
            }
        }
        Some(hash)
    }

    pub(super) fn recall(
        &self,
        key: u64,
        function: FunctionId,
        arguments: &[Option<Value>],
    ) -> Option<&Value> {
        let known = self.0.get(&key).filter(|known| known.function == function)?;
        for pair in known.arguments.iter().zip(arguments) {
            match pair {
                (Some(a), Some(b)) if is_same(a, b) => {}
                (None, None) => {}
                _ => return None,
            }
        }
        Some(&known.result)
    }

    pub(super) fn keep(
        &mut self,
        key: u64,
        function: FunctionId,
        arguments: Vec<Option<Value>>,
        result: Value,
    ) {
        self.0.insert(key, Remembered { function, arguments, result });
    }
}

fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Tensor(a), Value::Tensor(b)) => (a.id, a.graph) == (b.id, b.graph),
        (Value::Text(a, a_reach), Value::Text(b, b_reach)) => a == b && a_reach == b_reach,
        (Value::List(a), Value::List(b)) => {
            a.items.len() == b.items.len()
                && a.items.iter().zip(&b.items).all(|(a, b)| is_same(a, b))
        }
        _ => a.is_same(b),
    }
}

fn add(hash: &mut u64, part: u64) {
    *hash = (hash.rotate_left(23) ^ part).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
}

/// The standard hasher is several times as slow in a build that is not optimized, as a macro's is.
fn mix(hash: &mut u64, value: &Value) {
    match value {
        Value::Tensor(tensor) => add(hash, !(tensor.id.0 as u64)),
        Value::Number(number, _) => add(hash, number.to_f64().to_bits()),
        Value::Bool(flag) => add(hash, 1 + u64::from(*flag)),
        Value::DataType(data_type) => add(hash, 3 + *data_type as u64),
        Value::Text(text, _) => text.bytes().for_each(|byte| add(hash, byte.into())),
        Value::Dyn(size) => size.name.bytes().for_each(|byte| add(hash, byte.into())),
        Value::Size(size) => add(hash, size.fingerprint()),
        Value::List(list) => {
            add(hash, list.items.len() as u64);
            list.items.iter().for_each(|item| mix(hash, item));
        }
        _ => add(hash, 0),
    }
}
