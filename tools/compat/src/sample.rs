//! A text to compare, with its settings.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

#[derive(Default)]
pub struct Sample {
    pub id: String,
    pub text: String,
    /// Parameters and their expressions.
    pub set: Vec<(String, String)>,
    pub target: Option<String>,
    /// The folder that `use` reads from.
    pub root: Option<PathBuf>,
    /// The name and text of each file that was written there for this sample.
    pub files: Vec<(&'static str, String)>,
}

impl Sample {
    pub fn has_settings(&self) -> bool {
        !self.set.is_empty() || self.target.is_some()
    }
}

/// The cases of a `.jsonl` file, the text of a `.webnn` file, or those of all files in a folder.
/// Of a long file, it takes one case in `every`.
pub fn stored_at(path: &Path, every: usize) -> Result<Vec<Sample>, Box<dyn Error>> {
    if path.is_dir() {
        let mut samples = Vec::new();
        for entry in fs::read_dir(path)? {
            samples.extend(stored_at(&entry?.path(), every)?);
        }
        return Ok(samples);
    }
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("webnn") => Ok(vec![Sample {
            id: path.display().to_string(),
            text: fs::read_to_string(path)?,
            root: path.parent().map(Path::to_owned),
            ..Sample::default()
        }]),
        Some("jsonl") => {
            let text = fs::read_to_string(path)?;
            let step = if text.lines().count() > 200 { every } else { 1 };
            text.lines().step_by(step).map(|line| case(path, line)).collect()
        }
        _ => Ok(fs::metadata(path).map(|_| Vec::new())?),
    }
}

/// `tests/cases/README.md` has the format.
fn case(path: &Path, line: &str) -> Result<Sample, Box<dyn Error>> {
    let case: Value = serde_json::from_str(line)?;
    let expression = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let set = case["set"].as_object().into_iter().flatten();
    let target = case["target"].as_str().map(|name| {
        let table = path.with_file_name(format!("../targets/{name}.json"));
        if table.exists() { table.display().to_string() } else { name.to_owned() }
    });
    Ok(Sample {
        id: format!("{} {}", path.display(), case["id"]),
        text: case["source"].as_str().ok_or("a case has no `source`")?.to_owned(),
        set: set.map(|(name, value)| (name.clone(), expression(value))).collect(),
        target,
        ..Sample::default()
    })
}
