//! A graph's inputs, from `--inputs` and `--input`, and the sizes that they fix.

use wg_core::command::{Quoted, TensorFile, first_names, input_sizes, input_type, nearest, quote};
use wg_core::{Checked, Dimension, OperandDesc, Tensor, Tensors};

use crate::output::{Failure, faulty};

type Sizes = Vec<(String, u32)>;

enum Source<'a> {
    /// What follows the name in a test's entry: a type perhaps, `=` and the value.
    Written(&'a str),
    File(&'a TensorFile),
}

/// What is written comes before the file, and that before `_`.
pub fn gather(
    graph: &Checked,
    written: &[String],
    file: Option<&TensorFile>,
) -> Result<(Tensors, Sizes), Failure> {
    let mut pending = sources(graph, written, file)?;
    let (mut inputs, mut sizes, mut graph) = (Tensors::new(), Sizes::new(), graph.clone());
    // A value such as `random(0, 1)` has to wait until others have fixed its sizes.
    while !pending.is_empty() {
        let (count, mut first_failure) = (pending.len(), None);
        for (name, source) in std::mem::take(&mut pending) {
            let declared = &graph.graph().inputs[&name];
            let tensor = match tensor(&name, declared, &source) {
                Ok(tensor) => tensor,
                Err(failure) => {
                    first_failure.get_or_insert(failure);
                    pending.push((name, source));
                    continue;
                }
            };
            let fixed = input_sizes(&name, declared, Some(&tensor)).map_err(faulty)?;
            if !fixed.is_empty() {
                sizes.extend(fixed.iter().map(|&(name, size)| (name.to_owned(), size)));
                graph = graph.specialize(&fixed).map_err(|why| {
                    faulty(format!(
                        "the graph is not valid when {} is {}\n{why}",
                        Quoted(&name),
                        tensor.type_name()
                    ))
                })?;
            }
            inputs.insert(name, tensor);
        }
        if let Some(failure) = first_failure.filter(|_| pending.len() == count) {
            return Err(failure);
        }
    }
    Ok((inputs, sizes))
}

fn sources<'a>(
    graph: &Checked,
    written: &'a [String],
    file: Option<&'a TensorFile>,
) -> Result<Vec<(String, Source<'a>)>, Failure> {
    let names = Vec::from_iter(graph.graph().inputs.keys().map(String::as_str));
    let mut entries = Vec::<(&str, &str)>::new();
    for entry in written.iter().map(|entry| entry.trim()) {
        // A name may hold any sign, so the graph's names say where it ends.
        let rest = |name: &str| {
            entry.strip_prefix(name).filter(|rest| rest.trim_start().starts_with([':', '=']))
        };
        let found = names.iter().chain(&["_"]).filter_map(|&name| Some((name, rest(name)?)));
        let Some((name, rest)) = found.max_by_key(|(name, _)| name.len()) else {
            let Some((name, _)) = entry.split_once([':', '=']) else {
                return Err(faulty(format!(
                    "{} has no `=`; write `--input 'x=random(-1, 1)'`",
                    Quoted(entry)
                )));
            };
            let meant = nearest(name.trim(), names.iter().copied())
                .map_or(names.clone(), |meant| vec![meant]);
            return Err(faulty(format!(
                "the graph has no input {}\nhelp: it has {}",
                Quoted(name.trim()),
                listed(&meant)
            )));
        };
        if entries.iter().any(|(other, _)| *other == name) {
            return Err(faulty(format!("the input {} is given twice", Quoted(name))));
        }
        entries.push((name, rest));
    }
    let entry = |name| {
        entries.iter().find(|(other, _)| *other == name).map(|(_, rest)| Source::Written(rest))
    };
    let (mut sources, mut missing) = (Vec::new(), Vec::new());
    for &name in &names {
        let stored = || file.filter(|file| file.has(name)).map(Source::File);
        match entry(name).or_else(stored).or_else(|| entry("_").filter(|_| !names.contains(&"_"))) {
            Some(source) => sources.push((name.to_owned(), source)),
            None => missing.push(name),
        }
    }
    if missing.is_empty() {
        return Ok(sources);
    }
    let advice = match file {
        Some(file) => format!("the file in `--inputs` has {}", listed(&file.names())),
        None => "give a file in `--inputs`, or write `--input 'NAME=random(-1, 1)'`; the name `_` means all the rest".to_owned(),
    };
    Err(faulty(format!("no value is given for {}\nhelp: {advice}", listed(&missing))))
}

fn listed(names: &[&str]) -> String {
    if names.is_empty() { "none".to_owned() } else { first_names(names).join(", ") }
}

fn tensor(name: &str, declared: &OperandDesc, source: &Source) -> Result<Tensor, Failure> {
    let fixed =
        |size: &Dimension| if let Dimension::Static(size) = size { Some(*size) } else { None };
    match (source, declared.shape.iter().map(fixed).collect::<Option<Vec<_>>>()) {
        (Source::Written(rest), _) => evaluate(name, declared, rest),
        // A file has a 4-bit tensor as a row of bytes, which tells no shape.
        (Source::File(file), Some(shape)) if declared.data_type.bits() == 4 => {
            let bytes = file.read(name, declared.data_type, &shape)?;
            Ok(Tensor::from_bytes(
                declared.data_type,
                &Vec::from_iter(shape.iter().map(|&it| it as usize)),
                bytes,
            )?)
        }
        (Source::File(file), _) => Ok(file.tensor(name)?),
    }
}

/// The entry becomes the test of a graph that has only this input.
fn evaluate(name: &str, declared: &OperandDesc, rest: &str) -> Result<Tensor, Failure> {
    let (input, ty, entry) = (quote(name), input_type(declared), rest.trim_end_matches([' ', ';']));
    let text = format!(
        "webnn_graph \"\" v2 {{ inputs {{ {input}: {ty}; }} outputs {{ y = {input}; }} \
         test \"\" {{ outputs {{ y = 0; }} inputs {{ {input}{entry}\n; }} }} }}"
    );
    let options = wg_core::Options::new().allow("wrong_expectation");
    let refuse =
        |why: &str| faulty(format!("in `--input` {}: {why}", Quoted(&format!("{name}{rest}"))));
    let checked = wg_core::check_with(&text, &options).map_err(|found| {
        refuse(
            &found
                .errors()
                .next()
                .map_or("", |error| error.message())
                .replace("this test", "the command"),
        )
    })?;
    let tensor = checked.cases().first().and_then(|case| case.inputs().get(name));
    tensor.cloned().ok_or_else(|| refuse("it is no value"))
}
