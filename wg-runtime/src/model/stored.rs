//! A plan with formulas for its sizes, as the macro stores it. Only this version reads it.
//!
//! All strings lie end to end in the text. The bytes are signed LEB128 numbers, in which a list has its
//! length first and a string is its place in the first list:
//!
//! 1. the length of each string;
//! 2. each size that a caller chooses, with its maximum;
//! 3. each condition in words, and as a formula;
//! 4. each formula that a size has: a size of `-1` is the first;
//! 5. the inputs, and the outputs;
//! 6. the steps of a `plan::Builder`, to the end.

use super::formula::evaluate;
use super::port::Port;
use crate::diagnostic::Quoted;
use crate::number::Number;
use crate::plan::{Builder, Data, Setting};
use crate::weights::Extent;
use crate::{DataType, Error, ErrorKind, Plan};

pub struct Stored {
    pub text: &'static str,
    pub bytes: &'static [u8],
    /// The weights files that are embedded.
    pub files: &'static [&'static [u8]],
}

/// Each with a place: among the inputs with `@state`, or among the other inputs or outputs.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Plain(usize),
    State(usize),
}

/// Says what comes next.
pub mod tag {
    pub const INPUT: i128 = 0;
    pub const RESULT: i128 = 1;
    pub const WEIGHTS: i128 = 2;
    pub const BYTES: i128 = 3;
    /// The bits of the one element.
    pub const FILL: i128 = 4;
    /// A range of a weights file.
    pub const EMBEDDED: i128 = 5;
    /// A constant of sizes.
    pub const SHAPE: i128 = 6;
    pub const OPERAND: i128 = 7;
    pub const OPTION: i128 = 8;
    pub const CALL: i128 = 9;
    pub const OUTPUT: i128 = 10;

    pub const BOOL: i128 = 11;
    pub const INT: i128 = 12;
    pub const SIZES: i128 = 13;
    pub const FLOAT: i128 = 14;
    pub const FLOATS: i128 = 15;
    pub const WORD: i128 = 16;
    pub const WORDS: i128 = 17;
    pub const DATA_TYPE: i128 = 18;
}

struct Reader {
    rest: &'static [u8],
    strings: Vec<&'static str>,
    /// What each formula came to.
    computed: Vec<i128>,
}

impl Stored {
    /// The plan at these sizes, and the graph's inputs and outputs.
    pub(super) fn fill_in(&self, chosen: &[usize]) -> Result<(Plan, Vec<Port>, Vec<Port>), Error> {
        let (mut reader, mut text) =
            (Reader { rest: self.bytes, strings: Vec::new(), computed: Vec::new() }, self.text);
        for _ in 0..reader.index() {
            let string;
            (string, text) = text.split_at(reader.index());
            reader.strings.push(string);
        }
        reader.check(chosen)?;
        for _ in 0..reader.index() {
            let size = evaluate(&mut || reader.number(), chosen);
            reader.computed.push(size);
        }
        let (inputs, outputs) = (reader.ports(), reader.ports());
        let mut plan = Builder::default();
        while !reader.rest.is_empty() {
            reader.step(&mut plan, self.files);
        }
        Ok((plan.finish(), inputs, outputs))
    }
}

impl Reader {
    fn number(&mut self) -> i128 {
        let length = 1 + self.rest.iter().take_while(|byte| **byte >= 0x80).count();
        let bytes = self.take(length);
        // The last byte has the sign.
        let top = i128::from((bytes[length - 1] << 1) as i8 >> 1);
        bytes[..length - 1].iter().rfold(top, |number, byte| number << 7 | i128::from(byte & 0x7f))
    }

    fn take(&mut self, length: usize) -> &'static [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn index(&mut self) -> usize {
        self.number() as usize
    }

    fn flag(&mut self) -> bool {
        self.number() != 0
    }

    fn string(&mut self) -> &'static str {
        let index = self.index();
        self.strings[index]
    }

    fn data_type(&mut self) -> DataType {
        DataType::ALL[self.index()]
    }

    fn sizes(&mut self) -> Vec<usize> {
        let size = |reader: &mut Self| match reader.number() {
            formula @ ..0 => reader.computed[!formula as usize] as usize,
            fixed => fixed as usize,
        };
        (0..self.index()).map(|_| size(self)).collect()
    }

    fn check(&mut self, chosen: &[usize]) -> Result<(), Error> {
        let mut given = Vec::new();
        for &size in &chosen[..self.index()] {
            let (name, most) = (Quoted(self.string()), self.index());
            if !(1..=most).contains(&size) {
                return Err(Error::new(
                    ErrorKind::Input,
                    format!("{name} can be from 1 to {most}, not {size}"),
                ));
            }
            given.push(format!("{name} = {size}"));
        }
        for _ in 0..self.index() {
            let words = self.string();
            if evaluate(&mut || self.number(), chosen) == 0 {
                let message = format!("the graph cannot have {}: {words}", given.join(" and "));
                return Err(Error::new(ErrorKind::Input, message));
            }
        }
        Ok(())
    }

    fn ports(&mut self) -> Vec<Port> {
        let port = |reader: &mut Self| Port {
            name: reader.string(),
            data_type: reader.data_type(),
            shape: reader.sizes(),
            role: if reader.flag() {
                Role::State(reader.index())
            } else {
                Role::Plain(reader.index())
            },
            in_plan: usize::try_from(reader.number()).ok(),
        };
        (0..self.index()).map(|_| port(self)).collect()
    }

    fn step(&mut self, plan: &mut Builder, files: &[&[u8]]) {
        let (step, name) = (self.number(), self.string());
        match step {
            tag::OPERAND => plan.operand(name, self.index(), self.flag()),
            tag::OPTION => plan.option(name, self.setting(), self.flag(), self.flag()),
            tag::CALL => plan.call(name, self.string().into()),
            tag::OUTPUT => plan.output(name.into(), self.index()),
            _ => {
                let (name, data_type, shape) = (name.into(), self.data_type(), self.sizes());
                match step {
                    tag::INPUT => plan.input(name, data_type, &shape),
                    tag::RESULT => plan.result(name, data_type, &shape),
                    _ => plan.constant(name, data_type, &shape, self.data(step, data_type, files)),
                };
            }
        }
    }

    fn data(&mut self, kind: i128, data_type: DataType, files: &[&[u8]]) -> Data {
        match kind {
            tag::WEIGHTS => Data::Weights(self.string().into()),
            tag::FILL => Data::Fill(Number::stored(&self.number().to_le_bytes(), data_type, 0)),
            tag::SHAPE => Data::Bytes(
                self.sizes().iter().flat_map(|size| (*size as i64).to_le_bytes()).collect(),
            ),
            tag::EMBEDDED => {
                let (file, start, end) = (self.index(), self.index(), self.index());
                let extent = Extent { file, bytes: start as u64..end as u64, is_bf16: self.flag() };
                Data::Bytes(extent.widen(&files[file][start..end]))
            }
            _ => {
                let length = self.index();
                Data::Bytes(self.take(length).to_vec())
            }
        }
    }

    fn setting(&mut self) -> Setting {
        match self.number() {
            tag::BOOL => Setting::Bool(self.flag()),
            tag::INT => Setting::Int(self.number()),
            tag::SIZES => Setting::Ints(self.sizes().iter().map(|size| *size as u32).collect()),
            tag::FLOAT => Setting::Float(f64::from_bits(self.number() as u64)),
            tag::FLOATS => Setting::Floats(
                (0..self.index()).map(|_| f32::from_bits(self.number() as u32)).collect(),
            ),
            tag::WORD => Setting::Word(self.string()),
            tag::WORDS => Setting::Words((0..self.index()).map(|_| self.string()).collect()),
            _ => Setting::DataType(self.data_type()),
        }
    }
}
