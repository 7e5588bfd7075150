//! Writes constants: as numbers, as base64, or as a look into the weights.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::literal::{WIDTH, array, array_type, descriptor, element, string};
use super::{Helper, Writer};
use crate::graph::{Definition, ValueId};
use crate::model::{ConstDecl, ConstInit, DataType, Number, element_count};
use crate::types::TensorType;

/// Nobody reads more, and base64 is shorter.
const MOST_LISTED: u64 = 64;

impl Writer<'_> {
    pub(super) fn constants(&mut self) -> Vec<String> {
        let plan = self.plan;
        let statement = |id: ValueId| {
            let (variable, name, ty) = (self.declare(id), &*plan.graph[id].name, plan.type_of(id));
            let constant = &plan.graph.json.consts[name];
            match &constant.init {
                ConstInit::Weights { r#ref } => {
                    format!("const {variable} = {};", self.weight(name, r#ref, constant))
                }
                ConstInit::InlineBytes { bytes } => inline(&variable, ty, &self.data(ty, bytes)),
                ConstInit::Scalar { .. } => {
                    let number = constant.scalar().expect("a checked scalar is a number");
                    inline(&variable, ty, &filled(ty, number))
                }
            }
        };
        plan.needed(Definition::Constant).map(statement).collect()
    }

    fn weight(&mut self, name: &str, stored_as: &str, constant: &ConstDecl) -> String {
        let ConstDecl { data_type, shape, .. } = constant;
        let mut arguments = vec![string(stored_as), string(data_type.long_name()), array(shape)];
        let offset = self.plan.graph.manifest_offsets.get(name);
        if let Some(&offset) = offset {
            arguments.extend([offset, data_type.byte_length(shape)].map(|bytes| bytes.to_string()));
        }
        self.helpers.insert(if offset.is_some() {
            Helper::RawWeights
        } else {
            Helper::Safetensors
        });
        format!("weight({})", arguments.join(", "))
    }

    fn data(&mut self, ty: &TensorType, bytes: &[u8]) -> String {
        let (item, length) = storage(ty);
        let at = |index| Number::stored(bytes, item, index as usize);
        let width = item.bits() as usize / 8;
        if bytes.chunks(width).all(|other| other == &bytes[..width]) {
            repeated(item, length, at(0))
        } else if length <= MOST_LISTED {
            elements(item, (0..length).map(at))
        } else {
            self.helpers.insert(Helper::Base64);
            format!("fromBase64(\"{}\")", STANDARD.encode(bytes))
        }
    }
}

pub(super) fn inline(variable: &str, ty: &TensorType, data: &str) -> String {
    let descriptor = descriptor(ty);
    let line = format!("const {variable} = builder.constant({descriptor}, {data});");
    match line.len() <= WIDTH {
        true => line,
        false => format!("const {variable} = builder.constant(\n  {descriptor},\n  {data},\n);"),
    }
}

/// The type and the length of the array that holds a tensor. 4-bit elements go two to a byte.
fn storage(ty: &TensorType) -> (DataType, u64) {
    let length = element_count(&ty.max_shape());
    match ty.data_type.bits() {
        4 => (DataType::Uint8, length.div_ceil(2)),
        _ => (ty.data_type, length),
    }
}

pub(super) fn filled(ty: &TensorType, number: Number) -> String {
    let (item, length) = storage(ty);
    match number.cast(ty.data_type) {
        Number::Integer(nibble) if item != ty.data_type => {
            repeated(item, length, Number::Integer((nibble & 0xf) * 0x11))
        }
        number => repeated(item, length, number),
    }
}

fn repeated(item: DataType, length: u64, number: Number) -> String {
    match length {
        1 => elements(item, [number]),
        _ => format!("new {}({length}).fill({})", array_type(item), element(number, item)),
    }
}

pub(super) fn elements(item: DataType, numbers: impl IntoIterator<Item = Number>) -> String {
    let numbers = numbers.into_iter().map(|number| element(number, item));
    format!("new {}({})", array_type(item), array(numbers))
}
