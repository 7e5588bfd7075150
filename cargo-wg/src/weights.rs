//! `cargo wg weights`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use wg_core::ConstInit;
use wg_core::command::weights::Files;
use wg_core::command::{count, is_invisible};

use crate::Status;
use crate::output::{self, Failure, faulty};
use crate::settings::{Settings, read};

/// List a checkpoint's tensors with their types
#[derive(clap::Args)]
pub struct Weights {
    /// A safetensors file, an index of shards or a manifest
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Mark the tensors that this graph does not read
    #[arg(long, value_name = "GRAPH")]
    graph: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

/// What stands between two dots of a name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Part<'a> {
    /// From the first number to before the second.
    Numbers(u64, u64),
    Word(&'a str),
}

/// Tensors of one type, whose names differ in their numbers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Row<'a> {
    parts: Vec<Part<'a>>,
    ty: String,
    is_unread: bool,
}

/// Parts of a name in which numbers are folded.
const MAX_FOLDED: usize = 32;

impl Weights {
    pub fn run(&self) -> Result<Status, Failure> {
        if self.settings.weights().is_some() {
            return Err(faulty("the checkpoint is FILE: leave out `--weights`"));
        }
        let Files { catalog, .. } = Files::open(Path::new(""), &self.file, false)?;
        output::diagnostics(catalog.warnings());
        let mut read_names = HashSet::new();
        if let Some(graph) = &self.graph {
            // A graph that lacks a tensor is the one whose author needs the list.
            let options = self.settings.options(graph).weights("");
            let (checked, _) = read(graph)?.check(&options, &self.settings.sizes())?;
            for constant in checked.graph().consts.values() {
                if let ConstInit::Weights { r#ref } = &constant.init {
                    read_names.extend(catalog.find(r#ref).map(|stored| stored.name));
                }
            }
        }
        let (mut rows, mut bytes) = (Vec::new(), 0_u64);
        for stored in catalog.all() {
            let is_unread = self.graph.is_some() && !read_names.contains(stored.name);
            let parts = stored.name.split('.').map(Part::of).collect();
            rows.push(Row { parts, ty: stored.describe(), is_unread });
            bytes = bytes.saturating_add(stored.byte_length());
        }
        let mut summary = format!("{}, {:.1} MB", count(rows.len(), "tensor"), bytes as f64 / 1e6);
        if self.graph.is_some() {
            summary += &format!(", {} not read", rows.len() - read_names.len());
        }
        output::print(&format!("{}{summary}\n", table(&fold(rows))))?;
        Ok(Status::Success)
    }
}

impl<'a> Part<'a> {
    fn of(text: &'a str) -> Self {
        match text.parse::<u32>() {
            Ok(number) if number.to_string() == text => {
                Self::Numbers(number.into(), u64::from(number) + 1)
            }
            _ => Self::Word(text),
        }
    }
}

/// Makes one row of each run, for one place in the names after another.
fn fold(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort();
    for place in 0..MAX_FOLDED {
        // For each row without that number, where its latest run is.
        let (mut runs, mut folded) = (BTreeMap::new(), Vec::<Row>::new());
        for row in rows {
            if let Some(&Part::Numbers(first, end)) = row.parts.get(place) {
                let mut rest = row.clone();
                rest.parts.remove(place);
                let at = runs.entry(rest).or_insert(folded.len());
                match folded.get_mut(*at).map(|run| &mut run.parts[place]) {
                    Some(Part::Numbers(_, next)) if *next == first => {
                        *next = end;
                        continue;
                    }
                    _ => *at = folded.len(),
                }
            }
            folded.push(row);
        }
        rows = folded;
    }
    rows
}

fn table(rows: &[Row]) -> String {
    let shown = |part: &Part| match *part {
        Part::Numbers(first, end) if end - first == 1 => first.to_string(),
        Part::Numbers(first, end) => format!("{{{first}..{end}}}"),
        Part::Word(word) => word.replace(is_invisible, "\u{fffd}"),
    };
    let names = Vec::from_iter(
        rows.iter().map(|row| Vec::from_iter(row.parts.iter().map(shown)).join(".")),
    );
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(80);
    let line = |(name, row): (&String, &Row)| {
        format!("{name:width$}  {}{}\n", row.ty, if row.is_unread { "  not read" } else { "" })
    };
    names.iter().zip(rows).map(line).collect()
}
