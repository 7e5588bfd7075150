//! Writes constants: as numbers, as base64, or as a look into the weights.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use wg_runtime::Value;
use wg_runtime::plan::Data;

use super::Writer;
use super::literal::{WIDTH, array, array_type, descriptor, element, string};
use crate::graph::{Graph, Whereabouts};
use crate::model::{DataType, Number};

/// Nobody reads more, and base64 is shorter.
const MOST_LISTED: usize = 64;

impl Writer {
    pub(super) fn constant(&mut self, constant: Value, data: &Data, graph: &Graph) {
        let start = format!("const {} = ", self.declare(constant));
        let elements = match data {
            Data::Weights(name) => {
                let found = weight(constant, name, graph.whereabouts.get(name));
                return self.statement(&format!("{start}{found};"));
            }
            Data::Bytes(bytes) => stored(constant, bytes),
            Data::Fill(number) => filled(constant, *number),
        };
        let (start, descriptor) = (start + "builder.constant(", descriptor(constant));
        if start.len() + descriptor.len() + elements.len() + ", );".len() <= WIDTH {
            self.statement(&format!("{start}{descriptor}, {elements});"));
        } else {
            self.statement(&format!("{start}\n  {descriptor},\n  {elements},\n);"));
        }
    }
}

/// A call of the function that `safetensors.js` or `manifest.js` gives.
fn weight(constant: Value, name: &str, whereabouts: Option<&Whereabouts>) -> String {
    let (data_type, shape) = (constant.data_type(), constant.shape());
    let (name, place) = match whereabouts {
        None => (name, String::new()),
        Some(Whereabouts::Offset(offset)) => {
            let (item, length) = storage(constant);
            (name, format!(", {offset}, {}", length as u64 * u64::from(item.bits() / 8)))
        }
        Some(Whereabouts::Shard { stored_as, header_hash }) => {
            (stored_as.as_str(), format!(", {header_hash:#x}"))
        }
    };
    format!("weight({}, \"{}\", {shape:?}{place})", string(name), data_type.long_name())
}

/// The type and the length of the array that holds a tensor. 4-bit elements go two to a byte.
fn storage(constant: Value) -> (DataType, usize) {
    match constant.data_type().bits() {
        4 => (DataType::Uint8, constant.element_count().div_ceil(2)),
        _ => (constant.data_type(), constant.element_count()),
    }
}

fn stored(constant: Value, bytes: &[u8]) -> String {
    let (item, length) = storage(constant);
    let at = |index| Number::stored(bytes, item, index);
    let width = item.bits() as usize / 8;
    if bytes[width..] == bytes[..bytes.len() - width] {
        repeated(item, length, at(0))
    } else if length <= MOST_LISTED {
        format!("new {}({})", array_type(item), array(length, &|index| element(at(index), item)))
    } else {
        format!("Uint8Array.fromBase64(\"{}\")", STANDARD.encode(bytes))
    }
}

fn filled(constant: Value, number: Number) -> String {
    let (item, length) = storage(constant);
    match number {
        Number::Integer(nibble) if item != constant.data_type() => {
            repeated(item, length, Number::Integer((nibble & 0xf) * 0x11))
        }
        number => repeated(item, length, number),
    }
}

fn repeated(item: DataType, length: usize, number: Number) -> String {
    let (array, element) = (array_type(item), element(number, item));
    match length {
        1 => format!("new {array}([{element}])"),
        _ => format!("new {array}({length}).fill({element})"),
    }
}
