//! Reads case files; `tests/cases/README.md` has their format.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};
use webnn_wg::{Checked, Diagnostics, Options, check_with};

use super::files_in;

/// Fields that tell a reader about a case, and ask nothing of the checker.
const REMARKS: [&str; 7] = ["op", "reason", "url", "fault", "sizes", "valid", "total"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    #[default]
    Accept,
    Warn,
    Reject,
}

/// One line of a case file. A field that is not here would go unchecked, so it is an error.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub id: String,
    pub source: String,
    #[serde(default)]
    pub expect: Verdict,
    pub target: Option<String>,
    #[serde(default)]
    pub set: BTreeMap<String, Value>,
    pub line: Option<usize>,
    pub code: Option<String>,
    pub errors: Option<usize>,
    pub mentions: Option<String>,
    #[serde(default)]
    pub quiet: bool,
    pub warnings: Option<Vec<String>>,
    #[serde(default)]
    pub types: BTreeMap<String, String>,
    pub ops: Option<Vec<String>>,
    pub weights: Option<Vec<String>>,
    #[serde(default)]
    pub names: Vec<String>,
    #[serde(default)]
    pub bytes: BTreeMap<String, Vec<u8>>,
    #[serde(default)]
    pub holds: Vec<BTreeMap<String, u32>>,
    #[serde(default)]
    pub fails: Vec<BTreeMap<String, u32>>,
    pub cases: Option<BTreeMap<String, ShapesAndElements>>,
}

pub type ShapesAndElements = BTreeMap<String, (Vec<usize>, Vec<f64>)>;

impl Case {
    pub fn parse(line: &str) -> serde_json::Result<Self> {
        let mut fields: Map<String, Value> = serde_json::from_str(line)?;
        fields.retain(|name, _| !REMARKS.contains(&name.as_str()));
        serde_json::from_value(fields.into())
    }

    /// Each parameter that is set, with its expression.
    pub fn settings(&self) -> impl Iterator<Item = (&str, String)> {
        let expression = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        self.set.iter().map(move |(name, value)| (name.as_str(), expression(value)))
    }

    pub fn options(&self) -> Options {
        let options =
            self.settings().fold(Options::new(), |options, (name, to)| options.set(name, to));
        self.target.iter().fold(options, |options, target| options.target(target))
    }

    pub fn check(&self) -> Result<Checked, Diagnostics> {
        check_with(&self.source, &self.options())
    }
}

/// The cases in a file, or in all the case files of a folder.
pub fn cases_at(path: &Path) -> Vec<Case> {
    if path.is_dir() {
        return files_in(path, ".jsonl").iter().flat_map(|file| cases_at(file)).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let table = |target: &str| path.with_file_name(format!("../targets/{target}.json"));
    let read = |(number, line)| {
        let mut case =
            Case::parse(line).unwrap_or_else(|e| panic!("{}:{number}: {e}", path.display()));
        if let Some(table) = case.target.as_deref().map(table).filter(|table| table.exists()) {
            case.target = Some(table.display().to_string());
        }
        case
    };
    (1..).zip(text.lines()).map(read).collect()
}

pub fn committed_cases() -> Vec<Case> {
    cases_at(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"))
}

/// The committed cases, and those in the files and folders that `WG_CASES` lists.
pub fn all_cases() -> Vec<Case> {
    let listed = std::env::var_os("WG_CASES");
    let paths: Vec<PathBuf> = listed.iter().flat_map(std::env::split_paths).collect();
    committed_cases().into_iter().chain(paths.iter().flat_map(|path| cases_at(path))).collect()
}
