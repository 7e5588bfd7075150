//! `inspect FILE [VALUE]` lists a graph's nodes with their types, or only those that a value needs.

use webnn_wg::{Diagnostics, Options, check_file};

fn main() -> Result<(), Diagnostics> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().unwrap_or_else(|| "examples/models/tiny.webnn".into());
    let mut checked = check_file(path, &Options::new())?;
    checked.warnings().for_each(|warning| eprintln!("{warning}\n"));
    if let Some(value) = arguments.next() {
        checked = checked.subgraph(&[], &[&value])?;
    }
    for node in &checked.graph().nodes {
        for name in node.outputs.as_deref().unwrap_or(std::slice::from_ref(&node.id)) {
            let ty = checked.type_of(name).map_or("?".into(), ToString::to_string);
            println!("{name}: {ty} = {}({})", node.op, node.inputs.join(", "));
        }
    }
    Ok(())
}
