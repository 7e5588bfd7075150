//! What several test files share.

pub mod brute_force;
pub mod cases;
pub mod programs;
pub mod random;
pub mod user_crate;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use webnn_wg::{Checked, Diagnostics};

pub fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
    let paths = entries.map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect();
    assert!(!paths.is_empty(), "no {ending} in {}", folder.display());
    paths.sort();
    paths
}

pub fn string_map(object: &Value) -> BTreeMap<String, String> {
    let entries = object.as_object().into_iter().flatten();
    entries.map(|(key, value)| (key.clone(), value.as_str().unwrap().to_owned())).collect()
}

/// Each `.webnn` model with its `.expect.json`, from `tests/models` and the folder in `WG_GRAPHS`.
pub fn models() -> Vec<(PathBuf, Value)> {
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models");
    let folders = [committed].into_iter().chain(std::env::var_os("WG_GRAPHS").map(PathBuf::from));
    let with_expectation = |path: PathBuf| {
        let text = fs::read_to_string(path.with_extension("expect.json")).unwrap();
        (path, serde_json::from_str(&text).unwrap())
    };
    folders.flat_map(|folder| files_in(&folder, ".webnn")).map(with_expectation).collect()
}

/// Whether a value has the type `expected`, in which `?` is any one size and spaces do not count.
pub fn has_type(checked: &Checked, value: &str, expected: &str) -> Result<(), String> {
    let found = checked.type_of(value).map(ToString::to_string).unwrap_or_default();
    let parts =
        |ty: &str| Vec::from_iter(ty.replace(' ', "").split(['[', ',', ']']).map(str::to_owned));
    let (have, want) = (parts(&found), parts(expected));
    let is_match =
        |(have, want): (&String, &String)| have == want || (want == "?" && !have.is_empty());
    match have.len() == want.len() && have.iter().zip(&want).all(is_match) {
        true => Ok(()),
        false => Err(format!("`{value}` is {found}, not {expected}")),
    }
}

/// A graph with these declarations and nodes, which exports `y`. Each part has a line of its own.
pub fn graph(inputs: &str, consts: &str, nodes: &str) -> String {
    format!(
        "webnn_graph \"t\" v2 {{\ninputs {{ {inputs} }}\nconsts {{ {consts} }}\nnodes {{ {nodes} }}\noutputs {{ y; }}\n}}"
    )
}

/// The code of each error, or none if the graph was accepted.
pub fn codes<T>(result: &Result<T, Diagnostics>) -> Vec<&str> {
    let errors = result.as_ref().err().into_iter().flat_map(Diagnostics::errors);
    errors.map(|error| error.code()).collect()
}
