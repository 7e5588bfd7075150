//! Syntax tree to `GraphJson`. It refuses only what `GraphJson` could not hold without loss.

mod constants;
mod nodes;
mod source_map;
mod types;
mod values;

use std::collections::{BTreeMap, HashMap};

pub(crate) use source_map::Origins;

use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::front::draft::Draft;
use crate::model::Filler;
use crate::model::{GraphJson, OperandDesc};
use crate::syntax::tree::{Declaration, File, Name};

type Lowered<T> = Result<T, Diagnostic>;

pub(crate) fn lower<'t>(
    file: &'t File<'t>,
    text: &str,
    report: &mut Report,
) -> (Draft, Origins<'t>) {
    let mut draft = Draft::from(GraphJson::empty());
    let Draft { graph, hints, .. } = &mut draft;
    if let Some(header) = &file.header {
        graph.name = Some(header.title.text.to_string());
        graph.quantized = header.quantized;
        if let Some(version) = report.take(values::whole_u32(header.version, "a version")) {
            graph.version = version;
        }
    }
    let mut filler = Filler::default();
    graph.inputs = declarations(&file.inputs, report, input);
    graph.consts = declarations(&file.consts, report, |c| constants::lower(c, &mut filler));
    graph.outputs = outputs(file, report);

    let failed = &mut hints.failed_names;
    failed.extend(file.skipped_names.iter().map(|name| name.to_string()));
    failed.extend(missing(&file.inputs, &graph.inputs));
    failed.extend(missing(&file.consts, &graph.consts));

    let origins = nodes::lower(file, text, &mut draft, report);
    (draft, origins)
}

/// Leaves out a name that is declared twice, since either type could be the one that was meant.
fn declarations<T>(
    declarations: &[Declaration],
    report: &mut Report,
    mut lower_one: impl FnMut(&Declaration) -> Lowered<T>,
) -> BTreeMap<String, T> {
    let mut firsts = HashMap::with_capacity(declarations.len());
    let mut lowered = BTreeMap::new();
    for declaration in declarations {
        let name = &declaration.name;
        let first: &Name = firsts.entry(&*name.text).or_insert(name);
        let value = report.take(lower_one(declaration));
        if first.span != name.span {
            report.add(repeated(Code::DuplicateName, "defined", name, first));
            lowered.remove(&*name.text);
        } else if let Some(value) = value {
            lowered.insert(name.text.to_string(), value);
        }
    }
    lowered
}

fn missing<T>(declared: &[Declaration], lowered: &BTreeMap<String, T>) -> Vec<String> {
    if declared.len() == lowered.len() {
        return Vec::new();
    }
    let names = declared.iter().map(|item| item.name.text.to_string());
    names.filter(|name| !lowered.contains_key(name)).collect()
}

fn input(declaration: &Declaration) -> Lowered<OperandDesc> {
    if let Some(annotation) = declaration.annotations.first() {
        return Err(Diagnostic::new(Code::Syntax, "an input has no initializer")
            .at(annotation.span())
            .advise("move the declaration to the `consts` block"));
    }
    types::input(&declaration.ty)
}

fn outputs(file: &File, report: &mut Report) -> BTreeMap<String, String> {
    let mut firsts = BTreeMap::new();
    for output in &file.outputs {
        let first = *firsts.entry(&*output.name.text).or_insert(output);
        if first.value().text != output.value().text {
            let (name, first) = (&output.name, &first.name);
            report.add(repeated(Code::DuplicateName, "exported", name, first));
        }
    }
    let bindings = firsts.into_iter();
    bindings.map(|(name, output)| (name.to_owned(), output.value().text.to_string())).collect()
}

fn repeated(code: Code, participle: &str, name: &Name, first: &Name) -> Diagnostic {
    let shown = Quoted(&name.text);
    Diagnostic::new(code, format!("{shown} is {participle} twice"))
        .at(name.span)
        .related(first.span, format!("{shown} is first {participle}"))
}
