//! The driver: matches a node to its table entry, then runs the entry's rule.

use std::fmt;

use serde_json::Value;

use super::arguments::Reader;
use super::call::{Argument, Call, Label, Tensor};
use super::entry::{Kind, Op, Param, Preset, Rule, optional};
use super::respell::{Edit, rustnn_reads_marker};
use super::{hints, operands};
use crate::diagnostic::{Code, Diagnostic, Report, count};
use crate::graph::place::{Locator, NodePart};
use crate::model::Node;
use crate::types::Symbols;
use crate::types::TensorType;

/// The options that every node may have.
const COMMON: [Param; 2] =
    [optional("label", Kind::Text, "none"), optional("metadata", Kind::Anything, "none")];

/// One node in its graph.
pub(crate) struct Site<'a> {
    pub index: usize,
    pub node: &'a Node,
    pub is_nested: bool,
    pub locator: &'a Locator<'a>,
    /// The positional operands in order, then those passed by name.
    pub operands: &'a [Used<'a>],
}

/// What a name among a node's arguments stands for.
pub(crate) enum Used<'a> {
    Unresolved,
    /// A value whose type is not known.
    Untyped,
    Tensor(Tensor<'a>),
}

impl<'a> Site<'a> {
    /// The operand at a part of the node, if its type is known.
    pub(super) fn tensor(&self, part: NodePart) -> Option<Tensor<'a>> {
        let candidates = match part {
            NodePart::Operand(position) => &self.operands[position..=position],
            _ => &self.operands[self.node.inputs.len()..],
        };
        candidates.iter().find_map(|used| match used {
            Used::Tensor(tensor) if tensor.part == part => Some(*tensor),
            _ => None,
        })
    }

    pub(super) fn error(
        &self,
        code: Code,
        part: NodePart,
        message: impl fmt::Display,
    ) -> Diagnostic {
        self.place(Diagnostic::new(code, message.to_string()), part)
    }

    /// Says which operator and node a diagnostic is about.
    pub(super) fn place(&self, mut diagnostic: Diagnostic, part: NodePart) -> Diagnostic {
        if !self.node.op.is_empty() {
            diagnostic.message = format!("{}: {}", self.node.op, diagnostic.message);
        }
        self.locator.in_node(diagnostic, self.index, self.node, part)
    }

    pub(super) fn with_definition(&self, error: Diagnostic, tensor: Tensor) -> Diagnostic {
        match tensor.label {
            Label::Call(_) => error,
            label => {
                error.related(self.locator.span(tensor.definition), format!("{label} is defined"))
            }
        }
    }
}

/// What the driver adds to as it goes through a graph.
pub(crate) struct Context<'a> {
    pub report: &'a mut Report,
    pub symbols: &'a mut Symbols,
    pub edits: &'a mut Vec<Edit>,
    /// Receives the types of the node's results, if they can be inferred.
    pub results: &'a mut Vec<TensorType>,
    pub is_v1: bool,
}

/// An option as it was written.
pub(super) type Given<'a> = Option<(&'static str, &'a Value)>;

pub(crate) fn apply(op: &'static Op, site: &Site, context: &mut Context) {
    let errors_before = context.report.error_count();
    let is_sound = |context: &Context| context.report.error_count() == errors_before;
    if site.node.op.is_empty() {
        context.edits.push(Edit::Operator(op.name));
    }
    let given = match_options(op, site, context);
    let has_stray_option = !is_sound(context);
    let bound = operands::bind(op, site, &given, context);
    // An unknown option or a stray operand is most often the missing one, misspelt.
    let is_missing_explained = has_stray_option || bound.has_stray_operand;

    let mut reader = Reader { site, input: bound.input, context };
    let mut arguments = Vec::with_capacity(given.len());
    let mut is_complete = bound.is_complete;
    for (param, written) in op.params.iter().zip(&given) {
        let argument = match written {
            Some((key, value)) => reader.read(param, key, value),
            None => preset(op, param, &given, &mut reader),
        };
        match argument {
            Ok(argument) => arguments.push((written.map(|(key, _)| key), argument)),
            Err(_) if written.is_none() && is_missing_explained => is_complete = false,
            Err(error) => reader.context.report.add(error),
        }
    }
    for param in &COMMON {
        if let Some(value) = site.node.options.get(param.name).filter(|v| !v.is_null()) {
            let read = reader.read(param, param.name, value);
            reader.context.report.take(read);
        }
    }
    if matches!(op.rule, Rule::One(_)) {
        context.report.take(check_result_count(site, 1));
    }
    if !is_sound(context) {
        return;
    }
    if !is_complete {
        return require_types(op, site, &given, context);
    }
    let mut call = Call {
        op,
        site,
        operands: bound.operands,
        arguments,
        edits: context.edits,
        allows_fixed_sizes: context.report.allows(Code::FixedDynamicSize),
    };
    let outcome = run_rule(&mut call, context.results);
    if context.report.take(outcome).is_none() {
        context.results.clear();
    }
}

fn run_rule(call: &mut Call, results: &mut Vec<TensorType>) -> Result<(), Diagnostic> {
    match call.op.rule {
        Rule::One(rule) => results.push(rule(call)?),
        Rule::Many(rule) => {
            *results = rule(call)?;
            check_result_count(call.site, results.len())?;
        }
    }
    for result in results {
        let validity = result.validate(&"the result would be");
        validity.map_err(|fault| call.site.place(fault.1, NodePart::Call))?;
    }
    Ok(())
}

pub(super) fn check_result_count(site: &Site, results: usize) -> Result<(), Diagnostic> {
    let names = site.node.results().len();
    if names == results {
        return Ok(());
    }
    let gives = count(results, "result");
    if site.is_nested {
        let message = format!("this call gives {gives}, so it cannot be an operand");
        let error = site.error(Code::ResultCount, NodePart::Call, message);
        return Err(error.help("give it a statement of its own: `[a, b] = ...;`"));
    }
    let message = format!("this call gives {gives}, but has {}", count(names, "name"));
    let error = site.error(Code::ResultCount, NodePart::Results, message);
    Err(error.help("give each result one name: `y = ...` or `[a, b] = ...`"))
}

/// For each of the entry's options, what the node gives for it.
fn match_options<'a>(op: &Op, site: &Site<'a>, context: &mut Context) -> Vec<Given<'a>> {
    let mut given: Vec<Given> = vec![None; op.params.len()];
    let mut misread_markers = Vec::new();
    for (key, value) in &site.node.options {
        let mut params = op.params.iter().chain(&COMMON).enumerate();
        let Some((index, param, key)) = params.find_map(|(i, p)| Some((i, p, p.spelling(key)?)))
        else {
            if !context.report.allows(Code::UnknownOption) {
                context.report.add(hints::unknown_option(op, site, key));
            }
            continue;
        };
        if asks_for_default(param, value) {
            if !rustnn_reads_marker(key, value) {
                misread_markers.push(Edit::Remove(key));
            }
        } else if let Some(slot) = given.get_mut(index) {
            if let Some((other, _)) = slot.replace((key, value)) {
                let message = format!("`{other}` and `{key}` are the same option");
                let error = site.error(Code::DuplicateOption, NodePart::Key(key), message);
                context.report.add(error.help(format_args!("keep only `{}`", param.name)));
            }
            if param.misread_alias == Some(key) {
                let (from, to) = (key, param.name);
                context.edits.push(Edit::Rename { from, to });
            }
        }
    }
    // With nothing else to lose, rustnn's fallback to the defaults does no harm.
    if given.iter().any(Option::is_some) || site.node.inputs.len() > op.operands.len() {
        context.edits.splice(..0, misread_markers);
    }
    given
}

fn asks_for_default(param: &Param, value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty() && matches!(param.kind, Kind::Choice(_)),
        Value::Array(items) => items.is_empty() && param.empty_is_default,
        _ => false,
    }
}

fn is_given(op: &Op, given: &[Given], name: &str) -> bool {
    let mut options = op.params.iter().zip(given);
    options.any(|(param, written)| param.name == name && written.is_some())
}

fn preset<'a>(
    op: &Op,
    param: &Param,
    given: &[Given],
    reader: &mut Reader,
) -> Result<Argument<'a>, Diagnostic> {
    let (site, name) = (reader.site, param.name);
    Ok(match param.preset {
        Preset::RequiredUnless(other) if is_given(op, given, other) => Argument::Absent,
        Preset::Required | Preset::RequiredUnless(_) => {
            let message = format!("the option `{name}` is missing");
            return Err(site
                .error(Code::MissingOption, NodePart::Call, message)
                .help(format_args!("write `{}`; `{name}` takes {}", op.signature(), param.kind)));
        }
        Preset::ResultCount => {
            let parts = site.node.results().len();
            let message = format!("`{name}` is missing, so it is taken from the number of names");
            let warning = site.error(Code::ImpliedSplits, NodePart::Call, message);
            let context = &mut reader.context;
            context.report.add(warning.help(format_args!("write `{name}={parts}`")));
            context.edits.push(Edit::Set(name, parts.into()));
            Argument::Int(parts as i128)
        }
        Preset::Absent(_) => Argument::Absent,
        Preset::Bool(value) => Argument::Bool(value),
        Preset::Int(value) => Argument::Int(value),
        Preset::Ints(values) => Argument::Ints(values.into()),
        Preset::Word(word) => Argument::Word(word),
        Preset::DataType(data_type) => Argument::DataType(data_type),
    })
}

/// After a waived unknown operator, no rule runs. An option that only its rule can put into
/// standard form would then reach the runtime as it is, and be misread.
fn require_types(op: &Op, site: &Site, given: &[Given], context: &mut Context) {
    let mut options = op.params.iter().zip(given);
    let stuck = options.find_map(|(param, written)| written.filter(|_| param.is_respelled_by_rule));
    if let Some((key, _)) = stuck
        && !context.report.has_errors()
    {
        let message = format!("`{key}` depends on an operand whose type is unknown");
        let error = site.error(Code::UnknownType, NodePart::Key(key), message);
        context.report.add(error.help(hints::ASSERT_TYPE));
    }
}
