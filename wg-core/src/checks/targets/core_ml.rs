//! What Chromium refuses on a Mac, where its backend is Core ML.
//!
//! It was read from Chromium's `graph_builder_coreml.cc` and never run, so each is only a warning.

use super::chromium::Lowering;
use super::fact::{Fact, Found};
use super::slide::{POOLS, Slide, any};
use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::graph::{Definition, Graph, ValueId};
use crate::model::DataType::{Float16, Float32, Int32};
use crate::source::{Part, Place};

const OPENING: &str = "Chromium on a Mac does not support";
const OBSERVATION: &str = "the source of its Core ML backend refuses it";
const REFUSED: Found =
    Found { warning: Some(OPENING), observation: OBSERVATION, only_if_needed: true };

pub(super) const FACTS: &[Fact] = &[
    Fact {
        operators: &["pad"],
        what: "reflecting along an axis before the last two",
        way_round: "`transpose` that axis to the end, pad there, and `transpose` back",
        found: REFUSED,
        test: |call, _| {
            let (before, after) = (call.ints("beginningPadding"), call.ints("endingPadding"));
            let mut early = 0..call.input.rank().saturating_sub(2);
            let is_padded = early.any(|axis| before[axis] + after[axis] > 0);
            call.option_if("mode", is_padded && call.word("mode") == "reflection")
        },
    },
    Fact {
        operators: POOLS,
        what: "rounding up with uneven padding",
        way_round: "round down, with as much more padding at the end as the last window needs",
        found: REFUSED,
        test: |call, _| {
            let rounds_up = any(call, Slide::is_rounded_up)
                || call.word("outputShapeRounding") == "ceil"
                    && call.optional_ints("outputSizes").is_none();
            call.option_if("padding", rounds_up && any(call, |slide| slide.before != slide.after))
        },
    },
    Fact {
        operators: &["layerNormalization"],
        what: "`axes` that are not in ascending order",
        way_round: "sort them, and transpose `scale` and `bias` to match",
        found: REFUSED,
        test: |call, _| call.option_if("axes", !call.ints("axes").is_sorted()),
    },
    Fact {
        operators: &["lstm", "lstmCell"],
        what: "weights or biases that are not constants",
        way_round: "declare them in `consts`",
        found: REFUSED,
        test: |call, lowering| {
            for role in ["weight", "recurrentWeight", "bias", "recurrentBias", "peepholeWeight"] {
                if let Some(weights) = call.operand(role)
                    && lowering[weights].constant.is_none()
                {
                    return Some(weights.part);
                }
            }
            None
        },
    },
];

pub(super) fn warn_of_ports(graph: &Graph, lowering: &Lowering, report: &mut Report) {
    let mut warn = |id: ValueId, name: &str, subject: &str, place: Place, way_round: &str| {
        if let Some(ty) = &graph[id].ty
            && !matches!(ty.data_type, Float32 | Float16 | Int32)
        {
            let (data_type, name) = (ty.data_type, Quoted(name));
            let message = format!("{OPENING} {data_type} for {subject}, and {name} is {ty}");
            let warning = Diagnostic::new(Code::Unportable, message).at(place);
            let advice = format!("it supports f32, f16 or i32 there; {way_round}");
            report.add(warning.advise(advice).note(OBSERVATION));
        }
    };
    for id in graph.value_ids() {
        let input = &graph[id];
        if input.definition == Definition::Input && lowering.is_read(id) {
            let place = input.place.origin.part(Part::Type);
            warn(id, &input.name, "an input", place, "take it as i32, and `cast` it");
        }
    }
    for output in &graph.outputs {
        warn(output.value, &output.name, "an output", output.origin.whole(), "`cast` it to i32");
    }
}
