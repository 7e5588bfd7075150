//! Prints a `.webnn` or `.json` graph with each value's type, or its errors.

use std::error::Error;
use std::io::{ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use webnn_wg::{Checked, Options, check_file, highlight_ansi};

const USAGE: &str =
    "usage: inspect FILE [--to NAME]... [--from NAME]... [--allow CODE]... [--dot FILE]

  --to NAME     cut out the part of the graph that computes this value
  --from NAME   stop the cut at this value, which becomes an input
  --allow CODE  waive a diagnostic, such as unknown_op
  --dot FILE    also write a drawing for Graphviz";

#[derive(Default)]
struct Arguments {
    file: Option<String>,
    from: Vec<String>,
    to: Vec<String>,
    options: Options,
    dot: Option<String>,
}

fn arguments() -> Result<Arguments, String> {
    let mut parsed = Arguments::default();
    let words = std::env::args_os().skip(1).map(|word| word.into_string());
    let words: Result<Vec<_>, _> = words.collect();
    let mut words = words.map_err(|word| format!("error: {word:?} is not UTF-8"))?.into_iter();
    while let Some(word) = words.next() {
        let mut value = || words.next().ok_or(format!("error: {word} needs a value\n\n{USAGE}"));
        match word.as_str() {
            "--from" => parsed.from.push(value()?),
            "--to" => parsed.to.push(value()?),
            "--allow" => parsed.options = parsed.options.allow(&value()?),
            "--dot" => parsed.dot = Some(value()?),
            "--help" | "-h" => return Err(USAGE.to_owned()),
            _ if parsed.file.is_none() && !word.starts_with('-') => parsed.file = Some(word),
            _ => return Err(format!("error: unexpected {word:?}\n\n{USAGE}")),
        }
    }
    Ok(parsed)
}

/// The graph's text, with the types of each node's results in a comment. A node is one line.
fn annotated(checked: &Checked) -> Result<String, Box<dyn Error>> {
    let text = checked.graph().to_wg_text()?;
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    let node_lines = lines.iter_mut().skip_while(|line| *line != "  nodes {").skip(1);
    for (line, node) in node_lines.zip(&checked.graph().nodes) {
        let results = node.outputs.as_deref().unwrap_or(std::slice::from_ref(&node.id));
        let types = results
            .iter()
            .map(|name| checked.type_of(name).map_or("?".into(), ToString::to_string));
        *line += &format!("  // {}", Vec::from_iter(types).join(", "));
    }
    Ok(lines.join("\n") + "\n")
}

fn inspect() -> Result<(), Box<dyn Error>> {
    let Arguments { file, from, to, options, dot } = arguments()?;
    let mut checked = check_file(file.ok_or(USAGE)?, &options)?;
    checked.warnings().for_each(|warning| eprintln!("{warning}\n"));
    if !from.is_empty() || !to.is_empty() {
        let to = if to.is_empty() { checked.graph().outputs.keys().cloned().collect() } else { to };
        let [from, to] = [&from, &to].map(|names| Vec::from_iter(names.iter().map(String::as_str)));
        checked = checked.subgraph(&from, &to)?;
    }
    if let Some(path) = dot {
        let written = std::fs::write(&path, checked.to_dot());
        written.map_err(|error| format!("error: cannot write {path}: {error}"))?;
    }
    let (text, mut out) = (annotated(&checked)?, std::io::stdout());
    let has_colour = out.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
    match out.write_all(if has_colour { highlight_ansi(&text) } else { text }.as_bytes()) {
        // `head` has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

fn main() -> ExitCode {
    match inspect() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
