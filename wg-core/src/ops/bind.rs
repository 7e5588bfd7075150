//! The driver: matches a node to its table entry, then runs the entry's rule.

use std::cell::RefCell;
use std::fmt;

use serde_json::Value;

use super::arguments::Reader;
use super::bound::{Argument, Arguments};
use super::call::{Call, Tensor};
use super::entry::{COMMON, Op, Param, Preset, Rule};
use super::respell::{self, Edit, is_marker, rustnn_reads_marker};
use super::{find, hints, operands};
use crate::diagnostic::{Code, Diagnostic, Report, count};
use crate::model::Node;
use crate::source::{Origin, Part};
use crate::types::{Cause, Symbols, TensorType};

/// One node in its graph.
pub(crate) struct Site<'a> {
    /// Its results may have no names yet.
    pub node: &'a Node,
    pub origin: Origin,
    /// The number of results that were asked for; `None` takes as many as there are.
    pub names: Option<usize>,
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
    pub(super) fn tensor(&self, part: Part) -> Option<Tensor<'a>> {
        let candidates = match part {
            Part::Operand(position) => &self.operands[position..=position],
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
        part: Part<'static>,
        message: impl fmt::Display,
    ) -> Diagnostic {
        self.place(Diagnostic::new(code, message.to_string()), part)
    }

    /// Says which operator and which part of its node a diagnostic is about.
    pub(super) fn place(&self, diagnostic: Diagnostic, part: Part<'static>) -> Diagnostic {
        self.about(diagnostic).at(self.origin.part(part))
    }

    pub(super) fn about(&self, diagnostic: Diagnostic) -> Diagnostic {
        if self.node.op.is_empty() { diagnostic } else { diagnostic.about(&self.node.op) }
    }

    pub(super) fn with_definition(&self, error: Diagnostic, tensor: Tensor) -> Diagnostic {
        match tensor.definition {
            Some(place) => error.related(place, format!("{} is defined", tensor.label)),
            None => error,
        }
    }
}

/// What the driver adds to as it goes through a graph.
pub(crate) struct Context<'a> {
    pub report: &'a mut Report,
    pub symbols: &'a mut Symbols,
    pub is_v1: bool,
}

/// What the driver made of one node.
#[derive(Default)]
pub(crate) struct Binding {
    /// The name in the table of the operand at each part of the node.
    pub roles: Vec<(Part<'static>, &'static str)>,
    /// `None` if the node has an error.
    pub arguments: Option<Arguments>,
    /// Empty if they cannot be inferred.
    pub results: Vec<TensorType>,
    /// What would put the node into standard spelling.
    pub edits: Vec<Edit>,
}

/// An option as it was written.
pub(super) type Given<'a> = Option<(&'static str, &'a Value)>;

pub(crate) fn apply(op: &'static Op, site: &Site, context: &mut Context) -> Binding {
    let op = form(op, site.node);
    let errors_before = context.report.error_count();
    let is_sound = |context: &Context| context.report.error_count() == errors_before;
    let mut binding = Binding::default();
    let edits = &mut binding.edits;
    if site.node.op.is_empty() {
        edits.push(Edit::Operator(op.name));
    }
    let given = match_options(op, site, context, edits);
    let has_stray_option = !is_sound(context);
    let bound = operands::bind(op, site, &given, context, edits);
    binding.roles = bound.roles;
    // An unknown option or a stray operand is most often the missing one, misspelt.
    let is_missing_explained = has_stray_option || bound.has_stray_operand;

    let mut reader = Reader { site, input: bound.input, context, edits };
    let arguments = read_arguments(op, &given, is_missing_explained, &mut reader);
    for param in COMMON {
        if let Some(value) = site.node.options.get(param.name).filter(|v| !v.is_null()) {
            let read = reader.read(param, param.name, value);
            reader.context.report.take(read);
        }
    }
    if matches!(op.rule, Rule::One(_)) {
        context.report.take(check_result_count(site, 1));
    }
    let Some(arguments) = arguments.filter(|_| is_sound(context)) else {
        return binding;
    };
    respell::by_options(&arguments, edits);
    if !bound.is_complete {
        require_types(op, site, &given, context);
        return Binding { arguments: Some(arguments), ..binding };
    }
    let mut call = Call {
        site,
        operands: bound.operands,
        arguments,
        edits,
        allows_fixed_sizes: context.report.allows(Code::FixedDynamicSize)
            || context.symbols.needs.are_partly_fixed,
        symbols: RefCell::new(context.symbols),
    };
    if let Some(results) = context.report.take(run_rule(&mut call)) {
        (binding.arguments, binding.results) = (Some(call.arguments), results);
    }
    binding
}

/// `op`, unless only its other form is given all the options that it needs.
fn form(op: &'static Op, node: &Node) -> &'static Op {
    let has = |param: &Param| node.options.get(param.name).is_some_and(|value| !value.is_null());
    let fits = |op: &Op| op.required_params().all(has);
    op.other_form.filter(|other| fits(other) && !fits(op)).unwrap_or(op)
}

/// The arguments of a node that was accepted and then put into standard spelling.
pub(crate) fn read_respelled(site: &Site, context: &mut Context) -> Option<Arguments> {
    let (op, edits) = (find(&site.node.op)?, &mut Vec::new());
    // All that there is to say about the node has been said.
    let context =
        &mut Context { report: &mut context.report.alike(), symbols: context.symbols, ..*context };
    let given = match_options(op, site, context, edits);
    let input = site.node.inputs.first().and_then(|_| site.tensor(Part::Operand(0)));
    read_arguments(op, &given, false, &mut Reader { site, input, context, edits })
}

/// `None` if any option is wrong or missing.
fn read_arguments<'a>(
    op: &'static Op,
    given: &[Given<'a>],
    is_missing_explained: bool,
    reader: &mut Reader<'a, '_, '_>,
) -> Option<Arguments> {
    let mut values = Vec::with_capacity(given.len());
    for (param, written) in op.params.iter().zip(given) {
        let argument = match written {
            Some((key, value)) => reader.read(param, key, value),
            None => preset(op, param, given, reader),
        };
        match argument {
            Ok(argument) => values.push((written.map(|(key, _)| key), argument)),
            Err(_) if written.is_none() && is_missing_explained => {}
            Err(error) => reader.context.report.add(error),
        }
    }
    (values.len() == given.len()).then_some(Arguments { op, values })
}

fn run_rule(call: &mut Call) -> Result<Vec<TensorType>, Diagnostic> {
    let results = match call.op.rule {
        Rule::One(rule) => vec![rule(call)?],
        Rule::Many(rule) => rule(call)?,
    };
    check_result_count(call.site, results.len())?;
    for result in &results {
        let validity = result.validate(&"the result would be");
        validity.map_err(|fault| call.site.place(fault.1, Part::Whole))?;
        let (cause, place) = (Cause::Rule(call.op.name), call.site.origin.whole());
        call.symbols.get_mut().needs.add_tensor(result, cause, place);
    }
    Ok(results)
}

pub(super) fn check_result_count(site: &Site, results: usize) -> Result<(), Diagnostic> {
    let Some(names) = site.names.filter(|names| *names != results) else {
        return Ok(());
    };
    let (gives, has) = (count(results, "result"), count(names, "name"));
    let error = site.error(
        Code::ResultCount,
        Part::Results,
        format!("this call gives {gives}, but has {has}"),
    );
    Err(error.advise("give each result one name: `y = ...` or `[a, b] = ...`"))
}

/// For each of the entry's options, what the node gives for it.
fn match_options<'a>(
    op: &Op,
    site: &Site<'a>,
    context: &mut Context,
    edits: &mut Vec<Edit>,
) -> Vec<Given<'a>> {
    let mut given: Vec<Given> = vec![None; op.params.len()];
    let mut misread_markers = Vec::new();
    for (key, value) in &site.node.options {
        let Some((index, param, key)) = op.option(key) else {
            if !op.accepts(key, value) && !context.report.allows(Code::UnknownOption) {
                context.report.add(hints::unknown_option(op, site, key));
            }
            continue;
        };
        if is_marker(param, value) {
            if !rustnn_reads_marker(param, value) {
                misread_markers.push(Edit::Remove(key));
            }
        } else if let Some(slot) = given.get_mut(index) {
            if let Some((other, _)) = slot.replace((key, value)) {
                let message = format!("`{other}` and `{key}` are the same option");
                let error = site.error(Code::DuplicateOption, Part::Key(key), message);
                context.report.add(error.advise(format_args!("keep only `{}`", param.name)));
            }
            if param.misread_alias == Some(key) {
                let (from, to) = (key, param.name);
                edits.push(Edit::Rename { from, to });
            }
        }
    }
    // With nothing else to lose, rustnn's fallback to the defaults does no harm.
    if given.iter().any(Option::is_some) || site.node.inputs.len() > op.operands.len() {
        edits.splice(..0, misread_markers);
    }
    given
}

fn is_given(op: &Op, given: &[Given], name: &str) -> bool {
    let mut options = op.params.iter().zip(given);
    options.any(|(param, written)| param.name == name && written.is_some())
}

fn preset(
    op: &Op,
    param: &Param,
    given: &[Given],
    reader: &mut Reader,
) -> Result<Argument, Diagnostic> {
    let (site, name) = (reader.site, param.name);
    Ok(match param.preset {
        Preset::RequiredUnless(other) if is_given(op, given, other) => Argument::Absent,
        Preset::Required | Preset::RequiredUnless(_) => {
            let message = format!("the option `{name}` is missing");
            return Err(site.error(Code::MissingOption, Part::Whole, message).advise(
                format_args!("write `{}`; `{name}` takes {}", op.signature(), param.kind),
            ));
        }
        Preset::ResultCount => {
            let parts = site.names.unwrap_or(1);
            let message = format!("`{name}` is missing, so it is taken from the number of names");
            let warning = site.error(Code::ImpliedSplits, Part::Whole, message);
            reader.context.report.add(warning.advise(format_args!("write `{name}={parts}`")));
            reader.edits.push(Edit::Set(name, parts.into()));
            Argument::Int(parts as i128)
        }
        preset => preset.value(reader.input.map(Tensor::rank)),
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
        let error = site.error(Code::UnknownType, Part::Key(key), message);
        context.report.add(error.advise(hints::ASSERT_TYPE));
    }
}
