//! Writes a plan with formulas for its sizes. `wg_runtime::model::stored` reads it, and has the form.

use std::collections::HashMap;
use std::sync::Arc;

use wg_runtime::model::stored::tag;
use wg_runtime::plan::{Data, Setting};

use super::Blob;
use crate::checks::model::{chosen, conditions};
use crate::checks::weights::Extents;
use crate::eval::State;
use crate::graph::Graph;
use crate::graph::plan::{self, Made, Sink};
use crate::model::{DataType, Number};
use crate::ops::Argument;
use crate::types::{Size, Symbol, TensorType};

const CHECKED: &str = "the graph was checked for the setting `model`";

struct Writer<'a> {
    graph: &'a Graph,
    embedded: &'a Extents,
    chosen: Vec<Symbol>,
    /// The part that is being written.
    bytes: Vec<u8>,
    text: String,
    /// The place and the length of each string.
    strings: HashMap<String, usize>,
    lengths: Vec<i128>,
    /// Each dynamic size once, with its place among `formulas`.
    sizes: HashMap<Size, usize>,
    formulas: Vec<i128>,
    values: usize,
    /// The place of each among the plan's.
    inputs: HashMap<String, usize>,
    outputs: HashMap<String, usize>,
}

impl Blob {
    /// The constants in `embedded` become ranges of the weights files.
    pub(crate) fn of_model(graph: &Graph, states: &[State], embedded: &Extents) -> Self {
        let (bytes, text, strings, lengths, sizes, formulas, values, inputs, outputs) =
            Default::default();
        let chosen = chosen(graph);
        let mut writer = Writer {
            graph,
            embedded,
            chosen,
            bytes,
            text,
            strings,
            lengths,
            sizes,
            formulas,
            values,
            inputs,
            outputs,
        };
        let (needed, mut own_name) =
            (plan::needed(graph, &graph.outputs), |name: &str| Data::Weights(name.to_owned()));
        plan::write_to(&mut writer, graph, &needed, &graph.outputs, &mut own_name);
        let steps = std::mem::take(&mut writer.bytes);
        writer.ports(states);
        let ports = std::mem::take(&mut writer.bytes);
        writer.choices();
        writer.index(writer.sizes.len());
        writer.numbers(&writer.formulas.clone());
        let sizes = std::mem::take(&mut writer.bytes);
        writer.index(writer.lengths.len());
        writer.numbers(&writer.lengths.clone());
        Self { text: writer.text, bytes: [writer.bytes, sizes, ports, steps].concat() }
    }
}

impl Writer<'_> {
    fn number(&mut self, mut number: i128) {
        while !(-64..64).contains(&number) {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8 & 0x7f);
    }

    fn numbers(&mut self, numbers: &[i128]) {
        numbers.iter().for_each(|number| self.number(*number));
    }

    fn index(&mut self, index: usize) {
        self.number(index as i128);
    }

    fn string(&mut self, string: &str) {
        let index = self.strings.get(string).copied().unwrap_or_else(|| {
            self.text += string;
            self.strings.insert(string.to_owned(), self.lengths.len());
            self.lengths.push(string.len() as i128);
            self.lengths.len() - 1
        });
        self.index(index);
    }

    fn step(&mut self, step: i128, name: &str) {
        self.number(step);
        self.string(name);
    }

    fn data_type(&mut self, data_type: DataType) {
        self.index(DataType::ALL.iter().position(|it| *it == data_type).expect("all are listed"));
    }

    fn sizes(&mut self, sizes: &[Size]) {
        self.index(sizes.len());
        for size in sizes {
            if let Size::Fixed(size) = size {
                self.number(*size);
                continue;
            }
            let index = self.sizes.get(size).copied().unwrap_or_else(|| {
                self.graph
                    .symbols
                    .resolve(size)
                    .store(&self.chosen, &mut self.formulas)
                    .expect(CHECKED);
                self.sizes.insert(size.clone(), self.sizes.len());
                self.sizes.len() - 1
            });
            self.number(!(index as i128));
        }
    }

    fn choices(&mut self) {
        self.index(self.chosen.len());
        for symbol in self.chosen.clone() {
            self.string(symbol.name());
            self.number(symbol.bounds().most);
        }
        let conditions = conditions(self.graph);
        self.index(conditions.len());
        for (condition, words, _) in conditions {
            let mut formula = Vec::new();
            condition.store(&self.chosen, &mut formula).expect(CHECKED);
            self.string(&words);
            self.numbers(&formula);
        }
    }

    /// In the order of their names, which the fields of `Inputs` and `Outputs` have too.
    fn ports(&mut self, states: &[State]) {
        let (graph, mut fed_by) = (self.graph, HashMap::new());
        for (index, state) in states.iter().enumerate() {
            fed_by.insert(&*state.input, index);
        }
        let (mut counts, mut places) = ([0, 0], HashMap::new());
        self.index(graph.json.inputs.len());
        for name in graph.json.inputs.keys() {
            let state = fed_by.get(&**name).map(|index| &states[*index]);
            let count = &mut counts[usize::from(state.is_some())];
            places.extend(state.and_then(|it| it.output.as_deref()).map(|output| (output, *count)));
            self.port(name, name, (state.is_some(), *count), self.inputs.get(name).copied());
            *count += 1;
        }
        self.index(graph.json.outputs.len());
        for (name, value) in &graph.json.outputs {
            let role = places.get(&**name).map_or((false, 0), |place| (true, *place));
            self.port(name, value, role, self.outputs.get(name).copied());
        }
    }

    fn port(
        &mut self,
        name: &str,
        value: &str,
        (is_state, place): (bool, usize),
        in_plan: Option<usize>,
    ) {
        let ty = self.graph.find(value).and_then(|id| self.graph[id].ty.as_ref()).expect(CHECKED);
        self.string(name);
        self.data_type(ty.data_type);
        self.sizes(&ty.shape);
        self.numbers(&[is_state.into(), place as i128, in_plan.map_or(-1, |index| index as i128)]);
    }

    /// The tag of a constant, and what follows its type.
    fn data(&mut self, data: Data, data_type: DataType) -> i128 {
        let name = match data {
            Data::Weights(name) => name,
            Data::Fill(number) => {
                self.number(number.exact_bits(data_type).into());
                return tag::FILL;
            }
            Data::Bytes(bytes) => return self.elements(&bytes, data_type),
        };
        if let Some(extent) = self.embedded.get(&name) {
            self.numbers(&[
                extent.file as i128,
                extent.bytes.start.into(),
                extent.bytes.end.into(),
                extent.is_bf16.into(),
            ]);
            return tag::EMBEDDED;
        }
        match plan::data(self.graph.json.consts[&name].clone()) {
            Data::Weights(stored) => {
                self.string(&stored);
                tag::WEIGHTS
            }
            own => self.data(own, data_type),
        }
    }

    fn elements(&mut self, bytes: &[u8], data_type: DataType) -> i128 {
        let width = data_type.bits() as usize / 8;
        // `@scalar(-inf)` is bytes in a graph, and may be millions.
        if width > 0 && bytes[width..] == bytes[..bytes.len() - width] {
            let first = Number::stored(bytes, data_type, 0);
            if first.exact_bits(data_type).to_le_bytes()[..width] == bytes[..width] {
                return self.data(Data::Fill(first), data_type);
            }
        }
        self.index(bytes.len());
        self.bytes.extend_from_slice(bytes);
        tag::BYTES
    }
}

impl Sink for Writer<'_> {
    fn value(&mut self, name: &Arc<str>, ty: &TensorType, made: Made) -> usize {
        // Its tag is one byte, and known only once its data is written.
        let tag_at = self.bytes.len();
        self.step(0, name);
        self.data_type(ty.data_type);
        self.sizes(&ty.shape);
        self.bytes[tag_at] = match made {
            Made::Input => {
                self.inputs.insert(name.to_string(), self.values);
                tag::INPUT
            }
            Made::Result => tag::RESULT,
            Made::Constant(data) => self.data(data, ty.data_type),
            Made::Shape(of) => {
                self.sizes(&of.shape);
                tag::SHAPE
            }
        } as u8;
        self.values += 1;
        self.values - 1
    }

    fn operand(&mut self, role: &'static str, value: usize, is_positional: bool) {
        self.step(tag::OPERAND, role);
        self.numbers(&[value as i128, is_positional.into()]);
    }

    fn option(
        &mut self,
        name: &'static str,
        value: &Argument,
        is_positional: bool,
        is_written: bool,
    ) {
        let Some(setting) = plan::setting(value) else { return };
        self.step(tag::OPTION, name);
        match (setting, value) {
            (_, Argument::Sizes(sizes)) => {
                self.number(tag::SIZES);
                self.sizes(sizes);
            }
            (Setting::Ints(numbers), _) => {
                self.numbers(&[tag::SIZES, numbers.len() as i128]);
                numbers.iter().for_each(|number| self.number((*number).into()));
            }
            (Setting::Floats(numbers), _) => {
                self.numbers(&[tag::FLOATS, numbers.len() as i128]);
                numbers.iter().for_each(|number| self.number(number.to_bits().into()));
            }
            (Setting::Words(words), _) => {
                self.numbers(&[tag::WORDS, words.len() as i128]);
                words.iter().for_each(|word| self.string(word));
            }
            (Setting::Bool(flag), _) => self.numbers(&[tag::BOOL, flag.into()]),
            (Setting::Int(number), _) => self.numbers(&[tag::INT, number]),
            (Setting::Float(number), _) => self.numbers(&[tag::FLOAT, number.to_bits().into()]),
            (Setting::Word(word), _) => self.step(tag::WORD, word),
            (Setting::DataType(data_type), _) => {
                self.number(tag::DATA_TYPE);
                self.data_type(data_type);
            }
        }
        self.numbers(&[is_positional.into(), is_written.into()]);
    }

    fn call(&mut self, operator: &'static str, label: Arc<str>) {
        self.step(tag::CALL, operator);
        self.string(&label);
    }

    fn output(&mut self, name: &str, value: usize) {
        self.outputs.insert(name.to_owned(), self.outputs.len());
        self.step(tag::OUTPUT, name);
        self.index(value);
    }
}
